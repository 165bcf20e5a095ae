//! The rules, played as a GM would type them. `cast.toml` has everyone's stats.

#![cfg(test)]

mod advice;
mod archery;
mod attack;
mod blood;
mod calls;
mod charge;
mod chase;
mod control;
mod cover;
mod dice;
mod disciplines;
mod editions;
mod effects;
mod facing;
mod fangs;
mod files;
mod harm;
mod hiding;
mod joust;
mod jump;
mod ledger;
mod movement;
mod nerve;
mod pillion;
mod reload;
mod rest;
mod seat;
mod silly;
mod stunts;
mod tactics;
mod temper;
mod traits;
mod trample;
mod turn;
mod units;
mod way;

use destrier_dark_ages::Fight;
use destrier_engine::report::Check;
use destrier_session::AnyFight;
use destrier_session::TestFight;
use serde_json::Value;

const CAST: &str = include_str!("cast.toml");

type Table = TestFight<Fight>;

fn table() -> Table {
    Table::new(CAST)
}

fn with_option(option: &str) -> Table {
    Table::new(&format!("{CAST}\n[options]\n{option}"))
}

/// Sets up the fight with more `keys` for Aldous, and `more` added to the file.
fn aldous(keys: &str, more: &str) -> Table {
    Table::new(&format!(
        "{}\n{more}",
        CAST.replace(r#"name = "Aldous","#, &format!(r#"name = "Aldous", {keys},"#))
    ))
}

/// Returns a `[[ground]]` of this kind, whose shape and further keys are in `keys`.
fn ground(kind: &str, keys: &str) -> String {
    format!("[[ground]]\nkind = '{kind}'\n{keys}\n")
}

/// An area from one x to another, too long to go round.
fn strip(kind: &str, from: i32, to: i32) -> String {
    ground(kind, &format!("area = [[{from}, -900], [{to}, -900], [{to}, 900], [{from}, 900]]"))
}

/// Returns a line at one x, too long to go round.
fn fence(kind: &str, x: i32) -> String {
    ground(kind, &format!("line = [[{x}, -900], [{x}, 900]]"))
}

/// The cast on some `ground`. All but Aldous stand far to the north, until `places` say otherwise.
fn field(ground: &str, places: &[(&str, &str)]) -> Table {
    let cast = CAST.replace("at = 2,", "at = [0, 300],").replace("at = 30,", "at = [0, 320],");
    let mut table = Table::new(&format!("{cast}\n{ground}"));
    for (who, place) in places {
        table.play(&format!("set {who} at {place}"));
    }
    table
}

const MISS: &str = "Aldous attack Footman\n  Aldous attack: fail\n";
const HIT: &str = "Aldous attack Footman\n  Aldous attack: 1 success\n";

fn after(script: &str) -> Table {
    let mut table = table();
    table.play(script);
    table
}

/// Describes a roll as `Aldous attack 6@7`, for 6 dice at difficulty 7.
fn pool(check: &Check) -> String {
    let Check { who, check, fields, .. } = check;
    format!("{who} {check} {}@{}", fields["dice"], fields["difficulty"])
}

/// Returns the roll that a script stops at.
#[track_caller]
fn owed(script: &str) -> String {
    table().next_roll(script)
}

/// Returns the rule that refuses a script.
#[track_caller]
fn refused(script: &str) -> &'static str {
    table().refused(script)
}

trait Reading {
    fn pools(&self) -> Vec<String>;
    fn next_roll(&mut self, script: &str) -> String;
    fn conditions(&self, name: &str) -> Vec<String>;
    fn place(&self, name: &str) -> [i64; 2];
    /// Returns the rule that refuses a script.
    fn refused(&mut self, script: &str) -> &'static str;
    /// Returns the levels of bashing, lethal and aggravated harm.
    fn harm(&self, name: &str) -> [Value; 3];
}

impl Reading for Table {
    fn pools(&self) -> Vec<String> {
        self.checks().into_iter().map(pool).collect()
    }

    #[track_caller]
    fn next_roll(&mut self, script: &str) -> String {
        pool(&self.owed(script).check)
    }

    fn conditions(&self, name: &str) -> Vec<String> {
        serde_json::from_value(self.state(name)["conditions"].clone()).unwrap()
    }

    fn place(&self, name: &str) -> [i64; 2] {
        ["at", "y"].map(|key| self.state(name)[key].as_i64().unwrap())
    }

    #[track_caller]
    fn refused(&mut self, script: &str) -> &'static str {
        self.refusal(script).rule.unwrap_or_default()
    }

    fn harm(&self, name: &str) -> [Value; 3] {
        ["bashing", "lethal", "aggravated"].map(|harm| self.state(name)[harm].clone())
    }
}
