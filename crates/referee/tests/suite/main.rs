//! What every ruleset must pass. Nothing here names one, but for the fixtures and worked examples.

#![cfg(test)]

mod auto;
mod even_odds;
mod exports;
mod files;
mod fleeing;
mod formats;
mod fuzz;
mod hidden;
mod history;
mod manual;
mod notation;
mod odds;
mod odds_are_play;
mod optimum;
mod options;
mod plans;
mod random_field;
mod random_play;
mod random_player;
mod random_traits;
mod skills;
mod tournament;
mod units;
mod words;

use destrier_engine::SourceText;
use destrier_files::{Disk, NATIVE};
use destrier_referee::{Game, Home, Opening, Study};
use destrier_session::Asking;
use destrier_session::{RunOptions, ScriptRun};
use serde_json::{Value, json};

fn on_disk() -> Opening {
    Opening { home: Home::new(Disk, None), ..Opening::default() }
}

fn home_at(folder: &std::path::Path) -> Home {
    Home::new(Disk, Some(folder.to_owned()))
}

fn seeded(seed: u64) -> Opening {
    Opening { seed: Some(seed), ..on_disk() }
}

fn example(name: &str, seed: u64) -> Game {
    seeded(seed).example(name).unwrap().game
}

fn encounter(text: &str, seed: u64) -> Game {
    seeded(seed).text(&SourceText::new("fight.toml", text)).unwrap().game
}

fn study(game: &Game) -> Study {
    Study::of(game, NATIVE)
}

fn run(game: &mut Game, script: &str) -> ScriptRun {
    game.run(&SourceText::new("script", script), RunOptions::default())
}

/// Plays one question at a time.
fn ask(game: &mut Game, script: &str) -> ScriptRun {
    let asking = Asking { everything: true, ..Asking::default() };
    game.run(&SourceText::new("script", script), RunOptions { asking, ..RunOptions::default() })
}

#[track_caller]
fn play(game: &mut Game, script: &str) {
    assert_eq!(run(game, script).error.map(|error| error.to_string()), None);
}

/// All that can be seen of a fight.
fn snapshot(game: &Game) -> Value {
    let fight = game.fight();
    json!({
        "document": game.document(&ScriptRun::default()),
        "creatures": fight.changes(None),
        "cards": fight.cards(),
        "field": fight.map(),
        "order": fight.ranks(),
        "steps": game.accounts().len(),
    })
}

/// The seeds that a property is tried on. `DESTRIER_ROUNDS=100` tries a hundred times as many.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("DESTRIER_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}
