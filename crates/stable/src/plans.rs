//! What a creature might do with its turn, as commands.

use destrier_engine::command::{Move, Plan};
use destrier_engine::text::capitalised;
use destrier_engine::{DryRun, Plans, Stance, stance, traits};

use crate::action::{Action, Aim, Deed, Extras, Intent};
use crate::field::Range;
use crate::prelude::*;
use crate::rules::attack::Attack;
use crate::rules::{
    charge, chase, control, full_spending, harm, maneuver, mount_attack, movement, qualities,
    run_up, shoot, stunts, turn,
};
use crate::weapon::Weapon;

impl Plans for Fight {
    fn plans(&self, who: Id, target: Option<Id>) -> Vec<Plan<Self>> {
        let mut planner = Planner { fight: self, who, plans: Vec::new() };
        match target {
            _ if self.is_out(who) || self.driver(who).is_some() => {}
            Some(target) if target != who => planner.with(target),
            _ => planner.alone(),
        }
        planner.plans
    }
}

struct Planner<'a> {
    fight: &'a Fight,
    who: Id,
    plans: Vec<Plan<Fight>>,
}

impl<'a> Planner<'a> {
    fn add(&mut self, label: impl Into<String>, deeds: &[Deed]) {
        self.plans.push(Plan::new(label, self.who, deeds.iter().cloned().map(Action::from)));
    }

    fn add_if(&mut self, fits: bool, label: impl Into<String>, deeds: &[Deed]) {
        if fits {
            self.add(label, deeds);
        }
    }

