use crate::*;

const HELD: &str = "Aldous grapple Footman\n  Aldous attack: 1 success\nnext\n";

fn vampire() -> Table {
    aldous("kind = 'vampire', generation = 9, blood = 5", "")
}

#[test]
fn someone_who_is_held_can_only_struggle_and_needs_more_successes() {
    let mut table = after(HELD);
    assert_eq!(table.refused("Footman attack Aldous"), "attack.hold");
    table.play("Footman struggle\n  Footman check: 2 successes\n  Aldous check: 2 successes\nnext");
    assert_eq!(table.pools(), ["Footman check 3@6", "Aldous check 3@6"]);
    assert_eq!(table.refused("Footman move to 9"), "attack.hold");
    table.play("Footman struggle\n  Footman check: 2 successes\n  Aldous check: 1 success");
    assert_eq!(table.play("Footman move to 9").place("Footman"), [9, 0]);
}

#[test]
fn a_hold_ends_when_the_holder_rides_off() {
    let script = format!("{HELD}Aldous move to -5\nFootman move to 9");
    assert_eq!(after(&script).place("Footman"), [9, 0]);
}

#[test]
fn a_vampire_bites_someone_who_is_held_or_down() {
    assert_eq!(refused(&format!("{HELD}Aldous bite Footman")), "blood.bite");
    assert_eq!(vampire().refused("Aldous bite Footman"), "blood.bite");
    let mut table = vampire();
    table.play(&format!(
        "{HELD}Aldous bite Footman\n  Aldous attack: 1 success\n  Aldous damage: 3 successes"
    ));
    assert_eq!(table.pools()[1..], ["Aldous attack 4@6", "Aldous damage 4@6"]);
    assert_eq!(table.harm("Footman"), [0, 0, 3]);
}

#[test]
fn feeding_on_a_foe_needs_the_kiss_and_costs_him_a_level_for_each_point() {
    assert_eq!(vampire().refused("Aldous feed on Footman"), "blood.feed");
    for (kiss, blood, lethal) in [("fail", 5, 0), ("1 success", 8, 3)] {
        let mut table = vampire();
        table.play(&format!("{HELD}Aldous feed on Footman\n  Aldous attack: {kiss}"));
        assert_eq!(
            [&table.state("Aldous")["blood"], &table.state("Footman")["lethal"]],
            [blood, lethal]
        );
    }
}

#[test]
fn he_drinks_no_more_than_he_asks_for_or_can_hold_or_is_there() {
    assert_eq!(vampire().play("Aldous feed on Bayard 2").harm("Bayard"), [0, 2, 0]);
    let mut table = vampire();
    assert_eq!(table.play("set Aldous blood 13\nAldous feed on Bayard").harm("Bayard"), [0, 1, 0]);
    assert_eq!(table.refused("next\nAldous feed on Bayard"), "blood.feed");
    let mut table = vampire();
    table.play("damage Footman 7\nAldous feed on Footman");
    assert_eq!(table.state("Aldous")["blood"], 6);
    assert_eq!(table.conditions("Footman"), ["out", "dead"]);
}
