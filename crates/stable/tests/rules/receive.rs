//! Receiving a charge.

use crate::cast::Cast;

#[test]
fn circling_is_not_a_straight_line() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Swordsman", "at = 0")
        .play(
            "
            Marta circle 2
            Marta move toward Swordsman
            Marta attack Swordsman
              Marta attack: 1 success",
        )
        .rolls(&["Marta attack PPAB DD damage=6"])
        .leaves("Ember", r#"gait = "moving""#);
}

#[test]
fn an_untrained_horse_shies_and_still_meets_the_spear() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"rides = "Dobbin""#)
        .with("Spearman", "at = 1")
        .play(
            "
            Marta charge Spearman
              Spearman attack: 1 success
              Marta attack: 1 success",
        )
        .rolls(&["Spearman attack PA DD damage=8", "Marta attack PPAB DDK damage=6"])
        .cites("charge.shy");
}

#[test]
fn brace_against_the_mount_forces_a_control_check() {
    Cast::of(&["Marta", "Spearman"])
        .play(
            "
            Marta charge Spearman
              Spearman receive: mount
              Spearman attack: 1 success
              Marta control: 1 success
              Marta attack: 1 success",
        )
        .rolls(&[
            "Spearman attack PA DD target=Ember damage=8 wounds=4",
            "Marta control PPA DDD",
            "Marta attack PPAB DD damage=10",
        ]);
}

