//! Keeping the saddle, and being thrown from it.

use destrier_dice::d10::Seen;
use destrier_engine::{Answers, Offered};

use super::harm::{self, Wound};
use super::hit::DAMAGE;
use super::{control, dice, stunts, talents};
use crate::options::SeatDifficulty;
use crate::prelude::*;

rules! {
    "Keeping the saddle";
    ROLL: Book "seat.roll"
        "A rider who loses at least one health level from an attack or from `damage` rolls Stamina \
        + Ride (`seat`) to stay on. Reading: the difficulty is the damage roll's successes before \
        soak. With the option `seat_difficulty = \"attack\"` it is the attack's successes left \
        after any defence. For the GM's `damage B N` it is N either way. The GM can change it, as \
        any difficulty, by answering `[difficulty 7]`.";
    THROWN: Book "seat.thrown"
        "A rider who fails is thrown: he is prone and on foot, and rolls `fall` for bashing \
         damage, or lethal after a botch. Reading: that is 2 dice from a standing or walking \
         horse, 3 from a trot and 4 from a gallop, and is soaked as usual. Assumed: a rider who is \
         out, or whose mount is, is thrown without a `seat` roll.";
    UNDERFOOT: Book "seat.trampled"
        "After a fall from a horse that isn't out, the GM says whether the rider is trampled (the \
        ruling `trampled`, under the rider's name; by default `no`). If so, its `trample` dice are \
        rolled as bashing `damage` under the horse's name, and soaked as usual.";
}

pub static SEAT: Topic = Topic::roll("seat", "Keep the saddle");
pub static FALL: Topic = Topic::roll("fall", "Roll damage for the fall").for_harm();
pub static TRAMPLED: Topic = Topic::ruling(
    "trampled",
    "Is the fallen rider trampled?",
    Answers::OneOf(&["yes", "no", "another"]),
);

/// A rider who has lost his seat, and has yet to hit the ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fall {
    rider: Id,
    harm: Harm,
}

/// Makes the `seat` or `control` roll that follows harm to `victim`. The blow had this many
/// `successes` on the roll that `counted` names.
pub fn after_harm(
    fight: &mut Fight,
    table: &mut impl Table,
    victim: Id,
    successes: u16,
    counted: SeatDifficulty,
) -> Attempt<Option<Fall>> {
    let state = fight.state(victim);
    match (state.mount, state.rider) {
        _ if fight.is_out(victim) => Ok(Fall::unrolled(fight, table, victim)),
        (Some(_), _) => {
            let why = match counted {
                SeatDifficulty::Damage => "the damage before soak",
                SeatDifficulty::Attack => "the attack's successes, after any defence",
            };
            let difficulty = i16::try_from(successes).unwrap_or(i16::MAX);
            roll(fight, table, victim, difficulty, (ROLL.reading(), why))
        }
        (_, Some(rider)) => control::after_injury(fight, table, rider, victim).map(|()| None),
        (None, None) => Ok(None),
    }
}

/// Makes a `seat` roll for another rule, and resolves any fall. `why` explains the difficulty.
pub fn keep_or_fall(
    fight: &mut Fight,
    table: &mut impl Table,
    rider: Id,
    difficulty: i16,
    why: (Cite, &str),
) -> Attempt {
    let fall = table.merge(fight, |fight, table| roll(fight, table, rider, difficulty, why))?;
    fall.map_or(Ok(()), |fall| fall.resolve(fight, table))
}

fn roll(
    fight: &mut Fight,
    table: &mut impl Table,
    rider: Id,
    difficulty: i16,
    (rule, why): (Cite, &str),
) -> Attempt<Option<Fall>> {
    let mut pool = dice::pool(fight, rider);
    add_dice!(table, pool, ROLL, fight.attribute(rider, Physical::Stamina), "Stamina");
    add_dice!(table, pool, ROLL, fight.figures(rider).ride, "Ride");
    pool.difficulty = difficulty;
    because!(table, rule, "difficulty {difficulty}: {why}");
    let outcome =
        dice::roll(fight, table, (SEAT.of(rider), ["stamina", "ride"]), pool, Read::PASSED)?;
    if outcome.passed() {
        announce_event!(fight, table, ROLL, Event::did(rider, "keeps the saddle"));
        return Ok(None);
    }
    Ok(Some(Fall::after(rider, outcome)))
}

impl Fall {
    /// Returns the fall that follows a failed `seat` roll.
    pub fn of(rider: Id) -> Self {
        Self { rider, harm: Harm::Bashing }
    }

