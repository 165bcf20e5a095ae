//! What a form does for the GM beyond its one command.

use destrier_engine::InputError;
use destrier_engine::command::{Arg, Call, Param};
use destrier_engine::forms::Kind;
use destrier_engine::text::{capitalised, fold};
use destrier_notation::{add, give, set};
use destrier_referee::Game;

/// Returns the commands that a submitted form stands for.
pub fn expanded(game: &Game, call: Call) -> Result<Vec<Call>, InputError> {
    match call.usage.verb() {
        "add" => Ok(newcomers(game, call)),
        "give" => Ok(vec![give_or_set(game, call)?]),
        _ => Ok(vec![call]),
    }
}

/// Copies are numbered on from the last of their name, and a mount has no side.
fn newcomers(game: &Game, mut call: Call) -> Vec<Call> {
    let Some(entry) = call.args.text(add::ENTRY).map(String::from) else { return vec![call] };
    let fighter = game.encounter().catalogue.get(Kind::Fighter, &entry);
    let is_fighter = fighter.is_some();
    if !is_fighter {
        call.args.unset(add::SIDE);
    }
    // Where the count is the size of one group of minions, there is only one name to find.
    let form = game.fight().book().forms.of(Kind::Fighter);
    let makes_copies = fighter.is_some_and(|fighter| form.copying_key(&fighter.values).is_some());
    let count = call.args.text(add::COUNT).filter(|_| makes_copies);
    let copies = count.and_then(|count| count.parse::<u16>().ok()).filter(|copies| *copies > 1);
    let name = match call.args.text(add::NAME) {
        Some(_) if copies.is_none() => return vec![call],
        typed => typed.map_or(entry, String::from),
    };
    let Some(last) = last_number(game, &name) else { return vec![call] };
    if copies.is_some() {
        call.args.unset(add::COUNT);
    }
    let numbered = |nth: u16| {
        let mut call = call.clone();
        call.args.set(add::NAME, Arg::Text(format!("{name} {}", u32::from(last) + u32::from(nth))));
        call
    };
    (1..=copies.unwrap_or(1)).map(numbered).collect()
}

/// The highest number after `name` among the creatures. One with no number counts as the first.
fn last_number(game: &Game, name: &str) -> Option<u16> {
    let name = fold(name);
    let number = |other: &String| match fold(other).strip_prefix(&name)? {
        "" => Some(1),
        rest => rest.strip_prefix(' ')?.parse().ok(),
    };
    game.fight().state().keys().filter_map(number).max()
}

/// Turns `give` into `set` for a condition of the rules, which isn't a trait.
fn give_or_set(game: &Game, call: Call) -> Result<Call, InputError> {
    let name = fold(call.args.text(give::TRAIT).unwrap_or_default());
    if !game.fight().book().conditions.contains(&name.as_str()) {
        return Ok(call);
    }
    if call.args.has(give::RANK) || call.args.has(give::ROUNDS) {
        let name = capitalised(&name);
        return Err(InputError::new(format!(
            "{name} has no rank, and lasts until something ends it; leave Rank and Rounds empty"
        )));
    }
    let who = call.args.text(Param::WHO).unwrap_or_default();
    super::call(game, "set", [(Param::WHO, who), (set::KEY, &name), (set::VALUE, "yes")])
}
