use std::fmt;

use destrier_engine::report::{self, Account, LedgerItem, Line, Menu, Pending};
use destrier_engine::text::{listed, percent};

/// One command and its results. It displays as a log, with a line for each roll and event.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The command, as it was given.
    pub command: String,
    /// Every roll, in the order made.
    pub checks: Vec<Check>,
    /// What happened without a roll.
    pub ledger: Vec<Reason>,
    /// What was allowed but odd, such as a result that the pool can't show.
    pub warnings: Vec<String>,
    account: Vec<String>,
}

/// One roll.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The roller's name.
    pub who: String,
    /// What it is for, such as `attack` or `seat`.
    pub check: String,
    /// The pool in words.
    pub pool: String,
    /// The result in words.
    pub result: String,
    /// Each die, unless only the outcome was typed.
    pub faces: Vec<Face>,
    /// Whether the roll passed, or `None` for a roll on a table.
    pub passed: Option<bool>,
    /// Why the pool is as it is, and what followed from the result.
    pub ledger: Vec<Reason>,
}

/// One line of a ledger.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The rule's name, such as `charge.bonus`, or `gm`.
    pub rule: String,
    /// Where the rule comes from: `book`, `reading`, `assumed` or `gm`.
    pub source: &'static str,
    /// What it did.
    pub text: String,
}

/// A roll, a choice or a ruling that waits for its answer. It displays as a line to ask it with.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// Whether it is a roll, a choice or a ruling.
    pub kind: QuestionKind,
    /// Whose question it is.
    pub who: String,
    /// What it is for, such as `attack` or `spend`.
    pub check: String,
    /// The question in words.
    pub prompt: String,
    /// The pool in words, if the question is a roll.
    pub pool: Option<String>,
    /// The chance of passing, if the question is a pool's roll.
    pub chance: Option<f64>,
    /// The answers that a choice or a ruling takes.
    pub options: Vec<String>,
    /// Whether it takes several `options`, in order of preference, or `none`.
    pub several: bool,
    /// What [`Fight::roll`](crate::Fight::roll) would answer to a choice or a ruling.
    pub default: Option<String>,
    /// Why the pool is as it is.
    pub ledger: Vec<Reason>,
    /// The Boons or Banes that there are to spend, in words.
    pub budget: Option<String>,
    /// The answers that can be afforded, if answers have prices.
    pub offers: Vec<Offer>,
}

/// Something that the answer to a [`Question`] can buy.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// What to answer, such as `strain` or `boost Marta`.
    pub answer: String,
    /// What it does.
    pub does: String,
    /// Its price, such as "2 Boons". It is empty if the offer is free.
    pub price: String,
}

/// Who answers a [`Question`], and with what.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuestionKind {
    /// A roll of the dice.
    Roll,
    /// A player's decision.
    Choice,
    /// The GM's decision.
    Ruling,
}

/// How one die fell.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Face {
    /// The kind of die, such as `proficiency` or `d10`.
    pub die: String,
    /// Its symbols, or its number; empty for a blank face.
    pub shows: Vec<String>,
}

/// A rule in our own words.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// The rule's name, as a [`Reason`] or an [`Error`](crate::Error) gives it.
    pub name: &'static str,
    /// Where the rule comes from: `book`, `reading` or `assumed`.
    pub source: &'static str,
    /// The rule's text, in Markdown.
    pub text: &'static str,
}

fn reasons(lines: &[Line]) -> Vec<Reason> {
    let reason = |line: &Line| Reason {
        rule: line.rule.clone(),
        source: line.source.word(),
        text: line.text.clone(),
    };
    lines.iter().map(reason).collect()
}

impl Step {
    pub(crate) fn new(account: &Account) -> Self {
        let told = |item| match item {
            LedgerItem::Note(line) => vec![line.text.clone()],
            LedgerItem::Check(check) => {
                let Check { who, check: word, pool, result, .. } = Check::new(check);
                let outcomes =
                    check.ledger.iter().filter(|line| line.outcome).map(|line| line.text.clone());
                [format!("{who} {word} ({pool}): {result}")].into_iter().chain(outcomes).collect()
            }
        };
        Self {
            command: account.command.clone(),
            checks: account.checks.iter().map(Check::new).collect(),
            ledger: reasons(&account.ledger),
            warnings: account.warnings.texts(),
            account: account.items().into_iter().flat_map(told).collect(),
        }
    }
}

impl Check {
    fn new(check: &report::Check) -> Self {
        Self {
            who: check.who.clone(),
            check: check.check.clone(),
            pool: check.words.clone(),
            result: check.result.clone().unwrap_or_default(),
            faces: check
                .faces
                .iter()
                .map(|face| Face { die: face.die.clone(), shows: face.shows.clone() })
                .collect(),
            passed: check.passed,
            ledger: reasons(&check.ledger),
        }
    }
}

impl Question {
    pub(crate) fn new(pending: &Pending) -> Self {
        let Check { who, check, pool, ledger, .. } = Check::new(&pending.check);
        let Pending { prompt, chance, options, several, default, menu, .. } = pending.clone();
        let Menu { budget, offers, .. } = menu.unwrap_or_default();
        let offer = |report::Offer { answer, does, price, .. }| Offer { answer, does, price };
        Self {
            budget: Some(budget).filter(|budget| !budget.is_empty()),
            offers: offers.into_iter().map(offer).collect(),
            kind: match pending.kind {
                destrier_engine::QuestionKind::Roll => QuestionKind::Roll,
                destrier_engine::QuestionKind::Choice => QuestionKind::Choice,
                destrier_engine::QuestionKind::Ruling => QuestionKind::Ruling,
            },
            several,
            who,
            check,
            prompt,
            pool: Some(pool).filter(|pool| !pool.is_empty()),
            chance,
            options,
            default,
            ledger,
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)?;
        self.account.iter().chain(&self.warnings).try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}: {}", self.who, self.check, self.prompt)?;
        match (&self.pool, self.chance) {
            (Some(pool), Some(chance)) => write!(f, " ({pool}; {})", percent(chance)),
            (Some(pool), None) => write!(f, " ({pool})"),
            (None, _) if self.options.is_empty() => Ok(()),
            (None, _) => write!(f, " ({})", listed(&self.options, "or")),
        }
    }
}
