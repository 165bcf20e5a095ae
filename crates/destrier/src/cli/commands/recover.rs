//! `recover`: copies the undamaged part of a saved fight.

use std::path::Path;

use destrier_engine::text::counted;
use destrier_referee::Saving;
use destrier_session::MOST_BYTES;
use serde_json::json;

use crate::args::Common;
use crate::show::{self, Page};
use crate::{CliResult, files, screen};

pub fn recover(fight: &Path, copy: &Path, common: &Common) -> CliResult {
    let (name, bytes) = (fight.display().to_string(), files::read_start(fight, MOST_BYTES)?);
    let (opened, damage) = common.opening(Saving::As(copy.into())).recover(&name, &bytes)?;
    screen::warn(&opened.notices);
    let (steps, round) = (opened.game.accounts().len(), opened.game.round());
    let json = || {
        let (file, line) = (copy.to_string_lossy(), damage.as_ref().map(|damage| damage.line));
        json!({ "file": file, "steps": steps, "round": round, "damaged_line": line, "error": null })
    };
    common.reply(json, || {
        let mut page = Page::of(&match &damage {
            Some(damage) => format!("{name} is damaged at line {}: {}.", damage.line, damage.why),
            None => format!("{name} has no damaged line."),
        });
        let steps = counted(steps, "step", "steps");
        page.text(&format!("{} has {steps}, up to round {round}.", copy.display()));
        page.text(&format!("To go on: {}", show::invocation("play", copy)));
        page
    })
}
