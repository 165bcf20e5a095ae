//! A fight with hidden foes and one without them look alike to a seat, until a foe is revealed.
//!
//! Both get the same results for their rolls. Where the GM does something with a hidden creature in
//! the one, the GM writes a note in the other, since that the GM has done something always shows.

use destrier_dice::Stream;
use serde_json::Value;

use super::secrets::assert_same;
use crate::client::Table;
use crate::example;
use crate::random_fight::{FIGHTERS, encounter, pick};

const SEEDS: u64 = 3;
const COMMANDS: usize = 9;
const LURKERS: [&str; 3] = ["Lurker", "Skulker", "Ann the Sly"];

struct Scene {
    ruleset: &'static str,
    others: &'static [&'static str],
    results: &'static [&'static str],
    /// What a hidden creature can do, or have done to it, and stay hidden.
    unseen: &'static [&'static str],
}

const STABLE: Scene = Scene {
    ruleset: "stable",
    others: &["Cavalier", "Spearman", "Swordsman"],
    results: &["1 failure", "1 success", "2 successes 2 boons"],
    unseen: &[
        "set {} at 1",
        "give {} Disoriented for 1 round",
        "set {} engaged Wolfram",
        "set {} wounds 1",
    ],
};

const DARK_AGES: Scene = Scene {
    ruleset: "dark-ages",
    others: &["Sergeant", "Bandit", "Crossbowman"],
    results: &["fail", "1 success", "2 successes"],
    unseen: &["set {} at 6", "give {} Omen for 1 round", "set {} bashing 1", "set {} prone yes"],
};

/// They come first in the file, so that they shift the number of everyone else. One has a side to
/// itself, and one rides.
fn ambush(scene: &Scene, dice: &mut Stream) -> String {
    let entry = |(name, more): (&str, &str)| {
        let like = pick(dice, scene.others);
        format!("[[fighter]]\nname = {name:?}\nlike = {like:?}\nhidden = true\n{more}\n")
    };
    let more = [
        "side = 'outlaws'\nat = 1",
        "side = 'outlaws'\nat = 2\nrides = 'Shade'\n[[mount]]\nname = 'Shade'\nlike = 'Courser'",
        "side = 'outlaws'",
    ];
    LURKERS.into_iter().zip(more).map(entry).collect()
}

/// Answers every question of the open chain, and notes what is shown while it is the seat's to answer.
fn finish(scene: &Scene, (gm, seat): (&Table, &Table), seen: &mut Vec<String>) {
    loop {
        let fight = gm.fight();
        let (pending, who) = (&fight["pending"], fight["pending"]["who"].as_str().unwrap_or(""));
        let key = format!("{who} {}", pending["check"]);
        let answer = match pending {
            Value::Null => return,
            _ if pending["keypad"]["keys"][0].is_string() => {
                pick(&mut Stream::new(seen.len() as u64, 0, &key), scene.results)
            }
            _ if pending["kind"] == "roll" => "5",
            _ => "roll",
        };
        if LURKERS.contains(&who) {
            let pages = ["/seat", "/api/fight", "/players"].map(|path| seat.get(path).body);
            assert!(pages.iter().all(|page| !page.contains(who)), "{pages:?}");
        } else if pending["check"] != "initiative" {
            look(seat, seen);
        }
        gm.press(&format!("answer {answer}"));
    }
}

fn look(seat: &Table, seen: &mut Vec<String>) {
    let bodies = ["/seat", "/api/fight", "/api/field", "/players"].map(|path| seat.get(path).body);
    seen.extend(bodies.map(|body| unstamped(seat, &body)));
}

