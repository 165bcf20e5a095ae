//! Those who have got away, in every ruleset.

use destrier_referee::{Findings, Trials, examples};
use serde_json::json;

use crate::{encounter, example, play, run, study};

/// The examples that open with a chase, each with its fugitive.
fn chases() -> Vec<(&'static str, String)> {
    let fugitive =
        |name| Some((name, example(name, 1).fight().chases(&|_| true).first()?.fugitive.clone()));
    let chases: Vec<_> = examples().filter_map(|(_, example)| fugitive(example.name)).collect();
    assert_eq!(chases.len(), destrier_referee::books().len(), "each ruleset has one");
    chases
}

#[test]
fn someone_who_has_fled_stays_on_the_roster_with_his_mount_and_can_be_brought_back() {
    for (name, fugitive) in chases() {
        let mut game = example(name, 1);
        let (before, pursuer) =
            (game.fight().state(), game.fight().chases(&|_| true)[0].pursuers[0].name.clone());
        play(&mut game, &format!("force \"{fugitive}\" escape"));
        let state = game.fight().state();
        let mount = state[&fugitive]["rides"].as_str().unwrap();
        assert_eq!(
            [&state[&fugitive]["conditions"], &state[mount]["conditions"]],
            [&json!(["fled"]); 2]
        );
        for command in
            [format!("\"{fugitive}\" pass"), format!("force \"{pursuer}\" attack \"{fugitive}\"")]
        {
            assert!(run(&mut game, &command).error.unwrap().to_string().contains("has fled"));
        }
        assert_eq!(encounter(&game.export(), 1).fight().state(), state);
        play(&mut game, &format!("set \"{fugitive}\" fled no"));
        assert_eq!(game.fight().state()[&fugitive], before[&fugitive]);
    }
}

#[test]
fn the_odds_of_a_chase_are_those_of_simulating_it_and_who_wins_leads_with_them() {
    for (name, fugitive) in chases() {
        let (game, trials) = (example(name, 1), Trials::new(1_000, Some(5)));
        let odds = study(&game).simulate(None, trials).unwrap();
        let fled = odds.to_json()["creatures"][&fugitive]["conditions"]["fled"].as_f64().unwrap();
        let chase =
            study(&game).chase_odds(&game.fight().chases(&|_| true), &|_| true).unwrap().remove(0);
        assert!(
            (0.25..0.75).contains(&fled) && (chase.gets_away - fled).abs() < 0.08,
            "{name}: {fled}, {chase:?}"
        );
        assert!(chase.closes.iter().any(|closes| *closes > 0.2), "{name}: {chase:?}");
        assert!(
            Findings::of(&odds).sentences[0]
                .starts_with(&format!("The chase: {fugitive} is caught"))
        );
    }
}

#[test]
fn a_fight_is_a_chase_only_while_a_whole_side_is_running() {
    for (name, fugitive) in chases() {
        // After one trial some side has always won nothing, which doesn't make it a chase.
        let odds = |game: &_| study(game).simulate(None, Trials::new(1, Some(5))).unwrap();
        let mut game = example(name, 1);
        let side = game.fight().side_of(&fugitive).unwrap();
        assert_eq!(odds(&game).running_sides, [side.as_str()]);
        play(&mut game, &format!("add Knight as Escort side {side}"));
        assert!(!odds(&game).is_a_chase());
    }
}
