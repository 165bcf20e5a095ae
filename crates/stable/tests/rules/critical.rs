//! Critical Injuries.

use crate::cast::Cast;

#[test]
fn a_dropped_item_result_on_a_mount_is_a_stumble() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Swordsman attack Ember
              Swordsman attack: 1 success, 3 boons
              Swordsman critical: 12
              Marta seat: 1 success
              Marta control: 1 success",
        )
        .rolls(&[
            "Swordsman attack",
            "Swordsman critical roll=12",
            "Marta seat PPABB DD",
            "Marta control PPA DDD",
        ])
        .leaves("Ember", "criticals = [12]")
        .leaves("Marta", r#"holds = "Sabre", rides = "Ember""#);
}

#[test]
fn a_dropped_item_result_on_the_rider_drops_the_weapon() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 1 triumph
              Swordsman critical: 15",
        )
        .rolls(&["Swordsman attack successes=1 triumphs=1 wounds=4", "Swordsman critical roll=15"])
        .leaves("Marta", r#"holds = "", rides = "Ember""#);
}

#[test]
fn nothing_saves_a_horse_whose_leg_is_broken() {
    Cast::of(&["Marta", "Swordsman", "Healer"])
        .together()
        .refuses(
            "critical.leg",
            "
            Swordsman attack Ember
              Swordsman attack: 1 success, 3 boons
              Swordsman critical: 97
              Marta reflexes: 1 success
            end fight
            Healer tend Ember with magic",
        )
        .rolls(&["Swordsman attack", "Swordsman critical", "Marta reflexes PAA DD"])
        .leaves("Ember", r#"wounds = 3, conditions = ["out", "collapsed", "broken-leg", "lost"]"#);
}

#[test]
fn earlier_injuries_vicious_and_a_second_purchase_each_add_ten() {
    Cast::of(&["Swordsman", "Healer"])
        .with("Sword", r#"qualities = ["Vicious 2"]"#)
        .with("Healer", "criticals = [28]")
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph, 3 boons
              Swordsman spend: critical, critical
              Swordsman critical: 6",
        )
        .rolls(&["Swordsman attack", "Swordsman critical roll=46"])
        .leaves("Healer", "criticals = [28, 46]")
        .cites("critical.table");
}

#[test]
fn a_scratch_is_a_point_of_strain() {
    Cast::of(&["Swordsman", "Healer"])
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: 3",
        )
        .leaves("Healer", "strain = 1");
}

#[test]
fn the_shaken_are_warned_to_act_last() {
    Cast::of(&["Swordsman", "Healer"])
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: 8
            next
            Healer pass",
        )
        .warns(1);
}

#[test]
fn the_wrong_footed_pay_for_a_first_maneuver_once() {
    Cast::of(&["Swordsman", "Healer"])
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: 18
            Healer aim
            next
            Healer aim",
        )
        .leaves("Healer", "strain = 2");
}

#[test]
fn a_passing_hindrance_is_for_one_check() {
    Cast::of(&["Swordsman", "Healer"])
        .with("Healer", "wound_points = 40")
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: 23
            next
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: 28
            Healer check brawn easy
              Healer check: nothing
            Healer check brawn easy
              Healer check: nothing",
        )
        .rolls(&[
            "Swordsman attack",
            "Swordsman critical",
            "Swordsman attack",
            "Swordsman critical",
            "Healer check AA DDK",
            "Healer check AA D",
        ]);
}

#[test]
fn the_dazed_lose_an_action() {
    Cast::of(&["Swordsman", "Healer"]).together().refuses(
        "critical.table",
        "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: 33
            Healer ready",
    );
}

#[test]
fn knocked_flat_is_prone_and_strain() {
    Cast::of(&["Swordsman", "Healer"])
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: 43",
        )
        .leaves("Healer", r#"strain = 1, conditions = ["prone"]"#);
}

#[test]
fn knocked_flat_in_the_saddle_is_a_seat_check() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 1 triumph
              Swordsman critical: 43
              Marta seat: 1 success",
        )
        .rolls(&["Swordsman attack", "Swordsman critical", "Marta seat PPABB DD"])
        .leaves("Marta", "strain = 1, conditions = []")
        .cites("critical.stumble");
}

#[test]
fn lasting_injuries_add_up() {
    Cast::of(&["Healer"])
        .with("Healer", "criticals = [48, 53, 58, 58, 63, 68, 88, 103, 118]")
        .play(
            "
            Healer check medicine easy +1 boon
              Healer check: nothing
            Healer check presence easy
              Healer check: nothing
            Healer check brawn easy
              Healer check: nothing",
        )
        .rolls(&["Healer check PPA CCDKK", "Healer check AA CCDKK", "Healer check AA CCDDKK"]);
}

