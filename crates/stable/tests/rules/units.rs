//! Units: one place in the order, and how they fight together.

use destrier_engine::{Focus, Rules, Stance, Tactics, Views};
use destrier_session::{AnyFight, TacticsTest};
use destrier_stable::Fight;

use crate::cast::Cast;

const ROLLS: &str = "
    initiative
      Marta initiative: 2 successes
      Spearman 1 initiative: 4 successes
      Spearman 2 initiative: nothing
      Spearman 3 initiative: 1 success";

fn three_spears() -> Cast {
    Cast::of(&["Marta", "Spearman"]).with("Spearman", "count = 3")
}

#[test]
fn a_unit_acts_together_on_its_middle_result() {
    let sides = |cast: Cast| {
        let order = Views::order(cast.play(ROLLS).0.fight());
        order.into_iter().map(|rank| rank.name).collect::<Vec<_>>()
    };
    assert_eq!(sides(three_spears()), ["riders", "foot", "foot", "foot"]);
    assert_eq!(
        sides(three_spears().options("unit_initiative = false")),
        ["foot", "riders", "foot", "foot"]
    );
    three_spears().play(&format!("{ROLLS}\n    Marta pass\n    Spearman 2 pass")).warns(0);
    three_spears().play(&format!("{ROLLS}\n    Spearman 1 pass")).warns(1);
}

#[test]
fn a_latecomer_takes_the_place_of_his_unit() {
    let late = "initiative Spearman 2\n      Spearman 2 initiative: 3 successes";
    three_spears().play(&format!("{ROLLS}\n    {late}\n    Marta pass")).warns(0);
}

fn after_rounds(cast: Cast, rounds: u32) -> TacticsTest<Fight> {
    let mut skirmish = TacticsTest::<Fight>::new(&cast.file(), 1);
    (0..rounds).for_each(|_| _ = skirmish.round());
    skirmish
}

#[test]
fn spears_form_a_line_and_wait_unless_they_are_ordered_to_charge() {
    let far_off = || three_spears().with("Marta", "at = -9");
    let state = AnyFight::state(&after_rounds(far_off(), 1).fight);
    assert_eq!(state["Spearman 1"]["engaged"], serde_json::json!(["Spearman 2", "Spearman 3"]));
    assert_eq!(state["Spearman 1"]["at"], 3);
    let charging = far_off().with("Spearman", r#"order = "charge""#);
    assert_eq!(AnyFight::state(&after_rounds(charging, 1).fight)["Spearman 1"]["at"], 1);
}

#[test]
fn lancers_of_a_unit_wheel_while_one_alone_draws_his_sword() {
    let holds = |keys: &str| {
        let cast = Cast::of(&["Marta", "Swordsman"])
            .with("Marta", &format!(r#"weapons = ["Lance", "Sword"], {keys}"#))
            .with("Ember", "resting = true")
            .with("Swordsman", r#"order = "hold""#);
        AnyFight::state(&after_rounds(cast, 1).fight)["Marta"]["holds"].clone()
    };
    assert_eq!([holds(r#"unit = "Lances""#), holds("wounds = 0")], ["Lance", "Sword"]);
}

#[test]
fn a_foe_who_is_beset_or_running_seems_farther_off() {
    let seems = |cast: Cast| {
        let fight = after_rounds(cast.with("Archer", r#"unit = "Bows""#), 0).fight;
        let [archer, marta] = ["Archer", "Marta"].map(|name| fight.roster().find(name).unwrap());
        fight.remoteness(archer, marta) - fight.distance(archer, marta)
    };
    let cast = || Cast::of(&["Marta", "Archer", "Spearman"]);
    assert_eq!(seems(cast()), 0);
    assert_eq!(seems(cast().with("Spearman", r#"count = 3, engaged = "Marta""#)), 1);
    assert!(seems(cast().with("Marta", r#"order = "flee""#)) > 1);
}

#[test]
fn a_spearman_who_awaits_a_charge_would_not_consider_going_to_meet_it() {
    let fight = after_rounds(Cast::of(&["Marta", "Spearman"]).with("Spearman", "at = 1"), 0).fight;
    let [who, foe] = ["Spearman", "Marta"].map(|name| fight.roster().find(name).unwrap());
    let focus = Focus { foe, friend: None, stance: Stance::Free, foe_flees: false };
    let plans = destrier_engine::Plans::plans(&fight, who, Some(foe));
    assert!(!plans.is_empty() && !plans.iter().any(|plan| fight.is_in_character(who, focus, plan)));
}
