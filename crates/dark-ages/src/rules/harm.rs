//! Soak and health.

use destrier_dice::d10::Willpower;
use destrier_engine::Ask;

use destrier_engine::traits::{Amounts, Quantity};

use super::{attack, dice, talents, trample};
use crate::figures::Nature;
use crate::prelude::*;
use crate::traits::Power;

rules! {
    "Soak and health";
    SOAKING: Assumed "harm.soak"
        "When a damage roll has successes, the target rolls `soak` and loses the difference in \
        health levels. `fortitude` always adds its dice. A vampire halves bashing after soak, \
        rounding down.\n\n\
        | Damage | Mortals and ordinary mounts | Vampires, ghouls and ghouled mounts |\n|---|---|---|\n\
        | bashing | Stamina + `armour` | Stamina + `armour` |\n\
        | lethal | `armour` | Stamina + `armour` |\n\
        | aggravated | `armour` | `armour` |";
    NO_BOTCH: Assumed "harm.no-botch"
        "Damage, soak and fall rolls are at difficulty 6, and can't botch. 1s cancel successes in \
         them unless the option `ones_cancel_harm` is false.";
    HEALTH: Assumed "harm.health"
        "`health` lists the dice lost at each health level: 0, 1, 1, 2, 2 and 5 for a person. The \
        loss applies to actions, but not to damage, soak, `seat` or a reflexive `control` roll. \
        One level past the list is `out`, and whoever is out can do nothing. The total goes no \
        higher: further damage, even from the same blow, turns that many levels of bashing into \
        lethal. Once no bashing is left, more lethal or aggravated damage kills (`dead`), or sends \
        a vampire into `torpor`; either is still `out`. Any aggravated damage past a vampire's \
        full track is Final Death (`dead`). Damage that could change nothing isn't rolled. The \
        track shows bashing as `/`, lethal as `X` and aggravated as `*`.";
    FRENZY: Assumed "harm.frenzy" "With the trait Frenzy, as after `give NAME Frenzy`, no dice are lost to wounds.";
}

pub static SOAK: Topic = Topic::roll("soak", "Soak the damage").for_harm();

/// Returns an empty pool for damage, soak or a fall.
pub fn pool(fight: &Fight) -> Pool {
    Pool {
        ones_cancel: fight.options().ones_cancel_harm,
        can_botch: false,
        willpower: Willpower::Barred,
        ..Pool::new(0, Pool::STANDARD)
    }
}

/// Rolls a damage, soak or fall pool that traits have changed. Returns at most `most` successes.
pub fn roll(
    fight: &mut Fight,
    table: &mut impl Table,
    ask: Ask,
    pool: Pool,
    most: u16,
) -> Attempt<u16> {
    if pool.dice > 0 {
        let ones = if pool.ones_cancel { "" } else { ", and 1s cancel nothing" };
        because!(table, NO_BOTCH, "difficulty {}: it can't botch{ones}", pool.difficulty);
    }
    Ok(dice::throw(fight, table, ask, pool, Read { most, botch: false })?.successes_up_to(most))
}

/// An attack's changes to the soak roll against it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Soaking {
    /// The soak dice that traits add.
    pub dice: i16,
    pub piercing: i16,
}

impl Soaking {
    #[inline]
    pub fn with(self, amounts: Amounts) -> Self {
        Self {
            dice: self.dice + amounts[Quantity::Soak],
            piercing: self.piercing + amounts[Quantity::Pierce],
        }
    }
}

/// Damage that has been rolled, and not yet soaked.
#[derive(Debug, Clone, Copy)]
pub struct Wound {
    pub victim: Id,
    pub successes: u16,
    pub harm: Harm,
    pub cause: Cause,
    pub past_armour: bool,
    pub soaking: Soaking,
}

impl Wound {
    pub fn new(victim: Id, successes: u16, harm: Harm, cause: Cause) -> Self {
        Self { victim, successes, harm, cause, past_armour: false, soaking: Soaking::default() }
    }

