//! From taps to commands.

use destrier_engine::text::counted;
use destrier_engine::{InputError, Topic};
use destrier_referee::Game;
use destrier_session::{Tap, USAGES};
use maud::{Markup, html};

use super::fight::FightScreen;
use super::panel::Tapped;
use super::{advice, auto, menu, preview, refusal, rules, start};
use crate::app::App;
use crate::http::{PageResult, Reply, Request, StatusCode, link};
use crate::open_fight::OpenFight;
use crate::parts::{frame, notice};
use crate::sight::Sight;

pub fn commands(app: &App, request: &Request) -> PageResult {
    perform(app, request, |_| Ok(Tap::Commands(request.all("command").map(String::from).collect())))
}

/// Takes an answer: real dice, a change to the pool, or what Boons buy.
pub fn answer(app: &App, request: &Request) -> PageResult {
    if let Some(basket) = request.get("basket") {
        return perform(app, request, |open_fight| {
            Ok(Tap::Commands(vec![purchase(open_fight, request, basket)?]))
        });
    }
    let command = match request.get("change") {
        Some(change) => format!("change {change}"),
        None => format!("answer {}", request.need("answer")?),
    };
    perform(app, request, |_| Ok(Tap::Commands(vec![command])))
}

/// Turns `basket`, which has the numbers of the open question's offers, into an answer.
fn purchase(open_fight: &OpenFight, request: &Request, basket: &str) -> Result<String, InputError> {
    let menu =
        open_fight.game.question_for(request.role.player()).and_then(|open| open.menu.as_ref());
    let answer =
        |number: &str| Some(menu?.offers.get(number.parse::<usize>().ok()?)?.answer.as_str());
    let answers = basket.split_whitespace().map(answer).collect::<Option<Vec<_>>>();
    let answers = answers.ok_or_else(|| InputError::new("that is no longer on offer"))?;
    Ok(format!("answer {}", answers.join(", ")))
}

/// Takes a line from the page's command line, which accepts what the terminal's prompt does.
pub fn line(app: &App, request: &Request) -> PageResult {
    let line = request.need("line")?;
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = word.to_lowercase();
    // A creature may be called Odds or Help, and then its name comes first.
    let is_name = app.with(|open_fight| {
        Ok(open_fight.game.fight().state().keys().any(|name| name.to_lowercase() == word))
    })?;
    match (word.as_str(), rest.trim()) {
        _ if is_name => {}
        ("help" | "?", _) => return menu::help(app),
        ("export", _) => return Ok(menu::export_dialog().into()),
        ("rules" | "rule", "") => return Ok(Reply::Go("/rules")),
        ("rules" | "rule", name) => return rules::named(app, name),
        ("advise", "") => return advice::dialog(app, request),
        ("advise", who) => return advice::dialog_for(app, request, who.trim_matches('"')),
        ("odds", command) => return Ok(preview::dialog(command).into()),
        _ => {}
    }
    perform(app, request, |open_fight| {
        let is_control = USAGES.iter().any(|usage| usage.verb() == word);
        let is_answer = open_fight.game.open().is_some() && !is_control && !is_name;
        Ok(Tap::Commands(vec![if is_answer { format!("answer {line}") } else { line.to_owned() }]))
    })
}

/// Lists the answers of one step, any of which can be asked again.
pub fn answers(app: &App, request: &Request) -> PageResult {
    let depth = number(request, "step")?;
    app.with(|open_fight| {
        let game = &open_fight.game;
        let account = game.accounts().nth(depth).ok_or_else(|| InputError::new("that action has been undone"))?;
        let later = game.accounts().len() - depth - 1;
        let body = html! {
            p.hint {
                "Tap an answer to change it. You then replay the rest of this action"
                @if later > 0 { ", and what came after it (" (counted(later, "action", "actions")) ") is undone" }
                ". Until you finish, Cancel puts everything back."
            }
            div.offers.answers { @for (nth, answer) in game.answers_at(depth).iter().enumerate() {
                @let program = answer.by_program.then_some("the computer");
                button type="button" data-post=(link("/answers", [("step", depth), ("nth", nth)])) {
                    span { (asked(game, &answer.key)) }
                    small { @if answer.seed.is_some() { "rolled" } @else { (answer.text) } ", by " (answer.by.as_deref().or(program).unwrap_or("you")) }
                }
            } }
        };
        Ok(frame::dialog(&account.heading, &body).into())
    })
}

