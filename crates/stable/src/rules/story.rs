//! Story points.

use destrier_dice::narrative::Die;
use destrier_engine::forms::Values;
use destrier_engine::text::{excerpt, fold};
use destrier_engine::{Ask, InputError, KeyError};

use crate::prelude::*;

rules! {
    "Story points";
    STORY: Assumed "spend.story"
        "The option `story_points = { riders = 2, foot = 1 }` gives each of two sides some story \
        points. `[story point]` before the answer to a roll upgrades its ability, and the roller's \
        side pays. `[story point against]` upgrades its difficulty, and the other side pays. `A \
        spend story point` pays one for anything else. A point that is paid passes to the other \
        side, once the roll is made.";
}

pub const DECLARATIONS: &[&str] = &["story point", "story point against"];

/// Two sides, by their folded names, with the points that each began with.
#[derive(Debug)]
pub struct StoryPoints([(String, i8); 2]);

impl StoryPoints {
    pub fn read(options: &Values) -> Result<Option<Self>, KeyError> {
        let wrong = || {
            KeyError::new(
                "story_points",
                "`story_points` needs two sides, as `{ riders = 2, foot = 1 }`",
            )
        };
        let sides: Vec<_> = match options.get("story_points") {
            Some(serde_json::Value::Object(sides)) => sides
                .iter()
                .map(|(side, points)| (side.clone(), points.as_i64().unwrap_or(0) as i8))
                .collect(),
            Some(names) if names[0].is_string() => return Err(wrong()),
            _ => Vec::new(),
        };
        (!sides.is_empty()).then(|| sides.try_into().map(Self).map_err(|_| wrong())).transpose()
    }
}

pub fn must_name_sides(fight: &Fight) -> Result<(), KeyError> {
    let known = || fight.roster.sides().map(|side| fight.roster.side_name(side));
    let mut named = points(fight).into_iter().flatten().map(|(side, _)| side);
    // Points may name a side that will be added later, unless the fight already has two sides.
    let unknown =
        named.find(|side| known().all(|known| fold(known) != *side) && known().count() > 1);
    unknown.map_or(Ok(()), |side| {
        let error =
            InputError::new(format!("no side is called {}", excerpt(side))).suggest(side, known());
        Err(KeyError::new("story_points", error.message))
    })
}

/// Each side, with the points that it has now.
pub fn points(fight: &Fight) -> Option<[(&str, i8); 2]> {
    let (StoryPoints([(first, its), (second, others)]), passed) =
        (fight.story()?, fight.roster.scene.points_passed);
    Some([(first, its.saturating_sub(passed)), (second, others.saturating_add(passed))])
}

/// Which of the two sides would pay: that of `who`, or else the other.
fn payer(fight: &Fight, table: &mut impl Table, who: Id, is_against: bool) -> Attempt<usize> {
    let Some(sides) = points(fight) else {
        reject!(
            table,
            STORY,
            "this fight has no story points; the option `story_points` gives some"
        );
    };
    let own = fight.allegiance(who).map(|side| fold(fight.roster.side_name(side)));
    let Some(own) = sides.iter().position(|(side, _)| Some(*side) == own.as_deref()) else {
        reject!(table, STORY, "{} on a side that has story points", fight.does(who, "isn't"));
    };
    let payer = own ^ usize::from(is_against);
    if sides[payer].1 <= 0 {
        reject!(table, STORY, "the side {} has no story points left", sides[payer].0);
    }
    Ok(payer)
}

fn pass(fight: &mut Fight, payer: usize) {
    fight.roster.scene.points_passed += if payer == 0 { 1 } else { -1 };
}

fn side(fight: &Fight, payer: usize) -> &str {
    points(fight).map_or("", |sides| sides[payer].0)
}

/// Pays for what the answer to `ask` declares, and has each die upgraded by `upgrade`.
#[inline(always)]
pub fn upgrade(
    fight: &mut Fight,
    table: &mut impl Table,
    ask: Ask,
    mut upgrade: impl FnMut(Die),
) -> Attempt {
    let declared = table.declared(ask);
    table.narrate(|ledger| {
        let is_open = |nth: &usize| {
            !declared.has(*nth)
                && payer(fight, &mut destrier_engine::DryRun, ask.who, *nth == 1).is_ok()
        };
        ledger.declarable = (0..2).filter(is_open).map(|nth| DECLARATIONS[nth]).collect();
    });
    if declared.is_empty() {
        return Ok(());
    }
    let mut payers = [None; 2];
    for nth in (0..2).filter(|nth| declared.has(*nth)) {
        let (payer, (die, what)) = (
            payer(fight, table, ask.who, nth == 1)?,
            [(Die::Ability, "ability"), (Die::Difficulty, "difficulty")][nth],
        );
        because!(table, STORY, "+1 upgrade of {what}: a story point from {}", side(fight, payer));
        upgrade(die);
        payers[nth] = Some(payer);
    }
    payers.into_iter().flatten().for_each(|payer| pass(fight, payer));
    Ok(())
}

pub fn can_spend(fight: &Fight, who: Id, count: u32) -> bool {
    let side = payer(fight, &mut destrier_engine::DryRun, who, false).ok().zip(points(fight));
    side.is_some_and(|(payer, sides)| u32::from(sides[payer].1.unsigned_abs()) >= count)
}

pub fn spend(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    payer(fight, table, who, false)?;
    pay(fight, table, who, 1);
    Ok(())
}

/// Has the side of `who` pay so many points, or as many as it has.
pub fn pay(fight: &mut Fight, table: &mut impl Table, who: Id, count: u32) {
    for _ in 0..count {
        let Ok(payer) = payer(fight, &mut destrier_engine::DryRun, who, false) else { return };
        let (from, to) = (side(fight, payer), side(fight, payer ^ 1));
        let words = || format!("a story point passes from {from} to {to}");
        announce_event!(fight, table, STORY, Event::proclaimed(words()));
        pass(fight, payer);
    }
}
