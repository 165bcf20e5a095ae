//! Changing the options in mid-fight. One edit is one step, of a `set option` for each change.

use destrier_engine::InputError;
use destrier_engine::command::Call;
use destrier_engine::command::why_fixed;
use destrier_engine::forms::{Key, Kind, Shape, Values};
use destrier_engine::text::{capitalised, fold};
use destrier_notation::set;
use destrier_referee::Game;
use destrier_session::Tap;
use maud::{Markup, html};

use super::{play, tools};
use crate::app::App;
use crate::http::{Endpoint, PageResult, Request};
use crate::parts::cast::Cast;
use crate::parts::control::{FormInput, KeyField, Offers, PREFIX};
use crate::parts::{frame, prose};

/// What the names of the fields for one side's number start with. `KEY.SIDE` follows.
const BY_SIDE: &str = "side.";

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    match (method, path) {
        ("GET", "options") => Some(Endpoint::quick(dialog)),
        ("POST", "options") => Some(Endpoint::quick(submit)),
        _ => None,
    }
}

fn dialog(app: &App, _: &Request) -> PageResult {
    app.with(|open_fight| Ok(form(&open_fight.game).into()))
}

fn form(game: &Game) -> Markup {
    let (keys, values) = (game.fight().book().forms.options().keys(), game.fight().options());
    let catalogue = &game.encounter().catalogue;
    let traits = catalogue.traits_for(Kind::Fighter);
    let offers = Offers { catalogue, traits, creatures: Vec::new(), places: Vec::new() };
    let body = html! {
        p.hint { "Changes apply from now on, and can be undone." }
        form action="/options" method="post" data-changes data-guarded {
            div.controls { @for key in keys {
                @match (key.shape, why_fixed(key)) {
                    (_, Some(why)) => p.control.wide.small-print {
                        b { (prose::label(key.name)) ": " (Key::spelled(values.get(key.name).unwrap_or_default())) } (capitalised(why)) "."
                    },
                    (Shape::Ranks(_, most), _) => (by_side(game, key, &values, most)),
                    _ => (KeyField { key, value: values.get(key.name), scope: "option", offers: &offers }.explained()),
                }
            } }
            div.actions.pinned { button.primary { "Set" } }
        }
    };
    frame::dialog("Options", &body)
}

fn by_side(game: &Game, key: &Key, values: &Values, most: i32) -> Markup {
    let held = ranks(values, key);
    let present = Cast::of(game).sides;
    let absent = held.keys().filter(|side| present.iter().all(|known| fold(known) != **side));
    html! {
        @for (nth, side) in present.iter().chain(absent).enumerate() {
            @let (id, label) = (&format!("option-{}-{nth}", key.name), &format!("{} of {side}", prose::label(key.name)));
            @let value = &held.get(&fold(side)).map(Key::spelled).unwrap_or_default();
            div.control {
                label for=(id) { (label) }
                (FormInput { id, name: &format!("{BY_SIDE}{}.{side}", key.name), value, label }.stepper(0, most))
                @if nth == 0 { p.help { (prose::coded(key.help)) } }
            }
        }
    }
}

fn ranks(values: &Values, key: &Key) -> Values {
    values.get(key.name).and_then(|ranks| ranks.as_object()).cloned().unwrap_or_default()
}

/// The page sends only the fields that were changed.
fn submit(app: &App, request: &Request) -> PageResult {
    play::perform(app, request, |open_fight| Ok(Tap::Form(commands(&open_fight.game, request)?)))
}

fn commands(game: &Game, request: &Request) -> Result<Vec<Call>, InputError> {
    let (form, mut changes) = (game.fight().book().forms.options(), Values::new());
    for (key, text) in request.under(PREFIX) {
        let key = form.key(key)?;
        changes.insert(key.name.to_owned(), key.typed(text)?);
    }
    let now = game.fight().options();
    for (field, text) in request.under(BY_SIDE) {
        let (key, side) = field.split_once('.').unwrap_or((field, ""));
        let key = form.key(key)?;
        let mut ranks = ranks(if changes.contains_key(key.name) { &changes } else { &now }, key);
        match text {
            "" => ranks.shift_remove(&fold(side)),
            _ => ranks.insert(fold(side), text.into()),
        };
        changes.insert(key.name.to_owned(), key.check(&ranks.into())?);
    }
    // Where only one side is given a number, the other has none.
    let by_side = changes.values_mut().filter_map(|value| value.as_object_mut());
    for ranks in by_side.filter(|ranks| ranks.len() == 1) {
        let other = game.fight().sides().into_iter().find(|side| !ranks.contains_key(&fold(side)));
        ranks.extend(other.map(|side| (fold(&side), 0.into())));
    }
    if changes.is_empty() {
        return Err(InputError::new("nothing was changed"));
    }
    let setting = |(key, value): (&String, _)| {
        let text = set::option_text(form.key(key)?, value);
        tools::call(game, "set", [(set::OPTION, &**key), (set::VALUE, &*text)])
    };
    changes.iter().map(setting).collect()
}
