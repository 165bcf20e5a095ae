//! GenesysRef books and Adversaries lists, whose creatures differ in little but spelling.

use destrier_engine::InputError;
use destrier_engine::forms::Kind;
use destrier_engine::text::listed;
use destrier_statblock::Block;
use destrier_statblock::words::clipped;

use super::Found;
use super::json::{Json, without_markup};

pub const CHARACTERISTICS: [&str; 6] =
    ["brawn", "agility", "intellect", "cunning", "willpower", "presence"];

fn is_adversary(json: &Json<'_>) -> bool {
    json.any(&["characteristics", "derived"]).is_table()
}

/// The lists keep weapons in a file of their own too.
fn is_weapon(json: &Json<'_>) -> bool {
    !is_adversary(json)
        && json.get("skill").exists()
        && json.any(&["damage", "plus-damage"]).exists()
}

pub fn is_entry(json: &Json<'_>) -> bool {
    is_adversary(json) || is_weapon(json)
}

pub fn is_book(json: &Json<'_>) -> bool {
    json.any(&["adversary", "_meta.source"]).exists() && !is_adversary(json)
}

pub fn read_books(books: &[Json<'_>], found: &mut Found) -> Result<(), InputError> {
    books.iter().try_for_each(|book| read_book(book, found))
}

fn read_book(book: &Json<'_>, found: &mut Found) -> Result<(), InputError> {
    let title = book.get("_meta.source.full").name();
    for (number, json) in (1..).zip(book.get("adversary").items()) {
        let mut block = adversary(json, number);
        match json.get("page").number() {
            Some(page) if !title.is_empty() => {
                block.set("source", format!("{}, page {page}", clipped(&title)));
            }
            _ => block.set("source", clipped(&title)),
        }
        found.push(block)?;
    }
    let others = book.pairs().filter(|(key, part)| {
        matches!(part, Json::List(items) if !items.is_empty())
            && !key.eq_ignore_ascii_case("adversary")
    });
    let others = listed(others.take(40).map(|(key, _)| clipped(key)), "and");
    if !others.is_empty() {
        found.skip("The rest of the book", format!("only adversaries are imported, not {others}"));
    }
    Ok(())
}

pub fn read_list(list: &[Json<'_>], found: &mut Found) -> Result<(), InputError> {
    (1..).zip(list).try_for_each(|(number, json)| {
        found.push(if is_weapon(json) {
            Block { kind: Some(Kind::Weapon), place: format!("entry {number}"), ..weapon(json) }
        } else {
            adversary(json, number)
        })
    })
}

fn adversary(json: &Json<'_>, number: usize) -> Block {
    let mut block = Block { place: format!("entry {number}"), ..Block::named(json.name()) };
    if !is_adversary(json) {
        block.refuse("it has no characteristics");
    }
    block.set("type", json.get("type").value());
    for key in CHARACTERISTICS {
        block.set(key, json.get("characteristics").get(key).value());
    }
    derived(&mut block, json.get("derived"));
    skills(&mut block, json.get("skills"));
    for weapon in json.get("weapons").items() {
        if weapon.is_table() {
            block.arm(self::weapon(weapon));
        } else {
            block.arm_with(&weapon.name());
        }
    }
    for key in ["talents", "abilities", "gear"] {
        fill(&mut block, key, json.get(key));
    }
    fill(&mut block, "spells", json.get("spells.spells"));
    let mut tags = json.get("tags").items().iter().map(Json::name);
    block.set("source", tags.find_map(|tag| tag.strip_prefix("source:").map(clipped)));
    block
}

fn derived(block: &mut Block, derived: &Json<'_>) {
    block.set("soak", derived.get("soak").value());
    block.set("wound threshold", derived.any(&["wounds", "wound", "wound threshold"]).value());
    block.set("strain threshold", derived.any(&["strain", "strain threshold"]).value());
    let defence = derived.any(&["defence", "defense"]);
    let (melee, ranged) = match defence {
        Json::Table(_) => (Some(defence.get("melee")), Some(defence.get("ranged"))),
        _ => (defence.items().first(), defence.items().last()),
    };
    block.set("melee defence", melee.map(Json::value));
    block.set("ranged defence", ranged.map(Json::value));
}

fn skills(block: &mut Block, skills: &Json<'_>) {
    let rank = |rank: &Json<'_>| rank.exists().then(|| rank.value());
    if skills.is_table() {
        return skills.pairs().for_each(|(skill, ranks)| block.train(skill, rank(ranks)));
    }
    for skill in skills.items() {
        if skill.is_table() {
            block.train(&skill.name(), rank(rating(skill)));
        } else {
            block.train_all(&skill.name());
        }
    }
}

fn weapon(json: &Json<'_>) -> Block {
    let mut weapon = Block::named(json.name());
    weapon.set("skill", json.get("skill").name());
    weapon.set("damage", json.get("damage").value());
    weapon.set("damage", json.get("plus-damage").number().map(|plus| format!("Brawn{plus:+}")));
    let critical = json.any(&["critical", "crit"]);
    weapon.set("critical", if critical.is("-") { 0.into() } else { critical.value() });
    weapon.set("range", json.get("range").value());
    weapon.set("notes", without_markup(&json.any(&["notes", "details"]).text()));
    fill(&mut weapon, "qualities", json.any(&["qualities", "special"]));
    weapon
}

fn rating<'j, 'a>(json: &'j Json<'a>) -> &'j Json<'a> {
    json.any(&["ranks", "rank", "value"])
}

/// Takes a list of names and of tables with ratings, or one string with commas.
fn fill(block: &mut Block, key: &'static str, list: &Json<'_>) {
    if let Json::Text(_) = list {
        return block.push_all(key, &list.name());
    }
    for item in list.items() {
        match rating(item).number() {
            Some(rating) => block.push(key, format!("{} {rating}", item.name())),
            None => block.push(key, item.name()),
        }
    }
}
