//! All that is fixed about the ruleset.

use destrier_engine::{Example, FirstFight, Rulebook};

use crate::forms::FORMS;
use crate::rules::{SECTIONS, TOPICS};
use crate::state::Conditions;

pub static BOOK: Rulebook = Rulebook {
    name: "dark-ages",
    title: "Dark Ages",
    sections: SECTIONS,
    topics: TOPICS,
    conditions: Conditions::WORDS,
    harm: "Health levels",
    forms: FORMS,
    traits: &crate::traits::WORDS,
    declarations: &[],
    initiative_skills: &[],
    fresh_options: &[],
    catalogue: concat!(include_str!("../data/catalogue.toml"), include_str!("../data/traits.toml")),
    starter: include_str!("../data/starter.toml"),
    paper: include_str!("../data/paper.toml"),
    first_fight: FirstFight {
        example: "wood-ambush",
        rider: "Maud",
        game: "Pools of d10s, on a map to scale",
    },
    examples: &[
        Example {
            name: "green-knight",
            about: "A fine swordsman with Ride 1 finds out how many dice he loses on horseback.",
            opening: "Aldous charge Wat",
            text: include_str!("../data/examples/green-knight.toml"),
        },
        Example {
            name: "steppe-archers",
            about: "Three horse archers try to keep two knights at bow range.",
            opening: "Toghan attack Gerold",
            text: include_str!("../data/examples/steppe-archers.toml"),
        },
        Example {
            name: "night-ambush",
            about: "Two vampires ambush an escort at a ford, with Potence and Fortitude.",
            opening: "Radu charge Hamon unaware",
            text: include_str!("../data/examples/night-ambush.toml"),
        },
        Example {
            name: "wood-ambush",
            about: "Three riders meet spearmen on the road, with crossbowmen hidden in the wood beside it.",
            opening: "Wilkin attack Maud",
            text: include_str!("../data/examples/wood-ambush.toml"),
        },
        Example {
            name: "abbey-chase",
            about: "Three riders chase a fugitive, who races for sanctuary over a ford and a hedge.",
            opening: "Hugh spur",
            text: include_str!("../data/examples/abbey-chase.toml"),
        },
        Example {
            name: "hill-battle",
            about: "Twelve knights ride uphill at a line of twenty spearmen, with ten crossbowmen behind it.",
            opening: "Crossbow 1 attack Knight 1",
            text: include_str!("../data/examples/hill-battle.toml"),
        },
        Example {
            name: "tourney",
            about: "Two knights joust for three passes.",
            opening: "joust Isabeau Baldwin blunted",
            text: include_str!("../data/examples/tourney.toml"),
        },
        Example {
            name: "coterie",
            about: "Four player characters with blood, Celerity and Disciplines meet hunters on the road.",
            opening: "Aude charge Torchbearer 1",
            text: include_str!("../data/examples/coterie.toml"),
        },
    ],
};
