//! Traits that a GM writes.

use destrier_session::TestFight;
use destrier_stable::Fight;

use crate::cast::Cast;

const CUT: &str = "Marta attack Swordsman\n  Marta attack: nothing\n";
const BLOW: &str = "Swordsman attack Marta\n  Swordsman attack: nothing\n";
const HIT: &str = "Marta attack Swordsman\n  Marta attack: 1 success\n";

fn knack(effect: &str) -> Cast {
    Cast::melee().and("trait", &format!("name = \"Knack\", effects = [{{ {effect} }}]"))
}

fn marta(effect: &str) -> Cast {
    knack(effect).with("Marta", r#"talents = ["Knack 2"], counters = { luck = 1 }"#)
}

#[test]
fn an_effect_takes_all_that_brackets_do() {
    for (change, roll) in [
        ("+N boon", "PPABBB DD"),
        ("+1 boost, +1 setback", "PPABB DDK"),
        ("upgrade ability", "PPPB DD"),
        ("downgrade ability 2", "AAAB DD"),
        ("upgrade difficulty N", "PPAB CC"),
        ("+1 success, +1 advantage", "PPAB DD successes=1 boons=1"),
        ("+1 threat", "PPAB DD boons=-1"),
    ] {
        let roll = &format!("Marta attack {roll}");
        marta(&format!("on = \"attack\", change = \"{change}\""))
            .play(CUT)
            .rolls(&[roll])
            .says("trait.effect", "Knack 2");
        let change = change.replace('N', "2");
        Cast::melee().play(&CUT.replace(": ", &format!(": [{change}] "))).rolls(&[roll]);
    }
}

#[test]
fn an_effect_changes_damage_or_soak() {
    marta(r#"on = "melee", change = "+N damage""#).play(HIT).leaves("Swordsman", "wounds = 6");
    knack(r#"against = "attack", change = "+2 soak""#)
        .with("Swordsman", r#"talents = ["Knack"]"#)
        .play(HIT)
        .leaves("Swordsman", "wounds = 2");
}

#[test]
fn an_effect_waits_for_its_roll_and_its_circumstances() {
    for (which, boons) in [
        (r#"on = "any""#, "BB"),
        (r#"on = ["seat", "melee"]"#, "BB"),
        (r#"on = "riding""#, "B"),
        (r#"on = "attack", when = ["melee", "mounted", "not target mounted"]"#, "BB"),
        (r#"on = "attack", when = ["melee", "charging"]"#, "B"),
        (r#"on = "attack", when = "moving""#, "B"),
        (r#"on = "attack", when = "not ranged""#, "BB"),
    ] {
        marta(&format!("{which}, change = \"+1 boon\""))
            .play(CUT)
            .rolls(&[&format!("Marta attack PPA{boons} DD")]);
    }
}

#[test]
fn a_weapons_trait_is_for_its_attacks_and_a_mounts_for_its_rider() {
    let cast = || knack(r#"on = "any", change = "+1 bane""#);
    let script = format!("{CUT}next\nMarta check riding 1\n  Marta check: nothing");
    cast()
        .with("Sabre", r#"qualities = ["Knack"]"#)
        .play(&script)
        .rolls(&["Marta attack PPAB DDK", "Marta check PPA D"]);
    cast()
        .with("Ember", r#"traits = ["Knack"]"#)
        .play(&script)
        .rolls(&["Marta attack PPAB DDK", "Marta check PPA DK"]);
}

#[test]
fn a_first_strike_is_an_attack_on_the_bearer() {
    Cast::of(&["Marta", "Spearman"])
        .with("Marta", r#"talents = ["Adversary 1"]"#)
        .owes("Spearman attack PA CD", "Marta charge Spearman");
}

#[test]
fn a_choice_is_paid_for_and_not_asked_when_it_cannot_be() {
    let lucky = || marta(r#"against = "attack", ask = true, cost = "1 luck", change = "+2 bane""#);
    let lucky_once = format!("{BLOW}  Marta knack: yes\nnext\n");
    lucky()
        .play(BLOW)
        .rolls(&["Swordsman attack PAA DD"])
        .leaves("Marta", "counters = { luck = 1 }");
    lucky()
        .play(&lucky_once)
        .rolls(&["Swordsman attack PAA DDKK"])
        .leaves("Marta", "counters = { luck = 0 }");
    let mut fight = lucky().play(&lucky_once).0;
    assert_eq!(fight.asked("Swordsman attack Marta").check.check, "attack");
    assert_eq!(fight.asked("set Marta luck 1\nSwordsman attack Marta").check.check, "knack");
}

#[test]
fn a_limit_is_by_the_round_or_the_fight() {
    let script = format!("{CUT}force {CUT}next\n{CUT}");
    let limited =
        |limit| marta(&format!("on = \"attack\", change = \"+1 boon\", limit = \"{limit}\""));
    let (with, without) = ("Marta attack PPABB DD", "Marta attack PPAB DD");
    limited("1 a round").play(&script).rolls(&[with, without, with]);
    limited("2 a fight").play(&script).rolls(&[with, with, without]);
}

#[test]
fn a_given_trait_counts_its_rounds_and_a_second_dose_adds_to_them() {
    let cast = || knack(r#"on = "attack", change = "+N boon""#);
    let (dose, round) = ("give Marta Knack 2 for 1 round\n", format!("{CUT}next\n"));
    let (with, without) = ("Marta attack PPABBB DD", "Marta attack PPAB DD");
    cast().play(&format!("{dose}{}", round.repeat(2))).rolls(&[with, without]);
    cast().play(&format!("{dose}{dose}{}", round.repeat(3))).rolls(&[with, with, without]);
    cast().play(&format!("Marta pass\n{dose}next\n{}", round.repeat(2))).rolls(&[with, without]);
    cast()
        .play("give Marta Knack\ngive Marta Old Flame\ntake Marta Knack")
        .leaves("Marta", r#"conditions = ["old flame"]"#);
}

#[test]
fn a_house_rule_is_every_fighters_and_the_nearest_definition_wins() {
    Cast::melee()
        .and("trait", r#"name = "Adversary", effects = [{ on = "attack", when = "not mounted", change = "+1 bane" }]"#)
        .options(r#"house_rules = ["Adversary"]"#)
        .play(&format!("{CUT}{BLOW}"))
        .rolls(&["Marta attack PPAB DD", "Swordsman attack PAA DDK"]);
}

#[test]
fn what_does_nothing_says_so_and_what_is_counted_does_not() {
    let played = knack(r#"on = "attack", cost = "1 favour", change = "+1 boon""#)
        .with("Marta", r#"talents = ["Toughened 2", "Grit", "Enduring", "Knack", "Sixth Sense"]"#)
        .with("Sabre", r#"qualities = ["Singing", "Defensive 1"]"#)
        .play(CUT);
    played.rolls(&["Marta attack PPAB DD"]).says("trait.unapplied", "Singing");
    let idle = played.0.session.fight().not_applied().into_iter();
    let idle: Vec<_> = idle.map(|one| format!("{}: {}", one.owner, one.name)).collect();
    assert_eq!(idle, ["Marta: Knack", "Marta: Sixth Sense", "Sabre: Singing"]);
}

#[test]
fn traits_that_give_each_other_do_not_loop() {
    marta(r#"on = "attack", gives = "Echo""#)
        .and(
            "trait",
            r#"name = "Echo", effects = [{ on = "attack", gives = "Knack", change = "+1 boon" }]"#,
        )
        .play(&format!("{CUT}next\n{CUT}"))
        .rolls(&["Marta attack PPAB DD", "Marta attack PPABB DD"]);
}

#[test]
fn a_wrong_definition_is_an_error_at_its_line() {
    for (effect, cause) in [
        (r#"on = "atack", change = "+1 boon""#, "did you mean `attack`"),
        (r#"on = "attack", when = "mouted", change = "+1 boon""#, "did you mean `mounted`"),
        (r#"on = "attack", change = "+2 damge""#, "did you mean `damage`"),
        (r#"on = "attack", chnage = "+1 boon""#, "did you mean `change`"),
        (r#"on = "attack", change = "+1 boon", cost = "1 strian""#, "did you mean `strain`"),
        (r#"on = "attack", change = "+1 boon", limit = "1 a day""#, "1 a round"),
        (r#"on = "seat", change = "+1 damage""#, "needs an attack"),
        (r#"on = "attack""#, "does nothing"),
    ] {
        let file = format!(
            "{}\n[[trait]]\nname = \"Knack\"\neffects = [\n  {{ {effect} }},\n]",
            Cast::melee().file()
        );
        let failure = TestFight::<Fight>::load(&file).err().unwrap().to_string();
        let place = format!("fight.toml:{}:", file.lines().count() - 1);
        assert!(failure.contains(cause) && failure.starts_with(&place), "{failure}");
    }
}
