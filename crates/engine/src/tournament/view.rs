//! The bracket, for screens. It has names and results, and nothing that a GM might keep secret.

use super::{Decided, Terms, Tournament};
use crate::Ruleset;
use crate::text::counted;

#[derive(Debug, Clone)]
pub struct Bracket {
    pub terms: Terms,
    /// Each round's pairings, from the top down. The winners of two neighbours meet next.
    pub rounds: Vec<Vec<Pairing>>,
}

/// A bout, or a bye.
#[derive(Debug, Clone)]
pub struct Pairing {
    /// The round, counted from 1.
    pub round: u32,
    /// The riders' names, once they are known.
    pub riders: [Option<String>; 2],
    pub is_a_bye: bool,
    pub winner: Option<String>,
    /// The riders' points, if any pass was ridden.
    pub score: Option<[u8; 2]>,
    pub decided: Option<Decided>,
    pub is_next: bool,
}

impl Bracket {
    pub fn of<R: Ruleset>(fight: &R, tournament: &Tournament) -> Self {
        let name = |seed| fight.name(tournament.rider(seed)).to_owned();
        let mut rounds = vec![Vec::new(); tournament.rounds() as usize];
        let next = tournament.next().map(|(round, seeds)| (round, seeds.map(Some)));
        for matchup in tournament.matchups() {
            let ridden = matchup.outcome.filter(|outcome| {
                outcome.score != [0; 2] || !matches!(outcome.by, Decided::Forfeit | Decided::Award)
            });
            rounds[matchup.round as usize - 1].push(Pairing {
                round: matchup.round,
                riders: matchup.seeds.map(|seed| seed.map(name)),
                is_a_bye: matchup.is_a_bye(),
                winner: matchup.winner().map(name),
                score: ridden.map(|outcome| outcome.score),
                decided: matchup.outcome.map(|outcome| outcome.by),
                is_next: next == Some((matchup.round, matchup.seeds)),
            });
        }
        let Tournament { passes, blunted, by_lot, .. } = *tournament;
        Self { terms: Terms { passes, blunted, by_lot }, rounds }
    }

    /// The bouts in the order that they are ridden, without the byes.
    pub fn bouts(&self) -> impl Iterator<Item = &Pairing> {
        self.rounds.iter().flatten().filter(|pairing| !pairing.is_a_bye)
    }

    pub fn to_come(&self) -> impl Iterator<Item = &Pairing> {
        self.bouts().filter(|bout| bout.winner.is_none())
    }

    pub fn champion(&self) -> Option<&str> {
        self.bouts().last()?.winner.as_deref()
    }

    /// A round's name, as "Semi-finals".
    pub fn round_name(&self, round: u32) -> String {
        round_name(round, self.rounds.len() as u32)
    }

    /// The terms in words, as "8 riders, 3 passes a bout, with sharp lances".
    pub fn told(&self) -> String {
        let passes = counted(self.terms.passes, "pass", "passes");
        let lances = if self.terms.blunted { "blunted" } else { "sharp" };
        format!("{} riders, {passes} a bout, with {lances} lances", self.bouts().count() + 1)
    }
}

impl Decided {
    /// How the bout was won, in words that follow "she wins".
    pub fn told(self) -> &'static str {
        match self {
            Self::Points => "on points",
            Self::DecidingPass => "in a deciding pass",
            Self::Lot => "by lot",
            Self::Forfeit => "by forfeit",
            Self::Award => "by the judges' award",
        }
    }
}

pub(super) fn round_name(round: u32, rounds: u32) -> String {
    match rounds - round {
        0 => "Final".to_owned(),
        1 => "Semi-finals".to_owned(),
        2 => "Quarter-finals".to_owned(),
        left => format!("Round of {}", 2 << left),
    }
}
