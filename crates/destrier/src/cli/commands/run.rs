//! `run`: plays a script.

use destrier_files::Disk;
use destrier_referee::{Game, Saving};
use destrier_session::Asking;
use destrier_session::{RunOptions, ScriptRun};

use crate::args::{self, Common};
use crate::show::{self, Page, story};
use crate::{CliResult, ExitStatus, files, screen};

pub fn run(args: &args::RunArgs, common: &Common) -> CliResult {
    // The script goes first, so that a wrong one starts no saved fight.
    let script = args.script.as_deref().map(files::read_script).transpose()?;
    let saving = args.save.clone().map_or(Saving::InPlace, Saving::As);
    let mut game = common.open(&args.fight, saving)?.game;
    let asking = Asking { typed_dice: common.typed_dice(), everything: args.ask };
    let options = RunOptions { asking, loose: false, exports: Some(&Disk) };
    let run = script.map(|script| game.run(&script, options)).unwrap_or_default();
    screen::warn(&game.take_notices());

    common.reply(|| game.report(&run), || page(&game, &run))?;
    if let Some(error) = &run.error {
        screen::aside(&show::error::in_file(error));
        return Ok(ExitStatus::of(error));
    }
    if game.open().is_some() {
        screen::aside(&how_to_go_on(&game, &run));
        return Ok(ExitStatus::QUESTION_OPEN);
    }
    Ok(ExitStatus::DONE)
}

fn page(game: &Game, run: &ScriptRun) -> Page {
    let mut page = Page::default();
    for account in &run.steps {
        page.append(&story::step(account)).gap();
    }
    // After a refusal the error matters most, and the map would push the log out of sight.
    if run.error.is_none() {
        page.append(&show::picture::of(game));
    }
    if let Some(open) = game.open() {
        page.gap().command(&open.so_far.command).append(&story::Narrator::default().ask(open));
    }
    page
}

fn how_to_go_on(game: &Game, run: &ScriptRun) -> Page {
    let mut page = Page::default();
    let Some(open) = game.open() else { return page };
    let key = story::key(&open.pending.check);
    page.text(&format!("Stopped: `{key}` has no answer."));
    if let Some(line) = run.unplayed {
        page.text(&format!("Line {line} of the script, and all after it, was not played."));
    }
    page.text(&match game.path() {
        Some(path) => format!(
            "The question is saved. Go on with a script that starts with `answer TEXT`, `roll` or \
             `cancel`, or at the prompt: {}",
            show::invocation("play", path)
        ),
        None => format!(
            "Put `{key}: ANSWER` under `{}` and run the script again, or keep the question open \
             with --save FILE.",
            open.so_far.command
        ),
    });
    page
}
