//! One pool by itself, of whichever kind of dice its notation is.

use destrier_analysis::Host;
use destrier_dice::{Pool, Stream};
use destrier_engine::InputError;
use destrier_engine::report::Check;

use crate::findings::{Findings, PoolOdds};
use crate::rulesets::{RULESETS, Registered};

/// Works out the exact odds of a pool such as `2y1g2p` or `7d10 diff 6`.
pub fn pool_odds(pool: &str, fractions: bool, host: Host) -> Result<Findings, InputError> {
    by_any_ruleset(|ruleset| (ruleset.pool_odds)(pool, fractions, host))
}

/// Rolls a pool. The check has no roller and no ledger.
pub fn roll_pool(pool: &str, seed: u64) -> Result<Check, InputError> {
    by_any_ruleset(|ruleset| (ruleset.roll_pool)(pool, seed))
}

/// Returns the answer of the first ruleset that can read the pool, or else every ruleset's error.
fn by_any_ruleset<T>(read: impl Fn(&Registered) -> Result<T, InputError>) -> Result<T, InputError> {
    let mut complaints = Vec::new();
    for ruleset in RULESETS {
        match read(ruleset) {
            Ok(answer) => return Ok(answer),
            Err(error) => complaints.push(format!("for {}, {}", ruleset.book.title, error.message)),
        }
    }
    Err(InputError::new(format!("that isn't a pool: {}", complaints.join("; "))))
}

pub(crate) fn odds<P: PoolOdds>(
    text: &str,
    fractions: bool,
    host: Host,
) -> Result<Findings, InputError> {
    Ok(P::parse(text)?.findings(fractions, host))
}

pub(crate) fn roll<P: Pool>(text: &str, seed: u64) -> Result<Check, InputError> {
    let pool = P::parse(text)?;
    Ok(Check::of(&pool).thrown(&pool, pool.throw(&mut Stream::new(seed, 0, "roll"))))
}
