//! A stat block as a reader finds it: in its game's words, and not yet checked.

use destrier_engine::forms::{Kind, Ranked, Values, ranked};
use destrier_engine::limits::ITEMS;
use destrier_engine::text::{capitalised, excerpt};
use serde_json::Value;

use crate::words::{is_blank, items, name_and_rank, number, plain};
use crate::{Traced, printed_weapons};

/// The subject of the claims on skills' ranks, which a minion loses while it keeps the skills.
pub const SKILL_RANKS: &str = "skill ranks";

/// Text that a reader took for one part of a block.
#[derive(Debug)]
pub struct Claim {
    /// The part's key or name, in plain words.
    pub subject: String,
    pub text: Traced,
}

/// A part of a block that doesn't come across. It cancels the claims with its subject.
#[derive(Debug)]
pub struct Loss {
    pub subject: String,
    pub reason: String,
}

/// A creature or a weapon.
#[derive(Debug, Default)]
pub struct Block {
    pub name: String,
    /// Where it stands in the file, as "row 4".
    pub place: String,
    /// What the source says it is, if it says.
    pub kind: Option<Kind>,
    /// Under plain words, as `wound threshold`. What sort of creature it is goes under `type`.
    pub values: Values,
    /// Under their plain names. A minion's have no rank.
    pub skills: Vec<(String, Option<Value>)>,
    pub weapons: Vec<Block>,
    /// Weapons without figures.
    pub named_weapons: Vec<String>,
    /// Whether weapons may be among its `gear`.
    pub gear_arms: bool,
    /// Lists such as `qualities` and `gear`. Those that the form has no key for become notes.
    pub lists: Vec<(&'static str, Vec<String>)>,
    pub assumed: Vec<&'static str>,
    /// Why it can't come across.
    pub error: Option<String>,
    pub losses: Vec<Loss>,
    /// Where its parts stand in running text. The other formats make no claims.
    pub claims: Vec<Claim>,
    /// Words of the source that count as used although its entry won't have them, such as labels.
    pub understood: String,
}

impl Block {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Leaves the key alone where the value is blank.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        if !value.is_null() && !value.as_str().is_some_and(is_blank) {
            self.values.insert(key.to_owned(), value);
        }
    }

    /// Fills in a key that the source leaves out.
    pub fn assume(&mut self, key: &'static str, value: impl Into<Value>) {
        if !self.has(key) {
            self.set(key, value);
            self.doubt(key);
        }
    }

    /// Marks a key for the GM to check.
    pub fn doubt(&mut self, key: &'static str) {
        if !self.assumed.contains(&key) {
            self.assumed.push(key);
        }
    }

    pub fn doubt_unless(&mut self, is_sure: bool, key: &'static str) {
        if !is_sure {
            self.doubt(key);
        }
    }

    pub fn claim(&mut self, subject: &str, text: Traced) {
        self.claims.push(Claim { subject: plain(subject), text });
    }

    /// Takes back the claims on a part that gave no figure, so that its text is marked as unused.
    pub fn disclaim(&mut self, subject: &str) -> Vec<Traced> {
        let subject = plain(subject);
        let claims = self.claims.extract_if(.., |claim| claim.subject == subject);
        claims.map(|claim| claim.text).collect()
    }

    /// Says that these words were turned into something else, and so weren't dropped.
    pub fn understand(&mut self, words: &str) {
        self.understood.extend([words, " "]);
    }

