//! Effects that wait for the command `use`, perhaps with a target and a roll.

use super::aim::Whom;
use super::apply::{cause, hand_out, holds, own_sources, pay_for};
use super::moments::Moments;
use super::{Amounts, EFFECT, HeldEffect, Lasts, Occasion, TokenRole, TraitRules, USE, Word};
use crate::command::{Args, Param};
use crate::events::Event;
use crate::text::counted;
use crate::{Attempt, Creature, DryRun, Id, Rules, Table, announce_event, note, refuse, reject};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Use {
    /// The `title` of the effect.
    pub word: Word,
    pub times: u8,
    pub target: Option<Id>,
}

impl Use {
    /// What a ruleset's verb `use` takes.
    pub const FORM: &[Param] = &[Param::USED, Param::TIMES, Param::USED_ON];

    pub fn read(fight: &impl Rules, args: &Args) -> Self {
        let word = fight.roster().glossary.find(args.text(Param::USED).unwrap_or_default());
        Self {
            word: word.unwrap_or_default(),
            times: args.count(Param::TIMES).max(1) as u8,
            target: args.creature(Param::USED_ON).ok(),
        }
    }

    /// The arguments that read back as this.
    pub fn spell(self, fight: &impl Rules) -> Args {
        Args::of(Param::USED, fight.roster().glossary.name(self.word))
            .maybe(Param::TIMES, Some(i32::from(self.times)).filter(|times| *times > 1))
            .maybe(Param::USED_ON, self.target)
    }
}

/// The effects of `who` that wait for `use`.
#[inline]
pub fn usable<R: TraitRules>(fight: &R, who: Id) -> Vec<HeldEffect> {
    own_sources(fight, who, Moments::USE, |_| true)
}

/// Each way that `who` might `use` a trait on `target`, or on nobody in particular, with a plan's
/// label, which gives its price.
pub fn uses<R: TraitRules>(fight: &R, who: Id, target: Option<Id>) -> Vec<(String, Use)> {
    let fits = |source: &HeldEffect| match (named_whom(fight, *source), target) {
        (Some(whom), Some(target)) => whom.includes(fight, who, target),
        (whom, target) => whom.is_none() && target.is_none(),
    };
    let ways = |source: HeldEffect| {
        let word = source.title(fight);
        (1..=source.most(fight).max(1)).map(move |times| {
            let mut label = format!("Use {}", fight.roster().glossary.name(word));
            label.extend((times > 1).then(|| format!(" \u{d7}{times}")));
            let effort = source.effect(fight).effort.filter(|effort| *effort > 0);
            let effort =
                effort.map(|effort| format!("1 {}", R::BOOK.traits.efforts[usize::from(effort)]));
            let price: Vec<_> = effort.into_iter().chain(source.price_told(fight, times)).collect();
            label.extend((!price.is_empty()).then(|| format!(" ({})", price.join(", "))));
            (label, Use { word, times, target })
        })
    };
    usable(fight, who).into_iter().filter(fits).flat_map(ways).collect()
}

/// The kind of creature that the command must name, if it must name one.
fn named_whom<R: TraitRules>(fight: &R, source: HeldEffect) -> Option<Whom> {
    source.effect(fight).aim.map(|aim| aim.whom).filter(|whom| !whom.is_several())
}

/// Finds the effect that `use` means, and checks all that it needs except its part of the turn.
pub fn may_use<R: TraitRules>(
    fight: &R,
    table: &mut impl Table<R>,
    who: Id,
    Use { word, times, target }: Use,
) -> Attempt<HeldEffect> {
    let (name, what) = (fight.name(who), fight.roster().glossary.name(word));
    let occasion = Occasion { target, ..Occasion::of(who) };
    let is_apt = |source: &HeldEffect| holds(fight, source.effect(fight), &occasion);
    let misfit = |source: &HeldEffect| {
        let is_misaimed = may_aim(fight, &mut DryRun, *source, target).is_err();
        (is_misaimed, !is_apt(source), source.most(fight) < times)
    };
    let sources = usable(fight, who).into_iter().filter(|source| source.title(fight) == word);
    let Some(source) = sources.min_by_key(misfit) else {
        reject!(table, EFFECT, "{} no {what} to use", fight.does(who, "has"));
    };
    may_aim(fight, table, source, target)?;
    if times > source.highest(fight) {
        let most = counted(source.highest(fight), "time", "times");
        refuse!(table, EFFECT, "{name} can use {what} at most {most} at once");
    } else if !is_apt(&source) {
        refuse!(table, EFFECT, "{what} can't be used just now");
    } else if source.most(fight) < times {
        let used = i32::from(fight.roster().count(who, source.word, TokenRole::Uses(source.nth)));
        match source.effect(fight).limit.filter(|(limit, _)| used >= limit.at(source.rank)) {
            Some((_, Lasts::Fight)) => {
                refuse!(table, EFFECT, "{} used up {what} for this fight", fight.does(who, "has"))
            }
            Some(_) => {
                refuse!(table, EFFECT, "{} used up {what} for this round", fight.does(who, "has"))
            }
            None => {
                let price = source.price_told(fight, times).unwrap_or_default();
                refuse!(table, EFFECT, "{name} can't pay {price} for {what}")
            }
        }
    }
    Ok(source)
}

