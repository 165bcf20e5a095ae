//! One sheet for each character, and the party from one fight to the next.

mod drafts;
mod random;
mod release;
mod wording;

use destrier_encounter::Document;
use destrier_engine::SourceText;
use destrier_engine::forms::Values;
use serde_json::{Value, json};

use crate::client::{Answer, Table};
use crate::{bare, example, marta};

const MINE: &str = "catalogues/my-stable.toml";
const COMPANY: &str = r#"ruleset = "stable"

[[weapon]]
name = "Francisca"
skill = "ranged"
damage = "+2"
critical = 3
range = "short"
qualities = ["Limited Ammo 1"]

[[mount]]
name = "Cinder"   # bought in spring
like = "Courser"

[[mount]]
name = "Mule"
like = "Courser"

[[fighter]]
name = "Ann"
soak = 4
wound_points = 13
strain_points = 11
skills = { riding = 2 }
weapons = ["Francisca", "Sword"]
counters = { luck = 2 }

[[fighter]]
name = "Bea"
like = "Ann"
"#;

#[track_caller]
fn done(answer: Answer) -> String {
    assert_eq!(answer.status, 200, "{}", answer.body.rsplit("id=\"notice\"").next().unwrap());
    answer.body
}

/// The route of the first button or link on `page` that has `label` in it.
#[track_caller]
fn route_of(page: &str, label: &str) -> String {
    let before = &page[..page.find(label).unwrap_or_else(|| panic!("no {label} in {page}"))];
    let starts = ["data-post=\"", "href=\"", "formaction=\""]
        .map(|key| Some(before.rfind(key)? + key.len()));
    let route = &before[starts.into_iter().max().flatten().unwrap()..];
    route.split('"').next().unwrap().replace("&amp;", "&")
}

#[track_caller]
fn press(table: &Table, page: &str, label: &str) -> String {
    done(table.post(&route_of(page, label), ""))
}

/// Submits the form on `page` to `route` with its boxes ticked as they are, after `fields`.
fn submit(table: &Table, page: &str, route: &str, fields: &[(&str, &str)]) -> Answer {
    let mut form = form_urlencoded::Serializer::new(String::new());
    form.extend_pairs(fields);
    for input in page.split("<input").skip(1).map(|rest| rest.split('>').next().unwrap()) {
        let part = |name| Some(input.split_once(name)?.1.split('"').next()?.replace("&#39;", "'"));
        if input.contains(" checked") || input.contains("\"hidden\"") {
            form.append_pair(&part("name=\"").unwrap(), &part("value=\"").unwrap());
        }
    }
    table.post(route, &form.finish())
}

fn record_with(table: &Table, fields: &[(&str, &str)]) -> String {
    done(submit(table, &table.get("/record").body, "/record", fields))
}

fn record(table: &Table) -> String {
    record_with(table, &[])
}

