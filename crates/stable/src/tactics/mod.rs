//! Chooses a sensible fighter's next action. The rules themselves decide whether it is allowed.

mod arms;
mod character;
mod chase;
mod ground;
mod haste;
mod lancer;
mod ranks;
mod shooter;
mod talents;

use destrier_engine::command::{Move, Plan};
use destrier_engine::{DryRun, Focus, Purpose, Stance, Tactics, traits};

use crate::action::{Action, Aim, Deed, Extras, Intent};
use crate::field::Zone;
use crate::figures::{Figures, Nature};
use crate::prelude::*;
use crate::rules::attack::{self, Approach, Attack};
use crate::rules::{
    attack_roll, charge, collapse, harm, initiative, loose, maneuver, mount_attack, movement,
    qualities, target, turn,
};
use crate::state::{RunUp, State};

/// This is farther than any two zones are from each other.
const OUT_OF_REACH: u32 = 1 << 30;

impl Tactics for Fight {
    const AT_HAND: u32 = 1;
    const IN_REACH: u32 = 0;

    fn pass() -> Action {
        Deed::Pass.into()
    }

    fn purpose(action: &Action) -> Purpose {
        let Action::Deed(deed, _) = action else { return Purpose::Other };
        match deed {
            Deed::Move(_) | Deed::TakeOff | Deed::Land => Purpose::Move,
            Deed::Mount(_) => Purpose::Mount,
            Deed::Drag(_) | Deed::Leap(_) | Deed::Calm(Some(_)) | Deed::MountBehind(_) => {
                Purpose::Stunt
            }
            Deed::Use(..) => Purpose::Use,
            Deed::Spur => Purpose::Spur,
            Deed::Escape => Purpose::Escape,
            Deed::Draw(_) => Purpose::Draw,
            Deed::Ready => Purpose::Ready,
            Deed::Pass => Purpose::Pass,
            _ => Purpose::Other,
        }
    }

    fn tactic(&self, who: Id, focus: Focus) -> Option<Action> {
        if self.is_out(who) || self.is_mount(who) || self.is_over() || turn::is_done(self, who) {
            return None;
        }
        if !self.is_acting(who) && turn_start_matters(self, who) {
            return Some(Deed::Pass.into());
        }
        if focus.stance == Stance::Flee && chase::can_escape(self, who, focus.foe) {
            return Some(Deed::Escape.into());
        }
        let tactician = Tactician::new(self, who, focus)?;
        let deed = tactician.decide(focus.friend)?;
        let using_action = matches!(deed, Deed::Move(way) if tactician.gives_action_for(way));
        Some(Action::Deed(deed, Extras { using_action, ..Extras::default() }))
    }

    #[inline]
    fn distance(&self, one: Id, other: Id) -> u32 {
        // Someone with nothing to shoot goes for any foe on the ground before a flyer.
        match self.links(one, other) {
            Some(links) if self.is_above(other, one) && !self.figures(one).has_missile => {
                links + OUT_OF_REACH
            }
            Some(0) if self.are_engaged(one, other) => 0,
            links => links.map_or(u32::MAX, |links| links + 1),
        }
    }

    #[inline]
    fn remoteness(&self, who: Id, foe: Id) -> u32 {
        match self.distance(who, foe) {
            0 => 0,
            distance => distance.saturating_add(ranks::added_distance(self, who, foe)),
        }
    }

    fn is_in_character(&self, who: Id, focus: Focus, plan: &Plan<Self>) -> bool {
        Tactician::new(self, who, focus).is_some_and(|tactician| tactician.would_consider(plan))
    }

    #[inline]
    fn initiative(&self, id: Id) -> i32 {
        initiative::score(self, id)
    }

    #[inline]
    fn shares_its_slot(&self, id: Id) -> bool {
        !self.state(id).has(Marks::ACTS_LAST)
    }

    fn endurance(&self, id: Id) -> u32 {
        harm::endurance(self, id)
    }

    fn standing(&self, id: Id) -> u32 {
        if self.is_out(id) { 0 } else { harm::members(self, id).into() }
    }

    fn fallen(&self, id: Id) -> u32 {
        let state = self.state(id);
        if state.is_out() { self.roster.figures(id).count } else { state.fallen }.into()
    }
}

