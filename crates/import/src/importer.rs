//! Takes the blocks that a reader finds one by one, and keeps those that are wanted and sound.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use destrier_encounter::{Catalogue, entry_table};
use destrier_engine::forms::{Kind, Values, name_of};
use destrier_engine::text::{capitalised, excerpt, fold, listed};
use destrier_engine::{InputError, Sorting, limits};
use destrier_statblock::Block;
use destrier_statblock::words::{clipped, mentions};
use serde_json::Value;

use crate::account::{Account, words_of};
use crate::check::checked;
use crate::counts::{singulars, without_count};
use crate::labels::{Labels, WEAPON_WORDS};
use crate::read::{Found, within_limits};
use crate::weapon_names::{WeaponNames, qualified, weapons_key};
use crate::{Import, Options, Skipped};

/// Creatures and weapons that come out.
const MOST_ENTRIES: usize = 30_000;
/// On one creature: no ruleset takes fewer.
const MOST_WEAPONS: usize = 30;
const TOO_MANY: &str = "the creature already has the most weapons allowed";
/// Past this, what is skipped is only counted.
const MOST_SKIPPED: usize = 10_000;

pub struct Importer<'a> {
    labels: &'a Labels,
    embedded: Catalogue,
    options: &'a Options,
    import: Import,
    weapon_names: WeaponNames,
    /// The weapons that a bare name can mean, and whether that is only our guess.
    known_weapons: HashMap<String, (Values, bool)>,
    /// Every name in the file.
    seen: Vec<String>,
    /// How many creatures have asked for each name.
    namesakes: HashMap<String, usize>,
    /// Every creature so far, spelled out, to know a repeat.
    taken: HashSet<String>,
    /// The size of the catalogue so far.
    bytes: usize,
    unlisted: usize,
}

impl<'a> Importer<'a> {
    pub fn new(labels: &'a Labels, options: &'a Options) -> Result<Self, InputError> {
        let book = labels.mapping.book;
        let embedded = Catalogue::embedded(book)?;
        let mut weapon_names = WeaponNames::new(book.forms.of(Kind::Weapon));
        let mut known_weapons = HashMap::new();
        for weapon in embedded.entries(Kind::Weapon) {
            weapon_names.reserve(&weapon.values);
            known_weapons.insert(fold(weapon.name()), (weapon.values.clone(), true));
        }
        let (creatures, weapons, skipped, notices, seen, namesakes, taken) = Default::default();
        let import =
            Import { book, format: "", notices, creatures, weapons, skipped, unused: Vec::new() };
        let (bytes, unlisted) = (book.name.len() + "ruleset = \"\"\n".len(), 0);
        Ok(Self {
            labels,
            embedded,
            options,
            import,
            weapon_names,
            known_weapons,
            seen,
            namesakes,
            taken,
            bytes,
            unlisted,
        })
    }

    pub fn skip(&mut self, name: &str, reason: String) {
        if self.import.skipped.len() < MOST_SKIPPED {
            self.import.skipped.push(Skipped { name: clipped(name), reason });
        } else {
            self.unlisted += 1;
        }
    }

    /// Takes what was found in each file.
    pub fn take_all(mut self, files: Vec<(&str, Found)>) -> Result<Import, InputError> {
        let (mut blocks, mut skipped, is_alone) = (Vec::new(), Vec::new(), files.len() == 1);
        let mut accounts = Vec::new();
        for (file, (name, mut found)) in files.into_iter().enumerate() {
            let is_alike = ["", found.format].contains(&self.import.format);
            self.import.format = if is_alike { found.format } else { "mixture of formats" };
            self.import.notices.extend(found.encoding.map(|encoding| {
                format!("{name} isn't UTF-8, and was read as {encoding}: check any accents.")
            }));
            if !is_alone {
                found.blocks.iter_mut().for_each(|block| block.place.extend([" of ", name]));
                found.skipped.iter_mut().for_each(|one| one.reason.extend([", in ", name]));
            }
            blocks.extend(found.blocks.into_iter().map(|block| (file, block)));
            accounts.push((name, found.account));
            skipped.append(&mut found.skipped);
        }
        within_limits(blocks.len(), 0)?;
        // Weapons go first, so that a creature can name one from further on.
        blocks.order_by_key(|(_, block)| block.kind != Some(Kind::Weapon));
        for (file, block) in blocks {
            self.take(block, accounts[file].1.as_mut())?;
        }
        let unused =
            accounts.iter().filter_map(|(name, account)| Some(account.as_ref()?.unused(name)));
        self.import.unused = unused.flatten().filter(|piece| self.is_picked(&piece.name)).collect();
        skipped.into_iter().for_each(|one| self.skip(&one.name, one.reason));
        self.finish()
    }

