//! Errors and warnings.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use destrier_core::Spot;
use destrier_core::text::printable;
use destrier_history::Failure;

use super::Page;
use super::style::{BAD, WARY, paint, plain};

/// How much of a long line is shown on each side of the fault, in bytes.
const CONTEXT: usize = 400;

pub fn warning(text: &str) -> String {
    Page::default().hanging(&paint(WARY.bold(), "warning: "), &plain(text)).to_owned()
}

/// An error with the line of the file that it is about.
pub fn in_file(failure: &Failure) -> String {
    let (message, rule) = parts(failure);
    let mut title = Level::ERROR.primary_title(plain(&message));
    if let Some(rule) = rule {
        title = title.id(rule);
    }
    let mut group = Group::with_title(title);
    if let Failure::Input(fault) = failure
        && let Some(spot) = &fault.spot
    {
        group = point_at(group, spot);
    }
    if let Some(rule) = rule {
        group = group
            .element(Level::HELP.message(format!("`destrier rules {rule}` explains the rule")));
    }
    Renderer::styled().term_width(Page::default().width()).render(&[group]) + "\n"
}

/// An error in what was just typed, which needs no pointing at.
pub fn at_prompt(failure: &Failure) -> Page {
    let (message, rule) = parts(failure);
    let label = rule.map_or_else(|| "error".to_owned(), |rule| format!("error[{rule}]"));
    let mut page = Page::default();
    page.line(0, &format!("{}: {}", paint(BAD.bold(), &label), plain(&message)));
    page
}

fn parts(failure: &Failure) -> (String, Option<&'static str>) {
    match failure {
        Failure::Input(fault) => (fault.message.clone(), fault.rule),
        failure => (failure.to_string(), None),
    }
}

fn point_at<'a>(group: Group<'a>, spot: &Spot) -> Group<'a> {
    let (before, rest) = spot.source.text.split_at(spot.span.start);
    let before = before.rsplit('\n').next().unwrap_or_default();
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT))..];
    let rest = rest.split('\n').next().unwrap_or_default();
    let rest = &rest[..rest.floor_char_boundary(CONTEXT)];
    let (fault, after) = rest.split_at(spot.span.len().min(rest.len()));

    let [before, fault, after] = [before, fault, after].map(printable);
    let (name, line) = (plain(&spot.source.name), format!("{before}{fault}{after}"));
    if line.trim().is_empty() {
        return group.element(Origin::path(name).line(spot.line()));
    }
    let caret = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
    group.element(Snippet::source(line).line_start(spot.line()).path(name).annotation(caret))
}
