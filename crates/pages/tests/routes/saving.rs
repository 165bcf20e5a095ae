//! The table and its files: restarts, lost files and damaged ones.

use std::path::Path;

use destrier_referee::Home;
use destrier_session::{MemoryStore, Store, StoredFile};

use crate::client::{Answer, Table};
use crate::{bare, example, marta};

pub const FILE: &str = "fights/martas-charge-1.jsonl";

/// Presses the button of the notice that came with `answer`.
pub fn accept(table: &Table, answer: &Answer) {
    let notice = answer.body.split_once("id=\"notice\"").unwrap().1;
    let route = notice.split_once("data-post=\"").unwrap().1.split('"').next().unwrap();
    assert_eq!(table.post(route, "").status, 200);
}

#[test]
fn an_unplayed_fight_leaves_no_file() {
    let table = marta();
    let files =
        || ["/data/fights", "/data/table"].map(|folder| table.store.names(Path::new(folder)));
    let before = files();
    table.get("/panel?who=Marta&target=Spearman");
    assert_eq!(table.tap("/play", &[("command", "Marta attack Spearman")]).status, 422);
    table.tap("/start/example", &[("name", "joust")]);
    assert_eq!(files(), before);
}

#[test]
fn a_tab_whose_fight_has_left_the_table_is_told_and_offered_it() {
    for next in [Some(example("marta")), None] {
        let table = marta();
        let revision = table.play("next")["revision"].clone();
        let refresh = format!("GET /?revision={revision}");
        assert!(!table.send(&refresh, &["X-Parts: 1"], b"").body.contains("Go back"));
        let table = table.restart(next);
        let told = table.send(&refresh, &["X-Parts: 1"], b"");
        assert!(told.body.contains("Go back to Marta's charge"), "{}", told.body);
        accept(&table, &told);
        assert_eq!(table.fight()["revision"], revision);
    }
}

#[test]
fn so_is_one_that_taps_before_it_has_heard() {
    let table = marta();
    let tap = format!("command=next&revision={}", table.play("next")["revision"]);
    let table = table.restart(Some(example("joust")));
    let told = table.post("/play", &tap);
    assert_eq!(told.status, 409);
    accept(&table, &told);
    assert_eq!(table.fight()["round"], 2);
}

#[test]
fn the_players_are_told_too_but_are_offered_nothing() {
    for (next, news) in
        [(Some(example("joust")), "open now: The lists."), (None, "No fight is open now")]
    {
        let table = marta();
        let revision = table.play("next")["revision"].clone();
        table.seat("Ann", &["Marta"]);
        let token = table.get("/api/seats").json()[0]["token"].as_str().unwrap().to_owned();
        let pages = |table: &Table| {
            ["seat", "players"].map(|page| {
                table.by_token(&token).get(&format!("/{page}?revision={revision}")).body
            })
        };
        for page in pages(&table) {
            assert!(
                page.contains(&format!("data-revision=\"{revision}\"")) && !page.contains(news)
            );
        }
        let table = table.restart(next);
        let tap = table
            .by_token(&token)
            .post("/play", &format!("command=Marta+pass&revision={revision}"));
        assert_eq!(tap.status, if next.is_some() { 409 } else { 404 });
        for page in pages(&table).into_iter().chain(next.map(|_| tap.body)) {
            assert!(page.contains(news) && !page.contains("/start/resume"), "{page}");
        }
    }
}

#[test]
fn a_fights_settings_and_its_revision_outlast_a_move_of_the_data_folder() {
    let table = marta();
    table.tap("/share", &[("side", "riders"), ("shown", "true")]);
    let (revision, moved) = (table.play("next")["revision"].clone(), MemoryStore::default());
    for file in table.store.take_changes() {
        let path = Path::new("/moved").join(file.path.strip_prefix("/data").unwrap());
        moved.take_in(StoredFile { path, ..file });
    }
    let table = Table::at_home(Home::new(moved.clone(), Some("/moved".into())), moved, None);
    table.post("/start/resume", "file=martas-charge-1.jsonl");
    assert!(table.get("/players").body.contains("Wounds"));
    assert_eq!(table.fight()["revision"], revision);
}

/// Data folders hold these numbers.
#[test]
fn the_way_that_fights_are_numbered_never_changes() {
    let table = crate::release::upgraded();
    crate::release::resume(&table, "the-mill-1.jsonl");
    assert!(table.read("table/settings-73057196.json").unwrap().contains(":936604283"));
}

#[test]
fn when_its_file_is_replaced_the_table_says_where_the_fight_goes_on() {
    let table = marta();
    table.tap("/share", &[("side", "riders"), ("shown", "true")]);
    let older = table.read(FILE).unwrap();
    let before = table.play("next")["revision"].clone();
    table.write(FILE, &older);
    assert!(table.tap("/play", &[("command", "next")]).body.contains("martas-charge-1-2.jsonl"));
    assert!(!table.get(&format!("/?revision={before}")).body.contains("Another fight is"));
    table.write("fights/martas-charge-1-2.jsonl", "");
    let played = table.play("next");
    assert!(played["notices"][0].as_str().unwrap().contains("martas-charge-1-2-2.jsonl"));

    let table = table.restart(None);
    table.tap("/start/resume", &[("file", "martas-charge-1-2-2.jsonl")]);
    assert_eq!(table.fight()["revision"], played["revision"]);
    assert!(table.get("/players").body.contains("Wounds"));
}

#[test]
fn a_fight_that_leaves_the_table_is_in_a_file() {
    let table = marta();
    table.play("next");
    let whole = table.read(FILE);
    table.write(FILE, "");
    table.tap("/start/example", &[("name", "joust")]);
    assert_eq!(table.read("fights/martas-charge-1-2.jsonl"), whole);
    assert!(table.get("/").body.contains("martas-charge-1-2.jsonl"));
}

#[test]
fn a_damaged_fight_is_recovered_by_a_button_whether_picked_or_dropped() {
    let table = marta();
    table.play("next\nnote second\nnext");
    let damaged = table.read(FILE).unwrap().replace("second", "sec0nd");
    let (picked, dropped) = (table.restart(None), bare());
    picked.write(FILE, &damaged);
    accept(&picked, &picked.tap("/start/resume", &[("file", "martas-charge-1.jsonl")]));
    accept(&dropped, &dropped.send("POST /file?name=f.jsonl", &["X-Parts: 1"], damaged.as_bytes()));
    assert_eq!(picked.read(FILE), Some(damaged));
    for table in [picked, dropped] {
        assert_eq!(table.play("next")["round"], 3);
    }
}
