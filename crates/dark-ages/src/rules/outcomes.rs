//! What a trait's effect can cause. Each outcome ends in a rule that is written elsewhere.

use destrier_engine::hiding;
use destrier_engine::traits::{self, Caused, Lasts};

use super::harm::{self, Wound};
use super::hit::DAMAGE;
use super::seat::{self, Fall};
use super::{check, control, fangs, hands, nerve, temper};
use crate::figures::UNARMED;
use crate::options::SeatDifficulty;
use crate::prelude::*;
use crate::traits::Power;

rules! {
    "What traits cause";
    CAUSES: Assumed "trait.causes"
        "An effect's `causes` lists what happens to its target, each with an optional number N \
        before it, which is 1 if left out. S is the successes of its roll, or 1 without one. An \
        outcome for a horse applies to the target's horse, and one for a rider applies to the \
        target's rider. Besides a `hit`, two moments can set it off: `lost control` (in `on`), and \
        `handling` (in `against`), which is when someone gets on the horse or tries to calm it.\n\n\
        | Outcome | What happens |\n|---|---|\n\
        | `bashing`, `lethal`, `aggravated` | N + S - 1 dice of `damage` |\n\
        | `drain` | the bearer drinks N blood, as in `blood.feed` |\n\
        | `seat` | a `seat` roll at 4 + N + S |\n\
        | `fall` | he is thrown, or on foot is prone |\n\
        | `dismount` | he gets down |\n\
        | `disarm` | he drops his weapon |\n\
        | `halt` | he is Spellbound until his next turn ends |\n\
        | `cower` | he is Cowed by S dice until his next turn ends |\n\
        | `flight` | with N successes or more, he is Terrified for S rounds |\n\
        | `courage` | a Courage roll at 4 + N + S |\n\
        | `calm` | the horse is under control again |\n\
        | `control` | a reflexive `control` roll, N + S - 2 harder; a loose horse bolts |\n\
        | `bolt`, `rush` | the horse runs its `move` from the threat, or at the nearest foe |\n\
        | `stop` | the horse stands still |\n\
        | `hide` | he is hidden |\n\
        | `reveal` | hidden foes within N yards of the bearer and in his sight are revealed |";
    UNSEEN: Assumed "trait.unseen"
        "A trait reveals nobody whose Obfuscate is above its bearer's Auspex. Where they are equal \
         and not 0, the hidden one rolls Manipulation + Subterfuge at 7 (`check`), and is found \
         only by more successes than his.";
}

words! {
    Outcome {
        Bashing "bashing", Lethal "lethal", Aggravated "aggravated", Drain "drain", Seat "seat",
        Fall "fall", Dismount "dismount", Disarm "disarm", Halt "halt", Cower "cower",
        Flight "flight", Courage "courage", Calm "calm", Control "control", Bolt "bolt",
        Rush "rush", Stop "stop", Hide "hide", Reveal "reveal",
    }
}

pub fn tell(outcome: u8, count: u32) -> String {
    let outcome = Outcome::ALL[usize::from(outcome)];
    match outcome {
        Outcome::Bashing | Outcome::Lethal | Outcome::Aggravated => {
            return format!("{} of {} damage", counted(count, "die", "dice"), outcome.word());
        }
        Outcome::Drain => return format!("drinks {count} blood"),
        Outcome::Reveal => return format!("reveals anyone hidden within {count} yards"),
        Outcome::Flight if count > 1 => {
            return format!("the target flees on {count} or more successes");
        }
        Outcome::Flight => "the target flees",
        Outcome::Seat => "a roll to keep the saddle",
        Outcome::Fall => "the target falls",
        Outcome::Dismount => "the target dismounts",
        Outcome::Disarm => "the target drops the weapon",
        Outcome::Halt => "the target loses a turn",
        Outcome::Cower => "the target loses a die for each success",
        Outcome::Courage => "a roll for Courage",
        Outcome::Calm => "the horse is calm",
        Outcome::Control => "a roll for control",
        Outcome::Bolt => "the horse bolts",
        Outcome::Rush => "the horse runs at the nearest foe",
        Outcome::Stop => "the horse stands still",
        Outcome::Hide => "becomes hidden",
    }
    .to_owned()
}

