//! Exact odds against their own shortcuts and against simulation.

use std::sync::Arc;

use destrier_engine::{Example, SourceText};
use destrier_referee::{Exactness, Findings, Game, Trials, examples};
use serde_json::{Value, json};

use crate::random_player::RandomPlayer;
use crate::study;
use crate::{example, play, run, seeded, seeds};

const REPEAT: Exactness = Exactness { repeat: true, ..Exactness::DEFAULT };

fn script(text: &str) -> Arc<SourceText> {
    SourceText::new("script", text)
}

fn odds(game: &Game, text: &str, exactness: Exactness) -> Value {
    study(game).odds(&script(text), exactness).unwrap_or_else(|error| panic!("{error}")).to_json()
}

/// Every chance in a document, by its path.
fn chances(odds: &Value) -> Vec<(String, f64)> {
    fn gather(path: String, value: &Value, into: &mut Vec<(String, f64)>) {
        match value.as_object() {
            Some(object) => {
                object.iter().for_each(|(key, value)| gather(format!("{path}/{key}"), value, into))
            }
            None => into.extend(value.as_f64().map(|chance| (path, chance))),
        }
    }
    let mut all = Vec::new();
    ["creatures", "winner"]
        .into_iter()
        .for_each(|key| gather(format!("/{key}"), &odds[key], &mut all));
    all
}

#[track_caller]
fn assert_agree(one: &Value, other: &Value, within: impl Fn(f64) -> f64) {
    for (one, other) in [(one, other), (other, one)] {
        for (path, chance) in chances(one) {
            let theirs = other.pointer(&path).and_then(Value::as_f64).unwrap_or(0.0);
            assert!(
                (chance - theirs).abs() <= within((chance + theirs) / 2.0),
                "{path}: {chance} and {theirs}"
            );
        }
    }
}

/// Five standard errors, and a little for rare outcomes.
fn sampling_error(trials: u64) -> impl Fn(f64) -> f64 {
    move |chance| 5.0 * (chance * (1.0 - chance) / trials as f64).sqrt() + 4.0 / trials as f64
}

/// Each example after some random play, with an attack that is legal there.
fn random_attacks(count: u64) -> Vec<(Game, String)> {
    let mut attacks = Vec::new();
    for (index, (_, start)) in examples().enumerate() {
        for seed in seeds(count).map(|seed| seed * 100 + index as u64) {
            let (mut game, mut player) =
                (crate::random_traits::game(start.name, seed), RandomPlayer::new(seed));
            for _ in 0..player.0.below(20) {
                let command = player.command(&game);
                run(&mut game, &format!("{command}\ncancel"));
            }
            play(&mut game, "next");
            let attack = player.attack(&game).map(|commands| commands.join("\n"));
            println!("{} with seed {seed}: {attack:?}", start.name);
            // A fall from the air has no odds until the GM has ruled on it.
            let needs_a_ruling = |attack: &String| {
                let odds = study(&game).odds(&script(attack), Exactness::DEFAULT);
                odds.is_err_and(|error| error.message.contains("a ruling that has no default"))
            };
            let attack = attack.filter(|attack| !needs_a_ruling(attack));
            attacks.extend(attack.map(|attack| (game, attack)));
        }
    }
    assert!(attacks.len() as u64 > count * 4);
    attacks
}

#[test]
fn distributions_sum_to_one_and_merging_changes_nothing() {
    let mut compared = 0;
    for (game, attack) in random_attacks(2) {
        let merged = odds(&game, &attack, Exactness::DEFAULT);
        for creature in merged["creatures"].as_object().unwrap().values() {
            let total: f64 =
                creature["wounds"].as_object().unwrap().values().filter_map(Value::as_f64).sum();
            assert!((total - 1.0).abs() < 1e-9, "{attack}: {creature}");
        }
        let unmerged = odds(
            &game,
            &attack,
            Exactness { shortcuts: false, budget: 4_000, trials: 2_000, ..Exactness::DEFAULT },
        );
        if unmerged["exact"] == true {
            assert_agree(&merged, &unmerged, |_| 1e-10);
            compared += 1;
        } else {
            assert_agree(&merged, &unmerged, sampling_error(unmerged["trials"].as_u64().unwrap()));
        }
    }
    assert!(compared >= 6, "only {compared} were small enough to compare");
}

