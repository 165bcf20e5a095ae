//! What the table says about the last tap.

use maud::{Markup, html};

use super::frame::drawing;
use super::{playing, prose};
use crate::chronicle::capitalised;
use crate::http::Trouble;

/// Where a rule refused the first of `unplayed`, it offers to force them.
pub fn trouble(trouble: &Trouble, unplayed: &[String]) -> Markup {
    let is_forced = unplayed.first().is_none_or(|command| command.starts_with("force "));
    slip(
        "trouble",
        &html! {
            p { (prose::coded(&capitalised(&trouble.message))) }
            @if let Some(rule) = trouble.rule {
                (prose::rule_name(rule))
                @if !is_forced {
                    button type="button" data-post=(forcing(unplayed)) { "Force it" }
                }
            }
        },
    )
}

pub fn news(lines: &[String]) -> Markup {
    slip("news", &html! { @for line in lines { p { (line) } } })
}

/// For screen readers, which can't see the log move.
pub fn announcement(text: &str) -> Markup {
    html! { p #announce .unseen role="status" { (text) } }
}

pub fn forcing(commands: &[String]) -> String {
    playing(commands.iter().map(|command| format!("force {command}")))
}

fn slip(kind: &str, body: &Markup) -> Markup {
    html! {
        div #notice role="alert" {
            div.slip.(kind) {
                div { (body) }
                button.icon type="button" data-dismiss aria-label="Dismiss" { (drawing("close")) }
            }
        }
    }
}
