use serde_json::Value;

use crate::client::Table;
use crate::marta;

fn command(table: &Table, command: &str) -> String {
    table.tap("/play", &[("command", command)]).body
}

#[test]
fn a_target_brings_ranked_plans_with_odds_and_the_forbidden_with_reasons() {
    let table = marta();
    let panel = table.get("/panel?who=Marta&target=Spearman").body;
    assert!(panel.contains("Charge with Sabre") && panel.contains("to hit"));
    table.play("set Ember resting yes");
    let panel = table.get("/panel?who=Ember&target=Spearman").body;
    assert!(panel.contains("data-who=\"Marta\""), "a ridden mount's turn is its rider's");
    assert!(panel.contains("charge.rest") && panel.contains("command=force+"));
}

#[test]
fn a_double_tap_acts_once() {
    let table = marta();
    let form = format!("command=next&revision={}", table.fight()["revision"]);
    assert_eq!(table.post("/play", &form).status, 200);
    let again = table.post("/play", &form);
    assert_eq!(again.status, 409);
    assert!(again.body.contains(&format!("data-revision=\"{}\"", table.fight()["revision"])));
    assert_eq!(table.fight()["round"], 2);
}

#[test]
fn the_rest_of_a_plan_waits_for_the_question_even_through_reopening() {
    let table = marta();
    table.tap("/play", &[("command", "Marta charge Spearman"), ("command", "Marta drop")]);
    command(&table, "answer none");
    command(&table, "undo");
    table.tap("/start/example", &[("name", "joust")]);
    table.tap("/start/resume", &[("file", "martas-charge-1.jsonl")]);
    assert_eq!(table.fight()["pending"]["check"], "receive");
    assert!(table.get("/").body.contains("Marta drops the weapon"));
    command(&table, "answer none");
    command(&table, "roll all");
    assert_eq!(table.fight()["state"]["Marta"]["holds"], Value::Null);
}

#[test]
fn cancelling_drops_the_rest_of_a_plan() {
    let table = marta();
    table.tap("/play", &[("command", "Marta charge Spearman"), ("command", "Marta drop")]);
    for next in ["cancel", "Marta charge Spearman", "roll all"] {
        command(&table, next);
    }
    assert_eq!(table.fight()["pending"], Value::Null);
    assert!(!table.get("/log.md").body.contains("drops the weapon"));
}

#[test]
fn a_refusal_offers_force_where_that_would_lift_it() {
    let table = marta();
    let step = || table.tap("/play/move", &[("who", "Spearman"), ("place", "-9")]);
    assert!(step().body.contains("data-who=\"Spearman\""), "he has more of his turn left");
    step();
    let refused = step();
    assert_eq!(refused.status, 422);
    assert!(refused.body.contains("command=force+Spearman+move+to+-9"), "{}", refused.body);
    let senseless = table.tap("/play", &[("command", "Marta board Ember")]).body;
    assert!(senseless.contains("slip trouble") && !senseless.contains("Do it anyway"));
}

#[test]
fn the_last_answer_of_a_finished_chain_is_one_tap_from_being_asked_again() {
    let table = marta();
    assert!(!command(&table, "note no dice").contains("command=reopen"));
    table.play("Marta charge Spearman\n  Spearman attack: 1 failure\n  Marta attack: 1 failure");
    assert!(table.get("/").body.contains("command=reopen"));
    assert!(!command(&table, "reopen").contains("command=reopen"));
    assert_eq!(table.fight()["pending"]["who"], "Marta");
    command(&table, "answer 1 success");
    assert_ne!(table.fight()["state"]["Spearman"]["wounds"], 0);
}

#[test]
fn a_fighter_stays_selected_after_declaring_but_not_into_the_next_round() {
    let table = Table::with(crate::example("green-knight"));
    let is_selected = |command| {
        table.tap("/play", &[("who", "Aldous"), ("command", command)]).body.contains("data-who=")
    };
    assert!(is_selected("Aldous plan 2"));
    assert!(!is_selected("next"));
}

#[test]
fn actions_kept_for_others_turns_do_not_hold_up_the_next_round() {
    let turns = [
        ("green-knight", "Aldous move to 1\nWat ready", "Hob pass"),
        ("marta", "Spearman ready", "Marta pass"),
    ];
    for (example, first, last) in turns {
        let table = Table::with(crate::example(example));
        table.play(first);
        assert!(!table.get("/").body.contains("Begin round 2"));
        assert!(command(&table, last).contains("Begin round 2"), "{example}");
    }
}

#[test]
fn a_preview_is_exact_for_a_charge_and_briefly_simulated_for_a_long_joust() {
    let charge = marta().tap("/odds", &[("command", "Marta charge Spearman")]).body;
    assert!(charge.contains("Spearman: Wounds") && !charge.contains("simulated"), "{charge}");
    let lists = Table::with(crate::example("tourney"));
    let joust = lists.tap("/odds", &[("command", "joust Isabeau Baldwin")]).body;
    assert!(joust.replace(',', "").contains("2000 simulated"), "{joust}");
}

