use crate::*;

const FAIL: &str = "Aldous spur\n  Aldous spur: fail\n";

#[test]
fn a_spur_is_no_action_but_comes_once_a_turn_from_the_saddle() {
    assert_eq!(owed(&format!("{FAIL}Aldous attack Footman")), "Aldous attack 6@6");
    assert_eq!(refused(&format!("{FAIL}Aldous spur")), "chase.spur");
    assert_eq!(refused("Footman spur"), "chase.spur");
}

#[test]
fn a_horse_tires_until_it_rests() {
    assert_eq!(owed("Aldous spur"), "Aldous spur 6@6");
    assert_eq!(owed(&format!("{FAIL}next\n{FAIL}next\nAldous spur")), "Aldous spur 6@8");
    assert_eq!(owed(&format!("{FAIL}end fight\nrest\nAldous spur")), "Aldous spur 6@6");
}

#[test]
fn a_botched_spur_tests_the_seat_and_stops_the_horse() {
    let botch = "Aldous spur\n  Aldous spur: botch";
    assert_eq!(owed(botch), "Aldous seat 6@6");
    assert_eq!(
        refused(&format!("{botch}\n  Aldous seat: success\nAldous move to -1")),
        "turn.move"
    );
}

#[test]
fn a_fighter_escapes_beyond_twice_each_foes_own_pace() {
    let mut table = field("", &[("Footman", "80")]);
    assert_eq!(table.refused("Footman escape"), "chase.escape");
    table.play("set Footman at 81\nFootman escape");
    assert_eq!(table.conditions("Footman"), ["fled"]);
    // Those on foot have a pace of 14 or 15, and Yusuf has his horse's 40.
    let mut table = field("", &[("Footman", "29"), ("Yusuf", "80")]);
    assert_eq!(table.refused("Aldous escape"), "chase.escape");
    table.play("set Yusuf at 81\nAldous escape");
    assert_eq!([table.conditions("Aldous"), table.conditions("Bayard")], [["fled"]; 2]);
}

#[test]
fn a_refuge_will_do_with_no_foe_within_four_yards() {
    let mut table = field(&strip("refuge", 4, 20), &[("Footman", "4")]);
    assert_eq!(table.refused("Footman escape"), "chase.escape");
    assert_eq!(table.play("Footman move to 5\nFootman escape").conditions("Footman"), ["fled"]);
}

#[test]
fn each_success_adds_a_tenth_of_the_move_to_this_turn_alone() {
    let spur = "Aldous spur\n  Aldous spur: 3 successes\n";
    assert_eq!(after(&format!("{spur}Aldous move away from Footman")).place("Aldous"), [-52, 0]);
    assert_eq!(refused(&format!("{spur}Aldous move to -53")), "turn.move");
    assert_eq!(refused(&format!("{spur}next\nAldous move to -41")), "turn.move");
    assert_eq!(after(&format!("{spur}Aldous move to -20")).state("Bayard")["gait"], "galloping");
    let slower = format!("set Bayard move 38\n{spur}Aldous move away from Footman");
    assert_eq!(after(&slower).place("Aldous"), [-47, 0]);
}
