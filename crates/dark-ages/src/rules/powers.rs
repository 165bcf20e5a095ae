//! Traits that are used: their ranges, and their rolls.

use destrier_engine::command::Move;
use destrier_engine::text::{excerpt, fold, plain};
use destrier_engine::traits::{self, Use, UseRoll};
use destrier_engine::{DryRun, InputError, KeyError, Point};

use super::movement::{self, CLOSE};
use super::turn::{self, InTurn, Share};
use super::way::Mover;
use super::{check, dice, harm};
use crate::prelude::*;
use crate::traits::Effort;

rules! {
    "Disciplines and other powers";
    ROLL: Assumed "trait.roll"
        "An effect's `within` is in yards, by default 2, and needs a line of sight. Its `roll` is \
        one or two ratings, as `\"charisma+intimidation\"`, and is asked as `check`. Its \
        `difficulty` is 6, a number, or the sum of one or two of the target's ratings, where \
        `willpower` is the points that he has left. With `resisted` the target then rolls those \
        ratings at 6, and each success cancels one. One that takes an action loses dice as any \
        action does.";
}

pub fn read_range(text: &str) -> Result<u32, InputError> {
    let words = plain(text);
    let yards = words.trim_end_matches(" yards").trim_end_matches(" yard").parse().ok();
    yards.filter(|yards| (1..=10_000).contains(yards) && !text.contains('-')).ok_or_else(|| {
        InputError::new(format!("a range is in yards, as `10 yards`, not {}", excerpt(text)))
    })
}

fn yards_of(range: u32) -> u32 {
    if range == 0 { CLOSE } else { range }
}

pub fn is_within(fight: &Fight, who: Id, other: Id, range: u32) -> bool {
    fight.ground.is_in_reach(fight.state(who).at, fight.state(other).at, yards_of(range))
}

/// Splits `text` into the one or two ratings that it adds up. The second may be empty.
fn ratings(text: &str) -> [String; 2] {
    let (first, second) = text.split_once('+').unwrap_or((text, ""));
    [first, second].map(fold)
}

/// Strips the prefix from a custom Ability, which is written as `skill falconry`.
fn names(ratings: &[String; 2]) -> [&str; 2] {
    ratings.each_ref().map(|name| name.strip_prefix("skill ").unwrap_or(name))
}

fn check_ratings(key: &'static str, text: &str) -> Result<(), KeyError> {
    let is_known = |name: &&String| {
        name.starts_with("skill ") || check::common_ratings().any(|known| known == *name)
    };
    let ratings = ratings(text);
    let given = &ratings[..1 + usize::from(text.contains('+'))];
    given.iter().find(|name| !is_known(name)).map_or(Ok(()), |name| {
        let error = InputError::new(format!("{} isn't an Attribute or an Ability", excerpt(name)));
        Err(KeyError::new(key, error.suggest(name, check::common_ratings()).message))
    })
}

pub fn check_roll(roll: &UseRoll, has_target: bool) -> Result<(), KeyError> {
    check_ratings("roll", &roll.skills)?;
    roll.resisted.iter().try_for_each(|text| check_ratings("resisted", text))?;
    let Some(difficulty) = &roll.difficulty else { return Ok(()) };
    match difficulty.trim().parse::<i64>() {
        Ok(2..=10) => Ok(()),
        Err(_) if has_target => check_ratings("difficulty", difficulty),
        _ => {
            let message = "a difficulty is from 2 to 10, or else the ratings of one target";
            Err(KeyError::new("difficulty", message))
        }
    }
}

/// Builds the pool of a `use`, before traits change it.
pub fn pool(
    fight: &Fight,
    table: &mut impl Table,
    (who, target): (Id, Option<Id>),
    roll: &UseRoll,
    share: Option<Share>,
) -> Pool {
    let mut pool =
        check::pool(fight, table, who, names(&ratings(&roll.skills)), share, ROLL.cite());
    let text = roll.difficulty.as_deref().unwrap_or("6").trim();
    match (text.parse(), target) {
        (Err(_), Some(target)) => {
            let rating = |name| match name {
                "" => 0,
                "willpower" => dice::willpower_left(fight, target).into(),
                name => check::rating(fight, target, name),
            };
            pool.difficulty = names(&ratings(text)).map(rating).iter().sum();
            because!(
                table,
                ROLL,
                "difficulty {}: {}'s {text}",
                pool.difficulty,
                fight.name(target)
            );
        }
        (number, _) => {
            pool.difficulty = number.unwrap_or(Pool::STANDARD);
            because!(table, ROLL, "difficulty {}", pool.difficulty);
        }
    }
    pool
}

/// Makes the roll of a `use`, and returns the successes that are left after any resistance.
pub fn roll(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    target: Option<Id>,
    roll: &UseRoll,
    share: Option<Share>,
) -> Attempt<u32> {
    let (pool, skills) = (pool(fight, table, (who, target), roll, share), ratings(&roll.skills));
    let ask = target.into_iter().fold(check::CHECK.of(who), |ask, target| ask.against(target));
    let successes = dice::roll(fight, table, (ask, names(&skills)), pool, Read::SUCCESSES)?;
    match target.zip(roll.resisted.as_deref()).filter(|(target, _)| !fight.is_out(*target)) {
        Some((target, resisted)) => {
            let resisted = ratings(resisted);
            let resistance = (names(&resisted), Pool::STANDARD, ROLL.cite());
            check::resist(fight, table, target, resistance, successes.successes()).map(u32::from)
        }
        None => Ok(successes.successes().into()),
    }
}

pub fn use_trait(fight: &mut Fight, table: &mut impl Table, who: Id, used: Use) -> Attempt {
    harm::must_be_up(fight, table, who)?;
    let mut source = traits::may_use(fight, table, who, used)?;
    let mut share = None;
    if source.effect(fight).effort == Some(Effort::Action as u8) {
        let in_turn = InTurn::enter(fight, table, who)?;
        turn::may_act(fight, table, who)?;
        if !in_turn.goes_ahead(fight, table)? {
            return Ok(());
        }
        share = Some(turn::spend_action(fight, who));
        // The `control` roll may have taken the Willpower that was to pay for it.
        source = traits::may_use(fight, table, who, used)?;
    }
    // A `use` changes no quantity in these rules, so the amounts that it returns are dropped.
    traits::carry_out(fight, table, source, used, share).map(drop)
}

/// Returns whether `who` could make this use of a trait in this turn, and the move that it needs
/// first.
pub fn way_into_range(fight: &Fight, who: Id, used: Use) -> Option<Option<Move<Point>>> {
    if traits::may_use(fight, &mut DryRun, who, used).is_ok() {
        return Some(None);
    }
    let source = traits::usable(fight, who).into_iter().find(|it| it.title(fight) == used.word)?;
    let yards = yards_of(source.effect(fight).aim?.within);
    let mover = Mover::new(fight, who);
    let route = mover.way_to(used.target?, yards).filter(|route| route.yards > 0)?;
    let way = Move::To(route.to);
    movement::may_go(fight, &mut DryRun, who, way, false).ok()?;
    let mut moved = fight.clone();
    moved.relocate(who, route.to);
    let is_allowed = traits::may_use(&moved, &mut DryRun, who, used).is_ok();
    (is_allowed && !fight.state(who).is_behind).then_some(Some(way))
}
