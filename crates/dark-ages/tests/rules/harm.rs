use crate::*;

#[test]
fn what_soaks_depends_on_the_harm_and_the_victim() {
    for (kind, harm, dice) in [
        ("mortal", "bashing", 6),
        ("mortal", "lethal", 4),
        ("ghoul", "lethal", 6),
        ("vampire", "lethal", 6),
        ("vampire", "aggravated", 4),
    ] {
        let script = format!(
            "\
        set Footman kind {kind}
        set Footman armour 3
        set Footman fortitude 1
        damage Footman 3 {harm}"
        );
        assert_eq!(owed(&script), format!("Footman soak {dice}@6"));
    }
    assert_eq!(owed("set Bayard kind ghoul\ndamage Bayard 1"), "Bayard soak 4@6");
}

#[test]
fn a_vampire_halves_bashing_after_soak() {
    assert_eq!(
        after(
            "\
        set Footman kind vampire
        damage Footman 6 bashing
          Footman soak: 1 success"
        )
        .harm("Footman"),
        [2, 0, 0]
    );
}

#[test]
fn ones_cancel_in_soak_unless_the_option_says_not_and_never_botch() {
    let script = "damage Footman 2 bashing\n  Footman soak: 8 1";
    assert_eq!(after(script).harm("Footman"), [2, 0, 0]);
    assert_eq!(with_option("ones_cancel_harm = false").play(script).harm("Footman"), [1, 0, 0]);
    assert_eq!(
        after("damage Footman 2 bashing\n  Footman soak: 1 1").checks()[0].fields["botch"],
        false
    );
}

#[test]
fn wounds_cost_dice_on_actions_only() {
    let table = after(
        "\
        set Aldous lethal 4
        Aldous attack Footman
          Aldous attack: success
          Aldous damage: fail
        damage Aldous 2 bashing
          Aldous soak: success
          Aldous seat: success",
    );
    assert_eq!(
        table.pools(),
        ["Aldous attack 4@6", "Aldous damage 5@6", "Aldous soak 3@6", "Aldous seat 6@2"]
    );
}

#[test]
fn seven_levels_put_a_man_out_and_eight_kill_him() {
    assert_eq!(after("damage Footman 7").conditions("Footman"), ["out"]);
    assert_eq!(refused("damage Footman 7\nFootman pass"), "harm.health");
    let table = after("damage Footman 8");
    assert_eq!(table.conditions("Footman"), ["out", "dead"]);
    assert_eq!(table.state("Footman")["wounds"], 7);
}

#[test]
fn harm_past_the_track_turns_bashing_to_lethal_before_it_kills() {
    let mut table = after("damage Footman 9 bashing\n  Footman soak: fail");
    assert_eq!(table.harm("Footman"), [5, 2, 0]);
    table.play(
        "\
        damage Footman 5
        damage Footman 3 bashing",
    );
    assert_eq!(table.harm("Footman"), [0, 7, 0]);
    assert_eq!(table.conditions("Footman"), ["out"]);
    assert_eq!(table.play("damage Footman 1").conditions("Footman"), ["out", "dead"]);
}

#[test]
fn a_vampire_sinks_into_torpor() {
    assert_eq!(
        after("set Footman kind vampire\ndamage Footman 8\n  Footman soak: fail")
            .conditions("Footman"),
        ["out", "torpor"]
    );
}

#[test]
fn healing_takes_the_lightest_harm_first_and_brings_him_back() {
    let mut table = after("set Footman bashing 2\ndamage Footman 5\nheal Footman 3");
    assert_eq!(table.harm("Footman"), [0, 4, 0]);
    assert!(table.conditions("Footman").is_empty());
    assert_eq!(
        table.play("set Footman bashing 1\nheal Footman 9 lethal").harm("Footman"),
        [1, 0, 0]
    );
}

#[test]
fn area_damage_hits_horse_and_rider() {
    let table = after(
        "\
        damage Aldous 2 area
          Bayard spooked: no
          Aldous seat: success",
    );
    assert_eq!([table.harm("Aldous"), table.harm("Bayard")], [[0, 2, 0]; 2]);
}

#[test]
fn health_shows_as_boxes_with_the_worst_harm_first() {
    let cards = after(
        "\
        set Footman bashing 2
        set Footman lethal 1
        set Footman aggravated 1",
    )
    .session
    .fight()
    .cards();
    let card = cards.iter().find(|card| card.name == "Footman").unwrap();
    let marks: String = card.details.meters[0].boxes.iter().map(|level| level.mark).collect();
    assert_eq!(marks, "*X//   ");
}

#[test]
fn aggravated_harm_past_a_vampires_full_track_is_final_death() {
    for (before, levels) in
        [("lethal 7", 1), ("bashing 7", 1), ("conditions torpor", 1), ("lethal 6", 2)]
    {
        let table = after(&format!(
            "set Footman kind vampire\nset Footman {before}\ndamage Footman {levels} aggravated"
        ));
        assert_eq!(table.conditions("Footman"), ["out", "dead"], "{before}");
    }
    let filled = after("set Footman kind vampire\ndamage Footman 7 aggravated");
    assert_eq!(filled.conditions("Footman"), ["out"]);
}

#[test]
fn harm_that_could_change_nothing_is_not_rolled() {
    for script in
        ["damage Aldous 8", "damage Aldous 7", "damage Footman 7\ndamage Footman 3 bashing"]
    {
        assert!(after(script).keys().is_empty(), "{script}");
    }
    assert_eq!(after(&format!("damage Footman 8\n{HIT}")).keys(), ["Aldous attack"]);
    assert_eq!(owed("set Aldous bashing 6\ndamage Aldous 1"), "Aldous fall 2@6");
}
