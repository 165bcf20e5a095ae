//! The paste box.

use crate::bare;
use crate::client::Table;

const TEXT: &str = "Ferryman (Rival)\nBrawn 3, Agility 2, Soak 4, Wounds 12\nHe <hates> geese.\n\
                    Equipment: Pole (Melee; Damage 5; Critical 5)";

fn paste(table: &Table, text: &str) -> String {
    table.tap("/paste", &[("text", text)]).body
}

fn correct(table: &Table, [kind, entry]: [&str; 2], key: &str, text: &str) -> String {
    let field = format!("key.{key}");
    table.tap("/paste/correct", &[("kind", kind), ("entry", entry), (&field, text)]).body
}

fn choose(table: &Table, choice: &str) -> String {
    table.tap("/paste/choose", &[("entry", "Ferryman"), ("choice", choice)]).body
}

/// Keeps what is in the box, and gives the catalogue that it went into.
fn keep(table: &Table, text: &str) -> String {
    table.tap("/paste/keep", &[("text", text)]);
    table.read("catalogues/imported-stable.toml").unwrap()
}

const FERRYMAN: [&str; 2] = ["fighter", "Ferryman"];

#[test]
fn the_text_is_marked_and_each_creature_has_a_sheet_before_it_is_kept() {
    let table = bare();
    let shown = paste(&table, &format!("\n {TEXT}"));
    assert!(shown.contains("aria-hidden=\"true\">\n Ferryman (Rival)"), "{shown}");
    assert!(shown.contains("Wounds 12\n<mark>He &lt;hates&gt; geese.</mark>\n"), "{shown}");
    assert!(shown.contains(r#"name="key.soak" value="4""#), "{shown}");
    assert!(shown.contains(r#"name="key.critical" value="5""#), "{shown}");
    assert_eq!(table.read("catalogues/imported-stable.toml"), None);
    assert!(table.get("/paste").body.contains("Wounds 12"), "closing the box loses nothing");

    assert!(keep(&table, TEXT).contains("soak = 4"));
    assert!(!table.get("/paste").body.contains("Soak 4"));
}

#[test]
fn a_correction_holds_until_the_text_gives_that_stat_anew() {
    let table = bare();
    paste(&table, TEXT);
    correct(&table, FERRYMAN, "cunning", "4");
    correct(&table, FERRYMAN, "soak", "5");
    correct(&table, FERRYMAN, "name", "Old Wat");
    correct(&table, ["weapon", "Pole"], "name", "Punt Pole");
    assert!(correct(&table, FERRYMAN, "brawn", "99").contains("whole number"));

    let kept = keep(&table, &TEXT.replace("Soak 4", "Soak 6"));
    let lines = ["name = \"Old Wat\"", "brawn = 3", "cunning = 4", "soak = 6", "[\"Punt Pole\"]"];
    assert!(lines.iter().all(|line| kept.contains(line)), "{kept}");
    assert!(!kept.contains("\"cunning\"") && !kept.contains("\"Pole\""), "{kept}");
}

#[test]
fn a_weapon_that_is_taken_off_the_sheet_is_not_kept() {
    let table = bare();
    paste(&table, TEXT);
    correct(&table, FERRYMAN, "weapons", "Sabre");
    let kept = keep(&table, TEXT);
    assert!(kept.contains("Sabre") && !kept.contains("Pole"), "{kept}");
}

#[test]
fn a_namesake_is_replaced_only_when_that_is_asked_for() {
    let (table, tougher) = (bare(), TEXT.replace("Soak 4", "Soak 6"));
    let first = keep(&table, TEXT);
    assert_eq!(keep(&table, TEXT), first, "the same creature isn't kept twice");

    for other in [&TEXT.replace("Damage 5", "Damage 7"), &tougher] {
        assert!(paste(&table, other).contains("so this one is called Ferryman 2"));
    }
    let both = keep(&table, &tougher);
    assert!(both.starts_with(&first) && both.contains("Ferryman 2"), "{both}");

    paste(&table, &tougher);
    choose(&table, "replace");
    let replaced = keep(&table, &tougher);
    assert!(!replaced.contains("soak = 4") && !replaced.contains("Ferryman 3"), "{replaced}");
}

#[test]
fn a_creature_can_be_made_a_mount() {
    let table = bare();
    paste(&table, TEXT);
    correct(&table, FERRYMAN, "name", "Dobbin");
    correct(&table, FERRYMAN, "kind", "minion");
    assert!(choose(&table, "mount").contains("key.speed"));
    assert!(keep(&table, TEXT).contains("[[mount]]\nname = \"Dobbin\""));
}

#[test]
fn corrections_outlast_a_rename_in_the_text() {
    // The built-in Sword has other stats, so this one goes by its owner's name.
    let (table, text) = (bare(), TEXT.replace("Pole", "Sword"));
    paste(&table, &text);
    correct(&table, FERRYMAN, "brawn", "5");
    correct(&table, FERRYMAN, "weapons", "Sword (Ferryman), Dagger");
    correct(&table, ["weapon", "Sword (Ferryman)"], "critical", "2");
    for typed in
        [text.replace("Ferryman (Rival)", ""), String::new(), text.replace("Ferryman", "B")]
    {
        paste(&table, &typed);
    }
    let kept = keep(&table, &text.replace("Ferryman", "Boatman").replace("Soak 4", "Soak 6"));
    let lines = ["\"Boatman\"", "brawn = 5", "critical = 2", "[\"Sword (Boatman)\", \"Dagger\"]"];
    assert!(lines.iter().all(|line| kept.contains(line)), "{kept}");
}

#[test]
fn a_mount_and_its_weapon_can_be_renamed_in_the_text() {
    let table = bare();
    paste(&table, TEXT);
    choose(&table, "mount");
    correct(&table, ["weapon", "Pole"], "critical", "2");
    let kept = keep(&table, &TEXT.replace("Ferryman", "Dobbin").replace("Pole", "Horn"));
    assert!(
        kept.contains("[[mount]]\nname = \"Dobbin\"") && kept.contains("critical = 2"),
        "{kept}"
    );
}

#[test]
fn a_correction_never_passes_to_another_creature() {
    let (table, second) = (bare(), TEXT.replace("Soak 4", "Soak 6"));
    paste(&table, &format!("{TEXT}\n\n{second}"));
    correct(&table, FERRYMAN, "brawn", "5");
    let kept = keep(&table, &format!("{}\n\n{second}", TEXT.replace("Ferryman", "Boatman")));
    let (boatman, ferryman) = kept.split_once("name = \"Ferryman\"").unwrap();
    assert!(boatman.contains("brawn = 5") && ferryman.contains("brawn = 3"), "{kept}");

    let table = bare();
    paste(&table, TEXT);
    correct(&table, FERRYMAN, "brawn", "5");
    choose(&table, "mount");
    let kept = keep(&table, "Hag (Rival)\nBrawn 3, Agility 4, Soak 3, Wounds 9");
    assert!(kept.contains("[[fighter]]") && kept.contains("brawn = 3"), "{kept}");
}
