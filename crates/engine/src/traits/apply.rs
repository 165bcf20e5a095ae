//! Finding the effects that bear on a roll, and carrying them out.

use super::effect::{Changed, Circumstance};
use super::moments::Moments;
use super::{
    Amounts, Caused, EFFECT, Effect, HeldEffect, Lasts, Resource, Token, TokenRole, TraitRules,
    Word, give_token, ground, show,
};
use crate::events::Event;
use crate::report::{Menu, Offer};
use crate::text::capitalised;
use crate::{Answers, Ask, Attempt, Id, Offered, Table, Topic, limits};

/// The topic of every optional effect, asked under its trait's name. An answer's index is how many
/// times the effect is used.
pub static CHOICE: Topic = Topic::choice(
    "trait",
    "Use it?",
    Answers::OneOf(&[
        "no", "yes", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15",
        "16", "17", "18", "19", "20",
    ]),
);

/// A roll that is about to be made, or a hit that is about to land.
pub struct Occasion<'a, R: TraitRules> {
    pub roller: Id,
    pub target: Option<Id>,
    /// The question's word, or `hit`.
    pub word: &'static str,
    /// The skills and characteristics that it is rolled with.
    pub skills: [&'a str; 2],
    /// Whose weapon it is made with, and in which slot.
    pub weapon: Option<(Id, u8)>,
    pub situation: R::Situation,
}

impl<R: TraitRules> Occasion<'_, R> {
    /// The occasion of something that `who` does without a roll.
    pub fn of(who: Id) -> Self {
        let situation = R::Situation::default();
        Self { roller: who, target: None, word: "", skills: [""; 2], weapon: None, situation }
    }

    /// The other party for `bearer`: the target of its own roll, or else the one who rolls.
    fn other_than(&self, bearer: Id) -> Option<Id> {
        if bearer == self.roller { self.target } else { Some(self.roller) }
    }
}

/// Calls `see` with each effect for those `moments` that `bearer` or its weapon in `slot` has. The
/// terrain's effects are left out for a mount that `is_ridden`, since its rider has them too.
#[inline(always)]
fn each_effect<R: TraitRules>(
    fight: &R,
    bearer: Id,
    (slot, is_ridden): (Option<u8>, bool),
    moments: Moments,
    mut see: impl FnMut(HeldEffect, &Effect<Word>),
) {
    let roster = fight.roster();
    let mut of_trait = |word: Word, rank: u16, spends: Option<Token>| {
        for (nth, effect) in (0..).zip(&roster.glossary.get(word).effects) {
            if effect.moments.overlaps(moments) && rank >= effect.from_rank {
                see(HeldEffect { bearer, word, rank, nth, spends }, effect);
            }
        }
    };
    let weapon = slot.and_then(|slot| fight.wielded(bearer, slot)).map(|(traits, _)| traits);
    for traits in [Some(&roster.sheet(bearer).traits), weapon].into_iter().flatten() {
        if traits.moments.overlaps(moments) {
            traits.effective.iter().for_each(|(word, rank)| of_trait(*word, *rank, None));
        }
    }
    if !is_ridden {
        ground::underfoot(fight, bearer).for_each(|(word, rank)| of_trait(word, rank, None));
    }
    let on_weapon = weapon.map(|weapon| TokenRole::Weapon(weapon.owner));
    for token in roster.tokens(bearer) {
        if token.place == TokenRole::Bearer || Some(token.place) == on_weapon {
            of_trait(
                token.word,
                token.count,
                Some(*token).filter(|_| token.lasts == Lasts::NextCheck),
            );
        }
    }
}

pub(super) fn holds<R: TraitRules>(
    fight: &R,
    effect: &Effect<Word>,
    occasion: &Occasion<'_, R>,
) -> bool {
    effect.when.iter().all(|(circumstance, wanted)| {
        *wanted
            == match *circumstance {
                Circumstance::Own(own) => fight.holds(own, occasion),
                Circumstance::Has(word) => ground::has_trait(fight, occasion.roller, word),
                Circumstance::TargetHas(word) => {
                    occasion.target.is_some_and(|target| ground::has_trait(fight, target, word))
                }
            }
    })
}

