//! Who gets hit.

use crate::cast::Cast;

#[test]
fn a_horse_gives_its_rider_no_cover() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer attack Marta
              Archer attack: 1 success",
        )
        .rolls(&["Archer attack PPA DDD damage=8 wounds=5"])
        .leaves("Ember", "wounds = 0");
}

#[test]
fn a_sword_cant_reach_an_elephants_rider() {
    Cast::of(&["Mahout", "Swordsman"])
        .together()
        .refuses("target.out-of-reach", "Swordsman attack Mahout");
}

#[test]
fn a_spear_reaches_an_elephants_rider() {
    Cast::of(&["Mahout", "Spearman"])
        .together()
        .play(
            "
            Spearman attack Mahout
              Spearman attack: 1 success",
        )
        .rolls(&["Spearman attack PA DD damage=6 wounds=4"]);
}

#[test]
fn blast_hits_both() {
    Cast::of(&["Archer", "Marta"])
        .with("Archer", r#"at = 0, weapons = ["Grenade"]"#)
        .play(
            "
            Archer attack Marta
              Archer attack: 1 success, 2 boons
              Marta control: 1 success",
        )
        .rolls(&["Archer attack PPA D damage=7 wounds=4", "Marta control PPA DDD"])
        .leaves("Marta", "wounds = 4")
        .leaves("Ember", "wounds = 1");
}

#[test]
fn an_area_effect_hits_both() {
    Cast::of(&["Marta", "Archer"])
        .play(
            "
            damage Marta 6 area
              Marta control: 1 success",
        )
        .leaves("Marta", "wounds = 3")
        .leaves("Ember", "wounds = 2");
}

#[test]
fn a_vehicle_scale_weapon_deals_ten_times_its_damage() {
    Cast::of(&["Archer", "Marta"])
        .with("Archer", r#"weapons = ["Ballista"]"#)
        .play(
            "
            Archer attack Ember
              Archer attack: 1 success
              Marta reflexes: 1 success",
        )
        .rolls(&["Archer attack damage=30 wounds=26", "Marta reflexes PAA DD"]);
}

#[test]
fn blast_deals_all_wounds_before_any_fall_and_control_last() {
    Cast::of(&["Archer", "Marta", "Osric", "Healer"])
        .with("Archer", r#"weapons = ["Grenade"]"#)
        .with("Ember", "wounds = 13")
        .together()
        .play(
            "
            Archer attack Healer
              Archer attack: 1 success, 2 boons
              Marta reflexes: 1 success
              Osric control: 1 success",
        )
        .rolls(&["Archer attack", "Marta reflexes", "Osric control"])
        .leaves("Archer", "wounds = 3")
        .leaves("Dobbin", "wounds = 2")
        .cites("target.area");
}

#[test]
fn a_rider_reaches_an_elephants_rider() {
    Cast::of(&["Mahout", "Osric"])
        .together()
        .play(
            "
            Osric attack Mahout
              Osric attack: nothing",
        )
        .rolls(&["Osric attack PAA DD"]);
}
