//! Fighting in a unit: lancers wheel, spears keep their rank, and attacks are spread among foes.

use destrier_engine::command::Move;
use destrier_engine::{Point, Stance, stance};

use super::Tactician;
use crate::action::Deed;
use crate::plane::yards_between;
use crate::prelude::*;
use crate::rules::movement::{self, CLOSE};
use crate::rules::{charge, facing, nerve};
use crate::weapon::Weapon;

/// The yards that a rider leaves over, so that a foe who shifts his feet doesn't spoil the charge.
const TO_SPARE: u32 = 4;
/// Fighters who share a spot spread out into this many files to each side, and this many ranks.
const FILES: i32 = 6;
const RANKS: i32 = 3;
/// How many yards farther off a foe seems if he is fighting another, or if he is routed.
const BUSY: u32 = 3;
const ROUTED: u32 = 30;

/// How far off `foe` seems to `who`, whose unit spreads its attacks.
#[inline]
pub(super) fn remoteness(fight: &Fight, who: Id, foe: Id) -> u32 {
    let yards = fight.yards_between(who, foe);
    if fight.roster.is_routed(foe) && yards > CLOSE {
        return yards + ROUTED;
    }
    if fight.roster.unit(who).is_none() {
        return yards;
    }
    let is_busy = fight.state(foe).faces.is_some_and(|other| other != who);
    // At a distance, each prefers a different foe. The sum is the same both ways, so it favours no
    // side.
    let is_far = yards > movement::pace(fight, who) + 2 * CLOSE;
    let preference = if is_far { (who.index() + foe.index()) as u32 % 5 * (yards / 16) } else { 0 };
    yards + preference + if is_busy && yards > CLOSE { BUSY } else { 0 }
}

impl Tactician<'_> {
    /// Whether the foe has to come to him to fight, and means to.
    pub(super) fn foe_is_coming(&self) -> bool {
        let Self { fight, foe, .. } = *self;
        !fight.in_hand(foe).is_missile()
            && matches!(stance(fight, foe), Stance::Free | Stance::Charge)
            && !nerve::is_terrified(fight, foe)
    }

    /// Whether he is one of a unit of spears, with a rider coming whom no friend is yet fighting.
    pub(super) fn keeps_his_rank(&self, weapon: &Weapon) -> bool {
        let Self { fight, who, foe, .. } = *self;
        weapon.long
            && !self.mounted
            && !self.is_ordered_to_charge
            && fight.reins_of(foe).is_some()
            && fight.roster.unit(who).is_some()
            && self.foe_is_coming()
            && facing::foe_faced(fight, foe).is_none()
    }

    /// Someone who waits on the same spot as another of his side steps out into a line that faces
    /// the foe, or into a rank behind it.
    pub(super) fn fall_in(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let (at, roster) = (self.mover.at, &fight.roster);
        if roster.unit(who).is_none() || roster.is_hidden(who) || movement::spent(fight, who) > 0 {
            return None;
        }
        let mut here = 0;
        roster.for_each_huddle_within(at.square(0), None, |huddle| here += huddle.ids().len());
        if here < 2 {
            return None;
        }
        let mut taken = Vec::new();
        let around = at.square(self.mover.left.min(2 * FILES as u32));
        roster.for_each_huddle_within(around, None, |huddle| taken.push(huddle.place));
        let (east, north) = (fight.state(foe).at.x - at.x, fight.state(foe).at.y - at.y);
        let place = |(rank, file): (i32, i32)| match east.abs() >= north.abs() {
            true => Point::new(at.x - 2 * rank * east.signum(), at.y + 2 * file),
            false => Point::new(at.x + 2 * file, at.y - 2 * rank * north.signum()),
        };
        let files = || (0..=FILES).flat_map(|file| [file, -file]);
        let places = (0..RANKS).flat_map(|rank| files().map(move |file| (rank, file))).map(place);
        let is_free = |place: &Point| {
            yards_between(at, *place) <= self.mover.left
                && place.is_within_limits()
                && !taken.contains(place)
        };
        let mut ways = places.filter(is_free).take(FILES as usize).map(Move::To);
        ways.find(|way| self.end_of(*way, false).is_some()).map(Deed::Move)
    }

    /// The yards from the foe at which a charge on him can begin.
    fn charging_distance(&self) -> u32 {
        charge::yards_needed(self.fight, self.who) + CLOSE + TO_SPARE
    }

    /// Returns how near a rider should get if he can't attack in this turn. He leaves room to
    /// charge in the next, unless the foe may run or terrain would spoil the charge.
    pub(super) fn where_to_halt(&self) -> u32 {
        let Self { fight, who, foe, .. } = *self;
        let (yards, wanted) = (self.gap + CLOSE, self.charging_distance());
        let waits = self.mounted
            && (wanted + 1..wanted + self.mover.left).contains(&yards)
            && wanted <= movement::pace(fight, who)
            && match stance(fight, foe) {
                Stance::Flee | Stance::KeepAway => false,
                _ => fight.mount_of(foe).is_none() || self.foe_is_coming(),
            };
        let is_open = || {
            let way = self.mover.finder().straight_up_to(self.mover.at, fight.state(foe).at, CLOSE);
            way.is_some_and(|way| way.rough_yards == 0)
        };
        if waits && is_open() { wanted } else { CLOSE }
    }

    /// Whether he is a lancer who would rather charge again than stay among men on foot.
    #[inline]
    pub(super) fn wheels(&self) -> bool {
        let Self { fight, who, foe, .. } = *self;
        fight.in_hand(who).lance
            && self.mounted
            && fight.mount_of(foe).is_none()
            && (self.is_ordered_to_charge || fight.roster.unit(who).is_some())
    }

    /// A lancer who `wheels` rides clear after an attack that wasn't a charge, if there is open
    /// ground.
    pub(super) fn wheel_away(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let has_charged = self.mover.ride.open_yards() >= charge::yards_needed(fight, who);
        if !self.wheels() || has_charged || self.gap > CLOSE || stance(fight, foe) == Stance::Flee {
            return None;
        }
        let (wanted, place) = (self.charging_distance(), fight.state(foe).at);
        let back = wanted - self.gap - CLOSE;
        self.retreat(Some(back), |leg| {
            let (end, mut is_clear) = (leg.route.to, true);
            let around = end.square(wanted / 2);
            fight
                .roster
                .for_each_huddle_within(around, fight.roster.side(who), |_| is_clear = false);
            is_clear && leg.route.rough_yards == 0 && yards_between(end, place) + TO_SPARE >= wanted
        })
    }
}