/// Whether `effect` bears on its bearer's own roll.
fn is_on<R: TraitRules>(fight: &R, effect: &Effect<Word>, occasion: &Occasion<'_, R>) -> bool {
    let is_skill = |name: &str| !name.is_empty() && effect.is_on(name);
    let uses = || Some(fight.wielded(occasion.weapon?.0, occasion.weapon?.1)?.1);
    let has_pool = || !fight.roster().glossary.words.without_pool.contains(&occasion.word);
    let is_named = match occasion.word {
        _ if effect.on.is_empty() => false,
        "critical" if occasion.target == Some(occasion.roller) => false,
        word if effect.is_on(word) => true,
        // A fall is rolled under the rider's name, but isn't the rider's own roll.
        word if word == "fall" || !has_pool() => false,
        word if word != "attack" && effect.is_only_for_attacks() => false,
        word => {
            effect.is_on("any")
                || occasion.skills.into_iter().any(is_skill)
                || (word == "attack" && uses().is_some_and(is_skill))
        }
    };
    is_named && holds(fight, effect, occasion)
}

fn is_against<R: TraitRules>(fight: &R, effect: &Effect<Word>, occasion: &Occasion<'_, R>) -> bool {
    effect.against.iter().any(|word| word == occasion.word) && holds(fight, effect, occasion)
}

/// The effects that apply to `occasion`: the roller's, the mount's, those that allies passed on,
/// and then the target's.
fn sources<R: TraitRules>(fight: &R, occasion: &Occasion<'_, R>) -> Vec<HeldEffect> {
    let (roster, roller, mut found) = (fight.roster(), occasion.roller, Vec::new());
    let own = Moments::on(roster.glossary.words, occasion.word);
    for bearer in [Some(roller), fight.ridden_by(roller)].into_iter().flatten() {
        let slot = occasion.weapon.filter(|(owner, _)| *owner == bearer).map(|(_, slot)| slot);
        each_effect(fight, bearer, (slot, bearer != roller), own, |source, effect| {
            found.extend(is_on(fight, effect, occasion).then_some(source));
        });
    }
    for token in roster.tokens_of(roster.scene.common) {
        if matches!(token.place, TokenRole::AllyOf(giver) if giver != roller && roster.side(giver) == roster.side(roller))
        {
            let effects = (0..).zip(&roster.glossary.get(token.word).effects);
            found.extend(effects.filter(|(_, effect)| is_on(fight, effect, occasion)).map(
                |(nth, _)| HeldEffect {
                    bearer: roller,
                    word: token.word,
                    rank: token.count,
                    nth,
                    spends: Some(*token),
                },
            ));
        }
    }
    if let Some(target) = occasion.target {
        each_effect(
            fight,
            target,
            (fight.slot_in_hand(target), false),
            own.against(),
            |source, effect| {
                found.extend(is_against(fight, effect, occasion).then_some(source));
            },
        );
    }
    found
}

/// Carries out every effect that bears on `occasion`, and gives what they add beside the pool.
/// `change` is told of each change to the pool.
#[inline(always)]
pub fn apply_effects<'a, R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    occasion: impl Fn(&R) -> Occasion<'a, R>,
    mut change: impl FnMut(u8, i32),
) -> Attempt<Amounts> {
    table.narrate(|ledger| show::tell_unapplied(fight, ledger, &occasion(fight)));
    if fight.roster().has_no_traits() {
        return Ok(Amounts::default());
    }
    apply_each_effect(fight, table, &occasion(fight), &mut change)
}

/// Applies the traits of `who`, of his mount and of any `target` at a moment that has no roll.
#[inline]
pub fn at_moment<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    word: &'static str,
    who: Id,
    target: Option<Id>,
) -> Attempt {
    let occasion = |_: &R| Occasion { word, target, ..Occasion::of(who) };
    apply_effects(fight, table, occasion, |_, _| ()).map(drop)
}

