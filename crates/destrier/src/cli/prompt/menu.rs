//! `play` with no fight named: the recent ones and the examples.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use destrier_engine::InputError;
use destrier_referee::{Home, Opened, Recent, book, examples};
use destrier_session::SessionError;

use super::complete::Lexicon;
use super::input::LineReader;
use super::queries::is_quit;
use crate::screen;
use crate::show::style::{FAINT, STRONG, dotted, paint, plain};
use crate::show::{self, Page};

const MOST_RECENT: usize = 9;

/// Returns the fight that the GM picks and its name, or `None` if the GM quits.
pub fn pick(
    home: &Home,
    input: &mut LineReader,
    open: impl Fn(&Path) -> Result<Opened, SessionError>,
) -> Result<Option<(Opened, PathBuf)>, SessionError> {
    let recent = home.recent(MOST_RECENT);
    screen::say(&menu(&recent))?;
    let names = || examples().map(|(_, example)| example.name);
    let offered: Vec<_> =
        recent.into_iter().map(|fight| fight.path).chain(names().map(PathBuf::from)).collect();
    while let Some(line) = input.read(|| Lexicon::of_words(names()))?.filter(|line| !is_quit(line))
    {
        let fight = match if line.is_empty() { Ok(1) } else { line.parse::<usize>() } {
            Ok(number) => number.checked_sub(1).and_then(|index| offered.get(index)).cloned(),
            Err(_) => Some(line.trim_matches(['"', '\'']).into()),
        };
        let fight = fight.ok_or_else(|| {
            InputError::new(format!("pick a number from 1 to {}", offered.len())).into()
        });
        match fight.and_then(|fight| Ok((open(&fight)?, fight))) {
            Ok(picked) => return screen::say("\n").map(|()| Some(picked)),
            Err(error) => screen::aside(&show::error::in_file(&error)),
        }
    }
    Ok(None)
}

fn menu(recent: &[Recent]) -> Page {
    let mut numbers = (1..).map(|number| format!("{number:2}"));
    let mut row = |name: &str, about: String| {
        vec![numbers.next().unwrap_or_default(), paint(STRONG, name), about]
    };
    let mut page = Page::default();
    if !recent.is_empty() {
        let rows = recent.iter().map(|fight| {
            let ruleset = book(&fight.ruleset).map_or(fight.ruleset.as_str(), |book| book.title);
            let file = fight.path.file_name().unwrap_or_default().to_string_lossy();
            row(
                &fight.title,
                dotted([fight.age(SystemTime::now()), plain(ruleset), paint(FAINT, &file)]),
            )
        });
        page.heading("Recent fights").table(1, rows).gap();
    }
    let rows = examples().map(|(book, example)| {
        row(example.name, plain(&format!("{}: {}", book.title, example.about)))
    });
    page.heading("Examples").table(1, rows).gap();
    page.hint(0, "Type a number, or the name of an example or a file. Enter picks the first.");
    page
}
