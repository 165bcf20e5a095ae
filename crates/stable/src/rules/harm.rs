//! Wounds, Strain, being taken out, and the shared Wounds of minion groups.

use super::{collapse, critical, fall, talents};
use crate::figures::Nature;
use crate::forms::MOST_STRAIN;
use crate::options::OutAt;
use crate::prelude::*;
use crate::wording;

rules! {
    "Creatures";
    OUT: Reading "harm.out"
        "Anyone is `out` when Wounds reach Wound Points, and a hero also when Strain reaches \
        Strain Points. The chapter says this of mounts and Elites, and we apply it to everyone. \
        Wounds go on counting past that, and someone who is out does nothing. With the option \
        `out_at = \"exceed\"` people, but never mounts, last one point longer.";
    STRAIN: Assumed "harm.strain"
        "Only a hero has Strain. Elites, minions and mounts take it as Wounds, which soak doesn't \
        reduce.";
    GROUP: Assumed "minion.group"
        "A minion group is one creature with `count` members, who pool their Wounds. It loses a \
        member for each full `wound_points` of Wounds (one Wound later with `out_at = \
        \"exceed\"`), and is out when none is left. In each skill that it lists, its rank is one \
        less than its number of members, up to 5. A Critical Injury to it isn't rolled, but adds \
        one member's Wound Points in Wounds.";
    MOUNTED: Assumed "minion.mounted"
        "A minion group that rides has a mount for each member, and one entry stands for them all. \
        Where a rider would fall or the mount collapse, the group loses one member instead, and a \
        collapse clears the mount's Wounds.";
}

const HIGHEST_GROUP_RANK: u16 = 5;

pub fn must_be_up(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if fight.is_out(who) {
        refuse!(table, OUT, "{}", why_out(fight, who));
    }
    Ok(())
}

/// Why `who` is out, and how the GM can change that.
pub fn why_out(fight: &Fight, who: Id) -> String {
    let (state, is, name) = (fight.state(who), fight.does(who, "is"), fight.typed(who));
    if state.is(Conditions::DEAD | Conditions::LOST) {
        let word = if state.is(Conditions::DEAD) { "dead" } else { "lost" };
        format!("{is} {word}; to overrule that, `set {name} {word} no` and then `heal`")
    } else if fight.figures(who).nature == Nature::Hero && strain_to_spare(fight, who).is_none() {
        format!("{is} out from Strain; `heal {name} N strain` lowers it")
    } else {
        format!(
            "{is} out; that lasts until `heal {name} N` leaves fewer than {}",
            wounds(endurance(fight, who))
        )
    }
}

/// The members left in a minion group, or 1 for anyone else.
#[inline]
pub fn members(fight: &Fight, who: Id) -> u16 {
    fight.figures(who).count.saturating_sub(fight.state(who).fallen)
}

#[inline]
pub fn is_group(fight: &Fight, who: Id) -> bool {
    fight.figures(who).nature == Nature::Minion
}

#[inline]
pub fn has_strain(fight: &Fight, who: Id) -> bool {
    fight.figures(who).nature == Nature::Hero
}

/// The rank that `who` rolls a skill with, where the stat block gives `listed`.
pub fn rank(fight: &Fight, table: &mut impl Table, who: Id, listed: u8) -> u8 {
    if listed == 0 || !is_group(fight, who) {
        table.narrate(|ledger| {
            if is_group(fight, who) {
                because!(ledger, GROUP, "rank 0: the group doesn't have this skill");
            }
        });
        return listed;
    }
    let members = members(fight, who);
    let rank = members.saturating_sub(1).min(HIGHEST_GROUP_RANK) as u8;
    because!(table, GROUP, "rank {rank}: a group of {members}");
    rank
}

/// The points that `who` lasts beyond a threshold.
#[inline]
pub fn points_past_threshold(fight: &Fight, who: Id) -> u32 {
    (fight.options().out_at == OutAt::Exceed && !fight.is_mount(who)).into()
}

/// The Wounds that put `who` out.
#[inline]
pub fn endurance(fight: &Fight, who: Id) -> u32 {
    let figures = fight.figures(who);
    u32::from(figures.wound_points) * u32::from(figures.count) + points_past_threshold(fight, who)
}

/// The Strain that a hero can still take, and stay up.
pub fn strain_to_spare(fight: &Fight, hero: Id) -> Option<u32> {
    let limit = u32::from(fight.figures(hero).strain_points) + points_past_threshold(fight, hero);
    limit.checked_sub(u32::from(fight.state(hero).strain) + 1)
}

/// Whether `who` would be out with `strain` more.
pub fn would_put_out(fight: &Fight, who: Id, strain: u32) -> bool {
    if has_strain(fight, who) {
        return strain_to_spare(fight, who) < Some(strain);
    }
    fight.roster.tally_reaches(who, endurance(fight, who).saturating_sub(strain))
}

