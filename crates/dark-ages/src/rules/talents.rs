//! Applying traits to a pool.

use destrier_dice::d10::Change;
use destrier_engine::Ask;
use destrier_engine::traits::{self, Amounts};

use crate::prelude::*;

/// Describes to traits the roll that `ask` is for, made with this Attribute and Ability.
#[inline(always)]
pub fn occasion<'a>(ask: Ask, skills: [&'a str; 2]) -> impl Fn(&Fight) -> Occasion<'a> {
    move |_| Occasion { word: ask.topic.word, target: ask.target, skills, ..Occasion::of(ask.who) }
}

/// Applies every trait that fits `occasion` to `pool`, and returns what else they add.
#[inline(always)]
pub fn apply_effects<'a>(
    fight: &mut Fight,
    table: &mut impl Table,
    occasion: impl Fn(&Fight) -> Occasion<'a>,
    pool: &mut Pool,
) -> Attempt<Amounts> {
    // A change fails only if it spends Willpower that isn't there, which its log line allows for.
    traits::apply_effects(fight, table, occasion, |number, count| {
        drop(pool.apply(Change::numbered(number), count))
    })
}
