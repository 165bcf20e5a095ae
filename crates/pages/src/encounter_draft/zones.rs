//! A draft's zones, which of them adjoin, and the terrain in each.

use destrier_engine::forms::{Form, Key, Node, Shape};
use destrier_engine::text::fold;
use destrier_engine::{InputError, Point, Rulebook};
use serde_json::{Value, json};

use super::{EncounterDraft, gone, put};

const ZONES: &str = "zones";
const LINKS: &str = "links";
const LAYOUT: &str = "layout";

/// The keys of a field that say something of one zone, each with the shape of what it says.
pub fn keys_of_a_zone(field: Form) -> impl Iterator<Item = Key> {
    field.keys().filter(|key| ![ZONES, LAYOUT].contains(&key.name)).filter_map(|key| {
        match key.shape {
            Shape::Places => Some(Key { shape: Shape::Flag, ..*key }),
            Shape::ByPlace(each) => Some(Key { shape: *each, ..*key }),
            _ => None,
        }
    })
}

fn is(place: &Value, zone: &str) -> bool {
    fold(&Key::spelled(place)) == fold(zone)
}

/// Returns a zone's name as a list of places stores it: a number if it is one, or else a string.
fn as_place(zone: &str) -> Result<Value, InputError> {
    Shape::Place.check("name", &Node::text(zone))
}

impl EncounterDraft {
    /// Returns the named zones. If there are none, the map is a row of numbered zones.
    pub fn zones(&self) -> Vec<String> {
        self.list(ZONES).iter().map(Key::spelled).collect()
    }

    /// Adds a zone that adjoins the one `beside` it, or else the last one, and returns its name.
    pub fn add_zone(
        &mut self,
        book: &Rulebook,
        name: &str,
        beside: Option<&str>,
    ) -> Result<String, InputError> {
        let (place, zones) = (self.unused_place(name, None)?, self.zones());
        if zones.is_empty() {
            self.forget_zones(book);
        }
        self.change_list(ZONES, |all| all.push(place.clone()));
        let name = Key::spelled(&place);
        if let Some(last) = zones.last() {
            self.link_zones(beside.unwrap_or(last), &name, true)?;
        }
        Ok(name)
    }

    /// Goes back to a row of numbered zones with nothing in them, and everyone in the same one.
    pub fn forget_zones(&mut self, book: &Rulebook) {
        let names_zones =
            |key: &&Key| matches!(key.shape, Shape::Places | Shape::Links | Shape::ByPlace(_));
        for key in book.forms.field().keys().filter(names_zones) {
            self.field.shift_remove(key.name);
        }
        self.entries.iter_mut().for_each(|item| put(&mut item.values, "at", Value::Null));
    }

    pub fn rename_zone(
        &mut self,
        book: &Rulebook,
        old: &str,
        new: &str,
    ) -> Result<String, InputError> {
        let place = self.unused_place(new, Some(old))?;
        self.replace_zone(book, old, Some(&place))?;
        Ok(Key::spelled(&place))
    }

    /// Deletes a zone. Those who stood there go to the first zone.
    pub fn erase_zone(&mut self, book: &Rulebook, zone: &str) -> Result<(), InputError> {
        self.replace_zone(book, zone, None)
    }

    pub fn link_zones(
        &mut self,
        one: &str,
        other: &str,
        is_linked: bool,
    ) -> Result<(), InputError> {
        let link = json!([self.zone(one)?, self.zone(other)?]);
        let is_it = |link: &Value| {
            [(one, other), (other, one)]
                .iter()
                .any(|(from, to)| is(&link[0], from) && is(&link[1], to))
        };
        if self.list(LINKS).iter().any(is_it) != is_linked {
            self.change_list(LINKS, |all| {
                if is_linked { all.push(link) } else { all.retain(|link| !is_it(link)) }
            });
        }
        Ok(())
    }

