//! The states of a repeated script, each in sixteen bytes.
//!
//! Most states differ only in Wounds. So a state is a *shape*, which is everything else, and a few
//! *lanes* of tallies. What a line does from one state, it does from every state of that shape whose
//! tallies are within the slack that the rules left.

use destrier_engine::{Id, Mark, Ruleset, Side, Slack};

use crate::ends::Ends;
use crate::outcome_counts::sole_survivor;

/// Any further creature's tally stays in the shape.
const LANES: usize = 6;

type Tallies = [i16; LANES];

/// A lane holds how far a tally is from what it was at the start, plus this.
const MIDDLE: i16 = 1 << 14;
const SHAPE_SHIFT: usize = 16 * LANES;
/// The top bit of each lane, which a tally sets when it outgrows the lane either way.
const OVERFLOWS: u128 = 0x8000_8000_8000_8000_8000_8000;

/// The shape's number, and then the lanes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct State(u128);

/// The shape that a line leads to, and what it adds to the tallies, packed so that making it is a sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move(u128);

fn packed(shape: usize, lanes: Tallies) -> u128 {
    lanes
        .iter()
        .rev()
        .fold(shape as u128, |packed, lane| (packed << 16).wrapping_add_signed((*lane).into()))
}

impl State {
    pub fn shape(self) -> usize {
        (self.0 >> SHAPE_SHIFT) as usize
    }

    pub fn tallies(self) -> Tallies {
        std::array::from_fn(|lane| (self.0 >> (16 * lane)) as i16 - MIDDLE)
    }

    /// Returns `None` where a tally outgrows its lane.
    #[inline]
    pub fn after(self, made: Move) -> Option<Self> {
        let next = (self.0 % (1 << SHAPE_SHIFT)).wrapping_add(made.0);
        (next & OVERFLOWS == 0).then_some(Self(next))
    }

    pub fn move_to(self, end: Self) -> Move {
        Move(end.0.wrapping_sub(self.0 % (1 << SHAPE_SHIFT)))
    }
}

/// The tallies for which a line would have gone just as it did.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TallyRange {
    least: Tallies,
    most: Tallies,
}

impl TallyRange {
    pub fn only(state: State) -> Self {
        Self { least: state.tallies(), most: state.tallies() }
    }

    fn narrow(&mut self, lane: usize, tally: i16, Slack { down, up }: Slack) {
        let room = |slack: u32| slack.try_into().unwrap_or(u16::MAX);
        self.least[lane] = self.least[lane].max(tally.saturating_sub_unsigned(room(down)));
        self.most[lane] = self.most[lane].min(tally.saturating_add_unsigned(room(up)));
    }

    /// Keeps only the tallies from which the move from `start` to `end` would land in `range`.
    pub fn narrow_to(&mut self, start: State, range: &Self, end: State) {
        for (lane, (start, end)) in start.tallies().into_iter().zip(end.tallies()).enumerate() {
            let [down, up] = [range.least, range.most].map(|edge| edge[lane].abs_diff(end).into());
            self.narrow(lane, start, Slack { down, up });
        }
    }

    #[inline]
    pub fn covers(&self, tallies: Tallies) -> bool {
        let within =
            |lane: usize| (self.least[lane] <= tallies[lane]) & (tallies[lane] <= self.most[lane]);
        (0..LANES).fold(true, |all, lane| all & within(lane))
    }
}

/// Where a fight stands in its script.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Before(usize),
    Won(Option<Side>),
}

pub(crate) struct Shapes<R: Ruleset> {
    start: Mark,
    lines: usize,
    shapes: Ends<Stage, R::State>,
    /// Whose tally each lane holds, and what it was at the start.
    lanes: Vec<(Id, u32)>,
    /// Everyone's tally at the start.
    first_tallies: Vec<u32>,
    /// The tallies for which all that was played since the last `go_to` would have gone the same.
    pub range: TallyRange,
}

impl<R: Ruleset> Shapes<R> {
    /// Begins on a script of so many `lines`, and also returns the state that `fight` is in.
    pub fn new(fight: &mut R, lines: usize) -> (Self, State) {
        let (start, mut shapes) = (fight.roster_mut().mark(), Ends::new());
        let first =
            State(packed(shapes.number(fight.roster(), start, Stage::Before(0)), [MIDDLE; LANES]));
        let first_tallies = fight.roster().all_ids().map(|id| fight.roster().tally(id)).collect();
        let (lanes, range) = (Vec::new(), TallyRange::only(first));
        (Self { start, lines, shapes, lanes, first_tallies, range }, first)
    }

    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    pub fn bytes(&self) -> usize {
        self.shapes.bytes()
    }

    #[inline]
    pub fn stage(&self, state: State) -> Stage {
        self.shapes.value(state.shape())
    }

    /// Brings the fight to `state` with its slack fresh, and gives the mark of its start.
    pub fn go_to(&mut self, state: State, fight: &mut R) -> Mark {
        let roster = fight.roster_mut();
        roster.rollback(self.start);
        self.shapes.go_to(state.shape(), roster);
        for ((id, first), more) in self.lanes.iter().zip(state.tallies()) {
            roster.set_tally(*id, |_| first.saturating_add_signed(more.into()));
            roster.take_slack(*id);
        }
        self.range = TallyRange::only(state);
        self.range.least[..self.lanes.len()].fill(i16::MIN);
        self.range.most[..self.lanes.len()].fill(i16::MAX);
        self.start
    }

    /// Returns the move that `line` has just made from `from`, unless a tally outgrows its lane. It leaves
    /// the fight's tallies as they were at the start.
    pub fn moved(&mut self, from: State, line: usize, fight: &mut R) -> Option<Move> {
        let roster = fight.roster_mut();
        for (id, _) in roster.changed(self.start) {
            let first = self.first_tallies.get(id.index()).copied().unwrap_or(0);
            let has_lane = self.lanes.iter().any(|(owner, _)| *owner == id);
            if !has_lane && self.lanes.len() < LANES && roster.tally(id) != first {
                self.lanes.push((id, first));
            }
        }
        let (from, mut tallies) = (from.tallies(), [0; LANES]);
        for (lane, (id, start)) in self.lanes.iter().enumerate() {
            self.range.narrow(lane, from[lane], roster.take_slack(*id));
            let tally = roster.tally(*id);
            roster.set_tally(*id, |_| *start);
            // No rule made that look at the tally, so it mustn't narrow the next range.
            roster.take_slack(*id);
            let more = i64::from(tally) - i64::from(*start) - i64::from(from[lane]);
            tallies[lane] = (more.abs() < MIDDLE.into()).then_some(more as i16)?;
        }
        let stage =
            sole_survivor(roster).map_or(Stage::Before((line + 1) % self.lines), Stage::Won);
        Some(Move(packed(self.shapes.number(roster, self.start, stage), tallies)))
    }
}
