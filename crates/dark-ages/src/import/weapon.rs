//! A weapon's Ability and dice, however a book words them.

use destrier_engine::text::capitalised;
use destrier_statblock::words::{clipped, mentions, plain};
use destrier_statblock::{Block, MISSILES};

use crate::forms::ABILITIES;

const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];
const UNITS: &str = "yards yds yd";
const NATURAL: &str = "claw, talon, horn, gore, tusk, punch, fist, beak";
const LONG: &str = "spear, pike, halberd, glaive, polearm, poleaxe, billhook";
/// A mount's attacks, and the words for each.
pub const MOUNT_ATTACKS: [(&str, &str); 3] = [
    ("trample", "trample, stomp"),
    ("bite", "bite, teeth, fang, jaw"),
    ("kick", "kick, hoof, hooves"),
];

pub fn weapon(weapon: &mut Block, _owner: &Block) {
    let yards = plain(weapon.text("range"));
    weapon.set("range", UNITS.split(' ').find_map(|unit| yards.strip_suffix(unit)));
    weapon.understand(UNITS);
    if weapon.number("range") == Some(0) {
        weapon.take("range");
    }
    let theirs = weapon.take_skill(&ABILITIES);
    if weapon.take_word("type") == "ranged" {
        weapon.set("ability", "archery");
    } else if ["melee", "brawl", "archery"].contains(&theirs.as_str()) {
        weapon.set("ability", theirs.as_str());
    }
    let shoots = weapon.has("range") || mentions(&weapon.name, MISSILES);
    weapon.assume("ability", if shoots { "archery" } else { "melee" });
    if theirs != weapon.text("ability") {
        weapon.set("uses", theirs);
    }
    if let Some(Dice { damage, harm, .. }) = dice(weapon.text("damage")) {
        weapon.understand(&clipped(weapon.text("damage")));
        weapon.set("damage", damage);
        weapon.set("harm", harm.filter(|_| !weapon.has("harm")));
    }
    weapon.shorten_damage(&["strength", "str"]);
    for quality in weapon.take_list("qualities") {
        match harm(&plain(&quality)).filter(|_| !weapon.has("harm")) {
            Some(harm) => {
                weapon.understand(&quality);
                weapon.set("harm", harm);
            }
            None => weapon.push("qualities", quality),
        }
    }
    // Sheets have a 0 where nothing was filled in.
    for key in ["accuracy", "difficulty", "piercing"] {
        if weapon.number(key) == Some(0) {
            weapon.take(key);
        }
    }
    weapon.assume("harm", "lethal");
    if weapon.text("ability") == "archery" {
        weapon.take("lance");
        if mentions(&weapon.name, "crossbow, arbalest") {
            weapon.assume("reload", 1);
        }
        return weapon.assume("range", 30);
    }
    if let Some(yards) = weapon.take("range") {
        weapon.set("thrown_range", yards);
    }
    if mentions(&weapon.name, "lance") {
        weapon.assume("lance", true);
    } else if mentions(&weapon.name, LONG) {
        weapon.assume("long", true);
    }
}

/// Reads weapons such as `Trample or kick for six dice`, `Bite 3` or `Sword (Strength +2 lethal)`.
pub fn worded_weapons(text: &str) -> Vec<Block> {
    let text = clipped(text);
    let is_natural = |name: &str| {
        mentions(name, NATURAL) || MOUNT_ATTACKS.iter().any(|(_, words)| mentions(name, words))
    };
    let found = text.match_indices([' ', '(', ':']).find_map(|(at, _)| {
        let (names, rest) =
            (text[..at].trim_end_matches([' ', ':', '-', '–']), text[at + 1..].trim());
        let rest = rest.trim_start_matches("- ");
        let told = rest.strip_prefix("for ");
        let dice = dice(told.unwrap_or(rest).trim_end_matches(['.', ')']))?;
        // `Dagger (2)` is two daggers, and `Sword 6 dice` may be those of the attack.
        let is_sure = told.is_some() || dice.damage.starts_with('+') || dice.harm.is_some();
        (is_sure || dice.is_counted || is_natural(names)).then_some((names, dice, is_sure))
    });
    let Some((names, dice, is_sure)) = found else { return Vec::new() };
    let weapon = |name: &str| {
        let mut weapon = Block::named(capitalised(name.trim()));
        weapon.set("skill", is_natural(name).then_some("brawl"));
        weapon.set("damage", dice.damage.as_str());
        weapon.set("harm", dice.harm);
        weapon.doubt_unless(is_sure, "damage");
        weapon.understand(&format!("and or {}", &text[names.len()..]));
        weapon
    };
    names
        .split(" or ")
        .flat_map(|names| names.split(" and "))
        .flat_map(|names| names.split('/'))
        .map(weapon)
        .collect()
}

struct Dice {
    /// The damage dice, with a sign if they add to Strength.
    damage: String,
    harm: Option<&'static str>,
    /// Whether the word "dice" says what the number is.
    is_counted: bool,
}

/// Reads a text that is only damage: `Str+2L`, `Strength + 2 lethal` or `six dice of bashing`.
fn dice(text: &str) -> Option<Dice> {
    let text = clipped(text).to_lowercase().replace('\u{2212}', "-");
    let adds = text.strip_prefix("strength").or(text.strip_prefix("str")).map(str::trim_start);
    let (sign, rest) = match (adds.unwrap_or(&text).split_at_checked(1), adds) {
        (Some((sign @ ("+" | "-"), rest)), _) => (sign, rest.trim_start().to_owned()),
        (_, Some(rest)) => ("+", format!("0 {rest}")),
        _ => ("", text.clone()),
    };
    let end = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
    let (number, rest) =
        if end > 0 { rest.split_at(end) } else { rest.split_once(' ').unwrap_or((&rest, "")) };
    let number = number
        .parse()
        .ok()
        .or_else(|| Some(NUMBERS.iter().position(|word| *word == number)? + 1))?;
    let rest = plain(rest);
    let mut words =
        rest.split_whitespace().filter(|word| !["dice", "die", "of", "damage"].contains(word));
    let harm = match words.next() {
        Some(word) => Some(harm(word)?),
        None => None,
    };
    words.next().is_none().then(|| Dice {
        damage: format!("{sign}{number}"),
        harm,
        is_counted: mentions(&rest, "dice"),
    })
}

/// Returns the kind of harm that a word or its first letters stand for.
fn harm(word: &str) -> Option<&'static str> {
    ["bashing", "lethal", "aggravated"]
        .into_iter()
        .find(|harm| !word.is_empty() && harm.starts_with(word))
}