    pub fn lay_out<'a>(&mut self, zones: impl IntoIterator<Item = (&'a str, Point)>) {
        let layout = zones.into_iter().map(|(zone, point)| (zone.to_owned(), json!(point)));
        put(&mut self.field, LAYOUT, Value::Object(layout.collect()));
    }

    /// What one of [`keys_of_a_zone`] says of a zone.
    pub fn of_zone(&self, key: &Key, zone: &str) -> Option<Value> {
        match self.field.get(key.name)? {
            Value::Object(table) => {
                table.iter().find(|(own, _)| fold(own) == fold(zone)).map(|(_, it)| it.clone())
            }
            _ => Some(self.list(key.name).iter().any(|place| is(place, zone)).into()),
        }
    }

    /// Gives a zone a `value` for one of [`keys_of_a_zone`].
    pub fn describe_zone(&mut self, key: &Key, zone: &str, value: Value) -> Result<(), InputError> {
        if matches!(key.shape, Shape::Flag) {
            let place = as_place(zone)?;
            self.change_list(key.name, |all| {
                all.retain(|place| !is(place, zone));
                all.extend((value == true).then_some(place));
            });
            return Ok(());
        }
        let mut table =
            self.field.get(key.name).and_then(Value::as_object).cloned().unwrap_or_default();
        table.retain(|own, _| fold(own) != fold(zone));
        table.extend((!value.is_null() && value != json!([])).then(|| (zone.to_owned(), value)));
        put(&mut self.field, key.name, (!table.is_empty()).then_some(table).into());
        Ok(())
    }

    /// Changes every mention of a zone to the `new` one, or removes the mentions if there is none.
    fn replace_zone(
        &mut self,
        book: &Rulebook,
        old: &str,
        new: Option<&Value>,
    ) -> Result<(), InputError> {
        self.zone(old)?;
        let replaced =
            |place: &Value| if is(place, old) { new.cloned() } else { Some(place.clone()) };
        for key in book.forms.field().keys() {
            let value = match (key.shape, self.field.get(key.name)) {
                (Shape::Places, Some(Value::Array(all))) => {
                    all.iter().filter_map(replaced).collect()
                }
                (Shape::Links, Some(Value::Array(all))) => all
                    .iter()
                    .filter_map(|link| Some(json!([replaced(&link[0])?, replaced(&link[1])?])))
                    .collect(),
                (Shape::ByPlace(_), Some(Value::Object(table))) => {
                    let pair = |(zone, value): (&String, &Value)| {
                        Some((Key::spelled(&replaced(&zone.as_str().into())?), value.clone()))
                    };
                    Value::Object(table.iter().filter_map(pair).collect())
                }
                _ => continue,
            };
            let is_empty = value == json!([]) || value == json!({});
            put(&mut self.field, key.name, if is_empty { Value::Null } else { value });
        }
        for values in self.entries.iter_mut().map(|item| &mut item.values) {
            let at = values.get("at").and_then(replaced);
            put(values, "at", at.into());
        }
        Ok(())
    }

    fn zone(&self, name: &str) -> Result<Value, InputError> {
        self.list(ZONES).iter().find(|place| is(place, name)).cloned().ok_or_else(gone)
    }

    fn unused_place(&self, name: &str, besides: Option<&str>) -> Result<Value, InputError> {
        let place = as_place(name)?;
        let name = Key::spelled(&place);
        if self.zone(&name).is_ok() && !besides.is_some_and(|own| is(&place, own)) {
            return Err(InputError::new(format!("there is already a zone called {name}")));
        }
        Ok(place)
    }

    fn list(&self, key: &str) -> &[Value] {
        self.field.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    fn change_list(&mut self, key: &str, change: impl FnOnce(&mut Vec<Value>)) {
        let mut all = self.list(key).to_vec();
        change(&mut all);
        put(&mut self.field, key, (!all.is_empty()).then_some(all).into());
    }
}
