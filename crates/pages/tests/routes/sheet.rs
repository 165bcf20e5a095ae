//! The character sheet, and the difference between a creature's stats and its condition.

use destrier_engine::forms::{Aspect, Kind};
use destrier_referee::books;
use serde_json::Value;

use crate::client::Table;
use crate::{bare, example};

/// The routes that a tap on one of the cards leads to.
fn taps(table: &Table) -> Vec<String> {
    let cards = |name: &String| table.get(&format!("/panel?who={}", name.replace(' ', "+"))).body;
    let page: String = table.fight()["state"].as_object().unwrap().keys().map(cards).collect();
    let page = page.replace("&amp;", "&");
    let routes =
        page.split('"').filter(|text| text.starts_with("/creature?") && text.contains("&key="));
    routes.map(String::from).collect()
}

fn words(page: &str) -> String {
    let texts = page.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("|")
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no {part} in its place in {text}")).1;
    }
}

/// The page of a new entry called Ilse, once `fields` are typed in.
fn new_sheet(ruleset: &str, kind: &str, fields: &[(&str, &str)]) -> String {
    let (table, which) = (bare(), format!("?ruleset={ruleset}&kind={kind}&name=Ilse"));
    table.tap(&format!("/characters{which}"), &[("change", "new")]);
    let answer = table.tap(&format!("/characters/sheet{which}"), fields);
    assert_eq!(answer.status, 200, "{}", answer.body);
    answer.body
}

#[test]
fn a_tap_on_a_card_opens_a_field_of_its_own_and_never_a_stat() {
    for name in ["war-elephant", "border-patrol", "night-ambush"] {
        let table = Table::with(example(name));
        let ruleset = table.fight()["ruleset"].clone();
        let forms = &books().into_iter().find(|book| ruleset == book.name).unwrap().forms;
        assert!(taps(&table).len() > 10);
        for route in taps(&table) {
            assert!(table.get(&route).body.contains("tapped"), "{route}");
            let key = route.split_once("&key=").unwrap().1;
            let key = forms.of(Kind::Fighter).key(key).or(forms.of(Kind::Mount).key(key)).unwrap();
            assert_ne!(key.aspect, Aspect::Figure, "{route}");
        }
    }
}

fn willpower(table: &Table) -> String {
    let page = words(&table.get("/").body);
    let (_, meter) = page.split_once("Willpower| |").unwrap();
    meter.split('|').take(2).collect()
}

#[test]
fn willpower_that_is_entered_on_a_card_is_what_is_left() {
    let table = Table::with(
        "ruleset = 'dark-ages'
        fighter = [{ name = 'Aude', side = 'a', willpower = 7, willpower_spent = 3 }]",
    );
    assert_eq!(willpower(&table), "4 / 7");
    let route = taps(&table).into_iter().find(|route| route.contains("willpower")).unwrap();
    let field = format!("key.{}", route.split_once("&key=").unwrap().1);
    assert_eq!(table.tap(&route, &[(&field, "8")]).status, 422);
    table.tap(&route, &[(&field, "5")]);
    assert_eq!(willpower(&table), "5 / 7");
    table.tap("/creature?name=Aude&figures=yes", &[("key.willpower", "8")]);
    assert_eq!(willpower(&table), "6 / 8");
}

#[test]
fn a_counter_that_is_entered_on_a_card_is_what_is_left() {
    let table = Table::with(example("border-patrol"));
    let route = taps(&table).into_iter().find(|route| route.contains("counters")).unwrap();
    assert!(table.get(&route).body.contains("Luck, out of 2"));
    table.tap(&route, &[("key.counters_left", "luck 1")]);
    let luck = |fight: Value| fight["state"]["Tamsin"]["counters"]["luck"].clone();
    assert_eq!(luck(table.fight()), 1);
    assert_eq!(luck(table.play("rest")), 2);
}

#[test]
fn a_sheet_has_one_field_for_each_stat() {
    for (book, kind) in books()
        .into_iter()
        .flat_map(|book| [Kind::Fighter, Kind::Mount, Kind::Weapon].map(|kind| (book, kind)))
    {
        let page = new_sheet(book.name, kind.word(), &[]);
        for key in book.forms.of(kind).keys().filter(|key| !key.is_condition()) {
            let is_shown =
                key.aspect == Aspect::Figure && !["like", "id", "assumed"].contains(&key.name);
            let fields = page.matches(&format!("name=\"key.{}\"", key.name)).count();
            assert_eq!(fields, usize::from(is_shown), "{} in {}", key.name, book.name);
        }
    }
}