#[inline(never)]
fn apply_each_effect<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    occasion: &Occasion<'_, R>,
    change: &mut dyn FnMut(u8, i32),
) -> Attempt<Amounts> {
    let mut amounts = Amounts::default();
    for source in sources(fight, occasion) {
        let has_outcomes = !source.effect(fight).causes.is_empty();
        if has_outcomes && fight.roster().is_causing {
            continue;
        }
        let times = offer(fight, table, source, occasion)?;
        if times > 0 {
            for (changed, count) in &source.effect(fight).changes {
                if let Changed::Pool(what) = changed {
                    let most = limits::COUNTER;
                    change(*what, (count.at(source.rank) * i32::from(times)).clamp(-most, most));
                }
            }
            let more = take_effect(fight, table, source, times, occasion);
            // An effect on `any` roll has already added its damage, with the attack.
            if occasion.word == "attack" || !source.effect(fight).is_on("any") {
                amounts = amounts.plus(more);
            }
            if has_outcomes {
                cause_once(fight, table, source, times, occasion)?;
            }
        }
    }
    Ok(amounts)
}

/// Carries out what an effect causes at a moment. Nothing that follows from it causes more, so no
/// definition can loop.
#[cold]
fn cause_once<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    source: HeldEffect,
    times: u8,
    occasion: &Occasion<'_, R>,
) -> Attempt {
    let other = occasion.other_than(source.bearer).unwrap_or(source.bearer);
    fight.roster_mut().is_causing = true;
    let caused = cause(fight, table, (source, times), other, 1);
    fight.roster_mut().is_causing = false;
    caused
}

pub(super) fn cause<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    (source, times): (HeldEffect, u8),
    other: Id,
    successes: u32,
) -> Attempt {
    for (outcome, count) in source.effect(fight).causes.clone() {
        let count = count.at(source.rank).max(0).unsigned_abs() * u32::from(times);
        fight.cause(table, Caused { outcome, count, successes, bearer: source.bearer, other })?;
    }
    Ok(())
}

/// How many times an effect applies. An optional one asks its bearer.
fn offer<R: TraitRules>(
    fight: &R,
    table: &mut impl Table<R>,
    source: HeldEffect,
    occasion: &Occasion<'_, R>,
) -> Attempt<u8> {
    let most = source.most(fight);
    if most == 0 || !source.effect(fight).is_asked {
        return Ok(most);
    }
    table.narrate(|ledger| ledger.menu = Some(menu(fight, source, most)));
    let other = occasion.other_than(source.bearer);
    let ask = Ask { target: other, ..Ask::of_trait(source.bearer, source.word) };
    let is_a_defence =
        || occasion.target == Some(source.bearer) || !fight.is_acting(occasion.roller);
    let usual = if table.by_tactics(source.bearer) || (table.defends_sensibly() && is_a_defence()) {
        source.sensible(fight, occasion.situation)
    } else {
        0
    };
    Ok(table.choose(ask, Offered::up_to(most.into()), usual.into())? as u8)
}

fn menu<R: TraitRules>(fight: &R, source: HeldEffect, most: u8) -> Menu {
    let offer = |times: u8| Offer {
        answer: CHOICE.options()[usize::from(times)].to_owned(),
        does: capitalised(&source.told(fight, times)),
        price: source.price_told(fight, times).unwrap_or_default(),
        ..Offer::default()
    };
    let prompt = Some(format!("Use {}?", fight.roster().glossary.name(source.word)));
    Menu { prompt, offers: (1..=most).map(offer).collect(), ..Menu::default() }
}

/// Pays for an effect, hands out what it gives, and writes its line. The caller changes the pool.
fn take_effect<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    source: HeldEffect,
    times: u8,
    occasion: &Occasion<'_, R>,
) -> Amounts {
    table.narrate(|ledger| {
        let (bearer, text) = (source.bearer, source.line(fight, times, occasion.roller));
        if source.effect(fight).is_asked {
            let words = format!("uses {}", fight.roster().glossary.name(source.word));
            ledger.report(Event::Used { who: bearer, words });
        }
        match occasion.word {
            // It goes between the hit's damage and its Wounds, so that the lines add up.
            "hit" => {
                ledger.explain_last_against(occasion.roller, occasion.target, EFFECT.cite(), text)
            }
            word if word.is_empty() || !source.effect(fight).causes.is_empty() => {
                ledger.note(EFFECT.cite(), [bearer], text)
            }
            _ => ledger.because(EFFECT.cite(), text),
        }
    });
    pay_for(fight, table, source, times);
    hand_out(fight, source, times, occasion.target.as_slice());
    source.effect(fight).amounts(source.rank, times)
}

