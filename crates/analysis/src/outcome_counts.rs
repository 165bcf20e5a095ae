//! Adding up how creatures end, over branches or over trials.

use destrier_dice::Weight;
use destrier_engine::fleeing::FLED;
use destrier_engine::traits::{self, Word};
use destrier_engine::units::ROUTED;
use destrier_engine::{Creature, Id, Mark, Roster, Ruleset, Side, Stance, stance};

use crate::{Chance, Fate, Odds};

/// Returns the side that `id` is still fighting for.
#[inline]
pub(crate) fn fights_for<F, S: Creature>(roster: &Roster<F, S>, id: Id) -> Option<Side> {
    roster.side(id).filter(|_| roster.is_still_fighting(id))
}

/// Returns `None` while two sides are still fighting. Otherwise returns the side that is left, if
/// any.
pub(crate) fn sole_survivor<F, S: Creature>(roster: &Roster<F, S>) -> Option<Option<Side>> {
    let mut sides = roster.all_ids().filter_map(|id| fights_for(roster, id));
    let first = sides.next();
    sides.all(|side| Some(side) == first).then_some(first)
}

/// Weights by key, in the order of the keys.
#[derive(Debug, Clone)]
pub(crate) struct Histogram<K, W>(pub Vec<(K, W)>);

impl<K, W> Default for Histogram<K, W> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord + Copy, W: Weight> Histogram<K, W> {
    #[inline]
    pub fn add(&mut self, key: K, weight: &W) {
        match self.0.binary_search_by_key(&key, |(key, _)| *key) {
            Ok(place) => self.0[place].1.add(weight),
            Err(place) => self.0.insert(place, (key, weight.clone())),
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        other.0.iter().for_each(|(key, weight)| self.add(*key, weight));
    }

    pub fn sum(&self, counts: impl Fn(K) -> bool) -> W {
        let mut sum = W::zero();
        self.0.iter().filter(|(key, _)| counts(*key)).for_each(|(_, weight)| sum.add(weight));
        sum
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct EndState {
    conditions: u32,
    is_mounted: bool,
    is_in_rout: bool,
    has_fled: bool,
}

/// How one creature ends, where that isn't how it began.
#[derive(Debug, Clone)]
struct CreatureCounts<W> {
    wounds: Histogram<u32, W>,
    end_state: Histogram<EndState, W>,
    given: Histogram<Word, W>,
    counted: u64,
}

impl<W: Weight> CreatureCounts<W> {
    #[inline]
    fn add<F, S: Creature>(&mut self, roster: &Roster<F, S>, id: Id, weight: &W) {
        let state = roster.state(id);
        self.wounds.add(roster.wounds(id), weight);
        let end_state = EndState {
            conditions: state.conditions(),
            is_mounted: state.carrier().is_some(),
            is_in_rout: roster.is_in_rout(id),
            has_fled: roster.has_fled(id),
        };
        self.end_state.add(end_state, weight);
        let mut last = None;
        for token in roster.given(id).filter(|token| last.replace(token.word) != Some(token.word)) {
            self.given.add(token.word, weight);
        }
        self.counted += 1;
    }
}

#[derive(Debug, Clone)]
pub(crate) struct OutcomeCounts<W> {
    creatures: Vec<CreatureCounts<W>>,
    counted: u64,
    /// The weight of each side's wins in whole fights, followed by that of having no winner.
    wins: Vec<W>,
    pub notes: Vec<String>,
}

impl<W: Weight> OutcomeCounts<W> {
    pub fn new(creatures: usize) -> Self {
        let ending = CreatureCounts {
            wounds: Histogram::default(),
            end_state: Histogram::default(),
            given: Histogram::default(),
            counted: 0,
        };
        Self { creatures: vec![ending; creatures], counted: 0, wins: Vec::new(), notes: Vec::new() }
    }

    pub fn whole_fights(&mut self, sides: usize) {
        self.wins = vec![W::zero(); sides + 1];
    }

    /// Counts one ending, by what changed `since` the start.
    #[inline]
    pub fn add<F, S: Creature>(&mut self, roster: &Roster<F, S>, since: Mark, weight: &W) {
        self.add_these(roster, roster.changed(since).map(|(id, _)| id), weight);
    }

    /// Counts one ending, in which all but `changed` are as they began.
    #[inline]
    pub fn add_these<F, S: Creature>(
        &mut self,
        roster: &Roster<F, S>,
        changed: impl Iterator<Item = Id>,
        weight: &W,
    ) {
        self.counted += 1;
        for id in changed {
            if let Some(creature) = self.creatures.get_mut(id.index()) {
                creature.add(roster, id, weight);
            }
        }
    }

    pub fn add_winner(&mut self, side: Option<Side>, weight: &W) {
        let none = self.wins.len().saturating_sub(1);
        if let Some(wins) = self.wins.get_mut(side.map_or(none, |side| side.index().min(none))) {
            wins.add(weight);
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        self.counted += other.counted;
        self.wins.iter_mut().zip(&other.wins).for_each(|(wins, more)| wins.add(more));
        for (creature, more) in self.creatures.iter_mut().zip(&other.creatures) {
            creature.wounds.absorb(&more.wounds);
            creature.end_state.absorb(&more.end_state);
            creature.given.absorb(&more.given);
            creature.counted += more.counted;
        }
    }

    /// Returns the odds. `start` is the fight as it began, and `total` is the sum of all weights.
    pub fn odds<R: Ruleset>(self, start: &R, total: &W) -> Odds {
        let roster = start.roster();
        let chance = |weight: W| Chance::of(&weight.over(total));
        let fate = |(id, mut ending): (Id, CreatureCounts<W>)| {
            let unchanged = total.minus(&ending.wounds.sum(|_| true));
            if ending.counted < self.counted && unchanged.float() > 0.0 {
                ending.add(roster, id, &unchanged);
            }
            let (wounds, state) = (roster.wounds(id), roster.state(id));
            let conditions = R::BOOK.conditions.iter().enumerate().map(|(bit, name)| {
                (*name, ending.end_state.sum(|end_state| end_state.conditions >> bit & 1 == 1))
            });
            let conditions = conditions
                .chain([(ROUTED, ending.end_state.sum(|end_state| end_state.is_in_rout))])
                .chain([(FLED, ending.end_state.sum(|end_state| end_state.has_fled))])
                .filter(|(_, weight)| !weight.is_zero())
                .map(|(name, weight)| (name.to_owned(), chance(weight)));
            let given = ending.given.0.iter().map(|(word, weight)| {
                (roster.glossary.name(*word).to_lowercase(), chance(weight.clone()))
            });
            Fate {
                name: roster.name(id).to_owned(),
                kind: roster.sheet(id).kind,
                wounds_before: wounds,
                conditions_before: traits::conditions(start, id),
                conditions: conditions.chain(given).collect(),
                hurt: chance(ending.wounds.sum(|after| after > wounds)),
                is_running: fights_for(roster, id).is_some() && stance(start, id) == Stance::Flee,
                unseated: state
                    .carrier()
                    .map(|_| chance(ending.end_state.sum(|end_state| !end_state.is_mounted))),
                wounds: ending
                    .wounds
                    .0
                    .into_iter()
                    .map(|(wounds, weight)| (wounds, chance(weight)))
                    .collect(),
            }
        };
        let endings = roster.all_ids().zip(self.creatures);
        let creatures = endings
            .filter(|(id, ending)| roster.slot(*id).is_on_the_roster() || ending.counted > 0)
            .map(fate)
            .collect();

        let mut wins = self.wins;
        let is_running = |side: &Side| {
            let fighters = || roster.all_ids().filter(|id| fights_for(roster, *id) == Some(*side));
            fighters().next().is_some() && fighters().all(|id| stance(start, id) == Stance::Flee)
        };
        let running_sides = roster.sides().filter(|side| !wins.is_empty() && is_running(side));
        let running_sides = running_sides.map(|side| roster.side_name(side).to_owned()).collect();
        let no_winner = wins.pop().map(chance);
        let has_fought = |side: &Side| roster.all_ids().any(|id| roster.side(id) == Some(*side));
        let sides =
            roster.sides().zip(wins).filter(|(side, wins)| has_fought(side) || !wins.is_zero());
        let wins =
            sides.map(|(side, wins)| (roster.side_name(side).to_owned(), chance(wins))).collect();
        Odds {
            harm: R::BOOK.harm,
            creatures,
            wins,
            no_winner,
            running_sides,
            notes: self.notes,
            ..Odds::default()
        }
    }
}
