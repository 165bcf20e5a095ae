//! When a unit tests its morale, and what comes of that.

use bitflags::bitflags;
use serde_json::Value;

use super::{MORALE_RULE, is_plural};
use crate::events::Event;
use crate::forms::{Key, KeyRole, Shape};
use crate::text::{agreeing, listed};
use crate::{
    Attempt, Creature, Die, Id, Roster, Ruleset, Table, Topic, announce_event, because,
    flags_named, reject,
};

/// The morale roll, which each ruleset lists among its topics.
pub static MORALE_TEST: Topic = Topic::roll("morale", "Test morale");

/// The condition of a unit that has failed its test.
pub const ROUTED: &str = "routed";

pub const MORALE: Key = Key::optional(
    "morale",
    Shape::Number(1, 10),
    "After heavy losses, its unit stands firm on a d10 roll of this or less. Without it, the unit runs only when ordered to.",
);

pub const LEADER: Key = Key::optional(
    "leader",
    Shape::Flag,
    "Whether it leads its unit, which tests its morale if the leader is lost.",
)
.role(KeyRole::Own)
.of_one_fight();

pub(crate) const NERVE: Key = Key::optional(
    "nerve",
    Shape::Words(&["lost-half", "lost-leader", "routed"]),
    "The losses that its unit has already tested its morale for, and whether it is routed.",
)
.placing(9);

bitflags! {
    /// The morale tests that a unit has taken, and whether it failed. Each member holds the same
    /// flags, unless the GM has changed them.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Nerve: u8 {
        const LOST_HALF = 1;
        const LOST_LEADER = 1 << 1;
        const ROUTED = 1 << 2;
    }
}

impl<F, S: Creature> Roster<F, S> {
    #[inline]
    pub fn is_routed(&self, id: Id) -> bool {
        self.slot(id).nerve.contains(Nerve::ROUTED)
    }

    /// Whether it has the condition `routed`, which means nothing once it is out or has got away.
    #[inline]
    pub fn is_in_rout(&self, id: Id) -> bool {
        self.is_routed(id) && self.is_still_fighting(id)
    }
}

pub(crate) fn put_nerve<R: Ruleset>(fight: &mut R, id: Id, value: &Value) {
    let words = value.as_array().into_iter().flatten().filter_map(Value::as_str);
    fight.roster_mut().slot_mut(id).nerve = flags_named(words).unwrap_or_default();
}

pub fn has_morale<R: Ruleset>(fight: &R, unit: &[Id]) -> bool {
    unit.iter().any(|id| fight.roster().sheet(*id).orders.morale.is_some())
}

/// Whether `unit` has new losses to test for, and has yet to begin its turn in this round.
pub fn is_test_due<R: Ruleset>(fight: &R, unit: &[Id]) -> bool {
    let roster = fight.roster();
    let mut up = unit.iter().copied().filter(|id| roster.is_still_fighting(*id));
    let Some(first) = up.clone().next() else { return false };
    !roster.is_routed(first)
        && !roster.slot(first).nerve.contains(losses(fight, unit))
        && has_morale(fight, unit)
        && up.all(|id| !fight.has_had_turn(id))
}

fn losses<R: Ruleset>(fight: &R, unit: &[Id]) -> Nerve {
    let (roster, mut losses) = (fight.roster(), Nerve::empty());
    let (mut whole, mut left) = (0, 0);
    for &id in unit {
        let standing = fight.standing(id);
        whole += standing + fight.fallen(id);
        left += if roster.is_present(id) { standing } else { 0 };
        if !roster.is_still_fighting(id) && roster.sheet(id).orders.leads {
            losses |= Nerve::LOST_LEADER;
        }
    }
    losses.set(Nerve::LOST_HALF, 2 * left <= whole);
    losses
}

/// Tests the morale of the unit of `who`, who rolls for it. One roll covers all its losses so far.
#[cold]
pub fn test_morale<R: Ruleset>(fight: &mut R, table: &mut impl Table<R>, who: Id) -> Attempt {
    let roster = fight.roster();
    let unit = roster.with_unit(who);
    let Some(morale) = unit.iter().filter_map(|id| roster.sheet(*id).orders.morale).max() else {
        reject!(table, MORALE_RULE, "{}", fight.does(who, "has no morale to test"));
    };
    let mut nerve = losses(fight, &unit);
    for (loss, words) in [(Nerve::LOST_HALF, "half its number"), (Nerve::LOST_LEADER, "its leader")]
    {
        if nerve.difference(roster.slot(who).nerve).contains(loss) {
            because!(table, MORALE_RULE, "the unit has lost {words}");
        }
    }
    because!(table, MORALE_RULE, "the unit stands firm on {morale} or less");
    let die = Die { sides: 10, plus: 0, least: 1, rows: &[] };
    let runs =
        table.merge(fight, |_, table| Ok(table.die(MORALE_TEST.of(who), die)? > morale.into()))?;
    nerve.set(Nerve::ROUTED, runs);
    for id in unit {
        fight.roster_mut().slot_mut(id).nerve |= nerve;
    }
    announce_event!(fight, table, MORALE_RULE, outcome(fight, who, runs));
    Ok(())
}

fn outcome<R: Ruleset>(fight: &R, who: Id, runs: bool) -> Event {
    let roster = fight.roster();
    let (subject, is_plural) = match roster.unit(who) {
        Some(unit) => (roster.unit_title(unit), is_plural(&roster.unit_title(unit))),
        None => (fight.name(who).to_owned(), fight.is_plural(who)),
    };
    let verbs: &[_] = if runs { &["breaks", "runs"] } else { &["stands firm"] };
    let verbs = verbs.iter().map(|verb| agreeing(is_plural, verb));
    Event::proclaimed(format!("{subject} {}", listed(verbs, "and")))
}