    /// Rolls soak, marks the damage that gets through, and returns the levels taken.
    pub fn suffer(self, fight: &mut Fight, table: &mut impl Table) -> Attempt<u16> {
        let levels = self.after_soak(fight, table)?;
        report!(table, self.harm.taken(self.victim, levels, self.cause));
        if levels > 0 {
            mark(fight, table, self.victim, levels, self.harm);
        }
        Ok(levels)
    }

    fn after_soak(self, fight: &mut Fight, table: &mut impl Table) -> Attempt<u16> {
        let Self { victim, successes, harm, .. } = self;
        if successes == 0 {
            return Ok(0);
        }
        if skips_damage(fight, table, victim, harm) {
            return Ok(0);
        }
        let soaked = self.soak(fight, table)?.min(successes);
        let mut levels = successes - soaked;
        if levels > 0 && harm == Harm::Bashing && fight.figures(victim).nature == Nature::Vampire {
            note!(
                table,
                SOAKING,
                [victim],
                "a vampire halves bashing: {levels} becomes {}",
                levels / 2
            );
            levels /= 2;
        }
        let (name, taken) = (fight.name(victim), || match levels {
            0 => "no".to_owned(),
            _ => format!("{} of {}", counted(levels, "level", "levels"), harm.word()),
        });
        note!(
            table,
            SOAKING,
            [victim],
            "{name} takes {} damage: {successes} before soak, {soaked} soaked",
            taken()
        );
        Ok(levels)
    }

    fn soak(self, fight: &mut Fight, table: &mut impl Table) -> Attempt<u16> {
        let (figures, mut pool) = (fight.figures(self.victim), pool(fight));
        match (self.harm, figures.nature) {
            (Harm::Aggravated, _) => {
                because!(table, SOAKING, "Stamina doesn't soak aggravated damage")
            }
            (Harm::Lethal, Nature::Mortal) => {
                because!(table, SOAKING, "a mortal's Stamina doesn't soak lethal damage");
            }
            _ => add_dice!(
                table,
                pool,
                SOAKING,
                fight.attribute(self.victim, Physical::Stamina),
                "Stamina"
            ),
        }
        let armour = figures.armour.0[self.harm as usize];
        if armour > 0 && self.past_armour {
            because!(table, trample::DEFENCE, "armour doesn't soak a trample in this fight");
        } else if armour > 0 {
            add_dice!(table, pool, SOAKING, armour, "armour");
            if self.soaking.piercing > 0 {
                add_dice!(
                    table,
                    pool,
                    attack::GEAR,
                    -self.soaking.piercing.min(armour),
                    "the armour is pierced"
                );
            }
        }
        if figures.fortitude > 0 {
            add_dice!(table, pool, SOAKING, figures.fortitude, "Fortitude");
        }
        if self.soaking.dice != 0 {
            add_dice!(
                table,
                pool,
                destrier_engine::traits::CITE,
                self.soaking.dice,
                "traits that applied to the attack"
            );
        }
        let amounts = talents::apply_effects(
            fight,
            table,
            talents::occasion(SOAK.of(self.victim), [""; 2]),
            &mut pool,
        )?;
        pool.dice += amounts[Quantity::Soak];
        if pool.dice <= 0 {
            return Ok(0);
        }
        roll(fight, table, SOAK.of(self.victim), pool, self.successes)
    }
}

