//! The fight screen round the map: the roster, the bar, the GM's tools, and what waits behind "why".

use crate::client::Table;
use crate::{example, marta};

const BATTLE: &str = "ruleset = 'dark-ages'
    fighter = [
      { name = 'Knight', like = 'Knight', side = 'knights', count = 12, rides = 'Destrier', at = 0 },
      { name = 'Spear', like = 'Spearman', side = 'foot', count = 20, at = 100 },
      { name = 'Bow', like = 'Crossbowman', side = 'foot', count = 10, at = 90 },
    ]";

fn between<'a>(page: &'a str, from: &str, to: &str) -> &'a str {
    let (_, rest) = page.split_once(from).unwrap_or_else(|| panic!("no {from} in {page}"));
    rest.split_once(to).map_or(rest, |(part, _)| part)
}

/// The text of some markup, with one space wherever a tag or a gap was.
fn words(markup: &str) -> String {
    let texts = markup.split('<').map(|tag| tag.split_once('>').map_or(tag, |(_, text)| text));
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn values_of<'a>(markup: &'a str, attribute: &str) -> Vec<&'a str> {
    let opening = format!(" {attribute}=\"");
    markup.split(&opening).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

/// Each line of the roster in words, with a star after the current one.
fn roster(page: &str) -> Vec<String> {
    let lines = between(page, "<ol class=\"lines\">", "</ol>").split_terminator("</li>");
    lines.map(|line| words(line) + if line.contains("aria-current") { " *" } else { "" }).collect()
}

fn bar(table: &Table) -> String {
    words(between(&table.get("/").body, "<div class=\"rounds\">", "</header>"))
}

/// Taps the first button of `markup` whose words are `label`.
fn press(table: &Table, markup: &str, label: &str) -> String {
    let is_it = |button: &&str| words(&format!("<{}", between(button, "", "</button>"))) == label;
    let button = markup.split("<button").skip(1).find(is_it);
    let button = button.unwrap_or_else(|| panic!("no {label} in {}", words(markup)));
    let answer = table.tap(&values_of(button, "data-post")[0].replace("&amp;", "&"), &[]);
    assert_eq!(answer.status, 200, "{}", notice(&answer.body));
    answer.body
}

fn notice(page: &str) -> &str {
    between(page, "id=\"notice\" role=\"alert\">", "data-dismiss")
}

#[test]
fn the_roster_has_a_line_for_each_rider_in_order_of_play_with_the_fallen_last() {
    let table = Table::with(BATTLE);
    let names = table.fight()["state"].as_object().unwrap().clone().into_iter();
    let fighters = names.filter(|(_, state)| state["unit"].is_string());
    table.play(&String::from_iter(fighters.map(|(name, _)| format!("set \"{name}\" unit none\n"))));
    table.play("initiative\n  \"Knight 1\" initiative: 10\n  \"Knight 2\" initiative: 10");
    table.play("\"Knight 1\" pass\ndamage \"Knight 2\" 30");
    let page = table.get("/").body;
    let lines = roster(&page);
    assert_eq!(lines.len(), 42 + 1, "the fighters, and the dead man's horse");
    assert_eq!(lines[0], "✓ Has acted: Knight 1 Destrier 1");
    assert!(lines[1].starts_with("2 ") && lines[1].ends_with('*'), "{lines:?}");
    assert_eq!(lines[41], "Destrier 2");
    assert!(lines[42].starts_with("Out Knight 2"), "{lines:?}");

    let tallies = words(between(&page, "<ul class=\"tallies\">", "</ul>"));
    assert_eq!(tallies, "knights 11 of 12 fighting foot 30 of 30 fighting");
    assert!(page.matches("<article").count() <= 2);
}

#[test]
fn a_slot_of_a_side_goes_to_whoever_took_it() {
    let table = Table::with(example("pike-block"));
    let rolls = [
        ("Isaude", 6),
        ("Corin", 5),
        ("Pikes", 4),
        ("Osric", 3),
        ("Sergeant", 2),
        ("Crossbowman", 1),
    ];
    let rolls =
        rolls.map(|(who, successes)| format!("\n  {who} initiative: {successes} successes"));
    table.play(&format!("initiative{}", rolls.concat()));
    let lines = roster(&table.get("/").body);
    assert_eq!(lines[0], "Slot 1 belongs to riders : any of them may act 1 Isaude Tempest *");

    table.play("Osric pass\nCorin pass");
    let lines = roster(&table.get("/").body);
    assert_eq!(
        lines[..4],
        [
            "✓ Has acted: Osric Dobbin",
            "✓ Has acted: Corin Sorrel",
            "Slot 3 belongs to foot : any of them may act 3 Pikes *",
            "4 Isaude Tempest"
        ]
    );
}

