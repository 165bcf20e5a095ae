//! Backups on a real disk, which has links and can fail half way.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicIsize, Ordering};
use std::time::SystemTime;

use destrier_files::Disk;
use destrier_referee::Home;
use destrier_session::{LockedFile, Store};
use tempfile::TempDir;

use super::{MINE, assert_is_the_ford, back_up, campaign, restore};
use crate::client::Table;
use crate::saving::FILE;

fn table_on(store: impl Store + 'static, folder: &TempDir) -> Table {
    Table::at_home(Home::new(store, Some(folder.path().into())), Default::default(), None)
}

/// A disk that takes so many files and then no more, as if the program had been killed.
#[derive(Debug)]
struct Dying(AtomicIsize);

impl Dying {
    fn spend(&self) -> io::Result<()> {
        let is_alive = self.0.fetch_sub(1, Ordering::Relaxed) > 0;
        is_alive.then_some(()).ok_or(io::ErrorKind::StorageFull.into())
    }
}

impl Store for Dying {
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn LockedFile>> {
        self.spend().and_then(|()| Disk.create(path, bytes))
    }
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.spend().and_then(|()| Disk.replace(path, bytes))
    }
    fn has(&self, path: &Path) -> bool {
        Disk.has(path)
    }
    fn is_link(&self, path: &Path) -> bool {
        Disk.is_link(path)
    }
    fn is_folder(&self, path: &Path) -> bool {
        Disk.is_folder(path)
    }
    fn names(&self, folder: &Path) -> Vec<OsString> {
        Disk.names(folder)
    }
    fn modified(&self, path: &Path) -> Option<SystemTime> {
        Disk.modified(path)
    }
    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()> {
        Disk.set_modified(path, time)
    }
    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        Disk.canonical(path)
    }
    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        Disk.make_folder(folder)
    }
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Disk.open(path)
    }
    fn lock(&self, path: &Path) -> io::Result<Box<dyn LockedFile>> {
        Disk.lock(path)
    }
}

#[test]
fn a_restore_that_is_cut_short_anywhere_is_finished_by_the_next() {
    let there = campaign();
    let backup = back_up(&there);
    for writes in 0.. {
        let folder = TempDir::new().unwrap();
        let first = restore(&table_on(Dying(writes.into()), &folder), &backup);
        let table = table_on(Disk, &folder);
        assert_eq!(restore(&table, &backup).status, 200);
        for file in [FILE, MINE, "table/draft-stable.json"] {
            assert_eq!(fs::read_to_string(folder.path().join(file)).ok(), there.read(file));
        }
        assert!(!back_up(&table).contains("-2."), "a second copy after {writes} writes");
        assert_is_the_ford(&table, "martas-charge-1.jsonl");
        if first.status == 200 {
            return assert!(writes > 4);
        }
    }
}

#[test]
fn a_file_or_a_folder_in_the_way_stops_a_restore_before_it_begins() {
    let backup = back_up(&campaign());
    let obstacles: [fn(&Path) -> io::Result<()>; 2] =
        [|data| fs::write(data.join("catalogues"), ""), |data| fs::create_dir_all(data.join(MINE))];
    for obstacle in obstacles {
        let folder = TempDir::new().unwrap();
        obstacle(folder.path()).unwrap();
        assert!(restore(&table_on(Disk, &folder), &backup).body.contains("Nothing was restored"));
        assert!(!folder.path().join("fights").exists());
    }
}

#[cfg(unix)]
#[test]
fn no_link_is_followed_in_either_direction_and_the_gm_is_told() {
    use std::os::unix::fs::symlink;
    let (folder, outside) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let table = table_on(Disk, &folder);
    fs::write(outside.path().join("private.json"), "{}").unwrap();
    fs::write(folder.path().join("own.json"), "{}").unwrap();
    symlink(outside.path(), folder.path().join("catalogues")).unwrap();
    symlink(outside.path().join("private.json"), folder.path().join("linked.json")).unwrap();
    symlink(folder.path(), folder.path().join("loop")).unwrap();

    let backup = back_up(&table);
    assert!(backup.contains("\"files\":1}") && backup.contains("own.json"), "{backup}");
    assert!(table.get("/start").body.contains("Left out: <b>catalogues, linked.json and loop</b>"));

    assert!(restore(&table, &back_up(&campaign())).body.contains("catalogues is a symbolic link"));
    assert_eq!(Disk.names(outside.path()), ["private.json"]);
    assert!(!folder.path().join("fights").exists());
}
