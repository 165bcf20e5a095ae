//! Creatures about to join a fight.

use std::collections::{HashMap, HashSet};

use crate::Catalogue;
use destrier_engine::forms::{Entry, ID, Kind, stat_block_weight, within_weight};
use destrier_engine::text::fold;
use destrier_engine::{InputError, KeyError, Recruit, Sorting, limits, units};

impl Catalogue {
    /// Mounts, then fighters: those in `entries`, their numbered copies, and a mount for each fighter
    /// who names one straight from the catalogue.
    pub fn recruits(&self, entries: &[(Kind, Entry)]) -> Result<Vec<Recruit>, InputError> {
        let (mut all, mut total) = (Vec::new(), 0);
        let mut copied = HashSet::new();
        let names: HashSet<_> = entries.iter().map(|(_, entry)| fold(entry.name())).collect();
        let mut riders = HashMap::<_, Vec<_>>::new();
        for (kind, entry) in entries {
            let rider = (self.book().forms.of(*kind).copies(&entry.values), entry.is_hidden());
            riders.entry(entry.text("rides").map(fold)).or_default().push(rider);
        }
        for (kind, entry) in entries {
            let count = self.book().forms.of(*kind).copies(&entry.values);
            if all.len() + count > limits::CREATURES {
                let message = format!("a fight holds at most {} creatures", limits::CREATURES);
                return Err(entry.error(KeyError::new("count", message)));
            }
            let rides = entry.text("rides").map(fold);
            let counts = &riders[&rides];
            let in_file = || entries.iter().find(|(_, other)| Some(fold(other.name())) == rides);
            // A mount of the file's own is one creature, unless a group needs it copied.
            let model = rides.as_deref().and_then(|name| match in_file() {
                Some((Kind::Mount, mount)) if counts.iter().any(|(count, _)| *count > 1) => {
                    copied.insert(mount.name());
                    Some(mount.clone())
                }
                Some(_) => None,
                None => Some(Entry::new(
                    self.get(Kind::Mount, name).map(|mount| self.with_id(Kind::Mount, mount))?,
                    entry.spot_of("rides"),
                )),
            });
            for number in 1..=count {
                let numbered = |name: &str| {
                    if count > 1 { format!("{name} {number}") } else { name.to_owned() }
                };
                let mut recruit = self.recruit(*kind, entry, &numbered(entry.name()))?;
                if count > 1 {
                    self.join_unit(&mut recruit, entry);
                }
                if let Some(model) = &model {
                    let name = numbered(model.name());
                    // A hidden rider mustn't change the name of a horse that anyone can see.
                    let name = match counts.iter().filter(|(_, is_hidden)| !is_hidden).count() {
                        1 if !entry.is_hidden()
                            && (count == 1 || !names.contains(&fold(&name))) =>
                        {
                            name
                        }
                        _ => format!("{}'s {}", recruit.entry.name(), model.name()),
                    };
                    let mount = self.recruit(Kind::Mount, model, &name)?;
                    recruit.entry.values.insert("rides".to_owned(), mount.entry.name().into());
                    total += stat_block_weight(&mount.entry.values, &mount.weapons);
                    all.push(mount);
                }
                total += stat_block_weight(&recruit.entry.values, &recruit.weapons);
                within_weight(total).map_err(|error| entry.error(error))?;
                all.push(recruit);
            }
        }
        all.retain(|recruit| recruit.kind != Kind::Mount || !copied.contains(recruit.entry.name()));
        all.order_by_key(|recruit| recruit.kind as u8);
        Ok(all)
    }

    /// Makes a copy of `entry` one fighter of its unit.
    fn join_unit(&self, copy: &mut Recruit, entry: &Entry) {
        let values = &mut copy.entry.values;
        if let Some(count) = self.book().forms.of(copy.kind).copying_key(values) {
            values.shift_remove(count.name);
        }
        values.entry(units::KEY.name).or_insert_with(|| entry.name().into());
    }

    fn recruit(&self, kind: Kind, entry: &Entry, name: &str) -> Result<Recruit, InputError> {
        let name = self.book().forms.of(kind).key("name")?.typed(name);
        let name = name.map_err(|error| error.at(entry.spot_of("name")))?;
        let mut entry = entry.clone();
        // A copy under another name is another creature.
        if name != entry.name() {
            entry.values.shift_remove(ID.name);
        }
        entry.values.insert("name".to_owned(), name);
        Ok(Recruit { kind, weapons: self.weapons_of(kind, &entry)?, entry })
    }
}
