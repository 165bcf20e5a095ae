//! Given every answer that a script got in play, its odds are that very outcome, with certainty.

use std::collections::HashSet;

use destrier_engine::SourceText;
use destrier_engine::forms::split_rating;
use destrier_engine::text::quoted;
use destrier_referee::{Exactness, Game, Study, examples};
use serde_json::{Map, Value, json};

use crate::random_player::RandomPlayer;
use crate::{ask, play, random_traits, seeds, study};

const COMMANDS: usize = 14;

/// Plays `command` with real dice and random choices. Gives its answers, unless it was refused.
fn record(
    game: &mut Game,
    player: &mut RandomPlayer,
    command: &str,
) -> Option<Vec<(String, String)>> {
    ask(game, command).error.is_none().then_some(())?;
    let (mut answers, mut tries) = (Vec::new(), 0..400);
    while let Some(open) = game.open() {
        let key = format!("{} {}", quoted(&open.pending.check.who), open.pending.check.check);
        let answer = player.typed_answer(&open.pending);
        if ask(game, &format!("answer {answer}")).error.is_none() {
            answers.push((key, answer));
        }
        // A rule can refuse in the middle of a chain.
        if game.open().is_some() && (tries.next().is_none() || answers.len() > 60) {
            play(game, "cancel");
            return None;
        }
    }
    Some(answers)
}

fn next_commands(game: &Game, player: &mut RandomPlayer) -> Vec<String> {
    let commands = match player.0.below(8) {
        0 => None,
        1 | 2 => Some(vec![player.command(game)]),
        3 | 4 => player.attack(game),
        5 | 6 => player.attack(game).map(|plan| vec![plan.join("; ")]),
        // A step leaves out a second blow that the first has made pointless or impossible.
        _ => player.attack(game).map(|plan| {
            let (again, force) = (&plan[plan.len() - 1], player.pick(&["", "force "]));
            vec![format!("{}; {force}{again}", plan.join("; "))]
        }),
    };
    // Odds go by the names that a script starts with, and by who is there.
    let given = game.fight().cards().into_iter().flat_map(|card| card.given);
    let mut unknown: Vec<_> = given.map(|given| split_rating(&given.name).0.to_owned()).collect();
    unknown.extend([" name ", "remove ", "reinforce "].map(String::from));
    let keeps_the_cast = |command: &String| !unknown.iter().any(|word| command.contains(word));
    commands
        .filter(|commands| commands.iter().all(keeps_the_cast))
        .unwrap_or(vec!["next".to_owned()])
}

/// Its passes ask the same keys again and again.
fn joust(game: &Game, player: &mut RandomPlayer) -> String {
    let riders = game.fight().cards().into_iter().filter(|card| card.on.is_some());
    let riders: Vec<_> = riders.map(|card| quoted(&card.name).into_owned()).collect();
    format!(
        "force joust {} {} passes 5 {}",
        player.pick(&riders),
        player.pick(&riders),
        player.pick(&["", "blunted"])
    )
}

#[track_caller]
fn assert_certain(start: &Study, script: &str, game: &Game) {
    for shortcuts in [true, false] {
        let odds = start.odds(
            &SourceText::new("script", script),
            Exactness { shortcuts, ..Exactness::DEFAULT },
        );
        let odds = odds.unwrap_or_else(|error| panic!("{error}\n{script}")).to_json();
        for (name, state) in game.fight().state() {
            let certain =
                |key: &Value| (key.as_str().map_or(key.to_string(), String::from), json!(1.0));
            let conditions: Map<_, _> =
                state["conditions"].as_array().unwrap().iter().map(certain).collect();
            let played = json!({ "wounds": Map::from_iter([certain(&state["wounds"])]), "conditions": conditions });
            assert_eq!(odds["creatures"][&name], played, "{name} after\n{script}");
        }
    }
}

#[test]
fn the_odds_of_a_recorded_script_are_its_outcome() {
    let (mut repeated_keys, mut left_out, mut topics) = (0, 0, HashSet::new());
    for (index, (book, start)) in examples().enumerate() {
        for seed in seeds(4).map(|seed| seed * 100 + index as u64) {
            println!("{} with seed {seed}", start.name);
            let (mut game, mut player) =
                (random_traits::game(start.name, seed), RandomPlayer::new(seed));
            let (start, mut script) = (study(&game), String::new());
            let mut check =
                |game: &mut Game, player: &mut RandomPlayer, script: &str, command: &str| {
                    let answers = record(game, player, command)?;
                    let mut script = format!("{script}{command}\n");
                    for (nth, (key, answer)) in answers.iter().enumerate() {
                        script += &format!("  {key}: {answer}\n");
                        topics.insert((book.name, key.rsplit(' ').next().unwrap().to_owned()));
                        repeated_keys +=
                            usize::from(answers[..nth].iter().any(|(other, _)| other == key));
                    }
                    let warnings = game.accounts().next_back()?.warnings.texts();
                    left_out += warnings.iter().filter(|text| text.contains("was skipped")).count();
                    assert_certain(&start, &script, game);
                    Some(script)
                };
            for _ in 0..COMMANDS {
                let joust = joust(&game, &mut player);
                if check(&mut game, &mut player, &script, &joust).is_some() {
                    play(&mut game, "undo");
                }
                for command in next_commands(&game, &mut player) {
                    script = check(&mut game, &mut player, &script, &command).unwrap_or(script);
                }
            }
        }
    }
    assert!(repeated_keys > 50 && left_out > 2, "{repeated_keys}, {left_out}");
    assert!(topics.len() > 20 && topics.contains(&("stable", "critical".to_owned())), "{topics:?}");
}
