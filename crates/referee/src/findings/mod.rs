//! What a study found, ready for a terminal, a page, a picture or a spreadsheet.

mod pool;
mod summary;

use destrier_analysis::{Chance, percent_with_interval};
use destrier_engine::text::{cell, percent, printable};
use maud::{Markup, html};
use serde_json::Value;

pub(crate) use pool::PoolOdds;

#[derive(Debug, Clone, Default)]
pub struct Findings {
    /// What was studied and how, as "Exact odds" or "10000 simulated fights".
    pub heading: String,
    /// The main points in plain words, the most telling first.
    pub sentences: Vec<String>,
    /// The small print, such as which defaults were assumed.
    pub notes: Vec<String>,
    /// A sweep's table: a row of headings, then a row for each value.
    pub table: Vec<Vec<String>>,
    pub charts: Vec<Chart>,
    /// A sweep's charts for the other sides, which only the CSV has.
    pub more_charts: Vec<Chart>,
    /// What `--json` prints.
    pub json: Value,
}

#[derive(Debug, Clone)]
pub struct Chart {
    pub title: String,
    /// Whether it is drawn from 0 to 100%, with a line at 50%.
    pub has_halfway_line: bool,
    pub bars: Vec<Bar>,
}

#[derive(Debug, Clone)]
pub struct Bar {
    pub label: String,
    pub chance: f64,
    /// The chance as a fraction such as `3/8`, if fractions were asked for.
    pub fraction: Option<String>,
    /// The 95% interval, where the chance comes from simulation.
    pub interval: Option<(f64, f64)>,
}

impl Bar {
    /// Makes a bar, which has an interval if its chance comes from `trials`.
    fn new(label: impl ToString, chance: &Chance, trials: Option<u64>) -> Self {
        Self {
            label: label.to_string(),
            chance: chance.value,
            fraction: chance.fraction.clone(),
            interval: trials.map(|trials| chance.interval(trials)),
        }
    }

    /// Returns the chance as a percentage, with its fraction or its interval.
    pub fn figure(&self) -> String {
        match (&self.fraction, self.interval) {
            (Some(fraction), _) => format!("{} = {fraction}", percent(self.chance)),
            (_, Some(interval)) => percent_with_interval(self.chance, interval),
            _ => percent(self.chance),
        }
    }
}

impl Chart {
    /// Returns the chance that a bar of full length stands for.
    pub fn scale(&self) -> f64 {
        self.bars
            .iter()
            .map(|bar| bar.interval.map_or(bar.chance, |(_, high)| high))
            .fold(if self.has_halfway_line { 1.0 } else { f64::MIN_POSITIVE }, f64::max)
    }
}

const ROW: usize = 20;
const COLUMNS: [&str; 6] = ["chart", "outcome", "chance", "fraction", "low", "high"];
const WIDTH: usize = 760;
const LABELS: f64 = 170.0;
const BARS: f64 = 420.0;

impl Findings {
    /// Returns the charts as one table, with a row for each bar.
    pub fn csv(&self) -> String {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        // Writing to memory can't fail.
        let _ = sheet.write_record(COLUMNS);
        for Chart { title, bars, .. } in self.charts.iter().chain(&self.more_charts) {
            for bar in bars {
                let (low, high) = bar
                    .interval
                    .map(|(low, high)| (low.to_string(), high.to_string()))
                    .unwrap_or_default();
                let label = if bar.label.parse::<i32>().is_ok() {
                    bar.label.as_str().into()
                } else {
                    cell(&bar.label)
                };
                let fraction = bar.fraction.as_deref().unwrap_or_default();
                let _ = sheet.write_record([
                    &*cell(title),
                    &label,
                    &bar.chance.to_string(),
                    fraction,
                    &low,
                    &high,
                ]);
            }
        }
        String::from_utf8_lossy(&sheet.into_inner().unwrap_or_default()).into_owned()
    }

    /// Tells whether a file with this start was written by [`Self::csv`], and has gained no column
    /// since.
    pub fn is_csv(start: &str) -> bool {
        start.lines().next() == Some(&COLUMNS.join(","))
    }

    /// Tells whether a file with this start was written by [`Self::svg`].
    pub fn is_svg(start: &str) -> bool {
        // The opening tag is always the same, apart from the height in two places.
        const MARK: usize = usize::MAX;
        let blank = framed("", MARK, &Markup::default());
        let opening = blank.split_inclusive("<title>").next().unwrap_or_default();
        let mut rest = start;
        opening.split(&MARK.to_string()).all(|part| {
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(part);
            after.inspect(|after| rest = after).is_some()
        })
    }

    /// Draws the sentences and the charts as one picture.
    pub fn svg(&self) -> String {
        let mut rows = 0;
        let mut next = |skip: usize| {
            rows += 1 + skip;
            rows * ROW + 8
        };
        let body = html! {
            text x="16" y=(next(0)) font-size="16" font-weight="bold" { (printable(&self.heading)) }
            @for sentence in self.sentences.iter().chain(&self.notes) {
                text x="16" y=(next(0)) { (printable(sentence)) }
            }
            @for chart in &self.charts {
                text x="16" y=(next(1)) font-weight="bold" { (printable(&chart.title)) }
                @let scale = chart.scale();
                @for bar in &chart.bars {
                    @let y = next(0);
                    (svg_bar(bar, scale, y))
                    @if chart.has_halfway_line { rect x=(LABELS + BARS / 2.0) y=(y - 14) width="1" height=(ROW) {} }
                }
            }
        };
        framed(&self.heading, next(0), &body)
    }
}

/// Wraps `body` as a whole SVG file.
fn framed(title: &str, height: usize, body: &Markup) -> String {
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) role="img"
            viewBox={ "0 0 " (WIDTH) " " (height) } font-family="sans-serif" font-size="12" fill="#222" {
            title { (printable(title)) }
            rect width="100%" height="100%" fill="#fff" {}
            (body)
        }
    };
    picture.into_string() + "\n"
}

fn svg_bar(bar: &Bar, scale: f64, y: usize) -> Markup {
    let length = |chance: f64| (chance / scale * BARS * 10.0).round() / 10.0;
    let figure = Bar { fraction: None, ..bar.clone() }.figure();
    html! {
        text x=(LABELS - 8.0) y=(y) text-anchor="end" { (printable(&bar.label)) }
        rect x=(LABELS) y=(y - 11) width=(length(bar.chance)) height="14" fill="#b4533c" {}
        @if let Some((low, high)) = bar.interval {
            rect x=(LABELS + length(low)) y=(y - 5) width=(length(high - low)) height="2" {}
        }
        text x=(LABELS + BARS + 10.0) y=(y) { (figure) }
    }
}
