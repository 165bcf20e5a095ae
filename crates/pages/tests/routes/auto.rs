//! The computer as a player, and advice that looks ahead.

use crate::client::Table;
use crate::{example, marta};

fn command(table: &Table, command: &str) -> String {
    table.tap("/play", &[("command", command)]).body
}

#[test]
fn a_side_that_is_left_to_the_program_goes_on_after_a_tap_but_not_over_an_undo() {
    let table = Table::with(example("pike-block"));
    table.play("Isaude pass\nCorin pass\nOsric pass\nCrossbowman pass");
    let page = table.tap("/auto", &[("side.foot", "quick")]).body;
    assert!(page.contains("data-goes-on data-post=\"/play?command=auto+%22foot%22+quick\""));
    assert!(!table.get("/").body.contains("data-goes-on"), "only the tab that tapped goes on");
    command(&table, "auto foot quick");
    while table.fight()["pending"].is_object() {
        command(&table, "roll all");
    }
    assert!(table.get("/").body.contains("What the computer did"));
    let page = command(&table, "undo");
    let button = "data-focus data-post=\"/play?command=auto+%22foot%22+quick\">Auto-play foot";
    assert!(page.contains(button) && !page.contains("data-goes-on"));
}

#[test]
fn the_programs_sides_outlast_a_restart() {
    let table = marta();
    table.tap("/auto", &[("side.foot", "quick")]);
    let table = table.restart(None);
    table.tap("/start/resume", &[("file", "martas-charge-1.jsonl")]);
    command(&table, "Marta charge Spearman");
    assert_ne!(table.fight()["pending"]["who"], "Spearman");
    assert!(table.get("/log.md").body.contains("Spearman: attack against"));
}

#[test]
fn orders_are_given_together_and_the_players_never_see_them() {
    let table = marta();
    assert!(
        table
            .get("/creature?name=Spearman&key=order")
            .body
            .split("<summary>Condition")
            .next()
            .unwrap()
            .contains("key.flees")
    );
    table.play("set Spearman order keep distance");
    assert!(table.get("/panel?who=Spearman").body.contains("Orders: keep distance"));
    table.tap("/share", &[("side", "foot"), ("shown", "true")]);
    assert!(!table.get("/players").body.contains("keep distance"));
}

#[test]
fn advice_has_its_exact_odds_at_once_and_keeps_room_for_the_chance_of_winning() {
    let table = marta();
    let dialog = table.get("/advice?who=Marta").body;
    assert!(
        dialog.contains("to hit") && dialog.contains("/advice/ahead?") && !dialog.contains("Wins ")
    );
    assert!(table.get("/advice/ahead?who=Marta").body.contains("Wins "));
}

#[test]
fn who_wins_names_its_tactics_makes_a_fight_fair_and_knows_when_it_is_over() {
    let table = Table::with(example("night-ambush"));
    assert!(table.get("/wins").body.contains("of Guard</option>"));
    let found = table.tap("/wins", &[("trials", "20"), ("tactics.vampires", "best")]).body;
    assert!(found.contains("vampires ruthless and escort in character"), "{found}");
    table.tap("/auto", &[("side.escort", "best")]);
    assert_eq!(table.get("/wins").body.matches("value=\"best\" selected").count(), 1);
    let fair = [("trials", "50"), ("party", "vampires"), ("foe", "Guard"), ("chance", "50")];
    assert!(
        table
            .tap("/wins/fair", &fair)
            .body
            .contains("× Guard, the chance of victory for vampires is")
    );
    table.play("end fight");
    assert!(table.get("/wins").body.contains("This fight is over"));
}

#[test]
fn who_wins_says_what_a_side_would_gain_by_playing_ruthlessly() {
    let table = marta();
    let found = table.tap("/wins", &[("trials", "200")]).body;
    let rest = found.split("data-rest=\"").nth(1).unwrap().split('"').next().unwrap();
    let otherwise =
        table.get(rest.split("&amp;tactics.foot").next().unwrap().replace("&amp;", "&").as_str());
    assert!(
        otherwise.body.contains("With riders playing ruthlessly, that side's chance goes from"),
        "{}",
        otherwise.body
    );
}
