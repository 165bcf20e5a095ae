//! The line of help that leads a newcomer to a first charge, and then to the builder.

use crate::client::Table;
use crate::{bare, marta};

const WELCOME: &str = "New here?";

fn begun(example: &str) -> Table {
    let table = bare();
    assert_eq!(table.post(&format!("/guide/begin?name={example}"), "").status, 200);
    table
}

/// Returns the words of the line of help in `page`, without their tags.
fn help_in(page: &str) -> Option<String> {
    let line = page.split_once("id=\"guide\"")?.1.split_once("</p>")?.0;
    Some(line.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect())
}

fn help(table: &Table, path: &str) -> Option<String> {
    help_in(&table.get(path).body)
}

#[test]
fn an_empty_data_folder_is_offered_a_first_fight_in_each_game() {
    let page = bare().get("/").body;
    assert!(page.contains(WELCOME));
    for book in destrier_referee::books() {
        assert_eq!(page.matches(&format!("Try {}", book.title)).count(), 1, "{}", book.title);
    }
}

#[test]
fn the_line_names_each_tap_of_a_charge_and_then_the_builder() {
    for (example, rider, foe) in
        [("horse-archers", "Ensign", "Saran"), ("wood-ambush", "Maud", "Hob")]
    {
        let table = begun(example);
        let says = |path: &str, words: &str| {
            let line = help(&table, path).unwrap();
            assert!(line.contains(words), "{line}");
        };
        says("/", &format!("tap {rider} on the map"));
        says(&format!("/panel?who={rider}"), &format!("such as {foe}."));
        says(&format!("/panel?who={rider}&target={foe}"), "Tap Charge with Lance.");
        table.press(&format!("{rider} charge {foe}"));
        says("/", "Tap Roll the rest");
        let page = table.press("roll all");
        assert!(help_in(&page).unwrap().contains("Build a fight of your own"));
        let ruleset = &table.fight()["ruleset"];
        assert!(page.contains(&format!("href=\"/build?ruleset={}\"", ruleset.as_str().unwrap())));

        table.press("undo");
        assert_eq!(help(&table, "/"), None);
        assert!(!table.get("/start").body.contains(WELCOME));
    }
}

#[test]
fn the_line_leads_back_from_a_fighter_or_a_foe_that_allows_no_charge() {
    let table = begun("wood-ambush");
    assert!(help(&table, "/panel?who=Hob").unwrap().contains("Tap Hob again"));
    let line = help(&table, "/panel?who=Maud&target=Renard").unwrap();
    assert!(line.contains("Maud can't charge Renard"), "{line}");
}

#[test]
fn the_line_outlasts_a_new_page_and_a_restart_and_is_only_the_gms() {
    let table = begun("wood-ambush").on_the_next_page();
    assert!(help(&table, "/").is_some());
    let seat = table.seat("Ann", &["Maud"]);
    assert!(seat.get("/seat").body.contains("id=\"panel\""));
    assert_eq!([help(&seat, "/seat"), help(&table, "/players")], [None, None]);
    assert_eq!(seat.post("/guide/end", "").status, 403);
    drop(seat);

    table.press("note the first step saves it");
    let table = table.restart(None);
    table.post("/start/resume?file=ambush-in-ashdown-wood-1.jsonl", "");
    assert!(help(&table, "/").unwrap().contains("first charge"));
}

#[test]
fn a_gm_who_has_fights_gets_no_help() {
    let table = marta();
    table.press("next");
    assert!(!table.get("/start").body.contains(WELCOME));
    table.post("/start/delete?file=martas-charge-1.jsonl", "");
    assert!(!table.get("/start").body.contains(WELCOME));
    assert_eq!(table.post("/guide/begin?name=toll-bridge", "").status, 200);
    assert_eq!((help(&table, "/"), table.read("table/guide.json")), (None, None));
}

#[test]
fn hiding_the_line_ends_it_for_good() {
    let table = begun("toll-bridge");
    let panel = table.post("/guide/end", "").body;
    assert!(panel.contains("Who acts?") && help_in(&panel).is_none());
    table.post("/guide/begin?name=wood-ambush", "");
    assert_eq!(help(&table, "/"), None);
}

#[test]
fn a_fight_that_ends_without_a_charge_leads_to_the_builder_until_another_begins() {
    let table = begun("marta");
    assert!(help_in(&table.press("end fight")).unwrap().contains("Build a fight"));
    table.post("/start/example?name=marta", "");
    assert_eq!(help_in(&table.press("end fight")), None);
}

#[test]
fn every_example_can_be_a_first_fight() {
    for (_, example) in destrier_referee::examples() {
        let table = begun(example.name);
        let Some(line) = help(&table, "/") else { continue };
        let rider = line.split_once(", tap ").unwrap().1.strip_suffix(" on the map.").unwrap();
        let next = help(&table, &format!("/panel?who={}", rider.replace(' ', "+"))).unwrap();
        assert!(next.starts_with("Now tap a foe"), "{}: {next}", example.name);
    }
}
