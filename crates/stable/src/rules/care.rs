//! Recovering from Wounds and Strain.

use destrier_dice::narrative::Read;

use super::collapse::TENDING;
use super::dice::{AVERAGE, Check, EASY, HARD, SIMPLE, spelled};
use super::{gm, harm, talents, turn};
use crate::action::Extras;
use crate::figures::Nature;
use crate::prelude::*;
use crate::skill::Characteristic::{Presence, Willpower};
use crate::wording::{STRAIN, WOUNDS};

rules! {
    "Recovery";
    RECOVER: Assumed "harm.recover"
        "Once the fight has ended, a hero may `recover` once: a Simple check (`recover`) of Cool \
        or Discipline, whichever is better, that heals 1 Strain for each Success. A hero who is \
        out only from Strain may do so too.\n\n\
        `A tend B with medicine` treats a person, once during or after each fight. In the fight it \
        is an action, and B must be Engaged. The check (`tend`) is Easy up to half of B's Wound \
        Points, Average above that, and Hard when he is out. Each Success heals 1 Wound, and each \
        Boon 1 Strain. The GM's `heal B N strain` heals Strain without a roll.";
}

pub static RECOVERING: Topic = Topic::roll("recover", "Recover Strain");

/// Takes off Wounds and Strain, which may bring `who` back.
pub fn relieve(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    wounds: u32,
    strain: u32,
) -> Attempt {
    table.narrate(|ledger| {
        let held = [
            (WOUNDS, wounds, fight.roster.wounds(who)),
            (STRAIN, strain, fight.state(who).strain.into()),
        ];
        for (measure, relief, held) in held {
            ledger.report(Event::Healed { who, count: relief.min(held), measure });
        }
    });
    if wounds > 0 {
        fight.roster.set_tally(who, |tally| tally.saturating_sub(wounds));
    }
    let state = fight.state_mut(who);
    state.strain = u32::from(state.strain).saturating_sub(strain) as u16;
    gm::reassess(fight, table, who)
}

pub fn recover(fight: &mut Fight, table: &mut impl Table, who: Id, extras: Extras) -> Attempt {
    let figures = fight.figures(who);
    if figures.nature != Nature::Hero {
        reject!(
            table,
            RECOVER,
            "only a hero has Strain to recover, and {} it as Wounds",
            fight.does(who, "takes")
        );
    }
    if !fight.is_over() {
        refuse!(table, RECOVER, "Strain is recovered after the fight; `end fight` first");
    }
    if fight.state(who).has(Marks::RECOVERED) {
        refuse!(table, RECOVER, "{} has already recovered from this fight", fight.name(who));
    }
    if fight.is(who, Conditions::DEAD)
        || fight.roster.tally_reaches(who, harm::endurance(fight, who))
    {
        harm::must_be_up(fight, table, who)?;
    }
    let worth = |(characteristic, skill): &(_, &str)| {
        let (score, rank) = (figures.score(*characteristic), figures.ranks.named(skill));
        (score.max(rank), score.min(rank))
    };
    let (characteristic, skill) =
        std::cmp::max_by_key((Willpower, "discipline"), (Presence, "cool"), worth);
    let check = Check::of_other(fight, table, (who, characteristic), Some(skill));
    because!(table, RECOVER, "{}: recovering", spelled(SIMPLE));
    let ask = RECOVERING.of(who);
    let outcome = check.modify(table, extras).roll_as(fight, table, skill, ask, Read::SUCCESSES)?;
    let strain = if outcome.passed() { outcome.successes().unsigned_abs() } else { 0 }
        .min(fight.state(who).strain);
    explain!(table, ask, RECOVER, "{} recovers {strain} Strain", fight.name(who));
    fight.state_mut(who).marks.insert(Marks::RECOVERED);
    relieve(fight, table, who, 0, strain.into())
}

pub fn tend(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    patient: Id,
    extras: Extras,
) -> Attempt {
    super::collapse::must_be_clear(fight, table, who)?;
    let name = fight.name(patient);
    if fight.is(patient, Conditions::DEAD) {
        refuse!(table, RECOVER, "{} dead", fight.does(patient, "is"));
    }
    if fight.state(patient).has(Marks::TENDED) {
        refuse!(table, RECOVER, "{} already been tended in this fight", fight.does(patient, "has"));
    }
    if !fight.is_over() && !fight.are_engaged(who, patient) {
        refuse!(
            table,
            RECOVER,
            "{} Engaged with {name}; `move toward` first",
            fight.does(who, "isn't")
        );
    }
    turn::take_action(fight, table, who)?;
    let figures = fight.figures(patient);
    let half = u32::from(figures.wound_points) * u32::from(figures.count) / 2;
    let (difficulty, why) = if fight.is_out(patient) {
        (HARD, "the patient is out")
    } else if fight.roster.tally_reaches(patient, half + 1) {
        (AVERAGE, "more than half the Wound Points are gone")
    } else {
        (EASY, "at most half the Wound Points are gone")
    };
    let (ask, read) = (
        TENDING.of(who).against(patient),
        Read { boons: (0, i16::MAX), on_failure: true, ..Read::SUCCESSES },
    );
    let check = Check::of(fight, table, (who, Skill::Medicine), difficulty, (RECOVER.cite(), why));
    let outcome = check.modify(table, extras).roll(fight, table, ask, read)?;
    let skill = if outcome.passed() { fight.power(who, Power::Surgeon) } else { 0 };
    if skill > 0 {
        explain!(
            table,
            ask,
            talents::SURGEON,
            "{} more: Surgeon {skill}",
            harm::wounds(skill.into())
        );
    }
    let wounds = if outcome.passed() { outcome.successes().unsigned_abs() + skill } else { 0 };
    let strain = if outcome.has_boons(1) { outcome.boons().unsigned_abs() } else { 0 };
    let (wounds, strain) =
        (fight.roster.wounds(patient).min(wounds.into()), strain.min(fight.state(patient).strain));
    explain!(
        table,
        ask,
        RECOVER,
        "{} healed of {} and {strain} Strain",
        fight.does(patient, "is"),
        harm::wounds(wounds)
    );
    report!(table, Event::did(who, format!("tends {}", fight.name(patient))));
    fight.state_mut(patient).marks.insert(Marks::TENDED);
    relieve(fight, table, patient, wounds, strain.into())
}
