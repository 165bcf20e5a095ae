//! `auto`, standing orders, and what the search is good for.

use destrier_engine::{SourceText, TacticsKind};
use destrier_referee::{Game, Trials, Weighing, examples};

use crate::random_player::RandomPlayer;
use crate::{ask, example, play, random_traits, run, seeded, seeds, study};

fn sides(game: &Game) -> Vec<String> {
    let mut sides: Vec<_> = study(game).groups().into_iter().map(|group| group.side).collect();
    sides.sort();
    sides.dedup();
    sides
}

fn commands(game: &mut Game, script: &str) -> Vec<String> {
    let played = run(game, script);
    assert!(played.error.is_none(), "{script}: {:?}", played.error);
    played.steps.into_iter().map(|step| step.command).collect()
}

fn asking(game: &mut Game, script: &str) {
    assert!(ask(game, script).error.is_none(), "{script}");
}

#[track_caller]
fn assert_nobody_both_acts_and_holds_off(game: &Game) {
    let steps: Vec<_> = game.accounts().collect();
    for pair in steps.windows(2).filter(|pair| pair[0].who == pair[1].who) {
        assert!(
            pair.iter().all(|step| step.verb != "pass"),
            "{}; {}",
            pair[0].command,
            pair[1].command
        );
    }
}

#[test]
fn a_turn_whose_start_brings_something_still_has_no_empty_step() {
    for tactics in ["quick", "best"] {
        let mut game = example("border-patrol", 1);
        play(&mut game, "give Gaunt Marked for 2 rounds\nset Red Hask criticals 15");
        let played = commands(&mut game, &format!("auto raiders {tactics}"));
        assert!(played.iter().any(|command| command.starts_with("Gaunt")), "{played:?}");
        assert_nobody_both_acts_and_holds_off(&game);
    }
}

#[test]
fn auto_plays_only_what_is_allowed_and_is_undone_exactly() {
    for (index, (_, start)) in examples().enumerate() {
        for seed in seeds(2).map(|seed| seed * 100 + index as u64) {
            let (mut game, mut player) =
                (random_traits::game(start.name, seed), RandomPlayer::new(seed));
            for turn in 0..8 {
                let command = player.command(&game);
                run(&mut game, &format!("{command}\ncancel"));
                let Some(side) = player.0.pick(&sides(&game)).cloned() else { break };
                let (before, steps) = (game.fight().state(), game.accounts().len());
                let tactics = if turn == 1 && seed < 100 { "best" } else { "quick" };
                let played = run(&mut game, &format!("auto \"{side}\" {tactics}"));
                if played.error.is_some() {
                    assert_eq!((game.fight().state(), game.accounts().len()), (before, steps));
                    run(&mut game, "next");
                    continue;
                }
                let (after, open) = (game.fight().state(), game.open().cloned());
                play(&mut game, "undo");
                assert_eq!(
                    (game.fight().state(), game.accounts().len(), game.open()),
                    (before, steps, None)
                );
                // The commands are ordinary ones: typed by hand, the first is taken too.
                if let Some(first) = played.steps.first() {
                    assert!(!first.command.starts_with("force"), "{}", first.command);
                    let mut copy = seeded(seed).bytes("copy", game.bytes()).unwrap().game;
                    assert!(
                        run(&mut copy, &first.commands()[0]).error.is_none(),
                        "{}",
                        first.command
                    );
                }
                play(&mut game, "redo");
                assert_eq!((game.fight().state(), game.open().cloned()), (after, open));
                run(&mut game, "cancel");
            }
        }
    }
}

#[test]
fn with_every_side_on_auto_a_fight_ends() {
    for (_, start) in examples() {
        let mut game = example(start.name, 3);
        play(&mut game, "initiative");
        while let [_, _, ..] = &sides(&game)[..] {
            assert!(game.round() < 60, "{}", start.name);
            let mut autos = sides(&game).into_iter().map(|side| format!("auto \"{side}\" quick"));
            if autos.all(|auto| run(&mut game, &auto).error.is_some()) {
                play(&mut game, "next");
            }
            while game.open().is_some() {
                play(&mut game, "answer 0");
            }
        }
        let warnings: Vec<_> =
            game.accounts().flat_map(|account| account.warnings.texts()).collect();
        assert!(warnings.is_empty(), "{}: {warnings:?}", start.name);
        assert_nobody_both_acts_and_holds_off(&game);
    }
}

