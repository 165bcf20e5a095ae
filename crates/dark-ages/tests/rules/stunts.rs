use crate::*;

#[test]
fn a_drag_does_no_damage_and_tests_the_seat_at_five_plus_the_successes_left() {
    let table = after(
        "\
        Footman drag Aldous
          Aldous defend: dodge
          Footman attack: 3 successes
          Aldous dodge: 1 success
          Aldous seat: fail
          Aldous fall: fail",
    );
    let rolls = ["Footman attack 3@9", "Aldous dodge 6@6", "Aldous seat 6@7", "Aldous fall 2@6"];
    assert_eq!(table.pools(), rolls);
    assert_eq!(table.harm("Aldous"), [0, 0, 0]);
    assert_eq!(table.conditions("Aldous"), ["prone"]);
    assert_eq!(after("Footman drag Aldous\n  Footman attack: fail").keys(), ["Footman attack"]);
}

#[test]
fn a_drag_needs_a_rider_within_two_yards_and_an_action() {
    assert_eq!(refused("Aldous drag Footman"), "stunt.drag");
    assert_eq!(refused("Bowman drag Aldous"), "stunt.drag");
    assert_eq!(refused(&format!("{MISS}Aldous drag Yusuf")), "turn.actions");
}

#[test]
fn a_leap_takes_an_empty_saddle_or_the_place_behind_a_full_one() {
    let leap = "Aldous leap to Fury\n  Aldous leap: 1 success";
    let table = after(&format!("set Yusuf rides none\n{leap}"));
    assert_eq!(table.pools(), ["Aldous leap 3@6"]);
    assert_eq!(table.state("Aldous")["rides"], "Fury");
    let table = after(leap);
    assert_eq!(table.state("Aldous")["aboard"], "Fury");
    assert!(table.state("Aldous")["rides"].is_null());
    assert_eq!(table.place("Aldous"), [2, 0]);
}

#[test]
fn a_leap_is_harder_if_either_horse_is_at_a_trot() {
    assert_eq!(owed("Aldous circle 10\nAldous leap to Fury"), "Aldous leap 3@6");
    assert_eq!(owed("Aldous circle 11\nAldous leap to Fury"), "Aldous leap 3@8");
    assert_eq!(owed("Aldous circle 11\nFootman leap to Bayard"), "Footman leap 2@8");
    assert_eq!(refused("Bowman leap to Bayard"), "stunt.leap");
}

#[test]
fn a_failed_leap_is_a_fall_or_leaves_him_prone() {
    assert_eq!(owed("Aldous leap to Fury\n  Aldous leap: fail"), "Aldous fall 2@6");
    let table = after("Footman leap to Bayard\n  Footman leap: fail");
    assert_eq!(table.conditions("Footman"), ["prone"]);
}

#[test]
fn anothers_horse_is_calmed_by_a_control_roll_and_bolts_on_a_botch() {
    let calm = "set Fury conditions uncontrolled\nAldous calm Fury\n  Aldous control:";
    let table = after(&format!("{calm} success"));
    assert_eq!(table.pools(), ["Aldous control 6@6"]);
    assert!(table.conditions("Fury").is_empty());
    let table = after(&format!("{calm} botch"));
    assert_eq!([table.place("Yusuf"), table.place("Aldous")], [[42, 0], [0, 0]]);
    assert_eq!(refused("Aldous calm Fury"), "control.lost");
    assert_eq!(refused("Aldous calm Bayard"), "stunt.calm");
}

#[test]
fn any_horse_within_two_yards_can_trample_a_thrown_rider() {
    let fall = "  Aldous fall: fail\n  Aldous trampled:";
    assert_eq!(owed(&format!("unhorse Aldous\n{fall} another")), "Fury damage 6@6");
    assert_eq!(owed(&format!("damage Bayard 8\n{fall} yes")), "Fury damage 6@6");
    let third = "mount = [{ name = 'Dun', like = 'Rouncey', at = 1 },";
    let mut table = Table::new(&CAST.replace("mount = [", third));
    let script = format!("unhorse Aldous\n{fall} another\n  Dun tramples: no");
    assert_eq!(table.next_roll(&script), "Fury damage 6@6");
}
