//! The party goes on: the next fight begins with one side of this one, as it now is.

use std::collections::{HashMap, HashSet};

use destrier_encounter::{Document, Draft, Encounter};
use destrier_engine::forms::{Kind, Values};
use destrier_engine::text::{excerpt, fold, listed, quoted};
use destrier_engine::view::Card;
use destrier_engine::{InputError, SourceText};
use destrier_notation::Instruction;
use destrier_referee::{Game, Opening, Saving};
use destrier_session::{RunOptions, SessionError};
use maud::{Markup, html};

use crate::app::App;
use crate::encounter_draft::EncounterDraft;
use crate::http::{PageError, PageResult, Reply, Request, StatusCode, link};
use crate::parts::cast::Cast;
use crate::parts::frame;
use crate::screens::builder;

/// Whoever is in one of these conditions stays behind.
const GONE: [&str; 2] = ["dead", "lost"];
/// These are over by the time that the party moves on, rested or not.
const PASSING: [&str; 4] = ["pinned", "prone", "panicked", "uncontrolled"];
/// The keys that say where someone stood.
const OF_THE_GROUND: [&str; 3] = ["at", "engaged", "line"];

/// For the panel of a finished fight: one tap for each side that has anyone standing.
pub fn buttons(cast: &Cast) -> Markup {
    let stands = |side: &&String| {
        cast.fighters().any(|member| !member.card.out && member.card.side.as_ref() == Some(side))
    };
    html! {
        @for (place, side) in cast.sides.iter().filter(stands).enumerate() {
            button.grow.primary[place == 0] type="button" data-focus[place == 0] data-post=(link("/party", [("side", side)])) { "Next fight with " (side) }
        }
        button type="button" data-get="/party" { "Rest first…" }
    }
}

pub fn dialog(app: &App, _: &Request) -> PageResult {
    let body = app.with(|open_fight| {
        let (game, cast) = (&open_fight.game, Cast::of(&open_fight.game));
        let cards = game.fight().cards();
        Ok(html! {
            form.tool action="/party" {
                p.hint { "The next fight opens in the builder, with one side as it now is, on new ground. This fight stays as it was." }
                input type="hidden" name="revision" value=(open_fight.revision());
                label.switch { input type="checkbox" name="rest" value="true"; "Let them rest and recover first" }
                input type="hidden" name="chosen" value="true";
                @for stray in strays(game, &cards) {
                    label.switch { input type="checkbox" name="bring" value=(stray.name) checked[was_led(game, stray)]; "Bring " (stray.name) " along" }
                }
                div.tiles { @for side in &cast.sides {
                    @let (gone, going): (Vec<_>, Vec<_>) = party(game, &cards, side).into_iter().partition(|card| is_gone(card));
                    @if going.iter().any(|card| card.kind == Kind::Fighter) {
                        button.tile formaction=(link("/party", [("side", side)])) {
                            b { "Go on with " (side) }
                            span { (listed(going.iter().map(|card| &card.name), "and")) }
                            @if !gone.is_empty() { span { "Left behind: " (listed(gone.iter().map(|card| &card.name), "and")) } }
                        }
                    }
                } }
            }
        })
    })?;
    Ok(frame::dialog("The party goes on", &body).into())
}

pub fn go_on(app: &App, request: &Request) -> PageResult {
    let on_table = app.open_fight();
    if let Some(told) = super::way_back(app, on_table.as_ref(), request) {
        return Ok(Reply::Parts(StatusCode::CONFLICT, told));
    }
    drop(on_table);
    let (title, saved) = app.with(|open_fight| {
        Ok((open_fight.game.encounter().title.clone(), open_fight.game.bytes().to_vec()))
    })?;
    let copying = Opening { saving: Saving::Never, ..app.opening.clone() };
    let mut copy = copying.bytes("the fight", &saved)?.game;
    let side = request.need("side")?;
    let rests = request.get("rest").is_some_and(|rest| rest != "false");
    let cards = copy.fight().cards();
    let led = strays(&copy, &cards).into_iter().filter(|stray| was_led(&copy, stray));
    let led = led.map(|stray| &*stray.name).filter(|_| request.get("chosen").is_none());
    let brought: Vec<_> = request.all("bring").chain(led).collect();
    set_out(&mut copy, side, &brought, rests)?;

    let mut entries = copy.fight().entries();
    for (_, values) in entries.iter_mut().filter(|(kind, _)| kind.is_creature()) {
        values.retain(|key, _| !OF_THE_GROUND.contains(&key.as_str()));
        // A weapon that was dropped is picked up again.
        let is_whole = values.get("broken").is_none_or(|broken| broken[0].is_null());
        let is_bare = |held: &str| ["none", "unarmed"].contains(&&*fold(held));
        values.retain(|key, held| {
            !(is_whole && key == "holds" && held.as_str().is_some_and(is_bare))
        });
    }
    let sequel = copy.encounter().sequel(entries);
    let mut next = Draft { title: next_title(&title), field: Values::new(), ..sequel };
    next.options.extend(copy.fight().options_now());
    face_new_foes(&mut next, side, copy.encounter())?;
    builder::open(app, &SourceText::new("the next fight", next.to_toml()))
}

