//! The one place that names the rulesets.

use destrier_analysis::{Findings, PoolOdds};
use destrier_core::file::Encounter;
use destrier_core::report::Check;
use destrier_core::text::{excerpt, keyword};
use destrier_core::{Example, Fault, Rulebook, Ruleset, muster, open_field};

use crate::{Engine, pools};

pub(crate) const RULESETS: &[Registered] =
    &[Registered::of::<destrier_stable::Fight>(), Registered::of::<destrier_dark_ages::Fight>()];

type Builder = fn(&Encounter) -> Result<Box<dyn Engine>, Fault>;

/// What has to be done for a ruleset before there is a fight to ask.
pub(crate) struct Registered {
    pub book: &'static Rulebook,
    pub muster: Builder,
    pub open_field: Builder,
    pub roll_pool: fn(&str, u64) -> Result<Check, Fault>,
    pub pool_odds: fn(&str, bool) -> Result<Findings, Fault>,
}

impl Registered {
    const fn of<R: Ruleset<Pool: PoolOdds>>() -> Self {
        Self {
            book: R::BOOK,
            muster: |encounter| Ok(Box::new(muster::<R>(encounter)?)),
            open_field: |encounter| Ok(Box::new(open_field::<R>(encounter)?)),
            roll_pool: pools::roll::<R::Pool>,
            pool_odds: pools::odds::<R::Pool>,
        }
    }

    pub fn named(name: &str) -> Result<&'static Self, Fault> {
        RULESETS.iter().find(|ruleset| keyword(ruleset.book.name) == keyword(name)).ok_or_else(
            || {
                let names = RULESETS.iter().map(|ruleset| ruleset.book.name);
                Fault::new(format!("there is no ruleset {}", excerpt(name))).suggest(name, names)
            },
        )
    }
}

pub fn books() -> Vec<&'static Rulebook> {
    RULESETS.iter().map(|ruleset| ruleset.book).collect()
}

pub fn book(name: &str) -> Result<&'static Rulebook, Fault> {
    Ok(Registered::named(name)?.book)
}

pub fn examples() -> impl Iterator<Item = (&'static Rulebook, &'static Example)> {
    books().into_iter().flat_map(|book| book.examples.iter().map(move |example| (book, example)))
}
