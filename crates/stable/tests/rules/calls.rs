//! The GM's calls.

use crate::cast::Cast;

#[test]
fn a_rider_who_is_unhorsed_at_a_stand_only_lies_prone() {
    Cast::of(&["Marta"])
        .play("unhorse Marta")
        .rolls(&[])
        .leaves("Marta", r#"rides = "", conditions = ["prone"], wounds = 0"#)
        .cites("gm.unhorse");
}

#[test]
fn on_the_move_he_takes_the_fall_and_keeps_his_action() {
    Cast::of(&["Marta"])
        .play(
            "
            Marta circle 2
            unhorse Marta
              Marta reflexes: 1 failure
            Marta ready",
        )
        .rolls(&["Marta reflexes PAA DD"])
        .leaves("Marta", r#"rides = "", conditions = ["prone"], wounds = 3"#);
}

#[test]
fn a_call_needs_someone_who_could_answer_it() {
    let cast = || Cast::of(&["Mahout", "Nila", "Marta", "Archer"]);
    cast().refuses("gm.unhorse", "unhorse Archer");
    cast().refuses("gm.test", "test seat Archer");
    cast().refuses("platform.crew", "test seat Nila");
    cast().refuses("gm.test", "test control Nila");
    cast().with("Ember", r#"saddle = "water""#).refuses("seat.harness", "unhorse Marta");
}

#[test]
fn a_seat_check_is_average_unless_the_gm_says() {
    Cast::of(&["Marta"])
        .play(
            "
            test seat Marta
              Marta seat: 1 success
            test seat Marta 3
              Marta seat: nothing",
        )
        .rolls(&["Marta seat PPA BB DD", "Marta seat PPA BB DDD"])
        .explains("Marta seat", &["gm.test assumed"])
        .leaves("Marta", r#"rides = "", conditions = ["prone"]"#);
}

#[test]
fn a_control_check_is_hard_unless_the_gm_says() {
    Cast::of(&["Marta"])
        .play(
            "
            test control Marta easy
              Marta control: 1 success
            test control Marta
              Marta control: nothing",
        )
        .rolls(&["Marta control PPA D", "Marta control PPA DDD"])
        .leaves("Ember", r#"conditions = ["panicked"]"#);
}

#[test]
fn an_opponents_skill_makes_the_difficulty() {
    Cast::of(&["Marta", "Osric", "Pikes"])
        .with("Osric", "brawn = 6")
        .play(
            "
            Marta check riding against Osric riding
              Marta check: nothing
            Marta check brawn against Osric brawn +1 boon
              Marta check: nothing
            Marta check melee against Pikes melee
              Marta check: nothing",
        )
        .rolls(&["Marta check PPA CD", "Marta check AAA B DDDDDD", "Marta check PPA CCD"])
        .explains("Marta check", &["check.opposed assumed"]);
    Cast::of(&["Marta"]).refuses("check.opposed", "Marta check cool against Marta cool");
}
