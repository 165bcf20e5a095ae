//! A fight being played: commands go in, and each update is saved before it counts.

use std::collections::HashMap;
use std::path::Path;
use std::slice;
use std::sync::Arc;

use crate::{AnyCommand, AnyFight, Asking, Open, Played, StepRequest};
use destrier_analysis::Host;
use destrier_encounter::{Catalogue, Encounter};
use destrier_engine::forms::Kind;
use destrier_engine::report::Account;
use destrier_engine::{InputError, SourceText, TacticsKind, limits};
use destrier_notation::{Answer, Instruction, read_script};
use serde_json::Value;

use crate::auto::Paused;
use crate::control::HistoryCommand;
use crate::format::{Lines, SavedQuestion, SavedStep, Update};
use crate::routing::Routing;
use crate::timeline::{Ending, Timeline};
use crate::{
    FORMAT, FileDamage, RunDocument, SaveFile, SaveHeader, SavedFight, SessionError, Store,
};

/// The settings for reading and playing commands.
#[derive(Debug, Clone, Copy, Default)]
pub struct RunOptions {
    pub asking: Asking,
    /// Whether names may be abbreviated.
    pub loose: bool,
    /// Where `export` may write the file that it names, if anywhere.
    pub exports: Option<&'static dyn Store>,
}

/// The result of a script. Its finished commands are kept, however it ended.
#[derive(Debug, Default)]
pub struct ScriptRun {
    /// Every finished step, including `undo`, `redo` and the steps that were undone.
    pub steps: Vec<Account>,
    pub error: Option<SessionError>,
    /// The line of the first command that an open question kept from being played.
    pub unplayed: Option<usize>,
    /// The number of commands run so far, if the last is an `auto` that has paused.
    pub paused_after: Option<usize>,
}

pub struct Session {
    pub(crate) fight: Box<dyn AnyFight>,
    /// The host whose threads the computer's tactics search on.
    pub(crate) host: Host,
    /// The sides that the computer plays, by their folded names.
    pub(crate) computer_sides: HashMap<String, TacticsKind>,
    /// Whether a long `auto` pauses.
    pub(crate) pauses: bool,
    pub(crate) paused: Option<Paused>,
    pub(crate) routing: Routing,
    encounter: Arc<Encounter>,
    pub(crate) timeline: Timeline,
    /// The whole saved fight, from which a lost file is made again.
    lines: Lines,
    file: Option<SaveFile>,
    seed: u64,
}

impl Session {
    /// Starts a fight, which is in no file until `save_in`.
    pub fn start(
        fight: Box<dyn AnyFight>,
        encounter: Encounter,
        seed: u64,
    ) -> Result<Self, InputError> {
        let mut lines = Lines::default();
        lines.push(&SaveHeader::new(&*fight, &encounter, seed))?;
        let timeline = Timeline::default();
        Ok(Self::new(fight, encounter, timeline, lines, seed))
    }

    fn new(
        fight: Box<dyn AnyFight>,
        encounter: Encounter,
        timeline: Timeline,
        lines: Lines,
        seed: u64,
    ) -> Self {
        let (encounter, computer_sides) = (encounter.into(), HashMap::new());
        let routing = Routing::default();
        Self {
            fight,
            host: Host::BARE,
            computer_sides,
            pauses: false,
            paused: None,
            routing,
            encounter,
            timeline,
            lines,
            file: None,
            seed,
        }
    }

    /// Restores a saved fight, up to any damage, into the empty `fight`.
    pub fn resume(
        mut fight: Box<dyn AnyFight>,
        encounter: Encounter,
        saved: SavedFight,
    ) -> Result<(Self, Option<FileDamage>), InputError> {
        let SavedFight { name, header, updates, mut lines, mut damage, .. } = saved;
        let applied = fight.apply(&header.start);
        applied.map_err(|error| FileDamage { line: 1, why: error.message }.in_file(&name))?;
        let mut timeline = Timeline::default();
        for (mut update, line, before) in updates {
            update.fill_in(|command| {
                Some(fight.read(&encounter.catalogue, command, false).ok()?.title)
            });
            if let Err(error) = timeline.take(&mut *fight, update) {
                lines.truncate(before);
                damage = Some(FileDamage { line, why: error.message });
                break;
            }
        }
        let mut session = Self::new(fight, encounter, timeline, lines, header.seed);
        session.keep_weapons();
        Ok((session, damage))
    }

