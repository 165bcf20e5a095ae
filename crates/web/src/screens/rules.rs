//! The rules, in the rulebook's own words.

use destrier_core::text::excerpt;
use destrier_core::{Fault, Rule, Rulebook};
use maud::{Markup, html};

use crate::http::{Reply, Request, Trouble, Verdict};
use crate::parts::{frame, prose};
use crate::table::Table;

pub fn screen(table: &Table, _: &Request) -> Verdict {
    let book = book(table)?;
    let screen = html! {
        div #app .page {
            (frame::bar("The rules", book.title, true, &frame::back_to_the_fight()))
            main.rulebook {
                nav aria-label="Contents" { @for (number, section) in book.sections.iter().enumerate() {
                    a href={ "#section-" (number) } { (section.heading) }
                } }
                div {
                    (sources())
                    @for (number, section) in book.sections.iter().enumerate() {
                        h2 id={ "section-" (number) } { (section.heading) }
                        @for rule in section.rules {
                            article.prose { h3 { code { (rule.name) } " " (prose::source(rule.source)) } (prose::markdown(rule.text)) }
                        }
                    }
                }
            }
        }
    };
    Ok(Reply::Screen("The rules".to_owned(), screen))
}

pub fn sheet(table: &Table, request: &Request) -> Verdict {
    named(table, request.need("name")?)
}

pub fn named(table: &Table, name: &str) -> Verdict {
    let book = book(table)?;
    let rule: &Rule =
        book.rules().find(|rule| rule.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            Fault::new(format!("there is no rule {}", excerpt(name)))
                .suggest(name, book.rules().map(|rule| rule.name))
        })?;
    let body = html! {
        article.prose { p { (prose::source(rule.source)) } (prose::markdown(rule.text)) }
        (sources())
        p { a href="/rules" { "All the rules of " (book.title) } }
    };
    Ok(frame::sheet(rule.name, &body).into())
}

fn book(table: &Table) -> Result<&'static Rulebook, Trouble> {
    table.with(|sitting| Ok(sitting.game.fight().book()))
}

fn sources() -> Markup {
    html! {
        p.small-print {
            b { "Book" } ": the chapter says so. " b { "Reading" } ": it can be read two ways, and this is ours. "
            b { "Assumed" } ": it leans on a rule that it doesn't print."
        }
    }
}
