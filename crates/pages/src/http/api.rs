//! The API for bots and virtual tabletops. `docs/api.md` is its contract.

use destrier_engine::{InputError, SourceText};
use destrier_session::{Asking, RunOptions, ScriptRun, SessionError, Speaker};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{PageError, PageResult, Reply, Request, StatusCode};
use crate::app::App;
use crate::open_fight::OpenFight;
use crate::screens::auto;
use crate::screens::players::seating;
use crate::seats::Seat;
use crate::sight::Sight;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CommandBody {
    revision: serde_json::Number,
    script: String,
    #[serde(default)]
    ask: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewSeat {
    name: String,
    fighters: Vec<String>,
}

pub fn fight(app: &App, request: &Request) -> PageResult {
    app.with(|open_fight| {
        Ok(document(StatusCode::OK, open_fight, request, &ScriptRun::default(), 0))
    })
}

pub fn field(app: &App, request: &Request) -> PageResult {
    as_seen(app, request, |sight| Ok(json!(sight.cast.field)))
}

pub fn reach(app: &App, request: &Request) -> PageResult {
    as_seen(app, request, |sight| Ok(json!(sight.reach(request.need("who")?)?)))
}

pub fn way(app: &App, request: &Request) -> PageResult {
    as_seen(app, request, |sight| {
        Ok(json!(sight.way(request.need("who")?, request.need("place")?)?))
    })
}

/// Replies with the object that `look` makes of the asker's sight, and adds the fight's revision.
fn as_seen(
    app: &App,
    request: &Request,
    look: impl FnOnce(&Sight) -> Result<Value, InputError>,
) -> PageResult {
    app.with(|open_fight| {
        let mut seen = look(&Sight::of(open_fight, request.role.clone()))?;
        seen["revision"] = open_fight.revision().into();
        Ok(Reply::Json(StatusCode::OK, seen))
    })
}

pub fn command(app: &App, request: &Request) -> PageResult {
    let order: CommandBody = body(request, "`revision` and `script`")?;
    let script = SourceText::decode("script", order.script.as_bytes());
    let asking = Asking { typed_dice: app.typed_dice, everything: order.ask };
    let options = RunOptions { asking, loose: false, exports: None };
    let speaker = || Speaker { player: request.role.player().map(String::from), is_tapping: false };
    let (mut before, mut told, mut status) = (0, 0, StatusCode::OK);
    let (mut run, mut revision) = app.with(|open_fight| {
        (before, told) = (open_fight.revision(), open_fight.notices.len());
        let run = match &script {
            // Some languages hold every number as a float, and write it so.
            _ if order.revision.as_f64() != Some(before as f64) => {
                status = StatusCode::CONFLICT;
                failed(InputError::new(
                    "the fight has moved on since that revision; nothing was changed",
                ))
            }
            Ok(script) => {
                open_fight.game.as_speaker(speaker(), |game| game.check_permission(script))?;
                open_fight.run_as(speaker(), script, options)
            }
            Err(error) => failed(error.clone()),
        };
        Ok((run, announced(app, open_fight, before)))
    })?;
    // The fight is unlocked at each pause of a long `auto`, so that other requests are answered.
    while let (Some(_), Ok(script)) = (run.paused_after, &script) {
        (run, revision) = app.with(|open_fight| {
            let was_stopped =
                open_fight.revision() != revision || open_fight.game.paused_auto().is_none();
            if was_stopped || !request.is_wanted() {
                let stopped =
                    InputError::new("this was stopped before its end; the turns so far stand");
                return Ok((
                    ScriptRun { error: Some(stopped.into()), paused_after: None, ..run },
                    before,
                ));
            }
            let run = open_fight.run_on(speaker(), script, options, run);
            Ok((run, announced(app, open_fight, revision)))
        })?;
    }
    run.error = run.error.map(|error| request.role.told(error));
    if revision != before {
        auto::go_on(app, &request.role);
    }
    if let Some(SessionError::Disk { .. }) = run.error {
        status = StatusCode::INTERNAL_SERVER_ERROR;
    }
    app.with(|open_fight| Ok(document(status, open_fight, request, &run, told)))
}

/// Tells the pages if the fight has changed `since` a revision, and returns its present revision.
fn announced(app: &App, open_fight: &OpenFight, since: u64) -> u64 {
    if open_fight.revision() != since {
        app.announce();
    }
    open_fight.revision()
}

pub fn seats(app: &App, _: &Request) -> PageResult {
    let seats = app.seats().all.clone();
    let seats = seats.iter().map(|seat| described(app, seat)).collect();
    Ok(Reply::Json(StatusCode::OK, seats))
}

pub fn give_seat(app: &App, request: &Request) -> PageResult {
    let NewSeat { name, fighters } = body(request, "`name` and `fighters`")?;
    let seat = seating::give(app, &name, fighters.iter().map(String::as_str))?;
    Ok(Reply::Json(StatusCode::OK, described(app, &seat)))
}

pub fn take_seat(app: &App, request: &Request) -> PageResult {
    let seat = seating::remove(app, request.path.rsplit('/').next().unwrap_or_default())?;
    Ok(Reply::Json(StatusCode::OK, json!({ "id": seat.id })))
}

fn described(app: &App, seat: &Seat) -> Value {
    let (Seat { id, name, token, .. }, fighters) = (seat, seating::names(app, seat));
    let url = seat.address(seating::origin(app, None));
    json!({ "id": id, "name": name, "fighters": fighters, "token": token, "url": url })
}

fn body<T: DeserializeOwned>(request: &Request, keys: &str) -> Result<T, PageError> {
    serde_json::from_slice(&request.body).map_err(|cause| {
        PageError::new(StatusCode::BAD_REQUEST, format!("send a JSON object with {keys}: {cause}"))
    })
}

fn failed(error: InputError) -> ScriptRun {
    ScriptRun { error: Some(error.into()), ..ScriptRun::default() }
}

/// Replies with the fight as the asker sees it, and with the notices after the first `told`.
fn document(
    status: StatusCode,
    open_fight: &OpenFight,
    request: &Request,
    run: &ScriptRun,
    told: usize,
) -> Reply {
    let sight = Sight::of(open_fight, request.role.clone());
    let mut document = sight.document(run);
    document["notices"] = json!(sight.for_the_gm().map_or(&[][..], |whole| &whole.notices[told..]));
    Reply::Json(status, document)
}
