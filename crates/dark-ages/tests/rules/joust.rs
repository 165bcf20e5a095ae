use crate::*;

fn lists() -> Table {
    after("set Fury control 2")
}

fn verdict(table: &Table) -> &str {
    &table.lines("joust.pass").last().unwrap().text
}

#[test]
fn both_blows_are_rolled_before_either_lands_so_both_riders_can_fall() {
    let mut table = lists();
    table.play(
        "\
        joust Aldous Yusuf
          Aldous attack: success
          Aldous damage: 7 successes
          Yusuf attack: success
          Yusuf damage: 3 successes
          Aldous seat: fail
          Aldous fall: fail",
    );
    assert_eq!(
        table.pools(),
        [
            "Aldous attack 6@6",
            "Aldous damage 9@6",
            "Yusuf attack 5@6",
            "Yusuf damage 8@6",
            "Aldous seat 6@3",
            "Aldous fall 4@6"
        ]
    );
    assert_eq!(verdict(&table), "the joust is drawn, 3 to 3");
}

#[test]
fn a_blunted_lance_tests_the_seat_even_when_it_is_soaked() {
    let mut table = lists();
    table.play(
        "\
        joust Aldous Yusuf passes 2 blunted
          Aldous attack: success
          Aldous damage: 2 successes
          Yusuf attack: fail
          Yusuf soak: 2 successes
          Yusuf seat: success
          Aldous attack: fail
          Yusuf attack: fail",
    );
    assert_eq!(table.harm("Yusuf"), [0, 0, 0]);
    assert_eq!(verdict(&table), "Aldous wins the joust, 1 to 0");
    assert_eq!(table.next_roll("Yusuf attack Aldous"), "Yusuf attack 5@6");
}

#[test]
fn control_comes_first_in_each_pass_and_a_failure_forfeits_the_blow() {
    let table = after(
        "\
        joust Aldous Yusuf passes 2
          Yusuf control: fail
          Aldous attack: fail
          Yusuf control: success
          Aldous attack: fail
          Yusuf attack: fail",
    );
    assert_eq!(
        table.pools(),
        [
            "Yusuf control 3@6",
            "Aldous attack 6@6",
            "Yusuf control 3@6",
            "Aldous attack 6@6",
            "Yusuf attack 2@6"
        ]
    );
}

#[test]
fn a_joust_takes_two_riders_with_lances() {
    assert_eq!(refused("joust Aldous Footman"), "joust.pass");
    assert_eq!(refused("set Yusuf weapons Sword\njoust Aldous Yusuf"), "joust.pass");
}
