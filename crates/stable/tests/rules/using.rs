//! A GM's own traits that are used on someone, with a roll, and what they can cause.

use destrier_session::TestFight;
use destrier_stable::Fight;

use crate::cast::Cast;

/// The Healer has Hex, with this effect.
fn hex(effect: &str) -> Cast {
    Cast::of(&["Healer", "Osric", "Swordsman", "Archer"])
        .with("Healer", r#"talents = ["Hex"]"#)
        .and("trait", &format!(r#"name = "Hex", effects = [{{ use = "action", {effect} }}]"#))
}

fn causing(outcomes: &str) -> Cast {
    hex(&format!(r#"target = "anyone", within = "medium", causes = {outcomes}"#))
}

#[test]
fn a_plain_roll_is_made_with_the_best_of_its_skills() {
    let cast = || {
        hex(
            r#"target = "foe", within = "medium", roll = "cool or medicine", difficulty = "hard", change = "+2 wounds""#,
        )
    };
    let script = |result| format!("Healer use Hex on Osric\n  Healer use: {result}");
    cast().play(&script("1 success")).rolls(&["Healer use PPA DDD"]).leaves("Osric", "wounds = 2");
    cast().play(&script("nothing")).leaves("Osric", "wounds = 0");
    cast().refuses("trait.use", "Healer use Hex on Archer");
}

#[test]
fn a_resisted_roll_is_an_opposed_check() {
    hex(r#"target = "foe", within = "long", roll = "medicine", resisted = "riding", causes = "fall""#)
        .play("Healer use Hex on Osric\n  Healer use: 1 success")
        .rolls(&["Healer use PPA CD"])
        .leaves("Osric", r#"rides = "", conditions = ["prone"]"#);
}

#[test]
fn outcomes_end_in_the_chapters_own_rules() {
    let on = |name| format!("Healer use Hex on {name}\n");
    causing(r#""3 seat""#)
        .play(&(on("Dobbin") + "  Osric seat: 1 success"))
        .rolls(&["Osric seat PA DDD"]);
    causing(r#""control""#)
        .play(&(on("Osric") + "  Osric control: nothing"))
        .rolls(&["Osric control PA D"])
        .leaves("Dobbin", r#"conditions = ["panicked"]"#);
    causing(r#"["panic", "bolt", "calm"]"#)
        .play(&on("Dobbin"))
        .leaves("Dobbin", "at = 3, conditions = []");
    causing(r#""5 damage""#).play(&on("Swordsman")).leaves("Swordsman", "wounds = 3");
    causing(r#""2 harm""#)
        .play(&(on("Dobbin") + "  Osric control: 1 success"))
        .leaves("Dobbin", "wounds = 2");
    causing(r#""flight""#).play(&on("Swordsman")).leaves("Swordsman", r#"conditions = ["routed"]"#);
}

#[test]
fn words_that_these_rules_dont_know_are_turned_away() {
    for (effect, cause) in [
        (r#"within = "60 yards", causes = "fall""#, "isn't a range band"),
        (r#"roll = "charn", causes = "fall""#, "charm"),
        (r#"roll = "charm", difficulty = "9", causes = "fall""#, "a difficulty is"),
        (
            r#"roll = "charm", difficulty = "2", resisted = "cool", causes = "fall""#,
            "can't also have a `difficulty`",
        ),
    ] {
        let file = hex(&format!(r#"target = "foe", {effect}"#)).file();
        let failure = TestFight::<Fight>::load(&file).err().unwrap().to_string();
        assert!(failure.contains(cause), "{failure}");
    }
}
