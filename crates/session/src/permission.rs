//! What a seated player may do: give the commands of that seat's fighters, and their answers.

use std::sync::Arc;

use destrier_engine::command::{Call, Param};
use destrier_engine::report::Check;
use destrier_engine::text::{QUOTES, fold, listed, plain};
use destrier_engine::{InputError, QuestionKind, SourceText};
use destrier_notation::{Answer, Instruction, read_script};

use crate::control::HistoryCommand;
use crate::request::{key_of, unkeyed};
use crate::{AnyCommand, Open, Session};

impl Session {
    /// Tells whether `player` may cancel the open command. It must be that player's own, with no
    /// dice rolled and no answer from anyone else.
    pub fn may_cancel(&self, player: &str) -> bool {
        let is_own =
            |command: &AnyCommand| command.playable_by().is_some_and(|who| self.plays(player, who));
        self.open().is_some_and(|open| {
            self.read_saved(open.so_far.commands())
                .is_ok_and(|commands| commands.iter().all(is_own))
                && open.so_far.checks.is_empty()
                && open.changes.is_empty()
                && open.answers.iter().all(|answer| answer.by.as_deref() == Some(player))
                && self.timeline.auto().is_none()
                && !self.timeline.is_reopened()
        })
    }

    /// Refuses a script that has anything forbidden to the speaker. It doesn't play the script,
    /// since a refusal could then give away dice that are yet to be rolled.
    pub fn check_permission(&self, script: &Arc<SourceText>) -> Result<(), InputError> {
        if self.routing.speaker.player.is_none() {
            return Ok(());
        }
        let words = self.fight.question_words();
        for (nth, instruction) in read_script(script, &words).flatten().enumerate() {
            let Instruction { command: line, answers, spot } = instruction;
            let mut verdicts = vec![self.permit_answers(&answers)];
            match self.control_in(&line) {
                Some(_) if nth > 0 => verdicts.push(Err(InputError::forbidden(
                    "a player's answer must be the script's first line, or come under its command",
                ))),
                Some(control) => verdicts.push(self.permit_control(control)),
                None => verdicts.extend(
                    self.known_to_the_speaker()
                        .commands_in(&line, false)
                        .into_iter()
                        .map(|one| self.read(one, false).map(drop)),
                ),
            }
            if let Some(refusal) =
                verdicts.into_iter().filter_map(Result::err).find(|error| error.forbidden)
            {
                return Err(refusal.at(spot));
            }
        }
        Ok(())
    }

    /// Reads a command and checks that the speaker may give it now. Only the GM may abbreviate
    /// names.
    pub(crate) fn read(&self, line: &str, loose: bool) -> Result<AnyCommand, InputError> {
        let loose = loose && self.routing.speaker.player.is_none();
        let read = self.known_to_the_speaker().read(&self.encounter().catalogue, line, loose);
        self.permitted(read, |player| self.opens_with_own(player, line))
    }

    /// Reads a form's command and checks that the speaker may give it now.
    pub(crate) fn read_form(&self, call: &Call) -> Result<AnyCommand, InputError> {
        let actor = call.args.text(Param::WHO).filter(|_| call.usage.has_actor());
        let read = self.known_to_the_speaker().read_form(&self.encounter().catalogue, call);
        self.permitted(read, |player| actor.is_some_and(|actor| self.plays(player, actor)))
    }

    /// Checks a command against the speaker. A player sees a reading error only if the command
    /// `is_about_own` fighters, since the error may give away someone's stats.
    fn permitted(
        &self,
        read: Result<AnyCommand, InputError>,
        is_about_own: impl FnOnce(&str) -> bool,
    ) -> Result<AnyCommand, InputError> {
        let Some(player) = self.routing.speaker.player.as_deref() else {
            return self.open().map_or(read, |open| Err(still_open(open)));
        };
        let command = read.map_err(|error| {
            if is_about_own(player) { error } else { InputError::not_their_fighter() }
        })?;
        match command.playable_by() {
            None => Err(InputError::only_for_the_gm()),
            Some(who) if !self.plays(player, who) => Err(InputError::not_their_fighter()),
            Some(_) if self.open().is_some() => {
                Err(InputError::new("another question has to be answered first"))
            }
            Some(_) => Ok(command),
        }
    }

    pub(crate) fn permit_control(&self, control: HistoryCommand<'_>) -> Result<(), InputError> {
        let Some(player) = self.routing.speaker.player.as_deref() else { return Ok(()) };
        let text = match control {
            HistoryCommand::Cancel if self.may_cancel(player) => return Ok(()),
            HistoryCommand::Answer(text) => text.to_owned(),
            HistoryCommand::Change(text) => format!("[{text}]"),
            HistoryCommand::Roll | HistoryCommand::RollAll => String::new(),
            _ => return Err(InputError::only_for_the_gm()),
        };
        let none = || InputError::forbidden("no question is waiting for you");
        let key = key_of(self.question_for(Some(player)).ok_or_else(none)?);
        let text = unkeyed(&text, &key);
        self.permit_answer(player, &Answer::parse(&text).unwrap_or_else(|| Answer::new(key, text)))
    }

    pub(crate) fn permit_answers(&self, answers: &[Answer]) -> Result<(), InputError> {
        let Some(player) = self.routing.speaker.player.as_deref() else { return Ok(()) };
        answers.iter().try_for_each(|answer| self.permit_answer(player, answer))
    }

    fn permit_answer(&self, player: &str, answer: &Answer) -> Result<(), InputError> {
        let (who, kind, changes) = match self.known_to_the_speaker().read_answer(answer) {
            Err(_) if !self.opens_with_own(player, &answer.key) => {
                return Err(InputError::not_their_fighter());
            }
            read => read?,
        };
        if !self.plays(player, &who) {
            return Err(InputError::not_their_fighter());
        }
        if kind == QuestionKind::Ruling {
            return Err(InputError::forbidden("only the GM can rule on that"));
        }
        let own = self.fight.rollers_changes();
        let mut changes = changes.split([',', ';']).map(plain).filter(|change| !change.is_empty());
        if changes.any(|change| !own.contains(&&*change)) {
            let own = listed(own, "or");
            return Err(InputError::forbidden(format!(
                "only the GM can change a pool, apart from {own}"
            )));
        }
        Ok(())
    }

    fn plays(&self, player: &str, creature: &str) -> bool {
        self.player_of(creature) == Some(player)
    }

    fn opens_with_own(&self, player: &str, line: &str) -> bool {
        let line = fold(&line.replace(QUOTES, ""));
        let names = self.known_to_the_speaker().cards().into_iter().map(|card| card.name);
        let longest = names.filter(|name| line.starts_with(&fold(name))).max_by_key(String::len);
        longest.is_some_and(|name| self.plays(player, &name))
    }
}

fn still_open(open: &Open) -> InputError {
    let Check { who, check, .. } = &open.pending.check;
    InputError::new(format!("`{who} {check}` is still open; `answer` it, `roll` it or `cancel`"))
}
