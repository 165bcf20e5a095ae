//! Upgrading the seats of release 0.1.0, which held fighters' names instead of characters.

use destrier_engine::forms::Kind;
use destrier_referee::{FightQuery, Game, Opening, Saving, books};

use super::{Character, Seats};

/// How many of the latest saved fights, and of those in the bin, are searched for a name.
const FIGHTS_SEARCHED: usize = 20;

impl Seats {
    pub fn has_unmatched_names(&self) -> bool {
        self.all.iter().any(|seat| !seat.unmatched_names.is_empty())
    }

    /// Gives each seat the characters that its names stood for: the GM's sheets of those names, and
    /// the fighters of those names in the latest saved fights.
    pub fn match_names_in_folder(&mut self, opening: &Opening) {
        let (home, mut fighters) = (&opening.home, Vec::new());
        for book in books() {
            let Ok(catalogue) = home.shared_catalogue(book) else { continue };
            for name in self.all.iter().flat_map(|seat| seat.unmatched_names.clone()) {
                let id = catalogue.character_id(Kind::Fighter, &name);
                fighters.extend(id.map(|id| Character { ruleset: book.name.to_owned(), id, name }));
            }
        }
        let reading = Opening { home: home.bare(), saving: Saving::Never, seed: None };
        let latest = |binned| {
            home.fights(FightQuery { binned, most: FIGHTS_SEARCHED, ..FightQuery::default() })
        };
        let fights = [false, true].into_iter().flat_map(|binned| latest(binned).fights);
        let games = fights.filter_map(|fight| reading.file(&fight.path).ok());
        fighters.extend(games.flat_map(|opened| Character::all_in(&opened.game)));
        self.match_names(&fighters);
    }

    /// Matches each name that is still unmatched with a fighter in `game` whose name is spelled
    /// exactly so.
    pub fn match_names_in(&mut self, game: &Game) {
        self.match_names(&Character::all_in(game));
    }

    fn match_names(&mut self, fighters: &[Character]) {
        for seat in &mut self.all {
            let mut names = std::mem::take(&mut seat.unmatched_names);
            let named = fighters.iter().filter(|fighter| names.contains(&fighter.name));
            named.for_each(|fighter| seat.take(fighter.clone()));
            names.retain(|name| fighters.iter().all(|fighter| fighter.name != *name));
            seat.unmatched_names = names;
        }
    }
}
