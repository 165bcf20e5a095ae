//! Foundry's World of Darkness 20 system.

use serde_json::Value;
use std::collections::BTreeMap;

use destrier_engine::Sorting;
use destrier_engine::text::capitalised;
use destrier_statblock::Block;
use destrier_statblock::words::{clipped, mentions, plain};

use super::{Actor, Item, Json, system};

const ATTRIBUTES: &str = "strength, dexterity, stamina, charisma, manipulation, appearance, perception, intelligence, wits";
/// The Disciplines that the rules use. The system leaves their names to each table's language.
const DISCIPLINES: [(&str, &str); 3] = [
    ("celerity", "celerity, geschwindigkeit, celeridad, rapidez, célérité, velocità"),
    (
        "fortitude",
        "fortitude, seelenstärke, fortaleza, force d âme, endurance, robustezza, стійкість",
    ),
    ("potence", "potence, stärke, potencia, potência, puissance, potenza, могутність"),
];
const HEALTH_LEVELS: [&str; 6] = ["bruised", "hurt", "injured", "wounded", "mauled", "crippled"];

pub fn is_actor(json: &Json<'_>) -> bool {
    let attributes = system(json).get("attributes");
    ["stamina.value", "wits.value"].iter().all(|path| attributes.get(path).exists())
}

pub fn read(actor: &Actor<'_>, block: &mut Block) {
    if !is_actor(actor.json) {
        return block.refuse("it has no Attributes");
    }
    let bonuses = &mut Bonuses::of(actor);
    let worn = || actor.all("armour").filter(|item| item.flag(&["isequipped", "active"]));
    for key in ATTRIBUTES.split(", ") {
        let attribute = actor.system.get("attributes").get(key);
        let hampered = if key == "dexterity" {
            worn().map(|armour| armour.number("dexpenalty")).sum()
        } else {
            0
        };
        let rating = rating(attribute).map(|rating| rating + bonuses.to("attribute_buff", key));
        let rating = bonuses.take("attribute_fixed_value", key).or(rating);
        block.set(key, attribute.get("value").value());
        block.set(key, rating.map(|rating| (rating + hampered).max(rating.min(1))));
    }
    let against_all = bonuses.to("soak_buff", "all") + bonuses.to("soak_buff", "");
    let armour = ["bashing", "lethal", "aggravated"].map(|harm| {
        let own = actor.system.get("settings.soak").get(harm).get("bonus").number().unwrap_or(0);
        let worn = worn().map(|armour| armour.system.get("soak").get(harm).number().unwrap_or(0));
        (harm, worn.sum::<i64>() + own + bonuses.to("soak_buff", harm) + against_all)
    });
    if armour.iter().all(|(_, dice)| *dice == armour[0].1) {
        block.set("armour", armour[0].1);
    } else {
        block.set("armour", Value::from_iter(armour));
    }
    block.set("willpower", willpower(actor).value());
    health(actor, bonuses, block);
    abilities(actor, bonuses, block);
    powers(actor, block);
    nature(actor, block);
    blood(actor, block);
    for ((kind, to), amount) in &bonuses.0 {
        let bonus = format!("{} {to} {amount:+}", kind.replace('_', " "));
        block.lose("the bonus", &bonus, "these rules have no such stat");
    }

    let mut weapons: Vec<_> = actor.all("melee weapon").chain(actor.all("ranged weapon")).collect();
    weapons
        .order_by_key(|item| (!item.flag(&["isequipped"]), item.flag(&["isnatural", "natural"])));
    weapons.into_iter().for_each(|item| block.arm(weapon(actor, item)));
    for item in actor.items.iter().filter(|item| !is_ability(item)) {
        match item.kind.as_str() {
            "armour" | "item" | "fetish" => block.push("gear", &item.name),
            "melee weapon" | "ranged weapon" | "power" | "bonus" | "advantage" | "experience" => {}
            _ => block.push("other", &item.name),
        }
    }
}

/// Worked out again, since a stored `total` is only as new as the last look at the sheet.
fn rating(figure: &Json<'_>) -> Option<i64> {
    Some(figure.get("value").number()? + figure.get("bonus").number().unwrap_or(0))
}

