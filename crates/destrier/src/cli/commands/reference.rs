//! What the program knows without a fight: rules, catalogues, examples, horses and its own syntax.

use clap::CommandFactory;
use destrier_engine::InputError;
use destrier_engine::text::{excerpt, keyword};
use destrier_files::fresh_seed;
use destrier_referee::{books, make_horse};
use serde_json::{Value, json};

use crate::args::{Cli, Common, Lookup, RulesetArg};
use crate::show::catalogue::CatalogueListing;
use crate::show::rules::RuleListing;
use crate::show::style::{FAINT, STRONG, paint, plain};
use crate::show::{self, Page};
use crate::{CliResult, ExitStatus, screen};

pub fn rules(lookup: &Lookup, common: &Common) -> CliResult {
    let rules = RuleListing::find(&lookup.ruleset.or_all()?, &lookup.name.join(" "))?;
    common.reply(|| rules.json(), || rules.page())
}

pub fn catalogue(lookup: &Lookup, common: &Common) -> CliResult {
    let home = crate::files::home();
    let catalogues = lookup.ruleset.or_all()?.into_iter().map(|book| home.catalogue(book));
    let catalogues = catalogues.collect::<Result<Vec<_>, _>>()?;
    let listing = CatalogueListing::find(&catalogues, &lookup.name.join(" "))?;
    common.reply(|| listing.json(), || listing.page())
}

pub fn examples(name: Option<&str>, common: &Common) -> CliResult {
    let all = destrier_referee::examples;
    let about = |(book, example): (&destrier_engine::Rulebook, &destrier_engine::Example)| json!({ "name": example.name, "ruleset": book.name, "about": example.about, "opening": example.opening });
    let Some(name) = name else {
        return common.reply(
            || json!({ "examples": all().map(about).collect::<Value>() }),
            list_of_examples,
        );
    };
    let (book, example) =
        all().find(|(_, example)| keyword(example.name) == keyword(name)).ok_or_else(|| {
            let names = all().map(|(_, example)| example.name);
            InputError::new(format!("there is no example {}", excerpt(name))).suggest(name, names)
        })?;
    let mut document = about((book, example));
    document["text"] = example.text.into();
    common.reply_with_file(|| document, example.text)
}

fn list_of_examples() -> Page {
    let mut page = Page::default();
    for book in books() {
        let rows = book
            .examples
            .iter()
            .map(|example| vec![paint(STRONG, example.name), plain(example.about)]);
        page.heading(&show::book_title(book)).table(2, rows).gap();
    }
    page.line(
        0,
        &paint(
            FAINT,
            "`destrier play NAME` plays one, and `destrier examples NAME` prints its file.",
        ),
    );
    page
}

pub fn horse(ruleset: &RulesetArg, common: &Common) -> CliResult {
    let horse = make_horse(common.seed.unwrap_or_else(fresh_seed), ruleset.chosen()?)?;
    common.reply_with_file(|| horse.json, &horse.toml)
}

pub fn schema() -> CliResult {
    screen::json(&destrier_encounter::schema(&books()))?;
    Ok(ExitStatus::DONE)
}

pub fn completions(shell: clap_complete::Shell, common: &Common) -> CliResult {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "destrier", &mut script);
    common.print_or_write(&String::from_utf8_lossy(&script), None, "")
}