fn may_aim<R: TraitRules>(
    fight: &R,
    table: &mut impl Table<R>,
    source: HeldEffect,
    target: Option<Id>,
) -> Attempt {
    let (who, what) = (source.bearer, fight.roster().glossary.name(source.title(fight)));
    match (named_whom(fight, source), target) {
        (None, None) => {}
        (None, Some(_)) => reject!(table, USE, "{what} isn't used on anyone in particular"),
        (Some(whom), None) => reject!(table, USE, "{what} is used on {}", whom.told()),
        (Some(whom), Some(target)) => {
            let other = fight.name(target);
            if !whom.includes(fight, who, target) {
                refuse!(table, USE, "{what} is used on {}, and not on {other}", whom.told());
            } else if !is_in_range(fight, source, target) {
                refuse!(table, USE, "{} beyond the reach of {what}", fight.does(target, "is"));
            }
        }
    }
    Ok(())
}

fn is_in_range<R: TraitRules>(fight: &R, source: HeldEffect, other: Id) -> bool {
    let aim = source.effect(fight).aim;
    aim.is_some_and(|aim| fight.is_within(source.bearer, other, aim.within))
}

/// Pays for a `use` that is allowed, makes its roll, and on a pass does what it says. Gives the
/// amounts of its `change` and whom they are for, which the ruleset then deals or heals.
pub fn carry_out<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    source: HeldEffect,
    Use { times, target, .. }: Use,
    share: R::Share,
) -> Attempt<(Amounts, Vec<Id>)> {
    let (who, roll) = (source.bearer, source.effect(fight).roll.clone());
    let line = |fight: &R| source.line(fight, times, who);
    match roll {
        Some(_) => note!(table, EFFECT, [who], "on a success, {}", line(fight)),
        None => note!(table, EFFECT, [who], "{}", line(fight)),
    }
    pay_for(fight, table, source, times);
    let mut successes = 1;
    if let Some(roll) = roll {
        successes = fight.roll_to_use(table, who, target, &roll, share)?;
        announce_event!(fight, table, USE, result(fight, source, target, successes));
        if successes > 0 {
            table.landed(who);
        }
    }
    if successes == 0 {
        return Ok(Default::default());
    }
    let mut targets = targets(fight, source, target);
    if source.effect(fight).aim.is_some_and(|aim| aim.is_per_success) {
        targets.truncate(successes as usize);
    }
    hand_out(fight, source, times, &targets);
    for other in &targets {
        cause(fight, table, (source, times), *other, successes)?;
    }
    Ok((source.effect(fight).amounts(source.rank, times), targets))
}

fn result<R: TraitRules>(
    fight: &R,
    source: HeldEffect,
    target: Option<Id>,
    successes: u32,
) -> Event {
    let what = fight.roster().glossary.name(source.title(fight));
    let on = target.map(|target| format!(" on {}", fight.name(target))).unwrap_or_default();
    let verb = if successes > 0 { "succeeds" } else { "fails" };
    Event::did(source.bearer, format!("{verb} with {what}{on}"))
}

/// The creature that was named, or all whom it reaches, or else its own bearer.
fn targets<R: TraitRules>(fight: &R, source: HeldEffect, named: Option<Id>) -> Vec<Id> {
    let (roster, who) = (fight.roster(), source.bearer);
    let Some(aim) = source.effect(fight).aim.filter(|aim| aim.whom.is_several()) else {
        return vec![named.unwrap_or(who)];
    };
    let is_reached = |other: &Id| {
        aim.whom.includes(fight, who, *other)
            && !roster.state(*other).is_out()
            && !roster.is_hidden_from(*other, who)
            && is_in_range(fight, source, *other)
    };
    roster.ids().filter(is_reached).collect()
}
