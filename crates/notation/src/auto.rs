//! `auto`, for one fighter, a unit or a side.

use destrier_engine::command::{Args, Auto, List, Param, Takes, Usage};
use destrier_engine::{InputError, Ruleset, TacticsKind};

pub const TACTICS: Param =
    Param::new("Tactics", "", Takes::Word(&[&["quick"], &["best"]])).option(&[""]);
pub const SIDE: Param = Param::new("Side or unit", "SIDE|UNIT", Takes::Name(List::SidesAndUnits));

pub const OF_A_FIGHTER: Usage = Usage::action(
    &["auto"],
    "is played by the computer",
    &[&[TACTICS]],
    "Have the computer play the rest of this turn: in character (`quick`, the default) or ruthless (`best`).",
);
pub const OF_A_SIDE: Usage = Usage::gm(
    &["auto"],
    &[&[SIDE, TACTICS]],
    "Have the computer play everyone in that side or unit whose turn comes next.",
);

pub(crate) fn read<R: Ruleset>(fight: &R, args: &Args) -> Result<Auto, InputError> {
    let (roster, only) = (fight.roster(), args.creature(Param::WHO).ok());
    let name = args.text(SIDE).unwrap_or_default();
    let is_of_a_unit = only.is_none() && roster.find_side(name).is_err();
    let unit = is_of_a_unit.then(|| roster.find_unit(name)).transpose()?;
    let side = match only {
        Some(who) => roster.side(who).ok_or_else(|| {
            InputError::new(format!(
                "{} is a mount, and the computer plays only fighters",
                roster.name(who)
            ))
        }),
        None => unit.map_or_else(|| roster.find_side(name), |unit| Ok(roster.unit_side(unit))),
    };
    let tactics = args.pick(TACTICS, &TacticsKind::ALL).unwrap_or_default();
    Ok(Auto { side: side?, only, unit, tactics })
}

pub(crate) fn spell<R: Ruleset>(fight: &R, Auto { side, only, unit, tactics }: Auto) -> Args {
    let roster = fight.roster();
    let name = unit.map_or(roster.side_name(side), |unit| roster.unit_name(unit));
    Args::of(TACTICS, tactics as i32)
        .maybe(Param::WHO, only)
        .maybe(SIDE, only.is_none().then_some(name))
}
