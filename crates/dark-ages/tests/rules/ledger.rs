//! What the ledger, the refusals and the cards say.

use destrier_engine::{Rules, Views};

use crate::advice::set_up;
use crate::*;

fn said(script: &str, rule: &str) -> Vec<String> {
    after(script).lines(rule).iter().map(|line| line.text.clone()).collect()
}

/// Returns what `rule` says on the roll that a script stops at.
fn reasons(mut table: Table, script: &str, rule: &str) -> Vec<String> {
    let lines = table.owed(script).check.ledger.into_iter();
    lines.filter(|line| line.rule == rule).map(|line| line.text).collect()
}

#[test]
fn a_place_is_a_yard_and_a_distance_is_so_many_yards() {
    assert_eq!(
        said("Aldous move to 22\nAldous circle 1", "turn.move"),
        ["Aldous moves 22 yards, to yard 22", "Aldous circles 1 yard, back to yard 22"]
    );
    let bolt = said("Yusuf pass\n  Yusuf control: botch", "control.lost");
    assert!(bolt.contains(&"Fury bolts 40 yards, to yard 42".to_owned()), "{bolt:?}");
}

#[test]
fn a_card_has_the_place_and_every_weapon_carried() {
    let fight = set_up(CAST);
    let card = fight.details(fight.roster().find("Footman").unwrap());
    assert_eq!(card.place, "yard 2");
    let weapons = card.figures.iter().find(|fact| fact.label == "Weapons").unwrap();
    assert_eq!(weapons.text, "Sword (Strength +2 lethal); Spear (Strength +2 lethal, long)");
}

#[test]
fn a_rider_who_loses_control_is_told_what_is_left() {
    let lost = "Yusuf attack Aldous\n  Yusuf control: fail";
    let told = said(lost, "control.lost");
    assert!(told.contains(&"Yusuf can do nothing this turn but `dismount`".to_owned()));
    let afoot = after(lost).refusal("Yusuf dismount\nYusuf move to 5");
    assert!(afoot.message.ends_with("nothing is left this turn"), "{afoot:?}");
}

#[test]
fn a_charge_that_is_too_short_says_how_far_to_back_off() {
    let short = table().refusal("set Footman at 20\nAldous charge Footman");
    assert!(short.message.contains("`move away from Footman 2`"), "{short:?}");
}

#[test]
fn the_seat_roll_says_where_its_difficulty_comes_from() {
    let by_attack = || with_option("seat_difficulty = 'attack'");
    let blow = "Footman attack Aldous\n  Footman attack: 3 successes\n  Footman damage: 1 success";
    assert_eq!(
        reasons(by_attack(), blow, "seat.roll")[2],
        "difficulty 3: the attack's successes, after any defence"
    );
    assert_eq!(
        reasons(by_attack(), "damage Aldous 4", "seat.roll")[2],
        "difficulty 4: the damage before soak"
    );
}

#[test]
fn a_roll_cites_the_rule_that_calls_for_it() {
    let trampled = "\
        set Footman armour 1
        Aldous trample Footman
          Aldous attack: success
          Aldous damage: success";
    let soaked = "\
        set Fury control 2
        joust Aldous Yusuf blunted
          Aldous attack: success
          Aldous damage: success
          Yusuf attack: fail
          Yusuf soak: success";
    for (script, rule) in [
        ("Footman ready\nAldous pass\nFootman attack Aldous", "turn.ready"),
        ("Aldous trample Footman", "trample.defence"),
        ("Aldous trample Footman", "trample.damage"),
        (trampled, "trample.defence"),
        ("set Fury control 2\njoust Aldous Yusuf", "joust.pass"),
        (soaked, "joust.pass"),
    ] {
        assert_eq!(reasons(table(), script, rule).len(), 1, "{rule}: {script}");
    }
}

#[test]
fn a_blow_that_is_soaked_does_no_harm() {
    let told = said("damage Footman 1 bashing\n  Footman soak: success", "harm.soak");
    assert!(
        told.contains(&"Footman takes no damage: 1 before soak, 1 soaked".to_owned()),
        "{told:?}"
    );
}
