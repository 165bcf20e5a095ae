//! The services that odds and simulation need from the program around them.

use std::sync::{Mutex, PoisonError};

/// A clock, entropy and threads, none of which a browser has in the usual way.
#[derive(Debug, Clone, Copy)]
pub struct Host {
    /// Returns the seconds since some fixed moment.
    pub clock: fn() -> f64,
    /// Returns a random seed.
    pub fresh_seed: fn() -> u64,
    /// Runs the work on up to so many threads at once, or with 0 on every core, and waits for all.
    pub on_threads: fn(usize, &(dyn Fn() + Sync)),
}

impl Host {
    /// A host with one thread, a stopped clock and a constant seed.
    pub const BARE: Self = Self { clock: || 0.0, fresh_seed: || 0, on_threads: |_, work| work() };

    /// Returns the result of `work`, and the seconds that it took.
    pub fn timed<T>(self, work: impl FnOnce() -> T) -> (T, f64) {
        let began = (self.clock)();
        (work(), (self.clock)() - began)
    }

    /// Runs `work` on each thread and returns the results. It must take jobs until none is left,
    /// since there may be fewer `threads` than were asked for.
    pub(crate) fn share<T: Send>(self, threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
        let results = Mutex::new(Vec::new());
        (self.on_threads)(threads, &|| {
            let result = work();
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
