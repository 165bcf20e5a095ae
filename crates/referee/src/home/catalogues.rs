//! The data folder's catalogues, which are read again only once one of them has changed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use destrier_encounter::{Catalogue, Document, Filed};
use destrier_engine::{InputError, Rulebook, Sorting, SourceText, limits};
use destrier_session::SessionError;

use super::Home;
use crate::{books, read_source};

const FOLDER: &str = "catalogues";

type DatedFile = (PathBuf, SystemTime);

#[derive(Debug, Default)]
pub(super) struct CatalogueCache {
    /// The catalogues that have been made lately, each with the files that it was made from.
    made: Mutex<Vec<(Vec<DatedFile>, Arc<Catalogue>)>>,
    /// The last catalogue whose traits had no errors.
    checked: Mutex<Option<Arc<Catalogue>>>,
}

impl Home {
    /// Returns the embedded catalogue, extended by those of the data folder.
    pub fn catalogue(&self, book: &'static Rulebook) -> Result<Catalogue, SessionError> {
        self.shared_catalogue(book).map(Arc::unwrap_or_clone)
    }

    /// Does the same as [`Self::catalogue`], without copying it.
    pub fn shared_catalogue(
        &self,
        book: &'static Rulebook,
    ) -> Result<Arc<Catalogue>, SessionError> {
        self.build_catalogue(book, &self.dated_catalogues(), &[])
    }

    /// Returns the files that may be catalogues. Later ones take priority.
    pub fn catalogue_files(&self) -> Vec<PathBuf> {
        self.dated_catalogues().into_iter().map(|(path, _)| path).collect()
    }

    /// Returns the path of the catalogue that the browser imports into, and creates its folder.
    pub fn imported(&self, book: &Rulebook) -> Result<PathBuf, SessionError> {
        Ok(self.made(FOLDER)?.join(imported_name(book)))
    }

    /// Returns the path of the catalogue for entries typed in the browser. Its name sorts after the
    /// imported one's, so it takes priority.
    pub fn typed_in(&self, book: &Rulebook) -> Result<PathBuf, SessionError> {
        Ok(self.made(FOLDER)?.join(typed_in_name(book)))
    }

    /// Returns the text of a catalogue, which is empty if the file doesn't exist yet.
    pub fn catalogue_text(&self, path: &Path) -> Result<Arc<SourceText>, SessionError> {
        if self.store.has(path) {
            return read_source(&*self.store, path);
        }
        Ok(SourceText::new(path.display().to_string(), ""))
    }

    /// Writes new texts for catalogues. It refuses any that wouldn't load, since that would stop
    /// every fight.
    pub fn rewrite_catalogues(
        &self,
        book: &'static Rulebook,
        texts: &[(PathBuf, String)],
    ) -> Result<(), SessionError> {
        let is_rewritten = |path: &PathBuf| texts.iter().any(|(own, _)| own == path);
        let mut files = self.dated_catalogues();
        files.retain(|(path, _)| !is_rewritten(path));
        files.extend(texts.iter().map(|(path, _)| (path.clone(), SystemTime::UNIX_EPOCH)));
        files.order_by_key(|(path, _)| (path.parent() != self.folder(), path.clone()));
        self.build_catalogue(book, &files, texts).map_err(|error| match error {
            // The line number refers to a text that the user never sees.
            SessionError::Input(error) => InputError { spot: None, ..error }.into(),
            error => error,
        })?;
        for (path, text) in texts {
            let written = self.store.replace(path, text.as_bytes());
            // A file's time may be too coarse to tell this text from the last.
            self.cache.lock().retain(|(from, _)| from.iter().all(|(own, _)| own != path));
            written.map_err(|cause| SessionError::Disk {
                doing: "write",
                path: path.clone(),
                cause,
            })?;
        }
        Ok(())
    }

    fn dated_catalogues(&self) -> Vec<DatedFile> {
        ["", FOLDER].map(|part| self.files(part, &["toml", "json"])).concat()
    }

