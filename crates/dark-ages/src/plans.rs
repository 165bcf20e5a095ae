//! What a creature might do with its turn, for advice and for the browser's menus.

use destrier_engine::command::{Move, Plan};
use destrier_engine::text::capitalised;
use destrier_engine::{DryRun, traits};

use crate::action::{Action, Aim, Deed};
use crate::figures::{Nature, UNARMED};
use crate::prelude::*;
use crate::rules::movement::CLOSE;
use crate::rules::trample::HorseAttack;
use crate::rules::way::Mover;
use crate::rules::{attack, blood, charge, chase, control, fangs, hold, movement, powers, reload};
use crate::state::State;
use crate::traits::Power;
use crate::weapon::Weapon;

impl destrier_engine::Plans for Fight {
    fn plans(&self, who: Id, target: Option<Id>) -> Vec<Plan<Self>> {
        let mut planner = Planner { fight: self, who, plans: Vec::new() };
        match target {
            _ if self.state(who).rider.is_some() || target == Some(who) => {}
            Some(horse) if target == self.mount_of(who) => {
                planner.with_own_horse(horse);
                planner.with_fangs(horse, None);
            }
            Some(target) => planner.with_target(target),
            None => planner.alone(),
        }
        planner.plans
    }
}

struct Planner<'a> {
    fight: &'a Fight,
    who: Id,
    plans: Vec<Plan<Fight>>,
}

