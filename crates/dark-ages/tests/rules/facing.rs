use crate::*;

/// Returns the roll of a Footman's blow at the horse of Aldous, who is busy with the Bowman to the
/// east.
fn blow_from(place: &str, before: &str, words: &str) -> String {
    let mut table = field("", &[("Bowman", "2"), ("Footman", place)]);
    table.play(&format!("Aldous attack Bowman\n  Aldous attack: fail\n{before}"));
    table.next_roll(&format!("Footman attack Bayard {words}"))
}

#[test]
fn the_flank_begins_past_sixty_degrees_and_the_rear_past_twice_that() {
    for (place, dice) in [("0", 4), ("1,1", 4), ("1,2", 5), ("0,-2", 5), ("-1,2", 5), ("-1,1", 6)] {
        assert_eq!(blow_from(place, "", ""), format!("Footman attack {dice}@6"), "{place}");
    }
}

#[test]
fn someone_whose_foe_is_out_gone_or_far_turns_to_meet_the_attack() {
    assert_eq!(blow_from("-2", "set Bowman at 4", ""), "Footman attack 6@6");
    for before in
        ["set Bowman at 5", "set Bowman out yes", "remove Bowman", "set Aldous faces none"]
    {
        assert_eq!(blow_from("-2", before, ""), "Footman attack 4@6", "{before}");
    }
}

#[test]
fn a_word_on_the_command_overrules_it_and_the_option_leaves_it_to_those_words() {
    assert_eq!(blow_from("-2", "", "front"), "Footman attack 4@6");
    assert_eq!(blow_from("-2", "", "flank"), "Footman attack 5@6");
    assert_eq!(blow_from("-2", "set option facing no", ""), "Footman attack 4@6");
}

#[test]
fn a_shot_has_no_flank_and_makes_no_front() {
    let mut table = field("", &[("Footman", "2"), ("Bowman", "-2")]);
    table.play(&format!("{MISS}Bowman attack Bayard\n  Bowman attack: fail"));
    assert_eq!(table.pools()[1], "Bowman attack 6@6");
    assert_eq!(table.fight().map().places[0].groups[0][0].faces, None);
}
