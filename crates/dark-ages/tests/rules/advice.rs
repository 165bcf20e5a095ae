use destrier_encounter::Catalogue;
use destrier_engine::{Plans, Rules, SourceText};
use destrier_session::TacticsTest;

use crate::*;

pub fn set_up(text: &str) -> Fight {
    TacticsTest::new(text, 1).fight
}

#[test]
fn tactics_fight_every_example_out() {
    for text in Fight::BOOK.examples.iter().map(|example| example.text).chain([CAST]) {
        let fights = if set_up(text).roster().size() > 20 { 6 } else { 100 };
        let unfinished = (0..fights)
            .filter(|seed| !TacticsTest::<Fight>::new(text, *seed).ends_within(100))
            .count();
        assert!(unfinished <= fights as usize / 20, "{unfinished} fights never ended:\n{text}");
    }
}

#[test]
fn tactics_are_legal_and_draw_no_warning_in_skirmishes_from_the_catalogue() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    let files = (0..200).map(|seed| (seed, TacticsTest::<Fight>::drawn(&catalogue, seed, 150)));
    let unfinished: Vec<_> = files
        .filter(|(seed, file)| !TacticsTest::<Fight>::new(file, *seed).ends_within(100))
        .collect();
    // Two who are both too hurt to have a die between them can't finish.
    assert!(unfinished.len() <= 10, "{unfinished:?}");
}

/// Returns the kinds of action in a fighter's first turn.
fn first_turn(fighter: &str, foe_at: i32) -> Vec<String> {
    let file = format!(
        "ruleset = 'dark-ages'
        fighter = [{{ name = 'A', side = 'a', {fighter} }},
                   {{ name = 'B', side = 'b', like = 'Levy', at = {foe_at} }}]"
    );
    let mut skirmish = TacticsTest::<Fight>::new(&file, 1);
    let actions = skirmish.turn(skirmish.fight.roster().find("A").unwrap());
    actions
        .iter()
        .map(|action| format!("{action:?}").split(['(', ')']).nth(1).unwrap().to_owned())
        .collect()
}

#[test]
fn a_lancer_makes_room_to_charge_but_draws_his_sword_hand_to_hand() {
    let knight = "like = 'Knight', rides = 'Destrier'";
    assert_eq!(first_turn(knight, 30), ["Charge"]);
    assert_eq!(first_turn(knight, 12), ["Move", "Charge"]);
    assert_eq!(first_turn(knight, 2), ["Draw", "Attack"]);
}

#[test]
fn a_horse_archer_keeps_his_distance_and_the_fallen_get_up() {
    assert_eq!(first_turn("like = 'Horse Archer', rides = 'Steppe Pony'", 5), ["Move", "Attack"]);
    assert_eq!(first_turn("like = 'Levy', conditions = ['prone']", 5), ["Stand"]);
}

/// The cast, with Footman and Yusuf just far enough for Aldous to back off, wheel and charge.
fn with_room_to_wheel() -> String {
    CAST.replace("at = 2,", "at = 12,")
}

#[test]
fn plans_fit_the_pair_and_can_be_played() {
    let cast = with_room_to_wheel();
    let fight = set_up(&cast);
    let id = |name| fight.roster().find(name).unwrap();
    let plans =
        [Some(id("Bowman")), Some(id("Fury")), None].map(|to| fight.plans(id("Aldous"), to));
    let labels: Vec<_> = plans[0].iter().map(|plan| plan.label.as_str()).collect();
    let expected = [
        "Charge with Sword",
        "Draw Lance and charge",
        "Draw Short Bow and shoot",
        "Trample",
        "Have Bayard bite",
        "Close in",
        "Move away",
    ];
    assert_eq!(labels, expected);
    for plan in plans.iter().flatten() {
        let printer = destrier_notation::Printer::new(&fight);
        let lines: Vec<_> = plan.commands.iter().map(|command| printer.command(command)).collect();
        let script = SourceText::new("plan", lines.join("\n"));
        let run = Table::new(&cast).session.run(&script, destrier_session::RunOptions::default());
        assert!(run.error.is_none(), "{plan:?}: {:?}", run.error);
    }
}

#[test]
fn a_plan_of_three_steps_reads_as_a_list() {
    let fight = set_up(&with_room_to_wheel());
    let id = |name| fight.roster().find(name).unwrap();
    let plans = fight.plans(id("Aldous"), Some(id("Footman")));
    assert!(plans.iter().any(|plan| plan.label == "Draw Lance, wheel and charge"), "{plans:?}");
}
