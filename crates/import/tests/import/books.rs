//! GenesysRef books and Adversaries lists.

use destrier_engine::forms::Kind;
use serde_json::json;

use super::*;

#[test]
fn a_book_gives_its_adversaries_and_says_what_else_it_had() {
    let book = read(BOOK);
    assert_eq!(
        (book.book.name, book.format, book.creatures.len()),
        ("stable", "GenesysRef book", 3)
    );
    assert_has(
        &book,
        json!({
            "name": "Fen Lancer", "kind": "hero", "agility": 4, "soak": 5, "wound_points": 15,
            "strain_points": 11, "melee_defence": 2, "ranged_defence": 1, "scale": 1,
            "source": "Beasts of the Fen, page 7",
        }),
    );
    assert_has(
        &book,
        json!({"name": "Mudlark", "kind": "minion", "scale": 0, "skills": ["brawl", "stealth"]}),
    );
    assert_skipped(&book, "The rest of the book", "gear");
}

#[test]
fn each_weapon_keeps_its_rank_where_a_skill_is_split() {
    let book = read(BOOK);
    assert_has(
        &book,
        json!({"name": "Fen Lancer", "skills": {
            "melee light": 3, "melee heavy": 1, "melee": 3, "riding heron": 2, "riding": 2,
            "coordination": 1, "reflexes": 1,
        }}),
    );
    assert_has(
        &book,
        json!({"name": "Eel Spear", "skill": "melee", "uses": "melee heavy", "damage": 6}),
    );
}

#[test]
fn mounted_qualities_are_guessed_and_marked() {
    let book = read(BOOK);
    assert_has(
        &book,
        json!({
            "name": "Eel Spear", "hands": 2, "qualities": ["Pierce 1", "Reach", "Brace 2"],
            "assumed": ["hands", "qualities"], "notes": "Holds like Ensnare.",
        }),
    );
    assert_has(&book, json!({"name": "Reed Lance", "qualities": ["Lance", "Momentum 3"]}));
    assert_has(&book, json!({"name": "Fen Lancer", "weapons": ["Eel Spear", "Reed Lance"]}));
}

#[test]
fn a_beast_comes_in_as_a_mount_with_its_guesses_marked() {
    let book = read_with(BOOK, &Options { mounts: vec!["war heron".into()], ..Options::default() });
    let kinds: Vec<_> = book.creatures.iter().map(|(kind, _)| *kind).collect();
    assert_eq!(kinds, [Kind::Fighter, Kind::Mount, Kind::Fighter]);
    assert_has(
        &book,
        json!({
            "name": "War Heron", "scale": 3, "speed": 3, "traits": ["Battle-Trained"], "attacks": ["Beak"],
            "assumed": ["species", "speed", "traits", "saddle", "flying"],
        }),
    );
}

#[test]
fn only_picks_creatures_and_corrects_a_slip() {
    let only =
        |name: &str| Options { only: vec![name.into()], all_mounts: true, ..Options::default() };
    let book = read_with(BOOK, &only("MUDLARK"));
    assert_eq!(
        (book.creatures.len(), book.creatures[0].0, book.weapons.len()),
        (1, Kind::Mount, 1)
    );
    let error = import("file", BOOK.as_bytes(), &MAPPINGS, &only("Mudlrak")).unwrap_err();
    assert!(error.message.ends_with("did you mean `Mudlark`?"), "{error}");
}

#[test]
fn a_list_kept_by_hand_is_read_for_what_it_means() {
    let list = read(LIST);
    assert_has(
        &list,
        json!({
            "name": "Toll Keeper", "kind": "elite", "brawn": 3, "wound_points": 11, "melee_defence": 0,
            "skills": {"melee": 2, "ranged light": 1, "ranged": 1, "vigilance": 2},
            "weapons": ["Toll Bar", "Horse Bow"], "assumed": ["skills", "weapons"],
            "notes": "Gear: Ledger; lantern (oil, wick).",
        }),
    );
    assert_has(
        &list,
        json!({
            "name": "Toll Bar", "damage": "+2", "critical": 0, "qualities": ["Knockdown", "Breach 1"],
        }),
    );
}

#[test]
fn comments_and_a_fence_around_json_change_nothing() {
    assert_eq!(read(format!("```json\n// Ours\n{LIST}```")).to_json(), read(LIST).to_json());
}

