//! Traits that terrain gives to whoever stands on it.

use super::{TraitRules, Word};
use crate::{Creature, Id, Roster};

/// The traits of one zone or piece of terrain, each with its rank.
#[derive(Debug, Clone, Default)]
pub struct GroundTraits(pub(super) Vec<(Word, u16)>);

impl GroundTraits {
    pub const NONE: &'static Self = &Self(Vec::new());
}

impl<F, S: Creature> Roster<F, S> {
    /// Reads the names that a file gives some ground, as `Mud 2`.
    pub fn ground_traits<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> GroundTraits {
        let mut traits: Vec<(Word, u16)> = Vec::new();
        for name in names {
            let (word, rank) = self.ranked(name);
            match traits.iter_mut().find(|(known, _)| *known == word) {
                Some((_, known)) => *known = rank.max(*known),
                None => traits.push((word, rank.max(1))),
            }
            if !self.on_the_ground.contains(&word) {
                self.on_the_ground.push(word);
            }
            // A trait may be defined in mid-fight, and bring any power then.
            (self.has_traits, self.has_powers) = (true, u64::MAX);
        }
        GroundTraits(traits)
    }
}

/// The traits that `who` has only from the ground.
#[inline]
pub(super) fn underfoot<R: TraitRules>(fight: &R, who: Id) -> impl Iterator<Item = (Word, u16)> {
    let roster = fight.roster();
    let is_bare = roster.on_the_ground.is_empty();
    let traits = if is_bare { GroundTraits::NONE } else { fight.traits_underfoot(who) };
    traits.0.iter().copied().filter(move |(word, _)| !roster.has_trait(who, *word))
}

/// Whether `who` has a trait in its stat block, by a gift or from the ground.
pub(super) fn has_trait<R: TraitRules>(fight: &R, who: Id, word: Word) -> bool {
    fight.roster().has_trait(who, word) || underfoot(fight, who).any(|(its, _)| its == word)
}

/// The rank at which `who` has a power: its own, given or from the ground. It is 0 without one.
#[inline]
pub fn power<R: TraitRules>(fight: &R, who: Id, power: u8) -> u16 {
    if fight.roster().has_powers >> power & 1 == 0 { 0 } else { highest_rank(fight, who, power) }
}

#[cold]
fn highest_rank<R: TraitRules>(fight: &R, who: Id, power: u8) -> u16 {
    let roster = fight.roster();
    let given = roster.given(who).map(|token| (token.word, token.count));
    let bringing = given
        .chain(underfoot(fight, who))
        .filter(|(word, _)| roster.glossary.get(*word).power == Some(power));
    bringing.map(|(_, rank)| rank).fold(roster.sheet(who).traits.power(power).into(), u16::max)
}
