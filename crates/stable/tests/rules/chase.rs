//! The chase.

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
