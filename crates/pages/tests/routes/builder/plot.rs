//! The builder's map: placing and hiding fighters, drawing terrain, and laying out zones.

use serde_json::{Value, json};

use crate::bare;
use crate::client::{Answer, Table};
use crate::pictures::{drop_on, png, universal_vtt};

const BOX: &str = "10,-5 20,-5 20,5 10,5";

/// A table whose draft has a mounted Ann against three of Bo, with `more` at the end of its file.
fn drafted(ruleset: &str, more: &str) -> Table {
    let count = if ruleset == "stable" { 1 } else { 3 };
    let file = format!(
        "ruleset = '{ruleset}'\n\
        [[fighter]]\nname = 'Ann'\nlike = 'Knight'\nside = 'a'\nrides = 'Courser'\n\
        [[fighter]]\nname = 'Bo'\nlike = 'Knight'\nside = 'b'\ncount = {count}\n{more}"
    );
    let table = bare();
    let opened = table.send("POST /build/file?name=a.toml", &["X-Parts: 1"], file.as_bytes());
    assert_eq!(opened.status, 200, "{}", opened.body);
    table
}

fn attempt(table: &Table, chosen: &str, edit: &str, fields: &[(&str, &str)]) -> Answer {
    let mut form = form_urlencoded::Serializer::new(String::new());
    form.extend_pairs([("change", "map"), ("chosen", chosen), ("edit", edit)]).extend_pairs(fields);
    table.post("/build", &form.finish())
}

/// Makes an edit that must be taken, and sees that one undo takes it back.
fn edit(table: &Table, chosen: &str, edit: &str, fields: &[(&str, &str)]) -> String {
    let before = file(table);
    let answer = attempt(table, chosen, edit, fields);
    assert_eq!(answer.status, 200, "{edit}: {}", answer.body);
    let after = file(table);
    table.post("/build", "change=undo");
    assert_eq!(file(table), before, "{edit}");
    table.post("/build", "change=redo");
    assert_eq!(file(table), after, "{edit}");
    answer.body
}

/// Gives the refusal of an edit, which must change nothing.
fn refusal(table: &Table, chosen: &str, edit: &str, fields: &[(&str, &str)]) -> String {
    let (before, answer) = (file(table), attempt(table, chosen, edit, fields));
    assert_eq!((answer.status, file(table)), (422, before), "{edit}");
    answer.body
}

fn draw(table: &Table, kind: &str, points: &str) -> String {
    edit(table, "nothing", "draw", &[("kind", kind), ("points", points)])
}

fn file(table: &Table) -> Value {
    toml::from_str(&table.get("/build/download").body).unwrap()
}

fn started(table: &Table) -> Value {
    let answer = table.post("/build/start", "");
    assert_eq!(answer.status, 200, "{}", answer.body);
    table.fight()["state"].clone()
}

#[test]
fn a_draft_with_nobody_in_it_has_its_map_and_its_terrain() {
    for ruleset in ["stable", "dark-ages"] {
        let page = bare().get(&format!("/build?ruleset={ruleset}")).body;
        assert!(page.contains("id=\"field\"") && page.contains("Add a fighter to each side"));
    }
    let wood = "ruleset=dark-ages&change=map&edit=draw&kind=wood&points=0,0+9,0+9,9";
    let page = bare().post("/build", wood).body;
    assert!(page.contains("data-ground=\"0\"") && page.contains("each yard costs two"), "{page}");
}

#[test]
fn terrain_is_drawn_reshaped_described_restacked_and_deleted() {
    let table = drafted("dark-ages", "");
    draw(&table, "bridge", "8,-1 22,-1 22,1 8,1");
    assert!(draw(&table, "water", BOX).contains("data-chosen=\"ground:1\""));
    draw(&table, "hedge", "30,-9 30.4,9");
    edit(&table, "ground:2", "move", &[("points", "30,-9 33,0 30,9")]);
    edit(&table, "ground:2", "describe", &[("key.name", "Old Thorn"), ("key.jump", "8")]);
    edit(&table, "ground:0", "describe", &[("key.cover", "2"), ("key.traits", "Mud")]);
    let raised = edit(&table, "ground:0", "restack", &[("to", "1")]);
    assert!(raised.contains("data-chosen=\"ground:1\""));
    assert_eq!(
        file(&table)["ground"],
        json!([
            { "kind": "water", "area": [[10, -5], [20, -5], [20, 5], [10, 5]] },
            { "kind": "bridge", "area": [[8, -1], [22, -1], [22, 1], [8, 1]], "cover": 2, "traits": ["Mud"] },
            { "kind": "hedge", "name": "Old Thorn", "line": [[30, -9], [33, 0], [30, 9]], "jump": 8 },
        ])
    );
    assert!(edit(&table, "ground:2", "erase", &[]).contains("Removed: Old Thorn."));
    assert_eq!(file(&table)["ground"].as_array().unwrap().len(), 2);
}

