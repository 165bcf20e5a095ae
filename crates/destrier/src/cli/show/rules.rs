//! The rules, as a list or in full.

use destrier_engine::text::{excerpt, keyword};
use destrier_engine::{InputError, Rule, Rulebook, Section};
use serde_json::{Value, json};

use super::style::{FAINT, STRONG, TYPED, dotted, paint, plain};
use super::{Page, book_title};

type FoundRule = (&'static Rulebook, &'static Section, &'static Rule);

pub struct RuleListing {
    found: Vec<FoundRule>,
    /// Whether they were asked for by name, and so are told in full.
    named: bool,
}

impl RuleListing {
    /// Finds the rule called `name` and those in its group. An empty name finds them all.
    pub fn find(books: &[&'static Rulebook], name: &str) -> Result<Self, InputError> {
        let sections =
            books.iter().flat_map(|book| book.sections.iter().map(move |section| (*book, section)));
        let all = sections.flat_map(|(book, section)| {
            section.rules.iter().map(move |rule| (book, section, *rule))
        });
        let typed = keyword(name.trim_end_matches('.'));
        let is_named = |(.., rule): &FoundRule| {
            keyword(rule.name)
                .strip_prefix(&typed)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let is_like = |(_, section, rule): &FoundRule| {
            keyword(rule.name).contains(&typed) || keyword(section.heading) == typed
        };

        let mut found: Vec<_> = all.clone().filter(is_named).collect();
        if found.is_empty() {
            found = all.clone().filter(is_like).collect();
        }
        if found.is_empty() {
            let names = all.map(|(.., rule)| rule.name);
            return Err(
                InputError::new(format!("there is no rule {}", excerpt(name))).suggest(name, names)
            );
        }
        Ok(Self { found, named: !typed.is_empty() })
    }

    pub fn json(&self) -> Value {
        let rules = self.found.iter().map(|(book, section, rule)| {
            json!({ "ruleset": book.name, "section": section.heading, "name": rule.name, "source": rule.source, "text": rule.text })
        });
        json!({ "rules": rules.collect::<Value>() })
    }

    pub fn page(&self) -> Page {
        if self.named { self.in_full() } else { self.list() }
    }

    fn in_full(&self) -> Page {
        let mut page = Page::for_prose();
        for (book, _, rule) in &self.found {
            page.gap().line(
                0,
                &dotted([paint(STRONG, rule.name), plain(rule.source.word()), plain(book.title)]),
            );
            markdown(&mut page, rule.text);
        }
        page
    }

    fn list(&self) -> Page {
        let mut page = Page::for_prose();
        for rules in self
            .found
            .chunk_by(|one, other| one.0.name == other.0.name && one.1.heading == other.1.heading)
        {
            let Some((book, section, _)) = rules.first() else { continue };
            let row = |(.., rule): &FoundRule| {
                let text = format!(
                    "{} {}",
                    inline(&first_sentence(rule.text)),
                    paint(FAINT, &format!("({})", rule.source.word()))
                );
                vec![paint(TYPED, &format!("{:20}", rule.name)), text]
            };
            page.line(
                0,
                &dotted([paint(STRONG, section.heading), paint(FAINT, &book_title(book))]),
            );
            page.table(2, rules.iter().map(row)).gap();
        }
        page.hint(0, "`rules NAME` gives a rule in full, and the start of a name gives its group.");
        page
    }
}

fn first_sentence(text: &str) -> String {
    let paragraph = text.split("\n\n").next().unwrap_or_default().replace('\n', " ");
    paragraph.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
}

/// Draws the Markdown that rules are written in: paragraphs, lists and tables.
fn markdown(page: &mut Page, text: &str) {
    for (index, block) in text.split("\n\n").map(str::trim).enumerate() {
        if index > 0 {
            page.gap();
        }
        if block.starts_with('|') {
            let rows = block.lines().filter(|row| !row.chars().all(|c| "|-: ".contains(c)));
            page.table(
                2,
                rows.map(|row| {
                    row.trim()
                        .trim_matches('|')
                        .split('|')
                        .map(|cell| inline(cell.trim()))
                        .collect()
                }),
            );
            continue;
        }
        for (index, part) in
            format!("\n{block}").split("\n- ").enumerate().filter(|(_, part)| !part.is_empty())
        {
            let words: Vec<_> = part.split_whitespace().collect();
            page.hanging(if index == 0 { "  " } else { "  - " }, &inline(&words.join(" ")));
        }
    }
}

/// Paints a line's `code` and *emphasis*.
pub fn inline(text: &str) -> String {
    let prose = |text: &str| {
        between_marks(&text.replace("**", "*"), '*', plain, |part| paint(STRONG, part))
    };
    between_marks(text, '`', prose, |code| paint(TYPED, &format!("`{code}`")))
}

fn between_marks(
    text: &str,
    mark: char,
    outside: impl Fn(&str) -> String,
    inside: impl Fn(&str) -> String,
) -> String {
    let parts = text.split(mark).enumerate();
    parts.map(|(index, part)| if index % 2 == 0 { outside(part) } else { inside(part) }).collect()
}
