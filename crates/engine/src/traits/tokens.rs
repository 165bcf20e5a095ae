//! What play has given a creature, and what it has used up.
//!
//! A creature's tokens are its *status*. The roster numbers each different one, so that a slot
//! stays small and `Copy`, and a fight without traits pays nothing for them.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::FixedState;
use serde::{Deserialize, Serialize};

use super::Word;
use crate::text::counted;
use crate::{Creature, Id, Roster, limits};

/// The number of a list of tokens. The default stands for the empty list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Status(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token {
    pub word: Word,
    pub place: TokenRole<Word, Id>,
    pub lasts: Lasts,
    /// A trait's rank, or how many have been spent or used.
    pub count: u16,
}

/// What a token's word stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TokenRole<Name, Who> {
    /// A trait that the creature has been given.
    Bearer,
    /// A trait on its weapon of this name.
    Weapon(Name),
    /// In the scene's own status: a trait for whichever ally of this creature rolls next.
    AllyOf(Who),
    /// A counter that has been spent.
    Counter,
    /// A counter that the GM has set above its full value.
    Surplus,
    /// A trait whose effect at this place has a limit.
    Uses(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lasts {
    UntilTaken,
    /// It lasts until the ruleset heals the injury that gave it.
    UntilHealed,
    Fight,
    /// It lasts this many rounds, counting the current one.
    Rounds(u8),
    /// It lasts until this many of its bearer's turns have begun.
    Turns(u8),
    /// It lasts until its bearer's next turn ends.
    NextTurn,
    /// `NextTurn` becomes this once that turn has begun.
    ThisTurn,
    /// It lasts until it has applied to a roll.
    NextCheck,
}

impl Lasts {
    pub(super) const NAMED: [Self; 5] =
        [Self::UntilTaken, Self::Fight, Self::NextTurn, Self::ThisTurn, Self::NextCheck];

    /// The duration as a file writes it.
    pub fn spelled(self) -> String {
        match self {
            Self::Rounds(rounds) => return counted(rounds, "round", "rounds"),
            Self::Turns(turns) => return counted(turns, "turn", "turns"),
            Self::UntilTaken => "until taken",
            Self::UntilHealed => "until healed",
            Self::Fight => "fight",
            Self::NextTurn => "next turn",
            Self::ThisTurn => "this turn",
            Self::NextCheck => "next check",
        }
        .to_owned()
    }

    /// The duration as the end of a sentence, with a space before it.
    pub fn told(self) -> String {
        match self {
            Self::UntilTaken => String::new(),
            Self::UntilHealed => " until healed".to_owned(),
            Self::Rounds(_) | Self::Turns(_) => format!(" for {}", self.spelled()),
            Self::NextTurn => " until the next turn ends".to_owned(),
            Self::ThisTurn => " until this turn ends".to_owned(),
            Self::Fight | Self::NextCheck => format!(" for the {}", self.spelled()),
        }
    }
}

impl Token {
    pub fn on_bearer(word: Word, count: u16, lasts: Lasts) -> Self {
        Self { word, place: TokenRole::Bearer, lasts, count }
    }

    /// Adds this token to `tokens`, merged with one of the same kind if there is one.
    fn join(self, tokens: &mut Vec<Self>) {
        let mut same =
            tokens.iter_mut().filter(|old| (old.word, old.place) == (self.word, self.place));
        if !same.any(|old| old.absorb(self)) {
            tokens.push(self);
        }
    }

    /// Merges in a token of the same kind. Returns false if the two must be kept apart.
    fn absorb(&mut self, more: Self) -> bool {
        let longer = |one: u8, other: u8| one.saturating_add(other).min(limits::ROUNDS as u8);
        let (sum, higher) = (self.count.saturating_add(more.count), self.count.max(more.count));
        let is_tally = !matches!(self.place, TokenRole::Bearer);
        (self.lasts, self.count) = match (self.lasts, more.lasts) {
            (Lasts::UntilHealed, _) | (_, Lasts::UntilHealed) => return false,
            (Lasts::NextCheck, Lasts::NextCheck) => (Lasts::NextCheck, sum.min(limits::STACK)),
            (_, lasts) if is_tally => (lasts, sum.min(limits::COUNTER as u16)),
            (Lasts::Rounds(left), Lasts::Rounds(more)) => {
                (Lasts::Rounds(longer(left, more)), higher)
            }
            (Lasts::Turns(left), Lasts::Turns(more)) => (Lasts::Turns(longer(left, more)), higher),
            (Lasts::NextTurn | Lasts::ThisTurn, Lasts::NextTurn) => (Lasts::NextTurn, more.count),
            (one, other) => (one.min(other), higher),
        };
        true
    }
}

/// Every status that there has been.
#[derive(Debug, Clone)]
pub(crate) struct Statuses {
    lists: Vec<Arc<[Token]>>,
    numbers: HashMap<Arc<[Token]>, Status, FixedState>,
    scratch: Vec<Token>,
}

impl Default for Statuses {
    fn default() -> Self {
        Self { lists: vec![Arc::default()], numbers: HashMap::default(), scratch: Vec::new() }
    }
}

impl Statuses {
    pub fn len(&self) -> usize {
        self.lists.len()
    }

    fn edited(&mut self, status: Status, edit: impl FnOnce(&mut Vec<Token>)) -> Status {
        let (old, tokens) = (&self.lists[status.0 as usize], &mut self.scratch);
        tokens.clear();
        tokens.extend_from_slice(old);
        edit(tokens);
        tokens.sort_unstable();
        if tokens.is_empty() {
            return Status::default();
        }
        if tokens[..] == old[..] {
            return status;
        }
        self.numbers.get(&tokens[..]).copied().unwrap_or_else(|| {
            let (list, status) =
                (Arc::<[Token]>::from(&tokens[..]), Status(self.lists.len() as u32));
            self.lists.push(Arc::clone(&list));
            self.numbers.insert(list, status);
            status
        })
    }
}

impl<F, S: Creature> Roster<F, S> {
    #[inline]
    pub fn tokens(&self, id: Id) -> &[Token] {
        self.tokens_of(self.slot(id).status)
    }

    #[inline]
    pub fn tokens_of(&self, status: Status) -> &[Token] {
        if status == Status::default() { &[] } else { &self.statuses.lists[status.0 as usize] }
    }

    /// The traits that `id` has been given.
    #[inline]
    pub fn given(&self, id: Id) -> impl Iterator<Item = &Token> + Clone {
        self.tokens(id).iter().filter(|token| token.place == TokenRole::Bearer)
    }

    /// The count of one token; 0 where there is none.
    pub fn count(&self, id: Id, word: Word, place: TokenRole<Word, Id>) -> u16 {
        let mut tokens = self.tokens(id).iter();
        tokens
            .find(|token| (token.word, token.place) == (word, place))
            .map_or(0, |token| token.count)
    }

    /// Takes away whatever `id` has been given that brings a power, and tells whether there was any.
    pub fn remove_power(&mut self, id: Id, power: u8) -> bool {
        let bringing =
            self.given(id).filter(|token| self.glossary.get(token.word).power == Some(power));
        let words: Vec<_> = bringing.map(|token| token.word).collect();
        words.iter().for_each(|word| self.remove_token(id, *word, TokenRole::Bearer));
        !words.is_empty()
    }

    pub fn has_trait(&self, id: Id, word: Word) -> bool {
        self.sheet(id).traits.held.iter().any(|held| held.word == word)
            || self.count(id, word, TokenRole::Bearer) > 0
    }

    #[inline(never)]
    pub fn edit_tokens(&mut self, id: Id, edit: impl FnOnce(&mut Vec<Token>)) {
        let old = self.slot(id).status;
        let new = self.statuses.edited(old, edit);
        if new != old {
            self.slot_mut(id).status = new;
            self.note_tokens(new);
        }
    }

    pub(crate) fn note_tokens(&mut self, status: Status) {
        let powers =
            self.tokens_of(status).iter().filter_map(|token| self.glossary.get(token.word).power);
        self.has_powers = powers.fold(self.has_powers, |all, power| all | 1 << power);
        self.has_traits |= status != Status::default();
    }

    /// Leaves a trait for the next ally of `giver` who rolls.
    pub fn pass_on(&mut self, giver: Id, word: Word) {
        let token =
            Token { word, place: TokenRole::AllyOf(giver), lasts: Lasts::NextCheck, count: 1 };
        self.edit_common_tokens(|tokens| token.join(tokens));
    }

    pub(super) fn edit_common_tokens(&mut self, edit: impl FnOnce(&mut Vec<Token>)) {
        self.scene.common = self.statuses.edited(self.scene.common, edit);
        self.note_tokens(self.scene.common);
    }

    pub fn add_token(&mut self, id: Id, token: Token) {
        self.edit_tokens(id, |tokens| token.join(tokens));
    }

    pub fn remove_token(&mut self, id: Id, word: Word, place: TokenRole<Word, Id>) {
        self.edit_tokens(id, |tokens| {
            tokens.retain(|token| (token.word, token.place) != (word, place))
        });
    }

    /// Changes how long each token of `id` lasts, and drops those that have run out.
    #[inline(always)]
    pub fn age_tokens(&mut self, id: Id, age: impl Fn(Lasts) -> Option<Lasts>) {
        if self.slot(id).status != Status::default() {
            self.edit_tokens(id, |tokens| {
                tokens.retain_mut(|token| {
                    age(token.lasts).map(|lasts| token.lasts = lasts).is_some()
                });
            });
        }
    }

    /// Ages the tokens of a creature whose turn, or whose rider's turn, has begun.
    #[inline(always)]
    pub fn age_by_a_turn(&mut self, id: Id) {
        self.age_tokens(id, |lasts| match lasts {
            Lasts::NextTurn => Some(Lasts::ThisTurn),
            Lasts::ThisTurn | Lasts::Turns(..=1) => None,
            Lasts::Turns(turns) => Some(Lasts::Turns(turns - 1)),
            lasts => Some(lasts),
        });
    }

    #[inline]
    pub fn age_by_a_round(&mut self) {
        for id in self.all_ids().take(if self.has_no_traits() { 0 } else { usize::MAX }) {
            self.age_tokens(id, |lasts| match lasts {
                Lasts::Rounds(..=1) => None,
                Lasts::Rounds(rounds) => Some(Lasts::Rounds(rounds - 1)),
                lasts => Some(lasts),
            });
        }
    }

    pub(crate) fn age_by_the_fight(&mut self) {
        self.scene.common = Status::default();
        for id in self.all_ids() {
            self.age_tokens(id, |lasts| (lasts < Lasts::Fight).then_some(lasts));
        }
    }

    pub fn save_tokens(&self, status: Status) -> Vec<SavedToken> {
        let name = |word| self.glossary.name(word).to_owned();
        let saved = |token: &Token| {
            let place = token.place.map(name, |id| Some(id.index()))?;
            Some(SavedToken {
                name: name(token.word),
                place,
                lasts: token.lasts,
                count: token.count,
            })
        };
        self.tokens_of(status).iter().filter_map(saved).collect()
    }

    /// Reads saved tokens. Returns `None` if one names a creature that doesn't exist.
    pub fn restore_tokens(&mut self, saved: &[SavedToken]) -> Option<Status> {
        let (size, mut tokens) = (self.size(), Vec::new());
        for SavedToken { name, place, lasts, count } in saved {
            let place =
                place.clone().map(|name| self.word(&name), |number| Id::within(number, size))?;
            tokens.push(Token { word: self.word(name), place, lasts: *lasts, count: *count });
        }
        let status = self.statuses.edited(Status::default(), |list| *list = tokens);
        self.note_tokens(status);
        Some(status)
    }
}

impl<Name, Who> TokenRole<Name, Who> {
    fn map<N, W>(
        self,
        name: impl FnOnce(Name) -> N,
        who: impl FnOnce(Who) -> Option<W>,
    ) -> Option<TokenRole<N, W>> {
        Some(match self {
            Self::Bearer => TokenRole::Bearer,
            Self::Weapon(weapon) => TokenRole::Weapon(name(weapon)),
            Self::AllyOf(giver) => TokenRole::AllyOf(who(giver)?),
            Self::Counter => TokenRole::Counter,
            Self::Surplus => TokenRole::Surplus,
            Self::Uses(effect) => TokenRole::Uses(effect),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedToken {
    name: String,
    place: TokenRole<String, usize>,
    lasts: Lasts,
    count: u16,
}
