//! Storyteller stat blocks, for Dark Ages.

mod armour;
mod health;
mod weapon;

use destrier_engine::forms::{Key, Kind, Values, name_of};
use destrier_engine::text::capitalised;
use destrier_statblock::words::{clipped, leading_number, mentions, name_and_rank, plain};
use destrier_statblock::{Block, Game, Mapping, WAR_MOUNTS, as_number};
use serde_json::Value;

use self::armour::armour;
use self::health::health;
use self::weapon::{MOUNT_ATTACKS, weapon, worded_weapons};
use crate::forms::{ABILITIES, FORMS};
use crate::rules::check::ATTRIBUTES;

pub static MAPPING: Mapping = Mapping {
    book: &crate::book::BOOK,
    game: Game::Storyteller,
    weapon,
    creature,
    is_mount: |block| {
        matches!(&*plain(block.text("type")), "" | "ghoul")
            && (block.has("control") || block.has("trample"))
    },
    worded_weapons,
    types: KINDS,
    tags: "",
    paired: None,
    rows: &[ATTRIBUTES],
    vocabulary: &ABILITIES,
    figures: &[
        ("strength", "str"),
        ("dexterity", "dex"),
        ("stamina", "sta, stam"),
        ("charisma", "cha"),
        ("manipulation", "man, manip"),
        ("appearance", "app"),
        ("perception", "per"),
        ("intelligence", "int"),
        ("wits", "wit"),
        ("willpower", "will, wp, will power"),
        ("armour", "armour rating"),
        ("health", "health levels, health level, health track"),
        ("control", "control rating"),
        ("move", "movement"),
        (
            "blood_pool",
            "blood, blood points, bloodpool, blood pool per turn, blood pool max per turn, \
             maximum blood pool, max blood pool",
        ),
        (
            "blood_per_turn",
            "per turn, blood turn, blood points per turn, max per turn, maximum per turn",
        ),
    ],
    weapon_figures: &[("skill", "ability"), ("harm", "damage type")],
    lists: &[
        ("specialties", "specialty, speciality, specialities"),
        ("disciplines", "discipline"),
        ("powers", "special abilities, traits"),
        ("clan", "bloodline"),
        ("generation", "gen"),
        ("backgrounds", "background"),
        ("virtues", "virtue"),
        ("merits", "merits and flaws, merits flaws"),
        ("flaws", "flaw"),
        ("road", "path, morality"),
        ("humanity", "humanity"),
        ("nature", "nature"),
        ("demeanour", "demeanor"),
        ("concept", "concept"),
        ("sire", "sire"),
        ("haven", "haven"),
    ],
    skills: "academics, alertness, animal ken, archery, athletics, awareness, brawl, commerce, \
             crafts, dodge, empathy, enigmas, etiquette, expression, firearms, hearth wisdom, \
             horsemanship, intimidation, investigation, larceny, law, leadership, legerdemain, \
             linguistics, medicine, melee, occult, performance, politics, ride, riding, seneschal, stealth, \
             streetwise, subterfuge, survival, theology",
    skill_headings: "abilities, talents, skills, knowledges, knowledge",
    template: include_str!("template.csv"),
};

const KINDS: &[(&str, &str)] = &[
    ("ghoul", "ghoul, ghouled"),
    ("vampire", "vampire, cainite, kindred"),
    ("mortal", "mortal, human"),
];

fn creature(block: &mut Block, kind: Kind, weapons: Vec<Values>) -> Vec<Values> {
    block.translate_type("kind", KINDS);
    health(block);
    disciplines(block, kind);
    armour(block, kind);
    if kind == Kind::Mount {
        mount(block, weapons);
        return Vec::new();
    }
    fighter(block);
    weapons
}

/// Reads the Disciplines that have keys, as in `Celerity 1, Potence 2`. The others become traits:
/// some built in, and the rest for the GM to define.
fn disciplines(block: &mut Block, kind: Kind) {
    for discipline in block.take_list("disciplines") {
        let (name, dots) = name_and_rank(&discipline);
        match plain(name).as_str() {
            key @ ("celerity" | "fortitude" | "potence")
                if dots.is_some() && (key != "celerity" || kind == Kind::Fighter) =>
            {
                block.understand(name);
                block.set(key, dots);
            }
            _ => block.push(if kind == Kind::Fighter { "talents" } else { "traits" }, discipline),
        }
    }
}

