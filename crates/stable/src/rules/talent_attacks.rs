//! The talents that reshape an attack, or add to what a hit can do. `talents` has their rules.

use destrier_dice::narrative::{Read, Seen};
use destrier_engine::traits::Lasts;

use super::attack::Attack;
use super::dice::AVERAGE;
use super::spend::Item;
use super::talents::{BLOWS, FINESSE, RIPOSTE, STANCES};
use super::{help, hit, seat};
use crate::action::Intent;
use crate::field::Range;
use crate::figures::Nature;
use crate::prelude::*;
use crate::skill::Characteristic::{self, Agility, Brawn, Cunning};
use crate::weapon::Profile;

/// The Banes on an attack that open it to a riposte.
pub const RIPOSTE_BANES: i16 = 3;
pub const BACKSTAB_SKILL: &str = "skulduggery";

impl Attack {
    /// The rank of a power that the attacker brings to it. He brings none to his mount's.
    #[inline]
    pub fn talent(&self, fight: &Fight, power: Power) -> u16 {
        if self.owner == self.by { fight.power(self.by, power) } else { 0 }
    }

    #[inline]
    pub fn is_backstab(&self, fight: &Fight) -> bool {
        self.talent(fight, Power::Backstabbing) > 0 && self.weapon.is_light()
    }

    #[inline]
    pub fn is_whirlwind(&self, fight: &Fight) -> bool {
        self.talent(fight, Power::Whirling) > 0 && self.weapon.is_melee()
    }

    /// Returns the attack with its weapon as talents change it.
    #[inline(always)]
    pub fn adapted(self, fight: &Fight) -> Self {
        let has = |power| fight.power(self.by, power) > 0;
        let is_plain =
            fight.roster.has_no_traits() && !has(Power::Bullrush) && !has(Power::ShieldSlam);
        if is_plain { self } else { Self { weapon: weapon_for(fight, &self), ..self } }
    }
}

#[inline(never)]
fn weapon_for(fight: &Fight, attack: &Attack) -> Profile {
    let (mut weapon, rank) = (attack.weapon, |power| attack.talent(fight, power));
    let buys_more = [Power::Bullrush, Power::ShieldSlam, Power::Paired, Power::Nocked];
    weapon.has_more |= buys_more.into_iter().any(|power| rank(power) > 0);
    if attack.owner == attack.by {
        weapon.range = range(fight, attack.by, &weapon);
    }
    if weapon.is_light() || !weapon.is_melee() {
        weapon.ensnare = weapon.ensnare.max(rank(Power::Exploiting).min(99) as u8);
    }
    weapon
}

/// How far `weapon` carries in the hands of `who`.
#[inline]
pub fn range(fight: &Fight, who: Id, weapon: &Profile) -> Range {
    let is_longer = fight.power(who, Power::FarSighted) > 0 && !weapon.is_melee();
    if is_longer { weapon.range.next() } else { weapon.range }
}