/// Pays the price, counts the use toward any limit, and uses up a token that was for one check.
#[inline]
pub(super) fn pay_for<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    source: HeldEffect,
    times: u8,
) {
    let HeldEffect { bearer, word, nth, spends, .. } = source;
    let limit = source.effect(fight).limit;
    match source.price(fight, times) {
        Some((Resource::Own(own), amount)) => fight.pay(table, bearer, own, amount),
        Some((Resource::Counter(counter), amount)) => {
            let left = u32::from(fight.roster().counter(bearer, counter).unwrap_or(0));
            fight.roster_mut().set_counter(bearer, counter, left.saturating_sub(amount) as u16);
        }
        None => {}
    }
    if let Some((_, lasts)) = limit.filter(|_| !fight.is_over()) {
        fight
            .roster_mut()
            .add_token(bearer, Token { word, place: TokenRole::Uses(nth), lasts, count: 1 });
    }
    if let Some(spent) = spends {
        let without = |tokens: &mut Vec<Token>| tokens.retain(|token| *token != spent);
        match spent.place {
            TokenRole::AllyOf(_) => fight.roster_mut().edit_common_tokens(without),
            _ => fight.roster_mut().edit_tokens(bearer, without),
        }
    }
}

/// Puts what an effect `gives` on its bearer, and what it `inflicts` on the `targets`.
#[inline]
pub(super) fn hand_out<R: TraitRules>(
    fight: &mut R,
    source: HeldEffect,
    times: u8,
    targets: &[Id],
) {
    let Effect { gives, inflicts, .. } = *source.effect(fight);
    let inflicted = targets.iter().filter_map(|target| Some((inflicts?, *target)));
    for (word, to) in gives.map(|word| (word, source.bearer)).into_iter().chain(inflicted) {
        give_token(fight, to, source.token(fight, word, times));
    }
}

#[inline]
pub(super) fn own_sources<R: TraitRules>(
    fight: &R,
    who: Id,
    moments: Moments,
    fits: impl Fn(&Effect<Word>) -> bool,
) -> Vec<HeldEffect> {
    let mut found = Vec::new();
    if !fight.roster().has_no_traits() {
        each_effect(fight, who, (None, false), moments, |source, effect| {
            found.extend(fits(effect).then_some(source))
        });
    }
    found
}

fn freeing<R: TraitRules>(fight: &R, who: Id, command: &str) -> Option<HeldEffect> {
    let frees = |effect: &Effect<Word>| {
        effect.frees.iter().any(|freed| freed == command)
            && holds(fight, effect, &Occasion::of(who))
    };
    own_sources(fight, who, Moments::FREES, frees).into_iter().find(|source| source.most(fight) > 0)
}

/// Whether a trait is sure to make `command` free.
#[inline]
pub fn is_freed<R: TraitRules>(fight: &R, who: Id, command: &str) -> bool {
    !fight.roster().has_no_traits()
        && freeing(fight, who, command).is_some_and(|source| !source.effect(fight).is_asked)
}

/// Uses a trait to make `command` free, and returns whether one did.
#[inline]
pub fn frees<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    command: &str,
) -> Attempt<bool> {
    if fight.roster().has_no_traits() {
        return Ok(false);
    }
    let occasion = &Occasion::of(who);
    match freeing(fight, who, command) {
        Some(source) if offer(fight, table, source, occasion)? > 0 => {
            take_effect(fight, table, source, 1, occasion);
            Ok(true)
        }
        _ => Ok(false),
    }
}

/// Whether what `source` gives would bear on `occasion`, and isn't there already.
pub fn would_apply<R: TraitRules>(
    fight: &R,
    source: HeldEffect,
    occasion: &Occasion<'_, R>,
) -> bool {
    let roster = fight.roster();
    let is_fresh = |word: &Word| {
        let is_ending = |lasts| lasts == Lasts::ThisTurn && source.effect(fight).lasts.0 != lasts;
        roster.given(source.bearer).all(|token| token.word != *word || is_ending(token.lasts))
    };
    let touches = if occasion.roller == source.bearer { is_on } else { is_against };
    let given = source.effect(fight).gives.filter(is_fresh).map(|word| roster.glossary.get(word));
    given.is_some_and(|given| given.effects.iter().any(|effect| touches(fight, effect, occasion)))
}
