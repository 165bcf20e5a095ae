//! Turns, and the actions in them.

use super::{control, harm, hold, initiative, movement, nerve, trample};
use crate::options::MultipleActions;
use crate::prelude::*;

rules! {
    "Turns and actions";
    ACTIONS: Assumed "turn.actions"
        "A fighter has one turn a round and one action, unless `plan N` declares more before his \
        first action of the round. With N actions and N above 1, the first loses N dice and each \
        later one a die more. Attacks, tramples, defences, `stand`, `mount` and `dismount` are \
        actions; `draw` and `drop` aren't. His turn begins with his first command in the round, \
        and ends when someone else's begins or at `next`. Commands such as `plan`, `celerity`, \
        `raise` and `check` don't begin a turn. A second turn that the GM forces only interrupts \
        the one that is going on. After `end fight`, turns and actions aren't counted.\n\n\
        With the option `multiple_actions = \"split\"`, each of N actions gets an N-th of its pool \
        instead, the earlier ones rounding up; `+N dice` moves dice between them. With \
        `\"rising\"`, the k-th of several loses k dice and is at +k difficulty.";
    CELERITY: Assumed "turn.celerity"
        "`celerity N` gives N further actions this round. They come after the planned ones, and \
        have no multiple-action penalty. They may be taken until the round ends, after others have \
        acted: that gives up any planned action that is left, allows no more movement, and only \
        interrupts the turn that is going on. A fighter with a `celerity` rating can't gain more \
        actions than that, and pays N blood, outside the round's limit. For one with no rating, \
        you keep track of the blood yourself. With the option `celerity_dice`, the dots that \
        aren't spent on actions in this round add to Dexterity pools and to initiative.";
    READY: Assumed "turn.ready"
        "`ready` saves the actions that are left. Until the round ends the fighter may `attack` \
        with them between any two commands of another's turn, which then goes on.";
}

/// The most that `plan` may declare, and the most that `celerity` may give.
pub const MOST_ACTIONS: u8 = 20;

/// A command's place in its fighter's turn.
///
/// A command enters the turn, checks all that might refuse it, and only then asks `goes_ahead`,
/// so that no `control` roll is made for a command that is refused.
#[must_use]
pub struct InTurn {
    who: Id,
    /// Whether this command begins the turn.
    begins: bool,
}

impl InTurn {
    pub fn enter(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt<Self> {
        let in_turn = Self::enter_even_if_hindered(fight, table, who)?;
        control::must_have_control(fight, table, who)?;
        must_be_unhindered(fight, table, who)?;
        Ok(in_turn)
    }

    /// Enters the turn even if the fighter has lost control, or is held or spellbound.
    pub fn enter_even_if_hindered(
        fight: &mut Fight,
        table: &mut impl Table,
        who: Id,
    ) -> Attempt<Self> {
        harm::must_be_up(fight, table, who)?;
        if let Some(rider) = fight.state(who).rider {
            let (horse, rider) = (fight.name(who), fight.name(rider));
            reject!(table, movement::MOVE, "{horse} is being ridden, so {rider} acts for it");
        }
        let begins = !fight.roster.resume_turn(who);
        if begins && is_done(fight, who) && has_celerity_action(fight, who) {
            begin_celerity_turn(fight, table, who);
            return Ok(Self { who, begins: false });
        }
        if begins {
            begin(fight, table, who)?;
        }
        Ok(Self { who, begins })
    }

    /// Enters the turn for an attack. A readied attack leaves the turn with whoever has it.
    pub fn enter_to_attack(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt<Self> {
        if fight.is_acting(who) || !fight.state(who).round.ready {
            return Self::enter(fight, table, who);
        }
        harm::must_be_up(fight, table, who)?;
        must_be_unhindered(fight, table, who)?;
        Ok(Self { who, begins: false })
    }

    /// Makes the `control` roll, if one is needed. Returns false if it fails, which ends the
    /// command.
    pub fn goes_ahead(self, fight: &mut Fight, table: &mut impl Table) -> Attempt<bool> {
        control::as_command_begins(fight, table, self.who, self.begins)
    }
}

/// Refuses someone who is held or spellbound.
#[inline]
pub fn must_be_unhindered(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    hold::must_be_free(fight, table, who)?;
    nerve::must_not_be_spellbound(fight, table, who)
}

fn begin(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let is_done = is_done(fight, who);
    if is_done {
        let name = fight.name(who);
        refuse!(table, ACTIONS, "{name} has had a turn this round; `next` begins another round");
    }
    table.narrate(|ledger| initiative::warn_if_early(fight, ledger, who));
    fight.roster.begin_turn(who, is_done);
    fight.state_mut(who).round.had_turn = !fight.is_over();
    if let Some(horse) = fight.horse_of(who)
        && !fight.state(who).is_behind
        && fight.state(horse).gait != Gait::Standing
    {
        fight.state_mut(horse).gait = Gait::Standing;
    }
    trample::recover(fight, who);
    hold::forget_if_lapsed(fight, who);
    if !fight.roster.has_no_traits() {
        [Some(who), fight.reins_of(who)]
            .into_iter()
            .flatten()
            .for_each(|id| fight.roster.age_by_a_turn(id));
    }
    Ok(())
}

pub fn has_celerity_action(fight: &Fight, who: Id) -> bool {
    let round = fight.state(who).round;
    round.celerity > 0 && round.actions_left() > 0
}

#[cold]
fn begin_celerity_turn(fight: &mut Fight, table: &mut impl Table, who: Id) {
    note!(table, CELERITY, [who], "{} acts again with Celerity", fight.name(who));
    fight.roster.begin_turn(who, true);
    let is_bolting =
        fight.reins_of(who).is_some_and(|mount| fight.is(mount, Conditions::UNCONTROLLED));
    let state = fight.state_mut(who);
    state.round.used = state.round.used.max(state.round.planned);
    (state.turn.is_late, state.turn.lost_control) = (true, is_bolting);
}

/// Returns whether the turn of `who` has come and gone in this round.
#[inline]
pub fn is_done(fight: &Fight, who: Id) -> bool {
    fight.state(who).round.had_turn && !fight.roster.is_in_turn(who)
}

/// An action's position among those of the round, which decides the dice that it loses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Share {
    Planned { nth: u8, of: u8 },
    Celerity,
}

impl Share {
    pub const WHOLE: Self = Self::Planned { nth: 1, of: 1 };

