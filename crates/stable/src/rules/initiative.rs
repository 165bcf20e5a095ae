//! The order of play (`turn.initiative`).

use std::cmp::Reverse;

use destrier_dice::narrative::Read;
use destrier_engine::view::Rank;
use destrier_engine::{Side, Sorting, hiding, units};

use super::critical;
use super::dice::{Check, SIMPLE, spelled};
use super::turn::INITIATIVE;
use crate::prelude::*;
use crate::skill::Characteristic;
use crate::state::{Initiative, State};

pub static ROLL: Topic = Topic::roll("initiative", "Roll initiative").for_order();

pub const SKILLS: &[&str] = &["vigilance", "cool"];

pub fn roll(
    fight: &mut Fight,
    table: &mut impl Table,
    how: destrier_engine::Initiative,
) -> Attempt {
    let read = Read { triumphs: 0, calamities: 0, ..Read::WHOLE };
    let narrow = |count: i16| count.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
    for who in fight.roster.all_ids().filter(|id| how.only.is_none_or(|only| only == *id)) {
        if fight.is_mount(who) {
            continue;
        }
        fight.state_mut(who).initiative = None;
        if fight.roster.is_present(who) && !fight.is_out(who) {
            let outcome = if how.skill > 0
                && how.side.is_none_or(|side| fight.roster.side(who) == Some(side))
            {
                let check =
                    Check::of_other(fight, table, (who, Characteristic::Presence), Some(SKILLS[1]));
                because!(
                    table,
                    INITIATIVE,
                    "{}: initiative, for those who were prepared",
                    spelled(SIMPLE)
                );
                check.roll_as(fight, table, SKILLS[1], ROLL.of(who), read)?
            } else {
                let check = Check::of(
                    fight,
                    table,
                    (who, Skill::Vigilance),
                    SIMPLE,
                    (INITIATIVE.cite(), "initiative"),
                );
                check.roll(fight, table, ROLL.of(who), read)?
            };
            fight.state_mut(who).initiative = Some(Initiative {
                successes: narrow(outcome.successes()),
                boons: narrow(outcome.boons()),
            });
        }
    }
    if fight.options().unit_initiative {
        share_unit_initiative(fight, table, how.only);
    }
    let sides = || order(fight).into_iter().map(|rank| rank.name).collect::<Vec<_>>();
    note!(table, INITIATIVE, "initiative order: {}", sides().join(", "));
    Ok(())
}

/// Gives each unit's members the median of their rolls. A `latecomer` takes the others' result.
fn share_unit_initiative(fight: &mut Fight, table: &mut impl Table, latecomer: Option<Id>) {
    let roll = |fight: &Fight, id| fight.state(id).initiative;
    units::share_initiative(fight, latecomer, roll, |fight, unit, middle, members| {
        for id in members.filter(|id| latecomer.is_none_or(|only| only == *id)) {
            fight.state_mut(id).initiative = Some(middle);
        }
        if latecomer.is_none() {
            let name = fight.roster.unit_name(unit);
            note!(table, INITIATIVE, "{name}: all act together, on their median roll");
        }
    });
}

/// A higher score acts first. A newcomer, who has no roll, comes after everyone who has one.
#[inline]
pub fn score(fight: &Fight, who: Id) -> i32 {
    let state = fight.state(who);
    match state.initiative {
        _ if state.has(Marks::ACTS_LAST) => i32::MIN,
        Some(roll) => i32::from(roll.successes) * 256 + i32::from(roll.boons),
        None => i32::MIN + 1,
    }
}

fn fighters(fight: &Fight) -> impl Iterator<Item = Id> {
    fight.roster.ids().filter(|id| !fight.is_mount(*id))
}

struct OrderSlot {
    /// Who rolled it.
    owner: Id,
    side: Side,
    taken: bool,
}

