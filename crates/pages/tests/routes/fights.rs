//! The start screen's list of saved fights.

use std::path::Path;

use destrier_referee::{Home, Opening, Saving};
use destrier_session::Store;

use crate::client::Table;
use crate::{bare, example, marta};

const FILE: &str = "martas-charge-1.jsonl";

/// The files of the fights that a page lists, in its order.
fn listed(table: &Table, query: &str) -> Vec<String> {
    let page = table.get(&format!("/start?{query}")).body;
    let file = |row: &str| Some(row.split_once("file=")?.1.split(['"', '&']).next()?.to_owned());
    page.split("<li class=\"saved").skip(1).filter_map(file).collect()
}

/// A table with so many copies of one fight, of which `0.jsonl` is the oldest.
fn with_copies(count: usize) -> Table {
    let (played, table) = (marta(), bare());
    played.play("next");
    let saved = played.read(&format!("fights/{FILE}")).unwrap();
    (0..count).for_each(|number| table.write(&format!("fights/{number}.jsonl"), &saved));
    table
}

/// Plays on as the terminal does, behind the table's back.
fn play_elsewhere(table: &Table, file: &str) {
    let home = Home::new(table.store.clone(), Some("/data".into()));
    let opening = Opening { home, saving: Saving::InPlace, seed: None };
    let mut game = opening.file(&Path::new("/data/fights").join(file)).unwrap().game;
    table.get("/start");
    game.obey(&destrier_notation::Instruction::new("next"), Default::default()).unwrap();
}

#[test]
fn a_fight_is_listed_with_who_fought_its_round_its_date_and_its_result() {
    let table = marta();
    for (script, told) in [
        ("next", &["Marta against Spearman", "Round 2", "Unfinished", "01 Jan 1970"][..]),
        ("end fight", &["Ended with no winner"]),
        ("damage Spearman 99", &["Won by riders"]),
        ("remove Spearman", &["Marta against Spearman", "Won by riders"]),
        ("set Marta wounds 99", &["No one left standing"]),
        ("undo\nundo\nundo\nundo", &["Unfinished"]),
    ] {
        table.play(script);
        let page = table.get("/start").body;
        told.iter().for_each(|words| assert!(page.contains(words), "{script}: {words}"));
    }
}

#[test]
fn a_tournament_is_listed_with_its_champion() {
    let table = Table::with(example("joust"));
    table.play("add Knight as Kay side guests riding \"Heavy Warhorse\"\ntournament");
    assert!(table.get("/start").body.contains("Tournament under way"));
    table.play("bout\nbout");
    assert_eq!(listed(&table, "q=tournament+won").len(), 1);
}

#[test]
fn every_fight_is_on_one_page_or_another_and_the_oldest_opens() {
    let table = with_copies(40);
    table.write("fights/notes.jsonl", "{}");
    let pages = ["", "from=6", "from=36"].map(|query| listed(&table, query));
    let all: Vec<_> = (0..40).rev().map(|number| format!("{number}.jsonl")).collect();
    assert_eq!(pages.concat(), all);
    assert!(table.get("/start?from=6").body.contains("/start?from=36\">Older"));
    assert!(!table.get("/start?from=36").body.contains("Older"));
    table.post("/start/resume", "file=0.jsonl");
    assert_eq!(table.fight()["round"], 2);
}

#[test]
fn a_search_finds_titles_rulesets_fighters_horses_latecomers_and_results() {
    let table = marta();
    table.play("add Knight as Éowyn side riders\ndamage Spearman 99");
    let table = table.restart(Some(example("coterie")));
    table.play("next");
    for words in ["MARTA%27S", "stable", "spear+%C3%A9owyn", "won+riders"] {
        assert_eq!(listed(&table, &format!("q={words}")), [FILE], "{words}");
    }
    assert_eq!(listed(&table, "q=vesper"), ["the-coterie-on-the-road-1.jsonl"]);
    assert!(table.post("/start/search", "q=vesper+marta").body.contains("No fight here"));
}

#[test]
fn renaming_changes_no_file_and_loses_no_setting_and_can_be_undone() {
    let table = marta();
    table.tap("/share", &[("side", "riders"), ("shown", "true")]);
    let revision = table.play("next")["revision"].clone();
    let saved = table.read(&format!("fights/{FILE}"));
    let renamed = table.tap("/start/rename", &[("file", FILE), ("name", "The <b>ford</b>")]);
    assert!(renamed.body.contains("The &lt;b&gt;ford"));
    assert_eq!(table.fight()["title"], "The <b>ford</b>");
    assert_eq!(table.read(&format!("fights/{FILE}")), saved);

    let table = table.restart(None);
    assert_eq!(listed(&table, "q=ford"), [FILE]);
    table.tap("/start/resume", &[("file", FILE)]);
    assert_eq!(table.fight()["revision"], revision);
    assert!(table.get("/players").body.contains("Wounds"));
    let again = table.tap("/start/rename", &[("file", FILE), ("name", "Oops")]);
    let undo = again.body.rsplit_once("data-post=\"").unwrap().1.split('"').next().unwrap();
    table.post(&undo.replace("&amp;", "&"), "");
    assert_eq!(table.fight()["title"], "The <b>ford</b>");
    table.tap("/start/rename", &[("file", FILE), ("name", "")]);
    assert_eq!(table.fight()["title"], "Marta's charge");
    assert_eq!(
        table.tap("/start/rename", &[("file", FILE), ("name", &"n".repeat(121))]).status,
        422
    );
}

