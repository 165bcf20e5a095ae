//! The words in which harm and conditions are told.

use destrier_engine::Wording;
use destrier_engine::events::Measure;

use crate::prelude::*;
use crate::state::State;

impl Harm {
    pub(crate) fn measure(self) -> Measure {
        match self {
            Self::Bashing => Measure::new("bashing level", "bashing levels"),
            Self::Lethal => Measure::new("lethal level", "lethal levels"),
            Self::Aggravated => Measure::new("aggravated level", "aggravated levels"),
        }
    }

    /// Returns the event of `who` taking so many `levels` of it.
    pub(crate) fn taken(self, who: Id, levels: u16, cause: Cause) -> Event {
        Event::Harmed { who, count: levels.into(), measure: self.measure(), cause }
    }
}

impl Wording for Fight {
    fn harm(state: &State, _: u32) -> Vec<(Measure, u32)> {
        Harm::ALL.map(|harm| (harm.measure(), state.track.of(harm).into())).into()
    }

    fn in_condition(condition: &str) -> &str {
        match condition {
            "torpor" => "in torpor",
            "uncontrolled" => "out of control",
            condition => condition,
        }
    }
}
