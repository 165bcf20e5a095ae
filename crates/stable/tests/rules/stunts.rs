//! Stunts, riding behind, and the mounts that minions leave.

use destrier_engine::{Plans, Rules};

use crate::cast::{Cast, Played};

fn plans(played: &Played, who: &str, target: &str) -> Vec<String> {
    let fight = played.0.fight();
    let [who, target] = [who, target].map(|name| fight.roster().find(name).unwrap());
    fight.plans(who, Some(target)).into_iter().map(|plan| plan.label).collect()
}

fn riders() -> Cast {
    Cast::of(&["Marta", "Osric"]).together()
}

/// The Healer behind Marta, and all Engaged with the Swordsman.
fn two_up() -> Cast {
    Cast::of(&["Marta", "Swordsman", "Healer"]).together().with("Healer", r#"aboard = "Ember""#)
}

fn mounted_minions() -> Cast {
    Cast::of(&["Pikes", "Healer", "Marta"])
        .with("Pikes", r#"rides = "Dobbin", weapons = ["Sword"]"#)
        .together()
}

#[test]
fn a_drag_deals_no_damage_and_forces_the_seat_check() {
    Cast::melee()
        .play(
            "
            Swordsman drag Marta
              Swordsman attack: 3 successes, 2 boons
              Marta seat: nothing",
        )
        .rolls(&["Swordsman attack AAA DD wounds=0", "Marta seat PPA BB DDD"])
        .leaves("Marta", r#"rides = "", conditions = ["prone"], wounds = 0"#)
        .explains("Swordsman attack", &["stunt.drag assumed"]);
}

#[test]
fn a_drag_that_misses_still_takes_the_action() {
    Cast::melee().refuses(
        "turn.budget",
        "
        Swordsman drag Marta
          Swordsman attack: nothing
        Swordsman attack Marta",
    );
}

#[test]
fn with_full_spending_a_drags_boons_buy_what_a_misss_would() {
    Cast::melee()
        .options(r#"spending = "full""#)
        .play(
            "
            Swordsman drag Marta
              Swordsman attack: 1 success, 2 boons
              Swordsman spend: hinder
              Marta seat: 1 success",
        )
        .rolls(&["Swordsman attack", "Marta seat PPA BB D K"]);
}

#[test]
fn a_drag_needs_a_rider_within_reach() {
    Cast::of(&["Marta", "Swordsman"]).refuses("stunt.drag", "Swordsman drag Marta");
    Cast::melee().refuses("stunt.drag", "Marta drag Swordsman");
    Cast::of(&["Mahout", "Swordsman"])
        .together()
        .refuses("target.out-of-reach", "Swordsman drag Mahout");
    Cast::melee()
        .with("Ember", r#"saddle = "water""#)
        .refuses("seat.harness", "Swordsman drag Marta");
}

#[test]
fn a_leap_takes_an_empty_saddle() {
    riders()
        .play(
            "
            unhorse Osric
            Marta leap to Dobbin
              Marta leap: 1 success",
        )
        .rolls(&["Marta leap AAA DD"])
        .leaves("Marta", r#"rides = "Dobbin""#);
}

#[test]
fn a_leap_at_speed_is_hard_and_ends_behind_a_rider() {
    riders()
        .play(
            "
            Osric circle 2
            Marta leap to Dobbin
              Marta leap: 1 success",
        )
        .rolls(&["Marta leap AAA DDD"])
        .leaves("Marta", r#"rides = "", aboard = "Dobbin""#);
}

#[test]
fn a_missed_leap_is_a_fall_from_ones_own_mount() {
    riders()
        .play(
            "
            Marta circle 2
            Marta leap to Dobbin
              Marta leap: nothing
              Marta reflexes: nothing",
        )
        .leaves("Marta", r#"rides = "", conditions = ["prone"], wounds = 3"#);
}

#[test]
fn on_foot_it_only_ends_prone() {
    Cast::melee()
        .play(
            "
            Swordsman leap to Ember
              Swordsman leap: nothing",
        )
        .leaves("Swordsman", r#"aboard = "", conditions = ["prone"], wounds = 0"#);
}

#[test]
fn a_leap_needs_footing_and_a_seat_within_reach() {
    Cast::of(&["Marta", "Osric"]).refuses("stunt.leap", "Marta leap to Dobbin");
    riders().refuses("stunt.leap", "Marta leap to Ember");
    two_up().refuses("stunt.pillion", "Swordsman leap to Ember");
    Cast::melee()
        .with("Swordsman", r#"conditions = ["prone"]"#)
        .refuses("stunt.leap", "Swordsman leap to Ember");
}

#[test]
fn anyone_engaged_can_calm_anothers_mount() {
    let panicked = |cast: Cast| cast.with("Dobbin", r#"conditions = ["panicked"]"#);
    panicked(riders())
        .play(
            "
            Marta calm Dobbin
              Marta calm: 1 success",
        )
        .rolls(&["Marta calm PPA DD"])
        .leaves("Dobbin", "conditions = []");
    panicked(Cast::of(&["Marta", "Osric"])).refuses("control.panic", "Marta calm Dobbin");
    riders().refuses("control.panic", "Marta calm Dobbin");
}

#[test]
fn a_passenger_goes_where_the_rider_does() {
    Cast::of(&["Marta", "Healer"])
        .together()
        .play(
            "
            Healer mount Ember behind
            Marta move to 2",
        )
        .leaves("Healer", r#"aboard = "Ember", at = 2"#)
        .cites("stunt.pillion");
}

#[test]
fn a_horse_carries_one_passenger_who_doesnt_steer() {
    two_up().refuses("stunt.pillion", "Swordsman mount Ember behind");
    two_up().refuses("stunt.pillion", "Healer move to 2");
    two_up().refuses("stunt.pillion", "Healer charge Swordsman");
    Cast::melee().refuses("platform.crew", "Swordsman board Ember");
    Cast::of(&["Mahout", "Healer"])
        .together()
        .refuses("stunt.pillion", "Healer mount Tembo behind");
}

#[test]
fn a_passenger_attacks_with_a_bane_die_and_is_unseated_without_a_saddle() {
    two_up()
        .play(
            "
            Healer attack Swordsman
              Healer attack: nothing
            Swordsman attack Healer
              Swordsman attack: 1 success, 2 boons
              Healer seat: nothing",
        )
        .rolls(&["Healer attack AA DD K", "Swordsman attack PAA DD", "Healer seat AA D"])
        .leaves("Healer", r#"aboard = "", conditions = ["prone"]"#);
}

#[test]
fn a_passenger_sits_out_a_panic_and_falls_with_the_mount() {
    two_up()
        .play(
            "
            damage Ember 5
              Marta control: nothing
            damage Ember 30
              Marta reflexes: 1 success
              Healer reflexes: 2 banes",
        )
        .rolls(&["Marta control", "Marta reflexes", "Healer reflexes AA DD"])
        .leaves("Healer", r#"aboard = "", conditions = ["prone"], wounds = 3"#);
}

#[test]
fn a_stumble_shakes_the_passenger_who_can_then_take_the_saddle() {
    two_up()
        .with("Swordsman", r#"weapons = ["Maul"]"#)
        .play(
            "
            Swordsman attack Ember
              Swordsman attack: 1 success, 3 boons
              Marta seat: nothing
              Healer seat: 1 success
            Healer mount Ember",
        )
        .leaves("Healer", r#"rides = "Ember", aboard = """#);
}

#[test]
fn an_unseated_minion_leaves_a_mount_that_anyone_can_take() {
    let played = mounted_minions().with("Dobbin", "wounds = 2").play(
        "
        unhorse Pikes
        test seat Pikes
          Pikes seat: nothing
        Healer mount Dobbin
        Marta leap to Dobbin
          Marta leap: 1 success",
    );
    played
        .leaves("Pikes", r#"members = 2, rides = "Dobbin""#)
        .leaves("Healer", r#"rides = "Dobbin 2", at = 1"#)
        .leaves("Marta", r#"rides = "Dobbin 3""#)
        .leaves("Dobbin 2", "wounds = 0")
        .cites("stunt.loose");
}

#[test]
fn a_minion_whose_mount_collapses_leaves_none() {
    mounted_minions().refuses(
        "turn.maneuvers",
        "
        damage Dobbin 13
        Healer mount Dobbin",
    );
}

#[test]
fn stunts_follow_the_attacks_and_are_planned_only_where_possible() {
    let near = plans(&riders().play("next"), "Marta", "Osric");
    let place = |label: &str| near.iter().position(|each| each == label).unwrap();
    assert!(place("Attack with Sabre") < place("Drag from the saddle"), "{near:?}");
    assert!(place("Drag from the saddle") < place("Leap up behind"), "{near:?}");

    let far = plans(&Cast::of(&["Marta", "Osric"]).play("next"), "Marta", "Osric");
    assert!(!far.iter().any(|label| label.starts_with("Drag") || label.starts_with("Leap")));

    let friends = Cast::of(&["Marta", "Healer"]).together().play("next");
    assert!(plans(&friends, "Healer", "Marta").contains(&"Ride behind".to_owned()));
}
