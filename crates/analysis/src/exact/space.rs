//! The states of a repeated script, and the moves between them.
//!
//! Most states differ only in Wounds. So a state is a *shape*, which is everything else, and a few
//! *lanes* of tallies. A line is played once for a shape, and its outcomes serve every state whose
//! tallies are within the slack that the rules left.

use std::ops::Range;

use destrier_core::{Id, Mark, Ruleset, Side, Slack};
use destrier_dice::Weight;

use super::ends::Ends;
use super::{Enumerator, Halt};
use crate::census::sole_survivor;
use crate::script::Line;

/// Any further creature's tally stays in the shape.
const LANES: usize = 6;

/// How far each lane's tally is from what it was at the start.
type Tallies = [i16; LANES];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct State {
    shape: u32,
    tallies: Tallies,
}

impl std::hash::Hash for State {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let pack = |packed: u128, tally: &i16| packed << 16 | u128::from(tally.cast_unsigned());
        hasher.write_u128(self.tallies.iter().fold(self.shape.into(), pack));
    }
}

/// Where a fight stands in its script.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    Before(usize),
    Won(Option<Side>),
}

/// The outcomes of a shape's line, for tallies from `least` to `most`.
struct Reach {
    least: Tallies,
    most: Tallies,
    moves: Range<usize>,
}

pub(super) struct Space<R: Ruleset, W> {
    start: Mark,
    shapes: Ends<Stage, R::State>,
    /// For each shape.
    reaches: Vec<Vec<Reach>>,
    /// The shape that each leads to, and what it adds to the tallies.
    moves: Vec<State>,
    /// For each move.
    pub chances: Vec<W>,
    /// Whose tally each lane holds, and what it was at the start.
    lanes: Vec<(Id, u32)>,
    /// For each line, once it is tried: a state in which it was refused, unless it was ever done.
    refused: Vec<Option<Result<(), State>>>,
}

impl<R: Ruleset, W: Weight> Space<R, W> {
    pub fn new(fight: &mut R, lines: usize) -> (Self, State) {
        let start = fight.roster_mut().mark();
        let mut shapes = Ends::new();
        let shape = shapes.number(fight.roster(), start, Stage::Before(0)) as u32;
        let (moves, chances, lanes) = (Vec::new(), Vec::new(), Vec::new());
        let space = Self {
            start,
            shapes,
            reaches: Vec::new(),
            moves,
            chances,
            lanes,
            refused: vec![None; lines],
        };
        (space, State { shape, tallies: [0; LANES] })
    }

    pub fn bytes(&self) -> usize {
        self.shapes.bytes()
            + self.reaches.len() * 128
            + self.moves.len() * (size_of::<State>() + size_of::<W>())
    }

    #[inline]
    pub fn stage(&self, state: State) -> Stage {
        self.shapes.value(state.shape as usize)
    }

    /// Brings the fight to `state`, and gives the mark of its start.
    pub fn go_to(&self, state: State, fight: &mut R) -> Mark {
        let roster = fight.roster_mut();
        roster.rollback(self.start);
        self.shapes.go_to(state.shape as usize, roster);
        for ((id, first), more) in self.lanes.iter().zip(state.tallies) {
            roster.slot_mut(*id).tally = first.saturating_add_signed(more.into());
        }
        self.start
    }

    /// Where the move at `index` leads from `state`.
    #[inline]
    pub fn after(&self, state: State, index: usize) -> Result<State, Halt> {
        let State { shape, tallies: more } = self.moves[index];
        let tallies: Tallies =
            std::array::from_fn(|lane| state.tallies[lane].saturating_add(more[lane]));
        if tallies.contains(&i16::MAX) {
            Err(Halt::OverBudget)
        } else {
            Ok(State { shape, tallies })
        }
    }