#[test]
fn a_mount_that_panics_on_the_spear_breaks_the_charge() {
    Cast::of(&["Marta", "Spearman"])
        .play(
            "
            Marta charge Spearman
              Spearman receive: mount
              Spearman attack: 1 success
              Marta control: 1 failure",
        )
        .rolls(&["Spearman attack", "Marta control"])
        .leaves("Ember", r#"wounds = 4, conditions = ["panicked"]"#);
}

#[test]
fn a_rider_unseated_by_the_first_strike_falls_from_a_charging_horse() {
    Cast::of(&["Marta", "Spearman"])
        .play(
            "
            Marta charge Spearman
              Spearman attack: 1 success, 2 boons
              Spearman spend: unseat
              Marta seat: nothing
              Marta reflexes: 1 failure",
        )
        .rolls(&["Spearman attack wounds=5", "Marta seat PPABB D", "Marta reflexes PAA DDD"])
        .leaves(
            "Marta",
            r#"wounds = 10, rides = "", conditions = ["prone"], engaged = ["Spearman"]"#,
        );
}

#[test]
fn brace_without_reach_strikes_second() {
    Cast::of(&["Marta", "Spearman"])
        .with("Spearman", r#"weapons = ["Boar Spear"]"#)
        .play(
            "
            Marta charge Spearman
              Marta attack: 1 success
              Spearman attack: 1 success",
        )
        .rolls(&["Marta attack damage=10 wounds=7", "Spearman attack PA DD damage=7 wounds=4"]);
}

#[test]
fn reach_without_brace_doesnt_strike() {
    Cast::of(&["Marta", "Spearman"])
        .with("Spearman", r#"weapons = ["Glaive"]"#)
        .play(
            "
            Marta charge Spearman
              Marta attack: nothing",
        )
        .rolls(&["Marta attack"]);
}

#[test]
fn the_first_strike_uses_up_the_defenders_action() {
    Cast::of(&["Marta", "Spearman"]).refuses(
        "charge.receive-cost",
        "
            Marta charge Spearman
              Spearman attack: nothing
              Marta attack: nothing
            Spearman attack Marta",
    );
}

#[test]
fn with_a_free_strike_the_defender_attacks_again_without_brace() {
    Cast::of(&["Marta", "Spearman"])
        .options(r#"brace_strike = "free""#)
        .play(
            "
            Marta charge Spearman
              Spearman attack: nothing
              Marta attack: nothing
            Spearman attack Marta
              Spearman attack: 1 success",
        )
        .rolls(&["Spearman attack", "Marta attack", "Spearman attack PA DD damage=6"]);
}

#[test]
fn a_horse_that_refuses_the_line_stops_at_short_and_the_action_is_kept() {
    Cast::of(&["Marta", "Pikes"])
        .play(
            "
            Marta charge Pikes
              Marta line: 1 failure
            Marta move toward Pikes
            Marta attack Pikes
              Marta attack: 1 success",
        )
        .rolls(&["Marta line PPA DDD", "Marta attack PPAB DD damage=6"])
        .leaves("Marta", "strain = 2");
}

#[test]
fn charging_home_on_a_line() {
    Cast::of(&["Marta", "Pikes"])
        .play(
            "
            Marta charge Pikes
              Marta line: 1 success
              Pikes attack: 1 success
              Marta attack: 1 success",
        )
        .rolls(&[
            "Marta line PPA DDD",
            "Pikes attack PPA DD damage=10 wounds=7",
            "Marta attack PPAB DD damage=10 wounds=8",
        ])
        .leaves("Pikes", "members = 3");
}

#[test]
fn two_pikes_are_no_line() {
    Cast::of(&["Marta", "Pikes"])
        .with("Pikes", "count = 2")
        .play(
            "
            Marta charge Pikes
              Pikes attack: nothing
              Marta attack: nothing",
        )
        .rolls(&["Pikes attack PA DD", "Marta attack"]);
}

#[test]
fn an_untrained_horse_faces_the_line_too() {
    Cast::of(&["Marta", "Pikes"])
        .with("Marta", r#"rides = "Dobbin""#)
        .play(
            "
            Marta charge Pikes
              Marta line: nothing",
        )
        .rolls(&["Marta line PPA DDD"])
        .leaves("Marta", "at = 1, engaged = []");
}

#[test]
fn a_line_strikes_for_the_archer_who_stands_in_it() {
    Cast::of(&["Marta", "Pikes", "Archer"])
        .with("Archer", r#"at = 1, engaged = "Pikes""#)
        .play(
            "
            Marta charge Archer
              Marta line: 1 success
              Pikes attack: nothing
              Marta attack: nothing",
        )
        .rolls(&["Marta line PPA DDD", "Pikes attack PPA DD", "Marta attack target=Archer"]);
}

#[test]
fn the_defender_may_let_the_charge_come() {
    Cast::of(&["Marta", "Spearman"])
        .play(
            "
            Marta charge Spearman
              Spearman receive: none
              Marta attack: nothing
            Spearman attack Marta
              Spearman attack: nothing",
        )
        .rolls(&["Marta attack", "Spearman attack"]);
}

#[test]
fn a_strike_after_ones_turn_costs_the_next_rounds_action() {
    Cast::of(&["Marta", "Spearman"]).refuses(
        "charge.receive-cost",
        "
            Spearman pass
            Marta charge Spearman
              Spearman attack: nothing
              Marta attack: nothing
            next
            Spearman attack Marta",
    );
}

#[test]
fn the_debt_lapses_with_a_round_that_has_no_turn() {
    Cast::of(&["Marta", "Spearman"])
        .play(
            "
            Marta charge Spearman
              Spearman attack: nothing
              Marta attack: nothing
            next
            Spearman attack Marta
              Spearman attack: nothing",
        )
        .rolls(&["Spearman attack", "Marta attack", "Spearman attack"]);
}

#[test]
fn one_strike_is_all_until_the_next_turn() {
    Cast::of(&["Marta", "Mahout", "Spearman"])
        .play(
            "
            Marta charge Spearman
              Spearman attack: nothing
              Marta attack: nothing
            Mahout charge Spearman
              Mahout attack: nothing",
        )
        .rolls(&["Spearman attack", "Marta attack", "Mahout attack"]);
}

#[test]
fn the_prone_do_not_strike() {
    Cast::of(&["Marta", "Spearman"])
        .with("Spearman", r#"conditions = ["prone"]"#)
        .play(
            "
            Marta charge Spearman
              Marta attack: nothing",
        )
        .rolls(&["Marta attack PPABB DD"]);
}

#[test]
fn a_short_brace_cannot_strike_a_lancer() {
    Cast::of(&["Marta", "Spearman"])
        .with("Spearman", r#"weapons = ["Boar Spear"]"#)
        .with("Marta", r#"weapons = ["Lance", "Sabre"]"#)
        .play(
            "
            Marta charge Spearman
              Marta attack: nothing",
        )
        .rolls(&["Marta attack"]);
}

#[test]
fn a_short_brace_strikes_an_elephant_and_not_its_rider() {
    Cast::of(&["Mahout", "Spearman"])
        .with("Spearman", r#"weapons = ["Boar Spear"]"#)
        .play(
            "
            Mahout charge Spearman
              Mahout attack: nothing
              Spearman attack: nothing",
        )
        .rolls(&["Mahout attack", "Spearman attack target=Tembo"]);
}

#[test]
fn a_short_brace_that_is_cut_down_never_strikes() {
    Cast::of(&["Marta", "Spearman"])
        .with("Spearman", r#"weapons = ["Boar Spear"]"#)
        .play(
            "
            Marta charge Spearman
              Marta attack: 6 successes",
        )
        .rolls(&["Marta attack"]);
}

#[test]
fn a_rider_who_drops_the_weapon_makes_no_attack() {
    Cast::of(&["Marta", "Spearman"])
        .refuses(
            "charge.rest",
            "
            Marta charge Spearman
              Spearman attack: 1 triumph
              Spearman spend: critical
              Spearman critical: 12
            next
            set Spearman at 5
            Marta charge Spearman",
        )
        .cites("charge.broken");
}

#[test]
fn the_gm_can_make_a_line() {
    Cast::of(&["Marta", "Spearman"])
        .play(
            "
            set Spearman line yes
            Marta charge Spearman
              Marta line: nothing",
        )
        .rolls(&["Marta line"])
        .cites("charge.line");
}

#[test]
fn the_gm_can_unmake_a_line() {
    Cast::of(&["Marta", "Pikes"])
        .play(
            "
            set Pikes line no
            Marta charge Pikes
              Pikes receive: none
              Marta attack: nothing",
        )
        .rolls(&["Marta attack"]);
}
