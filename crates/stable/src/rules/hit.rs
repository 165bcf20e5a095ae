//! What a hit does, in the order that `attack.damage` gives.

use destrier_dice::narrative::{Read, Seen};
use destrier_engine::traits::{self, Quantity, TraitRules};

use super::attack::{Attack, DAMAGE, Jousting, Rolled, SPEND};
use super::banes::Banes;
use super::dice::{AVERAGE, SEVERE};
use super::spend::{self, Blow, Item, Purchases};
use super::{
    control, critical, harm, joust, lance, outcomes, qualities, seat, talent_attacks, target,
};
use crate::prelude::*;

/// All that is left to know of an attack once its Wounds are dealt and its Boons spent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Landed {
    bought: Purchases,
    /// The hit's Successes, capped at the most that any purchase uses. A miss has none.
    successes: u16,
    /// The rider whom Knockdown or Ensnare may unseat: the target, or the target's rider.
    rider: Option<Id>,
    pub breaks_lance: bool,
    is_riposted: bool,
    /// The damage after soak. This and `soak` are 0 unless `linked` was bought.
    dealt: u16,
    soak: u16,
    banes: Banes,
}

/// Gives an attack its `damage` and `wounds` in JSON.
pub fn record(table: &mut impl Table, attack: &Attack, damage: u32, wounds: u32) {
    table.narrate(|ledger| {
        ledger.amend(attack.ask(), "damage", damage);
        ledger.amend(attack.ask(), "wounds", wounds);
    });
}

/// Deals the Wounds, and spends the Boons. `None` for a miss that leaves nothing to follow.
#[inline(always)]
pub fn land(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    rolled: Rolled,
) -> Attempt<Option<Landed>> {
    if rolled.outcome.passed() {
        land_hit(fight, table, attack, rolled).map(Some)
    } else {
        land_a_miss(fight, table, attack, rolled.outcome)
    }
}

/// Widens `read` to everything that [`land_a_miss`] needs.
pub fn read_of_a_miss(fight: &Fight, attack: &Attack, read: Read) -> Read {
    match spend::is_open_to_a_miss(fight, attack) {
        true => Read { successes: read.successes, ..Read::WHOLE },
        false => read,
    }
}

/// Spends the Boons of an attack that deals no damage, if anything can be bought.
#[inline(always)]
pub fn land_a_miss(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    outcome: Seen,
) -> Attempt<Option<Landed>> {
    if !spend::is_open_to_a_miss(fight, attack) {
        return Ok(None);
    }
    let bought = spend::spend(fight, table, attack, outcome, Blow::Missed)?;
    Ok(Some(Landed { bought, banes: Banes::of(fight, outcome, false), ..Landed::default() }))
}

/// The target's soak against `hit`, and what Pierce leaves of it.
fn soak(fight: &Fight, attack: &Attack, hit: Rolled) -> (u16, u16) {
    let full = fight.figures(attack.target).soak.saturating_add_signed(hit.soak);
    (full, pierced(fight, attack.target, full, pierce(attack, hit)))
}

fn pierced(fight: &Fight, target: Id, soak: u16, pierce: u16) -> u16 {
    if fight.power(target, Power::Reinforced) > 0 { soak } else { soak.saturating_sub(pierce) }
}

/// Deals a hit that `rule` grants with no roll, and so with no Boons to spend.
pub fn outright(
    fight: &mut Fight,
    table: &mut impl Table,
    blow: &Attack,
    damage: u32,
    rule: Cite,
) -> Attempt {
    let target = blow.target;
    let soak = pierced(fight, target, fight.figures(target).soak, blow.weapon.pierce.into());
    let (wounds, takes) = (damage.saturating_sub(soak.into()), fight.does(target, "takes"));
    let weapon = blow.weapon_name(fight);
    note!(
        table,
        rule,
        [blow.by, target],
        "{takes} {} from {weapon}: {damage} damage less soak {soak}",
        harm::wounds(wounds)
    );
    report!(table, blow.declared());
    report!(table, Event::Hit { who: blow.owner, target });
    control::hurt(fight, table, target, wounds, blow.as_cause());
    critical::when_out(fight, table, target, Some(blow))?;
    harm::aftermath(fight, table, target)?;
    control::check(fight, table, target, Some(blow.by))
}

