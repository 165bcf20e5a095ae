//! A refusal advises what would work.

use crate::cast::Cast;

#[test]
fn a_charge_is_never_told_to_use_its_action() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", "strain = 11")
        .advises("`move toward` now", "Marta charge Spearman");
}

#[test]
fn nor_is_one_who_has_acted() {
    Cast::of(&["Pikes"]).advises(
        "wait for `next`",
        "
            Pikes ready
            Pikes aim
            Pikes aim",
    );
}

#[test]
fn a_long_charge_is_told_to_move_first() {
    Cast::of(&["Marta", "Spearman"])
        .with("Spearman", "at = 7")
        .advises("`move toward` first", "Marta charge Spearman");
}

#[test]
fn a_bolting_mount_is_named_as_the_cause() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .with("Ember", r#"conditions = ["panicked"]"#)
        .advises("will bolt as the turn begins", "Marta attack Swordsman");
}

#[test]
fn a_pinned_rider_is_pointed_to_free() {
    Cast::of(&["Marta"]).advises(
        "`Marta free Marta`",
        "
            damage Ember 30
              Marta reflexes: 2 banes
            Marta move to 1",
    );
}

#[test]
fn someone_out_by_strain_is_pointed_to_set() {
    Cast::of(&["Healer"])
        .with("Healer", "strain = 10")
        .advises(
            "`heal Healer N strain`",
            "
            heal Healer 3
            Healer pass",
        )
        .says("harm.out", "out from Strain");
}

#[test]
fn the_dead_are_pointed_to_set() {
    Cast::of(&["Healer"])
        .with("Healer", r#"conditions = ["dead"]"#)
        .advises("`set Healer dead no`", "Healer pass")
        .0
        .play("set Healer dead no\nheal Healer 1\nHealer pass");
}

#[test]
fn the_dying_are_told_which_injury_to_heal() {
    Cast::of(&["Healer"])
        .with("Healer", "criticals = [3, 145]")
        .play("next")
        .says("critical.table", "`heal Healer critical 2`");
}

#[test]
fn a_jouster_is_told_how_to_get_a_lance() {
    Cast::of(&["Marta", "Osric"])
        .with("Osric", r#"weapons = ["Lance"]"#)
        .with("Dobbin", r#"saddle = "war""#)
        .advises("carries no lance", "joust Marta Osric")
        .0
        .owed("set Marta weapons Lance, Sabre\njoust Marta Osric");
}

#[test]
fn a_readied_attack_waits_for_another_turn() {
    Cast::of(&["Marta", "Archer"]).advises(
        "someone else's turn",
        "
            Archer ready
            Archer attack Marta",
    );
}
