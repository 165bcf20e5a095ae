//! The odds of a command before it is played.

use destrier_engine::{InputError, SourceText};
use destrier_referee::{Exactness, Findings};
use maud::{Markup, html};

use super::tools;
use crate::app::App;
use crate::http::{PageResult, Request};
use crate::parts::{findings, frame};

/// A preview is wanted at once, so it gives up on exact odds early, and simulates few fights.
const PREVIEW: Exactness = Exactness { budget: 20_000, trials: 2_000, ..Exactness::DEFAULT };

/// The odds of a typed command, or of a tool's form.
pub fn odds(app: &App, request: &Request) -> PageResult {
    let (study, command) = app.with(|open_fight| {
        let game = &open_fight.game;
        let script = match request.get("command") {
            Some(typed) => typed.to_owned(),
            None => game.fight().print(&tools::submitted(game, request)?),
        };
        Ok((open_fight.study(), script))
    })?;
    let exactness = Exactness { progress: &|_| request.is_wanted(), ..PREVIEW };
    let found = study.loosely().odds(&SourceText::new("command", command), exactness);
    Ok(findings::reply(
        &Findings::of(&found.map_err(|error| InputError { spot: None, ..error })?),
        &html! {},
    ))
}

pub fn dialog(command: &str) -> Markup {
    let body = html! {
        form.entry action="/odds" method="post" data-at-once[!command.is_empty()] data-slow {
            input name="command" value=(command) aria-label="Command" autocomplete="off" autocapitalize="off" required;
            button { "Show the odds" }
        }
        div #findings aria-live="polite" {}
    };
    frame::dialog("Odds", &body)
}