/// The characteristic that an attack is rolled with.
#[inline]
pub fn characteristic(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Characteristic {
    let (weapon, figures) = (&attack.weapon, fight.figures(attack.owner));
    let (usual, is_brawl) = (weapon.characteristic, weapon.skill == Skill::Brawl);
    let has = |power| fight.power(attack.owner, power) > 0;
    let (mut best, mut talent) = (usual, "");
    if has(Power::Finesse)
        && usual == Brawn
        && (is_brawl || weapon.is_light())
        && figures.score(Agility) > figures.score(best)
    {
        (best, talent) = (Agility, "Finesse");
    }
    if has(Power::Precision)
        && usual == weapon.skill.characteristic()
        && (is_brawl || !weapon.is_melee())
        && figures.score(Cunning) > figures.score(best)
    {
        (best, talent) = (Cunning, "Precision");
    }
    if best != usual {
        because!(table, FINESSE, "{} in place of {}: {talent}", best.title(), usual.title());
    }
    best
}

/// Returns the `damage` of a hit, with its `successes`, as the attacker's stance leaves it.
#[inline]
pub fn damage(
    fight: &Fight,
    table: &mut impl Table,
    attack: &Attack,
    mut damage: u32,
    successes: u16,
) -> u32 {
    if attack.is_backstab(fight) {
        damage += u32::from(successes);
        explain!(
            table,
            attack.ask(),
            STANCES,
            "{damage} damage: a Backstab's Successes count twice"
        );
    }
    if attack.talent(fight, Power::Halving) > 0 && !attack.weapon.is_melee() {
        damage = damage.div_ceil(2);
        explain!(table, attack.ask(), STANCES, "{damage} damage: half, for a Hamstring Shot");
    }
    damage
}

/// Uses up a Lucky Strike that has just been paid for, and gives its damage.
pub fn luck(fight: &mut Fight, table: &mut impl Table, attack: &Attack) -> u32 {
    if fight.power(attack.by, Power::Lucky) == 0 {
        return 0;
    }
    fight.roster.remove_power(attack.by, Power::Lucky as u8);
    let figures = fight.figures(attack.by);
    let best = Characteristic::ALL.map(|each| figures.score(each)).into_iter().max().unwrap_or(0);
    explain!(
        table,
        attack.ask(),
        BLOWS,
        "+{best} damage: the highest characteristic, for a Lucky Strike"
    );
    best.into()
}

/// The slot of the first other one-handed weapon of the same sort as that in `slot`.
pub fn second_weapon(fight: &Fight, who: Id, slot: u8) -> Option<u8> {
    let (figures, state) = (fight.figures(who), fight.state(who));
    let first =
        figures.weapon(slot).map(|weapon| weapon.profile).filter(|first| !first.two_handed)?;
    let fits = |other: u8, weapon: &Profile| {
        other != slot
            && figures.in_hand(other).is_some()
            && !state.broken.has(other)
            && !state.unloaded.has(other)
            && !weapon.two_handed
            && !weapon.lance
            && weapon.is_melee() == first.is_melee()
    };
    figures.slots().find(|(other, weapon)| fits(*other, &weapon.profile)).map(|(other, _)| other)
}

/// How many times talents let `item` be bought.
pub fn times(fight: &Fight, attack: &Attack, item: Item) -> u8 {
    let (weapon, has) = (&attack.weapon, |power| attack.talent(fight, power) > 0);
    match item {
        Item::Linked if has(Power::Nocked) && !weapon.is_melee() => weapon.rank,
        Item::Second if has(Power::Paired) => {
            second_weapon(fight, attack.by, attack.slot).is_some().into()
        }
        Item::Bullrush if has(Power::Bullrush) && weapon.is_melee() => {
            has_closed_in(fight, attack.by, attack.target).into()
        }
        Item::Slam if has(Power::ShieldSlam) && weapon.is_shield => {
            matches!(fight.figures(attack.target).nature, Nature::Minion | Nature::Elite).into()
        }
        _ => 0,
    }
}

/// Whether `who` has engaged `target` in this turn.
pub fn has_closed_in(fight: &Fight, who: Id, target: Id) -> bool {
    fight.state(who).turn.used.contains(Used::CLOSED_IN) && fight.are_engaged(who, target)
}

/// Hits `target` with the weapon in `slot`, with no roll of its own.
fn hit_without_roll(
    fight: &mut Fight,
    table: &mut impl Table,
    (by, slot, target): (Id, u8, Id),
    successes: u16,
    rule: Cite,
) -> Attempt {
    let Some(blow) = Attack::new(fight, Intent::plain(by, target), by, slot) else { return Ok(()) };
    let damage = blow.weapon.damage_with(fight.figures(by).score(Brawn)) + i32::from(successes);
    hit::outright(fight, table, &blow, damage.max(0).unsigned_abs(), rule)
}

pub fn second_blow(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    successes: u16,
) -> Attempt {
    let slot = second_weapon(fight, attack.by, attack.slot);
    slot.map_or(Ok(()), |slot| {
        hit_without_roll(fight, table, (attack.by, slot, attack.target), successes, STANCES.cite())
    })
}

/// Hits every other foe in the attacker's engagement who is within his reach.
pub fn whirl(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    successes: u16,
) -> Attempt {
    for other in fight.all_engaged(attack.by) {
        let is_caught = other != attack.target
            && fight.roster.are_foes(attack.by, other)
            && !fight.is_out(other)
            && !fight.roster.is_hidden(other)
            && super::target::may_choose(
                fight,
                &mut destrier_engine::DryRun,
                &Attack { target: other, ..*attack },
            )
            .is_ok();
        if is_caught {
            hit_without_roll(
                fight,
                table,
                (attack.by, attack.slot, other),
                successes,
                STANCES.cite(),
            )?;
        }
    }
    Ok(())
}

pub fn bullrush(fight: &mut Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    let target = attack.target;
    if fight.astride(target).is_some() || fight.rider(target).is_some() {
        let rider = fight.rider(target).unwrap_or(target);
        return seat::keep(fight, table, rider, AVERAGE, (BLOWS.cite(), "a Bullrush"));
    }
    announce_event!(fight, table, BLOWS, Event::became(target, "prone", "is knocked down"));
    fight.state_mut(target).conditions.insert(Conditions::PRONE);
    if fight.state(target).seat == Seat::Ground {
        fight.disengage(target);
    }
    Ok(())
}

pub fn slam(fight: &mut Fight, table: &mut impl Table, attack: &Attack) {
    let staggered = || Event::became(attack.target, Given::Staggered.word(), "is staggered");
    announce_event!(fight, table, BLOWS, staggered());
    help::give(fight, attack.target, Given::Staggered, 1, Lasts::NextTurn);
}

#[inline]
fn may_be_riposted(fight: &Fight, attack: &Attack) -> bool {
    fight.power(attack.target, Power::ImprovedParry) > 0 && attack.weapon.is_melee()
}

/// Widens `read` to the Banes that would open the attacker to a riposte.
#[inline]
pub fn read(fight: &Fight, attack: &Attack, read: Read) -> Read {
    if !may_be_riposted(fight, attack) {
        return read;
    }
    let boons = (read.boons.0.min(-RIPOSTE_BANES), read.boons.1);
    Read { boons, calamities: read.calamities.max(1), ..read }
}

/// Whether a hit that was parried, and has dealt its Wounds, is answered.
pub fn is_riposted(fight: &Fight, attack: &Attack, outcome: Seen) -> bool {
    may_be_riposted(fight, attack)
        && !fight.is_out(attack.target)
        && fight.are_engaged(attack.owner, attack.target)
        && (outcome.has_banes(RIPOSTE_BANES) || outcome.has_calamity())
}

pub fn riposte(fight: &mut Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    let parrier = attack.target;
    let held =
        fight.held(parrier).filter(|(_, held)| held.profile.is_melee() && !held.profile.lance);
    match held.map(|(slot, _)| slot).filter(|_| !fight.is_out(parrier)) {
        Some(slot) => {
            announce_event!(fight, table, RIPOSTE, Event::did(parrier, "ripostes"));
            hit_without_roll(fight, table, (parrier, slot, attack.owner), 0, RIPOSTE.cite())
        }
        None => Ok(()),
    }
}
