//! Zones as places that adjoin.
//!
//! A named zone has the land that is nearer to it than to any other. Zones that adjoin share a
//! border, and the rest have a gap between them. Numbered zones are a strip.

use std::f64::consts::TAU;

use destrier_engine::command::Move;
use destrier_engine::text::counted;
use destrier_engine::view::{Feature, Field, Place};
use maud::{Markup, html};

use super::geometry::{MapBounds, MapPoint, clipped, line, rounded, sides};
use super::layout::ZoneLayout;
use super::picture::Backdrop;
use crate::http::link;
use crate::parts::cast::Cast;
use crate::parts::prose;

/// These five lengths are shares of the distance between neighbouring zones.
const RADIUS: f64 = 0.62;
const HALF_GAP: f64 = 0.045;
const SHORTEST_BORDER: f64 = 0.15;
const ROUNDING: f64 = 0.09;
const NEIGHBOUR_MARGIN: f64 = 0.15;

/// A numbered zone is this wide and tall, and a run of empty ones is narrower.
const NUMBERED: MapPoint = MapPoint::new(10.0, 18.0);
const RUN_WIDTH: f64 = 4.0;

pub struct Zones<'a> {
    field: &'a Field,
    /// The outline of each of the field's places, anticlockwise.
    outlines: Vec<Vec<MapPoint>>,
    /// The point where each zone is laid out.
    spots: Vec<MapPoint>,
    borders: Vec<[MapPoint; 2]>,
    /// The two ends of each trail, which joins zones that adjoin but aren't drawn touching.
    trails: Vec<[MapPoint; 2]>,
    runs: Vec<SkippedZones>,
    spacing: f64,
}

/// Numbered zones that aren't drawn one by one: those between two that are, or past either end.
struct SkippedZones {
    bounds: MapBounds,
    /// The zone that a move there would suggest.
    offset: i32,
    /// How many steps it takes to cross, unless it lies past an end of the strip.
    length: Option<u32>,
}

impl<'a> Zones<'a> {
    /// Named zones that the file doesn't lay out are spread over any `picture`.
    pub fn of(field: &'a Field, picture: Option<&Backdrop>) -> Self {
        let (outlines, spots, borders, trails, runs) = Default::default();
        let zones = Self { field, outlines, spots, borders, trails, runs, spacing: NUMBERED.x };
        let offsets = field.places.iter().map(|place| place.offset).collect::<Option<Vec<_>>>();
        match offsets {
            Some(offsets) => zones.in_a_strip(&offsets),
            None => {
                let is_free = field.places.iter().all(|place| place.point.is_none());
                zones.laid_out(
                    &match (ZoneLayout::of(&field.places), picture.filter(|_| is_free)) {
                        (layout, Some(picture)) => layout.spread_over(picture.bounds()),
                        (layout, None) => layout,
                    },
                )
            }
        }
    }

    fn in_a_strip(mut self, offsets: &[i32]) -> Self {
        let mut west = 0.0;
        let mut next = |width: f64| {
            west += width;
            MapBounds {
                least: MapPoint::new(west - width, 0.0),
                most: MapPoint::new(west, NUMBERED.y),
            }
        };
        let beyond = |bounds, offset| SkippedZones { bounds, offset, length: None };
        self.runs.extend(
            offsets.first().map(|first| beyond(next(RUN_WIDTH / 2.0), first.saturating_sub(1))),
        );
        for (index, offset) in offsets.iter().enumerate() {
            let before = offsets[index.saturating_sub(1)];
            if let length @ 2.. = before.abs_diff(*offset) {
                self.runs.push(SkippedZones {
                    bounds: next(RUN_WIDTH),
                    offset: before.midpoint(*offset),
                    length: Some(length),
                });
            }
            let bounds = next(NUMBERED.x);
            let corners = bounds.corners();
            if before.abs_diff(*offset) == 1 {
                self.borders.push([corners[0], corners[3]]);
            }
            self.outlines.push(corners.to_vec());
            self.spots.push(bounds.middle());
        }
        self.runs.extend(
            offsets.last().map(|last| beyond(next(RUN_WIDTH / 2.0), last.saturating_add(1))),
        );
        self
    }

