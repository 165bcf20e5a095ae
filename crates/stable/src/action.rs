//! What a verb parses into, and which rule carries it out.

use std::sync::Arc;

use destrier_dice::narrative::Changes;
use destrier_engine::command::Move;
use destrier_engine::traits::Use;
use destrier_engine::{DryRun, Stop};

use crate::field::Zone;
use crate::prelude::*;
use crate::rules::turn::{Payment, Start};
use crate::rules::{
    attack, calls, care, charge, chase, check, collapse, control, critical, flight, gm, harm, help,
    lance, maneuver, mount_attack, movement, qualities, shoot, story, stunts, turn, using,
};
use crate::skill::Aptitude;
use crate::weapon::WeaponKey;

#[derive(Debug, Clone)]
pub enum Action {
    /// Something done in one's own turn.
    Deed(Deed, Extras),
    Check(Arc<FreeCheck>, Extras),
    Unhorse,
    /// A `seat` check that the GM calls for, with its difficulty if the GM gave one.
    TestSeat(Option<u8>),
    TestControl(Option<u8>),
    Damage {
        amount: u32,
        area: bool,
    },
    Heal(u32),
    HealStrain(u32),
    /// Heals the Critical Injury with this number, counted from 1.
    HealCritical(usize),
    Recover(Extras),
    StoryPoint,
}

#[derive(Debug, Clone)]
pub enum Deed {
    Move(Move<Zone>),
    Attack(Aim),
    Charge(Aim),
    Trample(Aim),
    Direct(Aim),
    RideOn,
    Mount(Id),
    MountBehind(Id),
    Board(Id),
    Drag(Id),
    Leap(Id),
    Spur,
    Escape,
    Dismount,
    TakeOff,
    Land,
    Stand,
    Draw(WeaponKey),
    Drop,
    TakeAim,
    Reload,
    Maneuver(Arc<str>),
    /// Calms the mount that is named, or else one's own.
    Calm(Option<Id>),
    Free(Id),
    /// Tends a patient with a skill, or with magic if there is none.
    Tend(Id, Option<Skill>),
    Assist(Id),
    Guard,
    Douse(Id),
    Use(Use),
    Ready,
    Pass,
}

/// An attack's target, and its weapon if the command names one.
#[derive(Debug, Clone, Copy)]
pub struct Aim {
    pub target: Id,
    pub with: Option<WeaponKey>,
}

/// An attack as it is asked for, before the rules have found its weapon.
#[derive(Debug, Clone, Copy)]
pub struct Intent {
    pub by: Id,
    pub target: Id,
    pub with: Option<WeaponKey>,
    pub extras: Extras,
}

impl Intent {
    /// An attack with the weapon in hand and no extras.
    pub fn plain(by: Id, target: Id) -> Self {
        Self { by, target, with: None, extras: Extras::default() }
    }
}

impl Aim {
    pub fn by(self, by: Id, extras: Extras) -> Intent {
        Intent { by, target: self.target, with: self.with, extras }
    }
}

/// A roll that no rule calls for.
#[derive(Debug, Clone)]
pub struct FreeCheck {
    pub with: Aptitude,
    pub against: Against,
}

#[derive(Debug, Clone)]
pub enum Against {
    Difficulty(u8),
    Other(Id, Aptitude),
}

/// The words that may end a command.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extras {
    pub using_action: bool,
    pub moving: bool,
    pub knees: bool,
    pub auto_fire: bool,
    pub changes: Changes,
}

impl Extras {
    /// How a maneuver is paid for, if it isn't free.
    pub fn payment(self) -> Payment {
        if self.using_action { Payment::Action } else { Payment::Strain }
    }
}

impl From<Deed> for Action {
    fn from(deed: Deed) -> Self {
        Self::Deed(deed, Extras::default())
    }
}

impl Action {
    /// The other creature that it names.
    pub fn other(&self) -> Option<Id> {
        let deed = match self {
            Self::Deed(deed, _) => deed,
            Self::Check(free, _) => match free.against {
                Against::Other(other, _) => return Some(other),
                Against::Difficulty(_) => return None,
            },
            _ => return None,
        };
        match deed {
            Deed::Move(way) => way.other(),
            Deed::Use(used) => used.target,
            Deed::Attack(aim) | Deed::Charge(aim) | Deed::Trample(aim) | Deed::Direct(aim) => {
                Some(aim.target)
            }
            Deed::Mount(id)
            | Deed::MountBehind(id)
            | Deed::Board(id)
            | Deed::Drag(id)
            | Deed::Leap(id)
            | Deed::Calm(Some(id))
            | Deed::Free(id)
            | Deed::Tend(id, _)
            | Deed::Assist(id)
            | Deed::Douse(id) => Some(*id),
            _ => None,
        }
    }

    pub fn play(&self, fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
        match *self {
            Self::Deed(ref deed, extras) => take_turn(fight, table, who, deed, extras),
            Self::Check(ref free, extras) => check::check(fight, table, who, free, extras),
            Self::Unhorse => calls::unhorse(fight, table, who),
            Self::TestSeat(difficulty) => calls::test_seat(fight, table, who, difficulty),
            Self::TestControl(difficulty) => calls::test_control(fight, table, who, difficulty),
            Self::Damage { amount, area } => gm::damage(fight, table, who, amount, area),
            Self::Heal(amount) => gm::heal(fight, table, who, amount),
            Self::HealStrain(amount) => gm::heal_strain(fight, table, who, amount),
            Self::Recover(extras) => care::recover(fight, table, who, extras),
            Self::StoryPoint => story::spend(fight, table, who),
            Self::HealCritical(which) => gm::heal_critical(fight, table, who, which),
        }
    }
}

