//! `play`: the interactive prompt.

mod answers;
mod complete;
mod help;
mod input;
mod menu;
mod queries;

use std::path::Path;

use destrier_engine::text::keyword;
use destrier_engine::{InputError, SourceText};
use destrier_referee::{Game, Opened};
use destrier_session::Asking;
use destrier_session::{RunOptions, ScriptRun, SessionError};

use crate::args::{Common, FightArgs};
use crate::show::changes::Snapshot;
use crate::show::story::{self, Narrator};
use crate::show::{self, Page, picture};
use crate::{CliResult, ExitStatus, screen};
use complete::Lexicon;
use input::LineReader;
use queries::Query;

/// How many of its last commands a resumed fight shows.
const RECAP: usize = 3;

pub fn play(table: &FightArgs, common: &Common) -> CliResult {
    let home = crate::files::home();
    let mut input = LineReader::new(&home);
    let (opened, fight) = match &table.fight {
        Some(fight) => (common.open(fight, table.saving())?, fight.clone()),
        None => match menu::pick(&home, &mut input, |fight| common.open(fight, table.saving()))? {
            Some(picked) => picked,
            None => return Ok(ExitStatus::DONE),
        },
    };
    screen::say(&greeting(&opened, &fight))?;
    let asking = Asking { typed_dice: common.typed_dice(), everything: true };
    let options = RunOptions { asking, loose: true, exports: Some(&destrier_files::Disk) };
    Prompt { game: opened.game, options, narrator: Narrator::default(), status: ExitStatus::DONE }
        .run(&mut input)
}

fn greeting(Opened { game, resumed, .. }: &Opened, fight: &Path) -> Page {
    let mut page = picture::of(game);
    if let Some(path) = game.path() {
        page.gap().hint(0, &format!("Saved as you go in {}", path.display()));
    }
    page.hint(0, "`help` lists the commands, Tab completes them, and `quit` leaves.");
    let named = |name| !fight.is_file() && keyword(name) == keyword(&fight.to_string_lossy());
    if let Some((_, example)) =
        destrier_referee::examples().find(|(_, example)| named(example.name))
    {
        page.line(0, &show::rules::inline(&format!("Try `{}`", example.opening)));
    }
    if *resumed && game.accounts().len() > 0 {
        page.gap().heading("Where you left off");
        for account in game.accounts().skip(game.accounts().len().saturating_sub(RECAP)) {
            page.append(&story::step(account));
        }
    }
    if let Some(open) = game.open() {
        page.gap().command(&open.so_far.command);
    }
    page
}

struct Prompt {
    game: Game,
    options: RunOptions,
    narrator: Narrator,
    /// The exit status, which is a failure while the last command couldn't be saved.
    status: ExitStatus,
}

impl Prompt {
    fn run(mut self, input: &mut LineReader) -> CliResult {
        screen::say(&self.question())?;
        loop {
            if self.game.open().is_none() {
                screen::say("\n")?;
            }
            let Some(line) = input.read(|| Lexicon::of(&self.game))? else { break };
            if self.game.open().is_none() {
                input.remember(&line);
            }
            let reply = match Query::parse(&line, &self.game) {
                Some(Query::Quit) => break,
                Some(query) => query.answer(&self.game).map(|page| self.with_reminder(page)),
                None => self.obey(&line),
            };
            screen::warn(&self.game.take_notices());
            match reply {
                Ok(page) => screen::say(&page)?,
                Err(error) => screen::aside(&self.complaint(&error)),
            }
        }
        if self.game.is_saved() {
            self.game.save()?;
            screen::warn(&self.game.take_notices());
        }
        if let Some(path) = self.game.path().filter(|_| self.game.is_saved()) {
            screen::say(&Page::of(&format!("To go on: {}", show::invocation("play", path))))?;
        }
        Ok(self.status)
    }

    /// Plays a command, or answers the open question.
    fn obey(&mut self, line: &str) -> Result<Page, SessionError> {
        let command = match self.game.open() {
            Some(open) => answers::command_for(line, &open.pending, self.options.asking.typed_dice),
            None => Some(line.to_owned()),
        };
        let Some(command) = command else { return Ok(self.with_reminder(Page::default())) };
        let (before, done) = (Snapshot::of(&self.game), self.game.accounts().len());
        let revision = self.game.revision();
        let was_asking = self.game.open().is_some();
        let read = self.game.fight().read(&self.game.encounter().catalogue, &command, true);
        let is_auto = read.is_ok_and(|command| command.auto.is_some());
        let ScriptRun { steps, error, .. } =
            self.game.run(&SourceText::new("prompt", command), self.options);
        match error {
            Some(error @ SessionError::Input(_)) => return Err(error),
            Some(error) => {
                self.status = ExitStatus::of(&error);
                return Err(error);
            }
            None if self.game.revision() == revision => {}
            None => self.status = ExitStatus::DONE,
        }

        let mut page = Page::default();
        // `undo` and similar commands return accounts that aren't among the fight's.
        let finished = self.game.accounts().nth(done);
        // Nobody typed the computer's commands, so they are shown.
        let was_played = finished.is_some() && self.game.was_auto();
        for (nth, account) in steps.iter().enumerate() {
            if was_played && !account.verb.is_empty() && (nth > 0 || !was_asking) {
                page.gap().command(&account.command);
            }
            let narrator = if finished == Some(account) {
                &mut self.narrator
            } else {
                &mut Narrator::default()
            };
            page.append(&narrator.tell(account));
        }
        if finished.is_some() {
            self.narrator = Narrator::default();
        }
        let news = before.changes(&self.game);
        if !news.is_empty() {
            page.gap().append(&news);
        }
        if let Some(open) = self.game.open().filter(|_| is_auto || was_played) {
            page.gap().command(&open.so_far.command);
        }
        page.append(&self.question());
        Ok(page)
    }

    /// Draws the open question, if there is one, and how to answer it.
    fn question(&mut self) -> Page {
        let Some(open) = self.game.open() else {
            self.narrator = Narrator::default();
            return Page::default();
        };
        let mut page = self.narrator.ask(open);
        page.hint(2, &answers::how(&open.pending, self.options.asking.typed_dice));
        page
    }

    fn with_reminder(&self, mut page: Page) -> Page {
        if let Some(open) = self.game.open() {
            let how = answers::how(&open.pending, self.options.asking.typed_dice);
            page.hint(
                0,
                &format!(
                    "`{}` is waiting. {how} `cancel` drops the command.",
                    story::key(&open.pending.check)
                ),
            );
        }
        page
    }

    fn complaint(&self, error: &SessionError) -> Page {
        let mut page = show::error::at_prompt(error);
        match error {
            SessionError::Input(InputError { rule: Some(rule), forcible, .. }) => {
                let force = if *forcible { "; `force COMMAND` overrules it" } else { "" };
                page.hint(0, &format!("`rules {rule}` explains{force}."))
            }
            SessionError::Input(_) => &mut page,
            _ => page.hint(0, "Nothing has changed. Fix that, and type the command again."),
        };
        self.with_reminder(page)
    }
}
