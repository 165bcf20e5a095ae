//! Pools of ten-sided dice against a difficulty.

mod notation;
mod odds;

use std::fmt;

use serde_json::{Map, Value, json};

pub use notation::{Change, Changes};
pub use odds::Odds;

use crate::notation::counted;
use crate::pool::Declared;
use crate::{DiceError, Face, Group, Keypad, Throw, Weight};

/// What a 10 does on a roll with a specialty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Tens {
    #[default]
    Again,
    Double,
    /// Nothing, but the pool has one die more.
    ExtraDie,
}

/// Whether Willpower goes into a roll. An answer may turn `Offered` into `Spent`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Willpower {
    /// This kind of roll takes none.
    Barred,
    /// The roller has none left, or has spent a point this round.
    Exhausted,
    Offered,
    Spent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pool {
    /// With every modifier added; it may be 0 or less.
    pub dice: i16,
    /// With every modifier added, and not yet held within 2 to 10.
    pub difficulty: i16,
    pub specialty: bool,
    pub tens: Tens,
    pub ones_cancel: bool,
    pub can_botch: bool,
    pub willpower: Willpower,
    /// Successes that need no die and that no 1 cancels, as from Potence.
    pub automatic: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Net, with Willpower and automatic successes.
    pub successes: u16,
    pub botch: bool,
    /// Whether a point of Willpower went into it, which the rule must take off.
    pub willpower: bool,
}

/// What a rule can tell apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Read {
    /// The most successes that make a difference.
    pub most: u16,
    pub botch: bool,
}

impl Read {
    pub const WHOLE: Self = Self { most: u16::MAX, botch: true };
    /// The successes, with a botch as a plain failure.
    pub const SUCCESSES: Self = Self { botch: false, ..Self::WHOLE };
    /// A pass, a failure or a botch.
    pub const PASSED: Self = Self { most: 1, botch: true };
    /// Nothing at all, for a roll that is only there to be shown.
    pub const NOTHING: Self = Self { most: 0, botch: false };

    #[inline]
    fn of(self, outcome: Outcome) -> Outcome {
        let successes = outcome.successes.min(self.most);
        Outcome { successes, botch: outcome.botch && self.botch, ..outcome }
    }
}

/// A result as a rule gets it.
#[derive(Debug, Clone, Copy)]
pub struct Seen {
    outcome: Outcome,
    declared: Declared<Read>,
}

impl Seen {
    #[inline]
    pub fn passed(self) -> bool {
        self.successes_up_to(1) > 0
    }

    #[inline]
    pub fn successes(self) -> u16 {
        self.successes_up_to(u16::MAX)
    }

    #[inline]
    pub fn successes_up_to(self, most: u16) -> u16 {
        self.declared.require(|read| most <= read.most);
        self.outcome.successes.min(most)
    }

    #[inline]
    pub fn botched(self) -> bool {
        self.declared.require(|read| read.botch);
        self.outcome.botch
    }

    #[inline]
    pub fn took_willpower(self) -> bool {
        self.outcome.willpower
    }
}

impl Outcome {
    #[inline]
    pub fn passed(self) -> bool {
        self.successes > 0
    }
}

impl Pool {
    /// The difficulty where none is stated.
    pub const STANDARD: i16 = 6;

    /// An ordinary roll, to which Willpower may be added.
    pub const fn new(dice: i16, difficulty: i16) -> Self {
        Self {
            dice,
            difficulty,
            specialty: false,
            tens: Tens::Again,
            ones_cancel: true,
            can_botch: true,
            willpower: Willpower::Offered,
            automatic: 0,
        }
    }

    /// How many dice are rolled.
    #[inline]
    pub fn size(&self) -> u32 {
        self.dice.max(0) as u32
    }

    /// Makes it a roll with a specialty, which counts once however often that is said.
    pub fn specialise(&mut self) {
        let is_new = !std::mem::replace(&mut self.specialty, true);
        self.dice = self.dice.saturating_add((is_new && self.tens == Tens::ExtraDie).into());
    }

    /// The lowest face that succeeds.
    #[inline]
    pub fn target(&self) -> u32 {
        self.difficulty.clamp(2, 10) as u32
    }

    fn rolls_again(&self) -> bool {
        self.specialty && self.tens == Tens::Again
    }

    #[inline]
    fn worth(&self, face: u32) -> i32 {
        let doubled = face == 10 && self.specialty && self.tens == Tens::Double;
        i32::from(face >= self.target()) + i32::from(doubled)
    }

