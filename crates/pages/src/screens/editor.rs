//! Changing a creature in mid-fight. One edit is one step, of a `set` for each change.
//!
//! A tap on a card opens the creature's condition. Its stats are in a dialog of their own.

use std::collections::BTreeMap;

use destrier_engine::command::{Call, Param};
use destrier_engine::forms::{Aspect, Form, Key, KeyRole, Kind, Style, Values, name_of};
use destrier_engine::text::excerpt;
use destrier_engine::traits::GIVEN;
use destrier_engine::view::Meter;
use destrier_engine::{InputError, ORDER_KEYS};
use destrier_notation::set;
use destrier_referee::Game;
use destrier_session::Tap;
use maud::{Markup, html};

use super::{play, tools};
use crate::app::App;
use crate::http::{PageResult, Reply, Request, StatusCode, link};
use crate::parts::cast::Cast;
use crate::parts::control::{Offers, PREFIX, fold, shown};
use crate::parts::sheet::SheetForm;
use crate::parts::{frame, notice, playing};

pub fn dialog(app: &App, request: &Request) -> PageResult {
    app.with(|open_fight| Ok(editor(&open_fight.game, request)?.into()))
}

fn editor(game: &Game, request: &Request) -> Result<Markup, InputError> {
    let creature = EditedCreature::named(game, request.need("name")?)?;
    let (cast, catalogue) = (Cast::of(game), &game.encounter().catalogue);
    let others = cast.members.iter().map(|member| member.name());
    let zones = cast.field.places.iter().filter(|place| place.offset.is_none());
    let offers = &Offers {
        catalogue,
        traits: catalogue.traits_for(Kind::Fighter),
        creatures: others.filter(|other| *other != creature.name()).collect(),
        places: zones.map(|place| place.name.as_str()).collect(),
    };
    let sheet = SheetForm { kind: creature.kind, values: &creature.values, scope: "edit", offers };
    let tapped = request.get("key").and_then(|key| creature.form.key(key).ok());
    if request.get("figures").is_some() || tapped.is_some_and(|key| key.aspect == Aspect::Figure) {
        return Ok(stats_dialog(&creature, &sheet));
    }
    let removal = tools::spelled(game, "remove", [(Param::WHO, creature.name())])?;
    Ok(condition_dialog(&creature, &sheet, tapped, &playing([removal])))
}

fn condition_dialog(
    creature: &EditedCreature,
    sheet: &SheetForm<'_>,
    tapped: Option<&Key>,
    removal: &str,
) -> Markup {
    let name = creature.name();
    // The orders are given together.
    let is_order = |key: &Key| ORDER_KEYS.contains(&key.name);
    let is_tapped = |key: &&Key| {
        tapped.is_some_and(|tapped| tapped.name == key.name || (is_order(tapped) && is_order(key)))
    };
    let field = |key: &'static Key| match creature.meters.iter().find(|meter| meter.key == key.name)
    {
        Some(meter) => {
            sheet.control(key).styled(Style::Fields, Some(&format!("Out of {}", meter.most)))
        }
        None => sheet.field(key),
    };
    let is_offered = |key: &&Key| {
        let is_settable = creature.form.settable().any(|settable| settable.name == key.name);
        let is_needless = key.is_shorthand && !creature.values.contains_key(key.name);
        // A meter says what is left, so there is no need to offer what is spent as well.
        let is_metered = key.name.ends_with("_spent");
        is_settable && !is_needless && !is_metered && key.name != GIVEN.name && !is_tapped(key)
    };
    let fields = |aspect| sheet.relevant(aspect).filter(is_offered).map(field);
    let body = html! {
        form action=(link("/creature", [("name", name), ("key", tapped.map_or("", |key| key.name))])) method="post" data-changes data-guarded {
            @if tapped.is_some() { div.controls.tapped { @for key in creature.form.settable().filter(is_tapped) { (field(key)) } } }
            (fold("Condition", tapped.is_none(), fields(Aspect::Condition)))
            (fold("In this fight", false, fields(Aspect::Placing)))
            div.actions.other-changes {
                button type="button" data-get=(link("/creature", [("name", name), ("figures", "yes")])) { "Change stats" }
                button type="button" data-post=(removal) { "Remove from the fight" }
            }
            div.actions.pinned { button.primary { "Set" } }
        }
    };
    frame::dialog(name, &body)
}

