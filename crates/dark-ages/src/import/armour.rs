//! Armour and shields that are given in words, as `Chain hauberk (3 soak, -1 Dex), kite shield`.

use destrier_engine::forms::Kind;
use destrier_statblock::Block;
use destrier_statblock::words::{bracketed, items, mentions, number, words_and_numbers};

use crate::forms::FORMS;

const ARMOURS: &str = "armour, mail, chainmail, hauberk, gambeson, plate";
const SHIELDS: &str = "shield, buckler";
const MINUSES: [char; 3] = ['-', '\u{2212}', '–'];

/// One thing that is worn or carried: its name, and then each phrase in its brackets.
type Piece<'t> = Vec<&'t str>;

/// Reads what stands under the label for armour, and then any armour or shield among the gear.
pub fn armour(block: &mut Block, kind: Kind) {
    let is_listed = |item: &&String| {
        item.starts_with(char::is_alphabetic)
            && (mentions(item, ARMOURS) || mentions(item, SHIELDS))
    };
    let gear = block.list("gear").iter().filter(|_| block.gear_arms).filter(is_listed);
    let gear = gear.cloned().collect::<Vec<_>>().join(", ");
    labelled(block, kind);
    wear(block, kind, &gear);
}

/// Reads the text under the armour label. Only words that gave a stat count as used.
fn labelled(block: &mut Block, kind: Kind) {
    let given = block.text("armour").to_owned();
    let is_valid = FORMS.of(kind).key("armour").is_ok_and(|key| key.typed(&given).is_ok());
    if is_valid || !given.contains(char::is_alphabetic) {
        return;
    }
    block.take("armour");
    let claimed = block.disclaim("armour").into_iter().find(|text| **text == given);
    let given = claimed.unwrap_or_else(|| given.as_str().into());
    if given.eq_ignore_ascii_case("none") {
        block.understand(&given);
        return block.claim("armour", given);
    }
    for (key, words) in wear(block, kind, &given) {
        block.claim(key, given.part(words));
    }
    block.push("gear", &*given);
}

/// Sets the stats that the block still lacks, and returns the words read, each with its key.
fn wear<'t>(block: &mut Block, kind: Kind, text: &'t str) -> Vec<(&'static str, &'t str)> {
    let (absent, present): (Vec<_>, Vec<_>) =
        pieces(text).into_iter().partition(|piece| mentions(piece[0], "no, none"));
    let (shields, worn): (Vec<_>, Vec<_>) =
        present.into_iter().partition(|piece| mentions(piece[0], SHIELDS));
    let mut read: Vec<_> = absent.iter().map(|piece| ("", piece[0])).collect();
    if !worn.is_empty() && !block.has("armour") {
        block.doubt("armour");
        if let Some((name, phrase, dice)) = rating(&worn) {
            block.set("armour", dice);
            read.extend([("armour", name), ("armour", phrase)]);
        }
        let penalty = worn.iter().flatten().find_map(|phrase| Some((*phrase, penalty(phrase)?)));
        if let Some(((phrase, penalty), dots)) = penalty.zip(block.number("dexterity"))
            && kind == Kind::Fighter
        {
            block.understand(&dots.to_string());
            block.set("dexterity", (dots - penalty).max(dots.min(1)));
            // The printed Dexterity may have allowed for the armour already.
            block.doubt("dexterity");
            read.push(("dexterity", phrase));
        }
    }
    if let Some(shield) = shields.first().filter(|_| kind == Kind::Fighter && !block.has("shield"))
    {
        let stated = rating(&shields[..1]);
        block.assume("shield", stated.map_or(1, |(.., difficulty)| difficulty));
        read.push(("shield", shield[0]));
        read.extend(stated.map(|(_, phrase, _)| ("shield", phrase)));
    }
    read
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (outside, inside) in items(text).flat_map(bracketed) {
        let names = outside.split(" and ").flat_map(|names| names.split(" with "));
        pieces.extend(names.filter(|name| !name.trim().is_empty()).map(phrases));
        if let Some((piece, inside)) = pieces.last_mut().zip(inside) {
            piece.extend(phrases(inside));
        }
    }
    pieces
}

/// Cuts a text at its marks, and `3 soak -1 Dex` before the minus. There is always one phrase.
fn phrases(text: &str) -> Vec<&str> {
    let mut phrases = Vec::new();
    for phrase in text.split([',', ';', '/']) {
        let minus = phrase.rfind(MINUSES).filter(|at| phrase[..*at].contains(char::is_numeric));
        let (first, second) = phrase.split_at(minus.unwrap_or(phrase.len()));
        phrases.push(first.trim());
        phrases.extend(minus.map(|_| second));
    }
    phrases
}

/// Returns the name of the first piece that has a rating, the phrase that gives it, and the rating.
fn rating<'t>(pieces: &[Piece<'t>]) -> Option<(&'t str, &'t str, i64)> {
    pieces.iter().find_map(|piece| {
        let is_rating = |phrase: &&&str| {
            !is_negative(phrase) && !mentions(phrase, "dex, dexterity, penalty, total")
        };
        let rated = piece.iter().filter(is_rating);
        let rated = rated.filter_map(|phrase| Some((piece[0], *phrase, only_number(phrase)?)));
        // In `Class 2 (3 soak)` the first number is part of the name.
        rated.min_by_key(|(_, phrase, _)| {
            number(phrase).is_none() && !mentions(phrase, "soak, rating, dice, difficulty")
        })
    })
}

/// Returns the dots that a phrase takes off Dexterity.
fn penalty(phrase: &str) -> Option<i64> {
    let is_bare = is_negative(phrase) && !phrase.contains(char::is_alphabetic);
    let is_named =
        mentions(phrase, "dex, dexterity") && (is_negative(phrase) || mentions(phrase, "penalty"));
    let is_only_penalty = mentions(phrase, "penalty") && words_and_numbers(phrase).count() == 2;
    only_number(phrase).filter(|_| is_bare || is_named || is_only_penalty)
}

fn is_negative(phrase: &str) -> bool {
    let mut words = phrase.split(' ').filter_map(|word| word.strip_prefix(MINUSES));
    words.any(|rest| rest.starts_with(char::is_numeric))
}

fn only_number(phrase: &str) -> Option<i64> {
    let mut numbers = words_and_numbers(phrase).filter_map(number);
    numbers.next().filter(|_| numbers.next().is_none())
}
