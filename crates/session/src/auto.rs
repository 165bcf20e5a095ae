//! The computer as a player: `auto`, and the sides that it controls.

use destrier_analysis::{AutoTurn, Decider, Host};
use destrier_engine::command::Auto;
use destrier_engine::forms::Kind;
use destrier_engine::report::Account;
use destrier_engine::text::fold;
use destrier_engine::view::{Card, due};
use destrier_engine::{InputError, TacticsKind};
use serde::{Deserialize, Serialize};

use crate::format::Update;
use crate::{AnyCommand, RunOptions, Session, SessionError};

/// A long `auto` pauses after this much work, where a turn by the quick tactics counts 1.
const EFFORT_BETWEEN_PAUSES: usize = 48;
/// The effort that one turn by the search counts as.
const EFFORT_OF_A_SEARCH: usize = 12;

/// An `auto` in progress. It is saved with an open question, so that it continues after the answer.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct AutoPlay {
    side: String,
    /// The unit that it is limited to, if it doesn't play the whole side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unit: Option<String>,
    tactics: TacticsKind,
    turn: AutoTurn,
    /// The fighters played so far, or `None` if it plays only one.
    played: Option<Vec<String>>,
    /// Whether it has made a step. Its later steps are undone together with the first.
    pub has_begun: bool,
    /// The work that it has done since it last paused.
    #[serde(skip)]
    effort: usize,
}

impl AutoPlay {
    fn name(&self) -> &str {
        self.unit.as_ref().unwrap_or(&self.side)
    }

    fn has_played(&self, who: &str) -> bool {
        self.played.iter().flatten().any(|name| name == who)
    }

    fn plays(&self, card: &Card) -> bool {
        card.side.as_ref() == Some(&self.side) && (self.unit.is_none() || card.unit == self.unit)
    }
}

/// An `auto` that has paused between two turns. Any other update of the fight ends it.
#[derive(Debug)]
pub(crate) struct Paused {
    play: AutoPlay,
    options: RunOptions,
    revision: u64,
}

/// How far a paused `auto` has got.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AutoProgress {
    /// The name of the side or unit being played.
    pub name: String,
    pub played: usize,
    /// The fighters already played, plus those yet to act this round.
    pub total: usize,
}

impl Session {
    /// Lets the tactics search on the threads of `host`. They decide the same without it.
    #[must_use]
    pub fn hosted_by(mut self, host: Host) -> Self {
        self.host = host;
        self
    }

    /// Has the computer answer these sides' questions from now on, in anyone's turn.
    pub fn leave_to_the_computer(
        &mut self,
        sides: impl IntoIterator<Item = (String, TacticsKind)>,
    ) {
        self.computer_sides =
            sides.into_iter().map(|(side, tactics)| (fold(&side), tactics)).collect();
    }

    /// Makes a long `auto` pause now and then, so that other requests can be answered. It waits for
    /// `resume_auto`, and then plays just as it would have without the pause.
    pub fn pause_long_autos(&mut self) {
        self.pauses = true;
    }

    pub fn paused_auto(&self) -> Option<AutoProgress> {
        let Paused { play, .. } =
            self.paused.as_ref().filter(|it| it.revision == self.revision())?;
        let is_waiting = |card: &Card| {
            // Someone with no foe left is played, but takes no turn.
            let is_done = card.details.had_turn || play.has_played(&card.name);
            card.kind == Kind::Fighter && card.is_up() && !is_done && play.plays(card)
        };
        let played = play.played.iter().flatten().filter(|name| !name.is_empty()).count();
        let waiting = self.fight.cards().into_iter().filter(is_waiting).count();
        Some(AutoProgress { name: play.name().to_owned(), played, total: played + waiting })
    }

    /// Continues a paused `auto`, if there is one, until it ends or pauses again.
    pub fn resume_auto(&mut self) -> Result<Vec<Account>, SessionError> {
        let paused = self.paused.take().filter(|it| it.revision == self.revision());
        let Some(Paused { mut play, options, .. }) = paused else { return Ok(Vec::new()) };
        match self.next_update(&mut play, options) {
            Some(update) => self.commit_and_go_on(update, Some(play), options),
            None => Ok(Vec::new()),
        }
    }

    /// Abandons a paused `auto`. The turns that it has played are kept.
    pub fn stop_auto(&mut self) {
        self.paused = None;
    }

