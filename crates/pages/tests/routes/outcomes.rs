//! What the screens and the story say of an action is true, and leaves out nothing that matters.

mod properties;
mod story;

use crate::client::Table;
use crate::example;

/// The sentences in which the panel on `page` tells what has just happened.
fn outcome(page: &str) -> String {
    let panel = page.split_once("id=\"panel\"").unwrap().1.split_once("</section>").unwrap().0;
    let outcomes = panel.split("class=\"outcome\">").skip(1);
    let texts: Vec<_> = outcomes.map(|rest| rest.split_once('<').unwrap().0.trim()).collect();
    texts.join(" ")
}

fn told_to_the_gm(encounter: &str, script: &str) -> String {
    let gm = Table::with(encounter);
    gm.play(script);
    outcome(&gm.get("/").body)
}

#[test]
fn a_new_round_is_told_in_words_rather_than_by_its_command() {
    let gm = Table::with(example("marta"));
    gm.play("next");
    let page = gm.get("/").body;
    assert!(page.contains("<p class=\"command\">A new round</p>"), "{page}");
}

const AMBUSH: &str = r#"
ruleset = "dark-ages"
[[fighter]]
name = "Isabeau"
like = "Knight"
side = "party"
rides = "Courser"
[[fighter]]
name = "Bow 8"
like = "Crossbowman"
side = "foes"
at = 2
"#;

const SHOT: &str = "Bow 8 attack Isabeau
  Bow 8 attack: 2 successes
  Bow 8 damage: 5 successes
  Isabeau soak: fail";

#[test]
fn the_harm_comes_before_the_saddle() {
    let told = told_to_the_gm(AMBUSH, &format!("{SHOT}\n  Isabeau seat: 1 success"));
    assert_eq!(told, "Bow 8 hits Isabeau for 5 lethal levels. Isabeau keeps the saddle.");
}

#[test]
fn a_fall_is_told_with_its_own_harm_and_who_went_out() {
    let fall = "Isabeau seat: fail\n  Isabeau fall: 2 successes\n  Isabeau soak: fail";
    assert_eq!(
        told_to_the_gm(AMBUSH, &format!("{SHOT}\n  {fall}")),
        "Bow 8 hits Isabeau for 5 lethal levels. Isabeau is thrown from Courser, takes 2 bashing \
         levels from the fall and is out."
    );
}

#[test]
fn a_player_is_told_of_the_wound_before_she_rolls_to_keep_the_saddle() {
    let gm = Table::with(AMBUSH);
    let seat = gm.seat("Ann", &["Isabeau"]);
    gm.press("Bow 8 attack Isabeau");
    assert_eq!(outcome(&seat.get("/seat").body), "Bow 8 shoots at Isabeau.");
    for answer in ["none", "2 successes", "5 successes", "fail"] {
        gm.press(&format!("answer {answer}"));
    }
    let page = seat.get("/seat").body;
    assert_eq!(outcome(&page), "Bow 8 hits Isabeau for 5 lethal levels.");
    assert!(page.contains("Keep the saddle") && page.contains("the damage before soak"));
}

#[test]
fn a_player_keeps_the_account_of_a_fighter_and_a_horse_that_have_left() {
    let gm = Table::with(AMBUSH);
    let [seat, foe] =
        [("Ann", "Isabeau"), ("Bob", "Bow 8")].map(|(name, one)| gm.seat(name, &[one]));
    gm.play(&format!("{SHOT}\n  Isabeau seat: 1 success"));
    gm.play("set Courser bashing 2\nremove Isabeau\nremove Courser");
    for told in ["hits Isabeau for 5 lethal levels", "Courser takes 2 bashing levels"] {
        assert!(seat.get("/seat").body.contains(told), "{told}");
        assert!(!foe.get("/seat").body.contains(told), "{told}");
    }
}

#[test]
fn a_parry_is_told_to_those_who_may_know_of_it() {
    let gm = Table::with(
        "ruleset = 'stable'
        [[fighter]]\nname = 'Ysolde'\nlike = 'Knight'\nside = 'patrol'\ntalents = ['Parry 2']
        weapons = ['Sword']
        [[fighter]]\nname = 'Gaunt'\nlike = 'Spearman'\nside = 'raiders'\nengaged = 'Ysolde'",
    );
    let foe = gm.seat("Bob", &["Gaunt"]);
    gm.play("Gaunt attack Ysolde\n  Gaunt attack: 1 success\n  Ysolde parry: yes");
    let told = outcome(&gm.get("/").body);
    assert!(told.ends_with("Ysolde uses Parry and takes 3 Strain from the effort."), "{told}");
    assert_eq!(outcome(&foe.get("/seat").body), "Gaunt hits Ysolde.");
}

