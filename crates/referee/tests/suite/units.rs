//! Units, their orders and their morale, in every ruleset.

use destrier_engine::Point;
use destrier_engine::events::sum_up;
use destrier_engine::units::Formation;
use destrier_referee::{Game, Trials, books};
use serde_json::json;

use crate::{encounter, play, run, snapshot, study};

/// A knight of the catalogue against four levies with this `morale`, and their reeve.
fn battles(morale: u8) -> impl Iterator<Item = Game> {
    books().into_iter().map(move |book| {
        let kind = if book.forms.field().key("zones").is_ok() { "kind = 'elite'" } else { "" };
        let levy = format!("side = 'town'\nat = 2\nunit = 'Band'\nmorale = {morale}\n{kind}");
        let text = format!(
            "ruleset = '{}'\n[[fighter]]\nname = 'Odo'\nlike = 'Knight'\nside = 'castle'\n\
             [[fighter]]\nname = 'Levy'\nlike = 'Spearman'\ncount = 4\n{levy}\n\
             [[fighter]]\nname = 'Reeve'\nlike = 'Spearman'\ncount = 1\nleader = true\n{levy}",
            book.name
        );
        encounter(&text, 3)
    })
}

fn is_routed(game: &Game, name: &str) -> bool {
    game.fight().state()[name]["conditions"].as_array().unwrap().contains(&json!("routed"))
}

fn morale_tests(game: &Game) -> usize {
    game.accounts().filter(|step| step.verb == "morale").count()
}

fn refusal(game: &mut Game, script: &str) -> String {
    run(game, script).error.unwrap().to_string()
}

#[test]
fn copies_are_a_unit_with_the_name_of_their_entry() {
    for book in books() {
        let text = format!(
            "ruleset = '{}'\nfighter = [{{ name = 'Guard', like = 'Knight', side = 'a', count = 3 }}, \
             {{ name = 'Odo', like = 'Knight', side = 'b' }}]",
            book.name
        );
        let state = encounter(&text, 1).fight().state();
        assert_eq!(
            [&state["Guard 3"]["unit"], &state["Odo"]["unit"]],
            [&json!("Guard"), &json!(null)]
        );
    }
}

#[test]
fn an_order_is_for_all_of_a_unit_and_may_name_another() {
    for mut game in battles(5) {
        play(&mut game, "order Band hold Odo\norder Odo charge Band");
        let orders =
            |name| game.fight().cards().into_iter().find(|card| card.name == name).unwrap().orders;
        assert_eq!(orders("Levy 4"), ["hold", "go for Odo"]);
        assert_eq!(orders("Odo"), ["charge", "go for Band"]);
        assert!(refusal(&mut game, "order Band charge Reeve").contains("isn't a foe of"));
        play(&mut game, "set Reeve unit none");
        assert_eq!(game.fight().state()["Reeve"]["unit"], json!(null));
        play(&mut game, "order Band fight freely");
        assert!(
            game.fight().cards().iter().all(|card| card.unit.is_none() || card.orders.is_empty())
        );
    }
}

#[test]
fn auto_plays_a_unit_as_one_step_to_undo() {
    for mut game in battles(5) {
        let before = game.fight().state();
        play(&mut game, "auto Band");
        let waiting = game.fight().cards().into_iter().filter(|card| !card.details.had_turn);
        assert!(waiting.into_iter().all(|card| card.unit.is_none()));
        assert!(sum_up(&game.latest()).starts_with("Band "), "{}", sum_up(&game.latest()));
        play(&mut game, "undo");
        assert_eq!(game.fight().state(), before);
    }
}

#[test]
fn morale_is_tested_once_for_the_leader_and_once_for_half_but_only_by_the_program() {
    for mut game in battles(10) {
        play(&mut game, "damage Reeve 40\n\"Levy 1\" pass\nnext");
        assert_eq!(morale_tests(&game), 0);
        play(
            &mut game,
            "order Band hold\nauto Band\nnext\nauto Band\nnext\ndamage \"Levy 1\" 40\nauto Band\nnext",
        );
        assert_eq!(morale_tests(&game), 1, "two of five are fewer than half");
        play(&mut game, "damage \"Levy 2\" 40\nauto Band\nnext\nauto Band");
        assert_eq!(morale_tests(&game), 2);
        assert!(!is_routed(&game, "Levy 3"));
    }
}

