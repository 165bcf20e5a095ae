//! The dialog that shows what a finished fight did, and records that on the sheets.

use destrier_engine::InputError;
use destrier_engine::forms::{Entry, Kind, Values};
use destrier_engine::text::{capitalised, listed};
use maud::{Markup, html};

use super::aftermath::Aftermath;
use super::participant::Participant;
use super::recording::Choice;
use super::{party_route, steps, wording};
use crate::app::App;
use crate::http::{PageError, PageResult, Reply, Request, StatusCode, link};
use crate::parts::{frame, notice, playing};
use crate::screens::builder::characters::keeping::name_for_sheet;

const TITLE: &str = "What the fight did";

/// Draws the button that opens this dialog from a finished fight's panel.
pub fn button() -> Markup {
    html! { button.grow.primary type="button" data-focus data-get="/record" { (TITLE) } }
}

pub fn dialog(app: &App, _: &Request) -> PageResult {
    Ok(shown(app)?.into())
}

pub fn submit(app: &App, request: &Request) -> PageResult {
    let _drafting = app.drafting();
    let seen = request.get("revision");
    let aftermath = Aftermath::of(app)?.filter(|it| seen == Some(&it.revision.to_string()));
    let Some(aftermath) = aftermath else {
        let why = "The fight has changed, so nothing was recorded. Here is its latest result.";
        let error = PageError::new(StatusCode::CONFLICT, why);
        return Ok(Reply::Parts(error.status, html! { (shown(app)?) (notice::error(&error)) }));
    };
    if let Some(number) = request.get("undo") {
        steps::undo(&mut aftermath.into_collection(), number)?;
        return dialog(app, request);
    }
    let choice = |nth| match request.get(&field(nth)) {
        Some("record") => Choice::Record,
        Some("keep") => Choice::Keep,
        _ => Choice::Leave,
    };
    let chosen: Vec<_> = (0..aftermath.participants.len()).map(choice).collect();
    let step = aftermath.record(&chosen, request.get("side"));
    if step.is_empty() {
        return Err(InputError::new("tick everyone you want to record or keep").into());
    }
    step.take(&mut aftermath.into_collection())?;
    dialog(app, request)
}

fn field(nth: usize) -> String {
    format!("creature-{nth}")
}

fn shown(app: &App) -> Result<Markup, PageError> {
    let body = match Aftermath::of(app)? {
        Some(aftermath) => form(&aftermath),
        None => html! {
            p { "The fight isn't over. Once it is, you can put what it did on your characters' sheets, and keep others for a later fight." }
            div.actions { button.primary type="button" data-post=(playing(["end fight"])) { "End the fight" } }
        },
    };
    Ok(frame::dialog(TITLE, &body))
}

fn form(aftermath: &Aftermath<'_>) -> Markup {
    let is_open = |participant: &Participant| {
        !aftermath.is_recorded(participant)
            && (aftermath.sheet(participant).or(aftermath.namesake(participant)).is_some()
                || !participant.is_gone())
    };
    let has_sheet =
        |participant: &Participant| is_open(participant) && aftermath.sheet(participant).is_some();
    let unrecorded = listed(aftermath.unrecorded().map(Participant::name), "and");
    let needs_recording = aftermath.records.is_empty() || !unrecorded.is_empty();
    let sides = aftermath.sides().into_iter().map(Some).chain([None]);
    // The form's id changes with each record, so that the page clears the old ticks.
    let id = format!("record-{}", aftermath.records.last().map_or(0, |last| last.number));
    html! {
        form.record id=(id) action="/record" method="post" {
            input type="hidden" name="revision" value=(aftermath.revision);
            @if aftermath.records.is_empty() {
                p.hint {
                    @if aftermath.participants.iter().any(has_sheet) { "Recording puts this on your characters' sheets, and leaves their stats alone. Tick anyone else" } @else { "Tick anyone" }
                    " you want to keep for a later fight. A mount goes with its rider."
                }
            } @else {
                (recorded(aftermath, &unrecorded))
            }
            @for side in sides { (side_section(aftermath, side)) }
            @if aftermath.participants.iter().any(is_open) {
                div.actions.pinned {
                    button.primary[needs_recording] data-focus[needs_recording] {
                        @if aftermath.participants.iter().any(has_sheet) { "Record on their sheets" } @else { "Keep everyone who is ticked" }
                    }
                }
            }
        }
    }
}

/// Says that the fight is recorded, or who is still `unrecorded`, with buttons to undo, rest and
/// fight again.
fn recorded(aftermath: &Aftermath<'_>, unrecorded: &str) -> Markup {
    let collection = &aftermath.collection;
    let mut parties: Vec<_> =
        aftermath.sides().into_iter().filter_map(|side| aftermath.party_of(side)).collect();
    parties.dedup_by_key(|party| &party.key);
    html! {
        div.recorded role="status" {
            div.actions {
                b.grow { @if unrecorded.is_empty() { "Recorded on their sheets." } @else { "Still to be recorded: " (unrecorded) "." } }
                @if let Some(last) = aftermath.records.last() {
                    button type="button" data-post=(link("/record", [("undo", u64::from(last.number)), ("revision", aftermath.revision)])) { "Undo" }
                }
            }
            @for party in parties {
                div.actions {
                    span.grow { (party.name) }
                    a.button href=(party_route(collection, party, "/party", &[])) aria-label={ "Rest " (party.name) } { "Rest" }
                    button type="button" data-post=(party_route(collection, party, "/party/fight", &[])) aria-label={ "Next fight with " (party.name) } { "Next fight" }
                }
            }
        }
    }
}

