//! Whom each question goes to: a seated player, the GM or the computer.

use std::collections::{BTreeSet, HashMap};

use destrier_engine::forms::Kind;
use destrier_engine::report::{Pending, Stakes};
use destrier_engine::text::fold;
use destrier_engine::{InputError, QuestionKind, TacticsKind};
use destrier_notation::Answer;
use serde::{Deserialize, Serialize};

use crate::auto::AutoPlay;
use crate::format::Update;
use crate::request::key_of;
use crate::{Absentee, AnyCommand, Asking, Open, RunOptions, Session};

/// The rolls that are made without anyone being asked.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnaskedRolls {
    /// The folded names of the sides whose rolls are all made, except for a seated player's.
    pub sides: BTreeSet<String>,
    /// Whether all damage and soak rolls are made.
    pub harm: bool,
}

/// Who is giving commands just now. The default is the GM at a prompt, or in a script.
#[derive(Debug, Clone, Default)]
pub struct Speaker {
    /// A seated player, who may play only that seat's fighters.
    pub player: Option<String>,
    /// Whether each answer costs a tap, so that a question with one sensible answer is skipped.
    pub is_tapping: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Routing {
    /// The player of each seated fighter, by the fighter's id.
    players: HashMap<String, String>,
    unasked_rolls: UnaskedRolls,
    pub speaker: Speaker,
}

impl Session {
    /// Assigns characters to their players, and everyone else to the GM. Each item is a ruleset's
    /// name, a fighter's id and a player's name.
    pub fn seat<'a>(&mut self, players: impl IntoIterator<Item = (&'a str, &'a str, &'a str)>) {
        let here = players.into_iter().filter(|(ruleset, ..)| *ruleset == self.fight.book().name);
        self.routing.players = here.map(|(_, id, player)| (id.into(), player.into())).collect();
    }

    pub fn roll_unasked(&mut self, rolls: UnaskedRolls) {
        self.routing.unasked_rolls = rolls;
    }

    /// Runs `speak`, treating every command in it as given by `speaker`.
    pub fn as_speaker<T>(&mut self, speaker: Speaker, speak: impl FnOnce(&mut Self) -> T) -> T {
        self.routing.speaker = speaker;
        let said = speak(self);
        self.routing.speaker = Speaker::default();
        said
    }

    /// Returns the fighter who answers for a mount: its rider, or else the last who was on it.
    pub fn keeper_of(&self, mount: &str) -> Option<String> {
        self.fight.rider_of(mount).or_else(|| self.timeline.last_on(mount).map(String::from))
    }

    /// Returns the seated player who controls a fighter, or the mount of that fighter.
    pub fn player_of(&self, name: &str) -> Option<&str> {
        let players = Some(&self.routing.players).filter(|players| !players.is_empty())?;
        let player = |fighter: &str| players.get(self.fight.fighter_id(fighter)?);
        player(name).or_else(|| player(&self.keeper_of(name)?)).map(String::as_str)
    }

    /// Returns the seated player who controlled a creature that has left the fight.
    pub fn player_of_absentee(&self, absentee: &Absentee) -> Option<&str> {
        self.routing.players.get(absentee.fighter_id.as_ref()?).map(String::as_str)
    }

    /// Returns the player who answers `question`. A ruling is always the GM's.
    pub fn owner_of(&self, question: &Pending) -> Option<&str> {
        self.player_of(&question.check.who).filter(|_| question.kind != QuestionKind::Ruling)
    }

    /// Returns the open question, followed by the rolls that may be made alongside it.
    pub fn owed(&self) -> impl Iterator<Item = &Pending> {
        self.open().into_iter().flat_map(|open| [&open.pending].into_iter().chain(&open.also_owed))
    }

    /// Returns the question to show `player`. The GM (`None`) may answer the open one for anyone.
    pub fn question_for(&self, player: Option<&str>) -> Option<&Pending> {
        let own = self.owed().find(|question| self.owner_of(question) == player);
        own.or(self.owed().next().filter(|_| player.is_none()))
    }

    /// Tells whether questions are shared out among seated players and the GM.
    pub(crate) fn is_seated(&self) -> bool {
        let Routing { players, speaker, .. } = &self.routing;
        !players.is_empty() && (speaker.is_tapping || speaker.player.is_some())
    }

    pub(crate) fn spoken(&self, answer: Answer) -> Answer {
        Answer { by: self.routing.speaker.player.clone(), ..answer }
    }

    /// Does the same as `try_out`, but answers each question that nobody is to be asked.
    pub(crate) fn try_routed(
        &mut self,
        commands: &[AnyCommand],
        answers: &[Answer],
        options: RunOptions,
        auto: Option<&AutoPlay>,
        unasked: &[Option<String>],
    ) -> Result<Update, InputError> {
        let Routing { unasked_rolls, speaker, .. } = &self.routing;
        let may_skip = speaker.is_tapping || *unasked_rolls != UnaskedRolls::default();
        let doer = |command: &AnyCommand| command.title.who.clone();
        let many_act = auto.is_some() || commands.iter().any(|one| doer(one) != doer(&commands[0]));
        let is_stepwise = auto.is_some()
            || !self.computer_sides.is_empty()
            || self.is_seated()
            || (may_skip && options.asking != Asking::default());
        let everything = options.asking.everything || is_stepwise;
        let stopping = RunOptions { asking: Asking { everything, ..options.asking }, ..options };
        let mut answers = answers.to_vec();
        loop {
            let (mut update, had_wrong_answer) = match self.try_out(commands, &answers, stopping) {
                Ok(update) => (update, false),
                Err(error) => (
                    self.answers_before_first_error(commands, &answers, stopping).ok_or(error)?,
                    true,
                ),
            };
            let Update::Open(question) = &mut update else { return Ok(update) };
            let open = &mut question.open;
            open.unasked = unasked.to_vec();
            let Pending { kind, check, default, .. } = &open.pending;
            let is_roll = *kind == QuestionKind::Roll;
            let is_routine = (many_act || check.stakes == Stakes::Order)
                && self.is_in_a_unit_of_the_gm(&check.who);
            let tactics =
                self.tactics_for(&check.who, auto).or(is_routine.then_some(TacticsKind::Quick));
            let needs_a_person = !open.changes.is_empty() || (!is_roll && default.is_none());
            let is_asked =
                tactics.is_none() && self.is_asked(&open.pending, options.asking, unasked);
            if !is_stepwise || had_wrong_answer || needs_a_person || is_asked {
                open.also_owed = self.also_owed(commands, open, auto);
                return Ok(update);
            }
            let by_tactics = tactics.filter(|_| !is_roll).and_then(|tactics| {
                let request = self.request(commands, &answers, stopping);
                self.fight.next_answer(&request, self.decider(tactics, answers.len()))
            });
            let answer = Answer::new("", by_tactics.as_deref().unwrap_or(Answer::ROLL));
            let is_own = self.owner_of(&open.pending) == self.routing.speaker.player.as_deref();
            let answer = match is_own && tactics.is_none() {
                true => self.spoken(answer),
                false => Answer { by_program: true, ..answer },
            };
            answers = open.answered_by(answer, &[])?;
        }
    }

    /// Tells whether `who`, or its rider, is in one of the GM's units while each answer costs a
    /// tap. The computer answers for such a creature when many act at once.
    fn is_in_a_unit_of_the_gm(&self, who: &str) -> bool {
        let is_in_a_unit = |name: &str| self.fight.unit_of(name).is_some();
        self.routing.speaker.is_tapping
            && self.player_of(who).is_none()
            && (is_in_a_unit(who) || self.keeper_of(who).is_some_and(|rider| is_in_a_unit(&rider)))
    }

    /// Drops the answers that a player gave in advance, back to the first wrong one, and stops at
    /// its question. Refusing the whole command after dice were rolled would hold up others, and
    /// show those dice for free.
    fn answers_before_first_error(
        &mut self,
        commands: &[AnyCommand],
        answers: &[Answer],
        options: RunOptions,
    ) -> Option<Update> {
        let is_ahead = |answer: &Answer| answer.by.is_some() && answer.has_waited;
        let mut answers = answers.to_vec();
        loop {
            answers.remove(answers.iter().rposition(is_ahead)?);
            if let Ok(Update::Open(question)) = self.try_out(commands, &answers, options) {
                let has_begun = !question.open.so_far.checks.is_empty() || self.open().is_some();
                return has_begun.then_some(Update::Open(question));
            }
        }
    }

    fn is_asked(&self, question: &Pending, asking: Asking, unasked: &[Option<String>]) -> bool {
        let Routing { unasked_rolls, speaker, .. } = &self.routing;
        let (owner, check) = (self.owner_of(question), &question.check);
        let is_roll = question.kind == QuestionKind::Roll;
        let is_rolled_side = || {
            let side = self.fight.side_of(&check.who).filter(|_| owner.is_none());
            side.is_some_and(|side| unasked_rolls.sides.contains(&fold(&side)))
        };
        let is_rolled = (unasked_rolls.harm && check.stakes == Stakes::Harm) || is_rolled_side();
        let is_skipped = (is_roll && is_rolled)
            || (speaker.is_tapping && has_one_sensible_answer(question))
            || unasked.iter().any(|player| player.as_deref() == owner);
        let is_for_another = speaker.player.is_some() && owner != speaker.player.as_deref();
        !is_skipped && (asking.everything || (is_roll && asking.typed_dice) || is_for_another)
    }

    /// Finds the rolls that may be made alongside the open one, by playing the command on to each.
    fn also_owed(
        &mut self,
        commands: &[AnyCommand],
        open: &Open,
        auto: Option<&AutoPlay>,
    ) -> Vec<Pending> {
        if open.pending.check.stakes != Stakes::Order || self.routing.players.is_empty() {
            return Vec::new();
        }
        // The GM may have hundreds of these rolls, so only one is listed at a time.
        let has_the_gms = |this: &Self, owed: &[Pending]| {
            owed.iter().chain([&open.pending]).any(|owed| this.owner_of(owed).is_none())
        };
        let mut owed = Vec::new();
        for card in
            self.fight.cards().into_iter().filter(|card| card.kind == Kind::Fighter && card.is_up())
        {
            let mut question = open.pending.clone();
            question.check.who = card.name;
            let key = key_of(&question);
            let is_made =
                open.answers.iter().chain(&open.waiting).any(|made| fold(&made.key) == fold(&key));
            if is_made
                || question == open.pending
                || (self.owner_of(&question).is_none() && has_the_gms(self, &owed))
                || self.tactics_for(&question.check.who, auto).is_some()
                || !self.is_asked(
                    &question,
                    Asking { everything: true, typed_dice: false },
                    &open.unasked,
                )
            {
                continue;
            }
            if let Ok(Update::Open(reached)) =
                self.try_ahead(commands, open, Answer::new(&key, Answer::HOLD))
                && key_of(&reached.open.pending) == key
            {
                let mut question = reached.open.pending;
                // A pool can be changed only while its roll is the open question.
                question.keypad.changes.clear();
                owed.push(question);
            }
        }
        owed
    }

    /// Tries the open command with `answer`, rolling every other question that it asks.
    pub(crate) fn try_ahead(
        &mut self,
        commands: &[AnyCommand],
        open: &Open,
        answer: Answer,
    ) -> Result<Update, InputError> {
        let answers = open.answered_by(Answer::new("", Answer::ROLL), &[answer])?;
        self.try_out(commands, &answers, RunOptions::default())
    }
}

/// Tells whether `question` has only one sensible answer: it has no dice, one option, or one use
/// for points that would otherwise be lost.
fn has_one_sensible_answer(question: &Pending) -> bool {
    let (hand, options) = (&question.check.hand, &question.options);
    match &question.menu {
        Some(menu) => match &menu.offers[..] {
            [only] => question.several && !menu.usual.is_empty() && !only.is_risky,
            offers => offers.is_empty(),
        },
        None if question.kind == QuestionKind::Roll => hand.iter().all(|group| group.count == 0),
        None => options.len() == usize::from(!question.several),
    }
}
