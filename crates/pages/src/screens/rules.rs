//! The rules, in the rulebook's own words.

use destrier_engine::text::excerpt;
use destrier_engine::{InputError, Rule, Rulebook};
use maud::{Markup, html};

use crate::app::App;
use crate::http::{PageError, PageResult, Reply, Request, Route};
use crate::parts::{frame, prose};

pub fn route(method: &str, path: &str) -> Option<Route> {
    Some(match (method, path) {
        ("GET", "rules") => Route::quick(screen),
        ("GET", "rule") => Route::quick(dialog),
        _ => return None,
    })
}

pub fn screen(app: &App, _: &Request) -> PageResult {
    let book = book(app)?;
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

pub fn dialog(app: &App, request: &Request) -> PageResult {
    named(app, request.need("name")?)
}

pub fn named(app: &App, name: &str) -> PageResult {
    let book = book(app)?;
    let rule: &Rule =
        book.rules().find(|rule| rule.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            InputError::new(format!("there is no rule {}", excerpt(name)))
                .suggest(name, book.rules().map(|rule| rule.name))
        })?;
    let body = html! {
        article.prose { p { (prose::source(rule.source)) } (prose::markdown(rule.text)) }
        (sources())
        p { a href="/rules" { "All the rules of " (book.title) } }
    };
    Ok(frame::dialog(rule.name, &body).into())
}

fn book(app: &App) -> Result<&'static Rulebook, PageError> {
    app.with(|open_fight| Ok(open_fight.game.fight().book()))
}

fn sources() -> Markup {
    html! {
        p.small-print {
            b { "Book" } ": the chapter says so. " b { "Reading" } ": it can be read two ways, and this is ours. "
            b { "Assumed" } ": it leans on a rule that it doesn't print."
        }
    }
}