/// Turns an answer's key into its question, such as "Marta: Keep the saddle".
fn asked(game: &Game, key: &str) -> String {
    let key = key.replace('"', "");
    let put = |topic: &&Topic| {
        Some(format!("{}: {}", key.strip_suffix(topic.word)?.strip_suffix(' ')?, topic.prompt))
    };
    game.fight().book().topics.iter().find_map(put).unwrap_or_else(|| key.clone())
}

pub fn reopen(app: &App, request: &Request) -> PageResult {
    let (depth, nth) = (number(request, "step")?, number(request, "nth")?);
    perform(app, request, |_| Ok(Tap::Reopen { depth, nth }))
}

fn number(request: &Request, name: &str) -> Result<usize, InputError> {
    request.need(name)?.parse().map_err(|_| InputError::new(format!("the {name} isn't a number")))
}

/// Plays the tap that `compose` gives, unless the page that asks is behind the fight. Either way the
/// answer is the screen as it now is.
pub fn perform(
    app: &App,
    request: &Request,
    compose: impl FnOnce(&mut OpenFight) -> Result<Tap, InputError>,
) -> PageResult {
    let (status, remarks, has_changed) = app.with(|open_fight| {
        let before = open_fight.revision();
        if !is_current(open_fight, request)? {
            let news =
                start::way_back(app, Some(open_fight), request).unwrap_or_else(notice::moved_on);
            return Ok((StatusCode::CONFLICT, news, false));
        }
        let tap = compose(open_fight)?;
        let error = open_fight.tap(&request.role, &tap, app.typed_dice).err();
        let told = error.map(|error| refusal::told(open_fight, request, &tap, error));
        let (status, complaint) = told.unwrap_or((StatusCode::OK, Markup::default()));
        let has_changed = open_fight.revision() != before;
        if has_changed {
            app.announce();
        }
        Ok((status, complaint, has_changed))
    })?;
    if has_changed {
        auto::go_on(app, &request.role);
    }
    let has_played = status == StatusCode::OK && request.get("command") != Some("cancel");
    let screen = app.with(|open_fight| {
        let selection = Tapped { has_played, ..Tapped::of(request) };
        let selection = if has_changed { still_selected(open_fight, selection) } else { selection };
        Ok(FightScreen::of(app, open_fight, selection))
    })?;
    let announcement = html! { @if has_changed { (notice::announcement(&screen.spoken)) } };
    Ok(Reply::Parts(status, html! { (screen.render()) (announcement) (remarks) }))
}

/// Whether the page that asks shows the fight as it is. It needn't have seen the other rolls that
/// were owed along with its own.
fn is_current(open_fight: &OpenFight, request: &Request) -> Result<bool, InputError> {
    let revision = request.need("revision")?.parse().unwrap_or_default();
    let is_answer = request.get("answer").is_some()
        || request.get("command").is_some_and(|command| command.starts_with("roll"));
    let is_still_owed =
        |owed| Sight::of(open_fight, request.role.clone()).question_key().as_deref() == Some(owed);
    Ok(revision == open_fight.revision()
        || (is_answer
            && open_fight.has_had(revision)
            && request.get("owed").is_some_and(is_still_owed)))
}

/// A fighter stays selected after a move, a maneuver or a declaration, while anything is left of
/// the turn.
fn still_selected<'a>(open_fight: &OpenFight, selection: Tapped<'a>) -> Tapped<'a> {
    let goes_on = |who: &&str| {
        let last = open_fight.game.accounts().next_back();
        let last = last.filter(|last| last.who.as_deref() == Some(*who));
        let (spoke_last, has_ended) =
            (last.is_some(), last.is_some_and(|last| last.verb == "pass"));
        let card = open_fight.game.fight().cards().into_iter().find(|card| card.name == *who);
        card.is_some_and(|card| {
            (card.acting || spoke_last)
                && !has_ended
                && !open_fight.game.was_auto()
                && !card.details.left.is_empty()
        })
    };
    Tapped {
        who: selection.who.filter(|_| selection.target.is_none()).filter(goes_on),
        target: None,
        ..selection
    }
}
