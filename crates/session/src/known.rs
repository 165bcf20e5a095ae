//! The fight as a player knows it, which is without the hidden creatures of other sides.

use std::ops::Deref;

use destrier_engine::Id;

use crate::{AnyFight, Session};

/// The fight itself, or a copy of it that lacks some creatures.
pub struct KnownFight<'a> {
    whole: &'a (dyn AnyFight + 'static),
    copy: Option<Box<dyn AnyFight>>,
    /// The creatures that are left out.
    pub unknown: Vec<Id>,
}

impl Deref for KnownFight<'_> {
    type Target = dyn AnyFight;

    fn deref(&self) -> &Self::Target {
        self.copy.as_deref().unwrap_or(self.whole)
    }
}

impl Session {
    pub fn known_to_the_gm(&self) -> KnownFight<'_> {
        KnownFight { whole: &*self.fight, copy: None, unknown: Vec::new() }
    }

    /// Returns the fight as `player` knows it, or with `None` as a spectator does.
    pub fn known_to(&self, player: Option<&str>) -> KnownFight<'_> {
        let mut hidden = self.fight.hidden();
        if let Some(player) = player.filter(|_| !hidden.is_empty()) {
            let sides = self.sides_of(player);
            hidden.retain(|(_, name, side)| {
                // A horse stays on its rider's side after he dismounts.
                let side = side.clone().or_else(|| self.fight.side_of(&self.keeper_of(name)?));
                !side.is_some_and(|side| sides.contains(&side))
            });
        }
        let unknown: Vec<_> = hidden.into_iter().map(|(id, ..)| id).collect();
        let copy = (!unknown.is_empty()).then(|| self.fight.without(&unknown));
        KnownFight { whole: &*self.fight, copy, unknown }
    }

    /// Returns the fight that commands are read against, so that a player who types a hidden
    /// creature's name gets the same error as for an unknown name.
    pub(crate) fn known_to_the_speaker(&self) -> KnownFight<'_> {
        match self.routing.speaker.player.as_deref() {
            None => self.known_to_the_gm(),
            player => self.known_to(player),
        }
    }

    /// Returns the sides that a seated player has a fighter on.
    fn sides_of(&self, player: &str) -> Vec<String> {
        let fighters =
            self.fight.state().into_iter().filter(|(name, _)| self.fight.is_fighter(name));
        let own = fighters.filter(|(name, _)| self.player_of(name) == Some(player));
        own.filter_map(|(_, state)| state["side"].as_str().map(String::from)).collect()
    }
}
