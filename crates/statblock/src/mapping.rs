//! What a ruleset tells the importer, and the steps that mappings have in common.

use destrier_engine::Rulebook;
use destrier_engine::forms::{Form, Key, Kind, Shape, Values, Vocabulary};
use destrier_engine::text::closest;
use serde_json::Value;

use crate::words::{clipped, leading_number, mentions, number, plain};
use crate::{Block, Claim, as_number};

/// A family of published games whose stat blocks are alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Game {
    Genesys,
    Storyteller,
}

/// Keys, each with what sources call it. Words have commas between, here as everywhere.
type Synonyms = &'static [(&'static str, &'static str)];

/// How a game's stat blocks become a ruleset's entries.
#[derive(Debug)]
pub struct Mapping {
    pub book: &'static Rulebook,
    pub game: Game,
    /// Fits a weapon, given its owner.
    pub weapon: fn(&mut Block, &Block),
    /// Fits a creature, given its own checked weapons. Gives back those that it carries.
    pub creature: fn(&mut Block, Kind, Vec<Values>) -> Vec<Values>,
    /// Whether a creature that isn't called a mount has the figures of one.
    pub is_mount: fn(&Block) -> bool,
    /// The weapons in a phrase of the game's own, such as `Bite for three dice`.
    pub worded_weapons: fn(&str) -> Vec<Block>,
    /// The ruleset's sorts of creature.
    pub types: Synonyms,
    /// Those words for a sort that are never part of a name, as `Rival` in `Rival Smuggler`.
    pub tags: &'static str,
    pub figures: Synonyms,
    /// The figure that is two numbers, as `1/0`, if there is one.
    pub paired: Option<&'static str>,
    /// The order in which books print rows of figures. The first is of the characteristics.
    pub rows: &'static [&'static [&'static str]],
    pub weapon_figures: Synonyms,
    pub lists: Synonyms,
    /// How the rules match skills.
    pub vocabulary: &'static Vocabulary,
    /// The skills that a label may name.
    pub skills: &'static str,
    /// Labels of a list of skills, or of a heading over skills.
    pub skill_headings: &'static str,
    /// A CSV sheet to fill in, with a fighter and a mount as examples.
    pub template: &'static str,
}

/// A weapon with one of these in its name shoots, where nothing else says how it attacks.
pub const MISSILES: &str = "bow, longbow, shortbow, crossbow, arbalest, sling, pistol, revolver, \
    carbine, musket, rifle, shotgun, blaster";
pub const WAR_MOUNTS: &str = "war, warhorse, battle, destrier, charger, courser, cavalry";

fn is_number(key: &Key) -> bool {
    matches!(key.shape, Shape::Number(..) | Shape::NumberBy(..))
}

impl Block {
    /// Rewrites `Brawn + 2` as `+2`. A spreadsheet would make 2 of the short form.
    pub fn shorten_damage(&mut self, adds_to: &[&str]) {
        let text = clipped(self.text("damage")).to_lowercase().replace(' ', "");
        adds_to.iter().for_each(|word| self.understand(word));
        match adds_to.iter().find_map(|word| text.strip_prefix(word)) {
            Some("") => self.set("damage", "+0"),
            Some(rest) if rest.starts_with(['+', '-', '\u{2212}']) => self.set("damage", rest),
            _ if !self.has("damage") => self.refuse("it has no damage"),
            _ => {}
        }
    }