/// Each rider's mount. One who is out of the saddle keeps the mount that he left, if it is loose.
pub fn mounts<'a>(game: &Game, cards: &'a [Card]) -> HashMap<&'a str, &'a str> {
    let cards: HashMap<_, _> = cards.iter().map(|card| (card.name.as_str(), card)).collect();
    let mut loose: Vec<_> = cards.values().filter(|card| card.side.is_none()).collect();
    loose.sort_by_key(|mount| &mount.name);
    let former = loose.into_iter().filter_map(|mount| {
        Some((cards.get(&*game.keeper_of(&mount.name)?)?.name.as_str(), mount.name.as_str()))
    });
    let present = cards.values().filter_map(|card| Some((card.name.as_str(), card.on.as_deref()?)));
    former.chain(present).collect()
}

/// A side's fighters, and then their mounts.
fn party<'a>(game: &Game, cards: &'a [Card], side: &str) -> Vec<&'a Card> {
    let is_of_it = |card: &&Card| card.side.as_deref().map(fold) == Some(fold(side));
    let fighters = cards.iter().filter(|card| card.kind == Kind::Fighter).filter(is_of_it);
    let mounts = mounts(game, cards);
    let theirs: HashSet<_> = fighters.clone().filter_map(|it| mounts.get(&*it.name)).collect();
    fighters.chain(cards.iter().filter(|card| theirs.contains(&&*card.name))).collect()
}

/// The living mounts that are nobody's.
fn strays<'a>(game: &Game, cards: &'a [Card]) -> Vec<&'a Card> {
    let owned: HashSet<_> = mounts(game, cards).into_values().collect();
    let is_stray = |card: &&Card| card.side.is_none() && !owned.contains(&*card.name);
    cards.iter().filter(is_stray).filter(|card| !is_gone(card)).collect()
}

/// Whether a stray began the fight with no rider, as does the horse of one who is carried along.
fn was_led(game: &Game, stray: &Card) -> bool {
    let entries = || game.encounter().creatures.iter().map(|(_, entry)| entry);
    let is_it = |name: &str| fold(name) == fold(&stray.name);
    entries().any(|entry| is_it(entry.name()))
        && !entries().any(|entry| entry.text("rides").is_some_and(is_it))
}

fn is_gone(card: &Card) -> bool {
    card.own_conditions().any(|condition| GONE.contains(&condition))
}

/// Ends the fight, sends all others away, and has the party get up and mount.
fn set_out(game: &mut Game, side: &str, strays: &[&str], rests: bool) -> Result<(), PageError> {
    if game.open().is_some() {
        return Err(
            InputError::new("a question is still open; answer it or cancel it first").into()
        );
    }
    if !game.fight().is_over() {
        play(game, "end fight")?;
    }
    let cards = game.fight().cards();
    let mut going = party(game, &cards, side);
    going.retain(|card| !is_gone(card));
    if going.iter().all(|card| card.kind != Kind::Fighter) {
        return Err(InputError::new(format!("nobody of {} can go on", excerpt(side))).into());
    }
    for name in strays {
        let stray = cards.iter().find(|card| card.name == *name && card.side.is_none());
        going.push(stray.ok_or_else(|| InputError::new(format!("{name} is no loose mount")))?);
    }
    let going: HashSet<_> = going.into_iter().map(|card| &card.name).collect();
    for card in cards.iter().filter(|card| !going.contains(&card.name)) {
        play(game, &format!("remove {}", quoted(&card.name)))?;
    }
    if rests {
        play(game, "rest")?;
    }

    let cards = game.fight().cards();
    let mounts = mounts(game, &cards);
    for card in cards.iter().filter(|card| !card.out) {
        let name = quoted(&card.name);
        for condition in PASSING.iter().filter(|it| card.own_conditions().any(|own| own == **it)) {
            play(game, &format!("set {name} {condition} no"))?;
        }
        let is_up = |mount: &&&str| cards.iter().any(|card| card.name == **mount && !card.out);
        if let Some(mount) = mounts.get(&*card.name).filter(|_| card.on.is_none()).filter(is_up) {
            play(game, &format!("set {name} rides {}", quoted(mount)))?;
        }
    }
    Ok(())
}

fn play(game: &mut Game, command: &str) -> Result<(), SessionError> {
    game.obey(&Instruction::new(command), RunOptions::default()).map(drop)
}

/// An option with a figure for each of two sides passes that of the old foes to the new.
fn face_new_foes(next: &mut Draft, side: &str, last: &Encounter) -> Result<(), InputError> {
    let document = Document::from_json(&next.to_json(), &[next.book])?;
    let sides = EncounterDraft::of(&document, last.catalogue.clone())?.sides;
    let foes = sides.last().map_or("", |foes| &foes.name);
    next.options.retain(|_, value| {
        let Some(by_side) = value.as_object_mut() else { return true };
        let renamed = |(name, figure): (String, _)| {
            (if fold(&name) == fold(side) { name } else { foes.to_owned() }, figure)
        };
        *by_side = std::mem::take(by_side).into_iter().map(renamed).collect();
        by_side.len() == 2
    });
    Ok(())
}

/// "The ford" is followed by "The ford, part 2".
fn next_title(title: &str) -> String {
    let numbered = title.rsplit_once(", part ");
    let numbered = numbered.and_then(|(story, part)| Some((story, part.parse::<u16>().ok()?)));
    match numbered.unwrap_or((title, 1)) {
        ("", _) => String::new(),
        (story, part) => format!("{story}, part {}", u32::from(part) + 1),
    }
}
