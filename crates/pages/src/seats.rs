//! Which player has which fighters. Seats belong to the table, and outlast any one fight.

use destrier_engine::InputError;
use destrier_engine::text::{excerpt, fold};
use serde::{Deserialize, Serialize};

/// Tells a seat's token from the GM's, so that one which was taken back is never mistaken for it.
pub const TOKEN_PREFIX: &str = "seat-";
const MOST_SEATS: usize = 32;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Seats {
    pub all: Vec<Seat>,
    /// How many there have ever been.
    made: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub id: u32,
    /// The player's.
    pub name: String,
    pub token: String,
    /// By name, in whichever fight is on the table.
    pub fighters: Vec<String>,
}

impl Seat {
    /// The link that its player opens.
    pub fn address(&self, origin: &str) -> String {
        format!("{origin}/seat?token={}", self.token)
    }
}

impl Seats {
    pub fn get(&self, id: u32) -> Option<&Seat> {
        self.all.iter().find(|seat| seat.id == id)
    }

    pub fn add(
        &mut self,
        name: &str,
        fighters: Vec<String>,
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
            return Err(InputError::new(format!("a table has at most {MOST_SEATS} seats")));
        }
        let (id, token) = (self.made.saturating_add(1), format!("{TOKEN_PREFIX}{token}"));
        self.must_be_free(id, &fighters)?;
        let seat = Seat { id, name: name.to_owned(), token, fighters };
        self.made = id;
        self.all.push(seat.clone());
        Ok(seat)
    }

    /// Gives a seat these fighters in place of those that it had.
    pub fn assign(&mut self, id: u32, fighters: Vec<String>) -> Result<(), InputError> {
        self.must_be_free(id, &fighters)?;
        let seat = self.all.iter_mut().find(|seat| seat.id == id);
        seat.ok_or_else(|| InputError::new("that seat has been taken back"))?.fighters = fighters;
        Ok(())
    }

    /// Each fighter, with its player.
    pub fn players(&self) -> impl Iterator<Item = (&str, &str)> {
        self.all.iter().flat_map(|seat| seat.fighters.iter().map(|name| (&**name, &*seat.name)))
    }

    fn must_be_free(&self, id: u32, fighters: &[String]) -> Result<(), InputError> {
        if fighters.is_empty() {
            return Err(InputError::new("a seat needs at least one fighter"));
        }
        for other in self.all.iter().filter(|other| other.id != id) {
            let is_wanted = |held: &&String| fighters.iter().any(|name| fold(name) == fold(held));
            if let Some(held) = other.fighters.iter().find(is_wanted) {
                return Err(InputError::new(format!("{} plays {held} already", other.name)));
            }
        }
        Ok(())
    }
}
