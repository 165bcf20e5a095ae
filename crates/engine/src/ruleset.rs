//! What a ruleset supplies, in a trait for each kind of caller.

use std::fmt::{self, Debug, Display};

use destrier_dice::Pool;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::command::{Args, List, Plan, RestLength, Verb};
use crate::events::Measure;
use crate::forms::{Kind, Values};
use crate::text::agreeing;
use crate::traits::{TraitRules, Traits};
use crate::view::{Details, Fact, Field, MovePreview, Rank, Reach};
use crate::{Attempt, Creature, Id, Joust, KeyError, Point, Roster, Rulebook, Side, Stance, Table};

pub type RosterOf<R> = Roster<<R as Rules>::Figures, <R as Rules>::State>;

/// Who rolls initiative, and with what.
#[derive(Debug, Clone, Copy, Default)]
pub struct Initiative {
    /// A latecomer, who rolls alone.
    pub only: Option<Id>,
    /// The skill's index in the rulebook's `initiative_skills`.
    pub skill: u8,
    /// The only side that rolls `skill`, if the others roll the default skill.
    pub side: Option<Side>,
}

/// Whom a fighter has in mind when tactics pick its next move.
#[derive(Debug, Clone, Copy)]
pub struct Focus {
    /// A near fighter of another side who is not out.
    pub foe: Id,
    /// The nearest other fighter of its side who `needs_help`.
    pub friend: Option<Id>,
    pub stance: Stance,
    pub foe_flees: bool,
}

/// What an action is for, in as much detail as the search needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Move,
    Spur,
    Escape,
    /// Drags a rider down, leaps to a saddle, or the like. It is listed after the ordinary attacks.
    Stunt,
    /// Calls on a trait.
    Use,
    Mount,
    Draw,
    /// Keeps an attack for later, which the tactics never make.
    Ready,
    Pass,
    Other,
}

/// A whole ruleset, implemented by its own type for a fight: a roster and what play never changes.
pub trait Ruleset:
    TraitRules + Placing + Verbs + Plans + Tactics + Views + Wording + Saving
{
}

impl<R: TraitRules + Placing + Verbs + Plans + Tactics + Views + Wording + Saving> Ruleset for R {}

/// The rules themselves, which commands call.
pub trait Rules: Clone + Send + Sync + 'static {
    type Pool: Pool;
    /// A stat block, checked and ready for the rules.
    type Figures: Debug + Send + Sync + 'static;
    type State: Creature;
    /// What a verb parses into.
    type Action: Clone + Debug + Send + Sync + 'static;

    const BOOK: &'static Rulebook;

    fn roster(&self) -> &RosterOf<Self>;
    fn roster_mut(&mut self) -> &mut RosterOf<Self>;

    /// Carries out a verb. `who` is the creature that the command names first.
    fn act(&mut self, table: &mut impl Table<Self>, who: Id, action: &Self::Action) -> Attempt;

    /// The other creature that `action` names, which must still be there when it is played.
    fn named_in(action: &Self::Action) -> Option<Id>;

    /// Rides a joust, and returns each rider's points.
    fn joust(&mut self, table: &mut impl Table<Self>, joust: Joust) -> Attempt<[u8; 2]>;

    /// Refuses exactly when `joust` would refuse because of this rider.
    fn may_joust(&self, table: &mut impl Table<Self>, rider: Id) -> Attempt;

    fn roll_initiative(&mut self, table: &mut impl Table<Self>, how: Initiative) -> Attempt;
    fn next_round(&mut self, table: &mut impl Table<Self>) -> Attempt;

    /// Applies the end of the fight, after the scene is marked `over`.
    fn end_fight(&mut self, table: &mut impl Table<Self>) -> Attempt;

    /// Lets one creature recover, as between fights. It asks nothing.
    fn rest(&mut self, table: &mut impl Table<Self>, who: Id, length: RestLength);

    // The rest are shorthands for the roster's methods.

    fn state(&self, id: Id) -> &Self::State {
        self.roster().state(id)
    }

    fn state_mut(&mut self, id: Id) -> &mut Self::State {
        self.roster_mut().state_mut(id)
    }

    fn figures(&self, id: Id) -> &Self::Figures {
        self.roster().figures(id)
    }

    fn name(&self, id: Id) -> &str {
        self.roster().name(id)
    }

    fn is_mount(&self, id: Id) -> bool {
        self.roster().sheet(id).kind == Kind::Mount
    }

    fn is_out(&self, id: Id) -> bool {
        self.state(id).is_out()
    }

    fn is_acting(&self, id: Id) -> bool {
        self.roster().scene.turn == Some(id)
    }

    /// Whether `end fight` has lifted the limits of turns.
    fn is_over(&self) -> bool {
        self.roster().scene.over
    }
}

