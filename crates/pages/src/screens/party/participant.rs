//! Each creature of a finished fight, as the fight left it.

use std::collections::HashMap;

use destrier_encounter::Catalogue;
use destrier_engine::Sorting;
use destrier_engine::forms::{ID, Kind, Values, id_of, name_of};
use destrier_engine::view::{Card, Meter};
use destrier_referee::Game;
use serde_json::Value;

use crate::encounter_draft::{have_same_stats, put};
use crate::parties::is_gone;

pub struct Participant {
    pub kind: Kind,
    pub values: Values,
    /// The creature's entry as it came into the fight.
    pub began: Values,
    /// The creature's side. A mount has its rider's.
    pub side: Option<String>,
    /// For a mount, the index of its rider among the participants.
    pub rider: Option<usize>,
    /// The meters of its card. A creature that has left the fight has none.
    pub meters: Vec<Meter>,
    pub is_seated: bool,
    pub has_left: bool,
    pub is_out: bool,
}

/// Maps each rider to a mount. An unhorsed or dismounted rider keeps the last mount, if it is
/// loose.
pub fn mounts<'a>(game: &Game, cards: &'a [Card]) -> HashMap<&'a str, &'a str> {
    let cards: HashMap<_, _> = cards.iter().map(|card| (card.name.as_str(), card)).collect();
    let mut loose: Vec<_> = cards.values().filter(|card| card.side.is_none()).collect();
    loose.order_by_key(|mount| &mount.name);
    let former = loose.into_iter().filter_map(|mount| {
        Some((cards.get(&*game.keeper_of(&mount.name)?)?.name.as_str(), mount.name.as_str()))
    });
    let present = cards.values().filter_map(|card| Some((card.name.as_str(), card.on.as_deref()?)));
    former.chain(present).collect()
}

impl Participant {
    pub fn name(&self) -> &str {
        name_of(&self.values)
    }

    pub fn id(&self) -> &str {
        id_of(&self.values).unwrap_or_default()
    }

    pub fn is_of(&self, side: &str) -> bool {
        self.side.as_deref() == Some(side)
    }

    pub fn is_gone(&self) -> bool {
        is_gone(&self.values)
    }

    pub fn has_new_stats(&self, catalogue: &Catalogue) -> bool {
        !have_same_stats(catalogue, self.kind, [&self.began, &self.values])
    }

    /// Gives the creature a sheet's id if it began with that sheet's name and stats. Encounter
    /// files and older fights don't say which character a creature is.
    fn recognise(&mut self, catalogue: &Catalogue, ids_in_fight: &[(Kind, String)]) {
        let (kind, began) = (self.kind, &self.began);
        let own = catalogue.own(kind, name_of(began)).filter(|sheet| {
            sheet.name() == name_of(began)
                && have_same_stats(catalogue, kind, [&sheet.values, began])
        });
        let id = own.and_then(|sheet| catalogue.character_id(kind, sheet.name()));
        let has_sheet = catalogue.character(kind, self.id()).is_some();
        if let Some(id) = id.filter(|id| !has_sheet && !ids_in_fight.contains(&(kind, id.clone())))
        {
            put(&mut self.values, ID.name, id.into());
        }
    }

    /// Returns everyone who has been in `game`, with each fighter followed by its mount.
    pub fn all(game: &Game, catalogue: &Catalogue) -> Vec<Self> {
        let (cards, mut entries) = (game.fight().cards(), game.fight().entries());
        let (mounts, present) = (mounts(game, &cards), entries.len());
        let mut began = game.first_entries();
        entries.extend(game.departed_entries());
        let text = |values: &Values, key| values.get(key).and_then(Value::as_str).map(String::from);
        let mut participant = |(place, (kind, values)): (usize, (Kind, Values))| {
            let is_it = |(of, one): &(Kind, Values)| *of == kind && id_of(one) == id_of(&values);
            let card = cards.iter().find(|card| place < present && card.name == name_of(&values));
            Self {
                kind,
                began: began
                    .iter()
                    .position(is_it)
                    .map_or_else(|| values.clone(), |place| began.swap_remove(place).1),
                side: text(&values, "side"),
                rider: None,
                meters: card.map(|card| card.details.meters.clone()).unwrap_or_default(),
                is_seated: card.is_some_and(|card| game.player_of(&card.name).is_some()),
                has_left: card.is_none(),
                is_out: card.is_some_and(|card| card.out),
                values,
            }
        };
        let creatures = entries.into_iter().enumerate().filter(|(_, (kind, _))| kind.is_creature());
        let (fighters, mut loose): (Vec<_>, Vec<_>) = creatures
            .map(&mut participant)
            .partition(|participant| participant.kind == Kind::Fighter);

        let mut participants = Vec::new();
        for fighter in fighters {
            // Crew are only aboard a mount, which is its driver's.
            let is_crew = fighter.values.contains_key("aboard");
            let kept = mounts.get(fighter.name()).filter(|_| !fighter.has_left && !is_crew);
            let mount = text(&fighter.values, "rides").or(kept.map(|name| (*name).to_owned()));
            let mount =
                loose.iter().position(|participant| Some(participant.name()) == mount.as_deref());
            let (side, rider) = (fighter.side.clone(), Some(participants.len()));
            participants.push(fighter);
            participants.extend(mount.map(|place| Self { side, rider, ..loose.remove(place) }));
        }
        participants.extend(loose);
        let ids: Vec<_> = participants
            .iter()
            .map(|participant| (participant.kind, participant.id().to_owned()))
            .collect();
        participants.iter_mut().for_each(|participant| participant.recognise(catalogue, &ids));
        participants
    }
}
