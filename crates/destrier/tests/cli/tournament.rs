//! `tournament`, and `bracket` at the prompt.

use serde_json::json;

use crate::desk::Desk;

fn lists(ruleset: &str, riders: usize) -> Desk {
    let knight = |nth| {
        format!("[[fighter]]\nname = 'K{nth}'\nlike = 'Knight'\nside = 'a'\nrides = 'Destrier'\n")
    };
    let desk = Desk::empty();
    let knights: String = (1..=riders).map(knight).collect();
    desk.write("lists.toml", format!("ruleset = '{ruleset}'\n{knights}"));
    desk
}

#[test]
fn a_tournament_is_ridden_to_its_champion_on_the_dice_of_its_seed() {
    for ruleset in ["stable", "dark-ages"] {
        let desk = lists(ruleset, 5);
        let ridden = || {
            desk.run("tournament lists.toml --blunted --passes 2 --seed 4 --json").exits(0).json()
        };
        let document = ridden();
        let bouts = document["bouts"].as_array().unwrap();
        assert_eq!(Vec::from_iter(bouts.iter().map(|bout| &bout["round"])), [1, 2, 2, 3]);
        assert_eq!(bouts[0]["riders"], json!(["K4", "K5"]));
        assert_eq!(bouts[1]["riders"], json!(["K1", bouts[0]["winner"]]));
        assert_eq!(bouts[3]["riders"], json!([bouts[1]["winner"], bouts[2]["winner"]]));
        assert_eq!(document["champion"], bouts[3]["winner"]);
        assert_eq!((&document["passes"], &document["blunted"]), (&json!(2), &json!(true)));
        assert_eq!(ridden(), document);
        assert!(!desk.path("data/fights").exists());
    }
}

#[test]
fn the_odds_name_every_rider_and_come_to_one() {
    let desk = lists("stable", 6);
    let odds =
        desk.run("tournament lists.toml --odds --trials 300 --seed 1 --json").exits(0).json();
    let chances = odds["chances"].as_object().unwrap();
    assert_eq!(chances.len(), 6);
    assert!(
        (chances.values().map(|chance| chance.as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9
    );
}

#[test]
fn a_saved_tournament_goes_on_where_it_was_and_on_its_own_terms() {
    let desk = lists("dark-ages", 4);
    desk.feed("play lists.toml --save t.jsonl", "tournament blunted\nbout to K4\nbracket\nshow\n")
        .exits(0)
        .prints(&[
            "K4 beats K1 by the judges' award",
            "K2 meets K3",
            "Chance of being champion",
            "In the next bout, K2 meets K3.",
        ]);
    let before = desk.read("t.jsonl");
    assert_eq!(
        desk.run("tournament t.jsonl --odds --trials 20 --json").json()["chances"]["K1"],
        0.0
    );
    assert!(desk.run("tournament t.jsonl --passes 5").exits(2).err.contains("with other settings"));
    assert_eq!(desk.read("t.jsonl"), before);

    let stopped = desk.run("tournament t.jsonl --dice typed --json").exits(3).json();
    assert_eq!((&stopped["champion"], &stopped["pending"]["who"]), (&json!(null), &json!("K2")));
    desk.feed("run t.jsonl --script -", "roll all").exits(0);
    let champion = desk.run("tournament t.jsonl --json").exits(0).json()["champion"].clone();
    desk.run("run t.jsonl").prints(&[&format!("{} is champion.", champion.as_str().unwrap())]);
}

#[test]
fn too_few_riders_or_a_wrong_flag_is_bad_input() {
    let desk = lists("stable", 2);
    for flags in ["", "--odds"] {
        let error = desk.run(&format!("tournament lists.toml --json {flags}")).exits(2).json();
        assert_eq!(error["error"]["rule"], "tournament.draw");
    }
    for flags in ["--passes 0", "--passes 21", "--trials 5", "--odds --save t.jsonl"] {
        lists("stable", 3).run(&format!("tournament lists.toml {flags}")).exits(2);
    }
}
