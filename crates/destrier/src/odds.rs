use std::fmt;

use destrier_encounter::Catalogue;
use destrier_engine::InputError;
use destrier_engine::forms::Kind;
use destrier_engine::text::{excerpt, fold};
use destrier_referee::{Fate, Findings};

use crate::Error;

/// How a script or a whole fight ends. It displays as a few plain sentences.
///
/// Names are taken in any letter case. One that isn't in the fight is an error.
#[derive(Debug, Clone)]
pub struct Odds {
    odds: destrier_referee::Odds,
    /// Every condition that a creature could end with.
    conditions: Vec<String>,
}

impl Odds {
    pub(crate) fn new(odds: destrier_referee::Odds, catalogue: &Catalogue) -> Self {
        let own = catalogue.book().conditions.iter().copied();
        let traits = catalogue.entries(Kind::Trait).map(|entry| entry.name());
        let markers =
            odds.creatures.iter().flat_map(|fate| &fate.conditions).map(|(name, _)| name.as_str());
        let conditions = own.chain(traits).chain(markers).map(str::to_lowercase).collect();
        Self { odds, conditions }
    }

    /// Tells whether the odds are exact. They are simulated instead if exact odds would need too
    /// many states.
    pub fn is_exact(&self) -> bool {
        self.trials().is_none()
    }

    /// Returns the number of fights played, if these odds are simulated.
    pub fn trials(&self) -> Option<u64> {
        self.odds.trials.map(|(trials, _)| trials)
    }

    /// The chance that `creature` ends with a condition, such as `prone`, `out` or a given trait.
    pub fn try_chance(&self, creature: &str, condition: &str) -> Result<f64, Error> {
        let fate = self.fate(creature)?;
        let condition = named(
            "condition",
            condition,
            self.conditions.iter().map(|name| (name.as_str(), name)),
        )?;
        Ok(fate
            .conditions
            .iter()
            .find(|(name, _)| name == condition)
            .map_or(0.0, |(_, chance)| chance.value))
    }

    /// Each total of Wounds that `creature` can end with, lowest first, and its chance.
    pub fn try_wounds(&self, creature: &str) -> Result<Vec<(u32, f64)>, Error> {
        Ok(self
            .fate(creature)?
            .wounds
            .iter()
            .map(|(wounds, chance)| (*wounds, chance.value))
            .collect())
    }

    /// The chance that `side` wins; with `none`, that no side does. It is an error unless these are
    /// the odds of a whole fight.
    pub fn try_wins(&self, side: &str) -> Result<f64, Error> {
        let winners = self.odds.winners();
        if winners.is_empty() {
            return Err(Error::new(InputError::new("these aren't the odds of a whole fight")));
        }
        named("side", side, winners.iter().map(|(side, chance)| (*side, chance.value)))
    }

    /// The document that `destrier odds --json` prints.
    pub fn to_json(&self) -> String {
        self.odds.to_json().to_string()
    }

    fn fate(&self, name: &str) -> Result<&Fate, Error> {
        named("creature", name, self.odds.creatures.iter().map(|fate| (fate.name.as_str(), fate)))
    }
}

fn named<'a, T>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = (&'a str, T)> + Clone,
) -> Result<T, Error> {
    let found = known.clone().find(|(known, _)| fold(known) == fold(name));
    found.map(|(_, found)| found).ok_or_else(|| {
        let error = InputError::new(format!("there is no {what} {}", excerpt(name)));
        Error::new(error.suggest(name, known.map(|(name, _)| name)))
    })
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Findings { sentences, notes, .. } = Findings::of(&self.odds);
        f.write_str(&[sentences, notes].concat().join("\n"))
    }
}
