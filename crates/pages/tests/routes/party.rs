//! From one fight to the next.

use serde_json::{Value, json};

use crate::client::Table;
use crate::saving::FILE;
use crate::{bare, example, marta};

/// Everyone in the fight that the party goes on to, before any foes are added.
fn next(table: &Table, fields: &[(&str, &str)]) -> Value {
    let gone_on = table.tap("/party", fields);
    assert!(gone_on.body.contains("id=\"go\" href=\"/build"), "{}", gone_on.body);
    Table::with(&table.get("/build/download").body).fight()
}

fn names(fight: &Value) -> Vec<&str> {
    fight["state"].as_object().unwrap().keys().map(String::as_str).collect()
}

fn battered_patrol() -> Table {
    let table = Table::with(example("border-patrol"));
    table.play(
        "force Odile attack Tamsin\n  Tamsin Lucky: yes\n  Odile attack: 1 failure\n\
         set Ysolde wounds 7\nset Ysolde strain 4\nset Ysolde criticals 58\nset Tempest wounds 5\n\
         set Tamsin rides none\nset Tamsin prone yes\nset Tamsin at 2\n\
         set Odile dead yes\nYsolde spend story point",
    );
    table
}

#[test]
fn a_side_goes_on_as_it_is_on_new_ground_without_its_foes_or_its_dead() {
    let table = battered_patrol();
    let before = table.fight();
    let fight = next(&table, &[("side", "patrol")]);
    assert_eq!(names(&fight), ["Tempest", "Wren", "Dapple", "Ysolde", "Tamsin", "Brannoc"]);
    let (state, ysolde) = (&fight["state"], &fight["state"]["Ysolde"]);
    assert_eq!([&ysolde["wounds"], &ysolde["strain"], &state["Tempest"]["wounds"]], [7, 4, 5]);
    assert_eq!(ysolde["criticals"], json!([58]));
    let tamsin = ["rides", "at", "conditions", "counters"].map(|key| state["Tamsin"][key].clone());
    assert_eq!(tamsin, [json!("Wren"), json!(0), json!([]), json!({ "luck": 1 })]);
    assert_eq!(fight["title"], "The border patrol, part 2");
    assert_eq!(table.fight(), before);
}

#[test]
fn a_rest_heals_what_the_rule_heals() {
    let table = battered_patrol();
    let state = &next(&table, &[("side", "patrol"), ("rest", "true")])["state"];
    assert_eq!([&state["Ysolde"]["wounds"], &state["Tempest"]["wounds"]], [0, 0]);
    assert_eq!(state["Ysolde"]["criticals"], json!([58]));
    assert_eq!(state["Tamsin"]["counters"]["luck"], 2);
    assert_eq!(table.fight()["state"]["Ysolde"]["wounds"], 7);
}

#[test]
fn story_points_pass_to_the_new_foes() {
    let table = battered_patrol();
    assert_eq!(
        next(&table, &[("side", "patrol")])["story_points"],
        json!({ "patrol": 1, "foot": 2 })
    );
    table.post("/build", "change=enlist&fighter=Knight&side=foot");
    table.post("/build/start", "");
    assert_eq!(table.play("Knight spend story point")["story_points"]["patrol"], 2);
}

#[test]
fn every_side_of_every_example_can_go_on_after_a_fight() {
    for (_, example) in destrier_referee::examples() {
        let table = Table::with(example.text);
        let state = table.fight()["state"].clone();
        let everyone = state.as_object().unwrap().values();
        let mut sides: Vec<_> = everyone.filter_map(|one| one["side"].as_str()).collect();
        sides.dedup();
        for side in sides.iter().cycle().take(2 * sides.len()) {
            table.order(&json!({ "revision": table.fight()["revision"], "script": format!("auto \"{side}\" quick\nnext") }));
        }
        for (side, rest) in sides.iter().flat_map(|side| [(side, "true"), (side, "false")]) {
            let fight = next(&table, &[("side", side), ("rest", rest)]);
            let mut everyone = fight["state"].as_object().unwrap().values();
            assert!(everyone.all(|one| one["side"].is_null() || one["side"] == *side));
        }
    }
}

#[test]
fn a_side_leaves_a_tournament_with_the_options_as_they_now_are() {
    let table = marta();
    table.play("set Marta weapons Lance\nset option out_at exceed");
    for name in ["Kay", "Bors"] {
        table.play(&format!("add Knight as {name} side guests riding \"Heavy Warhorse\""));
    }
    table.play("tournament blunted\nbout");
    assert_eq!(names(&next(&table, &[("side", "riders")])), ["Ember", "Marta"]);
    assert!(table.get("/build/download").body.contains("out_at = \"exceed\""));
    assert!(table.get("/print").body.contains("Out at: exceed"));
}

#[test]
fn a_stray_horse_comes_only_when_it_is_asked_for() {
    let table = marta();
    table.play("add \"Light Warhorse\" as Stray");
    assert!(table.get("/party").body.contains("Bring Stray along"));
    assert!(!names(&next(&table, &[("side", "riders")])).contains(&"Stray"));
    assert!(names(&next(&table, &[("side", "riders"), ("bring", "Stray")])).contains(&"Stray"));
}

#[test]
fn it_says_why_nobody_can_go_on() {
    let table = marta();
    let stale = table.play("set Spearman dead yes")["revision"].to_string();
    let saved = table.read(FILE);
    for fields in
        [[("side", "foot"); 2], [("side", "elves"); 2], [("side", "riders"), ("bring", "Spearman")]]
    {
        assert_eq!(table.tap("/party", &fields).status, 422);
    }
    assert_eq!(table.read(FILE), saved);
    table.tap("/play", &[("command", "Marta check riding hard")]);
    assert!(table.tap("/party", &[("side", "riders")]).body.contains("still open"));
    table.tap("/start/example", &[("name", "marta")]);
    assert_eq!(table.post("/party", &format!("side=riders&revision={stale}")).status, 409);
    assert_eq!(bare().post("/party", "side=riders").status, 404);
}

#[test]
fn a_rider_who_is_out_keeps_his_horse_and_a_dropped_weapon_is_picked_up() {
    let table = crate::client::Table::with(crate::example("pike-block"));
    table.play("Corin drop\nIsaude dismount\nset Isaude wounds 40");
    for _ in 0..2 {
        table.tap("/party", &[("side", "riders")]);
        let next = table.get("/build/download").body;
        table.send("POST /file?name=next.toml", &["X-Parts: 1"], next.as_bytes());
        let state = &table.fight()["state"];
        assert!(state["Pikes"].is_null() && state["Tempest"].is_object(), "{state}");
        assert!(state["Corin"]["holds"].is_string(), "{state}");
    }
}
