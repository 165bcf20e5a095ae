use std::path::Path;

use destrier_session::Store;
use serde_json::json;

use crate::client::{Answer, Table};
use crate::{bare, example, marta};

const SHEET: &str = "name,brawn,agility,soak,wound points,weapons\n\
                     Marsh Ox,5,1,4,16,\n\
                     Reed Cutter,2,3,2,9,Dagger\n\
                     Smudge,many,1,1,1,\n";

fn drop_file(table: &Table, name: &str, text: &str) -> Answer {
    table.send(&format!("POST /file?name={name}&ruleset=stable"), &["X-Parts: 1"], text.as_bytes())
}

fn imported(table: &Table) -> Option<String> {
    table.read("catalogues/imported-stable.toml")
}

#[test]
fn dropped_stat_blocks_can_join_the_fight_at_once() {
    let table = marta();
    let report = drop_file(&table, "fen.csv", SHEET).body;
    assert!(
        report.contains("Reed Cutter") && report.contains("skipped") && report.contains("Smudge"),
        "{report}"
    );
    assert!(table.get("/build/pick?ruleset=stable").body.contains("Reed Cutter"));

    let report = table
        .tap("/file/mount", &[("file", "fen.csv"), ("creature", "Marsh Ox"), ("mount", "true")])
        .body;
    assert!(report.contains("Assumed") && report.contains("speed"), "{report}");
    assert_eq!(imported(&table).unwrap().matches("\"Marsh Ox\"").count(), 1);
    let played = table.play("add \"Reed Cutter\" as Wil side foot at 2 riding \"Marsh Ox\"");
    assert_eq!(played["state"]["Wil"]["rides"], "Wil's Marsh Ox");
}

#[test]
fn importing_again_keeps_the_gms_edits_and_a_failure_changes_nothing() {
    let table = bare();
    assert_eq!(drop_file(&table, "poem.txt", "\0\0not stat blocks").status, 422);
    assert_eq!(imported(&table), None);
    drop_file(&table, "fen.csv", SHEET);
    let edited = imported(&table).unwrap().replace("wound_points = 9", "wound_points = 19");
    table.write("catalogues/imported-stable.toml", &edited);
    drop_file(&table, "fen.csv", SHEET);
    let unsound = "ruleset = \"stable\"\n[[mount]]\nname = \"Wisp\"\nlike = \"Nothing\"";
    assert_eq!(drop_file(&table, "own.toml", unsound).status, 422);
    assert_eq!(imported(&table), Some(edited));
}

#[test]
fn a_dropped_encounter_or_saved_fight_opens() {
    let (table, other) = (bare(), marta());
    assert_eq!(drop_file(&table, "mine.txt", example("joust")).status, 200);
    assert_eq!(table.fight()["title"], "The lists");

    let broken = drop_file(&table, "mine.toml", "ruleset = \"stable\"\n[[fighter]]\nnmae = \"x\"");
    assert!(broken.body.contains("In mine.toml, line 3"), "{}", broken.body);

    other.play("next");
    let saved = other.read("fights/martas-charge-1.jsonl").unwrap();
    drop_file(&table, "saved.jsonl", &saved);
    assert_eq!(table.fight()["round"], 2);
}

#[test]
fn export_is_a_download_that_opens_again() {
    let table = marta();
    table.play("set Marta wounds 4");
    let export = table.get("/export.toml");
    assert!(export.head.contains("attachment"));
    assert_eq!(Table::with(&export.body).fight()["state"]["Marta"]["wounds"], 4);
}

#[test]
fn what_the_table_writes_of_imported_creatures_needs_no_data_folder() {
    let table = bare();
    let beast = "ruleset = 'stable'\n\
                 weapon = [{ name = 'Claws', skill = 'brawl', damage = '+7', critical = 2 }]\n\
                 fighter = [{ name = 'Bear', like = 'Spearman', weapons = ['Claws'] }]";
    drop_file(&table, "bear.toml", beast);
    for side in ["riders", "foot"] {
        table.tap(
            "/build?ruleset=stable",
            &[("change", "enlist"), ("fighter", "Bear"), ("side", side)],
        );
    }
    table.tap("/build/start?ruleset=stable", &[]);
    let here = table.get("/export.toml").body;
    assert!(here.contains("\"+7\""), "{here}");
    for file in [table.get("/build/download?ruleset=stable").body, here.clone()] {
        assert_eq!(Table::with(&file).get("/export.toml").body, here);
    }
    let elsewhere = marta();
    elsewhere.write("catalogues/bear.toml", &imported(&table).unwrap());
    elsewhere.tap("/start/example", &[("name", "marta")]);
    elsewhere.play("add Bear side foot");
    assert!(elsewhere.get("/export.toml").body.contains("\"+7\""));
}

#[test]
fn no_request_reaches_a_file_outside_the_data_folder() {
    let (table, fight) = (marta(), "/outside/secret.toml");
    table.write(fight, example("joust"));

    let export = "export /outside/out.toml";
    assert!(table.order(&json!({ "revision": table.fight()["revision"], "script": export })).json()["error"].is_object());
    assert_eq!(table.tap("/play", &[("command", export)]).status, 422);
    assert!(table.tap("/play/line", &[("line", export)]).body.contains("/export.toml"));
    assert_eq!(table.tap("/start/example", &[("name", fight)]).status, 422);
    assert_eq!(table.tap("/start/resume", &[("file", fight)]).status, 422);
    assert_eq!(table.tap("/build", &[("ruleset", "../x"), ("change", "clear")]).status, 422);
    assert_eq!(table.get("/assets/../Cargo.toml").status, 404);
    let listing = format!("catalogues = ['{fight}']\n{}", example("marta"));
    assert_eq!(drop_file(&table, "mine.toml", &listing).status, 422);
    assert_eq!(table.fight()["title"], "Marta's charge");

    drop_file(
        &table,
        "..%2F..%2Fmine.toml",
        &example("marta").replace("Marta's charge", "../../away"),
    );
    table.play("next");
    assert!(table.read("fights/away-1.jsonl").is_some());
    assert_eq!(table.store.list(Path::new("/outside")).len(), 1);
}

