//! Open questions, undo, and the file beneath them.

use std::fs;
use std::path::{Path, PathBuf};

use destrier_referee::{Game, Opened, Opening, Saving};
use destrier_session::SessionError;
use tempfile::TempDir;

use crate::{ask, example, play, run, seeded, snapshot};

const CHARGE: &str = "Marta charge Spearman";

fn open_key(game: &Game) -> Option<String> {
    game.open().map(|open| format!("{} {}", open.pending.check.who, open.pending.check.check))
}

fn resume(path: &Path) -> Result<Opened, SessionError> {
    Opening { saving: Saving::InPlace, ..crate::on_disk() }.open(path)
}

/// A closed file with `script` played in it.
fn saved(script: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fight.jsonl");
    let mut game =
        Opening { saving: Saving::As(path.clone()), ..seeded(3) }.example("marta").unwrap().game;
    assert!(ask(&mut game, script).error.is_none());
    (folder, path)
}

#[test]
fn undo_in_mid_chain_takes_back_one_answer() {
    let mut game = example("marta", 1);
    ask(&mut game, &format!("{CHARGE}\nanswer rider\nanswer nothing"));
    assert_eq!(open_key(&game).unwrap(), "Marta attack");
    for expected in [Some("Spearman attack"), Some("Spearman receive"), None] {
        ask(&mut game, "undo");
        assert_eq!(open_key(&game).as_deref(), expected);
    }
    ask(&mut game, "redo\nredo\nredo");
    assert_eq!(open_key(&game).unwrap(), "Marta attack");
}

#[test]
fn reopen_asks_the_last_question_of_a_finished_command_again() {
    let mut game = example("marta", 1);
    ask(
        &mut game,
        &format!("{CHARGE}\nanswer rider\nanswer 1 success\nanswer 2 successes\nreopen"),
    );
    assert_eq!(open_key(&game).unwrap(), "Marta attack");
    ask(&mut game, "reopen");
    assert_eq!(open_key(&game).unwrap(), "Spearman attack");
    ask(&mut game, "answer 1 success\nanswer nothing");
    let state = game.fight().state();
    assert!(state["Marta"]["wounds"] != 0 && state["Spearman"]["wounds"] == 0);
}

const WHOLE_CHARGE: &str =
    "Marta charge Spearman\nanswer rider\nanswer 1 success\nanswer 2 successes";

#[test]
fn a_reopened_command_stands_again_when_it_is_cancelled() {
    let mut game = example("marta", 1);
    ask(&mut game, WHOLE_CHARGE);
    let finished = snapshot(&game);
    for detour in ["reopen", "reopen\nreopen", "reopen\nundo", "reopen\nreopen\nanswer nothing"] {
        assert!(ask(&mut game, detour).error.is_none());
        let reopened = snapshot(&game);
        for (tap, expected) in [("cancel", &finished), ("undo", &reopened), ("cancel", &finished)] {
            play(&mut game, tap);
            assert_eq!(&snapshot(&game), expected, "{tap} after {detour}");
        }
    }
}

#[test]
fn undo_and_redo_go_through_a_reopened_command_answer_by_answer() {
    let mut game = example("marta", 1);
    ask(&mut game, WHOLE_CHARGE);
    let finished = snapshot(&game);
    ask(&mut game, "reopen");
    for expected in [Some("Spearman attack"), Some("Spearman receive"), None] {
        ask(&mut game, "undo");
        assert_eq!(open_key(&game).as_deref(), expected);
    }
    ask(&mut game, "redo\nredo\nredo");
    assert_eq!(open_key(&game).unwrap(), "Marta attack");
    ask(&mut game, "redo");
    assert_eq!(snapshot(&game), finished);
}

#[test]
fn undo_takes_back_a_cancel() {
    let mut game = example("marta", 1);
    ask(&mut game, &format!("next\n{CHARGE}\nanswer rider"));
    let asked = snapshot(&game);
    ask(&mut game, "cancel\nundo");
    assert_eq!(snapshot(&game), asked);
    ask(&mut game, "undo");
    assert_eq!(open_key(&game).unwrap(), "Spearman receive");
}

