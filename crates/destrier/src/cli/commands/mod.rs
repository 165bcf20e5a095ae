//! The subcommands.

mod check;
mod import;
mod print;
mod recover;
mod reference;
pub mod run;
mod serve;
mod study;
mod tournament;

use std::path::Path;

use destrier_engine::InputError;
use destrier_files::Disk;
use destrier_referee::{Opened, Opening, Saving};
use destrier_session::{SessionError, Store};
use serde::Serialize;
use serde_json::{Value, json};

use crate::args::{CliCommand, Common, FightArgs, Hosting, ServeArgs};
use crate::show::{self, Page};
use crate::{CliResult, ExitStatus, files, prompt, screen};

pub fn perform(command: Option<CliCommand>, hosting: Hosting, common: &Common) -> CliResult {
    let Some(command) = command else {
        return serve::serve(&ServeArgs { hosting, ..ServeArgs::default() }, common);
    };
    if hosting != Hosting::default() {
        return Err(InputError::new(
            "--port, --lan, --host and --no-open go after `serve`, or alone",
        )
        .into());
    }
    match command {
        CliCommand::Serve(args) => serve::serve(&args, common),
        CliCommand::Play(_) if common.json => {
            Err(InputError::new("the prompt has no JSON; `run --ask --json` plays the same way")
                .into())
        }
        CliCommand::Play(table) => prompt::play(&table, common),
        CliCommand::Run(args) => run::run(&args, common),
        CliCommand::Odds(args) => study::odds(&args, common),
        CliCommand::Roll { pool } => study::roll(&pool.join(" "), common),
        CliCommand::Simulate(args) => study::simulate(&args, common),
        CliCommand::Tournament(args) => tournament::tournament(&args, common),
        CliCommand::Advise { fight, name } => study::advise(&fight, &name.join(" "), common),
        CliCommand::Import(args) => import::import(&args, common),
        CliCommand::Check { fight } => check::check(&fight, common),
        CliCommand::Print { fight, out } => print::print(&fight, out.as_deref(), common),
        CliCommand::Recover { fight, save } => recover::recover(&fight, &save, common),
        CliCommand::Rules(lookup) => reference::rules(&lookup, common),
        CliCommand::Catalogue(lookup) => reference::catalogue(&lookup, common),
        CliCommand::Examples { name } => reference::examples(name.as_deref(), common),
        CliCommand::New { file, ruleset } => {
            common.print_or_write(ruleset.or_first()?.starter, file.as_deref(), "play")
        }
        CliCommand::Horse(ruleset) => reference::horse(&ruleset, common),
        CliCommand::Schema => reference::schema(),
        CliCommand::Completions { shell } => reference::completions(shell, common),
    }
}

impl Common {
    pub fn opening(&self, saving: Saving) -> Opening {
        Opening { home: files::home(), saving, seed: self.seed }
    }

    pub fn open(&self, fight: &Path, saving: Saving) -> Result<Opened, SessionError> {
        let opened = self.opening(saving).open(fight)?;
        screen::warn(&opened.notices);
        Ok(opened)
    }

    fn reply<T: Serialize>(
        &self,
        json: impl FnOnce() -> T,
        page: impl FnOnce() -> Page,
    ) -> CliResult {
        if self.json { screen::json(&json()) } else { screen::say(&page()) }?;
        Ok(ExitStatus::DONE)
    }

    fn reply_with_file(&self, json: impl FnOnce() -> Value, text: &str) -> CliResult {
        if self.json { screen::json(&json()) } else { screen::file(text) }?;
        Ok(ExitStatus::DONE)
    }

    /// Prints `text`, or writes it to a new `file` that the subcommand `next` will take.
    fn print_or_write(&self, text: &str, file: Option<&Path>, next: &str) -> CliResult {
        let Some(file) = file.filter(|file| !files::is_standard(file)) else {
            return self.reply_with_file(|| json!({ "file": null, "text": text }), text);
        };
        Disk.write_new(file, text.as_bytes())?;
        let advice =
            format!("Wrote {}. Edit it, then: {}", file.display(), show::invocation(next, file));
        self.reply(|| json!({ "file": file.to_string_lossy(), "text": text }), || Page::of(&advice))
    }
}

impl FightArgs {
    pub fn saving(&self) -> Saving {
        self.save.clone().map_or(Saving::Always, Saving::As)
    }
}
