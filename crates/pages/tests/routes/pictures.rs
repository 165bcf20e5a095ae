//! The picture under a map: what is taken, where it goes, and who gets it.

use std::io::Read;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use destrier_session::Store;
use flate2::Compression;
use flate2::read::ZlibEncoder;
use serde_json::json;

use crate::bare;
use crate::client::{Answer, Table};

const DRAFT: &str = "ruleset=dark-ages&draft=1";
/// One clear pixel.
const WEBP: &str = "UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==";
/// The segments of a JPEG of 3 by 2 pixels, with a thumbnail's end marker in the first.
const JPEG: &[u8] = b"\xff\xd8\xff\xe1\x00\x06\xff\xd8\xff\xd9\
    \xff\xc0\x00\x0b\x08\x00\x02\x00\x03\x01\x01\x11\x00\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00\x7f\xff\xd9";

/// A black picture that says it has that size, with `padding` bytes of comment in it.
fn padded_png(width: u32, height: u32, padding: usize) -> Vec<u8> {
    let chunk = |kind: &str, data: &[u8]| {
        let body = [kind.as_bytes(), data].concat();
        [&(data.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()]
            .concat()
    };
    let rows = vec![0; (width.min(99) as usize + 1) * height.min(99) as usize];
    let mut pixels = Vec::new();
    ZlibEncoder::new(&rows[..], Compression::fast()).read_to_end(&mut pixels).unwrap();
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[8, 0, 0, 0, 0]].concat();
    let chunks =
        [("IHDR", header), ("teXt", vec![b'x'; padding]), ("IDAT", pixels), ("IEND", vec![])];
    let chunks = chunks.iter().flat_map(|(kind, data)| chunk(kind, data));
    b"\x89PNG\r\n\x1a\n".iter().copied().chain(chunks).collect()
}

pub fn png(width: u32, height: u32) -> Vec<u8> {
    padded_png(width, height, 0)
}

pub fn universal_vtt(picture: &[u8], squares: f64) -> Vec<u8> {
    let resolution = json!({ "map_size": { "x": squares, "y": 9 }, "pixels_per_grid": 1 });
    let image = BASE64_STANDARD.encode(picture);
    json!({ "format": 0.3, "resolution": resolution, "lights": [], "image": image })
        .to_string()
        .into()
}

fn encounter(ruleset: &str, field: &str) -> String {
    let knight =
        |name| format!("[[fighter]]\nname = \"{name}\"\nlike = \"Knight\"\nside = \"{name}\"\n");
    format!("ruleset = \"{ruleset}\"\n[field]\n{field}\n{}{}", knight("Ann"), knight("Bo"))
}

/// Drops files together, on the screen that `query` says.
pub fn drop_on(table: &Table, query: &str, files: &[(&str, &[u8])]) -> Answer {
    let answers = files.iter().zip(1..).map(|((name, bytes), part)| {
        let line = format!("POST /file?name={name}&part={part}&of={}&{query}", files.len());
        table.send(&line, &["X-Parts: 1"], bytes)
    });
    answers.collect::<Vec<_>>().pop().unwrap()
}

/// A fight with one step, whose encounter came with `picture`.
fn fight_over(ruleset: &str, picture: &[u8]) -> Table {
    let (table, file) = (bare(), encounter(ruleset, "picture = \"maps/Wood.png\""));
    let opened = drop_on(&table, "", &[("wood.toml", file.as_bytes()), ("wood.png", picture)]);
    assert_eq!(opened.status, 200, "{}", opened.body);
    table.play("next");
    table
}

fn kept(table: &Table) -> Vec<String> {
    let names = table.store.names(Path::new("/data/pictures"));
    names.iter().map(|name| format!("/picture/{}", name.to_str().unwrap())).collect()
}

/// The picture that the screen at `path` shows.
fn shown(table: &Table, path: &str) -> Vec<u8> {
    let page = table.get(path).body;
    table.get(page.split("data-picture=\"").nth(1).unwrap().split('"').next().unwrap()).bytes
}

#[test]
fn each_format_is_sent_with_its_own_type_whatever_its_file_was_called() {
    let webp = BASE64_STANDARD.decode(WEBP).unwrap();
    for (bytes, kind) in [(&png(4, 3)[..], "png"), (JPEG, "jpeg"), (&webp, "webp")] {
        let table = fight_over("stable", bytes);
        let sent = table.get(&kept(&table)[0]);
        assert_eq!(sent.bytes, bytes);
        assert!(sent.head.contains(&format!("\"image/{kind}\"")), "{}", sent.head);
        assert!(sent.head.contains("private, max-age="), "{}", sent.head);
    }
}

