//! The turn.

use crate::cast::{Cast, Played};

#[test]
fn the_printed_example() {
    Cast::of(&["Marta", "Spearman"])
        .play(
            "
            Marta move toward Spearman
            Marta move toward Spearman
            Marta attack Spearman with Sabre
              Spearman attack: 1 success
              Marta attack: 2 successes",
        )
        .rolls(&[
            "Spearman attack PA DD target=Marta damage=8 wounds=5",
            "Marta attack PPAB DD damage=11 wounds=8",
        ])
        .leaves(
            "Marta",
            r#"at = 3, engaged = ["Spearman"], strain = 2, wounds = 5, rides = "Ember""#,
        )
        .leaves("Ember", r#"at = 3, gait = "charging""#)
        .cites("charge.bonus")
        .cites("charge.momentum")
        .cites("charge.receive")
        .cites("height.with-charge");
}

#[test]
fn one_maneuver_takes_marta_from_long_to_medium() {
    Cast::of(&["Marta", "Spearman"])
        .play("Marta move toward Spearman")
        .leaves("Marta", "at = 2, strain = 0, engaged = []")
        .leaves("Ember", r#"gait = "moving""#);
}

#[test]
fn there_is_no_third_maneuver() {
    Cast::of(&["Marta", "Spearman"])
        .refuses(
            "turn.budget",
            "
            Marta aim
            Marta aim
            Marta move toward Spearman",
        )
        .leaves("Marta", "at = 0, strain = 2");
}

#[test]
fn a_second_maneuver_paid_with_the_action_leaves_no_attack() {
    Cast::of(&["Marta", "Spearman"])
        .refuses(
            "turn.budget",
            "
            Marta move toward Spearman
            Marta move toward Spearman using action
            Marta attack Spearman",
        )
        .leaves("Marta", "at = 3, strain = 0");
}

#[test]
fn one_turn_a_round() {
    Cast::of(&["Marta", "Swordsman"]).refuses(
        "turn.budget",
        "
            Marta aim
            Swordsman aim
            Marta aim",
    );
}

#[test]
fn minions_pay_no_strain() {
    Cast::of(&["Pikes", "Marta"]).refuses(
        "turn.budget",
        "
            Pikes aim
            Pikes aim",
    );
}

#[test]
fn nobody_pays_strain_that_would_put_them_out() {
    Cast::of(&["Marta", "Swordsman"]).with("Marta", "strain = 10").refuses(
        "turn.budget",
        "
            Marta aim
            Marta aim",
    );
}

#[test]
fn a_ridden_mount_has_no_turn() {
    Cast::of(&["Marta", "Swordsman"]).refuses("turn.move", "Ember move to 2");
}

#[test]
fn a_loose_mount_moves_at_its_speed_and_attacks() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta dismount
            Ember move toward Swordsman
            Ember attack Swordsman
              Ember attack: 1 success",
        )
        .rolls(&["Ember attack PPAA DD damage=7"]);
}

#[test]
fn standing_when_not_prone_is_refused() {
    Cast::of(&["Marta", "Swordsman"]).refuses("turn.maneuvers", "Marta stand");
}

#[test]
fn a_dropped_weapon_can_be_drawn_again() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta drop
            Marta draw Sabre",
        )
        .leaves("Marta", r#"holds = "Sabre", strain = 0"#);
}

#[test]
fn mounting_needs_the_mount_at_hand() {
    Cast::of(&["Marta", "Swordsman"]).refuses(
        "turn.maneuvers",
        "
            Marta dismount
            Marta move to 1
            next
            Marta mount Ember",
    );
}

#[test]
fn any_other_maneuver_costs_one() {
    Cast::of(&["Marta", "Swordsman"])
        .refuses(
            "turn.budget",
            "
            Marta maneuver open the gate using a key
            Marta maneuver shut it using action
            Marta ready",
        )
        .leaves("Marta", "strain = 0");
}

#[test]
fn a_gait_holds_into_the_next_round() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta circle 2
            next",
        )
        .leaves("Ember", r#"gait = "moving""#);
}

