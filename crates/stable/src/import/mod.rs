//! Genesys and Star Wars stat blocks, for The Stable.

mod weapon;

use destrier_engine::forms::{Kind, Values};
use destrier_statblock::words::{clipped, mentions, plain};
use destrier_statblock::{Block, Game, Mapping, SKILL_RANKS, WAR_MOUNTS, as_number};
use serde_json::Value;

use self::weapon::{stow_lances, weapon};
use crate::forms::FORMS;
use crate::skill::SKILLS;

pub static MAPPING: Mapping = Mapping {
    book: &crate::book::BOOK,
    game: Game::Genesys,
    weapon,
    creature,
    is_mount: |block| !block.has("type") && (block.has("speed") || block.has("saddle")),
    worded_weapons: |_| Vec::new(),
    types: KINDS,
    tags: "minion, rival, nemesis",
    paired: Some("defence"),
    rows: &[
        &CHARACTERISTICS,
        &["soak", "wound_points", "melee_defence", "ranged_defence"],
        &["soak", "wound_points", "strain_points", "melee_defence", "ranged_defence"],
    ],
    vocabulary: &SKILLS,
    figures: &[
        ("brawn", "br, brn, bra, brw"),
        ("agility", "ag, agi"),
        ("intellect", "int"),
        ("cunning", "cun, cu"),
        ("willpower", "will, wil, wp, will power"),
        ("presence", "pr, pre, pres, prs"),
        ("soak", "soak value"),
        (
            "wound_points",
            "wounds, wound, wound threshold, wounds threshold, w threshold, wt, hp, wound thresh",
        ),
        ("strain_points", "strain, strain threshold, s threshold, st, strain thresh"),
        ("melee_defence", "defence melee, melee def, m def, m defence, def melee"),
        ("ranged_defence", "defence ranged, ranged def, r def, r defence, def ranged"),
        (
            "defence",
            "defence, def, defences, m r defence, m r def, m r defences, defence m r, def m r, \
 melee ranged defence, defence melee ranged",
        ),
        ("scale", "silhouette, sil, size"),
        ("count", "group size, members, minions, qty"),
        ("armour_encumbrance", "worn encumbrance"),
    ],
    weapon_figures: &[("critical", "crit, critical rating"), ("qualities", "special, quality")],
    lists: &[
        ("talents", "talent"),
        ("abilities", "special abilities, special ability"),
        ("traits", "trait"),
        ("spells", "spell"),
        ("motivations", "motivation"),
    ],
    skills: "alchemy, arcana, astrocartography, astrogation, athletics, brawl, charm, coercion, \
             computers, cool, coordination, cybernetics, deception, discipline, divine, driving, \
             gunnery, horsemanship, knowledge, leadership, lightsaber, mechanics, medicine, melee, \
             negotiation, operating, perception, piloting, primal, ranged, reflexes, resilience, \
             ride, riding, runes, skulduggery, stealth, streetwise, survival, verse, vigilance",
    skill_headings: "skills, group skills",
    template: include_str!("template.csv"),
};

const CHARACTERISTICS: [&str; 6] =
    ["brawn", "agility", "intellect", "cunning", "willpower", "presence"];

const KINDS: &[(&str, &str)] = &[
    ("minion", "minion"),
    ("elite", "rival, elite"),
    ("hero", "nemesis, nemeses, hero, character, player, pc"),
];

const HORSES: &str = "horse, warhorse, pony, cob, gelding, mare, stallion, steed, mount, destrier, \
    courser, charger, palfrey, rouncey, riding beast";

fn creature(block: &mut Block, kind: Kind, mut weapons: Vec<Values>) -> Vec<Values> {
    defence(block);
    let mut features = block.list("abilities").iter().chain(block.list("talents"));
    let silhouette = features.find_map(|feature| {
        let feature = plain(feature);
        feature.strip_prefix("silhouette ")?.split(' ').next().map(str::to_owned)
    });
    if !block.has("scale") {
        block.set("scale", silhouette.filter(|size| size.parse::<u8>().is_ok()));
    }
    // Sheets have a 0 for someone who has no Strain.
    if block.number("strain_points") == Some(0) {
        block.take("strain_points");
    }
    block.drop_wrong_figures(FORMS.of(kind));
    for key in CHARACTERISTICS {
        block.assume(key, 2);
    }
    block.assume("soak", block.number("brawn"));
    skills(block, &weapons);
    if kind == Kind::Mount {
        mount(block)
    } else {
        fighter(block, &mut weapons)
    }
    weapons
}

