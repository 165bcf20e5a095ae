//! Pools of d10s: building them line by line, and rolling them.

use destrier_dice::d10::{Outcome, Seen, Tens, Willpower};
use destrier_dice::{MOST_DICE, Pool as _};
use destrier_engine::{Answers, Ask, Offered};

use super::attack::{self, Side};
use super::talents;
use crate::action::Extras;
use crate::prelude::*;

rules! {
    "Dice";
    ROLL: Assumed "dice.roll"
        "Roll a d10 for each point of Attribute + Ability. Each face at or above the difficulty is \
        a success, and each 1 cancels one, down to 0. A roll botches only when no die succeeded \
        and a 1 shows, so 7, 1, 1 at difficulty 6 merely fails. A pool of no dice fails without a \
        roll. `check` makes any roll that no rule calls for: it costs no action and begins no \
        turn, but wound penalties apply to it, unless it is a roll of Willpower or a Virtue.";
    DIFFICULTY: Assumed "dice.difficulty"
        "The difficulty is 6 unless a rule says otherwise. After all modifiers it is never below 2 \
        or above 10.";
    SPECIALTY: Assumed "dice.specialty"
        "With `specialty` on a command, each 10 of its attack roll counts and is rolled again, as \
         often as it comes. A 1 on such a roll cancels nothing. With the option \
         `tens = \"double\"` a 10 counts as two successes instead, and with `\"extra-die\"` a \
        specialty only adds a die.";
    EDITION: Assumed "dice.edition"
        "The option `edition` gives the defaults for these options.\n\n\
        | Option | `revised` | `v20` |\n|---|---|---|\n\
        | `tens` | `again` | `double` |\n\
        | `multiple_actions` | `revised` | `split` |\n\
        | `potence` | `successes` | `dice` |\n\
        | `celerity_dice` | no | yes |\n\
        | `dodge_with` | `dodge` | `athletics` |\n\
        | `wounded_initiative` | no | yes |";
    WILLPOWER: Assumed "dice.willpower"
        "Once a round, a point of Willpower buys one success that no 1 cancels, so the roll can't \
         botch. Put `willpower` on a command for its attack roll, or `[willpower]` before the \
         answer to any roll but damage, soak and fall.";
}

/// Adds dice to a pool and logs why, as in `add_dice!(table, pool, RULE, 3, "Dexterity")`.
macro_rules! add_dice {
    ($table:expr, $pool:expr, $rule:expr, $dice:expr, $($why:tt)+) => {{
        let dice: i16 = $dice;
        $pool.dice += dice;
        let noun = if dice.abs() == 1 { "die" } else { "dice" };
        destrier_engine::because!($table, $rule, "{dice:+} {noun}: {}", format_args!($($why)+));
    }};
}

/// Adds to a pool's difficulty and logs why. It takes the same arguments as `add_dice!`.
macro_rules! add_difficulty {
    ($table:expr, $pool:expr, $rule:expr, $steps:expr, $($why:tt)+) => {{
        let steps: i16 = $steps;
        $pool.difficulty += steps;
        destrier_engine::because!($table, $rule, "{steps:+} difficulty: {}", format_args!($($why)+));
    }};
}

/// The answers to a ruling that `rules_yes` asks.
pub const YES_OR_NO: Answers = Answers::OneOf(&["yes", "no"]);

pub fn rules_yes(table: &mut impl Table, ask: Ask, default: bool) -> Attempt<bool> {
    Ok(table.choose(ask, Offered::ALL, usize::from(!default))? == 0)
}

/// Returns an empty pool at the standard difficulty, on which `who` may spend Willpower.
#[inline]
pub fn pool(fight: &Fight, who: Id) -> Pool {
    let has_point = willpower_left(fight, who) > 0 && !fight.state(who).round.spent_willpower;
    let willpower = if has_point { Willpower::Offered } else { Willpower::Exhausted };
    Pool { tens: fight.options().tens, willpower, ..Pool::new(0, Pool::STANDARD) }
}

