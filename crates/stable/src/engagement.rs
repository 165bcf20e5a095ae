//! Who stands with whom, and who is on which mount.
//! Only a *body*, a creature on the ground, has a zone and an engagement. An engagement is a ring
//! (a circular list) of bodies through `State::next`, and those on a mount are a ring too. Each
//! ring is sorted by id, so it has one form, and walking it costs its own size rather than the
//! fight's.

use std::iter::{once, successors};

use destrier_engine::Side;

use crate::field::{Range, Zone};
use crate::prelude::*;
use crate::state::RunUp;

impl Fight {
    /// The mount that `id` is on, or else itself.
    #[inline]
    pub(crate) fn body(&self, id: Id) -> Id {
        self.state(id).carrier().unwrap_or(id)
    }

    #[inline]
    pub(crate) fn zone(&self, id: Id) -> Zone {
        self.state(self.body(id)).zone
    }

    #[inline]
    pub(crate) fn links(&self, one: Id, other: Id) -> Option<u32> {
        self.field.links(self.zone(one), self.zone(other))
    }

    #[inline]
    pub(crate) fn are_engaged(&self, one: Id, other: Id) -> bool {
        let (one, other) = (self.body(one), self.body(other));
        // A ring is sorted by id, so walking from the lower of the two reaches the higher.
        let (mut body, higher) = (one.min(other), one.max(other));
        while body < higher && self.state(body).next > body {
            body = self.state(body).next;
        }
        body == higher
    }

    pub(crate) fn must_be_engaged(
        &self,
        table: &mut impl Table,
        rule: Cite,
        who: Id,
        other: Id,
    ) -> Attempt {
        if !self.are_engaged(who, other) {
            refuse!(table, rule, "{} Engaged with {}", self.does(who, "isn't"), self.name(other));
        }
        Ok(())
    }

    pub(crate) fn range(&self, one: Id, other: Id) -> Range {
        if self.are_engaged(one, other) {
            Range::Engaged
        } else {
            Range::across(self.links(one, other))
        }
    }

    /// The rider and crew of `mount`, in the order of the file.
    #[inline]
    pub(crate) fn passengers(&self, mount: Id) -> impl Iterator<Item = Id> + Clone {
        self.ring(self.state(mount).passenger)
    }

    #[inline]
    pub(crate) fn rider(&self, mount: Id) -> Option<Id> {
        self.ring(self.state(mount).passenger?).find(|id| self.mount_of(*id).is_some())
    }

    /// The rider, unless he is out and only held on by a harness.
    #[inline]
    pub(crate) fn driver(&self, mount: Id) -> Option<Id> {
        self.rider(mount).filter(|rider| !self.is_out(*rider))
    }

    /// Whether `id` neither is on a mount nor has a rider.
    pub(crate) fn is_on_foot(&self, id: Id) -> bool {
        self.state(id).seat == Seat::Ground && self.rider(id).is_none()
    }

    /// The crew of `mount`, or its passenger.
    pub(crate) fn aboard(&self, mount: Id) -> impl Iterator<Item = Id> {
        self.passengers(mount).filter(|id| self.state(*id).aboard().is_some())
    }

    /// Returns `body`, and then everyone on it.
    pub(crate) fn with_passengers(&self, body: Id) -> impl Iterator<Item = Id> + Clone {
        once(body).chain(self.passengers(body))
    }

    /// The bodies in the engagement of `id`, its own first.
    pub(crate) fn bodies(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        self.ring(self.body(id))
    }

    /// Everyone in the engagement of `id`, itself included, in the order of the file.
    pub(crate) fn all_engaged(&self, id: Id) -> Vec<Id> {
        let mut engagement: Vec<_> =
            self.bodies(id).flat_map(|body| self.with_passengers(body)).collect();
        engagement.sort_unstable();
        engagement
    }

    #[inline]
    pub(crate) fn has_company(&self, id: Id) -> bool {
        let body = self.body(id);
        self.state(body).next != body
    }

    /// A fighter's side, or that of whoever is on a mount.
    pub(crate) fn allegiance(&self, id: Id) -> Option<Side> {
        self.roster
            .side(id)
            .or_else(|| self.roster.side(self.rider(id).or(self.state(id).passenger)?))
    }

    /// Finds a foe who is Engaged with `id`, neither out nor hidden, and not on the same mount.
    pub(crate) fn foe_engaged(&self, id: Id) -> Option<Id> {
        if !self.has_company(id) {
            return None;
        }
        let ours = self.allegiance(id)?;
        let is_foe = |other: &Id| {
            self.roster.side(*other).is_some_and(|its| its != ours)
                && !self.is_out(*other)
                && !self.roster.is_hidden(*other)
        };
        let (own, mut bodies) = (self.body(id), self.bodies(id));
        bodies
            .find_map(|body| self.with_passengers(body).find(|other| body != own && is_foe(other)))
    }

    /// Stands `body` alone in `zone`.
    pub(crate) fn place(&mut self, body: Id, zone: Zone) {
        self.disengage(body);
        self.state_mut(body).zone = zone;
    }

    /// Takes `id` out of its ring, which for a body is its engagement.
    pub(crate) fn disengage(&mut self, id: Id) {
        if let Some(before) = self.ring(id).last().filter(|before| *before != id) {
            self.state_mut(before).next = std::mem::replace(&mut self.state_mut(id).next, id);
        }
    }

    /// Stands `body` in the engagement of `other`, wherever that is.
    pub(crate) fn engage(&mut self, body: Id, other: Id) {
        if !self.are_engaged(body, other) {
            self.place(body, self.zone(other));
            self.link(body, self.body(other));
        }
    }

    /// Seats `who`. Someone who leaves a mount for the ground stands in its engagement.
    pub(crate) fn take_seat(&mut self, who: Id, seat: Seat) {
        let left = self.state(who).carrier();
        let next = self.state(who).next;
        self.disengage(who);
        if let Some(mount) = left.filter(|mount| self.state(*mount).passenger == Some(who)) {
            self.state_mut(mount).passenger = (next != who).then_some(next);
        }

        let state = self.state_mut(who);
        (state.seat, state.aim, state.turn.run_up) = (seat, 0, RunUp::None);
        state.turn.used.remove(Used::PASSING | Used::SPURRED_ON);
        match (state.carrier(), left) {
            (Some(mount), _) => {
                state.zone = 0;
                let first = self.state(mount).passenger;
                if let Some(first) = first {
                    self.link(who, first);
                }
                self.state_mut(mount).passenger = Some(first.map_or(who, |first| first.min(who)));
            }
            (None, Some(mount)) => self.engage(who, mount),
            (None, None) => {}
        }
    }

    /// Walks a ring from `start`. Ids rise and wrap around once, so even a damaged ring ends.
    #[inline]
    fn ring(&self, start: impl Into<Option<Id>>) -> impl Iterator<Item = Id> + Clone {
        let start = start.into();
        let along = move |id: Id| id.index().wrapping_sub(start.map_or(0, Id::index));
        successors(start, move |id| {
            Some(self.state(*id).next).filter(|next| along(*next) > along(*id))
        })
    }

    /// Puts `id`, which is in no ring, into that of `member`.
    fn link(&mut self, id: Id, member: Id) {
        let below = self.ring(member).filter(|other| *other < id).max();
        let before = below.or_else(|| self.ring(member).max()).unwrap_or(member);
        self.state_mut(id).next = std::mem::replace(&mut self.state_mut(before).next, id);
    }
}
