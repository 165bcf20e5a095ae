//! Giving and taking traits: by the GM's word, by a rule, or in a file.

use serde_json::{Value, json};

use super::effect::lasts;
use super::{COUNTERS_LEFT, GIFT, GIVEN, Lasts, Token, TokenRole, TraitRules, counters, show};
use crate::forms::{Kind, Values, values};
use crate::text::{agreeing, excerpt, fold};
use crate::{Attempt, Id, InputError, Sorting, Table, caution, limits, note, reject};

#[derive(Debug, Clone)]
pub struct Gift {
    pub name: String,
    pub rank: Option<u16>,
    pub rounds: Option<u8>,
}

/// Gives `who` a token whose rounds, if it has any, are yet to begin.
pub fn give_token<R: TraitRules>(fight: &mut R, who: Id, mut token: Token) {
    if would_do_nothing(fight, who, &token) {
        return;
    }
    if let Lasts::Rounds(rounds) = token.lasts
        && fight.has_had_turn(who)
        && fight.roster().count(who, token.word, token.place) == 0
    {
        token.lasts = Lasts::Rounds(rounds.saturating_add(1).min(limits::ROUNDS as u8));
    }
    fight.roster_mut().add_token(who, token);
}

pub fn give<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    gift: &Gift,
) -> Attempt {
    let (word, rank) = fight.roster_mut().ranked(&gift.name);
    let lasts = gift.rounds.map_or(Lasts::UntilTaken, Lasts::Rounds);
    let token = Token::on_bearer(word, gift.rank.unwrap_or(rank).max(1), lasts);
    must_fit(fight, table, who, &token)?;
    let (roster, is_given) = (fight.roster(), fight.does(who, "is given"));
    let what = roster.glossary.name(word);
    note!(table, GIFT, "{is_given} {}{}", show::named(&roster.glossary, &token), lasts.told());
    if let Some(meant) = roster.glossary.meant(word) {
        caution!(
            table,
            GIFT,
            "{what} has no definition, so it is only a marker; did you mean {meant}?"
        );
    }
    give_token(fight, who, token);
    Ok(())
}

/// Whether giving `token` would have no effect. A weapon's powers, and a mount's own, are read once
/// from the stat block, and never from a token.
fn would_do_nothing<R: TraitRules>(fight: &R, who: Id, token: &Token) -> bool {
    let (glossary, kind) = (&fight.roster().glossary, fight.roster().sheet(who).kind);
    let is_power_of = glossary.words.is_power_of;
    let can_be_given = |power| is_power_of(power, kind) && is_power_of(power, Kind::Fighter);
    let power = glossary.get(token.word).power;
    power.is_some_and(|power| token.place != TokenRole::Bearer || !can_be_given(power))
}

fn must_fit<R: TraitRules>(
    fight: &R,
    table: &mut impl Table<R>,
    who: Id,
    token: &Token,
) -> Attempt {
    let (roster, name) = (fight.roster(), fight.name(who));
    let known = roster.glossary.get(token.word);
    let condition = R::BOOK.conditions.iter().find(|condition| **condition == fold(&known.name));
    if let Some(condition) = condition {
        reject!(
            table,
            "{condition} is a condition of the rules, and not a trait; use `set {name} {condition} yes`"
        );
    }
    if would_do_nothing(fight, who, token) {
        reject!(
            table,
            GIFT,
            "{} would do nothing if it were given to {name}; it belongs in a stat block",
            known.name
        );
    }
    if roster.given(who).count() >= limits::GIVEN && roster.count(who, token.word, token.place) == 0
    {
        reject!(table, "nobody can be given more than {} traits at once", limits::GIVEN);
    }
    Ok(())
}

pub fn take<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    name: &str,
) -> Attempt {
    let (word, _) = fight.roster_mut().ranked(name);
    let (roster, whom) = (fight.roster(), fight.name(who));
    let given = roster.tokens(who).iter().filter(|token| is_given(token));
    if given.clone().all(|token| token.word != word) {
        let error = match roster.has_trait(who, word) {
            true => InputError::new(format!(
                "{name} is in the stat block of {whom}; `set` changes that"
            )),
            false => InputError::new(format!(
                "{} {}",
                fight.does(who, "hasn't been given"),
                excerpt(name)
            ))
            .suggest(name, given.map(|token| roster.glossary.name(token.word))),
        };
        return Err(table.fail(error));
    }
    note!(
        table,
        GIFT,
        "{whom} no longer {} {}",
        agreeing(fight.is_plural(who), "has"),
        roster.glossary.name(word)
    );
    fight
        .roster_mut()
        .edit_tokens(who, |tokens| tokens.retain(|token| token.word != word || !is_given(token)));
    Ok(())
}

pub(super) fn is_given(token: &Token) -> bool {
    matches!(token.place, TokenRole::Bearer | TokenRole::Weapon(_))
}

/// Whether a token is written under the key `given`. One from an injury isn't, since the injury
/// gives it again.
fn is_in_files(token: &Token) -> bool {
    is_given(token) && token.lasts != Lasts::UntilHealed
}

pub(crate) fn put_given<R: TraitRules>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    list: &Value,
) -> Attempt {
    fight.roster_mut().edit_tokens(who, |tokens| tokens.retain(|token| !is_in_files(token)));
    for item in list.as_array().into_iter().flatten() {
        let (word, rank) = fight.roster_mut().ranked(item["name"].as_str().unwrap_or_default());
        let lasts = lasts(item["lasts"].as_str().unwrap_or("until taken"));
        let (lasts, _) = lasts.map_err(|error| table.fail(error))?;
        let weapon = item["weapon"].as_str().map(|weapon| fight.roster_mut().word(weapon));
        let token = Token {
            word,
            place: weapon.map_or(TokenRole::Bearer, TokenRole::Weapon),
            lasts,
            count: rank.max(1),
        };
        must_fit(fight, table, who, &token)?;
        fight.roster_mut().add_token(who, token);
    }
    Ok(())
}

/// The keys `given` and `counters_left`, as they now are.
pub(crate) fn placing<R: TraitRules>(fight: &R, who: Id) -> Values {
    let (roster, glossary) = (fight.roster(), &fight.roster().glossary);
    let entry = |token: &Token| {
        let mut entry = json!({ "name": show::named(glossary, token) });
        if token.lasts != Lasts::UntilTaken {
            entry["lasts"] = token.lasts.spelled().into();
        }
        if let TokenRole::Weapon(weapon) = token.place {
            entry["weapon"] = glossary.name(weapon).into();
        }
        entry
    };
    let mut given: Vec<_> =
        roster.tokens(who).iter().filter(|token| is_in_files(token)).map(entry).collect();
    given.order_by_key(Value::to_string);
    let left = counters::not_full(fight, who);
    let left = (!left.is_empty()).then(|| (COUNTERS_LEFT.name, left.into()));
    values((!given.is_empty()).then(|| (GIVEN.name, given.into())).into_iter().chain(left))
}

/// Whether an item of the key `given` is still there when the fight has ended.
pub(crate) fn outlasts_a_fight(given: &Value) -> bool {
    let spelled = given["lasts"].as_str();
    spelled.is_none_or(|spelled| lasts(spelled).is_ok_and(|(lasts, _)| lasts < Lasts::Fight))
}
