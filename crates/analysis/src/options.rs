//! The settings that decide how much work goes into an answer.

use destrier_engine::TacticsKind;

/// The most fights that one simulation plays.
pub const MOST_TRIALS: u64 = 100_000_000;

/// A fight that lasts this many rounds has no winner.
pub const MOST_ROUNDS: u32 = 1_000;

/// Called every few milliseconds, from any thread, with the number of fights simulated since the
/// last call. Once it says `false`, a simulation ends with the fights that it has played, and any
/// other study with an error.
pub type Progress<'a> = &'a (dyn Fn(u64) -> bool + Sync);

const GO_ON: Progress<'static> = &|_| true;

/// How to work out exact odds.
#[derive(Clone, Copy)]
pub struct Exactness<'a> {
    /// Whether to repeat the script each round until one side is left.
    pub repeat: bool,
    pub fractions: bool,
    /// The most states to hold. Past it, the answer comes from simulation.
    pub budget: usize,
    /// The number of trials to simulate if the budget is exceeded.
    pub trials: u64,
    pub seed: u64,
    /// Whether to merge and reuse states. Only the tests that check those shortcuts turn it off.
    pub shortcuts: bool,
    pub progress: Progress<'a>,
}

impl Exactness<'_> {
    pub const DEFAULT: Self = Self {
        repeat: false,
        fractions: false,
        budget: 1_000_000,
        trials: 20_000,
        seed: 0,
        shortcuts: true,
        progress: GO_ON,
    };
}

/// How to simulate.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub count: u64,
    /// The seed, or `None` for a fresh one. The result reports the seed either way.
    pub seed: Option<u64>,
    /// The number of threads, or 0 for one on each core. It doesn't change the result.
    pub threads: usize,
    /// The tactics for a named side, or with `None` for all. Other sides use the quick tactics.
    pub tactics: &'a [(Option<String>, TacticsKind)],
    pub progress: Progress<'a>,
}

impl Trials<'_> {
    pub fn new(count: u64, seed: Option<u64>) -> Self {
        Self { count, seed, threads: 0, tactics: &[], progress: GO_ON }
    }
}

/// How to weigh plans.
///
/// A page asks with `QUICK`, and shows that answer at once. If any plan in it is `unfinished`, it
/// asks again with `Weighing { progress, ..Weighing::FULL }`, whose `progress` says `false` once
/// nobody waits, and shows that answer in its place.
#[derive(Clone, Copy)]
pub struct Weighing<'a> {
    /// The most states that one plan may take.
    pub budget: usize,
    pub progress: Progress<'a>,
}

impl Weighing<'_> {
    /// A budget that covers an ordinary charge, and takes a few milliseconds a plan in any fight.
    pub const QUICK: Self = Self { budget: 4_000, progress: GO_ON };
    /// A budget far beyond what any real plan takes.
    pub const FULL: Self = Self { budget: 300_000, progress: GO_ON };
}
