//! What happened, as JSON and saved fights tell it. Fields may be added here, never removed.

use destrier_dice::{Face, Group, Keypad, Pool, Throw};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::events::{Event, Participant};
use crate::{Ask, Cite, Id, QuestionKind, Rules, Sorting, Source, Warnings};

/// One line of a ledger, with the rule that it cites.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub rule: String,
    pub source: Source,
    pub text: String,
    /// In a step's ledger: how many of its checks came before this line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<usize>,
    /// In a check's ledger: whether it follows from the result, rather than building the pool.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outcome: bool,
    /// Whether everyone at the table is told it, whatever stats are secret.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub announced: bool,
    /// The creatures whose stats a step's line may give away. With none, that may be anyone in the
    /// step. A line of a check is about the check's roller and its target.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub about: Vec<Id>,
}

impl Line {
    pub fn new(cite: Cite, text: String) -> Self {
        let (rule, source) = (cite.rule.to_owned(), cite.source);
        Self {
            rule,
            source,
            text,
            after: None,
            outcome: false,
            announced: false,
            about: Vec::new(),
        }
    }
}

/// What a roll is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stakes {
    #[default]
    Test,
    /// The roll says how much harm is dealt or soaked.
    Harm,
    /// The roll is for initiative. Everyone rolls at once, and no roll affects another.
    Order,
}

/// A roll, or a question that is still open.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub who: String,
    /// The word of its key, as `attack` or `seat`.
    pub check: String,
    pub target: Option<String>,
    /// The pool and the result, which differ between kinds of dice.
    #[serde(flatten)]
    pub fields: Map<String, Value>,
    /// The pool in words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub words: String,
    /// The pool, die by die.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hand: Vec<Group>,
    /// The faces that came up. This is empty if only an outcome was typed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faces: Vec<Face>,
    /// The result in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
    #[serde(default, skip_serializing_if = "crate::saved::is_default")]
    pub stakes: Stakes,
    /// The seated player who made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    pub ledger: Vec<Line>,
}

impl Check {
    /// A pool before it is rolled.
    pub fn of(pool: &impl Pool) -> Self {
        Self {
            fields: pool.fields(None),
            words: pool.to_string(),
            hand: pool.groups(),
            ..Self::default()
        }
    }

    /// Says whose question it is, and what it is for.
    #[must_use]
    pub fn asked_as(self, fight: &impl Rules, ask: Ask) -> Self {
        let name = |id| fight.name(id).to_owned();
        let (check, stakes) = (ask.word(&fight.roster().glossary), ask.topic.stakes);
        Self { who: name(ask.who), check, target: ask.target.map(name), stakes, ..self }
    }

    /// Whether it passed, where that is what it was rolled for.
    pub fn verdict(&self) -> Option<bool> {
        self.passed.filter(|_| self.stakes == Stakes::Test)
    }

    #[must_use]
    pub fn thrown<P: Pool>(
        self,
        pool: &P,
        Throw { outcome, faces, .. }: Throw<P::Outcome>,
    ) -> Self {
        let (result, passed) = (Some(P::tell(outcome)), Some(P::passed(outcome)));
        Self { fields: pool.fields(Some(outcome)), faces, result, passed, ..self }
    }
}

/// The question that a command stopped at.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    pub kind: QuestionKind,
    pub prompt: String,
    pub options: Vec<String>,
    pub default: Option<String>,
    /// Whether the answer is a wish list of `options`.
    pub several: bool,
    /// The chance of passing, for a pool.
    pub chance: Option<f64>,
    pub keypad: Keypad,
    /// The prices of its options, if they have any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub menu: Option<Menu>,
    #[serde(flatten)]
    pub check: Check,
}

impl Pending {
    /// What the default answer would buy. A default list may name options that aren't on offer.
    pub fn usual(&self) -> Option<String> {
        let default = self.default.as_deref()?;
        let offered =
            default.split(", ").filter(|wish| self.options.iter().any(|option| option == wish));
        let usual = match &self.menu {
            Some(menu) if self.several => menu.usual.join(", "),
            _ => offered.collect::<Vec<_>>().join(", "),
        };
        Some(if usual.is_empty() { "none".to_owned() } else { usual })
    }
}

