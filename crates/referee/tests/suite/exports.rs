//! Whatever is written opens with no data folder, as the state that it was written from.

use std::path::Path;

use destrier_encounter::Draft;
use destrier_engine::forms::{Kind, Values, name_of};
use destrier_engine::view::{Card, Details, TraitView};
use destrier_engine::{Rulebook, SourceText};
use destrier_referee::{Game, Home, Opening, books};
use destrier_session::{MemoryStore, Store};
use serde_json::json;

use crate::random_play::{for_each_game, step};
use crate::{example, play, seeded, snapshot};

/// Returns what an export should carry: everyone's stats and state, apart from what belongs to one
/// turn.
fn lasting(game: &Game) -> Vec<(String, Kind, Values)> {
    let entries = game.fight().entries().into_iter().filter(|(kind, _)| !kind.is_rule());
    let mut lasting: Vec<_> = entries
        .map(|(kind, values)| {
            let mut values = game.fight().book().forms.of(kind).trimmed(&values);
            // Any member of a knot may be the one that the others name.
            values.shift_remove("engaged");
            (name_of(&values).to_owned(), kind, values)
        })
        .collect();
    lasting.sort_by_key(|(name, kind, _)| (name.clone(), *kind as u8));
    lasting
}

/// Who stands with whom, as the field shows it.
fn knots(game: &Game) -> Vec<Vec<String>> {
    let groups = game.fight().map().places.into_iter().flat_map(|place| place.groups);
    let mut knots: Vec<Vec<_>> =
        groups.map(|group| group.into_iter().map(|piece| piece.name).collect()).collect();
    knots.iter_mut().for_each(|knot| knot.sort());
    knots.sort();
    knots
}

/// Everyone as `run --json` and their cards show them, which owes nothing to the code that exports.
/// An export begins a new fight, so what is left of this round's turns is passed over.
fn reported(game: &Game) -> Values {
    let mut state = game.fight().state();
    for Card { name, given, details, .. } in game.fight().cards() {
        let Details { nature, meters, mut facts, mut notes, .. } = details;
        facts.retain(|fact| fact.key.is_some());
        notes.retain(|note| !note.starts_with("Acts last") && !note.contains("strike at a charge"));
        let given = given.iter().filter(|given| !given.lasts.contains("ally"));
        let mut given: Vec<_> = given.map(TraitView::label).collect();
        given.sort();
        state[&name]["card"] = json!([nature, meters, facts, notes, given]);
    }
    state
}

#[track_caller]
fn exported(game: &Game) -> Game {
    let file = game.export();
    let next = seeded(1).text(&SourceText::new("next.toml", &file));
    let next = next.unwrap_or_else(|error| panic!("{error}\n{file}")).game;
    for (read, written) in lasting(&next).into_iter().zip(lasting(game)) {
        assert_eq!(read, written, "{file}");
    }
    assert_eq!((lasting(&next).len(), knots(&next)), (lasting(game).len(), knots(game)), "{file}");
    let read = reported(&next);
    for (name, creature) in reported(game) {
        assert_eq!(read[&name], creature, "{name} in\n{file}");
    }
    next
}

/// A data folder whose catalogue stands in place of every embedded weapon, with other figures.
fn stocked(book: &'static Rulebook, damage: u32) -> Home {
    let embedded = Home::default().catalogue(book).unwrap();
    let altered = embedded.entries(Kind::Weapon).map(|weapon| {
        let mut values = weapon.values.clone();
        values.insert("damage".to_owned(), damage.into());
        (Kind::Weapon, values)
    });
    let text = Draft { entries: altered.collect(), ..Draft::new(book) }.to_toml();
    let store = MemoryStore::default();
    store.replace(Path::new("/data/own.toml"), text.as_bytes()).unwrap();
    Home::new(store, Some("/data".into()))
}

#[test]
fn an_export_and_a_saved_fight_stand_alone() {
    for_each_game(2, |name, seed, mut player| {
        let mut game = crate::random_traits::game(name, seed);
        let book = game.fight().book();
        for damage in 1..=6 {
            game.update_catalogue(stocked(book, damage).catalogue(book).unwrap());
            (0..20).for_each(|_| drop(step(&mut game, &mut player)));
            if game.fight().cards().iter().any(|card| card.kind == Kind::Fighter) {
                exported(&game);
            }
        }
        assert_eq!(
            snapshot(&seeded(seed).bytes("saved", game.bytes()).unwrap().game),
            snapshot(&game)
        );
    });
}

#[test]
fn any_state_of_random_play_exports_and_loads_as_the_same_state() {
    for_each_game(2, |name, seed, mut player| {
        let mut game = crate::random_traits::game(name, seed);
        for _ in 0..25 {
            (0..6).for_each(|_| drop(step(&mut game, &mut player)));
            if game.fight().cards().iter().any(|card| card.kind == Kind::Fighter) {
                exported(&game);
            }
        }
    });
}

