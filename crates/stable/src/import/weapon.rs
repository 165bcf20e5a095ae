//! A weapon's skill, and the mounted qualities that its name suggests.

use destrier_engine::Sorting;
use destrier_engine::forms::Values;
use destrier_engine::text::closest;
use destrier_statblock::words::{mentions, plain};
use destrier_statblock::{Block, MISSILES};
use serde_json::Value;

use crate::skill::{Characteristic, SKILLS};

/// Our attack skills, and the words of the sources' skills that mean each.
const ATTACKS: [(&str, &str); 3] = [
    ("melee", "melee, lightsaber"),
    ("brawl", "brawl, unarmed"),
    ("ranged", "ranged, gunnery, archery"),
];

/// The qualities that no source has, by a weapon's skill and a word of its name.
const QUALITIES: &[(&str, &str, &[&str])] = &[
    ("melee", "lance", &["Lance", "Momentum 3"]),
    ("melee", "pike, sarissa", &["Reach", "Brace 3"]),
    ("melee", "spear, trident, vibrospear", &["Reach", "Brace 2"]),
    ("melee", POLEARMS, &["Reach", "Brace 1"]),
    ("melee", "sabre, saber, scimitar, shamshir, tulwar", &["Momentum 2"]),
    ("ranged", "pistol, carbine, revolver, horse bow, horsebow", &["Saddle"]),
];
const RANGES: [&str; 6] = ["engaged", "short", "medium", "long", "extreme", "strategic"];
const POLEARMS: &str = "halberd, glaive, polearm, poleaxe, billhook, naginata";
const TWO_HANDED: &str = "bow, longbow, shortbow, crossbow, rifle, carbine, musket, shotgun, pike, \
    greatsword, greataxe, maul, staff, quarterstaff, two handed";

pub fn weapon(weapon: &mut Block, owner: &Block) {
    if let Some(Value::String(listed)) = weapon.take("qualities") {
        weapon.push_all("qualities", &listed);
    }
    range(weapon);
    attack_skill(weapon, owner);
    let is_ranged = weapon.text("skill") == "ranged";
    if is_ranged {
        weapon.assume("range", "medium");
    }
    // A weapon such as a net has qualities but no damage.
    if !weapon.list("qualities").is_empty() {
        weapon.assume("damage", 0);
    }
    // Some layouts put a plus before a rifle's whole damage.
    if let Some(whole @ 5..) =
        weapon.number("damage").filter(|_| is_ranged && weapon.text("damage").starts_with('+'))
    {
        weapon.set("damage", whole);
        weapon.doubt("damage");
    }
    weapon.shorten_damage(&["brawn", "br"]);
    // Melee damage below Brawn is most likely a bonus that has lost its plus sign.
    let flat = weapon.number("damage").filter(|_| !weapon.text("damage").starts_with(['+', '-']));
    if !is_ranged && flat.is_some() && flat < owner.number("brawn") {
        weapon.doubt("damage");
    }
    weapon.assume("critical", 0);
    hands(weapon);
    qualities(weapon);
}

/// Takes `Ranged Medium` or `Long Range`, which may stand among the qualities.
fn range(weapon: &mut Block) {
    let band = |text: &str| {
        let text = plain(text);
        let words: Vec<_> =
            text.split(' ').filter(|word| !["range", "ranged", "band"].contains(word)).collect();
        RANGES.into_iter().find(|band| words == [*band])
    };
    weapon.understand("range ranged band");
    // A short entry may have the range where the skill usually stands.
    if let Some(band) = band(weapon.text("skill")).filter(|_| !weapon.has("range")) {
        weapon.take("skill");
        weapon.set("range", band);
    }
    for quality in weapon.take_list("qualities") {
        match band(&quality).filter(|_| !weapon.has("range")) {
            Some(band) => weapon.set("range", band),
            None => weapon.push("qualities", quality),
        }
    }
    weapon.set("range", band(weapon.text("range")));
    if weapon.text("range") == "strategic" {
        weapon.set("range", "extreme");
        weapon.doubt("range");
        weapon.understand("strategic");
    }
}

fn attack_skill(weapon: &mut Block, owner: &Block) {
    let mut theirs = weapon.take_skill(&SKILLS);
    // A book may print the rank or the dice after it, as `Melee (Light) 2 [YYG]`.
    if !owner.knows(&theirs) {
        let is_dice =
            |word: &str| word.chars().all(|c| c.is_ascii_digit() || "bcdgyap".contains(c));
        theirs = theirs.split(' ').take_while(|word| !is_dice(word)).collect::<Vec<_>>().join(" ");
    }
    let known = ATTACKS.iter().find(|(_, words)| mentions(&theirs, words));
    weapon.set("skill", known.map(|(ours, _)| *ours));
    if known.is_none()
        && let Some(meant) = closest(&theirs, ATTACKS.map(|(ours, _)| ours))
    {
        return weapon.assume("skill", meant);
    }
    let is_near = match weapon.text("range") {
        "" => !mentions(&weapon.name, MISSILES),
        range => range == "engaged",
    };
    weapon.assume("skill", if is_near { "melee" } else { "ranged" });
    if theirs != weapon.text("skill") {
        weapon.set("uses", theirs.as_str());
    }
    if !weapon.has("characteristic") {
        weapon.set("characteristic", characteristic(&theirs));
    }
}

/// Finds the characteristic of a magic skill, or the one that `Lightsaber (Agility)` names.
fn characteristic(skill: &str) -> Option<&'static str> {
    let named = Characteristic::WORDS.iter().copied().find(|word| mentions(skill, word));
    let is_magic = mentions(skill, crate::skill::MAGIC);
    named.or(Characteristic::behind(skill).filter(|_| is_magic).map(Characteristic::word))
}

fn hands(weapon: &mut Block) {
    let by_name = mentions(&weapon.name, TWO_HANDED) || mentions(&weapon.name, POLEARMS);
    let uses = weapon.text("uses");
    let two = mentions(uses, "heavy, gunnery")
        || (by_name && !mentions(uses, "light") && !mentions(&weapon.name, "hand"));
    weapon.assume("hands", if two { 2 } else { 1 });
}

/// Guesses only for a weapon that has none of the mounted qualities yet.
fn qualities(weapon: &mut Block) {
    let mounted = "lance, momentum, reach, brace, saddle";
    if weapon.list("qualities").iter().any(|quality| mentions(quality, mounted)) {
        return;
    }
    let fits = |skill, names| weapon.text("skill") == skill && mentions(&weapon.name, names);
    if let Some((.., guessed)) = QUALITIES.iter().find(|(skill, names, _)| fits(*skill, *names)) {
        guessed.iter().for_each(|quality| weapon.push("qualities", *quality));
        weapon.doubt("qualities");
    }
}

/// The first weapon is in hand, and a couched lance is of no use on foot. So it goes last, and is
/// taken for a long spear where it is all that someone has who doesn't ride.
pub fn stow_lances(owner: &Block, weapons: &mut [Values]) {
    let lists = |weapon: &Values, key, word| {
        weapon
            .get(key)
            .and_then(Value::as_array)
            .is_some_and(|all| all.contains(&Value::from(word)))
    };
    weapons.order_by_key(|weapon| lists(weapon, "qualities", "Lance"));
    if let Some(first) = weapons.first_mut()
        && lists(first, "assumed", "qualities")
        && !owner.knows("riding")
        && let Some(Value::Array(qualities)) = first.get_mut("qualities")
        && let Some(lance) = qualities.iter_mut().find(|quality| *quality == "Lance")
    {
        *lance = "Reach".into();
    }
}
