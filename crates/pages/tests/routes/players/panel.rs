//! Whom the panel leads with, what it asks, and how a fight is seen to end.

use serde_json::Value;

use crate::client::Table;
use crate::{example, marta};

fn lead(table: &Table) -> Option<String> {
    let panel = table.get("/panel").body;
    Some(panel.split_once("data-led=\"")?.1.split('"').next()?.to_owned())
}

fn plan(table: &Table, commands: &[&str]) -> String {
    table.tap("/play", &Vec::from_iter(commands.iter().map(|command| ("command", *command)))).body
}

#[test]
fn the_panel_leads_with_whoever_is_due_and_keeps_celerity_in_mind() {
    let table = Table::with(example("night-ambush"));
    assert_eq!(lead(&table), None);
    table.play("remove Guard 1\nremove Guard 2\nremove Carter\nremove Piers\nremove Ilinca");
    table.play("initiative\n  Radu initiative: 1\n  Hamon initiative: 10");
    assert_eq!(lead(&table).as_deref(), Some("Hamon"));
    table.play("Radu celerity 1\nRadu move toward Hamon 28\nRadu attack Hamon\n  Radu attack: fail\nHamon pass");
    assert_eq!(lead(&table).as_deref(), Some("Radu"));
    table.play("Radu pass");
    assert!(table.get("/panel").body.contains("Begin round 2"));
}

#[test]
fn a_rider_who_may_ride_on_is_still_led_with() {
    let table = Table::with(example("pike-block"));
    table.play("remove Pikes\nIsaude charge Sergeant\n  Sergeant receive: none\n  Isaude attack: 1 failure");
    assert_eq!(lead(&table).as_deref(), Some("Isaude"));
    assert!(table.get("/panel").body.contains("Ride on"));
}

#[test]
fn ending_a_turn_after_a_deed_adds_nothing_to_what_is_told() {
    for (name, deed, who) in [
        ("pike-block", "Isaude charge Sergeant", "Isaude"),
        ("night-ambush", "Radu move toward Hamon 5", "Radu"),
    ] {
        let table = Table::with(example(name));
        table.play(deed);
        let told = || ["/log.md", "/story.md"].map(|path| table.get(path).body);
        let before = told();
        assert!(!table.press(&format!("{who} pass")).contains("holds off"));
        assert_eq!(told(), before);
        assert_ne!(lead(&table).as_deref(), Some(who));
        table.play(&format!("next\n{who} pass"));
        assert!(table.get("/log.md").body.contains("holds off"));
    }
}

#[test]
fn the_panel_says_which_defence_its_odds_count_on() {
    let table = Table::with(example("night-ambush"));
    let panel = table.get("/panel?who=Radu&target=Hamon").body;
    assert!(panel.contains("These odds assume a sensible defence: Hamon will "), "{panel}");
    let panel = Table::with(example("wood-ambush")).get("/panel?who=Maud&target=Hob").body;
    assert!(panel.contains("a sensible defence: Hob will parry or dodge."), "{panel}");
}

#[test]
fn a_plan_is_one_chain() {
    let table = marta();
    table.play("set Marta at 3\nset Marta engaged Spearman");
    let (before, both) =
        (table.fight()["state"].clone(), ["Marta attack Spearman", "Marta direct Spearman"]);
    plan(&table, &both);
    table.press("answer 1 failure");
    table.press("cancel");
    assert_eq!(table.fight()["state"], before);

    plan(&table, &both);
    let panel = table.press("roll all").split("id=\"log\"").next().unwrap().to_owned();
    assert_eq!(panel.matches(": attack against Spearman").count(), 2, "{panel}");
    table.press("undo");
    assert_eq!(table.fight()["state"], before);

    table.play("set Spearman wounds 4\nset Spearman wound_points 5");
    plan(&table, &both);
    assert!(table.press("answer 4 successes").contains("was skipped: Spearman is out"));
    assert_eq!(table.fight()["pending"], Value::Null);
}

#[test]
fn the_result_stays() {
    let table = marta();
    table.play("next\nremove Spearman");
    assert!(table.get("/panel").body.contains("Victory for riders"));
    table.play("end fight\nnext\nadd Knight side foot");
    let page = table.get("/").body;
    assert_eq!(page.matches("Victory for riders").count(), 2);
    assert!(page.contains("Ended in round <b>2</b>") && !page.contains("id=\"next\""));
    assert!(!table.get("/panel?who=Marta").body.contains("Nothing is left"));
}