/// How a ruleset creates and changes creatures, for files, `add` and `set`. All values have passed
/// their forms, and have their defaults.
pub trait Placing: Rules {
    /// A fight with nobody in it yet. `criticals` are the GM's own rows, which don't overlap.
    fn new(
        roster: RosterOf<Self>,
        options: &Values,
        field: &Values,
        criticals: &[&Values],
    ) -> Result<Self, KeyError>;

    /// Reads a stat block. `arms` are the entries that its list of weapons names, in order.
    fn read_figures(
        kind: Kind,
        values: &Values,
        traits: &Traits,
        arms: &[(&Values, &Traits)],
    ) -> Result<Self::Figures, KeyError>;

    /// The state of a newcomer: unhurt, alone, and on foot at the map's first place.
    fn fresh(id: Id, figures: &Self::Figures) -> Self::State;

    /// Sets one of a form's state keys, for a file, `add` or `set`. `none` arrives as null.
    fn put(&mut self, table: &mut impl Table<Self>, id: Id, key: &str, value: &Value) -> Attempt;

    /// Refuses a newcomer with no `at`, if it can't stand at the field's first place.
    fn check_first_place(&self, _table: &mut impl Table<Self>, _id: Id) -> Attempt {
        Ok(())
    }

    /// The state keys that would `put` a newcomer as `id` now is.
    fn placing(&self, id: Id) -> Values;

    /// Brings the state into line with a stat block that `set` changed from `old`.
    fn refit(&mut self, table: &mut impl Table<Self>, id: Id, old: &Self::Figures) -> Attempt;

    /// Is called when `set` gives a stat a value, even the same one, so that a pool can refill.
    fn figure_set(&mut self, _id: Id, _key: &str) {}

    /// Checks the options that refer to creatures, once everyone in the file has a place.
    fn check_options(&self) -> Result<(), KeyError> {
        Ok(())
    }

    /// The options that play has changed, as they now are.
    fn changed_options(&self) -> Values;

    /// The values of one of its `OptionSets`.
    fn option_set(&self, number: u16) -> &Values;

    /// Reads `options` into its `OptionSets`, and gives their number.
    fn file_options(&mut self, options: &Values) -> Result<u16, KeyError>;

    /// Brings the state into line with an option that the GM has just set.
    fn option_changed(&mut self, _table: &mut impl Table<Self>, _key: &str) -> Attempt {
        Ok(())
    }

    /// Clears every link between the rest of the field and a creature that is about to flee. It
    /// keeps those to its mount, and to anyone on it.
    fn part_from_others(&mut self, table: &mut impl Table<Self>, id: Id) -> Attempt;

    /// Clears every link to a creature that is about to be removed.
    fn withdraw(&mut self, table: &mut impl Table<Self>, id: Id) -> Attempt;
}

/// A ruleset's verbs, which the parser and the printer read.
pub trait Verbs: Rules {
    const VERBS: &'static [Verb<Self>];

    /// The verb and the arguments that read back as `action`.
    fn spell(&self, who: Id, action: &Self::Action) -> (&'static str, Args);

    /// The weapons, mount's attacks or skills of `who`, or the named places.
    fn names(&self, list: List, who: Option<Id>) -> Vec<&str>;
}

/// The courses of action that advice compares.
pub trait Plans: Rules {
    /// What `who` might do to `target`, or with no target at all. Plans that a rule forbids just
    /// now belong here too, to be shown with the reason; those that make no sense don't.
    fn plans(&self, who: Id, target: Option<Id>) -> Vec<Plan<Self>>;
}

/// What simulation and the search need in order to play a fighter.
pub trait Tactics: Rules {
    /// The `distance` within which a foe is close by.
    const AT_HAND: u32;
    /// The `distance` at which two can trade blows.
    const IN_REACH: u32;

