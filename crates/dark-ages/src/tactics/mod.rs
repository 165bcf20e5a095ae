//! What a sensible fighter does next, for simulation.

mod blood;
mod chase;
mod disciplines;
mod moves;
mod orders;
mod plight;
mod press;

use destrier_engine::command::Move;
use destrier_engine::{DryRun, Focus, Purpose, Stance, Tactics};

use crate::action::{Action, Aim, Deed};
use crate::figures::UNARMED;
use crate::prelude::*;
use crate::rules::charge::Approach;
use crate::rules::movement::{self, CLOSE};
use crate::rules::turn::{self, Share};
use crate::rules::way::{Leg, Mover};
use crate::rules::{attack, charge, control, effects, hit, initiative, reload, trample};
use crate::weapon::Weapon;

/// Fewer dice than this in the saddle, and a fighter would rather be on foot.
const FAIR_POOL: i16 = 2;

impl Tactics for Fight {
    const AT_HAND: u32 = 2 * CLOSE;
    const IN_REACH: u32 = CLOSE;

    fn pass() -> Action {
        Action(Deed::Pass)
    }

    fn purpose(Action(deed): &Action) -> Purpose {
        match deed {
            Deed::Move(_) | Deed::Jump(_) => Purpose::Move,
            Deed::Spur => Purpose::Spur,
            Deed::Escape => Purpose::Escape,
            Deed::Drag(_) | Deed::Leap(_) | Deed::Calm(_) | Deed::MountBehind(_) => Purpose::Stunt,
            Deed::Grapple(_) => Purpose::Stunt,
            Deed::Use(_) => Purpose::Use,
            Deed::Mount(_) => Purpose::Mount,
            Deed::Draw(_) => Purpose::Draw,
            Deed::Ready => Purpose::Ready,
            Deed::Pass => Purpose::Pass,
            _ => Purpose::Other,
        }
    }

    fn tactic(&self, who: Id, focus: Focus) -> Option<Action> {
        let is_gone = self.is_out(who) || !self.roster.is_present(who);
        if turn::is_done(self, who) || is_gone || self.is_mount(who) {
            return None;
        }
        let deed = if !plight::is_plain_fighting(self, who, focus) {
            plight::deed(self, who, focus)
        } else if turn::has_action(self, who) {
            let (tactician, deed) = Tactician::new(self, who, focus.foe).foe_and_deed(focus.stance);
            let is_ordinary = self.figures(who).blood_pool.is_none() && self.roster.is_plain();
            if is_ordinary { deed } else { tactician.with_powers(deed, false) }
        } else {
            None
        };
        // Riding on after a steady shot would outrun its gait.
        let may_ride = self.state(who).turn.shot_at.is_none();
        let deed = deed.filter(|deed| {
            may_ride
                || matches!(deed, Deed::Attack(_) | Deed::Mend(_) | Deed::Reload | Deed::Escape)
        });
        // An empty turn is still taken, or the next fighter would be out of order.
        deed.or_else(|| (!self.is_acting(who)).then_some(Deed::Pass)).map(Action)
    }

    #[inline]
    fn distance(&self, one: Id, other: Id) -> u32 {
        self.yards_between(one, other)
    }

    fn initiative(&self, id: Id) -> i32 {
        initiative::score(self, id)
    }

    fn endurance(&self, id: Id) -> u32 {
        self.figures(id).boxes().into()
    }
}

/// The best of some weapons.
#[derive(Clone, Copy)]
struct Armed {
    place: u8,
    /// A rough measure, in damage dice, of what it would do against the foe this turn.
    worth: i16,
    /// To attack with, of any of them.
    most_dice: i16,
}

/// A fighter who has an action left.
struct Tactician<'a> {
    fight: &'a Fight,
    who: Id,
    foe: Id,
    mounted: bool,
    /// The yards that would bring him up to the foe.
    gap: u32,
    mover: Mover<'a>,
}

impl<'a> Tactician<'a> {
    fn new(fight: &'a Fight, who: Id, foe: Id) -> Self {
        let (gap, mover) =
            (movement::gap(fight, who, foe), Mover::new(fight, who).halting_at_ranks());
        Self { fight, who, foe, mounted: fight.mount_of(who).is_some(), gap, mover }
    }

    /// He turns to the nearest foe where a rank shields the one that he has in mind, or where he can
    /// do nothing more about that one.
    #[inline(always)]
    fn foe_and_deed(self, stance: Stance) -> (Self, Option<Deed>) {
        let deed = |tactician: &Self| match stance {
            Stance::Free => tactician.deed(),
            _ => tactician.under_orders(stance),
        };
        let Self { fight, who, .. } = self;
        let (reach, left) = (attack::reach(fight.in_hand(who)), self.mover.left);
        let is_shielded = left > 0 && self.gap + CLOSE > reach && self.is_barred();
        if !is_shielded && let deed @ Some(_) = deed(&self) {
            return (self, deed);
        }
        // In a press the nearest foe is at hand, and that takes far fewer looks to find out.
        let nearest = fight.nearest_foe(who, Fight::AT_HAND);
        let nearest = nearest
            .or_else(|| fight.nearest_foe(who, left.saturating_add(reach.max(Fight::AT_HAND))));
        match nearest.filter(|foe| is_shielded || *foe != self.foe) {
            Some(foe) => {
                let tactician = Self { foe, gap: movement::gap(fight, who, foe), ..self };
                let deed = deed(&tactician);
                (tactician, deed)
            }
            None => (self, None),
        }
    }

