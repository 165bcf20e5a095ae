//! Reading and searching the rules.

use crate::client::Table;
use crate::{bare, example};

#[test]
fn all_the_rules_are_read_with_no_fight_open() {
    let table = bare();
    assert!(table.get("/rules").body.contains("lance.breaks"));
    for book in destrier_referee::books() {
        let page = table.get(&format!("/rules?ruleset={}", book.name)).body;
        assert!(book.rules().all(|rule| page.contains(&format!("id=\"{}\"", rule.name))));
        assert!(!page.contains("Back to the fight"));
    }
    assert_eq!(table.get("/rules?ruleset=chess").status, 422);
}

#[test]
fn an_open_fight_has_its_own_rules_first() {
    let table = Table::with(example("coterie"));
    assert!(table.get("/rules").body.contains("ride.cap"));
    assert!(table.get("/rule?name=seat.harness&ruleset=stable").body.contains("flight harness"));
}

#[test]
fn a_search_keeps_the_rules_that_have_all_its_words() {
    let table = bare();
    let found = table.post("/rules?ruleset=stable", "q=HOWDAH+shields").body;
    assert!(found.contains("id=\"platform.cover\"") && found.matches("<article").count() == 1);
    assert!(table.get("/rules?q=%3Cdragon%3E").body.contains("No rule of"));
}

#[test]
fn a_rule_leads_to_those_that_it_names_and_those_that_name_it() {
    let table = bare();
    let leads = |from: &str, to: &str| {
        let dialog = table.get(&format!("/rule?ruleset=stable&name={from}")).body;
        dialog.contains(&format!("data-get=\"/rule?ruleset=stable&amp;name={to}\""))
    };
    assert!(leads("collapse.fall", "fall.table") && leads("fall.table", "collapse.fall"));
    assert!(!leads("fall.table", "lance.breaks"));
}

#[test]
fn a_search_finds_the_same_rules_in_british_and_american_spelling() {
    let table = bare();
    let found = |word: &str| table.post("/rules?ruleset=stable", &format!("q={word}")).body;
    for [british, american] in
        [["armour", "armor"], ["defence", "defense"], ["manoeuvre", "maneuver"]]
    {
        assert!(found(british).contains("<article"), "{british}");
        assert_eq!(found(british), found(american), "{british}");
    }
}
