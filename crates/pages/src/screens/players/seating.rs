//! Giving a seat, changing its fighters, and taking it back.

use destrier_engine::InputError;
use destrier_engine::text::{excerpt, fold};
use maud::{Markup, html};

use super::sharing;
use crate::app::App;
use crate::http::{PageError, PageResult, Request, StatusCode, link};
use crate::parts::cast::Cast;
use crate::parts::frame;
use crate::seats::{Character, Seat};

/// Returns the server's address: the one that is `wanted`, or else the likeliest to work.
pub fn origin<'a>(app: &'a App, wanted: Option<&str>) -> &'a str {
    app.network.as_ref().map_or("", |network| network.origin(wanted))
}

pub fn give<'a>(
    app: &App,
    name: &str,
    fighters: impl Iterator<Item = &'a str>,
) -> Result<Seat, PageError> {
    let fighters = found(&present(app)?, fighters)?;
    let network = app
        .network
        .as_ref()
        .ok_or_else(|| InputError::new("seats work only in the installed version of destrier"))?;
    let token = network.fresh_token()?;
    app.change_seats(|seats| Ok(seats.add(name, fighters, &token)?))
}

pub fn remove(app: &App, id: &str) -> Result<Seat, PageError> {
    let seat = seat(app, id)?;
    app.change_seats(|seats| {
        seats.all.retain(|other| other.id != seat.id);
        Ok(seat)
    })
}

fn seat(app: &App, id: &str) -> Result<Seat, PageError> {
    let seat = id.parse().ok().and_then(|id| app.seats().get(id).cloned());
    seat.ok_or_else(|| PageError::new(StatusCode::NOT_FOUND, "there is no such seat"))
}

/// Returns the fighters in the open fight.
fn present(app: &App) -> Result<Vec<Character>, PageError> {
    app.with(|open_fight| Ok(Character::all_in(&open_fight.game)))
}

/// Returns the names of a seat's characters, whether or not a fight is open.
pub fn names(app: &App, seat: &Seat) -> Vec<String> {
    seat.names(&app.opening.home, &present(app).unwrap_or_default())
}

/// Finds the fighters with these names among those `present`.
fn found<'a>(
    present: &[Character],
    names: impl Iterator<Item = &'a str>,
) -> Result<Vec<Character>, InputError> {
    let mut fighters: Vec<Character> = Vec::new();
    for name in names {
        let fighter = present.iter().find(|fighter| fold(&fighter.name) == fold(name));
        let fighter = fighter.ok_or_else(|| {
            InputError::new(format!("no fighter is called {}", excerpt(name)))
                .suggest(name, present.iter().map(|fighter| fighter.name.as_str()))
        })?;
        if !fighters.iter().any(|other| other.is(fighter)) {
            fighters.push(fighter.clone());
        }
    }
    Ok(fighters)
}

pub fn dialog(app: &App, request: &Request) -> PageResult {
    let seat = request.get("id").map(|id| seat(app, id)).transpose()?;
    Ok(sheet(app, request, seat.as_ref())?.into())
}

pub fn submit(app: &App, request: &Request) -> PageResult {
    let Some(id) = request.get("id") else {
        let seat = give(app, request.get("name").unwrap_or_default(), request.all("fighter"))?;
        return Ok(sheet(app, request, Some(&seat))?.into());
    };
    let (mut seat, present) = (seat(app, id)?, present(app)?);
    if let Some(namesake) = request.get("also") {
        found(&present, [namesake].into_iter())?.into_iter().for_each(|fighter| seat.take(fighter));
    } else {
        let ticked: Vec<_> =
            request.all("fighter").chain(request.all("absent")).map(fold).collect();
        seat.characters.retain(|own| {
            let is_absent = !present.iter().any(|fighter| fighter.is(own));
            is_absent && ticked.contains(&fold(&own.present_name(&app.opening.home, &present)))
        });
        seat.unmatched_names.retain(|name| ticked.contains(&fold(name)));
        found(&present, request.all("fighter"))?.into_iter().for_each(|fighter| seat.take(fighter));
    }
    app.change_seats(|seats| Ok(seats.replace(seat)?))?;
    sharing::dialog(app, request)
}

pub fn take_back(app: &App, request: &Request) -> PageResult {
    remove(app, request.need("id")?)?;
    sharing::dialog(app, request)
}

fn sheet(app: &App, request: &Request, seat: Option<&Seat>) -> Result<Markup, PageError> {
    let (cast, present) = (app.with(|open_fight| Ok(Cast::of(&open_fight.game)))?, present(app)?);
    let (seats, origin) = (app.seats().clone(), origin(app, request.get("origin")));
    let holder = |name: &str| {
        let fighter = present.iter().find(|fighter| fold(&fighter.name) == fold(name))?;
        Some(seats.holder_of(fighter)?.name.as_str())
    };
    let player = seat.map(|seat| seat.name.as_str());
    let mut absent = seat.map(|seat| seat.names(&app.opening.home, &present)).unwrap_or_default();
    absent.retain(|name| holder(name) != player);
    let id = seat.map(|seat| seat.id.to_string()).unwrap_or_default();
    let fields = [("id", &*id), ("origin", origin)];
    let body = html! {
        @if let Some(seat) = seat {
            p.hint { "Have " (seat.name) " scan this, or send the link. Whoever has it plays these fighters, in this fight and in later ones." }
            (sharing::invitation(&seat.address(origin), "QR code of the seat's link"))
            (sharing::ways_in(app, origin, &format!("/seats?id={id}&")))
        }
        form.tool action="/seats" method="post" data-clear data-guarded {
            @for (name, value) in fields { input type="hidden" name=(name) value=(value); }
            @if seat.is_none() {
                div.control { label for="seat-name" { "The player's name" } input #seat-name name="name" autocomplete="off" required; }
            }
            fieldset.fighters {
                legend { "Fighters" }
                @for member in cast.fighters().filter(|member| holder(member.name()).is_none_or(|holder| Some(holder) == player)) {
                    label.switch { input type="checkbox" name="fighter" value=(member.name()) checked[holder(member.name()).is_some()]; (member.badge()) }
                }
                @for name in &absent {
                    label.switch { input type="checkbox" name="absent" value=(name) checked; (name) " (from another fight)" }
                }
            }
            div.actions {
                button.primary { @if seat.is_some() { "Done" } @else { "Give the seat" } }
                @if let Some(player) = player {
                    button.quiet type="button" data-post=(link("/seats/remove", fields)) data-confirm={ "The link that " (player) " has will stop working." } { "Take the seat back" }
                }
            }
        }
    };
    Ok(frame::dialog(
        &player.map_or("A new seat".to_owned(), |player| format!("{player}'s seat")),
        &body,
    ))
}
