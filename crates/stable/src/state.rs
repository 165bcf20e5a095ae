//! The part of a creature that play changes. Its Wounds are in the roster's tally.
//!
//! Odds merge equal states, so whatever no longer matters goes back to its default.

use bitflags::bitflags;
use destrier_engine::{Creature, Id, Point};

use crate::field::Zone;
use crate::figures::Figures;
use crate::rules::injury::{Criticals, Injury};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub seat: Seat,
    /// Its zone. This is 0 for anyone on a mount, who is wherever the mount is.
    pub zone: Zone,
    /// The next creature in its engagement, or on its mount if it is on one.
    pub next: Id,
    /// The first of the creatures on this mount.
    pub passenger: Option<Id>,
    /// Whom a panicked mount runs from, or the mount that a pinned rider lies under.
    pub cause: Option<Id>,
    pub conditions: Conditions,
    pub marks: Marks,
    pub gait: Gait,
    /// Whether a mount that can fly has taken to the air. Rules ask `Fight::is_aloft`.
    pub aloft: bool,
    /// How often a mount has been spurred since it last rested.
    pub spurs: u8,
    /// The mounts that unhorsed minions have left beside those that this one stands for.
    pub loose: u16,
    /// The GM's ruling on whether it stands in a line.
    pub line: Option<bool>,
    pub initiative: Option<Initiative>,

    pub strain: u16,
    /// The members that a minion group has lost.
    pub fallen: u16,
    pub criticals: Criticals,
    /// Bane Dice that Critical Injuries put on its next check.
    pub next_banes: u8,
    /// The difficulty that Critical Injuries add to its next check.
    pub next_difficulty: u8,
    /// Rounds until it dies, counting this one; 0 where it isn't dying.
    pub dying: u8,
    /// Rounds until it is free, counting this one.
    pub ensnared: u8,

    pub holds: Option<u8>,
    pub broken: WeaponSet,
    pub unloaded: WeaponSet,
    /// The slot being reloaded, and the maneuvers spent on that so far.
    pub loading: (u8, u8),
    pub aim: u8,
    pub turn: Turn,
}

impl State {
    pub fn fresh(id: Id, figures: &Figures) -> Self {
        Self {
            seat: Seat::Ground,
            zone: 0,
            next: id,
            passenger: None,
            cause: None,
            conditions: Conditions::empty(),
            marks: Marks::empty(),
            gait: Gait::Standing,
            aloft: figures.flying,
            spurs: 0,
            loose: 0,
            line: None,
            initiative: None,
            strain: 0,
            fallen: 0,
            criticals: Criticals::default(),
            next_banes: 0,
            next_difficulty: 0,
            dying: 0,
            ensnared: 0,
            holds: figures.in_hand(0),
            broken: WeaponSet::default(),
            unloaded: WeaponSet::default(),
            loading: (0, 0),
            aim: 0,
            turn: Turn::default(),
        }
    }

    /// Whether it is in any of `conditions`.
    pub fn is(&self, conditions: Conditions) -> bool {
        self.conditions.intersects(conditions)
    }

    /// Whether it has any of `marks`.
    pub fn has(&self, marks: Marks) -> bool {
        self.marks.intersects(marks)
    }

    #[inline]
    pub fn is_immobilized(&self) -> bool {
        self.is(Conditions::IMMOBILIZED)
            || self.ensnared > 0
            || self.criticals.has(Injury::Immobilized)
    }

    /// The mount whose rider it is.
    pub fn rides(&self) -> Option<Id> {
        if let Seat::Riding(mount) = self.seat { Some(mount) } else { None }
    }

    /// The mount whose crew or passenger it is.
    pub fn aboard(&self) -> Option<Id> {
        if let Seat::Aboard(mount) = self.seat { Some(mount) } else { None }
    }
}

impl Creature for State {
    fn is_out(&self) -> bool {
        self.is(Conditions::OUT)
    }

    fn conditions(&self) -> u32 {
        let mut conditions = self.conditions;
        conditions.set(Conditions::IMMOBILIZED, self.is_immobilized());
        conditions.bits().into()
    }

    fn carrier(&self) -> Option<Id> {
        match self.seat {
            Seat::Ground => None,
            Seat::Riding(mount) | Seat::Aboard(mount) => Some(mount),
        }
    }

    fn place(&self) -> Point {
        Point::new(self.zone, 0)
    }

    fn end_turn(&mut self) {
        self.turn = Turn::default();
    }

