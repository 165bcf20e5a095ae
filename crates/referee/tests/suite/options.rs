//! `set option`, and random play with all that goes on around a fight.

use destrier_engine::SourceText;
use destrier_engine::command::why_fixed;
use destrier_engine::forms::{Key, Shape};
use destrier_referee::{Exactness, Game, Trials, books};
use serde_json::json;

use crate::random_play::step;
use crate::random_player::RandomPlayer;
use crate::tournament::lists;
use crate::{example, play, run, seeded, seeds, snapshot, study};

fn reopened(game: &Game) -> Game {
    seeded(1).bytes("saved", game.bytes()).unwrap().game
}

fn exported(game: &Game) -> Game {
    seeded(1).text(&SourceText::new("next.toml", game.export())).unwrap().game
}

#[test]
fn every_option_can_be_set_undone_reopened_and_exported() {
    for book in books() {
        let mut game = lists(book.name, 2, 1);
        for key in book.forms.options().keys().filter(|key| why_fixed(key).is_none()) {
            let before = game.fight().options();
            let text = match key.shape {
                Shape::Flag => {
                    if before.get(key.name) == Some(&json!(true)) {
                        "no"
                    } else {
                        "yes"
                    }
                }
                Shape::Word(words) => words[1],
                Shape::Ranks(..) => "red 2, blue 1",
                _ => "3",
            };
            play(&mut game, &format!("set option {} {text}", key.name));
            let after = game.fight().options();
            assert_ne!(after, before);
            assert_eq!(Key::spelled(&after[key.name]), text);
            assert_eq!(reopened(&game).fight().options(), after);
            assert_eq!(exported(&game).fight().options(), after);
            play(&mut game, "undo");
            assert_eq!(game.fight().options(), before);
            play(&mut game, "redo");
        }
    }
}

#[test]
fn odds_and_simulation_are_those_of_a_file_with_that_option() {
    let joust = SourceText::new("script", "joust Isaude Gervase passes 1");
    let found = |game: &Game| {
        let odds = study(game).odds(&joust, Exactness::DEFAULT).unwrap();
        let fights = study(game).simulate(None, Trials::new(40, Some(1))).unwrap();
        format!("{:?} {:?}", odds.creatures, fights.creatures)
    };
    let mut game = example("joust", 1);
    let before = found(&game);
    let script = "set option universe_charge_damage 9";
    let within = SourceText::new("script", format!("{script}\n{}", joust.text));
    let within = study(&game).odds(&within, Exactness::DEFAULT).unwrap().creatures;
    play(&mut game, script);
    assert_ne!(found(&game), before);
    assert_eq!(found(&game), found(&exported(&game)));
    assert!(found(&game).starts_with(&format!("{within:?}")));
}

#[test]
fn the_state_follows_an_option_that_bears_on_it() {
    let mut game = example("marta", 1);
    let conditions = |game: &Game| game.fight().state()["Spearman"]["conditions"].clone();
    play(&mut game, "set Spearman wound_points 9\nset Spearman wounds 9\nset option out_at exceed");
    assert_eq!(conditions(&game), json!([]));
    play(&mut game, "set option out_at reach");
    assert_eq!(conditions(&game), json!(["out"]));

    let points = |game: &Game| game.fight().options().get("story_points").cloned();
    play(&mut game, "set option story_points riders 2, foot 1\nMarta spend story point");
    assert_eq!(points(&reopened(&game)), Some(json!({ "riders": 1, "foot": 2 })));
    play(&mut game, "set option story_points riders 2, foot 1");
    assert_eq!(points(&game), Some(json!({ "riders": 2, "foot": 1 })));

    let mut next = exported(&game);
    play(&mut next, "set option story_points none");
    assert_eq!(points(&reopened(&next)), Some(json!({})));
    assert!(exported(&next).fight().table_facts().is_empty());
}

#[test]
fn what_cant_be_set_is_refused_with_the_reason() {
    let mut game = example("marta", 1);
    for (rest, why) in [
        ("house_rules Adversary", "house rules go into every fighter's stat block"),
        ("spendng full", "did you mean `spending`"),
        ("spending lavish", "chapter or full"),
        ("story_points riders 2", "needs two sides"),
        ("story_points riders 2, fot 1", "no side is called `fot`"),
    ] {
        let error = run(&mut game, &format!("set option {rest}")).error.unwrap().to_string();
        assert!(error.contains(why), "{error}");
    }
    play(&mut game, "set Marta name Option\nset Option wounds 2\nset option spending full");
    assert_eq!(game.fight().state()["Option"]["wounds"], 2);
    assert_eq!(game.fight().options()["spending"], "full");
}

#[test]
fn random_play_with_rests_options_and_tournaments_undoes_and_reopens_exactly() {
    let seen = |game: &Game| {
        (snapshot(game), game.fight().options(), format!("{:?}", game.fight().bracket()))
    };
    for book in books() {
        let mut bouts = 0;
        for seed in seeds(2) {
            let (mut game, mut player) = (lists(book.name, 6, seed), RandomPlayer::new(seed));
            for _ in 0..100 {
                if game.open().is_some() || player.one_in(2) {
                    step(&mut game, &mut player);
                    continue;
                }
                let (before, command) = (seen(&game), player.around_a_fight(&game));
                println!("{command}");
                if let Some(error) = run(&mut game, &command).error {
                    assert!(!error.to_string().contains("impossible state"), "{error}");
                    assert_eq!(seen(&game), before);
                    continue;
                }
                let after = seen(&game);
                play(&mut game, "undo");
                assert_eq!(seen(&game), before);
                play(&mut game, "redo");
                assert_eq!(seen(&game), after);
            }
            assert_eq!(seen(&reopened(&game)), seen(&game));
            bouts += game.accounts().filter(|account| account.verb == "bout").count();
        }
        assert!(bouts > 5, "random play rode only {bouts} bouts");
    }
}