#[test]
fn the_rest_before_a_bout_is_told_before_its_blows() {
    for (ruleset, harm, healed) in
        [("stable", "wounds", "3 Wounds"), ("dark-ages", "lethal", "3 lethal levels")]
    {
        let knight = |name| {
            format!(
                "[[fighter]]\nname = '{name}'\nlike = 'Knight'\nside = '{name}'\nrides = 'Destrier'\n"
            )
        };
        let encounter =
            format!("ruleset = '{ruleset}'\n{}", ["Ann", "Bea", "Cy", "Di"].map(knight).concat());
        let script = format!("tournament\nbout to Ann\nbout to Bea\nset Ann {harm} 3\nbout");
        let told = told_to_the_gm(&encounter, &script);
        let (rest, blow) = (told.find(&format!("heals {healed}")), told.find(" hits "));
        assert!(rest.is_some() && blow.is_none_or(|blow| rest < Some(blow)), "{told}");
    }
}

#[test]
fn a_semicolon_in_a_maneuvers_text_joins_no_deed() {
    let gm = Table::with(example("marta"));
    gm.play("Marta maneuver shouts; Spearman stand");
    assert!(gm.get("/log.md").body.contains("shouts; Spearman stand"));
}

#[test]
fn a_player_is_told_when_the_gm_changes_what_she_has_left() {
    let gm = Table::with(AMBUSH);
    let [seat, foe] =
        [("Ann", "Isabeau"), ("Bob", "Bow 8")].map(|(name, one)| gm.seat(name, &[one]));
    gm.play("set Isabeau willpower_left 1");
    assert_eq!(outcome(&seat.get("/seat").body), "Isabeau's Willpower left is now 1.");
    assert_eq!(outcome(&foe.get("/seat").body), "");
}

#[test]
fn a_group_is_plural() {
    let encounter = "ruleset = 'stable'
        [[fighter]]\nname = 'Red riders'\nlike = 'Raiders'\nside = 'red'\nengaged = 'Tom'
        [[fighter]]\nname = 'Tom'\nlike = 'Swordsman'\nside = 'blue'";
    let gm = Table::with(encounter);
    gm.play("Red riders attack Tom\n  Red riders attack: 1 failure");
    let page = gm.get("/").body;
    assert_eq!(outcome(&page), "Red riders miss Tom.");
    assert!(page.contains("Red riders attack Tom") && !page.contains("Red riders attacks"));
}

#[test]
fn a_parry_stands_between_the_damage_and_the_wounds() {
    let gm = Table::with(example("marta"));
    gm.play("set Marta talents Parry 2\nset Spearman engaged Marta");
    let played =
        gm.play("Spearman attack Marta\n  Spearman attack: 4 successes\n  Marta parry: yes");
    let lines = played["steps"][0]["checks"][0]["ledger"].as_array().unwrap().iter();
    let lines = lines.filter(|line| line["outcome"] == true).map(|line| &line["text"]);
    let numbers: Vec<i32> = lines
        .flat_map(|text| {
            text.as_str().unwrap().split([' ', ',']).filter_map(|word| word.parse().ok())
        })
        .collect();
    let [damage, _successes, parry, _rank, _strain, wounds, soak] = numbers[..] else {
        panic!("{played}")
    };
    assert!(parry < 0 && wounds > 0);
    assert_eq!(damage + parry - soak, wounds);
}

#[test]
fn an_auto_is_told_with_its_harm() {
    let gm = Table::with(AMBUSH);
    gm.play("set Isabeau armour 0\nset Isabeau lethal 6\nset Bow 8 dexterity 10\nauto foes quick");
    let told = outcome(&gm.get("/").body);
    assert!(told.starts_with("Bow 8 hits Isabeau for ") && told.contains("Isabeau is "), "{told}");
}

#[test]
fn a_fight_that_was_saved_without_events_is_told_from_its_record() {
    let gm = crate::bare();
    gm.write("fights/old.jsonl", include_str!("../data/release/untold.jsonl"));
    gm.tap("/start/resume", &[("file", "old.jsonl")]);
    let story = gm.get("/story.md").body;
    assert!(story.contains("Bow 8 attacks Isabeau, but Isabeau dodges."), "{story}");
    assert_eq!(story.matches("misses").count(), 1, "{story}");
    let seat = gm.seat("Ann", &["Isabeau"]);
    assert_eq!(
        outcome(&seat.get("/seat").body),
        "Bow 8 hits Isabeau. Isabeau takes 5 lethal levels. Isabeau keeps the saddle."
    );
    assert!(
        gm.get("/")
            .body
            .contains("<p class=\"warning\">Bow 8 acts before Isabeau, out of order <button")
    );
}
