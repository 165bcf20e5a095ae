//! A whole fight as a graph of its states, explored once.

use std::hash::BuildHasher;

use destrier_dice::Weight;
use destrier_engine::Ruleset;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::flow::{Flow, Net, Node};
use super::moves::{Exploration, Moves};
use super::shapes::{Stage, State};
use super::{Budget, Enumerator, Halt};
use crate::MOST_ROUNDS;
use crate::outcome_counts::OutcomeCounts;
use crate::script::ScriptLine;

/// The states to make room for. Memory that is never touched costs nothing, unlike growing a list.
const ROOM: usize = 1 << 15;

pub(super) struct Graph<R: Ruleset, W> {
    known: Moves<R, W>,
    states: Vec<State>,
    /// The edges of each state that has been explored.
    nodes: Vec<Node>,
    targets: Vec<u32>,
}

/// Goes breadth first, so that it can stop at the limit of rounds.
pub(super) fn explore<'a, R: Ruleset, W: Weight>(
    fight: &mut R,
    table: &mut Enumerator<'a, R, W>,
    lines: &'a [ScriptLine<R>],
) -> Result<Graph<R, W>, Halt> {
    let (mut known, first) = Moves::new(fight, lines.len());
    let hash = |state: &State| FixedState::default().hash_one(state);
    let (mut states, mut nodes) = (Vec::with_capacity(ROOM), Vec::with_capacity(ROOM));
    let (mut targets, mut numbers) =
        (Vec::with_capacity(ROOM * 4), HashTable::with_capacity(ROOM / 4));
    states.push(first);
    numbers.insert_unique(hash(&first), 0_u32, |_| hash(&first));

    for _ in 0..MOST_ROUNDS as usize * lines.len() {
        if nodes.len() == states.len() {
            break;
        }
        for number in nodes.len()..states.len() {
            let state = states[number];
            let moves = known.from(state, &mut Exploration { fight, table, lines })?;
            nodes.push(Node {
                targets: targets.len() as u32,
                edges: moves.start as u32,
                ways: moves.len() as u32,
            });
            table.budget.spend(20 * moves.len())?;
            for made in &known.moves[moves] {
                let next = state.after(*made).ok_or(Halt::OverBudget)?;
                let hash_next = hash(&next);
                let known = numbers.find(hash_next, |number| states[*number as usize] == next);
                targets.push(known.copied().unwrap_or_else(|| {
                    states.push(next);
                    let number = states.len() as u32 - 1;
                    numbers
                        .insert_unique(hash_next, number, |number| hash(&states[*number as usize]));
                    number
                }));
            }
            table
                .budget
                .hold(states.len(), known.bytes() + states.len() * 64 + targets.len() * 4)?;
        }
    }
    known.require_every_line(fight)?;
    Ok(Graph { known, states, nodes, targets })
}

impl<R: Ruleset, W: Weight> Graph<R, W> {
    /// Counts each state that the fight can end in.
    pub fn solve(
        mut self,
        fight: &mut R,
        budget: &mut Budget<'_>,
        counts: &mut OutcomeCounts<W>,
    ) -> Result<(), Halt> {
        let whole = self.nodes.len() == self.states.len();
        self.nodes.resize(self.states.len(), Node::default());
        let net = Net { nodes: &self.nodes, targets: &self.targets };
        let Flow { ends, limitless } = net.flow(&self.known.edges, whole, budget)?;
        counts.whole_fights(fight.roster().side_count());
        if limitless {
            counts.notes.push(format!(
                "Fractions follow a fight past {MOST_ROUNDS} rounds, to its end if it has one."
            ));
        }
        for (state, chance) in self.states.iter().zip(&ends).filter(|(_, chance)| !chance.is_zero())
        {
            let start = self.known.shapes.go_to(*state, fight);
            counts.add(fight.roster(), start, chance);
            counts.add_winner(
                if let Stage::Won(side) = self.known.shapes.stage(*state) { side } else { None },
                chance,
            );
        }
        Ok(())
    }
}
