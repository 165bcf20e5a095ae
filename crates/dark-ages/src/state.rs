//! What play changes in a creature.

use bitflags::bitflags;
use destrier_engine::{Creature, Id, Point};

use crate::plane::Heading;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// The position, in yards. A rider and his mount share one.
    pub at: Point,
    pub mount: Option<Id>,
    pub rider: Option<Id>,
    /// The fighter who sits behind a horse's saddle.
    pub passenger: Option<Id>,
    /// Whether it is the passenger of its `mount`, and not the rider.
    pub is_behind: bool,
    /// How often a horse has been spurred since it last rested.
    pub spurs: u8,
    /// The horse that a fighter on foot last sat on.
    pub last_mount: Option<Id>,
    /// The foe whom it last attacked hand to hand.
    pub faces: Option<Id>,
    /// The fighter who has grappled this one.
    pub held_by: Option<Id>,
    pub track: Track,
    pub conditions: Conditions,
    /// The index of the weapon in hand.
    pub holds: u8,
    /// The `load_bit` of each weapon that must be reloaded.
    pub unloaded: u8,
    /// The actions spent so far on reloading the weapon in hand.
    pub reloading: u8,
    pub willpower_spent: u8,
    pub blood_spent: u8,
    /// The dots that blood has added, for each of `Physical`.
    pub raised: [u8; Physical::ALL.len()],
    /// The rounds left before dots that were raised past the limit fade.
    pub surge: u8,
    pub gait: Gait,
    pub initiative: Option<i16>,
    pub round: Round,
    pub turn: Turn,
}

impl State {
    pub fn is(&self, condition: Conditions) -> bool {
        self.conditions.contains(condition)
    }
}

impl Creature for State {
    const HAS_NEIGHBOURS: bool = true;

    fn is_out(&self) -> bool {
        self.is(Conditions::OUT)
    }

    fn conditions(&self) -> u32 {
        self.conditions.bits().into()
    }

    fn carrier(&self) -> Option<Id> {
        self.mount
    }

    #[inline]
    fn place(&self) -> Point {
        self.at
    }

    fn end_turn(&mut self) {
        self.turn = Turn::default();
    }

    fn harm(&self) -> u32 {
        self.track.total().into()
    }
}

bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Conditions: u8 {
        const PRONE = 1;
        const OUT = 1 << 1;
        const DEAD = 1 << 2;
        const TORPOR = 1 << 3;
        const UNCONTROLLED = 1 << 4;
        const EXPOSED = 1 << 5;
    }
}

impl Conditions {
    /// The conditions' names, in the order of their bits.
    pub const WORDS: &[&str] = &["prone", "out", "dead", "torpor", "uncontrolled", "exposed"];

    /// The conditions that go with a full health track.
    pub const DOWN: Self = Self::OUT.union(Self::DEAD).union(Self::TORPOR);
}

/// What a creature has declared and used in this round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Round {
    pub planned: u8,
    pub celerity: u8,
    /// The actions taken, not counting the `control` roll.
    pub used: u8,
    pub had_turn: bool,
    pub rolled_control: bool,
    pub ready: bool,
    pub spent_willpower: bool,
    /// The blood spent in this round, not counting Celerity.
    pub blood: u8,
    /// Whether blood has turned the dice of Potence into successes.
    pub potence: bool,
}

impl Default for Round {
    fn default() -> Self {
        Self {
            planned: 1,
            celerity: 0,
            used: 0,
            had_turn: false,
            rolled_control: false,
            ready: false,
            spent_willpower: false,
            blood: 0,
            potence: false,
        }
    }
}

impl Round {
    pub fn actions_left(self) -> u8 {
        self.planned.saturating_add(self.celerity).saturating_sub(self.used)
    }
}

/// The state that lasts only until a creature's turn ends.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    pub ride: Ride,
    /// The yards that moving on foot has cost.
    pub walked: u16,
    /// The yards that the spurs have added.
    pub spurred_yards: u16,
    pub has_spurred: bool,
    /// The slowest gait that an arrow was loosed at, where a faster one would have been harder.
    pub shot_at: Option<Gait>,
    pub lost_control: bool,
    /// Whether this is an extra turn for Celerity actions, after the creature's own.
    pub is_late: bool,
}

/// What a horse has done in this turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ride {
    /// The yards that it has covered.
    pub yards: u16,
    /// The yards covered that don't count toward a charge, such as those in rough terrain.
    pub uncounted: u16,
    /// The further yards that rough ground and wheeling have cost.
    pub wasted: u16,
    /// The straight, open yards that it has just covered.
    pub run: u16,
    pub heading: Heading,
}

impl Ride {
    /// Returns the yards that count toward a charge.
    pub fn open_yards(self) -> u32 {
        self.yards.saturating_sub(self.uncounted).into()
    }
}

destrier_engine::words! {
    Gait { Standing "standing", Walking "walking", Trotting "trotting", Galloping "galloping" }
    Physical { Strength "strength", Dexterity "dexterity", Stamina "stamina" }
    /// The kinds of harm, lightest first.
    Harm { Bashing "bashing", Lethal "lethal", Aggravated "aggravated" }
}

/// The marked boxes of a health track, by kind of harm.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Track(pub [u8; 3]);

impl Track {
    #[inline]
    pub fn total(self) -> u8 {
        self.0.into_iter().fold(0, u8::saturating_add)
    }

    pub fn of(self, harm: Harm) -> u8 {
        self.0[harm as usize]
    }

    /// Marks as many of `levels` as fit in `boxes`, and returns how many did.
    pub fn mark(&mut self, harm: Harm, levels: u16, boxes: u8) -> u16 {
        let marked = levels.min(boxes.saturating_sub(self.total()).into());
        self.0[harm as usize] += marked as u8;
        marked
    }

    /// Erases up to `levels` of one kind of harm, and returns how many were erased.
    pub fn erase(&mut self, harm: Harm, levels: u16) -> u16 {
        let erased = levels.min(self.of(harm).into());
        self.0[harm as usize] -= erased as u8;
        erased
    }

    /// Erases the lightest harm until at most `most` levels are left.
    pub fn reduce_to(&mut self, most: u8) {
        for harm in Harm::ALL {
            self.erase(harm, self.total().saturating_sub(most).into());
        }
    }
}
