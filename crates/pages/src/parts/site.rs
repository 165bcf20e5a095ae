//! The notes that only the static site shows.
//!
//! Only the page's script knows what the browser has granted. It marks that on the root element,
//! and the stylesheet shows the notes that apply.

use maud::{Markup, html};

pub fn eviction() -> Markup {
    html! {
        div.site-note.if-evictable {
            p {
                b { "This browser may delete your fights and characters. " }
                "That can happen when the device is short of space, or in Safari after a week without a visit."
            }
            a.button href="/start/backup" download { "Save a backup" }
        }
        div.site-note.if-refused {
            p { b { "This browser won't let destrier save anything, so you can't start a fight. " } "Allow this site to store data, or leave private browsing." }
        }
    }
}

pub fn new_version() -> Markup {
    html! {
        div.site-note.if-outdated {
            p { b { "A new version is ready. " } "To get it, close all of destrier's tabs and windows, and open it again." }
        }
    }
}

pub fn about() -> Markup {
    html! {
        p.small-print {
            "destrier runs in your browser, and sends nothing anywhere. "
            span.if-cached { "It is ready to work offline. " }
            "For players to join from their own devices, you need the destrier program. "
            (licences())
        }
    }
}

/// Links to the page that `site/build` writes beside the site's index.
pub fn licences() -> Markup {
    html! { a href="licences.html" target="_blank" { "Licences" } }
}

pub fn no_seats() -> Markup {
    html! {
        p.hint {
            "For players to join from their own phones, you need the destrier program, running on a computer on your network. "
            "To continue this fight there, save it and open the file in the program."
        }
        p.actions { a.button href="/fight.jsonl" download { "Save this fight" } }
    }
}