    #[inline(always)]
    fn deed(&self) -> Option<Deed> {
        let Self { fight, who, .. } = *self;
        let (place, most_dice) = self.keeps_his_weapon().unwrap_or_else(|| {
            let Armed { place, most_dice, .. } = self.best_weapon();
            (place, most_dice)
        });
        if self.is_better_on_foot(most_dice) {
            return Some(Deed::Dismount);
        }
        if fight.state(who).turn.lost_control {
            return None;
        }
        if fight.is(who, Conditions::PRONE) {
            return Some(Deed::Stand);
        }
        if let Some(deed) = self.remount().or_else(|| self.ride_down()) {
            return Some(deed);
        }
        let weapon = fight.figures(who).weapon(place);
        if place != fight.state(who).holds {
            return Some(Deed::Draw(place));
        }
        if weapon.is_missile() { self.shoot(weapon) } else { self.close_with(weapon) }
    }

    #[inline(always)]
    fn dice(&self, weapon: &Weapon, mounted: bool, share: Share) -> i16 {
        attack::own_dice(self.fight, &mut DryRun, self.who, weapon, mounted, share).dice
    }

    /// Whether any of his weapons gives him at `least` so many.
    fn has_dice(&self, least: i16, mounted: bool, share: Share) -> bool {
        let mut weapons = self.fight.figures(self.who).weapons().rev();
        weapons.any(|(_, weapon)| self.dice(weapon, mounted, share) >= least)
    }

    #[inline(always)]
    fn is_better_on_foot(&self, most_dice: i16) -> bool {
        let Self { fight, who, .. } = *self;
        let Some(horse) = fight.mount_of(who) else { return false };
        let mut share = Share::WHOLE;
        if control::is_needed(fight, who, horse) {
            let [control, attack] = Share::with_control(1);
            if control::pool(fight, &mut DryRun, who, horse, Some(control)).dice <= 0 {
                return true;
            }
            share = attack;
        } else if most_dice >= FAIR_POOL {
            return false;
        }
        let gains_afoot =
            |(_, weapon)| !self.has_dice(self.dice(weapon, false, Share::WHOLE), true, share);
        !self.has_dice(FAIR_POOL, true, share) && fight.figures(who).weapons().any(gains_afoot)
    }

    /// Back to a horse that is near and manageable, unless the foe is already upon him.
    fn remount(&self) -> Option<Deed> {
        let Self { fight, who, .. } = *self;
        let horse =
            fight.state(who).last_mount.filter(|horse| movement::is_loose(fight, *horse))?;
        let gap = movement::gap(fight, who, horse);
        let is_worth_it = self.gap > 0
            && gap <= self.mover.left
            && !control::is_needed(fight, who, horse)
            && self.has_dice(FAIR_POOL, true, Share::WHOLE);
        let leg = is_worth_it.then(|| self.mover.toward(horse, None))?;
        let (end, place) = (leg.route.to, fight.state(horse).at);
        let arrives =
            fight.ground.is_in_reach(end, place, CLOSE) && fight.ground.is_clear(end, place);
        let deed =
            if leg.is_empty() { Deed::Mount(horse) } else { Deed::Move(Move::Toward(horse, None)) };
        arrives.then_some(deed)
    }

    /// Hooves are for those who are down.
    fn ride_down(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let horse = fight.mount_of(who).filter(|_| fight.is(foe, Conditions::PRONE))?;
        let dice = trample::pool(fight, &mut DryRun, who, foe, Share::next(fight, who)).dice;
        let is_good = dice >= FAIR_POOL && fight.figures(horse).trample > 0;
        (is_good && trample::way_over(&self.mover, horse, foe).is_ok())
            .then(|| Deed::Trample(Aim::at(foe)))
    }

    /// The place and the dice of the weapon in hand, where he has no cause to think of another: it
    /// is his one bow or lance, he can use it, and the foe is at a distance that suits it.
    #[inline(always)]
    fn keeps_his_weapon(&self) -> Option<(u8, i16)> {
        let Self { fight, who, gap, .. } = *self;
        let (held, weapon) = (fight.state(who).holds, fight.in_hand(who));
        let suits = match weapon.is_missile() {
            true => gap > self.mover.left || (gap > 0 && self.skirmishes()),
            false => weapon.lance && self.mounted && gap > 0,
        };
        let is_rival =
            |(place, other): (u8, &Weapon)| place != held && (other.is_missile() || other.lance);
        if !suits || fight.figures(who).weapons().any(is_rival) {
            return None;
        }
        let dice = self.dice(weapon, self.mounted, Share::WHOLE);
        (dice >= FAIR_POOL).then_some((held, dice))
    }

