//! A joust's terms and score. Each ruleset has its own rule for a pass.

use crate::events::Event;
use crate::{Cite, Id, Table, Wording, announce_event, report};

#[derive(Debug, Clone, Copy)]
pub struct Joust {
    pub riders: [Id; 2],
    pub passes: u8,
    pub blunted: bool,
}

impl Joust {
    /// Reports the riders' `points` before any pass but the first.
    pub fn begin_pass<R: Wording>(
        self,
        fight: &R,
        table: &mut impl Table<R>,
        number: u8,
        points: [u8; 2],
    ) {
        let standing = || {
            let [first, second] =
                [0, 1].map(|nth| format!("{} {}", fight.name(self.riders[nth]), points[nth]));
            format!("they ride pass {number}, with the score at {first}, {second}")
        };
        if number > 1 {
            report!(table, Event::proclaimed(standing()));
        }
    }

    /// Says who has won by the riders' `points`.
    pub fn finish<R: Wording>(
        self,
        fight: &R,
        table: &mut impl Table<R>,
        rule: Cite,
        points: [u8; 2],
    ) {
        let (high, low) = (points[0].max(points[1]), points[0].min(points[1]));
        if high == low {
            let words = || format!("the joust is drawn, {high} to {low}");
            return announce_event!(fight, table, rule, Event::proclaimed(words()));
        }
        let winner = self.riders[usize::from(points[1] > points[0])];
        table.won_joust(winner);
        announce_event!(
            fight,
            table,
            rule,
            Event::did(winner, format!("wins the joust, {high} to {low}"))
        );
    }
}
