use crate::*;

fn vampire(keys: &str) -> Table {
    aldous(&format!("kind = \"vampire\", {keys}"), "")
}

#[test]
fn generation_gives_the_pool_and_what_a_round_allows() {
    for (generation, pool, round) in
        [(13, 10, 1), (12, 11, 1), (11, 12, 1), (10, 13, 1), (9, 14, 2), (8, 15, 3), (7, 20, 4)]
    {
        let mut table = vampire(&format!("generation = {generation}, lethal = 5"));
        assert_eq!(table.refusal(&format!("Aldous mend {}", round + 1)).rule, Some("blood.pool"));
        assert_eq!(
            table.play(&format!("Aldous mend {round}")).state("Aldous")["blood"],
            pool - round
        );
    }
}

#[test]
fn blood_runs_out_and_without_a_pool_is_the_tables_to_count() {
    let mut ghoul = aldous(r#"kind = "ghoul", blood_pool = 3, blood = 1"#, "");
    assert_eq!(
        ghoul.refusal("Aldous raise strength 1\nnext\nAldous raise strength 1").rule,
        Some("blood.pool")
    );
    assert_eq!(ghoul.state("Aldous")["blood"], 0);
    assert_eq!(after("Aldous celerity 3").state("Aldous")["blood"], Value::Null);
}

#[test]
fn celerity_costs_blood_outside_the_limit_and_stops_at_its_rating() {
    let mut table = vampire("generation = 12, celerity = 2");
    assert_eq!(table.refusal("Aldous celerity 3").rule, Some("turn.celerity"));
    assert_eq!(table.play("Aldous celerity 2\nAldous raise stamina 1").state("Aldous")["blood"], 8);
}

#[test]
fn a_celerity_action_can_wait_until_the_round_ends() {
    let script = format!("Aldous celerity 1\n{MISS}Footman pass\n");
    assert_eq!(owed(&format!("{script}Aldous attack Footman")), "Aldous attack 6@6");
    assert_eq!(refused(&format!("{script}{MISS}Aldous attack Footman")), "turn.actions");
    assert_eq!(refused(&format!("{script}next\n{MISS}Aldous attack Footman")), "turn.actions");
}

#[test]
fn mending_is_an_action_for_lethal_then_bashing_and_never_aggravated() {
    let mut table = vampire("generation = 8, aggravated = 1, lethal = 1, bashing = 2");
    assert_eq!(table.play("Aldous mend 2").harm("Aldous"), [1, 0, 1]);
    assert_eq!(table.refusal("Aldous attack Footman").rule, Some("turn.actions"));
    assert_eq!(table.refusal("next\nAldous mend 2").rule, Some("blood.mend"));
}

#[test]
fn raising_is_no_action_and_lasts_the_fight() {
    let mut table = vampire("generation = 8");
    assert_eq!(
        table.next_roll("Aldous raise dexterity 3\nAldous attack Footman"),
        "Aldous attack 9@6"
    );
    assert_eq!(
        table.next_roll("next\nnext\nnext\nnext\nAldous attack Footman"),
        "Aldous attack 9@6"
    );
    assert_eq!(table.next_roll("end fight\nAldous attack Footman"), "Aldous attack 6@6");
    assert_eq!(
        vampire("generation = 7").next_roll("Aldous raise dexterity 4\nAldous attack Footman"),
        "Aldous attack 10@6"
    );
}

#[test]
fn frenzy_loses_no_dice_to_wounds() {
    let mut table = vampire("lethal = 4");
    assert_eq!(table.next_roll("Aldous attack Footman"), "Aldous attack 4@6");
    assert_eq!(table.next_roll("give Aldous Frenzy\nAldous attack Footman"), "Aldous attack 6@6");
}

#[test]
fn a_horse_that_is_no_ghoul_fears_a_vampire() {
    let feared =
        |kind| aldous(&format!("kind = \"{kind}\""), "[options]\nhorses_fear_vampires = 2");
    assert_eq!(feared("vampire").next_roll("Aldous attack Footman"), "Aldous control 4@6");
    assert_eq!(feared("ghoul").next_roll("Aldous attack Footman"), "Aldous attack 6@6");
    assert_eq!(
        feared("vampire").next_roll("set Bayard kind ghoul\nAldous attack Footman"),
        "Aldous attack 6@6"
    );
}

#[test]
fn potence_adds_to_any_roll_of_strength() {
    let check = "Aldous check strength+athletics";
    let dice = "[options]\npotence = 'dice'";
    assert_eq!(aldous("potence = 2", dice).next_roll(check), "Aldous check 5@6");
    assert_eq!(aldous("potence = 2", dice).next_roll("Aldous drag Yusuf"), "Aldous attack 5@6");
    let mut table = aldous("potence = 2", "");
    table.play(&format!("{check}\n  Aldous check: 2, 3, 7"));
    assert_eq!(table.checks()[0].fields["successes"], 3);
}

#[test]
fn thin_blood_does_less() {
    for (generation, raises, left) in [(13, 10, 0), (14, 8, 2), (15, 3, 4), (16, 2, 6)] {
        let mut table = aldous(&format!("kind = 'vampire', generation = {generation}"), "");
        table.play(&"Aldous raise strength 1\nset Aldous raised none\nnext\n".repeat(raises));
        assert_eq!(table.state("Aldous")["blood"], left);
        assert_eq!(table.refused("Aldous raise strength 1"), "blood.pool");
    }
}

#[test]
fn dots_past_the_limit_last_three_more_rounds() {
    let raised = |rounds| {
        let script = format!("Aldous raise strength 5\n{}", "next\n".repeat(rounds));
        owed(&format!("{script}Aldous check strength"))
    };
    assert_eq!([raised(3), raised(4)], ["Aldous check 8@6", "Aldous check 6@6"]);
    assert_eq!(refused("Aldous raise strength 8"), "blood.raise");
}
