//! The words in which creatures, harm and conditions are told. A group is plural.

use std::fmt::{self, Display};

use destrier_engine::events::Measure;
use destrier_engine::text::in_the_plural;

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

/// A creature as the subject of a verb. It is spelled only once a ledger writes it.
pub struct Does<'a>(&'a Fight, Id, &'static str);

impl Display for Does<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(fight, who, verb) = *self;
        match fight.is_plural(who) {
            true => write!(f, "{} {}", fight.name(who), in_the_plural(verb)),
            false => write!(f, "{} {verb}", fight.name(who)),
        }
    }
}

impl Fight {
    /// Makes the singular `verb` agree with a name, as in "Marta is" or "Pikes are".
    pub(crate) fn does(&self, who: Id, verb: &'static str) -> Does<'_> {
        Does(self, who, verb)
    }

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
