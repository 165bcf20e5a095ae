use crate::*;

#[test]
fn the_gm_unhorses_a_rider_by_his_name_or_his_horses() {
    for who in ["Aldous", "Bayard"] {
        let table = after(&format!("Aldous circle 20\nunhorse {who}\n  Aldous fall: fail"));
        assert_eq!(table.pools(), ["Aldous fall 4@6"]);
        assert_eq!(table.conditions("Aldous"), ["prone"]);
    }
    assert_eq!(refused("unhorse Footman"), "gm.unhorse");
}

#[test]
fn the_gm_calls_for_a_seat_roll_with_its_usual_results() {
    assert_eq!(owed("test seat Aldous"), "Aldous seat 6@6");
    assert_eq!(owed("test seat Aldous 8"), "Aldous seat 6@8");
    let table = after("test seat Aldous\n  Aldous seat: botch\n  Aldous fall: 2 successes");
    assert_eq!(table.harm("Aldous"), [0, 2, 0]);
    assert_eq!(refused("test seat Footman"), "gm.test");
}

#[test]
fn the_gm_calls_for_a_reflexive_control_roll_that_costs_no_action() {
    assert_eq!(owed("set Aldous lethal 4\ntest control Aldous"), "Aldous control 6@4");
    assert_eq!(owed("test control Aldous 9"), "Aldous control 6@9");
    let table = after("test control Aldous\n  Aldous control: fail");
    assert_eq!(table.conditions("Bayard"), ["uncontrolled"]);
    let passed = "test control Aldous\n  Aldous control: success\nAldous attack Footman";
    assert_eq!(owed(passed), "Aldous attack 6@6");
}

#[test]
fn in_an_opposed_roll_more_successes_win() {
    for (own, their, told) in [
        (3, 2, "Aldous gets the better of Footman"),
        (1, 2, "Footman gets the better of Aldous"),
        (2, 2, "Aldous ties with Footman"),
    ] {
        let table = after(&format!(
            "Aldous check wits+ride against Footman strength+brawl 7
               Aldous check: {own} successes
               Footman check: {their} successes"
        ));
        assert_eq!(table.pools(), ["Aldous check 6@7", "Footman check 3@7"]);
        assert!(table.lines("check.opposed").iter().any(|line| line.text.contains(told)));
    }
    assert_eq!(refused("Aldous check wits against Aldous wits"), "check.opposed");
}
