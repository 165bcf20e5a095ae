//! Counters. A stat block has their full values, and tokens hold what play has spent.

use serde_json::Value;

use super::{COUNTERS, Lasts, Token, TokenRole, TraitRules, Word};
use crate::forms::Values;
use crate::text::{excerpt, possessive};
use crate::{Attempt, Creature, Id, InputError, Roster, Table, reject};

impl<F, S: Creature> Roster<F, S> {
    fn full_counter(&self, id: Id, counter: Word) -> Option<u16> {
        let mut counters = self.sheet(id).traits.counters.iter();
        counters.find(|(word, _)| *word == counter).map(|(_, full)| *full)
    }

    pub fn counter(&self, id: Id, counter: Word) -> Option<u16> {
        let full = self.full_counter(id, counter)?;
        let most = full.saturating_add(self.count(id, counter, TokenRole::Surplus));
        Some(most.saturating_sub(self.count(id, counter, TokenRole::Counter)))
    }

    /// Leaves `left` of a counter, and its full value as it is.
    pub(super) fn set_counter(&mut self, id: Id, counter: Word, left: u16) {
        let Some(full) = self.full_counter(id, counter) else { return };
        let place = if left < full { TokenRole::Counter } else { TokenRole::Surplus };
        let (lasts, count) = (Lasts::UntilTaken, full.abs_diff(left));
        self.edit_tokens(id, |tokens| {
            tokens.retain(|token| token.word != counter || !is_of_a_counter(token));
            tokens.extend((count > 0).then_some(Token { word: counter, place, lasts, count }));
        });
    }

    /// Forgets what was spent of a counter beyond its full value, once the GM has changed that.
    pub(crate) fn refit_counters(&mut self, id: Id) {
        let counters = self.sheet(id).traits.counters.iter();
        let left: Vec<_> =
            counters.filter_map(|(word, _)| Some((*word, self.counter(id, *word)?))).collect();
        self.edit_tokens(id, |tokens| tokens.retain(|token| !is_of_a_counter(token)));
        left.into_iter().for_each(|(word, left)| self.set_counter(id, word, left));
    }
}

fn is_of_a_counter(token: &Token) -> bool {
    matches!(token.place, TokenRole::Counter | TokenRole::Surplus)
}

/// Each counter of `who` at its full value.
pub fn full_counters<R: TraitRules>(fight: &R, who: Id) -> Values {
    let full = fight.roster().sheet(who).values.get(COUNTERS.name);
    full.and_then(Value::as_object).cloned().unwrap_or_default()
}

/// What is left of each counter of `who`.
pub fn counters<R: TraitRules>(fight: &R, who: Id) -> Values {
    let roster = fight.roster();
    let words = roster.sheet(who).traits.counters.iter();
    let left = words.map(|(word, _)| roster.counter(who, *word).into());
    full_counters(fight, who).into_iter().map(|(name, _)| name).zip(left).collect()
}

/// The value of the key `counters_left`.
pub(super) fn not_full<R: TraitRules>(fight: &R, who: Id) -> Values {
    let (full, mut left) = (full_counters(fight, who), counters(fight, who));
    left.retain(|name, left| full.get(name) != Some(left));
    left
}

/// Sets the key `counters_left`. A counter that it doesn't name is full.
pub(crate) fn put_counters_left<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    left: &Value,
) -> Attempt {
    if !left[0].is_null() {
        reject!(table, "`counters_left` needs numbers, as `{{ luck = 1 }}`");
    }
    fight.roster_mut().edit_tokens(who, |tokens| tokens.retain(|token| !is_of_a_counter(token)));
    for (name, left) in left.as_object().into_iter().flatten() {
        let roster = fight.roster();
        let word = roster.glossary.find(name);
        let Some(word) = word.filter(|word| roster.full_counter(who, *word).is_some()) else {
            let error = format!(
                "{} isn't one of {} `counters`",
                excerpt(name),
                possessive(fight.name(who))
            );
            let known = full_counters(fight, who);
            let error = InputError::new(error).suggest(name, known.keys().map(String::as_str));
            return Err(table.fail(error));
        };
        fight.roster_mut().set_counter(who, word, left.as_u64().unwrap_or(0) as u16);
    }
    Ok(())
}
