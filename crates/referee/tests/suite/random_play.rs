//! Seeded random play on every example, with random traits and without.

use std::fs;
use std::path::Path;

use destrier_referee::{Game, Opening, Saving, Trials, examples};
use destrier_session::ScriptRun;

use crate::random_player::RandomPlayer;
use crate::study;
use crate::{ask, play, random_traits, run, seeded, seeds, snapshot};

const COMMANDS: usize = 120;

/// Calls `each` with a game of every example for every seed.
pub fn for_each_game(count: u64, mut each: impl FnMut(&str, u64, RandomPlayer)) {
    for (index, (_, example)) in examples().enumerate() {
        for seed in seeds(count).map(|seed| seed * 100 + index as u64) {
            println!("--- {} with seed {seed}", example.name);
            each(example.name, seed, RandomPlayer::new(seed));
        }
    }
}

pub fn step(game: &mut Game, player: &mut RandomPlayer) -> ScriptRun {
    let command = if game.open().is_some() { player.answer(game) } else { player.command(game) };
    println!("{command}");
    let run = if player.one_in(2) { ask(game, &command) } else { run(game, &command) };
    let message = run.error.as_ref().map(ToString::to_string).unwrap_or_default();
    assert!(!message.contains("impossible state"), "{message}");
    run
}

#[test]
fn a_refusal_changes_nothing_and_undo_and_redo_are_exact() {
    let mut rolls = 0;
    for_each_game(2, |name, seed, mut player| {
        let mut game = random_traits::game(name, seed);
        let mut before = snapshot(&game);
        for _ in 0..COMMANDS {
            let was_idle = game.open().is_none();
            let ScriptRun { steps, error, .. } = step(&mut game, &mut player);
            let after = snapshot(&game);
            if error.is_some() {
                assert_eq!(after, before);
            } else if was_idle || game.open().is_some() {
                play(&mut game, "undo");
                assert_eq!(snapshot(&game), before);
                play(&mut game, "redo");
                assert_eq!(snapshot(&game), after);
            }
            rolls += steps.iter().map(|step| step.checks.len()).sum::<usize>();
            before = after;
        }
    });
    assert!(rolls > 200, "random play made only {rolls} rolls");
}

#[test]
fn a_saved_fight_reopens_equal_and_undoes_to_its_start() {
    for_each_game(1, |name, seed, mut player| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("fight.jsonl");
        let mut game = Opening { saving: Saving::As(path.clone()), ..seeded(seed) }
            .text(&random_traits::encounter(name, seed))
            .unwrap()
            .game;
        let start = snapshot(&game);
        for count in 1..=COMMANDS {
            if player.one_in(8) {
                run(&mut game, player.pick(&["undo", "undo", "redo"]));
            }
            step(&mut game, &mut player);
            if count % 30 == 0 {
                let reopened = crate::on_disk().open(&path).unwrap().game;
                assert_eq!(snapshot(&reopened), snapshot(&game));
                assert!(reopened.accounts().eq(game.accounts()));
                assert_eq!(
                    (reopened.revision(), reopened.to_redo()),
                    (game.revision(), game.to_redo())
                );
            }
        }
        let mut reopened = crate::on_disk().open(&path).unwrap().game;
        while run(&mut reopened, "undo").error.is_none() {}
        assert_eq!(snapshot(&reopened), start);
    });
}

/// Does to a saved fight what an editor, a sync tool or a slip might. Windows lets none of it happen.
fn meddle(path: &Path, older: &[u8], player: &mut RandomPlayer) {
    let renamed_over = |bytes: &[u8]| {
        fs::write(path.with_extension("new"), bytes).unwrap();
        fs::rename(path.with_extension("new"), path).unwrap();
    };
    match player.0.below(if cfg!(unix) { 40 } else { 1 }) {
        1 => fs::remove_file(path).unwrap(),
        2 => fs::write(path, older).unwrap(),
        3 => renamed_over(older),
        4 => renamed_over(&fs::read(path).unwrap()),
        _ => {}
    }
}

#[test]
fn what_is_shown_as_done_is_in_a_file_and_no_one_command_destroys_it() {
    const WAYS_BACK: [&str; 4] = ["undo", "redo", "cancel", "reopen"];
    let mut reversals = 0;
    for_each_game(1, |name, seed, mut player| {
        let folder = tempfile::tempdir().unwrap();
        let saving = Saving::As(folder.path().join("fight.jsonl"));
        let mut game = Opening { saving, ..seeded(seed) }
            .text(&random_traits::encounter(name, seed))
            .unwrap()
            .game;
        let older = game.bytes().to_owned();
        for _ in 0..COMMANDS / 2 {
            let (before, revision) = (snapshot(&game), game.revision());
            let done: Vec<_> = game.accounts().cloned().collect();
            let answers = game.open().map_or(0, |open| open.answers.len());
            let path = game.path().unwrap().to_owned();
            meddle(&path, &older, &mut player);
            let ScriptRun { steps, .. } = match player.one_in(3) {
                true => ask(&mut game, player.pick(&WAYS_BACK)),
                false => step(&mut game, &mut player),
            };
            if game.revision() == revision {
                game.save().unwrap();
            }
            assert_eq!(fs::read(game.path().unwrap()).unwrap(), game.bytes());
            assert!(game.path().unwrap() == path || !game.take_notices().is_empty());

            let has_gone_on = match game.open() {
                Some(open) => open.answers.len() >= answers,
                None => {
                    answers == 0
                        || steps
                            .iter()
                            .any(|step| step.command != "cancel" && step.command != "undo")
                }
            };
            if has_gone_on && game.accounts().take(done.len()).eq(&done) {
                continue;
            }
            let leads_back = |tap: &&str| {
                let mut copy = seeded(seed).open(game.path().unwrap()).unwrap().game;
                assert_eq!(snapshot(&copy), snapshot(&game));
                ask(&mut copy, tap);
                snapshot(&copy) == before
            };
            assert!(WAYS_BACK.iter().any(leads_back), "nothing takes back {steps:?}");
            reversals += 1;
        }
    });
    assert!(reversals > 30, "random play went back only {reversals} times");
}

#[test]
fn any_fight_can_be_simulated() {
    for_each_game(2, |name, seed, mut player| {
        let mut game = random_traits::game(name, seed);
        (0..COMMANDS).for_each(|_| drop(step(&mut game, &mut player)));
        let odds = study(&game).simulate(None, Trials { threads: 1, ..Trials::new(1, Some(seed)) });
        assert_eq!(odds.is_err(), game.fight().is_over());
    });
}

#[test]
fn every_line_cites_a_rule_of_the_book() {
    for_each_game(1, |name, seed, mut player| {
        let mut game = random_traits::game(name, seed);
        let book = game.fight().book();
        let is_known = |name: &str| name == "gm" || book.rules().any(|rule| rule.name == name);
        for _ in 0..COMMANDS {
            let ScriptRun { steps, error, .. } = step(&mut game, &mut player);
            let checks = steps.iter().flat_map(|step| &step.checks).flat_map(|check| &check.ledger);
            assert!(
                steps
                    .iter()
                    .flat_map(|step| &step.ledger)
                    .chain(checks)
                    .all(|line| is_known(&line.rule))
            );
            assert!(error.and_then(|error| error.error()?.rule).is_none_or(is_known));
        }
    });
}