/// What a choice can buy, and with what.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Menu {
    /// A prompt that replaces the topic's.
    #[serde(skip)]
    pub prompt: Option<String>,
    /// What there is to spend, in words.
    pub budget: String,
    /// What one point and several are called, and then the same for wildcards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub currencies: Vec<[String; 2]>,
    pub points: u16,
    /// The number of wildcards, each of which buys any one thing.
    pub wildcards: u16,
    /// The offers that can be paid for.
    pub offers: Vec<Offer>,
    /// The offers that the default answer would buy.
    pub usual: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Offer {
    /// The answer that picks this offer.
    pub answer: String,
    pub does: String,
    pub price: String,
    /// Its price in points, unless only a wildcard buys it.
    pub points: Option<u16>,
    /// How many times it can be bought.
    pub most: u16,
    /// Whether it may hurt the buyer's own side, so that it is never bought unasked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_risky: bool,
}

/// One command and all that came of it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub command: String,
    /// The separate commands, if several were played as one step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    /// The command as a sentence.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub heading: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub verb: String,
    /// The creature that it names first, as it was then called.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub who: Option<String>,
    pub checks: Vec<Check>,
    /// What happened without a roll.
    pub ledger: Vec<Line>,
    #[serde(flatten)]
    pub warnings: Warnings,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    /// Everyone whom its command, its checks, its lines or its events are about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub participants: Vec<Participant>,
    /// The participants who were hidden when the step ended.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<Id>,
    /// The hidden creatures that the command names, whom any of the step's text may name too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden_in_command: Vec<Id>,
}

/// A roll, or a line between rolls.
#[derive(Debug, Clone, Copy)]
pub enum LedgerItem<'a> {
    Check(&'a Check),
    Note(&'a Line),
}

impl Account {
    /// The commands that would play the step again.
    pub fn commands(&self) -> &[String] {
        if self.parts.is_empty() { std::slice::from_ref(&self.command) } else { &self.parts }
    }

    /// Joins the command and heading of `next` to this step's.
    #[must_use]
    pub fn and(self, next: Self) -> Self {
        let headings = [&*self.heading, &next.heading].into_iter().filter(|text| !text.is_empty());
        Self {
            parts: [self.commands(), next.commands()].concat(),
            command: format!("{}; {}", self.command, next.command),
            heading: Vec::from_iter(headings).join("; "),
            participants: [self.participants, next.participants].concat(),
            ..self
        }
    }

    /// A command that only says what it did.
    pub fn plain(command: &str, text: String) -> Self {
        let ledger = vec![Line::new(crate::GM, text)];
        Self { command: command.to_owned(), ledger, ..Self::default() }
    }

    /// Whether it has nothing to tell.
    pub fn is_blank(&self) -> bool {
        self.heading.is_empty()
            && self.checks.is_empty()
            && self.ledger.is_empty()
            && self.events.is_empty()
    }

    /// The creature that was called `name` in this step.
    pub fn participant_named(&self, name: &str) -> Option<Id> {
        self.participants.iter().find(|one| one.name == name).map(|one| one.id)
    }

    /// Counts these creatures among its participants, each once.
    pub fn add_participants(&mut self, participants: impl IntoIterator<Item = Participant>) {
        self.participants.extend(participants);
        self.participants.order_by_key(|one| one.id);
        self.participants.dedup();
    }

    pub fn begins_round(&self) -> bool {
        self.verb == "next"
    }

    /// Checks and notes, in the order that they happened.
    pub fn items(&self) -> Vec<LedgerItem<'_>> {
        let notes =
            self.ledger.iter().map(|line| (line.after.unwrap_or(0), LedgerItem::Note(line)));
        let checks = self.checks.iter().map(LedgerItem::Check).enumerate();
        let mut items: Vec<_> = notes.chain(checks).collect();
        items.order_by_key(|(order, _)| *order);
        items.into_iter().map(|(_, item)| item).collect()
    }
}