#[test]
fn a_deleted_fight_leaves_the_table_and_comes_back_from_the_bin_as_it_was() {
    let table = marta();
    table.tap("/share", &[("side", "riders"), ("shown", "true")]);
    let revision = table.play("next")["revision"].clone();
    assert!(table.tap("/start/delete", &[("file", FILE)]).body.contains("The bin (1)"));
    assert_eq!(table.get("/api/fight").status, 404);

    let table = table.restart(Some(example("marta")));
    table.play("next\nnext");
    assert_eq!(listed(&table, "q=marta"), ["martas-charge-2.jsonl"]);
    assert_eq!(listed(&table, "bin=1"), [FILE]);
    table.tap("/start/undelete", &[("file", FILE)]);
    assert_eq!(listed(&table, ""), ["martas-charge-2.jsonl", FILE]);
    table.tap("/start/resume", &[("file", FILE)]);
    assert_eq!(table.fight()["revision"], revision);
    assert!(table.get("/players").body.contains("Wounds"));
}

#[test]
fn a_new_fight_owes_nothing_to_one_that_had_its_file_name() {
    let table = bare();
    table.write("fights/labels.json", &format!(r#"{{"{FILE}":{{"name":"Old","binned":true}}}}"#));
    table.tap("/start/example", &[("name", "marta")]);
    table.play("next");
    assert_eq!(listed(&table, ""), [FILE]);
    assert!(listed(&table, "q=old").is_empty());
}

#[test]
fn a_fight_that_is_played_elsewhere_comes_first_however_old_or_binned() {
    let table = with_copies(320);
    table.post("/start/delete", "file=1.jsonl");
    for file in ["0.jsonl", "1.jsonl"] {
        play_elsewhere(&table, file);
        assert_eq!(listed(&table, "")[0], file);
    }
    assert!(table.get("/start").body.contains("Round 3"));
}

#[test]
fn a_spoilt_index_or_fight_hides_nothing() {
    let table = with_copies(2);
    table.get("/start");
    let index = table.read("fights/.index").unwrap();
    for spoilt in [index.replace("round", "\t"), index[..index.len() / 2].to_owned(), "x".into()] {
        table.write("fights/.index", &spoilt);
        assert_eq!(listed(&table, ""), ["1.jsonl", "0.jsonl"]);
    }
    let saved = table.read("fights/0.jsonl").unwrap();
    table.write("fights/0.jsonl", &saved.replace("new_round", "old_round"));
    table.write("fights/1.jsonl", &saved.replace("Marta", "Morta"));
    let page = table.get("/start").body;
    assert!(page.contains("Damaged") && page.contains("It can't be read"));
}

#[test]
fn a_request_names_no_file_but_a_saved_fight() {
    let table = with_copies(1);
    table.write("other.jsonl", &table.read("fights/0.jsonl").unwrap());
    for route in ["resume", "rename", "delete", "undelete"] {
        for file in ["../other.jsonl", "/data/other.jsonl", "labels.json", ".index", "9.jsonl"] {
            assert_eq!(table.post(&format!("/start/{route}"), &format!("file={file}")).status, 422);
        }
    }
    assert!(!table.store.has(Path::new("/data/fights/labels.json")));
}

#[test]
fn a_search_ignores_accents_in_fighters_and_in_a_fights_name() {
    let table = marta();
    table.play("add Knight as Agnès side riders");
    table.tap("/start/rename", &[("file", FILE), ("name", "Le gué")]);
    for words in ["agnes", "AGN%C3%88S", "gue", "m%C3%A1rta"] {
        assert_eq!(listed(&table, &format!("q={words}")), [FILE], "{words}");
    }
}

#[test]
fn the_open_fight_is_listed_once_both_before_and_after_its_first_action() {
    let table = marta();
    let unplayed = "class=\"tile unplayed\" href=\"/\"><b>Marta's charge</b>";
    assert!(table.get("/start").body.contains(unplayed));
    assert!(!table.get("/start?bin=1").body.contains(unplayed));
    table.play("next");
    assert!(!table.get("/start").body.contains(unplayed));
    assert_eq!(listed(&table, ""), [FILE]);
}

#[test]
fn a_fight_that_is_started_in_the_builder_stays_listed_without_being_played() {
    let table = bare();
    table.post("/build/example", "name=marta");
    table.post("/build/start", "");
    table.post("/start/example", "name=joust");
    let table = table.restart(None);
    assert_eq!(listed(&table, ""), [FILE]);
    table.post("/start/resume", &format!("file={FILE}"));
    assert_eq!(table.play("next")["round"], 2);
}
