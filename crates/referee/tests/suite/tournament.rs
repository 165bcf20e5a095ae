//! The tournament, in every ruleset. Each has a Knight and a Destrier in its catalogue.

use std::collections::HashSet;

use destrier_engine::SourceText;
use destrier_engine::tournament::{Bracket, Decided, Terms};
use destrier_referee::{Game, Trials, books, bracket_json};
use serde_json::{Value, json};

use crate::{ask, play, run, seeded, seeds, snapshot, study};

/// Knights called K1, K2 and so on, each on his own Destrier.
pub fn lists(ruleset: &str, riders: usize, seed: u64) -> Game {
    let knight = |nth| {
        format!(
            "[[fighter]]\nname = 'K{nth}'\nlike = 'Knight'\nside = '{}'\nrides = 'Destrier'\n",
            ["red", "blue"][nth % 2]
        )
    };
    let file = format!("ruleset = '{ruleset}'\n{}", (1..=riders).map(knight).collect::<String>());
    seeded(seed).text(&SourceText::new("lists.toml", file)).unwrap().game
}

fn in_every_ruleset(riders: usize, test: impl Fn(Game)) {
    books().into_iter().for_each(|book| test(lists(book.name, riders, 1)));
}

fn bracket(game: &Game) -> Bracket {
    game.fight().bracket().unwrap()
}

fn next(game: &Game) -> [String; 2] {
    bracket(game).to_come().next().unwrap().riders.clone().map(Option::unwrap)
}

fn refusal(game: &mut Game, script: &str) -> String {
    run(game, script).error.unwrap().to_string()
}

fn chances(game: &Game, count: u64, threads: usize) -> Value {
    let trials = Trials { threads, ..Trials::new(count, Some(3)) };
    study(game).champions(Terms::USUAL, trials).unwrap().json["chances"].clone()
}

/// Rides the next bout with every lance missing, and gives the questions that were asked.
fn ride_and_miss(game: &mut Game, lot: u8) -> Vec<String> {
    let mut asked = Vec::new();
    ask(game, "bout");
    while let Some(open) = game.open() {
        let check = open.pending.check.clone();
        let answer = match &*check.check {
            "lot" => format!("answer {lot}"),
            "attack" => "answer 0 successes".to_owned(),
            _ => "roll".to_owned(),
        };
        assert!(ask(game, &answer).error.is_none(), "{check:?}");
        asked.push(check.check);
    }
    asked
}

#[test]
fn any_number_of_riders_comes_to_one_champion_with_byes_for_the_first_seeds() {
    for count in (3..=17).chain([33, 63, 64]) {
        let mut game = lists(books()[count % 2].name, count, 1);
        play(&mut game, "tournament");
        let byes = bracket_json(&bracket(&game))["byes"].as_array().unwrap().clone();
        let seeds = (1..=count.next_power_of_two() - count).map(|seed| json!(format!("K{seed}")));
        assert_eq!(HashSet::<Value>::from_iter(byes), seeds.collect());

        let mut beaten = HashSet::new();
        for _ in 1..count {
            let mut riders = next(&game);
            riders.sort_by_key(|name| name[1..].parse::<u8>().unwrap());
            assert!(riders.iter().all(|rider| !beaten.contains(rider)));
            play(&mut game, &format!("bout to {}", riders[0]));
            beaten.insert(riders[1].clone());
        }
        let bracket = bracket(&game);
        assert_eq!(bracket.champion(), Some("K1"));
        assert_eq!(bracket.bouts().last().unwrap().riders[1].as_deref(), Some("K2"));
        assert!(refusal(&mut game, "bout").contains("no bout is left"));
    }
}

#[test]
fn it_takes_from_3_to_64_who_can_joust_and_says_who_cant() {
    for count in [2, 65] {
        in_every_ruleset(count, |mut game| {
            assert!(refusal(&mut game, "tournament").contains(&format!("this fight has {count}")));
        });
    }
    in_every_ruleset(5, |mut game| {
        play(&mut game, "set K2 weapons none\nset K3 rides none\ntournament");
        let warnings = &game.accounts().next_back().unwrap().warnings.texts();
        assert_eq!(warnings.len(), 1);
        assert!(warnings[0].starts_with("K2 isn't entered: K2 carries no lance"), "{warnings:?}");
        assert_eq!(next(&game), ["K4", "K5"]);
    });
}

#[test]
fn a_command_out_of_its_place_is_refused() {
    in_every_ruleset(4, |mut game| {
        assert!(refusal(&mut game, "bout").contains("no tournament has begun"));
        play(&mut game, "tournament");
        assert!(refusal(&mut game, "tournament blunted").contains("under way"));
        for wrong in ["bout K1 K2", "bout to K3"] {
            assert!(refusal(&mut game, wrong).contains("the next bout is between K1 and K4"));
        }
        play(&mut game, "force tournament blunted passes 1\nbout K4 K1");
        assert_eq!(bracket(&game).terms, Terms { passes: 1, blunted: true, by_lot: false });
        play(&mut game, "tournament off");
        assert!(game.fight().bracket().is_none());
    });
}

