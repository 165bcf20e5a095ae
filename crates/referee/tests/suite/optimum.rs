//! The search against the best play that there is, in duels small enough to solve.
//!
//! Ann and Bob stand toe to toe, and she goes first. A state is the harm that each has. She picks a
//! weapon in each turn, and he attacks.

use std::collections::HashMap;

use destrier_engine::SourceText;
use destrier_referee::{Exactness, Game};

use crate::{play, run, seeded, study};

/// The quick tactics go by dice alone, and so always take the second.
const WEAPONS: [&str; 2] = ["Needle", "Anvil"];

type Harm = [usize; 2];

struct Duel {
    game: Game,
    /// The harm that puts either out.
    out: usize,
}

impl Duel {
    fn new(health: &str, difficulty: u8, armour: u8) -> Self {
        let file = format!(
            "ruleset = 'dark-ages'
            weapon = [
              {{ name = 'Needle', like = 'Dagger', difficulty = 4 }},
              {{ name = 'Anvil', like = 'Sword', damage = '+7', difficulty = {difficulty} }},
            ]
            fighter = [
              {{ name = 'Ann', side = 'a', health = {health}, abilities = {{ melee = 2 }}, armour = 2, weapons = {WEAPONS:?} }},
              {{ name = 'Bob', side = 'b', at = 2, health = {health}, abilities = {{ melee = 2 }}, armour = {armour}, weapons = ['Sword'] }},
            ]"
        );
        let mut game = seeded(1).text(&SourceText::new("duel", file)).unwrap().game;
        play(&mut game, "initiative\n  Ann initiative: 10\n  Bob initiative: 1");
        Self { game, out: health.split(',').count() + 1 }
    }

    /// The chance of each harm that `script` leaves its `victim` with.
    fn blow(&self, script: String, victim: &str) -> Vec<(usize, f64)> {
        let odds =
            study(&self.game).odds(&SourceText::new("blow", script), Exactness::DEFAULT).unwrap();
        let fate = odds.creatures.iter().find(|fate| fate.name == victim).unwrap();
        fate.wounds.iter().map(|(harm, chance)| (*harm as usize, chance.value)).collect()
    }

    /// The weapon that the search attacks with.
    fn searched(&mut self) -> usize {
        let steps = run(&mut self.game, "Ann auto best").steps;
        assert!(steps.iter().any(|step| step.verb == "attack"), "{steps:?}");
        let held = self.game.fight().state()["Ann"]["holds"].clone();
        play(&mut self.game, "undo");
        WEAPONS.iter().position(|weapon| held == *weapon).unwrap()
    }

    /// Ann's chance from the start: by the best play, by the search, and by the worst.
    fn solve(mut self) -> [f64; 3] {
        let out = self.out;
        let states: Vec<Harm> =
            (0..out).flat_map(|ann| (0..out).map(move |bob| [ann, bob])).collect();
        let (mut hers, mut his, mut policy) = (HashMap::new(), HashMap::new(), HashMap::new());
        for state @ [ann, bob] in states.iter().copied() {
            play(&mut self.game, &format!("set Ann lethal {ann}\nset Bob lethal {bob}"));
            hers.insert(
                state,
                WEAPONS.map(|weapon| {
                    self.blow(format!("set Ann holds {weapon}\nAnn attack Bob"), "Bob")
                }),
            );
            his.insert(state, self.blow("Bob attack Ann".to_owned(), "Ann"));
            policy.insert(state, self.searched());
        }
        [0, 1, 2].map(|way| {
            let mut wins = HashMap::new();
            for state @ [ann, _] in states.iter().copied().cycle().take(200 * states.len()) {
                let after_his = |bob| {
                    let Some(blow) = his.get(&[ann, bob]) else { return 1.0 };
                    blow.iter()
                        .map(|(ann, chance)| chance * wins.get(&[*ann, bob]).unwrap_or(&0.0))
                        .sum()
                };
                let with @ [one, other]: [f64; 2] = hers[&state]
                    .each_ref()
                    .map(|blow| blow.iter().map(|(bob, chance)| chance * after_his(*bob)).sum());
                wins.insert(state, [one.max(other), with[policy[&state]], one.min(other)][way]);
            }
            wins[&[0, 0]]
        })
    }
}

#[test]
fn the_search_comes_within_two_points_of_the_best_play() {
    for (health, difficulty, armour) in [("[0]", 9, 0), ("[0, 1]", 7, 5), ("[0, 0, 1]", 9, 2)] {
        let [best, searched, worst] = Duel::new(health, difficulty, armour).solve();
        println!("best {best:.4}, searched {searched:.4}, worst {worst:.4}");
        assert!(best - searched < 0.02 && best - worst > 0.04, "{best}, {searched}, {worst}");
    }
}