/// What the system calls an item in any language, or else its name.
fn identity(item: &Item<'_>) -> String {
    let id = plain(&item.system.get("id").text());
    if id.is_empty() { unprefixed(&item.name) } else { id }
}

/// `wod.abilities.melee` is `melee`.
fn unprefixed(name: &str) -> String {
    plain(name.rsplit('.').next().filter(|_| name.starts_with("wod.")).unwrap_or(name))
}

/// Which of the rules' Disciplines a power is named for, as `Potence (clan)` is.
fn discipline(power: &Item<'_>) -> Option<&'static str> {
    let known = DISCIPLINES.iter().find(|(_, names)| mentions(&power.name, names));
    known.filter(|_| power.kind == "power").map(|(key, _)| *key)
}

fn willpower<'a>(actor: &Actor<'a>) -> &'a Json<'a> {
    match actor.all("advantage").find(|item| identity(item) == "willpower") {
        Some(item) => item.system.get("permanent"),
        None => actor.system.any(&["advantages.willpower.permanent", "willpower.permanent"]),
    }
}

/// The sheet works a vampire's pool out from the generation, as the rules here do.
fn blood(actor: &Actor<'_>, block: &mut Block) {
    let figure = |paths: &[&str]| actor.system.any(paths).number();
    let generation = figure(&["bio.splatfields.generation.value", "generation"]);
    let lowered = figure(&["bio.splatfields.generation.mod", "generationmod"]).unwrap_or(0);
    let item = actor.all("advantage").find(|item| identity(item) == "bloodpool");
    let has_pool = item.is_some() || actor.system.get("settings.hasbloodpool").is("true");
    let pool = item.map_or(actor.system.get("advantages.bloodpool"), |item| item.system);
    match generation.filter(|_| block.text("type") == "vampire") {
        Some(generation) => block.set("generation", generation.saturating_sub(lowered)),
        None if has_pool => {
            block.set("blood_pool", pool.get("max").number().filter(|most| *most > 0));
            block.set("blood_per_turn", pool.get("perturn").number().filter(|most| *most > 1));
        }
        None => {}
    }
}

fn health(actor: &Actor<'_>, bonuses: &mut Bonuses, block: &mut Block) {
    let mut track = Vec::new();
    for name in HEALTH_LEVELS {
        let level = actor.system.get("health").get(name);
        let boxes = level.get("value").number().unwrap_or(0) + bonuses.to("health_buff", name);
        let penalty = level.get("penalty").number().unwrap_or(0).abs();
        track.extend((0..boxes.min(100)).map(|_| penalty));
    }
    block.set("health levels", Some(track).filter(|track| !track.is_empty()));
}

fn is_ability(item: &Item<'_>) -> bool {
    item.kind == "ability" || item.system.get("type").text().ends_with("secondability")
}

/// They are in three groups, in one table, or items, by the age of the actor.
fn abilities(actor: &Actor<'_>, bonuses: &mut Bonuses, block: &mut Block) {
    let table = actor.system.get("abilities");
    let grouped =
        ["talent", "skill", "knowledge"].iter().flat_map(|group| table.get(group).pairs());
    let listed = table.pairs().chain(grouped).map(|(name, figure)| (plain(name), figure));
    let items = actor.items.iter().filter(|item| is_ability(item));
    for (name, figure) in listed.chain(items.map(|item| (identity(item), item.system))) {
        let rank = rating(figure).unwrap_or(0) + bonuses.to("ability_buff", &name);
        if rank != 0 {
            block.train(&name, Some(rank.into()));
            let specialty = clipped(&figure.get("speciality").text());
            if !specialty.is_empty() {
                block.push("specialties", format!("{name}: {specialty}"));
            }
        }
    }
    // This edition dodges with Athletics.
    if block.stand_in("dodge", |name| name == "athletics") {
        block.doubt("abilities");
    }
}

fn powers(actor: &Actor<'_>, block: &mut Block) {
    for power in actor.all("power") {
        let dots = power.number("value");
        if plain(&power.system.get("type").text()) != "wod types discipline" {
            block.push("powers", &power.name);
        } else if let Some(key) = discipline(power) {
            block.set(key, dots.max(block.number(key).unwrap_or(0)));
        } else {
            block.push("disciplines", format!("{} {dots}", power.name));
        }
    }
}

