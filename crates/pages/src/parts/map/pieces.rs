//! The tokens on the map, each with what the script needs to place it.

use destrier_engine::Sorting;
use destrier_engine::view::{Body, MapToken};
use maud::{Markup, html};

use super::geometry::{MapBounds, MapPoint};
use super::zones::Zones;
use crate::parts::cast::{Cast, CastMember, livery};
use crate::parts::{card, figure};

/// Where a piece stands: at a spot of a plane, or in one group of those in a zone.
enum Position {
    At(MapPoint),
    In { room: MapBounds, group: usize },
}

pub fn all(cast: &Cast, zones: Option<&Zones>) -> Markup {
    let mut pieces = Vec::new();
    for (zone, place) in cast.field.places.iter().enumerate() {
        for (group, members) in place.groups.iter().enumerate() {
            let position = || match zones {
                Some(zones) => Position::In { room: zones.room(zone), group },
                None => Position::At(place.point.unwrap_or_default().into()),
            };
            let known = members.iter().filter_map(|piece| Some((piece, cast.get(&piece.name)?)));
            pieces.extend(known.map(|(piece, base)| (piece, base, position())));
        }
    }
    // The order is the roster's, so that a move changes neither the order of Tab nor the page's.
    pieces.order_by_key(|(_, base, _)| (base.side.unwrap_or(usize::MAX), base.number));
    html! { @for (piece, base, position) in pieces { (one(cast, piece, base, &position)) } }
}

fn one(cast: &Cast, piece: &MapToken, base: &CastMember, position: &Position) -> Markup {
    let rider = piece.rider.as_deref().and_then(|rider| cast.get(rider));
    let crew: Vec<_> = piece.crew.iter().filter_map(|name| cast.get(name)).collect();
    let looks: Vec<_> = crew.iter().map(|member| member.card.details.look).collect();
    let look = base.card.details.look;
    let picture = figure::picture(look, rider.map(|rider| rider.card.details.look), &looks);
    let lead = rider.unwrap_or(base);
    let (at, room, group) = match position {
        Position::At(spot) => (*spot, None, None),
        Position::In { room, group } => (room.middle(), Some(room), Some(group)),
    };
    html! {
        div.piece.(livery(base.side)).out[lead.card.out].down[look.is_down].in-ambush[lead.card.hidden].loose[base.side.is_none()] id={ "piece-" (base.number) }
            data-name=(lead.name()) data-side=[base.side] data-at=(at) data-room=[room] data-group=[group] data-faces=[&piece.faces]
            data-movable[cast.is_playable && lead.is_own] {
            (token(cast, lead, "lead", &html! { (picture) (plate(lead, 0)) (count(lead)) (card::health_bar(lead)) }))
            @if rider.is_some() || !crew.is_empty() {
                div.others.crewed[!crew.is_empty()] { @for other in crew.into_iter().chain(rider.map(|_| base)) {
                    @let owner = other.after_the_owner();
                    (token(cast, other, "other", &html! { (plate(other, owner)) (count(other)) (card::health_bar(other)) }))
                } }
            }
        }
    }
}

/// Leaves the first `unseen` bytes of the name to screen readers. In a crowd, only the number of
/// "Spearman 12" is shown.
fn plate(member: &CastMember, unseen: usize) -> Markup {
    let (owner, name) = member.name().split_at(unseen);
    let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u16>().is_ok());
    html! {
        span.plate {
            @if !owner.is_empty() { span.unseen { (owner) } }
            @match numbered {
                Some((stem, number)) => { span.stem { (stem) " " } (number) },
                None => (name),
            }
        }
    }
}

fn count(member: &CastMember) -> Markup {
    html! {
        @if let Body::People { count: count @ 2.., .. } = member.card.details.look.body {
            span.headcount { "×" (count) }
        }
    }
}

fn token(cast: &Cast, member: &CastMember, class: &str, body: &Markup) -> Markup {
    let card = &member.card;
    let conditions = card
        .hidden
        .then_some("hidden")
        .into_iter()
        .chain(card.conditions.iter().map(String::as_str).filter(|word| *word != "hidden"));
    let conditions = Vec::from_iter(conditions).join(", ");
    let body = html! { (body) @if !conditions.is_empty() { span.plight { (conditions) } } };
    html! {
        @if cast.is_playable {
            button.token.(class).acting[card.acting] type="button" data-pick=(member.name()) data-creature=(member.name()) { (body) }
        } @else {
            div.token.(class).acting[card.acting] data-creature=(member.name()) { (body) }
        }
    }
}
