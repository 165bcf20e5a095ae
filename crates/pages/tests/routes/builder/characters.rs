use destrier_engine::forms::Kind;

use super::{change, enlist, toml};
use crate::bare;
use crate::client::{Answer, Table};

const MINE: &str = "catalogues/my-stable.toml";
const HAND: &str = "catalogues/hand.toml";
const BY_HAND: &str = r#"# The company
ruleset = "stable"

[[weapon]]
name = "Bear spear"   # from the fair
like = "Short Spear"

# Ann's player is Jo.
[[Fighter]]
name = "Ann"
"Wound Points" = 13   # 12 and Tough
soak = 4
strain_points = 11
# Ask Jo.
notes = "owes a horse"   # since spring
weapons = [
  # her father's
  "Bear spear",
]

[Fighter.skills]
melee = 2   # soon 3

[[Fighter]]
name = "Bea"
like = "Ann"
"#;

fn post(table: &Table, path: &str, kind: &str, name: &str, fields: &[(&str, &str)]) -> Answer {
    table.tap(path, &[fields, &[("kind", kind), ("name", name)]].concat())
}

fn whole(table: &Table, change: &str, kind: &str, name: &str) {
    let answer = post(table, "/characters", kind, name, &[("change", change)]);
    assert_eq!(answer.status, 200, "{}", answer.body);
}

fn edit(table: &Table, kind: &str, name: &str, fields: &[(&str, &str)]) -> String {
    let answer = post(table, "/characters/sheet", kind, name, fields);
    assert_eq!(answer.status, 200, "{}", answer.body);
    answer.body
}

fn by_hand() -> Table {
    let table = bare();
    table.write(HAND, BY_HAND);
    table
}

#[test]
fn a_new_entry_of_any_kind_is_ready_for_a_fight_and_says_what_is_guessed() {
    let table = bare();
    for book in destrier_referee::books() {
        for kind in [Kind::Fighter, Kind::Mount, Kind::Weapon, Kind::Trait].map(Kind::word) {
            let made = table
                .tap("/characters", &[("ruleset", book.name), ("kind", kind), ("change", "new")]);
            let sheet = table.get(&made.body.split('"').nth(3).unwrap().replace("&amp;", "&"));
            assert!(sheet.status == 200 && !sheet.body.contains("Not ready"), "{}", sheet.body);
        }
        let horse = [("ruleset", book.name), ("kind", "mount"), ("change", "horse")];
        assert_eq!(table.tap("/characters", &horse).status, 200);
        assert!(
            table
                .read(&format!("catalogues/my-{}.toml", book.name))
                .unwrap()
                .contains("character = ")
        );
    }
    let sheet = edit(&table, "fighter", "New fighter", &[("key.soak", "6")]);
    assert!(sheet.contains("to check: wound points and strain points."), "{sheet}");
    assert!(!edit(&table, "fighter", "New fighter", &[("change", "checked")]).contains("Guessed"));
    assert!(
        edit(&table, "fighter", "New fighter", &[("key.weapons", "Flail of mine")])
            .contains("Not ready")
    );
}

