//! The clock and the entropy of a browser's worker, which has one thread.

use std::time::{Duration, SystemTime};

use destrier_pages::Runtime;
use destrier_referee::Host;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn date_now() -> f64;

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;

    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_at_random(numbers: &mut [u32]);
}

pub const HOST: Host = Host { clock: || performance_now() / 1000.0, fresh_seed, ..Host::BARE };

fn fresh_seed() -> u64 {
    let mut seed = [0];
    fill_at_random(&mut seed);
    seed[0].into()
}

pub struct Browser;

impl Runtime for Browser {
    fn now(&self) -> SystemTime {
        time_of(date_now())
    }

    fn spare_threads(&self) -> usize {
        1
    }

    /// Other pages are told only once the step is in the storage.
    fn announce(&self, _: u32) {}
}

pub fn time_of(milliseconds: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds as u64)
}

pub fn milliseconds(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as f64
}
