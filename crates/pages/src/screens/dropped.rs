//! Files that are dropped on a page together: a fight to open, stat blocks to import, or both. A
//! battle map goes to the encounter that names it, or else to the draft that it is dropped on.

use std::collections::{BTreeSet, HashMap};

use destrier_encounter::{BattleMap, Document};
use destrier_engine::forms::PICTURE;
use destrier_engine::text::{fold, listed, printable};
use destrier_engine::{InputError, SourceText, limits};
use destrier_import::{MOST_BYTES, MOST_FILES};
use destrier_session::SavedFight;
use maud::html;

use super::import::{self, Batch, File, own_document};
use super::{builder, start};
use crate::app::App;
use crate::http::{PageResult, Request};

enum DroppedFight {
    /// A saved fight, or a backup.
    SavedFight(Vec<u8>),
    Encounter(Box<Document>),
}

/// Takes one dropped file. Each of several says which `part` it is, from 1, and `of` how many.
pub fn receive(app: &App, request: &Request) -> PageResult {
    let name = file_name(request)?;
    let mut imports = app.imports();
    if request.get("part").is_none_or(|part| part == "1") {
        imports.arriving.clear();
    }
    let size: usize = imports.arriving.iter().map(|(_, bytes)| bytes.len()).sum();
    if size <= MOST_BYTES && imports.arriving.len() < MOST_FILES {
        imports.arriving.push((name, request.body.clone()));
    }
    if request.get("part") != request.get("of") {
        return Ok(html! {}.into());
    }
    let files = std::mem::take(&mut imports.arriving);
    drop(imports);
    if request.get("of").is_some_and(|of| of != files.len().to_string()) {
        let why = format!(
            "not all of those files arrived, so none was read; destrier takes at most {} MB or {MOST_FILES} files at once",
            MOST_BYTES >> 20
        );
        return Err(InputError::new(why).into());
    }
    sort(app, files, request)
}

pub fn file_name(request: &Request) -> Result<String, InputError> {
    Ok(printable(request.need("name")?).chars().take(limits::NAME_CHARS).collect())
}

fn sort(app: &App, files: Vec<File>, request: &Request) -> PageResult {
    let (mut fights, mut others, mut wanted) = (Vec::new(), Vec::new(), BTreeSet::new());
    let (maps, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(name, bytes)| BattleMap::is_meant(name, bytes));
    if let ([(name, bytes)], [], Some(_)) = (&maps[..], &files[..], request.get("draft")) {
        return builder::picture::lay(app, request, name, bytes);
    }
    for (name, bytes) in files {
        if SavedFight::begins(&bytes) {
            fights.push((name, DroppedFight::SavedFight(bytes)));
        } else if let Some(document) = own_document(&name, &bytes).transpose()?
            && !document.is_catalogue()
        {
            wanted.extend(document.catalogues.iter().map(|(path, _)| path.clone()));
            fights.push((name, DroppedFight::Encounter(document.into())));
        } else {
            others.push((name, bytes));
        }
    }
    if fights.len() > 1 {
        let names = listed(fights.iter().map(|(name, _)| name), "and");
        let why =
            format!("destrier opens one fight or backup at a time, so none of {names} was opened");
        return Err(InputError::new(why).into());
    }
    // Portraits may come with stat blocks, and the import's report says that it skipped them.
    if fights.is_empty() && !others.is_empty() {
        return import::keep(app, Batch::new([others, maps].concat()), request);
    }
    let named = fights.first().and_then(|(_, fight)| match fight {
        DroppedFight::Encounter(document) => document.field.text(PICTURE.name).map(without_folder),
        DroppedFight::SavedFight(_) => None,
    });
    if let Some((stray, _)) = maps.iter().find(|(name, _)| Some(without_folder(name)) != named) {
        return Err(InputError::new(format!(
            "nothing was opened. A battle map such as {stray} goes under a fight: drop it by itself in the builder, or together with the encounter that names it"
        ))
        .into());
    }
    let Some(fight) = fights.pop() else { return import::keep(app, Batch::new(others), request) };
    let names: BTreeSet<_> = wanted.iter().map(|path| without_folder(path)).collect();
    let (catalogues, blocks): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|(name, _)| names.contains(&without_folder(name)));
    refuse_namesakes(&wanted)?;
    refuse_namesakes(catalogues.iter().map(|(name, _)| name))?;
    // The stat blocks are imported first, since the fight may name them.
    let imported = (!blocks.is_empty()).then(|| import::keep(app, Batch::new(blocks), request));
    let notice = imported.transpose()?.map(|_| {
        "The stat blocks that came with this fight are in My characters. Drop them by themselves to see what was assumed or skipped."
    });
    open(app, fight, &catalogues, maps.first(), notice)
}

fn open(
    app: &App,
    (name, fight): (String, DroppedFight),
    catalogues: &[File],
    map: Option<&File>,
    notice: Option<&str>,
) -> PageResult {
    let dropped = |path: &str| {
        let found =
            catalogues.iter().find(|(name, _)| without_folder(name) == without_folder(path));
        let (name, bytes) = found.ok_or_else(|| {
            InputError::new(format!(
                "it lists the catalogue `{path}`; pick or drop the files together"
            ))
        })?;
        Ok(SourceText::decode(name, bytes)?)
    };
    let picture = |path: &str| {
        let why = format!("it names the picture `{path}`; pick or drop the files together");
        Ok(map.ok_or_else(|| InputError::new(why))?.1.clone())
    };
    let notices = Vec::from_iter(notice.map(str::to_owned));
    let mut opened = match fight {
        DroppedFight::SavedFight(bytes) => return start::arrival::open(app, &name, bytes, notices),
        DroppedFight::Encounter(document) => {
            app.opening.encounter(&document, &dropped, &picture)?
        }
    };
    opened.notices.extend(notices);
    app.put_on_table(opened)
}

fn refuse_namesakes<'a>(paths: impl IntoIterator<Item = &'a String>) -> Result<(), InputError> {
    let mut seen = HashMap::new();
    for path in paths {
        if let Some(other) = seen.insert(without_folder(path), path) {
            return Err(InputError::new(format!(
                "a browser can't tell the catalogues `{other}` and `{path}` apart, so nothing was opened; give each a file name of its own"
            )));
        }
    }
    Ok(())
}

/// Returns a path's file name, which is all that a browser sends.
fn without_folder(path: &str) -> String {
    fold(path.rsplit(['/', '\\']).next().unwrap_or(path))
}
