//! The roster: a line for each fighter with his mount, in order of play, and a tally for each side.

use std::collections::{HashMap, HashSet};

use destrier_engine::Sorting;
use destrier_engine::fleeing::FLED;
use destrier_engine::forms::Kind;
use destrier_engine::units::ROUTED;
use destrier_engine::view::Rank;
use maud::{Markup, html};

use super::card;
use super::cast::{Cast, CastMember, emblem, livery};
use super::unit::UnitView;
use crate::sight::Sight;

/// A fighter or a loose mount, and its place in the order of play.
struct RosterLine<'a> {
    member: &'a CastMember,
    /// Its number in the order of play, counted from 1, and the slot that it has.
    slot: Option<(usize, &'a Rank)>,
    /// The unit that the line stands for, of which `member` is the first in the order.
    unit: Option<UnitView<'a>>,
}

/// Draws how many of each side's fighters are still fighting.
pub fn tallies(cast: &Cast) -> Markup {
    html! {
        ul.tallies { @for (number, side) in cast.live_sides() {
            @let fighters = || cast.fighters().filter(|member| member.side == Some(number));
            li {
                (emblem(Some(number))) span.name { (side) } " "
                span.count { b { (fighters().filter(|member| member.card.is_up()).count()) } " of " (fighters().count()) " fighting"
                    @if let fled @ 1.. = fighters().filter(|member| member.card.fled).count() { ", " (fled) " fled" }
                }
            }
        } }
    }
}

pub fn lines(sight: &Sight) -> Markup {
    let (cast, ranks) = (&sight.cast, sight.ranks());
    let mounts = cast.mounts_by_rider();
    let lines = by_unit(cast, in_order_of_play(sight, &ranks, &mounts));
    let is_due = |member: &CastMember| sight.turn.due.contains(&member.card.name);
    // Until initiative is rolled anyone may act, so only someone in mid-turn is marked.
    let is_marked =
        |member: &CastMember| is_due(member) && (!ranks.is_empty() || member.card.acting);
    let all = |line: &RosterLine<'_>, is: &dyn Fn(&CastMember) -> bool| match &line.unit {
        Some(unit) if line.member.card.is_up() => unit.up().all(is),
        _ => is(line.member),
    };
    let is_marked = |line: &RosterLine<'_>| !all(line, &|member| !is_marked(member));
    let current = lines.iter().position(is_marked);
    let fled = lines.iter().position(|line| line.member.card.fled && !line.member.card.out);
    let fallen = lines.iter().position(|line| line.member.card.out);
    html! {
        ol.lines { @for (index, whole) in lines.iter().enumerate() {
            @let RosterLine { member, slot, unit } = whole;
            @let is_current = current == Some(index);
            @let shared = slot.filter(|(_, rank)| is_current && !rank.taken && rank.name != member.name());
            @let is_done = all(whole, &|one| one.card.details.had_turn && !is_due(one)) && member.card.is_up() && sight.ending().is_none();
            li.(livery(member.side)).unit[unit.is_some()].due[is_marked(whole)].done[is_done] id={ "line-" (member.number) } aria-current=[is_current.then_some("step")] {
                @if fled == Some(index) { p.eyebrow { "Got away" } }
                @if fallen == Some(index) { p.eyebrow { "Out" } }
                @if let Some((number, rank)) = shared.filter(|_| sight.turn.due.len() > 1) {
                    p.turn-of { "Slot " (number) " belongs to " b { (rank.name) } ": any of them may act" }
                }
                @let gutter = &gutter(member, *slot, is_done);
                @match unit {
                    Some(unit) => (unit_line(cast, unit, &mounts, gutter)),
                    None => (line(cast, member, mounts.get(member.name()).copied(), gutter)),
                }
            }
        } }
    }
}

/// A slot that belongs to a side goes to whoever took it, or else to the next of that side who is
/// still to act. After the slots come any other fighters, the loose mounts, those who got away
/// and the fallen.
fn in_order_of_play<'a>(
    sight: &'a Sight,
    ranks: &'a [Rank],
    mounts: &HashMap<&str, &CastMember>,
) -> Vec<RosterLine<'a>> {
    let mut rest = sight.cast.in_order();
    let ridden: Vec<_> = mounts.values().map(|mount| mount.number).collect();
    rest.retain(|member| !ridden.contains(&member.number));
    let has_own_slot: Vec<_> = ranks.iter().map(|rank| rank.name.as_str()).collect();
    let turn_of = |member: &CastMember| {
        sight.turn.taken.iter().position(|name| name == member.name()).unwrap_or(usize::MAX)
    };

    let mut lines = Vec::new();
    for (rank, number) in ranks.iter().zip(1..) {
        let may_take = |member: &CastMember| {
            member.card.kind == Kind::Fighter
                && member.card.side.as_ref() == Some(&rank.name)
                && member.card.details.had_turn == rank.taken
                && (rank.taken || member.card.is_up())
                && !has_own_slot.contains(&member.name())
        };
        let own = rest.iter().position(|member| member.name() == rank.name);
        let takers = || (0..rest.len()).filter(|index| may_take(rest[*index]));
        if let Some(index) = own.or_else(|| takers().min_by_key(|index| turn_of(rest[*index]))) {
            lines.push(RosterLine {
                member: rest.remove(index),
                slot: Some((number, rank)),
                unit: None,
            });
        }
    }
    lines.extend(rest.into_iter().map(|member| RosterLine { member, slot: None, unit: None }));
    lines.order_by_key(|RosterLine { member: CastMember { card, .. }, .. }| {
        (card.out, card.fled, card.kind == Kind::Mount)
    });
    lines
}

