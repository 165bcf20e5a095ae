//! One bout: the rest before it, the joust, and what breaks a tie.

use super::bracket::BoutResult;
use super::view::round_name;
use super::{BOUT, Decided, LOT, PAUSE, TIE, Tournament, die, why_unfit};
use crate::command::{RestLength, rest};
use crate::events::Event;
use crate::{Attempt, Creature, DryRun, Id, Joust, Ruleset, Table, announce_event, because, note};

const DECIDING_PASSES: usize = 3;
/// What the first rider needs on a d6.
const WINNING_LOT: i16 = 4;

impl Tournament {
    /// Rides the next bout, if there is one.
    pub fn ride<R: Ruleset>(&mut self, fight: &mut R, table: &mut impl Table<R>) -> Attempt {
        let Some((round, seeds)) = self.next() else { return Ok(()) };
        for seed in seeds {
            let has_ridden = round > 1 + u32::from(self.has_a_bye(seed));
            self.make_ready(fight, table, seed, has_ridden)?;
        }
        let outcome = self.contest(fight, table, seeds)?;
        self.settle(fight, table, (round, seeds), outcome);
        Ok(())
    }

    pub(super) fn award<R: Ruleset>(&mut self, fight: &R, table: &mut impl Table<R>, winner: Id) {
        let Some(next @ (_, [_, second])) = self.next() else { return };
        let second_wins = self.rider(second) == winner;
        self.settle(
            fight,
            table,
            next,
            BoutResult { second_wins, score: [0; 2], by: Decided::Award },
        );
    }

    fn contest<R: Ruleset>(
        &mut self,
        fight: &mut R,
        table: &mut impl Table<R>,
        seeds: [usize; 2],
    ) -> Attempt<BoutResult> {
        let (riders, mut score) = (seeds.map(|seed| self.rider(seed)), [0; 2]);
        for tries in 0..=DECIDING_PASSES {
            if tries > 0 {
                seeds.into_iter().try_for_each(|seed| self.make_ready(fight, table, seed, true))?;
            }
            let [first, second] = riders.map(|rider| is_fit(fight, table, rider));
            if !(first && second) {
                let second_wins = second || (!first && seeds[1] < seeds[0]);
                return Ok(BoutResult { second_wins, score, by: Decided::Forfeit });
            }
            let (passes, by) = match tries {
                0 => (self.passes, Decided::Points),
                _ => {
                    announce_event!(
                        fight,
                        table,
                        TIE,
                        Event::proclaimed("they ride a deciding pass")
                    );
                    (1, Decided::DecidingPass)
                }
            };
            let points = fight.joust(table, Joust { riders, passes, blunted: self.blunted })?;
            score = [0, 1].map(|nth| score[nth] + points[nth]);
            if score[0] != score[1] {
                return Ok(BoutResult { second_wins: score[1] > score[0], score, by });
            }
        }
        because!(table, TIE, "{} goes on with {WINNING_LOT} or more", fight.name(riders[0]));
        let lot = table.die(LOT.of(riders[0]).against(riders[1]), die(6))?;
        Ok(BoutResult { second_wins: lot < WINNING_LOT, score, by: Decided::Lot })
    }

    fn make_ready<R: Ruleset>(
        &mut self,
        fight: &mut R,
        table: &mut impl Table<R>,
        seed: usize,
        rests: bool,
    ) -> Attempt {
        let rider = self.rider(seed);
        if !fight.roster().is_present(rider) {
            return Ok(());
        }
        let seat = fight.state(rider).carrier();
        let mount = seat.unwrap_or(self.mount(seed));
        self.remount(seed, mount);
        for who in [rider, mount] {
            if rests && fight.roster().is_present(who) {
                rest(fight, table, who, RestLength::Full);
            }
        }
        if seat.is_none() && !fight.is_out(rider) && is_free(fight, mount) {
            let words = || format!("gets back on {}", fight.name(mount));
            announce_event!(fight, table, PAUSE, Event::did(rider, words()));
            fight.put(table, rider, "rides", &fight.name(mount).into())?;
        }
        Ok(())
    }

    fn settle<R: Ruleset>(
        &mut self,
        fight: &R,
        table: &mut impl Table<R>,
        (round, seeds): (u32, [usize; 2]),
        outcome: BoutResult,
    ) {
        let winner = fight.name(self.rider(seeds[usize::from(outcome.second_wins)]));
        let (how, rounds) = (outcome.by.told(), self.rounds());
        let rule =
            if matches!(outcome.by, Decided::DecidingPass | Decided::Lot) { &TIE } else { &BOUT };
        let words = || match round == rounds {
            true => format!("{winner} takes the final {how}, and is champion"),
            false => {
                let next = round_name(round + 1, rounds).to_lowercase();
                format!("{winner} takes the bout {how}, and goes on to the {next}")
            }
        };
        announce_event!(fight, table, rule, Event::proclaimed(words()));
        self.record(outcome);
    }
}

fn is_fit<R: Ruleset>(fight: &R, table: &mut impl Table<R>, rider: Id) -> bool {
    let is_fit = fight.roster().is_present(rider) && fight.may_joust(&mut DryRun, rider).is_ok();
    if !is_fit {
        note!(table, BOUT, [rider], "{}", why_unfit(fight, rider).unwrap_or_default());
        announce_event!(fight, table, BOUT, Event::did(rider, "can't ride"));
    }
    is_fit
}

/// Whether `mount` isn't out and has no rider. It may have a crew.
fn is_free<R: Ruleset>(fight: &R, mount: Id) -> bool {
    let rides_it =
        |id| fight.state(id).carrier() == Some(mount) && fight.placing(id).contains_key("rides");
    fight.roster().is_present(mount) && !fight.is_out(mount) && !fight.roster().ids().any(rides_it)
}
