//! The list of parties, and one party's page with everyone's condition at a glance.

use destrier_engine::forms::{Entry, Kind};
use destrier_engine::text::listed;
use maud::{Markup, html};
use serde_json::Value;

use super::aftermath::Aftermath;
use super::participant::Participant;
use super::solo::SoloFight;
use super::{PartyRequest, party_route, steps};
use crate::http::{PageError, PageResult, Reply, Request, link};
use crate::parties::{Party, PartyMember, is_gone};
use crate::parts::card;
use crate::parts::frame::{self, drawing};
use crate::screens::builder::characters::collection::Collection;
use crate::screens::builder::characters::{TITLE, tabs};
use crate::screens::builder::picker;
use crate::screens::builder::wording::ailment;

pub const LIST_TITLE: &str = "Parties";

pub fn list(collection: &Collection<'_>) -> PageResult {
    Ok(Reply::Screen(LIST_TITLE.to_owned(), parties(collection)?))
}

pub fn parties(collection: &Collection<'_>) -> Result<Markup, PageError> {
    let book = collection.book;
    let here = link("/parties", [("ruleset", book.name)]);
    let mut all = Party::all(collection.home(), book)?;
    // Undoing the step that made a party leaves it deleted, with nobody in it.
    all.retain(|party| !party.is_deleted || !party.members.is_empty());
    let (deleted, parties): (Vec<_>, Vec<_>) = all.iter().partition(|party| party.is_deleted);
    let about = |party: &Party| {
        let names: Vec<_> =
            party.sheets(&collection.catalogue).iter().map(|(_, it)| it.name()).collect();
        html! { b { (party.name) } span { @if names.is_empty() { "Nobody yet" } @else { (listed(names, "and")) } } }
    };
    Ok(html! {
        div #app .page data-address=(here) {
            (frame::bar(TITLE, book.title, true, &Markup::default()))
            main.characters {
                (tabs(book, None))
                div.actions { button.primary type="button" data-post=(here) { "New party" } }
                @if parties.is_empty() {
                    p.blank { "A party is a few fighters and their horses, whom you add to any fight with one tap and rest together afterwards." }
                }
                ul.listing { @for party in parties { li {
                    a.button.listed href=(party_route(collection, party, "/party", &[])) { (about(party)) }
                } } }
                @if !deleted.is_empty() {
                    details #deleted .fold {
                        summary { "Deleted parties" }
                        ul.listing { @for party in deleted { li {
                            div.listed { (about(party)) }
                            button type="button" data-post=(party_route(collection, party, "/party", &[("change", "restore"), ("from", "list")])) aria-label={ "Bring back " (party.name) } { "Bring back" }
                        } } }
                    }
                }
            }
        }
    })
}

pub fn party(asked: &PartyRequest<'_>) -> Markup {
    let PartyRequest { collection, party } = asked;
    let sheets = party.sheets(&collection.catalogue);
    let change = |change| asked.route("/party", &[("change", change)]);
    let rest = |length| asked.route("/party", &[("change", "rest"), ("length", length)]);
    let last = steps::all(collection).into_iter().rfind(|step| step.touches(party));
    let undo = last.as_ref().map_or("Undo".to_owned(), |step| format!("Undo {}", step.label));
    let number = last.as_ref().map(|step| step.number.to_string()).unwrap_or_default();
    let actions = html! {
        div.history {
            button.icon #undo type="button" data-post=(asked.route("/party", &[("change", "undo"), ("step", &number)]))
                aria-disabled=(last.is_none()) aria-label=(undo) title=(undo) { (drawing("undo")) }
        }
        button.primary type="button" data-post=(asked.route("/party/fight", &[])) data-whole { "Next fight" }
    };
    // A rider's card and the mount's are shown as a pair.
    let pairs = sheets.chunk_by(|(rider, _), (mount, _)| {
        mount.kind == Kind::Mount && rider.rides.as_ref() == Some(&mount.id)
    });
    html! {
        div #app .page data-address=(asked.route("/party", &[])) {
            (frame::bar(&party.name, &format!("Party · {}", collection.book.title), true, &actions))
            main.party {
                (unrecorded_fight(asked))
                div.draft {
                    form.control action=(change("rename")) method="post" data-saves {
                        label for="party-name" { "Name" }
                        input #party-name name="name" value=(party.name) autocomplete="off";
                    }
                    a.button href=(link("/parties", [("ruleset", collection.book.name)])) { "All parties" }
                }
                form.resting action=(rest("long")) method="post" {
                    input type="hidden" name="change" value="rest";
                    @if sheets.is_empty() { p.blank { "Add the party's fighters, and pick a horse for each." } }
                    div.riders { @for pair in pairs {
                        div.pair { @for (member, sheet) in pair { (member_card(asked, member, sheet)) } }
                    } }
                    @if !sheets.is_empty() {
                        div.actions.rests role="group" aria-labelledby="rests" {
                            span #rests { "Rest everyone who is ticked" }
                            button formaction=(rest("night")) { "For a night" }
                            button formaction=(rest("long")) { "As long as it takes" }
                        }
                    }
                }
                div.actions {
                    button.enlist type="button" data-get=(asked.route("/party/pick", &[("kind", "fighter")])) { "Add a fighter" }
                    button type="button" data-get=(asked.route("/party/pick", &[("kind", "mount")])) { "Add a spare mount" }
                    span.grow {}
                    button.quiet type="button" data-post=(change("delete")) { "Delete the party" }
                }
            }
        }
    }
}