pub fn cause(fight: &mut Fight, table: &mut impl Table, caused: Caused) -> Attempt {
    let Caused { bearer, other, .. } = caused;
    let outcome = Outcome::ALL[usize::from(caused.outcome)];
    let [count, successes] = [caused.count, caused.successes].map(|number| number.min(99) as u8);
    // The outcome is stronger by 1 for each point of the number, and each success, after the first.
    let force = i16::from(count) + i16::from(successes) - 2;
    let rider = fight.state(other).rider.unwrap_or(other);
    let horse = fight.horse_of(other).filter(|horse| !fight.is_out(*horse));
    let is_mounted = fight.mount_of(rider).is_some();
    let is_active_fighter = !fight.is_mount(rider) && !fight.is_out(rider);
    match (outcome, horse) {
        (Outcome::Bashing, _) => hurt(fight, table, caused, Harm::Bashing, force + 1)?,
        (Outcome::Lethal, _) => hurt(fight, table, caused, Harm::Lethal, force + 1)?,
        (Outcome::Aggravated, _) => hurt(fight, table, caused, Harm::Aggravated, force + 1)?,
        (Outcome::Drain, _) if other != bearer => fangs::drink(fight, table, bearer, other, count)?,
        (Outcome::Seat, _) if is_mounted => {
            let why = (CAUSES.cite(), "a trait calls for it");
            seat::keep_or_fall(fight, table, rider, Pool::STANDARD + force, why)?;
        }
        (Outcome::Fall, _) if is_mounted => Fall::of(rider).resolve(fight, table)?,
        (Outcome::Fall, _) if is_active_fighter => {
            fight.state_mut(rider).conditions |= Conditions::PRONE
        }
        (Outcome::Dismount, Some(horse)) if is_mounted => {
            fight.unseat(rider);
            let words = || format!("gets down from {}", fight.name(horse));
            announce_event!(fight, table, CAUSES, Event::did(rider, words()));
        }
        (Outcome::Disarm, _) if fight.held(rider).is_some() => {
            hands::take_in_hand(fight, table, rider, UNARMED);
        }
        (Outcome::Halt, _) if is_active_fighter => {
            nerve::give_trait(fight, rider, "Spellbound", 1, Lasts::NextTurn);
        }
        (Outcome::Cower, _) if is_active_fighter => {
            nerve::give_trait(fight, rider, "Cowed", successes.into(), Lasts::NextTurn);
        }
        (Outcome::Flight, _) if successes < count => {}
        (Outcome::Flight, _) if is_active_fighter => {
            nerve::give_trait(fight, rider, "Terrified", 1, Lasts::Rounds(successes));
        }
        (Outcome::Courage, _) if is_active_fighter => {
            nerve::test_courage(fight, table, rider, Pool::STANDARD + force)?;
        }
        (Outcome::Calm, Some(horse)) => control::regain_control(fight, table, horse),
        (Outcome::Control | Outcome::Bolt, Some(horse))
            if bearer != horse && Power::Fearless.is_had(fight, horse) =>
        {
            announce_event!(fight, table, temper::FEARLESS, Event::did(horse, "fears nothing"));
        }
        (Outcome::Control, Some(horse)) if let Some(rider) = fight.state(horse).rider => {
            let mut pool = control::pool(fight, table, rider, horse, None);
            if force > 0 {
                add_difficulty!(table, pool, CAUSES, force, "the horse is badly frightened");
            }
            control::roll_pool(fight, table, rider, horse, pool)?;
        }
        (Outcome::Control | Outcome::Bolt, Some(horse)) => {
            temper::stampede(fight, table, horse, control::threat(fight, horse, bearer));
        }
        (Outcome::Rush, Some(horse)) => temper::rush(fight, table, horse),
        (Outcome::Stop, Some(horse)) => {
            fight.state_mut(horse).gait = Gait::Standing;
            announce_event!(fight, table, CAUSES, Event::did(horse, "plants its feet"));
        }
        (Outcome::Hide, _) => {
            hiding::hide(fight, other);
            note!(table, CAUSES, [other], "{} is hidden", fight.name(other));
        }
        (Outcome::Reveal, _) => seek(fight, table, bearer, caused.count, successes.into())?,
        _ => note!(table, CAUSES, [other], "that does nothing to {}", fight.name(other)),
    }
    Ok(())
}

fn hurt(
    fight: &mut Fight,
    table: &mut impl Table,
    caused: Caused,
    harm: Harm,
    dice: i16,
) -> Attempt {
    let Caused { bearer, other, .. } = caused;
    if harm::skips_damage(fight, table, other, harm) {
        return Ok(());
    }
    let words = || match fight.is_mount(bearer) {
        true => format!("turns on {}", fight.name(other)),
        false => format!("strikes at {}", fight.name(other)),
    };
    if bearer != other {
        announce_event!(fight, table, CAUSES, Event::did(bearer, words()));
    }
    let fall = table.merge(fight, |fight, table| {
        let mut pool = harm::pool(fight);
        add_dice!(table, pool, CAUSES, dice, "a trait of {}, {}", fight.name(bearer), harm.word());
        let damage = harm::roll(fight, table, DAMAGE.of(bearer).against(other), pool, u16::MAX)?;
        match Wound::new(other, damage, harm, Cause::Other).suffer(fight, table)? {
            0 => Ok(None),
            _ => seat::after_harm(fight, table, other, damage, SeatDifficulty::Damage),
        }
    })?;
    fall.map_or(Ok(()), |fall| fall.resolve(fight, table))
}

fn seek(fight: &mut Fight, table: &mut impl Table, who: Id, yards: u32, successes: u16) -> Attempt {
    let auspex = traits::power(fight, who, Power::Auspex as u8);
    for other in fight.roster.all_ids() {
        let is_near = fight.roster.is_present(other)
            && fight.roster.is_hidden(other)
            && fight.roster.are_foes(who, other)
            && fight.ground.is_in_reach(fight.state(who).at, fight.state(other).at, yards);
        let is_found = is_near
            && match traits::power(fight, other, Power::Obfuscate as u8) {
                obfuscate if obfuscate == 0 || obfuscate < auspex => true,
                obfuscate if obfuscate > auspex => false,
                _ => {
                    let resistance = (["manipulation", "subterfuge"], 7, UNSEEN.cite());
                    check::resist(fight, table, other, resistance, successes)? > 0
                }
            };
        if is_found {
            hiding::reveal(fight, table, other);
        }
    }
    Ok(())
}
