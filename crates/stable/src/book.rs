//! The Stable's rulebook: its rules, forms, catalogue and examples.

use destrier_engine::{Example, FirstFight, Rulebook};

use crate::forms::{CONDITIONS, FORMS};
use crate::rules::{SECTIONS, TOPICS, initiative, story};

pub const BOOK: Rulebook = Rulebook {
    name: "stable",
    title: "The Stable",
    sections: SECTIONS,
    topics: TOPICS,
    conditions: CONDITIONS,
    harm: "Wounds",
    forms: FORMS,
    traits: &crate::traits::WORDS,
    declarations: story::DECLARATIONS,
    initiative_skills: initiative::SKILLS,
    fresh_options: &[("spending", "full")],
    catalogue: concat!(include_str!("../data/catalogue.toml"), include_str!("../data/traits.toml")),
    starter: include_str!("../data/starter.toml"),
    paper: include_str!("../data/paper.toml"),
    first_fight: FirstFight {
        example: "horse-archers",
        rider: "Ensign",
        game: "Narrative dice, on a map of zones",
    },
    examples: &[
        Example {
            name: "marta",
            about: "The chapter's own example: a rider with a sabre charges a braced spear.",
            opening: "Marta charge Spearman",
            text: include_str!("../data/examples/marta.toml"),
        },
        Example {
            name: "pike-block",
            about: "Three riders, one on an untrained horse, against a line of pikes and a crossbow.",
            opening: "Isaude charge Pikes",
            text: include_str!("../data/examples/pike-block.toml"),
        },
        Example {
            name: "horse-archers",
            about: "Horse archers harass an escort across steppe and scrub, down to a cramped ford.",
            opening: "Saran attack Outrider",
            text: include_str!("../data/examples/horse-archers.toml"),
        },
        Example {
            name: "war-elephant",
            about: "An elephant with a driver and a howdah crew attacks spearmen and skirmishers.",
            opening: "Mahout trample Skirmishers",
            text: include_str!("../data/examples/war-elephant.toml"),
        },
        Example {
            name: "joust",
            about: "Two knights joust for three passes, with blunted or sharp lances.",
            opening: "joust Isaude Gervase blunted",
            text: include_str!("../data/examples/joust.toml"),
        },
        Example {
            name: "border-patrol",
            about: "A party of four with talents, a spell and story points meets raiders at a ford.",
            opening: "Ysolde charge Reavers",
            text: include_str!("../data/examples/border-patrol.toml"),
        },
        Example {
            name: "toll-bridge",
            about: "Riders must cross by a bridge or a muddy ford, past spears, a tollhouse and a griffon.",
            opening: "Ilse charge Tollmen",
            text: include_str!("../data/examples/toll-bridge.toml"),
        },
        Example {
            name: "gate-run",
            about: "A chase: a courier spurs for the town gate, with two riders at his heels.",
            opening: "Perrin spur",
            text: include_str!("../data/examples/gate-run.toml"),
        },
    ],
};
