//! The zones of a fight, and the links between them.

mod ground;
mod ways;

use std::collections::{BTreeMap, VecDeque};

use destrier_engine::forms::{Key, Values};
use destrier_engine::text::{excerpt, fold};
use destrier_engine::{InputError, KeyError, RosterOf, limits};
use serde_json::Value;

use self::ground::Ground;
use self::ways::Approaches;
pub use self::ways::{Going, ROUGH_STEPS, Way};
use crate::Fight;

/// A zone's number, or its place in the list of named ones.
pub type Zone = i32;

destrier_engine::words! {
    Range { Engaged "engaged", Short "short", Medium "medium", Long "long", Extreme "extreme" }
}

impl Range {
    /// The range between two creatures who aren't Engaged. It is Extreme if no route joins their
    /// zones.
    pub fn across(links: Option<u32>) -> Self {
        match links {
            Some(0) => Self::Short,
            Some(1) => Self::Medium,
            Some(2 | 3) => Self::Long,
            _ => Self::Extreme,
        }
    }

    /// The links that a shot of this range is sure to carry.
    pub fn most_links(self) -> u32 {
        (0..=3).rfind(|links| Self::across(Some(*links)) <= self).unwrap_or(0)
    }

    /// One band farther, as far as Extreme.
    pub fn next(self) -> Self {
        *Self::ALL.get(self as usize + 1).unwrap_or(&self)
    }

    pub fn name(self) -> &'static str {
        ["Engaged", "Short", "Medium", "Long", "Extreme"][self as usize]
    }
}

#[derive(Debug, Default)]
pub struct Field {
    /// The zones' names. The list is empty if the zones are numbered.
    pub names: Vec<String>,
    /// Each named zone's neighbours, in the order of the file's links.
    neighbours: Vec<Vec<Zone>>,
    /// The links between each two named zones.
    distances: Vec<Vec<Option<u16>>>,
    /// The cached routes to each named zone.
    approaches: Vec<Approaches>,
    /// The terrain of each zone that has any.
    grounds: BTreeMap<Zone, Ground>,
    /// Whether any zone is rough, or only for those on foot.
    pub has_obstacles: bool,
    pub has_cover: bool,
    pub refuges: Vec<Zone>,
    /// Whether no two zones are at Extreme range.
    is_narrow: bool,
}

impl Field {
    pub fn read(values: &Values, roster: &mut RosterOf<Fight>) -> Result<Self, KeyError> {
        let list = |key| values.get(key).and_then(Value::as_array).into_iter().flatten();
        let mut field =
            Self { names: list("zones").map(Key::spelled).collect(), ..Self::default() };
        if field.names.len() > limits::ZONES {
            return Err(KeyError::new(
                "zones",
                format!("a map has at most {} zones", limits::ZONES),
            ));
        }
        let mut seen = std::collections::HashSet::new();
        if let Some(name) = field.names.iter().find(|name| !seen.insert(fold(name))) {
            return Err(KeyError::new("zones", format!("there is already a zone called {name}")));
        }
        field.neighbours = vec![Vec::new(); field.names.len()];
        list("links").try_for_each(|link| field.link(&link[0], &link[1]))?;
        field.distances = (0..field.names.len()).map(|from| field.measure_from(from)).collect();
        let is_near = |links: &Option<u16>| Range::across(links.map(u32::from)) < Range::Extreme;
        field.is_narrow = field.is_named() && field.distances.iter().flatten().all(is_near);
        field.approaches.resize_with(field.names.len(), Approaches::default);
        field.read_ground(values, roster)?;
        Ok(field)
    }

    fn link(&mut self, one: &Value, other: &Value) -> Result<(), KeyError> {
        if !self.is_named() {
            return Err(KeyError::new(
                "links",
                "only named zones can be joined; list their names in `zones`",
            ));
        }
        let find = |place| self.find(place).map_err(|error| KeyError::new("links", error.message));
        let (one, other) = (find(one)?, find(other)?);
        if one == other {
            return Err(KeyError::new(
                "links",
                format!("{} can't be joined to itself", self.name(one)),
            ));
        }
        if !self.neighbours(one).contains(&other) {
            self.neighbours[one as usize].push(other);
            self.neighbours[other as usize].push(one);
        }
        Ok(())
    }

    fn measure_from(&self, start: usize) -> Vec<Option<u16>> {
        let mut distances = vec![None; self.names.len()];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((zone, links)) = queue.pop_front() {
            if distances[zone].is_none() {
                distances[zone] = Some(links);
                queue.extend(self.neighbours[zone].iter().map(|next| (*next as usize, links + 1)));
            }
        }
        distances
    }

    /// The zone that a file or a command means by `place`.
    pub fn find(&self, place: &Value) -> Result<Zone, InputError> {
        let typed = Key::spelled(place);
        if !self.is_named() {
            return typed.parse().ok().filter(|zone| self.has(*zone)).ok_or_else(|| {
                let typed = excerpt(&typed);
                InputError::new(format!(
                    "the zones on this map are numbered, and {typed} isn't one of them"
                ))
            });
        }
        let key = fold(&typed);
        let found = self.names.iter().position(|name| fold(name) == key);
        found.map(|zone| zone as Zone).ok_or_else(|| {
            InputError::new(format!("no zone is called {}", excerpt(&typed)))
                .suggest(&typed, self.names.iter().map(String::as_str))
        })
    }

    /// Whether anyone could escape from it: to a refuge, or to Extreme range.
    pub fn has_a_way_out(&self) -> bool {
        !self.refuges.is_empty() || !self.is_narrow
    }

    pub fn is_named(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn has(&self, zone: Zone) -> bool {
        if self.is_named() {
            (zone as usize) < self.names.len()
        } else {
            (-limits::PLACE..=limits::PLACE).contains(&zone)
        }
    }

    /// Returns the zone as a value of the key `at`.
    pub fn place(&self, zone: Zone) -> Value {
        self.names.get(zone as usize).map_or(zone.into(), |name| name.as_str().into())
    }

    /// Returns the zone's name for a sentence, such as "zone 3".
    pub fn name(&self, zone: Zone) -> String {
        self.names.get(zone as usize).map_or_else(|| format!("zone {zone}"), String::clone)
    }

    pub fn neighbours(&self, zone: Zone) -> &[Zone] {
        self.neighbours.get(zone as usize).map_or(&[], Vec::as_slice)
    }

    /// Counts the links between two zones, or returns `None` if no route joins them.
    #[inline]
    pub fn links(&self, from: Zone, to: Zone) -> Option<u32> {
        if !self.is_named() {
            return Some(from.abs_diff(to));
        }
        self.distances.get(from as usize)?.get(to as usize)?.map(u32::from)
    }

    /// The adjoining zones, in order of number or in the order of the file's links.
    #[inline]
    pub fn beside(&self, zone: Zone) -> impl Iterator<Item = Zone> {
        let row =
            [zone - 1, zone + 1].into_iter().filter(|next| !self.is_named() && self.has(*next));
        self.neighbours(zone).iter().copied().chain(row)
    }
}
