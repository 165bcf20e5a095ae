//! Dodging and parrying.

use destrier_engine::{Answers, DryRun, Offered, hiding};

use super::turn::{self, Share};
use super::{dice, effects, hold, trample};
use crate::prelude::*;
use crate::weapon::Ability;

rules! {
    "Defending";
    DEFENCE: Assumed "attack.defend"
        "Before an attack is rolled, a fighter with an action left may spend it to dodge or parry \
        (the choice `defend`; by default `none`). He can't when he is out, or when the attack says \
        `unaware` or comes from a hidden attacker. A dodge is Dexterity + Dodge, or + Athletics by \
        the option `dodge_with`. A parry is Dexterity + Melee, against Melee or Brawl, with a \
        Melee weapon in hand. It is rolled only if the attack has a success, and its successes \
        cancel the attack's; a botch is a plain failure. Defending doesn't begin a turn. Mounts \
        don't defend.";
}

pub static DEFEND: Topic = Topic::choice(
    "defend",
    "Spend an action to defend?",
    Answers::OneOf(&["none", "dodge", "parry"]),
);
pub static DODGE: Topic = Topic::roll("dodge", "Dodge");
pub static PARRY: Topic = Topic::roll("parry", "Parry");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Against {
    /// A Melee or Brawl attack.
    Hand,
    Missile,
    Trample,
}

/// A defence that has been declared and paid for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Defence {
    parries: bool,
    share: Share,
}

pub fn choose(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    attacker: Id,
    against: Against,
    unaware: bool,
) -> Attempt<Option<Defence>> {
    let unaware = hiding::strikes_from_hiding(fight, table, attacker) || unaware;
    if fight.is_mount(who) || fight.is_out(who) || !turn::has_action(fight, who) {
        return Ok(None);
    }
    if hold::holder(fight, who).is_some() {
        note!(table, hold::HOLD, [who], "{} is held, and can't defend", fight.name(who));
        return Ok(None);
    }
    if unaware {
        let rule = if against == Against::Trample { &trample::DEFENCE } else { &DEFENCE };
        note!(table, rule, [who], "{} is unaware, and can't defend", fight.name(who));
        return Ok(None);
    }
    let can_parry = against == Against::Hand && fight.in_hand(who).ability == Ability::Melee;
    let offered = Offered::of([true, true, can_parry]);
    // The computer keeps an action for its own attack, unless Celerity has left one to spare.
    let has_one_to_spare = || fight.figures(who).celerity.is_some() && turn::is_done(fight, who);
    let would_defend = table.defends_sensibly() || (table.by_tactics(who) && has_one_to_spare());
    let default = if would_defend { best_answer(fight, who, can_parry) } else { 0 };
    let choice = table.choose(DEFEND.of(who).against(attacker), offered, default)?;
    if choice == 0 {
        return Ok(None);
    }
    note!(
        table,
        DEFENCE,
        [who],
        "{} spends an action to {}",
        fight.name(who),
        DEFEND.options()[choice]
    );
    Ok(Some(Defence { parries: choice == 2, share: turn::spend_action(fight, who) }))
}

/// Returns the answer to `DEFEND` that rolls the most dice, which is `none` where no defence has
/// any.
fn best_answer(fight: &Fight, who: Id, can_parry: bool) -> usize {
    let share = Share::next(fight, who);
    let dice = |parries| Defence { parries, share }.pool(fight, &mut DryRun, who).dice;
    match (dice(false), if can_parry { dice(true) } else { 0 }) {
        (..=0, ..=0) => 0,
        (dodge, parry) if dodge >= parry => 1,
        _ => 2,
    }
}

/// Returns the Ability that dodges, with its rank.
fn dodging(fight: &Fight, who: Id) -> (&'static str, i16) {
    let (figures, ability) = (fight.figures(who), fight.options().dodge_with);
    (ability.word(), [figures.dodge, figures.athletics][ability as usize])
}

impl Defence {
    /// Returns the Ability that the defence is rolled with, and its rank.
    fn ability(self, fight: &Fight, who: Id) -> (&'static str, i16) {
        if self.parries { ("melee", fight.figures(who).melee) } else { dodging(fight, who) }
    }

    fn pool(self, fight: &Fight, table: &mut impl Table, who: Id) -> Pool {
        let (ability, mounted) = (self.ability(fight, who), fight.mount_of(who).is_some());
        let mut pool = effects::combat_pool(fight, table, who, DEFENCE.cite(), ability, mounted);
        self.share.apply(fight, table, &mut pool, who);
        pool
    }

    /// Rolls against an attack's `successes`, and returns those that are left.
    pub fn roll(
        self,
        fight: &mut Fight,
        table: &mut impl Table,
        who: Id,
        attacker: Id,
        successes: u16,
    ) -> Attempt<u16> {
        let topic = if self.parries { &PARRY } else { &DODGE };
        let (ability, pool) = (self.ability(fight, who), self.pool(fight, table, who));
        because!(table, dice::DIFFICULTY, "difficulty {}", Pool::STANDARD);
        let read = Read { most: successes, botch: false };
        let cancelled = dice::roll(
            fight,
            table,
            (topic.of(who).against(attacker), ["dexterity", ability.0]),
            pool,
            read,
        )?;
        let cancelled = cancelled.successes_up_to(successes);
        note!(
            table,
            DEFENCE,
            [who, attacker],
            "the {} cancels {cancelled} of the attack's {successes}",
            topic.word
        );
        if cancelled == successes {
            let words = if self.parries { "parries" } else { "dodges" };
            announce_event!(
                fight,
                table,
                DEFENCE,
                Event::Defended { who, attacker, words: words.into() }
            );
        }
        Ok(successes - cancelled)
    }
}
