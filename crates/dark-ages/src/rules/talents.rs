//! Traits, as they touch a pool.

use destrier_dice::d10::Change;
use destrier_engine::Ask;
use destrier_engine::traits::{self, Amounts};

use crate::prelude::*;

/// The roll that `ask` is for, made with these Attribute and Ability.
#[inline(always)]
pub fn occasion<'a>(ask: Ask, skills: [&'a str; 2]) -> impl Fn(&Fight) -> Occasion<'a> {
    move |_| Occasion { word: ask.topic.word, target: ask.target, skills, ..Occasion::of(ask.who) }
}

/// Has every trait that bears on `occasion` take effect. Gives what they add beside the pool.
#[inline(always)]
pub fn touch<'a>(
    fight: &mut Fight,
    table: &mut impl Table,
    occasion: impl Fn(&Fight) -> Occasion<'a>,
    pool: &mut Pool,
) -> Attempt<Amounts> {
    // Only Willpower that isn't there can fail, which its ledger line allows for.
    traits::touch(fight, table, occasion, |number, count| {
        drop(pool.apply(Change::numbered(number), count))
    })
}