/// Whether the start of the turn may change things, so that it must be played before choosing.
fn turn_start_matters(fight: &Fight, who: Id) -> bool {
    [who, fight.body(who)].into_iter().any(|id| {
        let state = fight.state(id);
        !fight.roster.tokens(id).is_empty()
            || !state.criticals.is_empty()
            || state.is(Conditions::PANICKED)
            || state.has(Marks::READY)
    })
}

/// Whether `who` can be counted on to move. Someone lamed may be unable to pay for it.
fn is_free_to_move(fight: &Fight, who: Id) -> bool {
    movement::may_move(fight, &mut DryRun, who).is_ok() && !turn::is_lamed(fight, who)
}

/// Whether the Strain from pain for this many `maneuvers` would put `who` out.
#[inline]
fn is_too_painful(fight: &Fight, who: Id, maneuvers: u32) -> bool {
    let strain = crate::rules::talents::pain(fight, who).saturating_mul(maneuvers);
    strain > 0 && harm::would_put_out(fight, who, strain)
}

/// A fighter who has some of his turn left, and what the rules allow him just now.
struct Tactician<'a> {
    fight: &'a Fight,
    who: Id,
    state: &'a State,
    figures: &'a Figures,
    foe: Id,
    foe_flees: bool,
    /// An order to charge counts as `Free` here, with `is_headlong` set.
    stance: Stance,
    is_headlong: bool,
    engaged: bool,
    links: Option<u32>,
    can_act: bool,
    has_free_maneuver: bool,
}

impl<'a> Tactician<'a> {
    /// Someone who is Engaged with a foe other than the chosen one fights that foe instead.
    fn new(fight: &'a Fight, who: Id, focus: Focus) -> Option<Self> {
        let Focus { foe: chosen, stance, foe_flees, .. } = focus;
        // Where there is nowhere to run, everyone fights it out.
        let (is_open, is_headlong) = (fight.field.has_a_way_out(), stance == Stance::Charge);
        let is_free = is_headlong || (stance == Stance::Flee && !is_open);
        let (stance, foe_flees) =
            (if is_free { Stance::Free } else { stance }, foe_flees && is_open);
        let (state, figures) = (fight.state(who), fight.figures(who));
        let can_act = turn::may_act(fight, &mut DryRun, who).is_ok();
        let has_free_maneuver = turn::has_free_maneuver(fight, who)
            && turn::may_maneuver(fight, &mut DryRun, who, 1).is_ok()
            && !is_too_painful(fight, who, 1);
        let lies = || maneuver::is_lying(fight, who);
        if !(can_act
            || has_free_maneuver
            || state.turn.used.contains(Used::PASSING)
            || lies()
            || !fight.roster.has_no_traits())
        {
            return None;
        }
        let is_in_reach = |foe: &Id| !fight.is_above(*foe, who);
        let near = Some(chosen)
            .filter(|foe| fight.are_engaged(who, *foe) && is_in_reach(foe))
            .or_else(|| fight.foe_engaged(who).filter(is_in_reach));
        let (foe, engaged) = (near.unwrap_or(chosen), near.is_some());
        let links = if engaged { Some(0) } else { fight.links(who, foe) };
        Some(Self {
            fight,
            who,
            state,
            figures,
            foe,
            foe_flees,
            stance,
            is_headlong,
            engaged,
            links,
            can_act,
            has_free_maneuver,
        })
    }

    fn decide(&self, friend: Option<Id>) -> Option<Deed> {
        let Self { fight, who, state, .. } = *self;
        let mount = state.rides().map(|mount| fight.state(mount));
        if state.is(Conditions::PINNED) {
            return self.can_act.then_some(Deed::Free(who));
        }
        if mount.is_some_and(|mount| mount.is(Conditions::PANICKED)) {
            return self.can_act.then_some(Deed::Calm(None));
        }
        if self.can_act && self.should_break_free() {
            return Some(Deed::Free(who));
        }
        if mount.unwrap_or(state).is(Conditions::PRONE)
            && (self.is_freed("stand") || self.can_maneuver(1))
        {
            return Some(Deed::Stand);
        }
        let fight = || {
            let (_, weapon) = self.held()?;
            match weapon {
                _ if self.is_pursuing() => self.pursue(weapon),
                _ if !weapon.is_melee() => self.shoot(weapon),
                _ if self.fight.is_above(self.foe, who) => None,
                _ if self.stance != Stance::Free => self.strike().or_else(|| self.direct()),
                _ if weapon.lance => self.fight_with_lance(),
                _ => self.fight_close(),
            }
        };
        let first_move = match self.stance {
            Stance::KeepAway => self.keep_away(),
            Stance::Hold => None,
            Stance::Flee => self.flee(),
            Stance::Free | Stance::Charge => {
                self.rescue(friend.filter(|_| !self.is_headlong)).or_else(|| self.take_seat())
            }
        };
        let preparation = first_move.or_else(|| self.rearm());
        if self.fight.roster.has_no_traits() {
            return preparation.or_else(fight);
        }
        preparation
            .or_else(|| self.before_fighting())
            .or_else(fight)
            .or_else(|| self.after_fighting())
    }

