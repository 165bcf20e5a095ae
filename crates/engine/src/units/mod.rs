//! Units: fighters of one side who are placed, ordered and played as one, in any ruleset.

mod formation;
mod morale;

pub(crate) use formation::form_up;
pub use formation::{FORMATION, Formation};
pub use morale::{
    LEADER, MORALE, MORALE_TEST, Nerve, ROUTED, has_morale, is_test_due, test_morale,
};
pub(crate) use morale::{NERVE, put_nerve};

use crate::forms::{Key, KeyRole, Shape};
use crate::text::{excerpt, fold, plural, unnumbered};
use crate::{Creature, Id, InputError, Roster, Section, Side};

crate::rules! {
    "Units";
    UNIT: Assumed "unit.members"
        "Fighters of one side who have the same `unit` take their orders together, and the program \
        plays them together. The copies that `count` makes are a unit with their entry's name.";
    MORALE_RULE: Assumed "unit.morale"
        "A unit with `morale` tests it once it has lost half its number, and again if it loses its \
        `leader`. Those who are out or have fled count as lost. It rolls a d10 (`morale`) when the \
        program next begins its turn. Over its morale it is `routed`, and runs by the rules of the \
        chase until it is given another order. A group of minions is a unit by itself.";
}

/// For a ruleset's list of sections.
pub const RULES: Section = SECTION;

pub const KEY: Key = Key::optional(
    "unit",
    Shape::Name,
    "The unit that it fights in. Numbered copies are a unit without being told.",
)
.role(KeyRole::Own)
.of_one_fight();

/// A unit, by its place in the roster's list. Namesakes on two sides are two units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u32);

impl Unit {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<F, S: Creature> Roster<F, S> {
    #[inline]
    pub fn unit(&self, id: Id) -> Option<Unit> {
        self.sheet(id).unit
    }

    pub fn unit_name(&self, unit: Unit) -> &str {
        &self.units[unit.index()].0
    }

    pub fn unit_side(&self, unit: Unit) -> Side {
        self.units[unit.index()].1
    }

    /// Those that have someone on the field.
    pub fn units(&self) -> Vec<Unit> {
        let mut units: Vec<_> = self.ids().filter_map(|id| self.unit(id)).collect();
        crate::Sorting::order_by_key(&mut units[..], |unit| *unit);
        units.dedup();
        units
    }

    /// With any who have fled.
    pub fn members(&self, unit: Unit) -> impl Iterator<Item = Id> + Clone + '_ {
        self.ids_with_fled().filter(move |id| self.unit(*id) == Some(unit))
    }

    /// The unit of `who`, or else `who` alone.
    pub fn with_unit(&self, who: Id) -> Vec<Id> {
        self.unit(who).map_or(vec![who], |unit| self.members(unit).collect())
    }

    /// The units of that name, of which there are several only if two sides have one.
    pub fn units_named(&self, name: &str) -> impl Iterator<Item = Unit> {
        let key = fold(name);
        self.units().into_iter().filter(move |unit| fold(self.unit_name(*unit)) == key)
    }

    pub fn find_unit(&self, name: &str) -> Result<Unit, InputError> {
        match self.units_named(name).collect::<Vec<_>>()[..] {
            [unit] => Ok(unit),
            [] => Err(InputError::new(format!("no unit here is called {}", excerpt(name)))
                .suggest(name, self.units().into_iter().map(|unit| self.unit_name(unit)))),
            _ => Err(InputError::new(format!("two sides have a unit called {name}; rename one"))),
        }
    }

    pub(crate) fn unit_named(&mut self, name: &str, side: Side) -> Unit {
        let key = fold(name);
        let known = self.units.iter().position(|unit| unit.1 == side && fold(&unit.0) == key);
        Unit(known.unwrap_or_else(|| {
            self.units.push((name.to_owned(), side));
            self.units.len() - 1
        }) as u32)
    }
}

/// What a sentence calls the unit that has a `member` of this name, and whether that is a plural.
/// One that is named for its copies is "the Knights", and any other keeps its name.
pub fn title(unit: &str, member: &str) -> (String, bool) {
    if member == unit || unnumbered(member) != unit {
        return (unit.to_owned(), unit.ends_with('s') && !unit.ends_with("ss"));
    }
    (format!("the {}", plural(unit)), true)
}
