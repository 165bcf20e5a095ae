//! Turns and targets for a fight without a script. What to do to a target is the ruleset's affair.

use destrier_engine::{
    Attempt, Focus, Id, Initiative, OrderTarget, Ruleset, Stance, hiding, ordered_target, stance,
    units,
};

use super::order::Order;
use super::targets::{friend_in_need, nearest_foe, nearest_of};
use super::trial::Trial;
use crate::MOST_ROUNDS;

/// The most commands that the tactics give in one turn.
pub(crate) const MOST_COMMANDS: usize = 8;

/// Who goes when, and for whom.
pub(crate) struct Turns {
    order: Order,
    has_initiative: bool,
    /// Each creature's latest foe.
    pub foes: Vec<Option<Id>>,
    /// The target that each creature's orders name.
    pub targets: Vec<Option<OrderTarget>>,
    /// The members of each unit, by its number. After those comes each fighter who has morale and no unit.
    units: Vec<Vec<Id>>,
    /// For each fighter whose unit has morale, the place of that unit.
    morale_unit: Vec<Option<usize>>,
    /// For each unit, the last round in which it was checked for a morale test.
    last_looked: Vec<u32>,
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

/// The player that has everyone follow the ruleset's tactics.
pub(crate) struct Quick;

impl<R: Ruleset> Player<R> for Quick {}

impl Turns {
    pub fn new<R: Ruleset>(start: &R) -> Self {
        Self::of(start, &Vec::from_iter(start.roster().ids()))
    }

    /// Prepares for the turns of some `players` alone, which is quicker in a large fight.
    pub fn of<R: Ruleset>(start: &R, players: &[Id]) -> Self {
        let mut targets = vec![None; start.roster().size()];
        for &id in players {
            targets[id.index()] = ordered_target(start, id).ok().flatten();
        }
        let (roster, mut units) = (start.roster(), Vec::new());
        for (unit, id) in
            roster.ids_with_fled().filter_map(|id| Some((roster.unit(id)?.index(), id)))
        {
            units.resize(units.len().max(unit + 1), Vec::new());
            units[unit].push(id);
        }
        let alone = players
            .iter()
            .copied()
            .filter(|id| roster.unit(*id).is_none() && units::has_morale(start, &[*id]));
        units.extend(alone.map(|id| vec![id]));
        let mut morale_unit = vec![None; roster.size()];
        for (place, unit) in
            units.iter().enumerate().filter(|(_, unit)| units::has_morale(start, unit))
        {
            unit.iter().for_each(|id| morale_unit[id.index()] = Some(place));
        }
        Self {
            last_looked: vec![0; units.len()],
            units,
            morale_unit,
            order: Order::default(),
            has_initiative: !start.order().is_empty(),
            foes: Vec::new(),
            targets,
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
        self.last_looked.fill(0);
        self.foes.clear();
        self.foes.resize(trial.fight.roster().size(), None);
    }

    /// Plays from the turn that is going on to the end, and returns the rounds that it took.
    pub fn fight<R: Ruleset>(
        &mut self,
        player: &mut impl Player<R>,
        trial: &mut Trial<'_, R>,
    ) -> u32 {
        let acting = trial.fight.roster().scene.turn;
        acting.into_iter().for_each(|who| player.turn(self, trial, who, 1));
        self.rounds(player, trial, acting, MOST_ROUNDS)
    }

    /// Plays up to `most_rounds`, and returns how many. `done` has just ended a turn in the first.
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
                    self.test_morale_if_due(trial, who, round);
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

    /// A test is due only as a unit begins its turn, so one look in a round is enough.
    #[inline]
    fn test_morale_if_due<R: Ruleset>(&mut self, trial: &mut Trial<'_, R>, who: Id, round: u32) {
        if let Some(unit) = self.morale_unit[who.index()]
            && trial.sides.of(who).is_some()
            && std::mem::replace(&mut self.last_looked[unit], round) != round
            && units::is_test_due(&trial.fight, &self.units[unit])
        {
            // The tactics answer every question, so the test can't stop halfway.
            let _ = trial.attempt(|fight, table| units::test_morale(fight, table, who));
        }
    }

    /// Plays the rest of a turn by the ruleset's tactics, after so many commands that are `past`.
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
        let kept = latest.filter(|_| past > 0);
        let chosen = match self.targets[who.index()] {
            None => kept,
            Some(OrderTarget::Fighter(foe)) => Some(foe).filter(is_there).or(kept),
            Some(OrderTarget::Unit(unit)) => {
                kept.or_else(|| nearest_of(trial, who, &self.units[unit.index()], latest))
            }
        };
        let foe = chosen.or_else(|| nearest_foe(trial, who, side, latest));
        self.foes[who.index()] = foe;
        let foe = foe?;
        Some(Focus {
            foe,
            friend: if trial.sides.in_need.is_empty() {
                None
            } else {
                friend_in_need(trial, who, side)
            },
            stance: stance(&trial.fight, who),
            foe_flees: stance(&trial.fight, foe) == Stance::Flee,
        })
    }
}
