//! Backing up the data folder, and restoring it.

mod disk;

use std::io::Read;
use std::path::Path;
use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use destrier_session::Store;
use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::json;

use crate::client::{Answer, Table};
use crate::saving::{FILE, accept};
use crate::{bare, marta};

const MINE: &str = "catalogues/mine.toml";

fn catalogue(fighters: &[(&str, u8)]) -> String {
    let entry = |(name, soak): &(&str, u8)| {
        format!("\n[[fighter]]\nname = \"{name}\"\nlike = \"Knight\"\nsoak = {soak}\n")
    };
    format!("# Mine\nruleset = \"stable\"\n{}", fighters.iter().map(entry).collect::<String>())
}

fn back_up(table: &Table) -> String {
    table.get("/start/backup").body
}

fn restore(table: &Table, backup: &str) -> Answer {
    table.send("POST /start/restore", &["X-Parts: 1"], backup.as_bytes())
}

fn files(table: &Table) -> Vec<(String, Option<String>)> {
    let folders = ["", "fights", "catalogues", "table", "set-aside"];
    let all = folders.iter().flat_map(|folder| table.store.list(&Path::new("/data").join(folder)));
    let names = all.map(|(path, _)| path.display().to_string());
    names.map(|name| (name.clone(), table.read(&name))).collect()
}

/// A renamed fight in round 2 with one side shown, a catalogue and a draft.
fn campaign() -> Table {
    let table = marta();
    table.tap("/share", &[("side", "riders"), ("shown", "true")]);
    table.play("next");
    table.tap("/start/rename", &[("file", "martas-charge-1.jsonl"), ("name", "The ford")]);
    table.write(MINE, &catalogue(&[("Ann", 3), ("Bo", 3)]));
    table.write("table/draft-stable.json", r#"{"title":"Next week"}"#);
    table
}

fn assert_is_the_ford(table: &Table, file: &str) {
    table.tap("/start/resume", &[("file", file)]);
    assert_eq!((&table.fight()["title"], &table.fight()["round"]), (&"The ford".into(), &2.into()));
    assert!(table.get("/players").body.contains("Wounds"));
}

#[test]
fn a_dropped_backup_brings_back_everything_but_the_keys_to_the_table() {
    let (old, new) = (campaign(), bare());
    old.write("table/token.json", "\"secret\"");
    old.write("table/seats.json", "{}");
    let date = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000);
    let files = [FILE, MINE, "table/draft-stable.json"];
    for file in files {
        old.store.set_modified(&Path::new("/data").join(file), date).unwrap();
    }
    let backup = back_up(&old);
    assert!(!backup.contains("table/token") && !backup.contains("table/seats"));
    accept(&new, &new.send("POST /file?name=b.jsonl", &["X-Parts: 1"], backup.as_bytes()));
    for file in files {
        assert_eq!(new.read(file).unwrap(), old.read(file).unwrap());
        assert_eq!(new.store.modified(&Path::new("/data").join(file)), Some(date));
    }
    assert_is_the_ford(&new, "martas-charge-1.jsonl");
}

/// Backups last longer than releases, so this one is never edited.
#[test]
fn a_backup_in_the_first_format_is_restored() {
    let table = bare();
    restore(&table, include_str!("backup-1.jsonl"));
    assert_is_the_ford(&table, "martas-charge-1.jsonl");
    assert_eq!(table.read(MINE), Some(catalogue(&[("Ann", 3), ("Bo", 3)])));
}

