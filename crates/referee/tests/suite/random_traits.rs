//! Examples whose creatures have random traits, built in and made up, under random options and
//! on random ground, with some of them hidden.

use std::sync::Arc;

use destrier_engine::forms::{Key, Kind, Shape, Values, values};
use destrier_engine::traits::Whom;
use destrier_engine::{Rulebook, SourceText};
use destrier_referee::{Game, examples};
use serde_json::{Value, json};

use crate::random_player::RandomPlayer;
use crate::{example, random_field, seeded};

const MADE_UP: [&str; 6] = ["Knack", "Old Habit", "Hex", "Sixth Sense", "Omen", "Second Skin"];

/// About half of the seeds leave the example as it is.
pub fn encounter(name: &str, seed: u64) -> Arc<SourceText> {
    let (book, plain) = examples().find(|(_, example)| example.name == name).unwrap();
    if (seed + seed / 100).is_multiple_of(2) {
        return SourceText::new(name, plain.text);
    }
    let (game, player) = (example(name, seed), &mut RandomPlayer::new(seed));
    let mut draft = game.encounter().standalone_draft(game.fight().entries());
    for (kind, entry) in draft.entries.iter_mut().filter(|(kind, _)| !kind.is_rule()) {
        let built_in = game.encounter().catalogue.traits_for(*kind);
        let key = book
            .forms
            .of(*kind)
            .keys()
            .find(|key| ["qualities", "traits", "talents"].contains(&key.name));
        let list = entry.entry(key.unwrap().name).or_insert(json!([])).as_array_mut().unwrap();
        for names in [&built_in[..], &built_in, &MADE_UP] {
            let name = player.pick(names);
            // Those with effects take any rank, but a mounted quality may want one or take none.
            let spellings = [format!("{name} {}", 1 + player.0.below(2)), name.to_owned()];
            list.extend(
                spellings
                    .into_iter()
                    .map(Value::from)
                    .find(|held| key.unwrap().check(&json!([held])).is_ok()),
            );
        }
        entry.extend(kind.is_creature().then(|| ("counters".to_owned(), json!({ "luck": 2 }))));
    }
    draft.entries.extend(MADE_UP.map(|name| (Kind::Trait, definition(book, name, player))));
    for key in book.forms.options().keys() {
        let value = match key.shape {
            Shape::Flag => json!(player.one_in(2)),
            Shape::Word(words) => json!(player.pick(words)),
            _ => continue,
        };
        draft.options.insert(key.name.to_owned(), value);
    }
    random_field::zone_ground(&mut draft, &game.fight().map(), &MADE_UP, player);
    random_field::plane_ground(&mut draft, &MADE_UP, player);
    random_field::ambush(&mut draft, player);
    let text = draft.to_toml();
    println!("{text}");
    SourceText::new(name, text)
}

pub fn game(name: &str, seed: u64) -> Game {
    seeded(seed).text(&encounter(name, seed)).unwrap().game
}

/// Most random effects are refused, and are drawn again.
fn definition(book: &Rulebook, name: &str, player: &mut RandomPlayer) -> Values {
    let key = book.forms.of(Kind::Trait).key("effects").unwrap();
    let drawn = std::iter::repeat_with(|| {
        let keys =
            book.traits.effect.iter().filter_map(|key| Some((key.name, part(book, key, player)?)));
        Value::from(values(keys))
    });
    let is_sound = |effect: &Value| key.check(&json!([effect])).is_ok();
    let mut effects: Vec<_> = drawn.filter(is_sound).take(3).collect();
    effects.extend(std::iter::repeat_with(|| aimed(book, player)).find(is_sound));
    values([("name", name.into()), ("effects", effects.into())])
}

/// A `use` with a target, in the words of any ruleset. Its parts would seldom come together by lot.
fn aimed(book: &Rulebook, player: &mut RandomPlayer) -> Value {
    let skills = ["riding", "melee", "wits+ride", "willpower"];
    let mut effect = values([
        ("use", json!(player.pick(book.traits.efforts))),
        ("target", json!(player.pick(Whom::WORDS))),
        ("causes", json!(player.pick(book.traits.outcomes))),
    ]);
    let others = [
        ("within", player.pick(&["long", "short", "60 yards"])),
        ("roll", player.pick(&skills)),
        ("resisted", player.pick(&skills)),
        ("inflicts", player.pick(&MADE_UP)),
    ];
    let others = others.into_iter().filter(|_| !player.one_in(3));
    effect.extend(others.map(|(key, value)| (key.to_owned(), json!(value))));
    effect.into()
}

fn part(book: &Rulebook, key: &Key, player: &mut RandomPlayer) -> Option<Value> {
    let words = book.traits;
    player.one_in(if ["on", "change"].contains(&key.name) { 1 } else { 4 }).then_some(())?;
    Some(match (key.name, key.shape) {
        ("on", _) if player.one_in(3) => return None,
        ("on", _) => json!(
            player.pick(&[words.rolls, &["any", "attack", "attack", "hit", "melee"]].concat())
        ),
        ("when", _) => {
            json!(format!("{}{}", player.pick(&["", "not "]), player.pick(words.circumstances)))
        }
        ("change", _) if player.one_in(8) => return None,
        ("change", _) if player.one_in(4) => {
            json!(format!(
                "{}N {}",
                player.pick(&["+", "-"]),
                player.0.pick(words.quantities)?.word()
            ))
        }
        ("change", _) => json!(player.pick(words.suggestions)),
        ("gives" | "inflicts", _) => json!(player.pick(&MADE_UP)),
        ("lasts", _) => {
            json!(player.pick(&["N rounds", "2 turns", "next turn", "next check", "until taken"]))
        }
        ("cost", _) => json!(format!("1 {}", player.pick(&[words.resources, &["luck"]].concat()))),
        ("times", _) => json!("N"),
        ("causes", _) => json!(player.pick(words.outcomes)),
        ("from_rank", _) => json!(2),
        ("name" | "target" | "within" | "roll" | "difficulty" | "resisted", _) => return None,
        ("limit", _) => json!(player.pick(&["1 a round", "N a fight"])),
        (_, Shape::Word(all) | Shape::Words(all)) => json!(player.pick(all)),
        _ => json!(true),
    })
}
