//! Mangled input gets an answer or an error, never a panic or a hang.
//!
//! `DESTRIER_FUZZ_SECONDS=180 cargo test -p destrier-referee fuzz` keeps each going for so long.

use std::time::{Duration, Instant};

use destrier_engine::SourceText;
use destrier_referee::{Exactness, Opening, Saving, Trials, examples, pool_odds, roll_pool};
use destrier_session::RunOptions;

use crate::random_player::RandomPlayer;
use crate::study;
use crate::{ask, example, run, seeded, snapshot};

const ODDITIES: &[&str] = &[
    "",
    " ",
    "\"",
    "'",
    "“",
    "#",
    ":",
    ",",
    "[",
    "]",
    "{",
    "}",
    "=",
    ".",
    "+",
    "-",
    "\n",
    "\n  ",
    "\t",
    "\0",
    "\u{1b}",
    "é",
    "İ",
    "ß",
    "騎",
    "🐎",
    "\u{301}",
    "0",
    "1",
    "2",
    "-1",
    "100",
    "255",
    "256",
    "999",
    "32767",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "99999999999999999999",
    "1e9",
    "null",
    "true",
    "none",
    "roll",
    "?",
    "d10",
];

/// Tries `usual` cases, or as many as fit in `DESTRIER_FUZZ_SECONDS`. Most must be turned down, and
/// some taken, or the mangling isn't reaching the parser's insides.
fn fuzz(usual: u64, mut case: impl FnMut(&mut RandomPlayer) -> bool) {
    let seconds =
        std::env::var("DESTRIER_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let seeds = (0..).take_while(|seed| *seed < usual || Instant::now() < end);
    let taken: Vec<_> = seeds.map(|seed| case(&mut RandomPlayer::new(seed))).collect();
    println!("{} cases", taken.len());
    assert!(taken.contains(&true) && taken.contains(&false));
}

fn mangle(player: &mut RandomPlayer, text: &str) -> String {
    let mut parts: Vec<String> = Vec::new();
    for c in text.chars() {
        match parts
            .last_mut()
            .filter(|part| c.is_alphanumeric() && part.ends_with(char::is_alphanumeric))
        {
            Some(word) => word.push(c),
            None => parts.push(c.to_string()),
        }
    }
    parts.push(String::new());
    for _ in 0..=player.0.below(3) {
        // Numbers get more than their share, since a changed one most often still parses.
        let numbers: Vec<_> =
            (0..parts.len()).filter(|at| parts[*at].parse::<u32>().is_ok()).collect();
        let at = if player.one_in(2) {
            player.pick(&numbers)
        } else {
            player.0.below(parts.len() as u32) as usize
        };
        parts[at] = match player.0.below(4) {
            0 => player.pick(&parts),
            1 => parts[at].clone() + player.pick(ODDITIES),
            2 => player.0.below(12).to_string(),
            _ => player.pick(ODDITIES).to_owned(),
        };
    }
    parts.concat()
}

fn any_example(player: &mut RandomPlayer) -> &'static destrier_engine::Example {
    player.0.pick(&examples().collect::<Vec<_>>()).unwrap().1
}

#[test]
fn commands() {
    fuzz(20, |player| {
        let mut game = example(any_example(player).name, 1);
        let mut taken = false;
        for _ in 0..60 {
            let command = player.command(&game);
            let script = SourceText::new("script", mangle(player, &command));
            let exactness = Exactness { budget: 2_000, trials: 100, ..Exactness::DEFAULT };
            if player.one_in(40) {
                let _ = study(&game).odds(&script, exactness);
            }
            taken = game
                .run(&script, RunOptions { loose: player.one_in(2), ..RunOptions::default() })
                .error
                .is_none();
            run(&mut game, "cancel");
        }
        taken
    });
}

#[test]
fn answers() {
    fuzz(40, |player| {
        let start = any_example(player);
        let (mut game, mut taken) = (example(start.name, 1), false);
        for _ in 0..30 {
            ask(&mut game, start.opening);
            let Some(open) = game.open() else { break };
            let answer = format!(
                "[{}] {}",
                player.pick(&open.pending.keypad.changes),
                player.answer(&game).replace("answer ", "")
            );
            taken = ask(&mut game, &format!("answer {}", mangle(player, &answer))).error.is_none();
        }
        taken
    });
}

#[test]
fn pools() {
    const POOLS: &[&str] = &[
        "2y1g1b1r2p1k",
        "2 proficiency 1 boost, 3 difficulty",
        "7d10 diff 6 specialty willpower",
        "yygp",
    ];
    fuzz(1_000, |player| {
        let pool = player.pick(POOLS);
        let pool = mangle(player, pool);
        assert_eq!(
            roll_pool(&pool, 1).is_ok(),
            pool_odds(&pool, false, destrier_files::NATIVE).is_ok(),
            "{pool}"
        );
        roll_pool(&pool, 1).is_ok()
    });
}

#[test]
fn encounters() {
    fuzz(150, |player| {
        let start = any_example(player);
        let text =
            if player.one_in(2) { start.text.to_owned() } else { example(start.name, 1).export() };
        let opened = seeded(1).text(&SourceText::new("fight.toml", mangle(player, &text)));
        opened.map_err(|error| error.to_string()).is_ok_and(|mut opened| {
            run(&mut opened.game, start.opening);
            snapshot(&opened.game).is_object()
        })
    });
}

/// Checksums catch nearly all damage before parsing, so this repairs them after the mangling.
#[test]
fn saved_fights() {
    fuzz(60, |player| {
        let (folder, start) = (tempfile::tempdir().unwrap(), any_example(player));
        let opening =
            Opening { home: crate::home_at(folder.path()), saving: Saving::Always, seed: Some(1) };
        let mut game = opening.example(start.name).unwrap().game;
        run(&mut game, &format!("{}\nnext\nundo", start.opening));

        let text = std::fs::read_to_string(game.path().unwrap()).unwrap();
        let bodies: Vec<_> =
            text.lines().map(|line| line.rsplit_once(",\"sum\":").unwrap().0).collect();
        let (mut sum, mut file, victim) =
            (crc32fast::Hasher::new(), String::new(), player.0.below(2) as usize);
        for (index, body) in bodies.into_iter().enumerate() {
            let (told, state) = body.split_at(if player.one_in(4) {
                0
            } else {
                body.rfind("\"turn\":").unwrap_or(0)
            });
            let body = if index == victim {
                told.to_owned() + &mangle(player, state)
            } else {
                body.to_owned()
            };
            sum.update(body.as_bytes());
            file += &format!("{body},\"sum\":\"{:08x}\"}}\n", sum.clone().finalize());
        }
        opening.bytes("fight.jsonl", file.as_bytes()).is_ok_and(|opened| {
            let mut game = crate::on_disk().open(opened.game.path().unwrap()).unwrap().game;
            let _ = study(&game).simulate(None, Trials { threads: 1, ..Trials::new(1, Some(1)) });
            for _ in 0..20 {
                let command = player.command(&game);
                run(&mut game, &command);
            }
            snapshot(&game).is_object()
        })
    });
}
