//! Where a draft's creatures start, and who is hidden.

use destrier_engine::forms::{Key, Kind};
use destrier_engine::hiding::KEY as HIDDEN;
use destrier_engine::text::{fold, unused_name};
use destrier_engine::units::{self, FORMATION};
use destrier_engine::{InputError, Point, Rulebook};
use serde_json::Value;

use super::{DraftEntry, EncounterDraft, put};

/// The keys that name someone with whom a creature is hand to hand.
const MELEE: [&str; 2] = ["engaged", "faces"];

impl EncounterDraft {
    /// Returns the entry that a token stands for. "Raider 2" may be one of the copies of "Raider".
    pub fn entry_for_token(&self, name: &str) -> Option<&DraftEntry> {
        self.named(name).or_else(|| self.named(name.rsplit_once(' ')?.0))
    }

    /// Returns the ids of a creature, its mount, and everyone else on that mount.
    fn piece_of(&self, item: &DraftEntry) -> Vec<u32> {
        let mount_under = |item: &DraftEntry| match item.kind {
            Kind::Mount => Some(fold(item.name())),
            _ => item.text("rides").or(item.text("aboard")).map(fold),
        };
        let mount = mount_under(item);
        let is_with_it = |other: &&DraftEntry| {
            other.id == item.id || mount.is_some() && mount_under(other) == mount
        };
        self.creatures().filter(is_with_it).map(|other| other.id).collect()
    }

    /// Puts a creature `at` a place, with all who share its mount. That ends any melee of theirs.
    pub fn place(&mut self, id: u32, at: Value) -> Result<(), InputError> {
        let item = self.item(id)?;
        if item.values.get("at") == Some(&at) {
            return Ok(());
        }
        for id in self.piece_of(item) {
            let item = self.item(id)?;
            let (name, is_ridden) = (fold(item.name()), self.rider_of(item).is_some());
            put(
                &mut self.item_mut(id)?.values,
                "at",
                if is_ridden { Value::Null } else { at.clone() },
            );
            for other in &mut self.entries {
                let is_own = other.id == id;
                other.values.retain(|key, foe| {
                    !MELEE.contains(&key.as_str())
                        || !is_own && foe.as_str().is_none_or(|foe| fold(foe) != name)
                });
            }
        }
        Ok(())
    }

    /// Moves everyone in a creature's unit. `place` maps each one's present place to the new one.
    pub fn place_unit(
        &mut self,
        id: u32,
        place: impl Fn(Option<&Value>) -> Value,
    ) -> Result<(), InputError> {
        let unit_of = |item: &DraftEntry| {
            Some((fold(item.text(units::KEY.name)?), item.text("side").map(fold)))
        };
        let unit = unit_of(self.item(id)?);
        let members = self
            .creatures()
            .filter(|other| other.id == id || unit.is_some() && unit_of(other) == unit);
        let places: Vec<_> = members.map(|member| (member.id, place(self.at(member)))).collect();
        places.into_iter().try_for_each(|(member, at)| self.place(member, at))
    }

    /// Returns a creature's own `at`, or that of anyone who shares its mount.
    pub fn at(&self, item: &DraftEntry) -> Option<&Value> {
        self.piece_of(item).into_iter().find_map(|id| self.item(id).ok()?.values.get("at"))
    }

    pub fn set_placing(&mut self, id: u32, key: &Key, value: Value) -> Result<(), InputError> {
        put(&mut self.item_mut(id)?.values, key.name, value);
        Ok(())
    }

    pub fn is_hidden(&self, item: &DraftEntry) -> bool {
        let has_key =
            |id| self.item(id).is_ok_and(|it| it.values.get(HIDDEN.name) == Some(&true.into()));
        self.piece_of(item).into_iter().any(has_key)
    }

    pub fn hide(&mut self, id: u32, is_hidden: bool) -> Result<(), InputError> {
        for other in self.piece_of(self.item(id)?) {
            put(&mut self.item_mut(other)?.values, HIDDEN.name, Value::Null);
        }
        put(&mut self.item_mut(id)?.values, HIDDEN.name, is_hidden.then_some(true).into());
        Ok(())
    }

    /// Whether a side has fighters, and every one of them is hidden.
    pub fn is_an_ambush(&self, side: &str) -> bool {
        self.fighters_of(side).next().is_some()
            && self.fighters_of(side).all(|it| self.is_hidden(it))
    }

    pub fn hide_side(&mut self, side: &str, is_hidden: bool) -> Result<(), InputError> {
        let fighters: Vec<_> = self.fighters_of(side).map(|item| item.id).collect();
        fighters.into_iter().try_for_each(|id| self.hide(id, is_hidden))
    }

    /// Makes each numbered copy of a fighter an entry of its own, so many yards `apart` from south to north.
    pub fn split(&mut self, book: &Rulebook, id: u32, apart: i32) -> Result<(), InputError> {
        let item = self.item(id)?;
        let (count, name) = (item.copies(book), item.name().to_owned());
        let Point { x, y } = item.values.get("at").map(Point::of).unwrap_or_default();
        let at = |number: i32| Point::new(x, y + apart * (number - (count - 1) / 2)).to_value();
        if let Some(key) = book.forms.of(item.kind).copying_key(&item.values) {
            self.item_mut(id)?.values.shift_remove(key.name);
        }
        self.set_placing(id, &FORMATION, Value::Null)?;
        for number in 1..count {
            self.copy(id)?;
            self.place(self.made, at(number))?;
        }
        self.place(id, at(0))?;
        if count > 1 && !self.item(id)?.is_linked {
            let first = unused_name(&format!("{name} 1"), |name| self.named(name).is_some());
            self.repoint(book, &name, &first.as_str().into());
            put(&mut self.item_mut(id)?.values, "name", first.into());
        }
        Ok(())
    }
}

impl DraftEntry {
    /// How many numbered copies the fight makes of it.
    pub fn copies(&self, book: &Rulebook) -> i32 {
        book.forms.of(self.kind).copies(&self.values) as i32
    }
}
