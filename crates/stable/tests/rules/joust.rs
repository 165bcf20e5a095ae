//! The joust.

use crate::cast::Cast;

#[test]
fn a_joust_runs_three_passes_with_fresh_lances() {
    Cast::of(&["Marta", "Osric"])
        .with("Marta", r#"weapons = ["Lance"], wound_points = 40, strain_points = 30"#)
        .with("Osric", r#"weapons = ["Sword", "Lance"], wound_points = 40"#)
        .with("Dobbin", r#"saddle = "war", traits = ["Battle-Trained"]"#)
        .play(
            "
            joust Marta Osric
              Marta attack: 1 success, 2 banes
              Osric attack: nothing
              Marta attack: 1 success, 2 banes
              Osric attack: nothing
              Marta attack: 1 success, 2 banes
              Osric attack: nothing",
        )
        .rolls(&[
            "Marta attack PPAB DD damage=13",
            "Osric attack PAAB DD",
            "Marta attack PPAB DD damage=13",
            "Osric attack PAAB DD",
            "Marta attack PPAB DD damage=13",
            "Osric attack PAAB DD",
        ])
        .leaves("Osric", "wounds = 30, at = 1")
        .says("joust.pass", "Marta scores 2 for a broken lance in pass 3");
}

#[test]
fn both_riders_can_fall_and_that_ends_it() {
    Cast::of(&["Marta", "Osric"])
        .with("Marta", r#"weapons = ["Lance"], wound_points = 40, strain_points = 30"#)
        .with("Osric", r#"weapons = ["Sword", "Lance"], wound_points = 40"#)
        .with("Dobbin", r#"saddle = "war", traits = ["Battle-Trained"]"#)
        .play(
            "
            joust Marta Osric
              Marta attack: 1 success, 3 boons
              Osric attack: 2 successes, 2 boons
              Osric seat: nothing
              Osric reflexes: 1 success
              Marta seat: nothing
              Marta reflexes: 1 success",
        )
        .rolls(&[
            "Marta attack",
            "Osric attack",
            "Osric seat PABB D",
            "Osric reflexes AA DDD",
            "Marta seat PPABB DD",
            "Marta reflexes PAA DDD",
        ])
        .leaves("Marta", r#"rides = """#)
        .leaves("Osric", r#"rides = """#);
}

#[test]
fn blunted_lances_deal_a_third_as_strain_and_no_injury() {
    Cast::of(&["Marta", "Osric"])
        .with("Marta", r#"weapons = ["Lance"], wound_points = 40, strain_points = 30"#)
        .with("Osric", r#"weapons = ["Sword", "Lance"], wound_points = 40"#)
        .with("Dobbin", r#"saddle = "war", traits = ["Battle-Trained"]"#)
        .play(
            "
            joust Marta Osric passes 1 blunted
              Marta attack: nothing
              Osric attack: 1 triumph
              Osric spend: critical",
        )
        .leaves("Marta", "wounds = 0, strain = 3, criticals = []")
        .says("joust.pass", "a third of 10");
}

#[test]
fn by_the_option_every_hit_shakes_the_seat() {
    Cast::of(&["Marta", "Osric"])
        .with("Marta", r#"weapons = ["Lance"], wound_points = 40, strain_points = 30"#)
        .with("Osric", r#"weapons = ["Sword", "Lance"], wound_points = 40"#)
        .with("Dobbin", r#"saddle = "war", traits = ["Battle-Trained"]"#)
        .options(r#"joust_seat = "every-hit""#)
        .play(
            "
            joust Marta Osric passes 1
              Marta attack: nothing
              Osric attack: 1 success
              Marta seat: 1 success",
        )
        .rolls(&["Marta attack", "Osric attack", "Marta seat PPABB D"]);
}

#[test]
fn a_jouster_needs_a_lance() {
    Cast::of(&["Marta", "Osric"]).refuses("joust.pass", "joust Marta Osric");
}
