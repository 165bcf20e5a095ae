use crate::*;

#[test]
fn ones_cancel_successes_but_botch_only_without_any() {
    let table = after(
        "\
        Footman check dexterity+melee 6
          Footman check: 7 1 1 4
        Footman check dexterity + melee
          Footman check: 5 1 2 4",
    );
    let results: Vec<_> =
        table.checks().iter().map(|check| check.result.clone().unwrap()).collect();
    assert_eq!(results, ["no successes", "a botch"]);
}

#[test]
fn a_pool_of_no_dice_fails_without_a_roll_or_willpower() {
    let table = after("set Footman lethal 6\nFootman attack Bayard willpower");
    assert!(table.checks().is_empty());
    assert_eq!(table.state("Footman")["willpower"], 3);
}

#[test]
fn difficulty_is_held_within_two_and_ten() {
    assert_eq!(owed("Footman attack Aldous +3 difficulty"), "Footman attack 4@10");
    assert_eq!(owed("Footman attack Bayard -9 difficulty +1 dice"), "Footman attack 5@2");
}

#[test]
fn a_specialty_rolls_tens_again_or_doubles_them() {
    assert_eq!(
        owed(
            "\
        Footman attack Bayard specialty
          Footman attack: 10 7 2 3 10 1"
        ),
        "Footman damage 6@6"
    );
    let script = "Footman attack Bayard specialty\n  Footman attack: 10 10 2 3";
    assert_eq!(with_option("tens = 'double'").next_roll(script), "Footman damage 7@6");
}

#[test]
fn willpower_buys_a_success_once_a_round() {
    let mut table = after(
        "\
        Footman celerity 1
        Footman attack Bayard willpower
          Footman attack: 1 1 3 4
          Footman damage: fail",
    );
    assert_eq!(table.state("Footman")["willpower"], 2);
    assert_eq!(table.refusal("Footman attack Bayard willpower").rule, Some("dice.willpower"));
    table.play(
        "\
        next
        Footman check wits 6
          Footman check: [willpower] fail",
    );
    assert_eq!(table.state("Footman")["willpower"], 1);
}

#[test]
fn willpower_is_no_help_to_damage_or_when_none_is_left() {
    assert_eq!(
        refused(
            "\
        Footman attack Bayard
          Footman attack: 1 success
          Footman damage: [willpower] fail"
        ),
        "dice.willpower"
    );
    assert_eq!(
        refused("set Footman willpower 0\nFootman attack Bayard willpower"),
        "dice.willpower"
    );
}

#[test]
fn one_point_cannot_serve_both_control_and_the_attack() {
    assert_eq!(
        refused(
            "\
        Yusuf attack Aldous willpower
          Yusuf control: [willpower] fail"
        ),
        "dice.willpower"
    );
}

#[test]
fn a_check_costs_nothing_but_feels_wounds() {
    let mut table = after(
        "\
        set Aldous lethal 2
        Aldous check dexterity+ride 7
          Aldous check: fail
        Aldous check willpower 8
          Aldous check: fail
        Aldous check perception+animal ken
          Aldous check: fail",
    );
    assert_eq!(table.pools(), ["Aldous check 5@7", "Aldous check 5@8", "Aldous check 1@6"]);
    table.play("Footman pass\nAldous pass");
    assert_eq!(table.refusal("Aldous check dextrity 6").meant.unwrap(), "dexterity");
}

#[test]
fn any_everyday_ability_can_be_tried_untrained() {
    assert_eq!(owed("Aldous check wits+occult 7"), "Aldous check 3@7");
}
