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
use crate::{Creature, Id, InputError, Roster, Rules, Section, Side, Sorting};

crate::rules! {
    "Units";
    UNIT: Assumed "unit.members"
        "Fighters of one side who have the same `unit` take their orders together, and the computer \
        plays them together. The copies that `count` makes are a unit with their entry's name.";
    MORALE_RULE: Assumed "unit.morale"
        "A unit with `morale` tests it once it has lost half its number, and again if it loses its \
        `leader`. Those who are out or have fled count as lost. It rolls a d10 (`morale`) when the \
        computer next begins its turn. On a roll above its morale it is `routed`, and runs by the \
        rules of the chase until it is given another order. A group of minions is a unit by \
        itself.";
}

/// The rules for units, which each ruleset lists among its sections.
pub const RULES: Section = SECTION;

pub const KEY: Key = Key::optional(
    "unit",
    Shape::Name,
    "The unit that it fights in. Numbered copies form a unit by default.",
)
.role(KeyRole::Own)
.of_one_fight();

/// A unit's index in the roster's list. Units of the same name on two sides are different units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u32);

impl Unit {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone)]
pub(crate) struct UnitRecord {
    name: String,
    side: Side,
    /// Whether it is named for numbered copies among its members.
    has_copies: bool,
}

impl<F, S: Creature> Roster<F, S> {
    #[inline]
    pub fn unit(&self, id: Id) -> Option<Unit> {
        self.sheet(id).unit
    }

    pub fn unit_name(&self, unit: Unit) -> &str {
        &self.units[unit.index()].name
    }

    /// What a sentence calls a unit. One that is named for its copies is "the Knights".
    pub fn unit_title(&self, unit: Unit) -> String {
        let UnitRecord { name, has_copies, .. } = &self.units[unit.index()];
        if *has_copies { format!("the {}", plural(name)) } else { name.clone() }
    }

    pub fn unit_side(&self, unit: Unit) -> Side {
        self.units[unit.index()].side
    }

    /// The units that have a member on the map.
    pub fn units(&self) -> Vec<Unit> {
        let mut units: Vec<_> = self.ids().filter_map(|id| self.unit(id)).collect();
        units.order_by_key(|unit| *unit);
        units.dedup();
        units
    }

    /// The members of `unit`, including any who have fled.
    pub fn members(&self, unit: Unit) -> impl Iterator<Item = Id> + Clone + '_ {
        self.ids_with_fled().filter(move |id| self.unit(*id) == Some(unit))
    }

    /// The members of the unit of `who`, or `who` alone if it has none.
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

    /// The unit that a `member` of this name joins.
    pub(crate) fn unit_named(&mut self, name: &str, side: Side, member: &str) -> Unit {
        let key = fold(name);
        let known = self.units.iter().position(|unit| unit.side == side && fold(&unit.name) == key);
        let place = known.unwrap_or_else(|| {
            self.units.push(UnitRecord { name: name.to_owned(), side, has_copies: false });
            self.units.len() - 1
        });
        self.units[place].has_copies |= member != name && unnumbered(member) == name;
        Unit(place as u32)
    }
}

/// Has the members of each unit share the middle one of their `roll`s, or the higher of the middle
/// two. `share` is called for each unit of two or more, with that roll and the members who rolled.
/// The roll of a `latecomer` doesn't count.
pub fn share_initiative<R: Rules, T: Copy + Ord>(
    fight: &mut R,
    latecomer: Option<Id>,
    roll: impl Fn(&R, Id) -> Option<T>,
    mut share: impl FnMut(&mut R, Unit, T, &mut dyn Iterator<Item = Id>),
) {
    let rolled = |id| Some((fight.roster().unit(id)?, roll(fight, id)?, id));
    let mut rolls: Vec<_> = fight.roster().ids().filter_map(rolled).collect();
    rolls.order_by_key(|roll| *roll);
    for members in rolls.chunk_by(|one, other| one.0 == other.0).filter(|unit| unit.len() > 1) {
        let mut counted = members.iter().filter(|(.., id)| Some(*id) != latecomer);
        if let Some(&(unit, middle, _)) = counted.nth(counted.clone().count() / 2) {
            share(fight, unit, middle, &mut members.iter().map(|(.., id)| *id));
        }
    }
}

/// Whether a unit's `title` takes a verb in the plural.
pub(crate) fn is_plural(title: &str) -> bool {
    plural(title) == title
}