#[test]
fn the_lot_seeds_the_highest_roll_first() {
    in_every_ruleset(3, |mut game| {
        play(&mut game, "tournament by lot\n  K1 lot: 20\n  K2 lot: 5\n  K3 lot: 90");
        assert_eq!(bracket_json(&bracket(&game))["byes"], json!(["K3"]));
        assert_eq!(next(&game), ["K1", "K2"]);
    });
}

#[test]
fn a_tie_goes_to_three_deciding_passes_and_then_to_the_lot() {
    for (lot, winner) in [(4, "K2"), (3, "K3")] {
        in_every_ruleset(3, |mut game| {
            play(&mut game, "tournament passes 2");
            let asked = ride_and_miss(&mut game, lot);
            assert_eq!(asked.iter().filter(|word| *word == "attack").count(), 2 * (2 + 3));
            let bout = bracket(&game).bouts().next().unwrap().clone();
            assert_eq!((bout.winner.unwrap(), bout.decided), (winner.into(), Some(Decided::Lot)));
        });
    }
}

#[test]
fn a_rider_rests_and_remounts_before_every_bout_but_his_first() {
    in_every_ruleset(3, |mut game| {
        play(&mut game, "tournament\nbout to K2");
        play(&mut game, "set K2 rides none\nset K2 prone yes");
        play(&mut game, "set K1 wounds 1\nset K2 wounds 2\nset \"K2's Destrier\" wounds 3");
        ask(&mut game, "bout");
        let so_far = &game.open().unwrap().so_far;
        let told: Vec<_> =
            so_far.ledger.iter().map(|line| line.text.split(':').next().unwrap()).collect();
        assert_eq!(told[..3], ["K2 rests", "K2's Destrier rests", "K2 gets back on K2's Destrier"]);
        assert_eq!(so_far.heading, "Bout between K1 and K2");
    });
}

#[test]
fn whoever_cant_ride_forfeits() {
    for (mishap, winner) in [
        ("set K1 rides none\nset K1 dead yes", "K4"),
        ("remove K1", "K4"),
        ("remove \"K4's Destrier\"", "K1"),
        ("set K4 rides none\nset K2 rides \"K4's Destrier\"", "K1"),
        ("set K4 weapons none\nremove K1", "K1"),
    ] {
        in_every_ruleset(4, |mut game| {
            play(&mut game, &format!("tournament\n{mishap}\nbout"));
            let bout = bracket(&game).bouts().next().unwrap().clone();
            let expected = (Some(winner.into()), Some(Decided::Forfeit), None);
            assert_eq!((bout.winner, bout.decided, bout.score), expected, "{mishap}");
        });
    }
}

#[test]
fn every_bout_is_saved_and_can_be_undone() {
    in_every_ruleset(5, |mut game| {
        let seen =
            |game: &Game| (snapshot(game), game.fight().bracket().as_ref().map(bracket_json));
        let mut history = vec![seen(&game)];
        for command in
            ["tournament", "bout", "note a pause", "bout", "bout", "bout", "tournament off"]
        {
            play(&mut game, command);
            history.push(seen(&game));
        }
        let mut reopened = seeded(9).bytes("saved", game.bytes()).unwrap().game;
        for earlier in history.iter().rev() {
            assert_eq!(seen(&reopened), *earlier);
            run(&mut reopened, "undo");
        }
        play(&mut reopened, "redo\nredo");
        assert_eq!(seen(&reopened), history[2]);
    });
}

#[test]
fn the_chances_follow_the_bracket_whatever_the_threads() {
    in_every_ruleset(3, |mut game| {
        let before = chances(&game, 2000, 1);
        assert_eq!(before, chances(&game, 2000, 3));
        for (rider, fair) in [("K1", 0.5), ("K2", 0.25), ("K3", 0.25)] {
            assert!((before[rider].as_f64().unwrap() - fair).abs() < 0.04, "{before}");
        }
        play(&mut game, "tournament\nbout to K3\nset K1 weapons none");
        assert_eq!(chances(&game, 50, 1), json!({ "K3": 1.0, "K1": 0.0, "K2": 0.0 }));
    });
}

/// With the dice of a seed in each, the favourite's share of played tournaments is near his chance.
#[test]
fn the_chances_are_those_of_play() {
    for book in books() {
        let mut game = lists(book.name, 3, 0);
        play(&mut game, "set K1 melee 0\nset K2 melee 0\nset K3 melee 5\ntournament passes 1");
        let chance = chances(&game, 3000, 0)["K3"].as_f64().unwrap();
        let won = |seed: &u64| {
            game.reseed(*seed);
            play(&mut game, "bout\nbout");
            let has_won = bracket(&game).champion() == Some("K3");
            play(&mut game, "undo\nundo");
            has_won
        };
        let share = seeds(150).filter(won).count() as f64 / seeds(150).count() as f64;
        assert!(chance > 0.35 && (share - chance).abs() < 0.12, "{share} against {chance}");
    }
}
