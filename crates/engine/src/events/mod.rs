//! What happened in a step, as data.
//!
//! Rules report an [`Event`] for each thing that a player would want to hear of. Whatever harm or
//! condition they change without reporting it is found afterwards, so no rule can leave one out.
//! [`tell`] alone turns events into sentences.

mod editing;
mod recalled;
mod summing_up;
mod telling;
mod unreported;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use recalled::recall;
pub use summing_up::{sum_up, unit_in};
pub use telling::{sentence, tell};
pub(crate) use unreported::add_unreported;

use crate::{Id, Point, Wording};

/// These two conditions have the same name in every ruleset.
const OUT: &str = "out";
const PRONE: &str = "prone";

/// One thing that happened. `words` go on from the name of `who`, in the singular: "stands up".
///
/// Saved fights hold these, so a variant may gain fields with defaults, and change no other way.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// It has moved. On a plane, `through` has the corners of a route that wasn't straight.
    Moved {
        who: Id,
        words: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        through: Vec<Point>,
    },
    Charged {
        who: Id,
        target: Id,
    },
    /// An attack has been declared. `Hit`, `Missed` or `Defended` follows once it is rolled.
    Attacked {
        who: Id,
        target: Id,
        manner: Manner,
    },
    Hit {
        who: Id,
        target: Id,
    },
    Missed {
        who: Id,
        target: Id,
    },
    /// A dodge or a parry has stopped an attack that would have hit.
    Defended {
        who: Id,
        attacker: Id,
        words: String,
    },
    /// It has taken harm. A count of 0 says that a blow or a fall did none.
    Harmed {
        who: Id,
        count: u32,
        measure: Measure,
        cause: Cause,
    },
    Healed {
        who: Id,
        count: u32,
        measure: Measure,
    },
    /// It has taken a lasting injury, besides any harm.
    Injured {
        who: Id,
        words: String,
    },
    /// It has come off its mount, and is prone.
    Fell {
        who: Id,
        words: String,
    },
    /// It has gained a condition that takes it out of the fight, such as `out` or `dead`.
    WentOut {
        who: Id,
        condition: String,
        words: String,
    },
    /// It has gained a condition that leaves it in the fight, or been given a trait.
    Became {
        who: Id,
        condition: String,
        words: String,
    },
    Ceased {
        who: Id,
        condition: String,
        words: String,
    },
    /// It has been given a trait that bears only on its next check.
    Primed {
        who: Id,
        words: String,
    },
    /// A trait that it had been given has ended.
    WoreOff {
        who: Id,
        condition: String,
        words: String,
    },
    /// It has chosen to use one of its optional traits.
    Used {
        who: Id,
        words: String,
    },
    /// A group has lost members or regained them, and has this many `left`.
    Counted {
        who: Id,
        left: u16,
        before: u16,
    },
    /// It was hidden, and now it and its mount are in plain sight.
    Revealed {
        who: Id,
    },
    /// It has done something that anyone could see, and that no other event covers.
    Did {
        who: Id,
        words: String,
    },
    /// Something has happened that is no one creature's doing. Here `words` are a whole sentence.
    Proclaimed {
        words: String,
    },
}

/// How an attack is made, as far as that changes how it is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Manner {
    Plain,
    Shot,
    /// A mount attacks at its rider's command.
    Hooves,
    /// A braced weapon meets someone who charges.
    Braced,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The attack of this creature dealt it.
    Blow(Id),
    Fall,
    Hooves,
    Blast,
    Bleeding,
    Fire,
    Injury,
    /// It was the price of a maneuver or a trait.
    Effort,
    /// A full health track has turned lighter harm into this.
    FullTrack,
    /// The GM dealt it, or no rule says why.
    Other,
}

/// What one kind of harm is counted in, for one and for several: "Wound" and "Wounds".
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Measure(Cow<'static, str>, Cow<'static, str>);

impl Measure {
    pub const fn new(one: &'static str, many: &'static str) -> Self {
        Self(Cow::Borrowed(one), Cow::Borrowed(many))
    }

    pub fn counted(&self, count: u32) -> String {
        crate::text::counted(count, &self.0, &self.1)
    }
}

/// A creature that has a part in a step, under the name that it had then.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    pub id: Id,
    pub name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_plural: bool,
    /// What a sentence calls its unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_mount: bool,
}

impl Participant {
    pub fn of(fight: &impl Wording, id: Id) -> Self {
        let unit = fight.roster().unit(id).map(|unit| fight.roster().unit_title(unit));
        let name = fight.name(id).to_owned();
        Self { id, name, is_plural: fight.is_plural(id), unit, is_mount: fight.is_mount(id) }
    }
}

impl Event {
    pub fn did(who: Id, words: impl Into<String>) -> Self {
        Self::Did { who, words: words.into() }
    }

