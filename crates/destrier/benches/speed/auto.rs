//! The program's turn for a whole side, as that side grows tenfold.

use destrier_notation::Instruction;
use destrier_referee::Saving;
use destrier_session::RunOptions;

use crate::{Outcome, compare, fights, report, timed};

pub fn measure() -> Outcome {
    for ruleset in ["stable", "dark-ages"] {
        for (tactics, runs) in [("quick", 9), ("best", 3)] {
            let auto = |fighters| {
                let mut game = fights::start(&fights::battle(ruleset, fighters), Saving::Never)?;
                let command = Instruction::new(format!("auto riders {tactics}"));
                timed(|| Ok(game.obey(&command, RunOptions::default())?))
            };
            report(
                &format!("a side of 100 over a side of 10, by {tactics} ({ruleset})"),
                compare(runs, || auto(200), || auto(20))?,
                "at most 15",
            );
        }
    }
    Ok(())
}
