//! Opening a saved fight from another machine. The data folder keeps one copy of it, unless the two
//! copies were played differently.

use std::path::Path;
use std::sync::Arc;

use destrier_referee::{FightCopies, FightLabel, LocalCopy, Opening, Saving};
use destrier_session::{SaveFile, SavedFight};

use super::fights::while_closed;
use super::with_recovery;
use crate::app::App;
use crate::http::{PageError, PageResult, Reply};
use crate::parts::frame;

/// Opens a dropped saved fight, and adds `notices` to those that the GM is shown.
pub fn open(app: &App, name: &str, bytes: Vec<u8>, mut notices: Vec<String>) -> PageResult {
    let home = &app.opening.home;
    let trial = Opening { saving: Saving::Never, ..app.opening.clone() }.bytes(name, &bytes);
    let trial = match trial {
        Ok(trial) => trial.game,
        Err(error) => return Err(with_recovery(app, error, name, bytes)),
    };
    let title = frame::title(&trial).to_owned();
    // A copy that is here already may have lost its picture.
    trial.encounter().picture.iter().try_for_each(|picture| home.keep_picture(picture))?;
    let saved = SavedFight::read(name, &bytes)?;
    let kinship = FightCopies::of(home).closest(&saved, |_| true);
    let (path, news) = match &kinship {
        LocalCopy::Same(path) => (path.clone(), "You had this fight already."),
        LocalCopy::Ahead(path) => {
            (path.clone(), "You had this fight already, and have played it further than that file.")
        }
        LocalCopy::Behind(path) => {
            catch_up(app, path, &saved)?;
            (path.clone(), "You had this fight already, and it has caught up with that file.")
        }
        LocalCopy::Unknown | LocalCopy::Diverged(_) => {
            let mut opened = app.opening.bytes(name, &bytes)?;
            let path = opened.game.path().map(Path::to_owned);
            let Some((path, marked)) = path.zip(kinship.marked(&title)) else {
                opened.notices.append(&mut notices);
                return app.put_on_table(opened);
            };
            let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            home.relabel([(file, |label: &mut FightLabel| label.name = Some(marked))])?;
            (
                path,
                "This fight was played differently from the copy that you had, so you now have both.",
            )
        }
    };
    notices.push(news.to_owned());
    if let Some(open_fight) = app.open_fight().as_mut().filter(|own| own.is_in(&path)) {
        open_fight.notices.append(&mut notices);
        return Ok(Reply::Go("/"));
    }
    let mut opened = app.opening.file(&path)?;
    opened.notices.append(&mut notices);
    app.put_on_table(opened)
}

/// Adds the later steps of `newer` to the fight at `path`, even while that is open.
pub fn catch_up(app: &App, path: &Path, newer: &SavedFight) -> Result<(), PageError> {
    let home = &app.opening.home;
    while_closed(app, path, || SaveFile::catch_up(Arc::clone(&home.store), path, newer))?;
    home.note_played(path);
    Ok(())
}
