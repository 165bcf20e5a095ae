//! What a trait's effect can cause, and the moments without a roll at which it may.

use destrier_dice::narrative::FORMIDABLE;
use destrier_engine::traits::{CITE, Caused};
use destrier_engine::units::Nerve;

use super::movement::{self, Goal};
use super::{care, control, dice, harm, loose, seat, target};
use crate::prelude::*;
use crate::skill::Characteristic::Presence;
use crate::state::Turn;

rules! {
    "What traits can do";
    ROLL: Assumed "trait.roll"
        "An effect's `roll` is a skill or a characteristic, or the best of several, as `charm or \
        verse`. The check (`use`) is Average unless the effect has a `difficulty`. If it is \
        `resisted`, it is an opposed check (`check.opposed`). `within` is a range, and by default \
        Engaged.";
    MOMENTS: Assumed "trait.moments"
        "Besides `hit` and `critical`, effects can name these moments, which have no roll.\n\n\
        | Moment | In | Is when |\n|---|---|---|\n\
        | `wound` | `on`, `against` | a hit has dealt Wounds |\n\
        | `mount` | `on`, `against` | someone has got onto a mount |\n\
        | `tending` | `on`, `against` | someone has tended a mount, or tried to calm one that he isn't on |\n\
        | `lost control` | `on` | a `control` check has failed, and the mount has panicked |";
    CAUSES: Assumed "trait.causes"
        "What an effect `causes` happens to its target, or else to the other creature involved in \
        that moment. One that affects a mount also works when its target is on that mount. N is \
        the number before the word, and by default 1.\n\n\
        | Word | Does |\n|---|---|\n\
        | `calm`, `panic` | ends the mount's panic, or begins it |\n\
        | `bolt` | a panicked mount bolts at once |\n\
        | `rush` | a panicked mount runs its Speed toward whoever hurt it |\n\
        | `control`, `seat` | the rider makes that check, with N Difficulty dice |\n\
        | `fall` | he falls from any mount, and otherwise lies prone |\n\
        | `disengage` | he disengages, without spending a step |\n\
        | `flight` | he is `routed` |\n\
        | `damage` | N damage, less soak |\n\
        | `harm`, `bite` | N Wounds, ignoring soak |\n\
        | `scorn` | Strain equal to twice the user's Presence plus the Successes; the user recovers as much |";
}

words! {
    Outcome {
        Calm "calm", Panic "panic", Bolt "bolt", Rush "rush", Control "control", Seat "seat",
        Fall "fall", Disengage "disengage", Flight "flight", Damage "damage", Harm "harm",
        Bite "bite", Scorn "scorn",
    }
}

pub const MOUNTING: &str = "mount";
pub const TENDING: &str = "tending";
pub const LOST_CONTROL: &str = "lost control";
pub const WOUNDING: &str = "wound";

pub fn told(outcome: u8, count: u32) -> String {
    let at = || dice::spelled(difficulty(count));
    match Outcome::ALL[usize::from(outcome)] {
        Outcome::Calm => "the mount is calm again".to_owned(),
        Outcome::Panic => "the mount panics".to_owned(),
        Outcome::Bolt => "the mount bolts at once".to_owned(),
        Outcome::Rush => "the mount runs at whoever hurt it".to_owned(),
        Outcome::Control => format!("a check to control the mount at {}", at()),
        Outcome::Seat => format!("a check to keep the saddle at {}", at()),
        Outcome::Fall => "a fall".to_owned(),
        Outcome::Disengage => "no longer Engaged".to_owned(),
        Outcome::Flight => "the target flees".to_owned(),
        Outcome::Damage => format!("{count} damage"),
        Outcome::Harm => format!("{}, ignoring soak", harm::wounds(count)),
        Outcome::Bite => format!("a bite for {}", harm::wounds(count)),
        Outcome::Scorn => "Strain passes to the target".to_owned(),
    }
}

fn difficulty(count: u32) -> u8 {
    count.min(FORMIDABLE.into()) as u8
}

