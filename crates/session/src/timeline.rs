//! The steps that are done or undone, and the open questions. Playing a fight and opening a saved
//! one both feed it the same updates.

use crate::{AnyFight, Open};
use destrier_engine::report::Account;
use destrier_engine::{InputError, Mark};

use crate::auto::AutoPlay;
use crate::format::{SavedQuestion, SavedStep, Update};

/// How a fight stood when the GM ended it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ending {
    /// The number of steps before the one that ended the fight.
    pub depth: usize,
    pub round: u32,
    pub victors: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    /// The finished steps, each with a mark of the fight just before it.
    done: Vec<(SavedStep, Mark)>,
    /// The questions that the command in progress has stopped at, the open one last.
    questions: Vec<SavedQuestion>,
    /// The questions that `cancel` has just dropped.
    cancelled: Vec<SavedQuestion>,
    /// The steps and questions that `redo` would bring back. It takes the last one first.
    undone: Vec<Update>,
    /// The step's depth, the mount and the person, for each time that someone has left a mount.
    left_mounts: Vec<(usize, String, String)>,
    pub ending: Option<Ending>,
    rounds_done: u32,
    updates: u64,
    /// The total weight of every update so far. Undone updates count, since a script reports them
    /// too.
    pub weight: usize,
}

impl Timeline {
    pub fn round(&self) -> u32 {
        self.rounds_done + 1
    }

    pub fn revision(&self) -> u64 {
        self.updates
    }

