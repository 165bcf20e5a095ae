//! Pools, changes and results as people type them.

use super::{Outcome, Pool, Willpower};
use crate::notation::Token::{self, Number, Word};
use crate::notation::{counted, tokens};
use crate::{DiceError, Pool as _, Throw};

pub(super) fn pool(text: &str) -> Result<Pool, DiceError> {
    let tokens = tokens(text)?;
    let (dice, rest) = match &tokens[..] {
        [Number { value, .. }, Word(d), Number { value: 10, .. }, rest @ ..] if d == "d" => {
            (*value, rest)
        }
        [Word(d), Number { value: 10, .. }, rest @ ..] if d == "d" => (1, rest),
        _ => return Err(DiceError::new("write a pool of d10s as `7d10 diff 6`")),
    };
    let mut pool = Pool::new(dice as i16, Pool::STANDARD);
    apply(&mut pool, rest)?;
    if pool.dice < 1 {
        return Err(DiceError::new("the pool has no dice"));
    }
    if !(2..=10).contains(&pool.difficulty) {
        return Err(DiceError::new("a difficulty is from 2 to 10"));
    }
    Ok(pool)
}

pub(super) fn change(pool: &mut Pool, text: &str) -> Result<(), DiceError> {
    // A change counts from the difficulty that the table was shown.
    pool.difficulty = pool.target() as i16;
    text.split(',').try_for_each(|part| apply(pool, &tokens(part)?))
}

fn apply(pool: &mut Pool, mut tokens: &[Token]) -> Result<(), DiceError> {
    let is_dice = |word: &str| word == "dice" || word == "die";
    let is_difficulty = |word: &str| word == "difficulty" || word == "diff";
    let adjust = |figure: &mut i16, value: i32, signed: bool| {
        *figure = if signed { figure.saturating_add(value as i16) } else { value as i16 };
    };
    loop {
        tokens = match tokens {
            [] => return DiceError::unless_size_fits(pool.dice.into()),
            [Word(word), rest @ ..] if ["with", "at", "a"].contains(&word.as_str()) => rest,
            [Word(word), rest @ ..] if word == "specialty" || word == "speciality" => {
                pool.specialty = true;
                rest
            }
            [Word(word), rest @ ..] if word == "willpower" => {
                spend_willpower(pool)?;
                rest
            }
            [Number { value, signed }, Word(word), rest @ ..]
            | [Word(word), Number { value, signed }, rest @ ..]
                if is_dice(word) || is_difficulty(word) =>
            {
                let figure = if is_dice(word) { &mut pool.dice } else { &mut pool.difficulty };
                adjust(figure, *value, *signed);
                rest
            }
            [Number { value, signed: false }] => {
                adjust(&mut pool.difficulty, *value, false);
                &[]
            }
            _ => {
                return Err(DiceError::new(
                    "a pool of d10s takes `+1 dice`, `difficulty 7`, `specialty` or `willpower`",
                ));
            }
        };
    }
}

fn spend_willpower(pool: &mut Pool) -> Result<(), DiceError> {
    let message = match pool.willpower {
        Willpower::Barred => "Willpower can't be spent on this roll",
        Willpower::Exhausted => "there is no Willpower to spend: one point a round, while it lasts",
        Willpower::Offered | Willpower::Spent => {
            pool.willpower = Willpower::Spent;
            return Ok(());
        }
    };
    Err(DiceError { message: message.to_owned(), rule: Some("dice.willpower") })
}

pub(super) fn typed(pool: &Pool, text: &str) -> Result<Throw<Outcome>, DiceError> {
    let tokens = tokens(text)?;
    let (net, botch) = match &tokens[..] {
        [Number { value: net @ 0.., .. }, Word(word)] if word.starts_with("success") => {
            (*net, false)
        }
        [Word(word)] if word == "success" => (1, false),
        [Word(word)] if ["fail", "failure", "nothing"].contains(&word.as_str()) => (0, false),
        [Word(word)] if word == "botch" => (0, true),
        _ => return faces(pool, &tokens),
    };
    let most = if pool.explodes() { i32::MAX } else { pool.size() as i32 * pool.worth(10) };
    let doubt = if botch && !pool.can_botch {
        Some("this roll can't botch, so it counts as a failure".to_owned())
    } else {
        (net > most).then(|| format!("{pool} can't come to {net} successes"))
    };
    Ok(Throw { outcome: pool.finish(net, botch), faces: Vec::new(), doubt })
}

fn faces(pool: &Pool, tokens: &[Token]) -> Result<Throw<Outcome>, DiceError> {
    let face = |token: &Token| match token {
        Number { value: 0, .. } => Ok(10),
        Number { value: face @ 1..=10, .. } => Ok(*face as u32),
        Number { value, .. } => Err(DiceError::new(format!("a d10 has no {value}"))),
        Word(_) => Err(DiceError::new(
            "give the faces, as `7 1 9 10`, or the outcome: `3 successes`, `fail` or `botch`",
        )),
    };
    let faces = tokens.iter().map(face).collect::<Result<Vec<_>, _>>()?;
    let mut left = faces.iter().copied();
    match (pool.count(|| left.next()), left.next()) {
        (Some(outcome), None) => {
            let faces = faces.iter().map(|face| Pool::face(0, *face)).collect();
            Ok(Throw { outcome, faces, doubt: None })
        }
        _ => Err(DiceError::new(format!(
            "{} given for {}{}; for a count of successes, write `3 successes`",
            counted(faces.len() as u32, "face", "faces"),
            counted(pool.size(), "die", "dice"),
            if pool.explodes() { " and one more for each 10" } else { "" },
        ))),
    }
}
