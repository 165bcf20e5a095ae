//! What a ruleset supplies.

use std::fmt::Debug;

use destrier_dice::Pool;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::command::Verb;
use crate::file::{Forms, Kind, Values};
use crate::view::{Details, Field, Rank};
use crate::{Creature, Flaw, Id, Roster, Rule, Section, Step, Table, Topic};

pub type RosterOf<R> = Roster<<R as Ruleset>::Figures, <R as Ruleset>::State>;

/// All that is fixed about a ruleset.
#[derive(Debug)]
pub struct Rulebook {
    /// As files give it.
    pub name: &'static str,
    pub title: &'static str,
    pub sections: &'static [Section],
    pub topics: &'static [&'static Topic],
    /// In the order of `Creature::conditions`' bits.
    pub conditions: &'static [&'static str],
    /// What harm is counted in, as "Wounds".
    pub harm: &'static str,
    pub forms: Forms,
    /// The embedded catalogue, in TOML.
    pub catalogue: &'static str,
    /// The commented file that `destrier new` writes.
    pub starter: &'static str,
    pub examples: &'static [Example],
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

#[derive(Debug, Clone, Copy)]
pub struct Joust {
    pub riders: [Id; 2],
    pub passes: u8,
    pub blunted: bool,
}

/// Something that a creature might do with its turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Plan {
    /// As "Charge with Sabre". It doesn't name the target.
    pub label: String,
    /// Whole commands, with names quoted.
    pub commands: Vec<String>,
}

/// Whom a fighter has in mind when tactics pick its next move.
#[derive(Debug, Clone, Copy)]
pub struct Sights {
    /// A near fighter of another side who is not out.
    pub foe: Id,
    /// The nearest other fighter of its side who `needs_help`.
    pub friend: Option<Id>,
}

/// A ruleset, implemented by its own type for a fight: a roster and whatever play never changes.
pub trait Ruleset: Clone + Send + Sync + 'static {
    type Pool: Pool;
    /// A stat block, checked and ready for the rules.
    type Figures: Debug + Send + Sync + 'static;
    type State: Creature;
    /// What a verb parses into.
    type Action: Clone + Debug + Send + Sync + 'static;
    /// `State` as saved fights hold it. It may gain fields with defaults, and change no other way.
    type Saved: Serialize + DeserializeOwned;

    const BOOK: &'static Rulebook;
    const VERBS: &'static [Verb<Self>];

    fn roster(&self) -> &RosterOf<Self>;
    fn roster_mut(&mut self) -> &mut RosterOf<Self>;

    // Setting up. All values have passed their forms, and have their defaults filled in.

    /// A fight with nobody in it yet.
    fn new(options: &Values, field: &Values) -> Result<Self, Flaw>;

    /// Reads a stat block. `weapons` are the entries that its list of weapons names, in order.
    fn figures(kind: Kind, values: &Values, weapons: &[Values]) -> Result<Self::Figures, Flaw>;

    /// A newcomer: unhurt, alone, on the ground at the field's first place.
    fn fresh(id: Id, figures: &Self::Figures) -> Self::State;

    /// Sets one of a form's state keys, for a file, `add` or `set`. `none` arrives as null.
    fn put(&mut self, table: &mut impl Table<Self>, id: Id, key: &str, value: &Value) -> Step;

    /// The state keys that would `put` a newcomer as `id` now is.
    fn placing(&self, id: Id) -> Values;

    /// Brings the state into line with a stat block that `set` changed from `old`.
    fn refit(&mut self, table: &mut impl Table<Self>, id: Id, old: &Self::Figures) -> Step;

    /// Hears that `set` gave a figure a value, even the one it had, as for a pool that it refills.
    fn figure_set(&mut self, _id: Id, _key: &str) {}

    /// Clears every link to a creature that is about to be removed.
    fn withdraw(&mut self, table: &mut impl Table<Self>, id: Id) -> Step;

    // Play.

    /// Carries out a verb. `who` is the creature that the command names first.
    fn act(&mut self, table: &mut impl Table<Self>, who: Id, action: &Self::Action) -> Step;

    /// The other creature that `action` names, which must still be there when it is played.
    fn named_in(action: &Self::Action) -> Option<Id>;

    fn joust(&mut self, table: &mut impl Table<Self>, joust: Joust) -> Step;
    fn roll_initiative(&mut self, table: &mut impl Table<Self>) -> Step;
    fn next_round(&mut self, table: &mut impl Table<Self>) -> Step;

    /// Called once the scene is `over`.
    fn end_fight(&mut self, table: &mut impl Table<Self>) -> Step;

    // Advice and tactics.

    /// What `who` might do to `target`, or with no target at all. Plans that a rule forbids just
    /// now belong here too, to be shown with the reason; those that make no sense don't.
    fn plans(&self, who: Id, target: Option<Id>) -> Vec<Plan>;

    /// The next sensible thing for `who` to do this turn, until there is none. It must be legal
    /// and draw no warning, and its cost must not grow with the cast.
    fn tactic(&self, who: Id, sights: Sights) -> Option<Self::Action>;

    /// In whatever the field counts; 0 for the nearest that two can be.
    fn distance(&self, one: Id, other: Id) -> u32;

    /// Higher acts first.
    fn initiative(&self, id: Id) -> i32;

    /// The Wounds that put it out.
    fn endurance(&self, id: Id) -> u32;

    /// How many have fallen of those that `id` stands for.
    fn fallen(&self, id: Id) -> u32 {
        self.roster().state(id).is_out().into()
    }

    // Showing and saving.

    /// Its part of `state` in JSON, less the conditions.
    fn report(&self, id: Id) -> Values;

    fn details(&self, id: Id) -> Details;
    fn field(&self) -> Field;

    /// Empty until initiative is rolled.
    fn order(&self) -> Vec<Rank>;

    fn save(&self, id: Id) -> Self::Saved;

    /// `None` where `saved` doesn't fit this field, these figures or a roster of `size`.
    fn restore(
        &self,
        saved: Self::Saved,
        figures: &Self::Figures,
        size: usize,
    ) -> Option<Self::State>;
}
