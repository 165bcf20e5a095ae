//! The fight on the table, and what the table remembers about it.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use destrier_engine::text::fold;
use destrier_engine::{SourceText, TacticsKind};
use destrier_referee::{Game, Study};
use destrier_session::{Asking, Run, RunOptions, SessionError, Speaker, UnaskedRolls};
use serde::{Deserialize, Serialize};

use crate::parts::frame;
use crate::seats::Seats;
use crate::sight::Role;
use crate::ui_store::UiStore;

/// A revision is a fight's number and then its count of events. Together they stay below 2^53, so
/// that JavaScript reads them exactly.
const FIGHTS: u64 = 900_000_000;
/// More events than a saved fight has room for.
const EVENTS: u64 = 10_000_000;

pub struct OpenFight {
    pub game: Game,
    /// What the GM has yet to be told about its opening.
    pub notices: Vec<String>,
    /// The same whenever this saved fight is opened, and different for any other.
    number: u64,
    /// The numbers that it had before its file was lost and it went on in another.
    former_numbers: Vec<u64>,
    settings: FightSettings,
    ui_store: UiStore,
}

/// Kept apart from the saved fight, since it is no part of it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct FightSettings {
    /// The sides whose figures the players see. A side that isn't named is hidden.
    shown: BTreeSet<String>,
    queue: Option<Queue>,
    file: Option<FightFile>,
    /// The sides that are left to the program.
    #[serde(default)]
    piloted: BTreeMap<String, TacticsKind>,
    #[serde(default)]
    unasked_rolls: UnaskedRolls,
}

/// How to get a fight back for a tab that was on it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FightFile {
    pub title: String,
    pub path: PathBuf,
}

impl FightFile {
    /// Of the fight that `revision` is from, if it was ever saved.
    pub fn of(revision: u64, ui_store: &UiStore) -> Option<Self> {
        ui_store.read::<FightSettings>(&settings_name(revision / EVENTS))?.file
    }
}

/// The first release kept the rest of a plan here, while its first command was asking.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Queue {
    commands: Vec<String>,
}

/// Where a list of commands came to grief.
pub struct PlayError {
    pub error: SessionError,
    pub unplayed: Vec<String>,
}

