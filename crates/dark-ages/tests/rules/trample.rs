use crate::*;

#[test]
fn a_trample_is_manipulation_and_ride_for_bashing_past_any_shield() {
    let table = after(
        "\
        set Bowman shield 2
        Aldous trample Bowman
          Aldous attack: 2 successes
          Aldous damage: 4 successes
          Bowman soak: success",
    );
    assert_eq!(table.pools(), ["Aldous attack 5@6", "Aldous damage 8@6", "Bowman soak 2@6"]);
    assert_eq!(table.harm("Bowman"), [3, 0, 0]);
    assert_eq!(table.state("Aldous")["at"], 28);
}

#[test]
fn a_bite_has_its_own_dice() {
    assert_eq!(
        owed("Aldous trample Footman with bite\n  Aldous attack: success"),
        "Aldous damage 3@6"
    );
    assert_eq!(refused("Aldous trample Footman with kick"), "trample.damage");
}

#[test]
fn it_takes_a_trained_horse_and_a_target_on_foot_within_its_move() {
    for script in [
        "Yusuf trample Footman",
        "Aldous trample Yusuf",
        "Aldous trample Fury",
        "Footman trample Bowman",
        "set Bowman at 43\nAldous trample Bowman",
    ] {
        assert_eq!(refused(script), "trample.roll");
    }
}

#[test]
fn the_prone_are_easy_to_trample_and_may_dodge_but_not_parry() {
    let script = "set Footman prone yes\nAldous trample Footman";
    assert_eq!(owed(script), "Aldous attack 5@3");
    assert_eq!(table().asked(script).options, ["none", "dodge"]);
}

#[test]
fn armour_soaks_a_trample_unless_the_option_says_not() {
    let script = "\
        set Footman armour 3
        Aldous trample Footman
          Aldous attack: success
          Aldous damage: success";
    assert_eq!(owed(script), "Footman soak 5@6");
    assert_eq!(with_option("armour_against_trample = false").next_roll(script), "Footman soak 2@6");
}

#[test]
fn a_botch_exposes_rider_and_mount_until_his_next_turn() {
    let mut table = after("Aldous trample Footman\n  Aldous attack: botch\nnext");
    assert_eq!(table.next_roll("Footman attack Aldous"), "Footman attack 4@5");
    assert_eq!(table.next_roll("Footman attack Bayard"), "Footman attack 4@2");
    assert_eq!(table.next_roll("Bowman attack Bayard"), "Bowman attack 6@6");
    table.play("set Aldous rides none\nAldous pass");
    assert!(table.conditions("Aldous").is_empty() && table.conditions("Bayard").is_empty());
}
