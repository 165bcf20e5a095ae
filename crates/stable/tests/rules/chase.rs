//! The chase.

use destrier_analysis::{Host, Trials, simulate_tactics};
use destrier_encounter::Catalogue;
use destrier_engine::{Plans, Purpose, Rules, Tactics};
use destrier_session::{TacticsTest, TestFight};
use destrier_stable::Fight;

use crate::cast::Cast;

fn open_road() -> Cast {
    Cast::of(&["Marta", "Archer"]).with("Archer", "at = 9")
}

#[test]
fn a_spurred_mount_takes_a_step_more_in_each_maneuver_of_that_turn() {
    open_road()
        .play(
            "
            Marta spur
              Marta spur: 1 success
            Marta move toward Archer
            Marta move toward Archer using action
            next
            Marta move toward Archer",
        )
        .rolls(&["Marta spur PPA DD"])
        .leaves("Marta", "at = 8, strain = 0")
        .cites("chase.spur");
}

#[test]
fn a_mount_tires_until_it_rests_and_two_bane_wound_it() {
    open_road()
        .play(
            "
            Marta spur
              Marta spur: nothing
            next
            Marta spur
              Marta spur: 2 banes
            Marta move toward Archer",
        )
        .rolls(&["Marta spur PPA DD", "Marta spur PPA DDD"])
        .leaves("Ember", "wounds = 1, at = 2");
    open_road()
        .with("Ember", "spurs = 2")
        .play(
            "
            rest
            Marta spur
              Marta spur: nothing",
        )
        .rolls(&["Marta spur PPA DD"]);
}

