//! Lines of text, laid out for the terminal's width.

use std::io::{self, IsTerminal};
use std::ops::Deref;

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use super::style::{FAINT, GLUE, STRONG, TYPED, paint, plain};

const USUAL_WIDTH: usize = 80;
const GUTTER: usize = 2;
/// The least room that a table leaves its last column.
const NARROWEST: usize = 20;

/// `text`, `heading`, `command` and `hint` take any text. The other methods take text that has
/// been through [`style`](super::style).
pub struct Page {
    text: String,
    /// None in a pipe, where a line is better left whole for whatever searches it.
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

    /// For long paragraphs, which are wrapped even in a pipe.
    pub fn for_prose() -> Self {
        let page = Self::default();
        Self { margin: Some(page.width()), ..page }
    }

    /// For text that will be copied.
    pub fn unwrapped() -> Self {
        Self { text: String::new(), margin: None }
    }

    pub fn width(&self) -> usize {
        self.margin.unwrap_or(USUAL_WIDTH)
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

    /// One empty line, except at the top or after another.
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

    /// `text` after `lead`, with its further lines under its first.
    pub fn hanging(&mut self, lead: &str, text: &str) -> &mut Self {
        let indent = display_width(lead);
        self.wrapped(lead, indent, text)
    }

    /// `text` with `mark` at the right margin, after its last word.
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

    /// Rows in columns. The last cell of each row wraps, and a very wide cell sets no column's width.
    pub fn table(
        &mut self,
        indent: usize,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> &mut Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for (_, cells) in rows.iter().filter_map(|row| row.split_last()) {
            for (width, cell) in widths.iter_mut().zip(cells) {
                let needs = display_width(cell);
                if needs <= self.width() * 2 / 5 {
                    *width = needs.max(*width);
                }
            }
        }
        for (last, cells) in rows.iter().filter_map(|row| row.split_last()) {
            let (mut lead, mut column) = (" ".repeat(indent), indent);
            for (cell, width) in
                cells.iter().zip(&widths).filter(|(cell, width)| **width > 0 || !cell.is_empty())
            {
                column += width + GUTTER;
                lead += cell;
                lead += &" ".repeat(column.saturating_sub(display_width(&lead)).max(GUTTER));
            }
            let room = self
                .margin
                .map_or(usize::MAX, |margin| margin.saturating_sub(display_width(&lead)));
            if room >= NARROWEST.min(display_width(last)).max(1) {
                self.wrapped(&lead, column, last);
            } else {
                self.line(indent, lead[indent..].trim_end());
                if !last.is_empty() {
                    self.line(column.min(self.width() / 2), last);
                }
            }
        }
        self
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
        for line in lines {
            self.text.extend([line.replace(GLUE, " ").trim_end(), "\n"]);
        }
        self
    }
}

/// Painted `text`, padded on the left to `width`.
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
