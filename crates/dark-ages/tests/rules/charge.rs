use crate::*;

/// Returns the damage roll that follows a script's last attack, on one success.
fn damage(script: &str) -> String {
    owed(&format!("{script}\n  Aldous attack: success"))
}

#[test]
fn half_the_move_adds_two_damage_dice() {
    assert_eq!(damage("set Bowman at 22\nAldous charge Bowman"), "Aldous damage 7@6");
    assert_eq!(damage("Aldous circle 20\nAldous attack Footman"), "Aldous damage 7@6");
    assert_eq!(damage("Aldous circle 19\nAldous attack Footman"), "Aldous damage 5@6");
}

#[test]
fn an_arrow_gets_no_charge_dice() {
    assert_eq!(
        damage(
            "\
        Aldous draw Short Bow
        Aldous circle 20
        Aldous attack Bowman"
        ),
        "Aldous damage 3@6"
    );
}

#[test]
fn a_charge_needs_a_horse_room_and_reach() {
    for script in
        ["set Bowman at 21", "set Bowman at 43", "set Aldous rides none", "Aldous draw Short Bow"]
    {
        assert_eq!(refused(&format!("{script}\nAldous charge Bowman")), "charge.damage");
    }
}

#[test]
fn a_lance_has_its_rating_after_a_straight_run() {
    assert_eq!(
        damage("set Bowman at 44\nAldous draw Lance\nAldous charge Bowman"),
        "Aldous damage 9@6"
    );
    assert_eq!(
        damage(
            "\
        Aldous draw Lance
        Aldous move to -20
        next
        Aldous charge Footman"
        ),
        "Aldous damage 9@6"
    );
}

#[test]
fn a_lance_without_one_deals_strength_and_two() {
    for ride in ["pass", "circle 20", "move to 6\nAldous move to -16\nAldous move to 0"] {
        assert_eq!(
            damage(&format!(
                "\
        set Bayard move 44
        set option wheeling no
        Aldous draw Lance
        Aldous {ride}
        Aldous attack Footman"
            )),
            "Aldous damage 5@6"
        );
    }
    assert_eq!(
        damage(
            "\
        set Aldous at -16
        Aldous draw Lance
        Aldous move to 4
        Aldous attack Footman"
        ),
        "Aldous damage 5@6"
    );
}

#[test]
fn a_fresh_horse_has_none_of_the_last_ones_charge() {
    let script = "\
        set Yusuf rides none
        set Fury control 2
        Aldous celerity 2
        Aldous circle 20
        Aldous dismount
        Aldous mount Fury
        Aldous attack Footman
          Aldous attack: success";
    assert_eq!(owed(script), "Aldous damage 5@6");
}

#[test]
fn a_run_up_serves_one_lance_blow() {
    let blow = "  Aldous attack: 1 success\n  Aldous damage: fail";
    let table = after(&format!(
        "set Aldous holds Lance\nAldous celerity 1\nAldous charge Bowman\n{blow}\nAldous attack Bowman\n{blow}"
    ));
    assert_eq!([&table.pools()[1], &table.pools()[3]], ["Aldous damage 9@6", "Aldous damage 5@6"]);
}
