//! A plan's odds are those of playing it: as one step, and against a sensible defence.

use destrier_engine::{SourceText, TacticsKind};
use destrier_referee::{Appraisal, Exactness, Game, Odds, Weighing};

use crate::random_play::for_each_game;
use crate::{encounter, play, random_traits, run, study};

/// Odo's first blow usually takes Wat out, which leaves the horse nobody to strike.
const SECOND_BLOW: &str = r#"ruleset = "stable"
fighter = [
  { name = "Odo", like = "Knight", side = "a", rides = "Destrier", weapons = ["Sword"] },
  { name = "Wat", like = "Spearman", side = "b", engaged = "Odo", wounds = 10, weapons = ["Sword"] },
]"#;

const PARRY: &str = r#"ruleset = "stable"
fighter = [
  { name = "Gaunt", like = "Swordsman", side = "a" },
  { name = "Ysolde", like = "Knight", side = "b", engaged = "Gaunt", soak = 2, weapons = ["Sword"], talents = ["Parry 3"] },
]"#;

const DODGE: &str = r#"ruleset = "dark-ages"
fighter = [
  { name = "Odo", side = "a", abilities = { melee = 3 }, weapons = ["Sword"] },
  { name = "Wat", side = "b", at = 1, abilities = { dodge = 3, melee = 1 }, weapons = ["Sword"] },
]"#;

fn plan(game: &Game, who: &str, label: &str) -> Appraisal {
    let plans = study(game).advise(who, Weighing::FULL).unwrap().plans;
    plans.into_iter().find(|plan| plan.label == label).unwrap()
}

fn odds(game: &Game, script: &str) -> Odds {
    let exactness = Exactness { budget: 20_000, trials: 1, ..Exactness::DEFAULT };
    study(game).odds(&SourceText::new("script", script), exactness).unwrap()
}

/// The mean harm that `name` takes.
fn harm(odds: &Odds, name: &str) -> f64 {
    let fate = odds.creatures.iter().find(|fate| fate.name == name).unwrap();
    let more = |wounds: u32| f64::from(wounds.saturating_sub(fate.wounds_before));
    fate.wounds.iter().map(|(wounds, chance)| more(*wounds) * chance.value).sum()
}

/// Plays `plan` with many seeds, while the program answers for its target. Fails unless the mean
/// harm is within four standard errors of what the plan promises.
#[track_caller]
fn assert_played_as_promised(mut game: Game, plan: &Appraisal) {
    const PLAYS: u32 = 250;
    let target = plan.target.as_deref().unwrap();
    let wounds = |game: &Game| game.fight().state()[target]["wounds"].as_f64().unwrap();
    let before = wounds(&game);
    game.leave_to_the_computer([("b".to_owned(), TacticsKind::Quick)]);
    let once = |seed: u32| {
        game.reseed(seed.into());
        play(&mut game, &plan.commands.join("; "));
        let dealt = wounds(&game) - before;
        play(&mut game, "undo");
        dealt
    };
    let dealt: Vec<_> = (0..PLAYS).map(once).collect();
    let mean = dealt.iter().sum::<f64>() / f64::from(PLAYS);
    let error = dealt.iter().map(|one| (one - mean).powi(2)).sum::<f64>().sqrt() / f64::from(PLAYS);
    assert!((mean - plan.gain.wounds).abs() < 4.0 * error, "{mean} in play, for {plan:?}");
}

#[test]
fn a_second_blow_counts_only_where_the_first_leaves_its_target_up() {
    let game = encounter(SECOND_BLOW, 1);
    let plan = plan(&game, "Odo", "Attack with Sword and the mount");
    assert!((plan.gain.wounds - 5.6).abs() < 0.05, "{plan:?}");
    assert_played_as_promised(game, &plan);
}

#[test]
fn a_deed_is_left_out_only_for_what_its_own_step_has_done() {
    let mut game = encounter(SECOND_BLOW, 1);
    let felled = run(&mut game, "Odo attack Wat; Odo direct Wat\n  Odo attack: 3 successes").steps;
    assert_eq!((felled.len(), felled[0].checks.len()), (1, 1));
    assert!(felled[0].warnings.texts()[0].ends_with("was skipped: Wat is out"));

    let on_the_fallen = run(&mut game, "next\nOdo attack Wat; Odo direct Wat").steps;
    let blows = on_the_fallen[1].checks.iter().filter(|check| check.check == "attack");
    assert_eq!(blows.count(), 2);
}

#[test]
fn a_step_that_no_dice_could_allow_is_refused_whole() {
    let mut game = encounter(SECOND_BLOW, 1);
    let script = "Odo aim; Odo stand";
    let in_odds = study(&game).odds(&SourceText::new("script", script), Exactness::DEFAULT);
    let in_play = run(&mut game, script).error.unwrap();
    assert_eq!(in_play.error().unwrap().message, in_odds.unwrap_err().message);
    assert_eq!(game.accounts().len(), 0);
}

#[test]
fn a_semicolon_joins_only_deeds() {
    let mut game = encounter(SECOND_BLOW, 1);
    let steps = run(&mut game, "note Odo aim; Odo drop\nOdo aim; force Odo drop").steps;
    assert_eq!(steps[0].commands(), ["note Odo aim; Odo drop"]);
    assert_eq!(steps[1].commands(), ["Odo aim", "force Odo drop"]);
    let mistyped = run(&mut game, "Wat aim; Wat atack Odo").error.unwrap().to_string();
    assert!(mistyped.contains("did you mean `attack`"), "{mistyped}");
}

