//! Fighting from a Platform.

use destrier_dice::narrative::Read;

use super::attack::{self, Attack};
use super::dice::{AVERAGE, Check};
use super::{fall, maneuver, target};
use crate::figures::{Cover, Platform};
use crate::prelude::*;

rules! {
    "Fighting from a platform";
    CREW: Book "platform.crew"
        "Crew, who are `aboard` a howdah or a deck, count as being on foot. They never roll \
        Riding, can't be unseated, and ignore the rules for height, charging, and shooting or \
        reloading in the saddle. The driver is the mount's rider.";
    MELEE: Book "platform.melee"
        "In melee, crew have 1 Bane Die against anyone who isn't on a mount, and only a Reach \
        weapon can attack them from the ground. *Reading:* a rider is not on the ground.";
    COVER: Book "platform.cover"
        "An open howdah gives its crew light cover, Howdah Shields heavy cover, and a deck none. \
        Of two covers only the better counts.";
    THROWN: Book "platform.thrown"
        "When the mount panics, charges or collapses, each of the crew makes an Average Reflexes \
        check (`hold`) or falls by `fall.table`. They roll in the order that they are listed, and \
        don't roll again for a mount that is already panicked. *Reading:* in a collapse the \
        rider's fall comes first; crew fall as from a moving mount and are never pinned; and those \
        who held on step down unhurt.";
}

pub static HOLD: Topic = Topic::roll("hold", "Hold on");

pub fn may_reach_crew(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    if fight.is_crew(attack.target) && target::is_grounded_without_reach(fight, attack) {
        let (name, mount) = (fight.name(attack.target), fight.name(fight.body(attack.target)));
        refuse!(
            table,
            MELEE,
            "from the ground only a Reach weapon can attack {name}; attack {mount}"
        );
    }
    Ok(())
}

pub fn add_die(fight: &Fight, table: &mut impl Table, attack: &Attack, check: &mut Check) {
    let is_crew = fight.is_crew(attack.by);
    if is_crew && attack.weapon.is_melee() && fight.state(attack.target).seat == Seat::Ground {
        check.banes += 1;
        because!(table, MELEE, "+1 Bane Die: from a platform, at someone on the ground");
    }
}

/// The better of a target's own cover and its platform's, with the rule that gives it.
pub fn cover(fight: &Fight, table: &mut impl Table, target: Id) -> (Cover, Cite) {
    let own = fight.figures(target).cover;
    let given = match fight.state(target).seat {
        Seat::Aboard(mount) => match fight.figures(mount).platform {
            Platform::Howdah => Cover::Light,
            Platform::HowdahShields => Cover::Heavy,
            Platform::Deck | Platform::None => Cover::None,
        },
        Seat::Riding(mount) if own == Cover::None => {
            because!(table, target::CHOICE, "no cover from {}", fight.name(mount));
            Cover::None
        }
        _ => Cover::None,
    };
    if own.min(given) != Cover::None {
        because!(table, COVER, "only the better of two covers counts");
    }
    if given >= own { (given, COVER.cite()) } else { (own, attack::DEFENCE.cite()) }
}

/// A panic or a charge throws out the crew who don't hold on.
pub fn shake(fight: &mut Fight, table: &mut impl Table, mount: Id, why: &str) -> Attempt {
    each_of_crew(fight, table, mount, |fight, table, who| {
        if holds_on(fight, table, who, why)? { Ok(()) } else { fall::thrown(fight, table, who) }
    })
}

/// A collapse leaves all the crew on the ground, one way or the other.
pub fn fall_in_collapse(fight: &mut Fight, table: &mut impl Table, mount: Id) -> Attempt {
    each_of_crew(fight, table, mount, |fight, table, who| {
        if !holds_on(fight, table, who, "the mount collapses")? {
            return fall::tumble(fight, table, who, Gait::Moving, Read::PASSED).map(|_| ());
        }
        announce_event!(fight, table, THROWN.reading(), Event::did(who, "steps down unhurt"));
        maneuver::change_seat(fight, who, Seat::Ground);
        Ok(())
    })
}

fn each_of_crew<T: Table>(
    fight: &mut Fight,
    table: &mut T,
    mount: Id,
    fate: impl Fn(&mut Fight, &mut T, Id) -> Attempt,
) -> Attempt {
    // The crew are collected first, because a fall changes the list of those aboard.
    let crew: Vec<_> = fight.aboard(mount).filter(|id| fight.is_crew(*id)).collect();
    crew.into_iter().try_for_each(|who| table.merge(fight, |fight, table| fate(fight, table, who)))
}

fn holds_on(fight: &mut Fight, table: &mut impl Table, who: Id, why: &str) -> Attempt<bool> {
    if fight.is_out(who) {
        return Ok(false);
    }
    let check = Check::of(fight, table, (who, Skill::Reflexes), AVERAGE, (THROWN.cite(), why));
    check.passes(fight, table, HOLD.of(who))
}