/// Marks `levels` on the health track, with no soak.
pub fn mark(fight: &mut Fight, table: &mut impl Table, victim: Id, levels: u16, harm: Harm) {
    let (boxes, nature) = (fight.figures(victim).boxes(), fight.figures(victim).nature);
    let track = &mut fight.state_mut(victim).track;
    let excess = levels - track.mark(harm, levels, boxes);
    let is_final = excess > 0 && harm == Harm::Aggravated && nature == Nature::Vampire;
    let turned = track.erase(Harm::Bashing, excess);
    track.mark(Harm::Lethal, turned, boxes);
    if harm != Harm::Lethal {
        report!(table, Harm::Lethal.taken(victim, turned, Cause::FullTrack));
    }
    update_out(fight, table, victim);
    if turned > 0 {
        note!(
            table,
            HEALTH,
            [victim],
            "the health track is full, so {turned} bashing turns to lethal"
        );
    }
    let (end, word, told) = match nature {
        _ if is_final => (Conditions::DEAD, "dead", "meets Final Death"),
        Nature::Vampire => (Conditions::TORPOR, "torpor", "sinks into torpor"),
        _ => (Conditions::DEAD, "dead", "is killed"),
    };
    if (is_final || excess > turned && harm != Harm::Bashing) && !fight.is(victim, end) {
        let conditions = &mut fight.state_mut(victim).conditions;
        *conditions = (*conditions - Conditions::TORPOR) | end;
        announce_event!(fight, table, HEALTH, Event::went_out(victim, word, told));
    }
}

/// Returns whether any amount of `harm` would make a difference to `victim`.
#[inline]
pub fn can_hurt(fight: &Fight, victim: Id, harm: Harm) -> bool {
    let state = fight.state(victim);
    let can_turn = || state.track.of(Harm::Bashing) > 0;
    match harm {
        _ if !state.is(Conditions::OUT) => true,
        _ if state.is(Conditions::DEAD) => false,
        Harm::Bashing => can_turn(),
        Harm::Lethal => can_turn() || !state.is(Conditions::TORPOR),
        Harm::Aggravated => true,
    }
}

/// Returns whether `harm` can no longer affect `victim`, and if so logs why nothing is rolled.
#[inline]
pub fn skips_damage(fight: &Fight, table: &mut impl Table, victim: Id, harm: Harm) -> bool {
    if can_hurt(fight, victim, harm) {
        return false;
    }
    let name = fight.name(victim);
    match fight.is(victim, Conditions::DEAD) {
        true => note!(table, SOAKING, [victim], "{name} is dead already"),
        false => {
            note!(table, HEALTH, [victim], "more {} damage has no effect on {name}", harm.word())
        }
    }
    true
}

/// Puts `who` out, or brings him back, as the track now stands.
pub fn update_out(fight: &mut Fight, table: &mut impl Table, who: Id) {
    let is_full = fight.state(who).track.total() >= fight.figures(who).boxes();
    match (is_full, fight.is_out(who)) {
        (true, false) => {
            fight.state_mut(who).conditions.insert(Conditions::OUT);
            announce_event!(fight, table, HEALTH, Event::out(who));
        }
        (false, true) => {
            fight.state_mut(who).conditions.remove(Conditions::DOWN);
            announce_event!(fight, table, HEALTH, Event::back_up(who));
        }
        _ => {}
    }
}

/// Returns the dice that wounds cost an action.
#[inline(always)]
pub fn penalty(fight: &Fight, table: &mut impl Table, who: Id) -> i16 {
    let health = &fight.figures(who).health;
    match health[..health.len().min(fight.state(who).track.total().into())] {
        [] | [.., 0] => 0,
        _ if Power::Frenzy.is_had(fight, who) => {
            because!(table, FRENZY, "no wound penalty in a frenzy");
            0
        }
        [.., lost] => lost.into(),
    }
}

#[inline(always)]
pub fn apply_wound_penalty(fight: &Fight, table: &mut impl Table, pool: &mut Pool, who: Id) {
    if let lost @ 1.. = penalty(fight, table, who) {
        add_dice!(
            table,
            pool,
            HEALTH,
            -lost,
            "wound penalty, at health level {}",
            fight.state(who).track.total()
        );
    }
}

pub fn must_be_up(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if fight.is_out(who) {
        refuse!(table, HEALTH, "{} is out, and can do nothing until healed", fight.name(who));
    }
    Ok(())
}
