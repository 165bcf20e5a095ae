//! Random terrain and random ambushes, for an example's draft.

use destrier_encounter::Draft;
use destrier_engine::Point;
use destrier_engine::forms::{Key, Kind, Shape, Values};
use destrier_engine::view::{Field, Terrain};
use serde_json::{Value, json};

use crate::random_player::RandomPlayer;

/// Gives random values to every key of `[field]` that is about some of the zones.
pub fn zone_ground(draft: &mut Draft, field: &Field, traits: &[&str], player: &mut RandomPlayer) {
    for key in
        draft.book.forms.field().keys().filter(|key| !["zones", "layout"].contains(&key.name))
    {
        let mut places: Vec<_> = field.places.iter().map(|place| place.name.clone()).collect();
        places.retain(|_| player.one_in(4));
        let mut value = |each: &Shape| match each {
            Shape::Word(words) => json!(player.pick(words)),
            _ => json!([player.pick(traits)]),
        };
        let value: Value = match *key {
            Key { shape: Shape::Places, .. } => places.into(),
            Key { shape: Shape::ByPlace(each), .. } => {
                places.into_iter().map(|place| (place, value(each))).collect::<Values>().into()
            }
            _ => continue,
        };
        draft.field.insert(key.name.to_owned(), value);
    }
}

/// Scatters the fighters on a plane, and lays ground among them. Any of them may start on closed ground.
pub fn plane_ground(draft: &mut Draft, traits: &[&str], player: &mut RandomPlayer) {
    let Ok(key) = draft.book.forms.field().key("ground") else { return };
    for (_, entry) in draft.entries.iter_mut().filter(|(kind, _)| kind.is_creature()) {
        let Point { x, y } = Point::of(&entry["at"]);
        entry.insert("at".to_owned(), json!([x, y + player.0.below(5) as i32 - 2]));
        entry.insert("anywhere".to_owned(), true.into());
    }
    let drawn = std::iter::repeat_with(|| {
        let kind = player.pick(&Terrain::ALL);
        let (x, y) = (player.0.below(60) as i32 - 20, player.0.below(24) as i32 - 20);
        let points = [(); 3].map(|()| [x, y].map(|least| least + player.0.below(20) as i32));
        match kind.is_line() {
            true => json!({ "kind": kind.word(), "line": points }),
            false => {
                json!({ "kind": kind.word(), "area": points, "traits": [player.pick(traits)] })
            }
        }
    });
    let pieces = drawn.filter(|piece| key.check(piece).is_ok()).take(6).collect();
    draft.field.insert(key.name.to_owned(), pieces);
}

/// Hides some of the fighters, and makes some of the mounts fly where the ruleset has flight.
pub fn ambush(draft: &mut Draft, player: &mut RandomPlayer) {
    let has_flight = draft.book.forms.of(Kind::Mount).key("flying").is_ok();
    for (kind, entry) in &mut draft.entries {
        let key = match kind {
            Kind::Fighter => "hidden",
            Kind::Mount if has_flight && !entry.contains_key("landed") => "flying",
            _ => continue,
        };
        entry.extend(player.one_in(4).then(|| (key.to_owned(), true.into())));
    }
}
