//! Critical Injuries, to people and to mounts. `injury` has the table.

use destrier_engine::traits::{self, Lasts, Quantity, Token};
use destrier_engine::{Ask, Die};

use super::attack::Attack;
use super::dice::{AVERAGE, Check};
use super::injury::{self, Criticals, Injury, OwnRow};
use super::{collapse, harm, seat};
use crate::forms::WORST_CRITICAL;
use crate::prelude::*;
use crate::skill::Characteristic::{Agility, Brawn, Cunning, Intellect, Presence, Willpower};

rules! {
    "Critical Injuries";
    TABLE: Assumed "critical.table" injury::RULE;
    STUMBLE: Book "critical.stumble"
        "On a mount, a roll of 11–15 is a stumble: its rider makes an Average `seat` check or \
        falls. *Reading:* a roll of 41–45 (prone) on a ridden mount or its rider is one too.";
    LEG: Book "critical.leg"
        "On a mount, a roll of 96–105 is a `broken-leg`. A horse is then `lost`, and neither \
        `tend` nor magic saves it. *Reading:* it collapses at once. *Assumed:* a mount of another \
        species goes on at half its Speed, rounded up.";
    WHEN_OUT: Assumed "critical.when-out"
        "With the option `critical_when_out`, a hero who is taken out by Wounds also suffers a \
        Critical Injury. It is rolled under the name of the attacker whose hit did it, or else \
        under his own.";
    OWN: Assumed "critical.own"
        "A `[[critical]]` row replaces the built-in ones for the rolls `from` one number `to` \
        another. Its `text` is shown, and any trait that it `gives` is held until the injury is \
        healed. On a mount, `critical.stumble` and `critical.leg` still apply to their rolls.";
}

pub static CRITICAL: Topic = Topic::roll("critical", "Roll the Critical Injury");

/// What each thing that worsens the roll adds to it.
const WORSE: i16 = 10;
/// How long someone who is dying has left: this round and the next.
pub const DYING_ROUNDS: u8 = 2;
const ACTION_STRAIN: u32 = 2;

/// Inflicts a hit's one Critical Injury. `bought` is how many times `critical` was bought.
pub fn inflict(fight: &mut Fight, table: &mut impl Table, attack: &Attack, bought: u8) -> Attempt {
    let target = attack.target;
    if harm::is_group(fight, target) {
        let name = fight.name(target);
        explain!(table, attack.ask(), harm::GROUP, "the Critical Injury takes out one of {name}");
        harm::wound(
            fight,
            table,
            target,
            fight.figures(target).wound_points.into(),
            attack.as_cause(),
        );
        return harm::aftermath(fight, table, target);
    }
    roll_for(fight, table, target, Some(attack), bought)?;
    harm::aftermath(fight, table, target)
}

/// Rolls the injury that `who` is owed for going out, if any.
#[inline(always)]
pub fn when_out(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    attack: Option<&Attack>,
) -> Attempt {
    if !fight.state(who).has(Marks::OWES_CRITICAL) {
        return Ok(());
    }
    fight.state_mut(who).marks.remove(Marks::OWES_CRITICAL);
    if fight.is(who, Conditions::DEAD) {
        return Ok(());
    }
    because!(table, WHEN_OUT, "{} has been taken out by Wounds", fight.name(who));
    roll_for(fight, table, who, attack, 1)
}

