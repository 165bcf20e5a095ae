//! The builder's screen: a column for each side, with the common keys up front.

use destrier_engine::Point;
use destrier_engine::forms::{Aspect, Key, Kind, Shape};
use destrier_engine::text::{self, capitalised, counted, listed};
use destrier_referee::Game;
use maud::{Markup, html};
use serde_json::Value;

use super::Builder;
use super::linked::{ailments, differences_from_sheet, follows_sheet, sheet_route};
use super::plot::plot;
use super::trial::Fault;
use super::wording::glance;
use crate::app::App;
use crate::encounter_draft::DraftEntry;
use crate::http::link;
use crate::parties::Party;
use crate::parts::cast::{emblem, livery};
use crate::parts::control::{KeyField, Offers, fold};
use crate::parts::frame::{self, drawing};
use crate::parts::notice;
use crate::parts::sheet::SheetForm;
use crate::screens::guide;

/// How many parties have a button under each side. **Add a fighter** lists them all.
const MOST_PARTIES: usize = 3;

pub fn page(
    app: &App,
    builder: &Builder,
    trial: &Result<Game, Fault>,
    parties: &[Party],
) -> Markup {
    let Builder { book, draft, kept, .. } = builder;
    let change = |change: &str| builder.route("/build", &[("change", change)]);
    let actions = html! {
        (history(change, kept.can_undo(), kept.can_redo()))
        button.primary type="button" data-post=(builder.route("/build/start", &[])) data-whole aria-label="Start the fight" aria-disabled=(trial.is_err()) { span { "Start" span.roomy { " the fight" } } }
    };
    let offers = offers(builder, None);
    html! {
        div #app .page data-files=(book.name) data-draft=(builder.draft_file.number) data-stamp=(app.stamp()) data-revision=(kept.revision) data-address=(builder.route("/build", &[])) {
            (frame::bar("Build a fight", book.title, true, &actions))
            main.builder {
                div.draft {
                    form.control action=(builder.route("/build", &[("change", "title")])) method="post" data-saves {
                        label for="title" { "Title" }
                        input #title name="title" value=(draft.title) placeholder=(draft.heading()) autocomplete="off";
                    }
                    button type="button" data-get=(builder.route("/build/drafts", &[])) { "Drafts and examples" }
                    a.button href=(link("/characters", [("ruleset", book.name)])) { "My characters" }
                }
                (plot(app, builder, trial, &offers, &status(app, builder, trial)))
                div.camps {
                    @for (number, side) in draft.sides.iter().enumerate() { (side_section(builder, &offers, number, &side.name, parties, trial.as_ref().err())) }
                }
                (loose_mounts(builder))
                div.actions {
                    (changer(builder, &[("change", "add-side")], "Add a side"))
                    (frame::file_button("Import stat blocks"))
                    button type="button" data-get="/paste" { "Paste a stat block" }
                    a.button href=(builder.route("/build/download", &[])) download data-whole { "Download as a file" }
                    (changer(builder, &[("change", "clear")], "Start afresh"))
                }
                (settings(builder, &offers))
            }
        }
    }
}

/// Draws the Undo and Redo buttons, each of which posts to its `route`.
pub fn history(route: impl Fn(&str) -> String, can_undo: bool, can_redo: bool) -> Markup {
    html! {
        div.history { @for (step, is_possible) in [("undo", can_undo), ("redo", can_redo)] {
            button.icon id=(step) type="button" data-post=(route(step)) aria-disabled=(!is_possible)
                aria-label=(capitalised(step)) title=(capitalised(step)) { (drawing(step)) }
        } }
    }
}

/// Says what a change took out of the draft, if anything, and offers it back.
pub fn removal(builder: &Builder, names: &[&str]) -> Markup {
    let what = match names.len() {
        0 => return Markup::default(),
        1..=3 => listed(names, "and"),
        count => counted(count, "entry", "entries"),
    };
    undoable(builder, &format!("Removed {what}."))
}

pub fn undoable(builder: &Builder, news: &str) -> Markup {
    notice::news(&html! { p { (news) } (changer(builder, &[("change", "undo")], "Put back")) })
}

