use crate::*;

#[test]
fn a_move_goes_as_far_as_the_turn_allows_and_stops_two_yards_short() {
    let table = after(
        "\
        Aldous move toward Bowman
        Footman move toward Bowman
        Bowman move away from Aldous",
    );
    assert_eq!(
        ["Aldous", "Bayard", "Footman", "Bowman"].map(|name| table.state(name)["at"].clone()),
        [28, 28, 16, 45]
    );
}

#[test]
fn a_move_longer_than_the_yards_left_is_refused() {
    assert_eq!(refused("Aldous circle 30\nAldous move to -11"), "turn.move");
    assert_eq!(refused("Footman move toward Bowman\nFootman move toward Bowman"), "turn.move");
}

#[test]
fn away_from_the_same_place_is_toward_lower_numbers() {
    assert_eq!(after("Footman move away from Yusuf 5").state("Footman")["at"], -3);
}

#[test]
fn the_prone_must_stand_first() {
    assert_eq!(refused("set Footman prone yes\nFootman move to 3"), "turn.move");
    assert_eq!(
        after("set Footman prone yes\nFootman stand\nFootman move to 3").state("Footman")["at"],
        3
    );
}

#[test]
fn mounting_needs_a_loose_horse_within_two_yards() {
    assert_eq!(refused("Footman mount Bayard"), "turn.move");
    assert_eq!(refused("Aldous dismount\nBowman mount Bayard"), "turn.move");
    assert_eq!(after("Aldous dismount\nFootman mount Bayard").state("Footman")["rides"], "Bayard");
}

#[test]
fn only_a_loose_horse_has_a_turn_and_only_to_move() {
    assert_eq!(refused("Bayard move to 5"), "turn.move");
    assert_eq!(refused("Aldous dismount\nBayard attack Footman"), "turn.move");
    let table = after("Aldous dismount\nBayard move to -40");
    assert_eq!([&table.state("Aldous")["at"], &table.state("Bayard")["at"]], [0, -40]);
}

#[test]
fn the_gait_follows_the_yards_covered() {
    for (yards, gait) in [(10, "walking"), (11, "trotting"), (19, "trotting"), (20, "galloping")] {
        assert_eq!(after(&format!("Aldous circle {yards}")).state("Bayard")["gait"], gait);
    }
}

#[test]
fn the_gait_holds_until_the_next_turn_or_a_round_without_one() {
    let gait = |script: &str| {
        after(&format!("Aldous circle 20\n{script}")).state("Bayard")["gait"].clone()
    };
    assert_eq!(gait("next\nFootman pass"), "galloping");
    for script in ["next\nAldous pass", "next\nnext", "Aldous dismount"] {
        assert_eq!(gait(script), "standing");
    }
}
