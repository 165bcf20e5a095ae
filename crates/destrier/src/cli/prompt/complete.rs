//! Tab completion. The commands' own reader says what could come next.

use std::sync::Arc;

use destrier_encounter::Encounter;
use destrier_engine::command::Usage;
use destrier_engine::text::{fold, quoted};
use destrier_referee::Game;
use destrier_session::AnyFight;
use rustyline::completion::{Completer, Pair};

use super::help;
use crate::show::style::plain;

const MOST_SHOWN: usize = 23;

/// The words that can be completed at the current prompt.
#[derive(Default)]
pub struct Lexicon {
    /// The words that may appear anywhere in an answer.
    answers: Vec<String>,
    usages: Vec<Usage>,
    fight: Option<(Box<dyn AnyFight>, Arc<Encounter>)>,
}

impl Lexicon {
    pub fn of_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        Self { answers: words.into_iter().map(String::from).collect(), ..Self::default() }
    }

    pub fn of(game: &Game) -> Self {
        let answers = game.open().map(|open| {
            let (options, keypad) = (&open.pending.options, &open.pending.keypad);
            [&options[..], &keypad.keys, &keypad.outcomes, &keypad.changes].concat()
        });
        // The fight's own commands, in the first two chapters, must wait for the answer.
        let chapters = help::chapters(game).into_iter().skip(if answers.is_some() { 2 } else { 0 });
        Self {
            usages: chapters.flat_map(|(_, usages)| usages).collect(),
            answers: answers.unwrap_or_default(),
            fight: Some((game.fight().fork(), Arc::clone(game.encounter()))),
        }
    }

    /// Returns each completion of `line`, with the offset where it starts.
    fn suggestions(&self, line: &str) -> Vec<(usize, String)> {
        let at = line.trim_end_matches(|c: char| !c.is_whitespace() && !"[,".contains(c)).len();
        let answers = self.answers.iter().filter(|word| fold(word).starts_with(&fold(&line[at..])));
        let mut found: Vec<_> = answers.map(|word| (at, word.clone())).collect();
        // At a question, a bare Tab should list its answers alone.
        if let Some((fight, encounter)) = &self.fight
            && (self.answers.is_empty() || !line.is_empty())
        {
            found.extend(fight.complete(&encounter.catalogue, &self.usages, line));
        }
        found.sort();
        found.dedup();
        found
    }
}

impl Completer for Lexicon {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let suggestions = self.suggestions(&line[..cursor]);
        let start = suggestions.first().map_or(cursor, |(at, _)| *at);
        let pair = |(at, choice): (usize, String)| {
            let needs_quotes = line[at..].starts_with('"') || choice.contains(['#', ':']);
            let spelled = if needs_quotes { quoted(&choice) } else { choice.as_str().into() };
            Pair {
                replacement: format!("{}{spelled} ", &line[start..at]),
                display: shortened(&choice),
            }
        };
        Ok((start, suggestions.into_iter().map(pair).collect()))
    }
}

/// Shortens a long name, which would otherwise put the whole list into a single column.
fn shortened(choice: &str) -> String {
    let start: String = choice.chars().take(MOST_SHOWN).collect();
    plain(&start) + if start.len() < choice.len() { "…" } else { "" }
}

impl rustyline::Helper for Lexicon {}
impl rustyline::highlight::Highlighter for Lexicon {}
impl rustyline::validate::Validator for Lexicon {}
impl rustyline::hint::Hinter for Lexicon {
    type Hint = String;
}
