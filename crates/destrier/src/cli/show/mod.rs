//! Draws things as pages of text. Nothing here prints, or knows any ruleset.

pub mod advice;
pub mod bracket;
pub mod card;
pub mod catalogue;
pub mod changes;
pub mod error;
pub mod findings;
mod page;
pub mod picture;
mod plane;
pub mod rules;
pub mod story;
pub mod style;

use std::path::Path;

use destrier_engine::Rulebook;

pub use page::Page;

/// Returns a ruleset's title, with the name that files and `--ruleset` use.
pub fn book_title(book: &Rulebook) -> String {
    format!("{} ({})", book.title, book.name)
}

/// Returns a command for the user to type. It uses double quotes where needed, since every shell
/// takes them.
pub fn invocation(subcommand: &str, file: &Path) -> String {
    let file = file.to_string_lossy();
    let is_plain = file.chars().all(|c| c.is_alphanumeric() || "/\\:._-".contains(c));
    let quote = if is_plain { "" } else { "\"" };
    format!("destrier {subcommand} {quote}{file}{quote}")
}
