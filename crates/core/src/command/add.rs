//! `add`: reinforcements from the catalogue.

use super::Words;
use crate::file::{Catalogue, Kind, Recruit};
use crate::{Fault, limits};

const CLAUSES: [&str; 5] = ["as", "side", "at", "riding", "count"];

pub(super) fn read(catalogue: &Catalogue, words: &mut Words<'_>) -> Result<Vec<Recruit>, Fault> {
    let forms = &catalogue.book().forms;
    let stock: Vec<_> = [Kind::Fighter, Kind::Mount]
        .into_iter()
        .flat_map(|kind| catalogue.entries(kind).map(move |entry| (kind, entry)))
        .collect();
    let (kind, entry) =
        stock[words.named("in the catalogue", stock.iter().map(|(_, entry)| entry.name()))?];
    let (form, mut entry) = (forms.of(kind), entry.detached());

    let mut mount = None;
    while let Some(clause) = words.one_of(&CLAUSES) {
        match CLAUSES[clause] {
            "riding" => {
                let mounts: Vec<_> = catalogue.entries(Kind::Mount).collect();
                mount = Some(
                    mounts[words.named(
                        "a mount in the catalogue",
                        mounts.iter().map(|entry| entry.name()),
                    )?]
                    .detached(),
                );
            }
            clause => {
                let key = form.key(if clause == "as" { "name" } else { clause })?;
                entry.set(key, key.typed(&words.until(&format!("the {}", key.name), &CLAUSES)?)?);
            }
        }
    }

    let mut entries = Vec::new();
    if let Some(mut mount) = mount {
        let name = format!("{}'s {}", entry.name(), mount.name());
        let name: String = name.chars().take(limits::NAME_CHARS).collect();
        entry.set(form.key("rides")?, name.trim_end().into());
        mount.set(form.key("name")?, name.trim_end().into());
        entries.push((Kind::Mount, mount));
    }
    entries.push((kind, entry));
    Recruit::all(catalogue, &entries)
}
