//! Dice and attacks.

use crate::cast::Cast;

#[test]
fn symbols_cancel_and_a_triumph_adds_to_the_successes() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Marta attack Swordsman
              Marta attack: 2 successes, 1 triumph, 1 failure, 1 boon, 2 banes
              Marta spend: none",
        )
        .rolls(&["Marta attack successes=2 boons=-1 triumphs=1 damage=7"]);
}

#[test]
fn defence_and_cover_stop_at_4_bane_dice() {
    Cast::of(&["Archer", "Marta"])
        .with("Marta", r#"ranged_defence = 3, cover = "heavy""#)
        .play(
            "
            Archer attack Marta
              Archer attack: nothing",
        )
        .rolls(&["Archer attack PPA DDDKKKK"]);
}

#[test]
fn aiming_and_the_gms_own_dice() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer aim
            Archer attack Marta +1 bane +1 upgrade +2 damage
              Archer attack: 1 success",
        )
        .rolls(&["Archer attack PPAB CDDK damage=10"]);
}

#[test]
fn typed_dice_stop_at_the_first_roll_that_is_owed() {
    Cast::of(&["Marta", "Spearman"])
        .owes(
            "Marta attack PPAB DD",
            "
            Marta charge Spearman
              Spearman attack: 1 success",
        )
        .leaves("Marta", "at = 0, wounds = 0");
}

#[test]
fn difficulty_is_held_to_five_before_it_is_upgraded() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer attack Marta +4 difficulty +2 upgrade -1 upgrade
              Archer attack: nothing",
        )
        .rolls(&["Archer attack PPA CDDDD"])
        .cites("dice.pool")
        .cites("dice.difficulty")
        .cites("dice.read");
}

#[test]
fn an_upgrade_of_nothing_adds_a_die_and_a_downgrade_of_nothing_does_nothing() {
    Cast::of(&["Marta"])
        .play(
            "
            Marta check riding simple +1 upgrade
              Marta check: nothing
            Marta check brawn 2 -1 upgrade
              Marta check: nothing",
        )
        .rolls(&["Marta check PPA D", "Marta check AAA DD"]);
}

#[test]
fn check_rolls_any_skill_and_costs_no_turn() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"skills = { "knowledge lore" = 2 }"#)
        .play(
            "
            Marta aim
            Archer check stealth hard
              Archer check: nothing
            Marta check knowledge lore easy
              Marta check: nothing
            Marta aim",
        )
        .rolls(&["Archer check AAA DDD", "Marta check PP D"]);
}

#[test]
fn a_weapon_takes_its_rank_from_the_skill_that_it_uses() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Sword", r#"uses = "melee light""#)
        .with("Swordsman", r#"skills = { melee = 1, "Melee (Light)" = 3 }"#)
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: nothing",
        )
        .rolls(&["Swordsman attack PPP DD"]);
}

#[test]
fn a_shot_at_engaged_is_harder_with_two_hands() {
    Cast::of(&["Marta", "Archer"])
        .with("Marta", r#"weapons = ["Pistol"]"#)
        .together()
        .play(
            "
            Archer attack Marta
              Archer attack: nothing
            Marta attack Archer
              Marta attack: nothing",
        )
        .rolls(&["Archer attack PPA DDD", "Marta attack PAA DD"])
        .cites("attack.difficulty");
}

#[test]
fn a_shot_past_the_weapons_range_is_refused() {
    Cast::of(&["Marta", "Archer"])
        .with("Archer", "at = 4")
        .refuses("attack.difficulty", "Archer attack Marta");
}

#[test]
fn a_much_larger_target_is_easier() {
    Cast::of(&["Mahout", "Swordsman"])
        .together()
        .play(
            "
            Swordsman attack Tembo
              Swordsman attack: nothing",
        )
        .rolls(&["Swordsman attack PAA D"]);
}

#[test]
fn prone_helps_melee_and_hinders_shots_and_the_prone() {
    Cast::of(&["Swordsman", "Healer", "Archer"])
        .with("Swordsman", r#"conditions = ["prone"]"#)
        .with("Healer", r#"engaged = "Swordsman""#)
        .play(
            "
            Healer attack Swordsman
              Healer attack: nothing
            Archer attack Swordsman
              Archer attack: nothing
            Swordsman attack Healer
              Swordsman attack: nothing",
        )
        .rolls(&["Healer attack AAB DD", "Archer attack PPA DDK", "Swordsman attack PAA DDK"])
        .cites("attack.prone");
}

#[test]
fn two_aims_add_two_dice() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer aim
            Archer aim
            Archer attack Marta
              Archer attack: nothing",
        )
        .rolls(&["Archer attack PPABB DDD"])
        .leaves("Archer", "wounds = 2")
        .cites("attack.aim")
        .cites("harm.strain");
}

#[test]
fn an_aim_is_lost_to_wounds() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer aim
            damage Archer 3
            Archer attack Marta
              Archer attack: nothing",
        )
        .rolls(&["Archer attack PPA DDD"]);
}