/// Says what to do next, or what keeps the fight from starting.
fn status(app: &App, builder: &Builder, trial: &Result<Game, Fault>) -> Markup {
    let draft = &builder.draft;
    let empty_sides =
        draft.sides.iter().filter(|side| draft.fighters_of(&side.name).next().is_none());
    let empty_sides = Vec::from_iter(empty_sides);
    let is_empty = draft.creatures().all(|item| item.kind != Kind::Fighter);
    let has_one_side = draft.sides.len() == empty_sides.len() + 1 && !empty_sides.is_empty();
    let needs_fighters = is_empty
        || (has_one_side && trial.as_ref().err().is_none_or(|fault| fault.culprit.is_none()));
    html! {
        p.status.warning[!needs_fighters && trial.is_err()] role="status" {
            @match trial {
                _ if needs_fighters => {
                    span.grow { @if is_empty { "Add a fighter to each side, and they will appear on this map." } @else { "Now add a fighter to the other side." } }
                    @for (nth, side) in empty_sides.iter().enumerate() {
                        button.primary[nth == 0] type="button" data-get=(builder.route("/build/pick", &[("side", &side.name)])) { "Add to " (side.name) }
                    }
                }
                Ok(_) => @if guide::is_running(app) { (last_steps(builder)) },
                Err(fault) => span { @if let Some(item) = builder.draft.creatures().find(|item| is_at_fault(builder, item, fault)) {
                    "The fight can't start until " a href={ "#entry-" (item.id) } { (item.name()) } " is put right. " (fault.message) "."
                } @else {
                    @if let Some((_, name)) = &fault.culprit { (name) ": " } (fault.message) "."
                } },
            }
        }
    }
}

/// Leads a newcomer from two sides of fighters to a fight with a rider in it.
fn last_steps(builder: &Builder) -> Markup {
    let draft = &builder.draft;
    let has_a_mount = draft.creatures().any(|item| item.kind == Kind::Mount);
    html! {
        @if let Some(first) = draft.creatures().next().filter(|_| !has_a_mount) {
            span.grow { "Everyone is on foot so far." }
            button.primary type="button" data-get=(builder.route("/build/pick", &[("entry", &first.id.to_string())])) { "Pick a mount for " (first.name()) }
        } @else {
            span { "Drag the tokens into place, and then tap " b { "Start" span.roomy { " the fight" } } "." }
        }
    }
}

/// Whether a fault is a fighter's own, its mount's, or that of a weapon of theirs.
fn is_at_fault(builder: &Builder, fighter: &DraftEntry, fault: &Fault) -> bool {
    let Some((kind, name)) = fault.culprit.as_ref().filter(|_| fighter.kind == Kind::Fighter)
    else {
        return false;
    };
    [Some(fighter), builder.draft.mount_of(fighter)].into_iter().flatten().any(|item| {
        let mut weapons = builder.book.forms.of(item.kind).weapon_names(&item.values);
        match kind {
            Kind::Weapon => weapons.any(|weapon| text::fold(weapon) == text::fold(name)),
            kind => *kind == item.kind && name == item.name(),
        }
    })
}

fn side_section(
    builder: &Builder,
    offers: &Offers<'_>,
    number: usize,
    name: &str,
    parties: &[Party],
    fault: Option<&Fault>,
) -> Markup {
    html! {
        section.camp.(livery(Some(number))) aria-label={ "Side " (number + 1) } {
            form.entry action=(builder.route("/build", &[("change", "side"), ("side", name)])) method="post" data-saves {
                (emblem(Some(number)))
                input.heading name="name" value=(name) aria-label={ "Name of side " (number + 1) } autocomplete="off";
                @if builder.draft.fighters_of(name).next().is_some() {
                    @let (on, label) = if builder.draft.is_an_ambush(name) { ("", "Reveal them") } else { ("yes", "Hide them in ambush") };
                    (changer(builder, &[("change", "hide-side"), ("side", name), ("on", on)], label))
                }
            }
            @for item in builder.draft.fighters_of(name) {
                (fighter(builder, offers, item, fault.filter(|fault| is_at_fault(builder, item, fault))))
            }
            button.enlist id={ "enlist-" (number) } type="button" data-get=(builder.route("/build/pick", &[("side", name)])) { "Add a fighter" }
            @for party in parties.iter().take(MOST_PARTIES) {
                button.enlist type="button" data-post=(builder.route("/build", &[("change", "party"), ("side", name), ("party", &party.key)])) { "Add " (party.name) }
            }
        }
    }
}

