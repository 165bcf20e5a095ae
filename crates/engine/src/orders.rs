//! What the GM has told the tactics to do with a fighter.

use serde_json::Value;

use crate::forms::{Key, Shape, Values};
use crate::{Id, InputError, Rules, Tactics};

crate::words! {
    /// How far the program looks when it plays.
    #[derive(serde::Serialize)]
    TacticsKind { Quick "quick", Best "best" }
    /// Where a fighter is willing to go.
    Stance { Free "fight freely", KeepAway "keep distance", Hold "hold", Flee "flee" }
}

pub(crate) const ORDER: Key = Key::optional(
    "order",
    Shape::Word(Stance::WORDS),
    "Where the program may move this fighter when it plays him.",
)
.of_one_fight();
pub(crate) const TARGET: Key =
    Key::optional("target", Shape::Creature, "The foe whom the program has him go for first.")
        .of_one_fight();
pub(crate) const FLEES: Key = Key::optional(
    "flees",
    Shape::Flag,
    "Whether the program has him flee once he is halfway to being out.",
)
.of_one_fight();

pub const ORDER_KEYS: [&str; 3] = [ORDER.name, TARGET.name, FLEES.name];

/// A fighter's standing orders, apart from his target.
#[derive(Debug, Clone, Copy, Default)]
pub struct Orders {
    pub stance: Stance,
    pub flees: bool,
}

impl Orders {
    pub(crate) fn of(values: &Values) -> Self {
        let word = values.get(ORDER.name).and_then(Value::as_str);
        Self {
            stance: word.and_then(Stance::named).unwrap_or_default(),
            flees: values.get(FLEES.name).is_some_and(|flees| flees == true),
        }
    }
}

/// Where `who` is willing to go just now, which for one who `flees` depends on his Wounds.
#[inline]
pub fn stance<R: Tactics>(fight: &R, who: Id) -> Stance {
    let orders = fight.roster().sheet(who).orders;
    let is_badly_hurt = || fight.roster().wounds(who).saturating_mul(2) >= fight.endurance(who);
    if orders.flees && is_badly_hurt() { Stance::Flee } else { orders.stance }
}

/// The foe that the orders of `who` name, if they name one. The error says why that is no foe here.
pub fn ordered_target<R: Rules>(fight: &R, who: Id) -> Result<Option<Id>, InputError> {
    let roster = fight.roster();
    let Some(name) = roster.sheet(who).values.get(TARGET.name).and_then(Value::as_str) else {
        return Ok(None);
    };
    let target = roster.find(name)?;
    let no_foe = || InputError::new(format!("{name} is no foe of {}", roster.name(who)));
    roster.are_foes(who, target).then_some(Some(target)).ok_or_else(no_foe)
}

/// As "hold" and "go for Marta".
pub fn orders_told<R: Rules>(fight: &R, who: Id) -> Vec<String> {
    let Orders { stance, flees } = fight.roster().sheet(who).orders;
    let stance = (stance != Stance::Free).then(|| stance.word().to_owned());
    let target =
        ordered_target(fight, who).ok().flatten().map(|foe| format!("go for {}", fight.name(foe)));
    [stance, target, flees.then(|| "flee when badly hurt".to_owned())]
        .into_iter()
        .flatten()
        .collect()
}
