//! The story that the GM saves for the players.

use super::AMBUSH;
use crate::client::Table;
use crate::example;

#[test]
fn a_dodge_is_a_dodge_and_a_miss_is_told_once() {
    let gm = Table::with(AMBUSH);
    gm.play("Bow 8 attack Isabeau\n  Isabeau defend: dodge\n  Bow 8 attack: 2 successes\n  Isabeau dodge: 3 successes");
    gm.play("next\nnext\nIsabeau attack Bow 8\n  Isabeau attack: fail");
    assert_eq!(
        gm.get("/story.md").body.split_once("\n## ").unwrap().1,
        "Round 1\n\nBow 8 shoots at Isabeau, but Isabeau dodges.\n\n\
         ## Round 3\n\nIsabeau misses Bow 8.\n\n**The fight goes on.**\n"
    );
}

#[test]
fn someone_who_has_left_stays_in_the_cast_and_one_whose_coming_was_undone_does_not() {
    let gm = Table::with(AMBUSH);
    gm.play("add Bandit side foes\nundo\nremove Bow 8");
    let story = gm.get("/story.md").body;
    assert!(
        story.contains("**foes**: Bow 8 (left the fight)\n")
            && story.contains("Bow 8 leaves the fight."),
        "{story}"
    );
}

#[test]
fn what_follows_the_end_of_the_fight_does_not_change_who_won() {
    let gm = Table::with(example("marta"));
    gm.play("damage Spearman 40\nend fight\nrest");
    let story = gm.get("/story.md").body;
    let end = "**Victory for riders.**\n\n## Afterwards\n\nSpearman is no longer out.\n";
    assert!(story.ends_with(end), "{story}");
    assert!(gm.get("/start").body.contains("Won by riders"));
}

#[test]
fn a_tournament_ends_in_its_champion_even_once_the_bracket_is_put_away() {
    let gm = crate::tournament::lists(&["Ann", "Bea", "Cy"]);
    gm.play("tournament blunted");
    assert!(gm.get("/story.md").body.ends_with("**The tournament goes on.**\n"));
    while gm.script("bout").json()["error"].is_null() {}
    let story = gm.get("/story.md").body;
    let champion = story.split_once(" takes the final").unwrap().0.rsplit(". ").next().unwrap();
    for command in ["note the lists stand", "tournament off"] {
        gm.play(command);
        assert!(gm.get("/story.md").body.ends_with(&format!("**{champion} is the champion.**\n")));
        assert!(gm.get("/start").body.contains(&format!("Tournament won by {champion}")));
    }
}
