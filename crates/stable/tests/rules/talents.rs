//! The built-in talents.

use destrier_engine::{Purpose, Rules, Tactics};
use destrier_session::TacticsTest;
use destrier_stable::Fight;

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

/// Marta's attack on `target`, with its result.
fn strike(target: &str, result: &str) -> String {
    format!("Marta attack {target}\n  Marta attack: {result}\n")
}

fn marta_with_a_bow(talents: &str) -> Cast {
    marta(talents).with("Marta", r#"weapons = ["Horse Bow"]"#).with("Archer", "at = 1")
}

#[test]
fn swift_crosses_rough_ground_in_one_step() {
    let wader = |talents| Cast::of(&["Healer"]).with("Healer", talents).field("rough = [1]");
    wader(r#"talents = ["Swift"]"#)
        .play("Healer move to 1")
        .leaves("Healer", "at = 1, strain = 0")
        .cites("talent.swift");
    wader("talents = []").play("Healer move to 1").leaves("Healer", "at = 1, strain = 2");
}

#[test]
fn improved_parry_answers_a_clumsy_hit_that_was_parried() {
    let hit = |banes, parry| {
        format!(
            "Swordsman attack Marta\n  Swordsman attack: 1 success, {banes} banes\n  Marta parry: {parry}"
        )
    };
    for name in ["Improved Parry", "Parry (Improved)"] {
        let cast = || marta(&format!("Parry, {name}"));
        cast().play(&hit(3, "yes")).leaves("Swordsman", "wounds = 3").cites("talent.riposte");
        cast().play(&hit(2, "yes")).leaves("Swordsman", "wounds = 0");
        cast().play(&hit(3, "no")).leaves("Swordsman", "wounds = 0");
    }
}

#[test]
fn reckless_charge_and_bullrush_come_of_closing_in() {
    let runner = |talent: &str| {
        Cast::of(&["Swordsman", "Healer"])
            .with("Swordsman", &format!("at = 0, talents = [{talent:?}]"))
    };
    let blow = |result| format!("Swordsman attack Healer\n  Swordsman attack: {result}\n");
    let closing = |result| format!("Swordsman move toward Healer\n{}", blow(result));
    runner("Reckless Charge")
        .play(&format!("{}  Swordsman reckless charge: yes", closing("nothing")))
        .rolls(&["Swordsman attack successes=2 boons=-2"]);
    runner("Bullrush")
        .play(&format!("{}  Swordsman spend: bullrush", closing("1 success, 3 boons")))
        .leaves("Healer", r#"conditions = ["prone"], engaged = []"#);
    runner("Bullrush")
        .together()
        .play(&format!("{}  Swordsman spend: bullrush", blow("1 success, 3 boons")))
        .leaves("Healer", "conditions = []");
}

#[test]
fn shield_slam_staggers_through_the_targets_next_turn() {
    let slammed = strike("Swordsman", "1 success, 4 boons") + "  Marta spend: slam\n";
    let cast = || marta("Shield Slam").with("Marta", r#"weapons = ["Shield"]"#);
    cast().refuses("quality.active", &format!("{slammed}Swordsman attack Marta"));
    cast().play(&format!("{slammed}Swordsman pass\nnext\n{BLOW}"));
}

#[test]
fn a_painful_blow_makes_every_maneuver_cost_strain() {
    marta("Painful Blow")
        .play(&format!("Marta use Painful Blow\n{}Swordsman aim", strike("Swordsman", "1 success")))
        .rolls(&["Marta attack PPAB DDD wounds=4"])
        .leaves("Swordsman", "wounds = 6");
    marta("Painful Blow")
        .with("Swordsman", "soak = 9")
        .play(&format!("Marta use Painful Blow\n{}Swordsman aim", strike("Swordsman", "1 success")))
        .leaves("Swordsman", "wounds = 0");
}

#[test]
fn precision_shoots_with_cunning() {
    marta_with_a_bow("Precision")
        .with("Marta", "cunning = 4")
        .play(&strike("Archer", "nothing"))
        .rolls(&["Marta attack PAAA DD"]);
}

#[test]
fn a_backstab_rolls_skulduggery_and_counts_its_successes_twice() {
    let script = format!("Marta use Backstab\n{}", strike("Swordsman", "2 successes"));
    marta("Backstab")
        .with("Marta", "hidden = true, cunning = 4, skills = { skulduggery = 3 }")
        .play(&script)
        .rolls(&["Marta attack PPPA BB DD damage=9"]);
    marta("Backstab").refuses("trait.effect", "Marta use Backstab");
}

#[test]
fn a_dual_wielder_lands_the_second_weapon_for_two_boons() {
    marta("Dual Wielder")
        .with("Marta", r#"weapons = ["Sabre", "Sword"]"#)
        .play(&format!("Marta use Dual Wielder\n{}", strike("Swordsman", "1 success, 2 boons")))
        .leaves("Swordsman", "wounds = 9");
    marta("Dual Wielder").refuses("trait.effect", "Marta use Dual Wielder");
}

#[test]
fn a_hamstring_shot_halves_the_damage_and_holds_the_target() {
    let shot = format!("Marta use Hamstring Shot\n{}", strike("Archer", "1 success"));
    marta_with_a_bow("Hamstring Shot")
        .refuses("turn.maneuvers", &format!("{shot}Archer move to 2"));
    marta_with_a_bow("Hamstring Shot")
        .play(&format!("{shot}Archer pass\nnext\nArcher move to 2"))
        .rolls(&["Marta attack damage=4"]);
}

#[test]
fn a_lucky_strike_costs_a_story_point() {
    let hit = strike("Swordsman", "1 success") + "  Marta lucky strike: yes\n";
    let cast = || marta("Lucky Strike").options("story_points = { riders = 1, foot = 0 }");
    cast().play(&hit).leaves("Swordsman", "wounds = 7").leaves("Marta", "conditions = []");
    cast().advises("lucky strike", &format!("{hit}next\n{hit}"));
}

#[test]
fn archers_talents_lengthen_steady_and_repeat_a_shot() {
    let long = || marta_with_a_bow("Eagle Eyes").with("Archer", "at = 2");
    long().refuses("attack.difficulty", "Marta attack Archer");
    long()
        .play(&format!("Marta use Eagle Eyes\n{}", strike("Archer", "nothing")))
        .rolls(&["Marta attack PAA DDD"]);
    Cast::of(&["Marta", "Archer", "Healer"])
        .with("Marta", r#"weapons = ["Horse Bow"], talents = ["Precise Archery"], at = 1"#)
        .with("Archer", r#"talents = ["Adversary"]"#)
        .with("Healer", r#"engaged = "Archer""#)
        .play(&strike("Archer", "nothing"))
        .rolls(&["Marta attack PAA DD"]);
    marta_with_a_bow("Rapid Archery")
        .with("Archer", "wound_points = 20")
        .play(&format!("Marta use Rapid Archery\n{}", strike("Archer", "1 success, 2 boons")))
        .leaves("Archer", "wounds = 10");
    marta_with_a_bow("Exploit 2")
        .play(&format!("Marta use Exploit\n{}", strike("Archer", "1 success, 2 boons")))
        .says("attack.spend", "immobilized for 2 rounds");
}

#[test]
fn a_whirlwind_strikes_every_foe_in_the_knot() {
    marta("Whirlwind")
        .with("Spearman", r#"engaged = "Marta", at = 0"#)
        .play(&format!("Marta use Whirlwind\n{}", strike("Swordsman", "2 successes")))
        .rolls(&["Marta attack PPAB DDD wounds=5"])
        .leaves("Spearman", "wounds = 4")
        .leaves("Marta", "strain = 4");
}

#[test]
fn a_critical_injury_can_hobble_or_unbalance() {
    let injury = strike("Swordsman", "1 success, 3 boons") + "  Marta critical: 3\n";
    marta("Impaling Strike").refuses("turn.maneuvers", &format!("{injury}Swordsman aim"));
    marta("Dirty Tricks").play(&format!("{injury}{BLOW}")).rolls(&[
        "Marta attack",
        "Marta critical",
        "Swordsman attack PAA CD",
    ]);
}

fn healer(talents: &str) -> Cast {
    Cast::of(&["Marta", "Swordsman", "Healer"])
        .together()
        .with("Healer", &format!("talents = \"{talents}\", presence = 3"))
}

#[test]
fn some_talents_help_an_ally() {
    healer("Body Guard 2")
        .play(&format!("Healer use Body Guard 2 on Marta\n{BLOW}"))
        .rolls(&["Swordsman attack PAA CC"])
        .leaves("Healer", "strain = 2");
    healer("Coordinated Assault")
        .play(&format!("Healer use Coordinated Assault\n{CUT}"))
        .rolls(&["Marta attack boons=1"]);
    healer("Coordinated Assault 3")
        .play(&format!("set Healer at 1\nHealer use Coordinated Assault\n{CUT}"))
        .rolls(&["Marta attack boons=1"]);
    healer("Encouraging Song")
        .play(&format!("Healer use Encouraging Song\n  Healer use: 1 success\n{CUT}"))
        .rolls(&["Healer use AAA DD", "Marta attack PPABB DD"]);
    healer("Inspiring Rhetoric")
        .play("set Marta strain 2\nHealer use Inspiring Rhetoric\n  Healer use: 1 success")
        .leaves("Marta", "strain = 1");
    healer("Surgeon 2")
        .play("set Marta wounds 5\nHealer tend Marta with medicine\n  Healer tend: 1 success")
        .leaves("Marta", "wounds = 2");
}

#[test]
fn some_talents_work_on_a_foe_with_words() {
    let said = |talent: &str, on| format!("Healer use {talent}{on}\n  Healer use: 2 successes\n");
    healer("Ruinous Repartee")
        .with("Healer", "strain = 9")
        .play(&said("Ruinous Repartee", " on Swordsman"))
        .rolls(&["Healer use AAA DD"])
        .leaves("Swordsman", "wounds = 8")
        .leaves("Healer", "strain = 1");
    for talent in ["Scathing Tirade", "Dissonance"] {
        healer(talent).play(&said(talent, "")).leaves("Swordsman", "wounds = 1");
    }
    healer("Counteroffer").refuses(
        "quality.active",
        &(said("Counteroffer", " on Swordsman") + "Swordsman attack Marta"),
    );
}

#[test]
fn small_talents_tumble_brawl_and_react() {
    healer("Tumble").play("Healer use Tumble").leaves("Healer", "engaged = [], strain = 2");
    healer("Tavern Brawler")
        .play("Healer attack Swordsman\n  Healer attack: nothing")
        .rolls(&["Healer attack boons=1"]);
    healer("Rapid Reaction 2")
        .play("initiative Healer\n  Healer rapid reaction: 2\n  Healer initiative: nothing")
        .rolls(&["Healer initiative successes=2"]);
}

#[test]
fn the_tactics_use_a_talent_where_it_pays() {
    let uses = |cast: Cast, name: &str| {
        let mut skirmish = TacticsTest::<Fight>::new(&cast.file(), 1);
        let who = skirmish.fight.roster().find(name).unwrap();
        skirmish.turn(who).iter().any(|action| Fight::purpose(action) == Purpose::Use)
    };
    let two_foes = marta("Whirlwind").with("Spearman", r#"engaged = "Marta", at = 0"#);
    assert!(uses(two_foes, "Marta") && !uses(marta("Whirlwind"), "Marta"));
    let bow = |talent| {
        Cast::of(&["Marta", "Archer"])
            .with("Marta", &format!(r#"weapons = ["Horse Bow"], talents = ["{talent}"], at = 1"#))
    };
    assert!(uses(bow("Hamstring Shot").with("Archer", r#"order = "flee""#), "Marta"));
    assert!(!uses(bow("Hamstring Shot"), "Marta") && !uses(marta("Painful Blow"), "Marta"));
    assert!(
        uses(bow("Eagle Eyes").with("Archer", "at = 3"), "Marta")
            && !uses(bow("Eagle Eyes"), "Marta")
    );
    assert!(uses(bow("Rapid Archery"), "Marta"));
    for talent in ["Ruinous Repartee", "Body Guard", "Coordinated Assault"] {
        assert!(uses(healer(talent), "Healer"), "{talent}");
    }
}