    fn laid_out(mut self, layout: &ZoneLayout) -> Self {
        let ZoneLayout { spots, spacing, links } = layout;
        (self.spacing, self.spots) = (*spacing, spots.clone());
        self.outlines = (0..spots.len()).map(|zone| territory(layout, zone)).collect();
        for (zone, other) in
            (0..spots.len()).flat_map(|zone| links[zone].iter().map(move |other| (zone, *other)))
        {
            match self.border(zone, other) {
                _ if other <= zone => {}
                Some(border) => self.borders.push(border),
                None => self.trails.push([spots[zone], spots[other]]),
            }
        }
        self
    }

    /// Finds the stretch that two outlines share, if it is long enough to be seen.
    fn border(&self, one: usize, other: usize) -> Option<[MapPoint; 2]> {
        let (from, to) = (self.spots[one], self.spots[other]);
        let (middle, ahead) = (from.toward(to, 0.5), (to - from) * (1.0 / (to - from).length()));
        let [own, others] = [one, other].map(|zone| {
            let offsets = self.outlines[zone].iter().map(|corner| *corner - middle);
            let on_it = offsets.filter(|offset| offset.dot(ahead).abs() < self.spacing * 1e-6);
            MapBounds::around(on_it.map(|offset| MapPoint::new(offset.dot(ahead.across()), 0.0)))
        });
        let (start, end) = (own?.least.x.max(others?.least.x), own?.most.x.min(others?.most.x));
        (end - start > self.spacing * SHORTEST_BORDER)
            .then(|| [start, end].map(|far| middle + ahead.across() * far))
    }

    /// The median distance between neighbouring zones.
    pub fn spacing(&self) -> f64 {
        self.spacing
    }

    pub fn spot_of(&self, zone: &str) -> Option<MapPoint> {
        self.field.places.iter().position(|place| place.name == zone).map(|zone| self.spots[zone])
    }

    pub fn bounds(&self) -> MapBounds {
        let runs = self.runs.iter().flat_map(|run| run.bounds.corners());
        MapBounds::around(self.outlines.iter().flatten().copied().chain(runs)).unwrap_or_default()
    }

    /// Returns the bounds of the zones where someone stands, with a little of their neighbours.
    pub fn occupied(&self) -> Option<MapBounds> {
        let zones = self.field.places.iter().zip(&self.outlines);
        let occupied = zones.filter(|(place, _)| !place.groups.is_empty());
        let near = MapBounds::around(occupied.flat_map(|(_, outline)| outline).copied())?;
        let whole = self.bounds();
        MapBounds::around(
            near.grown(self.spacing * NEIGHBOUR_MARGIN).corners().map(|spot| whole.nearest(spot)),
        )
    }

    /// Finds a large rectangle within a zone, for its name and its tokens.
    pub fn room(&self, zone: usize) -> MapBounds {
        let outline = &self.outlines[zone];
        let whole = MapBounds::around(outline.iter().copied()).unwrap_or_default();
        let (middle, half) = (whole.middle(), whole.size() * 0.5);
        let share = |(from, to): (MapPoint, MapPoint)| {
            let inward = (to - from).across();
            (middle - from).dot(inward) / (half.x * inward.x.abs() + half.y * inward.y.abs())
        };
        // Tokens seldom fill the corners, so those may stick out a little.
        let half = half * (sides(outline).map(share).fold(1.0, f64::min) * 1.2).clamp(0.5, 0.96);
        MapBounds { least: middle - half, most: middle + half }
    }

