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

use crate::args::{Command, Common, Hosting, Serve, Table};
use crate::show::{self, Page};
use crate::{Outcome, Status, files, prompt, screen};

pub fn perform(command: Option<Command>, hosting: Hosting, common: &Common) -> Outcome {
    let Some(command) = command else {
        return serve::serve(&Serve { hosting, ..Serve::default() }, common);
    };
    if hosting != Hosting::default() {
        return Err(InputError::new(
            "--port, --lan, --host and --no-open go after `serve`, or alone",
        )
        .into());
    }
    match command {
        Command::Serve(args) => serve::serve(&args, common),
        Command::Play(_) if common.json => {
            Err(InputError::new("the prompt has no JSON; `run --ask --json` plays the same way")
                .into())
        }
        Command::Play(table) => prompt::play(&table, common),
        Command::Run(args) => run::run(&args, common),
        Command::Odds(args) => study::odds(&args, common),
        Command::Roll { pool } => study::roll(&pool.join(" "), common),
        Command::Simulate(args) => study::simulate(&args, common),
        Command::Tournament(args) => tournament::tournament(&args, common),
        Command::Advise { fight, name } => study::advise(&fight, &name.join(" "), common),
        Command::Import(args) => import::import(&args, common),
        Command::Check { fight } => check::check(&fight, common),
        Command::Print { fight, out } => print::print(&fight, out.as_deref(), common),
        Command::Recover { fight, save } => recover::recover(&fight, &save, common),
        Command::Rules(lookup) => reference::rules(&lookup, common),
        Command::Catalogue(lookup) => reference::catalogue(&lookup, common),
        Command::Examples { name } => reference::examples(name.as_deref(), common),
        Command::New { file, ruleset } => {
            common.hand_over(ruleset.or_first()?.starter, file.as_deref(), "play")
        }
        Command::Horse(ruleset) => reference::horse(&ruleset, common),
        Command::Schema => reference::schema(),
        Command::Completions { shell } => reference::completions(shell, common),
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
    ) -> Outcome {
        if self.json { screen::json(&json()) } else { screen::say(&page()) }?;
        Ok(Status::DONE)
    }

    fn reply_with_file(&self, json: impl FnOnce() -> Value, text: &str) -> Outcome {
        if self.json { screen::json(&json()) } else { screen::file(text) }?;
        Ok(Status::DONE)
    }

    /// Prints `text`, or writes it to a new `file` that the subcommand `next` will take.
    fn hand_over(&self, text: &str, file: Option<&Path>, next: &str) -> Outcome {
        let Some(file) = file.filter(|file| !files::is_standard(file)) else {
            return self.reply_with_file(|| json!({ "file": null, "text": text }), text);
        };
        Disk.write_new(file, text.as_bytes())?;
        let advice =
            format!("Wrote {}. Edit it, then: {}", file.display(), show::invocation(next, file));
        self.reply(|| json!({ "file": file.to_string_lossy(), "text": text }), || Page::of(&advice))
    }
}

impl Table {
    pub fn saving(&self) -> Saving {
        self.save.clone().map_or(Saving::Always, Saving::As)
    }
}
