//! What a rule can ask.

use serde::{Deserialize, Serialize};

use crate::Id;
use crate::report::Stakes;
use crate::traits::{CHOICE, Glossary, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum QuestionKind {
    Roll,
    /// A player's decision.
    Choice,
    /// The GM's decision.
    Ruling,
}

#[derive(Debug, Clone, Copy)]
pub enum Answers {
    Dice,
    OneOf(&'static [&'static str]),
    /// The answer is some of these options in order of preference, or `none`.
    Wishes(&'static [&'static str]),
    Number,
}

/// A kind of question, such as `seat`. Topics compare by address, so each must be a `static`.
#[derive(Debug)]
pub struct Topic {
    /// The second half of the key `NAME WORD`.
    pub word: &'static str,
    pub kind: QuestionKind,
    /// The question for a person, as "Keep the saddle" or "Strike at what?".
    pub prompt: &'static str,
    pub answers: Answers,
    /// The options that are followed by a creature's name.
    pub naming: Offered,
    pub stakes: Stakes,
}

impl Topic {
    pub const fn roll(word: &'static str, prompt: &'static str) -> Self {
        Self { kind: QuestionKind::Roll, ..Self::choice(word, prompt, Answers::Dice) }
    }

    pub const fn choice(word: &'static str, prompt: &'static str, answers: Answers) -> Self {
        let (kind, naming, stakes) = (QuestionKind::Choice, Offered(0), Stakes::Test);
        Self { word, kind, prompt, answers, naming, stakes }
    }

    pub const fn ruling(word: &'static str, prompt: &'static str, answers: Answers) -> Self {
        Self { kind: QuestionKind::Ruling, ..Self::choice(word, prompt, answers) }
    }

    #[must_use]
    pub const fn for_harm(self) -> Self {
        Self { stakes: Stakes::Harm, ..self }
    }

    #[must_use]
    pub const fn for_order(self) -> Self {
        Self { stakes: Stakes::Order, ..self }
    }

    /// This question, under the name of `who`.
    #[inline]
    pub fn of(&'static self, who: Id) -> Ask {
        Ask { who, topic: self, target: None, about: 0 }
    }

    /// Writes `picks` as they would be typed in an answer.
    pub fn spelled(&self, picks: Picks) -> String {
        let words: Vec<_> = picks.iter().map(|pick| self.options()[pick]).collect();
        if words.is_empty() { "none".to_owned() } else { words.join(", ") }
    }

    pub fn options(&self) -> &'static [&'static str] {
        match self.answers {
            Answers::OneOf(options) | Answers::Wishes(options) => options,
            Answers::Dice | Answers::Number => &[],
        }
    }
}

/// One question, for one creature.
#[derive(Debug, Clone, Copy)]
pub struct Ask {
    pub who: Id,
    pub topic: &'static Topic,
    /// The target is shown with the question, but is no part of its key.
    pub target: Option<Id>,
    /// The trait's word, if this is a trait's choice. Defined traits have the lowest numbers, so 16
    /// bits hold any of them.
    pub(crate) about: u16,
}

impl Ask {
    pub fn of_trait(who: Id, word: Word) -> Self {
        Self { about: word.0 as u16, ..CHOICE.of(who) }
    }

    pub fn is_of_a_trait(self) -> bool {
        std::ptr::eq(self.topic, &raw const CHOICE)
    }

    /// The second half of its key.
    pub fn word(self, glossary: &Glossary) -> String {
        match self.is_of_a_trait() {
            true => crate::text::fold(glossary.name(Word(self.about.into()))),
            false => self.topic.word.to_owned(),
        }
    }

    #[inline]
    #[must_use]
    pub fn against(self, target: Id) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Whoever is asked, and any target.
    pub fn participants(self) -> impl Iterator<Item = Id> {
        [self.who].into_iter().chain(self.target)
    }