#[test]
fn auto_stops_only_for_anothers_question_and_goes_on_after_it_even_when_reopened() {
    let mut game = example("night-ambush", 1);
    let before = game.fight().state();
    asking(&mut game, "auto vampires quick");
    let mut asked = 0;
    while let Some(open) = game.open() {
        assert_eq!(game.fight().side_of(&open.pending.check.who).as_deref(), Some("escort"));
        game = seeded(1).bytes("saved", game.bytes()).unwrap().game;
        asking(&mut game, "roll");
        asked += 1;
    }
    let waiting = game.fight().cards().into_iter().filter(|card| !card.details.had_turn);
    assert!(
        asked > 0
            && waiting
                .filter_map(|card| card.side.filter(|_| card.on.is_some()))
                .all(|side| side == "escort")
    );
    play(&mut game, "undo");
    assert_eq!((game.fight().state(), game.accounts().len()), (before, 0));
}

#[test]
fn a_side_that_is_left_to_the_program_answers_in_anothers_turn() {
    let mut game = example("marta", 1);
    game.leave_to_the_computer([("Foot".to_owned(), TacticsKind::Quick)]);
    asking(&mut game, "Marta charge Spearman");
    let open = game.open().unwrap();
    assert_eq!((&*open.so_far.checks[0].who, &*open.pending.check.who), ("Spearman", "Marta"));
}

#[test]
fn auto_says_why_it_has_nothing_to_do() {
    let mut game = example("marta", 1);
    play(&mut game, "Marta pass\nSpearman pass");
    for (command, why) in [
        ("Marta auto", "nothing more"),
        ("Ember auto", "mount"),
        ("auto rider", "riders"),
        ("force Marta auto", "forced"),
    ] {
        let error = run(&mut game, command).error.unwrap().to_string();
        assert!(error.contains(why), "{command}: {error}");
    }
}

#[test]
fn standing_orders_are_kept() {
    for (name, who, foe, far) in [
        ("pike-block", "Isaude", "Crossbowman", "Pikes"),
        ("night-ambush", "Radu", "Guard 2", "Hamon"),
    ] {
        for tactics in ["quick", "best"] {
            let under = |orders: &str| {
                let mut game = example(name, 1);
                play(&mut game, &orders.replace("set", &format!("set {who}")));
                let done = commands(&mut game, &format!("{who} auto {tactics}")).join("; ");
                (done, game.fight().state())
            };
            let start = example(name, 1).fight().state();
            assert!(under(&format!("set target {foe}")).0.contains(foe));
            assert_eq!(under("set order hold").1[who]["at"], start[who]["at"]);
            let (done, _) = under(&format!("set order keep distance\nset target {far}"));
            assert!(!done.contains("toward") && !done.contains("charge"), "{done}");
            assert!(!under("set flees yes").0.contains("move away"));
            let hurt = if name == "pike-block" { "set wounds 10" } else { "set lethal 4" };
            let (done, state) = under(&format!("set flees yes\n{hurt}"));
            assert!(!done.contains("toward") && !done.contains("charge"), "{done}");
            assert!(done.contains("escape") || state[who]["at"] != start[who]["at"], "{done}");
        }
    }
}

#[test]
fn a_target_must_be_a_foe_and_lapses_when_he_leaves() {
    let mut game = example("pike-block", 1);
    assert!(
        run(&mut game, "set Isaude target Osric")
            .error
            .unwrap()
            .to_string()
            .contains("isn't a foe")
    );
    play(&mut game, "set Isaude target Pikes\nremove Pikes");
    assert!(seeded(1).text(&SourceText::new("next", game.export())).is_ok());
}

#[test]
fn best_wins_more_and_plays_alike_on_any_number_of_threads() {
    let (study, tactics) =
        (study(&example("war-elephant", 1)), [(Some("foot".to_owned()), TacticsKind::Best)]);
    let fights = |threads, tactics, count| {
        let mut odds = study
            .simulate(None, Trials { threads, tactics, ..Trials::new(count, Some(1)) })
            .unwrap();
        odds.seconds = 0.0;
        odds.to_json()
    };
    let best = fights(2, &tactics, 4);
    assert_eq!(best, fights(1, &tactics, 4));
    assert!(
        best["winner"]["foot"].as_f64() >= Some(0.5)
            && fights(2, &[], 200)["winner"]["foot"].as_f64() < Some(0.2)
    );
}

#[test]
fn advice_ranks_by_the_chance_of_winning_and_says_why() {
    let advice =
        study(&example("steppe-archers", 1)).advise_ahead("Toghan", Weighing::FULL).unwrap();
    assert!(advice.plans.is_sorted_by(|one, other| one.wins >= other.wins));
    let (best, last) = (&advice.plans[0], advice.plans.last().unwrap());
    let (low, high) = best.wins_interval.unwrap();
    assert!(Some(low) < best.wins && best.wins < Some(high) && !last.level);
    assert!(!best.label.contains("Draw") && best.why.as_ref().unwrap().ends_with('.'), "{best:?}");
}

