//! Blood, and what it buys.

use super::turn::{CELERITY, InTurn, MOST_ACTIONS};
use super::{harm, movement};
use crate::options::Potence;
use crate::prelude::*;

rules! {
    "Blood";
    POOL: Assumed "blood.pool"
        "`generation` gives `blood_pool` and `blood_per_turn`, or you can set them directly, as \
        for a ghoul. `blood` is what is left. Spending more than that, or more than a round \
        allows, is refused. For a fighter with no pool, you keep track of blood yourself. Thin \
        blood does less: the 14th generation can't spend its last 2 points, the 15th its last 4, \
        and the 16th its last 6, and those two pay 2 points for the effect of 1.\n\n\
        | Generation | Pool | In a round |\n|---|---|---|\n\
        | 13 to 16 | 10 | 1 |\n| 12 | 11 | 1 |\n| 11 | 12 | 1 |\n| 10 | 13 | 1 |\n| 9 | 14 | 2 |\n\
        | 8 | 15 | 3 |\n| 7 | 20 | 4 |\n| 6 | 30 | 6 |\n| 5 | 40 | 8 |\n| 4 | 50 | 10 |";
    MEND: Assumed "blood.mend"
        "`mend N` is an action, in which N blood points heal N health levels: lethal before \
        bashing, and never aggravated.";
    RAISE: Assumed "blood.raise"
        "`raise strength N` takes no action, and adds N dots for N blood until the fight ends. \
        Dexterity and Stamina are raised in the same way. The limit is 6, or 7 in the 7th \
        generation, and one more for each generation before that. An Attribute can go above the \
        limit, up to 10, but those dots fade three rounds after the round in which the last of \
        them was added.";
    POTENCE: Assumed "blood.potence"
        "Each dot of Potence adds a success to any roll of Strength, as it does to damage. With the \
        option `potence = \"dice\"` it adds a die instead. Then the command `potence` spends 1 blood to \
        make them successes for the round.";
}

const HIGHEST_ATTRIBUTE: u8 = 10;
const SURGE_ROUNDS: u8 = 3;

/// Returns a generation's blood pool, and the most blood that it can spend in a round.
pub fn of_generation(generation: u8) -> (u8, u8) {
    const FROM_THE_FOURTH: [(u8, u8); 9] =
        [(50, 10), (40, 8), (30, 6), (20, 4), (15, 3), (14, 2), (13, 1), (12, 1), (11, 1)];
    FROM_THE_FOURTH.get(usize::from(generation.saturating_sub(4))).copied().unwrap_or((10, 1))
}

/// Returns the blood that `who` has left, or `None` if he has no blood pool.
pub fn left(fight: &Fight, who: Id) -> Option<u8> {
    fight.figures(who).blood_pool.map(|pool| pool.saturating_sub(fight.state(who).blood_spent))
}

/// Returns how many points thin blood can't spend, and how many it pays for the effect of one.
fn thin_blood_costs(fight: &Fight, who: Id) -> (u8, u8) {
    let steps = fight.figures(who).generation.map_or(0, |generation| generation.saturating_sub(13));
    (2 * steps, if steps > 1 { 2 } else { 1 })
}

/// Returns the blood that `who` can use while he `keeps` some back, or `None` without a pool.
pub fn usable(fight: &Fight, who: Id, keeps: u8) -> Option<u8> {
    let (idle, price) = thin_blood_costs(fight, who);
    left(fight, who).map(|left| left.saturating_sub(idle.max(keeps)) / price)
}

/// Returns the blood that the computer is willing to spend: all but a third of the pool.
pub fn to_spare(fight: &Fight, who: Id) -> u8 {
    fight.figures(who).blood_pool.and_then(|pool| usable(fight, who, pool / 3)).unwrap_or(0)
}

/// Returns how much more blood `who` may spend in this round.
pub fn allowance(fight: &Fight, who: Id) -> u8 {
    fight.figures(who).blood_per_turn.unwrap_or(1).saturating_sub(fight.state(who).round.blood)
}

fn must_have(fight: &Fight, table: &mut impl Table, who: Id, blood: u32) -> Attempt {
    if let Some(usable) = usable(fight, who, 0).filter(|usable| blood > (*usable).into()) {
        let thin = if left(fight, who) == Some(usable) { "" } else { " that thin blood can use" };
        refuse!(
            table,
            POOL,
            "that takes {blood} blood, and {} has {usable}{thin}",
            fight.name(who)
        );
    }
    Ok(())
}

