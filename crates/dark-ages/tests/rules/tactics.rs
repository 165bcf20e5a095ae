//! How the program plays on ground. Each of its commands must be allowed, and draw no warning.

use std::collections::HashSet;

use destrier_dice::Stream;
use destrier_encounter::Catalogue;
use destrier_engine::view::Terrain;
use destrier_engine::{Creature, Point, Rules};
use destrier_session::TacticsTest;

use crate::*;

/// Sets up a fight. Each fighter is a catalogue entry with further keys, on a side named for that
/// entry.
fn skirmish(fighters: &[(&str, &str)], ground: &str) -> TacticsTest<Fight> {
    let entry = |(like, keys): &(&str, &str)| {
        format!("[[fighter]]\nname = '{like}'\nlike = '{like}'\nside = '{like}'\n{keys}\n")
    };
    let fighters: String = fighters.iter().map(entry).collect();
    TacticsTest::new(&format!("ruleset = 'dark-ages'\n{fighters}{ground}"), 1)
}

fn places(test: &TacticsTest<Fight>) -> Vec<(String, Point)> {
    let pieces = |place: destrier_engine::view::Place| {
        let pieces = place.groups.into_iter().flatten();
        pieces.map(move |piece| (piece.rider.unwrap_or(piece.name), place.point.unwrap()))
    };
    test.fight.map().places.into_iter().flat_map(pieces).collect()
}

fn place_after_a_turn(test: &mut TacticsTest<Fight>, name: &str) -> Point {
    test.turn(test.fight.roster().find(name).unwrap());
    places(test).into_iter().find(|(who, _)| who == name).unwrap().1
}

#[test]
fn a_rider_finds_the_bridge_the_gate_and_the_jump() {
    let bridge = ground("bridge", "area = [[19, 40], [31, 40], [31, 44], [19, 44]]");
    let closed =
        [strip("water", 20, 30) + &bridge, fence("wall", 25) + &bridge, fence("ditch", 25)];
    for ground in closed {
        let fighters = [("Knight", "rides = 'Destrier'"), ("Levy", "at = 50\norder = 'hold'")];
        assert!(skirmish(&fighters, &ground).ends_within(30), "{ground}");
    }
}

#[test]
fn an_archer_takes_cover_and_keeps_to_it() {
    let wood = ground("wood", "area = [[-9, 5], [9, 5], [9, 20], [-9, 20]]");
    let mut test = skirmish(&[("Crossbowman", ""), ("Spearman", "at = 60")], &wood);
    assert!(place_after_a_turn(&mut test, "Crossbowman").y >= 5);
    let mut test = skirmish(&[("Crossbowman", "at = [0, 9]"), ("Spearman", "at = 100")], &wood);
    assert_eq!(place_after_a_turn(&mut test, "Crossbowman"), Point::new(0, 9));
}

#[test]
fn an_archer_goes_round_a_house_for_a_shot() {
    let house = ground("building", "area = [[4, -3], [9, -3], [9, 3], [4, 3]]");
    let mut test = skirmish(&[("Crossbowman", ""), ("Spearman", "at = 30")], &house);
    let deeds = test.turn(test.fight.roster().find("Crossbowman").unwrap());
    assert!(format!("{:?}", deeds.last()).contains("Attack"), "{deeds:?}");
}

#[test]
fn those_who_start_on_one_spot_spread_out() {
    let fighters =
        [("Knight", "rides = 'Destrier'\ncount = 12"), ("Spearman", "at = 100\ncount = 20")];
    let mut test = skirmish(&fighters, "");
    test.round();
    assert_eq!(HashSet::<_>::from_iter(places(&test).into_iter().map(|(_, at)| at)).len(), 32);
}

#[test]
fn on_random_ground_every_command_is_allowed_and_most_fights_end() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    let rounds: u64 = std::env::var("DESTRIER_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut endless = Vec::new();
    for seed in 0..150 * rounds {
        let (mut file, mut dice) =
            (TacticsTest::<Fight>::drawn(&catalogue, seed, 70), Stream::new(seed, 0, "ground"));
        for _ in 0..8 {
            let kind = *dice.pick(&Terrain::ALL).unwrap();
            let (x, y) = (dice.below(60) as i32, dice.below(40) as i32 - 30);
            let mut point = || [x + dice.below(25) as i32, y + dice.below(25) as i32];
            let shape = match kind.is_line() {
                true => format!("line = {:?}", [point(), point(), point()]),
                false => format!("area = {:?}", [point(), point(), point(), point()]),
            };
            let with_it = file.clone() + &ground(kind.word(), &shape);
            file = if Table::load(&with_it).is_ok() { with_it } else { file };
        }
        println!("seed {seed}\n{file}");
        endless.extend((!TacticsTest::<Fight>::new(&file, seed).ends_within(300)).then_some(seed));
    }
    // Some fights can't end, such as one in which nobody can harm a vampire.
    assert!(endless.len() as u64 <= 5 * rounds, "{endless:?}");
}

#[test]
fn a_large_cast_that_is_sorted_by_place_finds_the_same_neighbours_as_a_look_at_everyone() {
    // The sorted lists repeat every 256 yards from south to north.
    let fighters = [
        ("Knight", "rides = 'Destrier'\ncount = 25"),
        ("Sergeant", "at = 40\ncount = 30"),
        ("Crossbowman", "at = [20, -256]\ncount = 5"),
    ];
    let (mut test, mut found) = (skirmish(&fighters, ""), 0);
    for who in test.fight.roster().all_ids().cycle().take(400) {
        if who.index() == 0 {
            test.round();
        }
        test.turn(who);
        let neighbours = |fight: &Fight| {
            let reach = [7, 30, u32::MAX][who.index() % 3];
            let (corners, mut ids) = (fight.roster().state(who).place().square(reach), Vec::new());
            fight.roster().for_each_fighter_within(
                corners,
                fight.roster().side(who),
                |id, _, _| ids.push(id),
            );
            ids
        };
        // A copy isn't sorted until its journal is first emptied.
        assert_eq!(neighbours(&test.fight), neighbours(&test.fight.clone()));
        found += neighbours(&test.fight).len();
        test.fight.roster_mut().clear_journal();
    }
    assert!(found > 500, "{found}");
}

