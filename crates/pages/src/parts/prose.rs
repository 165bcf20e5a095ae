//! Running text: rules, help and the lines of the log.

use destrier_encounter::Catalogue;
use destrier_engine::Source;
use destrier_engine::forms::Kind;
use destrier_engine::report::Line;
use destrier_engine::text::capitalised;
use maud::{Markup, PreEscaped, Render, html};
use pulldown_cmark::{Event, Options, Parser};
use serde_json::Value;

use crate::http::link;

/// Renders Markdown. It is only for the rulebook's own text, and never for a user's.
pub fn markdown(text: &str) -> Markup {
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        event => event,
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events);
    PreEscaped(page)
}

/// Plain text in which backticks mark what is typed.
pub fn coded(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// Returns a rule's message without its advice on what to type.
pub fn spoken(text: &str) -> String {
    without_advice(text, |_| true)
}

/// Returns a command's help for its form, without the later sentences on words to type.
pub fn about(help: &str) -> String {
    let sentences = help.split_inclusive(". ").enumerate();
    let kept = sentences.filter(|(nth, sentence)| *nth == 0 || !sentence.contains('`'));
    spoken(kept.map(|(_, sentence)| sentence).collect::<String>().trim_end())
}

/// Returns a message with no backticks, and without its advice to type any of the commands that
/// `is_a_command` knows.
pub fn without_advice(text: &str, is_a_command: impl Fn(&str) -> bool) -> String {
    let plain = |(index, part): (usize, &str)| match index % 2 {
        1 => part.replace('_', " "),
        _ => part.to_owned(),
    };
    capitalised(
        &without_commands(text, is_a_command).split('`').enumerate().map(plain).collect::<String>(),
    )
}

/// Draws an error that no rule gave. It keeps the keys and values that it names, but not its
/// advice to type a command.
pub fn error(message: &str) -> Markup {
    coded(&capitalised(&without_commands(message, is_for_the_terminal)))
}

/// Whether `text` starts with a command that errors advise under any ruleset.
pub fn is_for_the_terminal(text: &str) -> bool {
    let verb = text.split(' ').next().unwrap_or_default();
    ["destrier", "export", "simulate", "undo", "answer", "cancel", "set"].contains(&verb)
}

/// Leaves out each clause after the first that names a command in backticks.
fn without_commands(text: &str, is_a_command: impl Fn(&str) -> bool) -> String {
    let is_kept = |(nth, clause): &(usize, &str)| {
        *nth == 0 || clause.starts_with("did you mean") || !ticked(clause).any(&is_a_command)
    };
    Vec::from_iter(text.split("; ").enumerate().filter(is_kept).map(|(_, clause)| clause))
        .join("; ")
}

/// The parts of a text that stand in backticks.
pub fn ticked(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// Short phrases with dots between them, which wrap whole.
pub fn dotted(phrases: impl IntoIterator<Item = impl Render>) -> Markup {
    html! { span.dotted { @for phrase in phrases { span { (phrase) } " " } } }
}

/// A key or a word of a command, as a label.
pub fn label(key: &str) -> String {
    capitalised(&key.replace(['_', '-'], " "))
}

/// What the Critical Injury of a `roll` is, as "A torn muscle".
pub fn injury(catalogue: &Catalogue, kind: Kind, roll: &Value) -> String {
    let name = roll.as_u64().and_then(|roll| catalogue.injury(kind, roll));
    capitalised(name.unwrap_or("Critical Injury"))
}

/// A button that opens the rule behind a refusal or a warning.
pub fn why(rule: &str) -> Markup {
    html! { button.link.why type="button" data-get=(link("/rule", [("name", rule)])) { "why" } }
}

/// A switch that shows the reasons, the rules' names and their sources in the `.reasoned` around it.
pub fn reasons(id: &str, subject: &str) -> Markup {
    html! { details.why id=(id) { summary { "why" span.unseen { ": " (subject) } } } }
}

/// A rule's name, which opens the rule.
fn rule_name(rule: &str) -> Markup {
    html! { button.rule type="button" data-get=(link("/rule", [("name", rule)])) { (rule) } }
}

pub fn source(source: Source) -> Markup {
    html! { span.source.(source.word()) { @if source == Source::Gm { "GM" } @else { (source.word()) } } }
}

pub fn ledger<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Markup {
    let mut lines = lines.into_iter().peekable();
    html! {
        @if lines.peek().is_some() {
            ul.ledger { @for one in lines { li { (line(one)) } } }
        }
    }
}

/// Draws a line of the log. Its rule shows only after "why" is tapped, unless the chapter can be
/// read two ways or the GM has ruled.
pub fn line(line: &Line) -> Markup {
    let forced = line.text.strip_prefix("forced past ").and_then(|rest| rest.split_once(": "));
    html! {
        @match (line.source, forced) {
            (Source::Gm, Some((rule, refusal))) => { span { "Allowed by the GM: " (spoken(refusal)) } " " (why(rule)) },
            (Source::Gm, None) => span { (capitalised(&line.text)) },
            _ => span { (spoken(&line.text)) },
        }
        " "
        @if !line.rule.is_empty() {
            span.cite.behind-why[![Source::Reading, Source::Gm].contains(&line.source)] {
                @if line.source != Source::Gm { (rule_name(&line.rule)) " " }
                (source(line.source))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_keeps_its_keys_and_loses_its_commands() {
        let shown = |message| error(message).into_string();
        assert_eq!(shown("it is full; `export` it and go on"), "It is full");
        assert_eq!(shown("it is damaged; `destrier recover` copies it"), "It is damaged");
        assert_eq!(
            shown("no pool; give a `generation`"),
            "No pool; give a <code>generation</code>"
        );
    }

    #[test]
    fn a_suggested_spelling_is_not_advice_to_type_a_command() {
        assert_eq!(
            spoken("no such trait; did you mean `guard`?"),
            "No such trait; did you mean guard?"
        );
    }
}
