//! Tactics and plans, in fights drawn at random from the catalogue.

use destrier_dice::Stream;
use destrier_encounter::Catalogue;
use destrier_engine::forms::Values;
use destrier_engine::{Plans, Purpose, Rules, Tactics};
use destrier_session::{AnyFight, TacticsTest, TestFight};
use destrier_stable::Fight;

use crate::cast::Cast;

#[test]
fn tactics_are_legal_draw_no_warning_and_end_the_fight() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    for seed in 0..400 {
        let file = TacticsTest::<Fight>::drawn(&catalogue, seed, 6);
        // Without initiative: the order here is by fighter, while The Stable's slots are by side.
        let mut skirmish = TacticsTest::<Fight>::new(&file, seed);
        assert!((0..500).any(|_| !skirmish.round()), "{file}");
    }
}

#[test]
fn a_lancer_makes_room_only_where_he_has_no_run_up() {
    let makes_room = |at: u32, script: &str| {
        let file = Cast::of(&["Marta", "Swordsman"])
            .with("Marta", r#"weapons = ["Lance"]"#)
            .with("Swordsman", &format!("at = {at}"))
            .file();
        let mut table = TestFight::<Fight>::new(&file);
        let fight = table.play(script).fight();
        let [marta, foe] = ["Marta", "Swordsman"].map(|name| fight.roster().find(name).unwrap());
        fight
            .plans(marta, Some(foe))
            .iter()
            .any(|plan| plan.label.starts_with("Move away, then charge"))
    };
    assert!(makes_room(1, "Marta aim"));
    assert!(!makes_room(2, "Marta move to 1"));
}

#[test]
fn a_lamed_rider_pays_for_a_move_rather_than_face_braced_spears_for_ever() {
    for (weapon, at) in [("Lance", 1), ("Lance", 6), ("Sabre", 6)] {
        let file = Cast::of(&["Marta", "Spearman"])
            .with("Marta", &format!("weapons = [{weapon:?}], criticals = [73]"))
            .with("Spearman", &format!("at = {at}"))
            .file();
        let mut skirmish = TacticsTest::<Fight>::new(&file, 1);
        let marta = skirmish.fight.roster().find("Marta").unwrap();
        let turn = skirmish.turn(marta);
        assert!(turn.iter().any(|action| Fight::purpose(action) == Purpose::Move), "{turn:?}");
    }
}

/// Plays so many rounds by the tactics, and gives the creatures' states.
fn after_rounds(cast: Cast, rounds: u32) -> Values {
    let mut skirmish = TacticsTest::<Fight>::new(&cast.file(), 1);
    (0..rounds).for_each(|_| _ = skirmish.round());
    AnyFight::state(&skirmish.fight)
}

#[test]
fn tactics_are_legal_and_end_the_fight_on_any_ground() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    for seed in 0..300 {
        let mut dice = Stream::new(seed, 0, "ground");
        let mut zones = |one_in| Vec::from_iter((0..6).filter(|_| dice.below(one_in) == 0));
        let mut file = TacticsTest::<Fight>::drawn(&catalogue, seed, 6);
        file += &format!("[field]\nrough = {:?}\non_foot = {:?}\n", zones(3), zones(5));
        file.extend(zones(3).iter().map(|zone| format!("cover.{zone} = 'light'\n")));
        if seed % 2 == 0 {
            file += "zones = [0, 1, 2, 3, 4, 5]\nlinks = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0], [1, 4]]";
        }
        let mut skirmish = TacticsTest::<Fight>::new(&file, seed);
        assert!((0..500).any(|_| !skirmish.round()), "{file}");
    }
}

#[test]
fn a_rider_gets_down_for_a_foe_whom_no_mount_can_reach() {
    let cast = Cast::of(&["Marta", "Swordsman"]).with("Swordsman", r#"at = 2, order = "hold""#);
    let state = after_rounds(cast.field("on_foot = [2]"), 3);
    assert_eq!([&state["Ember"]["at"], &state["Marta"]["at"]], [1, 2]);
}

#[test]
fn minions_wade_into_rough_ground() {
    let cast = Cast::of(&["Healer", "Pikes"]).with("Healer", r#"order = "hold""#);
    assert_eq!(after_rounds(cast.field("rough = [0]"), 1)["Pikes"]["at"], 0);
}

#[test]
fn an_archer_takes_cover_and_waits_there() {
    let cast = || Cast::of(&["Archer", "Healer"]).field(r#"cover = { 3 = "light" }"#);
    assert_eq!(after_rounds(cast(), 1)["Archer"]["at"], 3);
    let far_off = cast().with("Archer", "at = 3").with("Healer", "at = -5");
    assert_eq!(after_rounds(far_off, 2)["Archer"]["at"], 3);
}

#[test]
fn a_swordsman_leaves_a_flyer_alone_for_a_foe_on_the_ground() {
    let cast = Cast::of(&["Marta", "Swordsman", "Healer"])
        .with("Ember", "flying = true")
        .with("Marta", r#"order = "hold""#)
        .with("Swordsman", r#"engaged = "Marta""#)
        .with("Healer", r#"at = 4, order = "hold""#);
    assert_eq!(after_rounds(cast, 2)["Swordsman"]["at"], 1);
}