    pub fn shapes(&self) -> Markup {
        let paths: Vec<_> =
            self.outlines.iter().map(|outline| rounded(outline, self.spacing * ROUNDING)).collect();
        let trail = |[from, to]: &[MapPoint; 2]| {
            let bend = from.toward(*to, 0.5) + (*to - *from).across() * 0.2;
            format!("M{}Q{} {}", from.in_svg(), bend.in_svg(), to.in_svg())
        };
        let trails: String = self.trails.iter().map(trail).collect();
        let run = |run: &SkippedZones| {
            line(
                [run.bounds.least, run.bounds.most]
                    .map(|end| MapPoint::new(end.x, NUMBERED.y / 2.0)),
            )
        };
        let roads = self.runs.iter().map(run).collect::<String>() + &trails;
        html! {
            path.coast d=(paths.concat()) {}
            path.trail d=(roads) {}
            @for (zone, (place, path)) in self.field.places.iter().zip(&paths).enumerate() {
                g.zone.{ "tint-" (zone % 3) } data-zone=(place.name) data-spot=(self.spots[zone]) {
                    path.land d=(path) {}
                    @for feature in &place.features { path.texture.(class_of(*feature)) d=(path) {} }
                    path.glow d=(path) {}
                }
            }
            // A trail may pass over other zones on its way, and has to be followed across them.
            path.trail.over d=(trails) {}
            path.border d=(self.borders.iter().map(|border| line(*border)).collect::<String>()) {}
        }
    }

    pub fn signposts(&self, cast: &Cast) -> Markup {
        let unit = self.field.unit;
        html! {
            @for (zone, place) in self.field.places.iter().enumerate() {
                @let room = self.room(zone);
                @if cast.is_playable {
                    button.signpost type="button" data-room=(room) data-place=(place.name) data-post=(link("/play/move", [("place", &place.name)])) {
                        span.unseen { "Move to " } (self.title(place))
                    }
                } @else {
                    p.signpost data-room=(room) data-place=(place.name) { (self.title(place)) }
                }
            }
            @for SkippedZones { bounds, offset, length } in &self.runs {
                @let words = length.map(|length| counted(length, unit, &format!("{unit}s")));
                @if cast.is_playable {
                    button.run type="button" data-at=(bounds.middle())
                        data-get=(link("/tool", [("verb", "move"), (Move::TO.label, &offset.to_string())])) {
                        @match &words {
                            Some(words) => { span.unseen { "Move within these " } (words) },
                            None => { span.unseen { "Move to " (unit) " " (offset) " or beyond" } span aria-hidden="true" { "…" } },
                        }
                    }
                } @else if let Some(words) = &words {
                    p.run data-at=(bounds.middle()) { (words) }
                }
            }
        }
    }

    fn title(&self, place: &Place) -> Markup {
        let features = place.features.iter().map(|feature| feature.word());
        let features: Vec<_> = features.chain(place.traits.iter().map(String::as_str)).collect();
        html! {
            span.where { @if place.offset.is_some() { (prose::label(self.field.unit)) " " } (place.name) }
            @if !features.is_empty() { " " span.features { (features.join(" · ")) } }
            @if !place.links.is_empty() { span.unseen { ", which adjoins " (place.links.join(", ")) } }
        }
    }
}

/// Starts from a rounded square, and cuts away what is nearer to another zone.
fn territory(ZoneLayout { spots, spacing, links }: &ZoneLayout, zone: usize) -> Vec<MapPoint> {
    let own = spots[zone];
    let farthest =
        links[zone].iter().map(|other| (spots[*other] - own).length()).fold(*spacing, f64::max);
    let radius = RADIUS * farthest.min(1.45 * spacing);
    let corner = |step: u8| {
        let (sine, cosine) = (f64::from(step) * TAU / 16.0).sin_cos();
        own + MapPoint::new(cosine, sine)
            * (radius / (cosine.abs().powi(3) + sine.abs().powi(3)).cbrt())
    };
    let mut outline: Vec<_> = (0..16).map(corner).collect();
    for (other, spot) in spots.iter().enumerate() {
        let distance = (*spot - own).length();
        if distance > 0.0 && distance < 3.0 * radius {
            let gap =
                if links[zone].contains(&other) { 0.0 } else { HALF_GAP * spacing.min(distance) };
            outline = clipped(&outline, |corner| {
                (corner - own).dot(*spot - own) / distance - distance / 2.0 + gap
            });
        }
    }
    outline
}

fn class_of(feature: Feature) -> String {
    format!("with-{}", feature.word().replace(' ', "-"))
}
