//! What the best tactics gain over the quick ones, and what a decision costs.

use destrier_engine::TacticsKind;
use destrier_files::NATIVE;
use destrier_referee::{AutoTurn, Decider, Game, Saving, Study, Trials, examples};

use crate::{Outcome, compare, fights, report, timed};

const FIGHTS: u64 = 100;

/// The examples in which each side's gain is measured. The search takes minutes for each.
const PLAYED: [&str; 5] =
    ["pike-block", "horse-archers", "toll-bridge", "steppe-archers", "night-ambush"];

pub fn measure() -> Outcome {
    let (mut gains, mut dearest) = (Vec::new(), ("", [0.0, 1.0]));
    for (name, text) in examples().map(|(_, example)| (example.name, example.text)) {
        let game = fights::start(text, Saving::Never)?;
        let study = Study::of(&game, NATIVE);
        let quick = |count| study.simulate(None, Trials::new(count, Some(1)));
        let times = compare(5, || decision(&game), || Ok(quick(3_000)?.seconds))?;
        if times[0] / times[1] > dearest.1[0] / dearest.1[1] {
            dearest = (name, times);
        }
        if !PLAYED.contains(&name) {
            continue;
        }
        for (place, (side, usual)) in quick(20_000)?.wins.into_iter().enumerate() {
            let tactics = &[(Some(side.clone()), TacticsKind::Best)];
            let odds = study.simulate(None, Trials { tactics, ..Trials::new(FIGHTS, Some(1)) })?;
            let (best, usual) = (&odds.wins[place].1, usual.value * 100.0);
            let (low, high) = best.interval(FIGHTS);
            println!(
                "  {:<36}quick {usual:3.0}%, best {:3.0}% ({:.0}–{:.0})",
                format!("{name}, {side}"),
                best.value * 100.0,
                low * 100.0,
                high * 100.0
            );
            gains.push((
                best.value * 100.0 - usual,
                best.value * (1.0 - best.value) / FIGHTS as f64,
            ));
        }
    }
    let (sum, variance) = gains.iter().fold((0.0, 0.0), |all, one| (all.0 + one.0, all.1 + one.1));
    let count = gains.len() as f64;
    println!(
        "  the mean gain: {:.1} ± {:.1} points, at least 10",
        sum / count,
        196.0 * f64::sqrt(variance) / count
    );
    report(&format!("a decision over 3,000 quick fights ({})", dearest.0), dearest.1, "at most 1");
    for ruleset in ["stable", "dark-ages"] {
        let [large, small] = [200, 20]
            .map(|fighters| fights::start(&fights::battle(ruleset, fighters), Saving::Never));
        let (large, small) = (large?, small?);
        let times = compare(5, || decision(&large), || decision(&small))?;
        report(&format!("a decision among 200 fighters, over 20 ({ruleset})"), times, "at most 15");
    }
    Ok(())
}

/// For the first fighter's first turn, on all cores.
fn decision(game: &Game) -> Outcome<f64> {
    let who = Study::of(game, NATIVE).groups().swap_remove(0).members.swap_remove(0).name;
    let mut turn = AutoTurn { who, ..AutoTurn::default() };
    let decider = Decider::new(TacticsKind::Best, 1, NATIVE);
    timed(|| Ok(game.fight().next_step(&mut turn, decider).ok_or("no command")?))
}