    /// Whether Ensnare will outlast this round, and leaves him nobody to attack meanwhile.
    #[inline]
    fn should_break_free(&self) -> bool {
        self.state.ensnared > 1 && (self.stance == Stance::Flee || self.strike().is_none())
    }

    /// Moves out of the foe's reach. A shooter goes no farther than he can shoot.
    fn keep_away(&self) -> Option<Deed> {
        let range =
            self.held().filter(|(_, weapon)| !weapon.is_melee()).map(|(_, weapon)| weapon.range);
        let safe = movement::speed(self.fight, self.foe) + 1;
        let wanted = range.map_or(safe, |range| safe.min(range.most_links()));
        let room = wanted.saturating_sub(self.links?);
        (room > 0 || self.engaged)
            .then(|| self.go(Move::Away(self.foe, self.steps_for(room)), false))?
    }

    fn is_freed(&self, command: &str) -> bool {
        traits::is_freed(self.fight, self.who, command)
            && turn::may_maneuver(self.fight, &mut DryRun, self.who, 0).is_ok()
    }

    /// Whether `count` maneuvers are allowed, and he can easily afford any Strain for them.
    fn can_maneuver(&self, count: u32) -> bool {
        let (fight, who) = (self.fight, self.who);
        let paid = count.saturating_sub(turn::has_free_maneuver(fight, who).into());
        let strain = paid.saturating_mul(turn::MANEUVER_STRAIN);
        let spare = || match fight.figures(who).nature {
            Nature::Hero => harm::strain_to_spare(fight, who).unwrap_or(0) / 2,
            _ => harm::endurance(fight, who).saturating_sub(fight.roster.wounds(who) + 1) / 4,
        };
        turn::may_maneuver(fight, &mut DryRun, who, count).is_ok()
            && !is_too_painful(fight, who, count + paid)
            && (paid == 0
                || (turn::may_pay_strain(fight, &mut DryRun, who, turn::Payment::Strain).is_ok()
                    && strain <= spare()))
    }

    fn can_move(&self) -> bool {
        self.stance != Stance::Hold
            && movement::may_move(self.fight, &mut DryRun, self.who).is_ok()
            && !self.fight.is_immobilized(self.who)
    }

    /// Whether this fighter could ever get to the foe.
    fn can_close(&self) -> bool {
        self.stance == Stance::Free
            && self.can_move()
            && self.links.is_some()
            && !self.fight.is_above(self.foe, self.who)
    }

    /// Moves with the free maneuver. It pays for one only if the move is `worth` that, or he is
    /// lamed.
    fn go(&self, way: Move<Zone>, worth: bool) -> Option<Deed> {
        let (fight, who) = (self.fight, self.who);
        let (way, maneuvers) = self.lengthened(way);
        let is_first = || turn::current(fight, who).maneuvers == 0;
        let worth = worth || (turn::is_lamed(fight, who) && is_first());
        let affordable = match maneuvers {
            1 if worth => self.can_maneuver(1),
            1 => self.has_free_maneuver,
            // Rough ground takes a whole turn, which is too much for a shooter to pay for cover.
            _ if !worth && !matches!(way, Move::Toward(..)) => false,
            _ => (self.has_free_maneuver && self.can_act) || self.can_maneuver(maneuvers),
        };
        let would_warn = turn::current(fight, who).used.contains(Used::STILL_SHOT);
        (affordable
            && !would_warn
            && self.stance != Stance::Hold
            && movement::may_go(fight, &mut DryRun, who, way).is_ok())
        .then_some(Deed::Move(way))
    }

