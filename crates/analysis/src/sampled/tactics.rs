//! Turns and targets for a fight without a script. What to do to a target is the ruleset's affair.

use std::cmp::Ordering;

use destrier_dice::Stream;
use destrier_engine::{
    Attempt, Creature, Focus, Id, Initiative, Ruleset, Side, Stance, hiding, ordered_target, stance,
};

use super::order::Order;
use super::trial::Trial;
use crate::MOST_ROUNDS;

/// How many of each side a fighter looks over for the nearest foe. From a larger side they are
/// drawn at random, unless a foe is close by on a plane.
const GLANCE: usize = 8;
/// The most commands that the tactics give in one turn.
pub(crate) const MOST_COMMANDS: usize = 8;

/// Who goes when, and for whom.
pub(crate) struct Turns {
    order: Order,
    has_initiative: bool,
    /// Each creature's latest foe.
    pub foes: Vec<Option<Id>>,
    /// The foe that its orders name.
    pub targets: Vec<Option<Id>>,
}

/// Whatever decides the turns of a simulated fight.
pub(crate) trait Player<R: Ruleset> {
    #[inline]
    fn turn(&mut self, turns: &mut Turns, trial: &mut Trial<'_, R>, who: Id, _round: u32) {
        turns.quick(self, trial, who, 0);
    }

    #[inline]
    fn act(&mut self, trial: &mut Trial<'_, R>, who: Id, action: &R::Action) -> Attempt {
        trial.attempt(|fight, table| hiding::act(fight, table, who, action))
    }

    /// Hears that a round has ended, and tells whether to play another.
    #[inline]
    fn goes_on(&mut self, _trial: &Trial<'_, R>) -> bool {
        true
    }
}

/// Everyone follows the ruleset's tactics.
pub(crate) struct Quick;

impl<R: Ruleset> Player<R> for Quick {}

impl Turns {
    pub fn new<R: Ruleset>(start: &R) -> Self {
        let targets = start.roster().all_ids().map(|id| ordered_target(start, id).ok().flatten());
        Self {
            order: Order::default(),
            has_initiative: !start.order().is_empty(),
            foes: Vec::new(),
            targets: targets.collect(),
        }
    }

    /// Puts the fight back to its start, and rolls initiative unless that has been done.
    pub fn restart<R: Ruleset>(&mut self, trial: &mut Trial<'_, R>) {
        trial.restart();
        if !self.has_initiative {
            // Tactics keep to the rules, and a command that is refused all the same is passed over.
            let _ =
                trial.attempt(|fight, table| fight.roll_initiative(table, Initiative::default()));
        }
        self.order.draw_lots(trial);
        self.foes.clear();
        self.foes.resize(trial.fight.roster().size(), None);
    }

    /// Plays from the turn that is going on to the end, and gives the rounds that it took.
    pub fn fight<R: Ruleset>(
        &mut self,
        player: &mut impl Player<R>,
        trial: &mut Trial<'_, R>,
    ) -> u32 {
        let acting = trial.fight.roster().scene.turn;
        acting.into_iter().for_each(|who| player.turn(self, trial, who, 1));
        self.rounds(player, trial, acting, MOST_ROUNDS)
    }

    /// The same for up to so many rounds, where one fighter is `done` with the first.
    pub fn rounds<R: Ruleset>(
        &mut self,
        player: &mut impl Player<R>,
        trial: &mut Trial<'_, R>,
        mut done: Option<Id>,
        most_rounds: u32,
    ) -> u32 {
        for round in 1..=most_rounds {
            for slot in 0..self.order.begin_round(&trial.fight, done) {
                if trial.sides.is_decided() {
                    return round;
                }
                if let Some(who) = self.order.taker(trial, slot)
                    && Some(who) != done
                {
                    player.turn(self, trial, who, round);
                }
            }
            if trial.sides.is_decided() {
                return round;
            }
            let _ = trial.attempt(hiding::next_round);
            if !player.goes_on(trial) {
                return round;
            }
            done = None;
        }
        most_rounds
    }

