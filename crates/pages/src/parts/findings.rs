//! What a study found, in sentences and charts.

use destrier_referee::{Bar, Chart, Findings};
use maud::{Markup, html};

use crate::http::Reply;

/// How many sentences stand above the charts.
const MAIN_POINTS: usize = 4;

/// The answer to a form that has asked for a study. `more` follows the main points.
pub fn reply(found: &Findings, more: &Markup) -> Reply {
    html! { div #findings aria-live="polite" { (findings(found, more)) } }.into()
}

fn findings(findings: &Findings, more: &Markup) -> Markup {
    let (main, rest) = findings.sentences.split_at(findings.sentences.len().min(MAIN_POINTS));
    html! {
        div.findings {
            div.summary {
                h2.eyebrow { (findings.heading) }
                (sentences(main))
                (more)
                @for note in &findings.notes { p.small-print { (note) } }
            }
            @if let Some((headings, rows)) = findings.table.split_first() {
                div.sweep tabindex="0" role="group" aria-label="Results for each value" { table {
                    thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
                    tbody { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
                } }
            }
            div.charts { @for one in &findings.charts { (chart(one)) } }
            @if !rest.is_empty() { details.fold { summary { "More details" } (sentences(rest)) } }
        }
    }
}

fn sentences(sentences: &[String]) -> Markup {
    html! { ul.sentences { @for sentence in sentences { li { (sentence) } } } }
}

fn chart(chart: &Chart) -> Markup {
    let scale = chart.scale();
    let length = |chance: f64| format!("{:.1}%", chance / scale * 100.0);
    let row = |bar: &Bar| {
        html! {
            tr {
                th scope="row" { (bar.label) }
                td.length aria-hidden="true" { svg {
                    rect.chance width=(length(bar.chance)) height="100%" rx="2" {}
                    @if let Some((low, high)) = bar.interval {
                        rect.interval x=(length(low)) width=(length(high - low)) y="6" height="2" {}
                    }
                    @if chart.has_halfway_line { rect.interval x="50%" width="1" height="100%" {} }
                } }
                td { (bar.figure()) }
            }
        }
    };
    html! {
        table.chart { caption { (chart.title) @if chart.has_halfway_line { " (the line is 50%)" } } tbody { @for bar in &chart.bars { (row(bar)) } } }
    }
}
