//! The embedded files. No request names a file on the disk.

use super::{PageError, PageResult, Reply, Request, StatusCode};
use crate::app::App;

macro_rules! embedded {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../assets/", $name))),+)
    };
}

const SCRIPT: &str = "text/javascript";

/// One stylesheet, written in parts.
const STYLES: &str = embedded!(
    "styles/base.css",
    "styles/controls.css",
    "styles/fight.css",
    "styles/field.css",
    "styles/cards.css",
    "styles/panel.css",
    "styles/log.css",
    "styles/screens.css",
    "styles/tournament.css",
    "styles/start.css",
    "styles/builder.css"
);

const FILES: [(&str, &str, &str); 10] = [
    ("table.css", "text/css", STYLES),
    ("icon.svg", "image/svg+xml", embedded!("icon.svg")),
    ("table.js", SCRIPT, embedded!("scripts/table.js")),
    ("controls.js", SCRIPT, embedded!("scripts/controls.js")),
    ("live.js", SCRIPT, embedded!("scripts/live.js")),
    ("idiomorph.esm.js", SCRIPT, embedded!("idiomorph/idiomorph.esm.js")),
    ("page.js", SCRIPT, embedded!("scripts/page.js")),
    ("rows.js", SCRIPT, embedded!("scripts/rows.js")),
    ("saving.js", SCRIPT, embedded!("scripts/saving.js")),
    ("server.js", SCRIPT, embedded!("scripts/server.js")),
];

pub fn file(_: &App, request: &Request) -> PageResult {
    let file = FILES.iter().find(|(name, ..)| request.path.strip_prefix("/assets/") == Some(name));
    let (_, kind, text) =
        file.ok_or_else(|| PageError::new(StatusCode::NOT_FOUND, "there is no such file"))?;
    Ok(Reply::Asset { kind, text })
}
