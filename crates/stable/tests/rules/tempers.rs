//! The six tempers, and what each horse does when control is lost.

use crate::cast::{Cast, Played};

fn ember(temper: &str) -> Cast {
    Cast::of(&["Marta", "Archer", "Healer"]).with("Ember", &format!("traits = [{temper:?}]"))
}

const LOST: &str = "Archer attack Ember\n  Archer attack: 1 success\n  Marta control: nothing\n";

fn spurred(temper: &str) -> Played {
    ember(temper).play("Marta spur\n  Marta spur: nothing")
}

#[test]
fn a_biter_bites_whoever_mounts_or_tends_it_and_a_rider_who_loses_control() {
    let biter = || ember("Biter").with("Healer", r#"engaged = "Marta""#);
    biter().play("Marta dismount\nMarta mount Ember").leaves("Marta", "wounds = 1");
    biter()
        .play("Healer mount Ember behind")
        .leaves("Healer", "wounds = 1")
        .says("trait.effect", "Biter");
    biter()
        .play(&format!("{LOST}Healer calm Ember\n  Healer calm: 1 success"))
        .leaves("Marta", "wounds = 1")
        .leaves("Healer", "wounds = 1");
    biter()
        .play("Marta dismount\ndamage Ember 30\nend fight\nHealer tend Ember with medicine\n  Healer tend: 1 success")
        .leaves("Healer", "wounds = 1");
}

#[test]
fn a_placid_horse_gets_over_its_first_panic() {
    ember("Placid")
        .play(LOST)
        .rolls(&["Archer attack", "Marta control PPA B DDD"])
        .leaves("Ember", "conditions = []");
    ember("Placid")
        .play(&format!("{LOST}next\n{LOST}"))
        .leaves("Ember", r#"conditions = ["panicked"]"#);
}

#[test]
fn a_skittish_horse_rears() {
    ember("Skittish")
        .play(&format!("{LOST}  Marta seat: nothing"))
        .rolls(&["Archer attack", "Marta control PPA DDD K", "Marta seat PPA BB DD"])
        .leaves("Marta", r#"rides = """#);
}

#[test]
fn a_stubborn_horse_plants_its_feet_for_a_turn() {
    spurred("Stubborn").rolls(&["Marta spur PPA DD K"]);
    ember("Stubborn").play(&format!("{LOST}Marta pass")).leaves("Ember", "at = 0");
    ember("Stubborn")
        .play(&format!("{LOST}Marta pass\nnext\nMarta pass"))
        .leaves("Ember", "at = -2");
}

#[test]
fn a_bolter_is_off_at_once() {
    spurred("Bolter").rolls(&["Marta spur PPA B DD"]);
    ember("Bolter").play(LOST).leaves("Ember", r#"at = -2, conditions = ["panicked"]"#);
}

#[test]
fn a_fearless_horse_runs_at_whoever_hurt_it() {
    ember("Fearless").play(LOST).leaves("Ember", "at = 2, conditions = []");
}
