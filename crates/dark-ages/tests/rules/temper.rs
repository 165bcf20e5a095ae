use crate::*;

const LOST: &str = "test control Aldous\n  Aldous control: fail";
const BOTCHED: &str = "test control Aldous\n  Aldous control: botch";

/// Sets up Bayard with the temper, and his rider's nearest foe 30 yards to the east.
fn tempered(temper: &str) -> Table {
    let mut table = field("", &[("Footman", "30")]);
    table.play(&format!("set Bayard traits {temper}"));
    table
}

#[test]
fn a_biter_bites_whoever_mounts_it_and_a_rider_who_loses_control() {
    let bitten = "  Bayard damage: 2 successes\n  Aldous soak: 2 successes";
    for script in ["Aldous dismount\nnext\nAldous mount Bayard", LOST] {
        let mut table = tempered("Biter");
        table.play(&format!("{script}\n{bitten}"));
        assert!(table.pools().contains(&"Bayard damage 2@6".to_owned()), "{script}");
        assert_eq!(table.lines("trait.effect").len(), 1);
    }
    let behind = "set Footman at 1\nFootman mount Bayard behind";
    assert_eq!(tempered("Biter").next_roll(behind), "Bayard damage 2@6");
}

#[test]
fn a_bolter_bolts_once_on_any_failure_and_is_easy_to_spur() {
    for script in [LOST, BOTCHED] {
        assert_eq!(tempered("Bolter").play(script).place("Aldous"), [-40, 0]);
    }
    assert_eq!(tempered("Bolter").next_roll("Aldous spur"), "Aldous spur 6@5");
}

#[test]
fn a_fearless_horse_ignores_its_wounds_and_runs_wild_toward_the_foe() {
    assert!(tempered("Fearless").play("damage Bayard 2").keys().is_empty());
    assert_eq!(tempered("Fearless").play(BOTCHED).place("Aldous"), [28, 0]);
}

#[test]
fn a_placid_horse_forgives_once() {
    let mut table = tempered("Placid");
    assert!(table.play(BOTCHED).conditions("Bayard").is_empty());
    assert_eq!(table.place("Aldous"), [0, 0]);
    assert_eq!(table.play(LOST).conditions("Bayard"), ["uncontrolled"]);
}

#[test]
fn a_skittish_horse_rears() {
    assert_eq!(tempered("Skittish").next_roll(LOST), "Aldous seat 6@6");
}

#[test]
fn a_stubborn_horse_stops_dead_and_is_hard_to_spur() {
    let mut table = tempered("Stubborn");
    table.play(&format!("Aldous circle 20\n{BOTCHED}"));
    assert_eq!(table.place("Aldous"), [0, 0]);
    assert_eq!(table.state("Bayard")["gait"], "standing");
    assert_eq!(tempered("Stubborn").next_roll("Aldous spur"), "Aldous spur 6@8");
}
