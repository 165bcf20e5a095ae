//! The GM's screen for a tournament. A bout that is ridden roll by roll uses the fight screen.

pub mod bracket;

use destrier_engine::text::counted;
use destrier_engine::tournament::{Bracket, FEWEST, MOST, Pairing, Terms};
use destrier_engine::{InputError, SourceText, limits};
use destrier_notation::tournament::{WINNER, beginning};
use destrier_referee::{Game, Trials};
use destrier_session::Asking;
use maud::{Markup, html};

use self::bracket::bracket;
use super::tools;
use crate::app::App;
use crate::http::{Endpoint, PageResult, Reply, Request, StatusCode, Work, link};
use crate::open_fight::OpenFight;
use crate::parts::control::FormInput;
use crate::parts::frame::{self, drawing};
use crate::parts::{findings, log, notice, prose};

const TITLE: &str = "The tournament";
/// The chances are simulated from about `BOUTS` bouts, in a number of tournaments within `TRIALS`.
const BOUTS: u64 = 60_000;
const TRIALS: [u64; 2] = [2_000, 10_000];

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    match (method, path) {
        ("GET", "tournament") => Some(Endpoint::quick(screen)),
        ("POST", "tournament") => Some(Endpoint::quick(act)),
        ("POST", "tournament/chances") => Some(Endpoint::slow(Work::Simulation, chances)),
        _ => None,
    }
}

fn screen(app: &App, _: &Request) -> PageResult {
    app.with(|open_fight| Ok(Reply::Screen(TITLE.to_owned(), page(app, open_fight))))
}

fn act(app: &App, request: &Request) -> PageResult {
    app.with(|open_fight| {
        let before = open_fight.revision();
        if request.need("revision")?.parse() != Ok(before) {
            let parts = html! { (page(app, open_fight)) (notice::moved_on()) };
            return Ok(Reply::Parts(StatusCode::CONFLICT, parts));
        }
        let action = request.need("do")?;
        let script = SourceText::new("", script(&open_fight.game, action, request)?);
        let is_by_hand = ["begin", "ride"].contains(&action);
        let asking =
            Asking { typed_dice: is_by_hand && app.typed_dice, everything: action == "ride" };
        let run = open_fight.run(&script, asking);
        if open_fight.revision() != before {
            app.announce();
        }
        match run.error {
            Some(destrier_session::SessionError::Input(error)) => {
                Err(InputError { spot: None, ..error }.into())
            }
            Some(error) => Err(error.into()),
            None if open_fight.game.open().is_some() && !["undo", "redo"].contains(&action) => {
                Ok(Reply::Go("/"))
            }
            None => Ok(page(app, open_fight).into()),
        }
    })
}

fn script(game: &Game, action: &str, request: &Request) -> Result<String, InputError> {
    let bracket = game.fight().bracket();
    let rounds: Vec<_> = bracket.iter().flat_map(Bracket::to_come).map(|bout| bout.round).collect();
    // If no bout is left, one is still asked for, so that the rules say why it can't be ridden.
    let bouts = |count: usize| "bout\n".repeat(count.max(1));
    Ok(match action {
        "begin" => beginning(terms(request)?),
        "ride" | "bout" => bouts(1),
        "round" => bouts(rounds.iter().filter(|round| **round == rounds[0]).count()),
        "all" => bouts(rounds.len()),
        "award" => tools::spelled(game, "bout", [(WINNER, request.need("winner")?)])?,
        "close" => "tournament off".to_owned(),
        "undo" | "redo" => action.to_owned(),
        _ => return Err(InputError::new("a tournament has no such action")),
    })
}

fn terms(request: &Request) -> Result<Terms, InputError> {
    let passes = request.get("passes").map_or(Ok(Terms::USUAL.passes), str::parse).ok();
    let passes = passes.filter(|passes| (1..=limits::PASSES).contains(&i32::from(*passes)));
    let wrong = || InputError::new(format!("a bout has from 1 to {} passes", limits::PASSES));
    let [blunted, by_lot] = ["blunted", "lot"].map(|switch| request.get(switch).is_some());
    Ok(Terms { passes: passes.ok_or_else(wrong)?, blunted, by_lot })
}

fn chances(app: &App, request: &Request) -> PageResult {
    let (study, bouts) = app.with(|open_fight| {
        let fight = open_fight.game.fight();
        let bouts =
            fight.bracket().map_or(fight.possible_entrants().len(), |held| held.to_come().count());
        Ok((open_fight.study(), bouts as u64))
    })?;
    let trials = Trials {
        threads: app.edge.spare_threads(),
        progress: &|_| request.is_wanted(),
        // The same tournament always gets the same chances.
        ..Trials::new(
            (BOUTS / bouts.max(1)).next_multiple_of(1000).clamp(TRIALS[0], TRIALS[1]),
            Some(0),
        )
    };
    let found = study.champions(terms(request)?, trials)?;
    Ok(findings::reply(&found, &html! {}))
}