fn roll_for(
    fight: &mut Fight,
    table: &mut impl Table,
    target: Id,
    attack: Option<&Attack>,
    bought: u8,
) -> Attempt {
    let earlier = fight.state(target).criticals.rolls().count() as u8;
    let mut plus = 0;
    let worsenings = [
        (earlier, "earlier Critical Injuries"),
        (attack.map_or(0, |attack| attack.weapon.vicious), "Vicious"),
        (bought.saturating_sub(1), "more Boons spent on the Critical Injury"),
    ];
    for (times, why) in worsenings.into_iter().filter(|(times, _)| *times > 0) {
        plus += WORSE * i16::from(times);
        because!(table, TABLE, "+{}: {why}", WORSE * i16::from(times));
    }
    let unaided = || Occasion { word: "critical", target: Some(target), ..Occasion::of(target) };
    let occasion = |_: &Fight| attack.map_or_else(unaided, |attack| attack.occasion("critical"));
    plus += traits::apply_effects(fight, table, occasion, |_, _| ())?[Quantity::Critical];
    let ask = CRITICAL.of(occasion(fight).roller).against(target);
    let rows = if fight.own_injuries.is_empty() { injury::ROWS } else { &[] };
    let roll = table.die(ask, Die { sides: 100, plus, least: 1, rows })?;
    let roll = roll.clamp(1, WORST_CRITICAL.into()) as u8;
    let describe = || injury::describe(fight, target, roll);
    let words = || format!("suffers a Critical Injury ({})", injury::name_in(describe()));
    report!(table, Event::Injured { who: target, words: words() });
    if OwnRow::of(fight, fight.figures(target), roll).is_some() {
        explain!(table, ask, OWN, "{}: {}", fight.name(target), describe());
        fight.state_mut(target).criticals.push(roll, true);
        give_what_injuries_give(fight, target);
        Ok(())
    } else if fight.is_mount(target) {
        injure_mount(fight, table, ask, target, roll)
    } else {
        explain!(table, ask, TABLE, "{}: {}", fight.name(target), describe());
        fight.state_mut(target).criticals.push(roll, false);
        suffer(fight, table, target, Injury::of(roll))
    }
}

fn give_what_injuries_give(fight: &mut Fight, who: Id) {
    let gives = |roll| OwnRow::of(fight, fight.figures(who), roll)?.gives;
    let given = fight.state(who).criticals.rolls().filter_map(gives);
    let given: Vec<_> =
        given.map(|(word, rank)| Token::on_bearer(word, rank, Lasts::UntilHealed)).collect();
    fight.roster.edit_tokens(who, |tokens| {
        tokens.retain(|token| token.lasts != Lasts::UntilHealed);
        tokens.extend(given);
    });
}

fn injure_mount(
    fight: &mut Fight,
    table: &mut impl Table,
    ask: Ask,
    mount: Id,
    roll: u8,
) -> Attempt {
    let injury = Injury::of(roll);
    let rule = match injury {
        Injury::Drops => STUMBLE.cite(),
        Injury::Floored => STUMBLE.reading(),
        _ if injury.is_limb() => LEG.cite(),
        _ => TABLE.cite(),
    };
    explain!(table, ask, rule, "{}: {}", fight.name(mount), injury.text_on_mount());
    let is_fatal = injury == Injury::Dead || (injury.is_limb() && fight.figures(mount).is_horse);
    if is_fatal && collapse::riding_group(fight, mount).is_some() {
        // The injury kills one of the group's mounts, so it isn't recorded on the rest.
        return collapse::go_down(fight, table, mount);
    }
    fight.state_mut(mount).criticals.push(roll, false);
    match injury {
        Injury::Drops => stumble(fight, table, mount, rule),
        Injury::Floored => {
            harm::strain(fight, table, mount, 1, Cause::Injury);
            harm::aftermath(fight, table, mount)?;
            stumble(fight, table, mount, rule)
        }
        _ if injury.is_limb() => {
            break_leg(fight, table, mount);
            Ok(())
        }
        _ if injury.affects_mounts() => suffer(fight, table, mount, injury),
        _ => Ok(()),
    }
}

