//! What play adds to the map: a fighter's reach, his chances, a proposed move, and what has just
//! happened.

use destrier_engine::events::{Event, Manner};
use destrier_engine::report::Account;
use destrier_engine::text::{capitalised, percent, whole_percent};
use destrier_engine::view::{Chase, MovePreview, Reach, Terrain};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::geometry::{MapBounds, MapPoint, outline};
use super::{MARGIN, Map};
use crate::http::link;
use crate::parts::cast::{Cast, CastMember};
use crate::parts::frame::drawing;
use crate::parts::prose;
use crate::sight::{BestAttack, Sight};

/// The map of a fight. `who` is the fighter whom the panel has selected, and `alone` any unit
/// that is being played fighter by fighter.
pub fn field(sight: &Sight, who: Option<&str>, alone: Option<&str>) -> Markup {
    let so_far = sight.so_far();
    let latest = sight.latest();
    let actions = |steps: &mut dyn Iterator<Item = &Account>| {
        Value::from_iter(steps.flat_map(actions)).to_string()
    };
    let fixtures = html! {
        (prospects(sight, who, alone))
        div #happenings hidden data-depth=(sight.depth()) data-latest=(actions(&mut latest.iter().map(AsRef::as_ref)))
            data-pending=[so_far.as_deref().map(|step| actions(&mut [step].into_iter()))] {}
        @if sight.cast.is_playable { div.proposal data-scripted role="status" {} }
    };
    let picture = sight.picture();
    Map {
        picture: picture.as_ref(),
        chase: sight.chases().first().and_then(|chase| around_a_chase(&sight.cast, chase)),
        over: html! { g.reach data-scripted {} },
        fixtures,
        ..Map::of(&sight.cast)
    }
    .render()
}

/// Returns bounds that hold the fugitive's side, his pursuers and his nearest refuge, on a plane.
fn around_a_chase(cast: &Cast, chase: &Chase) -> Option<MapBounds> {
    let places = cast.places_by_name();
    let spot =
        |name: &str| places.get(name)?.point.filter(|_| cast.field.is_plane).map(MapPoint::from);
    let (side, fugitive) = (cast.get(&chase.fugitive)?.side, spot(&chase.fugitive)?);
    let his_side = cast.fighters().filter(|one| one.side == side && one.card.is_up());
    let riders = chase.pursuers.iter().map(|pursuer| pursuer.name.as_str());
    let riders = his_side.map(CastMember::name).chain(riders).filter_map(spot);
    let refuges = cast.field.ground.iter().filter(|ground| ground.kind == Terrain::Refuge);
    let refuges = refuges
        .filter_map(|ground| MapBounds::around(ground.points.iter().copied().map(MapPoint::from)));
    let distance = |gate: &MapPoint| (gate.x - fugitive.x).hypot(gate.y - fugitive.y);
    let gate = refuges
        .map(|refuge| refuge.nearest(fugitive))
        .min_by(|one, other| distance(one).total_cmp(&distance(other)));
    Some(MapBounds::around(riders.chain(gate))?.grown(2.0 * MARGIN))
}

/// Lists the moves and the attacks of a step, for the script to draw and to animate.
fn actions(step: &Account) -> Vec<Value> {
    let name = |id| step.participants.iter().find(|one| one.id == id).map(|one| &one.name);
    let mut actions: Vec<Value> = Vec::new();
    for event in &step.events {
        match *event {
            Event::Moved { who, ref through, .. } => {
                actions.push(json!({ "who": name(who), "through": through }))
            }
            Event::Attacked { who, target, manner } => {
                let is_charge = step.events.contains(&Event::Charged { who, target });
                let kind = match manner {
                    Manner::Shot => "shot",
                    _ if is_charge => "charge",
                    _ => "blow",
                };
                let hits = step.events.contains(&Event::Hit { who, target });
                actions.push(
                    json!({ "who": name(who), "target": name(target), "kind": kind, "hits": hits }),
                );
            }
            _ => {}
        }
    }
    actions
}

/// Gives the script the area that `who` can reach, and the route to his chances. It is sent with
/// every change of selection.
pub fn prospects(sight: &Sight, who: Option<&str>, alone: Option<&str>) -> Markup {
    let reach = who.and_then(|who| sight.reach(who).ok());
    let who = who.filter(|_| reach.is_some());
    let revision = &sight.revision().to_string();
    let marks = who.map(|who| {
        link(
            "/map/marks",
            [("who", who), ("alone", alone.unwrap_or_default()), ("revision", revision)],
        )
    });
    let (path, zones) = match reach {
        Some(Reach::Outlines(outlines)) => {
            let spot = |[x, y]: [f32; 2]| MapPoint::new(x.into(), y.into());
            let paths = outlines.into_iter().map(|corners| outline(corners.into_iter().map(spot)));
            (Some(paths.collect::<String>()), None)
        }
        Some(Reach::Zones(zones)) => (None, Some(json!(zones).to_string())),
        None => (None, None),
    };
    html! { div #prospects hidden data-mover=[who] data-outline=[path] data-zones=[zones] data-marks=[marks] {} }
}

/// A mark for each foe who can be attacked. The script pins each to its token.
pub fn marks(best_attacks: &[BestAttack]) -> Markup {
    html! {
        @for BestAttack { target, label, is_charge, hit } in best_attacks {
            @let words = hit.map_or_else(|| label.clone(), |hit| format!("{label}: {} to hit", percent(hit)));
            span.opening.charge[*is_charge] data-against=(target) title=(words) {
                (drawing(if *is_charge { "charge" } else { "attack" }))
                span aria-hidden="true" { @if let Some(hit) = hit { (whole_percent(*hit)) } }
                span.unseen { (words) }
            }
        }
    }
}

/// What a move to `place` would take, with the buttons that make it.
pub fn way(sight: &Sight, who: &str, place: &str, way: &MovePreview) -> Markup {
    let points = way.points.iter().map(|point| MapPoint::from(*point).to_string());
    let to = |route| link(route, [("who", who), ("place", place)]);
    html! {
        div.way.refused[!way.is_allowed] data-points=(Vec::from_iter(points).join(" ")) data-risky[way.is_jumping] {
            p { (capitalised(&prose::spoken(&way.words))) }
            div.chips {
                @if way.is_allowed {
                    button.primary type="button" data-go data-post=(to("/play/move")) { @if way.is_jumping { "Jump" } @else { "Move" } }
                }
                @if sight.for_the_gm().is_some() {
                    button type="button" data-post=(to("/map/put")) title="Ignores the movement rules, and uses none of the turn" { "Put here" }
                }
            }
        }
    }
}