#[test]
fn what_is_typed_in_is_a_catalogue_that_any_encounter_can_name() {
    let table = bare();
    whole(&table, "new", "fighter", "Ilse");
    edit(&table, "fighter", "Ilse", &[("key.weapons", r#"["Axe, bearded"]"#)]);
    whole(&table, "new", "weapon", "Axe, bearded");
    edit(&table, "weapon", "Axe, bearded", &[("key.damage", "+7")]);
    whole(&table, "copy", "mount", "Courser");
    edit(&table, "mount", "Courser 2", &[("key.name", "Ash"), ("key.character", "Bites")]);
    edit(&table, "mount", "Ash", &[("key.criticals", "12"), ("key.wounds", "3")]);

    let table = table.restart(Some(
        "ruleset = 'stable'
        mount = [{ name = 'Foal', like = 'Ash' }]
        fighter = [{ name = 'Ilse', like = 'Ilse', side = 'us', rides = 'Ash' }]",
    ));
    let state = &table.fight()["state"];
    assert_eq!((&state["Ash"]["wounds"], &state["Foal"]["wounds"]), (&3.into(), &0.into()));
    let export = table.get("/export.toml").body;
    assert!(export.contains("damage = \"+7\"") && export.contains("Bites"), "{export}");

    enlist(&table, "Ilse", "riders");
    change(&table, &[("change", "edit"), ("entry", "1"), ("mount", "Ash")]);
    assert!(toml(&table).contains("criticals = [12]") && toml(&table).contains("rides = \"Ash\""));
}

#[test]
fn an_edit_that_is_sent_twice_is_one_step_to_undo() {
    let table = by_hand();
    for fields in [("key.soak", "6"), ("key.soak", "6"), ("change", "undo")] {
        edit(&table, "fighter", "Ann", &[fields]);
    }
    assert_eq!(table.read(HAND).as_deref(), Some(BY_HAND));
}

#[test]
fn an_edit_changes_its_own_key_and_leaves_all_that_was_written_by_hand() {
    let table = by_hand();
    edit(&table, "fighter", "Ann", &[("key.wound_points", "15"), ("key.skills", "melee 3")]);
    edit(&table, "fighter", "Ann", &[("key.weapons", "Bear spear, Mace")]);
    let expected = BY_HAND.replace("= 13 ", "= 15 ").replace("= 2 ", "= 3 ");
    assert_eq!(
        table.read(HAND).unwrap(),
        expected.replace("spear\",\n", "spear\",\n  \"Mace\",\n")
    );

    edit(&table, "fighter", "Ann", &[("key.notes", "")]);
    let text = table.read(HAND).unwrap();
    assert!(!text.contains("owes") && text.contains("# Ask Jo.\n# since spring\n"), "{text}");
}

#[test]
fn an_edit_made_by_hand_is_seen_at_once_and_a_stale_sheet_cannot_undo_it() {
    let table = by_hand();
    let sheet = table.get("/characters/sheet?name=Ann").body;
    let revision = sheet.split("data-revision=\"").nth(1).unwrap().split('"').next().unwrap();
    let edited = BY_HAND.replace("melee = 2", "melee = 2\nriding = 4");
    table.write(HAND, &edited);
    assert!(table.get("/characters").body.contains("Riding 4"));
    let fields = [("key.skills", "melee 3"), ("revision", revision)];
    assert_eq!(post(&table, "/characters/sheet", "fighter", "Ann", &fields).status, 409);
    assert_eq!(table.read(HAND), Some(edited));
}

#[test]
fn each_sheet_has_its_own_undo_which_follows_a_new_name_and_outlasts_a_restart() {
    let table = by_hand();
    edit(&table, "fighter", "Ann", &[("key.soak", "9")]);
    edit(&table, "fighter", "Ann", &[("key.name", "Anna")]);
    edit(&table, "weapon", "Bear spear", &[("key.critical", "1")]);
    let (edited, table) = (table.read(HAND), table.restart(None));
    assert!(edited.as_ref().unwrap().contains("like = \"Anna\""));
    for name in ["Anna", "Ann"] {
        edit(&table, "fighter", name, &[("change", "undo")]);
    }
    assert_eq!(table.read(HAND).unwrap().replace("critical = 1\n", ""), BY_HAND);
    for _ in 0..2 {
        edit(&table, "fighter", "Ann", &[("change", "redo")]);
    }
    assert_eq!(table.read(HAND), edited);
}

#[test]
fn a_renamed_weapon_or_trait_stays_with_those_who_have_it_in_any_file() {
    let table = by_hand();
    whole(&table, "new", "trait", "Keen");
    let effect = [("change", "effects"), ("effect.0.on", "attack"), ("effect.0.change", "+N boon")];
    edit(&table, "trait", "Keen", &effect);
    whole(&table, "copy", "fighter", "Ann");
    edit(&table, "fighter", "Bea", &[("key.talents", "Keen 2")]);
    edit(&table, "weapon", "Bear spear", &[("key.name", "Tusk")]);
    edit(&table, "trait", "Keen", &[("key.name", "Sharp")]);
    let (hand, mine) = (table.read(HAND).unwrap(), table.read(MINE).unwrap());
    assert!(hand.contains("\"Sharp 2\"") && !hand.contains("Bear"), "{hand}");
    assert!(mine.contains("weapons = [\"Tusk\"]") && mine.contains("+N boon"), "{mine}");
}

#[test]
fn a_deleted_entry_comes_back_with_its_comments() {
    let table = by_hand();
    let refused = post(&table, "/characters", "weapon", "Bear spear", &[("change", "delete")]);
    assert!(refused.status == 422 && refused.body.contains("needed by Ann"), "{}", refused.body);
    for name in ["Bea", "Ann"] {
        whole(&table, "delete", "fighter", name);
    }
    let table = table.restart(None);
    assert!(!table.read(HAND).unwrap().contains("Ann"));
    assert!(table.get("/characters").body.contains("Bring back Ann"));
    let restore = |id| table.tap("/characters", &[("change", "restore"), ("id", id)]).status;
    assert_eq!([restore("1"), restore("2"), restore("1"), restore("1")], [422, 200, 200, 422]);
    assert_eq!(table.read(HAND).unwrap().replace("[fighter", "[Fighter"), BY_HAND);
}

#[test]
fn a_wrong_edit_is_refused_and_changes_no_file() {
    let table = by_hand();
    for (name, wrong) in [
        ("Ann", ("key.soak", "many")),
        ("Ann", ("key.name", "bea")),
        ("Ann", ("key.side", "riders")),
        ("Bea", ("key.notes", "")),
    ] {
        let answer = post(&table, "/characters/sheet", "fighter", name, &[wrong]);
        assert!(answer.status == 422 && !answer.body.contains("<code>"), "{}", answer.body);
    }
    assert_eq!(post(&table, "/characters/sheet", "fighter", "Knight", &[]).status, 404);
    assert_eq!(table.read(HAND).unwrap(), BY_HAND);
}

#[test]
fn the_builder_offers_the_gms_own_first_and_finds_them_by_the_start_of_any_word() {
    let table = bare();
    let many =
        (0..200).map(|number| format!("[[fighter]]\nname = 'Bog Imp {number}'\nlike = 'Archer'\n"));
    table.write(
        "catalogues/imported-stable.toml",
        &format!("ruleset = 'stable'\n{}", many.collect::<String>()),
    );
    whole(&table, "copy", "fighter", "Knight");
    let picker = table.get("/build/pick?side=riders").body;
    assert!(picker.find("Knight 2").unwrap() < picker.find("Bog Imp").unwrap());
    assert!(picker.contains("Soak 5") && !picker.contains("Bog Imp 99"));
    for path in ["/build/pick?side=riders", "/characters/search"] {
        let found = table.tap(path, &[("q", "19 IM")]).body;
        assert_eq!(found.matches("<li>").count(), 11, "{found}");
    }
    assert!(table.get("/characters?from=180").body.contains("Bog Imp 99"));
}

const OX: &str = "name,brawn,agility,soak,wound points\nMarsh Ox,5,1,4,16\n";

fn drop_file(table: &Table, query: &str, text: &str) -> String {
    table.send(&format!("POST /file?{query}"), &["X-Parts: 1"], text.as_bytes()).body
}

#[test]
fn a_changed_beast_replaces_the_mount_that_it_became_and_the_old_stats_are_an_undo_away() {
    let table = bare();
    let imported = || table.read("catalogues/imported-stable.toml").unwrap();
    drop_file(&table, "name=ox.csv", OX);
    table.post("/file/mount", "file=ox.csv&creature=Marsh+Ox&mount=true");
    edit(&table, "mount", "Marsh Ox", &[("key.character", "Placid")]);
    assert!(
        drop_file(&table, "name=ox.csv", &OX.replace("16", "21")).contains("kept as you had it")
    );
    table.post("/file/update", "file=ox.csv&update=true");
    assert!(imported().contains("= 21") && !imported().contains("[[fighter]]"), "{}", imported());
    edit(&table, "mount", "Marsh Ox", &[("change", "undo")]);
    assert!(imported().contains("= 16") && imported().contains("Placid"), "{}", imported());
}

#[test]
fn catalogues_and_stat_blocks_dropped_together_have_one_report() {
    let table = bare();
    whole(&table, "new", "fighter", "Bea");
    drop_file(&table, "name=a.toml&part=1&of=3", BY_HAND);
    drop_file(
        &table,
        "name=b.toml&part=2&of=3",
        "ruleset = 'dark-ages'\n[[fighter]]\nname = 'Odo'",
    );
    let report = drop_file(&table, "name=ox.csv&part=3&of=3", OX);
    for told in ["Marsh Ox", "<b>Ann</b>", "It is for Dark Ages", "which is used instead"] {
        assert!(report.contains(told), "{told}: {report}");
    }
}

#[test]
fn a_party_follows_later_changes_to_the_gms_traits() {
    let table = bare();
    whole(&table, "new", "trait", "Keen");
    enlist(&table, "Knight", "riders");
    table.post("/build/start", "");
    table.play("end fight");
    assert_eq!(table.tap("/record", &[("side", "riders")]).status, 200);
    assert_eq!(table.post("/party/fight", "party=stable-0").status, 200);
    edit(&table, "trait", "Keen", &[("key.text", "Sees far"), ("revision", "any")]);
    assert!(toml(&table).contains("Knight 2") && toml(&table).contains("Sees far"));
}
