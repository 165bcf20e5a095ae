//! Finding the copies that the data folder has of a fight that comes from elsewhere.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use destrier_session::{MOST_BYTES, SavedFight};

use super::{FOLDER, is_fight_name};
use crate::Home;

/// The saved fights of the data folder, by how they begin.
pub struct FightCopies<'a> {
    home: &'a Home,
    by_fingerprint: HashMap<u32, Vec<PathBuf>>,
}

/// What the data folder has of a fight that comes from elsewhere.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LocalCopy {
    Unknown,
    /// This copy has exactly the same steps.
    Same(PathBuf),
    /// This copy has all of its steps, and more.
    Ahead(PathBuf),
    /// This copy lacks only its later steps.
    Behind(PathBuf),
    /// This many copies began as it did, and each of them then went another way.
    Diverged(usize),
}

impl LocalCopy {
    /// Returns a title that tells this fight from the copies that it has diverged from.
    pub fn marked(&self, title: &str) -> Option<String> {
        let Self::Diverged(copies) = self else { return None };
        Some(format!("{title} (version {})", copies + 1))
    }
}

impl<'a> FightCopies<'a> {
    pub fn of(home: &'a Home) -> Self {
        let mut by_fingerprint = HashMap::<_, Vec<_>>::new();
        if let Some(folder) = home.folder().map(|folder| folder.join(FOLDER)) {
            let mut names = home.store.names(&folder);
            names.sort_unstable();
            for name in names.iter().filter(|name| is_fight_name(&name.to_string_lossy())) {
                let (path, mut first_line) = (folder.join(name), Vec::new());
                let read = home.store.open(&path).and_then(|file| {
                    BufReader::new(file.take(MOST_BYTES as u64)).read_until(b'\n', &mut first_line)
                });
                if read.is_ok() {
                    by_fingerprint
                        .entry(SavedFight::fingerprint(&first_line))
                        .or_default()
                        .push(path);
                }
            }
        }
        Self { home, by_fingerprint }
    }

    /// Finds the closest copy of `saved`, among the paths that `may_be_it` accepts.
    pub fn closest(&self, saved: &SavedFight, may_be_it: impl Fn(&PathBuf) -> bool) -> LocalCopy {
        let paths = self.by_fingerprint.get(&SavedFight::fingerprint(saved.bytes()));
        let copies =
            paths.into_iter().flatten().filter(|path| may_be_it(path)).filter_map(|path| {
                let own =
                    SavedFight::read("", &self.home.store.read(path, MOST_BYTES).ok()?).ok()?;
                own.is_undamaged()
                    .then(|| (path.clone(), own.progress_against(saved), own.bytes().len()))
            });
        let copies: Vec<_> = copies.collect();
        let longest = |order| {
            let found = copies.iter().filter(|(_, own, _)| *own == Some(order));
            found.min_by_key(|(.., length)| Reverse(length)).map(|(path, ..)| path.clone())
        };
        let found = longest(Ordering::Equal).map(LocalCopy::Same);
        let found = found.or_else(|| longest(Ordering::Greater).map(LocalCopy::Ahead));
        let found = found.or_else(|| longest(Ordering::Less).map(LocalCopy::Behind));
        found.unwrap_or(if copies.is_empty() {
            LocalCopy::Unknown
        } else {
            LocalCopy::Diverged(copies.len())
        })
    }
}
