//! A finished fight, set beside the GM's sheets and parties.

use std::sync::Arc;

use destrier_encounter::{Catalogue, Encounter};
use destrier_engine::forms::{Entry, Kind, Values};

use super::participant::Participant;
use super::solo::SoloFight;
use super::steps::{self, PartyStep};
use crate::app::App;
use crate::http::PageError;
use crate::parties::Party;
use crate::parts::frame;
use crate::screens::builder::characters::collection::Collection;

pub struct Aftermath<'a> {
    pub collection: Collection<'a>,
    pub title: String,
    pub revision: u64,
    /// Each fighter is followed by its mount, and the mounts that are nobody's come last.
    pub participants: Vec<Participant>,
    /// The ruleset's parties, the deleted ones among them.
    pub parties: Vec<Party>,
    /// The steps that have recorded this fight so far.
    pub records: Vec<PartyStep>,
    pub encounter: Arc<Encounter>,
    pub options: Values,
}

impl<'a> Aftermath<'a> {
    /// Returns the aftermath of the open fight, or `None` if that isn't over.
    pub fn of(app: &'a App) -> Result<Option<Self>, PageError> {
        // Catalogues may have to be read, which is too slow to do with the fight locked.
        let collection = Collection::open(app, app.with(|open| Ok(open.game.fight().book()))?)?;
        let (parties, mut records) =
            (Party::all(collection.home(), collection.book)?, steps::all(&collection));
        app.with(|open_fight| {
            let (game, fight) = (&open_fight.game, open_fight.game.fight());
            if !fight.is_over()
                || game.open().is_some()
                || fight.book().name != collection.book.name
            {
                return Ok(None);
            }
            records.retain(|step| step.fight.is_some_and(|fight| open_fight.has_had(fight)));
            let encounter = Arc::clone(game.encounter());
            Ok(Some(Self {
                title: frame::title(game).to_owned(),
                revision: open_fight.revision(),
                participants: Participant::all(game, &collection.catalogue),
                options: encounter
                    .options
                    .values
                    .clone()
                    .into_iter()
                    .chain(fight.options_now())
                    .collect(),
                collection,
                parties,
                records,
                encounter,
            }))
        })
    }