    /// Counts faces from `next`: the pool's first, then any that are rolled again.
    #[inline]
    fn count(&self, mut next: impl FnMut() -> Option<u32>) -> Option<Outcome> {
        let (target, mut successes, mut ones, mut tens) = (self.target(), 0, 0, 0);
        for _ in 0..self.size() {
            let face = next()?;
            successes += i32::from(face >= target);
            ones += i32::from(face == 1);
            tens += i32::from(face == 10);
        }
        if self.specialty {
            successes += tens * (self.worth(10) - 1);
        }
        while self.rolls_again() && tens > 0 {
            let face = next()?;
            successes += self.worth(face);
            tens -= i32::from(face != 10);
        }
        let net = if self.ones_cancel { successes - ones } else { successes };
        Some(self.finish(net, successes == 0 && ones > 0))
    }

    /// Adds to the dice's own result what needs no die.
    #[inline]
    fn finish(&self, net: i32, botch: bool) -> Outcome {
        let willpower = self.willpower == Willpower::Spent;
        let successes = net.max(0) as u16 + u16::from(self.automatic) + u16::from(willpower);
        Outcome { successes, botch: botch && self.can_botch && successes == 0, willpower }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at difficulty {}", counted(self.size(), "die", "dice"), self.target())?;
        if self.specialty {
            f.write_str(", with a specialty")?;
        }
        if self.willpower == Willpower::Spent {
            f.write_str(", with Willpower")?;
        }
        if self.automatic > 0 {
            write!(f, ", plus {}", counted(self.automatic, "success", "successes"))?;
        }
        Ok(())
    }
}

impl crate::Pool for Pool {
    type Outcome = Outcome;
    type Read = Read;
    type Seen = Seen;

    const ROLLERS_CHANGES: &[&str] = &["willpower", "wp", "specialty", "speciality", "spec"];

    fn parse(text: &str) -> Result<Self, DiceError> {
        notation::pool(text)
    }

    fn change(&mut self, text: &str) -> Result<(), DiceError> {
        notation::change(self, text)
    }

    #[inline]
    fn roll_with(&self, mut face: impl FnMut(usize, u32) -> u32) -> Outcome {
        self.count(|| Some(face(0, 10) + 1)).unwrap_or_default()
    }

    fn face(_: usize, face: u32) -> Face {
        Face { die: "d10".to_owned(), shows: vec![(face + 1).to_string()] }
    }

    fn typed(&self, text: &str) -> Result<Throw<Outcome>, DiceError> {
        notation::typed(self, text)
    }

    #[inline]
    fn read(outcome: Outcome, read: Read) -> Seen {
        Seen { outcome: read.of(outcome), declared: Declared::new(read) }
    }

    fn outcomes<W: Weight>(&self, read: Read) -> Vec<(Outcome, W)> {
        odds::outcomes(self, read)
    }

    fn chance(&self) -> f64 {
        self.odds::<f64>().success
    }

    fn explodes(&self) -> bool {
        self.rolls_again() && self.size() > 0
    }

    fn groups(&self) -> Vec<Group> {
        vec![Group { die: "d10".to_owned(), sides: 10, count: self.size() }]
    }

    fn keypad(&self) -> Keypad {
        let offered = |words: &[(&str, bool)]| {
            words.iter().filter(|(_, fits)| *fits).map(|(word, _)| (*word).to_owned()).collect()
        };
        Keypad {
            keys: (1..=10).map(|face| face.to_string()).collect(),
            outcomes: offered(&[("fail", true), ("botch", self.can_botch)]),
            changes: offered(&[
                ("+1 dice", true),
                ("-1 dice", true),
                ("+1 difficulty", true),
                ("-1 difficulty", true),
                ("specialty", self.can_botch && !self.specialty),
                ("willpower", self.willpower == Willpower::Offered),
            ]),
        }
    }

    fn fields(&self, outcome: Option<Outcome>) -> Map<String, Value> {
        let mut fields = Map::new();
        fields.insert("dice".to_owned(), json!(self.size()));
        fields.insert("difficulty".to_owned(), json!(self.target()));
        if let Some(outcome) = outcome {
            fields.insert("successes".to_owned(), json!(outcome.successes));
            fields.insert("botch".to_owned(), json!(outcome.botch));
        }
        fields
    }

    fn tell(outcome: Outcome) -> String {
        match outcome {
            Outcome { botch: true, .. } => "a botch".to_owned(),
            Outcome { successes: 0, .. } => "no successes".to_owned(),
            Outcome { successes, .. } => counted(successes, "success", "successes"),
        }
    }

    fn passed(outcome: Outcome) -> bool {
        outcome.passed()
    }
}
