//! How much longer the start screen takes with 3,000 saved fights on the disk than with 300.
//!
//! `cargo bench -p destrier-pages --bench fights`

#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

use std::fs;
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use destrier_engine::SourceText;
use destrier_files::Disk;
use destrier_pages::{App, AppOptions, Runtime, Viewer};
use destrier_referee::{FightLabel, Home, Opening, Saving, examples};
use tempfile::TempDir;

const SIZES: [usize; 2] = [300, 3_000];
const ROUNDS: usize = 51;
const MOST_RATIO: f64 = 3.0;

const PAGES: [(&str, &str); 6] = [
    ("the start screen", "/start"),
    ("older fights", "/start?from=200"),
    ("the bin", "/start?bin=1"),
    ("a search that finds many", "/start?q=marta"),
    ("one that finds one", "/start?q=session+110+of"),
    ("one that finds none", "/start?q=nobody"),
];

struct Clock;

impl Runtime for Clock {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    fn spare_threads(&self) -> usize {
        1
    }

    fn announce(&self, _: u32) {}
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, and no test may depend on the clock.
    if std::env::args().all(|argument| argument != "--bench") {
        return ExitCode::SUCCESS;
    }
    let tables = SIZES.map(table);
    println!(
        "{:<26}{:>12}{:>12}{:>8}{:>20}",
        "page", SIZES[0], SIZES[1], "ratio", "the first time"
    );
    let ratio = |name: &str, method, path| {
        // The two take turns, so that a busy machine slows both alike.
        let round = |_| tables.each_ref().map(|(app, _)| timed(app, method, path));
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        let [few, many] = [0, 1].map(|size| {
            let mut times: Vec<_> = rounds.iter().map(|round| round[size]).collect();
            times.sort();
            times[ROUNDS / 2]
        });
        let ratio = many.div_duration_f64(few);
        println!("{name:<26}{few:>12.2?}{many:>12.2?}{ratio:>8.2}{:>20.2?}", rounds[0][1]);
        ratio
    };
    let worst = PAGES.map(|(name, path)| ratio(name, "GET", path)).into_iter().fold(0.0, f64::max);
    println!("The worst ratio is {worst:.2}, and the most allowed {MOST_RATIO}.");
    println!("\nPart of a page, which is little but the search itself and has no limit:");
    ratio("the list, as one types", "POST", "/start/search?q=nobody");
    if worst <= MOST_RATIO { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The examples in turn, each three rounds in. A tenth are renamed, and a tenth are in the bin.
fn table(fights: usize) -> (App, TempDir) {
    let played = examples().map(|(_, example)| {
        let mut game = Opening::default().example(example.name).unwrap().game;
        let script = SourceText::new("script", "initiative\nnext\nnext\nnext");
        assert!(game.run(&script, Default::default()).error.is_none());
        (example.name, game.bytes().to_vec())
    });
    let played: Vec<_> = played.collect();
    let data = tempfile::tempdir().unwrap();
    let home = Home::new(Disk, Some(data.path().to_owned()));
    let (folder, mut labels) = (home.made("fights").unwrap(), Vec::new());
    for (number, (name, bytes)) in played.iter().cycle().take(fights).enumerate() {
        let file = format!("{name}-{number}.jsonl");
        fs::write(folder.join(&file), bytes).unwrap();
        let name = (number % 10 == 0).then(|| format!("Session {number} of the campaign"));
        labels.push((file, move |it: &mut FightLabel| {
            *it = FightLabel { name, binned: number % 10 == 1 }
        }));
    }
    home.relabel(labels).unwrap();
    let opening = Opening { home, saving: Saving::Always, seed: None };
    (App::new(AppOptions { opening, game: None, typed_dice: false }, None, Clock), data)
}

fn timed(app: &App, method: &str, path: &str) -> Duration {
    let (head, ()) =
        http::Request::builder().method(method).uri(path).body(()).unwrap().into_parts();
    let start = Instant::now();
    let page = app.answer(Viewer::Gm, &head, Vec::new(), Default::default());
    assert!(String::from_utf8_lossy(page.body()).contains("More fights"));
    start.elapsed()
}