    /// Lets go of the fight's encounter, which a change to a sheet would otherwise have to copy.
    pub fn into_collection(self) -> Collection<'a> {
        self.collection
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.collection.catalogue
    }

    pub fn sheet(&self, participant: &Participant) -> Option<&Entry> {
        self.catalogue().character(participant.kind, participant.id())
    }

    /// For a creature with no sheet, returns the sheet of a character of the same name who isn't in
    /// this fight.
    pub fn namesake(&self, participant: &Participant) -> Option<&Entry> {
        let id = self.catalogue().character_id(participant.kind, participant.name())?;
        let is_here = self
            .participants
            .iter()
            .any(|other| other.kind == participant.kind && other.id() == id);
        self.catalogue()
            .character(participant.kind, &id)
            .filter(|_| !is_here && self.sheet(participant).is_none())
    }

    /// The condition that `values` give, less whatever names a weapon or a counter that is no
    /// longer on the `sheet`.
    pub fn condition_on(&self, sheet: &Entry, kind: Kind, values: &Values) -> Values {
        let forms = &self.collection.book.forms;
        forms.condition(kind, &self.in_condition(sheet, kind, forms.condition(kind, values)))
    }

    /// The entry that a sheet would be with another condition.
    pub fn in_condition(&self, sheet: &Entry, kind: Kind, condition: Values) -> Values {
        let (form, mut entry) = (self.collection.book.forms.of(kind), sheet.values.clone());
        entry.retain(|key, _| !form.key(key).is_ok_and(|key| key.is_condition()));
        entry.extend(condition);
        entry
    }

    /// Whether this character's condition at the end of the fight is recorded on the sheet.
    pub fn is_recorded(&self, participant: &Participant) -> bool {
        let Some(sheet) = self.sheet(participant).or_else(|| self.namesake(participant)) else {
            return false;
        };
        let Some((step, left)) = self.last_record(participant.kind, sheet) else { return false };
        step.fight == Some(self.revision)
            || left == self.condition_on(sheet, participant.kind, &participant.values)
    }

    /// The last step that recorded this fight on a sheet, and the condition that it left there.
    fn last_record(&self, kind: Kind, sheet: &Entry) -> Option<(&PartyStep, Values)> {
        let id = self.catalogue().character_id(kind, sheet.name())?;
        self.records
            .iter()
            .rev()
            .find_map(|step| Some((step, step.left(&self.collection, kind, &id)?)))
    }

    /// The condition on a sheet, as a fight that began from it would write that.
    fn sheets_condition(&self, kind: Kind, sheet: &Entry) -> Values {
        let written = self.collection.book.forms.condition(kind, &sheet.values);
        if written.is_empty() {
            return written;
        }
        let party = self.with_options(Party::default(), "");
        let solo =
            SoloFight::of(self.collection.app, self.catalogue(), &party, (kind, &sheet.values));
        solo.map_or(written, |solo| solo.condition())
    }

    /// Whether the sheet has a condition that this fight knew nothing of, as after a later fight.
    pub fn has_changed_since(&self, participant: &Participant, sheet: &Entry) -> bool {
        self.condition_known(participant, sheet) != self.sheets_condition(participant.kind, sheet)
    }

    /// The condition that this fight last recorded on a sheet, or else began with.
    fn condition_known(&self, participant: &Participant, sheet: &Entry) -> Values {
        let recorded = self.last_record(participant.kind, sheet).map(|(_, left)| left);
        recorded.unwrap_or_else(|| self.condition_on(sheet, participant.kind, &participant.began))
    }

    /// The characters to whom this fight did something that hasn't been put on their sheets.
    pub fn unrecorded(&self) -> impl Iterator<Item = &Participant> {
        self.participants.iter().filter(|participant| {
            self.sheet(participant).is_some_and(|sheet| {
                let now = self.condition_on(sheet, participant.kind, &participant.values);
                now != self.condition_known(participant, sheet)
                    && now != self.sheets_condition(participant.kind, sheet)
                    && !self.is_recorded(participant)
                    && !self.is_rank_and_file(participant, sheet)
            })
        })
    }

    /// Whether a sheet was only a template, which one fight shouldn't change. It was if the fight
    /// has numbered copies of it, or if it was imported and is on a beaten side.
    pub fn is_rank_and_file(&self, participant: &Participant, sheet: &Entry) -> bool {
        let in_party = |party: &Party| {
            !party.is_deleted && party.member(participant.kind, participant.id()).is_some()
        };
        if participant.is_seated || self.parties.iter().any(in_party) {
            return false;
        }
        let is_copy = |other: &Participant| {
            let number = other.name().strip_prefix(&format!("{} ", sheet.name()));
            number.is_some_and(|number| number.parse::<u16>().is_ok())
                && self.sheet(other).is_none()
        };
        let is_still_fighting = |other: &Participant| {
            other.kind == Kind::Fighter
                && other.side == participant.side
                && !other.is_out
                && !other.has_left
        };
        let is_beaten = !self.participants.iter().any(is_still_fighting);
        self.participants.iter().any(is_copy)
            || is_beaten && self.collection.is_imported(participant.kind, sheet.name())
    }

    /// The party that has the most of a side's fighters.
    pub fn party_of(&self, side: &str) -> Option<&Party> {
        let size = |party: &&Party| {
            let of_it = self.participants.iter().filter(|participant| participant.is_of(side));
            of_it
                .filter(|participant| {
                    participant.kind == Kind::Fighter
                        && party.member(participant.kind, participant.id()).is_some()
                })
                .count()
        };
        self.parties.iter().filter(|party| !party.is_deleted && size(party) > 0).max_by_key(size)
    }

    pub fn sides(&self) -> Vec<&str> {
        let mut sides = Vec::new();
        for side in self.participants.iter().filter_map(|participant| participant.side.as_deref()) {
            sides.extend((!sides.contains(&side)).then_some(side));
        }
        sides
    }
}
