//! Falling off.

use crate::cast::Cast;

#[test]
fn a_fall_from_a_walking_horse_is_only_prone() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", "at = 0")
        .play(
            "
            Marta move toward Swordsman
            Swordsman attack Marta
              Swordsman attack: 1 success, 2 boons
              Marta seat: nothing",
        )
        .rolls(&["Swordsman attack wounds=4", "Marta seat"])
        .leaves("Marta", r#"wounds = 4, rides = "", conditions = ["prone"]"#);
}

#[test]
fn from_a_moving_horse_it_is_average_or_3_wounds_and_heavy_armour_hinders() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Marta", "armour_encumbrance = 4")
        .play(
            "
            Marta move toward Swordsman
            Swordsman attack Marta
              Swordsman attack: 1 success, 2 boons
              Marta seat: nothing
              Marta reflexes: 1 failure, 1 calamity",
        )
        .rolls(&["Swordsman attack wounds=4", "Marta seat", "Marta reflexes PAA DDK"])
        .leaves("Marta", r#"wounds = 7, conditions = ["prone"]"#);
}

#[test]
fn a_passed_reflexes_check_still_leaves_the_rider_prone() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Marta", "armour_encumbrance = 3")
        .play(
            "
            Marta charge Swordsman
              Marta attack: nothing
            Swordsman attack Marta
              Swordsman attack: 1 success, 2 boons
              Marta seat: nothing
              Marta reflexes: 1 success",
        )
        .rolls(&["Marta attack", "Swordsman attack", "Marta seat", "Marta reflexes PAA DDD"])
        .leaves("Marta", r#"wounds = 4, conditions = ["prone"]"#);
}

#[test]
fn from_a_standing_elephant_it_is_hard_or_5_wounds() {
    Cast::of(&["Mahout", "Spearman"])
        .together()
        .play(
            "
            Spearman attack Mahout
              Spearman attack: 1 success, 2 boons
              Mahout seat: nothing
              Mahout reflexes: nothing",
        )
        .rolls(&["Spearman attack wounds=4", "Mahout seat PP D", "Mahout reflexes AA DDD"])
        .leaves("Mahout", "wounds = 9");
}

#[test]
fn a_fall_from_a_flying_mount_is_the_gms_to_rule() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", r#"flying = true, species = "griffon""#)
        .together()
        .owes(
            "Marta fall",
            "
            force Swordsman attack Marta
              Swordsman attack: 1 success, 2 boons
              Marta seat: nothing",
        )
        .leaves("Marta", r#"wounds = 0, rides = "Ember""#);
}

#[test]
fn the_senseless_take_the_rows_wounds_without_a_check() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta circle 2
            damage Marta 16",
        )
        .rolls(&[])
        .leaves("Marta", r#"wounds = 16, rides = """#)
        .leaves("Ember", r#"gait = "standing""#);
}

#[test]
fn the_gms_ruling_is_the_wounds_of_a_flying_fall() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", "flying = true")
        .play(
            "
            damage Ember 20
              Marta fall: 7",
        )
        .leaves("Marta", "wounds = 7")
        .cites("fall.flying");
}

#[test]
fn nothing_is_asked_about_the_fall_of_the_dead() {
    Cast::of(&["Marta"])
        .with("Ember", "flying = true")
        .play("set Marta dead yes")
        .leaves("Marta", r#"rides = "", wounds = 0"#);
}

#[test]
fn a_dead_mount_takes_no_critical_injury() {
    Cast::melee()
        .play(
            "
            set Marta rides none
            set Ember dead yes
            Swordsman attack Ember
              Swordsman attack: 1 success, 3 boons",
        )
        .rolls(&["Swordsman attack"]);
}