/// Reads `Generation: 8th` and `Blood Pool: 15/3`. Anything that doesn't fit stays in the notes.
fn blood(block: &mut Block) {
    let fits = |key, figure: Option<i64>| {
        figure.filter(|figure| {
            FORMS.of(Kind::Fighter).key(key).is_ok_and(|key| key.check(&(*figure).into()).is_ok())
        })
    };
    let first_number = |text: &str| leading_number(text).map(|(number, _)| number);
    // Generation is a Background too, which a sheet lists further down and rates from 1 to 5.
    let mut listed = block.take_list("generation").into_iter();
    let first = listed.next();
    listed.for_each(|dots| block.push("backgrounds", format!("Generation {dots}")));
    block.doubt_unless(!matches!(first.as_deref(), Some("4" | "5")), "generation");
    let printed = ["generation", "blood_pool", "blood_per_turn"]
        .map(|key| (key, block.take(key).as_ref().map(Key::spelled)));
    for (key, text) in printed {
        let Some(text) = text.or(first.clone().filter(|_| key == "generation")) else { continue };
        let has_pool = block.has("generation") || block.has("blood_pool");
        match fits(key, first_number(&text))
            .filter(|figure| *figure > 0 && (has_pool || key != "blood_per_turn"))
        {
            Some(figure) => {
                block.understand("th");
                block.set(key, figure);
            }
            None => {
                block.disclaim(key);
                block.disclaim(&text);
                block.set(&format!("printed_{key}"), text.as_str());
            }
        }
        // Some print what a round allows after the slash, and others the pool after what is left.
        if let Some((first, second)) =
            first_number(&text).zip(text.split_once('/').and_then(|(_, rest)| first_number(rest)))
            && key == "blood_pool"
        {
            let key = if second < first { "blood_per_turn" } else { key };
            block.set(key, fits(key, Some(second)));
            block.doubt(key);
        }
    }
}

/// Reads the two Virtues that the rules roll, from `Conscience 2, Self-Control 3, Courage 4`.
fn virtues(block: &mut Block) {
    for virtue in block.list("virtues").to_vec() {
        let (name, dots) = name_and_rank(&virtue);
        let key = match plain(name) {
            name if name == "courage" => "courage",
            name if mentions(&name, "self control, instinct, instincts") => "self_control",
            _ => continue,
        };
        if dots.is_some() && !block.has(key) {
            block.set(key, dots);
        }
    }
}

fn fighter(block: &mut Block) {
    let is_undead = ["clan", "generation"].iter().any(|key| !block.list(key).is_empty());
    blood(block);
    virtues(block);
    block.drop_wrong_figures(FORMS.of(Kind::Fighter));
    for key in ["strength", "dexterity", "stamina", "manipulation", "wits"] {
        block.assume(key, 2);
    }
    block.assume("willpower", 3);
    let has_powers =
        ["potence", "fortitude", "celerity"].iter().any(|key| block.number(key) > Some(0));
    let named = KINDS.iter().find(|(_, words)| mentions(&block.name, words)).map(|(kind, _)| *kind);
    let unsaid = named.or(is_undead.then_some("vampire")).or(has_powers.then_some("ghoul"));
    block.assume("kind", unsaid.unwrap_or("mortal"));
    // A specialty stands in brackets, before the rank or after it.
    for (name, rank) in std::mem::take(&mut block.skills) {
        match ABILITIES.family(&name).zip(name.split_once(' ')) {
            Some((ability, (_, specialty))) => {
                block.train(ability, rank);
                block.push("specialties", format!("{ability}: {}", capitalised(specialty)));
            }
            None => block.train(&name, rank),
        }
    }
    block.take_list("remarks").into_iter().for_each(|remark| block.push("specialties", remark));
    block.rank_skills("abilities");

    let specialty = |text: &String| {
        let (ability, label) = text.split_once([':', '(', '=']).or(text.split_once(' '))?;
        Some((ABILITIES.meant(ability), Value::from(clipped(label.trim_matches([' ', ')'])))))
    };
    let mut specialties = Values::new();
    for text in block.take_list("specialties") {
        match specialty(&text) {
            Some((ability, label)) => drop(specialties.insert(ability, label)),
            None => block.lose("specialty", &text, "write it as `Archery: Mounted`"),
        }
    }
    block.set("specialties", Some(specialties).filter(|all| !all.is_empty()));
}

fn mount(block: &mut Block, weapons: Vec<Values>) {
    let strength = block.number("strength").filter(|dots| (0..=15).contains(dots)).unwrap_or(4);
    // A mount has no key for Strength, but its attacks come from it, so it counts as used.
    block.disclaim("strength").into_iter().for_each(|text| block.claim("attacks", text));
    for weapon in weapons {
        let name = name_of(&weapon);
        let adds = if weapon["damage"].is_string() { strength } else { 0 };
        match MOUNT_ATTACKS.iter().find(|(key, words)| mentions(name, words) && !block.has(key)) {
            Some((key, words)) => {
                name.split(' ')
                    .filter(|word| mentions(word, words))
                    .for_each(|it| block.understand(it));
                block.understand(&Key::spelled(&weapon["damage"]));
                block.set(key, as_number(&weapon["damage"]).map(|dice| dice + adds));
            }
            None => block.lose("weapon", name, "a mount only tramples, bites and kicks"),
        }
    }
    // A mount can't be a vampire, and a ghoul soaks lethal harm in the same way.
    if block.text("kind") == "vampire" {
        block.take("kind");
        block.assume("kind", "ghoul");
    }
    block.drop_wrong_figures(FORMS.of(Kind::Mount));
    if !block.skills.is_empty() {
        block.rank_skills("abilities");
    }
    let for_war = mentions(&block.name, WAR_MOUNTS);
    block.assume("control", if for_war { 3 } else { 2 });
    block.assume("move", 40);
    block.assume("stamina", 3);
    block.assume("trained", for_war);
    block.assume("trample", strength + 2);
    block.assume("health", [0, 0, 1, 1, 2, 2, 5]);
}
