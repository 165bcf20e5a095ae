//! Traits: talents, qualities, mounts' traits, conditions and house rules, as data.
//!
//! A fight's [`Glossary`] has the definitions, a stat block's [`Traits`] name some of them, and
//! [`Token`]s hold what play has given or used up. A ruleset supplies its [`TraitWords`], and calls
//! [`apply_effects`] before each roll. An effect is looked at once for each occasion, and what one causes
//! at a moment causes nothing more, so no definition can loop.

mod aim;
mod apply;
mod counters;
mod effect;
mod give;
mod glossary;
mod ground;
mod held_effect;
mod late;
mod moments;
mod show;
mod tokens;
mod using;
mod words;

pub use aim::{Caused, Targeting, UseRoll, Whom};
pub use apply::{CHOICE, Occasion, apply_effects, at_moment, frees, is_freed, would_apply};
pub(crate) use counters::put_counters_left;
pub use counters::{counters, full_counters};
pub use effect::{Amounts, Effect, Quantity, Resource};
pub use give::{Gift, give, give_token, take};
pub(crate) use give::{outlasts_a_fight, placing, put_given};
pub use glossary::{Definition, Glossary, Held, Traits, Word};
pub use ground::{GroundTraits, power};
pub use held_effect::HeldEffect;
pub use late::{define, definitions, names_in};
pub use show::{Unapplied, conditions, given, listed, not_applied, unapplied_in};
pub(crate) use tokens::Statuses;
pub use tokens::{Lasts, SavedToken, Status, Token, TokenRole};
pub use using::{Use, carry_out, may_use, usable, uses};
pub use words::{
    COUNTERS, COUNTERS_LEFT, GIVEN, HOUSE_RULES, TraitWords, UNLOADED, effect_keys, trait_keys,
};

use crate::{Attempt, Id, Table, Wording};

crate::rules! {
    "Traits";
    EFFECT: Assumed "trait.effect"
        "A talent, a weapon's quality, a mount's trait, a condition and a house rule are all \
        *traits*: a name, perhaps a rank, and effects. Each effect has a line in the log that names \
        its trait. A weapon's traits affect only attacks with it, and attacks on whoever holds it. \
        A mount's traits affect its rider's rolls too. An optional effect is a choice under its \
        bearer's name and the trait's, by default `no`, and isn't asked when it can't be paid for. \
        A trait that a stat block lists twice has the two ranks added together.";
    USE: Assumed "trait.use"
        "`A use TRAIT [on B]` uses an effect that works only when called on. One with a `target` \
        needs that creature within its range, or else reaches all the allies or foes who are. One \
        with a `roll` is paid for first, and works only if the roll succeeds; the target may resist \
        it.";
    UNAPPLIED: Assumed "trait.unapplied"
        "A trait with no definition does nothing, and says so: on the card, in `check`, beside any \
        odds, and in each attack with a weapon that has it. So does one that its bearer can't use, \
        for instance without the counter that pays for it. Nothing is said of one that is defined \
        as having no part in a fight.";
    COUNTED: Assumed "trait.counted"
        "Soak, defence and thresholds in a file are totals, so a trait that only raises one of them \
        adds nothing. It is shown as counted.";
    GIFT: Assumed "trait.given"
        "`give B TRAIT [N] [for K rounds]` puts a trait on someone, among its conditions, and `take` \
        removes it. A name with no definition is a plain marker. The first of the rounds is this \
        one, unless the bearer has had its turn. Giving it again adds its rounds, and the higher \
        rank holds.";
    COUNTER: Assumed "trait.counter"
        "`counters` are named numbers on a card, which effects can cost. `set B luck 1` changes \
        what is left of one, and a rest brings it back to its full value.";
    HOUSE: Assumed "trait.house" "The option `house_rules` gives its traits to every fighter.";
}

/// The rule that a ruleset cites for a trait's effect.
pub const CITE: crate::Cite = EFFECT.cite();

/// The rules for traits, which each ruleset lists among its sections.
pub const RULES: crate::Section = SECTION;

/// What traits need to know of a ruleset's fight.
pub trait TraitRules: Wording {
    /// What a roll's circumstances depend on, besides the fight.
    type Situation: Copy + Default;
    /// The part of the turn that a `use` has taken, where its roll depends on that.
    type Share;

    /// Whether the circumstance at that place in `TraitWords::circumstances` holds.
    fn holds(&self, circumstance: u8, occasion: &Occasion<'_, Self>) -> bool;

    /// The qualities of a weapon, and the skill that it is rolled with.
    fn wielded(&self, owner: Id, slot: u8) -> Option<(&Traits, &str)>;

    fn slot_in_hand(&self, who: Id) -> Option<u8>;

    /// The mount whose traits `who` shares.
    fn ridden_by(&self, who: Id) -> Option<Id>;

    /// The traits of the terrain where `who` is. This is asked only if some terrain has any.
    fn traits_underfoot(&self, _who: Id) -> &GroundTraits {
        GroundTraits::NONE
    }

    /// Whether the round's turn has begun for `who`, or for whoever takes its turns.
    fn has_had_turn(&self, who: Id) -> bool;

    /// Whether `who` can pay `amount` of the resource at that index in `TraitWords::resources`.
    fn can_pay(&self, who: Id, resource: u8, amount: u32) -> bool;

    fn pay(&mut self, table: &mut impl Table<Self>, who: Id, resource: u8, amount: u32);

    /// Whether `other` is no farther than a `range` from `TraitWords::read_range`, and in sight.
    fn is_within(&self, who: Id, other: Id, range: u32) -> bool;

    /// Makes the roll of a `use`, and gives the successes that are left of it; 0 for a failure.
    fn roll_to_use(
        &mut self,
        table: &mut impl Table<Self>,
        who: Id,
        target: Option<Id>,
        roll: &UseRoll,
        share: Self::Share,
    ) -> Attempt<u32>;

    fn cause(&mut self, table: &mut impl Table<Self>, caused: Caused) -> Attempt;

    /// Whether a sensible player would pay that, for those `amounts`.
    fn would_pay(
        &self,
        who: Id,
        price: (u8, u32),
        amounts: Amounts,
        situation: Self::Situation,
    ) -> bool;
}
