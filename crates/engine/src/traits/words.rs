//! The words that a definition may use, and the keys that files have for traits.

use destrier_dice::DiceError;

use super::{Quantity, UseRoll, Whom};
use crate::forms::{Heading, Key, Kind, Shape, Vocabulary};
use crate::{InputError, KeyError, limits};

/// Changes to a pool, each as the ruleset's number for what changes, and a count.
type PoolChanges = Vec<(u8, i32)>;

/// One ruleset's part of the vocabulary.
#[derive(Debug)]
pub struct TraitWords {
    /// The questions that `on` can name, and `hit`.
    pub rolls: &'static [&'static str],
    /// The `rolls` that have no pool to change, which `any` leaves alone.
    pub without_pool: &'static [&'static str],
    pub skills: fn() -> Vec<&'static str>,
    /// What `when` can ask.
    pub circumstances: &'static [&'static str],
    /// What `cost` can be paid in, besides counters, as a sentence has them.
    pub resources: &'static [&'static str],
    /// The parts of a turn that `use` can take. The first means that it is free.
    pub efforts: &'static [&'static str],
    /// Reads `within`, for `TraitRules::is_within`. Arm's length is 0.
    pub read_range: fn(&str) -> Result<u32, InputError>,
    /// Refuses words that `TraitRules::roll_to_use` wouldn't know. It is told whether there is a
    /// target whose stats they can name.
    pub check_roll: fn(&UseRoll, bool) -> Result<(), KeyError>,
    /// What `causes` can name, for `TraitRules::cause`.
    pub outcomes: &'static [&'static str],
    /// An outcome with its number, for the ledger, as "the target rolls for control".
    pub tell_outcome: fn(u8, u32) -> String,

    pub quantities: &'static [Quantity],
    pub read_changes: fn(&str) -> Result<PoolChanges, DiceError>,
    pub tell_change: fn(u8, i32) -> String,
    pub suggestions: &'static [&'static str],
    /// What a GM most often gives someone: conditions of the rules, and traits that pass.
    pub conditions: &'static [&'static str],
    /// What only the rules' own code can do, and on whom each works. There are at most 64.
    pub powers: &'static [&'static str],
    pub is_power_of: fn(u8, Kind) -> bool,
    /// The keys of an effect, from `effect_keys`.
    pub effect: &'static [Key],
}

impl TraitWords {
    /// Whether an effect that is `on` this can come to bear in an attack.
    pub(super) fn is_of_an_attack(&self, on: &str) -> bool {
        ["attack", "hit", "damage", "critical"].contains(&on) || !self.rolls.contains(&on)
    }
}

pub const fn effect_keys(
    against: &'static [&str],
    efforts: &'static [&str],
    commands: &'static [&str],
) -> [Key; 22] {
    [
        Key::optional(
            "on",
            Shape::Names,
            "The bearer's own rolls that it affects: questions, skills or `any`. `hit` is the moment after an attack hits.",
        ),
        Key::optional(
            "against",
            Shape::Words(against),
            "What others do to the bearer: an attack as it is rolled, or what comes of it.",
        ),
        Key::optional(
            "use",
            Shape::Word(efforts),
            "Makes it work only when the bearer uses it, and says how much of the turn that takes.",
        ),
        Key::optional("name", Shape::Name, "The name of this use, where a trait has several.")
            .titled("Used as"),
        Key::optional(
            "target",
            Shape::Word(Whom::WORDS),
            "Whom it is used on. `foes` and `allies` mean all who are in range.",
        ),
        Key::optional(
            "within",
            Shape::Name,
            "How far off the target may be. By default, within arm's reach.",
        ),
        Key::optional("roll", Shape::Name, "What its user must roll for it to work."),
        Key::optional("difficulty", Shape::Name, "How hard that roll is."),
        Key::optional(
            "per_success",
            Shape::Flag,
            "Whether it reaches only one target for each success.",
        ),
        Key::optional("resisted", Shape::Name, "What the target opposes that roll with."),
        Key::optional("frees", Shape::Words(commands), "Actions that it makes free."),
        Key::optional(
            "when",
            Shape::Names,
            "What must be true of whoever rolls. Put `not` before any that must be false.",
        ),
        Key::optional("change", Shape::Name, "What it does to the roll. `N` is the trait's rank."),
        Key::optional("gives", Shape::Name, "A trait that the bearer gains."),
        Key::optional(
            "inflicts",
            Shape::Name,
            "A trait that the target of a hit or a `use` gains.",
        ),
        Key::optional(
            "causes",
            Shape::Names,
            "What then happens by the rules. Each item may start with a number.",
        ),
        Key::optional(
            "from_rank",
            Shape::Number(1, limits::RANK),
            "The lowest rank of the trait that has this effect.",
        ),
        Key::optional(
            "lasts",
            Shape::Name,
            "For how long: `2 rounds`, `next turn`, `next check`, or by default the `fight`.",
        ),
        Key::optional("ask", Shape::Flag, "Whether it is the bearer's choice each time."),
        Key::optional("cost", Shape::Name, "What it costs, as `1 luck`."),
        Key::optional("times", Shape::Name, "How many times it can be paid for at once, as `N`."),
        Key::optional("limit", Shape::Name, "How often it works: `1 a round` or `2 a fight`."),
    ]
}

pub const fn trait_keys(words: &'static TraitWords, powers: &'static [&str]) -> [Key; 5] {
    [
        Key::optional("text", Shape::Text, "What it does, for the card.").under(Heading::TOP),
        Key::optional("effects", Shape::Effects(words), "What it does, for the rules."),
        Key::optional("counted", Shape::Flag, "Whether a stat block's totals already include it."),
        Key::optional("no_part", Shape::Flag, "Whether it has no part in a fight."),
        Key::optional("power", Shape::Word(powers), "A built-in rule that it brings with it."),
    ]
}

pub const COUNTERS: Key = Key::optional(
    "counters",
    Shape::Ranks(&Vocabulary::OPEN, limits::COUNTER),
    "Named numbers that traits can spend, each at its full value.",
);

pub const COUNTERS_LEFT: Key = Key::optional(
    "counters_left",
    COUNTERS.shape,
    "What is left of each counter that isn't at its full value.",
)
.spoken_of_as("remaining counters")
.condition(9);

pub const UNLOADED: Key = Key::optional(
    "unloaded",
    Shape::Names,
    "Those of its weapons that are spent until they are reloaded or picked up, in hand or not.",
)
.titled("Spent")
.spoken_of_as("spent weapons")
.condition(6);

pub const GIVEN: Key = Key::optional(
    "given",
    Shape::Tables(&[
        Key::required("name", Shape::Name, "The trait, with any rank."),
        Key::optional(
            "lasts",
            Shape::Name,
            "How long it lasts. By default, until it is taken away.",
        ),
        Key::optional("weapon", Shape::Name, "The weapon that it is on."),
    ]),
    "Traits that play or the GM has put on it, or on one of its weapons.",
)
.spoken_of_as("given traits")
.condition(9);

pub const HOUSE_RULES: Key =
    Key::optional("house_rules", Shape::Tags(&Vocabulary::OPEN), "Traits that every fighter has.");