fn fighter(
    builder: &Builder,
    offers: &Offers<'_>,
    item: &DraftEntry,
    fault: Option<&Fault>,
) -> Markup {
    let (id, mount) = (item.id.to_string(), builder.draft.mount_of(item));
    let scope = format!("entry-{id}");
    let keys = |is_wanted: fn(&Key) -> bool| {
        let keys = builder.book.forms.of(item.kind).keys().filter(move |key| is_wanted(key));
        html! { @for key in keys { (KeyField { key, value: item.values.get(key.name), scope: &scope, offers }.brief()) } }
    };
    let forms = &builder.book.forms;
    let weapons = [Some(item), mount].into_iter().flatten();
    let unknown: Vec<_> = weapons
        .flat_map(|item| forms.of(item.kind).weapon_names(&item.values))
        .filter(|name| {
            builder.draft.weapon(name).is_none()
                && builder.catalogue.get(Kind::Weapon, name).is_none()
        })
        .collect();
    // A character's name and stats are on its sheet. Anyone else has fields for the common ones.
    let follows = follows_sheet(builder, item);
    let mut stats = item.values.clone();
    stats.retain(|key, _| follows || !["count", "weapons", "talents"].contains(&key.as_str()));
    let tool = |change: &str, picture: &str, label: &str| {
        html! {
            button.icon type="button" data-post=(builder.route("/build", &[("change", change), ("entry", &id)]))
                aria-label={ (label) " " (item.name()) } title=(label) { (drawing(picture)) }
        }
    };
    html! {
        form.card id=(scope) action=(builder.route("/build", &[("change", "edit"), ("entry", &id)])) method="post"
            aria-label=(item.name()) data-saves {
            div.controls {
                @if follows {
                    div.control.character { span.label { "Your character" } a href=(sheet_route(builder, item)) data-whole { (item.name()) } }
                } @else {
                    (keys(|key| key.name == "name"))
                }
                div.control {
                    span.label aria-hidden="true" { "Rides" }
                    @let riding = mount.map_or("on foot", DraftEntry::name);
                    button.riding type="button" data-get=(builder.route("/build/pick", &[("entry", &id)])) aria-label={ "Rides: " (riding) } { span { (riding) } }
                }
                @if mount.is_none() { (crew_field(builder, item, &scope)) }
                (keys(|key| matches!(key.shape, Shape::Place)))
                (whereabouts(builder, item))
                @if !follows {
                    (keys(|key| key.name == "count"))
                    (keys(|key| matches!(key.shape, Shape::Weapons) || key.name == "talents"))
                }
            }
            p { @if builder.draft.is_hidden(item) { span.tag { "Hidden" } " " } (glance(builder.book, item.kind, &stats)) }
            @for one in [Some(item), mount].into_iter().flatten() { (ailments(builder, one)) (differences_from_sheet(builder, one)) }
            div.fault role="status" {
                @for name in &unknown {
                    p { (name) " has no stats yet." }
                    button type="button" data-get=(builder.route("/build/entry", &[("weapon", name)])) aria-label={ "Enter stats: " (name) } { "Enter stats" }
                }
                @if let Some(Fault { message, culprit: Some((_, name)) }) = fault.filter(|_| unknown.is_empty()) {
                    p { @if name != item.name() { (name) ": " } (message) "." }
                }
            }
            div.actions {
                (opener(builder, item, if follows { "In this fight" } else { "Stats" }))
                @if let Some(mount) = mount { (opener(builder, mount, if follows { "Mount" } else { "Mount's stats" })) }
                span.grow {}
                (tool("copy", "copy", "Copy")) (tool("remove", "close", "Remove"))
            }
        }
    }
}

/// On a plane, draws a button that says where a fighter starts and selects its token.
fn whereabouts(builder: &Builder, item: &DraftEntry) -> Markup {
    let Point { x, y } = item.values.get("at").map(Point::of).unwrap_or_default();
    let way = |yards: i32, [back, on]: [&str; 2]| {
        format!("{} {}", yards.abs(), if yards < 0 { back } else { on })
    };
    let words = format!("{}, {}", way(x, ["W", "E"]), way(y, ["S", "N"]));
    html! {
        @if builder.book.forms.of(item.kind).key("at").is_ok_and(|key| matches!(key.shape, Shape::Point)) {
            div.control {
                span.label aria-hidden="true" { "Starts at" }
                button.riding type="button" data-get=(builder.choosing(&builder.token_of(item))) data-chooses aria-label={ "Starts at: " (words) } { span { (words) } }
            }
        }
    }
}

fn loose_mounts(builder: &Builder) -> Markup {
    let draft = &builder.draft;
    let loose =
        draft.creatures().filter(|item| item.kind == Kind::Mount && draft.rider_of(item).is_none());
    let loose: Vec<_> = loose.collect();
    html! {
        @if !loose.is_empty() {
            section.actions aria-label="Loose mounts" {
                span.label { "Loose mounts" }
                @for mount in loose { (opener(builder, mount, mount.name())) }
            }
        }
    }
}

/// Draws the field that puts a fighter among a crew, if the fight has a mount with a platform.
fn crew_field(builder: &Builder, item: &DraftEntry, scope: &str) -> Markup {
    let carriers = builder
        .draft
        .creatures()
        .filter(|mount| mount.text("platform").is_some_and(|kind| kind != "none"));
    let creatures: Vec<_> = carriers.map(DraftEntry::name).collect();
    let key = builder.book.forms.of(item.kind).key("aboard").ok().filter(|_| !creatures.is_empty());
    let offers = &Offers {
        catalogue: &builder.catalogue,
        traits: Vec::new(),
        creatures,
        places: Vec::new(),
    };
    html! { @if let Some(key) = key { (KeyField { key, value: item.values.get(key.name), scope, offers }.brief()) } }
}