    fn needs_help(&self) -> bool {
        self.conditions & (Conditions::PINNED | Conditions::OUT) == Conditions::PINNED
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Seat {
    Ground,
    Riding(Id),
    Aboard(Id),
}

destrier_engine::words! {
    Gait { Standing "standing", Walking "walking", Moving "moving", Charging "charging" }
    /// What a charge needs to know of the last two steps: whether they went across one link,
    /// across two without turning back, or across one and then into an engagement.
    RunUp { None "none", Crossed "crossed", Straight "straight", Joined "joined" }
}

/// An initiative roll. A higher one goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Initiative {
    pub successes: i8,
    pub boons: i8,
}

bitflags! {
    /// A creature's conditions, in the order of `forms::CONDITIONS`.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Conditions: u16 {
        const PRONE = 1;
        const OUT = 1 << 1;
        const DEAD = 1 << 2;
        const PINNED = 1 << 3;
        /// The GM has immobilized it. `State::is_immobilized` covers the other causes.
        const IMMOBILIZED = 1 << 4;
        const PANICKED = 1 << 5;
        const COLLAPSED = 1 << 6;
        const BROKEN_LEG = 1 << 7;
        const LOST = 1 << 8;
    }

    /// What one turn or round leaves for a later one.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Marks: u32 {
        const HAD_TURN = 1;
        const READY = 1 << 1;
        /// A strike at a charge has used the action of this round's turn.
        const OWES_ACTION = 1 << 2;
        /// A strike at a charge has used the action of the next round's turn.
        const OWES_NEXT_ACTION = 1 << 3;
        const CHARGED = 1 << 4;
        const RESTING = 1 << 5;
        /// A panicked mount that has lost a rider who had a turn in this round.
        const DRIVEN = 1 << 6;
        const ACTS_LAST = 1 << 7;
        const ACTS_LAST_NEXT = 1 << 8;
        /// No free maneuver in its next turn.
        const SLOWED = 1 << 9;
        /// No action in its next turn.
        const STAGGERED = 1 << 10;
        /// A wounded mount whose `control` check is yet to come. It never outlasts a command.
        const OWES_CONTROL = 1 << 11;
        /// Removed in this round, after a slot that depends on it was spent.
        const KEEPS_SLOT = 1 << 12;
        /// It has had a turn in this fight.
        const FOUGHT = 1 << 13;
        const TENDED = 1 << 14;
        const RECOVERED = 1 << 15;
        /// Wounds have put a hero out, and its Critical Injury is yet to come in this command.
        const OWES_CRITICAL = 1 << 16;
        /// Removed while out, so that its side still has the slot that it rolled.
        const LEFT_SLOT = 1 << 17;
    }

    /// What has happened in a turn.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Used: u16 {
        const ACTION = 1;
        /// The action went on a strike at a charge.
        const STRUCK = 1 << 1;
        /// A Critical Injury took the action.
        const STAGGERED = 1 << 2;
        const FREE_MANEUVER = 1 << 3;
        const MOUNT_ATTACK = 1 << 4;
        /// The `knees` check was passed.
        const KNEES = 1 << 5;
        /// A shot was easier because the mount stood still.
        const STILL_SHOT = 1 << 6;
        /// A lance or a trample has left the rider free to ride on.
        const PASSING = 1 << 7;
        /// Boons have bought a maneuver that is yet to be taken.
        const SPARE_MANEUVER = 1 << 8;
        /// The `spur` check has been tried.
        const SPUR = 1 << 9;
        /// The `spur` check was passed, on the mount that he still rides.
        const SPURRED_ON = 1 << 10;
        /// A step has joined an engagement.
        const CLOSED_IN = 1 << 11;
    }
}

/// The turn that is going on. It is the default for everyone else.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    pub used: Used,
    pub maneuvers: u8,
    /// The steps left over from the last move.
    pub steps_left: u8,
    pub run_up: RunUp,
    /// The zone before the last crossing, less the present one.
    pub came_from: i16,
}

impl RunUp {
    /// Whether the last step was across a link.
    pub fn has_crossed(self) -> bool {
        matches!(self, Self::Crossed | Self::Straight)
    }
}

/// Some of a creature's weapons, by slot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct WeaponSet(u32);

impl WeaponSet {
    pub const SLOTS: usize = u32::BITS as usize;

    pub fn has(self, slot: u8) -> bool {
        self.0 & Self::bit(slot) != 0
    }

    pub fn set(&mut self, slot: u8, within: bool) {
        self.0 = if within { self.0 | Self::bit(slot) } else { self.0 & !Self::bit(slot) };
    }

    pub fn slots(self) -> impl Iterator<Item = u8> {
        (0..Self::SLOTS as u8).filter(move |slot| self.has(*slot))
    }

    fn bit(slot: u8) -> u32 {
        1u32.checked_shl(slot.into()).unwrap_or(0)
    }
}

impl FromIterator<u8> for WeaponSet {
    fn from_iter<I: IntoIterator<Item = u8>>(slots: I) -> Self {
        Self(slots.into_iter().fold(0, |bits, slot| bits | Self::bit(slot)))
    }
}