#[test]
fn a_calamity_on_the_spur_is_a_stumble() {
    open_road()
        .play(
            "
            Marta spur upgrade
              Marta spur: 1 calamity
              Marta seat: nothing",
        )
        .leaves("Marta", r#"rides = """#);
}

#[test]
fn the_spur_is_tried_once_a_turn_and_only_from_the_saddle() {
    open_road().refuses(
        "chase.spur",
        "
        Marta spur
          Marta spur: nothing
        Marta spur",
    );
    open_road().refuses("chase.spur", "Archer spur");
}

#[test]
fn a_charge_goes_by_the_ordinary_speed() {
    let spurred = |then: &str| {
        let script =
            format!("Marta spur\n  Marta spur: 1 success\n{then}\n  Marta attack: 1 success");
        Cast::of(&["Marta", "Archer"]).play(&script)
    };
    spurred("Marta charge Archer")
        .rolls(&["Marta spur", "Marta attack damage=10"])
        .leaves("Marta", "strain = 2");
    spurred("Marta move toward Archer\nMarta attack Archer")
        .rolls(&["Marta spur", "Marta attack damage=6"])
        .leaves("Marta", "strain = 0");
}

#[test]
fn a_rider_escapes_at_extreme_range_with_all_on_the_mount() {
    let archer_at = |at| {
        Cast::of(&["Marta", "Healer", "Archer"])
            .with("Healer", r#"aboard = "Ember""#)
            .with("Archer", &format!("at = {at}"))
    };
    archer_at(4)
        .play("Marta escape\nnext")
        .leaves("Marta", r#"conditions = ["fled"], rides = "Ember""#)
        .leaves("Healer", r#"conditions = ["fled"], aboard = "Ember""#)
        .leaves("Ember", r#"conditions = ["fled"]"#);
    archer_at(3).refuses("chase.escape", "Marta escape");
    archer_at(3).play("damage Archer 99\nMarta escape");
    archer_at(4).refuses("chase.escape", "Healer escape");
    archer_at(4).advises("fled", "Marta escape\nArcher attack Marta");
}

#[test]
fn a_refuge_is_enough_for_one_who_is_engaged_with_no_foe() {
    let at_the_gate = || Cast::melee().field("refuge = [0]");
    at_the_gate().refuses("chase.escape", "Marta escape");
    at_the_gate().play("Marta move to 0\nMarta escape").leaves("Swordsman", "engaged = []");
    at_the_gate()
        .with("Swordsman", r#"engaged = "", aboard = "Ember""#)
        .refuses("chase.escape", "Marta escape");
}

#[test]
fn those_who_have_fled_are_left_alone_by_the_rounds_and_export_as_they_are() {
    let played = Cast::of(&["Marta", "Healer", "Archer"])
        .together()
        .with("Ember", r#"conditions = ["panicked"], cause = "Archer", spurs = 2"#)
        .play("set Marta fled yes\nnext\nnext");
    played.leaves("Ember", "at = 0").leaves("Healer", r#"engaged = ["Archer"]"#);
    let before = played.0.session;
    assert_eq!(before.export(), TestFight::<Fight>::new(&before.export()).session.export());
}

/// What the tactics have `name` do with the first turn.
fn first_turn(cast: Cast, name: &str) -> Vec<Purpose> {
    let mut skirmish = TacticsTest::<Fight>::new(&cast.file(), 1);
    let who = skirmish.fight.roster().find(name).unwrap();
    skirmish.turn(who).iter().map(Fight::purpose).collect()
}

fn osric_flees(at: i32) -> Cast {
    Cast::of(&["Marta", "Osric"]).with("Osric", &format!(r#"order = "flee", at = {at}"#))
}

#[test]
fn a_fugitive_spurs_only_where_it_helps_and_escapes_as_soon_as_he_may() {
    use Purpose::{Escape, Move, Spur};
    assert_eq!(first_turn(osric_flees(2), "Osric"), [Move, Escape]);
    assert_eq!(first_turn(osric_flees(1).field("refuge = [-1]"), "Osric"), [Move, Escape]);
    assert_eq!(first_turn(osric_flees(0).together(), "Osric")[..3], [Spur, Move, Move]);
}

#[test]
fn a_fugitive_keeps_his_horse_though_it_could_never_reach_his_pursuer() {
    let cast = osric_flees(1).with("Dobbin", "speed = 1").field("on_foot = [0]");
    assert!(!first_turn(cast, "Osric").contains(&Purpose::Other));
}

#[test]
fn a_fugitive_who_is_cornered_or_run_down_fights() {
    let outpaced = osric_flees(0).together().with("Ember", "speed = 3").with("Dobbin", "spurs = 3");
    assert_eq!(first_turn(outpaced, "Osric")[0], Purpose::Other);
    let yard = osric_flees(0).together().field("zones = [0, 1], links = [[0, 1]]");
    assert_eq!(first_turn(yard, "Osric")[0], Purpose::Other);
}

#[test]
fn a_pursuer_spurs_while_there_is_hope_and_otherwise_lets_him_go() {
    use Purpose::{Move, Pass, Spur};
    assert_eq!(first_turn(osric_flees(9), "Marta"), [Spur, Move, Move]);
    assert_eq!(first_turn(osric_flees(9).with("Dobbin", "speed = 3"), "Marta"), [Pass]);
    assert_eq!(first_turn(osric_flees(9).with("Ember", "spurs = 3"), "Marta"), [Pass]);
}

#[test]
fn every_chase_is_legal_and_comes_to_an_end() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    let fields = [
        "",
        "refuge = [9]\nrough = [2, 6, 7]",
        "zones = [0, 1, 2, 3, 4, 5]\nlinks = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0]]",
        "zones = [0, 1, 2, 3, 4, 5]\nlinks = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5]]\nrough = [3]",
    ];
    for (seed, field) in (0..160).zip(fields.iter().cycle()) {
        let file = TacticsTest::<Fight>::drawn(&catalogue, seed, 4)
            .replace("side = 's1'", "side = 's1'\norder = 'flee'");
        let file = format!("{file}[field]\n{field}");
        let mut skirmish = TacticsTest::<Fight>::new(&file, seed);
        assert!((0..200).any(|_| !skirmish.round()), "{file}");
    }
}

#[test]
fn the_spur_and_escape_are_planned_where_they_are_allowed() {
    let labels = |at, has_target: bool| {
        let table = TestFight::<Fight>::new(&osric_flees(at).file());
        let [marta, osric] =
            ["Marta", "Osric"].map(|name| table.fight().roster().find(name).unwrap());
        let plans = table.fight().plans(marta, has_target.then_some(osric));
        plans.into_iter().map(|plan| plan.label).collect::<Vec<_>>()
    };
    let offers =
        |at, has_target, label: &str| labels(at, has_target).iter().any(|its| its == label);
    assert!(offers(3, true, "Spur and give chase") && !offers(1, true, "Spur and give chase"));
    assert!(offers(3, false, "Spur"));
    assert!(offers(4, false, "Escape") && !offers(3, false, "Escape"));
}

#[test]
fn the_gate_run_is_a_close_thing() {
    let example = Fight::BOOK.examples.iter().find(|example| example.name == "gate-run").unwrap();
    let table = TestFight::<Fight>::new(example.text);
    let odds = simulate_tactics(table.fight(), Trials::new(1000, Some(1)), Host::BARE).unwrap();
    let perrin = odds.creatures.iter().find(|fate| fate.name == "Perrin").unwrap();
    let (_, gets_away) = perrin.conditions.iter().find(|(name, _)| name == "fled").unwrap();
    let rounds = odds.lengths.unwrap().rounds;
    let usual = rounds.iter().filter(|(rounds, _)| (3..=5).contains(rounds));
    assert!((0.35..0.65).contains(&gets_away.value), "{gets_away:?}");
    assert!(usual.map(|(_, chance)| chance.value).sum::<f64>() > 0.8, "{rounds:?}");
}
