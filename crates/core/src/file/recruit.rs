//! Creatures about to join a fight.

use std::collections::HashSet;

use serde_json::Value;

use super::{Catalogue, Entry, Kind, Role, Values, weight};
use crate::text::fold;
use crate::{Fault, Flaw, limits};

/// An entry with the entries of its weapons.
#[derive(Debug, Clone)]
pub struct Recruit {
    pub kind: Kind,
    pub entry: Entry,
    pub weapons: Vec<Values>,
}

impl Recruit {
    /// Mounts, then fighters: those in `entries`, their numbered copies, and any mount that a
    /// fighter names straight from the catalogue.
    pub(crate) fn all(
        catalogue: &Catalogue,
        entries: &[(Kind, Entry)],
    ) -> Result<Vec<Self>, Fault> {
        let (mut all, mut total) = (Vec::new(), 0);
        let mut copied = HashSet::new();
        for (kind, entry) in entries {
            let count = copies(catalogue, *kind, entry);
            let rides = entry.text("rides").map(fold);
            let in_file = || entries.iter().find(|(_, other)| Some(fold(other.name())) == rides);
            let (mount, listed) = match rides.as_deref().map(|name| (name, in_file())) {
                Some((_, Some((kind, mount)))) => ((*kind == Kind::Mount).then_some(mount), true),
                Some((name, None)) => (catalogue.get(Kind::Mount, name), false),
                None => (None, false),
            };
            if all.len() + count > limits::CREATURES {
                let message = format!("a fight holds at most {} creatures", limits::CREATURES);
                return Err(entry.fault(Flaw::new("count", message)));
            }
            for number in 1..=count {
                let number = (count > 1).then_some(number);
                let mut recruit = Self::new(catalogue, *kind, entry, number)?;
                if let Some(mount) = mount.filter(|_| count > 1 || !listed) {
                    let mount = Self::new(catalogue, Kind::Mount, mount, number)?;
                    recruit.entry.values.insert("rides".to_owned(), mount.entry.name().into());
                    total += stat_block_weight(&mount.entry.values, &mount.weapons);
                    all.push(mount);
                }
                total += stat_block_weight(&recruit.entry.values, &recruit.weapons);
                within_weight(total).map_err(|flaw| entry.fault(flaw))?;
                all.push(recruit);
            }
            copied.extend(mount.filter(|_| count > 1).map(Entry::name));
        }
        all.retain(|recruit| recruit.kind != Kind::Mount || !copied.contains(recruit.entry.name()));
        all.sort_by_key(|recruit| recruit.kind as u8);
        Ok(all)
    }

    fn new(
        catalogue: &Catalogue,
        kind: Kind,
        entry: &Entry,
        number: Option<usize>,
    ) -> Result<Self, Fault> {
        let mut entry = entry.clone();
        if let Some(number) = number {
            let key = catalogue.book().forms.of(kind).key("name")?;
            let name = key
                .typed(&format!("{} {number}", entry.name()))
                .map_err(|fault| fault.at(entry.spot_of("name")))?;
            entry.values.insert("name".to_owned(), name);
        }
        Ok(Self { kind, weapons: catalogue.weapons_of(kind, &entry)?, entry })
    }
}

pub(crate) fn stat_block_weight(values: &Values, weapons: &[Values]) -> usize {
    weapons.iter().chain([values]).map(weight).sum()
}

pub(crate) fn within_weight(total: usize) -> Result<(), Flaw> {
    if total > limits::SHEET_BYTES {
        let most = limits::SHEET_BYTES >> 20;
        return Err(Flaw::new(
            "name",
            format!("a fight's stat blocks take at most {most} MB; shorten their notes"),
        ));
    }
    Ok(())
}

fn copies(catalogue: &Catalogue, kind: Kind, entry: &Entry) -> usize {
    let key = catalogue.book().forms.of(kind).keys().find(|key| key.role == Role::Copies);
    key.and_then(|key| entry.values.get(key.name)).and_then(Value::as_u64).unwrap_or(1) as usize
}
