//! Answering the open question, and asking one again.

use destrier_engine::InputError;
use destrier_engine::report::{Account, Pending};
use destrier_notation::Answer;

use crate::format::{SavedQuestion, Update};
use crate::request::{key_of, unkeyed};
use crate::{Asking, RunOptions, Session, SessionError};

impl Session {
    /// Answers the open question. With `and_the_rest`, the command's later questions are put only
    /// to other people.
    pub(crate) fn answer(
        &mut self,
        text: &str,
        more: &[Answer],
        and_the_rest: bool,
        options: RunOptions,
    ) -> Result<Vec<Account>, SessionError> {
        let open = self.open().ok_or_else(|| InputError::new("no question is open"))?.clone();
        let (player, auto) = (self.routing.speaker.player.clone(), self.timeline.auto().cloned());
        let is_named = |owed: &&Pending| unkeyed(text, &key_of(owed)) != text;
        let question = self
            .owed()
            .find(is_named)
            .or(self.question_for(player.as_deref()).filter(|_| self.is_seated()));
        let question = question.unwrap_or(&open.pending).clone();

        let (mut asking, mut unasked) = (options.asking, open.unasked.clone());
        if and_the_rest && self.is_seated() {
            unasked.extend([self.owner_of(&question).map(String::from), player]);
            unasked.dedup();
        } else if and_the_rest {
            asking = Asking::default();
        }
        let commands = self.read_saved(open.so_far.commands())?;
        let answers = if question == open.pending {
            open.answered_by(self.spoken(Answer::new("", text)), more)?
        } else {
            let key = key_of(&question);
            let text = Some(unkeyed(text, &key)).filter(|text| !text.ends_with(Answer::HOLD));
            let held = || {
                InputError::new("that pool can be changed once the earlier rolls have been made")
            };
            let ahead = self.spoken(Answer::new(key, text.ok_or_else(held)?));
            self.try_ahead(&commands, &open, ahead.clone())?;
            asking.everything = true;
            open.answered_by(Answer::new("", Answer::HOLD), &[more, &[ahead]].concat())?
        };
        let of_the_chain = RunOptions { asking, ..options };
        match self.try_routed(&commands, &answers, of_the_chain, auto.as_ref(), &unasked)? {
            Update::Open(again) if open == again.open => {
                let prompt = &again.open.pending.prompt;
                Err(InputError::new(format!("that doesn't answer the question: {prompt}")).into())
            }
            update => self.commit_and_go_on(update, auto, options),
        }
    }

    /// Returns the updates for an `undo`. A reopened command has no earlier question saved, so the
    /// one before is found by playing the command again.
    pub(crate) fn undoing(&mut self, options: RunOptions) -> Result<Vec<Update>, InputError> {
        let Some(reopened) = self.timeline.just_reopened().cloned() else {
            return Ok(self.timeline.undoing());
        };
        let open = &reopened.open;
        let before = self.asked_again(&open.so_far, &open.answers, options)?;
        Ok(vec![
            Update::Undo {},
            Update::Open(SavedQuestion { open: before.open, ..reopened }.into()),
        ])
    }

    pub(crate) fn reopen(&mut self, options: RunOptions) -> Result<Vec<Account>, SessionError> {
        if let Some(open) = self.open().cloned() {
            open.answers.last().ok_or_else(no_answer)?;
            let question = self.asked_again(&open.so_far, &open.answers, options)?;
            return self.commit(Update::Open(question.into()));
        }
        let depth = self.accounts().len().saturating_sub(1);
        let last = self.answers_at(depth).len().saturating_sub(1);
        self.reopen_at(depth, last, options).map(|()| Vec::new())
    }

    /// Asks again the `nth` question of the step at index `depth`. That step and all later ones are
    /// undone, and `cancel` restores them.
    pub(crate) fn reopen_at(
        &mut self,
        depth: usize,
        nth: usize,
        options: RunOptions,
    ) -> Result<(), SessionError> {
        if self.open().is_some() {
            return Err(InputError::new("answer or cancel the open question first").into());
        }
        self.answers_at(depth).get(nth).ok_or_else(no_answer)?;
        let mut later: Vec<_> = self.timeline.steps().skip(depth).cloned().collect();
        let (count, step) = (later.len(), later.remove(0));
        self.record(vec![Update::Undo {}; count])?;
        let asked = self.asked_again(&step.account, &step.answers[..=nth], options);
        let reopened = asked.map_err(SessionError::from).and_then(|question| {
            let question = SavedQuestion { reopens: Some(step), later, ..question };
            self.record(vec![Update::Open(question.into())])
        });
        reopened.or_else(|error| self.record(vec![Update::Redo {}; count]).and(Err(error)))
    }

    /// Returns the question that the last of `answers` answered.
    fn asked_again(
        &mut self,
        account: &Account,
        answers: &[Answer],
        mut options: RunOptions,
    ) -> Result<SavedQuestion, InputError> {
        options.asking.everything = true;
        let kept = answers.split_last().map_or(answers, |(_, kept)| kept);
        match self.try_out(&self.read_saved(account.commands())?, kept, options)? {
            Update::Open(question) => {
                Ok(SavedQuestion { auto: self.timeline.auto().cloned(), ..*question })
            }
            _ => Err(InputError::new("the rules no longer ask that question; try `undo`")),
        }
    }
}

fn no_answer() -> InputError {
    InputError::new("there is no answer to take back; try `undo`")
}
