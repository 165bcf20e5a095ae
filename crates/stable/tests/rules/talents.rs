//! The built-in talents.

use crate::cast::Cast;

const CUT: &str = "Marta attack Swordsman\n  Marta attack: nothing\n";
const BLOW: &str = "Swordsman attack Marta\n  Swordsman attack: nothing\n";
const SHOT: &str = "Archer attack Marta\n  Archer attack: nothing\n";
const HIT: &str = "Swordsman attack Marta\n  Swordsman attack: 2 successes\n";

fn marta(talents: &str) -> Cast {
    Cast::of(&["Marta", "Swordsman", "Archer", "Spearman", "Pikes"])
        .with("Swordsman", r#"engaged = "Marta", at = 0"#)
        .with("Marta", &format!("talents = \"{talents}\""))
}

#[test]
fn adversary_upgrades_attacks_on_the_bearer() {
    marta("Adversary 3").play(BLOW).rolls(&["Swordsman attack PAA CCD"]).cites("trait.effect");
}

#[test]
fn dodge_buys_upgrades_up_to_its_rank() {
    marta("Dodge 2")
        .play(&format!("{BLOW}  Marta dodge: 2"))
        .rolls(&["Swordsman attack PAA CC"])
        .leaves("Marta", "strain = 2");
    marta("Dodge 2").play(BLOW).rolls(&["Swordsman attack PAA DD"]).leaves("Marta", "strain = 0");
    marta("Dodge 2").advises("dodge", &format!("{BLOW}  Marta dodge: 3"));
}

#[test]
fn parry_needs_a_melee_hit_and_a_weapon_and_block_extends_it() {
    let (parry, shot) = ("  Marta parry: yes", "Archer attack Marta\n  Archer attack: 1 success\n");
    marta("Parry 2").play(&format!("{HIT}{parry}")).leaves("Marta", "wounds = 1, strain = 3");
    marta("Parry 2, Block").advises("parry", &format!("{shot}{parry}"));
    marta("Parry 2, Block")
        .with("Marta", r#"weapons = ["Glaive", "Shield"]"#)
        .advises("parry", &format!("{shot}{parry}"));
    marta("Parry 2, Block")
        .with("Marta", r#"weapons = ["Sabre", "Shield"]"#)
        .play(&format!("{shot}{parry}"))
        .leaves("Marta", "wounds = 1, strain = 3");
    marta("Parry 2").advises("parry", &format!("{shot}{parry}"));
    marta("Parry 2").advises("parry", &format!("set Marta holds none\n{HIT}{parry}"));
}

#[test]
fn side_step_and_defensive_stance_last_until_the_next_turn_ends() {
    marta("Side Step 2")
        .play(&format!("Marta use Side Step 2\n{SHOT}{BLOW}next\nMarta pass\n{SHOT}"))
        .rolls(&["Archer attack PPA CCD", "Swordsman attack PAA DD", "Archer attack PPA DDD"])
        .leaves("Marta", "strain = 2");
    marta("Defensive Stance 1")
        .play(&format!("Marta use Defensive Stance\n{SHOT}{BLOW}"))
        .rolls(&["Archer attack PPA DDD", "Swordsman attack PAA CD"]);
    marta("Side Step 1").refuses("trait.effect", "Marta use Side Step 2");
    for talent in ["Side Step", "Defensive Stance"] {
        marta(talent).refuses("trait.effect", &format!("Marta use {talent}\nMarta use {talent}"));
    }
}

#[test]
fn some_talents_make_one_maneuver_a_round_free() {
    for (talent, script) in [
        ("Quick Draw", "set Marta weapons Sabre, Sword\nMarta draw Sword"),
        ("Jump Up", "set Marta rides none\nset Marta prone yes\nMarta stand"),
        ("Let's Ride", "Marta dismount"),
        ("Cavalier", "Marta direct Swordsman\n  Marta attack: nothing"),
    ] {
        let script = format!("{script}\nMarta aim");
        marta(talent).play(&script).leaves("Marta", "strain = 0");
        marta("Grit").play(&script).leaves("Marta", "strain = 2");
    }
    marta("Let's Ride")
        .play("Marta dismount\nMarta mount Ember\nMarta aim")
        .leaves("Marta", "strain = 2");
}

#[test]
fn quick_draw_shortens_prepare_but_not_to_nothing() {
    let archer = |prepare| {
        Cast::of(&["Archer", "Marta"])
            .with("Archer", r#"talents = ["Quick Draw"]"#)
            .with("Bow", &format!("qualities = \"Prepare {prepare}\""))
    };
    archer(2).play(&format!("{SHOT}next\nArcher reload\n{SHOT}"));
    archer(1).advises("reload", &format!("{SHOT}next\n{SHOT}"));
}

#[test]
fn lets_ride_lands_unhurt_and_upright() {
    marta("Let's Ride")
        .play("set Ember gait moving\nSwordsman attack Marta\n  Swordsman attack: 1 success, 2 boons\n  Swordsman spend: unseat\n  Marta seat: nothing")
        .rolls(&["Swordsman attack", "Marta seat"])
        .leaves("Marta", r#"rides = "", wounds = 4, conditions = []"#);
    marta("Let's Ride")
        .play("set Ember gait moving\ndamage Ember 40\n  Marta reflexes: 1 success")
        .rolls(&["Marta reflexes"])
        .leaves("Marta", "wounds = 0, conditions = []");
}

#[test]
fn quick_strike_is_for_those_who_have_had_no_turn_in_the_fight() {
    marta("Quick Strike 2")
        .play(&format!("{CUT}Swordsman pass\nnext\n{CUT}"))
        .rolls(&["Marta attack PPABBB DD", "Marta attack PPAB DD"]);
}

#[test]
fn duelist_counts_the_foes() {
    marta("Duelist").play(CUT).rolls(&["Marta attack PPABB DD"]);
    let joined = |name| marta("Duelist").with(name, r#"engaged = "Marta", at = 0"#);
    joined("Spearman").play(CUT).rolls(&["Marta attack PPAB DD"]);
    joined("Pikes").play(CUT).rolls(&["Marta attack PPAB DDK"]);
}

#[test]
fn finesse_rolls_agility_for_one_handed_weapons_but_adds_brawn() {
    let nimble = || marta("Finesse").with("Marta", "agility = 4");
    nimble()
        .play("Marta attack Swordsman\n  Marta attack: 1 success")
        .rolls(&["Marta attack PPAAB DD damage=6"]);
    nimble()
        .with("Sabre", "hands = 2")
        .with("Marta", r#"rides = """#)
        .play(CUT)
        .rolls(&["Marta attack PPA DD"]);
}

#[test]
fn durable_and_lethal_blows_move_a_critical_injury() {
    let injury =
        "Swordsman attack Marta\n  Swordsman attack: 1 success, 3 boons\n  Swordsman critical: 15";
    marta("Durable 2").play(injury).rolls(&["Swordsman attack", "Swordsman critical roll=1"]);
    marta("Lethal Blows 3")
        .with("Swordsman", r#"talents = ["Lethal Blows 1"]"#)
        .play(injury)
        .rolls(&["Swordsman attack", "Swordsman critical roll=25"]);
}

#[test]
fn second_wind_is_free_and_once_a_fight() {
    let winded = || marta("Second Wind 3").with("Marta", "strain = 5");
    winded().play("Marta use Second Wind\nMarta aim").leaves("Marta", "strain = 2");
    winded().refuses("trait.effect", "Marta use Second Wind\nnext\nMarta use Second Wind");
}

#[test]
fn berserk_helps_both_sides_and_is_paid_for_at_the_end() {
    marta("Berserk")
        .play(&format!("Marta use Berserk\n{CUT}{BLOW}end fight"))
        .rolls(&["Marta attack successes=1 boons=2", "Swordsman attack successes=1"])
        .leaves("Marta", "strain = 6, conditions = []");
    marta("Berserk")
        .with("Marta", r#"weapons = ["Pistol"]"#)
        .refuses("talent.berserk", "Marta use Berserk\nMarta attack Swordsman");
    marta("Berserk")
        .play("Marta dismount\nnext\nMarta use Berserk\ndamage Marta 20")
        .leaves("Marta", "strain = 6");
}
