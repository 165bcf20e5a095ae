//! Finding the picture that a field names, and keeping it in the data folder.
//!
//! Fights and drafts there hold only a picture's name, so a step never writes its bytes again.

use std::path::Path;

use destrier_encounter::{BattleMap, Document, Encounter, Picture};
use destrier_engine::forms::{PICTURE, PICTURE_YARDS};
use destrier_engine::text::{excerpt, printable};
use destrier_engine::{InputError, KeyError, limits};
use destrier_session::{SessionError, Store};

use crate::Home;

/// The part of the data folder that has the pictures.
pub const PICTURES: &str = "pictures";

/// Gives the bytes of the file that an encounter names as its picture.
pub type ReadPicture<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, SessionError>;

impl Home {
    /// Returns the picture kept under that name, unless it has been lost or damaged.
    pub fn picture(&self, name: &str) -> Option<Picture> {
        let path = self.folder().filter(|_| Picture::is_name(name))?.join(PICTURES).join(name);
        Picture::kept(name, &self.store.read(&path, limits::PICTURE_BYTES).ok()?)
    }

    pub fn keep_picture(&self, picture: &Picture) -> Result<(), SessionError> {
        let (path, bytes) = (self.made(PICTURES)?.join(picture.name()), picture.bytes());
        if self.store.read(&path, bytes.len()).is_ok_and(|own| own == bytes) {
            return Ok(());
        }
        self.store.replace(&path, bytes).map_err(|cause| SessionError::io("write", &path, cause))
    }

    /// Gives `encounter` the picture that its file names, and returns any message for the GM.
    pub(crate) fn attach_picture(
        &self,
        document: &Document,
        encounter: &mut Encounter,
        read: ReadPicture<'_>,
    ) -> Result<Option<&'static str>, SessionError> {
        let field = &document.field;
        let Some(name) = field.text(PICTURE.name) else {
            if field.values.contains_key(PICTURE_YARDS.name) {
                let why = "`picture_yards` is the width of a `picture`, and this map has none";
                return Err(field.error(KeyError::new(PICTURE_YARDS.name, why)).into());
            }
            return Ok(None);
        };
        let map = match document.picture.clone().or_else(|| self.picture(name)) {
            Some(picture) => Ok(BattleMap { picture, yards: None }),
            None => read(name).and_then(|bytes| Ok(BattleMap::read(&printable(name), &bytes)?)),
        };
        let map = map.map_err(|error| {
            let why = match error {
                SessionError::Input(error) => error.message,
                error => error.to_string(),
            };
            field.error(KeyError::new(PICTURE.name, why))
        })?;
        let notice = map.notice();
        encounter.lay(map);
        Ok(notice)
    }
}

/// Reads the picture that an encounter in `folder` names.
///
/// Players are sent it, and the encounter may be a stranger's. So only a Universal VTT map, which
/// is nobody's private photograph, may lie outside that folder.
pub(crate) fn read_beside(
    store: &dyn Store,
    folder: &Path,
    name: &str,
) -> Result<Vec<u8>, SessionError> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let path = folder.join(name.replace('\\', "/"));
    let found = store.canonical(&path).filter(|path| store.modified(path).is_some());
    let Some(found) = found else {
        let why = format!("there is no picture {} beside this file", excerpt(name));
        return Err(InputError::new(why).into());
    };
    let is_inside = store.canonical(folder).is_some_and(|folder| found.starts_with(folder));
    if !is_inside && !BattleMap::is_universal_vtt(&found.to_string_lossy()) {
        let why = format!(
            "players are sent the picture, so it must be in this file's folder or under it; copy {} there",
            excerpt(name)
        );
        return Err(InputError::new(why).into());
    }
    store.read(&found, BattleMap::MOST_BYTES)
}
