use crate::*;

const UP: &str = "set Footman side knights\nFootman mount Bayard behind\nnext\n";

#[test]
fn a_passenger_goes_where_the_horse_does_but_cannot_steer_it() {
    let table = after(&format!("{UP}Aldous move to -30\nFootman pass"));
    assert_eq!(table.place("Footman"), [-30, 0]);
    assert_eq!(table.state("Bayard")["gait"], "galloping");
    for deed in ["move to 9", "charge Bowman", "trample Bowman", "spur"] {
        assert_eq!(refused(&format!("{UP}Footman {deed}")), "stunt.pillion");
    }
}

#[test]
fn a_horse_carries_one_passenger() {
    assert_eq!(
        refused(&format!("{UP}set Bowman at 1\nBowman mount Bayard behind")),
        "stunt.pillion"
    );
    assert_eq!(refused(&format!("{UP}set Bowman at 1\nBowman leap to Bayard")), "stunt.pillion");
    assert_eq!(refused("Bowman mount Bayard behind"), "turn.move");
}

#[test]
fn a_passenger_rolls_no_control_and_attacks_at_one_more() {
    assert_eq!(owed(&format!("{UP}Footman attack Yusuf")), "Footman attack 2@7");
}

#[test]
fn both_fall_with_the_horse_at_its_gait() {
    let falls = "  Aldous fall: fail\n  Footman fall: fail";
    let table = after(&format!("{UP}Aldous circle 20\ndamage Bayard 8\n{falls}"));
    assert_eq!(table.pools(), ["Aldous fall 4@6", "Footman fall 4@6"]);
    assert!(table.state("Footman")["aboard"].is_null());
}

#[test]
fn when_the_rider_falls_the_passenger_may_take_the_reins() {
    assert_eq!(refused(&format!("{UP}Footman mount Bayard")), "stunt.pillion");
    let table = after(&format!("{UP}unhorse Aldous\n  Aldous fall: fail\nFootman mount Bayard"));
    assert_eq!(table.state("Footman")["rides"], "Bayard");
}

#[test]
fn a_file_can_seat_a_passenger_and_removing_the_horse_puts_him_down() {
    let mut table = Table::new(&CAST.replace("at = 30,", "aboard = 'Fury',"));
    assert_eq!(table.place("Bowman"), [2, 0]);
    assert!(table.play("remove Fury").state("Bowman")["aboard"].is_null());
}
