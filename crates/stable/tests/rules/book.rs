//! What comes with the rules: examples, the catalogue, files and odds.

use destrier_analysis::{Host, Trials, Weighing, advise, simulate_tactics};
use destrier_encounter::Catalogue;
use destrier_engine::forms::Kind;
use destrier_engine::{Rules, Saving};
use destrier_session::TestFight;
use destrier_stable::Fight;
use serde_json::{Value, json};

use crate::cast::Cast;

fn load(file: &str) -> TestFight<Fight> {
    TestFight::new(file)
}

#[test]
fn every_example_has_an_opening_that_can_be_played() {
    for example in Fight::BOOK.examples {
        assert!(
            !load(example.text).owed(example.opening).check.words.is_empty(),
            "{}",
            example.name
        );
    }
}

#[test]
fn every_example_and_the_starter_is_fought_to_an_end() {
    for file in Fight::BOOK.examples.iter().map(|example| example.text).chain([Fight::BOOK.starter])
    {
        let odds =
            simulate_tactics(load(file).fight(), Trials::new(100, Some(1)), Host::BARE).unwrap();
        assert_eq!(odds.wins.len(), 2);
        let lengths = odds.lengths.unwrap();
        assert!(lengths.rounds.iter().all(|(rounds, _)| *rounds < 100), "{file}");
        assert_eq!(lengths.stalemate.value, 0.0, "{file}");
    }
}

#[test]
fn every_catalogue_entry_joins_a_fight_and_says_whose_its_figures_are() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    let mut fight = load(Fight::BOOK.starter);
    for kind in [Kind::Weapon, Kind::Mount, Kind::Fighter] {
        for (number, entry) in catalogue.entries(kind).enumerate() {
            let name = entry.name();
            fight.play(&match kind {
                Kind::Weapon => format!("set Marta weapons {name}"),
                Kind::Mount => format!("add \"{name}\" as m{number} at 1"),
                _ => format!("add \"{name}\" as f{number} side foot at 1"),
            });
            assert!(entry.text("source").unwrap().ends_with("ours"), "{name}");
        }
    }
}

#[test]
fn advice_ranks_the_charge_among_martas_plans() {
    let fight = load(Fight::BOOK.examples[0].text);
    let advice = advise(fight.fight(), "Marta", Weighing::FULL, Host::BARE);
    assert!(format!("{:?}", advice.unwrap()).contains("Marta charge Spearman"));
}

#[test]
fn an_export_loads_as_everyone_now_is() {
    let played = Cast::of(&["Marta", "Mahout", "Nila", "Osric", "Pikes", "Archer"])
        .with("Marta", r#"weapons = ["Lance", "Crossbow"], broken = ["Lance"], holds = "Crossbow""#)
        .with("Archer", r#"engaged = "Mahout", criticals = [113, 160]"#)
        .play(
            "
            set Marta loaded no
            set Marta strain 3
            set Nila prone yes
            set Pikes ensnared 2
            damage Pikes 9
            set Dobbin criticals 97
              Osric reflexes: 2 banes",
        );
    let after = load(&played.0.session.export()).session;
    let before = played.0.session;
    assert_eq!(before.fight().state(), after.fight().state());
    assert_eq!(before.export(), after.export());
}

#[test]
fn a_wrong_file_is_turned_away_with_its_cause() {
    let marta = || Cast::of(&["Marta", "Osric"]);
    let wrong = [
        (marta().with("Osric", r#"rides = "Ember""#), "Marta is already riding Ember"),
        (marta().with("Osric", r#"rides = "Marta""#), "Marta isn't a mount"),
        (Cast::of(&["Marta", "Pikes"]).with("Pikes", r#"aboard = "Ember""#), "no platform"),
        (marta().with("Marta", r#"strain_points = """#), "needs `strain_points`"),
        (marta().with("Marta", r#"at = "gate""#), "are numbered"),
        (marta().with("Marta", r#"conditions = ["panicked"]"#), "can't be `panicked`"),
        (marta().with("Marta", r#"holds = "Sabra""#), "did you mean `Sabre`"),
        (marta().field(r#"zones = ["gate"], links = [["gate", "gat"]]"#), "no zone is called"),
        (marta().field(r#"zones = ["gate", "Gate"]"#), "already a zone"),
    ];
    for (cast, cause) in wrong {
        let failure = TestFight::<Fight>::load(&cast.file()).err().unwrap().to_string();
        assert!(failure.contains(cause) && failure.starts_with("fight.toml:"), "{failure}");
    }
}

#[test]
fn a_saved_state_that_fits_nobody_is_refused() {
    let fight = load(Fight::BOOK.examples[0].text);
    let fight = fight.fight();
    let marta = fight.roster().find("Marta").unwrap();
    let restore = |key: &str, value: Value| {
        let mut saved = serde_json::to_value(fight.save(marta)).unwrap();
        saved[key] = value;
        fight.restore(serde_json::from_value(saved).unwrap(), fight.roster().figures(marta), 3)
    };
    assert_eq!(restore("aim", json!(0)).as_ref(), Some(fight.roster().state(marta)));
    let wrong = [
        ("next", json!(3)),
        ("rides", json!(9)),
        ("holds", json!(2)),
        ("zone", json!(i32::MAX)),
        ("marks", json!(["?"])),
    ];
    for (key, value) in wrong {
        assert_eq!(restore(key, value), None, "{key}");
    }
}
