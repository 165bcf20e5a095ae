//! What all requests share.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::SystemTime;

use destrier_referee::{Game, Opened, Opening, Saving};
use maud::{Markup, html};

use crate::http::{PageError, PageResult, Reply, StatusCode, Viewer};
use crate::network::Network;
use crate::open_fight::OpenFight;
use crate::screens::guide;
use crate::screens::import::Imports;
use crate::seats::Seats;
use crate::sight::Role;
use crate::ui_store::UiStore;

const SEATS: &str = "seats";

/// The clock, the threads and the live updates that the pages need from whatever runs them.
pub trait Runtime: Send + Sync {
    fn now(&self) -> SystemTime;

    /// How many threads a simulation may take without holding up play.
    fn spare_threads(&self) -> usize;

    /// Tells every open page whose stamp differs from this one to redraw.
    fn announce(&self, stamp: u32);
}

pub struct AppOptions {
    /// How the start screen opens fights. They are always saved, whatever its `saving` says.
    pub opening: Opening,
    /// The fight to begin with.
    pub game: Option<Game>,
    /// Whether the players roll real dice and enter the results.
    pub typed_dice: bool,
}

pub struct App {
    pub(crate) edge: Box<dyn Runtime>,
    /// The site has no server, and so no network.
    pub(crate) network: Option<Arc<Network>>,
    pub(crate) opening: Opening,
    pub(crate) ui_store: UiStore,
    pub(crate) typed_dice: bool,
    /// The fight being played. Nothing slow may happen while this is locked.
    open_fight: RwLock<Option<OpenFight>>,
    /// This is held while waiting for the fight's lock, so that a long `auto` can't take the lock
    /// straight back after a pause.
    queue: Mutex<()>,
    /// Where both are needed, lock the fight first and the seats second.
    seats: Mutex<Seats>,
    /// A number that changes whenever open pages should be drawn again. It gives nothing else away.
    stamp: AtomicU32,
    imports: Mutex<Imports>,
    /// The name and bytes of the last saved fight that was too damaged to open.
    damaged: Mutex<Option<(String, Vec<u8>)>>,
    /// This is held while the builder's draft is read and written back.
    drafting: Mutex<()>,
}

impl App {
    pub fn new(
        options: AppOptions,
        network: Option<Arc<Network>>,
        edge: impl Runtime + 'static,
    ) -> Self {
        let ui_store = UiStore(options.opening.home.clone());
        // The stamp starts from the time, so that a page from before a restart isn't taken for
        // current.
        let time = edge.now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let stamp = time.as_micros() as u32;
        edge.announce(stamp);
        let mut seats: Seats = ui_store.read(SEATS).unwrap_or_default();
        if seats.has_unmatched_names() {
            seats.match_names_in_folder(&options.opening);
            // If this can't be saved, the next start matches the names again.
            let _ = ui_store.write(SEATS, &seats);
        }
        let open_fight = options.game.map(|game| with_seats(game, &ui_store, &mut seats));
        Self {
            edge: Box::new(edge),
            network,
            opening: Opening { saving: Saving::Always, ..options.opening },
            typed_dice: options.typed_dice,
            open_fight: RwLock::new(open_fight),
            queue: Mutex::default(),
            seats: Mutex::new(seats),
            ui_store,
            stamp: stamp.into(),
            imports: Mutex::default(),
            damaged: Mutex::default(),
            drafting: Mutex::default(),
        }
    }

    /// Whether destrier runs in the browser itself, whose storage is then the data folder.
    pub(crate) fn is_site(&self) -> bool {
        self.network.is_none()
    }

    /// Where a file of the data folder is, for someone who might look for it.
    pub(crate) fn whereabouts(&self, path: &Path) -> Markup {
        html! { @if self.is_site() { "this browser" } @else { code { (path.display()) } } }
    }

