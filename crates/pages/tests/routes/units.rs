//! Units at the table, and the computer's long turns.

use serde_json::json;

use crate::client::Table;

const BATTLE: &str = "ruleset = 'dark-ages'
fighter = [
  { name = 'Knight', like = 'Knight', side = 'knights', rides = 'Destrier', count = 4, formation = 'line' },
  { name = 'Spearman', like = 'Spearman', side = 'foot', at = 34, count = 60, formation = 'line' },
]";

fn place(table: &Table, name: &str) -> (i64, i64) {
    let state = &table.fight()["state"][name];
    (state["at"].as_i64().unwrap(), state["y"].as_i64().unwrap())
}

#[test]
fn a_unit_is_one_line_of_the_roster_and_has_a_panel_of_its_own() {
    let table = Table::with(BATTLE);
    table.play("damage \"Spearman 1\" 20");
    let page = table.get("/").body;
    assert!(
        page.contains("<summary>59 of 60<span class=\"unseen\"> still fighting<")
            && page.matches("id=\"line-").count() == 2
    );
    assert!(table.get("/panel?who=Knight+2").body.contains("Auto-play the Knights"));
    assert!(
        table.get("/panel?who=Knight+2&target=Spearman+9").body.contains("Charge the Spearmen")
    );
    assert!(
        table.get("/panel?who=Knight+2&target=Spearman+30&alone=Knight").body.contains("to hit")
    );
}

#[test]
fn a_charge_is_ordered_and_played_in_one_tap_and_told_in_a_sentence() {
    let table = Table::with(BATTLE);
    let order = [("who", "Knight 1"), ("order", "charge"), ("against", "Spearman")];
    let page = table.tap("/unit/order", &order).body;
    assert_eq!(table.fight()["pending"], json!(null), "the spearmen's rolls are made for them");
    assert!(page.contains("<summary class=\"outcome\">The Knights charge "), "{page}");
}

#[test]
fn a_unit_that_is_dragged_keeps_its_shape() {
    let table = Table::with(BATTLE);
    let before = ["Knight 1", "Knight 4"].map(|name| place(&table, name));
    let to = format!("{},{}", before[0].0 + 10, before[0].1 + 3);
    assert!(table.get(&format!("/map/way?who=Knight+1&place={to}")).body.contains("all 4 move"));
    assert!(
        table
            .tap("/play/move", &[("who", "Knight 1"), ("place", &to)])
            .body
            .contains("The Knights move.")
    );
    assert_eq!(place(&table, "Knight 4"), (before[1].0 + 10, before[1].1 + 3));
    table.press("undo");
    table.tap("/play/move", &[("who", "Knight 1"), ("place", &to), ("alone", "Knight")]);
    assert_eq!(place(&table, "Knight 4"), before[1]);
}

#[test]
fn a_long_turn_shows_how_far_it_has_got_and_can_be_stopped_or_finished() {
    let table = Table::with(BATTLE);
    let due = || table.fight()["due"].as_array().unwrap().len();
    assert!(table.press("auto foot").contains("48 of 60 have acted"));
    assert!(!table.tap("/auto/stop", &[]).body.contains("have acted"));
    table.tap("/auto/resume", &[]);
    assert_eq!(due(), 12 + 4);

    table.press("undo");
    table.press("auto foot");
    assert!(!table.tap("/auto/resume", &[]).body.contains("have acted"));
    assert!(due() <= 4);
    table.press("undo");
    assert_eq!(due(), 64, "both parts are one step");
    assert_eq!(
        table.play("auto foot\nnext")["round"],
        2,
        "a program's request plays on past each pause"
    );
}

#[test]
fn make_it_fair_counts_those_who_are_up_and_applies_its_answer() {
    let table = Table::with(&BATTLE.replace("60", "30"));
    table.play("damage \"Spearman 1\" 20");
    let fair = [("trials", "20"), ("party", "knights"), ("foe", "Spearman"), ("chance", "63.5")];
    let found = table.tap("/wins/fair", &fair).body;
    let (route, label) =
        found.split_once("data-post=\"").unwrap().1.split_once("\">Make it ").unwrap();
    let wanted: usize = label.split(' ').next().unwrap().parse().unwrap();
    assert_eq!(table.post(&route.replace("&amp;", "&"), "").status, 200);
    let state = table.fight()["state"].clone();
    let is_up = |one: &&serde_json::Value| one["side"] == "foot" && one["conditions"] == json!([]);
    assert_eq!(state.as_object().unwrap().values().filter(is_up).count(), wanted);
    assert!(wanted < 29);
    assert!(table.post(&route.replace("&amp;", "&"), "").body.contains("moved on"));
}
