//! What the GM has told the tactics to do with a fighter.

use serde_json::Value;

use crate::forms::{Key, Shape, Values};
use crate::setup::replace_sheet;
use crate::units::{LEADER, MORALE, Nerve, Unit};
use crate::{Attempt, GM, Id, InputError, Rules, Ruleset, Table, Tactics, note};

crate::words! {
    /// How far ahead the computer looks when it plays.
    #[derive(serde::Serialize)]
    TacticsKind { Quick "quick", Best "best" }
    /// Where a fighter is willing to go.
    Stance { Free "fight freely", KeepAway "keep distance", Hold "hold", Flee "flee", Charge "charge" }
}

impl TacticsKind {
    /// What screens call it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Quick => "in character",
            Self::Best => "ruthless",
        }
    }
}

pub(crate) const ORDER: Key = Key::optional(
    "order",
    Shape::Word(Stance::WORDS),
    "How the computer moves this fighter when it plays them.",
)
.of_one_fight();
pub(crate) const TARGET: Key = Key::optional(
    "target",
    Shape::Creature,
    "The foe or unit that this fighter goes for first when the computer plays them.",
)
.of_one_fight();
pub(crate) const FLEES: Key = Key::optional(
    "flees",
    Shape::Flag,
    "Whether the computer has this fighter flee once they are halfway to being out.",
)
.of_one_fight();

pub const ORDER_KEYS: [&str; 3] = [ORDER.name, TARGET.name, FLEES.name];

/// A fighter's standing orders, apart from his target.
#[derive(Debug, Clone, Copy, Default)]
pub struct Orders {
    pub stance: Stance,
    pub flees: bool,
    pub morale: Option<u8>,
    /// Whether he is his unit's leader.
    pub leads: bool,
}

/// Whom a fighter is ordered to go for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OrderTarget {
    Fighter(Id),
    Unit(Unit),
}

impl Orders {
    pub(crate) fn of(values: &Values) -> Self {
        let word = values.get(ORDER.name).and_then(Value::as_str);
        Self {
            stance: word.and_then(Stance::named).unwrap_or_default(),
            flees: values.get(FLEES.name).is_some_and(|flees| flees == true),
            morale: values.get(MORALE.name).and_then(Value::as_u64).map(|morale| morale as u8),
            leads: values.get(LEADER.name).is_some_and(|leads| leads == true),
        }
    }
}

/// Where `who` is willing to go just now, which his Wounds or a rout may have changed.
#[inline]
pub fn stance<R: Tactics>(fight: &R, who: Id) -> Stance {
    let orders = fight.roster().sheet(who).orders;
    let is_badly_hurt = || fight.roster().wounds(who).saturating_mul(2) >= fight.endurance(who);
    let runs = fight.roster().is_routed(who) || (orders.flees && is_badly_hurt());
    if runs { Stance::Flee } else { orders.stance }
}

/// The foe that the orders of `who` name, if they name one. The error says why that is no foe here.
pub fn ordered_target<R: Rules>(fight: &R, who: Id) -> Result<Option<OrderTarget>, InputError> {
    let roster = fight.roster();
    let Some(name) = roster.sheet(who).values.get(TARGET.name).and_then(Value::as_str) else {
        return Ok(None);
    };
    let no_foe = || InputError::new(format!("{name} isn't a foe of {}", roster.name(who)));
    match roster.find(name) {
        Ok(foe) => {
            roster.are_foes(who, foe).then_some(OrderTarget::Fighter(foe)).ok_or_else(no_foe)
        }
        Err(nobody) if roster.units_named(name).next().is_none() => Err(nobody),
        Err(_) => {
            let is_hostile = |unit: &Unit| Some(roster.unit_side(*unit)) != roster.side(who);
            roster.units_named(name).find(is_hostile).map(OrderTarget::Unit).ok_or_else(no_foe)
        }
    }
    .map(Some)
}

/// What the command `order` asks for. Its names are looked up when it is played.
#[derive(Debug, Clone)]
pub struct Order {
    /// The name of who gets the order. It is looked up as a unit, then a fighter, then a side.
    pub whom: String,
    pub stance: Stance,
    pub target: Option<String>,
}

impl Order {
    /// Replaces their last order and target, and rallies any who are routed.
    pub(crate) fn give<R: Ruleset>(&self, fight: &mut R, table: &mut impl Table<R>) -> Attempt {
        let fighters = self.fighters(fight).map_err(|error| table.fail(error))?;
        let target = self.target.as_ref().map(|target| format!(", against {target}"));
        note!(
            table,
            GM,
            "orders for {}: {}{}",
            self.whom,
            self.stance.word(),
            target.as_deref().unwrap_or_default()
        );
        for who in fighters {
            let old = fight.roster().sheet_numbered(fight.roster().slot(who).sheet);
            let mut values = old.values.clone();
            values.insert(ORDER.name.to_owned(), self.stance.word().into());
            values.insert(TARGET.name.to_owned(), self.target.clone().into());
            replace_sheet(fight, table, who, &values, &old.weapons)?;
            if self.stance != Stance::Flee {
                fight.roster_mut().slot_mut(who).nerve.remove(Nerve::ROUTED);
            }
            ordered_target(fight, who).map_err(|error| table.fail(error))?;
        }
        Ok(())
    }

    fn fighters<R: Rules>(&self, fight: &R) -> Result<Vec<Id>, InputError> {
        let (roster, whom) = (fight.roster(), &self.whom);
        let is_meant: &dyn Fn(&Id) -> bool =
            match (roster.find_unit(whom), roster.find(whom), roster.find_side(whom)) {
                (Ok(unit), ..) => &move |id| roster.unit(*id) == Some(unit),
                (_, Ok(one), _) => &move |id| *id == one,
                (.., Ok(side)) => &move |id| roster.side(*id) == Some(side),
                (Err(error), ..) => return Err(error),
            };
        let fighters = roster.ids().filter(|id| roster.side(*id).is_some());
        let fighters: Vec<_> = fighters.filter(is_meant).collect();
        let nobody =
            || InputError::new(format!("{whom} has no fighter left on the map to take orders"));
        (!fighters.is_empty()).then_some(fighters).ok_or_else(nobody)
    }
}

/// The standing orders of `who` in words, such as "hold" and "go for Marta".
pub fn orders_told<R: Rules>(fight: &R, who: Id) -> Vec<String> {
    let Orders { stance, flees, .. } = fight.roster().sheet(who).orders;
    let stance = (stance != Stance::Free).then(|| stance.word().to_owned());
    let target = ordered_target(fight, who).ok().flatten().map(|quarry| match quarry {
        OrderTarget::Fighter(foe) => format!("go for {}", fight.name(foe)),
        OrderTarget::Unit(unit) => format!("go for {}", fight.roster().unit_name(unit)),
    });
    [stance, target, flees.then(|| "flee when badly hurt".to_owned())]
        .into_iter()
        .flatten()
        .collect()
}
