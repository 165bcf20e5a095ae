//! Sets of things that files, commands and sentences name by a word.

use bitflags::Flags;

/// Declares enums with a word for each variant. The first variant is the default.
///
/// ```
/// destrier_engine::words! { Saddle { Riding "riding", FlightHarness "flight-harness" } }
/// assert_eq!(Saddle::named("flight-harness"), Some(Saddle::FlightHarness));
/// ```
#[macro_export]
macro_rules! words {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident $word:literal),+ $(,)? })+) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
        pub enum $name { $(#[serde(rename = $word)] $variant),+ }

        impl $name {
            pub const WORDS: &[&str] = &[$($word),+];
            pub const ALL: [Self; Self::WORDS.len()] = [$(Self::$variant),+];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            pub fn named(word: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|each| each.word() == word)
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }
    )+};
}

/// The word for each flag that is set, as `had-turn` for `HAD_TURN`. Files hold these, so a flag
/// is never renamed.
pub fn flag_words(flags: impl Flags) -> Vec<String> {
    flags.iter_names().map(|(name, _)| name.to_lowercase().replace('_', "-")).collect()
}

/// The flags that `words` name, or `None` if one of them names no flag.
pub fn flags_named<F: Flags>(words: impl IntoIterator<Item = impl AsRef<str>>) -> Option<F> {
    let named = |word: &str| F::from_name(&word.to_uppercase().replace('-', "_"));
    words.into_iter().try_fold(F::empty(), |flags, word| Some(flags.union(named(word.as_ref())?)))
}
