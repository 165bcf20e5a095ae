//! The GM's `damage` and `heal`.

use super::{care, collapse, control, critical, harm, injury, target};
use crate::prelude::*;

pub fn damage(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    amount: u32,
    area: bool,
) -> Attempt {
    let (caught, rule) = if area {
        (fight.with_passengers(fight.body(who)).collect(), target::AREA.cite())
    } else {
        (vec![who], GM)
    };
    let (name, spread) = (fight.name(who), if area { ", over an area" } else { "" });
    note!(table, GM, [who], "{amount} damage to {name}{spread}");
    target::strike_all(fight, table, &caught, amount, (rule, Cause::Other))?;
    caught.into_iter().try_for_each(|id| control::check(fight, table, id, None))
}

pub fn heal(fight: &mut Fight, table: &mut impl Table, who: Id, amount: u32) -> Attempt {
    let healed = amount.min(fight.roster.wounds(who));
    note!(table, GM, [who], "{} healed of {}", fight.does(who, "is"), harm::wounds(healed));
    fight.roster.set_tally(who, |wounds| wounds.saturating_sub(amount));
    reassess(fight, table, who)?;
    if fight.is_out(who) {
        note!(table, harm::OUT, [who], "{}", harm::why_out(fight, who));
    }
    Ok(())
}

pub fn heal_strain(fight: &mut Fight, table: &mut impl Table, who: Id, amount: u32) -> Attempt {
    if !harm::has_strain(fight, who) {
        reject!(table, harm::STRAIN, "{} Strain as Wounds; `heal` those", fight.does(who, "takes"));
    }
    note!(
        table,
        GM,
        [who],
        "{} recovers {} Strain",
        fight.name(who),
        amount.min(fight.state(who).strain.into())
    );
    care::relieve(fight, table, who, 0, amount)
}

/// Heals the Critical Injury numbered `which`, counting from 1.
pub fn heal_critical(fight: &mut Fight, table: &mut impl Table, who: Id, which: usize) -> Attempt {
    let rolls: Vec<_> = fight.state(who).criticals.rolls().collect();
    if !(1..=rolls.len()).contains(&which) {
        let has = counted(rolls.len(), "Critical Injury", "Critical Injuries");
        reject!(table, "{} {has}, so there is no number {which}", fight.does(who, "has"));
    }
    let injury = injury::describe(fight, who, rolls[which - 1]);
    note!(table, GM, [who], "{} healed of a Critical Injury ({injury})", fight.does(who, "is"));
    critical::carry(
        fight,
        table,
        who,
        fight.state(who).criticals.keeping(|nth, _| nth + 1 != which),
    );
    Ok(())
}

/// Puts `who` out or brings it back, as its harm now stands.
pub fn reassess(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    if harm::is_overcome(fight, table, who) || fight.is(who, Conditions::DEAD | Conditions::LOST) {
        harm::put_out(fight, table, who);
    } else if fight.is_out(who) {
        announce!(table, GM, "{} no longer out", fight.does(who, "is"));
        collapse::raise(fight, who);
    }
    harm::aftermath(fight, table, who)
}