    /// Returns the fall that follows a failed roll, which is lethal after a botch.
    pub fn after(rider: Id, failed: Seen) -> Self {
        Self { rider, harm: if failed.botched() { Harm::Lethal } else { Harm::Bashing } }
    }

    /// Returns the fall that follows when `down`, a horse or someone on it, is out.
    pub fn unrolled(fight: &Fight, table: &mut impl Table, down: Id) -> Option<Self> {
        let state = fight.state(down);
        let rider = state.rider.or(state.passenger).or(state.mount.map(|_| down))?;
        note!(table, THROWN.assumed(), [down], "no seat roll: {} is out", fight.name(down));
        Some(Self::of(rider))
    }

    pub fn resolve(self, fight: &mut Fight, table: &mut impl Table) -> Attempt {
        let Some(horse) = fight.mount_of(self.rider) else { return Ok(()) };
        let gait = fight.state(horse).gait;
        self.hit_the_ground(fight, table, horse, gait)?;
        match fight.state(horse).passenger.filter(|_| fight.is_out(horse)) {
            Some(passenger) => Self::of(passenger).hit_the_ground(fight, table, horse, gait),
            None => Ok(()),
        }
    }

    fn hit_the_ground(
        self,
        fight: &mut Fight,
        table: &mut impl Table,
        horse: Id,
        gait: Gait,
    ) -> Attempt {
        let Self { rider, harm } = self;
        fight.unseat(rider);
        fight.state_mut(rider).conditions.insert(Conditions::PRONE);
        let words = || format!("is thrown from {}", fight.name(horse));
        announce_event!(fight, table, THROWN, Event::Fell { who: rider, words: words() });
        if harm::skips_damage(fight, table, rider, harm) {
            return Ok(());
        }
        table.merge(fight, |fight, table| {
            let mut pool = harm::pool(fight);
            let dice = match gait {
                Gait::Standing | Gait::Walking => 2,
                Gait::Trotting => 3,
                Gait::Galloping => 4,
            };
            add_dice!(table, pool, THROWN.reading(), dice, "a fall from a {} horse", gait.word());
            if harm == Harm::Lethal {
                because!(table, THROWN, "the damage is lethal, after a botch");
            }
            talents::apply_effects(
                fight,
                table,
                talents::occasion(FALL.of(rider), [""; 2]),
                &mut pool,
            )?;
            let damage = harm::roll(fight, table, FALL.of(rider), pool, u16::MAX)?;
            Wound::new(rider, damage, harm, Cause::Fall).suffer(fight, table).map(drop)
        })?;
        if let Some(horse) = trampler(fight, table, rider, horse)? {
            table.merge(fight, |fight, table| underfoot(fight, table, rider, horse))?;
        }
        Ok(())
    }
}

/// Returns the horse that the GM says tramples `rider`, who has fallen from his `own`.
fn trampler(fight: &Fight, table: &mut impl Table, rider: Id, own: Id) -> Attempt<Option<Id>> {
    // The computer never has anyone trampled, so a simulation needn't search for other horses.
    let others = match table.by_tactics(rider) {
        true => Vec::new(),
        false => stunts::other_horses(fight, rider, own),
    };
    let (is_up, has_others) = (!fight.is_out(own), !others.is_empty());
    if !(is_up || has_others) || !harm::can_hurt(fight, rider, Harm::Bashing) {
        return Ok(None);
    }
    let offered = Offered::of([true, true, is_up && has_others]);
    match TRAMPLED.options()[table.choose(TRAMPLED.of(rider), offered, 1)?] {
        "no" => Ok(None),
        "yes" if is_up => Ok(Some(own)),
        _ => stunts::which_tramples(fight, table, &others),
    }
}

fn underfoot(fight: &mut Fight, table: &mut impl Table, rider: Id, horse: Id) -> Attempt {
    let words = || format!("goes under {}'s hooves", fight.name(horse));
    announce_event!(fight, table, UNDERFOOT, Event::did(rider, words()));
    let mut pool = harm::pool(fight);
    add_dice!(table, pool, UNDERFOOT, fight.figures(horse).trample, "the horse's trample, bashing");
    let ask = DAMAGE.of(horse).against(rider);
    let amounts = talents::apply_effects(fight, table, talents::occasion(ask, [""; 2]), &mut pool)?;
    pool.dice += amounts[destrier_engine::traits::Quantity::Damage];
    let damage = harm::roll(fight, table, ask, pool, u16::MAX)?;
    Wound::new(rider, damage, Harm::Bashing, Cause::Hooves).suffer(fight, table).map(drop)
}
