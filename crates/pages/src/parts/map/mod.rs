//! The map: its terrain in SVG, with the tokens and the names over it.
//!
//! Everything here is in the field's own units. Only the page knows how large the map is shown, so
//! its script turns those into pixels, and keeps tokens from covering one another.

mod geometry;
mod ground;
mod layout;
mod picture;
mod pieces;
mod play;
mod zones;

use destrier_engine::view::Field;
use maud::{Markup, PreEscaped, html};

pub use self::geometry::{MapBounds, MapPoint};
pub use self::ground::swatch;
pub use self::picture::Backdrop;
pub use self::play::{field, marks, prospects, way};
pub use self::zones::Zones;
use super::cast::Cast;
use super::frame::drawing;

const TEXTURES: &str = include_str!("../../../assets/textures.svg");

/// About how many yards of margin a map leaves round the creatures when it opens.
const MARGIN: f64 = 8.0;

pub struct Map<'a> {
    pub cast: &'a Cast,
    pub picture: Option<&'a Backdrop>,
    /// The area that the map first shows. With none, it shows the fighters.
    pub view: Option<MapBounds>,
    /// The part of a plane where a chase has got to, which the view then follows step by step.
    pub chase: Option<MapBounds>,
    /// SVG that lies over the terrain, and under the tokens. Its y runs south, as in any SVG.
    pub over: Markup,
    /// HTML that moves with the map. The script puts whatever has a `data-at` at that spot.
    pub pins: Markup,
    /// HTML that stays where it is while the map moves.
    pub fixtures: Markup,
    /// Whether zones may be drawn wider or taller to fill the map, since they aren't to scale.
    pub may_stretch: bool,
}

impl<'a> Map<'a> {
    pub fn of(cast: &'a Cast) -> Self {
        let (picture, view, chase, over, pins, fixtures) = Default::default();
        Self { cast, picture, view, chase, over, pins, fixtures, may_stretch: true }
    }

    pub fn render(self) -> Markup {
        let (cast, field) = (self.cast, &self.cast.field);
        let zones = (!field.is_plane).then(|| Zones::of(field, self.picture));
        let bounds = self.view.or(self.chase).unwrap_or_else(|| match &zones {
            Some(zones) => {
                let picture = self.picture.iter().flat_map(|picture| picture.bounds().corners());
                MapBounds::around(picture.chain(zones.bounds().corners())).unwrap_or_default()
            }
            None => opening_view(field),
        });
        html! {
            section #field .map.plane[field.is_plane].pictured[self.picture.is_some()] aria-label="The map" data-bounds=(bounds) data-follows[self.chase.is_some()]
                data-occupied=[zones.as_ref().filter(|_| self.view.is_none()).and_then(Zones::occupied)]
                data-stretches[self.may_stretch && !field.is_plane && self.picture.is_none()] {
                div.viewport tabindex="0" role="group" aria-label="Arrow keys pan the map, and plus and minus zoom it." {
                    div.sheet-of-map {
                        svg.terrain aria-hidden="true" {
                            (PreEscaped(TEXTURES))
                            g.world {
                                @if let Some(picture) = self.picture { (picture.render()) }
                                @match &zones { Some(zones) => (zones.shapes()), None => (ground::shapes(&field.ground)) }
                                (self.over)
                            }
                        }
                        svg.footings data-scripted aria-hidden="true" {}
                        div.names { @match &zones { Some(zones) => (zones.signposts(cast)), None => (ground::names(&field.ground)) } }
                        svg.ties data-scripted aria-hidden="true" {}
                        div.pieces { (pieces::all(cast, zones.as_ref())) }
                        div.pins { (self.pins) }
                    }
                }
                (ground::key(&field.ground))
                div.zoom {
                    @for (word, label) in [("in", "Zoom in"), ("out", "Zoom out"), ("fit", "Fit the fight")] {
                        button.icon type="button" data-zoom=(word) aria-label=(label) title=(label) { (drawing(&format!("zoom-{word}"))) }
                    }
                }
                @if field.is_plane { p.scale-bar data-scripted {} }
                (self.fixtures)
            }
        }
    }
}

/// Returns bounds that hold everyone, and the terrain that is near enough to matter to them.
fn opening_view(field: &Field) -> MapBounds {
    let ground = field.ground.iter().flat_map(|ground| &ground.points).copied().map(MapPoint::from);
    let ground = MapBounds::around(ground);
    let Some(fight) =
        MapBounds::around(field.places.iter().filter_map(|place| place.point).map(MapPoint::from))
    else {
        return ground.unwrap_or_default().grown(MARGIN);
    };
    let span = fight.size().x.max(fight.size().y);
    let near = fight.grown(MARGIN + span / 4.0);
    let ground = ground.iter().flat_map(|ground| ground.corners()).map(|spot| near.nearest(spot));
    // A few fighters are shown with room to move in, and a crowd needs that room for its tokens.
    let crowd = field.places.len() as f64;
    let least = fight.grown((2.0 * MARGIN - span / 4.0 - crowd / 2.0).max(2.0));
    MapBounds::around(least.corners().into_iter().chain(ground)).unwrap_or(least)
}
