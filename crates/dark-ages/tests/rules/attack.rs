use crate::*;

#[test]
fn a_sword_reaches_two_yards_and_a_spear_four() {
    assert_eq!(refused("set Footman at 3\nFootman attack Bayard"), "attack.roll");
    assert_eq!(
        owed(
            "\
        set Footman at 4
        Footman draw Spear
        Footman attack Bayard"
        ),
        "Footman attack 4@6"
    );
}

#[test]
fn a_missile_is_harder_past_its_range_and_useless_past_twice_that() {
    assert_eq!(owed("set Bowman at 40\nBowman attack Aldous"), "Bowman attack 6@6");
    assert_eq!(owed("set Bowman at 80\nBowman attack Aldous"), "Bowman attack 6@8");
    assert_eq!(refused("set Bowman at 81\nBowman attack Aldous"), "attack.roll");
}

#[test]
fn a_shield_adds_to_the_difficulty() {
    assert_eq!(owed("set Footman shield 2\nAldous attack Footman"), "Aldous attack 6@8");
}

#[test]
fn a_weapon_must_be_in_hand_but_fists_always_are() {
    assert_eq!(refused("Footman attack Bayard with Spear"), "attack.roll");
    assert_eq!(owed("Footman attack Bayard with Unarmed"), "Footman attack 3@6");
}

#[test]
fn a_defence_spends_the_action_and_cancels_successes() {
    let mut table = after(
        "\
        Aldous attack Footman
          Footman defend: parry
          Aldous attack: 3 successes
          Footman parry: 1 success
          Aldous damage: 2 successes",
    );
    assert_eq!(table.pools(), ["Aldous attack 6@6", "Footman parry 4@6", "Aldous damage 6@6"]);
    assert_eq!(
        ["successes", "damage", "wounds"].map(|field| table.checks()[0].fields[field].clone()),
        [3, 2, 2]
    );
    assert_eq!(table.refusal("Footman attack Bayard").rule, Some("turn.actions"));
}

#[test]
fn a_defence_is_not_rolled_against_a_miss() {
    let table = after(
        "\
        Aldous attack Footman
          Footman defend: dodge
          Aldous attack: fail
        Footman move to 9",
    );
    assert_eq!(table.keys(), ["Aldous attack"]);
    assert_eq!(table.checks()[0].fields["wounds"], 0);
}

#[test]
fn a_parry_needs_a_melee_weapon_and_a_blow_to_meet() {
    assert_eq!(table().asked("Aldous attack Footman").options, ["none", "dodge", "parry"]);
    assert_eq!(table().asked("Bowman attack Aldous").options, ["none", "dodge"]);
    assert_eq!(table().asked("Footman drop\nAldous attack Footman").options, ["none", "dodge"]);
}

#[test]
fn mounts_the_unaware_and_the_spent_do_not_defend() {
    for script in [
        "Footman attack Bayard",
        "Aldous attack Footman unaware",
        "Footman plan 0\nAldous attack Footman",
        "set Footman lethal 7\nAldous attack Footman",
    ] {
        assert_eq!(table().asked(script).check.check, "attack");
    }
}

#[test]
fn potence_adds_successes_only_to_damage_that_uses_strength() {
    let damage = |who: &str| {
        let table = after(&format!(
            "\
        set {who} potence 2
        {who} attack Bayard +1 damage
          {who} attack: 1 success
          {who} damage: 1 success
          Bayard spooked: no"
        ));
        (table.pools()[1].clone(), table.state("Bayard")["lethal"].clone())
    };
    assert_eq!(damage("Footman"), ("Footman damage 5@6".to_owned(), 3.into()));
    assert_eq!(damage("Bowman"), ("Bowman damage 4@6".to_owned(), 1.into()));
}
