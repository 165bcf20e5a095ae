//! Terrain.

use destrier_engine::Point;
use destrier_engine::view::{Feature, Reach};
use destrier_session::TestFight;
use destrier_stable::Fight;

use crate::cast::Cast;

/// The ford is the short way from the road to the bank, and the lane and the bridge go round it.
const RIVER: &str = r#"zones = ["road", "ford", "lane", "bridge", "bank"], links = [["road", "ford"], ["ford", "bank"], ["road", "lane"], ["lane", "bridge"], ["bridge", "bank"]]"#;
const MUD: &str = r#"name = "Mud", effects = [{ on = "attack", change = "+1 bane" }]"#;

fn at_the_river(keys: &str) -> Cast {
    Cast::of(&["Marta", "Swordsman"])
        .with("Marta", r#"at = "road""#)
        .with("Swordsman", r#"at = "bank""#)
        .field(&format!("{RIVER}, {keys}"))
}

fn reach(cast: Cast, script: &str, who: &str) -> Vec<String> {
    let played = cast.play(script);
    let Reach::Zones(zones) = played.0.session.fight().reach_of(who).unwrap() else { panic!() };
    zones.into_iter().map(|(zone, takes)| format!("{zone}: {takes}")).collect()
}

#[test]
fn entering_rough_ground_takes_two_steps() {
    let cast = || Cast::of(&["Marta", "Archer"]).field("rough = [1]");
    cast().play("Marta move to 5").leaves("Marta", "at = 1").cites("field.rough");
    cast().refuses("field.rough", "Marta move toward Archer 1");
    cast().with("Marta", "at = 1").play("Marta move to 5").leaves("Marta", "at = 3");
}

#[test]
fn a_step_left_at_the_edge_counts_toward_the_next_move() {
    let cast = || Cast::of(&["Marta", "Archer"]).with("Archer", "at = 9").field("rough = [2]");
    cast().play("Marta move to 9").leaves("Marta", "at = 1");
    cast().play("Marta move to 9\nMarta move to 9").leaves("Marta", "at = 3");
}

#[test]
fn on_foot_rough_ground_takes_both_maneuvers() {
    let cast = || Cast::of(&["Healer", "Pikes"]).with("Pikes", "at = 2").field("rough = [1]");
    cast().play("Healer move to 1").leaves("Healer", "at = 1, strain = 2");
    cast().play("Healer move to 1 using action").leaves("Healer", "at = 1, strain = 0");
    cast().refuses("field.rough", "Healer aim\nHealer move to 1");
    cast().refuses("turn.budget", "Pikes move to 1\nPikes ready").leaves("Pikes", "at = 1");
}

#[test]
fn rough_ground_counts_for_no_run_up() {
    let cast = || Cast::of(&["Marta", "Swordsman"]).field("rough = [1]");
    cast().refuses("field.rough", "Marta charge Swordsman");
    cast()
        .play(
            "
            Marta move toward Swordsman
            Marta move toward Swordsman
            Marta attack Swordsman
              Marta attack: nothing",
        )
        .leaves("Ember", r#"gait = "moving""#);
    cast()
        .with("Swordsman", "at = 2")
        .play("Marta charge Swordsman\n  Marta attack: nothing")
        .leaves("Ember", r#"at = 2, gait = "charging""#)
        .leaves("Marta", "strain = 2");
}

#[test]
fn a_lance_needs_two_clear_links() {
    let lancer = || Cast::of(&["Marta", "Archer"]).with("Marta", r#"weapons = ["Lance"]"#);
    lancer().field("rough = [1]").refuses("field.rough", "Marta charge Archer");
    lancer()
        .with("Archer", "at = 3")
        .field("rough = [1]")
        .play("Marta charge Archer\n  Marta attack: nothing")
        .leaves("Marta", "at = 3");
    lancer()
        .field("rough = [3]")
        .refuses("field.rough", "Marta charge Archer\n  Marta attack: nothing\nMarta ride on");
}

#[test]
fn a_move_goes_round_rough_ground_where_that_is_no_longer() {
    at_the_river(r#"rough = ["ford"]"#)
        .play("Marta move to bank")
        .leaves("Marta", r#"at = "bridge""#);
    at_the_river(r#"rough = ["ford", "lane"]"#)
        .play("Marta move to bank")
        .leaves("Marta", r#"at = "ford""#);
}

#[test]
fn no_mount_enters_a_zone_for_those_on_foot() {
    let cast = || Cast::of(&["Marta", "Archer"]).field("on_foot = [2]");
    cast().refuses("field.on-foot", "Marta move to 2");
    cast().refuses("field.on-foot", "Marta charge Archer");
    cast()
        .refuses("field.on-foot", "Marta move toward Archer\nMarta move toward Archer")
        .leaves("Marta", "at = 1");
    cast().play("force Marta move to 2").leaves("Marta", "at = 2");
    cast()
        .with("Marta", "at = 1")
        .play("Marta dismount\nMarta move to 2")
        .leaves("Marta", "at = 2");
    cast().with("Marta", "at = 2").play("Marta move to 0").leaves("Marta", "at = 0");
}

#[test]
fn a_rider_goes_round_a_zone_that_someone_on_foot_goes_through() {
    at_the_river(r#"on_foot = ["ford"]"#)
        .play("Marta move toward Swordsman\nSwordsman move to road")
        .leaves("Marta", r#"at = "bridge""#)
        .leaves("Swordsman", r#"at = "ford""#);
}

#[test]
fn a_panicked_mount_bolts_no_farther_than_the_ground_allows() {
    Cast::of(&["Marta", "Archer"])
        .with("Ember", r#"conditions = ["panicked"], cause = "Archer""#)
        .field("on_foot = [-2]")
        .play("Marta pass")
        .leaves("Marta", "at = -1");
}

#[test]
fn a_zones_cover_counts_where_it_is_the_better() {
    let shot = |own: &str, zones: &str| {
        Cast::of(&["Marta", "Archer"])
            .with("Marta", &format!("cover = {own:?}"))
            .field(&format!("cover = {{ 0 = {zones:?} }}"))
            .play("Archer attack Marta\n  Archer attack: nothing")
    };
    shot("none", "light").rolls(&["Archer attack PPA DDD K"]).cites("field.cover");
    shot("light", "heavy").rolls(&["Archer attack PPA DDD KK"]);
    shot("heavy", "light").rolls(&["Archer attack PPA DDD KK"]);
}

#[test]
fn a_zones_traits_touch_whoever_is_there_once() {
    let muddy = || Cast::melee().and("trait", MUD).field(r#"traits = { 0 = ["Mud"] }"#);
    let blow = "Marta attack Swordsman\n  Marta attack: nothing";
    muddy().play(blow).rolls(&["Marta attack PPA B DD K"]);
    muddy().play(&format!("give Marta Mud\n{blow}")).rolls(&["Marta attack PPA B DD K"]);
    muddy()
        .play(&format!("set Marta at 1\nset Swordsman engaged Marta\n{blow}"))
        .rolls(&["Marta attack PPA B DD"]);
}

#[test]
fn a_zones_traits_bring_their_powers() {
    Cast::melee()
        .field(r#"traits = { 0 = ["Staggered"] }"#)
        .refuses("quality.active", "Swordsman attack Marta");
}

#[test]
fn a_trait_of_the_ground_that_does_nothing_says_so() {
    let played = Cast::melee().field(r#"traits = { 7 = ["Quicksand"] }"#).play("");
    let idle = played.0.session.fight().not_applied();
    assert_eq!(
        Vec::from_iter(idle.iter().map(|one| (&*one.owner, &*one.name))),
        [("the terrain", "Quicksand")]
    );
}

#[test]
fn the_map_is_told_of_each_zones_ground() {
    let keys = r#"rough = ["ford"], refuge = ["Ford"], cover = { ford = "light" }, traits = { ford = "Mud" }, layout = { ford = [10, -5] }"#;
    let map = at_the_river(keys).play("").0.session.fight().map();
    let ford = &map.places[1];
    assert_eq!(ford.features, [Feature::Rough, Feature::LightCover, Feature::Refuge]);
    assert_eq!((ford.point, &ford.traits[..]), (Some(Point::new(10, -5)), &["Mud".to_owned()][..]));
}

#[test]
fn wrong_ground_is_refused_with_its_cause() {
    for (keys, cause) in [
        (r#"rough = ["frod"]"#, "did you mean `ford`"),
        (r#"cover = { moor = "light" }"#, "no zone is called `moor`"),
        (r#"cover = { ford = "thick" }"#, "can't be `thick`"),
        (r#"cover = { ford = "light", Ford = "heavy" }"#, "twice"),
        (r#"cover = ["ford"]"#, "must be a table of places"),
        ("layout = { ford = [1, 2, 3] }", "must be `[x, y]`"),
        ("layout = { ford = [1, 2], road = [1, 2] }", "on top of another zone"),
    ] {
        let error = TestFight::<Fight>::load(&at_the_river(keys).file()).err().unwrap().to_string();
        assert!(error.contains(cause) && error.starts_with("fight.toml:"), "{error}");
    }
}

#[test]
fn reach_is_what_the_rest_of_the_turn_allows() {
    let cast = || at_the_river(r#"rough = ["ford"], on_foot = ["bridge"]"#);
    let whole = ["ford: 1 maneuver", "lane: 1 maneuver", "bank: 2 maneuvers and 2 Strain"];
    assert_eq!(reach(cast(), "", "Marta"), whole);
    assert_eq!(reach(cast(), "", "Ember"), whole);
    let paid = ["ford: 1 maneuver and 2 Strain", "lane: 1 maneuver and 2 Strain"];
    assert_eq!(reach(cast(), "Marta aim", "Marta"), paid);
    assert_eq!(reach(cast(), "Marta aim\nSwordsman pass", "Marta"), [""; 0]);
    assert_eq!(reach(cast(), "Swordsman aim", "Swordsman"), ["bridge: 1 maneuver and 2 Wounds"]);
}