    pub fn proclaimed(words: impl Into<String>) -> Self {
        Self::Proclaimed { words: words.into() }
    }

    pub fn out(who: Id) -> Self {
        Self::went_out(who, OUT, "is out")
    }

    pub fn back_up(who: Id) -> Self {
        Self::ceased(who, OUT, "is no longer out")
    }

    pub fn went_out(who: Id, condition: &str, words: &str) -> Self {
        Self::WentOut { who, condition: condition.to_owned(), words: words.to_owned() }
    }

    pub fn became(who: Id, condition: &str, words: impl Into<String>) -> Self {
        Self::Became { who, condition: condition.to_lowercase(), words: words.into() }
    }

    pub fn ceased(who: Id, condition: &str, words: &str) -> Self {
        Self::Ceased { who, condition: condition.to_lowercase(), words: words.to_owned() }
    }

    /// The creature that its sentence is about.
    pub fn subject(&self) -> Option<Id> {
        match *self {
            Self::Moved { who, .. }
            | Self::Charged { who, .. }
            | Self::Attacked { who, .. }
            | Self::Hit { who, .. }
            | Self::Missed { who, .. }
            | Self::Defended { who, .. }
            | Self::Harmed { who, .. }
            | Self::Healed { who, .. }
            | Self::Injured { who, .. }
            | Self::Fell { who, .. }
            | Self::WentOut { who, .. }
            | Self::Became { who, .. }
            | Self::Ceased { who, .. }
            | Self::Primed { who, .. }
            | Self::WoreOff { who, .. }
            | Self::Used { who, .. }
            | Self::Counted { who, .. }
            | Self::Revealed { who }
            | Self::Did { who, .. } => Some(who),
            Self::Proclaimed { .. } => None,
        }
    }

    /// Every creature that it refers to.
    pub fn creatures(&self) -> impl Iterator<Item = Id> + use<> {
        let other = match *self {
            Self::Charged { target, .. }
            | Self::Attacked { target, .. }
            | Self::Hit { target, .. }
            | Self::Missed { target, .. } => Some(target),
            Self::Defended { attacker, .. } | Self::Harmed { cause: Cause::Blow(attacker), .. } => {
                Some(attacker)
            }
            _ => None,
        };
        self.subject().into_iter().chain(other)
    }

    /// Refers to each of its creatures by another id.
    pub fn renumber(&mut self, new: impl Fn(Id) -> Id) {
        match self {
            Self::Charged { who, target: other }
            | Self::Attacked { who, target: other, .. }
            | Self::Hit { who, target: other }
            | Self::Missed { who, target: other }
            | Self::Defended { who, attacker: other, .. }
            | Self::Harmed { who, cause: Cause::Blow(other), .. } => {
                (*who, *other) = (new(*who), new(*other));
            }
            Self::Moved { who, .. }
            | Self::Harmed { who, .. }
            | Self::Healed { who, .. }
            | Self::Injured { who, .. }
            | Self::Fell { who, .. }
            | Self::WentOut { who, .. }
            | Self::Became { who, .. }
            | Self::Ceased { who, .. }
            | Self::Primed { who, .. }
            | Self::WoreOff { who, .. }
            | Self::Used { who, .. }
            | Self::Counted { who, .. }
            | Self::Revealed { who }
            | Self::Did { who, .. } => *who = new(*who),
            Self::Proclaimed { .. } => {}
        }
    }

    /// The creature whose stats the event gives away. Any other event is public.
    ///
    /// Every variant is listed, so that a new one can't be public by accident.
    pub fn secret_of(&self) -> Option<Id> {
        match *self {
            Self::Harmed { who, .. }
            | Self::Healed { who, .. }
            | Self::Injured { who, .. }
            | Self::Used { who, .. } => Some(who),
            Self::Moved { .. }
            | Self::Charged { .. }
            | Self::Attacked { .. }
            | Self::Hit { .. }
            | Self::Missed { .. }
            | Self::Defended { .. }
            | Self::Fell { .. }
            | Self::WentOut { .. }
            | Self::Became { .. }
            | Self::Ceased { .. }
            | Self::Primed { .. }
            | Self::WoreOff { .. }
            | Self::Counted { .. }
            | Self::Revealed { .. }
            | Self::Did { .. }
            | Self::Proclaimed { .. } => None,
        }
    }

    /// Whether it only keeps track of a trait, and so is told last.
    pub fn is_bookkeeping(&self) -> bool {
        matches!(self, Self::Primed { .. } | Self::WoreOff { .. })
    }

    /// Whether there is nothing to tell. Rules report harm without checking that there is any, and
    /// harm of 0 is worth telling only after a blow or a fall.
    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Harmed { count: 0, cause, .. } => !matches!(cause, Cause::Blow(_) | Cause::Fall),
            Self::Healed { count, .. } => *count == 0,
            _ => false,
        }
    }
}