    pub fn refuse(&mut self, why: impl Into<String>) {
        self.error.get_or_insert_with(|| why.into());
    }

    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    pub fn text(&self, key: &str) -> &str {
        self.values.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn number(&self, key: &str) -> Option<i64> {
        self.values.get(key).and_then(as_number)
    }

    pub fn list(&self, key: &str) -> &[String] {
        self.lists.iter().find(|(name, _)| *name == key).map_or(&[], |(_, items)| items)
    }

    pub fn take_list(&mut self, key: &str) -> Vec<String> {
        let at = self.lists.iter().position(|(name, _)| *name == key);
        at.map(|at| self.lists.remove(at).1).unwrap_or_default()
    }

    pub fn push(&mut self, key: &'static str, item: impl Into<String>) {
        let item = item.into();
        if is_blank(&item) || !self.has_room(key, self.list(key).len()) {
            return;
        }
        match self.lists.iter_mut().find(|(name, _)| *name == key) {
            Some((_, items)) => items.push(item),
            None => self.lists.push((key, vec![item])),
        }
    }

    /// Adds the items of a list that is written as text.
    pub fn push_all(&mut self, key: &'static str, text: &str) {
        items(text).take(ITEMS + 1).for_each(|item| self.push(key, item));
    }

    /// Makes one item of those in a list that share a name, with the sum of their ranks. A talent
    /// that was bought twice may be listed twice, with no rank at all.
    pub fn add_up_ranks(&mut self, key: &str) {
        let Some((_, items)) = self.lists.iter_mut().find(|(name, _)| *name == key) else { return };
        let listed = std::mem::take(items);
        let mut sums: Vec<(String, &str, Option<i32>)> = Vec::new();
        for item in &listed {
            let (name, rank) = name_and_rank(item);
            let id = plain(name);
            // The `x` of `Parry x2` is used up here, and so are the ranks that go into a sum.
            self.understood.extend([&item[name.len()..].replace(char::is_numeric, ""), " "]);
            match sums.iter_mut().find(|(other, ..)| *other == id) {
                Some((.., sum)) => {
                    let [so_far, more] = [*sum, rank].map(|rank| rank.unwrap_or(1));
                    self.understood += &format!("{so_far} {more} ");
                    *sum = Some(so_far.saturating_add(more));
                }
                None => sums.push((id, name, rank)),
            }
        }
        let spelled = |(_, name, rank): (_, &str, _)| match rank {
            Some(rank) => format!("{name} {rank}"),
            None => name.to_owned(),
        };
        items.extend(sums.into_iter().map(spelled));
    }

    /// Of two ranks in one skill the higher counts.
    pub fn train(&mut self, skill: &str, rank: Option<Value>) {
        let skill = plain(skill);
        let height = |rank: &Option<Value>| rank.as_ref().and_then(as_number);
        match self.skills.iter().position(|(name, _)| *name == skill) {
            Some(at) if height(&self.skills[at].1) < height(&rank) => self.skills[at].1 = rank,
            None if self.has_room("skills", self.skills.len()) => self.skills.push((skill, rank)),
            _ => {}
        }
    }

    pub fn knows(&self, skill: &str) -> bool {
        self.skills.iter().any(|(name, _)| name == skill)
    }

    /// Gives a `skill` that it lacks the best rank of those that may stand in. Says whether it did.
    pub fn stand_in(&mut self, skill: &str, may: impl Fn(&str) -> bool) -> bool {
        let ranks = self.skills.iter().filter(|(name, _)| may(name)).map(|(_, rank)| rank);
        let best = ranks.max_by_key(|rank| rank.as_ref().and_then(as_number));
        let best = best.filter(|_| !self.knows(skill)).cloned();
        best.map(|rank| self.train(skill, rank)).is_some()
    }

    /// Takes `Melee 2, Riding 1`, or names alone. Brackets after a rank go to the list `remarks`.
    pub fn train_all(&mut self, text: &str) {
        for Ranked { name, rank, remark } in items(text).flat_map(ranked).take(ITEMS + 1) {
            if plain(name).is_empty() {
                self.lose("rank", rank.unwrap_or(name), "no skill is named before it");
                continue;
            }
            self.train(name, rank.map(Into::into));
            if !remark.is_empty() {
                self.push("remarks", format!("{name}: {remark}"));
            }
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Value> {
        self.values.shift_remove(key)
    }

    pub fn arm(&mut self, weapon: Self) {
        if self.has_room("weapons", self.weapons.len() + self.named_weapons.len()) {
            self.weapons.push(weapon);
        }
    }

    /// Takes bare names, and weapons as books print them.
    pub fn arm_with_all(&mut self, text: &str) {
        let list = printed_weapons(text);
        list.weapons.into_iter().for_each(|(weapon, _)| self.arm(weapon));
        list.others.into_iter().for_each(|name| self.arm_by_name(name));
    }

    pub fn arm_with(&mut self, text: &str) {
        match printed_weapons(text).weapons {
            none if none.is_empty() => self.arm_by_name(text),
            weapons => weapons.into_iter().for_each(|(weapon, _)| self.arm(weapon)),
        }
    }

    fn arm_by_name(&mut self, name: &str) {
        if !is_blank(name)
            && self.has_room("weapons", self.weapons.len() + self.named_weapons.len())
        {
            self.named_weapons.push(name.to_owned());
        }
    }

    /// Roughly the values that it holds.
    pub fn weight(&self) -> usize {
        let listed: usize = self.lists.iter().map(|(_, items)| items.len()).sum();
        let weapons: usize = self.weapons.iter().map(Self::weight).sum();
        3 + self.values.len() + self.skills.len() + self.named_weapons.len() + listed + weapons
    }

    /// Leaves out the part called `name`. `what` says what sort of part that is.
    pub fn lose(&mut self, what: &str, name: &str, why: &str) {
        self.report(name, format!("{} {} is left out: {why}", capitalised(what), excerpt(name)));
    }

    /// Records the loss of the part that has this key or name.
    pub fn report(&mut self, subject: &str, reason: String) {
        if self.has_room("faults", self.losses.len() / 10) {
            self.losses.push(Loss { subject: plain(subject), reason });
        }
    }

    fn has_room(&mut self, what: &str, held: usize) -> bool {
        if held >= ITEMS && self.error.is_none() {
            self.refuse(format!("it has more than {ITEMS} {what}"));
        }
        held < ITEMS
    }
}

pub fn as_number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| number(value.as_str()?))
}
