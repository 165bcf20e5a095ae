//! Telling the catalogues in the data folder from the other files there, even when one is broken.

use std::collections::HashSet;
use std::sync::Arc;

use destrier_engine::forms::{Kind, Node, Pair, Raw};
use destrier_engine::text::{fold, keyword};
use destrier_engine::{InputError, Rulebook, SourceText};

use super::{Document, STOCK, items, rulebook};

/// What a file's place in the data folder says about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Filed {
    /// It is one of the files that destrier itself writes for this ruleset.
    ByDestrier,
    /// It is in the folder for catalogues.
    WithCatalogues,
    /// It is at the top of the data folder, where there may be any kind of file.
    Loose,
}

impl Document {
    /// Reads a file of the data folder as a catalogue of `book`. It gives nothing for a file that
    /// is plainly something else, and an error for a catalogue that has a mistake in it.
    pub fn own_catalogue(
        source: &Arc<SourceText>,
        filed: Filed,
        book: &'static Rulebook,
        books: &[&'static Rulebook],
    ) -> Result<Option<Self>, InputError> {
        let root = match Node::parse(source) {
            Ok(root) => root,
            Err(error) if may_be_a_catalogue(&source.text, filed, book, books) => {
                return Err(error);
            }
            Err(_) => return Ok(None),
        };
        let pairs = pairs_of(&root);
        let is_of_entries = |pair: &Pair| {
            keyword(&pair.key) == STOCK
                || Kind::ALL.iter().any(|it| it.word() == keyword(&pair.key))
        };
        let is_something_else = match rulebook(&root, pairs, books) {
            Ok(named) if named.name != book.name && filed == Filed::ByDestrier => {
                let why = format!(
                    "this file is for {}, so its `ruleset` must be `{}`",
                    book.title, book.name
                );
                let ruleset = pairs.iter().find(|pair| keyword(&pair.key) == "ruleset");
                return Err(
                    InputError::new(why).at(ruleset.and_then(|pair| pair.value.spot.clone()))
                );
            }
            Ok(named) => named.name != book.name || is_a_fight(pairs, filed),
            Err(_) if filed == Filed::Loose => {
                !pairs.iter().any(is_of_entries) || is_a_fight(pairs, filed)
            }
            Err(_) => pairs.is_empty(),
        };
        if is_something_else {
            return Ok(None);
        }
        let document = Self::read(&root, books)?;
        match document.first_placing() {
            Some((entry, key)) => Err(InputError::new(format!(
                "`{key}` belongs in a fight, and this file is a catalogue; remove it from {}",
                entry.name()
            ))
            .at(entry.spot_of(key))),
            None => Ok(Some(document)),
        }
    }
}

fn pairs_of(node: &Node) -> &[Pair] {
    if let Raw::Table(pairs) = &node.raw { pairs } else { &[] }
}

/// Whether a file is an encounter, in which every fighter has a side. In the catalogues' folder it
/// needs two sides as well, since a single one is likelier to be a mistake.
fn is_a_fight(pairs: &[Pair], filed: Filed) -> bool {
    let lists = pairs.iter().filter(|pair| keyword(&pair.key) == Kind::Fighter.word());
    let side_of = |fighter: &Node| {
        let side = pairs_of(fighter).iter().find(|pair| keyword(&pair.key) == "side")?;
        if let Raw::Text(side) = &side.value.raw { Some(fold(side)) } else { None }
    };
    let sides: Option<HashSet<_>> =
        lists.flat_map(|list| items(&list.value)).map(side_of).collect();
    sides.is_some_and(|sides| match filed {
        Filed::ByDestrier => false,
        Filed::WithCatalogues => sides.len() > 1,
        Filed::Loose => !sides.is_empty(),
    })
}

/// A file that isn't even TOML or JSON can only be judged by the words in it.
fn may_be_a_catalogue(text: &str, filed: Filed, book: &Rulebook, books: &[&Rulebook]) -> bool {
    let text = text.to_lowercase();
    let names = |book: &Rulebook| {
        let mut values = text.split("ruleset").skip(1);
        values.any(|it| it.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(book.name))
    };
    match filed {
        Filed::ByDestrier => true,
        Filed::WithCatalogues => names(book) || !books.iter().any(|other| names(other)),
        Filed::Loose => {
            names(book) && !["side =", "\"side\":"].iter().any(|key| text.contains(key))
        }
    }
}
