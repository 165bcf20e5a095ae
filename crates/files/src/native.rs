//! The clock, the entropy and the threads of an operating system.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::thread;
use std::time::Instant;

use destrier_analysis::Host;

pub const NATIVE: Host = Host { clock, fresh_seed, on_threads };

const MOST_THREADS: usize = 256;

fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Returns a random seed that is short enough to type, and to survive JSON's floats.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = if threads == 0 { cores() } else { threads.min(MOST_THREADS) };
    thread::scope(|scope| {
        for _ in 1..threads {
            // Where the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}
