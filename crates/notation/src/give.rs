//! `give` and `take`: traits that come and go.

use destrier_engine::command::{Args, List, Param, Takes, Usage};
use destrier_engine::forms::{Key, Shape};
use destrier_engine::traits::Gift;
use destrier_engine::{InputError, limits};

pub const TRAIT: Param =
    Param::new("Trait", "TRAIT", Takes::Text(Some(List::Traits))).told("the trait");
pub const TAKEN: Param = Param { takes: Takes::Text(Some(List::GivenTraits)), ..TRAIT };
pub const RANK: Param = Param::new("Rank", "N", Takes::Number(1, limits::COUNTER)).option(&[""]);
pub const ROUNDS: Param = Param::new("Rounds", "K", Takes::Number(1, limits::ROUNDS))
    .option(&["for"])
    .counted_in("round", "rounds");

pub(crate) const GIVE: Usage = Usage::gm(
    &["give"],
    &[&[Param::WHO, TRAIT, RANK, ROUNDS]],
    "Put a trait or a plain marker on someone, for good or for some rounds.",
);

pub(crate) const TAKE: Usage = Usage::gm(
    &["take"],
    &[&[Param { told: Some("from"), ..Param::WHO }, TAKEN]],
    "Take away a trait that was given.",
);

/// Reads the trait's name. It is checked as a name in a file is, since an export will hold it.
pub(crate) fn name(args: &Args) -> Result<String, InputError> {
    let name =
        Key::required("trait", Shape::Name, "").typed(args.text(TRAIT).unwrap_or_default())?;
    Ok(name.as_str().unwrap_or_default().to_owned())
}

pub(crate) fn read(args: &Args) -> Result<Gift, InputError> {
    let (rank, rounds) = (args.number(RANK), args.number(ROUNDS));
    Ok(Gift {
        name: name(args)?,
        rank: rank.map(|rank| rank as u16),
        rounds: rounds.map(|rounds| rounds as u8),
    })
}

pub(crate) fn spell(gift: &Gift) -> Args {
    Args::of(TRAIT, &*gift.name)
        .maybe(RANK, gift.rank.map(i32::from))
        .maybe(ROUNDS, gift.rounds.map(i32::from))
}
