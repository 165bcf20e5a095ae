//! Moving on the map: round obstacles, into cover, and clear of one another.

use destrier_engine::command::Move;
use destrier_engine::{DryRun, Point};

use super::Tactician;
use crate::action::Deed;
use crate::plane::{Route, yards_between};
use crate::prelude::*;
use crate::rules::movement::{self, CLOSE};
use crate::rules::way::Leg;
use crate::rules::{attack, jump};
use crate::weapon::Weapon;

/// With this many dice a rider jumps to save a few yards. With fewer, he jumps only to save a turn.
const BOLD_JUMPER: i16 = 5;
const FEW_YARDS: u32 = 6;

impl Tactician<'_> {
    /// Moves until `other` is within so many `yards` and in sight, or as far as the turn allows.
    pub(super) fn advance(&self, other: Id, yards: u32) -> Option<Deed> {
        let mover = &self.mover;
        let way = mover.way_to(other, yards);
        let has_way = way.is_some();
        if let over @ Some(_) = self.better_way_over(other, yards, way.as_ref()) {
            let way = match yards {
                CLOSE => Move::Toward(other, None),
                _ => Move::To(mover.jumping(true).along(over, other, None).route.to),
            };
            return self.end_of(way, true).map(|_| Deed::Jump(way));
        }
        let leg = Some(mover.along(way, other, None)).filter(|leg| !leg.is_empty())?;
        let arrives = |leg: &Leg| mover.ends_within(leg, yards, other);
        let must_arrive = arrives(&leg);
        let leads_up_to_him = has_way && yards == CLOSE;
        if let Some(places) = self.free_places_at(&leg) {
            let is_in_file = leads_up_to_him && !must_arrive && !leg.route.is_plain();
            if let Some(yards) = is_in_file.then(|| self.place_in_file(&leg, &places)).flatten() {
                return Some(Deed::Move(Move::Toward(other, Some(yards))));
            }
            if let Some(place) = self.sidestep(&leg, &places, |leg| !must_arrive || arrives(leg)) {
                return Some(Deed::Move(Move::To(place)));
            }
        }
        if leads_up_to_him {
            return Some(Deed::Move(Move::Toward(other, None)));
        }
        // `move toward` reads better in the log, and is the same move if nothing is in the way.
        let (place, fight) = (self.fight.state(other).at, self.fight);
        if has_way
            && movement::spent(fight, self.who) == 0
            && fight.ground.is_bare(mover.at, place)
            && !mover.finder().shields(mover.at, place)
        {
            return Some(Deed::Move(Move::Toward(other, Some(leg.route.cost))));
        }
        let way = Move::To(leg.route.to);
        self.end_of(way, false).map(|_| Deed::Move(way))
    }

    /// Where a move would end, if it is allowed and gets anywhere.
    pub(super) fn end_of(&self, way: Move<Point>, is_jumping: bool) -> Option<Point> {
        let leg = movement::may_go(self.fight, &mut DryRun, self.who, way, is_jumping);
        leg.ok().filter(|leg| !leg.is_empty()).map(|leg| leg.route.to)
    }

    /// Returns a route with jumps, if that is better than the route `round` them.
    fn better_way_over(&self, other: Id, yards: u32, round: Option<&Route>) -> Option<Route> {
        let Self { fight, who, .. } = *self;
        let straight = fight.yards_between(who, other).saturating_sub(yards);
        let round = round.map_or(u32::MAX, |round| round.cost);
        if !self.mounted || round <= straight + FEW_YARDS {
            return None;
        }
        let [from, to] = [who, other].map(|id| fight.state(id).at);
        if round < u32::MAX && !fight.ground.has_jump_between(from, to) {
            return None;
        }
        let worth_it = self.yards_worth_a_jump();
        let over = self.mover.jumping(true).way_to(other, yards);
        over.filter(|over| over.has_jumps() && over.cost + worth_it < round)
    }

    /// The yards that a jump must save for him to risk it.
    pub(super) fn yards_worth_a_jump(&self) -> u32 {
        let Self { fight, who, .. } = *self;
        let is_bold = jump::pool(fight, &mut DryRun, who).dice >= BOLD_JUMPER;
        if is_bold { FEW_YARDS } else { movement::pace(fight, who) }
    }

    /// Moves away from the foe, by at `most` so many yards, to a place that `is_good`.
    pub(super) fn retreat(
        &self,
        most: Option<u32>,
        is_good: impl Fn(&Leg) -> bool,
    ) -> Option<Deed> {
        let mover = &self.mover;
        let is_good = |leg: &Leg| leg.cost() <= mover.left && is_good(leg);
        let leg = Some(mover.away(self.foe, most)).filter(|leg| !leg.is_empty() && is_good(leg))?;
        let aside = self.free_place_near(&leg, is_good);
        Some(Deed::Move(aside.map_or(Move::Away(self.foe, most), Move::To)))
    }

    pub(super) fn is_in_cover(&self) -> bool {
        let [own, foe] = [self.who, self.foe].map(|id| self.fight.state(id).at);
        self.fight.ground.cover(foe, own).is_some()
    }

    /// Moves an archer into cover that is near, if he can shoot from there as well as he could here.
    pub(super) fn take_cover(&self, bow: &Weapon) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let mover = &self.mover;
        let is_in_range = fight.yards_between(who, foe) <= bow.range;
        let range = if is_in_range { bow.range } else { attack::reach(bow) };
        let shelters = fight.ground.shelters(mover.at, mover.left, fight.state(foe).at);
        // To reach cover, he goes hardly any nearer to the foe than he must for a shot.
        let nearest = attack::reach(bow).min(fight.yards_between(who, foe)).saturating_sub(CLOSE);
        let shelter = shelters
            .filter(|place| yards_between(*place, fight.state(foe).at) >= nearest)
            .filter(|place| fight.ground.is_in_reach(*place, fight.state(foe).at, range))
            .min_by_key(|place| yards_between(mover.at, *place))?;
        let leg =
            mover.to(shelter).ok().filter(|leg| !leg.is_empty() && leg.cost() <= mover.left)?;
        let is_sheltered = |leg: &Leg| {
            mover.ends_within(leg, range, foe)
                && fight.ground.cover(fight.state(foe).at, leg.route.to).is_some()
        };
        Some(Deed::Move(Move::To(self.free_place_near(&leg, is_sheltered).unwrap_or(shelter))))
    }

    /// Whether he holds a bow, and can shoot the nearest foe but not the chosen one.
    pub(super) fn has_a_clearer_shot(&self) -> bool {
        let (bow, mover) = (self.fight.in_hand(self.who), &self.mover);
        let reach = attack::reach(bow);
        bow.is_missile()
            && !mover.is_within(reach, self.foe)
            && self
                .fight
                .nearest_foe(self.who, reach)
                .is_some_and(|foe| mover.is_within(reach, foe))
    }

    /// Whether a rank stands on the straight line to the foe.
    pub(super) fn is_barred(&self) -> bool {
        self.mover.finder().shields(self.mover.at, self.fight.state(self.foe).at)
    }
}