/// The name of the field that says what to do with a creature, in the dialog of a finished fight.
fn field_for(table: &Table, name: &str) -> String {
    let dialog = table.get("/record").body;
    let row = dialog.split("<li").find(|row| row.contains(&format!("<b>{name}<"))).unwrap();
    row.split("name=\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
}

fn sheets(table: &Table, ruleset: &str) -> Vec<Values> {
    let text = table.read(&format!("catalogues/my-{ruleset}.toml")).unwrap();
    entries(&text)
}

fn entries(text: &str) -> Vec<Values> {
    let document = Document::parse(&SourceText::new("", text), &destrier_referee::books());
    document.unwrap().entries.into_iter().map(|(_, entry)| entry.values).collect()
}

fn sheet(table: &Table, name: &str) -> Value {
    sheets(table, "stable").into_iter().find(|sheet| sheet["name"] == name).into()
}

fn edit(table: &Table, kind: &str, name: &str, key: &str, value: &str) {
    let fields =
        [("kind", kind), ("name", name), (&format!("key.{key}"), value), ("revision", "any")];
    done(table.tap("/characters/sheet", &fields));
}

/// A party's own routes.
struct Party(String);

impl Party {
    fn new(table: &Table, ruleset: &str) -> Self {
        let made = done(table.post(&format!("/parties?ruleset={ruleset}"), ""));
        Self(route_of(&made, "></a>").replace("/party?", ""))
    }

    fn named(table: &Table, name: &str) -> Self {
        let list = table.get("/parties").body;
        Self(route_of(&list, &format!("<b>{name}<")).replace("/party?", ""))
    }

    fn page(&self, table: &Table) -> String {
        done(table.get(&format!("/party?{}", self.0)))
    }

    fn change(&self, table: &Table, form: &str) -> String {
        done(table.post(&format!("/party?{}", self.0), form))
    }

    fn rest(&self, table: &Table, length: &str) -> String {
        done(submit(table, &self.page(table), &format!("/party?{}&length={length}", self.0), &[]))
    }

    fn draft(&self, table: &Table) {
        done(table.post(&format!("/party/fight?{}", self.0), ""));
    }

    /// Starts its next fight against a Spearman, and gives everyone's state.
    fn fight(&self, table: &Table) -> Value {
        self.draft(table);
        done(table.post("/build", "change=enlist&fighter=Spearman&side=foot"));
        start(table)
    }
}

fn start(table: &Table) -> Value {
    done(table.post("/build/start", ""));
    table.fight()["state"].clone()
}

/// Ann on Cinder, Bea on foot, and a spare Mule.
fn company() -> (Table, Party) {
    let table = bare();
    table.write(MINE, COMPANY);
    let party = Party::new(&table, "stable");
    for form in [
        "change=rename&name=The+Company",
        "change=join&name=Ann",
        "change=join&name=Bea",
        "change=join&kind=mount&name=Cinder&rider=ann",
        "change=join&kind=mount&name=Mule",
    ] {
        party.change(&table, form);
    }
    (table, party)
}

fn battered_company() -> (Table, Party) {
    let (table, party) = company();
    party.fight(&table);
    table.play(
        "set Ann unloaded Francisca\nset Ann holds Sword\nset Ann wounds 7\nset Ann strain 4\n\
         set Ann criticals 58\nset Ann luck 0\nset Cinder wounds 5\nset Bea prone yes\nend fight",
    );
    (table, party)
}

#[test]
fn the_gm_sees_what_a_fight_did_and_the_next_one_starts_from_that() {
    let (table, party) = battered_company();
    let dialog = table.get("/record").body;
    for told in
        ["Wounds 0 → 7", "Luck 2 → 0", "A torn muscle (Critical Injury 58)", "Spent: Francisca"]
    {
        assert!(dialog.contains(told), "{told}: {dialog}");
    }
    assert_eq!(table.read(MINE).unwrap(), COMPANY);
    record(&table);
    assert!(party.page(&table).contains("<b>7</b> / 13"));

    let state = party.fight(&table);
    let ann = ["wounds", "strain", "criticals", "counters", "rides"].map(|key| &state["Ann"][key]);
    assert_eq!(json!(ann), json!([7, 4, [58], { "luck": 0 }, "Cinder"]));
    assert_eq!(json!([state["Cinder"]["wounds"], state["Bea"]["conditions"]]), json!([5, []]));
    assert_eq!(state["Mule"]["at"], state["Ann"]["at"]);
    assert!(table.get("/export.toml").body.contains("unloaded = [\"Francisca\"]"));
}

#[test]
fn recording_changes_no_stat_and_is_undone_to_the_letter_after_a_restart() {
    let (table, _) = battered_company();
    table.play("set Ann soak 9\nset Ann name Nan");
    edit(&table, "fighter", "Ann", "skills", "riding 4");
    edit(&table, "fighter", "Ann", "name", "Anna");
    let before = table.read(MINE);
    let dialog = record(&table);
    let anna = sheet(&table, "Anna");
    let anna = ["soak", "skills", "counters", "wounds"].map(|key| &anna[key]);
    assert_eq!(json!(anna), json!([4, { "riding": 4 }, { "luck": 2 }, 7]));
    let table = table.on_the_next_page();
    press(&table, &dialog, ">Undo<");
    assert_eq!(table.read(MINE), before);
}

#[test]
fn a_rest_is_for_those_who_are_ticked_and_can_be_undone() {
    let (table, party) = battered_company();
    record(&table);
    party.change(&table, "change=rest&length=night&fighter=ann");
    let [ann, cinder] = ["Ann", "Cinder"].map(|name| sheet(&table, name));
    assert_eq!(
        json!([ann["wounds"], ann["strain"], ann["counters_left"], cinder["wounds"]]),
        json!([6, null, null, 5])
    );

    let after_a_night = sheets(&table, "stable");
    let rested = party.rest(&table, "long");
    let [ann, cinder] = ["Ann", "Cinder"].map(|name| sheet(&table, name));
    assert_eq!(
        json!([ann["wounds"], ann["criticals"], cinder["wounds"]]),
        json!([null, [58], null])
    );
    press(&table, &rested, ">Undo<");
    assert_eq!(sheets(&table, "stable"), after_a_night);
}

#[test]
fn a_fight_is_not_recorded_over_what_came_after_it() {
    let (table, party) = battered_company();
    let recorded = record(&table);
    party.rest(&table, "long");
    let (rested, refused) = (table.read(MINE), table.post(&route_of(&recorded, ">Undo<"), ""));
    assert!(
        refused.status == 422 && refused.body.contains("Cinder has changed since"),
        "{}",
        refused.body
    );
    assert_eq!(submit(&table, &table.get("/record").body, "/record", &[]).status, 422);
    assert_eq!(table.read(MINE), rested);

    party.fight(&table);
    table.play("end fight");
    edit(&table, "fighter", "Bea", "wounds", "9");
    record(&table);
    assert_eq!(sheet(&table, "Bea")["wounds"], 9);
}

#[test]
fn whoever_is_still_to_be_recorded_is_named_in_the_dialog_and_on_the_partys_page() {
    let (table, party) = battered_company();
    assert!(party.page(&table).contains("did to Ann and Cinder isn't on their sheets yet"));
    assert!(record(&table).contains("Recorded on their sheets."));
    assert!(!party.page(&table).contains("sheets yet"));

    table.play("set Bea wounds 2");
    assert!(table.get("/record").body.contains("Still to be recorded: Bea."));
    edit(&table, "fighter", "Bea", "strain", "1");
    table.play("set Ann wounds 8");
    assert!(record(&table).contains("Still to be recorded: Bea."));
}

#[test]
fn a_latecomer_is_compared_with_how_she_came() {
    let (table, _) = company();
    edit(&table, "fighter", "Bea", "wounds", "4");
    let table = table.restart(Some(example("marta")));
    table.play("add Bea side riders\nset Bea wounds 6\nset Marta brawn 1\nend fight");
    let dialog = table.get("/record").body;
    assert!(dialog.contains("Wounds 4 → 6"), "{dialog}");
    assert_eq!(dialog.matches("would have the stats that you changed").count(), 1);
}

#[test]
fn a_rest_says_whom_it_has_not_got_up() {
    let (table, party) = company();
    edit(&table, "mount", "Cinder", "conditions", "collapsed");
    assert!(party.rest(&table, "long").contains("It wasn't enough for Cinder."));
}

#[test]
fn nothing_is_recorded_from_a_fight_that_goes_on_or_that_has_changed() {
    let (table, _) = battered_company();
    let dialog = table.get("/record").body;
    table.play("undo");
    assert!(table.get("/record").body.contains("End the fight"));
    table.play("set Ann wounds 1\nend fight");
    assert_eq!(submit(&table, &dialog, "/record", &[]).status, 409);
    assert_eq!(table.read(MINE).unwrap(), COMPANY);
    assert_eq!(bare().get("/record").status, 404);
}

#[test]
fn the_dead_stay_behind_and_one_who_left_the_fight_keeps_her_wounds() {
    let (table, party) = company();
    party.fight(&table);
    table.play("set Ann wounds 6\nset Ann strain 3\nremove Ann\nset Bea dead yes\nset Cinder lost yes\nend fight");
    record(&table);
    let state = party.fight(&table);
    assert_eq!(Vec::from_iter(state.as_object().unwrap().keys()), ["Mule", "Ann", "Spearman"]);
    assert_eq!(json!([state["Ann"]["wounds"], state["Ann"]["strain"]]), json!([6, 3]));
}

#[test]
fn a_foe_is_kept_with_a_horse_and_a_weapon_that_replace_none_of_the_gms() {
    let (table, _) = company();
    let table = table.restart(Some(
        "ruleset = 'stable'
        weapon = [{ name = 'Francisca', like = 'Francisca', damage = 12 }]
        mount = [{ name = 'Cinder', like = 'Destrier' }]
        [[fighter]]
        name = 'Gaunt'
        like = 'Knight'
        side = 'raiders'
        rides = 'Cinder'
        weapons = ['Francisca']",
    ));
    table.play("set Gaunt wounds 4\nset Gaunt unloaded Francisca\nset Cinder wounds 2\nend fight");
    assert!(table.get("/record").body.contains("Goes with Gaunt, as Cinder 2"));
    let kept = record_with(&table, &[(&field_for(&table, "Gaunt"), "keep")]);
    assert_eq!(sheet(&table, "Cinder"), json!({ "name": "Cinder", "like": "Courser" }));
    assert_eq!(sheet(&table, "Francisca")["damage"], "+2");
    assert_eq!(sheet(&table, "Gaunt's Francisca")["damage"], 12);
    assert_eq!(sheet(&table, "Gaunt")["unloaded"], json!(["Gaunt's Francisca"]));

    press(&table, &kept, ">Undo<");
    assert_eq!(sheets(&table, "stable"), entries(COMPANY));
    assert!(!table.get("/parties").body.contains("Gaunt"));
    record_with(&table, &[(&field_for(&table, "Gaunt"), "keep")]);
    let state = Party::named(&table, "Gaunt").fight(&table);
    assert_eq!(
        json!([state["Gaunt"]["wounds"], state["Gaunt"]["rides"], state["Cinder 2"]["wounds"]]),
        json!([4, "Cinder 2", 2])
    );
}

#[test]
fn a_partys_next_fight_has_the_house_rules_and_the_injuries_that_only_its_last_one_defined() {
    let table = Table::with(
        "ruleset = 'stable'
        options = { house_rules = ['Muddy'] }
        trait = [{ name = 'Muddy', effects = [{ on = 'attack', change = '+1 bane' }] }]
        critical = [{ from = 1, to = 20, text = 'A nick' }]
        fighter = [{ name = 'Kay', like = 'Knight', side = 'us', criticals = [12] }]",
    );
    table.play("end fight");
    record_with(&table, &[("side", "us")]);
    let party = Party::named(&table, "Kay");
    assert!(party.page(&table).contains("A nick"));
    party.fight(&table);
    let next = table.get("/export.toml").body;
    assert!(["[\"Muddy\"]", "+1 bane", "A nick"].iter().all(|kept| next.contains(kept)), "{next}");
}

#[test]
fn a_namesake_is_recorded_on_a_sheet_only_when_the_gm_says_so() {
    let table = marta();
    table.write(MINE, "ruleset = 'stable'\n[[fighter]]\nname = 'Marta'\nlike = 'Archer'\n");
    table.play("set Marta wounds 3\nend fight");
    assert_eq!(submit(&table, &table.get("/record").body, "/record", &[]).status, 422);
    record_with(&table, &[(&field_for(&table, "Marta"), "record")]);
    assert_eq!(sheet(&table, "Marta"), json!({ "name": "Marta", "like": "Archer", "wounds": 3 }));
}

#[test]
fn a_bestiarys_entry_is_not_maimed_for_good_by_one_fight() {
    let (table, party) = company();
    let bestiary = "ruleset = 'stable'\n[[fighter]]\nname = 'Bog Imp'\nlike = 'Archer'\n";
    table.write("catalogues/imported-stable.toml", bestiary);
    party.draft(&table);
    done(table.post("/build", "change=enlist&fighter=Bog+Imp&side=foot"));
    start(&table);
    table.play("set \"Bog Imp\" dead yes\nend fight");
    record(&table);
    assert_eq!(table.read("catalogues/imported-stable.toml").unwrap(), bestiary);
}

#[test]
fn a_side_of_an_example_becomes_a_party_that_keeps_its_options_and_story_points() {
    let table = Table::with(example("border-patrol"));
    table.play("set Odile dead yes\nset Tamsin rides none\nYsolde spend story point\nset option out_at exceed\nend fight");
    record_with(&table, &[("side", "patrol")]);
    Party::named(&table, "Patrol").draft(&table);
    done(table.post("/build", "change=side&side=foot&name=Rebels"));
    done(table.post("/build", "change=enlist&fighter=Knight&side=Rebels"));
    let state = start(&table);
    assert!(state["Odile"].is_null() && state["Tamsin"]["rides"] == "Wren", "{state}");
    assert_eq!(table.fight()["story_points"], json!({ "patrol": 1, "rebels": 2 }));
    assert!(table.get("/export.toml").body.contains("out_at = \"exceed\""));
}

#[test]
fn every_side_of_every_example_can_be_kept_and_fight_again() {
    for (_, example) in destrier_referee::examples() {
        let table = Table::with(example.text);
        let state = table.fight()["state"].clone();
        let everyone = state.as_object().unwrap().values();
        let sides =
            std::collections::BTreeSet::from_iter(everyone.filter_map(|one| one["side"].as_str()));
        table.play("end fight");
        for side in sides {
            record_with(&table, &[("side", side)]);
        }
        let (kept, mut seen) = (table.get("/record").body, 0);
        for button in kept.split("<button").filter(|button| button.contains("Next fight with")) {
            press(&table, button, "Next fight with");
            seen += start(&table).as_object().unwrap().len();
        }
        assert_eq!(seen, state.as_object().unwrap().len(), "{}", example.name);
    }
}

#[test]
fn a_built_in_mount_gets_a_sheet_and_each_change_to_a_party_can_be_undone() {
    let (table, party) = company();
    let before = party.page(&table);
    party.change(&table, "change=join&kind=mount&name=Destrier&rider=bea");
    assert_eq!(party.fight(&table)["Bea"]["rides"], "Bea's Destrier");
    party.change(&table, "change=leave&kind=fighter&id=ann");
    let deleted = party.change(&table, "change=delete");
    assert!(!table.get("/build/pick?side=foot").body.contains("The Company"));
    let mut page = press(&table, &deleted, ">Undo<");
    for change in ["removing Ann", "adding Bea's Destrier"] {
        page = press(&table, &page, &format!("aria-label=\"Undo {change}"));
    }
    assert_eq!(party.page(&table), before);
    assert_eq!(sheets(&table, "stable"), entries(COMPANY));
}

#[test]
fn a_party_is_in_a_backup() {
    let (old, party) = battered_company();
    record(&old);
    let (table, backup) = (bare(), old.get("/start/backup").body);
    done(table.send("POST /start/restore", &["X-Parts: 1"], backup.as_bytes()));
    assert_eq!(party.fight(&table)["Cinder"]["wounds"], 5);
}
