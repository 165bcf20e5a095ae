//! Setting a fight up without playing it, to get its map or its error.

use destrier_encounter::{Catalogue, Draft};
use destrier_engine::forms::{Kind, Values, name_of};
use destrier_engine::text::unused_name;
use destrier_engine::traits::GIVEN;
use destrier_engine::{InputError, SourceText, Spot};
use destrier_referee::{Game, Opened, Opening, Saving};
use destrier_session::SessionError;

use crate::app::App;
use crate::http::PageError;
use crate::parts::control::plainly;

pub struct Fault {
    pub message: String,
    /// The entry that has the error.
    pub culprit: Option<(Kind, String)>,
}

/// Sets a fight up with only the catalogue entries that it names, as the catalogues may be vast.
pub fn try_out(app: &App, fight: Draft, catalogue: &Catalogue) -> Result<Game, Fault> {
    let home = app.opening.home.bare();
    let opening = Opening { home, saving: Saving::Never, ..app.opening.clone() };
    let fight = fight.with_weapons_from(catalogue);
    let names_traits =
        |(kind, values): &(Kind, Values)| kind.is_rule() || values.contains_key(GIVEN.name);
    let opened = match set_up(&opening, &fight) {
        // One of the GM's own traits may have been taken for a misspelling, so try again with them.
        Err(_) if fight.entries.iter().any(names_traits) => {
            set_up(&opening, &fight.with_rules_from(catalogue))
        }
        opened => opened,
    };
    opened.map(|opened| opened.game)
}

pub fn set_up(opening: &Opening, fight: &Draft) -> Result<Opened, Fault> {
    opening.text(&SourceText::new("the fight", fight.to_toml())).map_err(|error| match error {
        // The GM has never seen this text, so its line numbers would mean nothing.
        SessionError::Input(error) => Fault {
            culprit: error.spot.as_ref().and_then(|spot| entry_at(fight, spot)),
            message: plainly(&error.message),
        },
        error => Fault { message: error.to_string(), culprit: None },
    })
}

/// Returns the error that would keep one entry of the catalogue out of a fight.
pub fn fault_of(app: &App, catalogue: &Catalogue, kind: Kind, values: &Values) -> Option<Fault> {
    let entries = alone(app, catalogue, kind, values)?;
    try_out(app, Draft { entries, ..Draft::new(catalogue.book()) }, catalogue).err()
}

/// Returns the smallest fight that has one entry in it, or `None` for a trait or a Critical Injury.
pub fn alone(
    app: &App,
    catalogue: &Catalogue,
    kind: Kind,
    values: &Values,
) -> Option<Vec<(Kind, Values)>> {
    let embedded = app.opening.home.bare().shared_catalogue(catalogue.book()).ok()?;
    let mut fighter = match kind {
        Kind::Fighter => values.clone(),
        Kind::Mount | Kind::Weapon => embedded.entries(Kind::Fighter).next()?.values.clone(),
        Kind::Trait | Kind::Critical => return None,
    };
    fighter.insert("side".to_owned(), "theirs".into());
    let mut entries = Vec::new();
    if kind != Kind::Fighter {
        let name = unused_name("Someone", |name| name.eq_ignore_ascii_case(name_of(values)));
        let weapons = Vec::from_iter((kind == Kind::Weapon).then(|| name_of(values)));
        fighter.extend([("name".to_owned(), name.into()), ("weapons".to_owned(), weapons.into())]);
        entries.push((kind, values.clone()));
    }
    entries.push((Kind::Fighter, fighter));
    Some(entries)
}

fn entry_at(fight: &Draft, spot: &Spot) -> Option<(Kind, String)> {
    let lines = spot.source.text.lines().take(spot.line());
    let headings: Vec<_> = lines.filter_map(|line| line.strip_prefix("[[")).collect();
    let last = headings.last()?;
    let kind = Kind::ALL.into_iter().find(|kind| last.strip_suffix("]]") == Some(kind.word()))?;
    let before = headings.iter().filter(|heading| *heading == last).count() - 1;
    let (_, values) = fight.entries.iter().filter(|(of, _)| *of == kind).nth(before)?;
    Some((kind, name_of(values).to_owned()))
}

impl From<Fault> for PageError {
    fn from(Fault { message, culprit }: Fault) -> Self {
        let named = culprit.map(|(_, name)| format!("{name}: {message}"));
        InputError::new(named.unwrap_or(message)).into()
    }
}
