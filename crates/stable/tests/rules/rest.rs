//! Rest between fights.

use crate::cast::Cast;

#[test]
fn rest_takes_off_wounds_and_strain_and_leaves_injuries() {
    Cast::of(&["Marta", "Healer", "Pikes"])
        .with("Marta", r#"wounds = 5, strain = 4, criticals = [48]"#)
        .with("Ember", r#"wounds = 9, conditions = ["panicked"]"#)
        .with("Healer", r#"wounds = 12, conditions = ["prone"]"#)
        .with("Pikes", "wounds = 11")
        .play("give Marta Disoriented for 2 rounds\nrest")
        .says("rest.recover", "Marta rests: 5 Wounds healed, and 4 Strain recovered")
        .leaves("Marta", "wounds = 0, strain = 0, criticals = [48], conditions = []")
        .leaves("Ember", "wounds = 0, conditions = []")
        .leaves("Healer", "wounds = 0, conditions = []")
        .leaves("Pikes", "wounds = 0, members = 4");
}

#[test]
fn a_side_rests_with_its_mounts_and_loose_ones_and_a_creature_alone() {
    let hurt = || {
        let names = ["Marta", "Ember", "Osric", "Dobbin", "Tembo"];
        names.iter().fold(Cast::of(&["Marta", "Mahout", "Osric"]), |cast, name| {
            cast.with(name, "wounds = 2")
        })
    };
    let left = |script: &str| {
        let played = hurt().play(&format!("set Mahout rides none\n{script}"));
        ["Marta", "Ember", "Tembo", "Osric", "Dobbin"]
            .map(|name| played.0.state(name)["wounds"] == 2)
    };
    assert_eq!(left("rest riders"), [false, false, false, true, true]);
    assert_eq!(left("rest Osric"), [true, true, true, false, true]);
    assert_eq!(left("rest\nundo"), [true; 5]);
    assert_eq!(
        left("set Osric name Riders\nrest riders\nset Riders name Osric")[3..],
        [false, true]
    );
}

#[test]
fn rest_raises_neither_the_dead_nor_a_collapsed_mount() {
    let played = Cast::of(&["Marta", "Healer"])
        .with("Healer", r#"wounds = 3, conditions = ["dead"]"#)
        .play("damage Ember 18\n  Marta reflexes: 2 banes\nrest");
    played
        .leaves("Healer", r#"wounds = 3, conditions = ["out", "dead"]"#)
        .leaves("Ember", r#"wounds = 14, conditions = ["out", "collapsed"]"#)
        .leaves("Marta", "wounds = 0, conditions = []");
    assert!(played.0.warnings()[0].starts_with("Ember has collapsed, and must be tended"));
}

#[test]
fn rest_replaces_a_lance_and_fills_counters_but_mends_no_sword() {
    let played = Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance", "Sword"], broken = ["Lance", "Sword"]"#)
        .with("Archer", r#"weapons = ["Crossbow"], loaded = false"#)
        .with("Archer", r#"counters = { luck = 2 }, talents = ["Lucky"]"#)
        .and("trait", r#"name = "Lucky", effects = [{ use = "free", cost = "1 luck", gives = "Disoriented" }]"#)
        .play("Archer use Lucky\nrest");
    played.leaves("Archer", "counters = { luck = 2 }");
    let file = played.0.session.export();
    assert!(file.contains(r#"broken = ["Sword"]"#) && !file.contains("loaded"), "{file}");
}

#[test]
fn a_night_takes_off_all_strain_and_one_wound() {
    Cast::of(&["Marta", "Healer"])
        .with("Marta", "wounds = 5, strain = 4")
        .with("Healer", "wounds = 20")
        .play("rest overnight")
        .says("rest.night", "Marta rests: 1 Wound healed, and 4 Strain recovered")
        .leaves("Marta", "wounds = 4, strain = 0")
        .leaves("Healer", r#"wounds = 19, conditions = ["out"]"#);
}