#[test]
fn a_file_replaces_what_the_gm_had_only_on_a_tap_that_can_be_taken_back() {
    let table = bare();
    drop_file(&table, "fen.csv", SHEET);
    let first = imported(&table);
    let report = drop_file(&table, "fen.csv", &SHEET.replace(",16,", ",18,")).body;
    assert!(report.contains("kept as you had it"), "{report}");
    let update = |update| table.tap("/file/update", &[("file", "fen.csv"), ("update", update)]);
    update("true");
    assert!(imported(&table).unwrap().contains("wound_points = 18"));
    update("false");
    assert_eq!(imported(&table), first);
}

#[test]
fn files_dropped_together_are_read_together() {
    let table = bare();
    drop_file(&table, "foes.csv&part=1&of=2", "Name,Soak,Wounds,Weapons\nThug,3,9,Cosh");
    assert_eq!(imported(&table), None);
    drop_file(&table, "arms.csv&part=2&of=2", "Name,Skill,Damage,Critical\nCosh,Melee,5,4");
    assert!(imported(&table).unwrap().contains("weapons = [\"Cosh\"]"));
}

#[test]
fn an_encounter_is_opened_with_the_catalogues_dropped_with_it() {
    let encounter = format!(
        "catalogues = ['lists/Fen.toml']\n{}\n[[fighter]]\nname = 'Hag'\nlike = 'Fen Hag'\nside = 'foot'",
        example("marta")
    );
    let catalogue = "ruleset = 'stable'\n[[fighter]]\nname = 'Fen Hag'\nlike = 'Spearman'";
    let alone = drop_file(&bare(), "ford.toml", &encounter).body;
    assert!(alone.contains("ford.toml, line 1: it lists") && alone.contains("together"), "{alone}");

    let files = [("ford.toml", &*encounter), ("fen.toml", catalogue), ("band.csv", SHEET)];
    for first in 0..files.len() {
        let table = bare();
        for (nth, (name, text)) in files.iter().cycle().skip(first).take(3).enumerate() {
            drop_file(&table, &format!("{name}&part={}&of=3", nth + 1), text);
        }
        assert!(table.fight()["state"]["Hag"].is_object());
        assert!(table.get("/").body.contains("The stat blocks that came with this fight"));
        assert!(imported(&table).is_some_and(|text| text.contains("Ox") && !text.contains("Hag")));
    }
}

#[test]
fn dropped_catalogues_of_one_file_name_are_never_taken_for_each_other() {
    let catalogue = "ruleset = 'stable'\n[[fighter]]\nname = 'Fen Hag'\nlike = 'Spearman'";
    for (listed, dropped, named) in [
        ("'a/x.toml', 'b/x.toml'", ["x.toml", "band.toml"], "b/x.toml"),
        ("'a/x.toml'", ["x.toml", "X.toml"], "X.toml"),
    ] {
        let table = bare();
        let encounter = format!("catalogues = [{listed}]\n{}", example("marta"));
        drop_file(&table, &format!("{}&part=1&of=3", dropped[0]), catalogue);
        drop_file(&table, &format!("{}&part=2&of=3", dropped[1]), catalogue);
        let refusal = drop_file(&table, "ford.toml&part=3&of=3", &encounter);
        assert!(refusal.body.contains(named) && refusal.body.contains("apart"), "{}", refusal.body);
        assert_eq!((refusal.status, imported(&table)), (422, None));
    }
}

#[test]
fn no_file_that_is_dropped_with_others_is_passed_over_in_silence() {
    let table = marta();
    drop_file(&table, "a.toml&part=1&of=2", example("joust"));
    let two = drop_file(&table, "b.toml&part=2&of=2", example("pike-block")).body;
    assert!(two.contains("none of a.toml and b.toml was opened"), "{two}");

    drop_file(&table, "a.csv&part=1&of=3", SHEET);
    assert!(drop_file(&table, "c.csv&part=3&of=3", SHEET).body.contains("none was read"));
    assert_eq!((&table.fight()["title"], imported(&table)), (&json!("Marta's charge"), None));
}

#[test]
fn an_import_that_takes_a_stock_name_says_so_and_changes_no_example() {
    let table = bare();
    let joust = || {
        table.tap("/start/example", &[("name", "joust")]);
        table.get("/export.toml").body
    };
    let before = joust();
    let report = drop_file(&table, "own.csv", "Name,Kind,Soak,Wounds\nKnight,minion,1,1").body;
    assert!(report.contains("Knight in place of the built-in one"), "{report}");
    assert_eq!(joust(), before);
}

#[test]
fn an_error_page_links_to_the_start_screen_only_for_the_gm() {
    let gm = marta();
    let (seat, revoked) = (gm.seat("Ann", &["Marta"]), gm.seat("Bea", &["Spearman"]));
    assert_eq!(gm.send("DELETE /api/seats/2", &[], b"").status, 200);
    for (viewer, path, status, has_link) in [
        (&gm, "/picture/lost.png", 404, true),
        (&seat, "/picture/lost.png", 404, false),
        (&seat, "/play", 405, false),
        (&seat, "/start", 403, false),
        (&revoked, "/seat", 401, false),
        (&revoked, "/assets/lost.js", 404, false),
    ] {
        let page = viewer.get(path);
        assert_eq!(
            (page.status, page.body.contains("href=\"/start\"")),
            (status, has_link),
            "{path}"
        );
    }
}