#[test]
fn simulation_agrees_with_exact_odds() {
    let mut compared = 0;
    for (game, attack) in random_attacks(1) {
        // A budget of one state leaves only simulation.
        let simulated =
            odds(&game, &attack, Exactness { budget: 1, trials: 5_000, ..Exactness::DEFAULT });
        // An attack that can end in only one way fits even that.
        let Some(trials) = simulated["trials"].as_u64() else { continue };
        assert!(simulated["exact"] == false && simulated["intervals"]["creatures"].is_object());
        assert_agree(&odds(&game, &attack, Exactness::DEFAULT), &simulated, sampling_error(trials));
        compared += 1;
    }
    assert!(compared > 10, "{compared}");
}

#[test]
fn a_note_at_the_end_changes_no_odds() {
    let opening = |(_, start): (_, &Example)| {
        let mut game = example(start.name, 1);
        // A hero's Strain is no part of the odds, but anyone else takes it as Wounds.
        for card in game.fight().cards().iter().filter(|card| card.details.nature == "hero") {
            play(&mut game, &format!("set \"{}\" kind elite", card.name));
        }
        (game, start.opening.to_owned())
    };
    let openings = examples().filter(|(_, start)| !start.opening.starts_with("joust")).map(opening);
    let mut compared = 0;
    for (game, attack) in openings.chain(random_attacks(1)) {
        let [bare, noted] = [attack.clone(), format!("{attack}\nnote x")].map(|script| {
            odds(&game, &script, Exactness { budget: 60_000, trials: 1, ..Exactness::DEFAULT })
        });
        if bare["exact"] == true && noted["exact"] == true {
            assert_agree(&bare, &noted, |_| 1e-10);
            compared += 1;
        }
    }
    assert!(compared >= 15, "{compared}");
}

const DUELS: [(&str, &str); 2] = [
    (
        r#"ruleset = "stable"
        mount = [{ name = "Ember", like = "Light Warhorse" }]
        fighter = [
          { name = "Ann", side = "a", rides = "Ember", soak = 3, wound_points = 14, strain_points = 9, weapons = ["Sabre"] },
          { name = "Mob", side = "b", kind = "minion", count = 3, engaged = "Ann", skills = ["melee"], soak = 3, wound_points = 4, weapons = ["Short Spear"] },
        ]"#,
        "Ann stand\nAnn attack Mob\n  Ann spend: none\nMob attack Ann\n  Mob spend: unseat",
    ),
    (
        r#"ruleset = "dark-ages"
        mount = [{ name = "Bay", like = "Destrier" }]
        fighter = [
          { name = "Ann", side = "a", rides = "Bay", abilities = { melee = 2, ride = 4 }, weapons = ["Sword"] },
          { name = "Bob", side = "b", at = 2, abilities = { melee = 2 }, weapons = ["Spear"] },
        ]"#,
        "Ann stand\nAnn attack Bob\nBob attack Ann",
    ),
];

fn duel(index: usize) -> (Game, &'static str) {
    (seeded(1).text(&SourceText::new("duel.toml", DUELS[index].0)).unwrap().game, DUELS[index].1)
}

#[test]
fn whole_fights_agree_with_and_without_reuse_and_with_simulation() {
    for (game, round) in (0..DUELS.len()).map(duel) {
        let exact = odds(&game, round, REPEAT);
        let plain = odds(&game, round, Exactness { shortcuts: false, ..REPEAT });
        assert_eq!((&exact["exact"], &plain["exact"]), (&json!(true), &json!(true)));
        assert_agree(&exact, &plain, |_| 1e-10);
        let total: f64 =
            exact["winner"].as_object().unwrap().values().filter_map(Value::as_f64).sum();
        assert!((total - 1.0).abs() < 1e-10);
        let simulated =
            study(&game).simulate(Some(&script(round)), Trials::new(4_000, Some(1))).unwrap();
        assert_agree(&exact, &simulated.to_json(), sampling_error(4_000));
    }
}

