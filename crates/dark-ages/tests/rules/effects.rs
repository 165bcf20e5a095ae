use crate::*;

#[test]
fn the_green_knight_has_four_dice_mounted_and_seven_afoot() {
    let green = "set Aldous ride 1\nset Bayard control 1";
    assert_eq!(owed(&format!("{green}\nAldous attack Footman")), "Aldous attack 4@6");
    assert_eq!(
        owed(&format!("{green}\nset Aldous rides none\nAldous attack Footman")),
        "Aldous attack 7@6"
    );
}

#[test]
fn ride_caps_a_dodge_too() {
    assert_eq!(
        owed(
            "\
        Footman attack Aldous
          Aldous defend: dodge
          Footman attack: success"
        ),
        "Aldous dodge 6@6"
    );
}

#[test]
fn a_rider_is_hard_to_reach_from_foot_without_a_long_weapon() {
    assert_eq!(owed("Footman attack Aldous"), "Footman attack 4@9");
    assert_eq!(owed("Footman draw Spear\nFootman attack Aldous"), "Footman attack 4@6");
    assert_eq!(owed("Footman attack Bayard"), "Footman attack 4@6");
    assert_eq!(owed("Aldous attack Yusuf"), "Aldous attack 6@6");
}

#[test]
fn a_horse_at_a_trot_is_harder_to_shoot() {
    assert_eq!(owed("Aldous circle 10\nBowman attack Aldous"), "Bowman attack 6@6");
    assert_eq!(owed("Aldous circle 11\nBowman attack Bayard"), "Bowman attack 6@7");
    assert_eq!(
        with_option("at_speed_penalty = 3").next_roll("Aldous circle 20\nBowman attack Aldous"),
        "Bowman attack 6@9"
    );
}