impl Planner<'_> {
    /// Adds a plan made of the `deeds` that aren't `None`.
    fn add<const N: usize>(
        &mut self,
        label: impl Into<String>,
        deeds: [impl Into<Option<Deed>>; N],
    ) {
        let actions = deeds.into_iter().filter_map(Into::into).map(Action);
        self.plans.push(Plan::new(label, self.who, actions));
    }

    fn alone(&mut self) {
        let Self { fight, who, .. } = *self;
        if hold::holder(fight, who).is_some() {
            self.add("Struggle free", [Deed::Struggle]);
        }
        if fight.is(who, Conditions::PRONE) {
            self.add("Stand up", [Deed::Stand]);
        }
        if reload::is_unloaded(fight, who, fight.in_hand(who)) {
            self.add(format!("Reload {}", fight.in_hand(who).name), [Deed::Reload]);
        }
        if let Some(mount) = fight.mount_of(who) {
            if chase::may_spur(fight, &mut DryRun, who).is_ok() {
                self.add("Spur", [Deed::Spur]);
            }
            if control::takes_an_action(fight, who) && !fight.state(who).round.had_turn {
                let label = format!("Spend the turn controlling {}", fight.name(mount));
                self.add(label, [Deed::Plan(0), Deed::Pass]);
            }
            self.with_own_horse(mount);
        }
        for (place, Weapon { name, .. }) in fight.figures(who).weapons() {
            if place != UNARMED && place != fight.state(who).holds {
                self.add(format!("Draw {name}"), [Deed::Draw(place)]);
            }
        }
        if !fight.is_mount(who) {
            if !fight.state(who).is_behind
                && !fight.is_over()
                && chase::pursuer(fight, who).is_none()
            {
                self.add("Escape", [Deed::Escape]);
            }
            self.with_blood();
            for (label, used) in traits::uses(fight, who, None) {
                self.add(label, [Deed::Use(used)]);
            }
            self.add("Ready an attack", [Deed::Ready]);
        }
        self.add("Hold off", [Deed::Pass]);
    }

    fn with_own_horse(&mut self, horse: Id) {
        let Self { fight, who, .. } = *self;
        if fight.state(horse).rider.is_none() {
            self.add("Take the reins", [Deed::Mount(horse)]);
        }
        if fight.state(who).is_behind && fight.is(horse, Conditions::UNCONTROLLED) {
            self.add(format!("Calm {}", fight.name(horse)), [Deed::Calm(horse)]);
        }
        self.add("Dismount", [Deed::Dismount]);
    }

    fn with_blood(&mut self) {
        let Self { fight, who, .. } = *self;
        let figures = fight.figures(who);
        for actions in
            1..=figures.celerity.unwrap_or(0).saturating_sub(fight.state(who).round.celerity)
        {
            self.add(
                format!(
                    "Celerity: {} more ({actions} blood)",
                    counted(actions, "action", "actions")
                ),
                [Deed::Celerity(actions)],
            );
        }
        let Some(left) = blood::usable(fight, who, 0) else { return };
        let most = left.min(blood::allowance(fight, who)).max(1);
        for levels in 1..=most.min(blood::mendable(fight, who)) {
            self.add(
                format!("Mend {} (1 action, {levels} blood)", counted(levels, "level", "levels")),
                [Deed::Mend(levels)],
            );
        }
        for attribute in Physical::ALL
            .into_iter()
            .filter(|attribute| blood::dots_below_limit(fight, who, *attribute) > 0)
        {
            self.add(
                format!("Raise {} (1 blood)", capitalised(attribute.word())),
                [Deed::Raise(attribute, 1)],
            );
        }
        if blood::may_call_on_potence(fight, &mut DryRun, who).is_ok() {
            self.add("Activate Potence (1 blood)", [Deed::Potence]);
        }
    }

    fn with_target(&mut self, target: Id) {
        let Self { fight, who, .. } = *self;
        let is_apart = !Mover::new(fight, who).is_within(CLOSE, target);
        let close_in = is_apart.then_some(Deed::Move(Move::Toward(target, None)));
        if fight.roster.are_foes(who, fight.state(target).rider.unwrap_or(target)) {
            // Bare hands are worth a plan only when they have claws, or nothing else is held.
            let has_claws = Power::Claws.is_had(fight, who);
            let worth =
                |place: u8| place != UNARMED || fight.state(who).holds == UNARMED || has_claws;
            for (place, _) in fight.figures(who).weapons().filter(|(place, _)| worth(*place)) {
                self.with_weapon(target, place, close_in.clone());
            }
            self.with_trample(target);
        } else if movement::is_loose(fight, target) && fight.horse_of(who).is_none() {
            self.add("Mount", [close_in.clone(), Some(Deed::Mount(target))]);
        }
        self.with_powers(target);
        self.with_fangs(target, close_in.clone());
        self.with_stunts(target, close_in.clone());
        if fight.state(who).is_behind {
            return;
        }
        if let Some(close_in) = close_in {
            self.add("Close in", [close_in.clone()]);
            if chase::may_spur(fight, &mut DryRun, who).is_ok() && !self.gets_to(target) {
                self.add(
                    "Spur and give chase",
                    [Deed::Spur, self.jump_to(target).unwrap_or(close_in)],
                );
            }
        }
        if let Some(jump) = self.jump_to(target) {
            self.add("Close in, jumping", [jump]);
        }
        self.add("Move away", [Deed::Move(Move::Away(target, None))]);
    }

    /// Returns whether the fighter can reach `other` with the yards that he has left.
    fn gets_to(&self, other: Id) -> bool {
        let mover = Mover::new(self.fight, self.who);
        mover.is_within(CLOSE, other)
            || !self.fight.state(self.who).is_behind
                && movement::gap(self.fight, self.who, other) <= mover.left
                && mover.ends_within(&mover.toward(other, None), CLOSE, other)
    }

    /// Adds the traits that could be used this turn on `target`, or on the horse under him.
    fn with_powers(&mut self, target: Id) {
        let Self { fight, who, .. } = *self;
        let horse = fight.mount_of(target).filter(|horse| Some(*horse) != fight.mount_of(who));
        for other in [Some(target), horse].into_iter().flatten().filter(|id| !fight.is_out(*id)) {
            for (label, used) in traits::uses(fight, who, Some(other)) {
                let way = powers::way_into_range(fight, who, used);
                let label = match (other == target, way) {
                    (_, None) => continue,
                    (true, _) => label,
                    (false, _) => format!("{label} on {}", fight.name(other)),
                };
                match way.flatten() {
                    Some(way) => {
                        let label = label.replacen("Use", "Close in and use", 1);
                        self.add(label, [Deed::Move(way), Deed::Use(used)]);
                    }
                    None => self.add(label, [Deed::Use(used)]),
                }
            }
        }
    }

    /// Adds the ways in which a vampire could bite or feed on `target` this turn.
    fn with_fangs(&mut self, target: Id, close_in: Option<Deed>) {
        let Self { fight, who, .. } = *self;
        if fight.figures(who).nature != Nature::Vampire || !self.gets_to(target) {
            return;
        }
        let (is_open, resists) =
            (fangs::can_bite(fight, who, target), fangs::resists(fight, who, target));
        let mut add = |label: &str, deed| self.add(label, [close_in.clone(), Some(deed)]);
        if resists && is_open {
            add("Bite", Deed::Bite(Aim::at(target)));
        } else if resists && !fight.is_mount(target) {
            add("Grapple before biting", Deed::Grapple(Aim::at(target)));
        }
        // The victim's blood isn't checked, since that would give away his stats.
        let is_hungry = fight.state(who).blood_spent > 0;
        if is_hungry && (is_open || !resists) && !fight.is(target, Conditions::DEAD) {
            add("Feed", Deed::Feed(target, fangs::MOST_DRUNK));
        }
    }

    /// Adds the stunts that are possible this turn, on a horse or on someone who rides one.
    fn with_stunts(&mut self, target: Id, close_in: Option<Deed>) {
        let Self { fight, who, .. } = *self;
        let Some(horse) = fight.horse_of(target).filter(|horse| !fight.is_out(*horse)) else {
            return;
        };
        if fight.is_mount(who) || fight.is(who, Conditions::PRONE) || !self.gets_to(target) {
            return;
        }
        let State { rider, passenger, .. } = *fight.state(horse);
        let (steed, is_afoot) = (fight.name(horse), fight.mount_of(who).is_none());
        let mut add = |label: String, deed| self.add(label, [close_in.clone(), Some(deed)]);
        if fight.roster.are_foes(who, target) {
            add("Drag from the saddle".into(), Deed::Drag(Aim::at(target)));
        }
        if fight.mount_of(who) == Some(horse) {
            return;
        }
        let is_a_foes = rider.is_some_and(|rider| fight.roster.are_foes(who, rider));
        match (rider, passenger) {
            (None, _) if !is_afoot => add(format!("Leap to {steed}"), Deed::Leap(horse)),
            (Some(_), None) if is_afoot && !is_a_foes => {
                add("Mount behind the rider".into(), Deed::MountBehind(horse));
            }
            (Some(_), None) => add("Leap on behind the rider".into(), Deed::Leap(horse)),
            _ => {}
        }
        if fight.is(horse, Conditions::UNCONTROLLED) && !is_a_foes {
            add(format!("Calm {steed}"), Deed::Calm(horse));
        }
    }

    /// Returns the move up to `target`, if a rider's shortest way there has a jump on it.
    fn jump_to(&self, target: Id) -> Option<Deed> {
        let way = Mover::new(self.fight, self.who).jumping(true).way_to(target, CLOSE)?;
        way.has_jumps().then_some(Deed::Jump(Move::Toward(target, None)))
    }

    fn with_weapon(&mut self, target: Id, place: u8, close_in: Option<Deed>) {
        let Self { fight, who, .. } = *self;
        let weapon @ Weapon { name, .. } = fight.figures(who).weapon(place);
        let (mover, jump) = (Mover::new(fight, who), self.jump_to(target));
        let in_hand = place == fight.state(who).holds || place == UNARMED;
        let mut add = |what: &str, way: Option<Deed>, deed: fn(Aim) -> Deed| {
            let label = match in_hand {
                true => format!("{} with {name}", capitalised(what)),
                false if what.contains(" and ") => format!("Draw {name}, {what}"),
                false => format!("Draw {name} and {what}"),
            };
            let deed = deed(Aim { with: Some(place), ..Aim::at(target) });
            self.add(label, [(!in_hand).then_some(Deed::Draw(place)), way, Some(deed)]);
        };
        let yards = fight.yards_between(who, target);

        if weapon.is_missile() {
            add("shoot", None, Deed::Attack);
            if fight.ground.screen_between(mover.at, fight.state(target).at).is_some() {
                let way = mover.way_to(target, attack::reach(weapon));
                if let Some(way) = way.map(|way| Deed::Move(Move::To(way.to))) {
                    add("move into sight and shoot", Some(way), Deed::Attack);
                }
            } else if yards > weapon.range {
                let closer = (yards - weapon.range).min(movement::yards_left(fight, who)).max(1);
                let way = Deed::Move(Move::Toward(target, Some(closer)));
                add("close in and shoot", Some(way), Deed::Attack);
            }
            return;
        }
        let can_charge = charge::run_up(&mover, target, weapon).is_some();
        if fight.reins_of(who).is_some() {
            let back = charge::yards_to_back_off(&mover, target, weapon).filter(|_| !can_charge);
            let wheel = back.map(|back| Deed::Move(Move::Away(target, Some(back))));
            add(if wheel.is_some() { "wheel and charge" } else { "charge" }, wheel, Deed::Charge);
        }
        if mover.is_within(attack::reach(weapon), target) {
            add("attack", None, Deed::Attack);
        } else if !can_charge {
            add("close in and attack", close_in, Deed::Attack);
        }
        if jump.is_some() {
            add("jump and attack", jump, Deed::Attack);
        }
    }

    fn with_trample(&mut self, target: Id) {
        let fight = self.fight;
        let Some(horse) = fight.reins_of(self.who).filter(|_| fight.horse_of(target).is_none())
        else {
            return;
        };
        let trample = |with| [Deed::Trample(Aim { with, ..Aim::at(target) })];
        self.add("Trample", trample(HorseAttack::Trample));
        for attack in [HorseAttack::Bite, HorseAttack::Kick] {
            if attack.dice(fight.figures(horse)).is_some() {
                let (name, word) = (fight.name(horse), attack.word());
                self.add(format!("Have {name} {word}"), trample(attack));
            }
        }
    }
}
