//! The open lists of words that a stat block has: skills, qualities and traits.

use crate::InputError;
use crate::text::{excerpt, fold, keyword, plain};

/// An open list of words. Any word is kept, unless it looks like a typo for one that the rules use.
#[derive(Debug)]
pub struct Vocabulary {
    /// The words that rules use, as rulesets get them. One that ends ` N` takes a rating.
    pub known: &'static [&'static str],
    /// Real words of the game that look like typos, as Breach does for Reach.
    pub others: &'static [&'static str],
    /// Words, each with what other games and languages call it: plain words, with commas between.
    pub synonyms: &'static [(&'static str, &'static str)],
    /// The highest rating.
    pub most: i32,
}

/// Splits a tag such as `"Brace 2"` into its word and its rating.
pub fn split_rating(tag: &str) -> (&str, Option<i32>) {
    let word = tag.trim_end_matches(|c: char| c.is_ascii_digit());
    let rating = tag[word.len()..].parse().ok().or((word.len() < tag.len()).then_some(i32::MAX));
    let (word, sign) = word.strip_suffix(" -").map_or((word, 1), |word| (word, -1));
    match (word.trim_end_matches([' ', ':']), rating) {
        (word, Some(rating)) if !word.is_empty() => (word, Some(sign * rating)),
        _ => (tag, None),
    }
}

impl Vocabulary {
    /// A vocabulary with no words that the rules use.
    pub const OPEN: Self = Self { known: &[], others: &[], synonyms: &[], most: 0 };

    /// The known word that `word` spells, if any.
    fn find(&self, word: &str) -> Result<Option<&'static str>, InputError> {
        let key = |word: &str| keyword(word.strip_suffix(" N").unwrap_or(word)).replace('_', "");
        let typed = key(word);
        if let Some(known) = self.known.iter().find(|known| key(known) == typed) {
            return Ok(Some(known));
        }
        let slips = if typed.chars().count() >= 8 { 2 } else { 1 };
        let near = self
            .known
            .iter()
            .find(|known| strsim::damerau_levenshtein(&key(known), &typed) <= slips);
        match near.map(|near| near.strip_suffix(" N").unwrap_or(near)) {
            Some(near) if self.others.iter().all(|other| key(other) != typed) => {
                let message = format!("{} isn't known; did you mean `{near}`?", excerpt(word));
                Err(InputError { meant: Some(near.to_owned()), ..InputError::new(message) })
            }
            _ => Ok(None),
        }
    }

    pub(super) fn tag(&self, text: &str) -> Result<String, InputError> {
        let (word, rating) = split_rating(text);
        let Some(known) = self.find(word)? else { return Ok(text.to_owned()) };
        match (known.strip_suffix(" N"), rating) {
            (Some(word), Some(rating)) if (0..=self.most).contains(&rating) => {
                Ok(format!("{word} {rating}"))
            }
            (Some(word), _) => Err(InputError::new(format!(
                "{word} needs a rating from 0 to {}, as \"{word} 2\"",
                self.most
            ))),
            (None, _) => Ok(known.to_owned()),
        }
    }

    /// A skill's name as it is kept.
    pub(super) fn name(&self, text: &str) -> Result<String, InputError> {
        if self.family(text).is_some() {
            return Ok(self.meant(text));
        }
        Ok(self.find(text)?.map_or_else(|| fold(text), str::to_owned))
    }

    /// A name in plain words, and in ours where it has a synonym: `Ride (Horse)` is `riding horse`.
    pub fn meant(&self, name: &str) -> String {
        let name = plain(name);
        let ours = |(word, theirs): &(&str, &str)| {
            Some(format!("{word}{}", theirs.split(", ").find_map(|one| after(&name, one))?))
        };
        self.synonyms.iter().find_map(ours).unwrap_or(name)
    }

    /// The known skill that a name is, or is a branch of, as `Melee (Heavy)` is of `melee`.
    pub fn family(&self, name: &str) -> Option<&'static str> {
        let name = self.meant(name);
        self.known.iter().copied().find(|known| after(&name, known).is_some())
    }

    /// The rank that `skill` is rolled at, given a creature's `ranks` under their plain names. A
    /// skill that it lacks uses its best branch. A branch that it lacks uses the parent skill, if
    /// it has no other branch of that.
    pub fn rank<'a, T: Ord>(
        &self,
        skill: &str,
        ranks: impl Iterator<Item = (&'a str, T)> + Clone,
    ) -> Option<T> {
        let skill = if self.known.contains(&skill) { skill.to_owned() } else { self.meant(skill) };
        let own = |skill| ranks.clone().find(|(name, _)| *name == skill).map(|(_, rank)| rank);
        own(&*skill).or_else(|| {
            let family = *self.known.iter().find(|known| after(&skill, known).is_some())?;
            let is_branch = |name| after(name, family).is_some_and(|rest| !rest.is_empty());
            match ranks.clone().filter(|(name, _)| is_branch(name)).map(|(_, rank)| rank).max() {
                None => own(family),
                best => best.filter(|_| skill == family),
            }
        })
    }
}

/// What follows `words` in `name`, if it starts with them.
fn after<'a>(name: &'a str, words: &str) -> Option<&'a str> {
    name.strip_prefix(words).filter(|rest| rest.is_empty() || rest.starts_with(' '))
}

/// One of a list of skills.
#[derive(Debug, PartialEq, Eq)]
pub struct Ranked<'a> {
    pub name: &'a str,
    pub rank: Option<&'a str>,
    /// What stands in brackets after the rank.
    pub remark: &'a str,
}

/// Reads `Melee (Heavy) 2 Riding: 3 (Camels)`, where no comma says that a skill ends.
pub fn ranked(mut text: &str) -> impl Iterator<Item = Ranked<'_>> {
    std::iter::from_fn(move || {
        let item = text.trim_start_matches([' ', '.', '/', '&', '|']);
        let item = item.strip_prefix("and ").unwrap_or(item);
        let mut depth = 0;
        let start = item.find(|c: char| {
            depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
            depth <= 0 && c.is_ascii_digit()
        });
        // A minus belongs to the number, but a dash between spaces to neither.
        let start = start.map_or(item.len(), |at| at - usize::from(item[..at].ends_with(" -")));
        let (name, rest) = item.split_at(start);
        let (rank, rest) = rest.split_at(rest.find([' ', '/', '(', '[']).unwrap_or(rest.len()));
        let bracketed = rest.trim_start().strip_prefix(['(', '[']);
        let remark;
        (remark, text) =
            bracketed.and_then(|rest| rest.split_once([')', ']'])).unwrap_or(("", rest));
        let name = name.trim_end_matches([' ', ':', '=', '+', '-', '–', '.']);
        let rank = Some(rank.trim_end_matches('.')).filter(|rank| !rank.is_empty());
        (!item.is_empty()).then_some(Ranked { name, rank, remark })
    })
}