#[inline]
pub fn willpower_left(fight: &Fight, who: Id) -> u8 {
    fight.figures(who).willpower.saturating_sub(fight.state(who).willpower_spent)
}

/// Refuses a command's `willpower` where there is none to spend.
pub fn must_have_willpower(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    extras: &Extras,
) -> Attempt {
    if extras.willpower && pool(fight, who).willpower == Willpower::Exhausted {
        let why = match willpower_left(fight, who) {
            0 => "has no Willpower left",
            _ => "has already spent Willpower this round",
        };
        refuse!(table, WILLPOWER, "{} {why}; leave out `willpower`", fight.name(who));
    }
    Ok(())
}

/// Adds the command's modifiers: side, dice, difficulty, specialty and Willpower.
pub fn add_extras(
    fight: &Fight,
    table: &mut impl Table,
    pool: &mut Pool,
    who: Id,
    extras: &Extras,
) -> Attempt {
    let [dice, difficulty] = [extras.changes.dice, extras.changes.difficulty].map(i16::from);
    if let Some(side) = extras.side.filter(|side| *side != Side::Front) {
        add_dice!(table, pool, attack::SIDE, side as i16, "from the {}", side.word());
    }
    if dice != 0 {
        add_dice!(table, pool, GM, dice, "the GM's modifier");
    }
    if difficulty != 0 {
        add_difficulty!(table, pool, GM, difficulty, "the GM's modifier");
    }
    if extras.specialty {
        pool.specialise();
        let does = match pool.tens {
            Tens::Again => "each 10 is rolled again",
            Tens::Double => "each 10 counts twice",
            Tens::ExtraDie => "one extra die",
        };
        because!(table, SPECIALTY, "specialty: {does}");
    }
    if extras.willpower {
        // The `control` roll may have taken the point since the command was checked.
        must_have_willpower(fight, table, who, extras)?;
        pool.willpower = Willpower::Spent;
    }
    Ok(())
}

/// Applies the traits for these `skills` to `pool`, and rolls it.
#[inline(always)]
pub fn roll(
    fight: &mut Fight,
    table: &mut impl Table,
    (ask, skills): (Ask, [&str; 2]),
    mut pool: Pool,
    read: Read,
) -> Attempt<Seen> {
    talents::apply_effects(fight, table, talents::occasion(ask, skills), &mut pool)?;
    throw(fight, table, ask, pool, read)
}

/// Rolls a `pool` that traits have already changed, and spends any Willpower put into it.
pub fn throw(
    fight: &mut Fight,
    table: &mut impl Table,
    ask: Ask,
    mut pool: Pool,
    read: Read,
) -> Attempt<Seen> {
    if pool.size() == 0 {
        note!(
            table,
            ROLL,
            [ask.who],
            "{} has no dice to roll for `{}`",
            fight.name(ask.who),
            ask.topic.word
        );
        let outcome = Outcome { successes: pool.automatic.into(), ..Outcome::default() };
        return Ok(Pool::read(outcome, read));
    }
    pool.dice = pool.dice.min(MOST_DICE as i16);
    let held = pool.target() as i16;
    if held != pool.difficulty {
        because!(table, DIFFICULTY, "difficulty {} counts as {held}", pool.difficulty);
        pool.difficulty = held;
    }
    // A cap as large as the pool is dropped, so that odds can share one distribution.
    let most = if u32::from(read.most) >= pool.size() { u16::MAX } else { read.most };
    let outcome = table.roll(ask, pool, Read { most, ..read })?;
    if outcome.took_willpower() {
        spend_willpower(fight, ask.who);
        let left = willpower_left(fight, ask.who);
        explain!(table, ask, WILLPOWER, "+1 success: a point of Willpower, which leaves {left}");
    }
    Ok(outcome)
}

fn spend_willpower(fight: &mut Fight, who: Id) {
    let (point, limited) = (willpower_left(fight, who).min(1), !fight.is_over());
    let state = fight.state_mut(who);
    state.willpower_spent += point;
    state.round.spent_willpower = limited;
}