    /// Fails only where the file passes a limit: a bad block is skipped.
    fn take(&mut self, mut block: Block, account: Option<&mut Account>) -> Result<(), InputError> {
        let name = clipped(&block.name);
        if block.name.chars().count() > limits::NAME_CHARS {
            block.name.clone_from(&name);
            block.doubt("name");
        }
        self.seen.push(name.clone());
        let kind = match block.kind {
            Some(Kind::Weapon) => Kind::Weapon,
            _ if !self.is_picked(&name) => return Ok(()),
            _ if self.options.all_mounts || is_among(&name, &self.options.mounts) => Kind::Mount,
            kind => kind.unwrap_or(Kind::Fighter),
        };
        self.find_weapons(&mut block);
        self.labels.translate(&mut block);
        let weapons_before = self.weapon_names.added.len();
        let taken = match kind {
            _ if name.is_empty() => Err("it has no name".to_owned()),
            Kind::Weapon => self.take_weapon(&mut block),
            kind => self.take_creature(kind, &mut block),
        };
        match taken {
            Ok(entry) => account.into_iter().for_each(|account| account.settle(&block, &entry)),
            Err(why) if name.is_empty() => self.skip(&block.place, why),
            Err(why) => self.skip(&name, format!("{why} ({})", block.place)),
        }
        let owner = if name.is_empty() { &block.place } else { &block.name };
        block.losses.into_iter().for_each(|loss| self.skip(owner, loss.reason));
        let new = self.weapon_names.added[weapons_before..].iter();
        self.bytes += new.map(|weapon| self.size(Kind::Weapon, weapon)).sum::<usize>();
        let entries = self.import.creatures.len() + self.weapon_names.added.len();
        if self.bytes > limits::FILE_BYTES || entries > MOST_ENTRIES {
            return Err(InputError::new(format!(
                "this is more than the limit of {MOST_ENTRIES} entries or {} MB for one catalogue; \
                 pick creatures with `--only`",
                limits::FILE_BYTES >> 20
            )));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Import, InputError> {
        let seen: HashSet<_> = self.seen.iter().map(|name| fold(name)).collect();
        let mut asked = self.options.only.iter().chain(&self.options.mounts);
        if let Some(name) = asked.find(|name| !seen.contains(&fold(name))) {
            let error = InputError::new(format!("nobody in it is called {}", excerpt(name)));
            let names = self.seen.iter().map(String::as_str).filter(|name| !name.is_empty());
            return Err(error.suggest(name, names));
        }
        let mut weapons = std::mem::take(&mut self.weapon_names.added);
        let carried = self.import.carried();
        weapons
            .retain(|weapon| carried.contains(name_of(weapon)) || self.is_picked(name_of(weapon)));
        let mut import = Import { weapons, ..self.import };
        if import.creatures.is_empty() && import.weapons.is_empty() {
            return Err(nothing(&import));
        }
        import.notices.extend(import.shadowing(&self.embedded, &self.weapon_names));
        if self.unlisted > 0 {
            let reason = format!("{} more things are left out", self.unlisted);
            import.skipped.push(Skipped { name: "The rest".to_owned(), reason });
        }
        Ok(import)
    }

    /// The weapon that a bare name means, with or without a count, and whether that is a guess.
    fn known_weapon(&self, name: &str) -> Option<&(Values, bool)> {
        let known = |name: &str| self.known_weapons.get(&fold(&clipped(name)));
        known(name).or_else(|| singulars(without_count(name)?).find_map(|one| known(&one)))
    }

    /// Looks for weapons among its gear, and for figures and counts in their names.
    fn find_weapons(&self, block: &mut Block) {
        let is_known = |name: &str| self.known_weapon(name).is_some();
        let gear = block.list("gear").iter().filter(|_| block.gear_arms);
        let arms: Vec<_> =
            gear.filter(|item| is_known(item) || mentions(item, WEAPON_WORDS)).cloned().collect();
        arms.iter().for_each(|item| block.arm_with(item));
        for name in std::mem::take(&mut block.named_weapons) {
            match (self.labels.mapping.worded_weapons)(&name) {
                none if none.is_empty() || is_known(&name) => block.named_weapons.push(name),
                weapons => weapons.into_iter().for_each(|weapon| block.arm(weapon)),
            }
        }
        // No key holds how many there are, so the gear says it.
        let mut counted = block.named_weapons.clone();
        counted.retain(|name| without_count(name).is_some());
        for weapon in &mut block.weapons {
            if let Some(name) = without_count(&weapon.name).map(capitalised) {
                counted.push(std::mem::replace(&mut weapon.name, name));
            }
        }
        for item in counted {
            if !block.list("gear").iter().any(|listed| listed.starts_with(&item)) {
                block.push("gear", item);
            }
        }
    }

    fn is_picked(&self, name: &str) -> bool {
        let Options { only, mounts, .. } = self.options;
        only.is_empty() || is_among(name, only) || is_among(name, mounts)
    }

    fn take_weapon(&mut self, block: &mut Block) -> Result<Values, String> {
        let weapon = self.weapon(block, &Block::default())?;
        if !self.weapon_names.add(weapon.clone()) {
            return Err("an earlier weapon has this name".to_owned());
        }
        self.known_weapons.insert(fold(name_of(&weapon)), (weapon.clone(), false));
        Ok(weapon)
    }

    fn weapon(&self, weapon: &mut Block, owner: &Block) -> Result<Values, String> {
        (self.labels.mapping.weapon)(weapon, owner);
        weapon.add_up_ranks("qualities");
        checked(self.import.book.forms.of(Kind::Weapon), weapon)
    }

    fn take_creature(&mut self, kind: Kind, block: &mut Block) -> Result<Values, String> {
        block.error.clone().map_or(Ok(()), Err)?;
        let form = self.import.book.forms.of(kind);
        ["talents", "traits"].into_iter().for_each(|key| block.add_up_ranks(key));
        let own = self.own_weapons(block);
        let own = (self.labels.mapping.creature)(block, kind, own);
        own.iter().for_each(|weapon| block.understand(&words_of(weapon)));
        let named = self.named_weapons(block, weapons_key(form), MOST_WEAPONS - own.len());
        let mut creature = checked(form, block)?;
        if !self.taken.insert(serde_json::json!([creature, own, named]).to_string()) {
            return Err("it repeats an earlier entry".to_owned());
        }

        block.name = self.free_name(name_of(&creature));
        creature.insert("name".to_owned(), block.name.as_str().into());
        let mut names: Vec<_> =
            own.into_iter().map(|weapon| self.weapon_names.issue(weapon, &block.name)).collect();
        names.extend(named);
        let mut listed = HashSet::new();
        names.retain(|name| listed.insert(name.clone()));
        creature.extend(weapons_key(form).map(|key| (key.to_owned(), Value::from(names))));
        self.bytes += self.size(kind, &creature);
        self.import.creatures.push((kind, creature.clone()));
        Ok(creature)
    }

    fn own_weapons(&self, owner: &mut Block) -> Vec<Values> {
        let mut sound = Vec::new();
        for mut weapon in std::mem::take(&mut owner.weapons) {
            weapon.claims.drain(..).for_each(|claim| owner.claim(&weapon.name, claim.text));
            match self.weapon(&mut weapon, owner) {
                Ok(_) if sound.len() == MOST_WEAPONS => {
                    owner.lose("weapon", &weapon.name, TOO_MANY)
                }
                Ok(values) => {
                    for loss in weapon.losses {
                        owner.report(
                            &loss.subject,
                            format!("{}: {}", name_of(&values), loss.reason),
                        );
                    }
                    owner.understand(&weapon.understood);
                    sound.push(values);
                }
                Err(why) => owner.lose("weapon", &weapon.name, &why),
            }
        }
        sound
    }

    fn named_weapons(
        &self,
        owner: &mut Block,
        key: Option<&'static str>,
        room: usize,
    ) -> Vec<String> {
        let mut found = Vec::new();
        for name in std::mem::take(&mut owner.named_weapons) {
            match (self.known_weapon(&name), key) {
                (Some(_), Some(_)) if found.len() == room => owner.lose("weapon", &name, TOO_MANY),
                (Some((weapon, is_guess)), Some(key)) => {
                    found.push(name_of(weapon).to_owned());
                    if *is_guess {
                        owner.doubt(key);
                    }
                }
                _ => owner.lose("weapon", &name, "the file gives no stats for it"),
            }
        }
        found
    }

    /// The second Guard is `Guard (2)`.
    fn free_name(&mut self, own: &str) -> String {
        loop {
            let asked = self.namesakes.entry(fold(own)).or_default();
            *asked += 1;
            if *asked == 1 {
                return own.to_owned();
            }
            let name = qualified(own, &asked.to_string());
            if let Entry::Vacant(free) = self.namesakes.entry(fold(&name)) {
                free.insert(1);
                return name;
            }
        }
    }

    fn size(&self, kind: Kind, entry: &Values) -> usize {
        let table = entry_table(self.import.book.forms.of(kind), entry);
        "\n[[fighter]]\n".len() + table.to_string().len()
    }
}

impl Import {
    /// Says which entries would be found in place of the ruleset's own.
    fn shadowing(&self, embedded: &Catalogue, weapon_names: &WeaponNames) -> Option<String> {
        let creatures =
            self.creatures.iter().filter(|(kind, one)| embedded.get(*kind, name_of(one)).is_some());
        let weapons =
            self.weapons.iter().filter(|weapon| weapon_names.is_reserved_for_another(weapon));
        let names: Vec<_> = creatures.map(|(_, one)| one).chain(weapons).map(name_of).collect();
        (!names.is_empty()).then(|| {
            format!("Your own fights will get this {} in place of the built-in one. The examples don't change.", listed(names, "and"))
        })
    }
}

fn is_among(name: &str, names: &[String]) -> bool {
    names.iter().any(|other| fold(other) == fold(name))
}

fn nothing(import: &Import) -> InputError {
    let reasons =
        import.skipped.iter().take(3).map(|one| format!("; {}: {}", one.name, one.reason));
    let reasons: String = reasons.collect();
    InputError::new(format!("this {} has no creature that can be used{reasons}", import.format))
}
