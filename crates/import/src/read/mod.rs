//! Telling a file's format by its content, and a reader for each.

mod adversaries;
mod foreign;
mod foundry;
mod json;
mod sheet;
mod text;

use destrier_engine::InputError;
use destrier_engine::text::{decode_guessing, excerpt, listed};
use destrier_statblock::words::clipped;
use destrier_statblock::{Block, Game, Mapping};

use self::foundry::{darkness, genesys, star_wars};
use self::json::Json;
use crate::Skipped;
use crate::account::Account;
use crate::labels::Labels;

const FORMATS: &str = "destrier reads stat blocks as text or Markdown, spreadsheets, GenesysRef \
    books, Adversaries lists, and Foundry actors of Genesys, StarWarsFFG \
    and World of Darkness 20";

/// Stat blocks in an import, wanted or not.
const MOST_BLOCKS: usize = 100_000;
/// Their figures, skills and other items.
const MOST_WEIGHT: usize = 5_000_000;

/// What a reader makes of a file.
pub struct Found {
    pub mapping: &'static Mapping,
    pub format: &'static str,
    /// The file's encoding, where that had to be guessed.
    pub encoding: Option<&'static str>,
    pub blocks: Vec<Block>,
    /// What belongs to no block.
    pub skipped: Vec<Skipped>,
    pub weight: usize,
    /// Only running text has an account of its pieces.
    pub account: Option<Account>,
}

impl Found {
    fn new(mapping: &'static Mapping, format: &'static str) -> Self {
        let (encoding, blocks, skipped, weight, account) = Default::default();
        Self { mapping, format, encoding, blocks, skipped, weight, account }
    }

    fn push(&mut self, block: Block) -> Result<(), InputError> {
        self.weight += block.weight();
        self.blocks.push(block);
        within_limits(self.blocks.len(), self.weight)
    }

    fn skip(&mut self, name: &str, reason: String) {
        self.skipped.push(Skipped { name: clipped(name), reason });
    }
}

pub fn within_limits(blocks: usize, weight: usize) -> Result<(), InputError> {
    if blocks > MOST_BLOCKS || weight > MOST_WEIGHT {
        let why =
            format!("it has more than the limit of {MOST_BLOCKS} entries or {MOST_WEIGHT} stats");
        return Err(InputError::new(why));
    }
    Ok(())
}

/// `asked` is the ruleset that the file must be for.
pub fn read(bytes: &[u8], rulesets: &[Labels], asked: Option<&str>) -> Result<Found, InputError> {
    foreign::refuse_by_signature(bytes)?;
    let found = if let Some((grids, format)) = sheet::workbook(bytes)? {
        if grids.iter().all(|grid| grid.cells.is_empty()) {
            return Err(InputError::new(format!("this {format} is empty, or hidden")));
        }
        sheet::read(grids, format, rulesets, asked)?.ok_or_else(no_stat_blocks)?
    } else {
        let (text, encoding) = decode_guessing(bytes).map_err(InputError::new)?;
        Found { encoding, ..read_text(&text, rulesets, asked)? }
    };
    match (found.mapping.book.name, asked) {
        (own, Some(asked)) if own != asked => {
            Err(InputError::new(format!("its stat blocks are for `{own}`, not {}", excerpt(asked))))
        }
        _ => Ok(found),
    }
}

fn no_stat_blocks() -> InputError {
    InputError::new(format!("nothing in it has the labels of a stat block; {FORMATS}"))
}

fn read_text(text: &str, rulesets: &[Labels], asked: Option<&str>) -> Result<Found, InputError> {
    foreign::refuse_markup(text)?;
    match json::first_character(text) {
        None if text.trim().is_empty() => Err(InputError::new("it is empty")),
        Some('[' | '{') => Json::parse(&json::without_remarks(text)).map_or_else(
            // A title may begin with a bracket too.
            |error| {
                read_loose(text, rulesets, asked)
                    .ok()
                    .filter(|_| !text.contains("\":"))
                    .ok_or(error)
            },
            |json| read_json(&json, rulesets),
        ),
        _ => read_loose(text, rulesets, asked),
    }
}

/// A sheet if it has the labels of one, and otherwise running text.
fn read_loose(text: &str, rulesets: &[Labels], asked: Option<&str>) -> Result<Found, InputError> {
    let is_sheet = !text.lines().any(text::is_table_rule)
        && sheet::first_row(text, rulesets).is_some_and(|first_row| {
            // A table of weapons under a creature's figures is only a part of a text.
            let above: String = text.split_inclusive('\n').take(first_row).collect();
            matches!(text::read(&above, rulesets, asked), Ok(None))
        });
    let found = if is_sheet {
        sheet::read(vec![sheet::delimited(text)?], "CSV sheet", rulesets, asked)?
    } else {
        text::read(text, rulesets, asked)?
    };
    found.ok_or_else(no_stat_blocks)
}

/// The ruleset that knows the most labels, or in a tie the one that was asked for.
fn choose(rulesets: &[Labels], known: &[usize], asked: Option<&str>) -> Result<usize, InputError> {
    let name = |at: &usize| rulesets[*at].mapping.book.name;
    let best: Vec<_> =
        (0..known.len()).filter(|at| Some(&known[*at]) == known.iter().max()).collect();
    match (best.iter().find(|at| Some(name(at)) == asked), &best[..]) {
        (Some(at), _) | (None, [at]) => Ok(*at),
        _ => {
            let choices = listed(best.iter().map(|at| format!("`--ruleset {}`", name(at))), "or");
            Err(InputError::new(format!("its labels fit either ruleset; add {choices}")))
        }
    }
}

type Reader = fn(&[Json<'_>], &mut Found) -> Result<(), InputError>;

/// A JSON format, and how to tell one of its documents.
struct Format(&'static str, Game, fn(&Json<'_>) -> bool, Reader);

const JSON_FORMATS: [Format; 5] = [
    Format("GenesysRef book", Game::Genesys, adversaries::is_book, adversaries::read_books),
    Format("Adversaries list", Game::Genesys, adversaries::is_entry, adversaries::read_list),
    Format("Foundry StarWarsFFG actor", Game::Genesys, star_wars::is_actor, |actors, found| {
        foundry::read(actors, star_wars::read, found)
    }),
    Format("Foundry Genesys actor", Game::Genesys, genesys::is_actor, |actors, found| {
        foundry::read(actors, genesys::read, found)
    }),
    Format(
        "Foundry World of Darkness 20 actor",
        Game::Storyteller,
        darkness::is_actor,
        |actors, found| foundry::read(actors, darkness::read, found),
    ),
];

fn read_json(json: &Json<'_>, rulesets: &[Labels]) -> Result<Found, InputError> {
    let wrapped = json.any(&["actors", "adversaries", "creatures"]);
    let list = if wrapped.exists() { wrapped.items() } else { json.items() };
    list.first().map_or(Ok(()), foreign::refuse_other_tool)?;
    let Some(Format(format, game, _, read)) =
        JSON_FORMATS.iter().find(|format| list.iter().any(format.2))
    else {
        return Err(InputError::new(format!("{}; {FORMATS}", foreign::describe(json, list))));
    };
    let labels = rulesets.iter().find(|labels| labels.mapping.game == *game);
    let labels = labels.ok_or_else(|| InputError::new(format!("no ruleset takes a {format}")))?;
    let mut found = Found::new(labels.mapping, format);
    read(list, &mut found)?;
    Ok(found)
}