pub fn may_spend(fight: &Fight, table: &mut impl Table, who: Id, blood: u32) -> Attempt {
    let allowed = allowance(fight, who);
    if left(fight, who).is_some() && blood > allowed.into() && !fight.is_over() {
        refuse!(
            table,
            POOL,
            "that takes {blood} blood, and {} can spend {allowed} more in this round",
            fight.name(who)
        );
    }
    must_have(fight, table, who, blood)
}

/// Takes blood from the pool, ignoring the round's limit, and returns how many points took effect.
pub fn draw(fight: &mut Fight, who: Id, blood: u32) -> u8 {
    let (price, left) = (thin_blood_costs(fight, who).1, left(fight, who).unwrap_or(0));
    let drawn = blood.saturating_mul(price.into()).min(left.into()) as u8;
    fight.state_mut(who).blood_spent += drawn;
    drawn / price
}

pub fn spend(fight: &mut Fight, who: Id, blood: u32) {
    let drawn = draw(fight, who, blood);
    if !fight.is_over() {
        let round = &mut fight.state_mut(who).round;
        round.blood = round.blood.saturating_add(drawn);
    }
}

pub fn tell_cost(fight: &Fight, table: &mut impl Table, who: Id, blood: u8) {
    let blood = blood.saturating_mul(thin_blood_costs(fight, who).1);
    match left(fight, who) {
        Some(left) => note!(table, POOL, [who], "{blood} blood, which leaves {left}"),
        None => note!(
            table,
            POOL,
            [who],
            "{blood} blood, to track yourself: {} has no blood pool",
            fight.name(who)
        ),
    }
}

fn pay(fight: &mut Fight, table: &mut impl Table, who: Id, blood: u8) {
    spend(fight, who, blood.into());
    tell_cost(fight, table, who, blood);
}

pub fn celerity(fight: &mut Fight, table: &mut impl Table, who: Id, more: u8) -> Attempt {
    harm::must_be_up(fight, table, who)?;
    let (name, total) = (fight.name(who), fight.state(who).round.celerity + more);
    if total > MOST_ACTIONS {
        reject!(table, CELERITY, "Celerity gives at most {MOST_ACTIONS} actions in a round");
    }
    note!(table, CELERITY, [who], "{name} gains {}", counted(more, "action", "actions"));
    if let Some(rating) = fight.figures(who).celerity {
        if total > rating {
            refuse!(
                table,
                CELERITY,
                "{name} has Celerity {rating}, which is too low for {total} extra actions in one round"
            );
        }
        must_have(fight, table, who, more.into())?;
        draw(fight, who, more.into());
        tell_cost(fight, table, who, more);
    }
    if !fight.is_over() {
        fight.state_mut(who).round.celerity = total;
    }
    Ok(())
}

/// Returns the dots of Celerity that add to Dexterity.
#[inline]
pub fn unspent_celerity(fight: &Fight, who: Id) -> i16 {
    let dots = fight.options().celerity_dice.then(|| fight.figures(who).celerity).flatten();
    dots.map_or(0, |dots| dots.saturating_sub(fight.state(who).round.celerity).into())
}

/// Returns the levels that blood could heal.
pub fn mendable(fight: &Fight, who: Id) -> u8 {
    let track = fight.state(who).track;
    track.of(Harm::Lethal) + track.of(Harm::Bashing)
}

pub fn mend(fight: &mut Fight, table: &mut impl Table, who: Id, levels: u8) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    may_spend(fight, table, who, levels.into())?;
    if levels > mendable(fight, who) {
        let has = counted(mendable(fight, who), "level", "levels");
        reject!(table, MEND, "{} has {has} of lethal and bashing damage to mend", fight.name(who));
    }
    if movement::takes_action(fight, table, who, "mend", in_turn)? {
        let track = &mut fight.state_mut(who).track;
        let lethal = track.erase(Harm::Lethal, levels.into());
        let bashing = track.erase(Harm::Bashing, u16::from(levels) - lethal);
        note!(
            table,
            MEND,
            [who],
            "{} mends {lethal} lethal and {bashing} bashing",
            fight.name(who)
        );
        pay(fight, table, who, levels);
        // The GM may have forced a fighter who is out to mend, which can bring him back.
        harm::update_out(fight, table, who);
    }
    Ok(())
}