    /// The moves from a state that is before `lines[line]`.
    pub fn moves<'a>(
        &mut self,
        state: State,
        line: usize,
        fight: &mut R,
        table: &mut Enumerator<'a, R, W>,
        lines: &'a [Line<R>],
    ) -> Result<Range<usize>, Halt> {
        self.reaches.resize_with(self.shapes.len(), Vec::new);
        let known = &self.reaches[state.shape as usize];
        table.budget.spend(known.len())?;
        let covers = |reach: &&Reach| {
            (0..LANES)
                .all(|lane| (reach.least[lane]..=reach.most[lane]).contains(&state.tallies[lane]))
        };
        if let Some(reach) = known.iter().find(covers) {
            return Ok(reach.moves.clone());
        }

        self.go_to(state, fight);
        self.slack(state, fight);
        let (first, budget) = (self.moves.len(), table.budget);
        let next = Stage::Before((line + 1) % lines.len());
        let done = table.play(fight, lines, line, |fight, _, chance| {
            let stage = sole_survivor(fight.roster()).map_or(next, Stage::Won);
            self.add_move(first, state, stage, fight, chance)?;
            budget.hold(self.shapes.len(), self.bytes())
        })?;
        if done || self.refused[line].is_none() {
            self.refused[line] = Some(if done { Ok(()) } else { Err(state) });
        }
        let (least, most) = self.slack(state, fight);
        let (least, most) =
            if table.takes_shortcuts() { (least, most) } else { (state.tallies, state.tallies) };
        self.reaches[state.shape as usize].push(Reach {
            least,
            most,
            moves: first..self.moves.len(),
        });
        Ok(first..self.moves.len())
    }

    /// Notes the move from `from` to where `fight` is, among the moves since `first`.
    fn add_move(
        &mut self,
        first: usize,
        from: State,
        stage: Stage,
        fight: &mut R,
        chance: &W,
    ) -> Result<(), Halt> {
        let roster = fight.roster_mut();
        for (id, old) in roster.changed(self.start) {
            let has_lane = self.lanes.iter().any(|(owner, _)| *owner == id);
            if old.tally != roster.slot(id).tally && !has_lane && self.lanes.len() < LANES {
                self.lanes.push((id, old.tally));
            }
        }
        let mut tallies = [0; LANES];
        for (lane, (id, start)) in self.lanes.iter().enumerate() {
            let tally = std::mem::replace(&mut roster.slot_mut(*id).tally, *start);
            let more = i64::from(tally) - i64::from(*start) - i64::from(from.tallies[lane]);
            tallies[lane] = i16::try_from(more).map_err(|_| Halt::OverBudget)?;
        }
        let made = State { shape: self.shapes.number(roster, self.start, stage) as u32, tallies };
        // Looking a little way back finds nearly all equal moves, and the rest do no harm.
        match (first..self.moves.len()).rev().take(64).find(|index| self.moves[*index] == made) {
            Some(same) => self.chances[same].add(chance),
            None => {
                self.moves.push(made);
                self.chances.push(chance.clone());
            }
        }
        Ok(())
    }

    /// The least and the most that the tallies of `state` could have been, since this was last asked.
    fn slack(&self, state: State, fight: &mut R) -> (Tallies, Tallies) {
        let (mut least, mut most) = (state.tallies, state.tallies);
        for (lane, (id, _)) in self.lanes.iter().enumerate() {
            let Slack { down, up } = fight.roster_mut().take_slack(*id);
            least[lane] = least[lane].saturating_sub_unsigned(down.try_into().unwrap_or(u16::MAX));
            most[lane] = most[lane].saturating_add_unsigned(up.try_into().unwrap_or(u16::MAX));
        }
        (least, most)
    }

    /// Halts at a line that was tried and never done, leaving the fight as that line found it.
    pub fn require_every_line(&self, fight: &mut R) -> Result<(), Halt> {
        for (line, refused) in self.refused.iter().enumerate() {
            if let Some(Err(state)) = refused {
                self.go_to(*state, fight);
                return Err(Halt::Refused(line));
            }
        }
        Ok(())
    }
}