fn stats_dialog(creature: &EditedCreature, sheet: &SheetForm<'_>) -> Markup {
    let body = html! {
        form.figures-editor action=(link("/creature", [("name", creature.name()), ("figures", "yes")])) method="post" data-changes data-guarded {
            p.hint { "Changes here apply to this fight only. They heal nothing, and don't change the sheet in My characters." }
            (sheet.figures())
            div.actions.pinned { button.primary { "Save the stats" } }
        }
    };
    frame::dialog(&format!("Stats of {}", creature.name()), &body)
}

/// The page sends only the fields that were changed, each with what it was.
pub fn submit(app: &App, request: &Request) -> PageResult {
    if let Some(news) = app.with(|open_fight| Ok(conflict(&open_fight.game, request)?))? {
        return Ok(Reply::Parts(StatusCode::CONFLICT, news));
    }
    play::perform(app, request, |open_fight| Ok(Tap::Form(commands(&open_fight.game, request)?)))
}

/// Returns the dialog afresh, if the GM edited a field that has changed since the dialog was
/// opened.
fn conflict(game: &Game, request: &Request) -> Result<Option<Markup>, InputError> {
    let name = request.need("name")?;
    let EditedCreature { form, values, .. } = EditedCreature::named(game, name)?;
    for (key, was) in request.under(&format!("was.{PREFIX}")) {
        let key = form.key(key)?;
        let now = shown(key, values.get(key.name));
        if now.trim() != was {
            let news = html! {
                p { (key.label()) " of " (name) " changed to " b { (now) } " while you were editing, so your changes weren't saved." }
            };
            return Ok(Some(html! { (editor(game, request)?) (notice::news(&news)) }));
        }
    }
    Ok(None)
}

/// Returns a `set` for each change, in the order that a file is read: stats first, and then state.
fn commands(game: &Game, request: &Request) -> Result<Vec<Call>, InputError> {
    let name = request.need("name")?;
    let EditedCreature { form, meters, .. } = EditedCreature::named(game, name)?;
    let mut commands = BTreeMap::new();
    for (key, text) in request.under(PREFIX) {
        let key = form.key(key)?;
        let value = key.typed(text)?;
        // `set` fills a pool whose size it changes, but what was spent must stay spent.
        let left =
            form.left_of(key).and_then(|left| meters.iter().find(|meter| meter.key == left.name));
        if let Some((meter, full)) = left.zip(value.as_u64()) {
            let left =
                full.saturating_sub(meter.most.saturating_sub(meter.value).into()).to_string();
            let values = [(Param::WHO, name), (set::KEY, meter.key), (set::VALUE, &left)];
            commands.insert((Some(0), meter.key), tools::call(game, "set", values)?);
        }
        let text = if text.is_empty() { "none" } else { text };
        let values = [(Param::WHO, name), (set::KEY, key.name), (set::VALUE, text)];
        let turn = if let KeyRole::State(turn) = key.role { Some(turn) } else { None };
        commands.insert((turn, key.name), tools::call(game, "set", values)?);
    }
    if commands.is_empty() {
        return Err(InputError::new("nothing was changed"));
    }
    Ok(commands.into_values().collect())
}

/// A creature of the fight, as it now is.
struct EditedCreature {
    kind: Kind,
    form: Form,
    values: Values,
    meters: Vec<Meter>,
}

impl EditedCreature {
    fn named(game: &Game, name: &str) -> Result<Self, InputError> {
        let fight = game.fight();
        let is_it = |(kind, values): &(Kind, Values)| kind.is_creature() && name_of(values) == name;
        let gone = || InputError::new(format!("{} isn't in the fight", excerpt(name)));
        let (kind, mut values) = fight.entries().into_iter().find(is_it).ok_or_else(gone)?;
        let card = fight.cards().into_iter().find(|card| card.name == name).ok_or_else(gone)?;
        let (form, state, meters) =
            (fight.book().forms.of(kind), fight.state(), card.details.meters);
        // An entry leaves out what goes without saying, such as the first weapon being in hand.
        for key in form.keys().filter(|key| matches!(key.role, KeyRole::State(_))) {
            let now = state.get(name).and_then(|state| key.check(state.get(key.name)?).ok());
            values.extend(now.map(|now| (key.name.to_owned(), now)));
        }
        values.extend(meters.iter().map(|meter| (meter.key.to_owned(), meter.value.into())));
        Ok(Self { kind, form, values, meters })
    }

    fn name(&self) -> &str {
        name_of(&self.values)
    }
}
