//! Where a walk through a graph of chances ends. It starts at node 0.

use destrier_dice::Weight;

use super::{Budget, Halt};
use crate::MOST_ROUNDS;

/// For a component of more nodes, elimination costs more than following the walk step by step.
const LARGEST_COMPONENT: usize = 150;
/// The limit of rounds is passed over where the chance of reaching it is less than this.
const NEGLIGIBLE: f64 = 1e-12;

/// A node's edges: where they and their targets start in their lists, and how many there are.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Node {
    pub targets: u32,
    pub edges: u32,
    pub ways: u32,
}

/// An edge, apart from its target. Many nodes share one.
pub(super) struct Edge<W> {
    pub chance: W,
    pub ends_round: bool,
}

pub(super) struct Net<'a> {
    pub nodes: &'a [Node],
    pub targets: &'a [u32],
}

pub(super) struct Flow<W> {
    /// The chance of ending at each node.
    pub ends: Vec<W>,
    /// Whether the walk was followed past its limit, and that made a difference.
    pub limitless: bool,
}

/// The strongly connected components, each before all that lead to it.
struct Components {
    members: Vec<u32>,
    /// Where each component ends in `members`.
    ends: Vec<u32>,
}

impl Net<'_> {
    /// The walk stops at a node with no edges, or after `MOST_ROUNDS`. `whole` says that no node is
    /// without edges only for lying beyond that limit.
    pub fn flow<W: Weight>(
        &self,
        edges: &[Edge<W>],
        whole: bool,
        budget: &mut Budget<'_>,
    ) -> Result<Flow<W>, Halt> {
        let components = self.components();
        if whole
            && components.largest() <= LARGEST_COMPONENT
            && let Some(flow) = self.solve(&components, edges, budget)?
            // A fraction would be thousands of digits long by the limit.
            && (!flow.limitless || W::EXACT)
        {
            return Ok(flow);
        }
        Ok(Flow { ends: self.follow(edges, budget)?, limitless: false })
    }

    #[inline]
    fn targets(&self, node: u32) -> &[u32] {
        let Node { targets, ways, .. } = self.nodes[node as usize];
        &self.targets[targets as usize..][..ways as usize]
    }

    #[inline]
    fn edges<'a, E>(&'a self, node: u32, all: &'a [E]) -> impl Iterator<Item = (usize, &'a E)> {
        let own = &all[self.nodes[node as usize].edges as usize..];
        self.targets(node).iter().map(|target| *target as usize).zip(own)
    }

    /// Returns the chance of ending at each node with no limit, or `None` if the chances grow without
    /// bound. A walk that is trapped for ever ends where it came into the trap.
    ///
    /// The same pass finds whether the walk all but surely ends within the limit of N rounds. By
    /// Markov's inequality, the chance that it takes T ≥ N of them is at most the mean of z^T over z^N.
    fn solve<W: Weight>(
        &self,
        components: &Components,
        edges: &[Edge<W>],
        budget: &mut Budget<'_>,
    ) -> Result<Option<Flow<W>>, Halt> {
        const SPAN: f64 = 1e15;
        let z = SPAN.powf(f64::from(MOST_ROUNDS).recip());
        // Each chance comes with a float in which every round counts z times over.
        let chances = Vec::from_iter(edges.iter().map(|Edge { chance, ends_round }| {
            (chance.clone(), chance.float() * if *ends_round { z } else { 1.0 })
        }));
        let mut mass = vec![(W::zero(), 0.0); self.nodes.len()];
        mass[0] = (W::one(), 1.0);
        let (mut rows, mut is_bounded) = (vec![u32::MAX; self.nodes.len()], true);
        let (mut matrix, mut grown) = (Vec::new(), Vec::new());
        for members in components.in_order().filter(|members| !self.targets(members[0]).is_empty())
        {
            if let [node] = *members
                && !self.targets(node).contains(&node)
            {
                let visits = std::mem::replace(&mut mass[node as usize], (W::zero(), 0.0));
                budget.spend(self.targets(node).len() * (visits.0.effort() + 1))?;
                self.pass_on(node, (&visits.0, visits.1), &chances, &mut mass);
                continue;
            }
            // With visits v, entries e and inner chances P: v = e + vP.
            let width = members.len() + 1;
            matrix.clear();
            matrix.resize(members.len() * width, W::zero());
            grown.clear();
            grown.resize(members.len() * width, 0.0);
            members.iter().zip(0..).for_each(|(node, row)| rows[*node as usize] = row);
            let mut has_exit = false;
            for (column, node) in members.iter().enumerate() {
                let last = column * width + width - 1;
                (matrix[last], grown[last]) = mass[*node as usize].clone();
                for (target, chance) in self.edges(*node, &chances) {
                    if rows[target] == u32::MAX {
                        has_exit = true;
                    } else {
                        let cell = rows[target] as usize * width + column;
                        matrix[cell].add(&chance.0);
                        grown[cell] += chance.1;
                    }
                }
            }
            members.iter().for_each(|node| rows[*node as usize] = u32::MAX);
            is_bounded = is_bounded && has_exit && eliminate(&mut grown, width);
            if !has_exit {
                continue;
            }
            if !eliminate(&mut matrix, width) {
                return Ok(None);
            }
            for (row, node) in members.iter().enumerate() {
                let last = row * width + width - 1;
                let work = self.targets(*node).len() + width * width / 4;
                budget.spend(work * (matrix[last].effort() + 1))?;
                self.pass_on(*node, (&matrix[last], grown[last]), &chances, &mut mass);
            }
            members.iter().for_each(|node| mass[*node as usize] = (W::zero(), 0.0));
        }
        let is_short = is_bounded && mass.iter().map(|end| end.1).sum::<f64>() / SPAN < NEGLIGIBLE;
        Ok(Some(Flow { ends: mass.into_iter().map(|end| end.0).collect(), limitless: !is_short }))
    }

    /// Shares out the `visits` to a node among its targets.
    #[inline]
    fn pass_on<W: Weight>(
        &self,
        node: u32,
        visits: (&W, f64),
        chances: &[(W, f64)],
        mass: &mut [(W, f64)],
    ) {
        for (target, chance) in self.edges(node, chances) {
            let mass = &mut mass[target];
            mass.0.add(&visits.0.times(&chance.0));
            mass.1 += visits.1 * chance.1;
        }
    }

    /// Moves the chances along step by step, and returns the chance of ending at each node.
    fn follow<W: Weight>(
        &self,
        edges: &[Edge<W>],
        budget: &mut Budget<'_>,
    ) -> Result<Vec<W>, Halt> {
        let mut ends = vec![W::zero(); self.nodes.len()];
        let [mut this_round, mut next_round] = [(); 2].map(|()| Arrivals::new(self.nodes.len()));
        next_round.add(0, &W::one());
        for _ in 0..MOST_ROUNDS {
            let mut walking = next_round.take();
            while !walking.is_empty() {
                for (node, mass) in walking {
                    budget.spend((2 + self.targets(node).len()) * mass.effort())?;
                    if self.targets(node).is_empty() {
                        ends[node as usize].add(&mass);
                    }
                    for (target, Edge { chance, ends_round }) in self.edges(node, edges) {
                        let arrivals = if *ends_round { &mut next_round } else { &mut this_round };
                        arrivals.add(target, &mass.times(chance));
                    }
                }
                walking = this_round.take();
            }
        }
        next_round.take().iter().for_each(|(node, mass)| ends[*node as usize].add(mass));
        Ok(ends)
    }

    /// Finds the components by Tarjan's algorithm, without recursion.
    fn components(&self) -> Components {
        const PLACED: u32 = u32::MAX;
        let mut found = Components {
            members: Vec::with_capacity(self.nodes.len()),
            ends: Vec::with_capacity(self.nodes.len()),
        };
        // The lowest place on the stack that each node is known to reach, from 1.
        let mut lowest = vec![0; self.nodes.len()];
        let (mut stack, mut path) = (vec![0], vec![(0, 1, self.targets(0).iter())]);
        lowest[0] = 1;
        while let Some((node, place, edges)) = path.last_mut() {
            let node = *node as usize;
            let mut least = lowest[node];
            let unvisited = edges.find(|target| match lowest[**target as usize] {
                0 => true,
                reached => {
                    least = least.min(reached);
                    false
                }
            });
            lowest[node] = least;
            if let Some(&target) = unvisited {
                stack.push(target);
                lowest[target as usize] = stack.len() as u32;
                path.push((target, stack.len() as u32, self.targets(target).iter()));
                continue;
            }
            if lowest[node] == *place {
                let members = stack
                    .drain(*place as usize - 1..)
                    .inspect(|member| lowest[*member as usize] = PLACED);
                found.members.extend(members);
                found.ends.push(found.members.len() as u32);
            }
            path.pop();
            if let Some((parent, ..)) = path.last() {
                lowest[*parent as usize] = lowest[*parent as usize].min(lowest[node]);
            }
        }
        found
    }
}

