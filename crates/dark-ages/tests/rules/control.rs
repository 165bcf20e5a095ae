use crate::*;

#[test]
fn a_horse_has_the_character_of_its_name_unless_given_one() {
    assert_eq!(table().state("Fury")["character"], destrier_horses::character("Fury"));
    let table = after(
        "\
        set Fury character Bites.
        Yusuf pass
          Yusuf control: fail",
    );
    assert_eq!(table.lines("horse.character")[0].text, "Fury: Bites.");
}

#[test]
fn ride_equal_to_the_rating_needs_no_roll() {
    assert_eq!(owed("set Bayard control 3\nAldous attack Footman"), "Aldous attack 6@6");
}

#[test]
fn a_lesser_rider_pays_for_control_with_a_multiple_action() {
    let table = after(
        "\
        Yusuf attack Aldous
          Yusuf control: success
          Yusuf attack: fail",
    );
    assert_eq!(table.pools(), ["Yusuf control 3@6", "Yusuf attack 2@6"]);
    assert_eq!(owed("Yusuf plan 0\nYusuf circle 5"), "Yusuf control 5@6");
}

#[test]
fn control_is_the_first_action_even_before_it_is_rolled() {
    assert_eq!(
        owed(
            "\
        Aldous attack Yusuf
          Yusuf defend: parry
          Aldous attack: success"
        ),
        "Yusuf parry 2@6"
    );
}

#[test]
fn a_refusal_comes_before_the_roll() {
    assert_eq!(refused("Yusuf move to 100"), "turn.move");
    assert_eq!(refused("Yusuf charge Aldous"), "charge.damage");
    assert_eq!(refused("Yusuf plan 0\nYusuf attack Aldous"), "turn.actions");
}

#[test]
fn a_failure_ends_the_command_unspent_and_leaves_only_dismounting() {
    let mut table = after("Yusuf attack Aldous willpower\n  Yusuf control: fail");
    assert_eq!(table.conditions("Fury"), ["uncontrolled"]);
    assert_eq!(table.state("Yusuf")["willpower"], 3);
    assert_eq!(table.refusal("Yusuf circle 1").rule, Some("control.lost"));
    assert!(table.play("Yusuf dismount").state("Yusuf")["rides"].is_null());
}

#[test]
fn on_a_botch_the_horse_bolts_from_the_nearest_foe() {
    let table = after("Yusuf pass\n  Yusuf control: botch");
    assert_eq!(table.state("Yusuf")["at"], 42);
    assert_eq!(table.state("Fury")["gait"], "galloping");
}

#[test]
fn a_hurt_horse_calls_for_a_reflexive_roll_and_then_for_one_each_turn() {
    let table = after(
        "\
        set Aldous lethal 2
        damage Bayard 1
          Aldous control: fail
        Aldous attack Footman
          Aldous control: success
          Aldous attack: fail",
    );
    assert_eq!(table.pools(), ["Aldous control 6@4", "Aldous control 3@4", "Aldous attack 2@6"]);
    assert!(table.conditions("Bayard").is_empty());
}

#[test]
fn the_gm_may_waive_the_roll_for_a_hurt_horse() {
    assert!(after("damage Bayard 1\n  Bayard spooked: no").checks().is_empty());
}
