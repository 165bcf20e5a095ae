//! The mount's attack.

use crate::cast::Cast;

#[test]
fn the_mount_attacks_at_rank_2_beside_its_rider() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Marta attack Swordsman
              Marta attack: nothing
            Marta direct Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD", "Marta attack PPAA DD damage=7 wounds=5"])
        .leaves("Marta", "strain = 0");
}

#[test]
fn directing_is_a_maneuver() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", "at = 0")
        .play(
            "
            Marta move toward Swordsman
            Marta direct Swordsman
              Marta attack: nothing",
        )
        .leaves("Marta", "strain = 2");
}

#[test]
fn the_mount_attacks_once_a_turn() {
    Cast::of(&["Marta", "Swordsman"]).together().refuses(
        "mount.once",
        "
            Marta direct Swordsman
              Marta attack: nothing
            Marta direct Swordsman",
    );
}

#[test]
fn an_untrained_horse_doesnt_attack() {
    Cast::of(&["Osric", "Healer"]).together().refuses("mount.untrained", "Osric direct Healer");
}

#[test]
fn an_untrained_horse_attacks_when_the_gm_forces_it() {
    Cast::of(&["Osric", "Healer"])
        .together()
        .play(
            "
            force Osric direct Healer
              Osric attack: 1 success",
        )
        .rolls(&["Osric attack PPA DD damage=6 wounds=4"]);
}

#[test]
fn a_trample_is_a_charge_through_the_target() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta trample Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAAB DD damage=9 wounds=7"])
        .leaves("Marta", "at = 1, engaged = [], strain = 0")
        .leaves("Ember", r#"gait = "charging""#);
}

#[test]
fn a_trample_takes_the_place_of_the_riders_attack() {
    Cast::of(&["Marta", "Swordsman"]).refuses(
        "turn.budget",
        "
            Marta trample Swordsman
              Marta attack: nothing
            Marta move toward Swordsman
            Marta attack Swordsman",
    );
}

#[test]
fn a_rider_cant_be_trampled() {
    Cast::of(&["Marta", "Osric"]).refuses("mount.trample", "Marta trample Osric");
}

#[test]
fn nothing_of_the_mounts_scale_can_be_trampled() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", "scale = 2")
        .refuses("mount.trample", "Marta trample Swordsman");
}

#[test]
fn a_trample_is_the_mounts_one_attack() {
    Cast::of(&["Marta", "Swordsman"])
        .refuses(
            "mount.once",
            "
            Marta trample Swordsman
              Marta attack: nothing
            Marta direct Swordsman",
        )
        .cites("mount.attack");
}

#[test]
fn a_trample_that_is_broken_still_ends_out_of_the_knot() {
    Cast::of(&["Marta", "Spearman"])
        .play(
            "
            Marta trample Spearman
              Spearman receive: mount
              Spearman attack: 1 success
              Marta control: nothing",
        )
        .leaves("Marta", "at = 3, engaged = []")
        .cites("mount.trample");
}
