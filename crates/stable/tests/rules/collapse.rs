//! When the mount goes down.

use crate::cast::Cast;

#[test]
fn a_mount_collapses_on_reaching_its_wound_points() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", "wounds = 11")
        .together()
        .play(
            "
            Swordsman attack Ember
              Swordsman attack: 1 success
              Marta reflexes: 1 failure, 1 bane",
        )
        .rolls(&["Swordsman attack wounds=3", "Marta reflexes PAA DD"])
        .leaves("Ember", r#"wounds = 14, conditions = ["out", "collapsed"]"#)
        .leaves("Marta", r#"wounds = 3, rides = "", conditions = ["prone"]"#);
}

#[test]
fn two_bane_pin_the_rider_even_on_a_pass() {
    Cast::of(&["Marta", "Archer"])
        .play(
            "
            damage Ember 18
              Marta reflexes: 1 success, 2 banes",
        )
        .leaves("Marta", r#"wounds = 0, conditions = ["prone", "pinned"]"#);
}

#[test]
fn a_calamity_pins_and_a_pinned_rider_cant_stand() {
    Cast::of(&["Marta", "Archer"])
        .refuses(
            "turn.maneuvers",
            "
            damage Ember 18
              Marta reflexes: 1 calamity
            Marta stand",
        )
        .leaves("Marta", r#"wounds = 3, conditions = ["prone", "pinned"]"#);
}

#[test]
fn the_rider_or_a_friend_gets_the_rider_clear() {
    Cast::of(&["Marta", "Healer"])
        .together()
        .play(
            "
            damage Ember 18
              Marta reflexes: 2 banes
            Marta free Marta
              Marta free: nothing
            Healer free Marta
              Healer free: 1 success",
        )
        .rolls(&["Marta reflexes", "Marta free AAA DD", "Healer free PA DD"])
        .leaves("Marta", r#"conditions = ["prone"]"#);
}

#[test]
fn under_an_elephant_it_is_hard() {
    Cast::of(&["Mahout", "Archer"])
        .play(
            "
            damage Tembo 36
              Mahout reflexes: 1 success, 2 banes
            Mahout free Mahout
              Mahout free: nothing",
        )
        .rolls(&["Mahout reflexes AA DDD", "Mahout free AA DDD"]);
}

#[test]
fn a_harnessed_rider_is_not_thrown_clear() {
    Cast::of(&["Marta", "Archer"])
        .with("Ember", r#"saddle = "water""#)
        .play(
            "
            damage Ember 18
              Marta reflexes: 1 success",
        )
        .leaves("Marta", r#"wounds = 0, conditions = ["prone", "pinned"]"#);
}

#[test]
fn tending_raises_a_mount_one_wound_short_of_collapse() {
    Cast::of(&["Marta", "Healer"])
        .together()
        .play(
            "
            damage Ember 25
              Marta reflexes: 1 success
            end fight
            Healer tend Ember with medicine
              Healer tend: 1 success",
        )
        .rolls(&["Marta reflexes", "Healer tend PPA DDD"])
        .leaves("Ember", "wounds = 13, conditions = []");
}

#[test]
fn no_tending_during_the_fight() {
    Cast::of(&["Marta", "Healer"]).together().refuses(
        "collapse.tend",
        "
            damage Ember 25
              Marta reflexes: 1 success
            Healer tend Ember with medicine",
    );
}

#[test]
fn after_a_failure_it_cant_be_saved() {
    Cast::of(&["Marta", "Healer"])
        .together()
        .refuses(
            "collapse.tend",
            "
            damage Ember 25
              Marta reflexes: 1 success
            end fight
            Healer tend Ember with survival
              Healer tend: nothing
            Healer tend Ember with magic",
        )
        .rolls(&["Marta reflexes", "Healer tend PA DDD"])
        .leaves("Ember", r#"conditions = ["out", "collapsed", "lost"]"#);
}

#[test]
fn a_charging_mount_that_collapses_throws_as_a_moving_one() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            set Ember gait charging
            damage Ember 20
              Marta reflexes: nothing",
        )
        .rolls(&["Marta reflexes PAA DD"])
        .leaves("Marta", "wounds = 3")
        .cites("collapse.fall");
}

#[test]
fn magic_raises_a_mount_off_its_rider_without_a_check() {
    Cast::of(&["Marta", "Healer"])
        .play(
            "
            damage Ember 20
              Marta reflexes: 2 banes
            end fight
            Healer tend Ember with magic",
        )
        .rolls(&["Marta reflexes"])
        .leaves("Ember", "wounds = 13")
        .leaves("Marta", r#"conditions = ["prone"]"#)
        .cites("collapse.pinned");
}

#[test]
fn freeing_needs_a_helper_at_hand() {
    Cast::of(&["Marta", "Healer"]).refuses(
        "collapse.free",
        "
            damage Ember 20
              Marta reflexes: 2 banes
            Healer free Marta",
    );
}
