//! The order of play.

use std::cmp::Reverse;

use destrier_engine::traits::{self, Quantity};
use destrier_engine::{Die, units};

use super::{blood, harm, talents};
use crate::prelude::*;

rules! {
    "The order of play";
    ORDER: Assumed "turn.initiative"
        "`initiative` ranks the fighters by a d10 + Dexterity + Wits, highest first. The order \
        stands until it is rolled again. Acting out of order gives only a warning, and those who \
        tie may go either way. `initiative A` rolls for a latecomer alone. A simulated fight rolls \
        it afresh. With the option `wounded_initiative`, wound penalties are subtracted from it.";
    TOGETHER: Assumed "turn.together"
        "Each member of a unit rolls initiative, and they all act on the middle result, or the \
        higher of the middle two. A latecomer takes his unit's place. With the option \
        `unit_initiative = false` when it is rolled, each keeps his own.";
}

pub static ROLL: Topic = Topic::roll("initiative", "Roll initiative").for_order();

pub fn roll(fight: &mut Fight, table: &mut impl Table, only: Option<Id>) -> Attempt {
    for id in fight.roster.all_ids().filter(|id| only.is_none_or(|only| only == *id)) {
        let figures = fight.figures(id);
        if !fight.roster.is_present(id) || figures.is_mount {
            continue;
        }
        let mut total = None;
        if !fight.is_out(id) {
            // The order leads only to warnings, so odds treat all totals as one outcome.
            let die = Die {
                sides: 10,
                plus: bonus(fight, table, id)?,
                least: i16::MIN,
                rows: &[i16::MIN],
            };
            total = Some(table.die(ROLL.of(id), die)?);
        }
        fight.state_mut(id).initiative = total;
    }
    match only {
        _ if !fight.options().unit_initiative => {}
        Some(latecomer) => join_the_unit(fight, table, latecomer),
        None => bring_units_together(fight, table),
    }
    Ok(())
}

fn bring_units_together(fight: &mut Fight, table: &mut impl Table) {
    let roll = |fight: &Fight, id| fight.state(id).initiative;
    units::share_initiative(fight, None, roll, |fight, unit, middle, members| {
        note!(table, TOGETHER, "initiative {middle} for all of {}", fight.roster.unit_title(unit));
        members.for_each(|id| fight.state_mut(id).initiative = Some(middle));
    });
}

fn join_the_unit(fight: &mut Fight, table: &mut impl Table, who: Id) {
    let others = fight.roster.with_unit(who).into_iter().filter(|id| *id != who);
    let place = others.filter_map(|id| fight.state(id).initiative).next();
    if let Some(place) = place.filter(|_| fight.state(who).initiative.is_some()) {
        note!(
            table,
            TOGETHER,
            [who],
            "{} acts with the unit, on initiative {place}",
            fight.name(who)
        );
        fight.state_mut(who).initiative = Some(place);
    }
}

fn bonus(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt<i16> {
    let (dexterity, wits) = (fight.attribute(who, Physical::Dexterity), fight.figures(who).wits);
    because!(table, ORDER, "{dexterity:+}: Dexterity");
    because!(table, ORDER, "{wits:+}: Wits");
    let celerity = blood::unspent_celerity(fight, who);
    let wounds =
        if fight.options().wounded_initiative { -harm::penalty(fight, table, who) } else { 0 };
    for (more, why) in
        [(celerity, "Celerity"), (wounds, "wounds")].into_iter().filter(|(more, _)| *more != 0)
    {
        because!(table, ORDER, "{more:+}: {why}");
    }
    let amounts =
        traits::apply_effects(fight, table, talents::occasion(ROLL.of(who), [""; 2]), |_, _| ())?;
    Ok(dexterity + wits + celerity + wounds + amounts[Quantity::Initiative])
}

/// Returns the initiative of `id`. The highest acts first, and those who haven't rolled go last.
pub fn score(fight: &Fight, id: Id) -> i32 {
    fight.state(id).initiative.unwrap_or(i16::MIN).into()
}

/// Warns where someone with a better initiative has yet to act.
pub fn warn_if_early(fight: &Fight, ledger: &mut Ledger, who: Id) {
    if fight.is_over() || fight.state(who).initiative.is_none() {
        return;
    }
    let waiting = |id: &Id| fight.roster.fights_openly(*id) && !fight.state(*id).round.had_turn;
    let first = fight.roster.ids().filter(waiting).min_by_key(|id| Reverse(score(fight, *id)));
    if let Some(first) = first.filter(|first| score(fight, *first) > score(fight, who)) {
        let (name, first) = (fight.name(who), fight.name(first));
        caution!(ledger, ORDER, [who], "{name} acts before {first}, out of order");
    }
}
