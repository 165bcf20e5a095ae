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
use crate::screens::import::Imports;
use crate::seats::Seats;
use crate::sight::Role;
use crate::ui_store::UiStore;

const SEATS: &str = "seats";

/// What the pages need of whatever runs them.
pub trait Edge: Send + Sync {
    fn now(&self) -> SystemTime;

    /// How many threads a simulation may take without holding up play.
    fn spare_threads(&self) -> usize;

    /// Tells every open page that has another stamp to catch up.
    fn announce(&self, stamp: u32);
}

pub struct Options {
    /// How fights are opened from the start screen. They are saved whatever it says.
    pub opening: Opening,
    /// The fight to begin with.
    pub game: Option<Game>,
    /// Whether the table uses real dice.
    pub typed_dice: bool,
}

pub struct App {
    pub(crate) edge: Box<dyn Edge>,
    /// The site has no server, and so no network.
    pub(crate) network: Option<Arc<Network>>,
    pub(crate) opening: Opening,
    pub(crate) ui_store: UiStore,
    pub(crate) typed_dice: bool,
    /// The fight being played. Nothing slow may happen while this is locked.
    open_fight: RwLock<Option<OpenFight>>,
    /// Held while waiting for the fight, so that a long `auto` can't take that straight back after a pause.
    queue: Mutex<()>,
    /// Locked after the fight, where both are.
    seats: Mutex<Seats>,
    /// Changes whenever open pages should be drawn again, and says nothing else.
    stamp: AtomicU32,
    imports: Mutex<Imports>,
    /// The name and bytes of the last saved fight that was too damaged to open.
    damaged: Mutex<Option<(String, Vec<u8>)>>,
    /// Held while the builder's draft is read and written back.
    drafting: Mutex<()>,
}

impl App {
    pub fn new(options: Options, network: Option<Arc<Network>>, edge: impl Edge + 'static) -> Self {
        let ui_store = UiStore(options.opening.home.clone());
        // A page from before a restart must not pass for a fresh one.
        let time = edge.now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let stamp = time.as_micros() as u32;
        edge.announce(stamp);
        let mut seats: Seats = ui_store.read(SEATS).unwrap_or_default();
        if seats.has_unmatched_names() {
            seats.match_names_in_folder(&options.opening);
            // If this can't be saved, the next start matches the names again.
            let _ = ui_store.write(SEATS, &seats);
        }
        let open_fight = options.game.map(|game| seated(game, &ui_store, &mut seats));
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

    /// Whether it runs in the browser itself, whose storage is then the data folder.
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

    /// Nothing changes unless it has been saved.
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

    /// Every phone asks for its screen after each step, and none need wait for another.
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

    /// Does `work` on the fight being played, which there must be.
    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&mut OpenFight) -> Result<T, PageError>,
    ) -> Result<T, PageError> {
        let none =
            || PageError::new(StatusCode::NOT_FOUND, "no fight is open; start or resume one");
        work(self.open_fight().as_mut().ok_or_else(none)?)
    }

    /// Puts another fight on the table. The last one stays in its file.
    pub(crate) fn put_on_table(&self, opened: Opened) -> PageResult {
        let (mut open_fight, mut notices) = (self.open_fight(), opened.notices);
        if let Some(last) = open_fight.as_mut().filter(|last| last.game.is_saved()) {
            last.save()?;
            notices.append(&mut last.notices);
        }
        open_fight
            .insert(seated(opened.game, &self.ui_store, &mut self.seats()))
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

/// A fight for the table, with each seat's characters in it given to their player.
fn seated(game: Game, ui_store: &UiStore, seats: &mut Seats) -> OpenFight {
    if seats.has_unmatched_names() {
        seats.match_names_in(&game);
        let _ = ui_store.write(SEATS, seats);
    }
    let notices = seats.notices(&ui_store.0, &game);
    let mut open_fight = OpenFight::new(game, ui_store.clone(), seats);
    open_fight.notices.extend(notices);
    open_fight
}

/// One failed request mustn't close the table.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
