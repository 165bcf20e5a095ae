//! Reading and searching a ruleset's rules.

pub mod paper;

use destrier_engine::text::{excerpt, searchable};
use destrier_engine::{InputError, Rule, Rulebook};
use destrier_referee::books;
use maud::{Markup, PreEscaped, html};

use crate::app::App;
use crate::http::{Endpoint, PageResult, Reply, Request, link};
use crate::parts::{frame, prose};

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    Some(match (method, path) {
        ("GET", "rules") => Endpoint::quick(screen),
        ("POST", "rules") => Endpoint::quick(search),
        ("GET", "rule") => Endpoint::quick(dialog),
        _ => return paper::route(method, path),
    })
}

pub fn screen(app: &App, request: &Request) -> PageResult {
    let (book, words) = (book(app, request.get("ruleset"))?, request.get("q").unwrap_or_default());
    let has_fight = app.open_fight().is_some();
    let back = html! { @if has_fight { (frame::back_to_the_fight()) } };
    let screen = html! {
        div #app .page {
            (frame::bar("The rules", book.title, true, &back))
            main.rulebook {
                header {
                    nav.actions aria-label="Rulesets" { @for other in books() {
                        a.button href=(address(other)) aria-current=[(other.name == book.name).then_some("page")] { (other.title) }
                    } }
                    form action=(address(book)) role="search" data-slow {
                        input type="search" name="q" value=(words) data-preview=(address(book)) autocomplete="off"
                            aria-label="Search the rules" placeholder="Search the rules";
                    }
                }
                (found(book, words))
            }
        }
    };
    Ok(Reply::Screen("The rules".to_owned(), screen))
}

fn search(app: &App, request: &Request) -> PageResult {
    Ok(found(book(app, request.get("ruleset"))?, request.get("q").unwrap_or_default()).into())
}

pub fn dialog(app: &App, request: &Request) -> PageResult {
    one(book(app, request.get("ruleset"))?, request.need("name")?)
}

pub fn named(app: &App, name: &str) -> PageResult {
    one(book(app, None)?, name)
}

fn one(book: &'static Rulebook, name: &str) -> PageResult {
    let rule: &Rule =
        book.rules().find(|rule| rule.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            InputError::new(format!("there is no rule {}", excerpt(name)))
                .suggest(name, book.rules().map(|rule| rule.name))
        })?;
    let body = html! {
        article.prose { p { (prose::source(rule.source)) } (linked(book, rule)) }
        (sources())
        p { a href=(address(book)) { "All the rules of " (book.title) } }
    };
    Ok(frame::dialog(rule.name, &body).into())
}

/// Returns the ruleset that is named, or else that of the open fight, or else the first.
fn book(app: &App, name: Option<&str>) -> Result<&'static Rulebook, InputError> {
    let own = || app.open_fight().as_ref().map(|open_fight| open_fight.game.fight().book().name);
    let first = || books().first().map(|book| book.name);
    destrier_referee::book(name.or_else(own).or_else(first).unwrap_or_default())
}

fn address(book: &Rulebook) -> String {
    link("/rules", [("ruleset", book.name)])
}

/// The rules that have all of `words` in their heading, their name or their text.
fn found(book: &'static Rulebook, words: &str) -> Markup {
    let words = searchable(words);
    let sections = book.sections.iter().enumerate().map(|(number, section)| {
        let has_all = |rule: &&&Rule| {
            let text = searchable(&[section.heading, rule.name, rule.text].join(" "));
            words.split(' ').all(|word| text.contains(word))
        };
        (
            format!("section-{number}"),
            section.heading,
            section.rules.iter().filter(has_all).collect(),
        )
    });
    let sections: Vec<(_, _, Vec<_>)> = sections.collect();
    let sections: Vec<_> = sections.into_iter().filter(|(.., rules)| !rules.is_empty()).collect();
    html! {
        div #findings {
            nav.contents aria-label="Contents" { @for (id, heading, _) in &sections { a href={ "#" (id) } { (heading) } } }
            div {
                @if sections.is_empty() { p.blank role="status" { "No rule of " (book.title) " has all those words." } } @else { (sources()) }
                @for (id, heading, rules) in &sections {
                    h2 id=(id) { (heading) }
                    @for rule in rules {
                        article.prose id=(rule.name) { h3 { code { (rule.name) } " " (prose::source(rule.source)) } (linked(book, rule)) }
                    }
                }
            }
        }
    }
}

/// Draws a rule's text with a link to each rule that it names, and then the rules that name it.
fn linked(book: &'static Rulebook, rule: &Rule) -> Markup {
    let names = |one: &Rule, other: &Rule| one.text.split('`').any(|part| part == other.name);
    let opener = |other: &Rule| {
        let route = link("/rule", [("ruleset", book.name), ("name", other.name)]);
        html! { button.link type="button" data-get=(route) { code { (other.name) } } }
    };
    let mut text = prose::markdown(rule.text).0;
    for other in book.rules().filter(|other| names(rule, other)) {
        text = text.replace(&html! { code { (other.name) } }.0, &opener(other).0);
    }
    let naming: Vec<_> = book.rules().filter(|other| names(other, rule)).map(opener).collect();
    html! {
        (PreEscaped(text))
        @if !naming.is_empty() { p.small-print { "See also " (prose::dotted(naming)) } }
    }
}

fn sources() -> Markup {
    html! {
        p.small-print {
            b { "Book" } ": the chapter says so. " b { "Reading" } ": the chapter can be read two ways, and this is our reading. "
            b { "Assumed" } ": the chapter relies on a rule that it doesn't print."
        }
    }
}