/// Fails unless `script` ends in play, and with certainty in its odds, as `expected` says.
#[track_caller]
fn assert_ends(mut game: Game, script: &str, name: &str, expected: Value) {
    let fate = &odds(&game, script, Exactness::DEFAULT)["creatures"][name];
    assert_eq!(*fate, expected);
    play(&mut game, script);
    let state = &game.fight().state()[name];
    assert_eq!(fate["wounds"][state["wounds"].to_string()], 1.0);
    assert_eq!(state["conditions"], json!(["prone"]));
}

#[test]
fn an_injury_from_a_first_strike_costs_nothing_for_the_charge() {
    let (mut game, _) = duel(0);
    play(&mut game, "set Ann kind elite\nset Mob at 1");
    let script = "Ann charge Mob\n  Mob receive: rider\n  Mob attack: 2 successes 6 boons\n  Ann line: 1 success
        Mob spend: unseat, critical\n  Ann seat: 1 failure\n  Ann reflexes: 1 success\n  Mob critical: 93";
    assert_ends(
        game,
        script,
        "Ann",
        json!({ "wounds": { "6": 1.0 }, "conditions": { "prone": 1.0 } }),
    );
}

#[test]
fn each_pass_of_a_joust_takes_its_own_answer_to_spend() {
    let hit = "  Isaude attack: 2 successes 2 boons\n  Gervase attack: 1 failure";
    let script = format!(
        "set Gervase soak 30\njoust Isaude Gervase passes 2\n{hit}\n{hit}\n  Isaude spend: none
        Isaude spend: unseat\n  Gervase seat: 1 failure\n  Gervase reflexes: 1 success"
    );
    let unhorsed = json!({ "wounds": { "0": 1.0 }, "conditions": { "prone": 1.0 } });
    assert_ends(example("joust", 1), &script, "Gervase", unhorsed);
}

#[test]
fn fractions_are_exact() {
    let (game, _) = duel(1);
    // Four dice miss with no success (625 ways in 10,000), one cancelled (1,220) or two (150).
    let text = "Bob attack Bay\n  Bob damage: 1 success\n  Bay spooked: no";
    let exact = odds(&game, text, Exactness { fractions: true, ..Exactness::DEFAULT });
    assert_eq!(exact["creatures"]["Bay"]["wounds"], json!({ "0": "399/2000", "1": "1601/2000" }));
    let whole = odds(&game, "Ann attack Bob", Exactness { fractions: true, ..REPEAT });
    assert_eq!(whole["winner"], json!({ "a": "1/1", "b": "0/1", "none": "0/1" }));
}

#[test]
fn a_fight_that_cannot_end_has_no_winner() {
    let (game, _) = duel(0);
    assert_eq!(odds(&game, "Ann pass\nMob pass", REPEAT)["winner"]["none"], 1.0);
    // A fight in which Wounds grow for ever has no winner either.
    let endless = odds(&game, "damage Ember 5", REPEAT);
    assert_eq!(endless["exact"], true);
    assert!(endless["winner"]["none"].as_f64().unwrap() > 0.9);
}

#[test]
fn the_thousandth_round_is_the_last() {
    let (mut game, _) = duel(0);
    play(&mut game, "set Mob count 1\nset Mob wound_points 999\ndamage Mob 3");
    assert_eq!(odds(&game, "damage Mob 4", REPEAT)["winner"]["a"], 1.0);
    play(&mut game, "set Mob count 2\nset Mob wound_points 501");
    let stalled = odds(&game, "damage Mob 4", REPEAT);
    assert_eq!(
        (&stalled["winner"]["none"], &stalled["creatures"]["Mob"]["wounds"]),
        (&json!(1.0), &json!({ "1000": 1.0 }))
    );
}

