use destrier_analysis::{Host, Odds, Trials, simulate_tactics};
use destrier_engine::{Rules, Views};

use crate::*;

const FILE: &str = "ruleset = 'dark-ages'
fighter = [
  { name = 'Pike', like = 'Levy', side = 'a', count = 3 },
  { name = 'Ned', like = 'Levy', side = 'b', at = 9 },
]";
const ROLLS: &str = "initiative
  Pike 1 initiative: 10
  Pike 2 initiative: 1
  Pike 3 initiative: 4
  Ned initiative: 6";

fn order(table: &Table) -> Vec<String> {
    table.fight().order().into_iter().map(|rank| format!("{} {}", rank.name, rank.score)).collect()
}

#[test]
fn a_unit_acts_together_at_its_middle_result() {
    let mut table = Table::new(FILE);
    assert_eq!(order(table.play(ROLLS)), ["Ned 10", "Pike 1 8", "Pike 2 8", "Pike 3 8"]);
    assert!(table.play("Ned pass\nPike 2 pass").warnings().is_empty());
    assert_eq!(table.play("next\nPike 1 pass").warnings().len(), 1);
    assert_eq!(order(table.play("initiative Pike 3\n  Pike 3 initiative: 10"))[3], "Pike 3 8");
}

#[test]
fn a_unit_of_even_size_acts_on_the_higher_of_its_middle_results() {
    let mut table = Table::new(&FILE.replace("count = 3", "count = 2"));
    let rolls = ROLLS.replace("  Pike 3 initiative: 4\n", "");
    assert_eq!(order(table.play(&rolls)), ["Pike 1 14", "Pike 2 14", "Ned 10"]);
}

#[test]
fn by_the_option_each_keeps_his_own() {
    let mut table = Table::new(&format!("{FILE}\n[options]\nunit_initiative = false"));
    assert_eq!(order(table.play(ROLLS)), ["Pike 1 14", "Ned 10", "Pike 3 8", "Pike 2 5"]);
}

fn simulated(name: &str, fights: u64) -> Odds {
    let example = Fight::BOOK.examples.iter().find(|example| example.name == name).unwrap();
    simulate_tactics(Table::new(example.text).fight(), Trials::new(fights, Some(1)), Host::BARE)
        .unwrap()
}

#[test]
fn the_battle_could_go_either_way() {
    let knights = simulated("hill-battle", 200).wins[0].1.value;
    assert!((0.35..0.65).contains(&knights), "{knights}");
}

#[test]
fn the_fugitive_reaches_the_abbey_about_half_the_time_in_three_to_five_rounds() {
    let odds = simulated("abbey-chase", 1_000);
    let (fled, rounds) = (odds.losses[0].fled.mean, odds.lengths.unwrap().mean.unwrap().mean);
    assert!((0.35..0.65).contains(&fled) && (3.0..5.0).contains(&rounds), "{fled} in {rounds}");
}