#[test]
fn an_aim_is_lost_on_moving() {
    Cast::of(&["Archer", "Marta"])
        .play(
            "
            Archer aim
            Archer move toward Marta
            Archer attack Marta
              Archer attack: nothing",
        )
        .rolls(&["Archer attack PPA DD"]);
}

#[test]
fn wishes_are_bought_in_turn_with_boons_and_then_a_triumph() {
    Cast::of(&["Marta", "Swordsman"])
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 1 triumph, 3 boons
              Swordsman spend: unseat, critical, critical
              Marta seat: 1 success
              Swordsman critical: 2",
        )
        .rolls(&["Swordsman attack", "Marta seat", "Swordsman critical roll=2"])
        .cites("attack.spend")
        .cites("attack.damage");
}

#[test]
fn a_critical_needs_wounds() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Ember", "soak = 20")
        .together()
        .play(
            "
            Swordsman attack Ember
              Swordsman attack: 1 triumph",
        )
        .rolls(&["Swordsman attack wounds=0"]);
}

#[test]
fn a_weapon_with_critical_zero_causes_none() {
    Cast::of(&["Swordsman", "Healer"])
        .with("Sword", "critical = 0")
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 triumph",
        )
        .rolls(&["Swordsman attack"]);
}

#[test]
fn nothing_is_bought_against_someone_put_out() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Marta", "wounds = 12")
        .together()
        .play(
            "
            Swordsman attack Marta
              Swordsman attack: 1 triumph, 3 boons",
        )
        .rolls(&["Swordsman attack"])
        .leaves("Marta", r#"rides = "", conditions = ["prone", "out"]"#);
}

#[test]
fn knockdown_costs_more_against_a_larger_target() {
    Cast::of(&["Swordsman", "Healer"])
        .with("Swordsman", r#"weapons = ["Maul"]"#)
        .with("Healer", "scale = 2, wound_points = 40")
        .together()
        .play(
            "
            Swordsman attack Healer
              Swordsman attack: 1 success, 2 boons
            next
            Swordsman attack Healer
              Swordsman attack: 1 success, 3 boons",
        )
        .rolls(&["Swordsman attack", "Swordsman attack"])
        .leaves("Healer", r#"conditions = ["prone"]"#);
}

#[test]
fn ensnare_counts_this_round_where_the_target_has_yet_to_act() {
    Cast::of(&["Archer", "Healer"])
        .with("Archer", r#"at = 0, weapons = ["Net"]"#)
        .play(
            "
            Archer attack Healer
              Archer attack: 1 success, 2 boons
            next
            next",
        )
        .leaves("Healer", "conditions = []");
}

#[test]
fn ensnare_begins_next_round_where_the_target_has_acted() {
    Cast::of(&["Archer", "Healer"])
        .with("Archer", r#"at = 0, weapons = ["Net"]"#)
        .refuses(
            "turn.maneuvers",
            "
            Healer pass
            Archer attack Healer
              Archer attack: 1 success, 2 boons
            next
            next
            Healer aim",
        )
        .leaves("Healer", r#"conditions = ["immobilized"]"#);
}

#[test]
fn a_weapon_that_is_not_in_hand_is_refused() {
    Cast::of(&["Marta", "Swordsman"])
        .with("Marta", r#"weapons = ["Sabre", "Sword"]"#)
        .together()
        .refuses("turn.maneuvers", "Marta attack Swordsman with Sword");
}