/// Lists the creatures of one side, or the loose mounts if there is no `side`.
fn side_section(aftermath: &Aftermath<'_>, side: Option<&str>) -> Markup {
    let of_it = aftermath
        .participants
        .iter()
        .enumerate()
        .filter(|(_, participant)| participant.side.as_deref() == side);
    // The dead who have no sheet leave nothing to record or to keep.
    let (shown, dead): (Vec<_>, Vec<_>) = of_it.partition(|(_, participant)| {
        !participant.is_gone()
            || aftermath.sheet(participant).or(aftermath.namesake(participant)).is_some()
    });
    let lives = |(_, participant): &(usize, &Participant)| {
        participant.kind == Kind::Fighter && !participant.is_gone()
    };
    let partyless =
        side.filter(|side| aftermath.party_of(side).is_none() && shown.iter().any(lives));
    let is_listed = |rider: usize| shown.iter().any(|(nth, _)| *nth == rider);
    let title = side.map_or("Loose mounts".to_owned(), capitalised);
    html! {
        @if !shown.is_empty() {
            section aria-label=(title) {
                div.actions {
                    h3.grow { (title) }
                    @if let Some(side) = partyless {
                        button formaction=(link("/record", [("side", side)])) aria-label={ "Keep as a party: " (side) } { "Keep as a party" }
                    }
                }
                ul.listing { @for (nth, participant) in &shown { li.mount[participant.rider.is_some_and(is_listed)] { (row(aftermath, *nth, participant)) } } }
                @if !dead.is_empty() { p.small-print { "Dead or lost: " (listed(dead.iter().map(|(_, participant)| participant.name()), "and")) "." } }
            }
        }
    }
}

fn row(aftermath: &Aftermath<'_>, nth: usize, participant: &Participant) -> Markup {
    let (catalogue, name, field) = (aftermath.catalogue(), participant.name(), field(nth));
    let about = |remark: &str| {
        html! {
            span.listed {
                span.changes {
                    b { (name) }
                    @if participant.has_left { span.condition { "Left the fight" } }
                    (what_it_did(aftermath, participant))
                }
                @if !remark.is_empty() { span { (remark) } }
            }
        }
    };
    let tick = |value: &str, is_ticked: bool, remark: &str| {
        html! { label.fate { input type="checkbox" name=(field) value=(value) checked[is_ticked]; (about(remark)) } }
    };
    if aftermath.is_recorded(participant) {
        let sheet = aftermath.sheet(participant).map(Entry::name).filter(|sheet| *sheet != name);
        let remark =
            sheet.map(|sheet| format!("{name}'s sheet is called {sheet}.")).unwrap_or_default();
        return html! { div.fate { span.done role="img" aria-label="Recorded" { "\u{2713}" } (about(&remark)) } };
    }
    if let Some(sheet) = aftermath.sheet(participant) {
        let (is_ticked, remark) = advice(aftermath, participant, sheet);
        return match aftermath.collection.is_read_only(participant.kind, sheet.name()) {
            true => {
                html! { div.fate { (about("This sheet is in a JSON file, which destrier can't change.")) } }
            }
            false => tick("record", is_ticked, &remark),
        };
    }
    let new_name = name_for_sheet(catalogue, participant.kind, name);
    let rider = participant.rider.map(|rider| &aftermath.participants[rider]);
    let rider = rider.filter(|rider| aftermath.sheet(rider).is_none() && !rider.is_gone());
    if aftermath.namesake(participant).is_some() {
        return html! {
            div.fate {
                (about(&format!("You have another {name}.")))
                select name=(field) aria-label={ "What to do with " (name) } {
                    option value="" { @if let Some(rider) = rider { "Goes with " (rider.name()) ", as " (new_name) } @else { "Don't keep" } }
                    @if !participant.is_gone() { option value="keep" { "Keep as " (new_name) } }
                    option value="record" { "Record on my sheet for " (name) }
                }
            }
        };
    }
    let party = participant.side.as_deref().and_then(|side| aftermath.party_of(side));
    let remarks = [
        (new_name != name).then(|| format!("The new sheet would be called {new_name}.")),
        participant.has_new_stats(catalogue).then(|| {
            "The new sheet would have the stats that you changed in this fight.".to_owned()
        }),
        party.map(|party| format!("{name} would join the party {}.", party.name)),
    ];
    tick("keep", false, &Vec::from_iter(remarks.into_iter().flatten()).join(" "))
}

/// Whether a character's record starts ticked, and anything that the GM should know of it.
fn advice(aftermath: &Aftermath<'_>, participant: &Participant, sheet: &Entry) -> (bool, String) {
    let name = sheet.name();
    if aftermath.has_changed_since(participant, sheet) {
        return (
            false,
            format!(
                "{name}'s sheet has changed since this fight began, perhaps through a rest or another fight. Tick to replace its condition with this one."
            ),
        );
    }
    if aftermath.is_rank_and_file(participant, sheet) {
        return (false, format!("Tick if every later {name} should start like this."));
    }
    let was_edited = participant.has_new_stats(aftermath.catalogue());
    let remark =
        if was_edited { "Stats that you changed in this fight won't go on the sheet." } else { "" };
    (true, remark.to_owned())
}

/// Lists how the fight changed a creature's condition.
fn what_it_did(aftermath: &Aftermath<'_>, participant: &Participant) -> Markup {
    let forms = &aftermath.collection.book.forms;
    let condition = |values: &Values| forms.condition(participant.kind, values);
    let before = condition(&participant.began);
    let changes = wording::changes(
        &aftermath.encounter.catalogue,
        participant,
        &before,
        &condition(&participant.values),
    );
    html! {
        @if changes.is_empty() { span { "no change" } }
        @for change in changes { span.condition { (change) } }
    }
}