/// A shapeshifter or the like is a ghoul to the rules if it soaks lethal harm with Stamina.
fn nature(actor: &Actor<'_>, block: &mut Block) {
    let settings = actor.system.get("settings");
    let kind = actor.json.get("type");
    let splat = if kind.is("PC") { settings.get("splat") } else { kind };
    let soaks = settings.any(&["soak.lethal.isrollable", "soak.lethal.roll"]).is("true");
    if settings.get("variant").is("ghoul") || splat.is("ghoul") {
        block.set("type", "ghoul");
    } else if splat.is("vampire") {
        block.set("type", "vampire");
    } else if splat.is("mortal") && !DISCIPLINES.iter().any(|(key, _)| block.has(key)) {
        block.set("type", "mortal");
    } else {
        block.assume("type", if soaks || splat.is("mortal") { "ghoul" } else { "mortal" });
        block.push("nature", capitalised(&clipped(&splat.text())));
    }
}

fn weapon(actor: &Actor<'_>, item: &Item<'_>) -> Block {
    let mut weapon = Block::named(&item.name);
    let ability = item.system.get("attack.ability").text();
    let own = actor.item(&item.system.get("attack.secondaryabilityid").text());
    let own = own.filter(|_| ability == "custom").or_else(|| actor.item(&ability));
    weapon.set("skill", own.map_or_else(|| unprefixed(&ability), identity));

    let damage = item.system.get("damage");
    let (adds, dice) = (damage.get("attribute"), item.number("damage.bonus"));
    if damage.any(&["isrollable", "roll"]).is("false") {
        weapon.refuse("it rolls no damage");
    } else if adds.is("strength") {
        weapon.set("damage", format!("{dice:+}"));
    } else {
        let attribute = actor.system.get("attributes").get(&plain(&adds.text()));
        weapon.set("damage", dice + rating(attribute).unwrap_or(0));
    }
    weapon.set("damage type", damage.get("type").value());
    weapon.set("accuracy", Some(item.number("attack.accuracy")).filter(|dice| *dice != 0));
    weapon.set("difficulty", item.system.get("difficulty").number().filter(|usual| *usual != 6));
    weapon.set("piercing", Some(item.number("piercing")).filter(|dice| *dice != 0));
    if item.kind == "ranged weapon" {
        weapon.set("type", "ranged");
        weapon.set("range", Some(item.number("range")).filter(|yards| *yards != 0));
    }
    weapon
}

/// The sums of the active bonuses that nothing has taken yet, by their type and what they add to.
struct Bonuses(BTreeMap<(String, String), i64>);

impl Bonuses {
    /// Without those that only spell out Celerity, Fortitude or Potence, which the rules add themselves.
    fn of(actor: &Actor<'_>) -> Self {
        let mut sums = BTreeMap::new();
        for item in &actor.items {
            let parent = actor.item(&item.system.get("parentid").text());
            if discipline(item).or_else(|| discipline(parent?)).is_some() {
                continue;
            }
            let itself = (item.kind == "bonus").then_some(item.system);
            let bonuses = item.system.get("bonuslist").items().iter().chain(itself);
            for bonus in bonuses.filter(|bonus| bonus.get("isactive").is("true")) {
                let (kind, amount) = (bonus.get("type"), bonus.get("value").number().unwrap_or(0));
                let key = (clipped(&kind.text()), unprefixed(&bonus.get("settingtype").text()));
                // Of two fixed values, the first holds.
                let adds = if kind.is("attribute_fixed_value") { 0 } else { amount };
                sums.entry(key).and_modify(|sum| *sum += adds).or_insert(amount);
            }
        }
        Self(sums)
    }

    fn take(&mut self, kind: &str, figure: &str) -> Option<i64> {
        self.0.remove(&(kind.to_owned(), figure.to_owned()))
    }

    fn to(&mut self, kind: &str, figure: &str) -> i64 {
        self.take(kind, figure).unwrap_or(0)
    }
}