#[test]
fn a_command_refused_on_every_branch_is_an_error_that_names_its_rule() {
    let (game, _) = duel(0);
    for exactness in [Exactness::DEFAULT, REPEAT] {
        let error = study(&game).odds(&script("Ann aim\nAnn stand"), exactness).unwrap_err();
        assert_eq!((error.line(), error.rule), (Some(2), Some("turn.maneuvers")));
    }
}

#[test]
fn a_mistyped_answer_is_an_error_rather_than_a_skipped_branch() {
    let (game, _) = duel(0);
    for answer in ["Mob attack: 1 sucess", "Ann seat: [+1 bon]", "Mob critical: 200"] {
        let (study, script) = (study(&game), script(&format!("Mob attack Ann\n  {answer}")));
        assert_eq!(
            study.odds(&script, Exactness::DEFAULT).unwrap_err().line(),
            Some(2),
            "{answer}"
        );
        assert_eq!(
            study.simulate(Some(&script), Trials::new(500, Some(1))).unwrap_err().line(),
            Some(2)
        );
    }
}

#[test]
fn a_script_may_add_and_change_creatures() {
    let (game, _) = duel(0);
    let odds = odds(
        &game,
        "add Mob as Late side b at 0\nset Late soak 0\ndamage Late 5\nremove Mob",
        Exactness::DEFAULT,
    );
    assert_eq!(odds["creatures"]["Late"]["wounds"], json!({ "5": 1.0 }));
}

#[test]
fn tactics_finish_every_example_alike_on_any_number_of_threads() {
    for (_, start) in examples() {
        let study = study(&example(start.name, 1));
        let [one, three] = [1, 3].map(|threads| {
            let mut json = study
                .simulate(None, Trials { threads, ..Trials::new(300, Some(5)) })
                .unwrap()
                .to_json();
            json["seconds"].take();
            json
        });
        assert_eq!(one, three);
        assert!(
            one["winner"]["none"].as_f64().unwrap() < 0.05,
            "{}: {}",
            start.name,
            one["winner"]
        );
    }
}

#[test]
fn a_sweep_shows_that_more_foes_win_more() {
    let (game, _) = duel(0);
    let swept = study(&game).sweep("Mob.count=1..9..4", None, Trials::new(400, Some(1))).unwrap();
    let wins: Vec<_> = swept.json["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["winner"]["b"].as_f64().unwrap())
        .collect();
    assert!(wins.len() == 3 && wins[0] + 0.1 < wins[1] && wins[1] <= wins[2], "{wins:?}");
    assert_eq!(swept.table[1][0], "1");
    assert!(
        study(&game)
            .sweep("Mob.cuont=1,2", None, Trials::new(1, None))
            .unwrap_err()
            .message
            .contains("`count`")
    );
}

#[test]
fn advice_has_the_same_figures_as_the_odds() {
    let game = example("marta", 1);
    let advice = study(&game).advise("marta", destrier_referee::Weighing::FULL).unwrap();
    assert!(advice.plans.is_sorted_by(|one, other| one.score >= other.score));
    let charge = advice.plans.iter().find(|plan| plan.commands[0].contains("charge")).unwrap();
    let exact = odds(&game, &charge.commands.join("; "), Exactness::DEFAULT);
    let wounds = exact["creatures"]["Spearman"]["wounds"].as_object().unwrap();
    let mean: f64 = wounds
        .iter()
        .map(|(wounds, chance)| wounds.parse::<f64>().unwrap() * chance.as_f64().unwrap())
        .sum();
    assert!((charge.gain.wounds - mean).abs() < 1e-9);
    assert!(charge.hit.unwrap() >= charge.gain.hurt - 1e-9 && charge.risk.unseated > 0.0);
}

#[test]
fn names_stay_text_in_pictures_and_sheets() {
    let (mut game, _) = duel(1);
    play(&mut game, "set Bob name =1+<b>");
    let findings = Findings::of(
        &study(&game).odds(&script("Ann attack \"=1+<b>\""), Exactness::DEFAULT).unwrap(),
    );
    assert!(findings.svg().contains("=1+&lt;b&gt;") && !findings.svg().contains("<b>"));
    assert!(findings.csv().lines().skip(1).all(|row| row.starts_with("'=1+<b>")));
}