impl OpenFight {
    pub fn new(mut game: Game, ui_store: UiStore, seats: &Seats) -> Self {
        let number = number_of(&game, &ui_store);
        let mut settings: FightSettings = ui_store.read(&settings_name(number)).unwrap_or_default();
        let unplayed = settings.queue.take().filter(|_| game.open().is_some());
        let catalogue = &game.encounter().catalogue;
        let unplayed = unplayed.into_iter().flat_map(|queue| queue.commands);
        let unplayed = unplayed.filter_map(|command| game.fight().describe(catalogue, &command));
        let notices =
            unplayed.map(|rest| format!("Still to play of this plan: {}.", rest.heading)).collect();
        game.leave_to_the_program(settings.piloted.clone());
        game.roll_unasked(settings.unasked_rolls.clone());
        game.seat(seats.players());
        let mut open_fight =
            Self { game, notices, number, former_numbers: Vec::new(), settings, ui_store };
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

    /// Keeps up with where the fight is saved, which any event may change.
    fn follow_file(&mut self) {
        self.notices.extend(self.game.take_notices());
        let path = file_of(&self.game, &self.ui_store).filter(|_| self.game.is_saved());
        let file = path.map(|path| FightFile { title: frame::title(&self.game).to_owned(), path });
        if file.is_some() && file != self.settings.file {
            self.former_numbers.push(self.number);
            (self.number, self.settings.file) = (number_of(&self.game, &self.ui_store), file);
            // At worst, a tab can't be offered its own fight after a restart.
            let _ = self.write_settings();
        }
    }

    pub fn revision(&self) -> u64 {
        self.number * EVENTS + self.game.revision()
    }

    /// Whether `revision` is one of this fight's, however old.
    pub fn has_had(&self, revision: u64) -> bool {
        revision / EVENTS == self.number || self.former_numbers.contains(&(revision / EVENTS))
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

    /// How the program plays a side, if that is left to it.
    pub fn tactics_of(&self, side: &str) -> Option<TacticsKind> {
        self.settings.piloted.get(&fold(side)).copied()
    }

    pub fn unasked_rolls(&self) -> &UnaskedRolls {
        &self.settings.unasked_rolls
    }

    /// Says what the program does by itself: the sides that it plays, and the rolls that it makes.
    pub fn leave_to_the_program(
        &mut self,
        piloted: BTreeMap<String, TacticsKind>,
        rolls: UnaskedRolls,
    ) -> Result<(), SessionError> {
        self.save()?;
        self.game.leave_to_the_program(piloted.clone());
        self.game.roll_unasked(rolls.clone());
        (self.settings.piloted, self.settings.unasked_rolls) = (piloted, rolls);
        self.write_settings()
    }

    /// Plays commands from the GM's page as one chain, asking every question.
    pub fn play(&mut self, commands: &[String], typed_dice: bool) -> Result<(), PlayError> {
        self.play_as(&Role::Gm, commands, typed_dice)
    }

    pub fn play_as(
        &mut self,
        role: &Role,
        commands: &[String],
        typed_dice: bool,
    ) -> Result<(), PlayError> {
        let options = RunOptions { loose: *role == Role::Gm, ..for_taps(typed_dice) };
        let played = self.tap(role, |game| game.obey_plan(commands, options));
        played.map_err(|error| PlayError { error, unplayed: commands.to_vec() })
    }

    /// Plays commands from the page as one step, all or none.
    pub fn play_together(
        &mut self,
        commands: Vec<String>,
        typed_dice: bool,
    ) -> Result<(), PlayError> {
        let played =
            self.tap(&Role::Gm, |game| game.obey_together(commands.clone(), for_taps(typed_dice)));
        played.map_err(|error| PlayError { error, unplayed: commands })
    }

    pub fn reopen_at(
        &mut self,
        depth: usize,
        nth: usize,
        typed_dice: bool,
    ) -> Result<(), PlayError> {
        let reopened = self.tap(&Role::Gm, |game| game.reopen_at(depth, nth, for_taps(typed_dice)));
        reopened.map_err(|error| PlayError { error, unplayed: Vec::new() })
    }

    pub fn run(&mut self, script: &Arc<SourceText>, asking: Asking) -> Run {
        self.run_as(Speaker::default(), script, RunOptions { asking, loose: false, exports: None })
    }

    pub fn run_as(
        &mut self,
        speaker: Speaker,
        script: &Arc<SourceText>,
        options: RunOptions,
    ) -> Run {
        let run = self.game.hear(speaker, |game| game.run(script, options));
        self.follow_file();
        run
    }

    fn tap(
        &mut self,
        role: &Role,
        play: impl FnOnce(&mut Game) -> Result<(), SessionError>,
    ) -> Result<(), SessionError> {
        let speaker = Speaker { player: role.player().map(String::from), is_tapping: true };
        let played = self.game.hear(speaker, play);
        self.follow_file();
        played.map_err(|error| role.told(error))
    }

    fn write_settings(&self) -> Result<(), SessionError> {
        self.ui_store.write(&settings_name(self.number), &self.settings)
    }
}

fn for_taps(typed_dice: bool) -> RunOptions {
    RunOptions { asking: Asking { typed_dice, everything: true }, loose: true, exports: None }
}

pub fn settings_name(number: u64) -> String {
    format!("fight-{number}")
}

/// Where the fight is saved, or will be.
fn file_of(game: &Game, UiStore(home): &UiStore) -> Option<PathBuf> {
    let path = game.path()?;
    let planned = || Some(home.store.canonical(path.parent()?)?.join(path.file_name()?));
    home.store.canonical(path).or_else(planned)
}

fn number_of(game: &Game, ui_store: &UiStore) -> u64 {
    number_for(&file_of(game, ui_store).unwrap_or_default(), game.seed())
}

/// Data folders hold these numbers, so how they are made must not change.
pub fn number_for(path: &Path, seed: u64) -> u64 {
    let mut hasher = DefaultHasher::new();
    (path, seed).hash(&mut hasher);
    hasher.finish() % FIGHTS
}
