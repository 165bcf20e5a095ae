//! Horses as characters: names, tempers and quirks, for any ruleset.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod names;
mod quirks;
mod tempers;

use destrier_dice::Stream;

use names::{BREEDS, BYNAMES, NAMES};
use tempers::TEMPERS;

/// A prime that divides neither table's size, so that numbered horses step through all of both.
const STRIDE: u64 = 1_277;

/// Returns a temper and a quirk. A name always gives the same ones, in any letter case.
pub fn character(name: &str) -> String {
    let (temper, ..) = temper(name);
    format!("{temper}; {}.", quirks::numbered(lot(name, "quirk", quirks::COUNT)))
}

/// A randomly generated horse.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Horse {
    pub name: String,
    /// The breed: Destrier, Courser, Rouncey, Palfrey or Steppe Pony.
    pub breed: &'static str,
    pub character: String,
    /// The built-in trait that suits its temper, which every ruleset defines.
    pub temper_trait: &'static str,
    /// The horse's spirit for its breed, from -1 for docile to 1 for fiery. It fits the temper.
    pub spirit: i8,
    /// The horse's speed for its breed, from -1 for slow to 1 for fast.
    pub wind: i8,
    /// The horse's build for its breed, from -1 for slight to 1 for sturdy.
    pub build: i8,
}

impl Horse {
    pub fn made_up(seed: u64) -> Self {
        let mut dice = Stream::new(seed, 0, "horse");
        let mut pick = |words: &[&'static str]| dice.pick(words).copied().unwrap_or_default();
        let name = format!("{} {}", pick(BYNAMES), pick(NAMES));
        let breed = pick(BREEDS);
        let mut leaning = || dice.pick(&[-1, 0, 0, 1]).copied().unwrap_or_default();
        let (wind, build) = (leaning(), leaning());
        let (_, spirit, temper_trait) = temper(&name);
        Self { character: character(&name), temper_trait, spirit, name, breed, wind, build }
    }
}

fn temper(name: &str) -> (&'static str, i8, &'static str) {
    TEMPERS[lot(name, "temper", TEMPERS.len())]
}

/// Returns the row of a table that falls to `name`. Names that differ only in a closing number get
/// different rows, so a troop of numbered copies never repeats itself.
fn lot(name: &str, table: &str, rows: usize) -> usize {
    let name = name.to_uppercase().to_lowercase();
    let stem = name.trim_end().trim_end_matches(|c: char| c.is_ascii_digit());
    let (stem, number) = match name[stem.len()..].trim_end().parse::<u32>() {
        Ok(number) => (stem, u64::from(number) + 1),
        Err(_) => (name.as_str(), 0),
    };
    // The hash is our own (FNV-1a, then mixed), since a library's may change between releases.
    let bytes = stem.split_whitespace().chain([table]).flat_map(str::bytes);
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    let stirred = (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    ((stirred + number * STRIDE) % rows as u64) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn distinct(texts: impl IntoIterator<Item = String>) -> usize {
        texts.into_iter().collect::<HashSet<_>>().len()
    }

    #[test]
    fn a_name_keeps_its_character_in_every_release() {
        assert_eq!(character("Bayard"), "Jealous; will follow anyone who has onions.");
    }

    #[test]
    fn letter_case_and_spacing_make_no_difference() {
        assert_eq!(character("  old  STRAßE 2 "), character("Old Strasse 2"));
    }

    #[test]
    fn numbered_horses_share_neither_temper_nor_quirk() {
        let troop = || (1..=50).map(|number| character(&format!("Pony {number}")));
        for part in 0..2 {
            let parts = troop().map(|text| text.split("; ").nth(part).unwrap().to_owned());
            assert_eq!(distinct(parts), 50);
        }
    }

    #[test]
    fn stables_of_twenty_hardly_ever_repeat_a_character() {
        let stable =
            |yard| NAMES[..20].iter().map(move |name| character(&format!("{yard} {name}")));
        assert!((0..500).filter(|yard| distinct(stable(*yard)) < 20).count() <= 3);
    }

    #[test]
    fn no_table_says_a_thing_twice() {
        assert_eq!(distinct((0..quirks::COUNT).map(quirks::numbered)), quirks::COUNT);
        assert_eq!(distinct(TEMPERS.iter().map(|(temper, ..)| temper.to_string())), TEMPERS.len());
    }

    #[test]
    fn a_seed_makes_up_one_horse_whose_spirit_fits_its_temper() {
        let horses: Vec<_> = (0..200).map(Horse::made_up).collect();
        assert_eq!(horses[3], Horse::made_up(3));
        assert_eq!(distinct(horses.iter().map(|horse| horse.breed.to_owned())), BREEDS.len());
        for horse in horses {
            let temper = horse.character.split(';').next().unwrap();
            assert!(TEMPERS.contains(&(temper, horse.spirit, horse.temper_trait)));
        }
    }
}
