//! The ways between zones, which differ for those on foot, for mounts and for flyers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use super::{Field, Zone};

/// The steps that it takes to enter a rough zone.
pub const ROUGH_STEPS: u32 = 2;

/// How a creature gets about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Going {
    OnFoot,
    Mounted,
    /// On foot, and not slowed by rough ground.
    SwiftOnFoot,
    /// A mount that rough ground doesn't slow, as one in the air.
    SwiftMounted,
}

/// The best way from one zone to another.
#[derive(Debug, Clone, Copy, Default)]
pub struct Way {
    pub steps: u32,
    /// The last rough zone that it enters.
    pub last_rough: Option<Zone>,
    /// The links that it crosses after that zone, or all of them where there is none.
    pub clear_links: u32,
    /// The first zone on the way that the creature can't enter, if there is no way around it.
    pub barred_at: Option<Zone>,
}

/// What a way costs. One that needn't enter a closed zone is best, then the one of fewest steps,
/// and then the one that crosses least rough ground, since that spoils a run-up.
type Cost = (u16, u16, u16);

/// For one named zone and each way of going, the cost of getting to it from every zone. Ground
/// never changes, so each list is worked out once, when it is first needed.
#[derive(Debug, Default)]
pub(super) struct Approaches([OnceLock<Vec<Option<Cost>>>; 4]);

impl Field {
    /// The steps that it takes to enter `zone`.
    #[inline]
    pub fn steps_into(&self, going: Going, zone: Zone) -> u32 {
        let is_slowed = matches!(going, Going::OnFoot | Going::Mounted);
        let is_slow = self.has_obstacles && is_slowed && self.ground(zone).is_rough;
        if is_slow { ROUGH_STEPS } else { 1 }
    }

    #[inline]
    pub fn is_closed(&self, going: Going, zone: Zone) -> bool {
        let is_mount = matches!(going, Going::Mounted | Going::SwiftMounted);
        self.has_obstacles && is_mount && self.ground(zone).is_on_foot
    }

    /// The next zone on the way to `goal`. It is a closed one only where there is no way round.
    pub fn toward(&self, going: Going, from: Zone, goal: Zone) -> Option<Zone> {
        if !self.has_obstacles || !self.is_named() {
            let links = self.links(from, goal)?;
            return self.beside(from).find(|next| self.links(*next, goal) < Some(links));
        }
        let costs = self.costs_to(going, goal)?;
        let best = (*costs.get(from as usize)?)?;
        let cost_by = |next: Zone| Some(self.entering(going, next, costs[next as usize]?));
        self.beside(from).find(|next| cost_by(*next) == Some(best))
    }

    /// Picks an open zone that is farther from `threat`, and prefers one that isn't rough.
    pub fn away(&self, going: Going, from: Zone, threat: Zone) -> Option<Zone> {
        let links = self.links(from, threat);
        let is_farther = |next: &Zone| links.is_none() || self.links(*next, threat) > links;
        let open =
            self.beside(from).filter(is_farther).filter(|next| !self.is_closed(going, *next));
        open.min_by_key(|next| self.steps_into(going, *next))
    }

    /// Finds the best way between two zones, or returns `None` if no links join them.
    #[inline]
    pub fn way(&self, going: Going, from: Zone, to: Zone) -> Option<Way> {
        let links = self.links(from, to)?;
        let open = Way { steps: links, clear_links: links, ..Way::default() };
        Some(match self.has_obstacles && links > 0 {
            false => open,
            true if self.is_named() => self.way_by_links(going, from, to),
            true => self.way_along_the_row(going, (from, to), open),
        })
    }

    fn way_by_links(&self, going: Going, from: Zone, to: Zone) -> Way {
        let (mut way, mut here) = (Way::default(), from);
        while let Some(next) = self.toward(going, here, to) {
            (way.steps, way.clear_links, here) = (way.steps + 1, way.clear_links + 1, next);
            self.hinder(&mut way, going, next, 0);
        }
        way
    }

    /// A row may be millions of zones long, so this looks only at those that have ground.
    fn way_along_the_row(&self, going: Going, (from, to): (Zone, Zone), mut way: Way) -> Way {
        let mut zones = self.grounds.range(from.min(to)..=from.max(to)).map(|(zone, _)| *zone);
        while let Some(zone) = if from < to { zones.next() } else { zones.next_back() } {
            if zone != from {
                self.hinder(&mut way, going, zone, zone.abs_diff(to));
            }
        }
        way
    }

    /// Adds what `zone` does to a way that has counted one step for it, and `links_after` it.
    fn hinder(&self, way: &mut Way, going: Going, zone: Zone, links_after: u32) {
        if let steps @ 2.. = self.steps_into(going, zone) {
            (way.steps, way.last_rough) = (way.steps + steps - 1, Some(zone));
            way.clear_links = links_after;
        }
        way.barred_at = way.barred_at.or(self.is_closed(going, zone).then_some(zone));
    }

    /// The cost of a way that enters `zone`, and goes on from there for the cost given.
    fn entering(&self, going: Going, zone: Zone, (closed, steps, rough): Cost) -> Cost {
        let more = self.steps_into(going, zone) as u16;
        (closed + u16::from(self.is_closed(going, zone)), steps + more, rough + more - 1)
    }

    fn costs_to(&self, going: Going, goal: Zone) -> Option<&[Option<Cost>]> {
        let work_out = || {
            let mut costs = vec![None; self.names.len()];
            let mut queue = BinaryHeap::from([Reverse((Cost::default(), goal))]);
            while let Some(Reverse((cost, zone))) = queue.pop() {
                if costs[zone as usize].is_none() {
                    costs[zone as usize] = Some(cost);
                    let cost = self.entering(going, zone, cost);
                    queue.extend(self.beside(zone).map(|before| Reverse((cost, before))));
                }
            }
            costs
        };
        Some(self.approaches.get(goal as usize)?.0[going as usize].get_or_init(work_out))
    }
}
