//! Narrative dice: six kinds, whose symbols cancel.

mod change;
mod die;
mod notation;
mod odds;
mod outcome;

use std::fmt;

use serde_json::{Map, Value, json};

pub use change::{Change, Changes};
pub use die::Die;
pub use odds::Odds;
pub use outcome::{Outcome, Read, Seen};

use crate::{DiceError, Face, Group, Keypad, Throw, Weight};

/// Difficulty, before upgrades, goes no higher than Formidable.
pub const FORMIDABLE: u8 = 5;

/// The difficulties by name, from 0 dice up.
pub const DIFFICULTIES: [&str; 6] = ["Simple", "Easy", "Average", "Hard", "Severe", "Formidable"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pool {
    /// How many there are of each die, a byte for each, so that a pool is built in a register.
    counts: u64,
    /// Symbols that need no die.
    added: Outcome,
}

impl Pool {
    #[inline]
    pub fn count(&self, die: Die) -> u8 {
        (self.counts >> (8 * die as u32)) as u8
    }

    /// Adds dice, or takes them away down to none.
    #[inline]
    pub fn add(&mut self, die: Die, count: i32) {
        let held = self.count(die);
        let new = (i32::from(held) + count).clamp(0, u8::MAX.into()) as u8;
        self.counts ^= u64::from(held ^ new) << (8 * die as u32);
    }

    /// Turns an Ability or a Difficulty `die` into its greater, or adds one where there is none.
    #[inline]
    pub fn upgrade(&mut self, die: Die, times: i32) {
        for _ in 0..times {
            if self.count(die) > 0 {
                self.add(die, -1);
                self.add(die.greater(), 1);
            } else {
                self.add(die, 1);
            }
        }
    }

    /// Turns the greater of `die` back into it, as far as there are any.
    #[inline]
    pub fn downgrade(&mut self, die: Die, times: i32) {
        let times = times.clamp(0, self.count(die.greater()).into());
        self.add(die.greater(), -times);
        self.add(die, times);
    }

    #[inline]
    pub fn size(&self) -> u32 {
        Die::ALL.iter().map(|die| u32::from(self.count(*die))).sum()
    }

    fn dice(&self) -> impl Iterator<Item = (Die, u32)> {
        Die::ALL
            .into_iter()
            .map(|die| (die, self.count(die).into()))
            .filter(|(_, count)| *count > 0)
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice: Vec<_> = self.dice().map(|(die, n)| format!("{n} {}", die.title())).collect();
        f.write_str(&if dice.is_empty() { "no dice".to_owned() } else { dice.join(", ") })?;
        if self.added != Outcome::default() {
            write!(f, ", and {} added to the result", self.added)?;
        }
        Ok(())
    }
}

impl crate::Pool for Pool {
    type Outcome = Outcome;
    type Read = Read;
    type Seen = Seen;

    const ROLLERS_CHANGES: &[&str] = &["story point"];

    fn parse(text: &str) -> Result<Self, DiceError> {
        notation::pool(text)
    }

    fn change(&mut self, text: &str) -> Result<(), DiceError> {
        notation::change(self, text)
    }

    #[inline]
    fn roll_with(&self, mut face: impl FnMut(usize, u32) -> u32) -> Outcome {
        // One loop for all the kinds, since the end of each loop is a branch that is hard to predict.
        let (mut outcome, mut left) = (self.added, self.counts);
        while left != 0 {
            let kind = left.trailing_zeros() as usize / 8;
            let faces = Die::ALL[kind].faces();
            outcome += faces[face(kind, faces.len() as u32) as usize];
            left -= 1 << (8 * kind);
        }
        outcome
    }

    fn face(kind: usize, face: u32) -> Face {
        let die = Die::ALL[kind];
        Face { die: die.name().to_owned(), shows: die.faces()[face as usize].symbols() }
    }

    fn typed(&self, text: &str) -> Result<Throw<Outcome>, DiceError> {
        let mut outcome = notation::outcome(text)?;
        let doubt = (!self.can_show(outcome)).then(|| format!("{self} can't come to {outcome}"));
        outcome += self.added;
        Ok(Throw { outcome, faces: Vec::new(), doubt })
    }

    #[inline]
    fn read(outcome: Outcome, read: Read) -> Seen {
        Seen::new(outcome, read)
    }

    fn outcomes<W: Weight>(&self, read: Read) -> Vec<(Outcome, W)> {
        odds::outcomes(self, read)
    }

    fn chance(&self) -> f64 {
        odds::marginal::<f64>(self, |face| face.successes).at_least(1)
    }

    fn groups(&self) -> Vec<Group> {
        let group = |(die, count): (Die, u32)| Group {
            die: die.name().to_owned(),
            sides: die.faces().len() as u32,
            count,
        };
        self.dice().map(group).collect()
    }

    fn keypad(&self) -> Keypad {
        let both_ways = |what| [format!("+1 {what}"), format!("-1 {what}")];
        let changes = ["boon", "bane", "difficulty", "upgrade", "ability", "proficiency"];
        let more = ["upgrade ability", "downgrade ability"];
        Keypad {
            keys: outcome::SYMBOLS.map(String::from).to_vec(),
            outcomes: vec!["nothing".to_owned()],
            changes: changes
                .into_iter()
                .flat_map(both_ways)
                .chain(more.map(String::from))
                .collect(),
        }
    }

    fn fields(&self, outcome: Option<Outcome>) -> Map<String, Value> {
        let pool = Die::ALL.map(|die| (die.name().to_owned(), json!(self.count(die))));
        let mut fields = Map::from_iter([("pool".to_owned(), Map::from_iter(pool).into())]);
        if let Some(outcome) = outcome {
            fields.insert("successes".to_owned(), json!(outcome.successes));
            fields.insert("boons".to_owned(), json!(outcome.boons));
            fields.insert("triumphs".to_owned(), json!(outcome.triumphs));
            fields.insert("calamities".to_owned(), json!(outcome.calamities));
        }
        fields
    }

    fn tell(outcome: Outcome) -> String {
        outcome.to_string()
    }

    fn passed(outcome: Outcome) -> bool {
        outcome.passed()
    }
}
