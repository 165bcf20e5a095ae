//! What a command did: its rolls, the reasons for them, and the question that it waits at.

use std::collections::HashMap;

use destrier_engine::report::{Account, Check, LedgerItem, Line, Menu, Offer, Pending};
use destrier_engine::text::{listed, percent, quoted};
use destrier_engine::{QuestionKind, Source};
use destrier_session::Open;

use super::Page;
use super::style::{BAD, FAINT, GOOD, STRONG, TYPED, WARY, dotted, paint, plain};

/// Draws a whole command under its own heading.
pub fn step(account: &Account) -> Page {
    let mut page = Page::default();
    page.command(&account.command).append(&Narrator::default().tell(account));
    page
}

/// Draws a pool that was rolled by itself.
pub fn lone_roll(check: &Check) -> Page {
    let mut page = Page::default();
    for row in rows(check) {
        row.draw(&mut page);
    }
    page
}

/// Returns the key that a script answers this check under, such as `Marta attack`.
pub fn key(check: &Check) -> String {
    format!("{} {}", quoted(&check.who), check.check)
}

/// Follows one command from question to question, and tells each thing once.
#[derive(Default)]
pub struct Narrator {
    /// The number of times that each row is on the screen, keyed by its text and the number of
    /// checks before it.
    told: HashMap<(usize, String), usize>,
    /// The check whose heading the last row stands under.
    under: Option<usize>,
    /// The last question's key, with the number of checks before it.
    asked: Option<(usize, String)>,
}

impl Narrator {
    /// Draws whatever `account` has that hasn't been drawn yet.
    pub fn tell(&mut self, account: &Account) -> Page {
        let mut page = Page::default();
        let mut before = std::mem::take(&mut self.told);
        let mut is_news = |place: usize, text: &str| {
            *self.told.entry((place, text.to_owned())).or_default() += 1;
            let count = before.get_mut(&(place, text.to_owned())).filter(|count| **count > 0);
            count.map(|count| *count -= 1).is_none()
        };
        let mut checks = 0;
        let mut items: Vec<_> = account
            .items()
            .into_iter()
            .map(|item| {
                let place = checks;
                checks += usize::from(matches!(item, LedgerItem::Check(_)));
                (place, item)
            })
            .collect();
        // The roll that was just asked goes first, though it may settle an earlier one.
        items.sort_by_key(|(place, item)| {
            !matches!(item, LedgerItem::Check(_)) || self.under != Some(*place)
        });
        for (place, item) in items {
            match item {
                LedgerItem::Note(line) if is_news(place, &line.text) => {
                    reason(&mut page, 2, line);
                    self.under = None;
                }
                LedgerItem::Note(_) => {}
                LedgerItem::Check(check) => {
                    for row in rows(check).filter(|row| is_news(place, row.text())) {
                        if self.under.replace(place) != Some(place) {
                            page.line(2, &title(check));
                        }
                        row.draw(&mut page);
                    }
                }
            }
        }
        for warning in
            account.warnings.texts().iter().filter(|warning| is_news(usize::MAX, warning))
        {
            page.hanging(&paint(WARY.bold(), "  warning: "), &plain(warning));
        }
        page
    }

    /// Draws what is new in the step, and then its question. The question is given in full unless
    /// only its pool has changed.
    pub fn ask(&mut self, Open { so_far, pending, .. }: &Open) -> Page {
        let place = so_far.checks.len();
        let asked = Some((place, key(&pending.check)));
        let is_again = std::mem::replace(&mut self.asked, asked.clone()) == asked;
        let is_old = |row: &CheckRow<'_>| {
            is_again
                && matches!(row, CheckRow::Reason(line) if self.told.contains_key(&(place, line.text.clone())))
        };
        let news: Vec<_> = rows(&pending.check).filter(|row| !is_old(row)).collect();

        let mut page = self.tell(so_far);
        if !is_again || !page.is_empty() {
            let says_more = !pending.prompt.eq_ignore_ascii_case(&pending.check.check);
            let prompt = says_more.then(|| plain(&pending.prompt));
            page.line(2, &dotted([title(&pending.check)].into_iter().chain(prompt)));
        }
        news.iter().for_each(|row| row.draw(&mut page));
        for row in rows(&pending.check) {
            *self.told.entry((place, row.text().to_owned())).or_default() += 1;
        }
        self.under = (pending.kind == QuestionKind::Roll).then_some(place);
        terms(&mut page, pending);
        page
    }
}

