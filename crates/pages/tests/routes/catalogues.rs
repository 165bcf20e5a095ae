//! Which files of the data folder count as catalogues, and what is said of one that is broken.

use crate::client::Answer;
use crate::{bare, example};

const SOUND: &str = "ruleset = 'stable'

[[fighter]]
name = 'Knight'
like = 'Knight'

[[fighter]]
name = 'Ann'
like = 'Knight'
";

fn fight_begun_with(file: &str, text: &str) -> Answer {
    let table = bare();
    table.write(file, text);
    table.post("/start/example", "name=marta")
}

#[test]
fn an_error_in_a_catalogue_is_told_with_its_file_and_its_line() {
    let slips = [
        (format!("{SOUND}side = 'us'"), 10),
        (format!("{SOUND}rides = 'Destrier'"), 10),
        (format!("{SOUND}At = 2"), 10),
        (format!("{SOUND}side = 'us'\nsaok = 3"), 11),
        (SOUND.replace("ruleset", "rulset"), 1),
        (SOUND.replace("stable", "stabel"), 1),
        (SOUND.replace("ruleset = 'stable'", ""), 1),
        (format!("# The ruleset is ours.\n{SOUND}[[mount"), 11),
    ];
    for file in ["catalogues/my-stable.toml", "catalogues/hand.toml", "hand.toml"] {
        assert_eq!(fight_begun_with(file, SOUND).status, 200);
        for (text, line) in &slips {
            let said = fight_begun_with(file, text).body;
            let name = file.rsplit('/').next().unwrap();
            assert!(said.contains(&format!("{name}, line {line}:")), "{file}: {text}\n{said}");
        }
    }
}

#[test]
fn a_side_on_every_entry_is_an_error_too_among_the_catalogues() {
    let one_side = SOUND.replace("like = 'Knight'", "like = 'Knight'\nside = 'us'");
    for (file, text) in [("hand", &*one_side), ("my-stable", example("marta"))] {
        let said = fight_begun_with(&format!("catalogues/{file}.toml"), text).body;
        assert!(said.contains("belongs in a fight"), "{file}: {said}");
    }
}

#[test]
fn the_tables_own_catalogue_is_for_no_other_ruleset() {
    let text = SOUND.replace("stable", "dark-ages");
    let said = fight_begun_with("catalogues/my-stable.toml", &text).body;
    assert!(said.contains("my-stable.toml, line 1:"), "{said}");
}

#[test]
fn a_file_that_is_plainly_something_else_stops_no_fight() {
    let other_ruleset = SOUND.replace("stable", "dark-ages");
    for (file, text) in [
        ("catalogues/ford.toml", example("marta")),
        ("catalogues/my-stable.toml", "# Nothing yet\n"),
        ("catalogues/my-dark-ages.toml", &format!("{other_ruleset}side = 'us'")),
        ("catalogues/my-dark-ages.toml", &format!("{other_ruleset}[[mount")),
        ("ford.toml", &example("marta").replace("ruleset", "rulset")),
        ("settings.json", r#"{"theme": "dark"}"#),
        ("notes.toml", "not TOML at all"),
    ] {
        let answer = fight_begun_with(file, text);
        assert_eq!(answer.status, 200, "{file}: {}", answer.body);
    }
}