#[test]
fn a_sweep_starts_from_the_fight_as_it_stands() {
    let mut game = example("night-ambush", 1);
    let sweep = |game: &Game, vary| {
        study(game).sweep(vary, None, Trials::new(60, Some(1))).unwrap().json["results"].clone()
    };
    play(&mut game, "remove Radu\nadd Spearman as Levy side escort at 40 count 2");
    let results = sweep(&game, "Levy.count=1,4");
    let has = |row: usize, name| results[row]["creatures"].get(name).is_some();
    assert_eq!(
        [has(0, "Radu"), has(0, "Levy 1"), has(0, "Levy 2"), has(1, "Levy 4")],
        [false, true, false, true]
    );
    assert!(sweep(&game, "Levy.armour=0,1")[1]["winner"].is_object());
    play(&mut game, "end fight");
    assert!(
        study(&game).simulate(None, Trials::new(9, None)).unwrap_err().message.contains("over")
    );
}

#[test]
fn a_fight_is_made_fair_with_minions_or_with_copies() {
    for (name, side, foe) in [
        ("pike-block", "riders", "Pikes"),
        ("marta", "foot", "Marta"),
        ("night-ambush", "vampires", "Guard"),
    ] {
        let found = study(&example(name, 1))
            .make_fair(side, foe, 0.4, Trials::new(100, Some(1)))
            .unwrap()
            .findings;
        let results = found.json["results"].as_array().unwrap();
        let wins: Vec<_> =
            results.iter().map(|row| row["winner"][side].as_f64().unwrap()).collect();
        let (last, easy) = (wins.len() - 1, wins.iter().take_while(|wins| **wins >= 0.4).count());
        assert!(
            easy <= last
                && (easy == 0
                    || results[easy]["value"] == results[easy - 1]["value"].as_u64().unwrap() + 1),
            "{wins:?}"
        );
        assert!(
            found.sentences[0].contains(foe)
                && found.sentences.last().unwrap().contains("expect to lose")
        );
        assert_eq!(found.charts.len(), 1);
    }
}

#[test]
fn a_jousts_odds_say_who_wins_it() {
    for (name, joust) in [
        ("joust", "joust Isaude Gervase blunted passes 1"),
        ("tourney", "joust Isabeau Baldwin blunted passes 1"),
    ] {
        let (study, script) = (study(&example(name, 1)), SourceText::new("script", joust));
        let odds = |budget| {
            study
                .odds(
                    &script,
                    destrier_referee::Exactness {
                        budget,
                        trials: 3_000,
                        ..destrier_referee::Exactness::DEFAULT
                    },
                )
                .unwrap()
        };
        let (exact, sampled) = (odds(1_000_000), odds(10));
        assert!(exact.trials.is_none() && sampled.trials.is_some() && exact.joust.len() == 2);
        for ((_, exact), (_, sampled)) in exact.joust.iter().zip(&sampled.joust) {
            assert!(exact.value > 0.05 && (exact.value - sampled.value).abs() < 0.04);
        }
    }
}

#[test]
fn the_program_answers_the_roll_that_a_story_point_has_changed() {
    let parries = |seed, answer: &str| {
        let mut game = example("marta", seed);
        play(&mut game, "set option story_points riders 1, foot 1\nset Marta talents Parry 3");
        play(&mut game, "set Spearman at 0\nset Spearman engaged Marta\nset Spearman brawn 4");
        game.leave_to_the_computer([("riders".to_owned(), TacticsKind::Quick)]);
        let script = format!("Spearman attack Marta\n  Spearman attack: {answer}");
        let roll = run(&mut game, &script).steps.remove(0).checks.remove(0);
        let answers = game.answers_at(game.accounts().len() - 1).iter();
        let parry = answers.filter(|answer| answer.key == "Marta parry").map(|answer| &answer.text);
        (roll.result.unwrap(), parry.cloned().collect::<Vec<_>>())
    };
    let mut has_parried = false;
    for seed in 0..30 {
        let (result, rolled) = parries(seed, "[story point] roll");
        // Typed back in, these would count as a Success or a Failure once more.
        if result.contains("Triumph") || result.contains("Calamit") {
            continue;
        }
        assert_eq!(rolled, parries(seed, &result).1, "seed {seed}: {result}");
        has_parried |= rolled == ["yes"];
    }
    assert!(has_parried);
}
