//! The changes that are made on the builder's map, each to whatever is chosen.

use destrier_engine::forms::{Form, PICTURE, PICTURE_YARDS, Shape};
use destrier_engine::view::Terrain;
use destrier_engine::{InputError, Point, limits};
use maud::Markup;
use serde_json::Value;

use super::super::page::undoable;
use super::super::{Builder, fill};
use super::Chosen;
use super::panel::title_of;
use crate::app::App;
use crate::encounter_draft::EncounterDraft;
use crate::encounter_draft::{keys_of_a_zone, keys_of_ground, put};
use crate::http::{PageError, Request};
use crate::parts::cast::Cast;
use crate::parts::control::PREFIX;
use crate::parts::map::{MapPoint, Zones};
use destrier_engine::units::{self, FORMATION};

/// A layout is in whole numbers, so zones that are nearer than this are spread before one is moved.
const LEAST_SPACING: f64 = 4.0;

impl Builder {
    /// Makes a `change` on the map, and says so if it took something away.
    pub(in super::super) fn plot(
        &mut self,
        app: &App,
        change: &str,
        request: &Request,
    ) -> Result<Markup, PageError> {
        let news = match (change, self.chosen.clone()) {
            ("draw", _) => {
                let kind = Terrain::named(request.need("kind")?).ok_or_else(no_such_change)?;
                self.chosen = Chosen::Ground(self.draft.draw(kind, &points(request)?));
                None
            }
            ("add-zone", chosen) => self.add_zone(request.need("name")?, &chosen)?,
            ("clear", _) => {
                self.draft.forget_zones(self.book);
                self.draft
                    .field
                    .retain(|key, _| [PICTURE.name, PICTURE_YARDS.name].contains(&key.as_str()));
                Some("Cleared the map.".to_owned())
            }
            (_, Chosen::Nothing) => self.change_picture(change, request)?,
            (_, Chosen::Creature(name)) => {
                return self.change_creature(app, &name, change, request);
            }
            (_, Chosen::Ground(number)) => self.change_ground(app, number, change, request)?,
            (_, Chosen::Zone(zone)) => self.change_zone(app, &zone, change, request)?,
        };
        // The error's coordinates are dropped, because the GM sees the shape and never its numbers.
        let in_plain_words = |error: InputError| {
            InputError::new(error.message.split(" near [").next().unwrap_or_default())
        };
        self.empty_field(app).map_err(in_plain_words)?;
        Ok(news.map(|news| undoable(self, &news)).unwrap_or_default())
    }

    fn add_zone(&mut self, name: &str, chosen: &Chosen) -> Result<Option<String>, InputError> {
        let is_first = self.draft.zones().is_empty();
        let beside = if let Chosen::Zone(zone) = chosen { Some(zone.as_str()) } else { None };
        let name = self.draft.add_zone(self.book, name, beside)?;
        let has_moved_anyone = is_first && self.draft.creatures().next().is_some();
        self.chosen = Chosen::Zone(name.clone());
        Ok(has_moved_anyone.then(|| {
            format!("The numbered zones are gone, and everyone stands in {name} for now.")
        }))
    }

    fn change_picture(
        &mut self,
        change: &str,
        request: &Request,
    ) -> Result<Option<String>, InputError> {
        let width = match change {
            "move" => point(request)?.x.to_string(),
            "describe" => request
                .get(&format!("{PREFIX}{}", PICTURE_YARDS.name))
                .unwrap_or_default()
                .to_owned(),
            "erase" => {
                self.draft.field.retain(|key, _| key != PICTURE.name && key != PICTURE_YARDS.name);
                return Ok(Some("Removed the battle map.".to_owned()));
            }
            _ => return Err(no_such_change()),
        };
        self.draft.field.get(PICTURE.name).ok_or_else(no_such_change)?;
        put(&mut self.draft.field, PICTURE_YARDS.name, PICTURE_YARDS.typed(&width)?);
        Ok(None)
    }