/// Applies an injury's immediate effect. Other rules read its lasting effects from the list.
fn suffer(fight: &mut Fight, table: &mut impl Table, who: Id, injury: Injury) -> Attempt {
    let state = fight.state_mut(who);
    match injury {
        Injury::Scratch => harm::strain(fight, table, who, 1, Cause::Injury),
        Injury::ActsLast => state.marks.insert(Marks::ACTS_LAST_NEXT),
        Injury::Drops => state.holds = None,
        Injury::Slowed => state.marks.insert(Marks::SLOWED),
        Injury::BaneOnce => state.next_banes = state.next_banes.saturating_add(1),
        Injury::Staggered => state.marks.insert(Marks::STAGGERED),
        Injury::HarderOnce => state.next_difficulty = state.next_difficulty.saturating_add(1),
        Injury::Floored => {
            if fight.astride(who).is_none() {
                fight.state_mut(who).conditions.insert(Conditions::PRONE);
            }
            harm::strain(fight, table, who, 1, Cause::Injury);
            harm::aftermath(fight, table, who)?;
            let why = (STUMBLE.reading(), "a blow that would knock down someone on foot");
            seat::keep(fight, table, who, AVERAGE, why)?;
        }
        Injury::Dying if state.dying == 0 => {
            state.dying = DYING_ROUNDS;
            note!(
                table,
                TABLE,
                [who],
                "{} will die unless the injury is healed in time; {}",
                fight.name(who),
                cure(fight, who)
            );
        }
        Injury::Dead => kill(fight, table, who),
        _ => {}
    }
    Ok(())
}

pub fn stumble(fight: &mut Fight, table: &mut impl Table, mount: Id, rule: Cite) -> Attempt {
    let mut astride = [fight.rider(mount), fight.pillion(mount)].into_iter().flatten();
    astride.try_for_each(|who| seat::keep(fight, table, who, AVERAGE, (rule, "the mount stumbles")))
}

pub fn break_leg(fight: &mut Fight, table: &mut impl Table, mount: Id) {
    fight.state_mut(mount).conditions.insert(Conditions::BROKEN_LEG);
    if fight.figures(mount).is_horse {
        announce!(
            table,
            LEG,
            "{} is a horse with a broken leg, and can't be saved",
            fight.name(mount)
        );
        fight.state_mut(mount).conditions.insert(Conditions::LOST);
        harm::put_out(fight, table, mount);
    } else {
        note!(table, LEG.assumed(), [mount], "{} on at half Speed", fight.does(mount, "goes"));
    }
}

fn kill(fight: &mut Fight, table: &mut impl Table, who: Id) {
    let state = fight.state_mut(who);
    state.conditions.insert(Conditions::DEAD);
    state.dying = 0;
    harm::put_out(fight, table, who);
    harm::report_going_out(fight, table, who, || Event::went_out(who, "dead", "dies"));
}

/// Replaces the Critical Injuries of `who` for the GM, and applies only their lasting effects.
pub fn carry(fight: &mut Fight, table: &mut impl Table, who: Id, criticals: Criticals) {
    let is_mount = fight.is_mount(who);
    let state = fight.state_mut(who);
    let before = std::mem::replace(&mut state.criticals, criticals);
    let passing = [
        (Injury::ActsLast, Marks::ACTS_LAST | Marks::ACTS_LAST_NEXT),
        (Injury::Slowed, Marks::SLOWED),
        (Injury::Staggered, Marks::STAGGERED),
    ];
    for (_, marks) in passing.into_iter().filter(|(injury, _)| !criticals.has(*injury)) {
        state.marks.remove(marks);
    }
    state.next_banes = state.next_banes.min(criticals.count(Injury::BaneOnce) as u8);
    state.next_difficulty = state.next_difficulty.min(criticals.count(Injury::HarderOnce) as u8);
    state.dying = match (before.has(Injury::Dying), criticals.has(Injury::Dying)) {
        (_, false) => 0,
        (false, true) => DYING_ROUNDS,
        (true, true) => state.dying,
    };
    let has_limb = |criticals: Criticals| is_mount && criticals.injuries().any(Injury::is_limb);
    match (has_limb(before), has_limb(criticals)) {
        (true, false) => state.conditions.remove(Conditions::BROKEN_LEG),
        (false, true) => break_leg(fight, table, who),
        _ => {}
    }
    give_what_injuries_give(fight, who);
    if criticals.has(Injury::Dead) && !before.has(Injury::Dead) {
        kill(fight, table, who);
    }
}

