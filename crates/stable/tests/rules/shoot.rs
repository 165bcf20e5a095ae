//! Shooting from the saddle.

use crate::cast::Cast;

#[test]
fn no_penalty_from_a_standing_horse() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Bow"]"#)
        .play(
            "
            Marta attack Archer
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PAA DDD damage=8 wounds=6"]);
}

#[test]
fn a_bow_from_a_moving_horse_needs_the_knees_and_adds_a_bane_die() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"weapons = ["Bow"]"#)
        .play(
            "
            Marta move toward Spearman
            Marta attack Spearman
              Marta knees: 1 success
              Marta attack: nothing",
        )
        .rolls(&["Marta knees PPA D", "Marta attack PAA DDK"])
        .cites("shoot.moved");
}

#[test]
fn the_horse_bow_ignores_the_bane_die() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"weapons = ["Horse Bow"]"#)
        .play(
            "
            Marta move toward Spearman
            Marta attack Spearman
              Marta knees: 1 success
              Marta attack: nothing",
        )
        .rolls(&["Marta knees PPA D", "Marta attack PAA DD"]);
}

#[test]
fn a_pistol_needs_no_knees_and_no_bane_die() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Pistol"]"#)
        .play(
            "
            Marta move toward Archer
            Marta attack Archer
              Marta attack: nothing",
        )
        .rolls(&["Marta attack PAA D"]);
}

#[test]
fn a_javelin_has_the_bane_die_only_and_is_no_charge() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Javelin"]"#)
        .play(
            "
            Marta move toward Archer
            Marta attack Archer
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PAA DK damage=6"]);
}

#[test]
fn a_failed_knees_check_loses_the_shot() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"weapons = ["Bow"]"#)
        .refuses(
            "turn.budget",
            "
            Marta move toward Spearman
            Marta attack Spearman
              Marta knees: 1 failure
            Marta attack Spearman",
        )
        .rolls(&["Marta knees"]);
}

#[test]
fn one_reload_is_not_enough_in_the_saddle() {
    Cast::of(&["Marta", "Archer"]).with("Marta", r#"weapons = ["Crossbow"]"#).refuses(
        "shoot.reload",
        "
            Marta attack Archer
              Marta attack: nothing
            Marta reload
            next
            Marta attack Archer",
    );
}

#[test]
fn two_reloads_add_up_over_two_turns() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"weapons = ["Crossbow"]"#)
        .play(
            "
            Marta attack Spearman
              Marta attack: nothing
            Marta reload
            next
            Marta reload
            Marta attack Spearman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack", "Marta attack PAA DDD damage=8 wounds=7"]);
}

#[test]
fn on_foot_one_reload_is_enough() {
    Cast::of(&["Archer", "Marta"])
        .with("Archer", r#"weapons = ["Crossbow"]"#)
        .play(
            "
            Archer attack Marta
              Archer attack: nothing
            next
            Archer reload
            Archer attack Marta
              Archer attack: nothing",
        )
        .rolls(&["Archer attack PPA DDD", "Archer attack PPA DDD"]);
}

#[test]
fn moving_declares_the_move_before_it_is_made() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Bow"]"#)
        .play(
            "
            Marta attack Archer moving
              Marta knees: 1 success
              Marta attack: nothing
            Marta circle 1",
        )
        .rolls(&["Marta knees", "Marta attack PAA DDDK"])
        .cites("shoot.knees")
        .warns(0);
}

#[test]
fn moving_after_a_standing_shot_draws_a_warning() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Bow"]"#)
        .play(
            "
            Marta attack Archer
              Marta attack: nothing
            Marta circle 1",
        )
        .warns(1);
}

#[test]
fn declared_knees_are_checked_only_when_said() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Bow"]"#)
        .options(r#"knees = "declared""#)
        .play(
            "
            Marta circle 1
            Marta attack Archer
              Marta attack: nothing
            next
            Marta attack Archer knees
              Marta knees: nothing",
        )
        .rolls(&["Marta attack PAA DDDK", "Marta knees"]);
}

#[test]
fn a_passed_knees_check_holds_for_the_turn() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Crossbow"]"#)
        .play(
            "
            Marta circle 1
            Marta attack Archer
              Marta knees: 1 success
              Marta attack: nothing
            Marta reload",
        )
        .rolls(&["Marta knees", "Marta attack"]);
}

#[test]
fn a_failed_knees_check_leaves_the_weapon_loaded() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Crossbow"]"#)
        .play(
            "
            Marta circle 1
            Marta attack Archer
              Marta knees: nothing
            next
            Marta attack Archer
              Marta attack: nothing",
        )
        .rolls(&["Marta knees", "Marta attack"]);
}

#[test]
fn in_a_charge_a_failed_knees_check_loses_only_the_attack() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"weapons = ["Glaive"]"#)
        .play(
            "
            Marta charge Spearman
              Marta knees: nothing
              Spearman attack: nothing",
        )
        .rolls(&["Marta knees", "Spearman attack"])
        .leaves("Ember", r#"gait = "charging""#);
}

#[test]
fn a_reload_that_has_had_its_prepare_is_done_on_foot() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Crossbow"]"#)
        .play(
            "
            Marta attack Archer
              Marta attack: nothing
            Marta reload
            next
            Marta dismount
            Marta attack Archer
              Marta attack: nothing",
        )
        .rolls(&["Marta attack", "Marta attack"]);
}