#[test]
fn newer_work_stands_and_what_was_deleted_comes_back() {
    let table = campaign();
    let backup = back_up(&table);
    table.play("next");
    table.tap("/share", &[("side", "riders"), ("shown", "false")]);
    table.tap("/start/rename", &[("file", "martas-charge-1.jsonl"), ("name", "The bridge")]);
    let edited = catalogue(&[("Ann", 6), ("Cy", 2)]);
    table.write(MINE, &edited);
    table.write("table/draft-stable.json", r#"{"title":"The week after"}"#);
    let before = files(&table);

    assert!(restore(&table, &backup).body.contains("Back in your catalogues: Bo."));
    let after = files(&table);
    assert!(before.iter().all(|file| Path::new(&file.0).ends_with(MINE) || after.contains(file)));
    let added = table.read(MINE).unwrap().strip_prefix(&edited).unwrap().to_owned();
    assert!(added.contains("\"Bo\"") && !added.contains("Ann"));
    assert!(table.read("table/draft-stable-2.json").unwrap().contains("Next week"));
    assert!(table.read("set-aside/catalogues-mine-2.toml").unwrap().contains("soak = 3"));
    table.play("add Bo side riders");

    let once = files(&table);
    assert!(restore(&table, &backup).body.contains("3 files were here already"));
    assert_eq!(files(&table), once);
}

#[test]
fn an_entry_that_differs_is_named_and_can_be_had_by_renaming() {
    let (there, here) = (marta(), marta());
    there.write(MINE, &catalogue(&[("Ann", 3), ("Bo", 1)]));
    here.write(MINE, &catalogue(&[("Ann", 6), ("Bo", 1)]));
    let backup = back_up(&there);
    assert!(restore(&here, &backup).body.contains("left as you have them: Ann."));
    here.write(MINE, &catalogue(&[("Old Ann", 6), ("Bo", 1)]));
    assert!(restore(&here, &backup).body.contains("Back in your catalogues: Ann."));

    for _ in 0..2 {
        restore(&there, &back_up(&here));
        restore(&here, &back_up(&there));
    }
    assert!(files(&here).iter().all(|file| !file.0.contains("set-aside-")));
}

#[test]
fn a_character_under_an_earlier_name_comes_back_as_someone_else() {
    let called = |name| format!("{}id = \"ann\"\n", catalogue(&[(name, 3)]));
    for (then, now) in
        [(called("Ann"), called("Dame Ann")), (called("Dame Ann"), catalogue(&[("Ann", 3)]))]
    {
        let (there, here) = (bare(), bare());
        there.write(MINE, &then);
        here.write(MINE, &now);
        restore(&here, &back_up(&there));
        let added = here.read(MINE).unwrap().strip_prefix(&now).unwrap().to_owned();
        assert!(added.contains("Ann") && !added.contains("id ="), "{added}");
    }
}

#[test]
fn a_fight_catches_up_with_a_backup_that_has_more_of_it() {
    let (ahead, behind) = (marta(), marta());
    ahead.play("next\nnext");
    behind.play("next");
    assert!(restore(&behind, &back_up(&ahead)).body.contains("has caught up"));
    assert_eq!(behind.read(FILE), ahead.read(FILE));
    assert_eq!(behind.play("next")["round"], 4);
    assert!(restore(&behind, &back_up(&ahead)).body.contains("was here already"));
    assert_eq!(behind.get("/start").body.matches("<li class=\"saved").count(), 1);
}

#[test]
fn a_fight_that_went_another_way_is_kept_both_ways_each_with_its_settings() {
    let (backup, table) = (back_up(&campaign()), marta());
    table.play("note another way");
    let own = table.read(FILE);
    for told in ["you now have both", "3 files were here already"] {
        assert!(restore(&table, &backup).body.contains(told));
    }
    assert_eq!(table.read(FILE), own);
    assert!(!table.get("/players").body.contains("Wounds"));
    table.tap("/start/resume", &[("file", "martas-charge-1-restored-2.jsonl")]);
    assert_eq!(table.fight()["title"], "The ford (version 2)");
    assert!(table.get("/players").body.contains("Wounds"));
}

#[test]
fn a_fight_is_known_by_its_steps_and_not_by_its_file_name() {
    let (there, here) = (campaign(), bare());
    here.write("fights/away.jsonl", &there.read(FILE).unwrap());
    here.write(FILE, &Table::with(crate::example("joust")).get("/fight.jsonl").body);
    there.play("note later");
    assert!(restore(&here, &back_up(&there)).body.contains("has caught up"));
    assert_eq!(here.read("fights/away.jsonl"), there.read(FILE));
    assert_is_the_ford(&here, "away.jsonl");
}

#[test]
fn copies_that_were_kept_on_purpose_all_come_back() {
    let (there, here) = (marta(), bare());
    there.play("next");
    there.write("fights/a-checkpoint.jsonl", &there.read(FILE).unwrap());
    there.play("next");
    here.write(FILE, &there.read(FILE).unwrap());
    restore(&here, &back_up(&there));
    for file in [FILE, "fights/a-checkpoint.jsonl"] {
        assert_eq!(here.read(file), there.read(file));
    }
}

#[test]
fn a_file_that_was_left_empty_is_restored() {
    let (there, here) = (campaign(), bare());
    let files = [FILE, MINE, "table/draft-stable.json"];
    files.iter().for_each(|file| here.write(file, ""));
    restore(&here, &back_up(&there));
    assert_eq!(files.map(|file| here.read(file)), files.map(|file| there.read(file)));
}

#[test]
fn a_backup_that_unpacks_past_the_limit_restores_nothing() {
    let mut member = Vec::new();
    GzEncoder::new(&[0; 1 << 20][..], Compression::best()).read_to_end(&mut member).unwrap();
    let gzip = BASE64_STANDARD.encode(&member);
    let item = |nth| {
        format!("{}\n", json!({ "path": format!("{nth}.json"), "modified": 0, "gzip": gzip }))
    };
    let items: String = (0..311).map(item).collect();
    let (table, heading) = (bare(), json!({ "destrier": "backup", "format": 1, "files": 311 }));
    let refused = restore(&table, &format!("{heading}\n{items}"));
    assert!(refused.body.contains("unpacks to more than the limit of 256 MB"), "{}", refused.body);

    let understated = BASE64_STANDARD.encode([&member[..], &[9, 0, 0, 0]].concat());
    let refused = restore(&table, &format!("{heading}\n{}", items.replace(&gzip, &understated)));
    assert!(refused.body.contains("size is wrong"), "{}", refused.body);
    assert_eq!(table.read("0.json"), None);
}

#[test]
fn a_damaged_backup_restores_nothing_and_says_why() {
    let backup = back_up(&campaign());
    let cut = backup.lines().take(3).collect::<Vec<_>>().join("\n");
    let moved = |path| (backup.replace("table/draft-stable.json", path), "line 4: a backup can't");
    for (text, why) in [
        (cut, "it has 2 of 3 files"),
        (backup[..backup.len() - 20].to_owned(), "damaged at line 4"),
        (backup.replacen("H4sIAAAAAAAA/", "H4sIAAAAAAAA/AAAA", 1), "damaged at line 2"),
        (backup.replace("\"format\":1", "\"format\":2"), "newer version of destrier"),
        ("ruleset = \"stable\"".to_owned(), "isn't a backup"),
        (
            backup.replace("draft-stable", &format!("draft-{}", "n".repeat(300))),
            "limit of 230 bytes",
        ),
        (backup.replace("table/draft-stable.json", MINE), "twice"),
        (backup.replace("table/draft-stable.json", &format!("{MINE}/a.json")), "as a folder"),
        moved("../out.json"),
        moved("/out.json"),
        moved("a\\\\..\\\\..\\\\out.json"),
        moved("Table/Token.json"),
        moved("table/fight-1.json"),
        moved("table/characters-stable.json"),
        moved("run.sh"),
    ] {
        let table = bare();
        let before = files(&table);
        let refused = restore(&table, &text);
        assert!(refused.status == 422 && refused.body.contains(why), "{}", refused.body);
        assert_eq!(files(&table), before);
    }
}
