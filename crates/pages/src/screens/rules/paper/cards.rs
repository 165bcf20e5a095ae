//! A card for each fighter, with the mount on it, and one for each loose mount.

use std::collections::{HashMap, HashSet};

use destrier_engine::Sorting;
use destrier_engine::forms::{Kind, Values, name_of};
use destrier_engine::text::{capitalised, percent};
use destrier_engine::view::{Card, Meter, Standing};
use maud::{Markup, html};
use serde_json::Value;

use super::Paper;
use crate::http::PageError;
use crate::parts::drills::{PoolRow, Practice, pupil};
use crate::parts::prose;

/// The most tick boxes on one track. A longer track is a space to write in.
const MOST_BOXES: u32 = 100;

pub fn all(paper: &Paper, practice: &Practice) -> Markup {
    let creatures = paper.entries.iter().filter(|(kind, _)| kind.is_creature());
    let entries: HashMap<_, &Values> = creatures.map(|(_, it)| (name_of(it), it)).collect();
    let cards: HashMap<_, _> = paper.cards.iter().map(|card| (card.name.as_str(), card)).collect();
    let mut mounts: HashMap<_, _> =
        paper.mounts.iter().map(|(rider, mount)| (&**rider, &**mount)).collect();
    // The mount of a crew is on its driver's card.
    mounts.retain(|rider, _| entries.get(rider).is_some_and(|it| !it.contains_key("aboard")));
    let mut fighters: Vec<_> = paper.cards.iter().filter(|it| it.kind == Kind::Fighter).collect();
    let mut sides = Vec::new();
    fighters
        .iter()
        .for_each(|it| sides.extend(Some(&it.side).filter(|side| !sides.contains(side))));
    fighters.order_by_key(|fighter| sides.iter().position(|side| **side == fighter.side));

    // Identical fighters share one table of pools, which is slow to work out.
    let mut known = HashMap::new();
    let mut fighter_card = |fighter: &Card| {
        let (entry, mount) = (*entries.get(&*fighter.name)?, mounts.get(&*fighter.name).copied());
        let carrier = mount.or(fighter.on.as_deref()).and_then(|name| entries.get(name).copied());
        let pupil = pupil(paper.encounter.book(), entry, carrier);
        let pools = known.entry(format!("{pupil:?}")).or_insert_with(|| {
            practice.pools(&paper.encounter.catalogue, &paper.options, &pupil).map_or_else(
                |error| html! { p { "The pools can't be worked out: " (PageError::from(error).message) } },
                |pools| table(&pools),
            )
        });
        Some(html! {
            (creature(fighter))
            (pools)
            @if let Some(mount) = mount.and_then(|name| cards.get(name)) { section.mount { (creature(mount)) } }
        })
    };
    let ridden: HashSet<_> = mounts.values().copied().collect();
    let is_loose = |card: &&Card| card.kind == Kind::Mount && !ridden.contains(&*card.name);
    html! {
        section.cards {
            header { h1 { (paper.title) } p { (practice.note) } }
            div {
                @for card in fighters.into_iter().filter_map(&mut fighter_card) { article { (card) } }
                @for mount in paper.cards.iter().filter(is_loose) { article { (creature(mount)) } }
            }
        }
    }
}

fn creature(card: &Card) -> Markup {
    let details = &card.details;
    let side = card.side.as_ref().filter(|_| card.kind == Kind::Fighter);
    let about = [&details.nature].into_iter().chain(side).cloned().chain(card.all_conditions());
    let (working, idle): (Vec<_>, Vec<_>) =
        details.traits.iter().partition(|held| held.standing != Standing::NotApplied);
    html! {
        header { h2 { (card.name) } p { (about.collect::<Vec<_>>().join(" · ")) } }
        p.figures { @for fact in &details.figures { span { (prose::label(fact.label)) " " b { (fact.text) } } " " } }
        @for meter in &details.meters { (track(meter)) }
        @for (name, left) in &details.counters {
            @let [left, full] = [Some(left), details.full_counters.get(name)].map(|count| count.and_then(Value::as_u64).unwrap_or(0) as u32);
            (boxes(&prose::label(name), full.saturating_sub(left), full.max(left)))
        }
        @for held in working.iter().filter(|held| held.weapon.is_none()) { p.note { b { (held.label()) ". " } (held.text) } }
        @if !idle.is_empty() {
            p.note { b { "Not in the pools: " } (idle.iter().map(|held| held.label()).collect::<Vec<_>>().join(", ")) }
        }
        @for note in &details.notes { p.note { (note) } }
    }
}

fn track(meter: &Meter) -> Markup {
    if meter.boxes.is_empty() {
        // Harm fills a meter, and spending empties one. A tick is a loss either way.
        let is_harm = ["wounds", "strain"].contains(&meter.key);
        let lost = if is_harm { meter.value } else { meter.most.saturating_sub(meter.value) };
        return boxes(meter.label, lost, meter.most);
    }
    html! {
        div.track {
            span { (meter.label) }
            span.levels { @for level in &meter.boxes { span { i { (level.mark) } small { (level.label) } } } }
        }
    }
}

fn boxes(label: &str, ticked: u32, all: u32) -> Markup {
    html! {
        div.track {
            span { (label) " " b { (all) } }
            @if all > MOST_BOXES {
                span.blank { @if ticked > 0 { (ticked) } }
            } @else {
                span.boxes { @for first in (0..all).step_by(5) {
                    span { @for place in first..all.min(first + 5) { i { @if place < ticked { "X" } } } }
                } }
            }
        }
    }
}

fn table(pools: &[PoolRow]) -> Markup {
    html! {
        table {
            thead { tr { th { "Roll" } th { "Pool" } th { "Pass" } th { "Damage" } } }
            @for group in pools.chunk_by(|one, next| one.weapon == next.weapon) {
                tbody { @for (place, pool) in group.iter().enumerate() {
                    tr {
                        th scope="row" {
                            @match &pool.weapon {
                                Some(weapon) if place == 0 => { b { (weapon) } ", " (pool.label) },
                                Some(_) => span.more { (pool.label) },
                                None => (capitalised(&pool.label)),
                            }
                        }
                        td { (pool.dice) }
                        td { @if let Some(chance) = pool.chance { (percent(chance)) } }
                        td { (pool.damage.as_deref().unwrap_or_default()) }
                    }
                } }
            }
        }
    }
}