    /// Returns the shares of a `control` roll, and of the first of the `planned` actions after it.
    pub fn with_control(planned: u8) -> [Self; 2] {
        [1, 2].map(|nth| Self::Planned { nth, of: planned + 1 })
    }

    /// Returns the share of the next action that `who` takes.
    pub fn next(fight: &Fight, who: Id) -> Self {
        let round = fight.state(who).round;
        if round.used >= round.planned {
            return if round.actions_left() > 0 { Self::Celerity } else { Self::WHOLE };
        }
        let control = u8::from(control::takes_an_action(fight, who));
        Self::Planned { nth: round.used + 1 + control, of: round.planned + control }
    }

    /// Takes from an action's `pool` what wounds and other actions cost it.
    #[inline(always)]
    pub fn apply(self, fight: &Fight, table: &mut impl Table, pool: &mut Pool, who: Id) {
        harm::apply_wound_penalty(fight, table, pool, who);
        match self {
            Self::Planned { nth, of: of @ 2.. } => {
                let (nth, of) = (i16::from(nth), i16::from(of));
                let lost = match fight.options().multiple_actions {
                    MultipleActions::Revised => of + nth - 1,
                    MultipleActions::Split => pool.dice.max(0) - (pool.dice.max(0) + of - nth) / of,
                    MultipleActions::Rising => {
                        add_difficulty!(table, pool, ACTIONS, nth, "action {nth} of {of}");
                        nth
                    }
                };
                add_dice!(table, pool, ACTIONS, -lost, "action {nth} of {of}");
                if nth > 1 && control::takes_an_action(fight, who) {
                    because!(table, control::ROLL.reading(), "controlling the horse is action 1");
                }
            }
            Self::Planned { .. } => {}
            Self::Celerity => because!(table, CELERITY, "an action from Celerity loses no dice"),
        }
    }
}

#[inline]
pub fn has_action(fight: &Fight, who: Id) -> bool {
    fight.is_over() || fight.state(who).round.actions_left() > 0
}

pub fn may_act(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if !has_action(fight, who) {
        refuse!(
            table,
            ACTIONS,
            "{} has no action left this round; `plan` before the first, or `celerity`, gives more",
            fight.name(who)
        );
    }
    Ok(())
}

pub fn spend_action(fight: &mut Fight, who: Id) -> Share {
    let share = Share::next(fight, who);
    if !fight.is_over() && has_action(fight, who) {
        fight.state_mut(who).round.used += 1;
    }
    share
}

pub fn plan(fight: &mut Fight, table: &mut impl Table, who: Id, actions: u8) -> Attempt {
    harm::must_be_up(fight, table, who)?;
    let (name, round) = (fight.name(who), fight.state(who).round);
    if round.used > 0 || round.rolled_control {
        refuse!(
            table,
            ACTIONS,
            "{name} has already acted this round; `plan` must come before the first action"
        );
    }
    let besides =
        if control::takes_an_action(fight, who) { ", besides controlling the horse" } else { "" };
    note!(table, ACTIONS, [who], "{name} plans {}{besides}", counted(actions, "action", "actions"));
    if !fight.is_over() {
        fight.state_mut(who).round.planned = actions;
    }
    Ok(())
}

pub fn ready(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    may_act(fight, table, who)?;
    if in_turn.goes_ahead(fight, table)? {
        fight.state_mut(who).round.ready = !fight.is_over();
        note!(table, READY, [who], "{} waits, ready to attack", fight.name(who));
    }
    Ok(())
}

pub fn pass(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    // A turn that is under way can be ended whatever has gone wrong in it, with nothing to tell.
    let is_under_way = fight.is_acting(who) && !fight.is_out(who);
    if !is_under_way
        && InTurn::enter_even_if_hindered(fight, table, who)?.goes_ahead(fight, table)?
    {
        note!(table, ACTIONS, "{} holds off", fight.name(who));
    }
    Ok(())
}
