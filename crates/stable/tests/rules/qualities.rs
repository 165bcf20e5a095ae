//! The qualities of weapons that the chapter doesn't speak of.

use crate::cast::Cast;

const SHOT: &str = "Archer attack Marta\n  Archer attack: nothing\n";

fn bow(qualities: &str) -> Cast {
    Cast::of(&["Archer", "Marta"]).with("Bow", &format!("qualities = \"{qualities}\""))
}

fn sword(qualities: &str) -> Cast {
    Cast::melee().with("Sword", &format!("qualities = \"{qualities}\""))
}

fn blow(result: &str, spend: &str) -> String {
    format!("Swordsman attack Marta\n  Swordsman attack: {result}\n  Swordsman spend: {spend}\n")
}

#[test]
fn handling_changes_the_pool_or_the_result() {
    for (qualities, roll) in [
        ("Accurate 2", "PPABB DDD"),
        ("Inaccurate 1", "PPA DDDK"),
        ("Superior", "PPA DDD boons=1"),
        ("Inferior", "PPA DDD boons=-1"),
        ("Cumbersome 4", "PPA DDDDD"),
        ("Cumbersome 2", "PPA DDD"),
        ("Unwieldy 4", "PPA DDDD"),
        ("Defensive 2, Deflection 1", "PPA DDD"),
    ] {
        bow(qualities).play(SHOT).rolls(&[&format!("Archer attack {roll}")]);
    }
}

#[test]
fn breach_is_ten_of_pierce_a_rank() {
    let shot = "Archer attack Marta\n  Archer attack: 1 success";
    bow("Breach 1").with("Marta", "soak = 12").play(shot).leaves("Marta", "wounds = 6");
}

#[test]
fn stun_damage_is_strain_however_it_is_spelled() {
    for spelled in ["Stun Damage", "Stun damage", "stun-damage"] {
        let shot = "Archer attack Marta\n  Archer attack: 1 success";
        bow(spelled).play(shot).leaves("Marta", "wounds = 0, strain = 5");
    }
}

#[test]
fn limited_ammo_runs_out_until_a_reload() {
    let two = format!("{SHOT}next\n{SHOT}next\n");
    bow("Limited Ammo 2").advises("reload", &format!("{two}{SHOT}"));
    bow("Limited Ammo 2").play(&format!("{two}Archer reload\n{SHOT}next\n{SHOT}"));
}

#[test]
fn a_weapon_of_one_shot_is_spent_until_the_gm_brings_another() {
    bow("Limited Ammo 1").refuses("quality.ammo", &format!("{SHOT}next\n{SHOT}"));
    for another in ["reload", "draw Bow"] {
        bow("Limited Ammo 1")
            .play(&format!("{SHOT}next\nArcher {another}\n{SHOT}"))
            .says("quality.ammo", "readies another Bow");
    }
    bow("Limited Ammo 1").play(&format!("{SHOT}next\nset Archer loaded yes\n{SHOT}"));
    bow("Limited Ammo 1, Prepare 1").play(&format!("{SHOT}next\nArcher reload\n{SHOT}"));
}

#[test]
fn slow_firing_lets_rounds_pass() {
    bow("Slow firing 1").refuses("quality.ammo", &format!("{SHOT}next\n{SHOT}"));
    bow("Slow-Firing 1").play(&format!("{SHOT}next\nnext\n{SHOT}"));
}

#[test]
fn stun_is_bought_and_not_soaked() {
    sword("Stun 3")
        .play(&blow("1 success, 2 boons", "stun"))
        .leaves("Marta", "wounds = 4, strain = 3");
}

#[test]
fn disorient_lasts_its_rounds() {
    let (hit, reply) = (
        blow("1 success, 2 boons", "disorient"),
        "Marta attack Swordsman\n  Marta attack: nothing\n",
    );
    sword("Disorient 2").play(&format!("{hit}{reply}next\n{reply}next\n{reply}")).rolls(&[
        "Swordsman attack",
        "Marta attack PPAB DDK",
        "Marta attack PPAB DDK",
        "Marta attack PPAB DD",
    ]);
}

#[test]
fn concussive_takes_the_action() {
    let hit = blow("1 success, 2 boons", "concussive");
    sword("Concussive 1").advises("staggered", &format!("{hit}Marta aim\nMarta attack Swordsman"));
    sword("Concussive 1").owes("Marta attack", &format!("{hit}next\nMarta attack Swordsman"));
}

#[test]
fn burn_deals_the_bare_damage_as_turns_begin_until_it_is_put_out() {
    let hit = blow("1 success, 2 boons", "burn");
    let turns = "Marta pass\nnext\n".repeat(3);
    sword("Burn 2").play(&format!("{hit}{turns}")).leaves("Marta", "wounds = 10, conditions = []");
    sword("Burn 2")
        .play(&format!("{hit}Marta douse\n  Marta douse: 1 success\nnext\n{turns}"))
        .leaves("Marta", "wounds = 7");
}

