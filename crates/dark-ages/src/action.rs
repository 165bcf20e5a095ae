//! What a command asks for, and the rule that each goes to.

use destrier_dice::d10::Changes;
use destrier_engine::Point;
use destrier_engine::command::Move;
use destrier_engine::traits::Use;

use crate::prelude::*;
use crate::rules::attack::Side;
use crate::rules::calls::Test;
use crate::rules::check::FreeCheck;
use crate::rules::trample::HorseAttack;
use crate::rules::{
    attack, blood, calls, charge, chase, check, fangs, gm, hands, hold, movement, pillion, powers,
    reload, stunts, trample, turn,
};

/// A command, read and ready to play.
#[derive(Debug, Clone)]
pub struct Action(pub Deed);

#[derive(Debug, Clone)]
pub enum Deed {
    Move(Move<Point>),
    /// A move that may cross hedges and ditches.
    Jump(Move<Point>),
    Attack(Aim),
    Charge(Aim),
    Trample(Aim<HorseAttack>),
    Drag(Aim<()>),
    Grapple(Aim<()>),
    Struggle,
    Bite(Aim<()>),
    /// Feeding on a victim, for at most this much blood.
    Feed(Id, u8),
    Reload,
    Leap(Id),
    Calm(Id),
    Spur,
    Escape,
    Mount(Id),
    MountBehind(Id),
    Dismount,
    Stand,
    Draw(u8),
    Drop,
    Ready,
    Pass,
    Plan(u8),
    Celerity(u8),
    Mend(u8),
    Raise(Physical, u8),
    Potence,
    Use(Use),
    Check(Box<FreeCheck>),
    Unhorse,
    /// A roll that the GM calls for, with a difficulty if he gives one.
    Test(Test, Option<i16>),
    Damage {
        successes: u16,
        harm: Harm,
        area: bool,
    },
    Heal {
        levels: u16,
        harm: Option<Harm>,
    },
}

/// An attack's target, and what it is made `with`: a weapon's index, or a horse's attack.
#[derive(Debug, Clone, Copy)]
pub struct Aim<W = Option<u8>> {
    pub target: Id,
    pub with: W,
    pub extras: Extras,
}

impl<W: Default> Aim<W> {
    /// Aims at `target` with the weapon in hand and no modifiers.
    pub fn at(target: Id) -> Self {
        Self { target, with: W::default(), extras: Extras::default() }
    }
}

/// The words that may follow an attack.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extras {
    pub changes: Changes,
    pub specialty: bool,
    pub willpower: bool,
    pub unaware: bool,
    /// The side that the attack comes from. If it is `None`, the fighters' positions decide.
    pub side: Option<Side>,
    /// The gait that an archer means to reach after the shot.
    pub gait: Gait,
}

impl Deed {
    pub fn named(&self) -> Option<Id> {
        match self {
            Self::Move(way) | Self::Jump(way) => way.other(),
            Self::Attack(aim) | Self::Charge(aim) => Some(aim.target),
            Self::Trample(aim) => Some(aim.target),
            Self::Drag(aim) | Self::Grapple(aim) | Self::Bite(aim) => Some(aim.target),
            Self::Feed(victim, _) => Some(*victim),
            Self::Use(used) => used.target,
            Self::Mount(mount) | Self::MountBehind(mount) => Some(*mount),
            Self::Leap(mount) | Self::Calm(mount) => Some(*mount),
            Self::Check(check) => check.against.as_ref().map(|(other, _)| *other),
            _ => None,
        }
    }

    pub fn play(&self, fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
        match *self {
            Self::Unhorse => calls::unhorse(fight, table, who),
            Self::Test(test, difficulty) => calls::test(fight, table, who, test, difficulty),
            Self::Damage { successes, harm, area } => {
                gm::damage(fight, table, who, successes, harm, area)
            }
            Self::Heal { levels, harm } => gm::heal(fight, table, who, levels, harm),
            Self::Check(ref roll) => check::check(fight, table, who, roll),
            Self::Move(way) => movement::go(fight, table, who, way, false),
            Self::Jump(way) => movement::go(fight, table, who, way, true),
            Self::Pass => turn::pass(fight, table, who),
            _ if fight.is_mount(who) => reject!(
                table,
                movement::MOVE,
                "{} is a mount: on its own it can only move, and it attacks only when its rider tramples",
                fight.name(who)
            ),
            Self::Attack(ref aim) => attack::attack(fight, table, who, aim),
            Self::Charge(ref aim) => charge::charge(fight, table, who, aim),
            Self::Trample(ref aim) => trample::trample(fight, table, who, aim),
            Self::Drag(ref aim) => stunts::drag(fight, table, who, aim),
            Self::Grapple(ref aim) => hold::grapple(fight, table, who, aim),
            Self::Struggle => hold::struggle(fight, table, who),
            Self::Bite(ref aim) => fangs::bite(fight, table, who, aim),
            Self::Feed(victim, most) => fangs::feed(fight, table, who, victim, most),
            Self::Reload => reload::reload(fight, table, who),
            Self::Leap(horse) => stunts::leap(fight, table, who, horse),
            Self::Calm(horse) => stunts::calm(fight, table, who, horse),
            Self::Escape => chase::escape(fight, table, who),
            Self::Spur => chase::spur(fight, table, who),
            Self::Mount(mount) if fight.state(mount).passenger == Some(who) => {
                pillion::take_the_reins(fight, table, who, mount)
            }
            Self::Mount(mount) => movement::mount(fight, table, who, mount),
            Self::MountBehind(mount) => pillion::mount_behind(fight, table, who, mount),
            Self::Dismount => movement::dismount(fight, table, who),
            Self::Stand => movement::stand(fight, table, who),
            Self::Draw(weapon) => hands::draw(fight, table, who, weapon),
            Self::Drop => hands::drop(fight, table, who),
            Self::Ready => turn::ready(fight, table, who),
            Self::Plan(actions) => turn::plan(fight, table, who, actions),
            Self::Celerity(actions) => blood::celerity(fight, table, who, actions),
            Self::Mend(levels) => blood::mend(fight, table, who, levels),
            Self::Raise(attribute, dots) => blood::raise(fight, table, who, attribute, dots),
            Self::Potence => blood::potence(fight, table, who),
            Self::Use(used) => powers::use_trait(fight, table, who, used),
        }
    }
}
