//! The manual's reference pages, written from the same tables that the program runs on.

use std::fmt::Write;

use destrier_engine::command::{Need, Usage};
use destrier_engine::forms::{Aspect, Fallback, Form, Shape};
use destrier_engine::{InputError, Rulebook};

use crate::Opening;

/// Writes every rule of a ruleset in Markdown.
pub fn rules_page(book: &Rulebook) -> String {
    let mut page = format!(
        "# The rules: {}\n\n\
         Each rule has the name that the log shows, and a source. **book**: the chapter says so. \
         **reading**: the chapter can be read two ways, and this is ours. **assumed**: the chapter \
         relies on a core rule that it doesn't print, and this is our default. `destrier rules NAME` \
         prints any of them.\n",
        book.title
    );
    for section in book.sections {
        let _ = write!(page, "\n## {}\n", section.heading);
        for rule in section.rules {
            let _ = write!(page, "\n**`{}`** ({}). {}\n", rule.name, rule.source.word(), rule.text);
        }
    }
    page
}

/// Writes every key of a ruleset's files in Markdown.
pub fn keys_page(book: &Rulebook) -> String {
    let mut page = format!(
        "# File keys: {}\n\n\
         For files with `ruleset = \"{}\"`. `set` takes the keys of mounts and fighters too. Those \
         marked † are a creature's condition, which goes with it from fight to fight, and those \
         marked ‡ place it in one fight. The others are its stats.\n",
        book.title, book.name
    );
    let entries =
        book.forms.kinds().map(|kind| (format!("[[{}]]", kind.word()), book.forms.of(kind)));
    let entries =
        entries.chain([("effects".to_owned(), Form::plain("effects", book.traits.effect))]);
    let single =
        [book.forms.options(), book.forms.field()].map(|form| (format!("[{}]", form.table), form));
    let ground = book.forms.field().keys().filter_map(|key| match key.shape {
        Shape::Ground(keys, _) => Some((format!("[[{}]]", key.name), Form::plain(key.name, keys))),
        _ => None,
    });
    for (heading, form) in
        entries.chain(single).chain(ground).filter(|(_, form)| form.keys().next().is_some())
    {
        let _ = write!(page, "\n## `{heading}`\n\n{}", key_table(form));
    }
    page
}

fn key_table(form: Form) -> String {
    let mut table = String::from("| Key | Takes | Default | |\n|---|---|---|---|\n");
    for key in form.keys() {
        let default = match key.fallback {
            Fallback::Required => "required".to_owned(),
            Fallback::Absent | Fallback::Value("") => String::new(),
            Fallback::Value(value) => format!("`{value}`"),
        };
        let mark = match key.aspect {
            Aspect::Figure => "",
            Aspect::Condition => " †",
            Aspect::Placing => " ‡",
        };
        let _ = writeln!(
            table,
            "| `{}`{mark} | {} | {default} | {} |",
            key.name,
            key.shape.describe(),
            key.help
        );
    }
    table
}

/// Writes every command of a ruleset in Markdown.
pub fn commands_page(book: &Rulebook) -> Result<String, InputError> {
    let example = book.examples.first().map_or("", |example| example.name);
    let opened =
        Opening::default().example(example).map_err(|error| InputError::new(error.to_string()))?;
    let usages = opened.game.fight().usages();
    let (turns, gm): (Vec<&Usage>, Vec<_>) = usages.iter().partition(|usage| usage.has_actor());
    let mut page = format!(
        "# Commands: {}\n\nCapitals stand for what you type, and brackets mark what you may leave out.\n",
        book.title
    );
    for (heading, usages) in [
        ("A creature's commands", turns),
        ("The GM's commands", gm),
        ("Questions and history", destrier_session::USAGES.iter().collect()),
    ] {
        let _ = write!(page, "\n## {heading}\n\n| Command | |\n|---|---|\n");
        for usage in usages {
            let forms: Vec<_> = usage
                .spelled(Need::Optional)
                .iter()
                .map(|form| format!("`{}`", form.replace('|', "\\|")))
                .collect();
            let _ =
                writeln!(page, "| {} | {} |", forms.join("<br>"), usage.help.replace('|', "\\|"));
        }
    }
    Ok(page)
}
