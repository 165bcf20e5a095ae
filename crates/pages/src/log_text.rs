//! The log in words, for the page and for saving as Markdown.

use std::fmt::Write;

use destrier_engine::report::{Account, Check, Event, Line};
use destrier_engine::text::{capitalised, listed, printable};

use crate::sight::Sight;

/// Who rolls what, as "Marta: attack against Spearman".
pub fn subject(check: &Check) -> String {
    let against = check.target.as_ref().filter(|target| **target != check.who);
    let against = against.map(|target| format!(" against {target}")).unwrap_or_default();
    format!("{}: {}{against}", check.who, check.check)
}

/// How the fight has ended, or how it stands.
pub fn result(sight: &Sight) -> String {
    match (sight.victors(), sight.ending()) {
        (Some(side), _) => format!("The field belongs to {side}"),
        _ if sight.cast.fighters().all(|member| member.card.out) => "No one is standing".to_owned(),
        (None, Some(_)) => "No side has won".to_owned(),
        (None, None) => "The fight goes on".to_owned(),
    }
}

/// The whole fight as `sight` has it: for the GM a ledger, with the reason behind every die.
pub fn markdown(sight: &Sight) -> String {
    let mut page = format!("# {}\n\n", escaped(sight.title()));
    for (number, side) in sight.cast.live_sides() {
        let fighters = sight.cast.fighters().filter(|member| member.side == Some(number));
        let names = fighters.map(|member| match member.card.out {
            true => format!("{} (out)", member.name()),
            false => member.name().to_owned(),
        });
        let _ = writeln!(page, "- **{}**: {}", escaped(side), escaped(&listed(names, "and")));
    }
    let (mut round, is_ledger) = (1, sight.whole().is_some());
    page += "\n## Round 1\n";
    for account in sight.steps(0) {
        if account.begins_round() {
            round += 1;
            let _ = writeln!(page, "\n## Round {round}");
        } else if is_ledger {
            let _ = writeln!(page, "\n### {}", escaped(&account.heading));
        }
        let text = if is_ledger { items(&account) } else { paragraph(&account) };
        if !text.is_empty() {
            page.extend(["\n", &text]);
        }
    }
    page + &format!("\n**{}.**\n", escaped(&result(sight)))
}

fn items(account: &Account) -> String {
    let events = account.events().into_iter().map(|event| match event {
        Event::Check(check) => check_item(check),
        Event::Note(line) => line_item(line),
    });
    let warnings = account.warnings.iter().map(|text| format!("- Warning: {}\n", escaped(text)));
    events.chain(warnings).collect()
}

/// A step in a few sentences, with no roll but its attacks.
fn paragraph(account: &Account) -> String {
    let sentences = account.events().into_iter().filter_map(|event| match event {
        Event::Check(Check { who, check, target: Some(target), passed: Some(passed), .. })
            if check == "attack" =>
        {
            Some(format!("{who} strikes at {target}, {}", if *passed { "well" } else { "in vain" }))
        }
        Event::Check(_) => None,
        Event::Note(line) => Some(capitalised(&line.text)),
    });
    let text: String = sentences.map(|sentence| sentence + ". ").collect();
    if text.is_empty() { text } else { escaped(&text) + "\n" }
}

fn check_item(check: &Check) -> String {
    let [subject, pool, result] =
        [&subject(check), &check.words, check.result.as_deref().unwrap_or_default()].map(escaped);
    let by =
        check.by.as_ref().map(|player| format!(", by {}", escaped(player))).unwrap_or_default();
    let reasons: String =
        check.ledger.iter().map(|line| format!("  {}", line_item(line))).collect();
    format!("- {subject} ({pool}){by}: **{result}**\n{reasons}")
}

fn line_item(line: &Line) -> String {
    format!("- {} *({}, {})*\n", escaped(&line.text), escaped(&line.rule), line.source.word())
}

/// Text that Markdown shows as it is, on one line.
fn escaped(text: &str) -> String {
    let text = printable(text.trim());
    // Only at its start can these begin a list.
    let opening = text.find(|c: char| !c.is_ascii_digit());
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '#' | '|' | '~' | '$' => {
                escaped.extend(['\\', c])
            }
            '+' | '-' | '.' | ')' if Some(at) == opening => escaped.extend(['\\', c]),
            c => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_shows_any_text_as_it_is() {
        for text in ["<b>x</b> &amp; *y* [z](w)", "- one", "12. two", "# `three` \\ __four__"] {
            let source = escaped(text);
            let shown = pulldown_cmark::Parser::new(&source).map(|event| match event {
                pulldown_cmark::Event::Text(text) => text.into_string(),
                _ => String::new(),
            });
            assert_eq!(shown.collect::<String>(), text);
        }
    }
}