#[test]
fn the_lamed_and_breathless_take_no_maneuver_but_by_the_action() {
    Cast::of(&["Healer"]).with("Healer", "criticals = [73, 83]").refuses(
        "critical.table",
        "
            Healer aim using action
            Healer aim",
    );
}

#[test]
fn the_spent_pay_for_each_action() {
    Cast::of(&["Healer"])
        .with("Healer", "criticals = [93]")
        .play(
            "
            Healer aim
            Healer ready",
        )
        .leaves("Healer", "strain = 2");
}

#[test]
fn the_stupefied_take_no_action_until_healed() {
    Cast::of(&["Healer"])
        .with("Healer", "criticals = [113, 123]")
        .refuses(
            "critical.table",
            "
            heal Healer critical 1
            Healer aim
            Healer ready",
        )
        .leaves("Healer", "criticals = [123], conditions = []");
}

#[test]
fn bleeding_out_loses_the_command() {
    Cast::of(&["Healer"])
        .with("Healer", "criticals = [135], wounds = 9")
        .play("Healer move to 1")
        .leaves("Healer", r#"at = 0, wounds = 10, strain = 1, conditions = ["out"]"#)
        .says("critical.table", "as the turn began, and can't do that");
}

#[test]
fn a_mount_bleeds_on_its_riders_turn() {
    Cast::of(&["Marta"])
        .with("Ember", "criticals = [135]")
        .play("Marta pass")
        .rolls(&[])
        .leaves("Ember", "wounds = 2");
}

#[test]
fn the_dying_last_through_the_next_round() {
    Cast::of(&["Swordsman", "Healer"])
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: [+50] 95
            next",
        )
        .leaves("Healer", "conditions = []");
}

#[test]
fn the_dying_die_as_the_next_round_ends() {
    Cast::of(&["Swordsman", "Healer"])
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: [+50] 95
            next
            next",
        )
        .leaves("Healer", r#"conditions = ["out", "dead"]"#);
}

#[test]
fn the_dying_can_be_healed() {
    Cast::of(&["Swordsman", "Healer"])
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: [+50] 95
            next
            heal Healer critical 1
            next",
        )
        .leaves("Healer", "conditions = []");
}

#[test]
fn the_worst_kills_outright() {
    Cast::of(&["Swordsman", "Healer"])
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph
              Swordsman critical: [+60] 95",
        )
        .leaves("Healer", r#"conditions = ["out", "dead"]"#);
}

#[test]
fn another_species_limps_on_at_half_speed() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", r#"species = "camel", speed = 3"#)
        .together()
        .play(
            "
            Swordsman attack Ember
              Swordsman attack: 1 triumph
              Swordsman critical: 97
              Marta control: 1 success
            damage Swordsman 40
            Marta move to 9",
        )
        .leaves("Ember", r#"at = 2, conditions = ["broken-leg"]"#)
        .cites("critical.leg");
}

#[test]
fn a_rider_whose_mount_bleeds_out_goes_on_with_the_command() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .with("Ember", "criticals = [135], wounds = 13")
        .play(
            "
            Marta attack Swordsman
              Marta reflexes: 1 success
              Marta attack: 1 success",
        )
        .rolls(&["Marta reflexes", "Marta attack PPA DDK"]);
}

#[test]
fn a_command_that_the_fall_forbids_is_lost_and_the_fall_stands() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .with("Ember", "criticals = [135], wounds = 13")
        .play(
            "
            Marta move to 3
              Marta reflexes: nothing",
        )
        .leaves("Marta", r#"at = 0, wounds = 3, rides = "", conditions = ["prone"]"#)
        .says("critical.table", "as the turn began, and can't do that");
}

#[test]
fn a_wrong_answer_after_such_a_fall_is_still_an_error() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .with("Ember", "criticals = [135], wounds = 13")
        .advises(
            "sixes",
            "
            Marta attack Swordsman
              Marta reflexes: 1 success
              Marta attack: sixes",
        )
        .leaves("Ember", "wounds = 13");
}

#[test]
fn the_spent_pay_nothing_for_the_action_in_which_they_were_hurt() {
    Cast::of(&["Marta", "Spearman"])
        .with("Spearman", r#"at = 1, weapons = ["Boar Spear"]"#)
        .play(
            "
            Marta charge Spearman
              Marta attack: nothing
              Spearman attack: 1 success, 3 boons
              Spearman critical: 93",
        )
        .leaves("Marta", "strain = 0, criticals = [93]");
}
