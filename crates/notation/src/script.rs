//! Scripts: commands, each with its answers indented under it.

use std::sync::Arc;

use crate::Answer;
use crate::words::outside_quotes;
use destrier_engine::text::fold;
use destrier_engine::{InputError, SourceText, Spot, limits};

/// One command of a script.
#[derive(Debug, Clone)]
pub struct Instruction {
    pub command: String,
    pub answers: Vec<Answer>,
    pub spot: Option<Spot>,
}

impl Instruction {
    pub fn new(command: impl Into<String>) -> Self {
        Self { command: command.into(), answers: Vec::new(), spot: None }
    }
}

/// Splits a script into its commands. An error stands where its command would, so that the
/// commands before it can be played. `topics` are the fight's `question_words`.
pub fn read_script<'a>(
    source: &'a Arc<SourceText>,
    topics: &'a [String],
) -> impl Iterator<Item = Result<Instruction, InputError>> + 'a {
    let mut start = 0;
    let lines = source.text.split_inclusive('\n').filter_map(move |line| {
        let indent = line.len() - line.trim_start().len();
        let text = without_comment(line).trim();
        let spot = Spot::new(source, start + indent..start + indent + text.len());
        start += line.len();
        (!text.is_empty()).then_some((text, spot))
    });
    let mut lines = lines.peekable();
    std::iter::from_fn(move || {
        let (command, spot) = lines.next()?;
        if answer(command, topics).is_some() {
            let error = InputError::new(
                "this answer has no command above it; for the open question, use `answer`",
            );
            return Some(Err(error.at(spot)));
        }
        let indent = indent_of(&spot);
        let mut answers = Vec::new();
        while let Some((text, spot)) = lines.peek() {
            // A mistyped key under its command is still an answer, and gets an answer's error.
            let is_under = |answer: &Answer| {
                indent_of(spot) > indent && (!is_prose(text) || has_topic(answer, topics))
            };
            let mistyped = || Answer::parse(text).filter(is_under);
            let Some(answer) = answer(text, topics).or_else(mistyped) else { break };
            if answers.len() == limits::ANSWERS {
                let error =
                    InputError::new(format!("a command takes at most {} answers", limits::ANSWERS));
                return Some(Err(error.at(spot.clone())));
            }
            answers.push(Answer { spot: Some(spot.clone()), ..answer });
            lines.next();
        }
        Some(Ok(Instruction { command: command.to_owned(), answers, spot: Some(spot) }))
    })
}

/// Cuts off a comment. A `#` before a digit is a number sign, as in `Guard #2`, and a note keeps
/// all of its text.
fn without_comment(line: &str) -> &str {
    let is_note =
        line.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case("note"));
    let is_number_sign = |at: usize| {
        !line[..at].trim().is_empty() && line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let comment = outside_quotes(line, '#').find(|at| !is_note && !is_number_sign(*at));
    &line[..comment.unwrap_or(line.len())]
}

/// Recognises an answer by its form alone, so that editors may do as they like with indentation.
fn answer(line: &str, topics: &[String]) -> Option<Answer> {
    Answer::parse(line).filter(|answer| !is_prose(line) && has_topic(answer, topics))
}

fn has_topic(answer: &Answer, topics: &[String]) -> bool {
    let key = fold(&answer.key);
    topics.iter().any(|topic| key.strip_suffix(topic).is_some_and(|name| name.ends_with(' ')))
}

/// Whether it is a command whose text may have a colon in it.
fn is_prose(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    ["note", "answer"].iter().any(|word| first.eq_ignore_ascii_case(word))
}

fn indent_of(spot: &Spot) -> usize {
    spot.source.text[..spot.span.start].chars().rev().take_while(|c| *c != '\n').count()
}