#[test]
fn each_game_has_its_own_layout() {
    assert_in_order(
        &words(&new_sheet("stable", "fighter", &[])),
        &[
            "Characteristics",
            "Brawn",
            "Presence",
            "Skills",
            "Riding",
            "More",
            "Cover",
            "Condition",
            "Wounds",
        ],
    );
    assert_in_order(
        &words(&new_sheet("dark-ages", "fighter", &[])),
        &[
            "Attributes|Physical|Strength|Dexterity|Stamina",
            "Social|Charisma|Manipulation|Appearance",
            "Mental|Perception|Intelligence|Wits|Abilities",
            "Disciplines",
            "More",
            "Generation",
        ],
    );
}

#[test]
fn a_sheet_shows_the_pools_that_the_rules_give_in_the_saddle() {
    let fields =
        [("key.dexterity", "3"), ("key.abilities", "melee 5, ride 3"), ("key.weapons", "Sword")];
    assert_in_order(
        &words(&new_sheet("dark-ages", "fighter", &fields)),
        &["Mounted pools", "From the saddle|6 dice, diff 6|88%", "On foot|8 dice, diff 6"],
    );
    assert_in_order(
        &words(&new_sheet("stable", "mount", &[("key.traits", "Battle-Trained")])),
        &["Ridden by", "Hooves|Directed", "Ride down a foe"],
    );
}

#[test]
fn a_misspelt_talent_is_pointed_out_as_it_is_typed() {
    let talents = [("key.talents", "Toughend 2, Parry 2, Lets ride, Harper")];
    let page = words(&new_sheet("stable", "fighter", &talents));
    assert_in_order(
        &page,
        &["“Toughend”. Did you mean |Toughened|?|Not applied automatically in a fight: Harper."],
    );
}

#[test]
fn a_discipline_that_has_dots_points_to_them_from_the_list_of_others() {
    let talents = [("key.talents", "Celerity 2, potence, Vicissitude 1")];
    assert_in_order(
        &words(&new_sheet("dark-ages", "fighter", &talents)),
        &[
            "“Celerity 2” does nothing in this list. Give |Celerity| its rating under |Disciplines",
            "Give |Potence|",
            "Not applied automatically in a fight: Vicissitude 1.",
        ],
    );
}

#[test]
fn a_change_is_told_in_the_games_words() {
    let table = Table::with(example("border-patrol"));
    for (command, heading, line) in [
        ("Tamsin wound_points 20", "Set Tamsin's Wound points to 20", "Wound points are now 20"),
        ("Tamsin counters_left luck 0", "Set Tamsin's Luck left to 0", "Luck left is now 0"),
        ("Tamsin luck +1", "Change Tamsin's Luck left by +1", "Tamsin's Luck left is now 1"),
        ("Tamsin prone yes", "Set Prone to yes for Tamsin", "Tamsin's Conditions are now prone"),
        ("option out_at exceed", "Set the option Out at to exceed", "out at is now exceed"),
    ] {
        table.play(&format!("set {command}"));
        assert_in_order(&words(&table.get("/").body), &[heading, line]);
    }
}

#[test]
fn no_label_in_a_creatures_dialogs_is_a_raw_key() {
    for name in ["border-patrol", "night-ambush"] {
        let table = Table::with(example(name));
        for route in taps(&table).iter().flat_map(|tap| [tap.clone(), format!("{tap}&figures=yes")])
        {
            let page = table.get(&route).body;
            let labels =
                page.split("aria-label=\"").skip(1).filter_map(|rest| rest.split('"').next());
            let shown = words(&page) + &labels.collect::<String>();
            assert!(!shown.contains('_'), "{shown}");
        }
    }
}

#[test]
fn a_horse_keeps_its_temper_when_it_is_renamed_in_a_fight() {
    for ruleset in ["stable", "dark-ages"] {
        let table = Table::with(&format!(
            "ruleset = '{ruleset}'
            mount = [{{ name = 'Bayard', like = 'Courser' }}]
            fighter = [{{ name = 'Aude', like = 'Knight', side = 'a', rides = 'Bayard' }}]"
        ));
        table.play("set Bayard name Robin");
        assert!(table.get("/").body.contains("Jealous; will follow anyone who has onions."));
    }
}
