//! A data folder has one table at a time, since two would overwrite each other's changes.

use std::io::{self, ErrorKind};
use std::thread;
use std::time::Duration;

use destrier_pages::Network;
use destrier_referee::Home;
use destrier_session::LockedFile;

use crate::address::network;

/// The table keeps this file locked while it runs. It has a line for each of the table's addresses.
const FILE: &str = "running.txt";
const MOST_BYTES: usize = 64 << 10;
/// A table that is still opening its fight has no address yet, and is waited for.
const PAUSE: Duration = Duration::from_millis(50);
const MOST_PAUSES: usize = 200;

pub enum FolderClaim {
    /// No other table can have the data folder until this is dropped.
    Granted(FolderLock),
    /// Another table has the data folder, and is found at these addresses.
    Refused(Network),
}

/// The lock on a data folder. It is empty if the folder can't be written, since nothing can be
/// overwritten there.
pub struct FolderLock(Option<Box<dyn LockedFile>>);

impl FolderClaim {
    pub fn of(home: &Home) -> io::Result<Self> {
        let Ok(path) = home.made("table").map(|folder| folder.join(FILE)) else {
            return Ok(Self::Granted(FolderLock(None)));
        };
        for _ in 0..MOST_PAUSES {
            match home.store.create(&path, b"").or_else(|_| home.store.lock(&path)) {
                Ok(mut locked) => {
                    // The last table's addresses are still there. On a full disk they may stay.
                    let _ = locked.write_after(0, b"");
                    return Ok(Self::Granted(FolderLock(Some(locked))));
                }
                Err(cause) if cause.kind() == ErrorKind::ResourceBusy => {}
                Err(_) => return Ok(Self::Granted(FolderLock(None))),
            }
            let bytes = home.store.read(&path, MOST_BYTES).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            let mut addresses = text.lines().map(String::from);
            if let Some(here) = addresses.next() {
                return Ok(Self::Refused(network(here, addresses.collect(), home)?));
            }
            thread::sleep(PAUSE);
        }
        Err(io::Error::other("another destrier is using this data folder, and is still starting"))
    }
}

impl FolderLock {
    /// Records this table's addresses, for any table that is started after it.
    pub fn publish(&mut self, network: &Network) {
        let addresses = [&[network.here().to_owned()], network.afar()].concat().join("\n");
        if let Some(locked) = &mut self.0 {
            // On a full disk this table still serves, and a second one is still kept out.
            let _ = locked.write_after(0, addresses.as_bytes());
        }
    }
}
