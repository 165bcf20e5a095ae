//! Files that we don't read, named for what they are.

use destrier_engine::InputError;
use destrier_engine::text::excerpt;

use super::json::Json;

const COPY: &str = "copy the stat block's text, and paste or import that";
const TYPE: &str = "type its stats as text, or fill in the template sheet";

const SIGNATURES: [(&[u8], &str, &str); 6] = [
    (b"%PDF", "a PDF", COPY),
    (b"{\\rtf", "an RTF document", COPY),
    (b"\x89PNG", "a PNG picture", TYPE),
    (b"\xff\xd8\xff", "a JPEG picture", TYPE),
    (b"GIF8", "a GIF picture", TYPE),
    (b"RIFF", "a WebP picture or a recording", TYPE),
];

pub fn refusal(what: &str, instead: &str) -> InputError {
    InputError::new(format!("this is {what}, which destrier doesn't read; {instead}"))
}

pub fn document() -> InputError {
    refusal("a word processor's document", COPY)
}

pub fn refuse_by_signature(bytes: &[u8]) -> Result<(), InputError> {
    let known = SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start));
    known.map_or(Ok(()), |(_, what, instead)| Err(refusal(what, instead)))
}

pub fn refuse_markup(text: &str) -> Result<(), InputError> {
    let start = text[..text.floor_char_boundary(1_000)].trim_start().to_lowercase();
    let has = |tags: &[&str]| start.starts_with('<') && tags.iter().any(|tag| start.contains(tag));
    Err(if has(&["<!doctype html", "<html"]) {
        refusal("a web page", COPY)
    } else if has(&["<character", "<adversary"]) && text.contains("<CharCharacteristic") {
        refusal(
            "a file of OggDude's character generator",
            &format!("print its stat block there, {COPY}"),
        )
    } else if has(&["<?xml"]) {
        refusal("XML", TYPE)
    } else {
        return Ok(());
    })
}

pub fn refuse_other_tool(json: &Json<'_>) -> Result<(), InputError> {
    let has = |path| json.get(path).exists();
    let has_listed = |list, path| json.get(list).items().iter().any(|one| one.get(path).exists());
    let tool = if has("masterSkills")
        || has_listed("characters", "masterSkills")
        || has("customArchetypes")
    {
        "an export of Genesys Emporium"
    } else if has("rulesSystem") || has("configuration.ndsCharacterType") {
        "an export of RPG Sessions"
    } else if has("characteristics") && !has("derived") && has_listed("skills", "key") {
        "an export of Hyperdrive"
    } else if has("attribs") || has("character.attribs") {
        "an export of Roll20"
    } else {
        return Ok(());
    };
    Err(refusal(tool, TYPE))
}

/// What a JSON file without stat blocks is. `list` has its documents.
pub fn describe(json: &Json<'_>, list: &[Json<'_>]) -> String {
    let Some(document) = list.iter().find(|one| one.any(&["system", "data"]).is_table()) else {
        let is_ours = json.get("ruleset").exists();
        let what = if is_ours {
            "this is one of destrier's own files, which needs no importing"
        } else {
            "there are no stat blocks in this JSON"
        };
        return what.to_owned();
    };
    let system = document.any(&["_stats.systemId", "flags.exportSource.system"]);
    let of = if system.exists() {
        format!(" of the system {}", excerpt(&system.text()))
    } else {
        String::new()
    };
    let kind = Some(document.get("type")).filter(|kind| kind.exists());
    let kind = kind.map_or("document".to_owned(), |kind| excerpt(&kind.text()));
    format!(
        "this is a Foundry {kind}{of}, not a creature from a system that destrier knows; export a character or an adversary"
    )
}