    /// Builds the catalogue from `files`, using the `unwritten` text of any that has one.
    fn build_catalogue(
        &self,
        book: &'static Rulebook,
        files: &[DatedFile],
        unwritten: &[(PathBuf, String)],
    ) -> Result<Arc<Catalogue>, SessionError> {
        let text_for = |path: &Path| unwritten.iter().find(|(own, _)| own == path);
        let written = files.iter().take_while(|(path, _)| text_for(path).is_none()).count();
        let (done, known) = match self.cache.longest(book, &files[..written]) {
            Some(found) => found,
            None => (0, self.cache.keep(&[], Catalogue::embedded(book)?.into())),
        };
        if done == files.len() {
            return Ok(known);
        }
        let mut catalogue = Catalogue::clone(&known);
        for (nth, (path, _)) in files.iter().enumerate().skip(done) {
            // The typed-in catalogue changes at every tap, so the large one beneath it is cached
            // separately.
            if nth > done && nth <= written && path.ends_with(typed_in_name(book)) {
                catalogue.settle();
                self.cache.keep(&files[..nth], catalogue.clone().into());
            }
            let Some((_, text)) = text_for(path) else {
                self.extend_from_file(path, &mut catalogue)?;
                continue;
            };
            if text.len() > limits::FILE_BYTES {
                let (name, most) = (path.display(), limits::FILE_BYTES >> 20);
                let why = format!("the file {name} would pass the limit of {most} MB");
                return Err(InputError::new(why).into());
            }
            let source = SourceText::new(path.display().to_string(), text);
            catalogue.extend(&Document::parse(&source, &[book])?, false)?;
        }
        catalogue.settle();
        let catalogue = Arc::new(catalogue);
        self.cache.check_traits(&catalogue)?;
        Ok(if unwritten.is_empty() { self.cache.keep(files, catalogue) } else { catalogue })
    }

    fn extend_from_file(&self, path: &Path, catalogue: &mut Catalogue) -> Result<(), SessionError> {
        let book = catalogue.book();
        let is_written_for = |book: &Rulebook| {
            [typed_in_name(book), imported_name(book)].iter().any(|name| path.ends_with(name))
        };
        let filed = match path.parent() == self.folder() {
            true => Filed::Loose,
            false if is_written_for(book) => Filed::ByDestrier,
            false => Filed::WithCatalogues,
        };
        let source = read_source(&*self.store, path)?;
        if let Some(document) = Document::own_catalogue(&source, filed, book, &books())? {
            catalogue.extend(&document, false)?;
        }
        Ok(())
    }
}

impl CatalogueCache {
    fn lock(&self) -> MutexGuard<'_, Vec<(Vec<DatedFile>, Arc<Catalogue>)>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the cached catalogue that covers the longest prefix of `files`, and that prefix's
    /// length.
    fn longest(&self, book: &Rulebook, files: &[DatedFile]) -> Option<(usize, Arc<Catalogue>)> {
        let all = self.lock();
        let fitting = all
            .iter()
            .filter(|(from, one)| one.book().name == book.name && files.starts_with(from));
        fitting.map(|(from, one)| (from.len(), Arc::clone(one))).max_by_key(|(count, _)| *count)
    }

    fn check_traits(&self, catalogue: &Arc<Catalogue>) -> Result<(), InputError> {
        let mut checked = self.checked.lock().unwrap_or_else(PoisonError::into_inner);
        if !checked.as_ref().is_some_and(|checked| checked.has_the_traits_of(catalogue)) {
            catalogue.glossary(&Default::default())?;
        }
        *checked = Some(Arc::clone(catalogue));
        Ok(())
    }

    /// Caches a catalogue, and forgets any that were built from files that have since changed.
    fn keep(&self, files: &[DatedFile], catalogue: Arc<Catalogue>) -> Arc<Catalogue> {
        let mut all = self.lock();
        all.retain(|(from, one)| {
            let is_beneath = from.len() < files.len() && files.starts_with(from);
            is_beneath || one.book().name != catalogue.book().name
        });
        all.push((files.to_vec(), Arc::clone(&catalogue)));
        catalogue
    }
}

fn typed_in_name(book: &Rulebook) -> String {
    format!("my-{}.toml", book.name)
}

fn imported_name(book: &Rulebook) -> String {
    format!("imported-{}.toml", book.name)
}
