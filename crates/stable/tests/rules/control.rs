//! Control.

use crate::cast::Cast;

#[test]
fn wounds_to_the_mount_force_a_hard_control_check_without_the_saddles_dice() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Swordsman attack Ember
              Swordsman attack: 1 success
              Marta control: 1 success",
        )
        .rolls(&["Swordsman attack PAA DD damage=7 wounds=3", "Marta control PPA DDD"])
        .leaves("Ember", "wounds = 3, conditions = []");
}

#[test]
fn a_soaked_hit_forces_no_control_check() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", "soak = 7")
        .together()
        .play(
            "
            Swordsman attack Ember
              Swordsman attack: 1 success",
        )
        .rolls(&["Swordsman attack damage=7 wounds=0"]);
}

#[test]
fn a_panicked_horse_bolts_until_it_is_calmed() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer attack Ember
              Archer attack: 1 success
              Marta control: nothing
            Marta calm
              Marta calm: 1 success",
        )
        .rolls(&["Archer attack wounds=4", "Marta control", "Marta calm PPA DD"])
        .leaves("Ember", "at = -2, conditions = []");
}

#[test]
fn a_panicked_mount_takes_no_move() {
    Cast::of(&["Archer", "Marta"])
        .refuses(
            "control.panic",
            "
            Archer attack Ember
              Archer attack: 1 success
              Marta control: nothing
            Marta move to 3",
        )
        .cites("control.check");
}

#[test]
fn where_no_rider_took_a_turn_it_bolts_at_next() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer attack Ember
              Archer attack: 1 success
              Marta control: nothing
            next",
        )
        .leaves("Ember", "at = -2");
}

#[test]
fn it_does_not_bolt_twice_in_a_round() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer attack Ember
              Archer attack: 1 success
              Marta control: nothing
            Marta pass
            next",
        )
        .leaves("Ember", r#"at = -2, gait = "moving""#);
}

#[test]
fn a_panicked_mount_forces_control_but_shakes_no_crew() {
    Cast::of(&["Mahout", "Nila"])
        .play(
            "
            set Tembo panicked yes
            damage Tembo 7
              Mahout control: nothing",
        )
        .rolls(&["Mahout control"]);
}

#[test]
fn setting_wounds_forces_no_control() {
    Cast::of(&["Marta", "Swordsman"])
        .play("set Ember wounds 5")
        .rolls(&[])
        .leaves("Ember", "wounds = 5");
}
