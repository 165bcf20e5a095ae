//! The answers that odds take where nobody has given one.

use std::collections::BTreeMap;

use destrier_engine::text::{listed, quoted};
use destrier_engine::{Ask, Picks, Ruleset, Sorting};
use serde::Serialize;

/// An assumed answer, in the words of a script.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Assumed {
    pub who: String,
    /// The word of the question's key, as `defend`.
    pub check: String,
    pub answer: String,
    /// The name of the trait that the question is about, if it is about one.
    #[serde(skip)]
    trait_name: Option<String>,
}

impl Assumed {
    /// Describes the answer as a defence, such as "Ysolde will use Parry" or "Wat will dodge".
    pub fn as_a_defence(&self) -> String {
        format!("{} will {}", self.who, self.action())
    }

    /// Describes what the answer does, such as "use Parry" or "dodge".
    pub(crate) fn action(&self) -> String {
        match &self.trait_name {
            Some(name) => format!("use {name}"),
            None => self.answer.clone(),
        }
    }

    /// Names the defaults that the odds of a script have taken, if there are any.
    pub(crate) fn note(defaults: &[Self]) -> Option<String> {
        let line =
            |Self { who, check, answer, .. }: &Self| format!("`{} {check}: {answer}`", quoted(who));
        let lines = listed(defaults.iter().map(line), "and");
        (!defaults.is_empty())
            .then(|| format!("Unanswered questions take their defaults: {lines}."))
    }
}

/// The different answers that have been assumed so far, over branches or over trials.
#[derive(Debug, Clone, Default)]
pub(crate) struct Assumptions(Vec<(Ask, Picks)>);

impl Assumptions {
    pub fn add(&mut self, ask: Ask, picks: Picks) {
        if !self.0.iter().any(|(known, answer)| known.same_key(ask) && *answer == picks) {
            self.0.push((ask, picks));
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        other.0.iter().for_each(|(ask, picks)| self.add(*ask, *picks));
    }

    /// Returns one answer for each question, which is the longest if its default depends on the
    /// dice. The result is sorted, so it doesn't depend on the order of the branches.
    pub fn named<R: Ruleset>(&self, fight: &R) -> Vec<Assumed> {
        let glossary = &fight.roster().glossary;
        let mut answers = self.0.clone();
        answers.order_by_key(|(_, picks)| (picks.iter().count(), Vec::from_iter(picks.iter())));
        let named = answers.into_iter().map(|(ask, picks)| {
            let check = ask.word(glossary);
            let word = glossary.find(&check).filter(|_| ask.is_of_a_trait());
            let assumed = Assumed {
                who: fight.name(ask.who).to_owned(),
                check: check.clone(),
                answer: ask.topic.spelled(picks),
                trait_name: word.map(|word| glossary.name(word).to_owned()),
            };
            ((ask.who, check), assumed)
        });
        let mut fullest = BTreeMap::new();
        fullest.extend(named);
        fullest.into_values().collect()
    }
}
