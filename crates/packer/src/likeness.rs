//! An order in which each body has much in common with those just before it.

use std::collections::VecDeque;

/// Half of what gzip can look back over, which leaves the other half for the next body itself.
const WINDOW: usize = 16_000;
/// The bytes in a phrase.
const PHRASE: usize = 7;
/// A phrase that is in more bodies than this says nothing of which belong together.
const COMMONPLACE: usize = 60;
/// Each body is taken to have this many more phrases, so that a scrap which happens to match
/// doesn't come between two large ones that are alike.
const MAKEWEIGHT: usize = 300;

/// The places of `bodies`. Each in turn is the one with the largest share of its phrases in the
/// last `WINDOW` bytes.
pub fn order(bodies: &[&[u8]]) -> Vec<usize> {
    let phrases = Phrases::of(bodies);
    let mut left = Vec::from_iter(0..bodies.len());
    // For each phrase, how many bodies in the window have it; and for each body, how many of its
    // phrases are there.
    let (mut uses, mut shared) = (vec![0_u32; phrases.bodies.len()], vec![0_usize; bodies.len()]);
    let (mut order, mut window, mut bytes) = (Vec::new(), VecDeque::new(), 0);
    while !left.is_empty() {
        let share = |place: usize| (shared[left[place]], phrases.counts[left[place]] + MAKEWEIGHT);
        let best = (0..left.len()).fold(0, |best, place| {
            let ((part, whole), (to_beat, of)) = (share(place), share(best));
            if part * of > to_beat * whole { place } else { best }
        });
        let body = left.remove(best);
        order.push(body);
        window.push_back(body);
        bytes += bodies[body].len();
        for &phrase in &phrases.of_body[body] {
            uses[phrase] += 1;
            if uses[phrase] == 1 {
                phrases.bodies[phrase].iter().for_each(|other| shared[*other] += 1);
            }
        }
        while let Some(old) = window.pop_front_if(|old| bytes - bodies[*old].len() > WINDOW) {
            bytes -= bodies[old].len();
            for &phrase in &phrases.of_body[old] {
                uses[phrase] -= 1;
                if uses[phrase] == 0 {
                    phrases.bodies[phrase].iter().for_each(|other| shared[*other] -= 1);
                }
            }
        }
    }
    order
}

/// The runs of `PHRASE` bytes that a few bodies have in common.
struct Phrases {
    /// For each phrase, the bodies that have it.
    bodies: Vec<Vec<usize>>,
    of_body: Vec<Vec<usize>>,
    /// For each body, how many runs it has that aren't commonplace, with those that are its alone.
    counts: Vec<usize>,
}

impl Phrases {
    fn of(bodies: &[&[u8]]) -> Self {
        let mut runs = Vec::new();
        for (place, body) in bodies.iter().enumerate() {
            let number = |run: &[u8]| run.iter().fold(0, |all, byte| all << 8 | u64::from(*byte));
            runs.extend(body.windows(PHRASE).map(|run| (number(run), place)));
        }
        runs.sort_unstable();
        runs.dedup();
        let (of_body, counts) = (vec![Vec::new(); bodies.len()], vec![0; bodies.len()]);
        let mut phrases = Self { bodies: Vec::new(), of_body, counts };
        let groups = runs.chunk_by(|one, other| one.0 == other.0);
        for same in groups.filter(|same| same.len() <= COMMONPLACE) {
            let places = same.iter().map(|(_, place)| *place);
            places.clone().for_each(|place| phrases.counts[place] += 1);
            if same.len() > 1 {
                places.clone().for_each(|place| phrases.of_body[place].push(phrases.bodies.len()));
                phrases.bodies.push(places.collect());
            }
        }
        phrases
    }
}
