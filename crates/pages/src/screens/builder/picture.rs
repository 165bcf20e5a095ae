//! The battle map under a draft.

use destrier_encounter::{BattleMap, Picture};
use destrier_engine::forms::{PICTURE, PICTURE_YARDS};
use maud::html;

use super::Builder;
use super::plot::Chosen;
use super::trial::Fault;
use crate::app::App;
use crate::encounter_draft::put;
use crate::http::{PageResult, Request};
use crate::parts::map::Backdrop;
use crate::parts::notice;

/// Makes the file called `name` the draft's battle map, in place of any other.
pub fn lay(app: &App, request: &Request, name: &str, bytes: &[u8]) -> PageResult {
    let map = BattleMap::read(name, bytes)?;
    let _drafting = app.drafting();
    let mut builder = Builder::open(app, request)?;
    app.opening.home.keep_picture(&map.picture)?;
    // An encounter that came without its picture may have said how wide that is.
    let is_awaited = builder.picture(app).is_none();
    let field = &mut builder.draft.field;
    put(field, PICTURE.name, map.picture.name().into());
    if !(is_awaited && field.contains_key(PICTURE_YARDS.name)) {
        put(field, PICTURE_YARDS.name, map.yards.unwrap_or(Picture::yards(field)).into());
    }
    let yards = Picture::yards(field);
    builder.chosen = Chosen::Nothing;
    builder.kept.advance(builder.draft.clone());
    builder.draft_file.write(app, &builder.kept)?;
    let news = html! {
        p { "The battle map is " (yards) " yards wide." @if let Some(notice) = map.notice() { " " (notice) } }
    };
    Ok(html! { (builder.page(app)) (notice::news(&news)) }.into())
}

impl Builder {
    pub(super) fn backdrop(&self, app: &App) -> Option<Backdrop> {
        self.picture(app).map(|picture| Backdrop::of(&picture, &self.draft.field))
    }

    pub(super) fn check_picture(&self, app: &App) -> Result<(), Fault> {
        if self.draft.field.contains_key(PICTURE.name) && self.picture(app).is_none() {
            let message = "The fight can't start until its battle map is chosen, or removed".into();
            return Err(Fault { message, culprit: None });
        }
        Ok(())
    }

    /// The picture that the draft names, if the data folder has it.
    pub(super) fn picture(&self, app: &App) -> Option<Picture> {
        app.opening.home.picture(self.draft.field.get(PICTURE.name)?.as_str()?)
    }
}