/// Keeps only the first line of each unit, and numbers the places in the order anew.
fn by_unit<'a>(cast: &'a Cast, lines: Vec<RosterLine<'a>>) -> Vec<RosterLine<'a>> {
    let (mut kept, mut listed, mut left_out) = (Vec::new(), HashSet::new(), 0);
    for RosterLine { member, slot, .. } in lines {
        if listed.contains(&member.number) {
            left_out += usize::from(slot.is_some());
            continue;
        }
        let unit = UnitView::of(cast, member);
        listed.extend(unit.iter().flat_map(|unit| &unit.members).map(|member| member.number));
        kept.push(RosterLine {
            member,
            slot: slot.map(|(number, rank)| (number.saturating_sub(left_out).max(1), rank)),
            unit,
        });
    }
    kept
}

/// Draws a unit's line, whose count unfolds to a line for each member.
fn unit_line(
    cast: &Cast,
    unit: &UnitView,
    mounts: &HashMap<&str, &CastMember>,
    gutter: &Markup,
) -> Markup {
    let (front, left) = (unit.front(), unit.up().count() as f64 / unit.members.len() as f64);
    let body = html! { span.called { (unit.badge()) } (card::bar("vigour", left)) };
    let is_routed = front.card.conditions.iter().any(|condition| condition == ROUTED);
    html! {
        div.line.out[front.card.out] {
            (gutter)
            @if cast.is_playable {
                button.creature type="button" data-pick=(front.name()) data-alone="" { (body) }
            } @else {
                span.creature { (body) }
            }
            @if front.card.hidden || is_routed {
                span.remarks {
                    @if front.card.hidden { span.tag.in-hiding { "hidden" } " " }
                    @if is_routed { span.troubles { (ROUTED) } }
                }
            }
        }
        details data-alone=(unit.name) {
            summary { (unit.strength()) span.unseen { " still fighting" } }
            @for member in &unit.members { (line(cast, member, mounts.get(member.name()).copied(), &html! { span.slot {} })) }
        }
    }
}

/// Draws what stands before a name: its place in the order, or a tick once it has acted.
fn gutter(member: &CastMember, slot: Option<(usize, &Rank)>, is_done: bool) -> Markup {
    let slot = slot.filter(|_| member.card.is_up());
    let score = slot
        .filter(|(_, rank)| member.card.details.has_initiative && !rank.score.is_empty())
        .map(|(_, rank)| format!("Initiative: {}", rank.score));
    html! {
        span.slot title=[score] {
            @if is_done { span aria-hidden="true" { "✓" } span.unseen { "Has acted:" } }
            @else if let Some((number, _)) = slot { (number) }
        }
    }
}

fn line(cast: &Cast, member: &CastMember, mount: Option<&CastMember>, gutter: &Markup) -> Markup {
    let aboard = member.card.on.as_ref().filter(|_| mount.is_none());
    let conditions = member.card.conditions.iter().cloned();
    let conditions: Vec<_> = conditions
        .chain(mount.iter().flat_map(|mount| {
            mount
                .card
                .conditions
                .iter()
                .filter(|condition| *condition != FLED)
                .map(|condition| format!("mount {condition}"))
        }))
        .collect();
    let body = html! {
        (gutter)
        (creature(cast, member, &member.badge()))
        @if let Some(mount) = mount { (creature(cast, mount, &short_name(mount))) }
        @if member.card.hidden || aboard.is_some() || !conditions.is_empty() {
            span.remarks {
                @if member.card.hidden { span.tag.in-hiding { "hidden" } " " }
                @if let Some(platform) = aboard { "aboard " (platform) " " }
                span.troubles { (conditions.join(", ")) }
            }
        }
    };
    html! {
        @if cast.is_playable {
            div.line.out[member.card.out] { (body) }
        } @else {
            // Someone who only watches selects nobody, so the cards unfold in place.
            details name="card" {
                summary.line.out[member.card.out] { (body) }
                @for one in [member].into_iter().chain(mount) { (card::card(cast, one, &Markup::default())) }
            }
        }
    }
}

/// Draws a name over the bar that shows how much more harm the creature can take.
fn creature(cast: &Cast, member: &CastMember, name: &Markup) -> Markup {
    let harm = member.card.details.meters.first().filter(|meter| meter.value > 0);
    let harm = harm.map(|meter| format!("{} {} of {}", meter.label, meter.value, meter.most));
    let body = html! { span.called { (name) } (card::health_bar(member)) };
    let is_mount = member.card.kind == Kind::Mount;
    html! {
        @if cast.is_playable {
            button.creature.steed[is_mount] type="button" data-pick=(member.name()) title=[harm] { (body) }
        } @else {
            span.creature.steed[is_mount] title=[harm] { (body) }
        }
    }
}

fn short_name(mount: &CastMember) -> Markup {
    let (owner, own) = mount.name().split_at(mount.after_the_owner());
    html! { @if !owner.is_empty() { span.unseen { (owner) } } span.name { (own) } }
}
