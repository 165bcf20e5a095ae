//! The GM's calls, stunts and the chase, at the table.

use crate::client::Table;
use crate::{example, marta};

#[test]
fn a_riders_panel_has_the_gms_calls_and_a_seats_has_none() {
    let table = marta();
    let panel = table.get("/panel?who=Marta").body;
    assert!(
        ["Falls", "Roll to keep the saddle", "Roll for control"]
            .iter()
            .all(|call| panel.contains(call))
    );
    assert!(panel.contains("/play?command=unhorse+Marta"));
    assert!(!table.seat("Ann", &["Marta"]).get("/panel?who=Marta").body.contains("unhorse"));
}

#[test]
fn a_stunt_is_listed_after_the_attacks_and_only_where_it_is_possible() {
    let table = marta();
    let plans = || table.get("/plans?who=Spearman&target=Marta").body;
    table.play("set Spearman at 9");
    assert!(!plans().contains("Stunts"));
    table.play("set Spearman engaged Marta");
    let plans = plans();
    let (attacks, stunts) = plans.split_once("Stunts").unwrap();
    assert!(attacks.contains("to hit") && !attacks.contains("drag"));
    assert!(stunts.contains("drag") && stunts.contains("to succeed"));
}

#[test]
fn the_gm_sees_a_chase_with_its_odds_and_the_players_only_its_gaps_once_he_runs() {
    for name in ["gate-run", "abbey-chase"] {
        let table = Table::with(example(name));
        let chase = table.fight()["chases"][0].clone();
        let (fugitive, pursuer) = (chase["fugitive"].as_str().unwrap(), &chase["pursuers"][0]);
        let page = table.get("/").body;
        assert!(
            page.contains(pursuer["gap"].as_str().unwrap()) && page.contains("data-rest=\"/chase?")
        );
        let odds = table.get("/chase").body;
        assert!(odds.contains("to catch up") && odds.contains("to get away"), "{odds}");

        let seat = table.seat("Ann", &[pursuer["name"].as_str().unwrap()]);
        assert!(!seat.get("/seat").body.contains("id=\"chase\""));
        table.play(&format!("\"{fugitive}\" move away from {}", pursuer["name"]));
        let page = seat.get("/seat").body;
        assert!(page.contains("id=\"chase\"") && !page.contains("/chase?"));
        assert_eq!(seat.get("/chase").status, 403);

        table.play(&format!("force \"{fugitive}\" escape"));
        assert!(
            table.get("/").body.contains("Got away")
                && table.get("/story.md").body.contains("(got away)")
        );
    }
}