/// The chances that have arrived at some nodes, and have yet to be moved on.
struct Arrivals<W> {
    masses: Vec<W>,
    nodes: Vec<u32>,
}

impl<W: Weight> Arrivals<W> {
    fn new(nodes: usize) -> Self {
        Self { masses: vec![W::zero(); nodes], nodes: Vec::new() }
    }

    #[inline]
    fn add(&mut self, node: usize, mass: &W) {
        self.nodes.extend(self.masses[node].is_zero().then_some(node as u32));
        self.masses[node].add(mass);
    }

    fn take(&mut self) -> Vec<(u32, W)> {
        let taken = |node| (node, std::mem::replace(&mut self.masses[node as usize], W::zero()));
        // Floats near their least are very slow, and no answer shows such a chance.
        let counts = |(_, mass): &(u32, W)| W::EXACT || mass.float() > 1e-30;
        self.nodes.drain(..).map(taken).filter(counts).collect()
    }
}

impl Components {
    /// Lists each component after all that lead to it.
    fn in_order(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.ends.len()).rev().map(|index| {
            let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
            &self.members[start as usize..self.ends[index] as usize]
        })
    }

    fn largest(&self) -> usize {
        self.in_order().map(<[u32]>::len).max().unwrap_or(0)
    }
}

/// Solves v = e + Pv, where each row of `matrix` is a row of P and then e, leaving v in place of e.
/// It returns false if there is no finite solution.
fn eliminate<W: Weight>(matrix: &mut [W], width: usize) -> bool {
    let size = width - 1;
    for pivot in 0..size {
        let (above, below) = matrix.split_at_mut((pivot + 1) * width);
        let row = &mut above[pivot * width..];
        if !row[pivot].is_zero() {
            let leaves = W::one().minus(&row[pivot]);
            if leaves.float() <= 0.0 {
                return false;
            }
            row[pivot + 1..].iter_mut().for_each(|cell| *cell = cell.over(&leaves));
        }
        for lower in below.chunks_mut(width).filter(|lower| !lower[pivot].is_zero()) {
            let share = lower[pivot].clone();
            lower
                .iter_mut()
                .zip(&*row)
                .skip(pivot + 1)
                .for_each(|(cell, part)| cell.add(&part.times(&share)));
        }
    }
    for row in (0..size).rev() {
        for column in row + 1..size {
            let more = matrix[row * width + column].times(&matrix[column * width + size]);
            matrix[row * width + size].add(&more);
        }
    }
    true
}