    #[inline(always)]
    fn best_weapon(&self) -> Armed {
        let (figures, held) = (self.fight.figures(self.who), self.fight.state(self.who).holds);
        let mut best = self.armed(UNARMED, figures.weapon(UNARMED), held);
        for (place, weapon) in figures.weapons().skip(1) {
            let armed = self.armed(place, weapon, held);
            let most_dice = best.most_dice.max(armed.most_dice);
            // Of equals, the one in hand is kept.
            let is_better =
                armed.worth > best.worth || (armed.worth == best.worth && best.place != held);
            best = Armed { most_dice, ..if is_better { armed } else { best } };
        }
        best
    }

    #[inline(always)]
    fn armed(&self, place: u8, weapon: &Weapon, held: u8) -> Armed {
        let Self { fight, who, foe, .. } = *self;
        let in_hand = place == held;
        let (dice, gap) = (self.dice(weapon, self.mounted, Share::WHOLE), self.gap);
        // A lancer keeps his lance until he is hand to hand, and then draws something handier.
        let couched = weapon.lance
            && self.mounted
            && (in_hand && gap > 0 || charge::run_up(&self.mover, foe, weapon).is_some());
        let approach = if weapon.lance && !couched { Approach::Idle } else { Approach::None };
        let damage = hit::weapon_dice(fight, &mut DryRun, who, weapon, approach, weapon.harm).dice;
        let fitness = match weapon.is_missile() {
            true if gap > self.mover.left || self.skirmishes() => 8,
            true if gap == 0 && reload::is_unloaded(fight, who, weapon) => -12,
            true if gap == 0 => -4,
            false if approach == Approach::Idle => -1,
            _ if effects::is_too_high(fight, who, foe, weapon) => -2,
            _ => 0,
        };
        let deadliness = attack::harm_of(fight, who, place, weapon) as i16 * 2;
        let worth = if dice > 0 { dice + damage + deadliness + fitness } else { dice };
        Armed { place, worth, most_dice: dice }
    }

    /// Whether he can shoot as well from a gallop.
    fn skirmishes(&self) -> bool {
        self.fight.figures(self.who).mounted_archer && self.mounted
    }

    /// An archer never rides out of his own range, so he shoots every turn and the fight ends.
    fn shoot(&self, bow: &Weapon) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let (yards, left) = (fight.yards_between(who, foe), self.mover.left);
        let (mover, has_moved) = (&self.mover, movement::spent(fight, who) > 0);
        let shot = mover.is_within(attack::reach(bow), foe).then(|| Deed::Attack(Aim::at(foe)));
        if !self.mounted && !fight.ground.pieces().is_empty() && self.gap > 0 {
            if shot.is_some() && self.is_in_cover() {
                return shot;
            }
            if let deed @ Some(_) = (!has_moved).then(|| self.take_cover(bow)).flatten() {
                return deed;
            }
        }
        let moves_freely = self.skirmishes() || !self.mounted;
        let wanted = if moves_freely { bow.range.max(CLOSE) } else { attack::reach(bow) };
        if left > 0 && (yards > wanted || shot.is_none()) {
            return self.advance(foe, wanted).or(shot);
        }
        let is_threatened = || self.gap <= movement::pace(fight, foe) + CLOSE;
        let can_hit = || self.dice(bow, true, Share::next(fight, who)) > 0;
        if self.skirmishes() && !has_moved && yards < wanted && is_threatened() && can_hit() {
            let most = Some(left.min(wanted - yards));
            return self.retreat(most, |leg| mover.ends_within(leg, wanted, foe)).or(shot);
        }
        shot
    }

    fn close_with(&self, weapon: &Weapon) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let mover = &self.mover;
        if let Some(leg) = charge::run_up(&self.mover, foe, weapon) {
            let is_as_good = |leg: &Leg| {
                mover.ends_within(leg, CLOSE, foe)
                    && Approach::after(mover, foe, weapon, leg).is_a_charge()
            };
            // A step aside would give away an ambush before the blow.
            let is_seen = !fight.roster.is_hidden(who);
            let aside = is_seen.then(|| self.elbow_room(&leg, is_as_good)).flatten();
            return Some(aside.map_or(Deed::Charge(Aim::at(foe)), |at| Deed::Move(Move::To(at))));
        }
        let has_moved = movement::spent(fight, who) > 0;
        if weapon.lance
            && !has_moved
            && let Some(back) = charge::room_to_make(mover, foe, weapon)
        {
            return Some(Deed::Move(Move::Away(foe, Some(back))));
        }
        if mover.is_within(attack::reach(weapon), foe) {
            // A short blade does better against the horse than against its rider.
            let horse =
                fight.mount_of(foe).filter(|_| effects::is_too_high(fight, who, foe, weapon));
            return Some(Deed::Attack(Aim::at(horse.unwrap_or(foe))));
        }
        let beyond_reach = fight.yards_between(who, foe).saturating_sub(attack::reach(weapon));
        (beyond_reach <= self.mover.left || !has_moved).then(|| self.advance(foe, CLOSE)).flatten()
    }
}
