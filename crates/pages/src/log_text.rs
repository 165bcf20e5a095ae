//! The log in words, for the page and for saving as Markdown.

use std::fmt::Write;

use destrier_engine::forms::Kind;
use destrier_engine::report::{Account, Check, LedgerItem, Line};
use destrier_engine::text::{listed, printable};
use destrier_referee::FightResult;

use crate::sight::Sight;

/// Who rolls what, as "Marta: attack against Spearman".
pub fn subject(check: &Check) -> String {
    let against = check.target.as_ref().filter(|target| **target != check.who);
    let against = against.map(|target| format!(" against {target}")).unwrap_or_default();
    format!("{}: {}{against}", check.who, check.check)
}

/// Says how the fight has ended, or that it hasn't.
pub fn result(sight: &Sight) -> String {
    match sight.outcome() {
        FightResult::WonBy(side) => format!("Victory for {side}"),
        FightResult::NoneStanding => "No one is left standing".to_owned(),
        FightResult::Ended => "No side has won".to_owned(),
        FightResult::Tournament { champion: Some(rider) } => format!("{rider} is the champion"),
        FightResult::Tournament { champion: None } => "The tournament goes on".to_owned(),
        FightResult::Unfinished | FightResult::Damaged => "The fight goes on".to_owned(),
    }
}

/// Writes the title, and each side with everyone who has fought for it.
pub fn cast_list(sight: &Sight) -> String {
    let (mut page, departed) = (format!("# {}\n\n", escaped(sight.title())), sight.departed());
    for (number, side) in sight.cast.sides.iter().enumerate() {
        let fighters = sight.cast.fighters().filter(|member| member.side == Some(number));
        let here = fighters.map(|member| match member.card.out {
            true if member.card.conditions.iter().any(|condition| condition == "dead") => {
                format!("{} (dead)", member.name())
            }
            true => format!("{} (out)", member.name()),
            false if member.card.fled => format!("{} (got away)", member.name()),
            false => member.name().to_owned(),
        });
        let gone = departed
            .iter()
            .filter(|one| one.kind == Kind::Fighter && one.side.as_ref() == Some(side));
        let names =
            listed(here.chain(gone.map(|one| format!("{} (left the fight)", one.name))), "and");
        if !names.is_empty() {
            let _ = writeln!(page, "- **{}**: {}", escaped(side), escaped(&names));
        }
    }
    page
}

/// Writes the whole fight, with the reason behind every die.
pub fn ledger(sight: &Sight) -> String {
    let (mut page, mut round) = (cast_list(sight) + "\n## Round 1\n", 1);
    for account in sight.steps(0) {
        if account.begins_round() {
            round += 1;
            let _ = writeln!(page, "\n## Round {round}");
        } else if !account.is_blank() {
            let _ = writeln!(page, "\n### {}", escaped(&account.heading));
        }
        let text = items(&account);
        if !text.is_empty() {
            page.extend(["\n", &text]);
        }
    }
    page + &format!("\n**{}.**\n", escaped(&result(sight)))
}

fn items(account: &Account) -> String {
    let items = account.items().into_iter().map(|item| match item {
        LedgerItem::Check(check) => check_item(check),
        LedgerItem::Note(line) => line_item(line),
    });
    let warnings = account.warnings.texts().into_iter();
    items.chain(warnings.map(|text| format!("- Warning: {}\n", escaped(&text)))).collect()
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

/// Escapes `text` so that Markdown shows it as it is, on one line.
pub fn escaped(text: &str) -> String {
    let text = printable(text.trim());
    // `+`, `-`, `.` and `)` begin a list only as the first character after any digits.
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
