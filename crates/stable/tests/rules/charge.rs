//! The charge.

use crate::cast::Cast;

#[test]
fn the_charge_command_takes_the_maneuvers_that_it_needs() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", "at = 3")
        .play(
            "
            Marta charge Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD damage=10 wounds=8"])
        .leaves("Marta", r#"at = 3, strain = 2, engaged = ["Swordsman"]"#);
}

#[test]
fn a_charge_from_medium_costs_no_strain() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta charge Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD damage=10"])
        .leaves("Marta", "at = 1, strain = 0");
}

#[test]
fn the_option_gives_height_and_charge_dice_both() {
    Cast::of(&["Marta", "Swordsman"])
        .options("height_with_charge = true")
        .play(
            "
            Marta charge Swordsman
              Marta attack: nothing",
        )
        .rolls(&["Marta attack PPABB DD"]);
}

#[test]
fn a_charge_on_a_rider_has_its_boon_die() {
    Cast::of(&["Marta", "Osric"])
        .play(
            "
            Marta charge Osric
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD damage=10 wounds=7"]);
}

#[test]
fn one_step_is_no_run_up() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", "at = 0")
        .refuses("charge.run-up", "Marta charge Swordsman")
        .leaves("Marta", "engaged = []");
}

#[test]
fn shock_mount_makes_the_bonus_3() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", r#"traits = ["Battle-Trained", "Shock Mount"]"#)
        .play(
            "
            Marta charge Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD damage=11"]);
}

#[test]
fn charge_bonuses_dont_stack_and_a_talent_adds() {
    Cast::of(&["Marta", "Swordsman"]).with("Ember", r#"traits = ["Battle-Trained", "Shock Mount"], charge_damage = 4"#).with("Marta", r#"weapons = ["Sword"], talents = [{ name = "Cavalier", charge_damage = 1, charge_boons = 1 }]"#).options("universe_charge_damage = 3").play("
            Marta charge Swordsman
              Marta attack: 1 success").rolls(&["Marta attack PPABB DD damage=12"]);
}

#[test]
fn no_charge_in_two_turns_running() {
    Cast::of(&["Marta", "Swordsman", "Archer"])
        .refuses(
            "charge.rest",
            "
            Marta charge Swordsman
              Marta attack: nothing
            next
            Marta charge Archer",
        )
        .leaves("Marta", r#"at = 1, strain = 0, engaged = ["Swordsman"]"#);
}

#[test]
fn a_run_up_on_a_resting_horse_ends_in_an_ordinary_attack() {
    Cast::of(&["Marta", "Swordsman", "Archer"])
        .play(
            "
            Marta charge Swordsman
              Marta attack: nothing
            next
            Marta move toward Archer
            Marta move toward Archer
            Marta attack Archer
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD", "Marta attack PPAB DD damage=6"]);
}

#[test]
fn after_a_round_to_turn_and_gather_it_charges_again() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta charge Swordsman
              Marta attack: nothing
            next
            Marta move away from Swordsman
            next
            Marta charge Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD", "Marta attack PPAB DD damage=10"]);
}

#[test]
fn a_step_away_spoils_a_lancers_run_up() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"at = 1, weapons = ["Lance"]"#)
        .with("Archer", "at = 1")
        .refuses(
            "lance.charge",
            "
            Marta move to 0
            Marta charge Archer",
        );
}

#[test]
fn steps_of_a_move_and_of_a_charge_add_up() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta move toward Swordsman 1
            Marta charge Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack damage=10"])
        .leaves("Marta", "strain = 2")
        .cites("charge.run-up");
}

#[test]
fn a_charge_that_needs_three_maneuvers_is_refused() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", "at = 4")
        .refuses("turn.budget", "Marta charge Swordsman");
}

#[test]
fn the_universes_bonus_counts_where_it_is_largest() {
    Cast::of(&["Marta", "Swordsman"])
        .options("universe_charge_damage = 5")
        .play(
            "
            Marta charge Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack damage=13"])
        .cites("charge.one-bonus");
}

#[test]
fn on_foot_a_charge_gives_momentum_alone() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"rides = "", at = 2"#)
        .play(
            "
            Marta charge Spearman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPA DD damage=8"])
        .leaves("Marta", "strain = 2");
}

#[test]
fn a_mount_that_shied_needs_no_rest() {
    Cast::of(&["Osric", "Healer"])
        .play(
            "
            Osric charge Healer
              Osric attack: nothing
            set Healer at 2
            next
            Osric charge Healer
              Osric attack: nothing",
        )
        .leaves("Dobbin", r#"gait = "moving""#);
}

#[test]
fn a_forced_charge_stops_where_its_strain_puts_the_rider_out() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", "strain = 11")
        .play("force Marta charge Spearman")
        .rolls(&[])
        .leaves("Marta", r#"rides = "", wounds = 3"#)
        .says("harm.out", "the attack is lost");
}