fn settings(builder: &Builder, offers: &Offers<'_>) -> Markup {
    let Builder { book, draft, .. } = builder;
    let options = book.forms.options().keys().map(|key| {
        KeyField { key, value: draft.options.get(key.name), scope: "options", offers }.explained()
    });
    let weapons = &draft.weapon_names(book);
    html! {
        section.settings aria-label="The whole fight" {
            form action=(builder.route("/build", &[("change", "options")])) method="post" data-saves { (fold("Options", false, options)) }
            details.fold {
                summary { "Traits of your own" }
                p.hint { "Write a talent, a weapon quality or a house rule. Then add its name to a fighter's talents, a weapon's qualities or the house rules." }
                div.chips {
                    @for own in draft.traits() { button type="button" data-get=(builder.route("/build/trait", &[("entry", &own.id.to_string())])) { (own.name()) } }
                    button type="button" data-get=(builder.route("/build/trait", &[])) { "Add a trait" }
                }
            }
            details.fold {
                summary { "Weapon stats" }
                div.chips {
                    @for name in weapons { button type="button" data-get=(builder.route("/build/entry", &[("weapon", name)])) { (name) } }
                }
            }
        }
    }
}

pub fn entry_dialog(builder: &Builder, item: &DraftEntry) -> Markup {
    let (id, offers) = (item.id.to_string(), offers(builder, Some(item)));
    let is_weapon = item.kind == Kind::Weapon;
    let which = if is_weapon { ("weapon", item.name()) } else { ("entry", id.as_str()) };
    let sheet = SheetForm { kind: item.kind, values: &item.values, scope: "edit", offers: &offers };
    let follows = follows_sheet(builder, item);
    // Creatures list their weapons by name, so a weapon can't be renamed here.
    let unless_fixed =
        |key: &Key, field| html! { @if !(is_weapon && key.name == "name") { (field) } };
    // A place on a plane is set on the map.
    let placing = sheet
        .relevant(Aspect::Placing)
        .filter(|key| !matches!(key.shape, Shape::Point))
        .map(|key| sheet.field(key));
    let body = html! {
        form action=(builder.route("/build", &[("change", "edit"), which, ("sheet", "open")])) method="post" data-saves {
            @if is_weapon { p.hint { (item.name()) ", in this fight only." } }
            @if follows {
                p { b { (item.name()) } " " (glance(builder.book, item.kind, &item.values)) }
                div.actions {
                    a.button href=(sheet_route(builder, item)) data-whole { "Open the sheet" }
                    (changer(builder, &[("change", "unlink"), which, ("sheet", "open")], "Change for this fight"))
                }
            } @else {
                @if !is_weapon { (differences_from_sheet(builder, item)) }
                (sheet.stats_with(unless_fixed))
                (sheet.condition())
            }
            @if !is_weapon { (fold("How it starts", follows, placing)) }
            div.actions.pinned {
                button.primary type="button" data-close data-whole { "Done" }
                @if !is_weapon {
                    @if item.sheet(&builder.catalogue).is_none() { (changer(builder, &[("change", "keep"), which], "Keep in My characters")) }
                    (changer(builder, &[("change", "remove"), which], "Remove"))
                }
            }
        }
    };
    // The page's script tells dialogs apart by title, so the title can't hold a name that may be
    // edited.
    frame::dialog(&format!("The {}'s stats", item.kind.word()), &body)
}

fn offers<'a>(builder: &'a Builder, besides: Option<&DraftEntry>) -> Offers<'a> {
    let Builder { book, draft, catalogue, .. } = builder;
    let others = draft.creatures().filter(|item| besides.is_none_or(|own| own.id != item.id));
    // The field's first list of places is the one that names them.
    let naming = book.forms.field().keys().find(|key| matches!(key.shape, Shape::Places));
    let places = naming.and_then(|key| draft.field.get(key.name)?.as_array());
    Offers {
        catalogue,
        traits: draft.traits().map(DraftEntry::name).collect(),
        creatures: others.map(DraftEntry::name).collect(),
        places: places.into_iter().flatten().filter_map(Value::as_str).collect(),
    }
}

fn opener(builder: &Builder, item: &DraftEntry, label: &str) -> Markup {
    html! { button type="button" data-get=(builder.route("/build/entry", &[("entry", &item.id.to_string())])) { (label) } }
}

pub fn changer(builder: &Builder, change: &[(&str, &str)], label: &str) -> Markup {
    html! { button type="button" data-post=(builder.route("/build", change)) { (label) } }
}
