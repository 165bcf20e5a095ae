//! `print`: stat cards and the rules on a sheet, as one HTML page.

use std::path::Path;

use destrier_engine::InputError;
use destrier_referee::Saving;
use serde_json::json;

use crate::args::Common;
use crate::show::Page;
use crate::{Outcome, files};

pub fn print(fight: &Path, out: Option<&Path>, common: &Common) -> Outcome {
    let text = destrier_pages::print(&common.open(fight, Saving::Never)?.game);
    let Some(file) = out.filter(|file| !files::is_standard(file)) else {
        return common.reply_with_file(|| json!({ "file": null, "text": text }), &text);
    };
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
        return Err(
            InputError::new("`print` writes HTML; a browser can print that as a PDF").into()
        );
    }
    // An earlier print may be replaced, but a slip of the hand mustn't cost a fight.
    let opening = &text.as_bytes()[..text.find("<title").unwrap_or(0)];
    if file.exists() && !files::read_start(file, opening.len())?.starts_with(opening) {
        let message = format!("{} is already there, and isn't an earlier print", file.display());
        return Err(InputError::new(message).into());
    }
    files::replace(file, &text)?;
    let advice = format!("Wrote {}. Open it in a browser, and print it.", file.display());
    common.reply(|| json!({ "file": file.to_string_lossy() }), || Page::of(&advice))
}
