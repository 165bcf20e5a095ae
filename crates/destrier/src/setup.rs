use std::path::{Path, PathBuf};

use destrier_engine::SourceText;
use destrier_files::{Disk, NATIVE};
use destrier_referee::{Home, Opened, Opening, Saving};
use destrier_session::SessionError;

use crate::{Error, Fight};

/// Which questions a [`Fight`] stops at, rather than answering them itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Asking {
    /// It rolls the dice and takes the defaults. Only a ruling with no default stops it.
    #[default]
    Nothing,
    /// Rolls wait for real dice, or for [`Fight::roll`].
    Rolls,
    /// Every roll, choice and ruling waits.
    Everything,
}

/// How to open a [`Fight`]. The user's data folder is never read or written.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Setup {
    seed: Option<u64>,
    asking: Asking,
    save: Option<PathBuf>,
}

impl Setup {
    /// Returns a setup with fresh dice, no questions and no saving.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fixes the dice: the same seed and commands give the same fight.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Says which questions the fight stops at.
    pub fn asking(self, asking: Asking) -> Self {
        Self { asking, ..self }
    }

    /// Saves every step to a new file. It is an error for the file to be there already.
    pub fn save_to(self, path: impl Into<PathBuf>) -> Self {
        Self { save: Some(path.into()), ..self }
    }

    /// Opens an embedded example, such as `marta`.
    pub fn example(&self, name: &str) -> Result<Fight, Error> {
        self.fight(|opening| opening.example(name))
    }

    /// Opens an encounter from its TOML or JSON. It can't make destrier read any file, so it is
    /// the one to use for what other people send.
    pub fn text(&self, encounter: &str) -> Result<Fight, Error> {
        self.fight(|opening| opening.text(&SourceText::decode("encounter", encounter.as_bytes())?))
    }

    /// Opens an encounter file or a saved fight. Without [`save_to`](Self::save_to), a saved fight
    /// goes on in its own file, which is locked until the [`Fight`] is dropped.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Fight, Error> {
        self.fight(|opening| opening.file(path.as_ref()))
    }

    /// Opens what [`Fight::to_bytes`] gave, or what a saved fight's file holds.
    pub fn resume(&self, saved: &[u8]) -> Result<Fight, Error> {
        self.fight(|opening| opening.bytes("saved fight", saved))
    }

    fn fight(
        &self,
        open: impl FnOnce(&Opening) -> Result<Opened, SessionError>,
    ) -> Result<Fight, Error> {
        let saving = self.save.clone().map_or(Saving::InPlace, Saving::As);
        let home = Home::new(Disk, None).hosted_by(NATIVE);
        let opened = open(&Opening { home, saving, seed: self.seed }).map_err(Error::new)?;
        let asking = destrier_session::Asking {
            typed_dice: self.asking == Asking::Rolls,
            everything: self.asking == Asking::Everything,
        };
        Ok(Fight::new(opened.game, asking))
    }
}