#[test]
fn every_command_of_every_example_has_a_form() {
    for (_, example) in destrier_referee::examples() {
        let table = Table::with(example.text);
        let opened = destrier_referee::Opening::default().example(example.name).unwrap();
        for usage in opened.game.fight().usages() {
            let sheet = table.get(&format!("/tool?verb={}", usage.verb().replace(' ', "+")));
            assert_eq!(sheet.body.matches("<form").count(), usage.forms.len(), "{usage:?}");
        }
    }
}

#[test]
fn a_form_adds_a_newcomer_under_a_free_name() {
    let table = marta();
    let fields = [
        ("verb", "add"),
        ("form", "0"),
        ("From the catalogue", "Spearman"),
        ("Side", "far side"),
        ("Place", "-2"),
    ];
    assert_eq!(table.tap("/tool", &fields).status, 200);
    let newcomer = &table.fight()["state"]["Spearman 2"];
    assert_eq!((&newcomer["side"], &newcomer["at"]), (&"far side".into(), &(-2).into()));
}

#[test]
fn the_editor_sets_all_of_its_changes_or_with_a_wrong_one_none() {
    let table = marta();
    assert_eq!(
        table.tap("/creature?name=Marta", &[("key.wounds", "4"), ("key.soak", "lots")]).status,
        422
    );
    assert_eq!(table.fight()["state"]["Marta"]["wounds"], 0);
    table.tap("/creature?name=Marta", &[("key.name", "To #1: Marta"), ("key.wounds", "4")]);
    assert_eq!(table.fight()["state"]["To #1: Marta"]["wounds"], 4);
}

#[test]
fn one_edit_is_one_step_whatever_the_order_of_its_fields() {
    let table = marta();
    let set =
        |name: &str, fields: &[_]| table.tap(&format!("/creature?name={name}"), fields).status;
    let before = table.fight()["state"].clone();
    assert_eq!(set("Marta", &[("key.wounds", "4"), ("key.holds", "Mace")]), 422);
    assert_eq!(table.fight()["state"], before);
    assert_eq!(
        set("Marta", &[("key.wounds", "4"), ("key.holds", "Mace"), ("key.weapons", "Sabre, Mace")]),
        200
    );
    assert_eq!(table.fight()["state"]["Marta"]["wounds"], 4);
    assert_eq!(table.play("undo")["state"], before);
    assert_eq!(set("Spearman", &[("key.count", "3"), ("key.kind", "minion")]), 200);
    assert_eq!(set("Spearman", &[("key.kind", "elite"), ("key.count", "1")]), 200);
}

#[test]
fn an_edit_that_asks_a_question_is_still_one_step() {
    let table = marta();
    let before = table.fight()["state"].clone();
    table.tap(
        "/creature?name=Ember",
        &[("key.name", "Cinder"), ("key.wounds", "40"), ("key.at", "1")],
    );
    assert!(table.fight()["pending"].is_object());
    let state = &table.play("roll all")["state"];
    assert!(state["Cinder"]["at"] == 1 && state["Marta"]["rides"].is_null(), "{state}");
    assert_eq!(table.play("undo")["state"], before);
}

#[test]
fn the_command_line_takes_answers_and_the_prompts_own_words() {
    let table = marta();
    let line = |line| table.tap("/play/line", &[("line", line)]).body;
    assert!(line("advise Marta").contains("to hit"));
    assert!(line("rules charge.shy").contains("Battle-Trained"));
    assert!(line("help").contains("A charge B"));
    assert!(table.tap("/odds", &[("command", "mar charge spe")]).body.contains("Spearman: Wounds"));
    line("mar charge spe");
    line("mount");
    assert_eq!(table.fight()["pending"]["target"], "Ember");
}

#[test]
fn the_page_has_the_logs_tail_and_the_download_all_of_it() {
    let table = marta();
    table.play(&(0..40).map(|number| format!("note remark{number}!\n")).collect::<String>());
    let (page, log) = (table.get("/").body, table.get("/log.md").body);
    assert!(page.contains("emark39!") && !page.contains("emark0!"));
    assert!(log.contains("remark39!") && log.contains("remark0!"));
}

#[test]
fn names_and_notes_stay_text() {
    let name = "<img src=x onerror=alert(1)>";
    let table = Table::with(
        &crate::example("marta").replace("Marta", name).replace("\"riders\"", "\"<img side>\""),
    );
    table.play(&format!(
        "note <img note>\nset Ember character <img temper>\n\"{name}\" charge Spearman"
    ));
    table.tap("/share", &[("side", "<img side>"), ("shown", "true")]);
    let who: String = form_urlencoded::byte_serialize(name.as_bytes()).collect();
    let with_name =
        ["/panel?target=Spearman&who=", "/creature?name=", "/tool?verb=damage&who=", "/rule?name="];
    let plain = ["/", "/start", "/players", "/share", "/wins", "/log.md"].map(String::from);
    let pages = with_name
        .map(|path| format!("{path}{who}"))
        .into_iter()
        .chain(plain)
        .map(|path| table.get(&path));
    for page in pages.chain([
        table.tap("/wins", &[("trials", "10")]),
        table.tap("/play/line", &[("line", "<img x>")]),
    ]) {
        assert!(page.body.contains("&lt;img") && !page.body.contains("<img"), "{}", page.body);
    }
}
