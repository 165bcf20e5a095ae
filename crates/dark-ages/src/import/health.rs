//! A health track, however a book words it.

use destrier_statblock::Block;
use destrier_statblock::words::{mentions, number, words_and_numbers};

use crate::forms::MOST_LEVELS;

/// The standard health levels, and the dice lost at each.
const LEVELS: [(&str, i64); 7] = [
    ("ok", 0),
    ("bruised", 0),
    ("hurt", 1),
    ("injured", 1),
    ("wounded", 2),
    ("mauled", 2),
    ("crippled", 5),
];
/// The words for what lies past the last level, and so isn't part of the track.
const ENDS: &str = "incapacitated, incap, inc, destroyed, dead, dispersed, torpor";

/// Reads `OK, OK, -1 x2, Mauled (-2), Incapacitated`. A track that can't be read stays as it is,
/// for the form to refuse.
pub fn health(block: &mut Block) {
    let printed = block.text("health").to_lowercase().replace('×', "x");
    let words: Vec<_> = words_and_numbers(&printed).collect();
    // A count of levels says nothing of the dice lost at each.
    if let [count] | [count, "levels"] = words[..]
        && printed.starts_with(|c: char| c.is_ascii_digit())
    {
        block.take("health");
        block.doubt("health");
        return block.set("health_levels", count);
    }
    let mut track = Vec::new();
    for item in printed.split([',', ';', '/', '|']).take(MOST_LEVELS + 2) {
        track.extend(levels(item, block));
    }
    // Nearly every creature has more levels, so the rest of this track may have gone astray.
    block.doubt_unless(!(1..3).contains(&track.len()), "health");
    block.set("health", Some(track).filter(|track| !track.is_empty()));
}

/// Returns the levels between two commas. There may be several, since some books print no commas.
fn levels(item: &str, block: &mut Block) -> Vec<i64> {
    let (words, mut levels) = (words_and_numbers(item).collect::<Vec<_>>(), Vec::new());
    let (mut at, mut times) = (0, 1);
    let repeated = |level, times: i64| vec![level; times.clamp(0, MOST_LEVELS as i64 + 1) as usize];
    while at < words.len() && levels.len() <= MOST_LEVELS {
        let named = LEVELS.iter().find(|(name, _)| *name == words[at]).map(|(_, dice)| *dice);
        let next = words.get(at + 1).and_then(|word| number(word));
        let length = match (words[at], next) {
            (word, _) if mentions(word, ENDS) => 1,
            ("x", Some(count)) => {
                let last = levels.pop();
                levels.extend(last.into_iter().flat_map(|level| repeated(level, count)));
                2
            }
            // In `3 x OK` the number was a count, and no level.
            ("x", None) => {
                times = levels.pop().unwrap_or(1);
                1
            }
            (word, _) => {
                // In `Hurt -1` the number is that level's own, but in `OK -1` it is the next.
                let own = next.filter(|_| named.is_some() && word != "ok");
                let Some(level) = own.or(named).or(number(word)) else {
                    at += 1;
                    continue;
                };
                levels.extend(repeated(level, std::mem::replace(&mut times, 1)));
                1 + usize::from(own.is_some())
            }
        };
        block.understand(&words[at..at + length].join(" "));
        at += length;
    }
    levels
}
