//! Odds and simulations, as sentences and bar charts.

use destrier_referee::{Bar, Chart, Findings};

use super::Page;
use super::style::{FAINT, TYPED, paint, plain};

pub fn of(findings: &Findings) -> Page {
    let mut page = sentences(findings);
    let mut rows = findings.table.iter();
    let headings = rows.next().map(|row| row.iter().map(|cell| paint(FAINT, cell)).collect());
    let rows = rows.map(|row| row.iter().map(|cell| plain(cell)).collect());
    if let Some(headings) = headings {
        page.gap().table(2, [headings].into_iter().chain(rows));
    }
    for chart in &findings.charts {
        draw(page.gap(), chart);
    }
    if !findings.notes.is_empty() {
        page.gap();
    }
    for note in &findings.notes {
        page.hint(0, note);
    }
    page
}

fn sentences(findings: &Findings) -> Page {
    let mut page = Page::default();
    page.heading(&findings.heading);
    for sentence in &findings.sentences {
        page.line(2, &plain(sentence));
    }
    page
}

fn draw(page: &mut Page, chart: &Chart) {
    let (length, scale) = (page.width() * 3 / 8, chart.scale());
    let row = |bar: &Bar| {
        vec![
            plain(&bar.label),
            paint(TYPED, &blocks(bar.chance / scale, length)),
            plain(&bar.figure()),
        ]
    };
    page.heading(&chart.title).table(2, chart.bars.iter().map(row));
}

/// Draws `share` of a bar that is `length` cells long, to an eighth of a cell.
fn blocks(share: f64, length: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share.clamp(0.0, 1.0) * (length * 8) as f64).ceil() as usize;
    format!("{:length$}", "█".repeat(eighths / 8) + EIGHTHS[eighths % 8])
}
