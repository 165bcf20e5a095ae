//! The catalogue's entries, as a list or in full.

use destrier_encounter::{Catalogue, entry_table};
use destrier_engine::InputError;
use destrier_engine::forms::{Entry, Key, Kind, Values, label_of};
use destrier_engine::text::{excerpt, fold};
use serde_json::{Value, json};

use super::style::{FAINT, STRONG, TYPED, dotted, paint, plain};
use super::{Page, book_title, card};

/// The keys that are shown only for an entry that was asked for by name.
const WORDY: [&str; 5] = ["name", "notes", "source", "assumed", "character"];

type FoundEntry<'a> = (&'a Catalogue, Kind, &'a Entry);

pub struct CatalogueListing<'a> {
    found: Vec<FoundEntry<'a>>,
    named: bool,
}

impl<'a> CatalogueListing<'a> {
    /// Finds the entries called `name`, or else those whose names contain it.
    pub fn find(
        catalogues: impl IntoIterator<Item = &'a Catalogue>,
        name: &str,
    ) -> Result<Self, InputError> {
        let sections =
            catalogues.into_iter().flat_map(|catalogue| Kind::ALL.map(|kind| (catalogue, kind)));
        let all: Vec<_> = sections
            .flat_map(|(catalogue, kind)| {
                catalogue.entries(kind).map(move |entry| (catalogue, kind, entry))
            })
            .collect();
        let typed = fold(name);
        let those = |fits: &dyn Fn(String) -> bool| -> Vec<_> {
            all.iter().filter(|(.., entry)| fits(fold(entry.name()))).copied().collect()
        };
        let exact = those(&|name| name == typed);
        let found = if exact.is_empty() { those(&|name| name.contains(&typed)) } else { exact };
        if found.is_empty() {
            let names = all.iter().map(|(.., entry)| entry.name());
            return Err(InputError::new(format!(
                "nothing in the catalogue is called {}",
                excerpt(name)
            ))
            .suggest(name, names));
        }
        Ok(Self { found, named: !typed.is_empty() })
    }

    pub fn json(&self) -> Value {
        let entries = self.found.iter().map(|(catalogue, kind, entry)| {
            json!({ "ruleset": catalogue.book().name, "table": kind, "entry": entry.values })
        });
        json!({ "entries": entries.collect::<Value>() })
    }

    pub fn page(&self) -> Page {
        if self.named { self.in_full() } else { self.list() }
    }

    /// Draws the entries as TOML, with no line wrapped, so that they can be pasted into a file.
    fn in_full(&self) -> Page {
        let mut page = Page::unwrapped();
        for (catalogue, kind, entry) in &self.found {
            let book = catalogue.book();
            page.gap()
                .hint(0, &format!("# {}", book_title(book)))
                .heading(&format!("[[{}]]", kind.word()));
            for line in entry_table(book.forms.of(*kind), &entry.values).to_string().lines() {
                page.text(line);
            }
        }
        page
    }

    fn list(&self) -> Page {
        let mut page = Page::for_prose();
        for section in
            self.found.chunk_by(|one, other| std::ptr::eq(one.0, other.0) && one.1 == other.1)
        {
            let Some((catalogue, kind, _)) = section.first() else { continue };
            let form = catalogue.book().forms.of(*kind);
            let row = |(.., entry): &FoundEntry| {
                let told =
                    entry.text("text").map_or_else(|| stats(&form.trimmed(&entry.values)), plain);
                vec![paint(TYPED, &label_of(&entry.values)), told]
            };
            page.line(
                0,
                &dotted([
                    paint(STRONG, &format!("{}s", kind.word())),
                    paint(FAINT, &book_title(catalogue.book())),
                ]),
            );
            page.table(2, section.iter().map(row)).gap();
        }
        page.hint(0, "`catalogue NAME` prints an entry, with where its stats come from.");
        page
    }
}

fn stats(values: &Values) -> String {
    let stats = values.iter().filter(|(key, _)| !WORDY.contains(&key.as_str()));
    dotted(stats.map(|(key, value)| card::reading(key, &Key::spelled(value))))
}