#[test]
fn a_hidden_rider_charges_from_hiding_even_into_a_crowd() {
    let knights = "rides = 'Destrier'\nhidden = true\ncount = 2";
    let mut test = skirmish(&[("Knight", knights), ("Champion", "at = 30\ncount = 3")], "");
    for name in ["Knight 1", "Knight 2"] {
        let deeds = test.turn(test.fight.roster().find(name).unwrap());
        assert!(format!("{:?}", deeds[0]).contains("Charge"), "{deeds:?}");
    }
}

/// Returns what `name` does in a turn, by the names of the deeds.
fn deeds(test: &mut TacticsTest<Fight>, name: &str) -> Vec<String> {
    let deeds = test.turn(test.fight.roster().find(name).unwrap());
    let name = |deed| format!("{deed:?}").split(['(', ')']).nth(1).unwrap().to_owned();
    deeds.iter().map(name).collect()
}

fn has_fled(test: &TacticsTest<Fight>, name: &str) -> bool {
    test.fight.roster().has_fled(test.fight.roster().find(name).unwrap())
}

#[test]
fn a_fugitive_spurs_and_is_still_there_for_a_faster_horse_to_spur_after() {
    let fighters = [
        ("Champion", "rides = 'Courser'"),
        ("Knight", "rides = 'Rouncey'\nat = 42\norder = 'flee'"),
    ];
    let mut test = skirmish(&fighters, "");
    assert_eq!(deeds(&mut test, "Knight"), ["Spur", "Move"]);
    assert!(!has_fled(&test, "Knight"));
    assert_eq!(deeds(&mut test, "Champion"), ["Spur", "Move"]);
}

#[test]
fn a_pursuer_with_no_hope_lets_him_go() {
    let fighters = [("Levy", ""), ("Knight", "rides = 'Rouncey'\nat = 24\norder = 'flee'")];
    let mut test = skirmish(&fighters, "");
    assert_eq!(deeds(&mut test, "Levy"), ["Pass"]);
    assert_eq!(deeds(&mut test, "Knight"), ["Move", "Escape"]);
}

#[test]
fn a_fugitive_turns_aside_for_a_refuge() {
    let gate = ground("refuge", "area = [[10, 20], [16, 20], [16, 26], [10, 26]]");
    let fighters = [
        ("Champion", "rides = 'Courser'"),
        ("Knight", "rides = 'Rouncey'\nat = 10\norder = 'flee'"),
    ];
    assert_eq!(deeds(&mut skirmish(&fighters, &gate), "Knight"), ["Move", "Escape"]);
}

#[test]
fn every_chase_on_open_ground_ends() {
    let mounts = ["", "rides = 'Rouncey'", "rides = 'Courser'"];
    for (pursuer, fugitive) in mounts.into_iter().flat_map(|one| mounts.map(|other| (one, other))) {
        let flees = format!("{fugitive}\nat = 20\norder = 'flee'");
        let mut test = skirmish(&[("Champion", pursuer), ("Knight", &flees)], "");
        assert!(test.ends_within(60), "{pursuer} after {fugitive}");
    }
}

#[test]
fn a_crossbowman_shoots_every_other_turn() {
    let mut test = skirmish(&[("Crossbowman", ""), ("Champion", "at = 50\norder = 'hold'")], "");
    assert_eq!(deeds(&mut test, "Crossbowman"), ["Attack"]);
    test.round();
    assert_eq!(deeds(&mut test, "Crossbowman"), ["Reload"]);
}

#[test]
fn a_vampire_uses_the_discipline_that_suits_the_moment() {
    let gaze =
        "talents = ['Presence 2']\ncharisma = 4\nabilities = { intimidation = 4, melee = 1 }";
    let claws = "talents = ['Protean 2']\nweapons = []\ngeneration = 10";
    for (keys, first) in [(gaze, "Use"), (claws, "Use"), ("talents = ['Presence 2']", "Attack")] {
        let mut test = skirmish(&[("Vampire Stalker", keys), ("Levy", "at = 2")], "");
        assert_eq!(deeds(&mut test, "Vampire Stalker")[0], first, "{keys}");
    }
}

#[test]
fn passengers_captives_and_the_terrified_do_only_what_they_may() {
    let knight = ("Knight", "rides = 'Gris'");
    let horse = "[[mount]]\nname = 'Gris'\nlike = 'Rouncey'\ntraits = ['Skittish']";
    for (keys, first) in [
        ("aboard = 'Gris'", "Attack"),
        ("at = 1\nheld_by = 'Knight'", "Struggle"),
        ("at = 1\ngiven = [{ name = 'Terrified' }]", "Move"),
        ("at = 1\ngiven = [{ name = 'Spellbound', lasts = 'next turn' }]", "Pass"),
    ] {
        let mut test = skirmish(&[knight, ("Bandit", keys)], horse);
        assert_eq!(deeds(&mut test, "Bandit")[0], first, "{keys}");
        assert!(test.ends_within(100), "{keys}");
    }
}
