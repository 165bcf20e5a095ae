use crate::*;

#[test]
fn a_hurt_rider_rolls_against_the_damage_before_soak_or_by_the_option_the_attack() {
    let script = "\
        set Aldous armour 3
        Footman attack Aldous
          Footman attack: 3 successes
          Footman damage: 5 successes
          Aldous soak: 2 successes";
    assert_eq!(owed(script), "Aldous seat 6@5");
    let mut table = with_option("seat_difficulty = 'attack'");
    assert_eq!(table.next_roll(script), "Aldous seat 6@3");
    assert_eq!(table.next_roll("damage Aldous 4\n  Aldous soak: fail"), "Aldous seat 6@4");
}

#[test]
fn a_soaked_blow_calls_for_no_roll() {
    assert_eq!(
        after("damage Aldous 2 bashing\n  Aldous soak: 2 successes").keys(),
        ["Aldous soak"]
    );
}

#[test]
fn a_fall_is_worse_the_faster_the_horse() {
    for (yards, dice) in [(10, 2), (11, 3), (20, 4)] {
        assert_eq!(
            owed(&format!("Aldous circle {yards}\ndamage Aldous 1\n  Aldous seat: fail")),
            format!("Aldous fall {dice}@6")
        );
    }
}

#[test]
fn a_fall_is_bashing_or_lethal_after_a_botch() {
    let table = after(
        "\
        damage Aldous 1
          Aldous seat: fail
          Aldous fall: 2 successes
          Aldous soak: success",
    );
    assert_eq!(table.harm("Aldous"), [1, 1, 0]);
    assert_eq!(table.conditions("Aldous"), ["prone"]);
    assert!(table.state("Aldous")["rides"].is_null());
    assert_eq!(
        after(
            "\
        damage Aldous 1
          Aldous seat: botch
          Aldous fall: 2 successes"
        )
        .harm("Aldous"),
        [0, 3, 0]
    );
}

#[test]
fn a_rider_is_thrown_unrolled_when_he_or_his_horse_is_out() {
    for script in ["set Aldous bashing 7", "damage Bayard 8", "set Bayard wounds 8"] {
        assert_eq!(owed(script), "Aldous fall 2@6");
    }
}

#[test]
fn the_gm_says_whether_the_thrown_rider_is_trampled() {
    let table = after(
        "\
        damage Aldous 1
          Aldous seat: fail
          Aldous fall: fail
          Aldous trampled: yes
          Bayard damage: 3 successes
          Aldous soak: success",
    );
    assert_eq!(table.pools()[2..], ["Bayard damage 7@6", "Aldous soak 3@6"]);
    assert_eq!(table.harm("Aldous"), [2, 1, 0]);
}
