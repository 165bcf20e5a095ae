//! Each rule that bears on a roll has a line on that roll, with the source of its clause.

use crate::cast::Cast;

#[test]
fn a_lance_attack_names_the_lance_and_the_run_up() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .play(
            "
            Marta charge Archer
              Marta attack: nothing",
        )
        .explains(
            "Marta attack",
            &["lance.charge book", "lance.breaks book", "charge.run-up book"],
        );
}

#[test]
fn a_trample_names_itself() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta trample Swordsman
              Marta attack: nothing",
        )
        .explains("Marta attack", &["mount.trample book"]);
}

#[test]
fn a_collapse_is_on_the_riders_reflexes() {
    Cast::of(&["Marta"])
        .play(
            "
            damage Ember 30
              Marta reflexes: 1 success",
        )
        .explains("Marta reflexes", &["collapse.fall book", "collapse.pinned book"])
        .says("fall.table", "Marta lands unhurt");
}

#[test]
fn a_fall_from_a_large_mount_is_our_reading() {
    Cast::of(&["Mahout", "Nila"])
        .play(
            "
            damage Tembo 40
              Mahout reflexes: 1 success
              Nila hold: nothing
              Nila reflexes: 1 success",
        )
        .explains("Mahout reflexes", &["collapse.fall reading", "fall.table reading"])
        .explains("Nila reflexes", &["platform.thrown reading"]);
}

#[test]
fn unsoaked_wounds_and_a_harness_that_pins_are_our_reading() {
    Cast::of(&["Marta"])
        .with("Ember", r#"saddle = "water""#)
        .play(
            "
            damage Ember 30
              Marta reflexes: nothing",
        )
        .explains("Marta reflexes", &["fall.table reading", "seat.harness reading"]);
}

#[test]
fn a_harness_shows_on_the_attack_that_it_spoils() {
    Cast::of(&["Swordsman", "Marta"])
        .together()
        .with("Ember", r#"saddle = "water""#)
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: nothing",
        )
        .explains("Swordsman attack", &["seat.harness book"]);
}

#[test]
fn a_readied_shot_names_its_rule_past_the_knees_check() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Horse Bow"], at = 1"#)
        .play(
            "
            Marta circle 1
            Marta ready
            Archer pass
            Marta attack Archer
              Marta knees: 1 success
              Marta attack: nothing",
        )
        .explains("Marta knees", &["shoot.knees reading"])
        .explains("Marta attack", &["turn.ready assumed"]);
}

#[test]
fn a_strike_for_the_line_says_why_and_what_it_costs() {
    Cast::of(&["Marta", "Pikes", "Swordsman"])
        .with("Swordsman", r#"engaged = "Pikes""#)
        .play(
            "
            Marta charge Swordsman
              Marta line: 1 success
              Pikes attack: nothing
              Marta attack: nothing",
        )
        .explains("Marta line", &["charge.line book", "charge.line reading"])
        .explains("Pikes attack", &["charge.receive reading", "charge.receive-cost reading"])
        .says("charge.receive", "Pikes strike first")
        .says("dice.pool", "Pikes' Brawn");
}

#[test]
fn a_blast_is_bought_on_the_attack() {
    Cast::of(&["Healer", "Osric"])
        .with("Healer", r#"weapons = ["Grenade"], at = 1"#)
        .play(
            "
            Healer attack Osric
              Healer attack: 1 success, 2 boons
              Osric control: 1 success",
        )
        .explains("Healer attack", &["attack.spend assumed", "target.area assumed"])
        .says("attack.spend", "spends 2 Boons to activate Blast");
}

#[test]
fn knockdown_on_a_mount_is_a_stumble() {
    Cast::of(&["Swordsman", "Marta"])
        .together()
        .with("Swordsman", r#"weapons = ["Maul"]"#)
        .play(
            "
            Swordsman attack Ember
              Swordsman attack: 1 success, 3 boons
              Marta seat: 1 success
              Marta control: 1 success",
        )
        .explains(
            "Marta seat",
            &["critical.stumble book", "seat.quality reading", "seat.war-saddle reading"],
        )
        .explains("Swordsman attack", &["target.choice book"]);
}

#[test]
fn the_height_die_on_a_shy_is_our_reading() {
    Cast::of(&["Osric", "Healer"])
        .play(
            "
            Osric charge Healer
              Osric attack: nothing",
        )
        .explains("Osric attack", &["height.boon book", "charge.shy reading"]);
}

#[test]
fn crew_and_minions_show_on_an_attack() {
    Cast::of(&["Mahout", "Nila", "Pikes"])
        .play(
            "
            Nila attack Pikes
              Nila attack: nothing",
        )
        .explains("Nila attack", &["platform.crew book", "minion.group assumed"]);
}

#[test]
fn a_joust_attack_names_its_pass() {
    Cast::of(&["Marta", "Osric"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .with("Osric", r#"weapons = ["Lance"]"#)
        .with("Dobbin", r#"saddle = "war""#)
        .play(
            "
            joust Marta Osric passes 1
              Marta attack: nothing
              Osric attack: nothing",
        )
        .explains("Marta attack", &["joust.pass assumed"])
        .explains("Osric attack", &["joust.pass assumed"]);
}

#[test]
fn a_short_spear_is_told_why_it_cant_strike_a_lancer() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .with("Spearman", r#"weapons = ["Boar Spear"]"#)
        .play(
            "
            Marta charge Spearman
              Marta attack: nothing",
        )
        .says("charge.receive", "only a Reach weapon");
}

#[test]
fn a_prone_spear_is_told_why_it_cant_strike() {
    Cast::of(&["Marta", "Spearman"])
        .with("Spearman", r#"conditions = ["prone"]"#)
        .play(
            "
            Marta charge Spearman
              Marta attack: nothing",
        )
        .says("charge.receive", "no strike from Spearman: prone");
}

#[test]
fn a_spear_is_told_why_it_cant_strike_twice() {
    Cast::of(&["Marta", "Mahout", "Spearman"])
        .play(
            "
            Marta charge Spearman
              Spearman attack: nothing
              Marta attack: nothing
            Mahout charge Spearman
              Mahout attack: nothing",
        )
        .explains("Mahout attack", &["charge.receive-cost reading"]);
}