    #[inline]
    pub fn same_key(self, other: Self) -> bool {
        self.who == other.who && std::ptr::eq(self.topic, other.topic) && self.about == other.about
    }
}

/// One numbered die with something added, as a d100 on a table.
#[derive(Debug, Clone, Copy)]
pub struct Die {
    pub sides: u16,
    pub plus: i16,
    /// The lowest total. Any lower one counts as this.
    pub least: i16,
    /// The lowest total of each row that the rule tells apart, rising. Odds give the rule one
    /// total for the whole row. With no rows, every total counts.
    pub rows: &'static [i16],
}

impl Die {
    /// The total where the die shows `face`.
    pub fn total(self, face: u16) -> i16 {
        self.sum(face).max(self.least)
    }

    fn sum(self, face: u16) -> i16 {
        self.plus.saturating_add_unsigned(face)
    }

    /// For each row that the die can reach, the lowest total that it can show there and the number
    /// of faces that land there.
    pub fn spread(self) -> impl Iterator<Item = (i16, u32)> {
        let end = self.sum(self.sides).saturating_add(1);
        let next = move |least: i16| match self.rows.iter().find(|row| **row > least) {
            _ if self.rows.is_empty() => least + 1,
            row => row.map_or(end, |row| end.min(*row)),
        };
        let starts = std::iter::successors(Some(self.sum(1)), move |least| {
            Some(next(*least)).filter(|least| *least < end)
        });
        starts.map(move |least| (least.max(self.least), (next(least) - least) as u32))
    }
}

/// The options of a topic that are open just now, by their place in its list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Offered(u32);

impl Offered {
    pub const ALL: Self = Self(u32::MAX);

    /// Makes the set from one flag for each of the topic's options.
    #[inline]
    pub fn of<const N: usize>(open: [bool; N]) -> Self {
        Self(open.iter().rev().fold(0, |bits, open| bits << 1 | u32::from(*open)))
    }

    pub const fn among(mut options: &[u8]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = options {
            (bits, options) = (bits | 1 << *first, rest);
        }
        Self(bits)
    }

    /// The options from 0 to `last`, inclusive.
    pub fn up_to(last: usize) -> Self {
        Self((2 << last) - 1)
    }

    #[inline]
    pub fn add(&mut self, option: usize) {
        self.0 |= 1 << option;
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has(self, option: usize) -> bool {
        self.0 >> option & 1 == 1
    }
}

/// A short list of a topic's options, by their place in its list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Picks {
    count: u8,
    options: [u8; Self::MOST],
    /// The creature for each picked option that names one, in order.
    named: [Id; Self::MOST_NAMED],
}

impl Picks {
    pub const MOST: usize = 15;
    pub const MOST_NAMED: usize = 4;

    /// Makes a list of the first `MOST` of `picked`.
    pub const fn new(picked: &[u8]) -> Self {
        let mut picks =
            Self { count: 0, options: [0; Self::MOST], named: [Id(0); Self::MOST_NAMED] };
        while (picks.count as usize) < picked.len() && (picks.count as usize) < Self::MOST {
            picks.options[picks.count as usize] = picked[picks.count as usize];
            picks.count += 1;
        }
        picks
    }

    /// Adds an option, unless the list already has `MOST`.
    #[inline]
    pub fn push(&mut self, option: usize) {
        if let Some(next) = self.options.get_mut(usize::from(self.count)) {
            (*next, self.count) = (option as u8, self.count + 1);
        }
    }

    /// Sets the creature for the `nth` of the picked options that name one.
    pub fn name(&mut self, nth: usize, id: Id) {
        self.named[nth.min(Self::MOST_NAMED - 1)] = id;
    }

    pub fn named(&self, nth: usize) -> Id {
        self.named[nth.min(Self::MOST_NAMED - 1)]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn count(&self, option: usize) -> usize {
        self.iter().filter(|each| *each == option).count()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.options.iter().take(self.count.into()).map(|option| usize::from(*option))
    }
}
