//! A horse made up on the spot.

use std::fmt::Write;
use std::slice;

use destrier_encounter::{Catalogue, entry_table};
use destrier_engine::forms::{Form, Kind, Merit, Values};
use destrier_engine::{InputError, Rulebook};
use destrier_horses::Horse;
use serde_json::{Value, json};

use crate::books;

#[derive(Debug, Clone)]
pub struct MadeHorse {
    /// A `[[mount]]` table, ready to paste.
    pub toml: String,
    /// Its name, breed, character and seed, and under `entries` its whole entry for each ruleset.
    pub json: Value,
}

/// Makes up a horse. With a ruleset, the table has the horse's own stats. Without one it fits any
/// ruleset, so it uses its breed's stats and has its own in comments.
pub fn make_horse(seed: u64, ruleset: Option<&'static Rulebook>) -> Result<MadeHorse, InputError> {
    let horse = Horse::made_up(seed);
    let books = ruleset.map_or_else(books, |book| vec![book]);
    let breeds: Vec<_> = books.iter().map(|book| breed(&horse, book)).collect::<Result<_, _>>()?;
    let plain = |breeds: &[Values]| {
        let (name, like, character) = (&horse.name, horse.breed, &horse.character);
        let traits = traits(&horse, breeds);
        let plain = json!({ "name": name, "like": like, "character": character, "traits": traits });
        plain.as_object().cloned().unwrap_or_default()
    };

    let mut toml = String::from("[[mount]]\n");
    let mut entries = Values::new();
    for (index, (book, breed)) in books.iter().zip(&breeds).enumerate() {
        let form = book.forms.of(Kind::Mount);
        let own = own_stats(&horse, form, breed);
        let lines = entry_table(form, &own).to_string();
        if index == 0 {
            toml += &entry_table(form, &plain(&breeds)).to_string();
        }
        if ruleset.is_some() {
            toml += &lines;
        } else {
            let _ = writeln!(
                toml,
                "# Its own stats for {}, to use in place of its breed's:",
                book.title
            );
            lines.lines().for_each(|line| toml.extend(["# ", line, "\n"]));
        }
        entries.insert(
            book.name.to_owned(),
            plain(slice::from_ref(breed)).into_iter().chain(own).collect::<Values>().into(),
        );
    }
    let json = json!({ "name": horse.name, "breed": horse.breed, "character": horse.character, "seed": seed, "entries": entries });
    Ok(MadeHorse { toml, json })
}

fn breed(horse: &Horse, book: &'static Rulebook) -> Result<Values, InputError> {
    let catalogue = Catalogue::embedded(book)?;
    Ok(book.forms.of(Kind::Mount).completed(&catalogue.find(Kind::Mount, horse.breed)?.values))
}

/// Returns the breed's traits and then the temper's. Both are needed, since an entry's list
/// replaces its breed's.
fn traits(horse: &Horse, breeds: &[Values]) -> Vec<Value> {
    let lists = breeds.iter().filter_map(|breed| breed.get("traits")?.as_array());
    let mut traits = Vec::new();
    for held in lists.flatten().cloned().chain([horse.temper_trait.into()]) {
        if !traits.contains(&held) {
            traits.push(held);
        }
    }
    traits
}

/// Returns the stats that differ between horses of one breed.
fn own_stats(horse: &Horse, form: Form, breed: &Values) -> Values {
    let stats = form.keys().filter_map(|key| {
        let (merit, step) = key.merit?;
        let degree = match merit {
            Merit::Spirit => horse.spirit,
            Merit::Wind => horse.wind,
            Merit::Build => horse.build,
        };
        let of_the_breed = breed.get(key.name)?.as_i64()?;
        let own = (of_the_breed + i64::from(degree) * i64::from(step)).max(1);
        Some((key.name.to_owned(), own.into()))
    });
    stats.collect()
}
