//! The one place that names the rulesets.

use destrier_analysis::Host;
use destrier_encounter::{Encounter, open_field, set_up};
use destrier_engine::report::Check;
use destrier_engine::text::{excerpt, keyword};
use destrier_engine::{Example, InputError, Rulebook, Ruleset};
use destrier_session::AnyFight;
use destrier_statblock::Mapping;

use crate::findings::{Findings, PoolOdds};
use crate::pools;

pub(crate) const RULESETS: &[Registered] = &[
    Registered::of::<destrier_stable::Fight>(&destrier_stable::import::MAPPING),
    Registered::of::<destrier_dark_ages::Fight>(&destrier_dark_ages::import::MAPPING),
];

type FightBuilder = fn(&Encounter) -> Result<Box<dyn AnyFight>, InputError>;

/// A ruleset's entry points that need no fight.
pub(crate) struct Registered {
    pub book: &'static Rulebook,
    pub import: &'static Mapping,
    pub set_up: FightBuilder,
    pub open_field: FightBuilder,
    pub roll_pool: fn(&str, u64) -> Result<Check, InputError>,
    pub pool_odds: fn(&str, bool, Host) -> Result<Findings, InputError>,
}

impl Registered {
    const fn of<R: Ruleset<Pool: PoolOdds>>(import: &'static Mapping) -> Self {
        Self {
            book: R::BOOK,
            import,
            set_up: |encounter| Ok(Box::new(set_up::<R>(encounter)?)),
            open_field: |encounter| Ok(Box::new(open_field::<R>(encounter)?)),
            roll_pool: pools::roll::<R::Pool>,
            pool_odds: pools::odds::<R::Pool>,
        }
    }

    pub fn named(name: &str) -> Result<&'static Self, InputError> {
        RULESETS.iter().find(|ruleset| keyword(ruleset.book.name) == keyword(name)).ok_or_else(
            || {
                let names = RULESETS.iter().map(|ruleset| ruleset.book.name);
                InputError::new(format!("there is no ruleset {}", excerpt(name)))
                    .suggest(name, names)
            },
        )
    }
}

pub fn books() -> Vec<&'static Rulebook> {
    RULESETS.iter().map(|ruleset| ruleset.book).collect()
}

pub fn import_mappings() -> Vec<&'static Mapping> {
    RULESETS.iter().map(|ruleset| ruleset.import).collect()
}

pub fn book(name: &str) -> Result<&'static Rulebook, InputError> {
    Ok(Registered::named(name)?.book)
}

pub fn examples() -> impl Iterator<Item = (&'static Rulebook, &'static Example)> {
    books().into_iter().flat_map(|book| book.examples.iter().map(move |example| (book, example)))
}