#[cfg(unix)]
#[test]
fn a_fight_whose_file_is_lost_says_where_it_goes_on_and_locks_that() {
    type Mishap = fn(&Path, &[u8]);
    let mishaps: [(Mishap, &str); 3] = [
        (|path, _| fs::remove_file(path).unwrap(), "fight.jsonl"),
        (|path, _| fs::remove_dir_all(path.parent().unwrap()).unwrap(), "fight.jsonl"),
        (|path, older| fs::write(path, older).unwrap(), "fight-2.jsonl"),
    ];
    for (mishap, name) in mishaps {
        let (folder, path) = saved("next");
        let (older, mut game) = (fs::read(&path).unwrap(), resume(&path).unwrap().game);
        play(&mut game, "next");
        mishap(&path, &older);
        play(&mut game, "next");
        assert!(game.take_notices().concat().contains(name));
        let path = folder.path().join(name);
        assert!(matches!(resume(&path), Err(SessionError::Busy(_))));
        assert_eq!(crate::on_disk().open(&path).unwrap().game.round(), 4);
    }
}

#[test]
fn undo_does_not_fish_for_a_better_roll() {
    let mut game = example("marta", 9);
    let first = run(&mut game, CHARGE).steps;
    play(&mut game, "undo");
    assert_eq!(run(&mut game, CHARGE).steps, first);
    // Answering the questions one at a time doesn't change the dice either.
    play(&mut game, "undo");
    let mut steps = ask(&mut game, CHARGE).steps;
    while game.open().is_some() {
        steps = ask(&mut game, "roll").steps;
    }
    assert_eq!(steps, first);
}

#[test]
fn a_changed_pool_stays_open_and_keeps_its_changes() {
    let mut game = example("marta", 1);
    ask(&mut game, &format!("{CHARGE}\nanswer none\nchange +1 bane\nchange +1 bane"));
    assert_eq!(game.open().unwrap().pending.check.fields["pool"]["bane"], 2);
    let steps = ask(&mut game, "answer [+1 bane] nothing").steps;
    assert_eq!(steps[0].checks[0].fields["pool"]["bane"], 3);
}

#[test]
fn a_pool_changed_down_to_no_dice_fails_at_once() {
    let mut game = example("green-knight", 1);
    let who = game.fight().cards().pop().unwrap().name;
    let steps = ask(&mut game, &format!("{who} check wits 6\nchange -20 dice")).steps;
    assert_eq!(steps[0].checks[0].passed, Some(false));
    assert!(
        ask(&mut game, "3 successes").error.unwrap().to_string().contains("no question is open")
    );
}

#[test]
fn a_new_seed_rolls_the_rest_of_a_chain_and_keeps_what_is_rolled() {
    let ends = [1, 2].map(|first_seed| {
        let mut game = example("marta", first_seed);
        ask(&mut game, &format!("{CHARGE}\nanswer mount\nroll"));
        let first = game.open().unwrap().so_far.checks[0].faces.clone();
        game.reseed(5);
        let checks = run(&mut game, "roll all").steps.remove(0).checks;
        assert_eq!(checks[0].faces, first);
        checks
            .into_iter()
            .find(|check| check.who == "Marta" && check.check == "attack")
            .map(|check| check.faces)
    });
    assert!(ends[0].is_some() && ends[0] == ends[1]);
}

#[test]
fn an_answer_given_ahead_can_be_corrected() {
    let mut game = example("marta", 1);
    ask(&mut game, &format!("{CHARGE}\n  Marta attack: 1 sucess"));
    assert!(ask(&mut game, "answer none").error.is_some());
    let steps = ask(&mut game, "answer Spearman receive: none\n  Marta attack: 1 success").steps;
    assert_eq!(steps[0].checks[0].fields["successes"], 1);
}

#[test]
fn a_script_that_runs_into_a_question_stops_there() {
    for next in ["undo", "export next.toml", "next"] {
        let mut game = example("marta", 1);
        let stopped = ask(&mut game, &format!("{CHARGE}\n{next}"));
        assert!(stopped.unplayed == Some(2) && stopped.error.is_none() && game.open().is_some());
    }
}