#[test]
fn someone_hidden_is_marked_for_the_gm_and_in_no_players_roster() {
    let table = Table::with(example("pike-block"));
    let seat = table.seat("Ann", &["Isaude"]);
    table.play("set Crossbowman hidden yes\ninitiative");
    assert!(roster(&table.get("/").body).iter().any(|line| line.contains("Crossbowman hidden")));
    let page = seat.get("/seat").body;
    assert!(roster(&page).len() == 5 && words(&page).contains("foot 2 of 2 fighting"));

    press(&table, &table.get("/panel?who=Crossbowman").body, "Reveal Crossbowman");
    assert_eq!(roster(&seat.get("/seat").body).len(), 6);
}

#[test]
fn the_cards_are_those_of_whoever_was_tapped_last_with_the_rider_or_the_mount() {
    let table = marta();
    let cards = |query: &str| {
        let page = table.get(&format!("/panel?{query}")).body;
        Vec::from_iter(
            page.split("<article").skip(1).map(|card| words(between(card, "<h3>", "</h3>"))),
        )
    };
    assert_eq!(cards("who=Marta"), ["Marta", "Ember"]);
    assert_eq!(cards("who=Ember"), ["Ember", "Marta"]);
    assert_eq!(cards("who=Marta&target=Spearman"), ["Spearman"]);
}

#[test]
fn the_panel_names_only_the_nearest_few_foes() {
    let page = Table::with(BATTLE).get("/panel?who=Knight+1&alone=Knight").body;
    let panel = between(&page, "id=\"panel\"", "</section>");
    assert_eq!(values_of(panel, "data-pick"), ["Bow 1", "Bow 2", "Bow 3"]);
}

#[test]
fn the_bar_offers_what_the_fight_needs_now() {
    let table = marta();
    assert_eq!(bar(&table), "Round 1 Roll initiative Next round Who wins? Players");
    table.play("initiative");
    assert_eq!(bar(&table), "Round 1 Next round Who wins? Players");
    table.play("end fight");
    assert_eq!(bar(&table), "Ended in round 1 Rest Another fight Players");
    assert!(bar(&Table::with(example("joust"))).contains("Joust"));
}

#[test]
fn initiative_is_rolled_for_newcomers_alone() {
    for (fight, side) in [("pike-block", "foot"), ("night-ambush", "escort")] {
        let table = Table::with(example(fight));
        table.play(&format!(
            "initiative\nadd Knight as Ann side {side}\nadd Knight as Bea side {side}"
        ));
        press(&table, &table.get("/").body, "Initiative for 2 newcomers");
        let page = table.press("roll all");
        let step = between(&page, "id=\"step-3\"", "</ol>");
        assert_eq!(step.matches("class=\"subject\"").count(), 2, "{}", words(step));
        assert!(step.contains("Ann: initiative") && step.contains("Bea: initiative"));
        assert!(!bar(&table).contains("nitiative"));
    }
}

#[test]
fn give_suggests_conditions_and_each_can_be_given() {
    for (fight, who, second) in
        [("marta", "Spearman", "Disoriented"), ("night-ambush", "Carter", "Frenzy")]
    {
        let table = Table::with(example(fight));
        let form = table.get("/tool?verb=give").body;
        let suggested = values_of(&form, "data-fill");
        assert_eq!(suggested[..2], ["Prone", second]);
        assert!(!suggested.contains(&"Toughened"));
        for name in suggested {
            let answer = table
                .tap("/tool", &[("verb", "give"), ("form", "0"), ("Who", who), ("Trait", name)]);
            assert_eq!(answer.status, 200, "{}", notice(&answer.body));
            let conditions = table.fight()["state"][who]["conditions"].to_string();
            assert!(conditions.contains(&name.to_lowercase()), "{name}: {conditions}");
        }
        let for_a_while =
            [("verb", "give"), ("form", "0"), ("Who", who), ("Trait", "prone"), ("Rounds", "2")];
        assert!(notice(&table.tap("/tool", &for_a_while).body).contains("lasts until"));
    }
}

