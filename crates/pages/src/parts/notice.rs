//! The notice that answers the last tap.

use maud::{Markup, html};

use super::frame::drawing;
use super::{playing, prose};
use crate::http::PageError;

pub fn error(error: &PageError) -> Markup {
    let words = match error.rule {
        Some(_) => html! { (prose::spoken(&error.message)) },
        None => prose::error(&error.message),
    };
    let remedy = html! {
        @if let Some((label, route)) = &error.remedy { button type="button" data-post=(route) { (label) } }
    };
    refusal(&words, error.rule, &remedy)
}

/// Draws a refusal, with the rule behind it, if any, and the buttons that offer `remedies`.
pub fn refusal(words: &Markup, rule: Option<&str>, remedies: &Markup) -> Markup {
    let body =
        html! { p { (words) @if let Some(rule) = rule { " " (prose::why(rule)) } } (remedies) };
    notice("trouble", &body)
}

pub fn news(body: &Markup) -> Markup {
    notice("news", body)
}

/// Answers a tap from a page that was out of date.
pub fn moved_on() -> Markup {
    news(
        &html! { p { "The fight had moved on, so that tap did nothing. The screen is now up to date." } },
    )
}

pub fn none() -> Markup {
    html! { div #notice role="alert" {} }
}

/// Gives `text` to screen readers, which don't notice the log changing.
pub fn announcement(text: &str) -> Markup {
    html! { p #announce .unseen role="status" { (text) } }
}

pub fn forcing(commands: &[String]) -> String {
    playing(commands.iter().map(|command| format!("force {command}")))
}

/// The page's script fills in a copy of this to report an error of its own.
pub fn blank_for_the_script() -> Markup {
    html! { template #blank-notice { (boxed("trouble", &html! { p {} })) } }
}

fn boxed(kind: &str, body: &Markup) -> Markup {
    html! {
        div.slip.(kind) {
            div { (body) }
            button.icon type="button" data-dismiss aria-label="Dismiss" { (drawing("close")) }
        }
    }
}

fn notice(kind: &str, body: &Markup) -> Markup {
    html! { div #notice role="alert" { (boxed(kind, body)) } }
}