/// Adds what the injuries of `who` do to a check that he rolls.
pub fn hinder(fight: &mut Fight, table: &mut impl Table, who: Id, check: &mut Check) {
    if fight.state(who).criticals.is_empty() || fight.is_mount(who) {
        return;
    }
    let state = fight.state_mut(who);
    for injury in state.criticals.injuries() {
        match (injury, check.characteristic) {
            (Injury::BaneOnce, _) if state.next_banes > 0 => {
                state.next_banes -= 1;
                check.banes += 1;
            }
            (Injury::HarderOnce, _) if state.next_difficulty > 0 => {
                state.next_difficulty -= 1;
                check.difficulty += 1;
            }
            (Injury::HarderWits, Intellect | Cunning)
            | (Injury::HarderNerve, Presence | Willpower)
            | (Injury::HarderBody, Brawn | Agility)
            | (Injury::HarderAlways, _) => check.difficulty += 1,
            (Injury::BaneAlways | Injury::Maimed, _) => check.banes += 1,
            (Injury::NoBoons, _) if check.boons > 0 => check.boons = 0,
            (Injury::Blind, _) => check.upgrades += 2,
            _ => continue,
        }
        because!(table, TABLE, "{}", injury.text());
    }
}

/// The Strain that an action begun now costs. An injury taken during it adds nothing.
#[inline]
pub fn action_strain(fight: &Fight, who: Id) -> u32 {
    ACTION_STRAIN * fight.state(who).criticals.count(Injury::Spent)
}

/// Pays the `action_strain` of an action that is over.
pub fn pay_action_strain(fight: &mut Fight, table: &mut impl Table, who: Id, strain: u32) {
    if strain > 0 && !fight.is_over() {
        note!(table, TABLE, [who], "the action costs {} {strain} Strain", fight.name(who));
        harm::strain(fight, table, who, strain, Cause::Effort);
    }
}

/// Applies bleeding as a turn begins. Returns false if that takes `who` out.
#[inline(always)]
pub fn bleed(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt<bool> {
    let loss = fight.state(who).criticals.count(Injury::Bleeding);
    if loss == 0 || fight.is_out(who) {
        return Ok(true);
    }
    note!(
        table,
        TABLE,
        [who],
        "{}: {} and {loss} Strain",
        fight.does(who, "bleeds"),
        harm::wounds(loss)
    );
    harm::wound(fight, table, who, loss, Cause::Bleeding);
    harm::strain(fight, table, who, loss, Cause::Bleeding);
    // This is read before the collapse, which puts a group's mount back on its feet.
    let stays_up = !fight.is_out(who);
    harm::aftermath(fight, table, who)?;
    Ok(stays_up)
}

/// The command that saves someone who is dying.
fn cure(fight: &Fight, who: Id) -> String {
    let place = fight.state(who).criticals.injuries().position(|injury| injury == Injury::Dying);
    format!("`heal {} critical {}`", fight.typed(who), place.unwrap_or(0) + 1)
}

/// Counts down the rounds of someone who is dying.
pub fn count_down_dying(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    match fight.state(who).dying {
        0 => Ok(()),
        _ if fight.is(who, Conditions::DEAD) => Ok(()),
        1 => {
            announce!(table, TABLE, "{}", fight.does(who, "dies"));
            kill(fight, table, who);
            harm::aftermath(fight, table, who)
        }
        rounds => {
            let (dies, cure) = (fight.does(who, "dies"), || cure(fight, who));
            note!(
                table,
                TABLE,
                [who],
                "{dies} at the end of this round, unless healed; {}",
                cure()
            );
            fight.state_mut(who).dying = rounds - 1;
            Ok(())
        }
    }
}
