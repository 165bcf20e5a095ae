//! What a server keeps only in memory. On the site every page has an [`App`] of its own, so each
//! page writes this down for the next.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::open_fight::OpenFight;
use crate::screens::paste::{Corrections, Pasted};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tabletop {
    pub stamp: u32,
    /// Where the fight on the table is saved, or will be.
    fight: Option<PathBuf>,
    /// The fight's lines, until its first step gives it a file.
    unsaved: Option<String>,
    notices: Vec<String>,
    pasted: String,
    corrections: Corrections,
}

impl App {
    pub fn tabletop(&self) -> Tabletop {
        let Pasted { text: pasted, corrections } = self.imports().pasted.clone();
        let open_fight = self.fight_to_look_at();
        let game = open_fight.as_ref().map(|open_fight| &open_fight.game);
        let unsaved = game.filter(|game| !game.is_saved());
        Tabletop {
            stamp: self.stamp(),
            fight: game.and_then(|game| game.path()).map(PathBuf::from),
            unsaved: unsaved.map(|game| String::from_utf8_lossy(game.bytes()).into_owned()),
            notices: open_fight.iter().flat_map(|open_fight| open_fight.notices.clone()).collect(),
            pasted,
            corrections,
        }
    }

    /// Restores what another page wrote down. If its fight won't open, none is open, and the start
    /// screen says why.
    pub fn lay_out(&self, tabletop: Tabletop) {
        let Tabletop { stamp, fight, unsaved, notices, pasted, corrections } = tabletop;
        self.imports().pasted = Pasted { text: pasted, corrections };
        let mut open_fight = self.open_fight();
        // The open fight is dropped first, since it may hold the lock of the same file.
        *open_fight = None;
        let opened = fight.and_then(|path| match unsaved {
            Some(lines) => self.opening.planned(&path, lines.as_bytes()).ok(),
            None => self.opening.file(&path).ok(),
        });
        if let Some(opened) = opened {
            let fight = OpenFight::new(opened.game, self.ui_store.clone(), &self.seats());
            open_fight.insert(fight).notices = notices;
        }
        self.set_stamp(stamp);
    }
}
