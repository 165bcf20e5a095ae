//! Lines of text, laid out for the terminal's width.

use std::io::{self, IsTerminal};
use std::ops::Deref;

use comfy_table::ContentArrangement::Dynamic;
use comfy_table::Table;
use comfy_table::presets::NOTHING;
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use super::style::{FAINT, GLUE, STRONG, TYPED, paint, plain};

const DEFAULT_WIDTH: usize = 80;
const GUTTER: usize = 2;
/// The least room that an indent leaves.
const NARROWEST: usize = 20;

/// `text`, `heading`, `command` and `hint` take any text. The other methods take text that has
/// been through [`style`](super::style).
pub struct Page {
    text: String,
    /// The width to wrap at. A pipe has none, so that lines stay whole for searching.
    margin: Option<usize>,
}

impl Default for Page {
    fn default() -> Self {
        let asked = || std::env::var("COLUMNS").ok()?.parse().ok();
        let margin = io::stdout().is_terminal().then(textwrap::termwidth).or_else(asked);
        Self { text: String::new(), margin: margin.map(|margin| margin.clamp(40, 110)) }
    }
}

impl Deref for Page {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Page {
    pub fn of(text: &str) -> Self {
        let mut page = Self::default();
        page.text(text);
        page
    }

    /// Starts a page for long paragraphs, which are wrapped even in a pipe.
    pub fn for_prose() -> Self {
        let page = Self::default();
        Self { margin: Some(page.width()), ..page }
    }

    /// Starts a page that is never wrapped, for text that will be copied.
    pub fn unwrapped() -> Self {
        Self { text: String::new(), margin: None }
    }

    pub fn width(&self) -> usize {
        self.margin.unwrap_or(DEFAULT_WIDTH)
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.line(0, &plain(text))
    }

    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.line(0, &paint(STRONG, text))
    }

    pub fn command(&mut self, command: &str) -> &mut Self {
        self.hanging("» ", &paint(TYPED.bold(), command))
    }

    pub fn hint(&mut self, indent: usize, text: &str) -> &mut Self {
        self.line(indent, &paint(FAINT, text))
    }

    /// Adds an empty line, except at the top or after another.
    pub fn gap(&mut self) -> &mut Self {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        self
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.text += other;
        self
    }

    pub fn line(&mut self, indent: usize, text: &str) -> &mut Self {
        self.hanging(&" ".repeat(indent), text)
    }

    /// Adds `text` after `lead`, with a hanging indent.
    pub fn hanging(&mut self, lead: &str, text: &str) -> &mut Self {
        let indent = display_width(lead);
        self.wrapped(lead, indent, text)
    }

    /// Adds `text`, with `mark` at the right margin of its last line.
    pub fn marked(&mut self, indent: usize, text: &str, mark: &str) -> &mut Self {
        self.wrapped(&" ".repeat(indent), indent + GUTTER, text).text.pop();
        let used = display_width(self.text.rsplit('\n').next().unwrap_or_default());
        let mark = mark.replace(GLUE, " ");
        let column = self.width().saturating_sub(display_width(&mark));
        if used + GUTTER > column && self.margin.is_some() {
            self.text += &format!("\n{:column$}{mark}\n", "");
        } else {
            self.text += &format!("{:1$}{mark}\n", "", column.saturating_sub(used).max(GUTTER));
        }
        self
    }

    /// Adds a table, whose cells wrap if the page is too narrow.
    pub fn table(
        &mut self,
        indent: usize,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> &mut Self {
        let mut table = Table::new();
        table.load_style(NOTHING).add_rows(rows);
        let last = table.column_count().saturating_sub(1);
        for column in table.column_iter_mut() {
            column.set_padding((0, if column.index < last { GUTTER as u16 } else { 0 }));
        }
        if let Some(margin) = self.margin {
            table.set_content_arrangement(Dynamic).set_width((margin - indent) as u16);
        }
        for line in table.lines() {
            self.push(&format!("{:indent$}{line}", ""));
        }
        self
    }

    fn push(&mut self, line: &str) {
        self.text.extend([line.replace(GLUE, " ").trim_end(), "\n"]);
    }

    fn wrapped(&mut self, lead: &str, indent: usize, text: &str) -> &mut Self {
        let indent = " ".repeat(indent.min(self.width() - NARROWEST));
        let lines = match self.margin {
            Some(margin) => {
                let options = Options::new(margin).word_splitter(WordSplitter::NoHyphenation);
                // A path or an address must stay whole to be copied.
                let options = options.break_words(!text.contains(['/', '\\']));
                textwrap::wrap(text, options.initial_indent(lead).subsequent_indent(&indent))
            }
            None => vec![format!("{lead}{text}").into()],
        };
        lines.iter().for_each(|line| self.push(line));
        self
    }
}

/// Pads painted `text` on the left to `width`.
pub fn right(text: &str, width: usize) -> String {
    format!("{:1$}{text}", "", width.saturating_sub(display_width(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page() -> Page {
        Page { text: String::new(), margin: Some(40) }
    }

    #[test]
    fn columns_line_up_after_wide_characters() {
        let rows = [["巴御前", "a"], ["Zoë", "b"]].map(|row| row.map(plain).to_vec());
        assert_eq!(&**page().table(0, rows), "巴御前  a\nZoë     b\n");
    }

    #[test]
    fn no_line_passes_the_margin() {
        let long = "馬".repeat(50);
        let mut page = page();
        page.table(2, [vec![long.clone(), long.clone()], vec!["short".into(), long.clone()]]);
        page.marked(4, &long, "charge.receive · book");
        assert!(page.lines().all(|line| display_width(line) <= 40), "{}", &*page);
        assert_eq!(page.matches('馬').count(), 200);
    }
}
