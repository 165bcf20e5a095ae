//! What else Boons buy, where every one of them is spent.

use destrier_engine::traits::Lasts;

use super::attack::Attack;
use super::purse::Price;
use super::spend::Item;
use super::{help, turn};
use crate::options::Spending;
use crate::prelude::*;
use crate::wording::STRAIN;

rules! {
    "Spending every Boon";
    BOONS: Assumed "spend.boons"
        "With the option `spending = \"full\"`, `spend` is asked after any attack with Boons or a \
        Triumph, hit or miss, and also offers these. They take effect at once.\n\n\
        | Item | Boons | Effect |\n|---|---|---|\n\
        | `strain` | 1 | a hero recovers 1 Strain |\n\
        | `pass` | 1 | a Boon Die for the next ally who rolls |\n\
        | `boost NAME` | 2 | a Boon Die on that ally's next check, or on his own |\n\
        | `hinder` | 2 | a Bane Die on the target's next check |\n\
        | `maneuver` | 2 | in his own turn, a free maneuver, up to the limit of two |\n\
        | `guard` | 3 | +1 defence until his next turn ends |\n\
        | `disarm` | 3 | the target drops what it holds |\n\
        | `upgrade NAME` | a Triumph | an upgrade of ability on that ally's next check |\n\n\
        All but `maneuver` and `disarm` can be bought again, up to 10 dice of a kind on one check. \
        Unless he chooses otherwise, spare Boons go to `strain`, while he has any, and then to one \
        `pass`, if an ally is still fighting. After a miss, `blast` costs 3 Boons, and deals only \
        the Blast rating, to the target and everyone Engaged with it.";
}

#[inline]
pub fn is_on(fight: &Fight) -> bool {
    fight.options().spending == Spending::Full
}

pub fn price(fight: &Fight, attack: &Attack, item: Item) -> Option<Price> {
    let (state, at_will) = (fight.state(attack.by), Price::AT_WILL);
    let is_up = !fight.is_out(attack.target);
    match item {
        _ if !is_on(fight) => None,
        Item::Strain => Price::up_to(state.strain.min(at_will.into()) as u8, 1),
        Item::Pass => Price::up_to(at_will, 1),
        Item::Boost => Price::up_to(at_will, 2),
        Item::Hinder => Price::up_to(at_will, 2).filter(|_| is_up),
        Item::Maneuver => Price::once(turn::has_room_for_a_spare(fight, attack.by), 2),
        Item::Guard => Price::up_to(at_will, 3),
        Item::Disarm => Price::once(is_up && fight.state(attack.target).holds.is_some(), 3),
        _ => Price::up_to(at_will, None),
    }
}

/// What spare Boons buy by default, and how often. The computer (`is_sensible`) asks for more.
pub fn wishes_for_spare_boons(
    fight: &Fight,
    attack: &Attack,
    is_sensible: bool,
) -> [(Item, u8); 4] {
    let if_sensible = |times| if is_sensible { times } else { 0 };
    // Allies mostly stand together in the file, so looking outward soon finds one.
    let (own, size) = (attack.by.index(), fight.roster.size());
    let near = (1..size)
        .flat_map(|gap| [own + gap, own.wrapping_sub(gap)])
        .filter_map(|index| Id::within(index, size));
    let has_ally = is_on(fight)
        && near
            .into_iter()
            .any(|id| fight.roster.is_present(id) && help::are_allies(fight, attack.by, id));
    [
        (Item::Linked, if_sensible(Price::AT_WILL)),
        (Item::Strain, Price::AT_WILL),
        (Item::Hinder, if_sensible(2)),
        (Item::Pass, has_ally.into()),
    ]
}

/// Applies an item that was bought. `named` is the ally, for an item that names one.
pub fn gain(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    item: Item,
    named: Id,
) -> Attempt {
    let (by, target) = (attack.by, attack.target);
    match item {
        Item::Strain => {
            report!(table, Event::Healed { who: by, count: 1, measure: STRAIN });
            fight.state_mut(by).strain -= 1;
        }
        Item::Pass => fight.roster.pass_on(by, fight.word(Given::Boosted)),
        Item::Boost | Item::Upgrade => {
            if !fight.roster.is_present(named) || !help::are_allies(fight, by, named) {
                reject!(
                    table,
                    BOONS,
                    "{} can only help an ally who is still fighting, not {}",
                    fight.name(by),
                    fight.name(named)
                );
            }
            let given = if item == Item::Boost { Given::Boosted } else { Given::Inspired };
            note!(
                table,
                BOONS,
                [named],
                "{} {} for the next check",
                fight.does(named, "is"),
                given.word().to_lowercase()
            );
            help::give(fight, named, given, 1, Lasts::NextCheck);
        }
        Item::Hinder => {
            help::give(fight, checker(fight, target), Given::Hindered, 1, Lasts::NextCheck)
        }
        Item::Maneuver => fight.state_mut(by).turn.used.insert(Used::SPARE_MANEUVER),
        Item::Guard => {
            let is_fresh = |token: &&destrier_engine::traits::Token| {
                token.word == fight.word(Given::Wary) && token.lasts == Lasts::NextTurn
            };
            let earlier = fight.roster.given(by).find(is_fresh).map_or(0, |token| token.count);
            help::give(
                fight,
                by,
                Given::Wary,
                (earlier + 1).min(Price::AT_WILL.into()),
                Lasts::NextTurn,
            );
        }
        _ => {
            if let Some(slot) = fight.state_mut(target).holds.take() {
                let weapon = fight.figures(target).weapon_name(slot);
                announce_event!(fight, table, BOONS, Event::did(target, format!("drops {weapon}")));
            }
        }
    }
    Ok(())
}

/// A ridden mount makes no checks, so what is meant for its next one goes to its rider.
pub fn checker(fight: &Fight, target: Id) -> Id {
    fight.driver(target).unwrap_or(target)
}
