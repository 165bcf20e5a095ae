//! Fighting from a platform.

use crate::cast::Cast;

#[test]
fn crew_add_a_bane_die_in_melee_against_the_ground() {
    Cast::of(&["Mahout", "Nila", "Swordsman"])
        .with("Nila", r#"weapons = ["Glaive"]"#)
        .together()
        .play(
            "
            Nila attack Swordsman
              Nila attack: nothing",
        )
        .rolls(&["Nila attack PA DDK"])
        .cites("platform.melee");
}

#[test]
fn crew_shoot_as_if_on_foot() {
    Cast::of(&["Mahout", "Nila", "Spearman"])
        .play(
            "
            Mahout move toward Spearman
            Nila attack Spearman
              Nila attack: nothing",
        )
        .rolls(&["Nila attack PPA DD"])
        .leaves("Nila", r#"at = 2, aboard = "Tembo""#);
}

#[test]
fn a_sword_cant_reach_crew() {
    Cast::of(&["Mahout", "Nila", "Swordsman"])
        .together()
        .refuses("platform.melee", "Swordsman attack Nila");
}

#[test]
fn a_spear_reaches_crew_but_cant_unseat_them() {
    Cast::of(&["Mahout", "Nila", "Spearman"])
        .together()
        .play(
            "
            Spearman attack Nila
              Spearman attack: 1 success, 2 boons",
        )
        .rolls(&["Spearman attack PA DD wounds=4"]);
}

#[test]
fn an_open_howdah_is_light_cover() {
    Cast::of(&["Mahout", "Nila", "Archer"])
        .play(
            "
            Archer attack Nila
              Archer attack: nothing",
        )
        .rolls(&["Archer attack PPA DDDK"]);
}

#[test]
fn howdah_shields_are_heavy_cover() {
    Cast::of(&["Mahout", "Nila", "Archer"])
        .with("Tembo", r#"platform = "howdah-shields""#)
        .play(
            "
            Archer attack Nila
              Archer attack: nothing",
        )
        .rolls(&["Archer attack PPA DDDKK"]);
}

#[test]
fn a_charge_can_throw_the_crew_out() {
    Cast::of(&["Mahout", "Nila", "Swordsman"])
        .play(
            "
            Mahout trample Swordsman
              Nila hold: nothing
              Nila reflexes: nothing
              Mahout attack: 1 success",
        )
        .rolls(&[
            "Nila hold AAA DD",
            "Nila reflexes AAA DDD",
            "Mahout attack PPAAAB DDD damage=12 wounds=10",
        ])
        .leaves("Nila", r#"wounds = 5, aboard = "", conditions = ["prone"]"#);
}

#[test]
fn only_the_driver_makes_the_control_check_and_a_panic_shakes_the_crew() {
    Cast::of(&["Mahout", "Nila", "Archer"])
        .play(
            "
            Archer attack Tembo
              Archer attack: 1 success
              Mahout control: nothing
              Nila hold: 1 success",
        )
        .rolls(&["Archer attack PPA DD wounds=2", "Mahout control PP DDD", "Nila hold AAA DD"])
        .leaves("Nila", r#"aboard = "Tembo", conditions = []"#);
}

#[test]
fn in_a_collapse_the_rider_falls_first_and_holders_step_down() {
    Cast::of(&["Mahout", "Nila"])
        .play(
            "
            damage Tembo 40
              Mahout reflexes: 1 success
              Nila hold: 1 success",
        )
        .rolls(&["Mahout reflexes", "Nila hold"])
        .leaves("Nila", r#"aboard = "", wounds = 0, conditions = []"#)
        .cites("platform.thrown");
}

#[test]
fn crew_are_never_pinned() {
    Cast::of(&["Mahout", "Nila"])
        .play(
            "
            damage Tembo 40
              Mahout reflexes: 1 success
              Nila hold: nothing
              Nila reflexes: 2 banes",
        )
        .leaves("Nila", r#"wounds = 5, conditions = ["prone"]"#);
}

#[test]
fn crew_take_the_empty_drivers_seat() {
    Cast::of(&["Mahout", "Nila"])
        .play(
            "
            Mahout dismount
            Nila mount Tembo
            next
            Mahout board Tembo",
        )
        .leaves("Nila", r#"rides = "Tembo""#)
        .leaves("Mahout", r#"aboard = "Tembo""#);
}

#[test]
fn crew_do_not_steer() {
    Cast::of(&["Mahout", "Nila"]).refuses("platform.crew", "Nila move to 1");
}

#[test]
fn only_the_better_of_two_covers_counts() {
    Cast::of(&["Mahout", "Nila", "Archer"])
        .with("Nila", r#"cover = "heavy""#)
        .play(
            "
            Archer attack Nila
              Archer attack: nothing",
        )
        .rolls(&["Archer attack PPA DDDKK"])
        .cites("platform.cover")
        .cites("attack.defence");
}

#[test]
fn crew_lose_their_aim_when_the_mount_moves() {
    Cast::of(&["Mahout", "Nila", "Archer"])
        .play(
            "
            Nila aim
            Mahout circle 1
            next
            Nila attack Archer
              Nila attack: nothing",
        )
        .rolls(&["Nila attack PPA DDD"]);
}
