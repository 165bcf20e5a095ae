//! `help`, from the same usages that the commands are read by.

use destrier_engine::InputError;
use destrier_engine::command::{List, Need, Takes, Usage};
use destrier_engine::forms::{Form, Kind};
use destrier_engine::text::{excerpt, fold};
use destrier_referee::Game;

use super::queries;
use crate::show::Page;
use crate::show::rules::inline;
use crate::show::style::{TYPED, dotted, paint, plain};

/// Returns every command that the prompt takes, under headings.
pub fn chapters(game: &Game) -> [(&'static str, Vec<Usage>); 4] {
    let (turns, gm) = game.fight().usages().into_iter().partition(Usage::has_actor);
    [
        ("On a turn, where A does it to B", turns),
        ("The GM", gm),
        ("Questions and history", destrier_session::USAGES.to_vec()),
        ("Looking things up", queries::usages().collect()),
    ]
}

pub fn help(game: &Game, verb: &str) -> Result<Page, InputError> {
    if verb.is_empty() { Ok(overview(game)) } else { explanation(game, verb) }
}

fn overview(game: &Game) -> Page {
    let mut page = Page::for_prose();
    for (heading, usages) in chapters(game) {
        // Optional parts are shown only by `help COMMAND`.
        let forms = usages.iter().flat_map(|usage| usage.spelled(Need::Required));
        page.heading(heading).line(2, &dotted(forms.map(|form| paint(TYPED, &form)))).gap();
    }
    page.line(0, &inline(
        "`help COMMAND` explains one. Names can be shortened, and Tab completes them. At a roll, \
         press Enter, or type what the real dice show, or change the pool first.",
    ));
    page
}

fn explanation(game: &Game, verb: &str) -> Result<Page, InputError> {
    let usages: Vec<_> = chapters(game).into_iter().flat_map(|(_, usages)| usages).collect();
    let typed = fold(verb);
    let typed = typed.split(' ').next().unwrap_or_default();
    let mut page = Page::for_prose();
    for usage in usages.iter().filter(|usage| usage.words.contains(&typed)) {
        for form in usage.spelled(Need::Optional) {
            page.line(0, &paint(TYPED, &form));
        }
        page.line(2, &inline(usage.help));
        if usage.params().any(|param| matches!(param.takes, Takes::Name(List::Keys))) {
            let forms = &game.fight().book().forms;
            page.table(2, [Kind::Fighter, Kind::Mount].map(|kind| keys(forms.of(kind))));
        }
    }
    if page.is_empty() {
        return Err(InputError::new(format!("{} isn't a command", excerpt(verb)))
            .suggest(typed, usages.iter().map(Usage::verb)));
    }
    Ok(page)
}

fn keys(form: Form) -> Vec<String> {
    let keys: Vec<_> = form.settable().map(|key| key.name).collect();
    vec![format!("A {}'s keys:", form.table), plain(&keys.join(", "))]
}
