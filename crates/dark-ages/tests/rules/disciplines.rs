use crate::*;

fn with(discipline: &str) -> Table {
    aldous(&format!("kind = 'vampire', generation = 9, talents = ['{discipline}']"), "")
}

#[test]
fn animalism_soothes_a_horse_or_frightens_it() {
    let mut table = with("Animalism 1");
    table.play(
        "\
        Aldous use Frightening Whisper on Fury
          Aldous check: 2 successes
          Yusuf control: fail",
    );
    assert_eq!(table.pools(), ["Aldous check 2@7", "Yusuf control 5@7"]);
    assert_eq!(table.conditions("Fury"), ["uncontrolled"]);
    table.play("next\nAldous use Soothing Whisper on Fury\n  Aldous check: 1 success");
    assert!(table.conditions("Fury").is_empty());
    assert_eq!(table.lines("trait.effect").len(), 1);
}

#[test]
fn no_horse_fears_a_rider_who_has_animalism() {
    let first_roll = |talent| {
        let keys = format!("kind = 'vampire', talents = ['{talent}']");
        aldous(&keys, "[options]\nhorses_fear_vampires = 2").next_roll("Aldous attack Footman")
    };
    assert_eq!(first_roll("Animalism 1"), "Aldous attack 6@6");
    assert_eq!(first_roll("Protean 1"), "Aldous control 4@6");
}

#[test]
fn a_command_is_against_the_willpower_that_is_left_and_no_elder_heeds_it() {
    let halt = "Aldous use Command to Halt on Footman";
    let mut table = with("Dominate 1");
    table.play(&format!(
        "set Footman willpower 7\nset Footman willpower_left 5\n{halt}\n  Aldous check: 1 success"
    ));
    assert_eq!(table.pools(), ["Aldous check 2@5"]);
    assert_eq!(table.refused("Footman attack Aldous"), "nerve.halt");
    assert_eq!(table.next_roll("Footman pass\nnext\nFootman attack Aldous"), "Footman attack 4@9");
    assert_eq!(
        with("Dominate 1").refused(&format!("set Footman generation 8\n{halt}")),
        "trait.effect"
    );
    let dismount = "Aldous use Command to Dismount on Yusuf\n  Aldous check: 1 success";
    assert!(with("Dominate 1").play(dismount).state("Yusuf")["rides"].is_null());
}

#[test]
fn dread_gaze_takes_a_die_for_each_success_and_three_put_a_foe_to_flight() {
    let gaze = |successes| {
        format!("Aldous use Dread Gaze on Footman\n  Aldous check: {successes} successes")
    };
    let mut table = with("Presence 2");
    assert_eq!(table.play(&gaze(2)).pools(), ["Aldous check 2@5"]);
    assert_eq!(table.next_roll("Footman attack Aldous"), "Footman attack 2@9");
    assert_eq!(with("Presence 2").play(&gaze(3)).refused("Footman attack Aldous"), "nerve.flight");
    assert!(
        with("Presence 1").refusal("Aldous use Dread Gaze on Footman").message.contains("can use")
    );
}

#[test]
fn claws_cost_a_point_of_blood_and_deal_aggravated_harm() {
    let mut table = with("Protean 2");
    table.play(
        "\
        Aldous use Feral Claws
        next
        Aldous attack Footman with Unarmed
          Aldous attack: 1 success
          Aldous damage: 2 successes",
    );
    assert_eq!(table.pools()[1], "Aldous damage 4@6");
    assert_eq!(table.harm("Footman"), [0, 0, 2]);
    assert_eq!(table.state("Aldous")["blood"], 13);
    assert_eq!(table.next_roll(&format!("next\n{HIT}")), "Aldous damage 5@6");
}

#[test]
fn the_cloak_of_shadows_needs_cover() {
    let mut table = with("Obfuscate 1");
    assert_eq!(table.refused("Aldous use Cloak of Shadows"), "trait.effect");
    table.play("set Aldous cover 1\nAldous use Cloak of Shadows");
    assert_eq!(table.refused("Footman attack Aldous"), "field.hidden");
}

#[test]
fn auspex_finds_the_hidden_unless_their_obfuscate_is_as_high() {
    for (obfuscate, resisted, is_found) in [
        (1, "", true),
        (2, "\n  Footman check: 1 success", true),
        (2, "\n  Footman check: 2 successes", false),
        (3, "", false),
    ] {
        let mut table = with("Auspex 2");
        table.play(&format!(
            "give Footman Obfuscate {obfuscate}
             set Footman hidden yes
             Aldous use Heightened Senses
               Aldous check: 2 successes{resisted}"
        ));
        assert_eq!(table.pools()[0], "Aldous check 2@5");
        assert_eq!(table.state("Footman")["hidden"] != true, is_found, "{obfuscate}{resisted}");
    }
}
