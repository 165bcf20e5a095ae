use crate::*;

#[test]
fn rest_heals_all_but_aggravated_harm_and_restores_willpower_but_not_blood() {
    let hurt = "bashing = 3, lethal = 3, aggravated = 1, willpower_spent = 2";
    let mut table = aldous(&format!(r#"{hurt}, kind = "ghoul", blood_pool = 10, blood = 4"#), "");
    assert_eq!(table.conditions("Aldous"), ["prone", "out"]);
    table.play("rest Aldous");
    assert_eq!(table.harm("Aldous"), [0, 0, 1]);
    assert!(table.conditions("Aldous").is_empty());
    assert_eq!(table.lines("rest.recover")[0].text, "Aldous rests: 6 levels healed");
    let file = table.session.export();
    assert!(file.contains("blood = 4") && !file.contains("willpower_spent"), "{file}");
}

#[test]
fn a_side_rests_with_its_horses_but_the_dead_stay_dead() {
    let table = after(
        "set Fury lethal 2\nset Fury uncontrolled yes\nset Bayard lethal 2\nset Footman dead yes\nrest levy",
    );
    assert_eq!(table.harm("Fury"), [0, 0, 0]);
    assert!(table.conditions("Fury").is_empty());
    assert_eq!(table.harm("Bayard"), [0, 2, 0]);
    assert_eq!(table.conditions("Footman"), ["out", "dead"]);
}

#[test]
fn a_night_heals_bashing_harm_and_brings_back_one_point_of_willpower() {
    let mut table = aldous("bashing = 2, lethal = 2, willpower_spent = 3", "");
    table.play("rest Aldous overnight");
    assert_eq!(table.harm("Aldous"), [0, 2, 0]);
    assert_eq!(table.state("Aldous")["willpower"], 3);
}

#[test]
fn willpower_that_is_left_changes_without_the_figure() {
    let mut table = aldous("willpower_spent = 3", "");
    assert_eq!(table.play("set Aldous willpower_left 4").state("Aldous")["willpower"], 4);
    assert_eq!(table.play("set Aldous willpower -2").state("Aldous")["willpower"], 2);
    assert_eq!(table.play("rest").state("Aldous")["willpower"], 5);
}

#[test]
fn a_vampire_heals_by_blood_lethal_first_and_keeps_his_last_point() {
    for (blood, harm, left) in
        [(0, [2, 4, 0], 0), (4, [2, 1, 0], 1), (6, [1, 0, 0], 1), (12, [0, 0, 0], 6)]
    {
        for rest in ["rest", "rest overnight"] {
            let keys = format!(
                "kind = 'vampire', generation = 11, lethal = 4, bashing = 2, blood = {blood}"
            );
            let mut table = aldous(&keys, "");
            table.play(&format!("end fight\n{rest}"));
            assert_eq!(table.harm("Aldous"), harm);
            assert_eq!(table.state("Aldous")["blood"], left);
        }
    }
}