/// A side has a slot for each fighter who has a turn in this round, and gives up its last first.
fn slots(fight: &Fight) -> Vec<OrderSlot> {
    let roster = &fight.roster;
    let counts = |id: &Id| {
        roster.is_present(*id)
            || roster.has_fled(*id)
            || fight.state(*id).has(Marks::KEEPS_SLOT | Marks::LEFT_SLOT)
    };
    let owners = fight.roster.all_ids().filter(counts);
    let mut owners: Vec<_> = owners.filter_map(|id| Some((id, fight.roster.side(id)?))).collect();
    if owners.iter().all(|(id, _)| fight.state(*id).initiative.is_none()) {
        return Vec::new();
    }
    owners.order_by_key(|(id, _)| (Reverse(score(fight, *id)), roster.unit(*id)));

    let is_to_act = |id: Id| {
        roster.is_present(id) && !fight.state(id).has(Marks::HAD_TURN) && !fight.is_out(id)
    };
    // Someone who must act last doesn't move up when a friend is out.
    let waits_to_be_last = |id: Id| is_to_act(id) && fight.state(id).has(Marks::ACTS_LAST);
    // For each side, the turns that are past and those still to come.
    let mut turns = vec![(0_usize, 0_usize); fight.roster.side_count()];
    for (id, side) in &owners {
        let (state, (past, coming)) = (fight.state(*id), &mut turns[side.index()]);
        *past += usize::from(state.has(Marks::HAD_TURN));
        *coming += usize::from(is_to_act(*id) && !waits_to_be_last(*id));
    }
    let slot = |(owner, side): (Id, Side)| {
        if waits_to_be_last(owner) {
            return Some(OrderSlot { owner, side, taken: false });
        }
        let (past, coming) = &mut turns[side.index()];
        let taken = *past > 0;
        let left = if taken { past } else { coming };
        *left = left.checked_sub(1)?;
        Some(OrderSlot { owner, side, taken })
    };
    owners.into_iter().filter_map(slot).collect()
}

/// What is left of `who` once removed: a slot that he spent or rolled stays spent for the round,
/// and one that he left to his side by going out stays theirs.
pub fn left_behind(fight: &Fight, who: Id) -> State {
    let (state, fresh) = (fight.state(who), State::fresh(who, fight.figures(who)));
    let is_spent = |slot: &OrderSlot| slot.owner == who && slot.taken;
    let is_left = state.initiative.is_some() && (state.is_out() || fight.roster.has_fled(who));
    if !is_left && !state.has(Marks::HAD_TURN) && !slots(fight).iter().any(is_spent) {
        return fresh;
    }
    let slot = if is_left { Marks::LEFT_SLOT } else { Marks::KEEPS_SLOT };
    let marks = state.marks & (Marks::HAD_TURN | Marks::ACTS_LAST) | slot;
    State { marks, initiative: state.initiative, ..fresh }
}

pub fn order(fight: &Fight) -> Vec<Rank> {
    let rank = |OrderSlot { owner, side, taken }| {
        let (state, side) = (fight.state(owner), fight.roster.side_name(side));
        let (name, score) = match state.initiative {
            _ if state.has(Marks::ACTS_LAST) => (fight.name(owner), "last".to_owned()),
            Some(Initiative { successes, boons }) => {
                let successes = counted(successes, "Success", "Successes");
                (side, format!("{successes}, {}", counted(boons, "Boon", "Boons")))
            }
            None => (side, "no roll".to_owned()),
        };
        Rank { name: name.to_owned(), side: Some(side.to_owned()), score, taken }
    };
    slots(fight).into_iter().map(rank).collect()
}

pub fn warn_if_early(fight: &Fight, ledger: &mut Ledger, who: Id) {
    if fight.is_over() {
        return;
    }
    let Some(side) = fight.roster.side(who) else { return };
    let waits = |id: Id| {
        let state = fight.state(id);
        !state.is_out()
            && !state.has(Marks::HAD_TURN | Marks::ACTS_LAST)
            && !fight.roster.is_hidden_from(id, who)
    };
    if fight.state(who).has(Marks::ACTS_LAST) && fighters(fight).any(waits) {
        caution!(
            ledger,
            critical::TABLE,
            [who],
            "{} should act last in this round",
            fight.name(who)
        );
        return;
    }
    // A warning about a hidden foe's slot would give that foe away.
    let fight = &*hiding::as_known_to(fight, who, None);
    let open: Vec<_> = slots(fight).into_iter().filter(|slot| !slot.taken).collect();
    let Some(first) = open.first() else { return };
    let mut tied =
        open.iter().take_while(|slot| score(fight, slot.owner) == score(fight, first.owner));
    if tied.all(|slot| slot.side != side) {
        let (acts, side) = (fight.does(who, "acts"), fight.roster.side_name(first.side));
        caution!(ledger, INITIATIVE, [who], "{acts} out of order: this slot belongs to {side}");
    }
}
