//! One effect of a trait, read from its keys.

use std::ops::{BitOr, Index, RangeInclusive};

use serde_json::Value;

use super::aim::{Targeting, UseRoll, read_aim, read_outcome, read_roll};
use super::moments::Moments;
use super::{Lasts, TraitWords};
use crate::forms::Values;
use crate::text::{excerpt, fold, is_typo, plain};
use crate::{InputError, KeyError, limits};

crate::words! {
    /// What an effect can change besides a pool.
    Quantity {
        Damage "damage", Soak "soak", Pierce "pierce", Defence "defence", Critical "critical",
        Initiative "initiative", Strain "strain", Wounds "wounds",
    }
}

/// What effects have added to each quantity.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Amounts([i16; Quantity::ALL.len()]);

impl Amounts {
    pub fn add(&mut self, quantity: Quantity, amount: i32) {
        let sum = &mut self.0[quantity as usize];
        *sum = (i32::from(*sum) + amount).clamp(-limits::AMOUNT, limits::AMOUNT) as i16;
    }

    #[must_use]
    pub fn plus(mut self, other: Self) -> Self {
        Quantity::ALL.into_iter().for_each(|each| self.add(each, other[each].into()));
        self
    }
}

impl Index<Quantity> for Amounts {
    type Output = i16;

    fn index(&self, quantity: Quantity) -> &i16 {
        &self.0[quantity as usize]
    }
}

/// A number that may go by the trait's rank.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Scaled {
    base: i32,
    per_rank: i32,
}

impl Scaled {
    fn through(first: i32, second: i32) -> Self {
        Self { base: 2 * first - second, per_rank: second - first }
    }