    /// Returns `way` with enough steps to enter any rough ground ahead, and the maneuvers it takes.
    fn lengthened(&self, way: Move<Zone>) -> (Move<Zone>, u32) {
        if !self.fight.field.has_obstacles {
            return (way, 1);
        }
        let stride = movement::stride(self.fight, self.who, way);
        let enough = |steps: Option<u32>| steps.map(|steps| steps.max(stride.least_steps));
        let way = match way {
            Move::Toward(other, steps) => Move::Toward(other, enough(steps)),
            Move::Away(other, steps) => Move::Away(other, enough(steps)),
            way => way,
        };
        (way, stride.maneuvers)
    }

    fn gives_action_for(&self, way: Move<Zone>) -> bool {
        if self.has_free_maneuver { self.needs_action_for(way) } else { self.races(way) }
    }

    /// Whether the action should pay for the second maneuver of a move into rough ground. Only a
    /// shooter with Strain to spare has a use for it afterwards.
    fn needs_action_for(&self, way: Move<Zone>) -> bool {
        let shoots = || self.held().is_some_and(|(_, weapon)| !weapon.is_melee());
        self.lengthened(way).1 > 1 && self.can_act && !(shoots() && self.can_maneuver(2))
    }

    /// Returns the steps that change the distance by `links`, including one to disengage, up to a
    /// whole move.
    fn steps_for(&self, links: u32) -> Option<u32> {
        let steps = links + u32::from(movement::is_held(self.fight, self.who));
        Some(steps.min(movement::speed(self.fight, self.who)).max(1))
    }

    fn rescue(&self, friend: Option<Id>) -> Option<Deed> {
        let (fight, who) = (self.fight, self.who);
        let friend = friend.filter(|friend| self.can_act && fight.state(*friend).needs_help())?;
        if fight.state(who).seat != Seat::Ground {
            return None;
        }
        if collapse::may_free(fight, &mut DryRun, who, friend).is_ok() {
            return Some(Deed::Free(friend));
        }
        self.go(Move::Toward(friend, None), false)
            .filter(|_| !self.engaged && fight.links(who, friend) == Some(0))
    }

    /// A horseman on foot mounts a loose mount beside him, and a passenger takes an empty driver's
    /// seat.
    fn take_seat(&self) -> Option<Deed> {
        let Self { fight, who, state, .. } = *self;
        if !self.has_free_maneuver || state.is(Conditions::PRONE) {
            return None;
        }
        let is_horseman =
            || self.figures.ranks.of(Skill::Riding) > 0 && !harm::is_group(fight, who);
        let is_free = |mount: &Id| {
            fight.is_mount(*mount)
                && !loose::is_beside(fight, *mount)
                && maneuver::may_climb(fight, &mut DryRun, who, Seat::Riding(*mount)).is_ok()
        };
        let is_steady = |mount: &Id| {
            let state = fight.state(*mount);
            state.passenger.is_none()
                && !state.is(Conditions::PANICKED | Conditions::PRONE)
                && !fight.is_barred_from(*mount, self.foe)
        };
        match state.seat {
            Seat::Ground if is_horseman() => {
                fight.bodies(who).filter(is_steady).find(is_free).map(Deed::Mount)
            }
            Seat::Ground => None,
            Seat::Aboard(mount) if is_free(&mount) => Some(Deed::Mount(mount)),
            Seat::Riding(mount) | Seat::Aboard(mount)
                if !self.engaged && self.is_stranded(mount) =>
            {
                match fight.is_aloft(mount) {
                    true => state.rides().map(|_| Deed::Land),
                    false => Some(Deed::Dismount),
                }
            }
            Seat::Riding(mount) if fight.figures(mount).flying => self.take_off(),
            Seat::Riding(_) | Seat::Aboard(_) => None,
        }
    }

    /// Whether `mount` will never bring this fighter within reach of the foe.
    fn is_stranded(&self, mount: Id) -> bool {
        let fight = self.fight;
        let is_stuck = fight.driver(mount).is_none()
            || !Self::is_mobile(fight, mount)
            || (self.stance != Stance::Flee && fight.is_barred_from(mount, self.foe));
        is_stuck
            && self
                .attack()
                .is_none_or(|attack| attack::may_reach(fight, &mut DryRun, &attack).is_err())
    }

