use crate::*;

#[test]
fn whoever_fails_a_roll_of_courage_is_terrified() {
    assert_eq!(
        owed("set Aldous lethal 4\nset Aldous courage 4\ntest courage Aldous 8"),
        "Aldous check 4@8"
    );
    assert!(after("test courage Aldous\n  Aldous check: success").conditions("Aldous").is_empty());
    let mut table = after("test courage Aldous\n  Aldous check: fail");
    assert_eq!(table.refused("Aldous attack Footman"), "nerve.flight");
    assert_eq!(
        table.next_roll("take Aldous Terrified\nAldous attack Footman"),
        "Aldous attack 6@6"
    );
}

#[test]
fn self_control_has_no_more_dice_than_blood_and_a_failure_is_frenzy() {
    let mut table = aldous("kind = 'vampire', generation = 9, self_control = 4, blood = 2", "");
    table.play("test self-control Aldous\n  Aldous check: fail");
    assert_eq!(table.pools(), ["Aldous check 2@6"]);
    assert_eq!(table.conditions("Aldous"), ["frenzy"]);
    assert_eq!(refused("test self-control Footman"), "nerve.self-control");
}
