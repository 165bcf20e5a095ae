//! One creature: in a line, or as a whole card.

use anstyle::Style;
use destrier_engine::InputError;
use destrier_engine::text::{excerpt, fold, listed};
use destrier_engine::view::{Card, Fact, HealthBox, Meter, Standing, TraitView};

use super::Page;
use super::style::{BAD, FAINT, GLUE, STRONG, WARY, dotted, paint, plain};

const GAUGE: u64 = 8;

/// Finds the card with that name, or the only one whose name starts with it.
pub fn find<'a>(cards: &'a [Card], name: &str) -> Result<&'a Card, InputError> {
    let typed = fold(name);
    let starting: Vec<_> =
        cards.iter().filter(|card| fold(&card.name).starts_with(&typed)).collect();
    let exact = starting.iter().find(|card| fold(&card.name) == typed);
    match (exact, &starting[..]) {
        (Some(card), _) | (_, [card]) => Ok(card),
        (_, []) => {
            let names = cards.iter().map(|card| card.name.as_str());
            Err(InputError::new(format!("nobody here is called {}", excerpt(name)))
                .suggest(name, names))
        }
        (_, several) => {
            let names = listed(several.iter().take(8).map(|card| &card.name), "or");
            Err(InputError::new(format!("{} could be {names}", excerpt(name))))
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
    for (index, meter) in details.meters.iter().enumerate() {
        if meter.boxes.is_empty() {
            row(meter.label, gauge(meter, index == 0));
        } else {
            let boxes: Vec<_> = meter.boxes.iter().map(health_box).collect();
            let costs: Vec<_> =
                meter.boxes.iter().map(|health| format!("{:^3}", health.label)).collect();
            row(meter.label, dotted([boxes.join(" "), marks(meter)]));
            row("", paint(FAINT, &costs.join(" ")));
        }
    }
    row("Conditions", conditions(card));
    for fact in &details.facts {
        row(fact.label, plain(&fact.text));
    }
    row("Counters", dotted(counters(card)));
    row("Orders", dotted(card.orders.iter().map(|order| plain(order))));
    for (label, standing) in [
        ("Traits", Standing::Applied),
        ("Counted", Standing::Counted),
        ("Not used in fights", Standing::NoPart),
        ("Not applied", Standing::NotApplied),
    ] {
        let given = card.given.iter().filter(|_| standing == Standing::NotApplied);
        let those = details.traits.iter().chain(given).filter(|held| held.standing == standing);
        row(label, plain(&those.map(TraitView::label).collect::<Vec<_>>().join(", ")));
    }
    row("Turn left", plain(&details.left));
    let (short, long): (Vec<_>, Vec<_>) =
        details.figures.iter().partition(|figure| figure.text.len() <= 4);
    row("Stats", dotted(short.into_iter().map(|figure| reading(figure.label, &figure.text))));
    for figure in long.iter().filter(|figure| figure.key != Some("traits")) {
        row(figure.label, plain(&figure.text));
    }
    page.table(2, rows);
    for note in &details.notes {
        page.line(2, &plain(note));
    }
    page
}

/// Draws a creature's first meter, which is the one that takes it out.
pub fn health(card: &Card) -> String {
    let drawn =
        |meter: &Meter| if meter.boxes.is_empty() { gauge(meter, true) } else { track(meter) };
    card.details.meters.first().map(drawn).unwrap_or_default()
}

/// Describes a creature's state, apart from its health, in a few words.
pub fn brief(card: &Card) -> String {
    let meters = card.details.meters.iter().skip(1);
    let meters =
        meters.map(|meter| format!("{} {}/{}", paint(FAINT, meter.label), meter.value, meter.most));
    let rest = card
        .details
        .facts
        .iter()
        .map(labelled)
        .chain(meters)
        .chain(counters(card))
        .filter(|_| !card.out);
    dotted([conditions(card)].into_iter().chain(rest))
}

pub fn labelled(fact: &Fact) -> String {
    reading(&format!("{}:", fact.label), &fact.text)
}

pub fn reading(label: &str, text: &str) -> String {
    format!("{} {}", paint(FAINT, label), plain(text))
}

fn conditions(card: &Card) -> String {
    let mut conditions = card.all_conditions();
    conditions.extend(card.hidden.then(|| "hidden".to_owned()));
    paint(if card.out { BAD } else { WARY }.bold(), &conditions.join(", "))
}

fn counters(card: &Card) -> impl Iterator<Item = String> {
    card.details.counters.iter().map(|(name, left)| reading(name, &left.to_string()))
}

/// Draws a meter as a bar. Only harm is coloured, since any other full gauge may be good news.
fn gauge(&Meter { value, most, .. }: &Meter, is_harm: bool) -> String {
    let filled = (u64::from(value) * GAUGE).div_ceil(most.max(1).into()).min(GAUGE);
    let cells = |cell: &str, count: u64| cell.repeat(count as usize);
    let style = match is_harm {
        true if filled * 2 > GAUGE => BAD,
        true => WARY,
        false => Style::new(),
    };
    let (full, empty) =
        (paint(style, &cells("█", filled)), paint(FAINT, &cells("░", GAUGE - filled)));
    format!("{full}{empty} {value}/{most}")
}

pub fn track(meter: &Meter) -> String {
    meter.boxes.iter().map(health_box).collect()
}

fn health_box(health: &HealthBox) -> String {
    let drawn = format!("[{}]", health.mark).replace(' ', GLUE);
    paint(if health.harm.is_empty() { FAINT } else { BAD }, &drawn)
}

/// Counts the marks on a health track, such as "2 lethal and 1 bashing".
fn marks(meter: &Meter) -> String {
    let runs = meter.boxes.chunk_by(|one, other| one.harm == other.harm);
    let told = runs.filter_map(|run| {
        let harm = run.first().map(|first| first.harm).filter(|harm| !harm.is_empty())?;
        Some(format!("{} {harm}", run.len()))
    });
    plain(&listed(told, "and"))
}
