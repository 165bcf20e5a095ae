//! Several commands played as one step, as those of a plan are.

use std::slice;

use crate::command::{Command, CommandKind};
use crate::{Attempt, Creature, Id, Mark, Purpose, Rules, Ruleset, Stop, Table, hiding};

/// Why an action is left out of its step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum LeftOut {
    /// The creature that it is aimed at has gone out in this step.
    TargetIsOut(Id),
    /// The step's earlier rolls have made the rules refuse it.
    Refused,
}

/// Plays `commands` in turn, less any action that earlier ones have made pointless or impossible.
/// After an error the fight is half changed, and the caller rolls it back.
#[inline]
pub fn play_step<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    commands: &[Command<R>],
) -> Attempt {
    match commands {
        [only] => {
            table.set_forced(only.forced);
            only.play(fight, table)
        }
        several => play_several(fight, table, several),
    }
}

/// The merges let exact odds work each part out once, rather than for every later branch.
fn play_several<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    commands: &[Command<R>],
) -> Attempt {
    // If the step is refused before any roll, nothing is left out, so that the refusal is reported.
    let can_begin = table.merge(fight, |fight, _| Ok(!is_refused(fight, commands)))?;
    let start = fight.roster_mut().mark();
    for (nth, command) in commands.iter().enumerate() {
        table.set_forced(command.forced);
        if nth > 0
            && can_begin
            && let Some(why) =
                table.merge(fight, |fight, _| Ok(why_left_out(fight, start, command)))?
        {
            table.leave_out(fight, command, why);
        } else if nth + 1 < commands.len() {
            table.merge(fight, |fight, table| command.play(fight, table))?;
        } else {
            command.play(fight, table)?;
        }
    }
    Ok(())
}

fn why_left_out<R: Ruleset>(fight: &mut R, start: Mark, command: &Command<R>) -> Option<LeftOut> {
    let CommandKind::Act(_, action) = &command.kind else { return None };
    let was_up = |target: Id| {
        fight.roster().touched(start).any(|(id, old)| id == target && !old.state.is_out())
    };
    match R::named_in(action).filter(|_| R::purpose(action) != Purpose::Move) {
        Some(target) if fight.is_out(target) && was_up(target) => {
            Some(LeftOut::TargetIsOut(target))
        }
        _ => is_refused(fight, slice::from_ref(command)).then_some(LeftOut::Refused),
    }
}

/// Whether the rules refuse an action at the start of `commands`, before any asks a question.
fn is_refused<R: Ruleset>(fight: &mut R, commands: &[Command<R>]) -> bool {
    let before = fight.roster_mut().mark();
    let played = commands.iter().try_for_each(|command| match &command.kind {
        CommandKind::Act(who, action) => {
            hiding::act(fight, &mut Silent { forced: command.forced }, *who, action)
        }
        _ => Err(Stop::Unanswered),
    });
    fight.roster_mut().rollback(before);
    played == Err(Stop::Refused)
}

/// A table that answers nothing, and so stops a command at its first question.
struct Silent {
    forced: bool,
}

impl<R: Rules> Table<R> for Silent {
    fn forced(&self) -> bool {
        self.forced
    }
}