#[test]
fn a_bad_part_costs_only_itself_and_is_reported() {
    let list = read(LIST);
    assert_has(&list, json!({"name": "Toll Dog", "brawn": 2, "soak": 2, "wound_points": 4}));
    for lost in ["Bent Knife", "Moon Cannon", "Pierce", "cool"] {
        assert_skipped(&list, "Toll Keeper", lost);
    }
    assert_skipped(&list, "Toll Dog", "`brawn` must be a whole number");
    assert_skipped(&list, "7", "no characteristics (entry 3)");
}

#[test]
fn what_is_no_stat_block_is_refused_with_the_cause() {
    for (file, cause) in [
        ("", "empty"),
        ("[]", "no stat blocks"),
        ("[\n{\"name\": }", "line 2"),
        (&BOOK[..300], "cut short"),
        ("Dear reader,\nnothing here.", "labels of a stat block"),
        (r#"{"name": "Elf", "system": {"hp": 3}}"#, "a system that destrier knows"),
    ] {
        assert!(refusal(file).contains(cause), "{}", refusal(file));
    }
}

fn guard(skills: Value, weapons: Value) -> String {
    let derived = json!({"soak": 4, "wounds": 11});
    json!([{"name": "Guard", "type": "Rival", "characteristics": {}, "derived": derived, "skills": skills, "weapons": weapons}]).to_string()
}

#[test]
fn a_weapon_borrows_the_rank_of_a_split_skill_and_says_so() {
    let club = json!([{"name": "Cudgel", "skill": "Melee", "damage": 7, "critical": 4}]);
    let list = read(guard(json!({"Melee (Heavy)": 2}), club));
    assert_has(&list, json!({"name": "Guard", "skills": {"melee heavy": 2, "melee": 2}}));
    assert!(list.creatures[0].1["assumed"].as_array().unwrap().contains(&json!("skills")));
}

#[test]
fn a_slip_in_a_range_or_no_damage_costs_no_weapon() {
    let list = read(guard(
        json!({}),
        json!([
            {"name": "Quoit", "skill": "Ranged", "damage": 5, "critical": 4, "range": "Ranged Long"},
            {"name": "Seine", "skill": "Ranged", "damage": "-", "critical": "-", "range": "Short", "qualities": ["Ensnare 2"]},
        ]),
    ));
    assert_has(&list, json!({"name": "Quoit", "range": "long"}));
    assert_has(&list, json!({"name": "Seine", "damage": 0, "qualities": ["Ensnare 2"]}));
}

#[test]
fn files_are_read_together_and_one_that_is_no_use_is_named() {
    let guard = guard(json!({}), json!(["Eel Hook"]));
    let files: [(_, &[u8]); 4] = [
        ("guard.json", guard.as_bytes()),
        ("map.png", b"\x89PNG"),
        ("odo.json", DARKNESS_ACTOR.as_bytes()),
        (
            "weapons.json",
            br#"[{"name": "Eel Hook", "skill": "Melee", "critical": 4, "plus-damage": 3}]"#,
        ),
    ];
    let all = destrier_import::import_all(&files, &MAPPINGS, &Options::default()).unwrap();
    assert_has(&all, json!({"name": "Guard", "weapons": ["Eel Hook"]}));
    assert_has(&all, json!({"name": "Eel Hook", "damage": "+3"}));
    assert_skipped(&all, "map.png", "picture");
    assert_skipped(&all, "odo.json", "`dark-ages`");
}

#[test]
fn another_tools_file_is_named_for_what_it_is() {
    for (file, name) in [
        ("<?xml version='1.0'?><Character><CharCharacteristic/></Character>", "OggDude"),
        (r#"{"characters": [{"masterSkills": {}}]}"#, "Genesys Emporium"),
        (r#"{"rulesSystem": "nds", "characteristics": []}"#, "RPG Sessions"),
        (r#"{"Characteristics": {"Brawn": 2}, "Skills": [{"Key": "COOL"}]}"#, "Hyperdrive"),
        (
            r#"{"type": "vehicle", "system": {}, "_stats": {"systemId": "genesys"}}"#,
            "Foundry `vehicle` of the system `genesys`",
        ),
        ("<!DOCTYPE html><p>Brawn 3", "web page"),
        ("%PDF-1.7", "PDF, which destrier doesn't read; copy"),
    ] {
        assert!(refusal(file).contains(name), "{}", refusal(file));
    }
    let document =
        zipped(&[("word/document.xml".into(), String::new())], zip::CompressionMethod::Stored);
    assert!(refusal(document).contains("word processor"));
}
