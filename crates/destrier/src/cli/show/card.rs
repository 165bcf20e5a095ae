//! One creature: in a line, or as a whole card.

use destrier_core::Fault;
use destrier_core::text::{excerpt, fold, listed};
use destrier_core::view::{Card, Fact, HealthBox, Meter};

use super::Page;
use super::style::{BAD, FAINT, GOOD, STRONG, WARY, dotted, paint, plain};

const GAUGE: u64 = 8;

/// The card of that name, or the only one whose name starts so.
pub fn find<'a>(cards: &'a [Card], name: &str) -> Result<&'a Card, Fault> {
    let typed = fold(name);
    let starting: Vec<_> =
        cards.iter().filter(|card| fold(&card.name).starts_with(&typed)).collect();
    let exact = starting.iter().find(|card| fold(&card.name) == typed);
    match (exact, &starting[..]) {
        (Some(card), _) | (_, [card]) => Ok(card),
        (_, []) => {
            let names = cards.iter().map(|card| card.name.as_str());
            Err(Fault::new(format!("nobody here is called {}", excerpt(name))).suggest(name, names))
        }
        (_, several) => {
            let names = listed(several.iter().take(8).map(|card| &card.name), "or");
            Err(Fault::new(format!("{} could be {names}", excerpt(name))))
        }
    }
}

pub fn whole(card: &Card) -> Page {
    let details = &card.details;
    let on = card.on.iter().map(|mount| plain(&format!("on {mount}")));
    let about =
        [&details.nature, card.side.as_deref().unwrap_or_default(), &details.place].map(plain);
    let mut page = Page::default();
    page.line(0, &dotted([paint(STRONG, &card.name)].into_iter().chain(about).chain(on)));

    let mut rows = Vec::new();
    let mut row = |label: &str, text: String| {
        rows.extend((!text.is_empty()).then(|| vec![paint(FAINT, label), text]))
    };
    for meter in &details.meters {
        row(meter.label, if meter.boxes.is_empty() { gauge(meter) } else { labelled_track(meter) });
    }
    row("Conditions", conditions(card));
    for fact in &details.facts {
        row(fact.label, plain(&fact.text));
    }
    row("Turn left", plain(&details.left));
    let (short, long): (Vec<_>, Vec<_>) =
        details.figures.iter().partition(|figure| figure.text.len() <= 4);
    // No-break spaces keep each figure with its label.
    row("Figures", dotted(short.into_iter().map(|figure| labelled(figure).replace(' ', "\u{a0}"))));
    for figure in long {
        row(figure.label, plain(&figure.text));
    }
    page.table(2, rows);
    for note in &details.notes {
        page.line(2, &plain(note));
    }
    page
}

/// Its first meter, which is what puts it out.
pub fn health(card: &Card) -> String {
    let drawn = |meter: &Meter| if meter.boxes.is_empty() { gauge(meter) } else { track(meter) };
    card.details.meters.first().map(drawn).unwrap_or_default()
}

/// The rest of its state, in a few words.
pub fn brief(card: &Card) -> String {
    let meters = card.details.meters.iter().skip(1);
    let meters =
        meters.map(|meter| format!("{} {}/{}", paint(FAINT, meter.label), meter.value, meter.most));
    let rest = card.details.facts.iter().map(labelled).chain(meters).filter(|_| !card.out);
    dotted([conditions(card)].into_iter().chain(rest))
}

pub fn labelled(fact: &Fact) -> String {
    format!("{} {}", paint(FAINT, fact.label), plain(&fact.text))
}

fn conditions(card: &Card) -> String {
    paint(if card.out { BAD } else { WARY }.bold(), &card.conditions.join(", "))
}

fn gauge(&Meter { value, most, .. }: &Meter) -> String {
    let filled = (u64::from(value) * GAUGE).div_ceil(most.max(1).into()).min(GAUGE);
    let cells = |cell: &str, count: u64| cell.repeat(count as usize);
    let style = if filled * 2 > GAUGE {
        BAD
    } else if filled > 0 {
        WARY
    } else {
        GOOD
    };
    let (full, empty) =
        (paint(style, &cells("█", filled)), paint(FAINT, &cells("░", GAUGE - filled)));
    format!("{full}{empty} {value}/{most}")
}

pub fn track(meter: &Meter) -> String {
    meter.boxes.iter().map(health_box).collect()
}

fn health_box(health: &HealthBox) -> String {
    // A no-break space, so that no line ends inside a box.
    let mark = if health.mark == ' ' { '\u{a0}' } else { health.mark };
    paint(if health.harm.is_empty() { FAINT } else { BAD }, &format!("[{mark}]"))
}

/// Each box with what it costs, and what the marks mean.
fn labelled_track(meter: &Meter) -> String {
    let boxes: Vec<_> =
        meter.boxes.iter().map(|health| health_box(health) + &plain(&health.label)).collect();
    let marked = meter.boxes.chunk_by(|one, other| one.harm == other.harm);
    let marked = marked.filter_map(|run| {
        run.first()
            .filter(|first| !first.harm.is_empty())
            .map(|first| format!("{} {}", run.len(), first.harm))
    });
    dotted([boxes.join(" "), plain(&listed(marked, "and"))])
}
