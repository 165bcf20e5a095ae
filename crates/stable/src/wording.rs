//! The words in which creatures, harm and conditions are told. A group is plural.

use std::fmt::{self, Display};

use destrier_engine::events::Measure;

use crate::prelude::*;
use crate::rules::collapse;
use crate::state::State;

pub const WOUNDS: Measure = Measure::new("Wound", "Wounds");
pub const STRAIN: Measure = Measure::new("Strain", "Strain");

impl Wording for Fight {
    fn harm(state: &State, tally: u32) -> Vec<(Measure, u32)> {
        vec![(WOUNDS, tally), (STRAIN, state.strain.into())]
    }

    fn in_condition(condition: &str) -> &str {
        match condition {
            "collapsed" => "down",
            "broken-leg" => "lame with a broken leg",
            "lost" => "beyond saving",
            condition => condition,
        }
    }

    fn is_an_adjective(trait_name: &str) -> bool {
        Given::named(trait_name).is_some()
            || ["Raging", "Hobbled", "In Pain", "Protected"].contains(&trait_name)
    }

    /// One entry stands for all of a group's mounts, and may be named for them all or for one.
    fn is_plural(&self, id: Id) -> bool {
        let is_herd = || self.name(id).ends_with('s') && collapse::riding_group(self, id).is_some();
        self.figures(id).count > 1 || is_herd()
    }
}

impl Fight {
    /// Returns a possessive name, such as "Marta's" or "Pikes'".
    pub(crate) fn whose(&self, who: Id) -> impl Display {
        fmt::from_fn(move |f| {
            let is_plural = self.is_plural(who) && self.name(who).ends_with('s');
            write!(f, "{}'{}", self.name(who), if is_plural { "" } else { "s" })
        })
    }

    /// The name as a command takes it.
    pub(crate) fn typed(&self, who: Id) -> impl Display {
        destrier_engine::text::quoted(self.name(who))
    }
}
