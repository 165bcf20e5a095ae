//! Pools, changes and results as people type them.

use super::die::SYMBOL_WORTH;
use super::{DIFFICULTIES, Die, FORMIDABLE, Outcome, Pool};
use crate::DiceError;
use crate::notation::{Token, tokens};

/// A word with the number before it, if it had one.
struct Term {
    count: Option<i32>,
    word: String,
}

/// The terms, and a number left over at the end.
fn terms(text: &str) -> Result<(Vec<Term>, Option<i32>), DiceError> {
    let (mut terms, mut count) = (Vec::new(), None);
    for token in tokens(text)? {
        match (token, count) {
            (Token::Number { .. }, Some(count)) => return Err(stray(count)),
            (Token::Number { value, .. }, None) => count = Some(value),
            (Token::Word(word), _) if word == "die" || word == "dice" => {}
            (Token::Word(word), _) => terms.push(Term { count: count.take(), word }),
        }
    }
    Ok((terms, count))
}

fn stray(count: i32) -> DiceError {
    DiceError::new(format!("{count} of what? Put a word after each number"))
}

/// Terms that each count something, so none is negative.
fn counts(text: &str) -> Result<Vec<(i32, String)>, DiceError> {
    let (terms, None) = terms(text)? else {
        return Err(DiceError::new("put a word after each number, as in `2 successes 1 boon`"));
    };
    let counted = |Term { count, word }| match count.unwrap_or(1) {
        count @ 0.. => Ok((count, word)),
        count => Err(DiceError::new(format!("there can't be {count} {word}"))),
    };
    terms.into_iter().map(counted).collect()
}

pub(super) fn pool(text: &str) -> Result<Pool, DiceError> {
    let mut dice = Vec::new();
    for (count, word) in counts(text)? {
        if let Some(die) = Die::named(&word) {
            dice.push((die, count));
            continue;
        }
        for (index, letter) in word.chars().enumerate() {
            let die = Die::lettered(letter).ok_or_else(|| {
                DiceError::new(format!(
                    "`{word}` is no die: use proficiency, ability, boon, challenge, difficulty \
                     and bane, or the letters y g b r p k"
                ))
            })?;
            dice.push((die, if index == 0 { count } else { 1 }));
        }
    }
    DiceError::unless_size_fits(dice.iter().map(|(_, count)| i64::from(*count)).sum())?;
    let mut pool = Pool::default();
    dice.into_iter().for_each(|(die, count)| pool.add(die, count));
    if pool.size() == 0 {
        return Err(DiceError::new("the pool has no dice"));
    }
    Ok(pool)
}

pub(super) fn change(pool: &mut Pool, text: &str) -> Result<(), DiceError> {
    for part in text.split(',') {
        match terms(part)? {
            (terms, None) => terms.iter().try_for_each(|term| apply(pool, term))?,
            (terms, Some(level)) => match &terms[..] {
                [Term { count: None, word }] if Die::named(word) == Some(Die::Difficulty) => {
                    set_difficulty(pool, level);
                }
                _ => return Err(stray(level)),
            },
        }
    }
    DiceError::unless_size_fits(pool.size().into())
}

fn apply(pool: &mut Pool, Term { count, word }: &Term) -> Result<(), DiceError> {
    let count = count.unwrap_or(1);
    let level = DIFFICULTIES.iter().position(|name| name.eq_ignore_ascii_case(word));
    match (Die::named(word), word.trim_end_matches('s'), level) {
        (Some(Die::Difficulty), ..) => set_difficulty(pool, difficulty(pool) + count),
        (Some(die), ..) => pool.add(die, count),
        (_, "upgrade", _) => pool.upgrade(count),
        (_, "downgrade", _) => pool.upgrade(-count),
        (.., Some(level)) => set_difficulty(pool, level as i32),
        _ => {
            return Err(DiceError::new(format!(
                "`{word}` changes no pool: try `+1 boon`, `-1 bane`, `+1 upgrade` or `difficulty 3`"
            )));
        }
    }
    Ok(())
}

fn difficulty(pool: &Pool) -> i32 {
    i32::from(pool.count(Die::Difficulty)) + i32::from(pool.count(Die::Challenge))
}

/// Upgraded dice stay upgraded, and are the last to go.
fn set_difficulty(pool: &mut Pool, level: i32) {
    let level = level.clamp(0, difficulty(pool).max(FORMIDABLE.into()));
    let more = level - difficulty(pool);
    let from_challenge = (more + i32::from(pool.count(Die::Difficulty))).min(0);
    pool.add(Die::Difficulty, more);
    pool.add(Die::Challenge, from_challenge);
}

pub(super) fn outcome(text: &str) -> Result<Outcome, DiceError> {
    const MOST_SYMBOLS: i32 = 2000;
    let counts = counts(text)?;
    if counts.iter().map(|(count, _)| count).sum::<i32>() > MOST_SYMBOLS {
        return Err(DiceError::new("that is more symbols than any pool has"));
    }
    let mut outcome = Outcome::default();
    for (count, word) in counts {
        let symbol = match word.as_str() {
            "success" | "successes" | "s" => 0,
            "boon" | "boons" | "advantage" | "advantages" | "a" => 1,
            "triumph" | "triumphs" => 2,
            "failure" | "failures" | "fail" | "f" => 3,
            "bane" | "banes" | "threat" | "threats" => 4,
            "calamity" | "calamities" | "despair" | "despairs" => 5,
            "nothing" | "blank" | "blanks" => continue,
            _ => {
                return Err(DiceError::new(format!(
                    "`{word}` is no symbol: use success, failure, boon, bane, triumph, calamity \
                     or nothing"
                )));
            }
        };
        (0..count).for_each(|_| outcome += SYMBOL_WORTH[symbol]);
    }
    Ok(outcome)
}