fn page(app: &App, open_fight: &OpenFight) -> Markup {
    let game = &open_fight.game;
    let held = game.fight().bracket();
    let next = held.as_ref().and_then(|held| held.to_come().next());
    let history = |word: &str, label: &str, what: Option<String>| {
        html! { button.icon id=(word) formaction=(doing(word)) aria-label=(label) title=[what.as_ref().map(|what| format!("{label} {what}"))] disabled[what.is_none()] { (drawing(word)) } }
    };
    let bar = html! {
        form.history action="/tournament" method="post" {
            (dummy_field()) (history("undo", "Undo", game.to_undo())) (history("redo", "Redo", game.to_redo()))
        }
        a.button href="/" { "Back" span.roomy { "\u{a0}to the fight" } }
    };
    html! {
        div #app .page.tourney data-stamp=(app.stamp()) data-revision=(open_fight.revision()) {
            (frame::bar(TITLE, frame::title(game), true, &bar))
            main {
                @if game.open().is_some() {
                    p.banner { "A question is waiting. " a href="/" { "Answer it in the fight" } "." }
                } @else if let Some(next) = next {
                    (upcoming(next))
                } @else if held.is_none() {
                    (entry(game))
                }
                @if let Some(last) = game.accounts().next_back().filter(|last| last.verb == "bout" && game.open().is_none()) { (log::latest(last, false)) }
                (bracket(game.fight().bracket()))
                @if next.is_some() {
                    form.reckoning action="/tournament/chances" method="post" data-at-once data-slow {
                        button { "Show the odds" }
                    }
                }
                div #findings aria-live="polite" {}
                @if held.is_some() && game.open().is_none() {
                    form action=(doing("close")) method="post" {
                        (dummy_field()) button { @if next.is_some() { "Call it off" } @else { "Close the tournament" } }
                    }
                }
            }
        }
    }
}

fn doing(action: &str) -> String {
    link("/tournament", [("do", action)])
}

/// Gives a form a field, since the script sends no form that has none.
fn dummy_field() -> Markup {
    html! { input type="hidden" name="from" value="tournament"; }
}

/// Draws the form that begins a tournament, with who will ride and on what terms.
fn entry(game: &Game) -> Markup {
    let possible_entrants = game.fight().possible_entrants();
    let (fit, unfit): (Vec<_>, Vec<_>) =
        possible_entrants.iter().partition(|(_, why)| why.is_none());
    let passes = &Terms::USUAL.passes.to_string();
    html! {
        form.entering action=(doing("begin")) method="post" {
            p.hint { "A knockout jousting tournament for everyone who rides with a lance, from " (FEWEST) " to " (MOST) " riders, whatever their sides. They rest between bouts." }
            @if !fit.is_empty() { ol.entrants aria-label="The riders, as they are seeded" { @for (name, _) in &fit { li { (name) } } } }
            @for why in unfit.iter().filter_map(|(_, why)| why.as_ref()) { p.warning { "Not entered: " (prose::spoken(why)) "." } }
            @if (FEWEST..=MOST).contains(&fit.len()) {
                div.controls {
                    div.control {
                        label for="passes" { "Passes in a bout" }
                        (FormInput { id: "passes", name: "passes", value: passes, label: "the passes" }.stepper(1, limits::PASSES))
                    }
                    label.switch { input type="checkbox" name="blunted"; "Blunted lances" }
                    label.switch { input type="checkbox" name="lot"; "Seed the riders at random" }
                }
                div.actions {
                    button.primary { "Begin the tournament" }
                    button formaction="/tournament/chances" data-slow { "Show the odds" }
                }
            } @else {
                p.banner { "This fight has " (counted(fit.len(), "rider", "riders")) " who can joust. " @if fit.len() < FEWEST { "Add" } @else { "Remove" } " riders on the fight screen first." }
            }
        }
    }
}

/// The ways to settle the next bout.
fn upcoming(next: &Pairing) -> Markup {
    html! {
        form.upcoming action=(doing("ride")) method="post" {
            (dummy_field())
            div.actions { button.primary { "Ride the next bout" } }
            div.actions role="group" aria-labelledby="leaving" {
                span #leaving .label { "Let the computer ride" }
                button formaction=(doing("bout")) { "This bout" }
                button formaction=(doing("round")) { "This round" }
                button formaction=(doing("all")) { "All the rest" }
            }
            div.actions role="group" aria-labelledby="awarding" {
                span #awarding .label { "Award the bout to" }
                @for rider in next.riders.iter().flatten() {
                    button formaction=(link("/tournament", [("do", "award"), ("winner", rider)])) { (rider) }
                }
            }
        }
    }
}
