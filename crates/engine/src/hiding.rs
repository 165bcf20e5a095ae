//! Creatures that lie in wait, in any ruleset.
//!
//! Every action is played through [`act`], which reveals whoever it has given away, so no rule can
//! forget to. Whatever must take no account of the hidden works on a copy [`without`] them.

use std::borrow::Cow;

use serde_json::Value;

use crate::events::Event;
use crate::forms::{Key, Shape};
use crate::{
    Attempt, Creature, DryRun, Id, Mark, Purpose, Roster, Ruleset, Section, Slot, Table, Wording,
    announce_event, refuse,
};

crate::rules! {
    "Hidden creatures";
    HIDDEN: Assumed "field.hidden"
        "A creature with `hidden = true` lies in wait, known only to the GM and to its own side's \
        players. No foe can target it, it hinders none of them, and neither advice nor the \
        computer takes it into account for them. \
        It is revealed when it attacks, moves or is harmed, or by `set NAME hidden no`. A mount and \
        all on it are hidden and revealed together. Forcing a command that names it reveals it too.";
}

/// The rule for hidden creatures, which each ruleset lists among its sections.
pub const RULES: Section = SECTION;

pub const KEY: Key = Key::defaulting(
    "hidden",
    Shape::Flag,
    "no",
    "Whether it lies in wait, unknown to its foes. A mount and all on it are hidden together.",
)
.placing(9);

impl<F, S: Creature> Roster<F, S> {
    /// Whether `id` lies in wait, so that its foes don't know of it.
    #[inline]
    pub fn is_hidden(&self, id: Id) -> bool {
        self.slot(id).hidden
    }

    /// Whether it is neither out nor hidden, so that its foes have to reckon with it.
    #[inline]
    pub fn fights_openly(&self, id: Id) -> bool {
        !self.state(id).is_out() && !self.is_hidden(id)
    }

    /// Whether anyone has ever been hidden, so that most fights need never look.
    #[inline]
    pub fn has_had_hidden(&self) -> bool {
        self.has_hidden
    }

    /// Changes `id` alone, as a saved fight records it.
    pub fn set_hidden(&mut self, id: Id, is_hidden: bool) {
        self.has_hidden |= is_hidden;
        if self.is_hidden(id) != is_hidden {
            self.slot_mut(id).hidden = is_hidden;
        }
    }

    /// Whether `id` is hidden, and of another side than `who`.
    pub fn is_hidden_from(&self, id: Id, who: Id) -> bool {
        let side = |id| self.with_mount(id).into_iter().find_map(|one| self.side(one));
        self.is_hidden(id) && side(id).is_some_and(|its| side(who) != Some(its))
    }

    /// Everyone on the same mount as `id` and then that mount, or else `id` alone.
    pub(crate) fn with_mount(&self, id: Id) -> Vec<Id> {
        let mount = self.state(id).carrier().unwrap_or(id);
        let is_on_it = |one: &Id| self.state(*one).carrier() == Some(mount);
        self.ids_with_fled().filter(is_on_it).chain([mount]).collect()
    }
}

/// Carries out a verb, and reveals whoever that gives away.
#[inline]
pub fn act<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    action: &R::Action,
) -> Attempt {
    let start = match fight.roster().has_hidden {
        true => Some(before_acting(fight, table, who, action)?),
        false => None,
    };
    fight.act(table, who, action)?;
    if let Some(start) = start {
        after_acting(fight, table, start, who, action);
    }
    Ok(())
}

/// Ends the round, and reveals whoever that gives away.
pub fn next_round<R: Ruleset>(fight: &mut R, table: &mut impl Table<R>) -> Attempt {
    let start = fight.roster().has_hidden.then(|| fight.roster_mut().mark());
    fight.next_round(table)?;
    if let Some(start) = start {
        reveal_moved_or_harmed(fight, table, start, None);
    }
    Ok(())
}

#[cold]
fn before_acting<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    action: &R::Action,
) -> Attempt<Mark> {
    if let Some(other) = R::named_in(action).filter(|id| fight.roster().is_hidden_from(*id, who)) {
        refuse!(table, HIDDEN, "{} from {}", fight.does(other, "is hidden"), fight.name(who));
        reveal(fight, table, other);
    }
    Ok(fight.roster_mut().mark())
}

#[cold]
fn after_acting<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    start: Mark,
    who: Id,
    action: &R::Action,
) {
    let roster = fight.roster();
    let mut effort_of = None;
    if roster.is_hidden(who) {
        let verb = fight.spell(who, action).0;
        let is_own_action =
            R::VERBS.iter().any(|it| it.usage.verb() == verb && it.usage.has_actor());
        effort_of = is_own_action.then_some(who);
        let goes_for_a_foe = R::named_in(action).is_some_and(|other| {
            roster.with_mount(other).into_iter().any(|one| roster.are_foes(who, one))
        });
        if goes_for_a_foe || R::purpose(action) == Purpose::Move {
            reveal(fight, table, who);
        }
    }
    reveal_moved_or_harmed(fight, table, start, effort_of);
}