    pub fn at(self, rank: u16) -> i32 {
        self.base + self.per_rank * i32::from(rank)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Changed {
    /// A part of the pool, as `TraitWords::read_changes` numbers it.
    Pool(u8),
    Quantity(Quantity),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resource<Name> {
    /// One of the ruleset's resources, by its index in `TraitWords::resources`.
    Own(u8),
    Counter(Name),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Circumstance<Name> {
    /// One of the ruleset's circumstances, by its index in `TraitWords::circumstances`.
    Own(u8),
    Has(Name),
    TargetHas(Name),
}

#[derive(Debug, Clone)]
pub struct Effect<Name> {
    /// What `use` calls it, where that isn't its trait's name.
    pub name: Option<Name>,
    /// The least rank of the trait that brings it.
    pub from_rank: u16,
    pub on: Vec<String>,
    pub against: Vec<String>,
    pub frees: Vec<String>,
    /// What `use` takes of the turn, as an index in `TraitWords::efforts`.
    pub effort: Option<u8>,
    pub aim: Option<Targeting>,
    pub roll: Option<UseRoll>,
    /// The outcomes that it causes, each as an index in `TraitWords::outcomes` and a number.
    pub causes: Vec<(u8, Scaled)>,
    /// The circumstances that it depends on, each with whether it must hold or must not.
    pub when: Vec<(Circumstance<Name>, bool)>,
    pub changes: Vec<(Changed, Scaled)>,
    pub gives: Option<Name>,
    pub inflicts: Option<Name>,
    /// How long what it hands out lasts, with any number of rounds or turns.
    pub lasts: (Lasts, Scaled),
    pub is_asked: bool,
    pub cost: Option<(Resource<Name>, Scaled)>,
    pub times: Option<Scaled>,
    pub limit: Option<(Scaled, Lasts)>,
    pub(super) moments: Moments,
}

type Parsed<T> = Result<T, InputError>;

impl<Name> Effect<Name> {
    /// Reads an effect. `name` is called with each trait and counter that the effect mentions.
    pub fn read(
        values: &Values,
        words: &TraitWords,
        mut name: impl FnMut(&str) -> Name,
    ) -> Result<Self, KeyError> {
        let text = |key| values.get(key).and_then(Value::as_str);
        let list = |key| {
            let items = values.get(key).and_then(Value::as_array).into_iter().flatten();
            items.filter_map(Value::as_str)
        };
        let of = |key| move |error: InputError| KeyError::new(key, error.message);
        let on =
            list("on").map(|word| roll(word, words)).collect::<Parsed<_>>().map_err(of("on"))?;
        let when = list("when").map(|text| circumstance(text, words, &mut name));
        let when = when.collect::<Parsed<_>>().map_err(of("when"))?;
        let cost = text("cost").map(|text| cost(text, words, &mut name));
        let times = text("times").map(|text| number(text, 1..=limits::TIMES));
        let changes = text("change").map(|text| changes(text, words));
        let effort = |effort| (0..).zip(words.efforts).find(|(_, word)| **word == effort);
        let causes = list("causes").map(|text| read_outcome(text, words));
        let aim = read_aim(values, words)?;
        let mut effect = Self {
            name: text("name").map(&mut name),
            from_rank: values.get("from_rank").and_then(Value::as_u64).unwrap_or(0) as u16,
            aim,
            roll: read_roll(values, words, aim)?,
            causes: causes.collect::<Parsed<_>>().map_err(of("causes"))?,
            moments: Moments::default(),
            on,
            against: list("against").map(String::from).collect(),
            frees: list("frees").map(String::from).collect(),
            effort: text("use").and_then(effort).map(|(place, _)| place),
            when,
            changes: changes.transpose().map_err(of("change"))?.unwrap_or_default(),
            gives: text("gives").map(&mut name),
            inflicts: text("inflicts").map(&mut name),
            lasts: lasts(text("lasts").unwrap_or("fight")).map_err(of("lasts"))?,
            is_asked: values.get("ask").is_some_and(|ask| ask == true),
            cost: cost.transpose().map_err(of("cost"))?,
            times: times.transpose().map_err(of("times"))?,
            limit: text("limit").map(limit).transpose().map_err(of("limit"))?,
        };
        let on = effect.on.iter().map(|roll| Moments::on(words, roll));
        let against = effect.against.iter().map(|roll| Moments::on(words, roll).against());
        let unrolled =
            [effect.effort.map(|_| Moments::USE), effect.frees.first().map(|_| Moments::FREES)];
        effect.moments = on
            .chain(against)
            .chain(unrolled.into_iter().flatten())
            .fold(effect.moments, Moments::bitor);
        effect.must_do_something(words, text("lasts").is_some()).map(|()| effect)
    }

    /// Refuses an effect with keys that no rule would ever look at.
    fn must_do_something(&self, words: &TraitWords, has_lasts: bool) -> Result<(), KeyError> {
        let (is_rolled, is_freeing) =
            (!self.on.is_empty() || !self.against.is_empty(), !self.frees.is_empty());
        let hands_out = self.gives.is_some() || self.inflicts.is_some();
        let names = || self.on.iter().chain(&self.against);
        let is_only = |word: &str| is_rolled && names().all(|name| name == word);
        let has_no_pool = names().any(|name| words.without_pool.contains(&name.as_str()));
        let is_at_moments =
            is_rolled && names().all(|name| words.without_pool.contains(&name.as_str()));
        let is_of_attacks =
            !self.against.is_empty() || self.on.iter().any(|on| words.is_of_an_attack(on));
        let is_of_attacks = is_of_attacks && names().all(|name| name != "critical");
        let misfit = |(changed, _): &(Changed, Scaled)| {
            let (fits, needs) = match changed {
                Changed::Pool(_) => (is_rolled && !has_no_pool, "a roll that has a pool"),
                Changed::Quantity(Quantity::Damage) => (is_of_attacks, "an attack"),
                Changed::Quantity(Quantity::Pierce) => (
                    is_of_attacks && self.against.is_empty() && self.on != ["damage"],
                    "an attack in `on`",
                ),
                Changed::Quantity(Quantity::Soak) => (
                    is_only("soak") || (self.on.is_empty() && is_of_attacks),
                    "`against = \"attack\"`, with no `on`",
                ),
                Changed::Quantity(Quantity::Defence) => (
                    self.on.is_empty() && is_only("attack"),
                    "`against = \"attack\"`, with no `on`",
                ),
                Changed::Quantity(Quantity::Critical) => {
                    (is_only("critical"), "`critical` in `on` or `against`")
                }
                Changed::Quantity(Quantity::Initiative) => {
                    (is_only("initiative"), "`on = \"initiative\"`")
                }
                Changed::Quantity(Quantity::Strain | Quantity::Wounds) => {
                    (self.effort.is_some(), "`use`")
                }
            };
            (!fits).then_some(needs)
        };
        if [is_rolled, is_freeing, self.effort.is_some()].into_iter().filter(|is| *is).count() != 1
        {
            let message = "an effect needs `on` or `against`, or else `use`, or else `frees`";
            return Err(KeyError::new("on", message));
        }
        if let Some(needs) = self.changes.iter().find_map(misfit) {
            return Err(KeyError::new("change", format!("that change needs {needs}")));
        }
        let mistakes = [
            (
                self.changes.is_empty() && self.causes.is_empty() && !hands_out && !is_freeing,
                "change",
                "this effect does nothing: it needs a `change`, `gives`, `inflicts` or `causes`",
            ),
            (
                self.inflicts.is_some()
                    && self.aim.is_none()
                    && (!is_at_moments || !self.against.is_empty() || is_only("initiative")),
                "inflicts",
                "`inflicts` needs `on = \"hit\"` or a moment like it, or `use` with a `target`",
            ),
            (
                !self.causes.is_empty() && self.effort.is_none() && !is_at_moments,
                "causes",
                "`causes` needs `use`, or a moment that has no roll",
            ),
            (self.effort.is_none() && self.name.is_some(), "name", "`name` needs `use`"),
            (self.effort.is_none() && self.aim.is_some(), "target", "`target` needs `use`"),
            (self.effort.is_none() && self.roll.is_some(), "roll", "`roll` needs `use`"),
            (has_lasts && !hands_out, "lasts", "`lasts` needs `gives` or `inflicts`"),
            (
                self.times.is_some() && !self.is_asked && self.effort.is_none(),
                "times",
                "`times` needs `ask` or `use`",
            ),
            (self.times.is_some() && is_freeing, "times", "`times` doesn't go with `frees`"),
            (
                self.is_asked && self.effort.is_some(),
                "ask",
                "`use` is a choice already, and needs no `ask`",
            ),
        ];
        let mistake = mistakes.into_iter().find(|(is_made, ..)| *is_made);
        mistake.map_or(Ok(()), |(_, key, message)| Err(KeyError::new(key, message)))
    }

    /// Whether `on` names the roll or the skill, of which `Melee (Heavy)` counts as Melee.
    pub fn is_on(&self, name: &str) -> bool {
        let names = |on: &String| {
            name.strip_prefix(on.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        };
        self.on.iter().any(names)
    }

    /// Whether it only changes quantities such as damage.
    pub(super) fn is_only_for_attacks(&self) -> bool {
        self.gives.is_none()
            && self.causes.is_empty()
            && self.changes.iter().all(|(changed, _)| matches!(changed, Changed::Quantity(_)))
    }

    pub fn amounts(&self, rank: u16, times: u8) -> Amounts {
        let mut amounts = Amounts::default();
        for (changed, count) in &self.changes {
            if let Changed::Quantity(quantity) = changed {
                amounts.add(*quantity, count.at(rank) * i32::from(times));
            }
        }
        amounts
    }
}

fn roll(typed: &str, words: &TraitWords) -> Parsed<String> {
    let word = plain(typed);
    if let Some(own) = word.strip_prefix("skill ") {
        return Ok(own.to_owned());
    }
    let (skills, others) = ((words.skills)(), words.rolls.iter().copied().chain(["any"]));
    let is_branch = |skill: &&str| word.split(' ').next() == Some(skill) || word == *skill;
    if skills.iter().any(is_branch) || others.clone().any(|known| known == word) {
        return Ok(word);
    }
    let error = InputError::new(format!("{} isn't a roll or a skill", excerpt(typed)));
    Err(match error.suggest(typed, others.chain(skills)) {
        error if error.meant.is_some() => error,
        error => InputError::new(format!(
            "{}; for a skill of your own, write `skill {word}`",
            error.message
        )),
    })
}

fn circumstance<Name>(
    typed: &str,
    words: &TraitWords,
    mut name: impl FnMut(&str) -> Name,
) -> Parsed<(Circumstance<Name>, bool)> {
    let text = fold(typed);
    let (text, holds) = text.strip_prefix("not ").map_or((&*text, true), |rest| (rest, false));
    let known = (0..).zip(words.circumstances).find(|(_, known)| **known == plain(text));
    let circumstance = match (known, text.strip_prefix("has "), text.strip_prefix("target has ")) {
        (Some((place, _)), ..) => Circumstance::Own(place),
        (_, Some(held), _) => Circumstance::Has(name(held)),
        (.., Some(held)) => Circumstance::TargetHas(name(held)),
        _ => {
            let error = InputError::new(format!("`when` can't be {}", excerpt(typed)));
            return Err(error.suggest(text, words.circumstances.iter().copied()));
        }
    };
    Ok((circumstance, holds))
}

/// `text` with the rank in place of `N`, and ten times it in place of `10N`.
fn ranked(text: &str, rank: i32) -> String {
    let text = fold(text).replace(['\u{2212}', '\u{2013}'], "-");
    let pieces = text.split_inclusive(|c: char| !c.is_alphanumeric()).map(|piece| {
        let (word, end) =
            piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
        let factor = word.strip_suffix('n').and_then(|factor| match factor {
            "" => Some(1),
            factor => factor.parse::<u16>().ok().map(i32::from),
        });
        factor.map_or(piece.to_owned(), |factor| format!("{}{end}", factor * rank))
    });
    pieces.collect()
}

pub(super) fn number(text: &str, range: RangeInclusive<i32>) -> Parsed<Scaled> {
    let [first, second] = [1, 2].map(|rank| ranked(text, rank).parse::<i32>().ok());
    let both = first.filter(|first| range.contains(first)).zip(second);
    both.map(|(first, second)| Scaled::through(first, second)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        InputError::new(format!(
            "expected `N` or a number from {least} to {most}, not {}",
            excerpt(text)
        ))
    })
}

/// Reads `text` at ranks 1 and 2, which shows how each number scales with the rank.
fn changes(text: &str, words: &TraitWords) -> Parsed<Vec<(Changed, Scaled)>> {
    let [first, second] = [1, 2].map(|rank| fixed_changes(&ranked(text, rank), words));
    let scaled = |((changed, first), (_, second))| (changed, Scaled::through(first, second));
    Ok(first?.into_iter().zip(second?).map(scaled).collect())
}

fn fixed_changes(text: &str, words: &TraitWords) -> Parsed<Vec<(Changed, i32)>> {
    let text = text.replace([',', ';'], " , ").replace("+ ", "+").replace("- ", "-");
    let (mut changes, mut of_the_pool) = (Vec::new(), Vec::<&str>::new());
    for word in text.split_whitespace() {
        let Some(quantity) = words.quantities.iter().find(|known| known.word() == plain(word))
        else {
            of_the_pool.push(word);
            continue;
        };
        let amount = of_the_pool.pop().filter(|number| number.starts_with(['+', '-']));
        let amount = amount
            .and_then(|number| number.parse::<i32>().ok())
            .filter(|amount| (-999..=999).contains(amount));
        let how = || InputError::new(format!("say by how much, as `+2 {word}`"));
        changes.push((Changed::Quantity(*quantity), amount.ok_or_else(how)?));
        of_the_pool.push(",");
    }
    let read = (words.read_changes)(&of_the_pool.join(" ")).map_err(|error| {
        let known = words.suggestions.iter().flat_map(|change| change.split(' '));
        let known: Vec<_> =
            known.chain(words.quantities.iter().map(|known| known.word())).collect();
        let slip = of_the_pool
            .iter()
            .filter(|word| !known.contains(word))
            .find_map(|word| Some((word, known.iter().find(|known| is_typo(word, known))?)));
        slip.map_or(error.into(), |(word, meant)| {
            InputError::new(format!("{} isn't something that an effect can change", excerpt(word)))
                .suggest(word, [*meant])
        })
    })?;
    Ok(read.into_iter().map(|(what, count)| (Changed::Pool(what), count)).chain(changes).collect())
}

fn cost<Name>(
    text: &str,
    words: &TraitWords,
    mut name: impl FnMut(&str) -> Name,
) -> Parsed<(Resource<Name>, Scaled)> {
    let how = || {
        InputError::new(format!(
            "a cost is a number and what is paid, as `1 luck`, not {}",
            excerpt(text)
        ))
    };
    let (amount, what) = text.split_once(' ').ok_or_else(how)?;
    let (amount, typed) = (number(amount, 1..=limits::COUNTER)?, plain(what));
    let bare = |name: &str| name.trim_end_matches(" points").trim_end_matches(" point").to_owned();
    let typed = &*bare(&typed);
    let own = (0..).zip(words.resources).map(|(place, known)| (place, bare(&plain(known))));
    match own.clone().find(|(_, known)| known == typed || is_typo(typed, known)) {
        Some((place, known)) if known == typed => Ok((Resource::Own(place), amount)),
        Some((_, known)) => {
            Err(InputError::new(format!("{} can't be paid", excerpt(what)))
                .suggest(typed, [&*known]))
        }
        None => Ok((Resource::Counter(name(what)), amount)),
    }
}

fn limit(text: &str) -> Parsed<(Scaled, Lasts)> {
    let words = plain(text).replace("once", "1").replace("twice", "2");
    let how = || {
        InputError::new(format!(
            "a limit looks like `1 a round` or `2 a fight`, not {}",
            excerpt(text)
        ))
    };
    let mut words =
        words.split(' ').filter(|word| !["a", "an", "per", "each", "times"].contains(word));
    let count = number(words.next().ok_or_else(how)?, 1..=limits::RANK).map_err(|_| how())?;
    match (words.next(), words.next()) {
        (Some("round"), None) => Ok((count, Lasts::Rounds(1))),
        (Some("fight" | "encounter" | "scene"), None) => Ok((count, Lasts::Fight)),
        _ => Err(how()),
    }
}

/// Reads a duration, with its number of rounds or turns, which may scale with the rank.
pub(super) fn lasts(text: &str) -> Parsed<(Lasts, Scaled)> {
    let words = plain(text);
    let counted = |count, lasts: fn(u8) -> Lasts| {
        number(count, 1..=limits::ROUNDS).map(|count| (lasts(count.at(1) as u8), count))
    };
    let mut named = Lasts::NAMED.into_iter();
    match (named.find(|lasts| lasts.spelled() == words), words.split_once(' ')) {
        (Some(lasts), _) => Ok((lasts, Scaled::default())),
        (_, Some((count, "round" | "rounds"))) => counted(count, Lasts::Rounds),
        (_, Some((count, "turn" | "turns"))) => counted(count, Lasts::Turns),
        _ => Err(InputError::new(format!("`lasts` can't be {}", excerpt(text)))
            .suggest(text, ["2 rounds", "next turn", "next check", "fight", "until taken"])),
    }
}
