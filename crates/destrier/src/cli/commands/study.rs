//! `odds`, `simulate`, `advise` and `roll`, none of which changes a fight.

use std::path::Path;

use destrier_engine::{InputError, TacticsKind};
use destrier_files::{NATIVE, fresh_seed};
use destrier_referee::{
    Exactness, Findings, Saving, Study, Trials, Weighing, pool_odds, roll_pool,
};
use destrier_session::SessionError;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::args::{Common, OddsArgs, OutputFiles, SimulateArgs};
use crate::show::{self, Page};
use crate::{CliResult, ExitStatus, files, screen};

pub fn odds(args: &OddsArgs, common: &Common) -> CliResult {
    args.outputs.check(common)?;
    let findings = match args.fight.as_ref().zip(args.script.as_ref()) {
        Some((fight, script)) => {
            let defaults = Exactness::DEFAULT;
            let exactness = Exactness {
                repeat: args.repeat,
                fractions: args.fractions,
                budget: args.budget.unwrap_or(defaults.budget),
                seed: common.seed.unwrap_or(defaults.seed),
                ..defaults
            };
            Findings::of(&study(fight, common)?.odds(&files::read_script(script)?, exactness)?)
        }
        None => pool_odds(&args.pool.join(" "), args.fractions, NATIVE)?,
    };
    args.outputs.deliver(&findings, common)
}

pub fn simulate(args: &SimulateArgs, common: &Common) -> CliResult {
    args.outputs.check(common)?;
    let study = study(&args.fight, common)?;
    let script = args.script.as_deref().map(files::read_script).transpose()?;
    let runs = args.vary.as_ref().map_or(Ok(1), |vary| study.sweep_length(vary))?;

    let searches = args.tactics.iter().any(|(_, kind)| *kind == TacticsKind::Best);
    let count = args.trials.unwrap_or(if searches { 200 } else { 10_000 });
    let bar = progress_bar(count * runs as u64, "fights");
    let progress = |fights| {
        bar.inc(fights);
        true
    };
    let trials = Trials {
        threads: args.threads.unwrap_or(0),
        progress: &progress,
        tactics: &args.tactics,
        ..Trials::new(count, common.seed)
    };
    let findings = match &args.vary {
        Some(vary) => study.sweep(vary, script.as_ref(), trials),
        None => study.simulate(script.as_ref(), trials).map(|odds| Findings::of(&odds)),
    };
    bar.finish_and_clear();
    args.outputs.deliver(&findings?, common)
}

pub fn advise(fight: &Path, name: &str, common: &Common) -> CliResult {
    let advice = study(fight, common)?.advise_ahead(name, Weighing::FULL)?;
    common.reply(|| json!(advice), || show::advice::of(&advice, usize::MAX))
}

pub fn roll(pool: &str, common: &Common) -> CliResult {
    let check = roll_pool(pool, common.seed.unwrap_or_else(fresh_seed))?;
    let document = || {
        let mut document = json!(check);
        if let Some(fields) = document.as_object_mut() {
            fields.retain(|key, _| !["who", "check", "target", "ledger"].contains(&key.as_str()));
        }
        document
    };
    common.reply(document, || show::story::lone_roll(&check))
}

fn study(fight: &Path, common: &Common) -> Result<Study, SessionError> {
    Ok(Study::of(&common.open(fight, Saving::Never)?.game, NATIVE))
}

/// Makes a progress bar, which draws on standard error if that is a terminal.
pub fn progress_bar(count: u64, of: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{wide_bar}} {{human_pos}} of {{human_len}} {of}, {{eta}} left"
    ));
    ProgressBar::new(count).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A kind of file that findings can be written as.
struct OutputFormat {
    name: &'static str,
    write: fn(&Findings) -> String,
    /// Tells whether a file with this start was written by `write`.
    wrote: fn(&str) -> bool,
}

const SVG: OutputFormat =
    OutputFormat { name: "chart", write: Findings::svg, wrote: Findings::is_svg };
const CSV: OutputFormat =
    OutputFormat { name: "sheet of odds", write: Findings::csv, wrote: Findings::is_csv };

impl OutputFiles {
    fn wanted(&self) -> impl Iterator<Item = (&Path, OutputFormat)> {
        let formats = [(&self.svg, SVG), (&self.csv, CSV)];
        formats.into_iter().filter_map(|(path, format)| Some((path.as_deref()?, format)))
    }

    /// Checks the output files, so that a mistake is refused before the slow work begins.
    fn check(&self, common: &Common) -> Result<(), SessionError> {
        let printed = self.wanted().filter(|(path, ..)| files::is_standard(path)).count();
        if printed + usize::from(common.json) > 1 {
            return Err(InputError::new(
                "only one of --json, --svg - and --csv - can have standard output",
            )
            .into());
        }
        if self.svg.is_some() && self.svg == self.csv {
            return Err(InputError::new("--svg and --csv need a file each").into());
        }
        for (path, format) in self.wanted().filter(|(path, _)| !files::is_standard(path)) {
            files::must_be_replaceable(path, format.name, format.wrote)?;
        }
        Ok(())
    }

    fn deliver(&self, findings: &Findings, common: &Common) -> CliResult {
        // A file may have appeared during a long simulation.
        self.check(common)?;
        let mut printed = None;
        for (path, OutputFormat { write, .. }) in self.wanted() {
            if files::is_standard(path) {
                printed = Some(write(findings));
            } else {
                files::replace(path, &write(findings))?;
                screen::aside(&Page::of(&format!("Wrote {}.", path.display())));
            }
        }
        match printed {
            Some(text) => screen::file(&text).map(|()| ExitStatus::DONE),
            None => common.reply(|| findings.json.clone(), || show::findings::of(findings)),
        }
    }
}
