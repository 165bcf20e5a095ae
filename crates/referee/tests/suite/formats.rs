//! Files from each released format, which every later version must open whole.
//!
//! The files under `tests/formats` are never edited. Each `.json` is what its fight showed then.

use std::fs;
use std::path::{Path, PathBuf};

use destrier_referee::{Game, books};
use destrier_session::{FORMAT, ScriptRun};
use serde_json::Value;

use crate::{play, run};

fn fixture(format: u64, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{format}/{name}"))
}

/// Fields may have been added since, but none lost or changed.
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(then) => then
            .iter()
            .for_each(|(key, then)| assert_holds(&now[key], then, &format!("{path}.{key}"))),
        Value::Array(then) if now.as_array().is_some_and(|now| now.len() == then.len()) => {
            (0..).zip(then).for_each(|(nth, then): (usize, _)| {
                assert_holds(&now[nth], then, &format!("{path}.{nth}"))
            });
        }
        then => assert_eq!(now, then, "{path}"),
    }
}

/// Opens each fixture with this extension, and checks it against what it showed at its release.
fn opened(extension: &str) -> Vec<Game> {
    let mut games = Vec::new();
    for (format, book) in
        (1..=FORMAT).flat_map(|format| books().into_iter().map(move |book| (format, book)))
    {
        let name = format!("{}.{extension}", book.name);
        // A ruleset may be younger than a format.
        let Ok(then) = fs::read(fixture(format, &format!("{name}.json"))) else { continue };
        let game = crate::on_disk().open(&fixture(format, &name)).unwrap().game;
        assert_holds(
            &game.document(&ScriptRun::default()),
            &serde_json::from_slice(&then).unwrap(),
            &name,
        );
        games.push(game);
    }
    assert!(games.len() >= 2);
    games
}

#[test]
fn released_encounters_open_as_they_did() {
    opened("toml").iter_mut().for_each(|game| play(game, "initiative\nnext"));
}

#[test]
fn released_saved_fights_open_go_on_and_undo_to_their_start() {
    for (mut game, start) in opened("jsonl").into_iter().zip(opened("toml")) {
        assert!(game.open().is_some() && game.round() > 1);
        play(&mut game, "roll all");
        while run(&mut game, "undo").error.is_none() {}
        // Its copies were saved one by one, from before they would have been a unit.
        let mut start = start.fight().state();
        start
            .values_mut()
            .filter_map(|state| state.get_mut("unit"))
            .for_each(|unit| *unit = Value::Null);
        assert_eq!(game.fight().state(), start);
    }
}

#[test]
fn a_saved_fight_keeps_an_edit_of_two_figures_and_the_charge_that_was_reopened() {
    let mut game = crate::on_disk().open(&fixture(1, "reopened.jsonl")).unwrap().game;
    assert_eq!(game.open().unwrap().pending.check.who, "Spearman");
    play(&mut game, "cancel");
    let steps: Vec<_> = game.accounts().map(|account| account.commands().len()).collect();
    assert_eq!(steps, [2, 1]);
    assert_eq!(game.fight().state()["Spearman"]["wounds"], 8);
}

#[test]
fn a_fight_with_traits_that_was_saved_in_mid_auto_goes_on() {
    let bytes = fs::read(fixture(1, "mid-auto.jsonl")).unwrap();
    let mut game = crate::on_disk().bytes("mid-auto", &bytes).unwrap().game;
    let then = fs::read(fixture(1, "mid-auto.jsonl.json")).unwrap();
    assert_holds(
        &game.document(&ScriptRun::default()),
        &serde_json::from_slice(&then).unwrap(),
        "mid-auto",
    );
    let steps = game.accounts().len();
    while game.open().is_some() {
        play(&mut game, "roll all");
    }
    assert!(game.accounts().len() > steps + 1);
    play(&mut game, "undo");
    assert_eq!(game.accounts().next_back().unwrap().verb, "set");
}

#[test]
fn an_auto_that_was_saved_in_mid_plan_plays_the_rest_of_it() {
    let bytes = fs::read(fixture(1, "mid-plan.jsonl")).unwrap();
    let mut game = crate::on_disk().bytes("mid-plan", &bytes).unwrap().game;
    play(&mut game, "roll all");
    let commands: Vec<_> = game.accounts().map(|account| &account.command).take(2).collect();
    assert_eq!(commands, ["Saran attack Wat moving", "Saran move away from Wat"]);
    play(&mut game, "undo");
    assert_eq!(game.accounts().len(), 0);
}
