//! What a fighter rolls on a mount, as the rules work it out from their two sheets.

use destrier_engine::forms::{Entry, Kind, Values};
use destrier_engine::text::{capitalised, percent};
use maud::{Markup, html};

use super::super::EntryRequest;
use crate::parties::Party;
use crate::parts::dice;
use crate::parts::drills::{PoolRow, Practice, pupil};

/// The field of a request that names the fighter's mount, or the mount's rider.
const PARTNER: &str = "with";
const MOST_PARTNERS: usize = 16;

/// Keeps the choice of a mount or a rider while the sheet is filled in.
pub fn partner_field<'a>(asked: &EntryRequest<'a>) -> (&'static str, &'a str) {
    (PARTNER, asked.request.get(PARTNER).unwrap_or_default())
}

pub fn section(asked: &EntryRequest<'_>, entry: &Entry) -> Markup {
    let (catalogue, book) = (asked.catalogue(), asked.collection.book);
    let is_rider = asked.kind == Kind::Fighter;
    let other = if is_rider { Kind::Mount } else { Kind::Fighter };
    let chosen = catalogue.get(other, partner_field(asked).1);
    let built_in =
        || catalogue.entries(other).find(|one| catalogue.own(other, one.name()).is_none());
    let usual = partner_in_party(asked, entry).or_else(built_in);
    let Some(partner) = chosen.or(usual) else { return Markup::default() };
    let is_unusual = |one: &&Entry| usual.is_none_or(|usual| usual.name() != one.name());
    let others = catalogue.search(other, "", 0).1.filter(is_unusual);
    let offered = usual.into_iter().chain(others).take(MOST_PARTNERS);
    let (rider, mount) = if is_rider { (entry, partner) } else { (partner, entry) };
    let practice = Practice::of(book);
    let pupil = pupil(book, &rider.values, Some(&mount.values));
    let pools = practice.pools(catalogue, &Values::new(), &pupil);
    html! {
        section #pools .pools aria-labelledby="pools-title" {
            h2 #pools-title { "Mounted pools" }
            details.fold {
                summary { @if is_rider { "Riding " } @else { "Ridden by " } (partner.name()) }
                div.chips { @for one in offered {
                    button type="button" aria-pressed=(one.name() == partner.name())
                        data-get=(asked.sheet_route(entry.name(), &[(PARTNER, one.name())])) { (one.name()) }
                } }
            }
            @if let Ok(pools) = pools {
                (table(&pools))
                p.small-print { (practice.note) }
            } @else {
                p.hint { "The pools show here once " (rider.name()) " and " (mount.name()) " are ready for a fight." }
            }
        }
    }
}

/// The mount that a party gives this fighter, or the rider that it gives this mount.
fn partner_in_party<'a>(asked: &'a EntryRequest<'_>, entry: &Entry) -> Option<&'a Entry> {
    let catalogue = asked.catalogue();
    let id = catalogue.character_id(asked.kind, entry.name())?;
    let parties = Party::all(asked.collection.home(), asked.collection.book).ok()?;
    let members = parties.iter().filter(|party| !party.is_deleted).flat_map(|party| &party.members);
    let mut pairs = members.filter_map(|rider| Some((&rider.id, rider.rides.as_ref()?)));
    pairs.find_map(|(rider, mount)| match asked.kind {
        Kind::Fighter if *rider == id => catalogue.character(Kind::Mount, mount),
        Kind::Mount if *mount == id => catalogue.character(Kind::Fighter, rider),
        _ => None,
    })
}

fn table(pools: &[PoolRow]) -> Markup {
    html! {
        table {
            thead { tr { th { "Roll" } th { "Pool" } th { "Pass" } th { "Damage" } } }
            @for group in pools.chunk_by(|one, next| one.weapon == next.weapon) {
                tbody {
                    @if let Some(first) = group.first() {
                        tr { th colspan="4" scope="rowgroup" { (first.weapon.as_deref().unwrap_or("In the saddle")) } }
                    }
                    @for pool in group { (row(pool)) }
                }
            }
        }
    }
}

fn row(pool: &PoolRow) -> Markup {
    html! {
        tr {
            th scope="row" { (capitalised(&pool.label)) }
            // Mixed dice are quicker to see as pictures, and dice of one kind as a number.
            td title=(pool.check.words) { @if pool.check.hand.len() > 1 { (dice::tray(&pool.check)) } @else { (pool.dice) } }
            td { @if let Some(chance) = pool.chance { (percent(chance)) } }
            td { (pool.damage.as_deref().unwrap_or_default()) }
        }
    }
}
