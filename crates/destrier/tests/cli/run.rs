use std::process::Stdio;

use serde_json::json;

use crate::desk::{Desk, HIT, Said};

const SCRIPT: &str = "run ford.toml --script -";

#[test]
fn a_script_prints_each_reason_with_its_rule_and_then_the_fight() {
    let said = Desk::new().feed(SCRIPT, HIT).exits(0);
    said.prints(&[
        "» Zoë attack Osric",
        "Zoë attack → Osric",
        "· book",
        "pool",
        "result 2 Successes · passed",
        "round 1",
        "4/12",
    ]);
}

#[test]
fn json_is_one_document_wherever_the_flags_stand() {
    let desk = Desk::new();
    let [before, after] =
        [format!("--json --seed 7 --dice rolled {SCRIPT}"), format!("{SCRIPT} --json --seed 7")]
            .map(|arguments| desk.feed(&arguments, "Zoë attack Osric").exits(0).json());
    assert_eq!(before, after);
    assert_eq!((&before["format"], &before["ruleset"]), (&json!(1), &json!("stable")));
    assert_eq!(before["steps"][0]["checks"][0]["check"], "attack");
    assert!(!desk.path("data").exists(), "run saves only where it is told to");
}

#[test]
fn an_open_question_is_status_3_and_says_how_to_go_on() {
    let (desk, script) = (Desk::new(), "note first\nZoë attack Osric\nnext\n");
    let said = desk.feed(&format!("{SCRIPT} --dice typed"), script).exits(3);
    said.prints(&["note first", "pool", "to pass"]).complains(&[
        "`Zoë attack` has no answer",
        "Line 3",
        "--save",
    ]);

    let report = desk
        .feed(&format!("{SCRIPT} --ask --json --save f.jsonl"), script)
        .exits(3)
        .complains(&["play f.jsonl"])
        .json();
    assert_eq!(report["pending"]["kind"], "roll");
    let report = desk.feed("run f.jsonl --script - --json", "answer 2 successes").exits(0).json();
    assert_eq!(report["state"]["Osric"]["wounds"], 4);
}

#[test]
fn a_refusal_points_at_its_line_and_names_its_rule() {
    let (desk, script) = (Desk::new(), format!("{HIT}Zoë attack Osric\n"));
    let report = desk.feed(&format!("{SCRIPT} --json"), script).exits(2);
    let report = report
        .complains(&[
            "error[turn.budget]",
            "3 | Zoë attack Osric",
            "^^^",
            "destrier rules turn.budget",
        ])
        .json();
    assert_eq!(
        (&report["error"]["line"], &report["error"]["rule"]),
        (&json!(3), &json!("turn.budget"))
    );
    assert_eq!(report["steps"].as_array().unwrap().len(), 1);
}

#[test]
fn a_fight_that_wont_open_still_gives_every_field_of_the_document() {
    let desk = Desk::new();
    let keys = |said: Said| said.json().as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let whole = keys(desk.run("run ford.toml --json").exits(0));
    for arguments in [
        "run nowhere.toml --json",
        "run ford.toml --script nowhere --json",
        "run --json",
        "run ford.toml --json --seed x",
    ] {
        let said = desk.run(arguments).exits(2);
        assert!(said.json()["error"]["message"].is_string());
        assert_eq!(keys(said), whole);
    }
}

#[test]
fn without_a_script_it_shows_the_fight_with_health_as_boxes() {
    let desk = Desk::new();
    desk.run("run ford.toml").exits(0).prints(&[
        "The ford",
        "Zoë on Ember",
        "Osric",
        "riders",
        "0/13",
    ]);
    desk.feed("run bridge.toml --script -", "set Aldous lethal 2")
        .exits(0)
        .prints(&["Aldous [X][X][ ][ ][ ][ ][ ]"]);
}

#[test]
fn export_writes_a_fight_that_opens_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.feed(SCRIPT, format!("{HIT}export next.toml")).exits(0);
    assert_eq!(desk.look("next.toml")["state"]["Osric"]["wounds"], 4);
    desk.feed(SCRIPT, "export next.toml").exits(2).complains(&["overwrites nothing"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    for arguments in
        ["rules", "schema", "completions bash", "run ford.toml", "play ford.toml", "--help"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{arguments}");
    }
}

#[test]
fn colour_comes_only_where_it_is_wanted() {
    let desk = Desk::new();
    let is_coloured = |settings: &[(&str, &str)]| {
        let mut command = desk.command("run ford.toml");
        command.envs(settings.iter().copied());
        Said::by(command, "").exits(0).out.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn forty_creatures_with_wide_names_fit_80_columns() {
    let desk = Desk::new();
    desk.write(
        "host.toml",
        desk.read("bridge.toml").replace("side = \"guards\"", "side = \"guards\"\ncount = 39"),
    );
    let mut command = desk.command("run host.toml --script - --seed 1");
    command.env("COLUMNS", "80");
    let said =
        Said::by(command, "initiative\nAldous attack 巴御前 7").exits(0).prints(&["巴御前 39"]);
    let width =
        |line: &str| line.chars().map(|c| 1 + usize::from("巴御前".contains(c))).sum::<usize>();
    assert!(said.out.lines().all(|line| width(line) <= 80), "{}", said.out);
}

#[test]
fn a_plane_is_drawn_to_scale_with_its_ground_and_a_key() {
    let desk = Desk::new();
    desk.write(
        "wood.toml",
        "ruleset = 'dark-ages'
        ground = [{ kind = 'wood', name = 'The Hanger', area = [[3, 1], [9, 1], [9, 5], [3, 5]] }]
        fighter = [
          { name = 'Odo', like = 'Knight', side = 'castle', at = [0, -1] },
          { name = 'Oswin', like = 'Bandit', side = 'raiders', at = [6, 3], hidden = true },
        ]",
    );
    let said = desk.run("run wood.toml").exits(0);
    let rows = said.out.lines().filter(|line| line.starts_with("  │") && line.ends_with('│'));
    let places = rows.enumerate().flat_map(|(row, line)| {
        let letters = line.chars().enumerate().filter(|(_, c)| c.is_ascii_uppercase());
        letters.map(move |(column, letter)| (letter, column, row))
    });
    assert_eq!(Vec::from_iter(places), [('S', 10, 1), ('O', 4, 3)]);
    said.prints(&[
        "^^S^^",
        "A column is 1 yard",
        "The Hanger (wood)",
        "S at 6,3",
        "Oswin (hidden)",
    ]);
}

#[test]
fn a_zone_is_listed_with_its_ground() {
    let said = Desk::new().run("run toll-bridge").exits(0);
    said.prints(&["rough, Mud; adjoins", "on foot, heavy cover", "Flight: in the air"]);
}
