//! `print`: stat cards and the rules on a sheet, as one HTML page.

use std::path::Path;

use destrier_engine::InputError;
use destrier_referee::Saving;
use serde_json::json;

use crate::args::Common;
use crate::show::Page;
use crate::{CliResult, files};

pub fn print(fight: &Path, out: Option<&Path>, common: &Common) -> CliResult {
    let text = destrier_pages::print(&common.open(fight, Saving::Never)?.game);
    let Some(file) = out.filter(|file| !files::is_standard(file)) else {
        return common.reply_with_file(|| json!({ "file": null, "text": text }), &text);
    };
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
        return Err(
            InputError::new("`print` writes HTML; a browser can print that as a PDF").into()
        );
    }
    let is_print = |start: &str| start.contains(" · destrier</title><style>");
    files::must_be_replaceable(file, "print", is_print)?;
    files::replace(file, &text)?;
    let advice = format!("Wrote {}. Open it in a browser, and print it.", file.display());
    common.reply(|| json!({ "file": file.to_string_lossy() }), || Page::of(&advice))
}
