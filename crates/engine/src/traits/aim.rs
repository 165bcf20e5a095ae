//! Whom a `use` is for, what it rolls, and what an effect causes.

use serde_json::Value;

use super::TraitWords;
use super::effect::{Scaled, number};
use crate::forms::Values;
use crate::text::{excerpt, plain};
use crate::{Id, InputError, KeyError, Rules, limits};

crate::words! {
    /// The creatures that a `use` can be aimed at.
    Whom {
        Foe "foe", Ally "ally", Mount "mount", Anyone "anyone", Foes "foes", Allies "allies",
    }
}

impl Whom {
    /// Whether it means all who are in range, so that the command names nobody.
    pub fn is_several(self) -> bool {
        matches!(self, Self::Foes | Self::Allies)
    }

    pub fn includes(self, fight: &impl Rules, who: Id, other: Id) -> bool {
        let roster = fight.roster();
        match self {
            _ if other == who => false,
            Self::Foe | Self::Foes => roster.are_foes(who, other),
            Self::Ally | Self::Allies => {
                roster.side(other).is_some() && !roster.are_foes(who, other)
            }
            Self::Mount => fight.is_mount(other),
            Self::Anyone => true,
        }
    }

    pub(super) fn told(self) -> &'static str {
        match self {
            Self::Foe | Self::Foes => "a foe",
            Self::Ally | Self::Allies => "an ally",
            Self::Mount => "a mount",
            Self::Anyone => "someone else",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Targeting {
    pub whom: Whom,
    /// The range, as `TraitWords::read_range` gives it. The default is 0, for arm's length.
    pub within: u32,
    /// Whether it reaches only so many of its targets as its roll had successes.
    pub is_per_success: bool,
}

/// The roll that a `use` must pass, in the words of the definition. `TraitWords::check_roll` has
/// passed them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UseRoll {
    pub skills: String,
    pub difficulty: Option<String>,
    /// What the target rolls against it.
    pub resisted: Option<String>,
}

/// One item of an effect's `causes`, for the ruleset to carry out.
#[derive(Debug, Clone, Copy)]
pub struct Caused {
    /// The outcome's index in `TraitWords::outcomes`.
    pub outcome: u8,
    /// The number that the item has, or else 1, for each time that the effect was bought.
    pub count: u32,
    /// The successes of the effect's roll, or 1 if it has no roll.
    pub successes: u32,
    pub bearer: Id,
    /// The target of a `use`, or the other party to the roll or hit. It is the bearer again if
    /// there is nobody else.
    pub other: Id,
}

fn text<'a>(values: &'a Values, key: &str) -> Option<&'a str> {
    values.get(key).and_then(Value::as_str)
}

pub(super) fn read_aim(values: &Values, words: &TraitWords) -> Result<Option<Targeting>, KeyError> {
    let within = text(values, "within").map(words.read_range).transpose();
    let within = within.map_err(|error| KeyError::new("within", error.message))?;
    let whom = text(values, "target").and_then(Whom::named);
    let is_per_success = values.get("per_success").is_some_and(|flag| flag == true);
    if is_per_success && !(whom.is_some_and(Whom::is_several) && values.contains_key("roll")) {
        let message = "`per_success` needs a `roll`, and `foes` or `allies` for its `target`";
        return Err(KeyError::new("per_success", message));
    }
    match whom {
        Some(whom) => Ok(Some(Targeting { whom, within: within.unwrap_or(0), is_per_success })),
        None if within.is_some() => Err(KeyError::new("within", "`within` needs a `target`")),
        None => Ok(None),
    }
}

pub(super) fn read_roll(
    values: &Values,
    words: &TraitWords,
    aim: Option<Targeting>,
) -> Result<Option<UseRoll>, KeyError> {
    let [skills, difficulty, resisted] =
        ["roll", "difficulty", "resisted"].map(|key| text(values, key).map(String::from));
    if resisted.is_some() && aim.is_none_or(|aim| aim.whom.is_several()) {
        return Err(KeyError::new("resisted", "`resisted` needs a `target` who is one creature"));
    }
    let Some(skills) = skills else {
        return match difficulty.or(resisted) {
            Some(_) => Err(KeyError::new("roll", "`difficulty` and `resisted` need a `roll`")),
            None => Ok(None),
        };
    };
    let roll = UseRoll { skills, difficulty, resisted };
    (words.check_roll)(&roll, aim.is_some_and(|aim| !aim.whom.is_several()))?;
    Ok(Some(roll))
}

/// Reads an outcome that may have a number before it, as `2 bashing`.
pub(super) fn read_outcome(typed: &str, words: &TraitWords) -> Result<(u8, Scaled), InputError> {
    let find =
        |word: &str| (0..).zip(words.outcomes).find(|(_, known)| plain(known) == plain(word));
    let counted = typed.trim().split_once(' ').and_then(|(count, word)| Some((find(word)?, count)));
    let Some(((outcome, _), count)) = find(typed).map(|found| (found, "1")).or(counted) else {
        let error = InputError::new(format!("an effect can't cause {}", excerpt(typed)));
        return Err(error.suggest(typed, words.outcomes.iter().copied()));
    };
    Ok((outcome, number(count, 1..=limits::RANK)?))
}
