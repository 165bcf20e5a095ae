//! The table's routes, with no socket and no disk.

#![cfg(test)]

mod api;
mod arrival;
mod auto;
mod backup;
mod builder;
mod catalogues;
mod client;
mod fights;
mod files;
mod guide;
mod map;
mod outcomes;
mod paper;
mod party;
mod pasting;
mod pictures;
mod play;
mod players;
mod random_fight;
mod release;
mod riding;
mod rules;
mod saving;
mod screen;
mod sheet;
mod tabletop;
mod tournament;
mod traits;
mod units;

use client::Table;

fn example(name: &str) -> &'static str {
    destrier_referee::examples().find(|(_, example)| example.name == name).unwrap().1.text
}

fn marta() -> Table {
    Table::with(example("marta"))
}

/// A table with no fight on it.
fn bare() -> Table {
    Table::start(Default::default(), None)
}