pub fn cause(fight: &mut Fight, table: &mut impl Table, caused: Caused) -> Attempt {
    let Caused { count, bearer, other, .. } = caused;
    let (outcome, body) = (Outcome::ALL[usize::from(caused.outcome)], fight.body(other));
    let why = (CAUSES.cite(), "a trait calls for it");
    let is_panicked = fight.is(body, Conditions::PANICKED);
    let is_a_mount = fight.is_mount(body) && !fight.is_out(body);
    match outcome {
        _ if fight.is_out(other) => {}
        Outcome::Calm if is_panicked => {
            announce_event!(fight, table, CAUSES, Event::ceased(body, "panicked", "is calm again"));
            control::end_panic(fight, body);
        }
        Outcome::Panic if is_a_mount => {
            announce!(table, CAUSES, "{}", fight.does(body, "panics"));
            control::panic(fight, table, body, Some(bearer).filter(|id| fight.body(*id) != body))?;
        }
        Outcome::Bolt => control::bolt(fight, table, body),
        Outcome::Rush if is_panicked => rush(fight, table, body),
        Outcome::Control => {
            if let Some(rider) = fight.driver(body) {
                let culprit = Some(bearer).filter(|id| fight.body(*id) != body);
                control::keep(fight, table, (rider, body), culprit, difficulty(count), why)?;
            }
        }
        Outcome::Seat => {
            seat::keep(fight, table, fight.driver(other).unwrap_or(other), difficulty(count), why)?;
        }
        Outcome::Fall => topple(fight, table, fight.driver(other).unwrap_or(other))?,
        Outcome::Disengage => {
            announce_event!(fight, table, CAUSES, Event::did(other, "disengages"));
            fight.disengage(body);
        }
        Outcome::Flight => rout(fight, table, fight.driver(other).unwrap_or(other)),
        Outcome::Damage => {
            target::strike_all(fight, table, &[other], count, (CITE, Cause::Other))?;
            control::check(fight, table, other, Some(bearer))?;
        }
        Outcome::Harm | Outcome::Bite => {
            if outcome == Outcome::Bite {
                let words = || format!("bites {}", fight.name(other));
                announce_event!(fight, table, CAUSES, Event::did(bearer, words()));
            }
            control::hurt(fight, table, other, count, Cause::Other);
            harm::aftermath(fight, table, other)?;
            control::check(fight, table, other, Some(bearer))?;
        }
        Outcome::Scorn => scorn(fight, table, caused)?,
        Outcome::Calm | Outcome::Panic | Outcome::Rush => {}
    }
    Ok(())
}

fn rush(fight: &mut Fight, table: &mut impl Table, mount: Id) {
    let can_run = !fight.is(mount, Conditions::PRONE) && !fight.is_immobilized(mount);
    let culprit = fight.state(mount).cause.filter(|id| !fight.are_engaged(mount, *id));
    if let Some(culprit) = culprit.filter(|_| can_run) {
        movement::travel(fight, table, mount, Goal::Engage(culprit), movement::speed(fight, mount));
        fight.state_mut(mount).turn = Turn::default();
    }
}

fn topple(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    if seat::is_strapped_in(fight, who) {
        note!(table, seat::HARNESS, [who], "{} strapped in, and can't fall", fight.does(who, "is"));
    } else if fight.state(who).carrier().is_some() {
        loose::unseat(fight, table, who)?;
    } else {
        announce_event!(fight, table, CAUSES, Event::became(who, "prone", "is knocked prone"));
        fight.state_mut(who).conditions.insert(Conditions::PRONE);
    }
    Ok(())
}

fn rout(fight: &mut Fight, table: &mut impl Table, who: Id) {
    if !fight.is_mount(who) {
        announce_event!(fight, table, CAUSES, Event::did(who, "starts to flee"));
        fight.roster.slot_mut(who).nerve |= Nerve::ROUTED;
    }
}

fn scorn(fight: &mut Fight, table: &mut impl Table, caused: Caused) -> Attempt {
    let Caused { bearer, other, successes, .. } = caused;
    let strain = 2 * u32::from(fight.figures(bearer).score(Presence)) + successes;
    let takes = fight.does(other, "takes");
    note!(
        table,
        CAUSES,
        [bearer, other],
        "{takes} {strain} Strain: twice Presence, plus the Successes"
    );
    harm::strain(fight, table, other, strain, Cause::Other);
    harm::aftermath(fight, table, other)?;
    if fight.state(bearer).strain > 0 {
        care::relieve(fight, table, bearer, 0, strain)
    } else {
        Ok(())
    }
}
