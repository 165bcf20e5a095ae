//! The fight being played, with its settings and its file.

pub mod settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use destrier_engine::text::fold;
use destrier_engine::{SourceText, TacticsKind};
use destrier_referee::{Game, Study};
use destrier_session::{Asking, RunOptions, ScriptRun, SessionError, Speaker, Tap, UnaskedRolls};

use crate::parts::frame;
use crate::seats::Seats;
use crate::sight::Role;
use crate::ui_store::UiStore;
use settings::{FightFile, FightSettings, SettingsStore, number_for};

/// A revision is a fight's number and then its count of updates, which is less than this. Together
/// they stay below 2^53, so that JavaScript reads them exactly.
const MOST_UPDATES: u64 = 10_000_000;

pub struct OpenFight {
    pub game: Game,
    /// Notices about opening or saving the fight that the GM hasn't seen yet.
    pub notices: Vec<String>,
    /// A number that is the same whenever this saved fight is opened, and differs for any other.
    number: u64,
    /// The fight's earlier numbers, from before its file was lost and it went on in another.
    former_numbers: Vec<u64>,
    settings: FightSettings,
    /// A fight has no file until its first step.
    file: Option<FightFile>,
    ui_store: UiStore,
}

impl FightFile {
    /// The file of the fight that `revision` is from, if that was ever saved.
    pub fn of(revision: u64, ui_store: &UiStore) -> Option<Self> {
        SettingsStore::new(ui_store.clone()).file(revision / MOST_UPDATES)
    }
}

impl OpenFight {
    pub fn new(mut game: Game, ui_store: UiStore, seats: &Seats) -> Self {
        let path = file_of(&game, &ui_store).unwrap_or_default();
        let number = number_for(&path, game.bytes());
        // A fight with no file yet mustn't take the settings of a deleted one that had its name.
        let kept = game.is_saved().then(|| SettingsStore::new(ui_store.clone()));
        let settings = kept.and_then(|kept| kept.read(&path, game.bytes())).unwrap_or_default();
        game.leave_to_the_computer(settings.piloted.clone());
        game.roll_unasked(settings.unasked_rolls.clone());
        game.seat(seats.players());
        game.pause_long_autos();
        let (notices, former_numbers, file) = Default::default();
        let mut open_fight =
            Self { game, notices, number, former_numbers, settings, file, ui_store };
        open_fight.follow_file();
        open_fight
    }

    /// A copy of the fight, to ask odds of while play goes on.
    pub fn study(&self) -> Study {
        Study::of(&self.game, self.ui_store.0.host)
    }

    pub fn is_in(&self, path: &Path) -> bool {
        file_of(&self.game, &self.ui_store)
            .is_some_and(|own| Some(own) == self.ui_store.0.store.canonical(path))
    }

    pub fn save(&mut self) -> Result<(), SessionError> {
        self.game.save().inspect(|()| self.follow_file())
    }

    /// Notes where the fight is now saved. Any step can change that.
    fn follow_file(&mut self) {
        self.notices.extend(self.game.take_notices());
        let path = file_of(&self.game, &self.ui_store).filter(|_| self.game.is_saved());
        let file = path.map(|path| FightFile { title: frame::title(&self.game).to_owned(), path });
        if let Some(file) = file.filter(|file| Some(file) != self.file.as_ref()) {
            self.former_numbers.push(self.number);
            self.number = number_for(&file.path, self.game.bytes());
            self.file = Some(file);
            // At worst, a tab can't be offered its own fight after a restart.
            let _ = self.write_settings();
        }
    }

    pub fn revision(&self) -> u64 {
        self.number * MOST_UPDATES + self.game.revision()
    }

    /// Whether `revision` is one of this fight's, however old.
    pub fn has_had(&self, revision: u64) -> bool {
        revision / MOST_UPDATES == self.number
            || self.former_numbers.contains(&(revision / MOST_UPDATES))
    }

    pub fn is_shown(&self, side: &str) -> bool {
        self.settings.shown.contains(&fold(side))
    }

    pub fn show(&mut self, side: &str, shown: bool) -> Result<(), SessionError> {
        // Without a file, the next fight could get this one's number, and be shown with it.
        self.save()?;
        if shown {
            self.settings.shown.insert(fold(side));
        } else {
            self.settings.shown.remove(&fold(side));
        }
        self.write_settings()
    }

    /// Returns the tactics for a side that the computer plays.
    pub fn tactics_of(&self, side: &str) -> Option<TacticsKind> {
        self.settings.piloted.get(&fold(side)).copied()
    }

    pub fn unasked_rolls(&self) -> &UnaskedRolls {
        &self.settings.unasked_rolls
    }

    /// Sets the sides that the computer plays, and the rolls that it makes without asking.
    pub fn leave_to_the_computer(
        &mut self,
        piloted: BTreeMap<String, TacticsKind>,
        rolls: UnaskedRolls,
    ) -> Result<(), SessionError> {
        self.save()?;
        self.game.leave_to_the_computer(piloted.clone());
        self.game.roll_unasked(rolls.clone());
        (self.settings.piloted, self.settings.unasked_rolls) = (piloted, rolls);
        self.write_settings()
    }

    /// Plays a tap by `role`. An error says only what that role may know.
    pub fn tap(&mut self, role: &Role, tap: &Tap, typed_dice: bool) -> Result<(), SessionError> {
        let played = self.game.tap(role.player(), tap, typed_dice);
        self.follow_file();
        played.map_err(|error| role.told(error))
    }

    pub fn run(&mut self, script: &Arc<SourceText>, asking: Asking) -> ScriptRun {
        self.run_as(Speaker::default(), script, RunOptions { asking, loose: false, exports: None })
    }

    pub fn run_as(
        &mut self,
        speaker: Speaker,
        script: &Arc<SourceText>,
        options: RunOptions,
    ) -> ScriptRun {
        let run = self.game.as_speaker(speaker, |game| game.run(script, options));
        self.follow_file();
        run
    }

    /// Continues a `run` that has paused.
    pub fn run_on(
        &mut self,
        speaker: Speaker,
        script: &Arc<SourceText>,
        options: RunOptions,
        run: ScriptRun,
    ) -> ScriptRun {
        let run = self.game.as_speaker(speaker, |game| game.run_on(script, options, run));
        self.follow_file();
        run
    }

    fn write_settings(&self) -> Result<(), SessionError> {
        let store = SettingsStore::new(self.ui_store.clone());
        let path = file_of(&self.game, &self.ui_store).unwrap_or_default();
        store.write(&path, self.game.bytes(), self.settings.clone(), self.file.clone())
    }
}

/// Where the fight is saved, or will be.
fn file_of(game: &Game, UiStore(home): &UiStore) -> Option<PathBuf> {
    let path = game.path()?;
    let planned = || Some(home.store.canonical(path.parent()?)?.join(path.file_name()?));
    home.store.canonical(path).or_else(planned)
}
