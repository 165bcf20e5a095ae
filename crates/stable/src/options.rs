//! The switches in an encounter's `[options]`.

use serde::Deserialize;

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Options {
    pub out_at: OutAt,
    pub height_with_charge: bool,
    pub universe_charge_damage: u16,
    pub brace_strike: BraceStrike,
    pub knees: Knees,
    pub joust_seat: JoustSeat,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OutAt {
    Reach,
    Exceed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BraceStrike {
    Action,
    Free,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Knees {
    Moved,
    Declared,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum JoustSeat {
    Boons,
    EveryHit,
}