    fn change_creature(
        &mut self,
        app: &App,
        name: &str,
        change: &str,
        request: &Request,
    ) -> Result<Markup, PageError> {
        let item = self.draft.entry_for_token(name).ok_or_else(no_such_change)?;
        let (id, key) = (item.id, self.book.forms.of(item.kind).key("at")?);
        let at = match change {
            "hide" => {
                return Ok(self
                    .draft
                    .hide(id, request.get("on").is_some())
                    .map(|()| Markup::default())?);
            }
            "split" => return Ok(self.split(app, id).map(|()| Markup::default())?),
            "form" => {
                let formation = FORMATION.typed(request.as_typed("formation")).unwrap_or_default();
                return self.unless_it_blocks_the_start(app, |draft| {
                    draft.set_placing(id, &FORMATION, formation)
                });
            }
            "enlist" => {
                let unit = request.get(&format!("{PREFIX}{}", units::KEY.name));
                let unit = unit.map(|unit| units::KEY.typed(unit)).transpose()?.unwrap_or_default();
                return self.unless_it_blocks_the_start(app, |draft| {
                    draft.set_placing(id, &units::KEY, unit)
                });
            }
            "move" => {
                let to = Point::of(&key.check(&point(request)?.to_value())?);
                // A copy in a formation stands away from its entry's own place.
                let drawn = self
                    .trial(app)
                    .ok()
                    .and_then(|game| Cast::of(&game).places_by_name().get(name)?.point);
                let from = drawn.or(self.draft.at(item).map(Point::of)).unwrap_or_default();
                return self.unless_it_blocks_the_start(app, |draft| {
                    draft.place_unit(id, |at| {
                        let Point { x, y } = at.map(Point::of).unwrap_or_default();
                        Point::new(x + to.x - from.x, y + to.y - from.y).to_value()
                    })
                });
            }
            "enter" => {
                let zone = key.typed(request.need("zone")?)?;
                return self.unless_it_blocks_the_start(app, |draft| {
                    draft.place_unit(id, |_| zone.clone())
                });
            }
            "describe" if matches!(key.shape, Shape::Point) => {
                let old = item.values.get("at").map(Point::of).unwrap_or_default();
                let yards = |field, old: i32| request.get(field).map_or(old.into(), Value::from);
                let is_wrong = |_| {
                    InputError::new("a position must be a whole number of yards east and north")
                };
                key.check(&[yards("east", old.x), yards("north", old.y)].into())
                    .map_err(is_wrong)?
            }
            "describe" => key.typed(request.need(&format!("{PREFIX}at"))?)?,
            _ => return Err(no_such_change().into()),
        };
        self.unless_it_blocks_the_start(app, |draft| draft.place(id, at))
    }

    /// Changes where fighters stand, and refuses if that would keep the fight from starting.
    fn unless_it_blocks_the_start(
        &mut self,
        app: &App,
        change: impl FnOnce(&mut EncounterDraft) -> Result<(), InputError>,
    ) -> Result<Markup, PageError> {
        let could_start = self.trial(app).is_ok();
        change(&mut self.draft)?;
        // A draft that had an error already takes any move, so that the GM can mend it by dragging.
        match self.trial(app) {
            Err(fault) if could_start => Err(InputError::new(fault.message).into()),
            _ => Ok(Markup::default()),
        }
    }

    /// Spreads a group into a rank. If the terrain has no room for that, they all stay on one spot.
    fn split(&mut self, app: &App, id: u32) -> Result<(), InputError> {
        const CLOSE_ENOUGH_FOR_A_RANK: i32 = 2;
        let (group, could_start) = (self.draft.clone(), self.trial(app).is_ok());
        self.draft.split(self.book, id, CLOSE_ENOUGH_FOR_A_RANK)?;
        if could_start && self.trial(app).is_err() {
            self.draft = group;
            self.draft.split(self.book, id, 0)?;
        }
        Ok(())
    }

