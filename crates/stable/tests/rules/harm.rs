//! Wounds, Strain and minions.

use crate::cast::Cast;

#[test]
fn a_minion_falls_when_its_wound_points_are_reached() {
    Cast::of(&["Pikes", "Marta"]).play("damage Pikes 7").leaves("Pikes", "wounds = 5, members = 3");
}

#[test]
fn a_minion_falls_one_wound_later_by_the_option() {
    Cast::of(&["Pikes", "Marta"])
        .options(r#"out_at = "exceed""#)
        .play("damage Pikes 7")
        .leaves("Pikes", "wounds = 5, members = 4");
}

#[test]
fn a_large_groups_rank_stops_at_5() {
    Cast::of(&["Marta", "Pikes"])
        .with("Pikes", "count = 9")
        .together()
        .play(
            "
            Pikes attack Marta
              Pikes attack: nothing",
        )
        .rolls(&["Pikes attack PPAAA DD"]);
}

#[test]
fn someone_who_is_out_does_nothing() {
    Cast::of(&["Marta", "Swordsman"]).refuses(
        "harm.out",
        "
            damage Swordsman 32
            Swordsman pass",
    );
}

#[test]
fn strain_puts_a_hero_out() {
    Cast::of(&["Marta", "Swordsman"])
        .play("set Marta strain 12")
        .leaves("Marta", r#"rides = "", conditions = ["prone", "out"]"#)
        .cites("harm.out")
        .cites("fall.senseless");
}

#[test]
fn exceed_spares_people_but_not_mounts() {
    Cast::of(&["Marta", "Swordsman"])
        .options(r#"out_at = "exceed""#)
        .play(
            "
            set Swordsman wounds 30
            set Ember wounds 14
              Marta reflexes: 1 success",
        )
        .leaves("Swordsman", "conditions = []")
        .leaves("Ember", r#"conditions = ["out", "collapsed"]"#);
}

#[test]
fn a_critical_fells_a_minion_without_a_roll() {
    Cast::of(&["Marta", "Pikes"])
        .together()
        .play(
            "
            Marta attack Pikes
              Marta attack: 1 success, 3 boons",
        )
        .rolls(&["Marta attack wounds=4"])
        .leaves("Pikes", "wounds = 9, members = 3")
        .cites("minion.group");
}

#[test]
fn a_mounted_group_loses_a_member_in_place_of_a_collapse() {
    Cast::of(&["Pikes", "Healer"])
        .with("Pikes", r#"rides = "Dobbin", weapons = ["Sword"]"#)
        .play("damage Dobbin 13")
        .rolls(&[])
        .leaves("Pikes", r#"members = 3, rides = "Dobbin""#)
        .leaves("Dobbin", "wounds = 0, conditions = []")
        .cites("minion.mounted");
}

#[test]
fn a_mounted_group_loses_a_member_in_place_of_a_fall() {
    Cast::of(&["Pikes", "Healer"])
        .with("Pikes", r#"rides = "Dobbin", weapons = ["Sword"]"#)
        .together()
        .play(
            "
            Healer attack Pikes
              Healer attack: 1 success, 2 boons
              Healer spend: unseat
              Pikes seat: nothing",
        )
        .leaves("Pikes", r#"members = 3, rides = "Dobbin""#);
}