    pub(crate) fn auto(
        &mut self,
        auto: Auto,
        options: RunOptions,
    ) -> Result<Vec<Account>, SessionError> {
        let (side, unit, only) = self.fight.names_in(auto);
        let cards = self.fight.cards();
        let mut play = AutoPlay {
            side,
            unit,
            tactics: auto.tactics,
            turn: AutoTurn::default(),
            played: only.is_none().then(Vec::new),
            has_begun: false,
            effort: 0,
        };
        // A turn that the computer has played is over, even if it has actions left.
        let acting = cards.iter().find(|card| card.acting && !self.was_auto() && play.plays(card));
        play.turn.who = only.clone().or(acting.map(|card| card.name.clone())).unwrap_or_default();
        if self.fight.is_over() {
            return Err(InputError::new("the fight is over, so there is no turn to play").into());
        }
        let Some(update) = self.next_update(&mut play, options) else {
            let due = due(&cards, &self.fight.ranks());
            return Err(InputError::new(match (only, due.first()) {
                (Some(who), _) => format!("{who} has nothing more to do this round"),
                (None, Some(due)) if !play.plays(due) => {
                    format!("{} can't act yet; {} acts next", play.name(), due.name)
                }
                (None, _) => format!("nobody is left to act for {} this round", play.name()),
            })
            .into());
        };
        self.commit_and_go_on(update, Some(play), options)
    }

    /// Commits `update`. If that is part of an `auto`, plays the rest of it up to the next
    /// question.
    pub(crate) fn commit_and_go_on(
        &mut self,
        update: Update,
        auto: Option<AutoPlay>,
        options: RunOptions,
    ) -> Result<Vec<Account>, SessionError> {
        let Some(mut play) = auto else { return self.commit(update) };
        let (mut accounts, mut next) = (Vec::new(), Some(update));
        while let Some(mut update) = next {
            match &mut update {
                Update::Step(step) => {
                    (step.by_auto, step.follows) =
                        (true, std::mem::replace(&mut play.has_begun, true))
                }
                Update::Open(question) => question.auto = Some(play.clone()),
                _ => {}
            }
            accounts.extend(self.commit(update)?);
            next = self.open().is_none().then(|| self.next_update(&mut play, options)).flatten();
        }
        Ok(accounts)
    }

    /// Returns the next step or question of an `auto`. The loop ends because a turn has a limited
    /// number of steps, and nobody is played twice.
    fn next_update(&mut self, play: &mut AutoPlay, options: RunOptions) -> Option<Update> {
        loop {
            let Some(commands) = self.next_step(play) else {
                play.played.as_mut()?.push(std::mem::take(&mut play.turn).who);
                let due = self.fight.next_to_act_in(&play.side, play.unit.as_deref());
                play.turn.who = due.into_iter().find(|name| !play.has_played(name))?.to_owned();
                if self.pauses && play.has_begun && play.effort >= EFFORT_BETWEEN_PAUSES {
                    let play = AutoPlay { effort: 0, ..play.clone() };
                    self.paused = Some(Paused { play, options, revision: self.revision() });
                    return None;
                }
                play.effort +=
                    if play.tactics == TacticsKind::Best { EFFORT_OF_A_SEARCH } else { 1 };
                continue;
            };
            match self.try_routed(&commands, &[], options, Some(play), &[]) {
                Ok(update) => return Some(update),
                // A refused step has changed nothing. The tactics would only choose it again, so
                // the turn ends there.
                Err(_) => play.turn.foe = None,
            }
        }
    }

    fn next_step(&self, play: &mut AutoPlay) -> Option<Vec<AnyCommand>> {
        match self.read_saved(&std::mem::take(&mut play.turn.planned)) {
            Ok(rest_of_the_plan) if !rest_of_the_plan.is_empty() => Some(rest_of_the_plan),
            _ => self.fight.next_step(&mut play.turn, self.decider(play.tactics, 0)),
        }
    }

    /// Returns the tactics that answer for `who`, if the computer plays its side.
    pub(crate) fn tactics_for(&self, who: &str, auto: Option<&AutoPlay>) -> Option<TacticsKind> {
        let side = fold(&self.fight.side_of(who)?);
        let own = auto.filter(|play| side == fold(&play.side)).map(|play| play.tactics);
        own.or_else(|| self.computer_sides.get(&side).copied())
    }

    /// Returns the decider for a choice that follows `answers` other answers in this step. Its seed
    /// comes from a stream that no roll uses, so it can't foresee the fight's dice.
    pub(crate) fn decider(&self, tactics: TacticsKind, answers: usize) -> Decider {
        let (depth, topic) = (self.accounts().len() as u64, format!("pilot {answers}"));
        let seed = destrier_dice::Stream::new(self.seed(), depth, &topic).below(u32::MAX).into();
        Decider::new(tactics, seed, self.host)
    }
}
