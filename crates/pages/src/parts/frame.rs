//! What stands around every screen.

use destrier_referee::Game;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{notice, prose};

const DRAWINGS: &str = include_str!("../../assets/drawings.svg");

pub fn document(title: &str, head: &Markup, body: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                (tab_title(title))
                (head)
            }
            body { (body) }
        }
    }
}

/// The head of a screen that fetches its styles and its script.
pub fn head(styles: &str, script: &str) -> Markup {
    html! {
        link rel="icon" href="/assets/icon.svg";
        link rel="stylesheet" href=(styles);
        // A button that showed before the script had loaded would do nothing.
        script type="module" src=(script) blocking="render" {}
    }
}

pub fn page(title: &str, screen: &Markup) -> Markup {
    let head = head("/assets/table.css", "/assets/table.js");
    let body = html! {
        (PreEscaped(DRAWINGS))
        noscript { p.banner { "Destrier needs JavaScript." } }
        (screen)
        dialog #dialog closedby="any" aria-labelledby="dialog-title" { div #dialog-body {} }
        (notice::none())
        (notice::blank_for_the_script())
        p #announce .unseen role="status" {}
        p #offline .banner role="status" hidden { "Destrier isn't answering. Trying again…" }
    };
    document(title, &head, &body)
}

pub fn tab_title(title: &str) -> Markup {
    html! { title #tab-title { (title) " · destrier" } }
}

/// Draws the page for a request that failed.
pub fn dead_end(message: &str, has_start: bool) -> Markup {
    let screen = html! {
        main #app .dead-end {
            (drawing("mark"))
            h1 { (prose::error(message)) }
            @if has_start { a.button href="/start" { "Go to the start screen" } }
        }
    };
    page("Not here", &screen)
}

/// Draws the bar at the top of a screen. With `has_start`, its logo leads to the start screen.
pub fn bar(title: &str, subtitle: &str, has_start: bool, rest: &Markup) -> Markup {
    html! {
        header.bar {
            @if has_start {
                a.mark href="/start" aria-label="Start screen" title="Start screen" { (drawing("mark")) }
            } @else {
                span.mark { (drawing("mark")) }
            }
            div.titles { h1 { (title) } p { (subtitle) } }
            (rest)
        }
    }
}

pub fn back_to_the_fight() -> Markup {
    html! { a.button href="/" { "Back to the fight" } }
}

/// Draws the contents of the dialog that opens over the screen.
pub fn dialog(title: &str, body: &Markup) -> Markup {
    html! {
        div #dialog-body {
            header {
                h2 #dialog-title { (title) }
                button.icon type="button" data-close aria-label="Close" { (drawing("close")) }
            }
            div.dialog-content { (body) }
        }
    }
}

/// A button that sends a file of the user's choice.
pub fn file_button(label: &str) -> Markup {
    html! { label.button.file { (drawing("file")) (label) input.unseen type="file" multiple; } }
}

/// One of the small pictures in `drawings.svg`.
pub fn drawing(name: &str) -> Markup {
    html! { svg.drawing aria-hidden="true" { use href={ "#draw-" (name) } {} } }
}

pub fn title(game: &Game) -> &str {
    Some(game.encounter().title.as_str()).filter(|title| !title.is_empty()).unwrap_or("The fight")
}