fn pierce(attack: &Attack, hit: Rolled) -> u16 {
    u16::from(attack.weapon.pierce).saturating_add_signed(hit.pierce)
}

/// Applies traits such as Parry to `hit`. Also returns whether they lowered its damage.
#[inline(always)]
fn after_traits(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    hit: Rolled,
) -> Attempt<(Rolled, bool)> {
    let occasion = |fight: &Fight| {
        let mut occasion = attack.occasion("hit");
        occasion.situation.harm = hit.damage.saturating_sub(soak(fight, attack, hit).1.into());
        occasion
    };
    if fight.roster.has_no_traits() {
        return Ok((hit, false));
    }
    let amounts = traits::apply_effects(fight, table, occasion, |_, _| ())?;
    let damage = hit.damage + talent_attacks::luck(fight, table, attack);
    let hit = Rolled {
        damage: damage.saturating_add_signed(amounts[Quantity::Damage].into()),
        soak: hit.soak + amounts[Quantity::Soak],
        pierce: hit.pierce + amounts[Quantity::Pierce],
        ..hit
    };
    Ok((hit, amounts[Quantity::Damage] < 0))
}

/// Deals the damage that is left after `soak`, and returns how much of it was Wounds.
#[inline(always)]
fn deal(fight: &mut Fight, table: &mut impl Table, attack: &Attack, dealt: u32, soak: u16) -> u32 {
    let (target, ask) = (attack.target, attack.ask());
    if attack.jousting == Jousting::Blunted {
        return joust::deal_blunted(fight, table, attack, dealt, soak);
    }
    let name = fight.name(target);
    if attack.rating(fight, Power::StunDamage) > 0 && harm::has_strain(fight, target) {
        explain!(
            table,
            ask,
            qualities::STUN_DAMAGE,
            "{dealt} Strain to {name}, after soak {soak}: Stun Damage"
        );
        harm::strain(fight, table, target, dealt, attack.as_cause());
        return 0;
    }
    explain!(table, ask, DAMAGE, "{} to {name}, after soak {soak}", harm::wounds(dealt));
    control::hurt(fight, table, target, dealt, attack.as_cause());
    dealt
}

#[inline(always)]
fn land_hit(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    hit: Rolled,
) -> Attempt<Landed> {
    let (target, (hit, is_parried)) = (attack.target, after_traits(fight, table, attack, hit)?);
    let (full, soak) = soak(fight, attack, hit);
    let pierce = pierce(attack, hit);
    if soak < full {
        explain!(table, attack.ask(), DAMAGE, "-{} soak: Pierce {pierce}", full - soak);
    } else if pierce > 0 && full > 0 {
        let rule = qualities::REINFORCED;
        explain!(
            table,
            attack.ask(),
            rule,
            "no Pierce: {} armour is Reinforced",
            fight.whose(target)
        );
    }
    let dealt = hit.damage.saturating_sub(soak.into());
    let wounds = deal(fight, table, attack, dealt, soak);
    record(table, attack, hit.damage, wounds);
    if wounds > 0 {
        traits::apply_effects(fight, table, |_| attack.occasion(outcomes::WOUNDING), |_, _| ())?;
    }
    let is_riposted = is_parried && talent_attacks::is_riposted(fight, attack, hit.outcome);

    let bought = spend::spend(
        fight,
        table,
        attack,
        hit.outcome,
        if wounds > 0 { Blow::Wounded } else { Blow::Soaked },
    )?;
    let breaks_lance = lance::breaks_on(attack, hit.outcome);
    let successes = hit.outcome.successes().unsigned_abs();
    let hits_again =
        bought.has(Item::Blast) || bought.has(Item::Second) || attack.is_whirlwind(fight);
    let banes = Banes::of(fight, hit.outcome, breaks_lance);
    Ok(Landed {
        bought,
        successes: match (hits_again, bought.has(Item::Unseat)) {
            (true, _) => successes,
            (false, true) => successes.min(SEVERE.into()),
            (false, false) => 0,
        },
        rider: fight.astride(target).map_or_else(|| fight.rider(target), |_| Some(target)),
        breaks_lance,
        is_riposted,
        dealt: if bought.links > 0 { dealt.min(u16::MAX.into()) as u16 } else { 0 },
        soak: if bought.links > 0 { soak } else { 0 },
        banes: if is_riposted { banes.after_a_riposte() } else { banes },
    })
}