fn take_turn(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    deed: &Deed,
    extras: Extras,
) -> Attempt {
    harm::must_be_up(fight, table, who)?;
    if let Deed::Attack(aim) = deed
        && turn::may_use_readied(fight, who)
    {
        return turn::use_readied(fight, table, aim.by(who, extras));
    }
    if matches!(deed, Deed::Pass) && fight.is_acting(who) {
        // Passing after doing something only ends the turn, so there is nothing to log.
        return Ok(());
    }
    let why_lost = match turn::begin(fight, table, who)? {
        Start::Clear => None,
        Start::WentOut(how) => Some(how),
        Start::MountWentOut => {
            is_refused(fight, who, deed, extras).then_some("fell with the mount")
        }
    };
    if let Some(why) = why_lost {
        let name = fight.name(who);
        note!(table, critical::TABLE, [who], "{name} {why} as the turn began, and can't do that");
        return Ok(());
    }
    let has_acted = |fight: &Fight| fight.state(who).turn.used.contains(Used::ACTION);
    let (had_acted, strain) = (has_acted(fight), critical::action_strain(fight, who));
    carry_out(fight, table, who, deed, extras)?;
    if !had_acted && has_acted(fight) {
        critical::pay_action_strain(fight, table, who, strain);
    }
    // The Strain for the action may have taken `who` out.
    harm::aftermath(fight, table, who)
}

/// Tries `deed` as far as its first question, and takes that back. Catching the real refusal
/// instead would swallow a mistyped answer too.
fn is_refused(fight: &mut Fight, who: Id, deed: &Deed, extras: Extras) -> bool {
    let before = fight.roster.mark();
    let tried = harm::must_be_up(fight, &mut DryRun, who)
        .and_then(|()| carry_out(fight, &mut DryRun, who, deed, extras));
    fight.roster.rollback(before);
    tried == Err(Stop::Refused)
}

fn carry_out(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    deed: &Deed,
    extras: Extras,
) -> Attempt {
    let pay = extras.payment();
    match *deed {
        Deed::Move(way) => movement::go(fight, table, who, way, pay),
        Deed::Attack(aim) => {
            turn::may_act(fight, table, who)?;
            attack::declare(fight, table, aim.by(who, extras))
        }
        Deed::Charge(aim) => charge::declare(fight, table, aim.by(who, extras)),
        Deed::Trample(aim) => mount_attack::trample(fight, table, aim.by(who, extras)),
        Deed::Direct(aim) => mount_attack::direct(fight, table, aim.by(who, extras)),
        Deed::RideOn => lance::ride_on(fight, table, who),
        Deed::Mount(mount) => maneuver::climb(fight, table, who, Seat::Riding(mount), pay),
        Deed::MountBehind(mount) => maneuver::mount_behind(fight, table, who, mount, pay),
        Deed::Board(mount) => maneuver::board(fight, table, who, mount, pay),
        Deed::Drag(target) => {
            stunts::drag(fight, table, Aim { target, with: None }.by(who, extras))
        }
        Deed::Leap(mount) => stunts::leap(fight, table, who, mount, extras),
        Deed::Escape => chase::escape(fight, table, who),
        Deed::Spur => chase::spur(fight, table, who, extras),
        Deed::Dismount => maneuver::dismount(fight, table, who, pay),
        Deed::TakeOff => flight::fly(fight, table, who, true, pay),
        Deed::Land => flight::fly(fight, table, who, false, pay),
        Deed::Stand => maneuver::stand(fight, table, who, pay),
        Deed::Draw(weapon) => maneuver::draw(fight, table, who, weapon, pay),
        Deed::Drop => maneuver::drop_weapon(fight, table, who),
        Deed::TakeAim => maneuver::aim(fight, table, who, pay),
        Deed::Reload => shoot::reload(fight, table, who, extras),
        Deed::Maneuver(ref text) => maneuver::improvise(fight, table, who, text, pay),
        Deed::Calm(mount) => control::calm(fight, table, who, mount, extras),
        Deed::Free(held) if qualities::is_ensnared(fight, held) => {
            qualities::break_free(fight, table, who, held, extras)
        }
        Deed::Free(pinned) => collapse::free(fight, table, who, pinned, extras),
        Deed::Tend(patient, Some(Skill::Medicine)) if !fight.is_mount(patient) => {
            care::tend(fight, table, who, patient, extras)
        }
        Deed::Tend(mount, skill) => collapse::tend(fight, table, who, mount, skill, extras),
        Deed::Assist(ally) => help::assist(fight, table, who, ally, pay),
        Deed::Guard => help::guard(fight, table, who, pay),
        Deed::Douse(burning) => qualities::douse(fight, table, who, burning, extras),
        Deed::Use(used) => using::use_trait(fight, table, who, used, pay),
        Deed::Ready => turn::ready(fight, table, who),
        Deed::Pass => {
            note!(table, turn::BUDGET, "{} off", fight.does(who, "holds"));
            Ok(())
        }
    }
}
