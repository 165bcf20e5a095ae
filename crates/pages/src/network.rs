//! The addresses of a served table, and the tokens in its links.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use constant_time_eq::constant_time_eq;

use crate::app::App;
use crate::http::{PageError, StatusCode, Viewer};
use crate::ui_store::UiStore;

/// The names of the files that keep the tokens, so that links and bookmarks outlast a restart.
const GM_TOKEN: &str = "token";
const PLAYERS_TOKEN: &str = "players-token";
const TOKEN_DIGITS: usize = 32;

/// Gives a number that nobody can guess.
pub type Entropy = fn() -> io::Result<u128>;

pub struct Network {
    /// The server's address on its own machine, such as `http://127.0.0.1:7415`.
    here: String,
    /// The addresses by which other devices reach the server, the likeliest first.
    afar: Vec<String>,
    gm_token: String,
    players_token: Mutex<String>,
    entropy: Entropy,
}

impl Network {
    /// Reads the tokens from the data folder, and makes any that is missing.
    pub fn new(
        here: String,
        afar: Vec<String>,
        ui_store: &UiStore,
        entropy: Entropy,
    ) -> io::Result<Self> {
        let kept_token = |name| {
            let is_valid = |token: &String| {
                token.len() == TOKEN_DIGITS && token.bytes().all(|digit| digit.is_ascii_hexdigit())
            };
            ui_store.read(name).filter(is_valid).map(Ok).unwrap_or_else(|| {
                // A token that can't be written still works until the program ends.
                entropy().map(in_hex).inspect(|token| drop(ui_store.write(name, token)))
            })
        };
        let (gm_token, players_token) = (kept_token(GM_TOKEN)?, kept_token(PLAYERS_TOKEN)?);
        Ok(Self { here, afar, gm_token, players_token: players_token.into(), entropy })
    }

    pub fn here(&self) -> &str {
        &self.here
    }

    /// Returns the addresses for other devices. There are none where only this machine can connect.
    pub fn afar(&self) -> &[String] {
        &self.afar
    }

    /// The address to put in a link that is handed out: the one `wanted`, or else the likeliest.
    pub fn origin(&self, wanted: Option<&str>) -> &str {
        let chosen = self.afar.iter().find(|origin| Some(origin.as_str()) == wanted);
        chosen.or(self.afar.first()).unwrap_or(&self.here)
    }

    pub fn gm_link(&self, origin: &str) -> String {
        format!("{origin}/?token={}", self.gm_token)
    }

    pub fn players_link(&self, origin: &str) -> String {
        format!("{origin}/players?token={}", self.players_token())
    }

    pub(crate) fn fresh_token(&self) -> Result<String, PageError> {
        let failed = |cause| PageError::new(StatusCode::INTERNAL_SERVER_ERROR, format!("{cause}"));
        (self.entropy)().map(in_hex).map_err(failed)
    }

    /// Gives the players' view a new link, and so ends the old one.
    pub(crate) fn renew_players_link(&self, ui_store: &UiStore) -> Result<(), PageError> {
        let (mut token, fresh) = (self.players_token(), self.fresh_token()?);
        ui_store.write(PLAYERS_TOKEN, &fresh)?;
        *token = fresh;
        Ok(())
    }

    fn players_token(&self) -> MutexGuard<'_, String> {
        self.players_token.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl App {
    /// Finds out whose token this is.
    pub fn holder_of(&self, token: &str) -> Viewer {
        let is_given = |own: &str| constant_time_eq(own.as_bytes(), token.as_bytes());
        match &self.network {
            Some(network) if is_given(&network.gm_token) => Viewer::Gm,
            Some(network) if is_given(&network.players_token()) => Viewer::Onlooker,
            _ => {
                let seats = self.seats();
                let seat = seats.all.iter().find(|seat| is_given(&seat.token));
                seat.map_or(Viewer::Stranger, |seat| Viewer::Seat(seat.id))
            }
        }
    }
}

fn in_hex(number: u128) -> String {
    format!("{number:0TOKEN_DIGITS$x}")
}