#[test]
fn a_bad_shape_is_refused_in_plain_words() {
    let table = drafted("dark-ages", "");
    draw(&table, "wood", BOX);
    let crossed = [("kind", "wood"), ("points", "0,0 9,9 9,0 0,9")];
    for (chosen, edit) in [("nothing", "draw"), ("ground:0", "move")] {
        let words = refusal(&table, chosen, edit, &crossed);
        assert!(words.contains("the wood crosses itself") && !words.contains('['), "{words}");
    }
    for points in ["1,1 1,1 1,1", "1,1 NaN,2 3,3", "1,1 9e99,2 3,3", "1"] {
        refusal(&table, "ground:0", "move", &[("points", points)]);
    }
    refusal(&table, "ground:7", "erase", &[]);
    refusal(&table, "ground:0", "describe", &[("key.cover", "9")]);
    refusal(&table, "nothing", "add-zone", &[("name", "road")]);
    refusal(&drafted("stable", ""), "nothing", "draw", &[("kind", "wood"), ("points", BOX)]);
}

#[test]
fn a_fighter_is_placed_with_his_mount_but_not_in_impassable_terrain() {
    let table = drafted("dark-ages", "");
    draw(&table, "water", BOX);
    edit(&table, "creature:Ann", "move", &[("points", "-12.4,7")]);
    edit(&table, "creature:Ann", "describe", &[("north", "8")]);
    edit(&table, "creature:Bo 2", "move", &[("points", "40,0")]);
    let words = refusal(&table, "creature:Ann", "move", &[("points", "15,0")]);
    assert!(words.contains("water") && !words.contains('['), "{words}");
    let state = started(&table);
    let places = ["Ann", "Courser", "Bo 3"].map(|name| [&state[name]["at"], &state[name]["y"]]);
    assert_eq!(json!(places), json!([[-12, 8], [-12, 8], [40, 0]]));
}

#[test]
fn a_draft_with_a_fault_still_shows_everyone_to_be_moved() {
    let table = drafted("dark-ages", "");
    let flooded = draw(&table, "water", "-5,-5 5,-5 5,5 -5,5");
    let unarmed = table.post("/build", "change=edit&entry=1&key.weapons=Spoon").body;
    for page in [flooded, unarmed] {
        assert!(page.contains("can't start until") && page.contains("data-ground=\"0\""));
        assert!(page.contains("data-name=\"Ann\"") && page.contains("data-name=\"Bo"), "{page}");
    }
    edit(&table, "creature:Ann", "move", &[("points", "30,0")]);
}

#[test]
fn numbered_copies_are_split_into_a_rank() {
    let table = drafted("dark-ages", "at = [20, 4]\nrides = 'Destrier'");
    edit(&table, "creature:Bo 1", "split", &[]);
    let state = started(&table);
    assert_eq!(["Bo 1", "Bo 2", "Bo 3"].map(|name| state[name]["y"].clone()), [2, 4, 6]);
    assert_eq!(state.as_object().unwrap().len(), 8);
}

#[test]
fn one_fighter_or_a_whole_side_is_hidden_and_so_is_whoever_joins_that_side() {
    for ruleset in ["stable", "dark-ages"] {
        let table = drafted(ruleset, "");
        edit(&table, "creature:Ann", "hide", &[("on", "yes")]);
        assert_eq!(started(&table)["Courser"]["hidden"], true);
        edit(&table, "creature:Ann", "hide", &[]);
        assert!(
            table.post("/build", "change=hide-side&side=b&on=yes").body.contains("Reveal them")
        );
        table.post("/build", "change=enlist&fighter=Knight&side=b");
        assert_eq!(file(&table)["title"], "Ann");
        for (name, creature) in started(&table).as_object().unwrap() {
            assert_eq!(creature["hidden"], !["Ann", "Courser"].contains(&name.as_str()), "{name}");
        }
    }
}