/// Reveals all who have moved or been harmed since `start`, or now share a mount with someone in
/// plain sight. Harm to `effort_of` is the price of its own action, and doesn't reveal it.
#[cold]
fn reveal_moved_or_harmed<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    start: Mark,
    effort_of: Option<Id>,
) {
    let roster = fight.roster();
    let is_given_away = |(id, old): &(Id, &Slot<R::State>)| {
        let (state, is_hidden) = (roster.state(*id), roster.is_hidden(*id));
        let has_moved = || match (old.state.carrier(), state.carrier()) {
            (None, None) => old.state.place() != state.place(),
            _ => false,
        };
        let is_harmed = || {
            let (then, now) = (R::harm(&old.state, old.tally), R::harm(state, roster.tally(*id)));
            effort_of != Some(*id) && then.iter().zip(now).any(|(then, now)| now.1 > then.1)
        };
        let has_gone_out = state.is_out() && !old.state.is_out();
        state.carrier().is_some_and(|mount| roster.is_hidden(mount) != is_hidden)
            || (is_hidden && (has_moved() || has_gone_out || is_harmed()))
    };
    let mut found: Vec<_> = roster.changed(start).filter(is_given_away).map(|(id, _)| id).collect();
    found.sort_unstable();
    for id in found {
        reveal(fight, table, id);
    }
}

/// Reveals an attacker, and tells whether this attack comes from hiding. A ruleset calls it before
/// the target is asked anything, and gives the attack its own advantage.
#[inline]
pub fn strikes_from_hiding<R: Wording>(fight: &mut R, table: &mut impl Table<R>, who: Id) -> bool {
    let is_hidden = fight.roster().is_hidden(who);
    if is_hidden {
        reveal(fight, table, who);
    }
    is_hidden
}

/// Reveals `id`, with its mount and all on it.
#[cold]
pub fn reveal<R: Wording>(fight: &mut R, table: &mut impl Table<R>, id: Id) {
    let all = fight.roster().with_mount(id);
    if let Some(&who) = all.iter().find(|one| fight.roster().is_hidden(**one)) {
        all.into_iter().for_each(|one| fight.roster_mut().set_hidden(one, false));
        announce_event!(fight, table, HIDDEN, Event::Revealed { who });
    }
}

/// Hides `id`, with its mount and all on it.
pub fn hide<R: Wording>(fight: &mut R, id: Id) {
    let roster = fight.roster_mut();
    roster.with_mount(id).into_iter().for_each(|one| roster.set_hidden(one, true));
}

/// Sets the key `hidden`. In a file it is enough that either a rider or the mount is hidden.
pub(crate) fn put<R: Ruleset>(fight: &mut R, table: &mut impl Table<R>, id: Id, value: &Value) {
    if value == true {
        hide(fight, id);
    } else if !table.setting_up() {
        reveal(fight, table, id);
    }
}

/// Hides or reveals a mount to match `id`, whom the GM has just put on it.
pub(crate) fn keep_together<R: Ruleset>(fight: &mut R, table: &mut impl Table<R>, id: Id) {
    let roster = fight.roster();
    let is_hidden = roster.is_hidden(id);
    if roster.state(id).carrier().is_some_and(|mount| roster.is_hidden(mount) != is_hidden) {
        put(fight, table, id, &is_hidden.into());
    }
}

/// The fight as the side of `who` knows it. Those on the same mount as `found` stay in it.
pub fn as_known_to<R: Ruleset>(fight: &R, who: Id, found: Option<Id>) -> Cow<'_, R> {
    match &hidden_from(fight, who, found)[..] {
        [] => Cow::Borrowed(fight),
        unknown => Cow::Owned(without(fight, unknown)),
    }
}

/// Those whom the side of `who` doesn't know of, except any on the same mount as `found`.
pub fn hidden_from<R: Ruleset>(fight: &R, who: Id, found: Option<Id>) -> Vec<Id> {
    let roster = fight.roster();
    if !roster.has_hidden {
        return Vec::new();
    }
    let (sides, found) = (roster.allegiances(), found.map(|id| roster.with_mount(id)));
    let is_unknown = |id: &Id| {
        roster.is_hidden(*id)
            && sides[id.index()].is_some_and(|its| sides[who.index()] != Some(its))
            && !found.iter().flatten().any(|one| one == id)
    };
    roster.ids().filter(is_unknown).collect()
}

/// A copy of the fight in which the `unknown` have never been. Everyone else keeps their id, so a
/// command for the copy can be played on the fight itself.
pub fn without<R: Ruleset>(fight: &R, unknown: &[Id]) -> R {
    let mut copy = fight.clone();
    for &id in unknown {
        copy.roster_mut().end_turn_of(id);
        // Withdrawing asks no question and refuses nothing, so there is no error to hear of.
        let _ = copy.withdraw(&mut DryRun, id);
    }
    let roster = copy.roster_mut();
    for &id in unknown {
        let state = R::fresh(id, roster.figures(id));
        let slot = roster.slot_mut(id);
        (slot.state, slot.present) = (state, false);
    }
    let is_unknown = |side: &_| {
        let mut members = roster.all_ids().filter(|id| roster.side(*id) == Some(*side)).peekable();
        members.peek().is_some() && members.all(|id| unknown.contains(&id))
    };
    roster.unknown_sides = roster.sides().filter(is_unknown).collect();
    roster.clear_journal();
    copy
}
