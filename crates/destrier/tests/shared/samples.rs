//! Real files from other tools, which can't be kept in the project.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{destrier, shared};

/// What is expected of each sample, and its path.
fn samples() -> Vec<(Value, String)> {
    let folder = shared().join("samples");
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let with_path = |sample: Value| {
        let path = text(&folder.join(sample["file"].as_str().unwrap())).to_owned();
        (sample, path)
    };
    serde_json::from_slice::<Vec<_>>(&expected).unwrap().into_iter().map(with_path).collect()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn succeeds(args: &[&str]) -> Value {
    let (status, output) = destrier(&[args, &["--json"]].concat());
    assert_eq!(status, 0, "destrier {args:?}: {}", output["error"]);
    output
}

/// A table may have more keys than are expected of it.
fn agrees(found: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(keys) => keys.iter().all(|(key, value)| agrees(&found[key], value)),
        _ => found == expected,
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_gives_what_is_expected() {
    for (sample, path) in samples() {
        let import = succeeds(&["import", &path]);
        let creatures = import["creatures"].as_array().unwrap();
        assert_eq!(import["ruleset"], sample["ruleset"], "{path}");
        assert_eq!(json!(creatures.len()), sample["count"], "{path}");
        for expected in sample["creatures"].as_array().unwrap() {
            let found = creatures.iter().find(|found| found["name"] == expected["name"]);
            assert!(found.is_some_and(|found| agrees(found, expected)), "{expected} is {found:?}");
        }
    }
}

/// Each creature attacks a sparring partner.
#[test]
#[ignore = "needs ../shared"]
fn every_creature_passes_check_and_fights_a_round() {
    for (sample, path) in samples() {
        let folder = tempfile::tempdir().unwrap();
        let [catalogue, fight, script] =
            ["imported.toml", "fight.json", "round.script"].map(|name| folder.path().join(name));
        let import = succeeds(&["import", &path]);
        succeeds(&["import", &path, "--into", text(&catalogue)]);

        let (mut fighters, mut round) = (Vec::new(), String::new());
        for (number, creature) in import["creatures"].as_array().unwrap().iter().enumerate() {
            let (one, other) = (format!("Red{number}"), format!("Blue{number}"));
            let (like, at) = (&creature["name"], number * 10);
            fighters.push(json!({"name": one, "like": like, "side": "red", "at": at}));
            let mut partner = json!({"name": other, "like": like, "side": "blue", "at": at});
            if sample["ruleset"] == "stable" {
                partner["engaged"] = json!(one);
            }
            fighters.push(partner);
            round += &format!("{one} attack {other}\n");
        }
        let encounter = json!({"ruleset": sample["ruleset"], "catalogues": ["imported.toml"], "fighter": fighters});
        fs::write(&fight, encounter.to_string()).unwrap();
        fs::write(&script, round + "next\n").unwrap();

        succeeds(&["check", text(&fight)]);
        let run = succeeds(&["run", text(&fight), "--script", text(&script), "--seed", "1"]);
        assert_eq!(run["round"], 2, "{path}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn nearly_every_quality_in_a_real_book_applies_or_is_counted() {
    let (book, folder) =
        (shared().join("samples/genesysref-terrinoth.json"), tempfile::tempdir().unwrap());
    let catalogue = folder.path().join("imported.toml");
    let import = succeeds(&["import", text(&book)]);
    succeeds(&["import", text(&book), "--into", text(&catalogue)]);
    let weapons = import["weapons"].as_array().unwrap();
    let qualities: usize =
        weapons.iter().filter_map(|weapon| weapon["qualities"].as_array()).map(Vec::len).sum();
    let check = succeeds(&["check", text(&catalogue)]);
    let is_a_weapons =
        |idle: &&Value| check["weapons"].as_array().unwrap().contains(&idle["owner"]);
    let idle: Vec<_> =
        check["not_applied"].as_array().unwrap().iter().filter(is_a_weapons).collect();
    assert!(qualities > 100 && idle.len() * 100 <= qualities * 3, "of {qualities}: {idle:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn most_talents_in_a_real_book_apply_are_counted_or_have_no_part() {
    let (book, folder) =
        (shared().join("samples/genesysref-terrinoth.json"), tempfile::tempdir().unwrap());
    let catalogue = folder.path().join("imported.toml");
    let import = succeeds(&["import", text(&book)]);
    succeeds(&["import", text(&book), "--into", text(&catalogue)]);
    let creatures = import["creatures"].as_array().unwrap();
    let talents: usize =
        creatures.iter().filter_map(|creature| creature["talents"].as_array()).map(Vec::len).sum();
    let check = succeeds(&["check", text(&catalogue)]);
    let is_a_creatures =
        |idle: &&Value| !check["weapons"].as_array().unwrap().contains(&idle["owner"]);
    let idle: Vec<_> =
        check["not_applied"].as_array().unwrap().iter().filter(is_a_creatures).collect();
    assert!(talents > 60 && idle.len() * 100 <= talents * 15, "of {talents}: {idle:?}");
}
