//! The switches in an encounter's `[options]`.

use std::sync::Arc;

use destrier_engine::KeyError;
use destrier_engine::forms::{Values, typed};
use serde::Deserialize;

use crate::rules::story::StoryPoints;

/// What the rules read in one set of options.
#[derive(Debug, Clone)]
pub struct InForce {
    pub(crate) options: Options,
    pub(crate) story: Option<Arc<StoryPoints>>,
}

impl InForce {
    pub(crate) fn read(values: &Values) -> Result<Self, KeyError> {
        Ok(Self { options: typed(values)?, story: StoryPoints::read(values)?.map(Arc::new) })
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Options {
    pub out_at: OutAt,
    pub height_with_charge: bool,
    pub universe_charge_damage: u16,
    pub brace_strike: BraceStrike,
    pub knees: Knees,
    pub joust_seat: JoustSeat,
    pub spending: Spending,
    pub critical_when_out: bool,
    pub unit_initiative: bool,
}

destrier_engine::words! {
    OutAt { Reach "reach", Exceed "exceed" }
    BraceStrike { Action "action", Free "free" }
    Spending { Chapter "chapter", Full "full" }
    Knees { Moved "moved", Declared "declared" }
    JoustSeat { Boons "boons", EveryHit "every-hit" }
}