    /// Whether `body` can move, now or later. Ensnare wears off, so it doesn't count.
    fn is_mobile(fight: &Fight, body: Id) -> bool {
        let state = fight.state(body);
        movement::speed(fight, body) > 0 && (!state.is_immobilized() || state.ensnared > 0)
    }

    fn rearm(&self) -> Option<Deed> {
        if self.has_no_other_choice() {
            return None;
        }
        let is_pressed = self.engaged && self.can_act;
        let (wanted, (held, _)) = (self.wanted().or(self.figures.unarmed)?, self.held()?);
        let key = self.figures.weapon(wanted)?.key;
        let can_draw = || {
            self.has_free_maneuver || self.is_freed("draw") || (is_pressed && self.can_maneuver(1))
        };
        let is_other = self.figures.weapon(held)?.key != key
            || (wanted != held && qualities::is_spent(self.fight, self.who, held));
        (is_other && can_draw()).then_some(Deed::Draw(key))
    }

    /// Returns an attack with the weapon in hand on the foe, or on his mount if he is out of reach.
    #[inline(always)]
    fn attack(&self) -> Option<Attack> {
        let (fight, who) = (self.fight, self.who);
        let attack = Attack::new(fight, Intent::plain(who, self.foe), who, self.held()?.0)?;
        let reaches = target::may_choose(fight, &mut DryRun, &attack).is_ok();
        Some(if reaches { attack } else { Attack { target: fight.body(self.foe), ..attack } })
    }

    fn aim_at(attack: &Attack) -> Aim {
        Aim { target: attack.target, with: None }
    }

    fn strike(&self) -> Option<Deed> {
        let attack = self.can_act.then(|| self.attack())??;
        qualities::must_be_ready(self.fight, &mut DryRun, &attack).ok()?;
        attack::may_reach(self.fight, &mut DryRun, &attack).ok()?;
        Some(Deed::Attack(Self::aim_at(&attack)))
    }

    fn can_charge(&self, attack: &Attack) -> bool {
        let way = charge::may_charge(self.fight, &mut DryRun, attack);
        qualities::must_be_ready(self.fight, &mut DryRun, attack).is_ok()
            && way.is_ok_and(|way| way.maneuvers == 0 || self.can_maneuver(way.maneuvers))
    }

    /// Rules out the foes who are plainly too near or too far, before the rules are asked.
    fn might_charge(&self) -> bool {
        let has_begun = self.state.turn.run_up != RunUp::None;
        let reach = || haste::MANEUVERS * movement::speed(self.fight, self.who);
        self.can_act
            && self.links.is_some_and(|links| if links == 0 { has_begun } else { links <= reach() })
    }

    /// Charges, or tramples if the mount hits harder.
    fn charge(&self) -> Option<Deed> {
        let (fight, attack) = (self.fight, self.might_charge().then(|| self.attack())??);
        let (aim, intent) = (Self::aim_at(&attack), Intent::plain(self.who, attack.target));
        let approach =
            self.state.rides().map_or(Approach::Running, |mount| charge::approach(fight, mount));
        let worth =
            |attack| attack_roll::damage(fight, &mut DryRun, &Attack { approach, ..attack });
        let is_better = |trample| worth(trample) > worth(attack) && self.can_charge(&trample);
        let is_rider = self.state.rides().is_some();
        if is_rider && mount_attack::may_trample(fight, &mut DryRun, intent).is_ok_and(is_better) {
            return Some(Deed::Trample(aim));
        }
        self.can_charge(&attack).then_some(Deed::Charge(aim))
    }

    fn direct(&self) -> Option<Deed> {
        let intent = Intent::plain(self.who, self.foe);
        let may = || mount_attack::may_direct(self.fight, &mut DryRun, intent).is_ok();
        (self.state.rides().is_some()
            && (self.has_free_maneuver || self.is_freed("direct"))
            && may())
        .then_some(Deed::Direct(Aim { target: self.foe, with: None }))
    }

    fn fight_close(&self) -> Option<Deed> {
        if self.engaged {
            return self.strike().or_else(|| self.direct());
        }
        if self.awaits_charge() {
            return self.form_rank();
        }
        let arrives = self.can_act && self.links == Some(0);
        let way = Move::Toward(self.foe, None);
        self.charge().or_else(|| self.go(way, arrives)).or_else(|| self.race(way))
    }
}
