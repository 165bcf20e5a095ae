//! The step that records a finished fight on the sheets, and adds those who are kept to parties.

use destrier_engine::forms::{Entry, Kind, Values};
use destrier_engine::text::{capitalised, fold};

use super::aftermath::Aftermath;
use super::participant::Participant;
use super::solo::SoloFight;
use super::steps::{ConditionChange, PartyChange, PartyStep};
use crate::mentions;
use crate::parties::{FOES, OWN_SIDE, Party, is_gone};
use crate::screens::builder::characters::keeping;

/// What the GM has chosen to do with one participant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Leave,
    /// The creature's condition goes onto its sheet, or onto that of its namesake.
    Record,
    /// The creature gets a sheet, and joins the party of its side.
    Keep,
}

/// A participant, with what is to be done with it.
struct Decision<'a> {
    participant: &'a Participant,
    /// The id of the sheet that it has or gets.
    id: String,
    is_recorded: bool,
    joins_a_party: bool,
}

impl Aftermath<'_> {
    /// Returns the step that does what is `chosen` for each participant. All the living of
    /// `whole_side` are kept.
    pub fn record(&self, chosen: &[Choice], whole_side: Option<&str>) -> PartyStep {
        let mut step = PartyStep::new(format!("the record of {}", self.title));
        step.fight = Some(self.revision);
        let (mut decisions, mut kept) = (Vec::<Decision<'_>>::new(), Vec::new());
        for (participant, &choice) in self.participants.iter().zip(chosen) {
            let is_wanted = choice == Choice::Keep
                || participant.rider.is_some_and(|rider| decisions[rider].joins_a_party)
                || whole_side.is_some_and(|side| participant.is_of(side));
            let (is_recorded, joins_a_party) =
                (choice == Choice::Record, is_wanted && !participant.is_gone());
            let namesake =
                self.namesake(participant).filter(|_| is_recorded || self.is_recorded(participant));
            let sheet = self.sheet(participant).or(namesake);
            let id = sheet
                .and_then(|sheet| self.catalogue().character_id(participant.kind, sheet.name()));
            let id = id.unwrap_or_else(|| participant.id().to_owned());
            match sheet {
                Some(sheet) if is_recorded => {
                    step.conditions.push(self.change(participant, sheet, &id))
                }
                None if joins_a_party => kept.push((participant.kind, &participant.values)),
                _ => {}
            }
            decisions.push(Decision { participant, id, is_recorded, joins_a_party });
        }
        step.made =
            keeping::new_entries(self.catalogue(), &kept, |kind, name| self.defined(kind, name));
        step.parties = self.party_changes(&decisions);
        step
    }

    fn change(&self, participant: &Participant, sheet: &Entry, id: &str) -> ConditionChange {
        let (kind, mut after) =
            (participant.kind, self.condition_on(sheet, participant.kind, &participant.values));
        // A stat that the GM set in the fight may allow a condition that the sheet's stats don't,
        // such as more blood.
        let fits = |condition: Values| {
            let entry = self.in_condition(sheet, kind, condition);
            SoloFight::of(self.collection.app, self.catalogue(), &Party::default(), (kind, &entry))
                .is_ok()
        };
        if !after.is_empty() && !fits(after.clone()) && fits(Values::new()) {
            after.retain(|key, value| fits(Values::from_iter([(key.clone(), value.clone())])));
        }
        let before = self.collection.book.forms.condition(kind, &sheet.values);
        ConditionChange { kind, id: id.to_owned(), before, after }
    }

    /// Those who are kept join the party of their side, which is made if there is none.
    fn party_changes(&self, decisions: &[Decision<'_>]) -> Vec<PartyChange> {
        let mut changes = Vec::<PartyChange>::new();
        for side in self.sides() {
            let of_it = decisions.iter().filter(|decision| decision.participant.is_of(side));
            let joining = of_it.clone().filter(|decision| decision.joins_a_party);
            let is_touched = of_it.clone().any(|one| one.is_recorded || one.joins_a_party);
            let party = match self.party_of(side) {
                Some(party) => is_touched.then(|| party.clone()),
                None => self.new_party(side, joining.clone().map(|one| one.participant), &changes),
            };
            let Some(before) = party else { continue };
            // A party that was split between two sides is changed once.
            let earlier = changes.iter().position(|change| change.before.key == before.key);
            let party = earlier.map_or_else(|| before.clone(), |place| changes.remove(place).after);
            let mut after = self.with_options(Party { is_deleted: false, ..party }, side);
            for Decision { participant, id, .. } in joining {
                let rider = participant.rider.map(|rider| decisions[rider].id.as_str());
                match rider.filter(|rider| self.needs_a_mount(&after, rider)) {
                    Some(rider) => after.saddle(rider, Some(id)),
                    None => after.join(participant.kind, id),
                }
            }
            changes.push(PartyChange { before, after });
        }
        // A loose horse that is kept becomes a spare mount of the first party.
        for Decision { participant, id, .. } in decisions.iter().filter(|one| one.joins_a_party) {
            if changes.iter().all(|change| change.after.member(participant.kind, id).is_none()) {
                changes
                    .iter_mut()
                    .take(1)
                    .for_each(|change| change.after.join(participant.kind, id));
            }
        }
        changes.retain(|change| change.before != change.after);
        changes
    }

    /// Makes a party for these fighters, named after their side or after its only fighter. It
    /// starts out deleted, which is the state that undoing the step goes back to.
    fn new_party<'f>(
        &self,
        side: &str,
        joining: impl Iterator<Item = &'f Participant>,
        made: &[PartyChange],
    ) -> Option<Party> {
        let name = match &Vec::from_iter(
            joining.filter(|participant| participant.kind == Kind::Fighter),
        )[..]
        {
            [] => return None,
            [only] => only.name().to_owned(),
            _ => capitalised(side),
        };
        let others = self.parties.iter().chain(made.iter().map(|change| &change.after));
        let party = Party::new(
            self.collection.home(),
            self.collection.book,
            &name,
            &Vec::from_iter(others.cloned()),
        );
        Some(Party { is_deleted: true, ..party })
    }

    /// Whether a fighter is in the party, and has no living mount there.
    fn needs_a_mount(&self, party: &Party, rider: &str) -> bool {
        let is_alive = |mount: &str| {
            let here = self
                .participants
                .iter()
                .find(|participant| participant.kind == Kind::Mount && participant.id() == mount);
            let sheet = self.catalogue().character(Kind::Mount, mount).map(|sheet| &sheet.values);
            here.map(|participant| &participant.values)
                .or(sheet)
                .is_some_and(|values| !is_gone(values))
        };
        party
            .member(Kind::Fighter, rider)
            .is_some_and(|rider| !rider.rides.as_deref().is_some_and(is_alive))
    }

    /// Gives a party this fight's options, and those of its rules that only this fight defines.
    pub fn with_options(&self, party: Party, side: &str) -> Party {
        let (forms, mut options) = (&self.collection.book.forms, self.options.clone());
        let new_name = |name: &str| if name == fold(side) { OWN_SIDE } else { FOES }.to_owned();
        mentions::rename_sides(forms.options(), &mut options, new_name);
        // An option with values for two other sides says nothing about this party.
        options.retain(|_, value| value.as_object().is_none_or(|sides| sides.len() == 2));

        let criticals = self.encounter.catalogue.criticals();
        let mut rules: Vec<_> = criticals.map(|row| (Kind::Critical, row.values.clone())).collect();
        let ours = self
            .participants
            .iter()
            .filter(|participant| participant.is_of(side))
            .map(|participant| (participant.kind, &participant.values));
        let naming = ours.chain(rules.iter().map(|(kind, values)| (*kind, values)));
        let naming = naming
            .map(|(kind, values)| (forms.of(kind), values))
            .chain([(forms.options(), &options)]);
        let needed = mentions::needed_by(forms, naming, |kind, name| self.defined(kind, name));
        rules.extend(needed);
        let party = Party { options: forms.options().trimmed(&options), rules, ..party };
        Party { rules: party.rules_beside(self.catalogue()).cloned().collect(), ..party }
    }

    /// What a weapon's or a trait's name meant in this fight.
    fn defined(&self, kind: Kind, name: &str) -> Option<Values> {
        Some(self.encounter.catalogue.get(kind, name)?.values.clone())
    }
}