#[test]
fn a_gait_ends_with_a_round_that_the_rider_sits_out() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta circle 2
            next
            next",
        )
        .leaves("Ember", r#"gait = "standing""#);
}

#[test]
fn a_gait_ends_as_the_next_turn_begins() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta circle 2
            next
            Marta circle 1",
        )
        .leaves("Ember", r#"gait = "walking""#);
}

#[test]
fn a_readied_attack_interrupts_a_turn_that_then_goes_on() {
    Cast::of(&["Marta", "Archer"])
        .play(
            "
            Archer ready
            Marta move toward Archer
            Archer attack Marta
              Archer attack: nothing
            Marta move toward Archer
            Marta attack Archer
              Marta attack: 1 success",
        )
        .rolls(&["Archer attack PPA D", "Marta attack damage=10"])
        .cites("turn.ready");
}

#[test]
fn a_readied_attack_is_made_once() {
    Cast::of(&["Marta", "Archer"]).refuses(
        "turn.budget",
        "
            Archer ready
            Marta pass
            Archer attack Marta
              Archer attack: nothing
            Archer attack Marta",
    );
}

#[test]
fn acting_out_of_order_only_warns() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            initiative
              Marta initiative: 1 success
              Swordsman initiative: 1 success, 1 boon
            Marta pass
            Swordsman pass
            next
            Swordsman pass
            Marta pass",
        )
        .rolls(&["Marta initiative AA", "Swordsman initiative AA"])
        .cites("turn.initiative")
        .warns(1);
}

#[test]
fn after_the_fight_nothing_has_a_budget() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            end fight
            Marta circle 1
            Marta circle 1
            Swordsman aim
            Marta circle 1",
        )
        .leaves("Marta", "strain = 0");
}

#[test]
fn a_forced_turn_interrupts_one_that_then_goes_on_as_it_stood() {
    let cast = || Cast::of(&["Marta", "Swordsman"]).together();
    let start = "Marta pass\nSwordsman aim\nforce Marta dismount\n";
    cast()
        .play(&format!("{start}Swordsman aim\nSwordsman ready"))
        .leaves("Swordsman", "wounds = 2");
    cast().refuses("turn.budget", &format!("{start}Swordsman pass\nMarta aim"));
    cast().play(&format!("{start}remove Marta\nSwordsman ready"));
    cast().refuses(
        "turn.budget",
        &format!("{start}Swordsman ready\nforce Marta aim\nSwordsman ready"),
    );
}

/// The slots go to the riders, the foot, the riders and the foot.
fn in_order(script: &str) -> Played {
    Cast::of(&["Marta", "Healer", "Archer", "Swordsman"]).play(&format!(
        "initiative
  Marta initiative: 4 successes
  Archer initiative: 3 successes
  Healer initiative: 2 successes
  Swordsman initiative: 1 success
{script}"
    ))
}

#[test]
fn a_spent_slot_stays_spent_when_its_taker_or_its_roller_is_removed() {
    in_order("Marta pass\nSwordsman pass\nremove Swordsman\nHealer pass\nArcher pass").warns(0);
    in_order("Marta pass\nSwordsman pass\nremove Archer\nHealer pass").warns(0);
    in_order("Marta pass\nSwordsman pass\nremove Swordsman\nArcher pass").warns(1);
}

#[test]
fn a_latecomer_rolls_alone_and_takes_his_place() {
    let ed = "add Knight as Ed side foot at 0\ninitiative Ed\n  Ed initiative: 2 successes 1 boon";
    in_order(&format!("{ed}\nMarta pass\nArcher pass\nEd pass\nHealer pass")).warns(0);
    in_order(&format!("{ed}\nMarta pass\nArcher pass\nHealer pass")).warns(1);
}

#[test]
fn a_side_keeps_the_best_slot_when_its_roller_is_out_and_removed_or_has_fled() {
    let round = "Healer pass\nArcher pass\nSwordsman pass\nnext\n";
    for gone in ["damage Marta 99\nremove Marta", "set Marta fled yes"] {
        in_order(&format!("{gone}\n{round}{round}")).warns(0);
        in_order(&format!("{gone}\nnext\nArcher pass")).warns(1);
    }
}