    /// The action that ends a turn without doing anything.
    fn pass() -> Self::Action;

    fn purpose(action: &Self::Action) -> Purpose;

    /// The next sensible thing for `who` to do this turn, until there is none. It must be legal and
    /// draw no warning, and its cost must not grow with the number of creatures.
    fn tactic(&self, who: Id, focus: Focus) -> Option<Self::Action>;

    /// Whether a fighter of this kind would consider `plan`. The search tries no other plans.
    fn is_in_character(&self, _who: Id, _focus: Focus, _plan: &Plan<Self>) -> bool {
        true
    }

    /// How far off `foe` seems when `who` picks a target. It is never less than the `distance`, and
    /// is more for a foe who already has enough attackers.
    #[inline]
    fn remoteness(&self, who: Id, foe: Id) -> u32 {
        self.distance(who, foe)
    }

    /// The distance in the map's own unit. It is 0 when two are as near as they can be.
    fn distance(&self, one: Id, other: Id) -> u32;

    /// Its initiative score. Higher scores act first.
    fn initiative(&self, id: Id) -> i32;

    /// Whether its place in the order belongs to its side, so that a friend may take it.
    fn shares_its_slot(&self, _id: Id) -> bool {
        false
    }

    /// The Wounds that put it out.
    fn endurance(&self, id: Id) -> u32;

    /// How many members of the group `id` are still fighting. One creature is a group of one.
    fn standing(&self, id: Id) -> u32 {
        (!self.roster().state(id).is_out()).into()
    }

    /// How many members of the group `id` are out.
    fn fallen(&self, id: Id) -> u32 {
        self.roster().state(id).is_out().into()
    }
}

/// Descriptions of a fight, for screens to draw.
pub trait Views: Rules {
    /// Its part of `state` in JSON, less the conditions.
    fn report(&self, id: Id) -> Values;

    fn details(&self, id: Id) -> Details;
    fn field(&self) -> Field;

    /// Where `who` could move now, or in its next turn if that has yet to begin.
    fn reach(&self, who: Id) -> Reach;

    /// How `who` would get to a point. A field of zones has no points.
    fn way(&self, _who: Id, _to: Point) -> Option<MovePreview> {
        None
    }

    /// How far apart two creatures are, as "42 yards" or "Long range".
    fn gap(&self, who: Id, other: Id) -> String;

    /// What belongs to no creature, such as story points.
    fn facts(&self) -> Vec<Fact> {
        Vec::new()
    }

    /// The order of initiative, which is empty until initiative is rolled.
    fn order(&self) -> Vec<Rank>;
}

/// A ruleset's words for telling what happened.
pub trait Wording: Rules {
    /// How much a creature has of each kind of harm. The kinds are the same for everyone.
    fn harm(state: &Self::State, tally: u32) -> Vec<(Measure, u32)>;

    /// What follows "is" for someone in one of the rulebook's conditions, as "in torpor".
    fn in_condition(condition: &str) -> &str;

    /// Whether a trait's name can follow "is", as Disoriented can and Frenzy can't.
    fn is_an_adjective(_trait_name: &str) -> bool {
        false
    }

    /// Whether its name stands for several, and takes a verb in the plural.
    fn is_plural(&self, _id: Id) -> bool {
        false
    }

    /// Its name and then `words`, whose verb is made to agree: "Red riders have fled".
    fn does<'a>(&'a self, id: Id, words: &'a str) -> Does<'a, Self> {
        Does(self, id, words)
    }
}

/// A creature as the subject of a verb. It is spelled only once a ledger writes it.
pub struct Does<'a, R>(&'a R, Id, &'a str);

impl<R: Wording> Display for Does<'_, R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(fight, id, words) = *self;
        write!(out, "{} {}", fight.name(id), agreeing(fight.is_plural(id), words))
    }
}

/// How a ruleset's state is written to saved fights and read back.
pub trait Saving: Rules {
    /// `State` as saved fights hold it. It may gain fields with defaults, and change no other way.
    type Saved: Serialize + DeserializeOwned;

    fn save(&self, id: Id) -> Self::Saved;

    /// Returns `None` if `saved` doesn't fit this map, these stats or a roster of `size`.
    fn restore(
        &self,
        saved: Self::Saved,
        figures: &Self::Figures,
        size: usize,
    ) -> Option<Self::State>;
}
