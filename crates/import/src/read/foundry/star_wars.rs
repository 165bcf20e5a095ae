//! Foundry's StarWarsFFG system, which has themes for Genesys too.

use destrier_engine::Sorting;
use destrier_engine::limits::ITEMS;
use destrier_engine::text::capitalised;
use destrier_statblock::words::plain;
use destrier_statblock::{Block, as_number};

use super::effects::Effects;
use super::{Actor, Item, Json, system};
use crate::read::adversaries::CHARACTERISTICS;

const RANGES: [&str; 5] = ["engaged", "short", "medium", "long", "extreme"];

pub fn is_actor(json: &Json<'_>) -> bool {
    system(json).get("characteristics.brawn.value").exists() && system(json).get("stats").is_table()
}

pub fn read(actor: &Actor<'_>, block: &mut Block) {
    if !is_actor(actor.json) {
        return block.refuse("it isn't a character, nemesis, rival or minion");
    }
    // Species, armour and talents all act through effects of their own.
    let of_items = actor.items.iter().flat_map(|item| item.effects);
    let of_items = of_items.filter(|effect| !effect.get("transfer").is("false"));
    let effects = actor.json.get("effects").items().iter().chain(of_items);
    let effects = Effects::new(effects.map(|effect| (effect, 1)));
    let figure = |path: &str| effects.on(path, actor.system.get(path));

    let is_minion = actor.json.get("type").is("minion");
    block.set("type", actor.json.get("type").value());
    for key in CHARACTERISTICS {
        block.set(key, figure(&format!("characteristics.{}.value", capitalised(key))));
    }
    block.set("soak", figure("stats.soak.value"));
    block.set("melee defence", figure("stats.defence.melee"));
    block.set("ranged defence", figure("stats.defence.ranged"));
    if is_minion {
        block.set("wound threshold", figure("unit_wounds.value"));
        block.set("group size", figure("quantity.max"));
    } else {
        block.set("wound threshold", figure("stats.wounds.max"));
        block.set("strain threshold", figure("stats.strain.max"));
    }
    let worn = || actor.all("armour").filter(|item| item.flag(&["equippable.equipped"]));
    block.set("worn encumbrance", worn().map(|armour| armour.number("encumbrance.value")).max());
    // Armour has no entry of its own, so its qualities are its wearer's traits.
    worn().flat_map(qualities).for_each(|quality| block.push("talents", quality_name(quality)));

    for (name, skill) in actor.system.get("skills").pairs().take(10 * ITEMS) {
        let rank = effects.on(&format!("skills.{name}.rank"), skill.get("rank"));
        if is_minion && skill.get("groupskill").is("true") {
            block.train(name, None);
        } else if as_number(&rank).is_some_and(|rank| rank != 0) {
            if is_minion {
                block.lose("skill", name, "a minion group's skill ranks come from its size");
            } else {
                block.train(name, Some(rank));
            }
        }
    }
    let mut weapons: Vec<_> = actor.all("weapon").collect();
    weapons.order_by_key(|item| !item.flag(&["equippable.equipped"]));
    for item in weapons {
        block.arm(weapon(item, block));
    }
    talents(actor, block);
    actor.items.iter().for_each(|item| list(item, block));
}

/// A ranked talent counts once for each box of a tree that it was learned in.
fn talents(actor: &Actor<'_>, block: &mut Block) {
    let loose = actor.all("talent").map(|item| {
        (item.name.clone(), item.flag(&["ranks.ranked"]).then(|| item.number("ranks.current")))
    });
    let boxes = actor.all("specialization").flat_map(|tree| tree.system.get("talents").pairs());
    let learned = boxes.filter(|(_, talent)| talent.get("islearned").is("true"));
    let learned = learned.map(|(_, talent)| {
        (
            talent.name(),
            talent
                .get("isRanked")
                .is("true")
                .then(|| talent.get("rank").number().unwrap_or(1).max(1)),
        )
    });
    for (name, rank) in loose.chain(learned) {
        // An unranked talent may stand in two trees, but is learned once.
        if rank.is_some() || !block.list("talents").contains(&name) {
            block.push("talents", rated(name, rank));
        }
    }
}

fn rated(name: String, rank: Option<i64>) -> String {
    rank.map_or_else(|| name.clone(), |rank| format!("{name} {rank}"))
}

/// An item's own qualities, and those of its attachments that are in force.
fn qualities<'a>(item: &Item<'a>) -> Vec<&'a Json<'a>> {
    let attachments = item.system.get("itemattachment").items();
    let fitted = attachments.iter().flat_map(|one| system(one).get("itemmodifier").items());
    let fitted = fitted.filter(|one| system(one).get("active").is("true"));
    item.system.get("itemmodifier").items().iter().chain(fitted).collect()
}

fn quality_name<'a>(quality: &'a Json<'a>) -> String {
    let rank = system(quality).get("rank").number().filter(|rank| *rank > 0);
    rated(quality.name().replace(" Quality", ""), rank)
}

fn list(item: &Item<'_>, block: &mut Block) {
    match item.kind.as_str() {
        "ability" | "forcepower" => block.push("abilities", &item.name),
        "armour" | "gear" => block.push("gear", &item.name),
        "criticalinjury" => block.push("injuries", &item.name),
        "weapon" | "talent" | "specialization" => {}
        _ => block.push("other", &item.name),
    }
}

fn weapon(item: &Item<'_>, owner: &Block) -> Block {
    let attachments = item.system.get("itemattachment").items();
    let qualities = qualities(item);
    let parts = || qualities.iter().copied().chain(attachments).map(system);
    let changed = |path, key| {
        let change = parts().fold(0_i64, |sum, part| sum.saturating_add(modifier(part, key)));
        item.number(path).saturating_add(change)
    };

    let mut weapon = Block::named(&item.name);
    weapon.set("skill", item.system.get("skill.value").value());
    let damage = changed("damage.value", "damage").saturating_add(modifier(item.system, "damage"));
    match plain(&item.system.get("characteristic.value").text()).as_str() {
        _ if item.system.get("damage.value").number().is_none() => {}
        "brawn" => weapon.set("damage", format!("Brawn{damage:+}")),
        adds => weapon.set("damage", damage.saturating_add(owner.number(adds).unwrap_or(0))),
    }
    weapon.set("critical", changed("crit.value", "critical").max(item.number("crit.value").min(1)));
    let range = item.system.get("range.value");
    weapon.set("range", range.value());
    if let Some(band) = RANGES.iter().position(|band| range.is(band)) {
        let band = changed("range.value", "range").saturating_add(band as i64).clamp(0, 4);
        weapon.set("range", RANGES[band as usize]);
    }

    qualities.iter().for_each(|quality| weapon.push("qualities", quality_name(quality)));
    // Older weapons have them as text, which may be HTML.
    if qualities.is_empty() {
        let special = item.system.get("special.value").text();
        let shown =
            special.split('<').map(|part| part.split_once('>').map_or(part, |(_, words)| words));
        weapon.push_all("qualities", &shown.collect::<String>());
    }
    weapon
}

/// What a part of a weapon adds to one of its figures.
fn modifier(part: &Json<'_>, key: &str) -> i64 {
    let all = part.get("attributes").pairs().map(|(_, one)| one);
    let fitting = all.filter(|one| one.get("modtype").is("Weapon Stat") && one.get("mod").is(key));
    let sum: i64 = fitting.filter_map(|one| one.get("value").number()).sum();
    sum.saturating_mul(part.get("rank").number().unwrap_or(1))
}