    pub(crate) fn seats(&self) -> MutexGuard<'_, Seats> {
        lock(&self.seats)
    }

    /// Applies `change` to the seats, but only if the result can be saved.
    pub(crate) fn change_seats<T>(
        &self,
        change: impl FnOnce(&mut Seats) -> Result<T, PageError>,
    ) -> Result<T, PageError> {
        let (mut open_fight, mut seats) = (self.open_fight(), self.seats());
        let mut changed = seats.clone();
        let outcome = change(&mut changed)?;
        self.ui_store.write(SEATS, &changed)?;
        *seats = changed;
        open_fight.iter_mut().for_each(|open_fight| open_fight.game.seat(seats.players()));
        self.announce();
        Ok(outcome)
    }

    /// A stranger has no role, and nor has a seat that has been taken back.
    pub(crate) fn role(&self, viewer: Viewer) -> Option<Role> {
        match viewer {
            Viewer::Gm => Some(Role::Gm),
            Viewer::Seat(id) => self.seats().get(id).map(|seat| Role::Seat(seat.name.clone())),
            Viewer::Onlooker => Some(Role::Onlooker),
            Viewer::Stranger => None,
        }
    }

    pub(crate) fn damaged(&self) -> MutexGuard<'_, Option<(String, Vec<u8>)>> {
        lock(&self.damaged)
    }

    pub(crate) fn open_fight(&self) -> RwLockWriteGuard<'_, Option<OpenFight>> {
        let _next = lock(&self.queue);
        self.open_fight.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks the fight for reading, so that the phones that redraw after a step don't wait for one
    /// another.
    pub(crate) fn fight_to_look_at(&self) -> RwLockReadGuard<'_, Option<OpenFight>> {
        let _next = lock(&self.queue);
        self.open_fight.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn imports(&self) -> MutexGuard<'_, Imports> {
        lock(&self.imports)
    }

    pub(crate) fn drafting(&self) -> MutexGuard<'_, ()> {
        lock(&self.drafting)
    }

    /// Does `work` on the open fight. It is an error if there is none.
    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&mut OpenFight) -> Result<T, PageError>,
    ) -> Result<T, PageError> {
        let none =
            || PageError::new(StatusCode::NOT_FOUND, "no fight is open; start or resume one");
        work(self.open_fight().as_mut().ok_or_else(none)?)
    }

    /// Makes `opened` the fight being played. The last one stays in its file.
    pub(crate) fn put_on_table(&self, opened: Opened) -> PageResult {
        let (mut open_fight, mut notices) = (self.open_fight(), opened.notices);
        if let Some(last) = open_fight.as_mut().filter(|last| last.game.is_saved()) {
            last.save()?;
            notices.append(&mut last.notices);
        }
        // The guide is for one fight.
        if !opened.resumed {
            guide::end(self);
        }
        open_fight
            .insert(with_seats(opened.game, &self.ui_store, &mut self.seats()))
            .notices
            .extend(notices);
        self.announce();
        Ok(Reply::Go("/"))
    }

    /// Tells every open page to catch up. Call it with the fight still locked, so that a page's
    /// stamp always goes with what it shows.
    pub(crate) fn announce(&self) {
        self.stamp.fetch_add(1, Ordering::Relaxed);
        self.edge.announce(self.stamp());
    }

    pub(crate) fn set_stamp(&self, stamp: u32) {
        self.stamp.store(stamp, Ordering::Relaxed);
    }

    pub(crate) fn stamp(&self) -> u32 {
        self.stamp.load(Ordering::Relaxed)
    }
}

/// Prepares `game` for play, and gives each seat's characters in it to their player.
fn with_seats(game: Game, ui_store: &UiStore, seats: &mut Seats) -> OpenFight {
    if seats.has_unmatched_names() {
        seats.match_names_in(&game);
        let _ = ui_store.write(SEATS, seats);
    }
    let notices = seats.notices(&ui_store.0, &game);
    let mut open_fight = OpenFight::new(game, ui_store.clone(), seats);
    open_fight.notices.extend(notices);
    open_fight
}

/// Ignores poisoning, so that one failed request doesn't stop the server.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