#[test]
fn states_that_random_play_seldom_reaches_are_exported_too() {
    let axes =
        "set Brannoc weapons Throwing Axe, Throwing Axe, Maul\nset Brannoc holds Throwing Axe";
    for (name, script) in [
        ("green-knight", "set Dobbin gait galloping"),
        ("night-ambush", "set Radu torpor yes\nforce Radu mend 1"),
        ("marta", "set Ember gait charging\nset Ember resting yes\nMarta aim"),
        ("pike-block", "set Pikes dead yes\ndamage Pikes 12"),
        ("marta", "set Spearman criticals 145\nnext"),
        ("marta", "set Spearman criticals 17, 22, 32, 37\nset Spearman fresh_criticals 17, 22, 32"),
        ("marta", "set Ember panicked yes\nset Ember cause Spearman"),
        (
            "marta",
            "set Spearman weapons Crossbow\nset Spearman loaded no\nset Spearman reloads_done 1",
        ),
        ("border-patrol", "set Tamsin luck 0"),
        ("border-patrol", &format!("{axes}\nset Brannoc loaded no")),
        ("border-patrol", &format!("{axes}\nset Brannoc unloaded Throwing Axe")),
        ("border-patrol", &format!("{axes}\nset Brannoc loaded no\nset Brannoc holds Maul")),
    ] {
        let mut game = example(name, 1);
        play(&mut game, script);
        exported(&game);
    }
}

#[test]
fn a_trait_that_is_defined_in_mid_fight_comes_with_whoever_first_needs_it() {
    let defined = "ruleset = 'stable'
        [[trait]]
        name = 'Wary eye'
        effects = [{ use = 'free', gives = 'Alert' }]
        [[trait]]
        name = 'Alert'
        effects = [{ on = 'attack', change = '+1 boon' }]
        [[fighter]]
        name = 'Scout'
        like = 'Spearman'
        talents = ['Wary eye']";
    let store = MemoryStore::default();
    store.replace(Path::new("/data/own.toml"), defined.as_bytes()).unwrap();
    let home = Home::new(store, Some("/data".into()));
    for (who, script) in [
        ("Scout", "add Scout side foot"),
        ("Scout", "add Scout side foot\nundo\nadd Scout side foot"),
        ("Marta", "set Marta talents Wary eye"),
        ("Marta", "give Marta Wary eye"),
    ] {
        let mut game = example("marta", 1);
        game.update_catalogue(home.catalogue(game.fight().book()).unwrap());
        // A refused command has brought the definitions first, and saved nothing.
        assert!(crate::run(&mut game, "add Scout as Marta side foot").error.is_some());
        play(&mut game, script);
        let saved = seeded(1).bytes("saved", game.bytes()).unwrap().game;
        for mut game in [exported(&saved), exported(&game), saved, game] {
            play(&mut game, &format!("{who} use Wary eye"));
            assert_eq!(game.fight().not_applied(), [], "{script}");
        }
    }
}

#[test]
fn what_the_gm_has_taken_back_stays_so() {
    for (name, script) in [
        ("marta", "set Spearman criticals 160\nset Spearman dead no"),
        ("marta", "set Spearman criticals 160\nset Spearman conditions none"),
        ("marta", "set Marta rides none\nset Ember criticals 105\nset Ember conditions none"),
    ] {
        let mut game = example(name, 1);
        play(&mut game, script);
        let conditions =
            exported(&game).fight().cards().into_iter().flat_map(|card| card.conditions);
        assert!(
            conditions
                .filter(|condition| *condition != "prone")
                .all(|condition| condition == "out"),
            "{script}"
        );
    }
}

#[test]
fn a_listed_catalogue_goes_along_with_the_weapons_that_it_names() {
    for book in books() {
        let home = stocked(book, 9);
        let catalogue = home.catalogue(book).unwrap();
        let like = catalogue.entries(Kind::Fighter).next().unwrap().name();
        let listed = format!(
            "ruleset = '{}'\n[[fighter]]\nname = 'Grum'\nlike = '{like}'\nweapons = ['Axe']",
            book.name
        );
        let listing = format!("catalogues = ['foes.toml']\n{}", book.starter);
        for (path, text) in [("/fights/foes.toml", listed), ("/fights/fight.toml", listing)] {
            home.store.replace(Path::new(path), text.as_bytes()).unwrap();
        }
        let first = Opening { home, ..seeded(1) }.file("/fights/fight.toml".as_ref()).unwrap().game;
        let saved = seeded(1).bytes("saved", first.bytes()).unwrap().game;
        let mut games = [exported(&exported(&first)), exported(&saved), saved, first];
        games.iter_mut().for_each(|game| play(game, "add Grum side foes"));
        assert!(games.iter().all(|game| lasting(game) == lasting(&games[3])));
    }
}

#[test]
fn force_makes_no_state_that_a_file_cannot_hold() {
    let scripts = [
        ("marta", "set Ember traits Berserk\nforce Ember use Berserk"),
        ("green-knight", "set Aldous rides none\nset Aldous dead yes\nforce Aldous mount Dobbin"),
    ];
    for (fight, script) in scripts {
        let mut game = example(fight, 1);
        let played = crate::run(&mut game, script);
        assert!(played.steps.len() + 1 >= script.lines().count(), "{:?}", played.error);
        assert_eq!(reported(&exported(&game)), reported(&game), "{script}");
    }
}
