//! Spending every Boon and Bane, story points, and helping.

use destrier_session::TestFight;
use destrier_stable::Fight;

use crate::cast::Cast;

const CUT: &str = "Marta attack Swordsman\n  Marta attack: nothing\n";
const BLOW: &str = "Swordsman attack Marta\n  Swordsman attack: nothing\n";
const PUNCH: &str = "Healer attack Swordsman\n  Healer attack: nothing\n";

fn full() -> Cast {
    let cast = Cast::of(&["Marta", "Swordsman", "Healer"]).together();
    cast.with("Healer", r#"weapons = ["Sword"]"#).options(r#"spending = "full""#)
}

fn cut(result: &str, answer: &str) -> String {
    format!("Marta attack Swordsman\n  Marta attack: {result}\n  Marta {answer}\n")
}

#[test]
fn the_chapter_alone_asks_nothing_after_a_miss() {
    Cast::melee().advises("spend", &cut("2 boons", "spend: strain"));
    Cast::melee()
        .play("Marta attack Swordsman\n  Marta attack: 2 banes")
        .leaves("Marta", "strain = 0");
}

#[test]
fn the_question_shows_the_prices_of_what_can_be_paid_for() {
    let mut fight = TestFight::<Fight>::new(&full().with("Marta", "strain = 1").file());
    let menu = fight.asked("Marta attack Swordsman\n  Marta attack: 2 boons").menu.unwrap();
    let offers: Vec<_> =
        menu.offers.iter().map(|offer| format!("{}: {}", offer.answer, offer.price)).collect();
    assert_eq!(
        offers,
        [
            "strain: 1 Boon",
            "pass: 1 Boon",
            "boost Marta: 2 Boons",
            "boost Healer: 2 Boons",
            "hinder: 2 Boons",
            "maneuver: 2 Boons"
        ]
    );
    assert_eq!((&*menu.budget, menu.usual.join(" ")), ("2 Boons", "strain pass".to_owned()));
}

#[test]
fn what_is_left_goes_to_strain_and_then_to_one_pass() {
    full()
        .with("Marta", "strain = 2")
        .play(&format!(
            "Marta attack Swordsman\n  Marta attack: 5 boons\n{BLOW}{PUNCH}next\n{PUNCH}"
        ))
        .rolls(&[
            "Marta attack",
            "Swordsman attack PAA DD",
            "Healer attack AAB DD",
            "Healer attack AA DD",
        ])
        .leaves("Marta", "strain = 0");
}

#[test]
fn boons_buy_dice_for_one_check() {
    for (result, spend, next, roll) in [
        ("4 boons", "boost Healer, boost Healer", PUNCH, "Healer attack AABB DD"),
        ("2 boons", "hinder", BLOW, "Swordsman attack PAA DDK"),
        ("3 boons", "guard", BLOW, "Swordsman attack PAA DDK"),
        ("1 triumph, 1 failure", "upgrade Healer", PUNCH, "Healer attack PA DD"),
    ] {
        full()
            .play(&(cut(result, &format!("spend: {spend}")) + next))
            .rolls(&["Marta attack", roll]);
    }
    full().advises("can only help an ally", &cut("2 boons", "spend: boost Swordsman"));
}

#[test]
fn boons_buy_a_maneuver_within_the_two_or_a_foes_weapon() {
    let free = format!("Marta aim\n{}Marta aim\n", cut("2 boons", "spend: maneuver"));
    full().play(&free).leaves("Marta", "strain = 0");
    full().refuses("turn.budget", &format!("{free}Marta aim"));
    full().play(&cut("3 boons", "spend: disarm")).leaves("Swordsman", r#"holds = """#);
}

#[test]
fn banes_are_a_heros_strain_and_nothing_to_others() {
    full()
        .play("Marta attack Swordsman\n  Marta attack: 2 banes\nSwordsman attack Marta\n  Swordsman attack: 3 banes")
        .leaves("Marta", "strain = 2")
        .leaves("Swordsman", "wounds = 0");
}

#[test]
fn the_gm_rules_on_banes() {
    let again = format!("next\n{CUT}");
    for (result, banes, next, roll) in [
        ("2 banes", "opening", BLOW, "Swordsman attack PAAB DD"),
        ("2 banes", "falter", &again, "Marta attack PPAB DDK"),
        ("1 calamity", "damaged", &again, "Marta attack PPAB DDK"),
        ("3 banes", "prone", "  Marta seat: 1 success", "Marta seat PPABB DD"),
        ("3 banes", "none", BLOW, "Swordsman attack PAA DD"),
    ] {
        full()
            .play(&(cut(result, &format!("banes: {banes}")) + next))
            .rolls(&["Marta attack", roll])
            .leaves("Marta", "strain = 0");
    }
    full()
        .play("Swordsman attack Marta\n  Swordsman attack: 3 banes\n  Swordsman banes: prone")
        .leaves("Swordsman", r#"conditions = ["prone"]"#);
}

#[test]
fn banes_that_broke_a_lance_are_spent() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Lance"]"#)
        .with("Archer", "at = 3")
        .options(r#"spending = "full""#)
        .play("Marta charge Archer\n  Marta attack: 1 success, 3 banes")
        // 2 are for the run-up's maneuver.
        .leaves("Marta", r#"broken = ["Lance"], strain = 3"#);
}

#[test]
fn a_story_point_upgrades_and_passes_to_the_other_side() {
    let story = || Cast::melee().options("story_points = { riders = 1, foot = 0 }");
    let declaring =
        |what| format!("Marta attack Swordsman\n  Marta attack: [{what}] nothing\nnext\n");
    let (own, against) = (declaring("story point"), declaring("story point against"));
    story().play(&format!("{own}{against}{own}")).rolls(&[
        "Marta attack PPPB DD",
        "Marta attack PPAB CD",
        "Marta attack PPPB DD",
    ]);
    story().advises("no story points left", &against);
    story().advises("no story points left", &own.repeat(2));
    Cast::melee().advises("this fight has no story points", &own);
    assert!(
        story().play(&own).0.session.export().contains("story_points = { riders = 0, foot = 1 }")
    );
}

#[test]
fn assisting_and_guarding_are_maneuvers() {
    full()
        .play(&format!("Healer assist Marta\n{CUT}next\n{CUT}"))
        .rolls(&["Marta attack PPABB DD", "Marta attack PPAB DD"]);
    Cast::of(&["Marta", "Healer"]).refuses("turn.help", "Healer assist Marta");
    full().play(&format!("Marta guard\n{CUT}{BLOW}next\nMarta pass\n{BLOW}")).rolls(&[
        "Marta attack PPAB DDK",
        "Swordsman attack PAA DDK",
        "Swordsman attack PAA DD",
    ]);
}

#[test]
fn initiative_can_be_rolled_with_cool_by_one_side() {
    Cast::melee()
        .with("Marta", "presence = 3, skills = { cool = 1 }")
        .with("Swordsman", "presence = 4")
        .play("initiative with cool for riders\n  Marta initiative: nothing\n  Swordsman initiative: nothing")
        .rolls(&["Marta initiative PAA", "Swordsman initiative AA"]);
}