#[test]
fn a_broken_or_oversized_picture_is_refused_with_its_cause_and_nothing_is_kept() {
    let (table, whole, webp) = (bare(), png(4, 3), BASE64_STANDARD.decode(WEBP).unwrap());
    let mut flipped = whole.clone();
    flipped[whole.len() - 18] ^= 1;
    let map = universal_vtt(&whole, 12.0);
    for (name, bytes, cause) in [
        ("a.png", &whole[..whole.len() - 5], "cut short or damaged"),
        ("a.png", &flipped, "cut short or damaged"),
        ("a.jpg", &JPEG[..JPEG.len() - 2], "cut short or damaged"),
        ("a.webp", &webp[..webp.len() - 3], "cut short or damaged"),
        ("a.png", &png(0, 3), "cut short or damaged"),
        ("a.png", b"", "PNG, JPEG or WebP"),
        ("a.png", b"<svg onload=alert(1)>", "PNG, JPEG or WebP"),
        ("a.gif", b"GIF89a\x01\x00\x01\x00\x00\x00\x00", "PNG, JPEG or WebP"),
        ("a.png", &png(16_385, 1), "16385 by 1 pixels"),
        ("a.png", &png(13_000, 13_000), "150 million"),
        ("a.png", &[&whole[..], &vec![0; 30 << 20]].concat(), "limit of 30 MB"),
        ("a.uvtt", &map[..map.len() - 9], "cut short or damaged"),
        ("a.uvtt", b"{\"image\": 3}", "a Universal VTT map, which has"),
        ("a.dd2vtt", &universal_vtt(&whole[..40], 12.0), "cut short or damaged"),
        ("a.df2vtt", &universal_vtt(&whole, -4.0), "no map is -4 squares wide"),
    ] {
        let refusal = drop_on(&table, DRAFT, &[(name, bytes)]);
        assert_eq!(refusal.status, 422, "{cause}");
        assert!(refusal.body.contains(name) && refusal.body.contains(cause), "{}", refusal.body);
    }
    assert_eq!(kept(&table), [""; 0]);
}

#[test]
fn a_picture_that_is_cut_anywhere_is_refused() {
    let table = bare();
    for whole in [png(2, 2), JPEG.to_vec(), BASE64_STANDARD.decode(WEBP).unwrap()] {
        for length in 0..whole.len() {
            assert_eq!(drop_on(&table, DRAFT, &[("a.png", &whole[..length])]).status, 422);
        }
    }
}

#[test]
fn a_universal_vtt_square_is_five_feet_and_its_walls_are_said_to_be_left() {
    let map = [b"\xef\xbb\xbf", &universal_vtt(&png(4, 3), 48.0)[..]].concat();
    for (width, yards) in [("", 80), ("picture_yards = 200", 200)] {
        let file = encounter("dark-ages", &format!("picture = \"a.uvtt\"\n{width}"));
        let table = bare();
        drop_on(&table, "", &[("a.uvtt", &map), ("a.toml", file.as_bytes())]);
        assert!(table.get("/").body.contains("walls, doors and lights"));
        assert!(table.get("/export.toml").body.contains(&format!("picture_yards = {yards}\n")));
    }
    let laid = drop_on(&bare(), DRAFT, &[("a.uvtt", &map)]).body;
    assert!(laid.contains("80 yards wide") && laid.contains("walls, doors and lights"), "{laid}");
}

#[test]
fn a_picture_or_a_width_that_would_go_unused_is_refused() {
    let (table, picture) = (bare(), png(4, 3));
    let named = encounter("stable", "picture = \"wood.png\"");
    let (unnamed, width) = (encounter("stable", ""), encounter("stable", "picture_yards = 9"));
    for (files, cause) in [
        (&[("wood.png", &picture[..])][..], "drop it by itself in the builder"),
        (&[("a.toml", unnamed.as_bytes()), ("wood.png", &picture)], "the encounter that names it"),
        (&[("a.toml", named.as_bytes())], "line 3: it names the picture"),
        (&[("a.toml", width.as_bytes())], "and this map has none"),
    ] {
        let refusal = drop_on(&table, "", files);
        assert!(refusal.status == 422 && refusal.body.contains(cause), "{}", refusal.body);
    }
}

#[test]
fn a_portrait_among_stat_blocks_is_only_skipped() {
    let sheet = b"name,brawn,agility,soak,wound points\nMarsh Ox,5,1,4,16\n";
    let report = drop_on(&bare(), "", &[("fen.csv", sheet), ("ox.png", &png(4, 3))]).body;
    assert!(report.contains("Marsh Ox") && report.contains("ox.png"), "{report}");
}

