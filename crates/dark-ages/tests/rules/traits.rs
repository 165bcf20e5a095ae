use crate::*;

fn knack(effect: &str) -> Table {
    aldous(
        r#"talents = ["Knack 2"], blood_pool = 2"#,
        &format!("[[trait]]\nname = \"Knack\"\neffects = [{{ {effect} }}]"),
    )
}

#[test]
fn the_flank_and_the_rear_add_dice() {
    assert_eq!(owed("Aldous attack Footman flank"), "Aldous attack 7@6");
    assert_eq!(owed("Aldous attack Footman rear"), "Aldous attack 8@6");
}

#[test]
fn a_weapon_has_its_accuracy_and_difficulty_and_pierces_armour_of_its_kind() {
    let mut table = Table::new(&format!(
        "{CAST}\n[[weapon]]\nname = \"Sword\"\nlike = \"Sword\"\naccuracy = 2\ndifficulty = 7\npiercing = 1"
    ));
    assert_eq!(table.next_roll("Aldous attack Footman"), "Aldous attack 8@7");
    let script =
        format!("set Footman armour bashing 1, lethal 4\n{HIT}  Aldous damage: 2 successes");
    assert_eq!(table.next_roll(&script), "Footman soak 3@6");
}

#[test]
fn an_effect_changes_dice_difficulty_damage_or_soak() {
    let mut table = knack(r#"on = "melee", when = "mounted", change = "+N dice, -1 difficulty""#);
    assert_eq!(table.play(MISS).pools(), ["Aldous attack 8@5"]);
    assert_eq!(table.lines("trait.effect").len(), 1);
    assert_eq!(knack(r#"on = "attack", change = "+N damage""#).next_roll(HIT), "Aldous damage 7@6");
    let blow = "Footman attack Aldous\n  Footman attack: 1 success\n  Footman damage: 2 successes";
    assert_eq!(
        knack(r#"against = "attack", change = "+2 soak""#).next_roll(blow),
        "Aldous soak 2@6"
    );
}

#[test]
fn a_choice_costs_willpower_or_blood() {
    for (cost, left) in [("willpower", 4), ("blood", 1)] {
        let mut table = knack(&format!(
            "on = \"attack\", ask = true, cost = \"1 {cost}\", change = \"+3 dice\""
        ));
        assert_eq!(
            table.play(&format!("{MISS}  Aldous knack: yes\nnext\n{MISS}")).pools(),
            ["Aldous attack 9@6", "Aldous attack 6@6"]
        );
        assert_eq!(table.state("Aldous")[cost], left);
    }
}

#[test]
fn a_hit_can_inflict_a_trait_for_a_time() {
    let mut table = knack(r#"on = "hit", inflicts = "Marked", lasts = "N rounds""#);
    assert_eq!(
        table.play(&format!("{HIT}  Aldous damage: fail\nnext")).conditions("Footman"),
        ["marked"]
    );
    assert!(table.play("next").conditions("Footman").is_empty());
}

#[test]
fn a_trample_is_an_attack_on_the_bearer() {
    let mut table = knack(r#"against = "attack", change = "-1 dice""#);
    let trample = "set Aldous rides none\nset Yusuf abilities.ride 5\nset Fury trained yes\nYusuf trample Aldous";
    assert!(
        table.owed(trample).check.ledger.iter().any(|line| line.text.contains("Aldous' Knack"))
    );
}

#[test]
fn a_gms_own_power_has_a_target_a_range_and_a_roll() {
    let bolt = r#"use = "action", target = "foe", within = "10 yards", roll = "wits+ride", difficulty = "7", causes = "N lethal""#;
    let mut table = knack(bolt);
    assert_eq!(table.refused("Aldous use Knack on Bowman"), "trait.use");
    table.play("Aldous plan 2\nAldous use Knack on Footman\n  Aldous check: 2 successes\n  Aldous damage: 2 successes");
    assert_eq!(table.pools(), ["Aldous check 4@7", "Aldous damage 3@6"]);
    assert_eq!(table.harm("Footman"), [0, 2, 0]);
}

#[test]
fn the_target_of_a_resisted_power_cancels_its_successes() {
    let trip = r#"use = "free", target = "foe", roll = "strength", resisted = "dexterity+dodge", causes = "fall""#;
    for (resisted, conditions) in [(1, &["prone"][..]), (2, &[])] {
        let mut table = knack(trip);
        table.play(&format!(
            "Aldous use Knack on Footman\n  Aldous check: 2 successes\n  Footman check: {resisted} successes"
        ));
        assert_eq!(table.pools(), ["Aldous check 3@6", "Footman check 3@6"]);
        assert_eq!(table.conditions("Footman"), conditions);
    }
}

#[test]
fn each_outcome_ends_in_the_rule_that_it_names() {
    let on_yusuf =
        |outcome| knack(&format!(r#"use = "free", target = "foe", causes = "{outcome}""#));
    let used = "Aldous use Knack on Yusuf";
    for (outcome, roll) in [
        ("2 seat", "Yusuf seat 4@7"),
        ("fall", "Yusuf fall 2@6"),
        ("3 courage", "Yusuf check 3@8"),
        ("2 control", "Yusuf control 5@7"),
    ] {
        assert_eq!(on_yusuf(outcome).next_roll(used), roll);
    }
    assert!(on_yusuf("disarm").play(used).state("Yusuf")["holds"].is_null());
    assert_eq!(on_yusuf("bolt").play(used).place("Yusuf"), [42, 0]);
    let mut table = on_yusuf("drain");
    table.play(&format!("set Aldous blood 0\n{used}"));
    assert_eq!([&table.state("Aldous")["blood"], &table.state("Yusuf")["lethal"]], [1, 1]);
}

#[test]
fn a_power_whose_words_no_rule_knows_is_refused_as_it_is_read() {
    for keys in [
        r#"roll = "wits+ridde""#,
        r#"roll = "wits+""#,
        r#"roll = "wits", difficulty = "11""#,
        r#"roll = "wits", difficulty = "willpower""#,
        r#"target = "foe", within = "short""#,
    ] {
        let power = format!(
            "[[trait]]\nname = 'X'\neffects = [{{ use = 'free', causes = 'hide', {keys} }}]"
        );
        assert!(Table::load(&format!("{CAST}\n{power}")).is_err(), "{keys}");
    }
}