/// Warns that resting or fighting now would leave out what the open fight did.
fn unrecorded_fight(PartyRequest { collection, party }: &PartyRequest<'_>) -> Markup {
    // The error means that no fight is open, and then nothing is unrecorded.
    let Ok(Some(aftermath)) = Aftermath::of(collection.app) else { return Markup::default() };
    let members = aftermath
        .unrecorded()
        .filter(|participant| party.member(participant.kind, participant.id()).is_some());
    let names = listed(members.map(Participant::name), "and");
    html! {
        @if !names.is_empty() && aftermath.collection.book.name == collection.book.name {
            p.fault role="status" {
                span { "What " b { (aftermath.title) } " did to " (names) " isn't on their sheets yet. Record it before they rest or fight again." }
                (frame::back_to_the_fight())
            }
        }
    }
}

fn member_card(asked: &PartyRequest<'_>, member: &PartyMember, sheet: &Entry) -> Markup {
    let (PartyRequest { collection, party }, kind, name) = (asked, member.kind, sheet.name());
    let catalogue = &collection.catalogue;
    let solo = SoloFight::of(collection.app, catalogue, party, (kind, &sheet.values));
    let (is_gone, back) = (is_gone(&sheet.values), asked.route("/party", &[]));
    let fields =
        [("ruleset", collection.book.name), ("kind", kind.word()), ("name", name), ("back", &back)];
    let leave = [("change", "leave"), ("kind", kind.word()), ("id", &member.id)];
    let mount = member.rides.as_ref().and_then(|mount| catalogue.character(Kind::Mount, mount));
    html! {
        article.card.side-0.mount[kind == Kind::Mount].out[is_gone] id={ "member-" (kind.word()) "-" (member.id.replace(' ', "-")) } aria-label=(name) {
            header {
                label.tick { input type="checkbox" name=(kind.word()) value=(member.id) checked[!is_gone] aria-label={ "Rest " (name) }; }
                h3 { a.name href=(link("/characters/sheet", fields)) { (name) } }
                button.icon type="button" data-post=(asked.route("/party", &leave)) aria-label={ "Take " (name) " out of the party" } title="Take out of the party" { (drawing("close")) }
            }
            @match &solo {
                Ok(solo) => (condition(asked, kind, name, solo)),
                Err(fault) => p.fault { "Not ready for a fight. " (fault.message) "." },
            }
            @if kind == Kind::Fighter {
                @let riding = mount.map_or("On foot".to_owned(), |mount| format!("Rides {}", mount.name()));
                button.riding type="button" data-get=(asked.route("/party/pick", &[("kind", "mount"), ("rider", &member.id)])) aria-label={ (name) ": " (riding) } { span { (riding) } }
            }
        }
    }
}

/// Draws a member's meters and counters, and a tag for each condition.
fn condition(asked: &PartyRequest<'_>, kind: Kind, name: &str, solo: &SoloFight) -> Markup {
    let (cast, condition) = (solo.cast(), solo.condition());
    let Some(member) = cast.get(name) else { return Markup::default() };
    // A card's notes say what each Critical Injury is.
    let keys = asked.collection.book.forms.of(kind).keys().filter(|key| key.name != "criticals");
    let lists =
        keys.filter_map(|key| Some((key, condition.get(key.name).and_then(Value::as_array)?)));
    let marks: Vec<_> = lists
        .flat_map(|(key, items)| {
            items.iter().map(|item| ailment(&asked.collection.catalogue, kind, key, item))
        })
        .collect();
    html! {
        (card::reserves(&cast, member))
        @if !marks.is_empty() { p.conditions { @for mark in marks { span.condition { (mark) } } } }
        @for note in &member.card.details.notes { p.note { (note) } }
    }
}

pub fn kind_in(request: &Request) -> Kind {
    if request.get("kind") == Some(Kind::Mount.word()) { Kind::Mount } else { Kind::Fighter }
}

pub fn picker(asked: &PartyRequest<'_>, request: &Request) -> PageResult {
    let (kind, rider) = (kind_in(request), request.get("rider").unwrap_or_default());
    let route = asked.route("/party/pick", &[("kind", kind.word()), ("rider", rider)]);
    let on_foot = asked.route("/party", &[("change", "dismount"), ("rider", rider)]);
    let on_foot =
        html! { @if !rider.is_empty() { button type="button" data-post=(on_foot) { "On foot" } } };
    Ok(picker::frame(asked.collection.book, kind, &route, &found(asked, request), &on_foot).into())
}

pub fn found(asked: &PartyRequest<'_>, request: &Request) -> Markup {
    let (kind, rider) = (kind_in(request), request.get("rider").unwrap_or_default());
    let route = |name: &str| {
        asked.route(
            "/party",
            &[("change", "join"), ("kind", kind.word()), ("rider", rider), ("name", name)],
        )
    };
    picker::entries(&asked.collection.catalogue, kind, request, &Markup::default(), route)
}