#[test]
fn players_get_the_picture_of_the_fight_on_the_table_and_no_other() {
    let (picture, table) = (png(4, 3), fight_over("dark-ages", &png(4, 3)));
    let route = kept(&table).remove(0);
    drop_on(&table, DRAFT, &[("next.png", &png(5, 5))]);
    let drafts = kept(&table).into_iter().find(|other| *other != route).unwrap();
    let seat = table.seat("Pat", &["Ann"]);

    assert_eq!(shown(&seat, "/seat"), picture);
    assert_eq!(shown(&seat, "/players"), picture);
    assert_eq!(table.get(&drafts).status, 200);
    assert_eq!(seat.get(&drafts).status, 404);
    assert_eq!(table.by_token("unknown").get(&route).status, 401);
    assert_eq!(table.get("/picture/..%2Ftable%2Ftoken.json").status, 404);
    table.post("/start/example", "name=marta");
    assert_eq!(seat.get(&route).status, 404);
}

#[test]
fn its_bytes_are_in_no_page_and_no_file_that_a_step_writes() {
    let table = fight_over("dark-ages", &padded_png(4, 3, 1 << 20));
    table.store.take_changes();
    assert!(table.press("next").len() < 1 << 18);
    let written: usize = table.store.take_changes().iter().map(|file| file.bytes.len()).sum();
    assert!((1..1 << 18).contains(&written), "{written}");
}

#[test]
fn it_goes_with_each_download_to_another_table_and_outlasts_a_restart() {
    // This is more than an encounter may have of anything else.
    for (ruleset, picture) in [("stable", png(4, 3)), ("dark-ages", padded_png(4, 3, 7 << 20))] {
        let table = fight_over(ruleset, &picture);
        for download in ["fight.jsonl", "export.toml"] {
            let (other, file) = (bare(), table.get(&format!("/{download}")).bytes);
            assert_eq!(drop_on(&other, "", &[(download, &file)]).status, 200);
            let other = other.on_the_next_page();
            assert!(shown(&other, "/") == picture);
            other.play("next");
            let saved = other.read("fights/fight-1.jsonl").unwrap();
            assert!(!saved.contains("base64"));
        }
    }
}

#[test]
fn a_downloaded_fight_is_still_the_same_fight_and_catches_its_copy_up() {
    let (here, there) = (fight_over("stable", &png(4, 3)), bare());
    drop_on(&there, "", &[("a.jsonl", &here.get("/fight.jsonl").bytes)]);
    there.play("next");
    drop_on(&here, "", &[("a.jsonl", &there.get("/fight.jsonl").bytes)]);
    assert!(here.get("/").body.contains("has caught up"));
    assert_eq!(here.read("fights/fight-1.jsonl"), there.read("fights/fight-1.jsonl"));
}

#[test]
fn a_fight_whose_picture_is_lost_says_so_and_goes_on() {
    let saved = fight_over("stable", &png(4, 3)).read("fights/fight-1.jsonl").unwrap();
    let table = bare();
    drop_on(&table, "", &[("a.jsonl", saved.as_bytes())]);
    assert!(table.get("/").body.contains("the map is shown without it"));
    table.play("next");
    assert!(!table.get("/export.toml").body.contains("picture"));
}

#[test]
fn a_backup_has_the_pictures_that_are_in_use() {
    let table = fight_over("stable", &png(4, 3));
    drop_on(&table, DRAFT, &[("next.png", &png(5, 5))]);
    let used = kept(&table);
    drop_on(&table, DRAFT, &[("slip.png", &png(6, 6))]);
    table.post(&format!("/build?{DRAFT}"), "change=undo");
    table.post(&format!("/build?{DRAFT}"), "change=title&title=Next");

    let other = bare();
    other.send("POST /start/restore", &["X-Parts: 1"], &table.get("/start/backup").bytes);
    assert_eq!(kept(&other), used);
    other.post("/start/resume", "file=fight-1.jsonl");
    assert!(other.get("/export.toml").body.contains(&BASE64_STANDARD.encode(png(4, 3))));
}

#[test]
fn a_draft_takes_its_picture_into_its_download_and_its_fight() {
    let (table, picture) = (bare(), png(4, 3));
    drop_on(&table, DRAFT, &[("wood.png", &picture)]);
    table.post(&format!("/build?{DRAFT}"), "change=add-side");
    table.post(&format!("/build?{DRAFT}"), "change=enlist&fighter=Knight&side=others");
    let file = table.get(&format!("/build/download?{DRAFT}")).bytes;

    let other = bare();
    other.send("POST /build/file?name=a.toml", &["X-Parts: 1"], &file);
    assert_eq!(shown(&other, "/build"), picture);
    assert_eq!(other.post(&format!("/build/start?{DRAFT}"), "").status, 200);
    assert_eq!(shown(&other, "/"), picture);
}

#[test]
fn a_restore_mends_a_damaged_picture() {
    let table = fight_over("stable", &png(4, 3));
    let backup = table.get("/start/backup").bytes;
    let path = std::path::PathBuf::from(kept(&table)[0].replace("/picture/", "/data/pictures/"));
    table.store.replace(&path, b"cut short").unwrap();
    table.send("POST /start/restore", &["X-Parts: 1"], &backup);
    assert_eq!(table.store.read(&path, 1 << 20).unwrap(), png(4, 3));
}
