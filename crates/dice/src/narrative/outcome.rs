//! Net symbols, and the part of them that a rule reads.

use std::fmt;
use std::ops::AddAssign;

use crate::notation::counted;

pub(super) const SYMBOLS: [&str; 6] = ["success", "boon", "triumph", "failure", "bane", "calamity"];

/// Symbols after cancelling. Failures are negative Successes, and Banes negative Boons.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Outcome {
    pub successes: i16,
    pub boons: i16,
    pub triumphs: i16,
    pub calamities: i16,
}

impl Outcome {
    #[inline]
    pub fn passed(self) -> bool {
        self.successes > 0
    }

    /// The symbols printed on a single face.
    pub(super) fn symbols(self) -> Vec<String> {
        let successes = self.successes - self.triumphs + self.calamities;
        let counts =
            [successes, self.boons, self.triumphs, -successes, -self.boons, self.calamities];
        let printed = SYMBOLS.into_iter().zip(counts);
        printed.flat_map(|(symbol, n)| (0..n).map(move |_| symbol.to_owned())).collect()
    }
}

impl AddAssign for Outcome {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.successes += other.successes;
        self.boons += other.boons;
        self.triumphs += other.triumphs;
        self.calamities += other.calamities;
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.successes, "Success", "Successes"),
            (-self.successes, "Failure", "Failures"),
            (self.boons, "Boon", "Boons"),
            (-self.boons, "Bane", "Banes"),
            (self.triumphs, "Triumph", "Triumphs"),
            (self.calamities, "Calamity", "Calamities"),
        ];
        let shown = parts.into_iter().filter(|(count, ..)| *count > 0);
        let words: Vec<_> = shown.map(|(count, one, many)| counted(count, one, many)).collect();
        f.write_str(&if words.is_empty() { "nothing".to_owned() } else { words.join(", ") })
    }
}

/// What a rule can tell apart: each count is held within its range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Read {
    pub successes: (i16, i16),
    pub boons: (i16, i16),
    /// The most Triumphs that make a difference.
    pub triumphs: i16,
    pub calamities: i16,
    /// Whether a failed check shows its other symbols too.
    pub on_failure: bool,
}

impl Read {
    /// Only whether the check passed.
    pub const PASSED: Self =
        Self { successes: (0, 1), boons: (0, 0), triumphs: 0, calamities: 0, on_failure: false };

    /// The net Successes of a pass.
    pub const SUCCESSES: Self = Self { successes: (0, i16::MAX), ..Self::PASSED };

    /// Nothing at all, for a roll that is only there to be shown.
    pub const NOTHING: Self = Self { successes: (0, 0), ..Self::PASSED };

    pub const WHOLE: Self = Self {
        successes: (i16::MIN, i16::MAX),
        boons: (i16::MIN, i16::MAX),
        triumphs: i16::MAX,
        calamities: i16::MAX,
        on_failure: true,
    };

    #[inline]
    pub(super) fn of(self, outcome: Outcome) -> Outcome {
        let within = |count: i16, (least, most): (i16, i16)| count.max(least).min(most);
        let shown = i16::from(self.on_failure | outcome.passed());
        Outcome {
            successes: within(outcome.successes, self.successes),
            boons: within(outcome.boons, self.boons) * shown,
            triumphs: outcome.triumphs.min(self.triumphs) * shown,
            calamities: outcome.calamities.min(self.calamities) * shown,
        }
    }
}
