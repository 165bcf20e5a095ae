use serde_json::Value;

use crate::{Table, bare, marta};

pub fn lists(riders: &[&str]) -> Table {
    let knight = |name| {
        format!("[[fighter]]\nname = '{name}'\nlike = 'Knight'\nside = 'a'\nrides = 'Destrier'\n")
    };
    Table::with(&format!("ruleset = 'stable'\n{}", riders.iter().map(knight).collect::<String>()))
}

fn act(table: &Table, action: &str) -> String {
    let answer = table.tap("/tournament", &[("do", action)]);
    assert_eq!(answer.status, 200, "{}", answer.body);
    answer.body
}

fn settled(page: &str) -> usize {
    page.matches(", the winner").count()
}

#[test]
fn a_tournament_is_begun_and_left_to_the_program_bout_by_bout() {
    let table = lists(&["Ann", "Bea", "Cy", "Di", "Ed", "Flo", "<b>Gus"]);
    let begun =
        table.tap("/tournament", &[("do", "begin"), ("passes", "1"), ("blunted", "on")]).body;
    assert!(begun.contains("7 riders, 1 pass a bout, with blunted lances"), "{begun}");
    assert!(begun.contains("&lt;b&gt;Gus") && !begun.contains("<b>Gus"));
    assert_eq!(settled(&act(&table, "bout")), 1);
    assert_eq!(settled(&act(&table, "round")), 3);
    let finished = act(&table, "all");
    assert!(settled(&finished) == 6 && finished.contains("</b> is champion"));
    assert_eq!(settled(&act(&table, "undo")), 5);
    assert!(act(&table, "close").contains("Begin the tournament"));
}

#[test]
fn a_bout_is_ridden_roll_by_roll_in_the_fight_or_awarded() {
    let table = lists(&["Ann", "Bea", "Cy"]);
    act(&table, "begin");
    assert!(act(&table, "ride").contains(r#"id="go" href="/""#));
    assert_eq!(table.fight()["pending"]["who"], "Bea");
    assert!(table.get("/tournament").body.contains("A question is waiting"));
    table.play("cancel");
    assert_eq!(table.tap("/tournament", &[("do", "award"), ("winner", "Ann")]).status, 422);
    let awarded = table.tap("/tournament", &[("do", "award"), ("winner", "Cy")]).body;
    assert!(awarded.contains("<b>Ann</b> meets <b>Cy</b>"));
    let chances = table.post("/tournament/chances", "").body;
    assert!(
        chances.contains("Ann") && chances.contains("Cy") && !chances.contains("Bea"),
        "{chances}"
    );
}

#[test]
fn a_stale_or_senseless_tap_does_nothing() {
    let table = lists(&["Ann", "Bea", "Cy"]);
    let before = table.fight();
    assert_eq!(table.tap("/tournament", &[("do", "begin"), ("revision", "1")]).status, 409);
    for fields in [&[("do", "all")][..], &[("do", "dance")], &[("do", "begin"), ("passes", "0")]] {
        assert_eq!(table.tap("/tournament", fields).status, 422);
    }
    assert_eq!(table.fight(), before);
    assert!(!marta().get("/tournament").body.contains("Begin the tournament"));
    assert_eq!(bare().get("/tournament").status, 404);
}

#[test]
fn the_options_are_set_in_one_step_or_not_at_all() {
    let table = marta();
    let dialog = table.get("/options").body;
    assert!(dialog.contains(r#"name="key.spending""#) && !dialog.contains("key.house_rules"));
    let (riders, foot) = ("side.story_points.riders", "side.story_points.foot");
    assert_eq!(table.tap("/options", &[("key.spending", "full"), (riders, "999")]).status, 422);
    assert_eq!(table.fight()["spending"], Value::Null);

    assert_eq!(
        table.tap("/options", &[("key.spending", "full"), (riders, "2"), (foot, "1")]).status,
        200
    );
    assert_eq!(table.tap("/options", &[(foot, "4")]).status, 200);
    let fight = table.fight();
    assert_eq!(fight["spending"], "full");
    assert_eq!(fight["story_points"], serde_json::json!({ "riders": 2, "foot": 4 }));
    assert_eq!(table.tap("/options", &[(riders, ""), (foot, "")]).status, 200);
    assert_eq!(table.fight()["story_points"], serde_json::json!({}));
    table.play("undo\nundo\nundo");
    assert_eq!(table.fight()["spending"], Value::Null);
}

#[test]
fn a_side_of_any_name_can_be_given_story_points() {
    let table = marta();
    table.play("set Marta side Team 2\nset Spearman side Us, and co.");
    let points = [("side.story_points.Team 2", "3"), ("side.story_points.Us, and co.", "0")];
    let answer = table.tap("/options", &points);
    assert_eq!(answer.status, 200, "{}", answer.body);
    assert_eq!(table.fight()["story_points"], serde_json::json!({ "team 2": 3, "us, and co.": 0 }));
}

#[test]
fn story_points_for_one_side_leave_the_other_none() {
    let table = crate::marta();
    assert_eq!(table.tap("/options", &[("side.story_points.riders", "2")]).status, 200);
    assert_eq!(table.fight()["story_points"], serde_json::json!({ "riders": 2, "foot": 0 }));
}
