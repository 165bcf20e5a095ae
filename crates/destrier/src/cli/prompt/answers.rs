//! What a line means while a question is open.

use destrier_engine::QuestionKind;
use destrier_engine::report::Pending;
use destrier_engine::text::{fold, keyword};
use destrier_notation::Answer;
use destrier_session::USAGES;

use crate::show::story;

/// Returns the command that `line` stands for. An empty line gives `None` if there is nothing to
/// roll and no default.
pub fn command_for(line: &str, pending: &Pending, typed_dice: bool) -> Option<String> {
    // An answer may have a key, as in a script. An answer to a later question is kept until that is
    // asked.
    let keyed = Answer::parse(line);
    let line = match &keyed {
        Some(answer) if fold(&answer.key) == fold(&story::key(&pending.check)) => &answer.text,
        Some(_) if !line.starts_with('#') && !is_control(line) => {
            return Some(format!("answer {}\n  {line}", Answer::HOLD));
        }
        _ => line,
    };
    let Some(first) = line.split_whitespace().next().map(fold) else {
        let has_default =
            pending.default.is_some() || (pending.kind == QuestionKind::Roll && !typed_dice);
        return has_default.then(|| "roll".to_owned());
    };
    Some(if is_control(line) {
        line.to_owned()
    } else if first.starts_with('#') {
        return None;
    } else if is_change(line, &first, pending) {
        format!("change {line}")
    } else {
        format!("answer {}", spelled_out(line, &pending.options))
    })
}

fn is_control(line: &str) -> bool {
    let first = line.split_whitespace().next().map(fold);
    USAGES.iter().any(|usage| first.as_deref() == Some(usage.verb()))
}

fn is_change(line: &str, first: &str, pending: &Pending) -> bool {
    let keypad = &pending.keypad;
    let names_a_change =
        keypad.changes.iter().any(|change| change.split(' ').any(|word| word == first));
    let bare = names_a_change && !keypad.keys.iter().any(|key| key == first);
    let is_signed = line.starts_with(['+', '-', '\u{2212}']) || ["add", "remove"].contains(&first);
    let bracketed = line.starts_with('[') && line.ends_with(']');
    pending.kind == QuestionKind::Roll && (is_signed || bracketed || bare)
}

/// Expands each word that is the start of exactly one option.
fn spelled_out(line: &str, options: &[String]) -> String {
    let in_full = |word| {
        let bare = keyword(str::trim_end_matches(word, ','));
        let mut starting =
            options.iter().filter(|option| !bare.is_empty() && keyword(option).starts_with(&bare));
        starting.next().filter(|_| starting.next().is_none()).map_or(word, String::as_str)
    };
    line.split_whitespace().map(in_full).collect::<Vec<_>>().join(" ")
}

/// Tells the user how to answer, in one line.
pub fn how(pending: &Pending, typed_dice: bool) -> String {
    if pending.kind != QuestionKind::Roll {
        let how =
            if pending.default.is_some() { "Enter takes the default." } else { "Type a number." };
        return how.to_owned();
    }
    let keypad = &pending.keypad;
    let dice = match &keypad.keys[..] {
        [] => "the die's face".to_owned(),
        [first, ..] if first.parse::<u32>().is_ok() => "the faces (7 1 10 …)".to_owned(),
        [first, rest @ ..] => {
            format!("the symbols (2 {first} 1 {} …)", rest.first().unwrap_or(first))
        }
    };
    let change = keypad
        .changes
        .first()
        .map(|change| format!(", or a change ({change})"))
        .unwrap_or_default();
    if typed_dice {
        format!("Type {dice}{change}.")
    } else {
        format!("Enter rolls; or type {dice}{change}.")
    }
}
