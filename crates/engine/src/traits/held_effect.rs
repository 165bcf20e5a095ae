//! One effect of a trait that someone has: what it costs just now, and how it is told.

use super::effect::Changed;
use super::{Effect, Lasts, Resource, Token, TokenRole, TraitRules, Use, Word, may_use, show};
use crate::text::possessive;
use crate::{Creature, DryRun, Id, limits};

/// One effect of a trait that someone has.
#[derive(Debug, Clone, Copy)]
pub struct HeldEffect {
    /// The creature that is asked about the effect, and pays for it.
    pub bearer: Id,
    pub word: Word,
    pub rank: u16,
    pub(super) nth: u8,
    /// The token that it comes from, if this uses that up.
    pub(super) spends: Option<Token>,
}

impl HeldEffect {
    pub fn effect<'a, R: TraitRules>(&self, fight: &'a R) -> &'a Effect<Word> {
        &fight.roster().glossary.get(self.word).effects[usize::from(self.nth)]
    }

    /// What `use` calls it: the effect's own name, or else its trait's.
    pub fn title<R: TraitRules>(&self, fight: &R) -> Word {
        self.effect(fight).name.unwrap_or(self.word)
    }

    /// The most times that it can be used at once just now.
    pub fn most<R: TraitRules>(&self, fight: &R) -> u8 {
        let (effect, roster) = (self.effect(fight), fight.roster());
        let used = || roster.count(self.bearer, self.word, TokenRole::Uses(self.nth));
        let is_used_up =
            effect.limit.is_some_and(|(limit, _)| i32::from(used()) >= limit.at(self.rank));
        let needs_bearer_in_fight = effect.is_asked || effect.cost.is_some();
        if is_used_up || (needs_bearer_in_fight && roster.state(self.bearer).is_out()) {
            return 0;
        }
        let can_pay = |times: &u8| match self.price(fight, *times) {
            Some((Resource::Own(own), amount)) => fight.can_pay(self.bearer, own, amount),
            Some((Resource::Counter(counter), amount)) => {
                roster.counter(self.bearer, counter).is_some_and(|left| u32::from(left) >= amount)
            }
            None => true,
        };
        (1..=self.highest(fight)).rev().find(can_pay).unwrap_or(0)
    }

    pub(super) fn highest<R: TraitRules>(&self, fight: &R) -> u8 {
        self.effect(fight)
            .times
            .map_or(1, |times| times.at(self.rank).clamp(1, limits::TIMES) as u8)
    }

    /// How many times a sensible player would use it.
    pub fn sensible<R: TraitRules>(&self, fight: &R, situation: R::Situation) -> u8 {
        let would_pay = |times: &u8| match self.price(fight, *times) {
            Some((Resource::Own(own), amount)) => {
                let amounts = self.effect(fight).amounts(self.rank, *times);
                fight.would_pay(self.bearer, (own, amount), amounts, situation)
            }
            _ => true,
        };
        (1..=self.most(fight)).rev().find(would_pay).unwrap_or(0)
    }

    /// How a sensible `who` would `use` it on `target`, if he would and the rules allow it.
    pub fn sensible_use<R: TraitRules>(
        &self,
        fight: &R,
        who: Id,
        target: Option<Id>,
        situation: R::Situation,
    ) -> Option<Use> {
        let used = Use { word: self.title(fight), times: self.sensible(fight, situation), target };
        (used.times > 0 && may_use(fight, &mut DryRun, who, used).is_ok()).then_some(used)
    }

    pub(super) fn price<R: TraitRules>(
        &self,
        fight: &R,
        times: u8,
    ) -> Option<(Resource<Word>, u32)> {
        let (resource, each) = self.effect(fight).cost?;
        Some((resource, each.at(self.rank).max(0).unsigned_abs() * u32::from(times)))
    }

    pub(super) fn price_told<R: TraitRules>(&self, fight: &R, times: u8) -> Option<String> {
        let (glossary, (resource, amount)) = (&fight.roster().glossary, self.price(fight, times)?);
        Some(match resource {
            Resource::Own(own) => {
                format!("{amount} {}", glossary.words.resources[usize::from(own)])
            }
            Resource::Counter(counter) => {
                format!("{amount} {}", glossary.name(counter).to_lowercase())
            }
        })
    }

    /// What it does, as "+2 Bane Dice".
    pub(super) fn told<R: TraitRules>(&self, fight: &R, times: u8) -> String {
        let (effect, glossary) = (self.effect(fight), &fight.roster().glossary);
        let mut totals: Vec<(Changed, i32)> = Vec::new();
        for (changed, count) in &effect.changes {
            let count = count.at(self.rank) * i32::from(times);
            match totals.iter_mut().find(|(known, _)| known == changed) {
                Some((_, total)) => *total += count,
                None => totals.push((*changed, count)),
            }
        }
        let changes = totals.into_iter().map(|(changed, count)| match changed {
            Changed::Pool(what) => (glossary.words.tell_change)(what, count),
            Changed::Quantity(quantity) => format!("{count:+} {}", show::quantity(quantity)),
        });
        let handed = [(effect.gives, ""), (effect.inflicts, "the target is ")].into_iter();
        let handed = handed.filter_map(|(word, whom)| {
            let token = self.token(fight, word?, times);
            Some(format!("{whom}{}{}", show::named(glossary, &token), token.lasts.told()))
        });
        let freed = (!effect.frees.is_empty()).then(|| "the action is free".to_owned());
        let caused = effect.causes.iter().map(|(outcome, count)| {
            let count = count.at(self.rank).max(0).unsigned_abs() * u32::from(times);
            (glossary.words.tell_outcome)(*outcome, count)
        });
        changes.chain(handed).chain(caused).chain(freed).collect::<Vec<_>>().join(", ")
    }

    /// Its line in the ledger of a roll by `roller`, as "+2 Bane Dice: Dodge 2, for 2 Strain".
    pub(super) fn line<R: TraitRules>(&self, fight: &R, times: u8, roller: Id) -> String {
        let token = Token::on_bearer(self.word, self.rank, Lasts::Fight);
        let name = show::named(&fight.roster().glossary, &token);
        let whose = (self.bearer != roller).then(|| possessive(fight.name(self.bearer)) + " ");
        let price = self.price_told(fight, times).map(|price| format!(", for {price}"));
        let [whose, price] = [whose, price].map(Option::unwrap_or_default);
        format!("{}: {whose}{name}{price}", self.told(fight, times))
    }

    pub(super) fn token<R: TraitRules>(&self, fight: &R, word: Word, times: u8) -> Token {
        let effect = self.effect(fight);
        let count = effect.lasts.1.at(self.rank).clamp(1, limits::ROUNDS) as u8;
        let lasts = match effect.lasts.0 {
            Lasts::Rounds(_) => Lasts::Rounds(count),
            Lasts::Turns(_) => Lasts::Turns(count),
            lasts => lasts,
        };
        Token::on_bearer(word, if effect.times.is_some() { times.into() } else { self.rank }, lasts)
    }
}
