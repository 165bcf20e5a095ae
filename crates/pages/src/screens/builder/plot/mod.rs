//! The builder's map, where fighters are placed and terrain is drawn.
//!
//! One thing on it is chosen at a time. The page's script gives that thing its handles, and a panel
//! beside the map has its other settings.

mod changes;
mod panel;
mod preview;

use std::fmt::{self, Display};

use destrier_engine::view::Field;
use destrier_referee::Game;
use maud::{Markup, html};

use super::Builder;
use super::trial::Fault;
use crate::app::App;
use crate::encounter_draft::EncounterDraft;
use crate::http::Request;
use crate::parts::control::Offers;
use crate::parts::map::{Backdrop, Map, MapBounds, MapPoint, Zones};

/// A plane shows at least this many yards around its middle, so that there is room to draw.
const LEAST_VIEW: MapPoint = MapPoint::new(30.0, 16.0);
/// A new fight's sides start at 0 and some way east of it.
const EMPTY_VIEW: MapBounds =
    MapBounds { least: MapPoint::new(-15.0, -20.0), most: MapPoint::new(55.0, 20.0) };
const MARGIN: f64 = 3.0;

/// What the GM is working on. With nothing chosen, that is the whole map and its picture.
#[derive(Clone, Default, PartialEq)]
pub enum Chosen {
    #[default]
    Nothing,
    /// A creature, by the name on its token.
    Creature(String),
    Ground(usize),
    Zone(String),
}

impl Chosen {
    pub fn of(request: &Request) -> Self {
        match request.get("chosen").and_then(|chosen| chosen.split_once(':')) {
            Some(("creature", name)) => Self::Creature(name.to_owned()),
            Some(("ground", number)) => number.parse().map_or(Self::Nothing, Self::Ground),
            Some(("zone", name)) => Self::Zone(name.to_owned()),
            _ => Self::Nothing,
        }
    }

    /// Returns this choice, or nothing if an undo or another tab has removed it.
    fn if_still_in(&self, draft: &EncounterDraft, field: &Field) -> Self {
        let is_there = match self {
            Self::Nothing => true,
            Self::Creature(name) => draft.entry_for_token(name).is_some(),
            Self::Ground(number) => *number < field.ground.len(),
            Self::Zone(name) => {
                !field.is_plane && field.places.iter().any(|zone| zone.name == *name)
            }
        };
        if is_there { self.clone() } else { Self::Nothing }
    }
}

/// Writes the choice as a request's `chosen` field has it.
impl Display for Chosen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => out.write_str("nothing"),
            Self::Creature(name) => write!(out, "creature:{name}"),
            Self::Ground(number) => write!(out, "ground:{number}"),
            Self::Zone(name) => write!(out, "zone:{name}"),
        }
    }
}

/// Draws the map and its panel, with a `status` that says what keeps the fight from starting.
pub fn plot(
    app: &App,
    builder: &Builder,
    trial: &Result<Game, Fault>,
    offers: &Offers<'_>,
    status: &Markup,
) -> Markup {
    let (cast, field_fault) = preview::cast(app, builder, trial);
    let (field, picture) = (&cast.field, builder.backdrop(app));
    let chosen = builder.chosen.if_still_in(&builder.draft, field);
    let has_named_zones = !builder.draft.zones().is_empty();
    let zones = has_named_zones.then(|| Zones::of(field, picture.as_ref()));
    let points: Vec<MapPoint> = match &chosen {
        Chosen::Nothing => Vec::from_iter(picture.as_ref().map(|picture| picture.bounds().most)),
        Chosen::Creature(name) => {
            let place =
                cast.places_by_name().get(name.as_str()).copied().filter(|_| field.is_plane);
            Vec::from_iter(place.map(|place| place.point.unwrap_or_default().into()))
        }
        Chosen::Ground(number) => {
            field.ground[*number].points.iter().copied().map(MapPoint::from).collect()
        }
        Chosen::Zone(name) => Vec::from_iter(zones.as_ref().and_then(|zones| zones.spot_of(name))),
    };
    let points = Vec::from_iter(points.iter().map(MapPoint::to_string)).join(" ");
    let is_line = matches!(chosen, Chosen::Ground(number) if field.ground[number].kind.is_line());
    let map = Map {
        over: html! { path #plot-outline .outline data-scripted {} },
        pins: html! { div #plot-handles data-scripted {} },
        fixtures: prompt(),
        may_stretch: !has_named_zones,
        view: match &zones {
            _ if field.is_plane => Some(whole_plane(field, picture.as_ref())),
            // There must be room to drag a zone into.
            Some(zones) if picture.is_none() => Some(zones.bounds().grown(zones.spacing() / 3.0)),
            _ => None,
        },
        picture: picture.as_ref(),
        ..Map::of(&cast)
    };
    html! {
        section #plot .plot aria-label="The map and its tools" data-chosen=(chosen) data-points=(points) data-line[is_line]
            data-spacing=[zones.as_ref().map(Zones::spacing)] {
            div.plot-map { (map.render()) }
            (status)
            (panel::ToolPanel { builder, field, chosen: &chosen, picture: picture.as_ref(), offers }.render(field_fault.as_deref()))
        }
    }
}

/// Draws the empty prompt in which the page's script says what the next tap will do.
fn prompt() -> Markup {
    let actions = [
        ("finish", "Finish"),
        ("back", "Back"),
        ("remove", "Remove this corner"),
        ("cancel", "Cancel"),
    ];
    html! {
        div #plot-prompt .plot-prompt data-scripted hidden {
            p role="status" {}
            @for (action, label) in actions {
                button.primary[action == "finish"] type="button" data-plots=(action) { (label) }
            }
        }
    }
}

fn whole_plane(field: &Field, picture: Option<&Backdrop>) -> MapBounds {
    let ground = field.ground.iter().flat_map(|ground| ground.points.iter().copied());
    let spots =
        ground.chain(field.places.iter().filter_map(|place| place.point)).map(MapPoint::from);
    let corners = picture.into_iter().flat_map(|picture| picture.bounds().corners());
    let Some(all) = MapBounds::around(spots.chain(corners)) else { return EMPTY_VIEW };
    if picture.is_some() {
        return all;
    }
    let least = [all.middle() - LEAST_VIEW, all.middle() + LEAST_VIEW];
    MapBounds::around(all.grown(MARGIN).corners().into_iter().chain(least)).unwrap_or(all)
}