#[test]
fn a_unit_breaks_on_more_than_its_morale_and_an_order_rallies_it() {
    for mut game in battles(5) {
        play(&mut game, "morale Band\n  \"Levy 1\" morale: 5");
        assert!(!is_routed(&game, "Reeve"));
        play(&mut game, "morale Band\n  \"Levy 1\" morale: 6");
        assert!(is_routed(&game, "Reeve"));
        assert_eq!(game.fight().chases(&|_| true)[0].pursuers[0].name, "Odo");
        assert_eq!(encounter(&game.export(), 1).fight().state(), game.fight().state());
        play(&mut game, "order Band hold");
        assert!(!is_routed(&game, "Reeve"));
        assert!(refusal(&mut game, "set Odo morale none\nmorale Odo").contains("has no morale"));
    }
}

#[test]
fn a_simulation_has_units_break_as_play_does() {
    for (mut brittle, mut steady) in battles(1).zip(battles(10)) {
        let fled = |game: &mut Game| {
            play(game, "damage Reeve 40");
            let odds = study(game).simulate(None, Trials::new(100, Some(1))).unwrap().to_json();
            odds["losses"]["town"]["fled"]["mean"].as_f64().unwrap()
        };
        assert!(fled(&mut brittle) > 1.0);
        assert_eq!(fled(&mut steady), 0.0);
    }
}

#[test]
fn reinforcements_are_unhurt_copies_in_the_same_unit() {
    for mut game in battles(5) {
        play(&mut game, "damage \"Levy 4\" 40\nreinforce \"Levy 4\" 2");
        let state = game.fight().state();
        assert_eq!(
            (&state["Levy 6"]["unit"], &state["Levy 6"]["wounds"]),
            (&json!("Band"), &json!(0))
        );
        assert_eq!(state["Levy 5"]["at"], state["Levy 4"]["at"]);
    }
}

#[test]
fn a_pause_changes_nothing_that_auto_does() {
    for (mut whole, mut pausing) in battles(5).zip(battles(5)) {
        let script = "reinforce \"Levy 1\" 55\nauto Band\nnote done";
        play(&mut whole, script);
        pausing.pause_long_autos();
        let paused = run(&mut pausing, script);
        assert_eq!(
            pausing.paused_auto().map(|so_far| (so_far.played, so_far.total)),
            Some((48, 60))
        );
        let text = destrier_engine::SourceText::new("script", script);
        assert!(pausing.run_on(&text, Default::default(), paused).paused_after.is_none());
        assert_eq!(snapshot(&pausing), snapshot(&whole));
    }
}

#[test]
fn a_formation_gives_everyone_a_place_of_their_own_whichever_way_it_faces() {
    let foes = [(9, 0), (0, -9), (9, 9), (-9, 4), (0, 0)].map(|(x, y)| Point::new(x, y));
    for (formation, foe) in Formation::ALL.into_iter().flat_map(|each| foes.map(|foe| (each, foe)))
    {
        for count in 1..40 {
            let mut places = formation.places(count, Point::default(), foe);
            places.sort_unstable();
            places.dedup();
            assert_eq!(places.len(), count, "{formation:?} toward {foe}");
        }
    }
    let line = Formation::Line.places(3, Point::new(10, 0), Point::new(0, 0));
    assert_eq!(line, [-2, 0, 2].map(|y| Point::new(10, y)));
    let wedge = Formation::Wedge.places(4, Point::default(), Point::new(50, 0));
    assert_eq!(wedge, [(1, 0), (-1, 2), (-1, 0), (-1, -2)].map(|(x, y)| Point::new(x, y)));
}
