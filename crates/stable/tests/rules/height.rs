//! Fighting from the saddle.

use crate::cast::Cast;

#[test]
fn height_adds_a_boon_die_against_a_man_on_foot() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Marta attack Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD damage=6 wounds=4"])
        .cites("height.boon");
}

#[test]
fn no_height_against_a_rider_or_his_horse() {
    Cast::of(&["Marta", "Osric"])
        .together()
        .play(
            "
            Marta attack Osric
              Marta attack: nothing
            next
            Marta attack Dobbin
              Marta attack: nothing",
        )
        .rolls(&["Marta attack PPA DD damage=0 wounds=0", "Marta attack PPA DD"]);
}

#[test]
fn no_height_against_something_of_the_mounts_scale() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", "scale = 2")
        .together()
        .play(
            "
            Marta attack Swordsman
              Marta attack: nothing",
        )
        .rolls(&["Marta attack PPA DD"]);
}

#[test]
fn no_height_where_there_is_no_room() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .field("cramped = [0]")
        .play(
            "
            Marta attack Swordsman
              Marta attack: nothing",
        )
        .rolls(&["Marta attack PPA DD"]);
}

#[test]
fn no_height_once_dismounted() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Marta dismount
            Marta attack Swordsman
              Marta attack: nothing",
        )
        .rolls(&["Marta attack PPA DD"])
        .leaves("Marta", r#"rides = "", conditions = []"#);
}
