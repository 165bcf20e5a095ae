//! What a sensible fighter does next, for simulation.

mod arms;
mod blood;
mod character;
mod chase;
mod disciplines;
mod moves;
mod orders;
mod ranks;
mod saddle;
mod spacing;
mod special_cases;

use destrier_engine::command::{Move, Plan};
use destrier_engine::{DryRun, Focus, Purpose, Stance, Tactics};

use crate::action::{Action, Aim, Deed};
use crate::prelude::*;
use crate::rules::charge::Approach;
use crate::rules::movement::{self, CLOSE};
use crate::rules::turn::{self, Share};
use crate::rules::way::{Leg, Mover};
use crate::rules::{attack, charge, effects, initiative, trample};
use crate::weapon::Weapon;
use arms::WeaponChoice;

/// A fighter who has fewer dice than this in the saddle would rather be on foot.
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
        if turn::is_done(self, who) || !self.roster.is_still_fighting(who) || self.is_mount(who) {
            return None;
        }
        let deed = if !special_cases::is_plain_fighting(self, who, focus) {
            special_cases::deed(self, who, focus)
        } else if turn::has_action(self, who) {
            let (tactician, deed) = Tactician::new(self, who, focus).foe_and_deed(focus.stance);
            let is_ordinary = self.figures(who).blood_pool.is_none() && self.roster.has_no_traits();
            if is_ordinary { deed } else { tactician.with_powers(deed, false) }
        } else {
            Tactician::with_no_action(self, who, focus)
        };
        // Riding on after a shot would exceed the gait that it was made at.
        let may_ride = self.state(who).turn.shot_at.is_none();
        let deed = deed.filter(|deed| {
            may_ride
                || matches!(deed, Deed::Attack(_) | Deed::Mend(_) | Deed::Reload | Deed::Escape)
        });
        // An empty turn is still taken, or the next fighter would be out of order.
        deed.or_else(|| (!self.is_acting(who)).then_some(Deed::Pass)).map(Action)
    }

    fn is_in_character(&self, who: Id, focus: Focus, plan: &Plan<Self>) -> bool {
        Tactician::new(self, who, focus).would_consider(plan)
    }

    #[inline]
    fn remoteness(&self, who: Id, foe: Id) -> u32 {
        ranks::remoteness(self, who, foe)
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

/// A fighter who has an action left.
struct Tactician<'a> {
    fight: &'a Fight,
    who: Id,
    foe: Id,
    mounted: bool,
    /// Whether he is ordered to charge, and so keeps no rank, cover or distance.
    is_ordered_to_charge: bool,
    /// The yards that would bring him up to the foe.
    gap: u32,
    mover: Mover<'a>,
}

impl<'a> Tactician<'a> {
    fn new(fight: &'a Fight, who: Id, Focus { foe, stance, .. }: Focus) -> Self {
        let (gap, mover) =
            (movement::gap(fight, who, foe), Mover::new(fight, who).halting_at_ranks());
        let (mounted, is_ordered_to_charge) =
            (fight.mount_of(who).is_some(), stance == Stance::Charge);
        Self { fight, who, foe, mounted, is_ordered_to_charge, gap, mover }
    }

    /// Chooses a move for a rider whose action is spent, or who has declared none.
    #[inline(always)]
    fn with_no_action(fight: &'a Fight, who: Id, focus: Focus) -> Option<Deed> {
        let state = fight.state(who);
        let is_free = matches!(focus.stance, Stance::Free | Stance::Charge);
        if state.mount.is_none() || !is_free || state.turn.lost_control {
            None
        } else if state.round.planned == 0 {
            Self::new(fight, who, focus).only_ride()
        } else if fight.in_hand(who).lance {
            Self::new(fight, who, focus).wheel_away()
        } else {
            None
        }
    }

    /// Chooses his action and its target. He turns to the nearest foe if a rank or a wall shields
    /// the chosen one, or if he can do nothing more about that one.
    #[inline(always)]
    fn foe_and_deed(self, stance: Stance) -> (Self, Option<Deed>) {
        let deed = |tactician: &Self| match stance {
            Stance::Free | Stance::Charge => tactician.deed(),
            _ => tactician.under_orders(stance),
        };
        let Self { fight, who, .. } = self;
        let (reach, left) = (attack::reach(fight.in_hand(who)), self.mover.left);
        let is_shielded = left > 0 && self.gap + CLOSE > reach && self.is_barred()
            || !fight.ground.pieces().is_empty() && self.has_a_clearer_shot();
        if !is_shielded && let deed @ Some(_) = deed(&self) {
            return (self, deed);
        }
        // In a crowd the nearest foe is close, and a short search is much quicker.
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
            let WeaponChoice { place, most_dice, .. } = self.best_weapon();
            (place, most_dice)
        });
        let weapon = fight.figures(who).weapon(place);
        if self.is_better_on_foot(most_dice) {
            return self.ride_up_and_get_down(weapon);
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
        if place != fight.state(who).holds {
            return Some(Deed::Draw(place));
        }
        if weapon.is_missile() { self.shoot(weapon) } else { self.close_with(weapon) }
    }

    /// Tramples a foe who is prone.
    fn ride_down(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let horse = fight.mount_of(who).filter(|_| fight.is(foe, Conditions::PRONE))?;
        let dice = trample::pool(fight, &mut DryRun, who, foe, Share::next(fight, who)).dice;
        let is_good = dice >= FAIR_POOL && fight.figures(horse).trample > 0;
        (is_good && trample::trample_move(&self.mover, horse, foe).is_ok())
            .then(|| Deed::Trample(Aim::at(foe)))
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
        if !self.mounted
            && !self.is_ordered_to_charge
            && !fight.ground.pieces().is_empty()
            && self.gap > 0
        {
            if shot.is_some() && self.is_in_cover() {
                return shot;
            }
            if let deed @ Some(_) = (!has_moved).then(|| self.take_cover(bow)).flatten() {
                return deed;
            }
        }
        // A foe who has to come to him will close the range himself.
        let is_out_of_sight = shot.is_none() && yards <= attack::reach(bow);
        if !self.mounted && !self.is_ordered_to_charge && !is_out_of_sight && self.foe_is_coming() {
            // A step aside mustn't cost him a shot, as it might among walls.
            let has_room = self.gap > left && (shot.is_none() || fight.ground.pieces().is_empty());
            return has_room.then(|| self.fall_in()).flatten().or(shot);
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
            let aside = is_seen.then(|| self.free_place_near(&leg, is_as_good)).flatten();
            return Some(aside.map_or(Deed::Charge(Aim::at(foe)), |at| Deed::Move(Move::To(at))));
        }
        let has_moved = movement::spent(fight, who) > 0;
        if weapon.lance
            && !has_moved
            && let Some(back) = charge::yards_to_back_off(mover, foe, weapon)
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
        if beyond_reach > CLOSE && self.keeps_his_rank(weapon) {
            return self.fall_in();
        }
        if beyond_reach <= self.mover.left {
            return self.advance(foe, CLOSE);
        }
        (!has_moved).then(|| self.advance(foe, self.where_to_halt())).flatten()
    }
}
