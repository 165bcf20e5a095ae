//! The GM's own changes.

use crate::cast::Cast;

#[test]
fn healing_brings_someone_back() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            damage Swordsman 33
            heal Swordsman 2",
        )
        .leaves("Swordsman", "wounds = 29, conditions = []");
}

#[test]
fn the_gm_can_put_someone_out_and_bring_him_back() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            set Swordsman out yes
            set Swordsman out no
            Swordsman pass",
        )
        .leaves("Swordsman", "conditions = []");
}

#[test]
fn more_wound_points_raise_a_collapsed_mount() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            damage Ember 18
              Marta reflexes: 1 success
            set Ember wound_points 20
            set Marta rides Ember",
        )
        .leaves("Ember", "conditions = []")
        .leaves("Marta", r#"rides = "Ember", conditions = []"#);
}

#[test]
fn setting_members_sets_the_wounds() {
    Cast::of(&["Pikes"]).play("set Pikes members 1").leaves("Pikes", "wounds = 15, members = 1");
}

#[test]
fn a_new_list_of_weapons_keeps_the_one_in_hand() {
    Cast::of(&["Marta", "Swordsman"])
        .play("set Marta weapons Sword, Sabre")
        .leaves("Marta", r#"holds = "Sabre""#);
}

#[test]
fn removing_a_mount_leaves_its_passengers_in_the_knot() {
    Cast::of(&["Mahout", "Nila", "Swordsman"])
        .together()
        .play("remove Tembo")
        .leaves("Nila", r#"aboard = "", engaged = ["Mahout", "Swordsman"]"#);
}

#[test]
fn a_newcomer_rides_in_and_acts_in_mid_round() {
    Cast::of(&["Marta", "Swordsman"])
        .play(
            "
            Marta pass
            add Lancer as Hugh side foot at 2 riding Courser
            Hugh charge Marta
              Hugh attack: nothing",
        )
        .leaves("Hugh", "at = 0");
}

#[test]
fn a_mount_has_one_rider() {
    Cast::of(&["Marta", "Osric"]).refuses("turn.maneuvers", "force set Osric rides Ember");
}

#[test]
fn a_chain_of_engaged_makes_one_knot() {
    Cast::of(&["Healer", "Archer", "Spearman"])
        .with("Healer", r#"engaged = "Archer""#)
        .with("Archer", r#"engaged = "Spearman""#)
        .play("Healer pass")
        .leaves("Healer", r#"at = 3, engaged = ["Archer", "Spearman"]"#);
}

#[test]
fn a_file_may_begin_after_a_fall() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", "wounds = 14")
        .play("Swordsman pass")
        .leaves("Marta", r#"rides = """#)
        .leaves("Ember", r#"conditions = ["out", "collapsed"]"#);
}
