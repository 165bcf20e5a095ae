//! The `destrier` program. It reads arguments and draws; the referee does all the rest.

mod args;
mod commands;
mod files;
mod prompt;
mod screen;
mod show;

use std::process::ExitCode;

use clap::Parser;
use destrier_engine::InputError;
use destrier_session::SessionError;
use serde_json::json;

use args::{Cli, CliCommand};

/// The exit status of a subcommand that has printed all its output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct ExitStatus(u8);

impl ExitStatus {
    const DONE: Self = Self(0);
    const QUESTION_OPEN: Self = Self(3);

    fn of(error: &SessionError) -> Self {
        Self(error.status())
    }
}

type CliResult = Result<ExitStatus, SessionError>;

fn main() -> ExitCode {
    survive_size_limits();
    let ExitStatus(status) = match Cli::try_parse() {
        Ok(Cli { common, hosting, command }) => {
            let is_run = matches!(command, Some(CliCommand::Run(_)));
            commands::perform(command, hosting, &common)
                .unwrap_or_else(|error| fail(&error, common.json, is_run))
        }
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => refuse_arguments(&error),
    };
    status.into()
}

/// With `--json` even an error is one document, and `run` keeps the shape of its own.
fn fail(error: &SessionError, json: bool, is_run: bool) -> ExitStatus {
    screen::aside(&show::error::in_file(error));
    if json {
        let mut document =
            if is_run { destrier_session::RunDocument::default().to_json() } else { json!({}) };
        document["error"] = error.to_json();
        // The error has been told already, and may be that nothing can be written.
        let _ = screen::json(&document);
    }
    ExitStatus::of(error)
}

fn refuse_arguments(error: &clap::Error) -> ExitStatus {
    let given = |word: &str| std::env::args_os().skip(1).any(|argument| argument == word);
    let text = error.render().to_string();
    let (message, advice) = text.split_once("\n\n").unwrap_or((&text, ""));
    let words: Vec<_> = message.trim_start_matches("error:").split_whitespace().collect();
    let status = fail(&InputError::new(words.join(" ")).into(), given("--json"), given("run"));
    screen::aside(&format!("\n{}", screen::printable_lines(advice)));
    status
}

/// Unix kills a program that writes past its limit on file size, unless it catches the signal.
/// Then the write fails as on a full disk.
fn survive_size_limits() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}