#[test]
fn copies_that_are_added_are_numbered_on_from_the_last() {
    let table = Table::with(BATTLE);
    let add = |fields: &[(&str, &str)]| {
        let names = || Vec::from_iter(table.fight()["state"].as_object().unwrap().keys().cloned());
        let before = names();
        let form =
            [&[("verb", "add"), ("form", "0"), ("Side", "foot"), ("Place", "5")], fields].concat();
        let answer = table.tap("/tool", &form);
        assert_eq!(answer.status, 200, "{}", notice(&answer.body));
        Vec::from_iter(names().into_iter().filter(|name| !before.contains(name)))
    };
    let (knight, spearman) = (("From the catalogue", "Knight"), ("From the catalogue", "Spearman"));
    assert_eq!(add(&[knight, ("Count", "2")]), ["Knight 13", "Knight 14"]);
    table.press("undo");
    assert_eq!(add(&[knight, ("Riding", "Destrier")]), ["Knight 13", "Knight 13's Destrier"]);
    assert_eq!(add(&[spearman, ("Name", "Spear"), ("Count", "2")]), ["Spear 21", "Spear 22"]);
    assert_eq!(add(&[spearman]), ["Spearman"]);
    assert_eq!(add(&[spearman, ("Count", "2")]), ["Spearman 2", "Spearman 3"]);
}

#[test]
fn a_refusal_has_buttons_in_place_of_commands_to_type() {
    let table = marta();
    let refused = |command: &str| {
        let page = table.tap("/play", &[("command", command)]).body;
        let notice = notice(&page).to_owned();
        assert!(!notice.contains("<code>") && !notice.contains('`'), "{notice}");
        notice
    };
    table.play("Marta pass\nSpearman pass");
    press(&table, &refused("Marta aim"), "Next round");
    assert_eq!(table.fight()["round"], 2);

    table.play("set Spearman prone yes");
    press(&table, &refused("Spearman move toward Marta"), "Stand");
    assert_eq!(table.fight()["state"]["Spearman"]["conditions"], serde_json::json!([]));

    press(&table, &refused("Marta recover"), "End the fight");
    assert_eq!(
        words(between(&refused("end fight"), "", "</div>")),
        "The fight has already ended Undo"
    );
}

#[test]
fn a_rules_key_waits_behind_why_unless_the_ruling_is_in_doubt() {
    let table = Table::with(example("pike-block"));
    table.play("Corin charge Pikes\nIsaude charge Sergeant");
    let page = table.get("/").body;
    let cites: Vec<_> = page.split("<span class=\"cite").skip(1).collect();
    let is_in_doubt = |cite: &&str| between(cite, "class=\"source ", "\"") == "reading";
    assert!(cites.iter().any(is_in_doubt) && !cites.iter().all(is_in_doubt));
    for cite in &cites {
        assert_eq!(cite.starts_with(" behind-why"), !is_in_doubt(cite), "{}", words(cite));
    }
    assert!(page.contains("id=\"why-0\"") && page.contains("id=\"why-1\""));
}

#[test]
fn not_applied_lists_only_the_traits_of_the_two_in_hand() {
    let table = Table::with(
        "ruleset = 'stable'
        fighter = [
          { name = 'Ann', like = 'Knight', side = 'a', talents = ['Second Sight'] },
          { name = 'Bea', like = 'Knight', side = 'b', talents = ['Evil Eye'] },
          { name = 'Cy', like = 'Knight', side = 'b', talents = ['Dowsing'] },
        ]",
    );
    let page = table.get("/panel?who=Ann&target=Bea").body;
    let caveat = between(&page, "Not applied, since", "</p>");
    assert!(caveat.ends_with("Second Sight (Ann) and Evil Eye (Bea)."), "{caveat}");
}

#[test]
fn a_power_shows_its_price() {
    let vampire = Table::with(
        "ruleset = 'dark-ages'
        fighter = [{ name = 'Aude', side = 'a', kind = 'vampire', generation = 8, celerity = 1 }]",
    );
    let vampire = vampire.get("/panel?who=Aude").body;
    assert!(
        vampire.contains("Celerity: 1 action more (1 blood)")
            && vampire.contains("Raise Strength (1 blood)")
    );
    let table = marta();
    table.play("give Marta \"Side Step\" 2");
    assert!(table.get("/panel?who=Marta").body.contains("Use Side Step ×2 (1 maneuver, 2 Strain)"));
}

#[test]
fn a_plan_tells_of_its_risk_only_where_it_has_one() {
    let plans = |table: Table, query: &str| words(&table.get(&format!("/panel?{query}")).body);
    assert!(plans(marta(), "who=Marta&target=Spearman").contains("% to be unhorsed"));
    let shots = plans(Table::with(BATTLE), "who=Bow+1&target=Knight+1&alone=Bow");
    assert!(shots.contains("% to hit") && !shots.contains("% to be"), "{shots}");
}

#[test]
fn a_form_leaves_out_the_help_on_words_to_type() {
    let form = Table::with(crate::example("green-knight")).get("/tool?verb=damage").body;
    assert!(form.contains(">Deal damage, which the target may soak.<"), "{form}");
}