pub fn follow_through(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    landed: Landed,
) -> Attempt {
    critical::when_out(fight, table, attack.target, Some(attack))?;
    harm::aftermath(fight, table, attack.target)?;
    for &item in landed.bought.items() {
        apply(fight, table, attack, landed, item)?;
    }
    if landed.bought.has(Item::Blast) {
        for caught in fight.all_engaged(attack.target) {
            control::check(fight, table, caught, Some(attack.by))?;
        }
    } else {
        control::check(fight, table, attack.target, Some(attack.by))?;
    }
    if landed.successes > 0 && attack.is_whirlwind(fight) {
        talent_attacks::whirl(fight, table, attack, landed.successes)?;
    }
    if landed.is_riposted {
        talent_attacks::riposte(fight, table, attack)?;
    }
    if landed.breaks_lance {
        lance::break_off(fight, table, attack);
    }
    landed.banes.spend(fight, table, attack)
}

fn apply(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    landed: Landed,
    item: Item,
) -> Attempt {
    let target = attack.target;
    let on_rider = landed.rider == Some(target);
    match item {
        Item::Critical => critical::inflict(fight, table, attack, landed.bought.criticals),
        Item::Unseat => seat::unseat(fight, table, target, landed.successes),
        Item::Knockdown | Item::Ensnare if on_rider => {
            let why = (seat::QUALITY.cite(), "Knockdown or Ensnare on a rider");
            seat::keep(fight, table, target, AVERAGE, why)
        }
        Item::Knockdown if landed.rider.is_some() => {
            if fight.rider(target).is_some() {
                let rule = seat::QUALITY.reading();
                because!(table, rule, "Knockdown on a ridden mount is a stumble");
            }
            critical::stumble(fight, table, target, critical::STUMBLE.cite())
        }
        Item::Knockdown => {
            announce_event!(
                fight,
                table,
                SPEND,
                Event::became(target, "prone", "is knocked prone")
            );
            fight.state_mut(target).conditions.insert(Conditions::PRONE);
            Ok(())
        }
        Item::Ensnare => {
            ensnare(fight, table, target, attack.weapon.ensnare);
            Ok(())
        }
        Item::Blast => target::blast(fight, table, attack, landed.successes),
        Item::Second => talent_attacks::second_blow(fight, table, attack, landed.successes),
        Item::Bullrush => talent_attacks::bullrush(fight, table, attack),
        Item::Slam => {
            talent_attacks::slam(fight, table, attack);
            Ok(())
        }
        Item::Linked => {
            for _ in 0..landed.bought.links {
                deal(fight, table, attack, landed.dealt.into(), landed.soak);
            }
            critical::when_out(fight, table, target, Some(attack))?;
            harm::aftermath(fight, table, target)
        }
        Item::Stun => {
            let strain = attack.rating(fight, Power::Stun);
            note!(
                table,
                qualities::ACTIVE,
                [target],
                "{} {strain} Strain: Stun {strain}",
                fight.does(target, "takes")
            );
            harm::strain(fight, table, target, strain.into(), attack.as_cause());
            harm::aftermath(fight, table, target)
        }
        item => {
            item.quality()
                .into_iter()
                .for_each(|power| qualities::afflict(fight, table, attack, power));
            Ok(())
        }
    }
}

fn ensnare(fight: &mut Fight, table: &mut impl Table, target: Id, rounds: u8) {
    let had_turn = fight.has_had_turn(target);
    let ensnared = &mut fight.state_mut(target).ensnared;
    *ensnared = (*ensnared).max(rounds + u8::from(had_turn));
    let is = fight.does(target, "is");
    note!(table, SPEND, [target], "{is} immobilized for {}", counted(rounds, "round", "rounds"));
}