#[test]
fn linked_hits_again_up_to_its_rating() {
    let hit = blow("1 success, 6 boons", "linked, linked, linked");
    sword("Linked 2").play(&hit).leaves("Marta", "wounds = 12");
}

#[test]
fn auto_fire_is_harder_and_has_no_limit() {
    let burst = "Archer attack Marta auto-fire\n  Archer attack: 1 success, 4 boons\n  Archer spend: linked, linked";
    bow("Auto-fire")
        .with("Marta", "wound_points = 30")
        .play(burst)
        .rolls(&["Archer attack PPA DDDD"])
        .leaves("Marta", "wounds = 15");
    bow("Accurate 1").advises("no Auto-Fire", burst);
}

#[test]
fn sunder_wears_a_weapon_down_even_on_a_miss() {
    let reply = "Marta attack Swordsman\n  Marta attack: nothing";
    for (spend, roll) in
        [("sunder", "Marta attack PPAB DDK"), ("sunder, sunder", "Marta attack PPAB DDD")]
    {
        sword("Sunder").play(&(blow("3 boons", spend) + reply)).rolls(&["Swordsman attack", roll]);
    }
    let thrice = blow("3 boons", "sunder, sunder, sunder");
    sword("Sunder").play(&thrice).leaves("Marta", r#"broken = ["Sabre"], holds = """#);
    sword("Sunder")
        .with("Sabre", r#"qualities = ["Reinforced"]"#)
        .play("Swordsman attack Marta\n  Swordsman attack: 3 boons")
        .leaves("Marta", r#"broken = [], holds = "Sabre""#);
}

#[test]
fn the_default_buys_qualities_after_the_chapters_items() {
    let hit = |boons| format!("Archer attack Marta\n  Archer attack: 1 success, {boons} boons");
    let cast = || bow("Disorient 1, Stun 2, Concussive 1").with("Bow", "critical = 0");
    cast().play(&hit(2)).leaves("Marta", r#"conditions = ["staggered"], strain = 0"#);
    cast()
        .play(&hit(6))
        .leaves("Marta", r#"conditions = ["disoriented", "staggered"], strain = 2"#);
}

#[test]
fn a_spell_rolls_its_own_characteristic_and_costs_strain() {
    Cast::of(&["Healer", "Swordsman"])
        .with("Healer", r#"weapons = ["Bow"], skills = { arcana = 2 }"#)
        .with("Bow", r#"uses = "arcana", characteristic = "intellect", strain = 2"#)
        .play("Healer attack Swordsman\n  Healer attack: nothing")
        .rolls(&["Healer attack PPA DD"])
        .leaves("Healer", "strain = 2");
}

#[test]
fn with_full_spending_three_boons_set_off_a_blast_on_a_miss() {
    let throw = |boons| format!("Healer attack Swordsman\n  Healer attack: {boons} boons");
    let cast = || {
        Cast::of(&["Healer", "Swordsman", "Archer"])
            .with("Healer", r#"weapons = ["Grenade"], at = 1, agility = 4"#)
            .with("Archer", r#"engaged = "Swordsman""#)
    };
    let full = || cast().options(r#"spending = "full""#);
    full().play(&throw(3)).leaves("Swordsman", "wounds = 2").leaves("Archer", "wounds = 2");
    full().play(&throw(2)).leaves("Swordsman", "wounds = 0");
    cast().play(&throw(3)).leaves("Swordsman", "wounds = 0");
}

#[test]
fn an_action_and_hard_athletics_break_out_of_ensnare() {
    let held = || Cast::melee().with("Swordsman", "ensnared = 3").with("Ember", "ensnared = 3");
    held()
        .play(
            "
            Swordsman free Swordsman
              Swordsman free: 1 success
            Marta free Ember
              Marta free: nothing",
        )
        .rolls(&["Swordsman free AAA DDD", "Marta free AAA DDD"])
        .leaves("Swordsman", "conditions = []")
        .leaves("Ember", r#"conditions = ["immobilized"]"#);
    held().refuses("quality.ensnare", "Marta free Swordsman");
}

#[test]
fn reinforced_armour_keeps_its_soak_against_pierce_and_breach() {
    for quality in ["Pierce 2", "Breach 1"] {
        sword(quality)
            .with("Marta", r#"talents = ["Reinforced"]"#)
            .play("Swordsman attack Marta\n  Swordsman attack: 1 success")
            .leaves("Marta", "wounds = 4")
            .cites("quality.reinforced");
    }
}
