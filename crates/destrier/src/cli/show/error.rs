//! Errors and warnings.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use destrier_engine::Spot;
use destrier_engine::text::printable;
use destrier_session::SessionError;

use super::Page;
use super::style::{BAD, WARY, paint, plain};

/// How much of a long line is shown on each side of the fault, in bytes.
const CONTEXT: usize = 400;

pub fn warning(text: &str) -> String {
    Page::default().hanging(&paint(WARY.bold(), "warning: "), &plain(text)).to_owned()
}

/// Draws an error with the line of the file that it is about.
pub fn in_file(error: &SessionError) -> String {
    let (message, rule) = parts(error);
    let mut title = Level::ERROR.primary_title(plain(&message));
    if let Some(rule) = rule {
        title = title.id(rule);
    }
    let mut group = Group::with_title(title);
    if let SessionError::Input(error) = error
        && let Some(spot) = &error.spot
    {
        group = point_at(group, spot);
    }
    if let Some(rule) = rule {
        group = group
            .element(Level::HELP.message(format!("`destrier rules {rule}` explains the rule")));
    }
    Renderer::styled().term_width(Page::default().width()).render(&[group]) + "\n"
}

/// Draws an error in the line that was just typed, without quoting that line.
pub fn at_prompt(error: &SessionError) -> Page {
    let (message, rule) = parts(error);
    let label = rule.map_or_else(|| "error".to_owned(), |rule| format!("error[{rule}]"));
    let mut page = Page::default();
    page.line(0, &format!("{}: {}", paint(BAD.bold(), &label), plain(&message)));
    page
}

fn parts(error: &SessionError) -> (String, Option<&'static str>) {
    match error {
        SessionError::Input(error) => (error.message.clone(), error.rule),
        error => (error.to_string(), None),
    }
}

fn point_at<'a>(group: Group<'a>, spot: &Spot) -> Group<'a> {
    let (before, rest) = spot.source.text.split_at(spot.span.start);
    let before = before.rsplit('\n').next().unwrap_or_default();
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT))..];
    let rest = rest.split('\n').next().unwrap_or_default();
    let rest = &rest[..rest.floor_char_boundary(CONTEXT)];
    let (error, after) = rest.split_at(spot.span.len().min(rest.len()));

    let [before, error, after] = [before, error, after].map(printable);
    let (name, line) = (plain(&spot.source.name), format!("{before}{error}{after}"));
    if line.trim().is_empty() {
        return group.element(Origin::path(name).line(spot.line()));
    }
    let caret = AnnotationKind::Primary.span(before.len()..before.len() + error.len());
    group.element(Snippet::source(line).line_start(spot.line()).path(name).annotation(caret))
}
