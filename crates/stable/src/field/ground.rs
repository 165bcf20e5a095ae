//! A zone's terrain, as the keys of `[field]` give it.

use std::collections::HashSet;

use destrier_engine::forms::Values;
use destrier_engine::traits::GroundTraits;
use destrier_engine::view::Feature;
use destrier_engine::{KeyError, Point, RosterOf};
use serde::Deserialize;
use serde_json::Value;

use super::{Field, Zone};
use crate::Fight;
use crate::figures::Cover;

#[derive(Debug)]
pub struct Ground {
    pub is_cramped: bool,
    pub is_rough: bool,
    pub is_on_foot: bool,
    pub is_refuge: bool,
    pub cover: Cover,
    pub traits: Option<GroundTraits>,
    /// The names of the zone's traits, as the file writes them.
    pub trait_names: Vec<String>,
    /// Where a map draws the zone.
    pub point: Option<Point>,
}

impl Ground {
    const OPEN: Self = Self {
        is_cramped: false,
        is_rough: false,
        is_on_foot: false,
        is_refuge: false,
        cover: Cover::None,
        traits: None,
        trait_names: Vec::new(),
        point: None,
    };

    pub fn features(&self) -> Vec<Feature> {
        let features = [
            (self.is_cramped, Feature::Cramped),
            (self.is_rough, Feature::Rough),
            (self.is_on_foot, Feature::OnFoot),
            (self.cover == Cover::Light, Feature::LightCover),
            (self.cover == Cover::Heavy, Feature::HeavyCover),
            (self.is_refuge, Feature::Refuge),
        ];
        features.into_iter().filter_map(|(has, feature)| has.then_some(feature)).collect()
    }
}

impl Field {
    #[inline]
    pub fn ground(&self, zone: Zone) -> &Ground {
        static OPEN: Ground = Ground::OPEN;
        self.grounds.get(&zone).unwrap_or(&OPEN)
    }

    /// The zones that have any terrain, in ascending order.
    pub fn zones_with_ground(&self) -> impl Iterator<Item = Zone> {
        self.grounds.keys().copied()
    }

    pub(super) fn read_ground(
        &mut self,
        values: &Values,
        roster: &mut RosterOf<Fight>,
    ) -> Result<(), KeyError> {
        self.mark(values, "cramped", |ground| ground.is_cramped = true)?;
        self.mark(values, "rough", |ground| ground.is_rough = true)?;
        self.mark(values, "on_foot", |ground| ground.is_on_foot = true)?;
        self.mark(values, "refuge", |ground| ground.is_refuge = true)?;
        self.fill(values, "cover", |ground, cover| {
            ground.cover = Cover::deserialize(cover).unwrap_or_default();
            Ok(())
        })?;
        self.fill(values, "traits", |ground, names| {
            ground.trait_names = Vec::deserialize(names).unwrap_or_default();
            ground.traits =
                Some(roster.ground_traits(ground.trait_names.iter().map(AsRef::as_ref)));
            Ok(())
        })?;
        let mut taken = HashSet::new();
        self.fill(values, "layout", |ground, point| {
            let point = Point::of(point);
            ground.point = Some(point);
            if taken.insert(point) { Ok(()) } else { Err("puts it on top of another zone") }
        })?;
        self.has_obstacles =
            self.grounds.values().any(|ground| ground.is_rough || ground.is_on_foot);
        let refuges = self.grounds.iter().filter(|(_, ground)| ground.is_refuge);
        self.refuges = refuges.map(|(zone, _)| *zone).collect();
        self.has_cover = self.grounds.values().any(|ground| ground.cover != Cover::None);
        Ok(())
    }

    /// Changes each zone in the list under `key`.
    fn mark(
        &mut self,
        values: &Values,
        key: &'static str,
        change: impl Fn(&mut Ground),
    ) -> Result<(), KeyError> {
        for place in values.get(key).and_then(Value::as_array).into_iter().flatten() {
            let zone = self.find(place).map_err(|error| KeyError::new(key, error.message))?;
            change(self.grounds.entry(zone).or_insert(Ground::OPEN));
        }
        Ok(())
    }

    /// Gives each zone in the table under `key` its value.
    fn fill(
        &mut self,
        values: &Values,
        key: &'static str,
        mut give: impl FnMut(&mut Ground, &Value) -> Result<(), &'static str>,
    ) -> Result<(), KeyError> {
        for (place, value) in values.get(key).and_then(Value::as_object).into_iter().flatten() {
            let zone = self.find(&place.as_str().into());
            let zone = zone.map_err(|error| KeyError::new(key, error.message))?;
            give(self.grounds.entry(zone).or_insert(Ground::OPEN), value).map_err(|why| {
                KeyError::new(key, format!("the `{key}` of {} {why}", self.name(zone)))
            })?;
        }
        Ok(())
    }
}
