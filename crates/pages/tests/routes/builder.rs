mod characters;
mod drafts;
mod plot;

use destrier_encounter::Catalogue;
use destrier_engine::forms::Kind;

use crate::bare;
use crate::client::Table;

fn change(table: &Table, fields: &[(&str, &str)]) {
    let answer = table.tap("/build?ruleset=stable", fields);
    assert_eq!(answer.status, 200, "{}", answer.body);
}

fn enlist(table: &Table, fighter: &str, side: &str) {
    change(table, &[("change", "enlist"), ("fighter", fighter), ("side", side)]);
}

fn toml(table: &Table) -> String {
    table.get("/build/download?ruleset=stable").body
}

#[test]
fn a_built_fight_starts_as_it_was_made() {
    let table = bare();
    enlist(&table, "Knight", "riders");
    change(
        &table,
        &[("change", "edit"), ("entry", "1"), ("mount", "Courser"), ("key.name", "Ysolde")],
    );
    change(&table, &[("change", "edit"), ("entry", "2"), ("key.name", "Wren")]);
    change(&table, &[("change", "copy"), ("entry", "1")]);
    change(&table, &[("change", "side"), ("side", "foot"), ("name", "rebels")]);
    enlist(&table, "Spearman", "rebels");
    change(&table, &[("change", "options"), ("key.height_with_charge", "yes")]);
    change(&table, &[("change", "edit"), ("weapon", "Lance"), ("key.damage", "+9")]);
    assert!(
        toml(&table).contains("height_with_charge = true")
            && toml(&table).contains("damage = \"+9\"")
    );

    assert_eq!(table.tap("/build/start?ruleset=stable", &[]).status, 200);
    let state = &table.fight()["state"];
    assert_eq!(
        (&state["Ysolde"]["rides"], &state["Ysolde 2"]["rides"]),
        (&"Wren".into(), &"Wren 2".into())
    );
    assert_eq!(state["Spearman"]["side"], "rebels");
    assert_ne!(state["Spearman"]["at"], state["Ysolde"]["at"]);
}

#[test]
fn editing_one_fighter_leaves_the_next_as_the_catalogue_has_it() {
    let table = bare();
    enlist(&table, "Knight", "riders");
    change(&table, &[("change", "edit"), ("entry", "1"), ("key.soak", "77"), ("mount", "Courser")]);
    enlist(&table, "Knight", "foot");
    assert_eq!(toml(&table).matches("soak = 77").count(), 1);
    change(&table, &[("change", "remove"), ("entry", "1")]);
    assert!(!toml(&table).contains("Courser"));
}

#[test]
fn a_wrong_change_is_refused_and_keeps_the_draft() {
    let table = bare();
    enlist(&table, "Knight", "riders");
    enlist(&table, "Trooper", "foot");
    let before = toml(&table);
    for wrong in [
        ("key.soak", "-1"),
        ("key.name", "trooper"),
        ("key.name", ""),
        ("key.sock", "1"),
        ("mount", "Chair"),
    ] {
        assert_eq!(
            table.tap("/build", &[("change", "edit"), ("entry", "1"), wrong]).status,
            422,
            "{wrong:?}"
        );
    }
    assert_eq!(toml(&table), before);
}

#[test]
fn every_fighter_of_every_catalogue_can_be_built_with() {
    for book in destrier_referee::books() {
        let (table, route) = (bare(), format!("/build?ruleset={}", book.name));
        table.tap(&route, &[("change", "add-side")]);
        let catalogue = Catalogue::embedded(book).unwrap();
        for entry in catalogue.entries(Kind::Fighter) {
            table.tap(
                &route,
                &[("change", "enlist"), ("fighter", entry.name()), ("side", "others")],
            );
        }
        let started = table.tap("/build/start", &[("ruleset", book.name)]);
        assert_eq!(started.status, 200, "{}", started.body);
        assert!(
            table.fight()["state"].as_object().unwrap().len()
                >= catalogue.entries(Kind::Fighter).count()
        );
    }
}

/// The text of one fighter's card.
fn card(table: &Table, ruleset: &str, id: u32) -> String {
    let page = table.get(&format!("/build?ruleset={ruleset}")).body;
    let rest = page.split(&format!("id=\"entry-{id}\"")).nth(1).unwrap();
    rest.split("</form>").next().unwrap().to_owned()
}

#[test]
fn a_fault_is_told_on_the_card_that_has_it() {
    let table = bare();
    enlist(&table, "Spearman", "foot");
    enlist(&table, "Knight", "riders");
    let set = |key, value| change(&table, &[("change", "edit"), ("entry", "2"), (key, value)]);
    set("key.target", "Knight");
    assert!(card(&table, "stable", 2).contains("Knight isn't a foe of Knight"));
    assert!(!card(&table, "stable", 1).contains("isn't a foe"));
    assert!(table.post("/build/start", "").body.contains("Knight: Knight isn't a foe"));
    set("key.target", "");
    set("key.weapons", "Flail of mine");
    assert!(card(&table, "stable", 2).contains("Flail of mine has no stats yet"));
}

#[test]
fn copies_of_a_rider_get_mounts_whatever_the_others_are_called() {
    let table = bare();
    let page = table.get("/build?ruleset=dark-ages").body;
    let side = page.split("class=\"heading\" name=\"name\" value=\"").nth(1).unwrap();
    let side = side.split('"').next().unwrap();
    for form in [
        &format!("change=enlist&fighter=Knight&side={side}"),
        "change=edit&entry=1&mount=Destrier",
        "change=copy&entry=1",
        "change=edit&entry=1&key.count=2",
    ] {
        assert_eq!(table.post("/build?ruleset=dark-ages", form).status, 200, "{form}");
    }
    assert!(card(&table, "dark-ages", 4).contains("already someone called Knight 2"));
    table.post("/build", "change=edit&entry=4&key.name=Odo");
    assert_eq!(table.post("/build/start", "").status, 200);
    assert_eq!(table.fight()["state"]["Knight 2"]["rides"], "Knight 2's Destrier");
}

#[test]
fn the_searches_for_characters_and_parties_ignore_accents() {
    let table = bare();
    table.post("/characters?ruleset=stable", "change=new&kind=fighter&name=Agn%C3%A8s");
    let party =
        r#"{"key":"stable-1","name":"Les Écuyers","members":[{"kind":"fighter","id":"ID"}]}"#;
    let catalogue = table.read("catalogues/my-stable.toml").unwrap();
    let id = catalogue.split("id = \"").nth(1).unwrap().split('"').next().unwrap();
    table.write("parties/stable-1.json", &party.replace("ID", id));
    for (route, query, name) in [
        ("/characters/search?ruleset=stable", "q=agnes", "Agnès"),
        ("/party/pick?ruleset=stable&party=stable-1", "q=agnes", "Agnès"),
        ("/build/pick?ruleset=stable&side=riders", "q=agnes", "Agnès"),
        ("/build/pick?ruleset=stable&side=riders", "q=ecuyers", "Les Écuyers"),
    ] {
        assert!(table.post(route, query).body.contains(&format!("<b>{name}</b>")), "{route}");
    }
}