/// Returns the highest rating at which blood can keep an Attribute for a whole fight.
fn limit(fight: &Fight, who: Id) -> u8 {
    6 + fight.figures(who).generation.map_or(0, |generation| 8_u8.saturating_sub(generation))
}

/// Returns the dots that blood can still add for the whole fight.
pub fn dots_below_limit(fight: &Fight, who: Id, attribute: Physical) -> u8 {
    limit(fight, who).saturating_sub(fight.attribute(who, attribute) as u8)
}

/// Returns the dots that blood has added past the limit.
fn past_the_limit(fight: &Fight, who: Id, attribute: Physical) -> u8 {
    let past = (fight.attribute(who, attribute) as u8).saturating_sub(limit(fight, who));
    past.min(fight.state(who).raised[attribute as usize])
}

/// Starts the count of rounds for any dots that are past the limit.
pub fn begin_surge(fight: &mut Fight, who: Id) {
    let is_past = Physical::ALL.into_iter().any(|it| past_the_limit(fight, who, it) > 0);
    fight.state_mut(who).surge = if is_past { SURGE_ROUNDS + 1 } else { 0 };
}

/// Counts off a round for the dots that are past the limit, and removes them after the last.
pub fn count_down_surge(fight: &mut Fight, table: &mut impl Table, who: Id) {
    fight.state_mut(who).surge -= 1;
    if fight.state(who).surge == 0 {
        for attribute in Physical::ALL {
            fight.state_mut(who).raised[attribute as usize] -=
                past_the_limit(fight, who, attribute);
        }
        note!(table, RAISE, [who], "the dots that {} raised past the limit fade", fight.name(who));
    }
}

pub fn raise(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    attribute: Physical,
    dots: u8,
) -> Attempt {
    harm::must_be_up(fight, table, who)?;
    let (name, word) = (fight.name(who), attribute.word());
    let (lasting, room) = (
        dots_below_limit(fight, who, attribute),
        HIGHEST_ATTRIBUTE.saturating_sub(fight.attribute(who, attribute) as u8),
    );
    if dots > room {
        refuse!(table, RAISE, "{name} can raise {word} by only {room} more");
    }
    may_spend(fight, table, who, dots.into())?;
    let raised = &mut fight.state_mut(who).raised[attribute as usize];
    *raised = raised.saturating_add(dots).min(15);
    if dots > lasting {
        begin_surge(fight, who);
    }
    let (name, rating) = (fight.name(who), fight.attribute(who, attribute));
    let lasts = if dots > lasting { "for three more rounds" } else { "until the fight ends" };
    note!(table, RAISE, [who], "{name} has {word} {rating} {lasts}");
    pay(fight, table, who, dots);
    Ok(())
}

/// Adds Potence to a roll of Strength. Its successes are cited by `rule`.
#[inline(always)]
pub fn add_potence(fight: &Fight, table: &mut impl Table, pool: &mut Pool, who: Id, rule: Cite) {
    let dots @ 1.. = fight.figures(who).potence else { return };
    if fight.options().potence == Potence::Successes || fight.state(who).round.potence {
        pool.automatic = dots;
        because!(table, rule, "{dots:+} to the successes: Potence");
    } else {
        add_dice!(table, pool, POTENCE, dots.into(), "Potence");
    }
}

pub fn may_call_on_potence(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    let name = fight.name(who);
    if fight.figures(who).potence == 0 {
        reject!(table, POTENCE, "{name} has no Potence");
    } else if fight.options().potence == Potence::Successes || fight.state(who).round.potence {
        reject!(table, POTENCE, "{name} already gets automatic successes from Potence");
    }
    may_spend(fight, table, who, 1)
}

pub fn potence(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    harm::must_be_up(fight, table, who)?;
    may_call_on_potence(fight, table, who)?;
    fight.state_mut(who).round.potence = true;
    note!(
        table,
        POTENCE,
        [who],
        "{} gets automatic successes from Potence this round",
        fight.name(who)
    );
    pay(fight, table, who, 1);
    Ok(())
}
