//! `check`: reads a fight or a catalogue, and sums up what is in it.

use destrier_engine::traits::Unapplied;
use std::path::Path;

use destrier_encounter::{Encounter, Picture};
use destrier_engine::Rulebook;
use destrier_engine::forms::{Kind, Values, label_of, name_of};
use destrier_engine::text::counted;
use destrier_referee::{Saving, check_catalogue};
use serde_json::{Value, json};

use crate::args::Common;
use crate::show::Page;
use crate::show::style::{FAINT, GOOD, paint, plain};
use crate::{CliResult, files};

struct Contents {
    what: &'static str,
    book: &'static Rulebook,
    title: String,
    entries: Vec<(Kind, Values)>,
    not_applied: Vec<Unapplied>,
    /// The map picture's width and height in pixels, and its width in yards.
    picture: Option<([u32; 2], u32)>,
}

pub fn check(path: &Path, common: &Common) -> CliResult {
    // A pipe can be read only once.
    let catalogue = if path.is_file() { check_catalogue(&files::home(), path)? } else { None };
    let contents = match catalogue {
        Some((document, not_applied)) => Contents {
            not_applied,
            picture: None,
            what: "catalogue",
            book: document.book,
            title: document.title,
            entries: document
                .entries
                .into_iter()
                .map(|(kind, entry)| (kind, entry.values))
                .collect(),
        },
        None => {
            let opened = common.open(path, Saving::Never)?;
            let Encounter { picture, field, .. } = &**opened.game.encounter();
            Contents {
                picture: picture.as_ref().map(|it| (it.pixels(), Picture::yards(&field.values))),
                what: if opened.resumed { "saved fight" } else { "encounter" },
                book: opened.game.fight().book(),
                title: opened.game.encounter().title.clone(),
                entries: opened.game.fight().entries(),
                not_applied: opened.game.fight().not_applied(),
            }
        }
    };
    common.reply(|| contents.json(), || contents.page(path))
}

/// Returns the keys of an entry that an import filled in.
pub fn assumed(values: &Values) -> Vec<&str> {
    let keys = values.get("assumed").and_then(Value::as_array);
    keys.into_iter().flatten().filter_map(Value::as_str).collect()
}

impl Contents {
    fn names(&self, kind: Kind) -> Vec<String> {
        self.entries
            .iter()
            .filter(|(of, _)| *of == kind)
            .map(|(_, values)| label_of(values))
            .collect()
    }

    fn assumptions(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        let all = self.entries.iter().map(|(_, values)| (name_of(values), assumed(values)));
        all.filter(|(_, keys)| !keys.is_empty())
    }

    fn json(&self) -> Value {
        let assumed: Vec<_> =
            self.assumptions().map(|(name, keys)| json!({ "name": name, "keys": keys })).collect();
        json!({
            "kind": self.what,
            "ruleset": self.book.name,
            "title": self.title,
            "fighters": self.names(Kind::Fighter),
            "mounts": self.names(Kind::Mount),
            "weapons": self.names(Kind::Weapon),
            "picture": self.picture.map(|(pixels, yards)| json!({ "pixels": pixels, "yards": yards })),
            "assumed": assumed, "not_applied": self.not_applied,
            "error": null,
        })
    }

    fn page(&self, path: &Path) -> Page {
        let mut page = Page::default();
        let verdict =
            format!("{} is a valid {} for {}.", path.display(), self.what, self.book.title);
        page.line(0, &paint(GOOD, &verdict));
        let row = |kind: Kind| {
            let names = self.names(kind);
            let count = counted(names.len(), kind.word(), &format!("{}s", kind.word()));
            (!names.is_empty()).then(|| vec![paint(FAINT, &count), plain(&names.join(", "))])
        };
        let title =
            (!self.title.is_empty()).then(|| vec![paint(FAINT, "title"), plain(&self.title)]);
        let picture = self.picture.map(|([width, height], yards)| {
            let size =
                format!("{width} by {height} pixels, {} wide", counted(yards, "yard", "yards"));
            vec![paint(FAINT, "picture"), plain(&size)]
        });
        page.table(
            2,
            title.into_iter().chain(picture).chain(
                [Kind::Fighter, Kind::Mount, Kind::Weapon, Kind::Trait, Kind::Critical]
                    .into_iter()
                    .filter_map(row),
            ),
        );
        if !self.not_applied.is_empty() {
            page.gap().heading("Not applied, since destrier has no rule for them");
            let row = |idle: &[Unapplied]| {
                let names: Vec<_> = idle.iter().map(|idle| idle.name.as_str()).collect();
                vec![plain(&idle[0].owner), plain(&names.join(", "))]
            };
            page.table(
                2,
                self.not_applied.chunk_by(|one, other| one.owner == other.owner).map(row),
            );
        }
        if self.assumptions().next().is_some() {
            page.gap().heading("Assumed by an import, for you to check");
            page.table(
                2,
                self.assumptions().map(|(name, keys)| vec![plain(name), plain(&keys.join(", "))]),
            );
        }
        page
    }
}
