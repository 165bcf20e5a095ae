//! Which player has which characters. Seats outlast any one fight.

mod upgrade;

use destrier_engine::InputError;
use destrier_engine::forms::{Kind, id_of, name_of};
use destrier_engine::text::{excerpt, fold};
use destrier_referee::{Game, Home, book};
use serde::{Deserialize, Serialize};

const TOKEN_PREFIX: &str = "seat-";
const MOST_SEATS: usize = 32;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Seats {
    pub all: Vec<Seat>,
    /// The number of seats ever made, so that no id is used twice.
    made: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub id: u32,
    /// The player's name.
    pub name: String,
    pub token: String,
    #[serde(default)]
    pub characters: Vec<Character>,
    /// The names that release 0.1.0 gave it, until a fight has had a fighter of each.
    #[serde(default, rename = "fighters")]
    pub unmatched_names: Vec<String>,
}

/// One fighter, in whichever fights it takes part.
#[derive(Clone, Serialize, Deserialize)]
pub struct Character {
    ruleset: String,
    id: String,
    /// What it was called when the seat was given it.
    pub name: String,
}

impl Character {
    pub fn all_in(game: &Game) -> Vec<Self> {
        let (ruleset, entries) = (game.fight().book().name, game.fight().entries());
        let fighters = entries.iter().filter(|(kind, _)| *kind == Kind::Fighter);
        let characters = fighters.filter_map(|(_, values)| {
            let (id, name) = (id_of(values)?.to_owned(), name_of(values).to_owned());
            Some(Self { ruleset: ruleset.to_owned(), id, name })
        });
        characters.collect()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.ruleset == other.ruleset && self.id == other.id
    }

    /// Returns the character's name among the fighters who are `present`, or else on its sheet.
    pub fn present_name(&self, home: &Home, present: &[Self]) -> String {
        let on_sheet = || {
            let catalogue = home.shared_catalogue(book(&self.ruleset).ok()?).ok()?;
            Some(catalogue.character(Kind::Fighter, &self.id)?.name().to_owned())
        };
        let here = present.iter().find(|fighter| fighter.is(self)).map(|here| here.name.clone());
        here.or_else(on_sheet).unwrap_or_else(|| self.name.clone())
    }
}

impl Seat {
    /// The link that its player opens.
    pub fn address(&self, origin: &str) -> String {
        format!("{origin}/seat?token={}", self.token)
    }

    pub fn has(&self, character: &Character) -> bool {
        self.characters.iter().any(|own| own.is(character))
    }

    pub fn take(&mut self, character: Character) {
        if !self.has(&character) {
            self.characters.push(character);
        }
    }

    /// Returns the names of the seat's characters, listing a shared name once.
    pub fn names(&self, home: &Home, present: &[Character]) -> Vec<String> {
        let known = self.characters.iter().map(|character| character.present_name(home, present));
        let mut names: Vec<String> = Vec::new();
        for name in known.chain(self.unmatched_names.iter().cloned()) {
            if names.iter().all(|other| fold(other) != fold(&name)) {
                names.push(name);
            }
        }
        names
    }
}

impl Seats {
    pub fn get(&self, id: u32) -> Option<&Seat> {
        self.all.iter().find(|seat| seat.id == id)
    }

    pub fn add(
        &mut self,
        name: &str,
        characters: Vec<Character>,
        token: &str,
    ) -> Result<Seat, InputError> {
        let name = name.trim();
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            let message = format!("a player needs a name, of at most {LONGEST_NAME} letters");
            return Err(InputError::new(message));
        }
        if self.all.iter().any(|seat| fold(&seat.name) == fold(name)) {
            return Err(InputError::new(format!("{} has a seat already", excerpt(name))));
        }
        if self.all.len() >= MOST_SEATS {
            return Err(InputError::new(format!("there can be at most {MOST_SEATS} seats")));
        }
        let (id, token) = (self.made.saturating_add(1), format!("{TOKEN_PREFIX}{token}"));
        let seat =
            Seat { id, name: name.to_owned(), token, characters, unmatched_names: Vec::new() };
        self.check_fighters(&seat)?;
        self.made = id;
        self.all.push(seat.clone());
        Ok(seat)
    }

    /// Puts a changed seat in the place of the one with its id.
    pub fn replace(&mut self, seat: Seat) -> Result<(), InputError> {
        self.check_fighters(&seat)?;
        let old = self.all.iter_mut().find(|old| old.id == seat.id);
        *old.ok_or_else(|| InputError::new("that seat has been taken back"))? = seat;
        Ok(())
    }

    /// The ruleset and the id of each character, with its player.
    pub fn players(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        self.all.iter().flat_map(|seat| {
            seat.characters
                .iter()
                .map(|character| (&*character.ruleset, &*character.id, &*seat.name))
        })
    }

    pub fn holder_of(&self, character: &Character) -> Option<&Seat> {
        self.all.iter().find(|seat| seat.has(character))
    }

    /// The fighters who are nobody's, each with the seat whose absent character has its name.
    pub fn namesakes<'a>(
        &'a self,
        home: &Home,
        present: &'a [Character],
    ) -> Vec<(&'a Character, &'a Seat)> {
        let mut found = Vec::new();
        for seat in &self.all {
            let names: Vec<_> = seat.names(home, present).iter().map(|name| fold(name)).collect();
            let is_namesake = |fighter: &&Character| {
                names.contains(&fold(&fighter.name)) && self.holder_of(fighter).is_none()
            };
            found.extend(present.iter().filter(is_namesake).map(|fighter| (fighter, seat)));
        }
        found
    }

    /// Warns of each unseated fighter in a newly opened fight who has the name of a player's
    /// character.
    pub fn notices(&self, home: &Home, game: &Game) -> Vec<String> {
        if self.all.is_empty() {
            return Vec::new();
        }
        let notice = |(Character { name, .. }, seat): (&Character, &Seat)| {
            let player = &seat.name;
            format!(
                "This {name} isn't the one that {player} plays. If they are the same, say so under Players."
            )
        };
        self.namesakes(home, &Character::all_in(game)).into_iter().map(notice).collect()
    }

    fn check_fighters(&self, seat: &Seat) -> Result<(), InputError> {
        if seat.characters.is_empty() && seat.unmatched_names.is_empty() {
            return Err(InputError::new("a seat needs at least one fighter"));
        }
        for other in self.all.iter().filter(|other| other.id != seat.id) {
            if let Some(held) = seat.characters.iter().find(|character| other.has(character)) {
                return Err(InputError::new(format!("{} plays {} already", other.name, held.name)));
            }
        }
        Ok(())
    }
}
