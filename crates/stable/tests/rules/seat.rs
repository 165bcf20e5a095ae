//! Unseating a rider.

use crate::cast::Cast;

#[test]
fn the_seat_check_is_as_hard_as_the_hit_was_good() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 3 successes, 2 boons
              Swordsman spend: unseat
              Marta seat: 1 success",
        )
        .rolls(&["Swordsman attack damage=9 wounds=6", "Marta seat PPABB DDD"])
        .leaves("Marta", r#"rides = "Ember", conditions = []"#)
        .cites("seat.war-saddle");
}

#[test]
fn the_seat_check_is_never_harder_than_severe() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", "brawn = 5")
        .with("Ember", r#"saddle = "riding""#)
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 5 successes, 2 boons
              Marta seat: 1 success",
        )
        .rolls(&["Swordsman attack", "Marta seat PPA DDDD"]);
}

#[test]
fn one_boon_doesnt_unseat() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 1 success, 1 boon",
        )
        .rolls(&["Swordsman attack"]);
}

#[test]
fn an_arrow_doesnt_unseat() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer attack Marta
              Archer attack: 1 success, 2 boons",
        )
        .rolls(&["Archer attack"]);
}

#[test]
fn knockdown_forces_an_average_check_in_place_of_its_effect() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", r#"weapons = ["Maul"]"#)
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 3 successes, 2 boons
              Swordsman spend: knockdown
              Marta seat: 1 success",
        )
        .rolls(&["Swordsman attack", "Marta seat PPABB DD"])
        .leaves("Marta", "conditions = []");
}

#[test]
fn ensnare_on_a_rider_forces_an_average_check() {
    Cast::of(&["Archer", "Marta"])
        .with("Archer", r#"at = 0, weapons = ["Net"]"#)
        .play(
            "
            Archer attack Marta
              Archer attack: 1 success, 2 boons
              Marta seat: nothing",
        )
        .rolls(&["Archer attack wounds=0", "Marta seat PPABB DD"])
        .leaves("Marta", r#"rides = "", conditions = ["prone"]"#);
}

#[test]
fn a_harnessed_rider_cant_be_unseated() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", r#"saddle = "flight-harness""#)
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 2 successes, 2 boons",
        )
        .rolls(&["Swordsman attack"])
        .leaves("Marta", r#"rides = "Ember""#);
}

#[test]
fn knockdown_on_a_ridden_mount_is_a_stumble() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", r#"weapons = ["Maul"]"#)
        .together()
        .play(
            "
            Swordsman attack Ember
              Swordsman attack: 1 success, 3 boons
              Marta seat: nothing",
        )
        .rolls(&["Swordsman attack", "Marta seat PPABB DD"])
        .leaves("Ember", "conditions = []")
        .leaves("Marta", r#"rides = """#)
        .cites("seat.quality");
}

#[test]
fn a_second_seat_check_waits_on_the_first() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", r#"weapons = ["Maul"]"#)
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 1 success, 4 boons
              Swordsman spend: unseat, knockdown
              Marta seat: nothing",
        )
        .rolls(&["Swordsman attack", "Marta seat PPABB D"])
        .cites("seat.unseat");
}

#[test]
fn a_harness_holds_a_rider_who_is_out() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", r#"saddle = "flight-harness""#)
        .play("damage Marta 20")
        .leaves("Marta", r#"rides = "Ember", conditions = ["out"]"#);
}
