//! Random parties go through fight, record, rest and next fight, week after week.

use destrier_dice::Stream;
use destrier_encounter::Catalogue;
use destrier_engine::Rulebook;
use destrier_engine::forms::{Aspect, Entry, Kind, Values, id_of, name_of};
use destrier_engine::text::quoted;
use serde_json::{Value, json};

use super::{Party, done, entries, record, sheets, start};
use crate::bare;
use crate::client::Table;

const SEEDS: u64 = 5;
const WEEKS: usize = 3;

/// What the API says of a creature's harm, and of what it has left.
const SPENDABLE: [&str; 11] = [
    "wounds",
    "strain",
    "members",
    "criticals",
    "broken",
    "counters",
    "bashing",
    "lethal",
    "aggravated",
    "willpower",
    "blood",
];

/// Things that befall `{}` in a fight. One that a ruleset or a creature doesn't have is refused.
const MISHAPS: [&str; 16] = [
    "set {} wounds +3",
    "set {} wounds +1",
    "set {} strain +2",
    "set {} criticals 12, 58",
    "set {} luck 0",
    "set {} luck -1",
    "set {} unloaded Hatchet",
    "set {} broken Sword",
    "set {} holds Sword",
    "set {} aggravated 1",
    "set {} bashing +2",
    "set {} willpower_spent 2",
    "set {} blood 4",
    "set {} brawn 6",
    "set {} strength 6",
    "set {} notes scarred",
];

fn pick<T: Clone>(dice: &mut Stream, items: &[T]) -> T {
    dice.pick(items).unwrap().clone()
}

/// Two or three fighters with luck to spend, most of them mounted.
fn random_party(table: &Table, book: &'static Rulebook, dice: &mut Stream) -> Party {
    let (catalogue, party) = (Catalogue::embedded(book).unwrap(), Party::new(table, book.name));
    let names = |kind| Vec::from_iter(catalogue.entries(kind).map(Entry::name));
    let hatchet = "weapon = [{ name = 'Hatchet', skill = 'ranged', range = 'short', damage = '+2', critical = 3, qualities = ['Limited Ammo 1'] }]";
    let (weapons, extra) = match book.name {
        "stable" => (hatchet, "weapons = ['Hatchet', 'Sword']"),
        _ => ("", "kind = 'vampire'\ngeneration = 10"),
    };
    let (mut text, size) = (format!("ruleset = '{}'\n{weapons}\n", book.name), 2 + dice.below(2));
    for nth in 0..size {
        let [fighter, mount] = [Kind::Fighter, Kind::Mount].map(|kind| pick(dice, &names(kind)));
        let extra = if dice.below(3) > 0 { extra } else { "" };
        text += &format!("[[mount]]\nname = 'Horse{nth}'\nlike = \"{mount}\"\n");
        text += &format!(
            "[[fighter]]\nname = 'Hero{nth}'\nlike = \"{fighter}\"\ncounters = {{ luck = 3 }}\n{extra}\n"
        );
    }
    table.write(&format!("catalogues/my-{}.toml", book.name), &text);
    for nth in 0..size {
        party.change(table, &format!("change=join&name=Hero{nth}"));
        if dice.below(4) > 0 {
            party.change(table, &format!("change=join&kind=mount&name=Horse{nth}&rider=hero{nth}"));
        }
    }
    party
}

fn figures(table: &Table, book: &Rulebook) -> Vec<Values> {
    let is_condition = |name: &str| {
        let mut keys =
            [Kind::Fighter, Kind::Mount].into_iter().flat_map(|kind| book.forms.of(kind).keys());
        keys.any(|key| key.name == name && key.aspect == Aspect::Condition)
    };
    let mut sheets = sheets(table, book.name);
    sheets.iter_mut().for_each(|sheet| sheet.retain(|key, _| !is_condition(key)));
    sheets
}

/// How each of the party stands in the fight on the table, by name.
fn standing(table: &Table) -> Values {
    let (state, exported) =
        (table.fight()["state"].clone(), entries(&table.get("/export.toml").body));
    let party = exported.iter().filter(|entry| id_of(entry).is_some_and(|id| !id.contains('#')));
    let stands = |entry: &Values| {
        let (name, state) = (name_of(entry), &state[name_of(entry)]);
        let is_gone = ["dead", "lost"]
            .iter()
            .any(|gone| state["conditions"].as_array().unwrap().contains(&json!(gone)));
        let spendable =
            Values::from_iter(SPENDABLE.map(|key| (key.to_owned(), state[key].clone())));
        (!is_gone).then(|| (name.to_owned(), json!([spendable, entry.get("unloaded")])))
    };
    party.filter_map(stands).collect()
}

fn fight_it_out(table: &Table, names: &[&String], dice: &mut Stream) {
    let state = table.fight()["state"].clone();
    let sides = state.as_object().unwrap().values().filter_map(|one| one["side"].as_str());
    for side in std::collections::BTreeSet::from_iter(sides).iter().cycle().take(4) {
        table.script(&format!("auto {} quick\nnext", quoted(side)));
    }
    for _ in 0..12 {
        table.script(&pick(dice, &MISHAPS).replace("{}", pick(dice, names).as_str()));
    }
    table.play("end fight");
}

#[test]
fn no_stat_changes_and_nothing_spent_comes_back_without_a_rest() {
    let (mut carried, mut mended) = (0, 0);
    for (book, seed) in destrier_referee::books()
        .into_iter()
        .flat_map(|book| (0..SEEDS).map(move |seed| (book, seed)))
    {
        let (table, dice) = (bare(), &mut Stream::new(seed, 0, book.name));
        let party = random_party(&table, book, dice);
        let (bought, mut expected) = (figures(&table, book), None::<Values>);
        for week in 0..WEEKS {
            let context = format!("{}, seed {seed}, week {week}", book.name);
            if expected
                .as_ref()
                .is_some_and(|left| !left.keys().any(|name| name.starts_with("Hero")))
            {
                break;
            }
            party.draft(&table);
            done(table.post("/build", "change=add-side"));
            done(table.post("/build", "change=enlist&fighter=Knight&side=others"));
            start(&table);
            let began = standing(&table);
            assert_eq!(
                Value::from(began.clone()),
                Value::from(expected.unwrap_or(began.clone())),
                "{context}"
            );

            fight_it_out(&table, &Vec::from_iter(began.keys()), dice);
            record(&table);
            let ended = standing(&table);
            // The finished fight says what a rest should come to, by the same command.
            let (length, word) = pick(dice, &[("night", "overnight"), ("long", "")]);
            for name in ended.keys().filter(|_| dice.below(2) == 0) {
                let kind = if name.starts_with("Hero") { "fighter" } else { "mount" };
                party.change(
                    &table,
                    &format!("change=rest&length={length}&{kind}={}", name.to_lowercase()),
                );
                table.play(&format!("rest {name} {word}"));
            }
            let rested = standing(&table);
            mended += rested.iter().filter(|(name, now)| ended[*name] != **now).count();
            carried += rested.iter().filter(|(name, now)| began[*name] != **now).count();
            assert_eq!(figures(&table, book), bought, "{context}");
            expected = Some(rested);
        }
    }
    assert!(carried > 20 && mended > 20, "{carried} carried, and {mended} mended");
}