    pub fn accounts(&self) -> impl DoubleEndedIterator<Item = &Account> + ExactSizeIterator {
        self.done.iter().map(|(step, _)| &step.account)
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &SavedStep> + ExactSizeIterator {
        self.done.iter().map(|(step, _)| step)
    }

    pub fn last_on(&self, mount: &str) -> Option<&str> {
        self.left_mounts.iter().rfind(|(_, left, _)| left == mount).map(|(.., who)| who.as_str())
    }

    /// Returns each step, with a mark of the fight just before it.
    pub fn steps_with_marks(&self) -> impl DoubleEndedIterator<Item = (&SavedStep, Mark)> {
        self.done.iter().map(|(step, mark)| (step, *mark))
    }

    pub fn is_reopened(&self) -> bool {
        self.questions.first().is_some_and(|first| first.reopens.is_some())
    }

    pub fn last_step(&self) -> Option<&SavedStep> {
        self.done.last().map(|(step, _)| step)
    }

    pub fn open(&self) -> Option<&Open> {
        self.questions.last().map(|question| &question.open)
    }

    /// Returns the updates that drop the command in progress, and restore any steps that `reopen`
    /// undid.
    pub fn cancelling(&self) -> Vec<Update> {
        let restored = taken_back(&self.questions).map(|step| Update::Step(step.clone().into()));
        [Update::Cancel {}].into_iter().chain(restored).collect()
    }

    /// Returns the open question, if `reopen` led straight to it past earlier answers.
    pub fn just_reopened(&self) -> Option<&SavedQuestion> {
        let [only] = &self.questions[..] else { return None };
        (only.reopens.is_some() && !only.open.answers.is_empty()).then_some(only)
    }

    /// Returns the updates for an `undo`. `Update::Undo` skips a `cancel`, so the cancelled
    /// questions are saved again.
    pub fn undoing(&self) -> Vec<Update> {
        let asked = self.cancelled.iter().map(|question| Update::Open(question.clone().into()));
        let count = match taken_back(&self.cancelled) {
            _ if self.cancelled.is_empty() => self.together(),
            restored
                if restored
                    .clone()
                    .last()
                    .zip(self.last_step())
                    .is_some_and(|(one, other)| one.is_a_copy_of(other)) =>
            {
                restored.count()
            }
            _ => 0,
        };
        std::iter::repeat_n(Update::Undo {}, count).chain(asked).collect()
    }

    /// Counts the updates that one `undo` takes back. There are several only for an `auto`.
    fn together(&self) -> usize {
        match &self.questions[..] {
            [] => self.latest_steps(),
            [only] if only.auto.as_ref().is_some_and(|auto| auto.has_begun) => {
                self.latest_steps() + 1
            }
            _ => 1,
        }
    }

    /// Counts the last step, and those that one `auto` made with it.
    fn latest_steps(&self) -> usize {
        self.done.iter().rev().take_while(|(step, _)| step.follows).count() + 1
    }

    pub fn redoing(&self) -> Vec<Update> {
        let undone = self.undone.iter().rev();
        // The answer that follows a question takes a `redo` of its own.
        let goes_on = |update: &Update| matches!(update, Update::Step(_));
        let pairs = undone.clone().zip(undone.skip(1));
        let following =
            pairs.take_while(|(update, next)| goes_on(update) && next.follows()).count();
        vec![Update::Redo {}; following + 1]
    }

    pub fn auto(&self) -> Option<&AutoPlay> {
        self.questions.last()?.auto.as_ref()
    }

    /// Returns the accounts of the last step and of any others from the same `auto`.
    pub fn latest(&self) -> impl Iterator<Item = &Account> {
        self.accounts().skip(self.done.len().saturating_sub(self.latest_steps()))
    }

    /// Describes what `undo` would take back.
    pub fn to_undo(&self) -> Option<String> {
        if let Some(first) = self.cancelled.first() {
            return Some(format!("the cancelling of {}", first.open.so_far.command));
        }
        if let Some(answer) = self.just_reopened().and_then(|only| only.open.answers.last()) {
            return Some(format!("the answer to {}", answer.key));
        }
        if let count @ 2.. = self.together() {
            return Some(format!("the computer's last {count} commands"));
        }
        match &self.questions[..] {
            [] => self.done.last().map(|(step, _)| step.account.command.clone()),
            [only] => Some(only.open.so_far.command.clone()),
            [.., before, last]
                if before.open.also_owed.len() > last.open.also_owed.len()
                    && before.open.answers == last.open.answers =>
            {
                last.open.waiting.last().map(|answer| format!("the answer to {}", answer.key))
            }
            [.., before, _] => Some(format!(
                "the answer to {} {}",
                before.open.pending.check.who, before.open.pending.check.check
            )),
        }
    }

    /// Describes what `redo` would bring back.
    pub fn to_redo(&self) -> Option<String> {
        match (self.undone.last()?, self.open()) {
            (Update::Step(step), _) => Some(step.account.command.clone()),
            (_, Some(Open { pending, .. })) => {
                Some(format!("the answer to {} {}", pending.check.who, pending.check.check))
            }
            (Update::Open(question), None) => Some(question.open.so_far.command.clone()),
            _ => None,
        }
    }

    pub fn take(&mut self, fight: &mut dyn AnyFight, update: Update) -> Result<(), InputError> {
        self.weight += update.weight();
        if !matches!(&update, Update::Step(step) if taken_back(&self.cancelled).any(|restored| restored.is_a_copy_of(step)))
        {
            self.cancelled.clear();
        }
        match update {
            // Reopening adds nothing new, so the steps that it undid can still be redone.
            Update::Open(question) if question.reopens.is_some() => self.questions.push(*question),
            Update::Step(_) | Update::Open(_) => {
                self.advance(fight, update)?;
                self.undone.clear();
            }
            Update::Undo {} => self.undo(fight)?,
            Update::Redo {} => {
                let update =
                    self.undone.pop().ok_or_else(|| InputError::new("there is nothing to redo"))?;
                self.advance(fight, update)?;
            }
            Update::Cancel {} => self.cancelled = std::mem::take(&mut self.questions),
        }
        self.updates += 1;
        Ok(())
    }

    fn advance(&mut self, fight: &mut dyn AnyFight, update: Update) -> Result<(), InputError> {
        match update {
            Update::Step(mut step) => {
                let mark = fight.bookmark();
                fight.apply(&step.changes).inspect_err(|_| fight.rewind(mark))?;
                fight.recall(mark, &mut step.account);
                self.rounds_done += u32::from(step.new_round);
                let (depth, round) = (self.done.len(), self.round());
                let left = fight.left_mounts(mark).into_iter();
                self.left_mounts.extend(left.map(|(mount, who)| (depth, mount, who)));
                if fight.is_over() && self.ending.is_none() {
                    self.ending = Some(Ending { depth, round, victors: fight.victors() });
                }
                self.questions.clear();
                self.done.push((*step, mark));
            }
            Update::Open(question) => self.questions.push(*question),
            Update::Undo {} | Update::Redo {} | Update::Cancel {} => {}
        }
        Ok(())
    }

    fn undo(&mut self, fight: &mut dyn AnyFight) -> Result<(), InputError> {
        if let Some(question) = self.questions.pop() {
            self.undone.push(Update::Open(Box::new(question)));
            return Ok(());
        }
        let (step, mark) =
            self.done.pop().ok_or_else(|| InputError::new("there is nothing to undo"))?;
        fight.rewind(mark);
        let depth = self.done.len();
        self.left_mounts.truncate(self.left_mounts.partition_point(|(at, ..)| *at < depth));
        self.ending.take_if(|ending| ending.depth == depth);
        self.rounds_done -= u32::from(step.new_round);
        self.undone.push(Update::Step(step.into()));
        Ok(())
    }
}

/// Returns the steps that `reopen` undid to ask `questions`, which `cancel` restores.
fn taken_back(questions: &[SavedQuestion]) -> impl Iterator<Item = &SavedStep> + Clone {
    questions.first().into_iter().flat_map(|first| first.reopens.iter().chain(&first.later))
}
