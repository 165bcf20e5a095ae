//! What the builder's map shows, even for a draft that has errors.

use std::collections::BTreeSet;

use destrier_encounter::Draft;
use destrier_engine::forms::{Aspect, Kind, Values};
use destrier_engine::view::{Field, Place};
use destrier_engine::{InputError, Sorting};
use destrier_referee::{Game, empty_field};

use super::super::Builder;
use super::super::trial::{Fault, try_out};
use crate::app::App;
use crate::encounter_draft::DraftEntry;
use crate::parts::cast::Cast;
use crate::parts::control::plainly;

/// Returns everyone on the map, and any error in the map itself.
pub fn cast(app: &App, builder: &Builder, trial: &Result<Game, Fault>) -> (Cast, Option<String>) {
    let (cast, fault) = match trial {
        Ok(game) => (Cast::of(game), None),
        Err(_) => match builder.empty_field(app) {
            Ok(field) => (sketch(app, builder, field), None),
            Err(error) => {
                let field = empty_field(&app.opening.home, Draft::new(builder.book));
                (Cast::of_nobody(field.unwrap_or_default()), Some(plainly(&error.message)))
            }
        },
    };
    let mut cast = cast.displayed().with_sides(builder.draft.sides.iter().map(|side| &side.name));
    if !cast.field.is_plane && builder.draft.zones().is_empty() {
        widen(&mut cast.field.places);
    }
    (cast, fault)
}

/// Places everyone on a map with no terrain, where no position is refused, and then adds the
/// terrain of `field`. If anyone's stats have an error, plain fighters and mounts stand in for them
/// all.
fn sketch(app: &App, builder: &Builder, field: Field) -> Cast {
    let mut fight = builder.draft.contents(builder.book);
    fight.field.retain(|key, _| key == "zones");
    let stand_ins = || {
        let entries = builder.draft.creatures().filter_map(|item| stand_in(app, builder, item));
        let fight = Draft {
            entries: entries.collect(),
            field: fight.field.clone(),
            ..Draft::new(builder.book)
        };
        try_out(app, fight, &builder.catalogue)
    };
    let Ok(game) = try_out(app, fight.clone(), &builder.catalogue).or_else(|_| stand_ins()) else {
        return Cast::of_nobody(field);
    };
    let mut cast = Cast::of(&game);
    for place in &mut cast.field.places {
        if let Some(own) = field.places.iter().find(|own| own.name == place.name) {
            *place = Place { groups: std::mem::take(&mut place.groups), ..own.clone() };
        }
    }
    cast.field.ground = field.ground;
    cast
}

fn stand_in(app: &App, builder: &Builder, item: &DraftEntry) -> Option<(Kind, Values)> {
    let embedded = app.opening.home.bare().shared_catalogue(builder.book).ok()?;
    let mut values = embedded.entries(item.kind).next()?.values.clone();
    let form = builder.book.forms.of(item.kind);
    values.retain(|key, _| form.key(key).is_ok_and(|key| key.aspect == Aspect::Figure));
    let is_kept = |key: &String| ["name", "side", "at", "rides", "hidden"].contains(&key.as_str());
    values.extend(item.values.clone().into_iter().filter(|(key, _)| is_kept(key)));
    Some((item.kind, values))
}

/// Adds the numbered zones next to those that are shown, so that a fighter can be dragged there.
fn widen(places: &mut Vec<Place>) {
    let shown: BTreeSet<_> = places.iter().filter_map(|place| place.offset).collect();
    let wanted: BTreeSet<_> =
        shown.iter().flat_map(|zone| [zone - 1, zone + 1]).chain(0..=3).collect();
    let empty =
        |zone: &i32| Place { name: zone.to_string(), offset: Some(*zone), ..Place::default() };
    places.extend(wanted.difference(&shown).map(empty));
    places.order_by_key(|place| place.offset);
}

impl Builder {
    /// Returns the draft's map with nobody on it.
    pub(super) fn empty_field(&self, app: &App) -> Result<Field, InputError> {
        let draft = Draft { field: self.draft.field.clone(), ..Draft::new(self.book) };
        empty_field(&app.opening.home, draft)
    }
}
