//! Colours, and the one way for text to get onto a page: made safe to print.

use anstyle::{AnsiColor, Style};
use destrier_engine::text::printable;
use textwrap::core::display_width;

/// A space at which no line breaks. A page prints it as an ordinary one.
pub const GLUE: &str = "\u{a0}";

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARY: Style = AnsiColor::Yellow.on_default();
/// The style of anything that the user can type.
pub const TYPED: Style = AnsiColor::Cyan.on_default();

pub fn plain(text: &str) -> String {
    printable(text).into_owned()
}

pub fn paint(style: Style, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{style}{}{style:#}", printable(text)) }
}

/// Returns the colour of the side at `index` in a fight.
pub fn side(index: usize) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Yellow};
    let colours = [Cyan, Magenta, Green, Yellow, Blue];
    colours[index % colours.len()].on_default()
}

/// Joins the painted `parts` that aren't empty with dots.
pub fn dotted(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).map(glued).collect();
    parts.join(&format!("{GLUE}{} ", paint(FAINT, "·")))
}

/// Keeps a painted phrase on one line, unless it is long.
pub fn glued(phrase: String) -> String {
    if display_width(&phrase) <= 30 { phrase.replace(' ', GLUE) } else { phrase }
}