#[test]
fn a_wrong_answer_or_a_new_command_leaves_the_question_open() {
    let mut game = example("marta", 1);
    ask(&mut game, CHARGE);
    let before = snapshot(&game);
    for wrong in ["answer horse", "answer", "next", "change +1 boon"] {
        assert!(ask(&mut game, wrong).error.is_some(), "{wrong}");
        assert_eq!(snapshot(&game), before);
    }
}

#[test]
fn a_file_cut_anywhere_in_its_last_line_opens_at_the_step_before() {
    let (_folder, path) = saved(&format!("next\n{CHARGE}\nanswer rider"));
    let whole = fs::read(&path).unwrap();
    let last_line = whole[..whole.len() - 1].iter().rposition(|byte| *byte == b'\n').unwrap() + 1;
    for length in (last_line + 1..whole.len() - 1).step_by(97) {
        fs::write(&path, &whole[..length]).unwrap();
        let Opened { mut game, notices, .. } = resume(&path).unwrap();
        assert_eq!((open_key(&game).unwrap().as_str(), notices.len()), ("Spearman receive", 1));
        ask(&mut game, "answer rider");
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
}

#[test]
fn a_file_that_has_been_through_an_editor_still_opens() {
    let (_folder, path) = saved("next\nnext");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))).unwrap();
    play(&mut resume(&path).unwrap().game, "next");
    assert_eq!(resume(&path).unwrap().game.round(), 4);
}

#[test]
fn damage_in_the_middle_is_reported_and_left_alone() {
    let (_folder, path) = saved("note one\nnote two\nnote three");
    let text = fs::read_to_string(&path).unwrap();
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let without_one = [lines[0], lines[1], lines[3]].concat();
    let run_together = [lines[0], lines[1], lines[2].trim_end(), lines[3]].concat();
    let mut zeroed = text.clone();
    let end = text.len() - lines[3].len();
    zeroed.replace_range(end - 30..end + 30, &"\0".repeat(60));
    for damaged in [text.replace("two", "too"), without_one, run_together, zeroed] {
        fs::write(&path, &damaged).unwrap();
        assert_eq!(resume(&path).err().unwrap().error().unwrap().line(), Some(3));
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

#[test]
fn a_last_line_that_was_whole_once_is_damaged_and_not_torn() {
    let (_folder, path) = saved("next");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, format!("{},}}", text.strip_suffix("}\n").unwrap())).unwrap();
    assert_eq!(resume(&path).err().unwrap().error().unwrap().line(), Some(2));
}

#[test]
fn a_newer_format_is_turned_away() {
    let (_folder, path) = saved("next");
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replacen(r#""format":1"#, r#""format":2"#, 1),
    )
    .unwrap();
    assert!(resume(&path).err().unwrap().to_string().contains("newer destrier"));
}

#[test]
fn one_program_writes_and_others_may_read_or_copy() {
    let (folder, path) = saved("next");
    let _playing = resume(&path).unwrap();
    assert!(matches!(resume(&path), Err(SessionError::Busy(_))));
    assert_eq!(crate::on_disk().open(&path).unwrap().game.round(), 2);

    let copying =
        Opening { saving: Saving::As(folder.path().join("copy.jsonl")), ..crate::on_disk() };
    play(&mut copying.open(&path).unwrap().game, "next");
    assert_eq!(crate::on_disk().open(&path).unwrap().game.round(), 2);
    assert!(copying.example("marta").err().unwrap().to_string().contains("already there"));
}

#[test]
fn cancel_says_whether_the_command_stands() {
    let mut game = example("marta", 1);
    for (script, told) in
        [("Marta charge Spearman", "dropped"), ("reopen", "kept the first answers")]
    {
        ask(&mut game, script);
        let cancelled = format!("{:?}", ask(&mut game, "cancel").steps);
        assert!(cancelled.contains(told), "{cancelled}");
        ask(&mut game, WHOLE_CHARGE);
    }
}