/// Adds Wounds, which may put `who` out. What follows from that waits for [`aftermath`].
#[inline(always)]
pub fn wound(fight: &mut Fight, table: &mut impl Table, who: Id, wounds: u32, cause: Cause) {
    report!(table, Event::Harmed { who, count: wounds, measure: wording::WOUNDS, cause });
    if wounds > 0 {
        fight.roster.add_to_tally(who, wounds);
        fight.state_mut(who).aim = 0;
        put_out_if_overcome(fight, table, who);
    }
}

/// Adds Strain, as [`wound`] does Wounds.
pub fn strain(fight: &mut Fight, table: &mut impl Table, who: Id, strain: u32, cause: Cause) {
    if has_strain(fight, who) {
        report!(table, Event::Harmed { who, count: strain, measure: wording::STRAIN, cause });
        let state = fight.state_mut(who);
        state.strain = (u32::from(state.strain) + strain).min(MOST_STRAIN.into()) as u16;
        put_out_if_overcome(fight, table, who);
        return;
    }
    if strain > 0 {
        note!(
            table,
            STRAIN,
            [who],
            "{} the Strain as {}",
            fight.does(who, "takes"),
            wounds(strain)
        );
    }
    wound(fight, table, who, strain, cause);
}

/// Takes one member from a mounted group, in place of a fall or a collapse.
pub fn lose_member(fight: &mut Fight, table: &mut impl Table, group: Id) {
    let words = || format!("one of {} goes down with a mount", fight.name(group));
    announce_event!(fight, table, MOUNTED, Event::proclaimed(words()));
    let unhurt = !fight.roster.tally_reaches(group, 1);
    let grace = if unhurt { points_past_threshold(fight, group) } else { 0 };
    wound(fight, table, group, u32::from(fight.figures(group).wound_points) + grace, Cause::Fall);
}

/// Brings a group's members up to date, and tells whether harm has reached a threshold.
pub fn is_overcome(fight: &mut Fight, table: &mut impl Table, who: Id) -> bool {
    let figures = fight.figures(who);
    let (nature, each, count) = (figures.nature, figures.wound_points, figures.count);
    let fallen = match nature {
        Nature::Minion => fight
            .roster
            .tally_units(who, each.into(), points_past_threshold(fight, who))
            .min(count.into()) as u16,
        Nature::Hero if strain_to_spare(fight, who).is_none() => return true,
        _ => return fight.roster.tally_reaches(who, endurance(fight, who)),
    };
    if fallen != fight.state(who).fallen {
        if fallen < count {
            let before = members(fight, who);
            report!(table, Event::Counted { who, left: count - fallen, before });
        }
        fight.state_mut(who).fallen = fallen;
        announce!(table, GROUP, "{}: {} of {count} left", fight.name(who), count - fallen);
    }
    fallen == count
}

fn put_out_if_overcome(fight: &mut Fight, table: &mut impl Table, who: Id) {
    // A group that the GM has put out still counts its members by its Wounds.
    let must_count = !fight.is_out(who) || is_group(fight, who);
    if must_count && is_overcome(fight, table, who) {
        if fight.options().critical_when_out
            && has_strain(fight, who)
            && fight.roster.tally_reaches(who, endurance(fight, who))
        {
            fight.state_mut(who).marks.insert(Marks::OWES_CRITICAL);
        }
        put_out(fight, table, who);
    }
}

pub fn put_out(fight: &mut Fight, table: &mut impl Table, who: Id) {
    if !fight.is_out(who) {
        announce!(table, OUT, "{} out", fight.does(who, "is"));
        report_going_out(fight, table, who, || Event::out(who));
        let state = fight.state_mut(who);
        state.conditions.insert(Conditions::OUT);
        state.marks.remove(Marks::READY);
        state.aim = 0;
        talents::end_rage(fight, table, who);
    }
}

/// A group's mounts don't go out, since the group loses a member instead.
pub fn report_going_out(fight: &Fight, table: &mut impl Table, who: Id, event: impl Fn() -> Event) {
    table.narrate(|ledger| {
        if collapse::riding_group(fight, who).is_none() {
            report!(ledger, event());
        }
    });
}

/// Applies what follows if `who` is out: a mount collapses, and anyone on one falls.
#[inline(always)]
pub fn aftermath(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let state = fight.state(who);
    if !state.is_out() || state.is(Conditions::COLLAPSED) {
        Ok(())
    } else if fight.is_mount(who) {
        collapse::go_down(fight, table, who)
    } else {
        critical::when_out(fight, table, who, None)?;
        fall::senseless(fight, table, who)
    }
}

/// Spells out a number of Wounds, such as "3 Wounds".
pub fn wounds(count: u32) -> String {
    wording::WOUNDS.counted(count)
}
