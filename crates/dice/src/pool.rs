//! What every kind of dice pool can do.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Stream, Weight};

/// The largest pool that anyone may ask for.
pub const MOST_DICE: u32 = 100;

/// A pool, a change or a typed result that can't be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct DiceError {
    pub message: String,
    /// The rule that forbids it, where the words themselves were fine.
    pub rule: Option<&'static str>,
}

impl DiceError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), rule: None }
    }

    pub(crate) fn unless_size_fits(dice: i64) -> Result<(), Self> {
        if dice > i64::from(MOST_DICE) {
            return Err(Self::new(format!("a pool holds at most {MOST_DICE} dice, not {dice}")));
        }
        Ok(())
    }
}

/// The dice of one kind in a pool.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub die: String,
    pub sides: u32,
    pub count: u32,
}

/// What one die came up as.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Face {
    pub die: String,
    /// Its symbols, or its number; empty for a blank face.
    pub shows: Vec<String>,
}

/// What a screen offers for tapping in real dice and for changing a pool.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keypad {
    /// Tapped keys, joined by spaces, are an answer.
    pub keys: Vec<String>,
    /// Whole answers.
    pub outcomes: Vec<String>,
    /// Each may stand in an answer's brackets.
    pub changes: Vec<String>,
}

/// A pool as it fell, rolled or typed.
#[derive(Debug, Clone)]
pub struct Throw<O> {
    pub outcome: O,
    /// Empty where only the outcome was typed.
    pub faces: Vec<Face>,
    /// Set where the pool can't show what was typed.
    pub doubt: Option<String>,
}

/// A handful of dice, ready to roll. It displays in words.
pub trait Pool: Copy + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// The net result.
    type Outcome: Copy + Eq + Hash + Debug + Send + Sync + 'static;
    /// The part of a result that a rule declares it will look at.
    type Read: Copy + Eq + Hash + Debug + Send + Sync + 'static;
    /// A result as a rule gets it. In debug builds, a look at what wasn't declared panics.
    type Seen: Copy + Sync;

    /// What a seated player may put in the brackets of a roll. Other changes are the GM's.
    const ROLLERS_CHANGES: &[&str];

    /// Reads a pool as people write it.
    fn parse(text: &str) -> Result<Self, DiceError>;

    /// Applies what stood in an answer's brackets.
    fn change(&mut self, text: &str) -> Result<(), DiceError>;

    /// Rolls the pool, where `face` gives each die's face from 0, by its kind and its sides.
    fn roll_with(&self, face: impl FnMut(usize, u32) -> u32) -> Self::Outcome;

    /// A face that `roll_with` was given.
    fn face(kind: usize, face: u32) -> Face;

    /// Takes the result of real dice.
    fn typed(&self, text: &str) -> Result<Throw<Self::Outcome>, DiceError>;

    /// Cuts an outcome down to what `read` asks for.
    fn read(outcome: Self::Outcome, read: Self::Read) -> Self::Seen;

    /// Every outcome that `read` can tell apart, with its chance.
    fn outcomes<W: Weight>(&self, read: Self::Read) -> Vec<(Self::Outcome, W)>;

    /// The chance of passing.
    fn chance(&self) -> f64;

    /// Whether the dice can go on for ever, so that `outcomes` has to cut their tail.
    fn explodes(&self) -> bool {
        false
    }

    fn groups(&self) -> Vec<Group>;

    fn keypad(&self) -> Keypad;

    /// The pool's own fields of a check in JSON, with the outcome's once there is one.
    fn fields(&self, outcome: Option<Self::Outcome>) -> Map<String, Value>;

    /// An outcome in words.
    fn tell(outcome: Self::Outcome) -> String;

    fn passed(outcome: Self::Outcome) -> bool;

    /// Rolls the pool, keeping only the outcome.
    #[inline]
    fn draw(&self, stream: &mut Stream) -> Self::Outcome {
        let mut below = stream.handful();
        self.roll_with(|_, sides| below(sides))
    }

    /// Rolls the pool, keeping the faces.
    fn throw(&self, stream: &mut Stream) -> Throw<Self::Outcome> {
        let mut faces = Vec::new();
        let outcome = self.roll_with(|kind, sides| {
            let face = stream.below(sides);
            faces.push(Self::face(kind, face));
            face
        });
        Throw { outcome, faces, doubt: None }
    }
}

/// The `Read` that a result was rolled with. Only debug builds keep it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Declared<R>([R; KEPT]);

const KEPT: usize = cfg!(debug_assertions) as usize;

impl<R: Copy + Debug> Declared<R> {
    #[inline]
    pub fn new(read: R) -> Self {
        Self([read; KEPT])
    }

    #[inline]
    pub fn require(self, covers: impl Fn(R) -> bool) {
        for read in self.0 {
            assert!(covers(read), "a rule looks at more of a roll than it declared: {read:?}");
        }
    }
}

/// Adds `chance` to `outcome` in a short list.
pub(crate) fn gather<O: Eq, W: Weight>(list: &mut Vec<(O, W)>, outcome: O, chance: W) {
    match list.iter_mut().rev().find(|(known, _)| *known == outcome) {
        Some((_, total)) => total.add(&chance),
        None => list.push((outcome, chance)),
    }
}
