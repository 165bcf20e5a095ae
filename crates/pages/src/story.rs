//! The fight as a story for the players, in Markdown.

use std::borrow::Cow;
use std::fmt::Write;

use destrier_engine::report::Account;

use crate::log_text::{cast_list, escaped, result};
use crate::sight::{Sight, turns};

/// A paragraph ends after the turn that brings it to this many bytes.
const LONG_ENOUGH: usize = 240;

pub fn markdown(sight: &Sight) -> String {
    let mut steps: Vec<_> = sight.steps(0).map(without_bookkeeping).collect();
    let afterwards = steps.split_off(sight.ending().map_or(steps.len(), |end| end.depth + 1));
    let mut story = cast_list(sight);
    let rounds: Vec<_> = steps.split_inclusive(|step| step.begins_round()).collect();
    for (round, number) in rounds.iter().zip(1..) {
        let text = prose(round);
        if rounds.len() > 1 && !text.is_empty() {
            let _ = writeln!(story, "\n## Round {number}");
        }
        story += &text;
    }
    let _ = writeln!(story, "\n**{}.**", escaped(&result(sight)));
    match prose(&afterwards) {
        text if text.is_empty() => story,
        text => story + "\n## Afterwards\n" + &text,
    }
}

fn without_bookkeeping(mut step: Cow<'_, Account>) -> Cow<'_, Account> {
    step.to_mut().events.retain(|event| !event.is_bookkeeping());
    step
}

/// Turns run on in one paragraph until it is long enough. A bout or a command of the GM's has its own.
fn prose(steps: &[Cow<'_, Account>]) -> String {
    let steps: Vec<_> = steps.iter().filter(|step| !step.events.is_empty()).cloned().collect();
    let (mut paragraphs, mut has_room) = (Vec::<String>::new(), false);
    for (turn, text) in turns(&steps) {
        let is_a_turn = turn.iter().all(|step| step.who.is_some());
        match paragraphs.last_mut().filter(|_| has_room && is_a_turn) {
            Some(last) => last.extend([" ", &text]),
            None => paragraphs.push(text),
        }
        has_room = is_a_turn && paragraphs.last().is_some_and(|last| last.len() < LONG_ENOUGH);
    }
    paragraphs.iter().map(|text| format!("\n{}\n", escaped(text))).collect()
}
