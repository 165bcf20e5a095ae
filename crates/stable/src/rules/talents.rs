//! The talents that need more than their effects. `talent_attacks` has those that bear on attacks.

use super::harm;
use crate::prelude::*;

rules! {
    "Talents";
    FINESSE: Assumed "talent.finesse"
        "With Finesse, a Brawl attack or a one-handed melee attack is rolled with Agility where \
        that is higher than Brawn. The damage still adds Brawn. With Precision, a Brawl or Ranged \
        attack is rolled with Cunning where that is higher. Talents that need no rule of their own \
        are described in the catalogue.";
    SWIFT: Assumed "talent.swift"
        "With Swift, a `rough` zone takes 1 step to enter, and doesn't spoil a run-up. A rider's \
        own Swift doesn't help his mount.";
    SURGEON: Assumed "talent.surgeon"
        "With Surgeon N, a successful Medicine check to tend someone heals N more Wounds.";
    RIPOSTE: Assumed "talent.riposte"
        "With Improved Parry, a fighter who parries a melee hit can spend 3 Bane or a Calamity \
        from it to hit back. Unless the hit takes him out, he hits the Engaged attacker for the \
        damage of the weapon in hand, with no roll.";
    BLOWS: Assumed "talent.blows"
        "Some talents add to what a hit can do. Those that are items of `spend` come last on its \
        default list.\n\n\
        | Talent | Costs | Needs | Effect |\n|---|---|---|---|\n\
        | Bullrush | 3 Boons, as `bullrush` | a melee hit on someone he engaged in this turn | the target is prone, and no longer Engaged; a rider makes an Average `seat` check instead |\n\
        | Shield Slam | 4 Boons, as `slam` | a hit on minions or an Elite with a shield, which is any melee weapon with Shield or Buckler in its name | `staggered` until its next turn ends |\n\
        | Lucky Strike | a story point | any hit | damage equal to his highest characteristic |";
    STANCES: Assumed "talent.stances"
        "Some talents are activated with `use` before an attack, and change the fighter's own \
        attacks until the turn ends.\n\n\
        | Talent | Changes | How |\n|---|---|---|\n\
        | Backstab | an attack with a one-handed melee weapon | it is rolled with Skulduggery, and each Success adds 2 damage |\n\
        | Dual Wielder | an attack with a one-handed weapon | `second`, for 2 Boons, hits with the first other such weapon that he carries, for its damage and the Successes |\n\
        | Eagle Eyes | a shot | it reaches one range band farther |\n\
        | Exploit N | a shot, or an attack with a one-handed melee weapon | it has Ensnare N |\n\
        | Hamstring Shot | a shot | half the damage, rounded up, before soak |\n\
        | Rapid Archery | a shot | it has Linked, as high as his rank |\n\
        | Whirlwind | a melee attack | a hit also deals the weapon's damage and the Successes to each other foe Engaged with him |";
    AFFLICTIONS: Assumed "talent.afflictions"
        "Someone who is Hobbled counts as `immobilized`, and can't break free. Someone In Pain \
        takes 2 Strain for each maneuver, on top of any other cost.";
    LETS_RIDE: Assumed "talent.lets-ride"
        "With Let's Ride, a fall by `fall.table` leaves a rider unhurt and on his feet, unless he \
        is out. In a collapse he still rolls `reflexes`, only to see whether he is pinned.";
    BERSERK: Assumed "talent.berserk"
        "`use Berserk` leaves the fighter `raging`. Besides what that does to attacks, he makes no \
        ranged ones, and takes 6 Strain when the fight ends or he is taken out.";
}

const RAGE_STRAIN: u32 = 6;
const PAIN_STRAIN: u32 = 2;

pub fn lands_upright(fight: &Fight, who: Id) -> bool {
    fight.power(who, Power::LetsRide) > 0 && !fight.is_out(who)
}

pub fn end_rage(fight: &mut Fight, table: &mut impl Table, who: Id) {
    if fight.roster.remove_power(who, Power::Raging as u8) {
        note!(
            table,
            BERSERK,
            [who],
            "{} rage is over, and costs {RAGE_STRAIN} Strain",
            fight.whose(who)
        );
        harm::strain(fight, table, who, RAGE_STRAIN, Cause::Effort);
    }
}

/// What each maneuver costs `who`, over its usual price.
#[inline]
pub fn pain(fight: &Fight, who: Id) -> u32 {
    if fight.power(who, Power::InPain) > 0 { PAIN_STRAIN } else { 0 }
}

#[inline]
pub fn suffer_pain(fight: &mut Fight, table: &mut impl Table, who: Id) {
    if let strain @ 1.. = pain(fight, who) {
        note!(
            table,
            AFFLICTIONS,
            [who],
            "{} {strain} Strain: a maneuver in pain",
            fight.does(who, "takes")
        );
        harm::strain(fight, table, who, strain, Cause::Injury);
    }
}
