//! Every way that a line can go from a state, worked out once for all states within its range.

use std::ops::Range;

use destrier_dice::Weight;
use destrier_engine::Ruleset;

use super::flow::Edge;
use super::shapes::{Move, Shapes, Stage, State, TallyRange};
use super::{Enumerator, Halt};
use crate::script::ScriptLine;

/// A script's lines, with the fight and the table that they are played on.
pub(super) struct Exploration<'r, 'a, R: Ruleset, W> {
    pub fight: &'r mut R,
    pub table: &'r mut Enumerator<'a, R, W>,
    pub lines: &'a [ScriptLine<R>],
}

pub(super) struct Moves<R: Ruleset, W> {
    pub shapes: Shapes<R>,
    /// For each shape, what its line has been found to do.
    played: Vec<Vec<Played>>,
    pub moves: Vec<Move>,
    /// The chance of each of those moves, and whether it ends a round.
    pub edges: Vec<Edge<W>>,
    /// For each line, once it is tried: a state in which it was refused, unless it was ever done.
    refused: Vec<Option<Result<(), State>>>,
}

/// What one line does from the states of one shape whose tallies are in a range.
#[derive(Clone)]
struct Played {
    range: TallyRange,
    moves: Range<usize>,
    /// Whether it can go only one way, and is either skipped or the end of the round.
    is_a_formality: bool,
    /// Whether its moves have been carried on through the formalities that follow them.
    is_extended: bool,
}

impl<R: Ruleset, W: Weight> Moves<R, W> {
    pub fn new(fight: &mut R, lines: usize) -> (Self, State) {
        let (shapes, first) = Shapes::new(fight, lines);
        let (played, moves, edges) = (Vec::new(), Vec::new(), Vec::new());
        (Self { shapes, played, moves, edges, refused: vec![None; lines] }, first)
    }

    pub fn bytes(&self) -> usize {
        self.shapes.bytes()
            + self.played.len() * 128
            + self.moves.len() * (size_of::<Move>() + size_of::<Edge<W>>())
    }

    /// Returns the moves from `state`. There are none once the fight is won.
    pub fn from(
        &mut self,
        state: State,
        exploration: &mut Exploration<'_, '_, R, W>,
    ) -> Result<Range<usize>, Halt> {
        let Some(nth) = self.look_up(state, exploration)? else { return Ok(0..0) };
        if !self.played[state.shape()][nth].is_extended && exploration.table.takes_shortcuts() {
            self.extend(state, nth, exploration)?;
        }
        Ok(self.played[state.shape()][nth].moves.clone())
    }

    /// Returns the place in `played` that covers `state`, and plays its line if there is none yet.
    #[inline]
    fn look_up(
        &mut self,
        state: State,
        exploration: &mut Exploration<'_, '_, R, W>,
    ) -> Result<Option<usize>, Halt> {
        let Stage::Before(line) = self.shapes.stage(state) else { return Ok(None) };
        let (played, tallies) = (self.played.get(state.shape()), state.tallies());
        let played = played.map_or(&[][..], Vec::as_slice);
        exploration.table.budget.spend(played.len())?;
        match played.iter().position(|played| played.range.covers(tallies)) {
            None => self.play(state, line, exploration).map(Some),
            nth => Ok(nth),
        }
    }

    /// Plays a `line` from `state`, and returns its new place in `played`.
    #[inline(never)]
    fn play(
        &mut self,
        state: State,
        line: usize,
        exploration: &mut Exploration<'_, '_, R, W>,
    ) -> Result<usize, Halt> {
        let Exploration { fight, table, lines } = exploration;
        self.shapes.go_to(state, fight);
        let (first, budget, ends_round) = (self.moves.len(), table.budget, line + 1 == lines.len());
        let done = table.play(fight, lines, line, |fight, _, chance| {
            let made = self.shapes.moved(state, line, fight).ok_or(Halt::OverBudget)?;
            self.add(first, made, Edge { chance: chance.clone(), ends_round });
            budget.hold(self.shapes.len(), self.bytes())
        })?;
        if done || self.refused[line].is_none() {
            self.refused[line] = Some(if done { Ok(()) } else { Err(state) });
        }
        let range =
            if table.takes_shortcuts() { self.shapes.range } else { TallyRange::only(state) };
        let moves = first..self.moves.len();
        let is_a_formality = moves.len() == 1 && (ends_round || !done);
        self.played.resize_with(self.shapes.len(), Vec::new);
        let played = &mut self.played[state.shape()];
        played.push(Played { range, moves, is_a_formality, is_extended: false });
        Ok(played.len() - 1)
    }

    /// Carries each move from `state` on through any formalities, which then need no states of their
    /// own. No move ends two rounds, so the limit of rounds falls where it would without this.
    #[inline(never)]
    fn extend(
        &mut self,
        state: State,
        nth: usize,
        exploration: &mut Exploration<'_, '_, R, W>,
    ) -> Result<(), Halt> {
        let mut own = self.played[state.shape()][nth].clone();
        for made in own.moves.clone() {
            let mut end = state.after(self.moves[made]).ok_or(Halt::OverBudget)?;
            while let Some(nth) = self.look_up(end, exploration)?
                && let next = &self.played[end.shape()][nth]
                && let ends_round = self.edges[next.moves.start].ends_round
                && next.is_a_formality
                && !(ends_round && self.edges[made].ends_round)
            {
                own.range.narrow_to(state, &next.range, end);
                self.edges[made].ends_round |= ends_round;
                end = end.after(self.moves[next.moves.start]).ok_or(Halt::OverBudget)?;
                self.moves[made] = state.move_to(end);
            }
        }
        self.played[state.shape()][nth] = Played { is_extended: true, ..own };
        Ok(())
    }

    /// Adds a move to those since `first`.
    fn add(&mut self, first: usize, made: Move, edge: Edge<W>) {
        // Looking a little way back finds nearly all equal moves, and the rest do no harm.
        match (first..self.moves.len()).rev().take(64).find(|index| self.moves[*index] == made) {
            Some(same) => self.edges[same].chance.add(&edge.chance),
            None => {
                self.moves.push(made);
                self.edges.push(edge);
            }
        }
    }

    /// Halts at a line that was tried and never done, leaving the fight as that line found it.
    pub fn require_every_line(&mut self, fight: &mut R) -> Result<(), Halt> {
        for (line, refused) in self.refused.iter().enumerate() {
            if let Some(Err(state)) = refused {
                self.shapes.go_to(*state, fight);
                return Err(Halt::Refused(line));
            }
        }
        Ok(())
    }
}
