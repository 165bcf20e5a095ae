//! Foundry's Genesys system.

use std::collections::HashMap;

use destrier_engine::Sorting;
use destrier_engine::forms::split_rating;
use destrier_engine::text::capitalised;
use destrier_statblock::Block;
use destrier_statblock::words::plain;

use super::effects::{self, Effects};
use super::{Actor, Item, Json, system};
use crate::read::adversaries::CHARACTERISTICS;

/// The system shows no character with more.
const MOST_DEFENCE: i64 = 4;
/// Each defence, where the system stores it, and the quality that adds to it.
const DEFENCES: [(&str, &str, &str); 2] = [
    ("melee defence", "defense.melee", "defensive"),
    ("ranged defence", "defense.ranged", "deflection"),
];

pub fn is_actor(json: &Json<'_>) -> bool {
    system(json).get("characteristics.brawn").exists() && system(json).get("wounds").exists()
}

pub fn read(actor: &Actor<'_>, block: &mut Block) {
    if !is_actor(actor.json) {
        return block.refuse("it isn't a character, nemesis, rival or minion");
    }
    let effects = effects(actor);
    let figure = |path: &str| effects.on(path, actor.system.get(path));
    let kind = actor.json.get("type");
    block.set("type", kind.value());
    for key in CHARACTERISTICS {
        block.set(key, figure(&format!("characteristics.{key}")));
    }
    block.set("soak", figure("soak"));
    DEFENCES.into_iter().for_each(|(key, path, _)| block.set(key, figure(path)));
    block.set("wound threshold", figure("wounds.max"));
    block.set("strain threshold", figure("strain.max"));
    if kind.is("minion") {
        block.set("wound threshold", figure("wounds.threshold"));
        block.set("group size", figure("groupSize"));
    }
    armour(actor, block, kind.is("character"));

    for skill in actor.all("skill").filter(|skill| kind.is("minion") || skill.number("rank") != 0) {
        block.train(&skill.name, (!kind.is("minion")).then(|| skill.number("rank").into()));
    }
    weapons(actor, block);
    for item in &actor.items {
        match item.kind.as_str() {
            "talent" if item.system.get("ranked").is("yes") => {
                block.push("talents", format!("{} {}", item.name, item.number("rank")));
            }
            "talent" => block.push("talents", &item.name),
            "ability" => block.push("abilities", &item.name),
            "armour" | "gear" | "consumable" | "container" => block.push("gear", &item.name),
            "injury" => block.push("injuries", &item.name),
            "skill" | "weapon" => {}
            _ => block.push("other", &item.name),
        }
    }
}

/// An adversary's soak and defence are totals, but a character's are only bonuses.
fn armour(actor: &Actor<'_>, block: &mut Block, is_character: bool) {
    let is_equipped = |item: &&Item<'_>| item.system.get("state").is("equipped");
    let worn = || actor.all("armour").filter(is_equipped);
    let worn_total = |path| worn().map(|armour| armour.number(path)).sum::<i64>();
    block.set("worn encumbrance", worn().map(|armour| armour.number("encumbrance")).max());
    // Armour has no entry of its own, so its qualities are its wearer's traits.
    worn().flat_map(qualities).for_each(|quality| block.push("talents", quality));

    let brawn = block.number("brawn").unwrap_or(0);
    let stored = |block: &Block, key| if block.has(key) { block.number(key) } else { Some(0) };
    if let Some(bonus) = stored(block, "soak").filter(|_| is_character) {
        block.set("soak", bonus + brawn + worn_total("soak"));
    }
    // The system leaves these qualities out of its totals, unless the item has an effect for one.
    for (key, path, quality) in DEFENCES {
        let has_effect = |item: &Item<'_>| {
            let mut lines = item.effects.iter().flat_map(effects::lines);
            lines.any(|line| line.get("key").text().ends_with(path))
        };
        let in_use = worn().chain(actor.all("weapon").filter(is_equipped));
        let uncounted: Vec<_> =
            in_use.filter(|item| !has_effect(item)).flat_map(qualities).collect();
        let ratings = uncounted.iter().map(|one| split_rating(one));
        let ratings = ratings.filter(|(name, _)| plain(name) == quality);
        let added: i64 = ratings.map(|(_, rating)| i64::from(rating.unwrap_or(1))).sum();
        match stored(block, key) {
            Some(bonus) if is_character => {
                block.set(key, (bonus + worn_total("defense") + added).min(MOST_DEFENCE));
            }
            // An adversary's total is typed in, and has them already unless it is lower.
            Some(total) => block.set(key, total.max(added.min(MOST_DEFENCE))),
            None => {}
        }
    }
}

fn qualities(item: &Item<'_>) -> Vec<String> {
    let spelled = |quality: &Json<'_>| {
        let name = capitalised(&quality.name());
        match quality.get("rating").number().filter(|_| !quality.get("isRated").is("false")) {
            Some(rating) => format!("{name} {rating}"),
            None => name,
        }
    };
    item.system.get("qualities").items().iter().map(spelled).collect()
}

fn weapons(actor: &Actor<'_>, block: &mut Block) {
    let ranks: HashMap<_, _> =
        actor.all("skill").map(|skill| (plain(&skill.name), skill.number("rank"))).collect();
    let mut owned: Vec<_> = actor.all("weapon").collect();
    owned.order_by_key(|item| !item.system.get("state").is("equipped"));
    for item in owned {
        let mut weapon = Block::named(&item.name);
        if item.system.get("state").is("dropped") {
            weapon.refuse("it has been dropped");
        }
        let skills = item.system.any(&["skills", "skill"]).items().iter().map(Json::name);
        weapon.set("skill", skills.rev().max_by_key(|skill| ranks.get(&plain(skill))));
        damage(item, block, &mut weapon);
        weapon.set("critical", item.system.get("critical").value());
        weapon.set("range", item.system.get("range").value());
        qualities(item).into_iter().for_each(|quality| weapon.push("qualities", quality));
        block.arm(weapon);
    }
}

fn damage(item: &Item<'_>, owner: &Block, weapon: &mut Block) {
    let stored = item.system.get("baseDamage");
    let Some(base) = stored.number() else { return weapon.set("damage", stored.value()) };
    let adds = item.system.get("damageCharacteristic");
    if adds.is("brawn") {
        weapon.set("damage", format!("Brawn{base:+}"));
    } else if !adds.exists() && item.system.get("range").is("engaged") {
        weapon.assume("damage", format!("{base:+}"));
    } else {
        weapon.set("damage", base + owner.number(&plain(&adds.text())).unwrap_or(0));
    }
}

/// A talent's effects count once for each rank. The effects inside items are only copies.
fn effects(actor: &Actor<'_>) -> Effects {
    let ranks =
        |item: &Item<'_>| item.system.get("rank").number().filter(|_| item.kind == "talent");
    let ranks: Vec<_> = actor.items.iter().map(ranks).collect();
    Effects::new(actor.json.get("effects").items().iter().map(|effect| {
        let origin = effect.get("origin").text();
        let item = origin.rsplit('.').next().and_then(|id| actor.by_id.get(id));
        (effect, item.and_then(|item| ranks[*item]).unwrap_or(1))
    }))
}