#[test]
fn any_answer_in_the_account_can_be_asked_again_and_cancel_puts_all_back() {
    let table = marta();
    table.play("Marta charge Spearman\n  Spearman attack: 1 failure\n  Marta attack: 1 failure\nnext\nMarta aim");
    let after = table.fight();
    assert!(table.get("/answers?step=0").body.contains("(2 actions) is undone"));
    assert!(
        table.get("/answers?step=0").body.contains("Spearman: Strike at the rider or the mount?")
    );
    assert_eq!(table.tap("/answers", &[("step", "0"), ("nth", "9")]).status, 422);
    table.tap("/answers", &[("step", "0"), ("nth", "1")]);
    assert_eq!(
        [&table.fight()["pending"]["who"], &table.fight()["pending"]["check"]],
        ["Spearman", "attack"]
    );
    table.press("answer 1 success");
    table.press("cancel");
    assert_eq!(
        [&table.fight()["state"], &table.fight()["round"]],
        [&after["state"], &after["round"]]
    );
    table.press("undo");
    assert_eq!(
        [&table.fight()["pending"]["who"], &table.fight()["round"].to_string().into()],
        ["Marta", "1"]
    );
    let table = table.restart(None);
    table.tap("/start/resume", &[("file", "martas-charge-1.jsonl")]);
    table.press("cancel");
    assert_eq!(table.fight()["state"], after["state"]);
}

#[test]
fn rolls_can_be_made_without_a_tap_for_a_side_or_for_all_harm() {
    let table = Table::with(example("night-ambush"));
    table.tap("/auto", &[("harm", "on")]);
    for command in ["Radu charge Guard 1", "answer none", "answer 3 successes"] {
        table.press(command);
    }
    assert_eq!(table.fight()["pending"], Value::Null);
    assert!(table.get("/log.md").body.contains("Radu: damage"));

    table.tap("/auto", &[("side.vampires", "rolled"), ("side.escort", "rolled")]);
    let _seat = table.seat("Bob", &["Ilinca"]);
    table.press("initiative");
    assert_eq!(table.fight()["pending"]["who"], "Ilinca");
    table.press("roll");
    assert_eq!(table.fight()["pending"], Value::Null);
}

#[test]
fn boons_that_can_buy_only_one_thing_buy_it_unasked_except_through_the_api() {
    let table = marta();
    table.press("Marta charge Spearman");
    table.press("answer rider");
    table.press("answer 1 success 2 boons");
    assert_eq!(table.fight()["pending"]["check"], "seat");
    table.press("undo");
    let order = serde_json::json!({ "revision": table.fight()["revision"], "script": "answer 1 success 2 boons", "ask": true });
    assert_eq!(table.order(&order).json()["pending"]["check"], "spend");
}

#[test]
fn only_a_roll_that_can_fail_is_shown_as_failed_and_a_warning_has_a_button_for_its_rule() {
    let table = Table::with(example("night-ambush"));
    table.play("initiative\n  Carter initiative: 1\ndamage Radu 1\n  Radu soak: fail\nCarter pass");
    let page = table.get("/").body;
    assert!(
        !page.contains("result failed")
            && !page.contains("[turn.initiative]")
            && !page.contains('`')
    );
    assert!(page.contains("out of order <button class=\"link why\""));
    table.play("damage Carter 30");
    assert_eq!(table.play("damage Carter 3 bashing")["steps"][0]["checks"], serde_json::json!([]));
}

#[test]
fn tending_starts_with_a_patient_who_needs_it_and_means_that_the_tender_has() {
    let table = marta();
    table.play("damage Ember 30\n  Marta reflexes: 1 success 2 banes\nend fight");
    assert!(
        table.get("/tool?verb=tend&who=Marta").body.contains("<option value=\"Ember\" selected>")
    );
    let plans = table.get("/panel?who=Marta&target=Ember").body;
    assert!(plans.contains("must get free first") && !plans.contains("magic"));
    table.play("set Marta skills divine 1");
    assert!(table.get("/panel?who=Marta&target=Ember").body.contains("Tend with magic"));
}

#[test]
fn sides_keep_their_colours() {
    let table = Table::with(example("pike-block"));
    table.play("remove Isaude\nremove Corin\nremove Osric\nadd Knight side riders");
    assert!(table.get("/panel?who=Pikes").body.contains("<article class=\"card side-1"));
}

#[test]
fn a_refusal_on_screen_has_no_advice_on_what_to_type() {
    let table = marta();
    table.play("Marta pass\nSpearman pass");
    let page = table.tap("/play", &[("command", "Marta aim")]).body;
    assert!(page.contains("<p>Marta has already had a turn in this round <button"), "{page}");
    assert!(table.get("/story.md").head.contains("martas-charge-story.md"));
}