/// Reads a defence that is one number for both kinds, or a pair such as `1/2`.
fn defence(block: &mut Block) {
    let both = clipped(block.text("defence"));
    block.take("defence");
    // A page runs `1 0` together, and nobody has a defence of ten.
    let is_run_together = both.len() == 2 && both.bytes().all(|digit| digit.is_ascii_digit());
    if is_run_together {
        block.understand(&both);
    }
    let is_sure = !is_run_together && !block.assumed.contains(&"defence");
    let whole = if is_run_together { both.split_at(1) } else { (&*both, &*both) };
    let (melee, ranged) = both.split_once(['/', '|', ',']).unwrap_or(whole);
    for (key, value) in [("melee_defence", melee), ("ranged_defence", ranged)] {
        if !block.has(key) {
            block.set(key, value.trim());
            block.doubt_unless(is_sure, key);
        }
    }
}

/// Keeps the source's skills, and adds ours where it splits or lacks one.
fn skills(block: &mut Block, weapons: &[Values]) {
    // After a rank, books print its dice, which follow from the figures.
    block.take_list("remarks");
    // A weapon for Melee is rolled with Melee (Heavy) if need be, and the other way about.
    for weapon in weapons {
        let uses = weapon.get("uses").unwrap_or(&weapon["skill"]).as_str().unwrap_or_default();
        let borrowed = SKILLS.rank(uses, block.skills.iter().map(|(name, _)| (name.as_str(), ())));
        block.doubt_unless(block.knows(uses) || borrowed.is_none(), "skills");
    }
    for skill in ["melee", "brawl", "ranged", "riding"] {
        block.stand_in(skill, |name| name.split(' ').next() == Some(skill));
    }
    if block.stand_in("reflexes", |name| name == "coordination") {
        block.doubt("skills");
    }
}

fn fighter(block: &mut Block, weapons: &mut [Values]) {
    stow_lances(block, weapons);
    block.translate_type("kind", KINDS);
    let unsaid = match (block.number("count"), block.number("strain_points")) {
        (Some(2..), _) => "minion",
        (_, Some(1..)) => "hero",
        _ if !block.skills.is_empty() && block.skills.iter().all(|(_, rank)| rank.is_none()) => {
            "minion"
        }
        _ => "elite",
    };
    block.assume("kind", unsaid);
    assume_wound_points(block);
    if block.text("kind") == "hero" {
        block.assume("strain_points", block.number("wound_points"));
    } else if let Some(strain) = block.take("strain_points") {
        block.disclaim("strain_points");
        block.set("strain_threshold", strain);
    }
    if block.text("kind") == "minion" {
        let is_trained = |rank: &Value| as_number(rank) != Some(0) && *rank != "no";
        let skills = block.skills.iter().filter(|(_, rank)| rank.as_ref().is_none_or(is_trained));
        block.set("skills", skills.map(|(name, _)| name.as_str()).collect::<Value>());
        if block.skills.iter().any(|(_, rank)| rank.as_ref().and_then(as_number) > Some(0)) {
            let why = "Its skill ranks are left out, because minions' ranks come from the size of the group";
            block.report(SKILL_RANKS, why.to_owned());
        }
    } else {
        block.rank_skills("skills");
        if let Some(count) = block.take("count").filter(|count| as_number(count) > Some(1)) {
            block.disclaim("count");
            block.set("number", count);
        }
    }
}

/// Assumes a typical threshold for the creature's kind and Brawn, where the source gives none.
fn assume_wound_points(block: &mut Block) {
    let base = if block.text("kind") == "minion" { 2 } else { 10 };
    block.assume("wound_points", base + block.number("brawn").unwrap_or(0));
}

fn mount(block: &mut Block) {
    block.take("type");
    block.take("count");
    assume_wound_points(block);
    block.rank_skills("skills");
    let has = |words| block.list("abilities").iter().any(|ability| mentions(ability, words));
    let flies = has("flyer, flier") || mentions(&block.name, "flying");
    let for_war = mentions(&block.name, WAR_MOUNTS);
    let is_trained = for_war || has("trained mount");
    let is_horse = !flies && mentions(&block.name, HORSES);

    block.assume("species", if is_horse { "horse" } else { "beast" });
    block.assume("speed", if flies { 3 } else { 2 });
    block.assume("scale", 2);
    if flies {
        block.assume("flying", true);
    }
    block.assume("saddle", if for_war { "war" } else { "riding" });
    if block.list("traits").is_empty() {
        block.assume("traits", Vec::from_iter(is_trained.then_some("Battle-Trained")));
    }
}