    /// The rest of a turn by the ruleset's tactics, of which so many commands are `past`.
    #[inline]
    pub fn quick<R: Ruleset>(
        &mut self,
        player: &mut (impl Player<R> + ?Sized),
        trial: &mut Trial<'_, R>,
        who: Id,
        past: usize,
    ) {
        for past in past..MOST_COMMANDS {
            let Some(focus) = self.focus(trial, who, past) else { return };
            let Some(action) = &trial.fight.tactic(who, focus) else { return };
            if player.act(trial, who, action).is_err() {
                return;
            }
        }
    }

    /// A foe is chosen as the turn begins, and again only if he goes down.
    #[inline(always)]
    pub fn focus<R: Ruleset>(
        &mut self,
        trial: &mut Trial<'_, R>,
        who: Id,
        past: usize,
    ) -> Option<Focus> {
        let side = trial.sides.of(who)?;
        let is_there =
            |foe: &Id| trial.sides.of(*foe).is_some() && !trial.fight.roster().is_hidden(*foe);
        let latest = self.foes[who.index()].filter(is_there);
        let chosen = self.targets[who.index()].filter(is_there).or(latest.filter(|_| past > 0));
        let foe = chosen.or_else(|| nearest_foe(trial, who, side, latest));
        self.foes[who.index()] = foe;
        let foe = foe?;
        Some(Focus {
            foe,
            friend: friend_in_need(trial, who, side),
            stance: stance(&trial.fight, who),
            foe_flees: stance(&trial.fight, foe) == Stance::Flee,
        })
    }
}

/// Of foes who are equally near, the `latest` is kept. Otherwise each is as likely, so that no
/// side and no fighter is picked on for its place in the file.
fn nearest_foe<R: Ruleset>(
    trial: &mut Trial<'_, R>,
    who: Id,
    side: Side,
    latest: Option<Id>,
) -> Option<Id> {
    let Trial { fight, sides, table, .. } = trial;
    let least = latest.map_or(u32::MAX, |foe| fight.distance(who, foe));
    if least == 0 {
        return latest;
    }
    let mut nearest = Nearest { foe: latest, distance: least, equals: 0 };
    let others = sides.fighters.iter().enumerate().filter(|(other, _)| *other != side.index());
    let others = others.map(|(_, foes)| foes);
    if R::State::HAS_NEIGHBOURS && others.clone().any(|foes| foes.len() > GLANCE) {
        for reach in [R::AT_HAND / 2, R::AT_HAND * 3] {
            let around = fight.state(who).place().square(reach);
            fight.roster().for_each_fighter_within(around, Some(side), |foe, _, _| {
                nearest.weigh(foe, fight.distance(who, foe), &mut table.dice);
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
            if !fight.roster().is_hidden(foe) {
                nearest.weigh(foe, fight.distance(who, foe), &mut table.dice);
            }
        }
    }
    // A glance at a large side may have fallen only on those who are hidden.
    nearest.foe.or_else(|| {
        let foes = others.flatten().copied().filter(|foe| !fight.roster().is_hidden(*foe));
        foes.min_by_key(|foe| fight.distance(who, *foe))
    })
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
        match distance.cmp(&self.distance) {
            Ordering::Less => *self = Self { foe: Some(foe), distance, equals: 1 },
            Ordering::Equal if self.equals > 0 || self.foe.is_none() => {
                self.equals += 1;
                if dice.below(self.equals) == 0 {
                    self.foe = Some(foe);
                }
            }
            _ => {}
        }
    }
}

fn friend_in_need<R: Ruleset>(trial: &Trial<'_, R>, who: Id, side: Side) -> Option<Id> {
    let latest = trial.sides.in_need.iter().rev().take(GLANCE).copied();
    let friends = latest.filter(|other| *other != who && trial.sides.of(*other) == Some(side));
    friends.min_by_key(|friend| trial.fight.distance(who, *friend))
}
