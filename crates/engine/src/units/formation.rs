//! Drawing a unit up on a plane.

use serde_json::Value;

use crate::forms::{Key, Shape};
use crate::{Attempt, Creature, Id, Point, Ruleset, Table};

crate::words! {
    Formation { Line "line", Column "column", Wedge "wedge" }
}

/// The key `formation`, for a ruleset whose map is a plane.
pub const FORMATION: Key = Key::optional(
    "formation",
    Shape::Word(Formation::WORDS),
    "Draws its unit up around its position, 2 yards apart and facing the nearest foe.",
)
.placing(8);

const YARDS_APART: f64 = 2.0;

impl Formation {
    /// The positions of `count` fighters, centred on `middle` and facing `toward`.
    pub fn places(self, count: usize, middle: Point, toward: Point) -> Vec<Point> {
        let (east, north) = (f64::from(toward.x - middle.x), f64::from(toward.y - middle.y));
        // Scaling the direction by its longer component makes each step whole yards along that
        // axis, so no two positions coincide.
        let longer = east.abs().max(north.abs());
        let (east, north) =
            if longer == 0.0 { (1.0, 0.0) } else { (east / longer, north / longer) };
        let place = |nth: usize| {
            let along = nth as f64 - (count - 1) as f64 / 2.0;
            let (ahead, left) = match self {
                Self::Line => (0.0, -along),
                Self::Column => (-along, 0.0),
                Self::Wedge => {
                    let (row, depth) = (nth.isqrt(), (count - 1).isqrt());
                    let width = (2 * row + 1).min(count - row * row);
                    let across = (nth - row * row) as f64 - (width - 1) as f64 / 2.0;
                    (depth as f64 / 2.0 - row as f64, -across)
                }
            };
            let yards = |steps: f64| (steps * YARDS_APART + 0.25).round() as i32;
            Point::new(
                middle.x + yards(ahead * east - left * north),
                middle.y + yards(ahead * north + left * east),
            )
        };
        (0..count).map(place).collect()
    }
}

/// Sets the key `formation`. In play it draws up all of the unit who are still fighting, around
/// their centre. For newcomers it spreads only those who share a place, so each entry keeps its own
/// `at`.
pub(crate) fn form_up<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    (who, is_newcomer): (Id, bool),
    value: &Value,
) -> Attempt {
    let Some(formation) = value.as_str().and_then(Formation::named) else { return Ok(()) };
    let roster = fight.roster();
    let at = |id: Id| roster.state(roster.state(id).carrier().unwrap_or(id)).place();
    let mut unit = roster.with_unit(who);
    unit.retain(|id| match is_newcomer {
        true => at(*id) == at(who) && *id >= who,
        false => roster.is_still_fighting(*id),
    });
    let mean = |of: fn(Point) -> i32| {
        let sum: i64 = unit.iter().map(|id| i64::from(of(at(*id)))).sum();
        (sum / unit.len().max(1) as i64) as i32
    };
    let middle = Point::new(mean(|place| place.x), mean(|place| place.y));
    // A formation that faced an ambush would give it away.
    let foes = roster.ids().filter(|id| roster.are_foes(who, *id) && roster.fights_openly(*id));
    let toward = foes.min_by_key(|foe| fight.distance(who, *foe)).map_or(middle, at);
    let places = formation.places(unit.len(), middle, toward);
    unit.into_iter()
        .zip(places)
        .try_for_each(|(id, place)| fight.put(table, id, "at", &place.to_value()))
}
