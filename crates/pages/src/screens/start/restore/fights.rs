//! Restoring a backup's saved fights. Each is matched by its steps with a fight in the data folder.
//! Its name and settings are written before its file is.

use std::collections::HashSet;
use std::path::PathBuf;

use destrier_referee::{FightCopies, FightLabel, LocalCopy};
use destrier_session::{SavedFight, SessionError};

use super::{Restored, Restorer};
use crate::http::PageError;
use crate::open_fight::settings::SettingsStore;
use crate::screens::start::arrival;
use crate::screens::start::backup::BackupFile;

/// Where one of the backup's fights is to go.
struct FightPlan<'a> {
    item: &'a BackupFile,
    result: Restored,
    path: PathBuf,
    label: FightLabel,
}

impl Restorer<'_> {
    pub(super) fn restore_fights(&mut self, items: &[&BackupFile]) -> Result<(), PageError> {
        let plans = self.plan_fights(items)?;
        self.home.relabel(plans.iter().map(|plan| {
            let file = plan.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            (file, |label: &mut FightLabel| match plan.result {
                Restored::Added | Restored::Copied => *label = plan.label.clone(),
                _ => label.name = label.name.take().or(plan.label.name.clone()),
            })
        }))?;
        let settings = SettingsStore::new(self.app.ui_store.clone());
        for FightPlan { item, result, path, .. } in plans {
            let (bytes, is_new) =
                (item.bytes()?, [Restored::Added, Restored::Copied].contains(&result));
            if let Some(own) = &item.settings
                && (is_new || settings.read(&path, &bytes).is_none())
            {
                settings.write(&path, &bytes, own.clone(), None)?;
            }
            if is_new {
                self.write(&path, &bytes)?;
            } else if result == Restored::Continued {
                arrival::catch_up(self.app, &path, &SavedFight::read(&item.path, &bytes)?)?;
            }
            self.note(item, result, path);
        }
        Ok(())
    }

    /// Matches each fight in the data folder with at most one of the backup's, so that copies which
    /// the GM kept on purpose all come back. Files of the same name are matched first.
    fn plan_fights<'a>(
        &self,
        items: &[&'a BackupFile],
    ) -> Result<Vec<FightPlan<'a>>, SessionError> {
        let copies = FightCopies::of(self.home);
        let (mut plans, mut taken, mut waiting) = (Vec::new(), HashSet::new(), items.to_vec());
        for goes_by_name in [true, false] {
            for item in std::mem::take(&mut waiting) {
                let (bytes, own_path) = (item.bytes()?, self.folder.join(&item.path));
                let may_be_it = |path: &PathBuf| {
                    if goes_by_name { *path == own_path } else { !taken.contains(path) }
                };
                let saved = SavedFight::read("", &bytes).ok().filter(SavedFight::is_undamaged);
                let kinship = saved.as_ref().map(|saved| copies.closest(saved, may_be_it));
                let mut label = item.label.clone().unwrap_or_default();
                let (result, path) = match kinship.unwrap_or(LocalCopy::Unknown) {
                    LocalCopy::Same(path) | LocalCopy::Ahead(path) => (Restored::Had, path),
                    LocalCopy::Behind(path) => (Restored::Continued, path),
                    _ if goes_by_name => {
                        waiting.push(item);
                        continue;
                    }
                    LocalCopy::Unknown => {
                        self.place_for_fight(item, &bytes, Restored::Added, &taken)?
                    }
                    diverged @ LocalCopy::Diverged(_) => {
                        let title = saved.as_ref().map(|saved| &saved.header.encounter["title"]);
                        let title = label.name.as_deref().or(title.and_then(|it| it.as_str()));
                        label.name = diverged.marked(title.unwrap_or("The fight"));
                        self.place_for_fight(item, &bytes, Restored::Copied, &taken)?
                    }
                };
                taken.insert(path.clone());
                plans.push(FightPlan { item, result, path, label });
            }
        }
        Ok(plans)
    }

    /// A fight goes under its own file name if that is free, and otherwise beside it.
    fn place_for_fight(
        &self,
        item: &BackupFile,
        bytes: &[u8],
        if_free: Restored,
        taken: &HashSet<PathBuf>,
    ) -> Result<(Restored, PathBuf), SessionError> {
        let beside = format!("{}-restored", item.path.rsplit_once('.').unwrap_or_default().0);
        let places = [self.folder.join(&item.path)].into_iter().chain(self.numbered(item, &beside));
        self.first_place(places.filter(|path| !taken.contains(path)), bytes, if_free)
    }
}