    /// Leaves out each figure that `form` would refuse, so that it can be assumed instead and
    /// doesn't cost the creature. Lists lose their wrong items later, one by one.
    pub fn drop_wrong_figures(&mut self, form: Form) {
        let is_figure =
            |key: &&Key| !key.shape.is_list() || matches!(key.shape, Shape::Numbers(..));
        for key in form.keys().filter(is_figure).filter(|key| !matches!(key.shape, Shape::Text)) {
            let Some(given) = self.take(key.name) else { continue };
            let text = Key::spelled(&given);
            let given = as_number(&given).filter(|_| is_number(key)).map_or(given, Value::from);
            match key.check(&given).or_else(|error| self.salvage(key, &text).ok_or(error)) {
                Ok(value) => {
                    if !value.is_number() {
                        self.understand(&text);
                    }
                    self.set(key.name, value);
                }
                Err(error) => {
                    self.doubt(key.name);
                    // In running text the mark shows the place better than the block's first line.
                    let is_marked = !self.claims.is_empty();
                    let place =
                        if is_marked { String::new() } else { format!(" ({})", self.place) };
                    let reason = format!("A stat is left out: {}{place}", error.message);
                    self.report(key.name, reason);
                }
            }
        }
    }

    /// The number in `1 (six dice in all)`, or the full value in `4/7`.
    fn salvage(&mut self, key: &'static Key, text: &str) -> Option<Value> {
        let (first, rest) = leading_number(text)?;
        let second = rest.trim_start().strip_prefix('/').and_then(number);
        if !is_number(key) || (second.is_none() && !rest.starts_with([' ', '(', '['])) {
            return None;
        }
        let value = key.check(&first.max(second.unwrap_or(first)).into()).ok()?;
        self.doubt_unless(second == Some(first), key.name);
        if second.is_none() {
            let claim = self.claims.iter().find(|claim| claim.text.ends_with(text));
            let remark =
                claim.map(|Claim { text, .. }| text.part(&text[text.len() - rest.len()..]));
            remark.into_iter().for_each(|remark| self.claim(rest, remark));
            self.lose(&format!("in `{}`,", key.name), rest.trim(), "only the number is read");
        }
        Some(value)
    }

    /// Takes out a value that is a word, and gives it in plain form.
    pub fn take_word(&mut self, key: &str) -> String {
        plain(self.take(key).unwrap_or_default().as_str().unwrap_or_default())
    }

    /// Takes out a weapon's skill, and gives it in the ruleset's words.
    pub fn take_skill(&mut self, vocabulary: &Vocabulary) -> String {
        let theirs = self.take_word("skill");
        self.translate_skill(&theirs, vocabulary)
    }

    /// A skill's name in the ruleset's words.
    pub fn translate_skill(&mut self, theirs: &str, vocabulary: &Vocabulary) -> String {
        let ours = vocabulary.meant(theirs);
        let replaced = theirs.split(' ').filter(|word| ours.split(' ').all(|kept| kept != *word));
        replaced.for_each(|word| self.understand(word));
        ours
    }

    /// Puts the ruleset's word for the source's `type` under `key`. An unknown one goes to the notes.
    pub fn translate_type(&mut self, key: &'static str, types: Synonyms) {
        let given = clipped(self.text("type"));
        let word = self.take_word("type");
        let meant = |word: &str| types.iter().find(|(_, theirs)| mentions(word, theirs));
        if let Some((ours, theirs)) = meant(&word) {
            self.set(key, *ours);
            if word.split(' ').all(|one| mentions(one, theirs)) {
                self.understand(&given);
            } else {
                self.push("type", given);
            }
        } else if !given.is_empty() {
            let near = closest(&word, types.iter().flat_map(|(_, theirs)| theirs.split(", ")));
            if near.is_none() {
                self.disclaim("type");
            }
            self.assume(key, near.and_then(meant).map(|(ours, _)| *ours));
            self.push("type", given);
        }
        if self.assumed.contains(&"type") {
            self.doubt(key);
        }
    }

    /// Puts the skills under `key`, with their ranks.
    pub fn rank_skills(&mut self, key: &'static str) {
        let mut ranks = Values::new();
        for (skill, rank) in std::mem::take(&mut self.skills) {
            self.doubt_unless(rank.is_some(), key);
            ranks.insert(skill, rank.unwrap_or(1.into()));
        }
        ranks.retain(|_, rank| !rank.is_null());
        self.doubt_unless(!self.assumed.contains(&"skills"), key);
        self.set(key, Some(ranks).filter(|ranks| !ranks.is_empty()));
    }
}
