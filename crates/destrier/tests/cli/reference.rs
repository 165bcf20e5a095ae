use serde_json::{Value, json};

use crate::desk::Desk;

fn column(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn rules_are_found_by_name_or_group_in_either_ruleset() {
    let desk = Desk::new();
    let found = |arguments: &str, key| {
        column(&desk.run(&format!("rules {arguments} --json")).exits(0).json()["rules"], key)
    };
    assert_eq!(found("Charge.Shy", "name"), ["charge.shy"]);
    assert_eq!(found("joust.pass", "ruleset"), ["stable", "dark-ages"]);
    assert_eq!(found("joust.pass --ruleset dark-ages", "ruleset"), ["dark-ages"]);
    let group = found("charge --ruleset stable", "name");
    assert!(group.len() > 3 && group.iter().all(|name| name.starts_with("charge")));

    let list = desk.run("rules").exits(0).out;
    assert!(found("", "name").iter().all(|name| list.contains(name)));
    let text = desk.run("rules charge").exits(0).prints(&["charge.shy"]).out;
    assert!(text.lines().chain(list.lines()).all(|line| line.chars().count() <= 80));
    desk.run("rules chrage.shy").exits(2).complains(&["did you mean `charge.shy`?"]);
}

#[test]
fn the_catalogue_has_the_gms_own_entries_and_prints_them_to_paste() {
    let desk = Desk::new();
    desk.write(
        "data/mine.toml",
        "ruleset = 'stable'\n[[weapon]]\nname = 'Old Fork'\nlike = 'Sabre'\nassumed = ['damage']",
    );
    desk.run("catalogue --ruleset stable").exits(0).prints(&[
        "Sabre",
        "Old Fork",
        "Light Warhorse",
    ]);
    assert_eq!(
        column(&desk.run("catalogue old fork --json").exits(0).json()["entries"], "table"),
        ["weapon"]
    );

    desk.write(
        "pasted.toml",
        "ruleset = 'stable'\n".to_owned() + &desk.run("catalogue Old Fork").exits(0).out,
    );
    desk.run("check pasted.toml").exits(0).prints(&[
        "valid catalogue",
        "1 weapon",
        "Assumed",
        "Old Fork damage",
    ]);
    assert_eq!(
        desk.run("check pasted.toml --json").json()["assumed"],
        json!([{ "name": "Old Fork", "keys": ["damage"] }])
    );
}

#[test]
fn every_example_prints_a_sound_file_and_plays_the_opening_that_it_suggests() {
    let desk = Desk::new();
    let examples = &desk.run("examples --json").exits(0).json()["examples"];
    for (name, opening) in column(examples, "name").into_iter().zip(column(examples, "opening")) {
        desk.run("examples").exits(0).prints(&[&name]);
        desk.write("copy.toml", desk.run(&format!("examples {name}")).exits(0).out);
        assert_eq!(desk.run("check copy.toml --json").exits(0).json()["kind"], "encounter");
        desk.run(&format!("play {name}")).exits(0).prints(&["Try", &opening]);
        desk.feed("run copy.toml --script - --seed 1", opening).exits(0);
    }
}

#[test]
fn a_starter_file_is_sound_and_takes_a_made_up_horse() {
    let desk = Desk::new();
    let horse = desk.run("horse --seed 4").exits(0).out;
    let name = desk.run("horse --seed 4 --json").exits(0).json()["name"].clone();
    for ruleset in ["stable", "dark-ages"] {
        desk.run(&format!("new {ruleset}.toml --ruleset {ruleset}"))
            .exits(0)
            .prints(&["destrier play"]);
        let starter = desk.run(&format!("new --ruleset {ruleset}")).exits(0).out;
        assert_eq!(desk.read(&format!("{ruleset}.toml")), starter);
        desk.write("mounted.toml", format!("{starter}\n{horse}"));
        let summary = desk.run("check mounted.toml --json").exits(0).json();
        assert_eq!(summary["ruleset"], ruleset);
        assert!(summary["mounts"].as_array().unwrap().contains(&name));
    }
}

#[test]
fn the_program_describes_itself() {
    let desk = Desk::new();
    assert_eq!(desk.run("schema").exits(0).json()["required"], json!(["ruleset"]));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        desk.run(&format!("completions {shell}")).exits(0).prints(&["destrier", "simulate"]);
    }
    desk.run("--help").exits(0).prints(&["play", "odds"]);
    desk.run("--version").exits(0).prints(&[env!("CARGO_PKG_VERSION")]);
}

#[test]
fn a_print_replaces_an_earlier_one_and_nothing_else() {
    let desk = Desk::new();
    desk.run("print marta --out cards.html").exits(0);
    desk.run("print night-ambush --out cards.html").exits(0);
    assert!(desk.read("cards.html").contains("Radu"));
    assert_eq!(desk.run("print night-ambush").exits(0).out.trim(), desk.read("cards.html").trim());
    desk.run("print marta --out cards.pdf").exits(2).complains(&["writes HTML"]);
    desk.write("mine.toml", "ruleset = 'stable'");
    desk.write("page.html", desk.read("cards.html").replace(" · destrier", ""));
    desk.run("print marta --out page.html").exits(2).complains(&["already there"]);
    desk.run("print marta --out mine.toml").exits(2).complains(&["already there"]);
    assert_eq!(desk.read("mine.toml"), "ruleset = 'stable'");
}
