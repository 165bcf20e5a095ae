//! A simulated fight in which some sides play by the search.

use destrier_dice::Stream;
use destrier_engine::command::{Command, CommandKind};
use destrier_engine::{Attempt, Id, Ruleset, Stance, TacticsKind, hiding, play_step};

use super::playout::{Search, Then};
use super::replay::{Replay, TapedAnswer};
use crate::Host;
use crate::sampled::tactics::{Player, Turns};
use crate::sampled::trial::Trial;

/// A fight that drags on past this is left to the quick tactics.
const MOST_ROUNDS: u32 = 40;

pub(crate) struct Searching<'a> {
    /// The tactics of each side.
    kinds: &'a [TacticsKind],
    /// The seeds for the searches, which are separate from the fight's own dice.
    seeds: Stream,
    round: u32,
}

impl<'a> Searching<'a> {
    pub fn new(kinds: &'a [TacticsKind], (seed, trial): (u64, u64)) -> Self {
        Self { kinds, seeds: Stream::new(seed, trial, "search"), round: 1 }
    }

    /// Returns a search for `who`, if its side uses one. It runs on one thread, since the
    /// simulation's trials already use them all.
    fn search<'f, R: Ruleset>(&mut self, fight: &'f R, who: Id) -> Option<Search<'f, R>> {
        let search = Search::new(fight, who, self.seeds.below(u32::MAX).into(), Host::BARE)?;
        (self.kinds[search.side.index()] == TacticsKind::Best && self.round <= MOST_ROUNDS)
            .then_some(search)
    }

    fn play<R: Ruleset>(&mut self, trial: &mut Trial<'_, R>, commands: &[Command<R>]) -> Attempt {
        let mut tape = Vec::new();
        loop {
            let (mut choice, mut unknown) = (None, Vec::new());
            let played = trial.attempt(|fight, table| {
                let mut replay = Replay::new(table, &mut tape, true);
                let played = play_step(fight, &mut replay, commands);
                choice = replay.choice.filter(|_| played.is_err());
                unknown.extend(
                    choice.iter().flat_map(|it| hiding::hidden_from(fight, it.ask.who, None)),
                );
                played
            });
            let Some(choice) = choice else { return played };
            let known = (!unknown.is_empty()).then(|| hiding::without(&trial.fight, &unknown));
            let search = self.search(known.as_ref().unwrap_or(&trial.fight), choice.ask.who);
            tape.push(TapedAnswer::Picks(
                search.map_or(choice.default, |search| search.best_answer(commands, &tape, choice)),
            ));
        }
    }
}

impl<R: Ruleset> Player<R> for Searching<'_> {
    fn turn(&mut self, turns: &mut Turns, trial: &mut Trial<'_, R>, who: Id, round: u32) {
        self.round = round;
        let Some(focus) = turns.focus(trial, who, 0) else { return };

        let course = {
            let known = hiding::as_known_to(&trial.fight, who, None);
            let search = self.search(&*known, who).filter(|_| focus.stance != Stance::Flee);
            search.map(|search| search.best_course(turns, focus))
        };
        if let Some(course) = course {
            let _ = self.play(trial, &course.commands);
            let Then::Against(foe) = course.then else { return };
            turns.foes[who.index()] = Some(foe);
        }
        turns.quick(self, trial, who, 1);
    }

    fn act(&mut self, trial: &mut Trial<'_, R>, who: Id, action: &R::Action) -> Attempt {
        self.play(trial, &[Command::new(CommandKind::Act(who, action.clone()))])
    }
}
