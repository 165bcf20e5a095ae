//! All that is fixed about a ruleset.

use crate::forms::Forms;
use crate::traits::TraitWords;
use crate::{Rule, Section, Topic};

#[derive(Debug)]
pub struct Rulebook {
    /// The ruleset's name in files, as `dark-ages`.
    pub name: &'static str,
    pub title: &'static str,
    pub sections: &'static [Section],
    pub topics: &'static [&'static Topic],
    /// The names of the conditions, in the order of the bits of `Creature::conditions`.
    pub conditions: &'static [&'static str],
    /// What harm is counted in, as "Wounds".
    pub harm: &'static str,
    pub forms: Forms,
    pub traits: &'static TraitWords,
    /// What an answer's brackets may say to the rules, rather than to the dice.
    pub declarations: &'static [&'static str],
    /// The skills for initiative, the default first. There are none if there is no choice.
    pub initiative_skills: &'static [&'static str],
    /// The options that a new fight starts with, as `set` would take them.
    pub fresh_options: &'static [(&'static str, &'static str)],
    /// The embedded catalogue, in TOML.
    pub catalogue: &'static str,
    /// The commented file that `destrier new` writes.
    pub starter: &'static str,
    /// What goes on its printed cards and its sheet of rules, in TOML.
    pub paper: &'static str,
    pub examples: &'static [Example],
    pub first_fight: FirstFight,
}

impl Rulebook {
    pub fn rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.sections.iter().flat_map(|section| section.rules.iter().copied())
    }

    pub fn condition_names(&self, bits: u32) -> Vec<&'static str> {
        let held = self.conditions.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
        held.map(|(_, name)| *name).collect()
    }
}

/// An embedded encounter.
#[derive(Debug)]
pub struct Example {
    pub name: &'static str,
    /// One sentence on what it shows.
    pub about: &'static str,
    /// A command to try first.
    pub opening: &'static str,
    pub text: &'static str,
}

/// What a newcomer is offered: an example with terrain, and a rider in it who can charge at once
/// with good odds.
#[derive(Debug)]
pub struct FirstFight {
    pub example: &'static str,
    pub rider: &'static str,
    /// A few words by which its players know the game.
    pub game: &'static str,
}
