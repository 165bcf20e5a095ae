//! The lance.

use crate::cast::Cast;

#[test]
fn a_lance_strikes_at_short_as_the_rider_passes() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .with("Archer", "wound_points = 20")
        .play(
            "
            Marta charge Archer
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD damage=13 wounds=11"])
        .leaves("Marta", r#"at = 2, engaged = [], strain = 0, holds = "Lance""#);
}

#[test]
fn medium_is_too_close_for_a_lance() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .refuses("lance.charge", "Marta charge Swordsman");
}

#[test]
fn a_lance_cant_attack_at_engaged() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .together()
        .refuses("lance.engaged", "Marta attack Swordsman");
}

#[test]
fn a_lance_needs_a_war_saddle() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .with("Ember", r#"saddle = "riding""#)
        .refuses("lance.couch", "Marta charge Archer");
}

#[test]
fn a_lance_needs_stirrups() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .with("Ember", "stirrups = false")
        .refuses("lance.couch", "Marta charge Archer");
}

#[test]
fn a_hit_with_two_bane_breaks_the_lance() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .play(
            "
            Marta charge Archer
              Marta attack: 1 success, 2 banes",
        )
        .rolls(&["Marta attack wounds=11"])
        .leaves("Marta", r#"holds = "", broken = ["Lance"]"#)
        .leaves("Archer", r#"conditions = ["out"]"#);
}

#[test]
fn a_boon_cancels_a_bane_before_the_lance_breaks() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .play(
            "
            Marta charge Archer
              Marta attack: 1 success, 2 banes, 1 boon",
        )
        .leaves("Marta", r#"holds = "Lance", broken = []"#);
}

#[test]
fn a_miss_doesnt_break_the_lance() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .play(
            "
            Marta charge Archer
              Marta attack: 3 banes",
        )
        .leaves("Marta", r#"holds = "Lance", broken = []"#);
}

#[test]
fn a_braced_spear_with_reach_strikes_a_lancer_first() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .play(
            "
            Marta charge Spearman
              Spearman attack: 1 success
              Marta attack: nothing",
        )
        .rolls(&["Spearman attack PA DD damage=8", "Marta attack PPAB DD"]);
}

#[test]
fn the_rider_drops_the_lance_and_draws_a_sabre() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance", "Sabre"]"#)
        .play(
            "
            Marta charge Archer
              Marta attack: nothing
            Marta drop
            next
            Marta draw Sabre
            Marta move toward Archer
            Marta attack Archer
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack", "Marta attack PPAB DD damage=6"])
        .leaves("Marta", r#"holds = "Sabre", strain = 2"#);
}

#[test]
fn a_lancer_rides_on_by_the_steps_left_and_at_least_one() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance", "Sabre"]"#)
        .refuses(
            "lance.charge",
            "
            Marta charge Archer
              Marta attack: nothing
            Marta ride on
            Marta ride on",
        )
        .leaves("Marta", "at = 3, strain = 0");
}

#[test]
fn a_fast_horse_rides_on_farther() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance", "Sabre"]"#)
        .with("Ember", "speed = 4")
        .play(
            "
            Marta charge Archer
              Marta attack: nothing
            Marta ride on",
        )
        .leaves("Marta", "at = 4");
}

#[test]
fn move_then_attack_is_a_lance_charge_too() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance", "Sabre"]"#)
        .play(
            "
            Marta move toward Archer
            Marta attack Archer
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD damage=13"]);
}

#[test]
fn a_broken_lance_cannot_be_drawn() {
    Cast::of(&["Marta", "Archer"]).with("Marta", r#"weapons = ["Lance", "Sabre"]"#).refuses(
        "lance.breaks",
        "
            Marta charge Archer
              Marta attack: 1 success, 2 banes
            Marta draw Lance",
    );
}

#[test]
fn a_spare_lance_can_be_drawn() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance", "Lance"]"#)
        .play(
            "
            Marta charge Archer
              Marta attack: 1 success, 2 banes
            Marta draw Lance",
        )
        .leaves("Marta", r#"holds = "Lance", broken = ["Lance"]"#);
}

#[test]
fn a_lance_on_a_resting_mount_is_refused() {
    Cast::of(&["Marta", "Archer"]).with("Marta", r#"weapons = ["Lance", "Sabre"]"#).refuses(
        "charge.rest",
        "
            set Ember resting yes
            Marta move toward Archer
            Marta attack Archer",
    );
}

#[test]
fn a_lance_on_a_mount_that_shies_has_no_bonus() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance", "Sabre"]"#)
        .with("Ember", "traits = []")
        .play(
            "
            Marta charge Archer
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPA DDK damage=8"]);
}
