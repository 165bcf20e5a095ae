//! Making sheets for creatures of a fight or a draft. No entry of the GM's is ever replaced.

use destrier_encounter::Catalogue;
use destrier_engine::Sorting;
use destrier_engine::forms::{Aspect, Kind, Values, name_of};
use destrier_engine::text::{fold, unused_name};

use crate::encounter_draft::{have_same_stats, put};
use crate::mentions;

/// Returns an unused name for a creature's new sheet. Built-in names count as used, because a sheet
/// of that name would replace the built-in entry in every fight.
pub fn name_for_sheet(catalogue: &Catalogue, kind: Kind, name: &str) -> String {
    unused_name(name, |name| catalogue.get(kind, name).is_some())
}

/// Returns the sheets of `creatures` in order, followed by those of their weapons and traits that
/// `defined` has and the catalogue lacks. Where the catalogue has a different entry of the same
/// name, the new one is named after its owner.
pub fn new_entries(
    catalogue: &Catalogue,
    creatures: &[(Kind, &Values)],
    defined: impl Fn(Kind, &str) -> Option<Values>,
) -> Vec<(Kind, Values)> {
    let forms = &catalogue.book().forms;
    let (mut sheets, mut belongings) = (Vec::<(Kind, Values)>::new(), Vec::new());
    for &(kind, values) in creatures {
        let (form, mut sheet) = (forms.of(kind), values.clone());
        sheet.retain(|key, _| form.key(key).is_ok_and(|key| key.aspect == Aspect::Figure));
        sheet.extend(forms.condition(kind, values));
        let name =
            unused_name(name_of(values), |name| find(catalogue, &sheets, kind, name).is_some());
        put(&mut sheet, "name", name.as_str().into());

        // A weapon may name a trait, whose name therefore has to be settled first.
        let mut needed = mentions::needed_by(forms, [(form, &sheet)], &defined);
        needed.order_by_key(|(kind, _)| *kind == Kind::Trait);
        while let Some((of, mut entry)) = needed.pop() {
            let old = name_of(&entry).to_owned();
            let means_another = |name: &str| {
                let known = find(catalogue, &belongings, of, name);
                known.is_some_and(|known| !have_same_stats(catalogue, of, [known, &entry]))
            };
            let new = if means_another(&old) {
                unused_name(&format!("{name}'s {old}"), means_another)
            } else {
                old.clone()
            };
            mentions::rename(form, &mut sheet, of, &old, &new);
            for (kind, other) in &mut needed {
                mentions::rename(forms.of(*kind), other, of, &old, &new);
            }
            if find(catalogue, &belongings, of, &new).is_none() {
                put(&mut entry, "name", new.into());
                belongings.push((of, entry));
            }
        }
        sheets.push((kind, sheet));
    }
    [sheets, belongings].concat()
}

/// The entry of that name in the catalogue, or among those that are about to be `added` to it.
fn find<'a>(
    catalogue: &'a Catalogue,
    added: &'a [(Kind, Values)],
    kind: Kind,
    name: &str,
) -> Option<&'a Values> {
    let added =
        added.iter().find(|(of, values)| *of == kind && fold(name_of(values)) == fold(name));
    catalogue.get(kind, name).map(|entry| &entry.values).or(added.map(|(_, values)| values))
}