#[test]
fn a_plans_odds_count_on_a_parry_and_say_so() {
    let game = encounter(PARRY, 1);
    let plan = plan(&game, "Gaunt", "Attack with Sword");
    assert!((plan.gain.wounds - 0.6).abs() < 0.05, "{plan:?}");
    assert_eq!(
        study(&game).advise("Gaunt", Weighing::FULL).unwrap().defences().as_deref(),
        Some("These odds assume a sensible defence: Ysolde will use Parry.")
    );
    assert_played_as_promised(game, &plan);
}

#[test]
fn a_plans_odds_count_on_the_better_defence_of_someone_who_has_an_action() {
    for (change, defence) in [
        ("Wat plan 1", "dodge"),
        ("set Wat melee 4", "parry"),
        ("Wat attack Odo\n  Wat attack: fail", "none"),
    ] {
        let mut game = encounter(DODGE, 1);
        play(&mut game, change);
        let plan = plan(&game, "Odo", "Attack with Sword");
        let scripted = odds(&game, &format!("Odo attack Wat\n  Wat defend: {defence}"));
        assert!((plan.gain.wounds - harm(&scripted, "Wat")).abs() < 1e-9, "{defence}");
        assert_eq!(plan.assumed.first().map_or("none", |assumed| &assumed.answer), defence);
    }
}

#[test]
fn the_odds_of_a_script_keep_the_defaults_of_play_and_name_them() {
    const USUAL_WISHES: &str = "critical, unseat, knockdown, ensnare, blast";
    let defaults = |odds: &Odds| {
        let named =
            odds.defaults.iter().map(|it| format!("{} {}: {}", it.who, it.check, it.answer));
        named.collect::<Vec<_>>()
    };
    let game = encounter(PARRY, 1);
    let silent = odds(&game, "Gaunt attack Ysolde");
    assert!((harm(&silent, "Ysolde") - 3.7).abs() < 0.05);
    assert_eq!(
        defaults(&silent),
        [format!("Gaunt spend: {USUAL_WISHES}"), "Ysolde parry: no".to_owned()]
    );
    assert!(silent.notes[0].contains("`Ysolde parry: no`"), "{:?}", silent.notes);

    let simulated = Exactness { budget: 1, trials: 500, ..Exactness::DEFAULT };
    let simulated = study(&game).odds(&SourceText::new("script", "Gaunt attack Ysolde"), simulated);
    assert_eq!(defaults(&simulated.unwrap()), defaults(&silent));

    let answered = "Gaunt attack Ysolde\n  Gaunt spend: none\n  Ysolde parry: yes";
    let missed = "Gaunt attack Ysolde\n  Gaunt attack: 1 failure";
    assert!(odds(&game, answered).defaults.is_empty() && odds(&game, missed).defaults.is_empty());
    assert_eq!(defaults(&odds(&encounter(DODGE, 1), "Odo attack Wat")), ["Wat defend: none"]);
}

/// `odds_are_play` shows that the odds of such a script are in turn those of playing it.
#[test]
fn a_random_plan_has_the_odds_of_its_deeds_in_one_step_with_the_defence_that_it_names() {
    let (mut of_several_deeds, mut defended) = (0, 0);
    for_each_game(2, |name, seed, mut player| {
        let mut game = random_traits::game(name, seed);
        for _ in 0..2 {
            let sides = game.fight().sides();
            run(&mut game, &format!("auto \"{}\" quick\ncancel", player.pick(&sides)));
            play(&mut game, "next");
            let cards = game.fight().cards();
            let who = &player.0.pick(&cards).unwrap().name;
            let plans = study(&game).advise(who, Weighing::QUICK).map_or(Vec::new(), |it| it.plans);
            // Whether a trait is worth using depends on the dice, which no script can say.
            let is_scriptable = |plan: &&Appraisal| {
                plan.hit.is_some() && plan.assumed.iter().all(|assumed| assumed.check == "defend")
            };
            let mut plans: Vec<_> = plans.iter().filter(is_scriptable).collect();
            plans.sort_by_key(|plan| std::cmp::Reverse(plan.commands.len()));
            for plan in plans.into_iter().take(2) {
                let answers = plan
                    .assumed
                    .iter()
                    .map(|it| format!("\n  \"{}\" defend: {}", it.who, it.answer));
                let script = plan.commands.join("; ") + &answers.collect::<String>();
                let odds = odds(&game, &script);
                let in_all: f64 = cards.iter().map(|card| harm(&odds, &card.name)).sum();
                assert!((in_all - plan.gain.wounds - plan.risk.wounds).abs() < 1e-9, "{script}");
                assert!((odds.hit.unwrap().1.value - plan.hit.unwrap()).abs() < 1e-9, "{script}");
                of_several_deeds += usize::from(plan.commands.len() > 1);
                defended += plan.assumed.len();
            }
        }
    });
    assert!(of_several_deeds >= 10 && defended >= 3, "{of_several_deeds}, {defended}");
}

#[test]
fn a_stunt_succeeds_as_often_as_it_does_what_it_is_for() {
    let game = encounter(
        r#"ruleset = "dark-ages"
        fighter = [
          { name = "Odo", like = "Knight", side = "a", rides = "Destrier" },
          { name = "Wat", like = "Spearman", side = "b", at = 1 },
        ]"#,
        1,
    );
    let plans = study(&game).advise("Wat", Weighing::FULL).unwrap().plans;
    let drag = plans.iter().find(|plan| plan.commands.concat().contains("drag")).unwrap();
    assert!((drag.succeeds.unwrap() - drag.gain.unseated).abs() < 1e-9, "{drag:?}");
    assert!(odds(&game, "Wat leap to Destrier").hit.is_some_and(|(_, chance)| chance.value < 1.0));
}
