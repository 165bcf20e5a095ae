//! How a chase is likely to go: who closes the gap, and whether the fugitive gets away.

use destrier_engine::view::Chase;
use destrier_engine::{Attempt, Id, InputError, Ruleset};

use super::share_out;
use super::tactics::{Player, Quick, Turns};
use super::trial::Trial;
use crate::{Host, Trials};

/// A chase that has gone on for so many rounds is taken to have no end.
const MOST_ROUNDS: u32 = 40;

/// The chances in one chase, when everyone plays by the quick tactics.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ChaseOdds {
    pub gets_away: f64,
    /// For each pursuer, the chance of coming within reach of the fugitive before he gets away.
    pub closes: Vec<f64>,
}

/// Plays each of `chases` to its end many times.
pub fn chase_odds<R: Ruleset>(
    fight: &R,
    chases: &[Chase],
    trials: Trials<'_>,
    host: Host,
) -> Result<Vec<ChaseOdds>, InputError> {
    let pairs = chases.iter().flat_map(|chase| {
        chase.pursuers.iter().map(|pursuer| Pair {
            pursuer: pursuer.id,
            fugitive: chase.id,
            has_closed: false,
        })
    });
    let start = Watcher { pairs: pairs.collect() };
    let begin = || {
        let counts = Counts {
            escapes: vec![0; chases.len()],
            closings: vec![0; start.pairs.len()],
            trials: 0,
        };
        (Trial::new(fight, true), Turns::new(fight), counts)
    };
    let play = |(trial, turns, counts): &mut (Trial<'_, R>, Turns, Counts), dice, number| {
        (trial.table.dice, trial.number) = (dice, number);
        let (mut watcher, acting) = (start.clone(), fight.roster().scene.turn);
        turns.restart(trial);
        watcher.look(&trial.fight);
        acting.into_iter().for_each(|who| watcher.turn(turns, trial, who, 1));
        turns.rounds(&mut watcher, trial, acting, MOST_ROUNDS);
        counts.trials += 1;
        for (count, chase) in counts.escapes.iter_mut().zip(chases) {
            *count += u32::from(trial.fight.roster().has_fled(chase.id));
        }
        for (count, pair) in counts.closings.iter_mut().zip(&watcher.pairs) {
            *count += u32::from(pair.has_closed);
        }
        true
    };
    let (counts, _) = share_out(trials, host, 16, begin, play, |(.., counts)| counts)?;
    let share = |count: &dyn Fn(&Counts) -> u32| {
        let trials: u32 = counts.iter().map(|counts| counts.trials).sum();
        f64::from(counts.iter().map(count).sum::<u32>()) / f64::from(trials.max(1))
    };
    let mut closes = (0..start.pairs.len()).map(|nth| share(&|counts| counts.closings[nth]));
    let odds = chases.iter().enumerate().map(|(nth, chase)| ChaseOdds {
        gets_away: share(&|counts| counts.escapes[nth]),
        closes: closes.by_ref().take(chase.pursuers.len()).collect(),
    });
    Ok(odds.collect())
}

struct Counts {
    trials: u32,
    /// How often each fugitive got away.
    escapes: Vec<u32>,
    /// How often each pursuer came within reach of his fugitive.
    closings: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Pair {
    pursuer: Id,
    fugitive: Id,
    has_closed: bool,
}

/// Plays by the quick tactics, and notes who comes within reach of whom.
#[derive(Clone)]
struct Watcher {
    pairs: Vec<Pair>,
}

impl Watcher {
    fn look<R: Ruleset>(&mut self, fight: &R) {
        for Pair { pursuer, fugitive, has_closed } in &mut self.pairs {
            let are_there =
                [*pursuer, *fugitive].map(|id| fight.roster().is_present(id)) == [true; 2];
            *has_closed |= are_there && fight.distance(*pursuer, *fugitive) <= R::IN_REACH;
        }
    }
}

impl<R: Ruleset> Player<R> for Watcher {
    fn act(&mut self, trial: &mut Trial<'_, R>, who: Id, action: &R::Action) -> Attempt {
        Quick.act(trial, who, action).inspect(|()| self.look(&trial.fight))
    }

    fn goes_on(&mut self, trial: &Trial<'_, R>) -> bool {
        self.pairs.iter().any(|pair| trial.sides.of(pair.fugitive).is_some())
    }
}