    fn change_ground(
        &mut self,
        app: &App,
        number: usize,
        change: &str,
        request: &Request,
    ) -> Result<Option<String>, InputError> {
        match change {
            "move" => self.draft.reshape(number, &points(request)?)?,
            "describe" => fill(
                Form::plain("ground", keys_of_ground(self.book)),
                self.draft.ground_mut(number)?,
                request,
            )?,
            "restack" => {
                let to = request.need("to")?.parse().map_err(|_| no_such_change())?;
                self.chosen = Chosen::Ground(self.draft.restack(number, to)?);
            }
            "erase" => {
                let title = self.empty_field(app)?.ground.get(number).map(title_of);
                self.draft.erase_ground(number)?;
                self.chosen = Chosen::Nothing;
                return Ok(title.map(|title| format!("Removed: {title}.")));
            }
            _ => return Err(no_such_change()),
        }
        Ok(None)
    }

    fn change_zone(
        &mut self,
        app: &App,
        zone: &str,
        change: &str,
        request: &Request,
    ) -> Result<Option<String>, InputError> {
        match change {
            "move" => {
                self.move_zone(app, zone, spots(request)?.first().copied().unwrap_or_default())?
            }
            "link" => {
                self.draft.link_zones(zone, request.need("zone")?, request.get("on").is_some())?
            }
            "rename" => {
                self.chosen = Chosen::Zone(self.draft.rename_zone(
                    self.book,
                    zone,
                    request.as_typed("name"),
                )?)
            }
            "describe" => {
                for (name, text) in request.under(PREFIX) {
                    let key = keys_of_a_zone(self.book.forms.field()).find(|key| key.name == name);
                    let key = key.ok_or_else(no_such_change)?;
                    self.draft.describe_zone(&key, zone, key.typed(text)?)?;
                }
            }
            "erase" => {
                self.draft.erase_zone(self.book, zone)?;
                self.chosen = Chosen::Nothing;
                return Ok(Some(format!("Removed {zone}.")));
            }
            _ => return Err(no_such_change()),
        }
        Ok(None)
    }

    /// Moves a zone. Every zone's position is saved, or else the others would shift to suit this
    /// one.
    fn move_zone(&mut self, app: &App, zone: &str, to: MapPoint) -> Result<(), InputError> {
        let (field, picture) = (self.empty_field(app)?, self.backdrop(app));
        let zones = Zones::of(&field, picture.as_ref());
        let spread = if picture.is_none() && zones.spacing() < LEAST_SPACING {
            10.0 / zones.spacing()
        } else {
            1.0
        };
        let layout = field.places.iter().filter_map(|place| {
            let spot = if place.name == zone { to } else { zones.spot_of(&place.name)? };
            Some((place.name.as_str(), nearest_point(spot * spread)))
        });
        let layout: Vec<_> = layout.collect();
        let own = nearest_point(to * spread);
        if let Some((other, _)) = layout.iter().find(|(name, point)| *name != zone && *point == own)
        {
            return Err(InputError::new(format!("that would put {zone} on top of {other}")));
        }
        self.draft.lay_out(layout);
        Ok(())
    }
}

/// Reads the request's `points`, which are written `x,y x,y`.
fn spots(request: &Request) -> Result<Vec<MapPoint>, InputError> {
    let number = |text: &str| text.parse().ok().filter(|it: &f64| it.abs() <= limits::PLACE.into());
    let spot = |text: &str| {
        text.split_once(',').and_then(|(x, y)| Some(MapPoint::new(number(x)?, number(y)?)))
    };
    let spots: Option<_> = request.need("points")?.split(' ').map(spot).collect();
    spots.ok_or_else(|| InputError::new("that is off the edge of the map"))
}

fn points(request: &Request) -> Result<Vec<Point>, InputError> {
    Ok(spots(request)?.into_iter().map(nearest_point).collect())
}

fn point(request: &Request) -> Result<Point, InputError> {
    Ok(points(request)?.first().copied().unwrap_or_default())
}

fn nearest_point(MapPoint { x, y }: MapPoint) -> Point {
    Point::new(x.round() as i32, y.round() as i32)
}

fn no_such_change() -> InputError {
    InputError::new("that is no longer on the map; reload the page")
}