enum CheckRow<'a> {
    Reason(&'a Line),
    Pool(&'a str),
    Result(&'a Check),
}

fn rows(check: &Check) -> impl Iterator<Item = CheckRow<'_>> {
    let reasons = |outcome| {
        check.ledger.iter().filter(move |line| line.outcome == outcome).map(CheckRow::Reason)
    };
    let pool = (!check.words.is_empty()).then_some(CheckRow::Pool(&check.words));
    let result = check.result.is_some().then_some(CheckRow::Result(check));
    reasons(false).chain(pool).chain(result).chain(reasons(true))
}

impl CheckRow<'_> {
    fn text(&self) -> &str {
        match self {
            Self::Reason(line) => &line.text,
            Self::Pool(words) => words,
            Self::Result(check) => check.result.as_deref().unwrap_or_default(),
        }
    }

    fn draw(&self, page: &mut Page) {
        match self {
            Self::Reason(line) => reason(page, 4, line),
            Self::Pool(words) => labelled(page, "pool", &paint(STRONG, words)),
            Self::Result(check) => {
                if !check.faces.is_empty() {
                    labelled(page, "dice", &faces(check));
                }
                let (style, verdict) = match check.passed {
                    Some(true) => (GOOD, "passed"),
                    Some(false) => (BAD, "failed"),
                    None => (STRONG, ""),
                };
                labelled(
                    page,
                    "result",
                    &dotted([paint(style.bold(), self.text()), paint(style, verdict)]),
                );
            }
        }
    }
}

fn title(check: &Check) -> String {
    // An arrow from a defender would read as an attack.
    let joint = if check.hand.is_empty() { "against" } else { "→" };
    let target = check
        .target
        .as_ref()
        .filter(|target| **target != check.who)
        .map(|target| format!(" {joint} {target}"))
        .unwrap_or_default();
    paint(STRONG, &format!("{} {}{target}", check.who, check.check))
}

fn reason(page: &mut Page, indent: usize, line: &Line) {
    let source =
        paint(if line.source == Source::Book { FAINT } else { WARY.dimmed() }, line.source.word());
    let rule = if line.source == Source::Gm { String::new() } else { paint(FAINT, &line.rule) };
    page.marked(indent, &plain(&line.text), &dotted([rule, source]));
}

fn labelled(page: &mut Page, label: &str, text: &str) {
    page.hanging(&paint(FAINT, &format!("    {label:8}")), text);
}

/// Lists the faces rolled, under the name of their die if there are several kinds.
fn faces(check: &Check) -> String {
    let kinds: Vec<_> = check.faces.chunk_by(|one, other| one.die == other.die).collect();
    dotted(kinds.iter().map(|faces| {
        let name = faces.first().filter(|_| kinds.len() > 1).map(|face| paint(FAINT, &face.die));
        let shown = faces.iter().map(|face| match &face.shows[..] {
            [number] if number.parse::<u32>().is_ok() => plain(number),
            [] => "[ ]".to_owned(),
            symbols => plain(&format!("[{}]", symbols.join(" "))),
        });
        name.into_iter().chain(shown).collect::<Vec<_>>().join(" ")
    }))
}

/// Draws the chance of a roll, or the options of a choice.
fn terms(page: &mut Page, pending: &Pending) {
    if let Some(chance) = pending.chance {
        labelled(page, "chance", &format!("{} to pass", percent(chance)));
    }
    if let Some(menu) = &pending.menu {
        return prices(page, pending, menu);
    }
    let options = pending.options.iter().map(|option| paint(TYPED, option));
    if pending.several {
        let options = listed(options.chain([paint(TYPED, "none")]), "or");
        labelled(page, "options", &format!("{options}, in the order that you want them"));
    } else if !pending.options.is_empty() {
        labelled(page, "options", &listed(options, "or"));
    }
    if let Some(default) = pending.usual() {
        labelled(page, "default", &plain(&default));
    }
}

fn prices(page: &mut Page, pending: &Pending, menu: &Menu) {
    if !menu.budget.is_empty() {
        labelled(
            page,
            "spend",
            &format!("{}, in the order that you want, or `none`", paint(STRONG, &menu.budget)),
        );
    }
    let row = |offer: &Offer| {
        vec![paint(TYPED, &offer.answer), paint(FAINT, &offer.price), plain(&offer.does)]
    };
    page.table(6, menu.offers.iter().map(row));
    labelled(page, "default", &plain(&pending.usual().unwrap_or_default()));
}
