//! Putting a party into a draft.

use destrier_encounter::Catalogue;
use destrier_engine::InputError;
use destrier_engine::forms::{Kind, name_of};
use destrier_engine::text::fold;

use super::{DraftEntry, EncounterDraft, put};
use crate::mentions;
use crate::parties::{OWN_SIDE, Party, PartyMember, is_gone};

impl EncounterDraft {
    /// Makes a new fight for a party, with the options that its last one ended with.
    pub fn around(catalogue: &Catalogue, party: &Party) -> Result<Self, InputError> {
        let book = catalogue.book();
        let mut draft = Self::new(book);
        // A side with the name of one of its fighters would make commands ambiguous.
        let is_a_name =
            party.sheets(catalogue).iter().any(|(_, it)| fold(it.name()) == fold(&party.name));
        if !is_a_name && draft.side(&party.name).is_none() {
            draft.sides.iter_mut().take(1).for_each(|side| side.name.clone_from(&party.name));
        }
        let [own, foes] = [0, 1]
            .map(|nth| draft.sides.get(nth).map(|side| side.name.clone()).unwrap_or_default());
        if !party.options.is_empty() {
            draft.options = book.forms.options().trimmed(&party.options);
        }
        let new_name = |side: &str| if side == OWN_SIDE { own.clone() } else { foes.clone() };
        mentions::rename_sides(book.forms.options(), &mut draft.options, new_name);
        for (kind, values) in
            party.rules_beside(catalogue).filter(|(kind, _)| *kind == Kind::Critical)
        {
            draft.push(*kind, values.clone());
        }
        draft.enlist_party(catalogue, party, &own)?;
        Ok(draft)
    }

    /// The members of a party who could still join this fight.
    pub fn lacking<'a>(
        &self,
        catalogue: &'a Catalogue,
        party: &'a Party,
    ) -> Vec<(&'a PartyMember, &'a str)> {
        let sheets = party.sheets(catalogue).into_iter().filter(|(member, sheet)| {
            !is_gone(&sheet.values) && self.character(member.kind, &member.id).is_none()
        });
        sheets.map(|(member, sheet)| (member, sheet.name())).collect()
    }

    /// Adds the living members of a party to a side, each fighter on its own mount.
    pub fn enlist_party(
        &mut self,
        catalogue: &Catalogue,
        party: &Party,
        side: &str,
    ) -> Result<(), InputError> {
        let (joining, at) = (self.lacking(catalogue, party), self.place_for(side)?);
        if joining.is_empty() {
            return Err(InputError::new(format!(
                "{} has nobody who can join this fight",
                party.name
            )));
        }
        for (member, name) in &joining {
            match member.kind {
                Kind::Fighter => self.enlist(catalogue, name, side)?,
                _ => drop(self.add_from(catalogue, member.kind, name)?),
            }
        }
        let mut loose = Vec::new();
        for (mount, _) in joining.iter().filter(|(member, _)| member.kind == Kind::Mount) {
            let Some(item) = self.character(Kind::Mount, &mount.id).map(|item| item.id) else {
                continue;
            };
            let rider =
                party.members.iter().find(|member| member.rides.as_ref() == Some(&mount.id));
            let rider = rider.and_then(|rider| self.character(Kind::Fighter, &rider.id));
            match rider.filter(|rider| self.mount_of(rider).is_none()).map(|rider| rider.id) {
                Some(rider) => self.seat(rider, Some(item))?,
                None => loose.push(item),
            }
        }
        for mount in loose {
            put(&mut self.item_mut(mount)?.values, "at", at.clone().unwrap_or_default());
        }
        for (kind, values) in party.rules_beside(catalogue).filter(|(kind, _)| *kind == Kind::Trait)
        {
            let is_it = |own: &DraftEntry| fold(own.name()) == fold(name_of(values));
            if !self.traits().any(is_it) {
                self.push(*kind, values.clone());
            }
        }
        Ok(())
    }
}
