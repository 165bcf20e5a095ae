//! Parties: characters who go from fight to fight together, each party in a file of its own.
//!
//! A party holds only who is in it and who rides what. Stats and condition are on the sheets. A
//! release freezes these types, which may then only gain fields with defaults.

use std::path::Path;

use destrier_encounter::Catalogue;
use destrier_engine::forms::{Entry, Kind, Node, Shape, Values, name_of};
use destrier_engine::text::{fold, unused_name};
use destrier_engine::{InputError, Rulebook, Sorting};
use destrier_referee::Home;
use destrier_session::{MOST_BYTES, SessionError};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::encounter_draft::have_same_stats;

const FOLDER: &str = "parties";
/// These conditions keep a creature out of every later fight.
const GONE: [&str; 2] = ["dead", "lost"];

/// What a party's `options` call its own side, and that of its foes.
pub const OWN_SIDE: &str = "party";
pub const FOES: &str = "foes";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Party {
    /// The name of its file, which begins with its ruleset's.
    pub key: String,
    pub name: String,
    pub members: Vec<PartyMember>,
    /// The options of its last recorded fight, which its next one starts with.
    #[serde(default)]
    pub options: Values,
    /// The traits and the Critical Injuries that only that fight defined.
    #[serde(default)]
    pub rules: Vec<(Kind, Values)>,
    #[serde(default)]
    pub is_deleted: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PartyMember {
    pub kind: Kind,
    pub id: String,
    /// The id of the mount that a fighter rides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rides: Option<String>,
}

/// Whether an entry is of a creature that will never fight again.
pub fn is_gone(values: &Values) -> bool {
    let conditions = values.get("conditions").and_then(Value::as_array);
    conditions.into_iter().flatten().any(|condition| GONE.iter().any(|gone| condition == gone))
}

impl Party {
    /// A party with nobody in it, and with a key that none of the `others` has.
    pub fn new(home: &Home, book: &Rulebook, name: &str, others: &[Self]) -> Self {
        let number = (home.host.fresh_seed)() as u32;
        let mut keys = (0..).map(|step| format!("{}-{:x}", book.name, number.wrapping_add(step)));
        let key = keys.find(|key| others.iter().all(|other| other.key != *key)).unwrap_or_default();
        let is_taken = |name: &str| others.iter().any(|other| other.is_called(name));
        Self { key, name: unused_name(name, is_taken), ..Self::default() }
    }

    /// A ruleset's parties by name, the deleted ones among them.
    pub fn all(home: &Home, book: &Rulebook) -> Result<Vec<Self>, SessionError> {
        let files = home.folder().map(|folder| home.store.list(&folder.join(FOLDER)));
        let mut parties = Vec::new();
        for (path, _) in files.unwrap_or_default() {
            let key = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
            if let Some(key) = key.filter(|key| key.starts_with(&format!("{}-", book.name))) {
                parties.push(Self { key: key.to_owned(), ..Self::read(home, &path)? });
            }
        }
        parties.order_by_key(|party| fold(&party.name));
        Ok(parties)
    }

    pub fn find(home: &Home, book: &Rulebook, key: &str) -> Result<Self, SessionError> {
        let party = Self::all(home, book)?.into_iter().find(|party| party.key == key);
        Ok(party.ok_or_else(|| InputError::new("there is no such party"))?)
    }

    fn read(home: &Home, path: &Path) -> Result<Self, SessionError> {
        serde_json::from_slice(&home.store.read(path, MOST_BYTES)?).map_err(|why| {
            InputError::new(format!("the party in {} can't be read: {why}", path.display())).into()
        })
    }

    pub fn save(&self, home: &Home) -> Result<(), SessionError> {
        let path = home.made(FOLDER)?.join(format!("{}.json", self.key));
        let json = serde_json::to_vec(self).map_err(|why| InputError::new(why.to_string()))?;
        home.store.replace(&path, &json).map_err(|cause| SessionError::io("write", &path, cause))
    }

    pub fn rename(&mut self, name: &str, others: &[Self]) -> Result<(), InputError> {
        let name = Shape::Name.check("name", &Node::text(name))?;
        let name = name.as_str().unwrap_or_default();
        if others.iter().any(|other| other.key != self.key && other.is_called(name)) {
            return Err(InputError::new(format!("you already have a party called {name}")));
        }
        name.clone_into(&mut self.name);
        Ok(())
    }

    fn is_called(&self, name: &str) -> bool {
        !self.is_deleted && fold(&self.name) == fold(name)
    }

    pub fn member(&self, kind: Kind, id: &str) -> Option<&PartyMember> {
        self.members.iter().find(|member| member.kind == kind && member.id == id)
    }

    /// Returns the members with their sheets, each fighter before its mount and the spare mounts
    /// last. A member whose sheet is deleted is left out until that is brought back.
    pub fn sheets<'a>(&'a self, catalogue: &'a Catalogue) -> Vec<(&'a PartyMember, &'a Entry)> {
        let with_sheet =
            |member: &'a PartyMember| Some((member, catalogue.character(member.kind, &member.id)?));
        let of_kind = |kind| self.members.iter().filter(move |member| member.kind == kind);
        let mut sheets = Vec::new();
        for (fighter, sheet) in of_kind(Kind::Fighter).filter_map(with_sheet) {
            let mount = fighter.rides.as_ref().and_then(|mount| self.member(Kind::Mount, mount));
            sheets
                .extend([Some((fighter, sheet)), mount.and_then(with_sheet)].into_iter().flatten());
        }
        let is_spare = |mount: &&PartyMember| sheets.iter().all(|(listed, _)| listed != mount);
        let spare: Vec<_> = of_kind(Kind::Mount).filter(is_spare).filter_map(with_sheet).collect();
        [sheets, spare].concat()
    }

    /// Returns the party's rules that the GM's catalogues don't have. Where they do, their version
    /// is used.
    pub fn rules_beside<'a>(
        &'a self,
        catalogue: &'a Catalogue,
    ) -> impl Iterator<Item = &'a (Kind, Values)> {
        self.rules.iter().filter(|(kind, values)| match kind {
            Kind::Trait => {
                let is_built_in =
                    |usual: &Entry| have_same_stats(catalogue, *kind, [&usual.values, values]);
                catalogue.own(*kind, name_of(values)).is_none()
                    && !catalogue.get(*kind, name_of(values)).is_some_and(is_built_in)
            }
            Kind::Critical => catalogue.criticals().all(|row| row.values != *values),
            _ => false,
        })
    }

    pub fn join(&mut self, kind: Kind, id: &str) {
        if self.member(kind, id).is_none() {
            self.members.push(PartyMember { kind, id: id.to_owned(), rides: None });
        }
    }

    pub fn leave(&mut self, kind: Kind, id: &str) {
        self.members.retain(|member| member.kind != kind || member.id != id);
        for member in self.members.iter_mut().filter(|_| kind == Kind::Mount) {
            member.rides.take_if(|mount| mount == id);
        }
    }

    /// Puts a fighter on a mount, which joins the party. Whoever had that mount is then on foot,
    /// and the one that the fighter had is spare.
    pub fn saddle(&mut self, fighter: &str, mount: Option<&str>) {
        for member in self.members.iter_mut().filter(|member| member.kind == Kind::Fighter) {
            if member.id == fighter {
                member.rides = mount.map(String::from);
            } else {
                member.rides.take_if(|own| Some(own.as_str()) == mount);
            }
        }
        mount.into_iter().for_each(|mount| self.join(Kind::Mount, mount));
    }
}
