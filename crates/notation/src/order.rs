//! `order` and `morale`, which are for a whole unit.

use destrier_engine::command::{Args, List, Param, Takes, Usage};
use destrier_engine::{Id, InputError, Order, Ruleset, Stance};

pub const WHOM: Param = Param::new("Unit", "UNIT", Takes::Name(List::Forces));
/// The words are in the order of `Stance`.
pub const STANCE: Param = Param::new(
    "Order",
    "",
    Takes::Word(&[&["fight freely"], &["keep distance"], &["hold"], &["flee"], &["charge"]]),
)
.told("to");
pub const QUARRY: Param = Param::new("Against", "B", Takes::Name(List::UnitsAndFighters))
    .option(&["", "against"])
    .told("against");
const TESTED: Param =
    Param::new("Unit", "UNIT", Takes::Name(List::UnitsAndFighters)).told("test for");

pub const ORDER: Usage = Usage::gm(
    &["order"],
    &[&[WHOM, STANCE, QUARRY]],
    "Give a standing order to a unit, a fighter or a side, perhaps against a foe or a unit. It also rallies anyone who is routed.",
);
pub(crate) const MORALE: Usage =
    Usage::gm(&["morale"], &[&[TESTED]], "Have a unit test its morale now.");

pub(crate) fn read_order(args: &Args) -> Order {
    Order {
        whom: args.text(WHOM).unwrap_or_default().to_owned(),
        stance: args.pick(STANCE, &Stance::ALL).unwrap_or_default(),
        target: args.text(QUARRY).map(String::from),
    }
}

pub(crate) fn spell_order(Order { whom, stance, target }: &Order) -> Args {
    Args::of(WHOM, &**whom).with(STANCE, *stance as i32).maybe(QUARRY, target.as_deref())
}

/// Finds who rolls: the fighter who is named, or else the unit's first who is still fighting.
pub(crate) fn read_morale<R: Ruleset>(fight: &R, args: &Args) -> Result<Id, InputError> {
    let (roster, name) = (fight.roster(), args.text(TESTED).unwrap_or_default());
    roster.find(name).or_else(|_| {
        let mut members = roster.members(roster.find_unit(name)?);
        let first = members.find(|id| roster.is_present(*id) && !fight.is_out(*id));
        first.ok_or_else(|| InputError::new(format!("nobody in {name} is still fighting")))
    })
}

pub(crate) fn spell_morale<R: Ruleset>(fight: &R, who: Id) -> Args {
    Args::of(TESTED, fight.name(who))
}
