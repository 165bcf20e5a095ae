//! The panel beside the builder's map. It has the drawing tools, or the settings of whatever is
//! chosen.

use destrier_engine::Point;
use destrier_engine::forms::{Key, Kind, PICTURE, PICTURE_YARDS, Shape};
use destrier_engine::limits;
use destrier_engine::text::capitalised;
use destrier_engine::units::{self, FORMATION, Formation};
use destrier_engine::view::{Field, Place, Terrain, TerrainPiece};
use maud::{Markup, html};
use serde_json::Value;

use super::super::Builder;
use super::Chosen;
use crate::encounter_draft::{DraftEntry, keys_of_a_zone, keys_of_ground};
use crate::parts::control::{FormInput, KeyField, Offers, PREFIX};
use crate::parts::frame::drawing;
use crate::parts::map::{Backdrop, swatch};

pub struct ToolPanel<'a> {
    pub builder: &'a Builder,
    pub field: &'a Field,
    pub chosen: &'a Chosen,
    pub picture: Option<&'a Backdrop>,
    pub offers: &'a Offers<'a>,
}

pub fn title_of(ground: &TerrainPiece) -> String {
    if ground.name.is_empty() { capitalised(ground.kind.word()) } else { ground.name.clone() }
}

impl ToolPanel<'_> {
    /// Draws the panel. A `fault` means that the map can't be drawn, so the panel only offers to
    /// clear it.
    pub fn render(&self, fault: Option<&str>) -> Markup {
        let zone =
            |name: &str| self.field.places.iter().zip(0..).find(|(place, _)| place.name == name);
        let contents = match self.chosen {
            _ if let Some(fault) = fault => html! {
                p.warning { "The map can't be drawn. " (fault) "." }
                (self.button("clear", &[], "Clear the map"))
            },
            Chosen::Creature(name) if let Some(item) = self.builder.draft.entry_for_token(name) => {
                self.creature(item)
            }
            Chosen::Ground(number) => self.ground(*number),
            Chosen::Zone(name) if let Some((place, number)) = zone(name) => {
                self.zone(place, number)
            }
            _ => self.tools(),
        };
        html! { div #plot-panel .plot-panel { (contents) } }
    }

    fn tools(&self) -> Markup {
        let Self { builder, field, .. } = self;
        let is_loose = |item: &&DraftEntry| {
            item.kind == Kind::Fighter || builder.draft.rider_of(item).is_none()
        };
        let creatures = builder.draft.creatures().filter(is_loose);
        let creatures = creatures
            .map(|item| builder.chooser(&builder.token_of(item), &html! { (item.name()) }));
        let ground = field.ground.iter().enumerate().rev();
        let ground = ground.map(|(number, piece)| {
            builder
                .chooser(&Chosen::Ground(number), &html! { (swatch(piece.kind)) (title_of(piece)) })
        });
        let zones = field.places.iter().filter(|_| !field.is_plane);
        let zones = zones.map(|place| {
            builder.chooser(&Chosen::Zone(place.name.clone()), &html! { (zone_title(place)) })
        });
        let all: Vec<_> = creatures.chain(ground).chain(zones).collect();
        html! {
            @if field.is_plane {
                section aria-labelledby="plot-title" {
                    h2 #plot-title .eyebrow tabindex="-1" { "Draw terrain" }
                    div.palette { @for kind in Terrain::ALL {
                        button type="button" data-draws=(kind.word()) data-line[kind.is_line()] aria-pressed="false" { (swatch(kind)) (capitalised(kind.word())) }
                    } }
                }
            } @else {
                section aria-labelledby="plot-title" {
                    h2 #plot-title .eyebrow tabindex="-1" { "Zones" }
                    (self.new_zone())
                    @if builder.draft.zones().is_empty() { p.help { "The map is a row of numbered zones until you add a zone of your own." } }
                }
            }
            (self.battle_map())
            @if !all.is_empty() {
                section aria-label="On the map" { h2.eyebrow { "On the map" } div.chips { @for one in all { (one) } } }
            }
        }
    }

    fn battle_map(&self) -> Markup {
        let named = self.builder.draft.field.get(PICTURE.name).and_then(Value::as_str);
        let yards = self.picture.map(|picture| Value::from(picture.yards));
        html! {
            section aria-label="Battle map" {
                h2.eyebrow { "Battle map" }
                @if yards.is_some() {
                    form action=(self.route("describe", &[])) method="post" data-saves { (self.control(&PICTURE_YARDS, yards.as_ref(), "plot")) }
                } @else if let Some(name) = named {
                    p.warning { (name) " didn't come with this fight. Choose it here." }
                }
                div.actions {
                    label.button.file {
                        (drawing("file")) @if yards.is_some() { "Another picture" } @else { "Choose a picture" }
                        input.unseen type="file" data-opens=(self.builder.route("/build/picture", &[]));
                    }
                    @if named.is_some() { (self.button("erase", &[], "Remove it")) }
                }
                p.help { @if yards.is_some() { "Thirty 5-foot squares are 50 yards." } @else { "Or drop one here: PNG, JPEG, WebP or Universal VTT." } }
            }
        }
    }

    fn creature(&self, item: &DraftEntry) -> Markup {
        let Builder { book, draft, .. } = self.builder;
        let (scope, at) = (format!("plot-entry-{}", item.id), item.values.get("at"));
        let (copies, is_hidden) = (item.copies(book), draft.is_hidden(item));
        let yards = |name: &str, value: i32| {
            let (id, label) = (format!("{scope}-{name}"), format!("Yards {name}"));
            let input = FormInput {
                id: &id,
                name,
                value: &value.to_string(),
                label: &label.to_lowercase(),
            };
            html! { div.control { label for=(id) { (label) } (input.stepper(-limits::PLACE, limits::PLACE)) } }
        };
        html! {
            (self.heading(item.name(), false))
            form.controls action=(self.route("describe", &[])) method="post" data-saves {
                @if self.field.is_plane {
                    @let Point { x, y } = at.map(Point::of).unwrap_or_default();
                    (yards("east", x)) (yards("north", y))
                } @else if let Ok(key) = book.forms.of(item.kind).key("at") {
                    (self.control(key, at, &scope))
                }
            }
            @if item.kind == Kind::Fighter {
                form.controls action=(self.route("enlist", &[])) method="post" data-saves {
                    (self.control(&units::KEY, item.values.get(units::KEY.name), &scope))
                }
            }
            button.switch type="button" role="switch" aria-checked=(is_hidden) data-post=(self.route("hide", &turning(is_hidden))) { "Hidden, in ambush" }
            p.help { "Hidden fighters are known only to you and their own side's players, until they move, attack or are harmed." }
            @if copies > 1 && self.field.is_plane {
                div.control {
                    span #plot-formation .label { "Formation" }
                    div.chips role="group" aria-labelledby="plot-formation" { @for word in Formation::WORDS {
                        @let is_theirs = item.text(FORMATION.name) == Some(word);
                        @let route = self.route("form", &[("formation", if is_theirs { "" } else { word })]);
                        button type="button" data-post=(route) aria-pressed=(is_theirs) { (capitalised(word)) }
                    } }
                }
                (self.button("split", &[], &format!("Place all {copies} one by one")))
            }
        }
    }

    fn ground(&self, number: usize) -> Markup {
        let (piece, top) = (&self.field.ground[number], self.field.ground.len() - 1);
        let (scope, is_line) = (format!("plot-ground-{number}"), piece.kind.is_line());
        let control = |name: &str| {
            let key = keys_of_ground(self.builder.book).iter().find(|key| key.name == name)?;
            Some(self.control(key, self.builder.draft.ground(number)?.get(name), &scope))
        };
        let kinds = Terrain::ALL.into_iter().filter(|kind| kind.is_line() == is_line);
        let (id, name) = (format!("{scope}-kind"), format!("{PREFIX}kind"));
        let kind = FormInput { id: &id, name: &name, value: piece.kind.word(), label: "kind" };
        let restack = |to: usize, label: &str| {
            let route = self.route("restack", &[("to", &to.to_string())]);
            html! { button type="button" data-post=(route) aria-disabled=(to == number) { (label) } }
        };
        html! {
            (self.heading(&title_of(piece), true))
            p.help { @if piece.effects.is_empty() { "This has no effect on movement or attacks." } @else { (capitalised(&piece.effects.join("; "))) "." } }
            form.controls action=(self.route("describe", &[])) method="post" data-saves {
                (control("name").unwrap_or_default())
                div.control { label for=(id) { "Kind" } (kind.menu(kinds.map(Terrain::word))) }
                (control("cover").unwrap_or_default())
                (control(if is_line { "jump" } else { "traits" }).unwrap_or_default())
            }
            @if top > 0 {
                div.actions { (restack((number + 1).min(top), "Bring forward")) (restack(number.saturating_sub(1), "Send back")) }
                p.help { "This is layer " (top + 1 - number) " from the top. Put a bridge above its water. A road above a wall makes a gate." }
            }
        }
    }

    fn zone(&self, place: &Place, number: usize) -> Markup {
        let Builder { book, draft, .. } = self.builder;
        let (scope, is_named) = (format!("plot-zone-{number}"), place.offset.is_none());
        let (flags, others): (Vec<_>, Vec<_>) =
            keys_of_a_zone(book.forms.field()).partition(|key| matches!(key.shape, Shape::Flag));
        let other_zones =
            self.field.places.iter().filter(|other| is_named && other.name != place.name);
        let links = other_zones.map(|other| {
            let is_linked = place.links.contains(&other.name);
            let fields = [&turning(is_linked)[..], &[("zone", other.name.as_str())]].concat();
            html! { button type="button" data-post=(self.route("link", &fields)) data-links=(other.name) aria-pressed=(is_linked) { (other.name) } }
        });
        let links: Vec<_> = links.collect();
        html! {
            (self.heading(&zone_title(place), is_named))
            @if is_named {
                form.control action=(self.route("rename", &[])) method="post" data-saves {
                    label for={ (scope) "-name" } { "Name" }
                    input id={ (scope) "-name" } name="name" value=(place.name) autocomplete="off";
                }
            }
            @if !links.is_empty() {
                div.control { span #plot-links .label { "Adjoins" } div.chips role="group" aria-labelledby="plot-links" { @for link in links { (link) } } }
            }
            div.control {
                span #plot-features .label { "Terrain" }
                div.chips role="group" aria-labelledby="plot-features" { @for key in &flags {
                    @let is_on = draft.of_zone(key, &place.name) == Some(true.into());
                    @let route = self.route("describe", &[(&format!("{PREFIX}{}", key.name), if is_on { "no" } else { "yes" })]);
                    button type="button" data-post=(route) aria-pressed=(is_on) title=(key.help) { (key.label()) }
                } }
            }
            form.controls action=(self.route("describe", &[])) method="post" data-saves {
                @for key in &others { (self.control(key, draft.of_zone(key, &place.name).as_ref(), &scope)) }
            }
            @if is_named { (self.new_zone()) }
        }
    }

    fn new_zone(&self) -> Markup {
        html! {
            form #new-zone .control action=(self.route("add-zone", &[])) method="post" data-clear {
                label for="new-zone-name" { @if *self.chosen == Chosen::Nothing { "A new zone" } @else { "A new zone next to this one" } }
                div.entry {
                    input #new-zone-name name="name" placeholder="The zone's name" autocomplete="off" maxlength=(limits::NAME_CHARS);
                    button { "Add" }
                }
            }
        }
    }

    fn heading(&self, title: &str, can_be_deleted: bool) -> Markup {
        html! {
            header {
                h2 #plot-title tabindex="-1" { (title) }
                @if can_be_deleted { button.quiet type="button" data-post=(self.route("erase", &[])) { "Delete" } }
                button.icon type="button" data-escape data-get=(self.builder.choosing(&Chosen::Nothing))
                    aria-label="Back to the tools" title="Back to the tools" { (drawing("close")) }
            }
        }
    }

    fn control(&self, key: &Key, value: Option<&Value>, scope: &str) -> Markup {
        KeyField { key, value, scope, offers: self.offers }.brief()
    }

    fn button(&self, change: &str, fields: &[(&str, &str)], label: &str) -> Markup {
        html! { button type="button" data-post=(self.route(change, fields)) { (label) } }
    }

    fn route(&self, change: &str, fields: &[(&str, &str)]) -> String {
        let own = [("change", "map"), ("edit", change), ("chosen", &self.chosen.to_string())];
        self.builder.route("/build", &[&own[..], fields].concat())
    }
}

impl Builder {
    /// Returns the token that stands for a creature, which is that of its first copy.
    pub(in super::super) fn token_of(&self, item: &DraftEntry) -> Chosen {
        let number = if item.copies(self.book) > 1 { " 1" } else { "" };
        Chosen::Creature(format!("{}{number}", item.name()))
    }

    fn chooser(&self, chosen: &Chosen, label: &Markup) -> Markup {
        html! { button type="button" data-get=(self.choosing(chosen)) data-chooses { (label) } }
    }

    pub(in super::super) fn choosing(&self, chosen: &Chosen) -> String {
        self.route("/build", &[("chosen", &chosen.to_string())])
    }
}

/// Returns the request's field that toggles a setting which now `is` on or off.
fn turning(is: bool) -> [(&'static str, &'static str); 1] {
    [("on", if is { "" } else { "yes" })]
}

fn zone_title(place: &Place) -> String {
    if place.offset.is_some() { format!("Zone {}", place.name) } else { place.name.clone() }
}
