//! Whom a fighter goes for, and which friend he helps.

use std::cmp::Ordering;

use destrier_dice::Stream;
use destrier_engine::{Creature, Id, Ruleset, Side};

use super::trial::Trial;

/// How many of each side a fighter looks over for the nearest foe. From a larger side they are
/// drawn at random, unless a foe is close by on a plane.
const GLANCE: usize = 8;

/// Finds the nearest foe. Of equals the `latest` is kept, or else one is drawn at random, so that no
/// side and no fighter is picked on for its place in the file.
pub(super) fn nearest_foe<R: Ruleset>(
    trial: &mut Trial<'_, R>,
    who: Id,
    side: Side,
    latest: Option<Id>,
) -> Option<Id> {
    let Trial { fight, sides, table, .. } = trial;
    let least = latest.map_or(u32::MAX, |foe| fight.remoteness(who, foe));
    if least == 0 {
        return latest;
    }
    let mut nearest = Nearest { foe: latest, distance: least, equals: 0 };
    let others = sides.fighters.iter().enumerate().filter(|(other, _)| *other != side.index());
    let others = others.map(|(_, foes)| foes);
    if R::State::HAS_NEIGHBOURS && others.clone().any(|foes| foes.len() > GLANCE) {
        for reach in [R::AT_HAND / 2, R::AT_HAND * 3] {
            // Only someone who is nearer than the latest foe can take his place.
            let around = fight.state(who).place().square(reach.min(least - 1));
            fight.roster().for_each_huddle_within(around, Some(side), |huddle| {
                // One of them, drawn at random, stands for all.
                let count = huddle.ids().len() as u32;
                let drawn = if count > 1 { table.dice.below(count) } else { 0 };
                if let Some(foe) = huddle.ids().nth(drawn as usize) {
                    nearest.weigh_many(foe, count, fight.remoteness(who, foe), &mut table.dice);
                }
            });
            if nearest.distance <= reach {
                return nearest.foe;
            }
        }
    }
    for foes in others.clone() {
        let first =
            if foes.len() > GLANCE { table.dice.below(foes.len() as u32) as usize } else { 0 };
        let stride = (foes.len() / GLANCE).max(1);
        for nth in 0..foes.len().min(GLANCE) {
            let foe = foes[(first + nth * stride) % foes.len()];
            if Some(foe) != latest && !fight.roster().is_hidden(foe) {
                nearest.weigh(foe, fight.remoteness(who, foe), &mut table.dice);
            }
        }
    }
    // A glance at a large side may have fallen only on those who are hidden.
    nearest.foe.or_else(|| {
        let foes = others.flatten().copied().filter(|foe| !fight.roster().is_hidden(*foe));
        foes.min_by_key(|foe| fight.distance(who, *foe))
    })
}

/// Finds the nearest member of a `unit` who is still fighting, and breaks ties as `nearest_foe` does.
pub(super) fn nearest_of<R: Ruleset>(
    trial: &mut Trial<'_, R>,
    who: Id,
    unit: &[Id],
    latest: Option<Id>,
) -> Option<Id> {
    let Trial { fight, sides, table, .. } = trial;
    let latest = latest.filter(|foe| fight.roster().unit(*foe) == fight.roster().unit(unit[0]));
    let distance = latest.map_or(u32::MAX, |foe| fight.remoteness(who, foe));
    let mut nearest = Nearest { foe: latest, distance, equals: 0 };
    for &foe in
        unit.iter().filter(|foe| sides.of(**foe).is_some() && !fight.roster().is_hidden(**foe))
    {
        nearest.weigh(foe, fight.remoteness(who, foe), &mut table.dice);
    }
    nearest.foe
}

/// The nearest of the foes that a fighter has looked at so far.
struct Nearest {
    foe: Option<Id>,
    distance: u32,
    /// How many have been as near. It is 0 while the latest foe is the nearest, who is then kept.
    equals: u32,
}

impl Nearest {
    #[inline]
    fn weigh(&mut self, foe: Id, distance: u32, dice: &mut Stream) {
        self.weigh_many(foe, 1, distance, dice);
    }

    /// Weighs a `foe` who stands for so many.
    #[inline]
    fn weigh_many(&mut self, foe: Id, count: u32, distance: u32, dice: &mut Stream) {
        match distance.cmp(&self.distance) {
            Ordering::Less => *self = Self { foe: Some(foe), distance, equals: count },
            Ordering::Equal if self.equals > 0 || self.foe.is_none() => {
                self.equals += count;
                if dice.below(self.equals) < count {
                    self.foe = Some(foe);
                }
            }
            _ => {}
        }
    }
}

pub(super) fn friend_in_need<R: Ruleset>(trial: &Trial<'_, R>, who: Id, side: Side) -> Option<Id> {
    let latest = trial.sides.in_need.iter().rev().take(GLANCE).copied();
    let friends = latest.filter(|other| *other != who && trial.sides.of(*other) == Some(side));
    friends.min_by_key(|friend| trial.fight.distance(who, *friend))
}