    /// Returns the whole saved fight, whether or not it is in a file.
    pub fn bytes(&self) -> &[u8] {
        &self.lines.bytes
    }

    /// Returns the saved fight with its map's picture, for a file that must stand alone.
    pub fn bytes_with_picture(&self) -> Vec<u8> {
        self.lines.with_picture(self.encounter.picture.as_ref())
    }

    /// Sets whether the file that the fight is about to be saved in holds the map's picture.
    pub fn save_picture(&mut self, is_held: bool) {
        let picture = self.encounter.picture.as_ref().filter(|_| is_held);
        self.lines.bytes = self.lines.with_picture(picture);
    }

    /// Saves every later update in `file` before applying it.
    pub fn save_in(&mut self, file: SaveFile) {
        self.file = Some(file);
    }

    /// Tells whether the fight has been written to a file. A planned file is created with the first
    /// update.
    pub fn is_saved(&self) -> bool {
        self.file.as_ref().is_some_and(SaveFile::is_started)
    }

    /// Makes sure that the fight's file is up to date. Every update does this too.
    pub fn save(&mut self) -> Result<(), SessionError> {
        self.file.as_mut().map_or(Ok(()), |file| file.check(&self.lines.bytes))
    }

    /// Returns any new messages for the GM about the file being lost, and where the fight is now.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.file.as_mut().map(|file| std::mem::take(&mut file.notices)).unwrap_or_default()
    }

    pub fn fight(&self) -> &dyn AnyFight {
        &*self.fight
    }

    pub fn encounter(&self) -> &Arc<Encounter> {
        &self.encounter
    }

    /// Lets `add` use a newer `catalogue`. The entries that came with the encounter take priority.
    pub fn update_catalogue(&mut self, catalogue: Catalogue) {
        let encounter = Arc::make_mut(&mut self.encounter);
        encounter.catalogue = catalogue.under(&encounter.catalogue);
        self.keep_weapons();
    }

    /// Copies the weapons in use into the catalogue. Its own entries may have changed since they
    /// joined, and an exported file has only one weapon of each name.
    fn keep_weapons(&mut self) {
        let catalogue = &mut Arc::make_mut(&mut self.encounter).catalogue;
        let weapons = self.fight.entries().into_iter().filter(|(kind, _)| *kind == Kind::Weapon);
        weapons.for_each(|(_, weapon)| catalogue.keep_weapon(weapon));
    }

    /// Returns the path of the fight's file.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(SaveFile::path)
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Changes the dice of commands from here on.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    pub fn round(&self) -> u32 {
        self.timeline.round()
    }

    /// Returns a number that rises with every step, answer, undo and redo, and survives reopening.
    pub fn revision(&self) -> u64 {
        self.timeline.revision()
    }

    /// Returns the account of each step that hasn't been undone, oldest first.
    pub fn accounts(&self) -> impl DoubleEndedIterator<Item = &Account> + ExactSizeIterator {
        self.timeline.accounts()
    }

    /// Returns the last step's account, preceded by those of any steps from the same `auto`.
    pub fn latest(&self) -> Vec<&Account> {
        self.timeline.latest().collect()
    }

    /// Returns the answers of the step at index `depth`.
    pub fn answers_at(&self, depth: usize) -> &[Answer] {
        self.timeline.steps().nth(depth).map_or(&[], |step| &step.answers)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.timeline.ending.as_ref()
    }

    /// Tells whether the computer played the last step.
    pub fn was_auto(&self) -> bool {
        self.timeline.last_step().is_some_and(|step| step.by_auto)
    }

    /// Returns the command that is waiting for an answer. The fight changes only once it finishes.
    pub fn open(&self) -> Option<&Open> {
        self.timeline.open()
    }

    /// Describes what `undo` would take back.
    pub fn to_undo(&self) -> Option<String> {
        self.timeline.to_undo()
    }

    /// Describes what `redo` would bring back.
    pub fn to_redo(&self) -> Option<String> {
        self.timeline.to_redo()
    }

    /// Returns everyone's current state as an encounter file for the next fight.
    pub fn export(&self) -> String {
        let mut draft = self.encounter.standalone_draft(self.fight.entries());
        draft.options.extend(self.fight.options_now());
        draft.to_toml()
    }

    /// Returns the JSON that `run` prints, as a `Value`.
    pub fn document(&self, run: &ScriptRun) -> Value {
        self.report(run).to_json()
    }

    /// Returns the JSON that `run` prints, in a form that serialises without copying.
    pub fn report<'a>(&'a self, run: &'a ScriptRun) -> RunDocument<'a> {
        RunDocument {
            format: FORMAT,
            ruleset: Some(self.fight.book().name),
            title: Some(&self.encounter.title),
            round: Some(self.round()),
            steps: &run.steps,
            pending: self.open().map(|open| &open.pending),
            so_far: self.open().map(|open| &open.so_far),
            error: run.error.as_ref().map(SessionError::to_json),
            state: self.fight.state(),
            table: self.fight.options_now(),
        }
    }

    /// Plays a script until it ends, fails, or has no answer for a question.
    pub fn run(&mut self, script: &Arc<SourceText>, options: RunOptions) -> ScriptRun {
        self.run_from(script, 0, options, ScriptRun::default())
    }

    /// Continues a paused `run` of `script`.
    pub fn run_on(
        &mut self,
        script: &Arc<SourceText>,
        options: RunOptions,
        mut run: ScriptRun,
    ) -> ScriptRun {
        let Some(taken) = run.paused_after.take() else { return run };
        match self.resume_auto() {
            Ok(steps) => run.steps.extend(steps),
            Err(error) => return ScriptRun { error: Some(error), ..run },
        }
        match self.paused {
            Some(_) => ScriptRun { paused_after: Some(taken), ..run },
            None => self.run_from(script, taken, options, run),
        }
    }

    fn run_from(
        &mut self,
        script: &Arc<SourceText>,
        first: usize,
        options: RunOptions,
        mut run: ScriptRun,
    ) -> ScriptRun {
        self.stop_auto();
        let revision = (first == 0).then(|| self.revision());
        // An `undo`, `redo` or `reopen` may act on the open question only if the script has been
        // answering it, and hasn't just run into it.
        let mut is_answering = first == 0;
        let words = self.fight.question_words();
        for (nth, instruction) in read_script(script, &words).enumerate().skip(first) {
            let control = instruction.as_ref().ok().and_then(|line| self.control_in(&line.command));
            let goes_on = match control {
                Some(HistoryCommand::Undo | HistoryCommand::Redo | HistoryCommand::Reopen) => {
                    is_answering
                }
                Some(HistoryCommand::Export(_)) | None => revision == Some(self.revision()),
                Some(_) => true,
            };
            is_answering = control.is_some();
            if let Ok(Instruction { spot, .. }) = &instruction
                && self.open().is_some()
                && !goes_on
            {
                run.unplayed = spot.as_ref().map(|spot| spot.line());
                break;
            }
            match instruction
                .map_err(SessionError::from)
                .and_then(|instruction| self.obey(&instruction, options))
            {
                Ok(account) => run.steps.extend(account),
                Err(error) => {
                    run.error = Some(error);
                    break;
                }
            }
            if self.paused.is_some() {
                run.paused_after = Some(nth + 1);
                break;
            }
        }
        run
    }

    /// Runs one command and returns the steps that it finished. There are none if it stops at a
    /// question.
    pub fn obey(
        &mut self,
        instruction: &Instruction,
        options: RunOptions,
    ) -> Result<Vec<Account>, SessionError> {
        let answers = instruction.answers.iter().map(|answer| {
            // A player's unused answer is only a warning, since an error would undo rolls that the
            // player has seen.
            Answer {
                has_waited: self.routing.speaker.player.is_some(),
                ..self.spoken(answer.clone())
            }
        });
        let answers: Vec<_> = answers.collect();
        let outcome = self.obey_lines(slice::from_ref(&instruction.command), &answers, options);
        outcome.map_err(|error| match error {
            SessionError::Input(error) => error.at(instruction.spot.clone()).into(),
            error => error,
        })
    }

    /// Runs one command that works on the history, or else plays `lines` as one step.
    pub(crate) fn obey_lines(
        &mut self,
        lines: &[String],
        answers: &[Answer],
        options: RunOptions,
    ) -> Result<Vec<Account>, SessionError> {
        self.permit_answers(answers)?;
        if let [line] = lines
            && let Some(control) = self.control_in(line)
        {
            self.permit_control(control)?;
            return self.control(control, answers, options);
        }
        let commands =
            self.commands_in(lines, options.loose).map(|line| self.read(line, options.loose));
        let commands = commands.collect::<Result<Vec<_>, _>>()?;
        self.play(&commands, answers, options)
    }

    pub(crate) fn commands_in<'a>(
        &self,
        lines: &'a [String],
        loose: bool,
    ) -> impl Iterator<Item = &'a str> {
        lines.iter().flat_map(move |line| self.known_to_the_speaker().commands_in(line, loose))
    }

    /// Reads commands that a saved fight holds as text.
    pub(crate) fn read_saved(&self, lines: &[String]) -> Result<Vec<AnyCommand>, InputError> {
        lines.iter().map(|line| self.fight.read(&self.encounter.catalogue, line, false)).collect()
    }

    pub(crate) fn play(
        &mut self,
        commands: &[AnyCommand],
        answers: &[Answer],
        options: RunOptions,
    ) -> Result<Vec<Account>, SessionError> {
        match commands {
            [] => Ok(Vec::new()),
            [AnyCommand { auto: Some(auto), .. }] if answers.is_empty() => {
                self.auto(*auto, options)
            }
            [AnyCommand { auto: Some(_), .. }] => Err(InputError::new(
                "`auto` takes no answers in advance; `answer` each question when it stops",
            )
            .into()),
            _ => {
                let update = self.try_routed(commands, answers, options, None, &[])?;
                self.commit(update)
            }
        }
    }

    pub(crate) fn request<'a>(
        &self,
        commands: &'a [AnyCommand],
        answers: &'a [Answer],
        options: RunOptions,
    ) -> StepRequest<'a> {
        let depth = self.accounts().len() as u64;
        StepRequest { commands, answers, asking: options.asking, seed: self.seed, depth }
    }

    /// Plays a step, returns it as an update, and leaves the fight unchanged. The fight changes
    /// only by applying saved updates, so it can't differ from the same fight reopened.
    pub(crate) fn try_out(
        &mut self,
        commands: &[AnyCommand],
        answers: &[Answer],
        options: RunOptions,
    ) -> Result<Update, InputError> {
        let request = self.request(commands, answers, options);
        let mark = self.fight.bookmark();
        match self.fight.play(&request)? {
            Played::Open(open) => Ok(Update::Open(
                SavedQuestion { open: *open, reopens: None, later: Vec::new(), auto: None }.into(),
            )),
            Played::Done { account, answers, new_round } => {
                let changes = self.fight.changes(Some(mark));
                self.fight.rewind(mark);
                // A step that wouldn't open again must never reach the file.
                let fits = self.fight.apply(&changes);
                self.fight.rewind(mark);
                fits.map(|()| {
                    Update::Step(
                        SavedStep {
                            account: *account,
                            answers,
                            new_round,
                            changes,
                            by_auto: false,
                            follows: false,
                        }
                        .into(),
                    )
                })
            }
        }
    }

    pub(crate) fn commit(&mut self, update: Update) -> Result<Vec<Account>, SessionError> {
        let account =
            if let Update::Step(step) = &update { vec![step.account.clone()] } else { Vec::new() };
        self.record(vec![update]).map(|()| account)
    }

    /// Saves `updates` and applies them, either all or none.
    pub(crate) fn record(&mut self, updates: Vec<Update>) -> Result<(), SessionError> {
        if self.timeline.weight + updates.iter().map(Update::weight).sum::<usize>()
            > limits::HISTORY
        {
            return Err(InputError::new(
                "this fight's history is at its limit; `export` it and go on from that file",
            )
            .into());
        }
        let before = self.lines.end();
        let mut save = || {
            updates.iter().try_for_each(|update| self.lines.push(update))?;
            self.file.as_mut().map_or(Ok(()), |file| file.write(&self.lines.bytes, before.length))
        };
        save().inspect_err(|_| self.lines.truncate(before))?;
        Ok(updates
            .into_iter()
            .try_for_each(|update| self.timeline.take(&mut *self.fight, update))?)
    }
}
