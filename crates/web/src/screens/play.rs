//! From taps to commands.

use axum::http::StatusCode;
use destrier_core::Fault;
use destrier_core::text::quoted;
use destrier_history::{Failure, USAGES};
use maud::{Markup, html};

use super::fight::Scene;
use super::panel::Selection;
use super::{menu, rules, studies};
use crate::http::{Reply, Request, Trouble, Verdict};
use crate::parts::{log, notice};
use crate::phrase;
use crate::sitting::{Setback, Sitting};
use crate::table::Table;

pub fn commands(table: &Table, request: &Request) -> Verdict {
    perform(table, request, |_| Ok(request.all("command").map(String::from).collect()))
}

/// Real dice, or a change to the pool.
pub fn answer(table: &Table, request: &Request) -> Verdict {
    let command = match request.get("change") {
        Some(change) => format!("change {change}"),
        None => format!("answer {}", request.need("answer")?),
    };
    perform(table, request, |_| Ok(vec![command]))
}

pub fn move_to(table: &Table, request: &Request) -> Verdict {
    let nobody = || Fault::new("to move someone, tap them first and then the place, between rolls");
    let who = request.get("who").ok_or_else(nobody)?;
    let command = format!("{} move to {}", quoted(who), phrase::place(request.need("place")?));
    perform(table, request, |_| Ok(vec![command]))
}

/// The command line, which takes what the prompt does.
pub fn line(table: &Table, request: &Request) -> Verdict {
    let line = request.need("line")?;
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = word.to_lowercase();
    // Someone may be called Odds.
    let is_name = table.with(|sitting| {
        Ok(sitting.game.fight().state().keys().any(|name| name.to_lowercase() == word))
    })?;
    match (word.as_str(), rest.trim()) {
        _ if is_name => {}
        ("help" | "?", _) => return menu::help(table),
        ("export", _) => return menu::sheet(table, request),
        ("rules" | "rule", "") => return Ok(Reply::Go("/rules")),
        ("rules" | "rule", name) => return rules::named(table, name),
        ("advise", "") => return studies::advice(table, request),
        ("advise", who) => return studies::advice_for(table, who.trim_matches('"')),
        ("odds", command) => return Ok(studies::preview_sheet(command).into()),
        _ => {}
    }
    perform(table, request, |sitting| {
        let is_control = USAGES.iter().any(|usage| usage.verb() == word);
        let is_answer = sitting.game.open().is_some() && !is_control && !is_name;
        Ok(vec![if is_answer { format!("answer {line}") } else { line.to_owned() }])
    })
}

/// Plays the commands that `compose` gives, unless the page that asks is behind the fight. Either
/// way the answer is the screen as it now is.
pub fn perform(
    table: &Table,
    request: &Request,
    compose: impl FnOnce(&Sitting) -> Result<Vec<String>, Fault>,
) -> Verdict {
    let (status, scene, remarks) = table.with(|sitting| {
        let (before, selection) = (sitting.revision(), Selection::of(request));
        if request.need("revision")?.parse() != Ok(before) {
            let news = ["The fight had moved on, so that tap did nothing. This is how it stands.".to_owned()];
            return Ok((StatusCode::CONFLICT, Scene::of(table, sitting, selection), notice::news(&news)));
        }
        let commands = compose(sitting)?;
        let setback = sitting.play(&commands, table.typed_dice).err();
        let (status, complaint) = setback.map(complaint).unzip();
        if sitting.revision() == before {
            return Ok((status.unwrap_or(StatusCode::OK), Scene::of(table, sitting, selection), complaint.unwrap_or_default()));
        }
        table.announce();
        let remarks = html! { (notice::announcement(&log::spoken(&sitting.game))) (complaint.unwrap_or_default()) };
        let selection = still_selected(sitting, selection);
        Ok((status.unwrap_or(StatusCode::OK), Scene::of(table, sitting, selection), remarks))
    })?;
    Ok(Reply::Parts(status, html! { (scene.render()) (remarks) }))
}

fn complaint(Setback { failure, unplayed }: Setback) -> (StatusCode, Markup) {
    let is_forcible = matches!(failure, Failure::Input(Fault { forcible: true, .. }));
    let trouble = Trouble::from(failure);
    (trouble.status, notice::trouble(&trouble, if is_forcible { &unplayed } else { &[] }))
}

/// A fighter stays selected after a move, a maneuver or a declaration, while anything is left of
/// the turn.
fn still_selected<'a>(sitting: &Sitting, selection: Selection<'a>) -> Selection<'a> {
    let goes_on = |who: &&str| {
        let last = sitting.game.accounts().next_back();
        let spoke_last =
            last.is_some_and(|last| last.command.starts_with(&format!("{} ", quoted(who))));
        let card = sitting.game.fight().cards().into_iter().find(|card| card.name == *who);
        card.is_some_and(|card| (card.acting || spoke_last) && !card.details.left.is_empty())
    };
    Selection {
        who: selection.who.filter(|_| selection.target.is_none()).filter(goes_on),
        target: None,
    }
}