    /// The unbroken weapons that could be drawn, each name once.
    fn spares(&self) -> Vec<&'a Weapon> {
        let (state, figures) = (self.fight.state(self.who), self.fight.figures(self.who));
        let held = self.fight.held(self.who).map(|(_, weapon)| weapon);
        let mut spares: Vec<&Weapon> = Vec::new();
        for (slot, weapon) in figures.slots() {
            let is_new = spares.iter().chain(&held).all(|other| other.key != weapon.key);
            if is_new && figures.in_hand(slot).is_some() && !state.broken.has(slot) {
                spares.push(weapon);
            }
        }
        spares
    }

    fn alone(&mut self) {
        let (fight, who) = (self.fight, self.who);
        let state = fight.state(who);
        let pinned = state.is(Conditions::PINNED);
        self.add_if(pinned, "Struggle free", &[Deed::Free(who)]);
        let snared = [who, fight.body(who)].into_iter().find(|id| {
            qualities::is_ensnared(fight, *id) && (*id == who || state.rides().is_some())
        });
        snared.into_iter().for_each(|held| self.add("Break free", &[Deed::Free(held)]));
        self.add_if(maneuver::is_lying(fight, who), "Stand up", &[Deed::Stand]);
        self.add_if(
            control::mount_to_calm(fight, who).is_some(),
            "Calm the mount",
            &[Deed::Calm(None)],
        );
        self.add_if(state.turn.used.contains(Used::PASSING), "Ride on", &[Deed::RideOn]);
        self.add_if(shoot::empty_weapon(fight, who).is_some(), "Reload", &[Deed::Reload]);
        self.add_if(state.aim < maneuver::MOST_AIM, "Aim", &[Deed::TakeAim]);
        for weapon in self.spares() {
            self.add(format!("Draw {}", weapon.name), &[Deed::Draw(weapon.key)]);
        }
        let flies = fight.figures(state.rides().unwrap_or(who)).flying;
        self.add_if(flies && fight.is_aloft(who), "Land", &[Deed::Land]);
        self.add_if(flies && !fight.is_aloft(who), "Take off", &[Deed::TakeOff]);
        self.add_if(state.seat != Seat::Ground, "Dismount", &[Deed::Dismount]);
        self.uses(None);
        self.add_if(
            fight.power(who, Power::Burning) > 0,
            "Put out the flames",
            &[Deed::Douse(who)],
        );
        self.add_if(
            full_spending::is_on(fight) && !fight.is_mount(who),
            "Stand on guard",
            &[Deed::Guard],
        );
        if fight.is_over() && state.strain > 0 {
            self.plans.push(Plan::new("Recover Strain", who, [Action::Recover(Extras::default())]));
        }
        self.flight();
        self.add("Ready an attack", &[Deed::Ready]);
        self.add("Hold off", &[Deed::Pass]);
    }

    fn with(&mut self, target: Id) {
        let (fight, who) = (self.fight, self.who);
        let state = fight.state(target);
        let is_own = fight.body(who) == fight.body(target);
        let is_friend =
            fight.allegiance(target).is_some_and(|side| fight.allegiance(who) == Some(side));
        let engaged = fight.are_engaged(who, target);
        if !is_own && !is_friend && !state.is_out() {
            self.attacks(target, engaged);
        }
        if !state.is_out() {
            self.uses(Some(target));
        }
        if !fight.is_mount(who) {
            self.stunts(target, is_friend);
            self.help(target, engaged);
        }
        if !is_own && fight.state(who).aboard().is_none() {
            self.add_if(!engaged, "Close in", &[toward(target)]);
            if !engaged && !is_friend {
                self.pursuit(target);
            }
            let is_barred = fight.is_barred_from(who, target);
            let on_foot = [Deed::Dismount, toward(target)];
            self.add_if(is_barred && !fight.is_mount(who), "Dismount and close in", &on_foot);
            let label = if engaged { "Break away" } else { "Move away" };
            self.add_if(!is_friend, label, &[away(target)]);
        }
    }

    fn uses(&mut self, target: Option<Id>) {
        let mut uses = traits::uses(self.fight, self.who, target);
        // A trait may have a similar effect for each of its ranks.
        uses.dedup();
        uses.into_iter().for_each(|(label, used)| self.add(label, &[Deed::Use(used)]));
    }

    fn flight(&mut self) {
        let (fight, who) = (self.fight, self.who);
        if fight.is_over() {
            return;
        }
        self.add_if(chase::may_spur(fight, &mut DryRun, who).is_ok(), "Spur", &[Deed::Spur]);
        if chase::may_escape(fight, &mut DryRun, who).is_ok() {
            self.add("Escape", &[Deed::Escape]);
        } else if let Some((zone, 1..)) = chase::nearest_refuge(fight, who) {
            let label = format!("Head for the refuge at {}", fight.field.name(zone));
            self.add_if(fight.state(who).aboard().is_none(), label, &[Deed::Move(Move::To(zone))]);
        }
    }

    /// Adds the plans for chasing a target whom one ordinary maneuver won't reach.
    fn pursuit(&mut self, target: Id) {
        let (fight, who) = (self.fight, self.who);
        let Some(way) = fight.way_to(who, target) else { return };
        let steps = way.steps + 1 + u32::from(movement::is_held(fight, who));
        let pace = movement::speed(fight, who) + chase::added_speed(fight, who);
        let has_two = turn::may_maneuver(fight, &mut DryRun, who, 2).is_ok();
        let using_action = !turn::can_pay_strain(fight, who, turn::MANEUVER_STRAIN);
        let second = Action::Deed(toward(target), Extras { using_action, ..Extras::default() });
        if steps > pace && has_two && stance(fight, target) == Stance::Flee {
            self.plans.push(Plan::new("Give chase", who, [toward(target).into(), second.clone()]));
        }
        if steps > pace && chase::may_spur(fight, &mut DryRun, who).is_ok() {
            let second = (steps > pace + 1 && has_two).then_some(second);
            let actions = [Deed::Spur.into(), toward(target).into()].into_iter().chain(second);
            self.plans.push(Plan::new("Spur and give chase", who, actions));
        }
    }

    /// Adds the stunts. Unlike other plans, they are left out wherever a rule forbids them.
    fn stunts(&mut self, target: Id, is_friend: bool) {
        let (fight, who) = (self.fight, self.who);
        if !fight.are_engaged(who, target) {
            return;
        }
        let (mount, is_afoot) = (fight.body(target), fight.state(who).seat == Seat::Ground);
        let can_drag = stunts::may_drag(fight, &mut DryRun, Intent::plain(who, target)).is_ok();
        self.add_if(can_drag && !is_friend, "Drag from the saddle", &[Deed::Drag(target)]);
        // Nobody on foot need leap for a seat that a maneuver gives him.
        let leap = match stunts::may_leap(fight, &mut DryRun, who, mount) {
            Ok(Seat::Riding(_)) if !is_afoot => Some("Leap into the empty saddle"),
            Ok(Seat::Aboard(_)) if is_afoot && is_friend => None,
            Ok(Seat::Aboard(_)) if fight.has_platform(mount) => Some("Leap onto the platform"),
            Ok(Seat::Aboard(_)) => Some("Leap up behind"),
            _ => None,
        };
        leap.into_iter().for_each(|label| self.add(label, &[Deed::Leap(mount)]));
        let can_ride_behind = is_friend
            && !fight.has_platform(mount)
            && fight.rider(mount).is_some_and(|rider| rider != who)
            && maneuver::may_climb(fight, &mut DryRun, who, Seat::Aboard(mount)).is_ok();
        self.add_if(can_ride_behind, "Ride behind", &[Deed::MountBehind(mount)]);
        let can_calm = control::may_calm(fight, &mut DryRun, who, Some(mount)).is_ok();
        self.add_if(can_calm, "Calm the mount", &[Deed::Calm(Some(mount))]);
    }

    /// Adds the plans for assisting, mounting, boarding, freeing and tending.
    fn help(&mut self, target: Id, engaged: bool) {
        let (fight, who) = (self.fight, self.who);
        let (own, is_up) = (fight.state(who), !fight.is_out(target));
        let has_room = |seat| {
            own.seat != seat
                && own.carrier().is_none_or(|mount| mount == target)
                && maneuver::must_have_room(fight, &mut DryRun, who, seat).is_ok()
        };
        let is_pinned = fight.is(target, Conditions::PINNED);
        let is_comrade = !fight.is_mount(target)
            && fight.allegiance(who) == fight.allegiance(target)
            && !is_pinned;
        let is_hurt =
            is_comrade && (fight.roster.wounds(target) > 0 || fight.state(target).strain > 0);
        let is_burning = fight.power(target, Power::Burning) > 0;
        let errands = [
            (is_comrade && is_up, Deed::Assist(target), "Assist", "Go and assist"),
            (
                is_hurt,
                Deed::Tend(target, Some(Skill::Medicine)),
                "Tend with Medicine",
                "Go and tend with Medicine",
            ),
            (is_burning, Deed::Douse(target), "Put out the flames", "Go and put out the flames"),
            (is_pinned, Deed::Free(target), "Pull clear", "Go and pull clear"),
            (
                has_room(Seat::Riding(target)) && harm::members(fight, who) < 2,
                Deed::Mount(target),
                "Mount",
                "Go and mount",
            ),
            (
                has_room(Seat::Aboard(target)) && fight.has_platform(target),
                Deed::Board(target),
                "Board",
                "Go and board",
            ),
        ];
        for (fits, errand, here, there) in errands {
            self.add_if(fits && engaged, here, std::slice::from_ref(&errand));
            self.add_if(fits && !engaged, there, &[toward(target), errand]);
        }
        if fight.is(target, Conditions::COLLAPSED) {
            for (means, skill) in [
                ("Survival", Some(Skill::Survival)),
                ("Medicine", Some(Skill::Medicine)),
                ("magic", None),
            ] {
                let fits = skill.is_some() || fight.figures(who).ranks.has_magic();
                self.add_if(fits, format!("Tend with {means}"), &[Deed::Tend(target, skill)]);
            }
        }
    }

    fn attacks(&mut self, target: Id, engaged: bool) {
        let (fight, who) = (self.fight, self.who);
        let (state, figures) = (fight.state(who), fight.figures(who));
        let aim = Aim { target, with: None };
        let held = state.holds.or(figures.unarmed).unwrap_or(0);
        let armed = |owner, slot| Attack::new(fight, Intent::plain(who, target), owner, slot);
        if let Some(attack) = armed(who, held) {
            self.with_weapon(&attack, engaged);
        }
        for weapon in self.spares() {
            let (verb, deed) = match (weapon.profile.is_melee(), engaged) {
                (false, _) => ("shoot", Deed::Attack(aim)),
                (true, true) if !weapon.profile.lance => ("attack", Deed::Attack(aim)),
                (true, false) if state.rides().is_some() => ("charge", Deed::Charge(aim)),
                _ => continue,
            };
            self.add(format!("Draw {} and {verb}", weapon.name), &[Deed::Draw(weapon.key), deed]);
        }
        let Some(mount) = state.rides() else { return };
        let hooves = fight.figures(mount).slots().find(|(_, weapon)| weapon.profile.tramples);
        let trample = hooves.and_then(|(slot, _)| armed(mount, slot));
        let has_run = trample.is_some_and(|trample| !engaged || run_up::is_made(fight, &trample));
        self.add_if(has_run && fight.is_on_foot(target), "Trample", &[Deed::Trample(aim)]);
        for weapon in fight.figures(mount).arms.iter().filter(|_| engaged) {
            let direct = Deed::Direct(Aim { with: Some(weapon.key), ..aim });
            self.add(format!("Direct the mount's {}", weapon.name), &[direct]);
        }
    }

    /// Adds the attacks with the weapon in hand.
    fn with_weapon(&mut self, attack: &Attack, engaged: bool) {
        let (fight, who, Attack { target, weapon, .. }) = (self.fight, self.who, *attack);
        let (state, name) = (fight.state(who), attack.weapon_name(fight));
        let aim = Aim { target, with: None };
        let (strike, charge) = (|| Deed::Attack(aim), || Deed::Charge(aim));
        let verb = if weapon.is_melee() { "attack" } else { "shoot" };
        let (range, route) = (fight.range(who, target), run_up::route(fight, attack));
        let (is_in_range, is_crew) = (range <= weapon.range, state.aboard().is_some());

        let is_plain = is_in_range || is_crew || !weapon.is_melee();
        self.add_if(is_plain, format!("{} with {name}", capitalised(verb)), &[strike()]);
        if is_in_range {
            if attack.rating(fight, Power::AutoFire) > 0 {
                let burst = Action::Deed(strike(), Extras { auto_fire: true, ..Extras::default() });
                self.plans.push(Plan::new(format!("Auto-fire with {name}"), who, [burst]));
            }
            let (fits, first, step) = match state {
                _ if state.unloaded.has(attack.slot) => (true, "Reload", Deed::Reload),
                _ if state.is(Conditions::PRONE) => (true, "Stand", Deed::Stand),
                _ => (state.aim < maneuver::MOST_AIM && !weapon.lance, "Aim", Deed::TakeAim),
            };
            self.add_if(fits, format!("{first} and {verb} with {name}"), &[step, strike()]);
            let is_armed = |mount| {
                mount_attack::arm(fight, &mut DryRun, Intent::plain(who, target), mount).is_ok()
            };
            let joins_in = engaged && !weapon.lance && state.rides().is_some_and(is_armed);
            let label = format!("Attack with {name} and the mount");
            self.add_if(joins_in, label, &[strike(), Deed::Direct(aim)]);
            if state.rides().is_some() && !weapon.is_melee() {
                let shot = Action::Deed(strike(), Extras { moving: true, ..Extras::default() });
                let label = format!("Shoot with {name} and ride away");
                self.plans.push(Plan::new(label, who, [shot, away(target).into()]));
            }
        } else if !is_crew {
            self.add_if(weapon.is_melee(), format!("Charge with {name}"), &[charge()]);
            // With a run-up, closing in would be the charge again.
            let rests = state.rides().is_some_and(|mount| charge::is_resting(fight, mount));
            let is_no_charge =
                range == Range::Short || rests || route.is_some_and(|route| !route.is_run_up);
            let fits = !weapon.is_melee() || (!weapon.lance && is_no_charge);
            let one_move = !weapon.is_melee() || route.is_some_and(|route| route.maneuvers < 2);
            let moves = [toward(target), toward(target), strike()];
            self.add_if(
                fits,
                format!("Close in and {verb} with {name}"),
                &moves[one_move.into()..],
            );
        }
        if weapon.lance
            && state.rides().is_some()
            && route.is_some_and(|route| !route.is_run_up)
            && range < Range::Long
        {
            self.add(format!("Move away, then charge with {name}"), &[away(target), charge()]);
        }
    }
}

fn toward(target: Id) -> Deed {
    Deed::Move(Move::Toward(target, None))
}

fn away(target: Id) -> Deed {
    Deed::Move(Move::Away(target, None))
}