#[test]
fn zones_are_added_joined_described_renamed_and_deleted() {
    let table = drafted("stable", "at = 3\n[field]\ncramped = [3]");
    edit(&table, "zone:2", "describe", &[("key.rough", "yes")]);
    assert_eq!(file(&table)["field"], json!({ "cramped": [3], "rough": [2] }));
    let first = edit(&table, "nothing", "add-zone", &[("name", "road")]);
    assert!(first.contains("everyone stands in road"));
    edit(&table, "nothing", "add-zone", &[("name", "ford, deep")]);
    edit(&table, "zone:road", "add-zone", &[("name", "wood")]);
    edit(&table, "zone:wood", "link", &[("zone", "ford, deep"), ("on", "yes")]);
    edit(&table, "zone:ford, deep", "link", &[("zone", "road")]);
    let features = [("key.rough", "yes"), ("key.cover", "light"), ("key.traits", "Mud")];
    edit(&table, "zone:wood", "describe", &features);
    edit(&table, "creature:Bo", "enter", &[("zone", "wood")]);
    edit(&table, "zone:wood", "move", &[("points", "4.6,-12")]);
    assert!(refusal(&table, "zone:wood", "rename", &[("name", "ROAD")]).contains("already a zone"));
    assert!(
        refusal(&table, "zone:road", "move", &[("points", "5,-12")]).contains("on top of wood")
    );
    edit(&table, "zone:wood", "rename", &[("name", "Hanger")]);

    let mut field = file(&table)["field"].clone();
    let layout = field.as_object_mut().unwrap().remove("layout").unwrap();
    assert_eq!((layout.as_object().unwrap().len(), &layout["Hanger"]), (3, &json!([5, -12])));
    assert_eq!(
        field,
        json!({
            "zones": ["road", "ford, deep", "Hanger"], "links": [["road", "Hanger"], ["Hanger", "ford, deep"]],
            "rough": ["Hanger"], "cover": { "Hanger": "light" }, "traits": { "Hanger": ["Mud"] },
        })
    );
    assert_eq!(started(&table)["Bo"]["at"], "Hanger");

    edit(&table, "zone:Hanger", "erase", &[]);
    assert!(!file(&table).to_string().contains("Hanger"));
    assert_eq!(started(&table)["Bo"]["at"], "road");
}

#[test]
fn a_battle_map_is_scaled_replaced_and_removed() {
    let table = drafted("dark-ages", "");
    let width = || file(&table)["field"]["picture_yards"].clone();
    drop_on(&table, "ruleset=dark-ages&draft=1", &[("a.uvtt", &universal_vtt(&png(4, 3), 30.0))]);
    assert_eq!(width(), 50);
    edit(&table, "nothing", "move", &[("points", "64.2,20")]);
    assert_eq!(width(), 64);
    edit(&table, "nothing", "describe", &[("key.picture_yards", "90")]);
    refusal(&table, "nothing", "describe", &[("key.picture_yards", "0")]);
    table.send("POST /build/picture?name=night.png", &["X-Parts: 1"], &png(8, 6));
    assert_eq!(width(), 90);
    edit(&table, "nothing", "erase", &[]);
    assert_eq!(file(&table)["field"], Value::Null);
}

#[test]
fn an_encounter_that_comes_without_its_picture_waits_for_it() {
    let table = drafted("dark-ages", "[field]\npicture = 'wood.uvtt'\npicture_yards = 70");
    assert!(table.get("/build").body.contains("wood.uvtt didn't come with this fight"));
    assert_eq!(table.post("/build/start", "").status, 422);
    table.send(
        "POST /build/picture?name=wood.uvtt",
        &["X-Parts: 1"],
        &universal_vtt(&png(4, 3), 9.0),
    );
    assert_eq!(file(&table)["field"]["picture_yards"], 70);
    started(&table);
}

#[test]
fn a_split_puts_nobody_in_the_water() {
    let pond = "[[ground]]\nkind = 'water'\narea = [[15, 5], [25, 5], [20, 15]]";
    let table = drafted("dark-ages", &format!("at = [20, 4]\n{pond}"));
    edit(&table, "creature:Bo 1", "split", &[]);
    assert_eq!(started(&table)["Bo 3"]["y"], 4);
}

#[test]
fn a_unit_is_drawn_up_and_dragged_as_one() {
    let table = drafted(
        "dark-ages",
        "at = 30\n[[fighter]]\nname = 'Cy'\nlike = 'Knight'\nside = 'b'\nat = 34",
    );
    edit(&table, "creature:Bo 1", "form", &[("formation", "line")]);
    for figure in ["creature:Bo 1", "creature:Cy"] {
        edit(&table, figure, "enlist", &[("key.unit", "Left wing")]);
    }
    edit(&table, "creature:Bo 1", "move", &[("points", "40,-2")]);
    table.post("/build/start", "");
    let state = &table.fight()["state"];
    let place = |name: &str| format!("{},{}", state[name]["at"], state[name]["y"]);
    assert_eq!(["Bo 1", "Bo 3", "Cy"].map(place), ["40,-2", "40,2", "44,0"]);
}
