//! Every speed figure in the manual, each as a ratio within one run.
//!
//! `cargo bench -p destrier --bench speed [-- odds|simulation|field|search|auto|traits|growth|imports]`

mod auto;
mod field;
mod fights;
mod growth;
mod imports;
mod odds;
mod search;
mod simulation;
mod traits;

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts = [
        ("odds", odds::measure as fn() -> Outcome),
        ("simulation", simulation::measure),
        ("field", field::measure),
        ("search", search::measure),
        ("auto", auto::measure),
        ("traits", traits::measure),
        ("growth", growth::measure),
        ("imports", imports::measure),
    ];
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            measure()?;
        }
    }
    Ok(())
}

fn workload(file: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("benches/workloads").join(file)
}

fn run(command: &mut Command) -> Outcome {
    command.status()?.success().then_some(()).ok_or_else(|| format!("{command:?} failed").into())
}

/// The median seconds of two things, which take turns so that a busy moment slows both.
fn compare(
    runs: usize,
    mut one: impl FnMut() -> Outcome<f64>,
    mut other: impl FnMut() -> Outcome<f64>,
) -> Outcome<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        times[0].push(one()?);
        times[1].push(other()?);
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[runs / 2]
    }))
}

fn timed<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<f64> {
    let began = Instant::now();
    std::hint::black_box(work()?);
    Ok(began.elapsed().as_secs_f64())
}

/// Prints the first time over the second.
fn report(what: &str, [one, other]: [f64; 2], target: &str) {
    println!(
        "  {what:<58}{:>7.2}×  {target:<14}({:.4} ms, {:.4} ms)",
        one / other,
        one * 1e3,
        other * 1e3
    );
}