/// A revision and a stamp differ from any one fight to any other.
fn unstamped(seat: &Table, body: &str) -> String {
    let body = body.replace(&seat.fight()["revision"].to_string(), "");
    let stamped = body.split("data-stamp=\"");
    stamped.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

fn seen(scene: &Scene, seed: u64, has_ambush: bool) -> Vec<String> {
    let (mut dice, mut seen) = (Stream::new(seed, 0, "play"), Vec::new());
    let (file, ambush) =
        (encounter(scene.ruleset, scene.others, &mut dice), ambush(scene, &mut dice));
    let ambush = if has_ambush { &ambush } else { "" };
    let gm = Table::with(&file.replacen('\n', &format!("\n{ambush}"), 1));
    let (own, seat) = (FIGHTERS[0], gm.seat("Rob", &FIGHTERS[..2]));
    let unseen = |command: &str| gm.play(if has_ambush { command } else { "note nothing" });
    unseen("set Skulker side foes");
    gm.play("note the fight has its file now");
    if seed > 0 {
        super::show(&gm, "party");
        super::show(&gm, "foes");
    }
    gm.press("initiative");
    finish(scene, (&gm, &seat), &mut seen);

    for _ in 0..COMMANDS {
        let (other, lurker) = (pick(&mut dice, &FIGHTERS[2..]), pick(&mut dice, &LURKERS));
        let verb = pick(&mut dice, &["attack", "charge", "move toward"]);
        let play =
            |table: &Table, command: String| table.tap("/play", &[("command", &command)]).body;
        match dice.below(7) {
            0 => {
                gm.press("next");
                finish(scene, (&gm, &seat), &mut seen);
                unseen(&format!("{lurker:?} ready"));
            }
            1 => drop(unseen(&pick(&mut dice, scene.unseen).replace("{}", "Lurker"))),
            2..5 => seen.push(unstamped(&seat, &play(&seat, format!("{own} {verb} {other}")))),
            _ => drop(play(&gm, format!("{other} {verb} {own}"))),
        }
        finish(scene, (&gm, &seat), &mut seen);
        look(&seat, &mut seen);
        for target in [other, lurker] {
            let mut fields = form_urlencoded::Serializer::new(String::new());
            let fields =
                fields.extend_pairs([("who", own), ("target", target), ("place", "1")]).finish();
            let theirs = fields.replace("who=", "own=").replace("target=", "who=");
            for route in ["/panel?", "/plans?", "/tool?verb=attack&", "/map/way?"] {
                let bodies =
                    [&fields, &theirs].map(|fields| seat.get(&format!("{route}{fields}")).body);
                seen.extend(bodies.map(|body| unstamped(&seat, &body)));
            }
        }
        for line in [
            format!("{own} attack {lurker}"),
            format!("{own} move toward Lurkr"),
            format!("{lurker} pass"),
            format!("{own} pass\n  {lurker} attack: fail"),
        ] {
            seen.push(unstamped(&seat, &seat.script(&line).body));
            seen.push(unstamped(&seat, &play(&seat, line)));
        }
    }
    seen.push(seat.get(&format!("/map/marks?who={own}")).body);
    unseen("remove Lurker");
    gm.play("damage Wolf 40\ndamage \"Wolfram the Bold\" 40\ndamage Anna 40\nend fight");
    seen.push(gm.get("/story.md").body.lines().take(5).collect());
    if has_ambush {
        let story = gm.get("/story.md").body;
        assert!(!LURKERS.iter().chain(&["outlaws", "Shade"]).any(|name| story.contains(name)));
    }
    seen
}

fn assert_alike(scene: &Scene) {
    for seed in 0..SEEDS {
        assert_same(seed, &seen(scene, seed, true), &seen(scene, seed, false));
    }
}

#[test]
fn in_the_stable() {
    assert_alike(&STABLE);
}

#[test]
fn in_the_dark_ages() {
    assert_alike(&DARK_AGES);
}

#[test]
fn a_hidden_creature_is_known_to_its_own_side_alone() {
    let gm = Table::with(example("pike-block"));
    let (foe, friend) = (gm.seat("Ann", &["Isaude"]), gm.seat("Bob", &["Sergeant"]));
    gm.play(
        "initiative\nset Crossbowman hidden yes\nCrossbowman aim\nSergeant move toward Crossbowman",
    );
    for path in ["/seat", "/api/fight"] {
        assert!(friend.get(path).body.contains("Crossbowman"), "{path}");
        assert!(!foe.get(path).body.contains("Crossbowman"), "{path}");
    }
    assert!(!friend.get("/players").body.contains("Crossbowman"));
    assert!(foe.get("/seat").body.contains("Sergeant moves."));
    assert_eq!(friend.fight()["state"]["Crossbowman"]["hidden"], true);
}

#[test]
fn a_side_that_is_all_hidden_has_not_lost() {
    let gm = Table::with(example("marta"));
    let seat = gm.seat("Ann", &["Marta"]);
    gm.play("set Spearman hidden yes");
    assert_eq!(seat.fight()["due"][0], "Marta");
    assert!(!seat.get("/seat").body.contains("Victory for"));
}

#[test]
fn an_attack_from_hiding_is_told_and_stays_told() {
    let gm = Table::with(example("pike-block"));
    let seat = gm.seat("Ann", &["Isaude"]);
    gm.play("set Crossbowman hidden yes\nset Crossbowman at 1");
    gm.press("Crossbowman attack Isaude");
    assert!(seat.get("/seat").body.contains("Crossbowman comes out of hiding"));
    gm.press("answer 1 failure");
    assert_eq!(seat.fight()["state"]["Crossbowman"]["hidden"], false);
    gm.play("set Crossbowman hidden yes");
    assert_eq!(seat.fight()["state"]["Crossbowman"], Value::Null);
    assert!(seat.get("/seat").body.contains("Crossbowman shoots at Isaude"));
}

#[test]
fn the_gm_hides_and_reveals_from_the_card() {
    let gm = Table::with(example("marta"));
    let card = || gm.get("/panel?who=Spearman").body;
    assert!(card().contains("hidden+yes") && card().contains(">Hide<"));
    gm.play("set Spearman hidden yes");
    assert!(card().contains("hidden+no") && card().contains(">Reveal<"));
}
