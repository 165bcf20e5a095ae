//! Two fights that differ only in secret figures look alike to a seat, however they are played.
//!
//! Both get the same results for their rolls. What a roll reveals at a real table isn't varied: the
//! dice that a defence adds to a player's pool, the harm that a player takes, and the order of play.

use destrier_dice::Stream;
use serde_json::Value;

use crate::client::Table;
use crate::example;
use crate::random_fight::{FIGHTERS, MOUNTS, encounter, pick};

const SEEDS: u64 = 3;
const COMMANDS: usize = 12;

struct Scene {
    fight: fn(&mut Stream) -> String,
    /// The seat's fighters. The first does its fighting, and may look at plans against the others.
    own: &'static [&'static str],
    secret: &'static [&'static str],
    mounts: &'static [&'static str],
    /// Each key of a fighter whose figures are secret, with the values that it may have.
    secrets: &'static [(&'static str, &'static [&'static str])],
    of_mounts: &'static [(&'static str, &'static [&'static str])],
    results: &'static [&'static str],
}

const STABLE: Scene = Scene {
    fight: |_| example("pike-block").to_owned(),
    own: &["Isaude"],
    secret: &["Sergeant", "Crossbowman", "Corin"],
    mounts: &["Sorrel"],
    secrets: &[
        ("wound_points", &["70", "85", "99"]),
        ("wounds", &["0", "3", "9"]),
        ("soak", &["0", "1", "2"]),
        ("agility", &["2", "3", "5"]),
        ("cunning", &["1", "4"]),
        ("skills", &["melee 1, riding 2", "melee 4, ranged 3, riding 2"]),
        ("talents", &["Secret Handshake", "Unheard Of"]),
        ("notes", &["a traitor", "the heir"]),
        ("order", &["hold", "keep distance"]),
    ],
    of_mounts: &[("wound_points", &["70", "90"]), ("soak", &["0", "2"]), ("agility", &["2", "4"])],
    results: &["1 failure", "1 success", "2 successes 2 boons", "1 success 2 banes"],
};

const DARK_AGES: Scene = Scene {
    fight: |_| example("night-ambush").to_owned(),
    own: &["Radu"],
    secret: &["Hamon", "Guard 1", "Ilinca"],
    mounts: &["Ferrant"],
    secrets: &[
        ("strength", &["3", "5"]),
        ("stamina", &["3", "5"]),
        ("armour", &["2", "4"]),
        ("willpower", &["2", "7"]),
        ("talents", &["Shapeshifter", "Second Sight"]),
        ("health", &["0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0", "0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1"]),
        ("order", &["hold", "keep distance"]),
    ],
    of_mounts: &[("stamina", &["3", "6"]), ("trample", &["4", "7"])],
    results: &["fail", "1 success", "2 successes"],
};

const RANDOM_STABLE: Scene = Scene {
    fight: |dice| encounter("stable", &["Cavalier", "Sergeant", "Spearman", "Swordsman"], dice),
    own: FIGHTERS.split_at(2).0,
    secret: FIGHTERS.split_at(2).1,
    mounts: MOUNTS.split_at(1).1,
    ..STABLE
};

const RANDOM_DARK_AGES: Scene = Scene {
    fight: |dice| encounter("dark-ages", &["Sergeant", "Bandit", "Crossbowman"], dice),
    secrets: DARK_AGES.secrets,
    of_mounts: DARK_AGES.of_mounts,
    results: DARK_AGES.results,
    ..RANDOM_STABLE
};

/// Two weapons that are never drawn, each with a quality that has no definition.
const UNDRAWN: &str = "
[[weapon]]
name = 'Stiletto'
like = 'Dagger'
qualities = ['Wyvern Venom 3']
[[weapon]]
name = 'Bodkin'
like = 'Dagger'
qualities = ['Cursed']
";

/// Gives each of the others its secrets, as `secret` picks them.
fn keep_secrets(gm: &Table, scene: &Scene, secret: &mut Stream) {
    for (names, keys) in [(scene.secret, scene.secrets), (scene.mounts, scene.of_mounts)] {
        for (name, (key, values)) in
            names.iter().flat_map(|name| keys.iter().map(move |key| (name, key)))
        {
            gm.play(&format!("set {name:?} {key} {}", pick(secret, values)));
        }
    }
    for name in scene.secret {
        let held = gm.fight()["state"][name]["holds"].as_str().unwrap().to_owned();
        let undrawn = pick(secret, &["Stiletto", "Bodkin", "Dagger"]);
        let given = format!(r#"[{{ name = "Oiled", weapon = "{undrawn}" }}]"#);
        gm.play(&format!("set {name:?} weapons {held}, {undrawn}\nset {name:?} given {given}"));
    }
}

/// All that the seat and the players' view are sent, as one fight is played.
fn seen(scene: &Scene, seed: u64, secrets: &str) -> Vec<String> {
    let (mut dice, mut seen) = (Stream::new(seed, 0, "play"), Vec::new());
    let gm = Table::with(&((scene.fight)(&mut dice) + UNDRAWN));
    keep_secrets(&gm, scene, &mut Stream::new(seed, 0, secrets));
    gm.play(&format!("note {secrets}"));
    let seat = gm.seat("Ann", scene.own);
    for _ in 0..COMMANDS {
        let (other, own) = (pick(&mut dice, scene.secret), scene.own[0]);
        let verb = pick(&mut dice, &["attack", "charge", "charge", "move toward"]);
        match dice.below(5) {
            0 => drop(gm.press("next")),
            1 | 2 => {
                seen.push(seat.tap("/play", &[("command", &format!("{own} {verb} {other}"))]).body)
            }
            _ => drop(gm.tap("/play", &[("command", &format!("{other} {verb} {own}"))])),
        }
        loop {
            seen.extend(["/seat", "/api/fight", "/players"].map(|path| seat.get(path).body));
            let fight = gm.fight();
            let answer = match &fight["pending"] {
                Value::Null => break,
                pending if pending["keypad"]["keys"][0].is_string() => {
                    pick(&mut dice, scene.results)
                }
                _ => "roll",
            };
            if fight["waiting_for"][0]["seat"] == "Ann" {
                seen.push(seat.tap("/play/answer", &[("answer", answer)]).body);
            } else {
                gm.press(&format!("answer {answer}"));
            }
        }
        let fields = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("who", own), ("target", other)])
            .finish();
        let theirs = fields.replace("who=", "own=").replace("target=", "who=");
        for route in
            ["/panel?", "/plans?", "/tool?verb=attack&", "/tool?verb=draw&", "/tool?verb=check&"]
        {
            seen.extend(
                [&fields, &theirs].map(|fields| seat.get(&format!("{route}{fields}")).body),
            );
        }
        for friend in &scene.own[1..] {
            seen.push(seat.get(&format!("/plans?who={own}&target={friend}")).body);
        }
        for script in [
            format!("{other} draw x"),
            format!("{own} draw Stiletto"),
            format!("{own} use Shapeshifter"),
            format!("{own} attack {other}\n  {own} x: yes"),
        ] {
            seen.push(seat.script(&script).body);
        }
    }
    seen.push(gm.get("/story.md").body);
    seen
}

/// Shows where two runs of pages first differ, if they do.
pub fn assert_same(seed: u64, one: &[String], other: &[String]) {
    for (one, other) in one.iter().zip(other) {
        let same = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
        let around =
            |text: &str| text.chars().skip(same.saturating_sub(200)).take(400).collect::<String>();
        assert!(one == other, "seed {seed}:\n{}\n{}", around(one), around(other));
    }
    assert_eq!(one.len(), other.len());
}

fn assert_alike(scene: &Scene) {
    let mut has_rolled = false;
    for seed in 0..SEEDS {
        let [one, other] = ["a feint", "an ambush"].map(|secrets| seen(scene, seed, secrets));
        assert_same(seed, &one, &other);
        has_rolled |= one.iter().any(|page| page.contains("by Ann"));
    }
    assert!(has_rolled, "the seat never made a roll");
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
fn in_the_stable_with_random_casts() {
    assert_alike(&RANDOM_STABLE);
}

#[test]
fn in_the_dark_ages_with_random_casts() {
    assert_alike(&RANDOM_DARK_AGES);
}

#[test]
fn a_seat_hears_only_of_its_own_traits_that_do_nothing() {
    let cast = encounter("stable", &["Swordsman"], &mut Stream::new(0, 0, ""));
    let gm = Table::with(&(cast + UNDRAWN));
    let seat = gm.seat("Rob", &["Wolfram", "Ann"]);
    gm.play("set Wolf weapons Sword, Stiletto, Bodkin\nset Ann weapons Sword, Bodkin");
    let plans = seat.get("/plans?who=Wolfram&target=Ann").body;
    assert!(plans.contains("Cursed (Bodkin)") && !plans.contains("Stiletto"), "{plans}");
}

#[test]
fn the_same_secrets_do_show_to_the_gm() {
    let gm = Table::with(example("pike-block"));
    let seat = gm.seat("Ann", &["Isaude"]);
    gm.play("set Sergeant notes a traitor\nset Sergeant wound_points 77\nSergeant aim");
    for secret in ["a traitor", "77", "Aim", "braced"] {
        let is_on_his_card = |viewer: &Table| {
            let page = viewer.get("/panel?who=Sergeant").body;
            let card = page.split_once("<article").unwrap().1;
            card.split_once("</article>").unwrap().0.contains(secret)
        };
        assert!(is_on_his_card(&gm) && !is_on_his_card(&seat), "{secret}");
    }
}

#[test]
fn a_seat_has_odds_once_all_that_they_rest_on_is_shown() {
    let gm = Table::with(example("marta"));
    let seat = gm.seat("Ann", &["Marta"]);
    let panel = || seat.get("/panel?who=Marta&target=Spearman").body;
    assert!(panel().contains("Charge with Sabre") && !panel().contains("to hit"));
    super::show(&gm, "foot");
    assert!(panel().contains("to hit"));
    gm.play("set Ember resting yes");
    assert!(panel().contains("charge.rest") && !panel().contains("Do it anyway"));
}

#[test]
fn a_secret_attackers_damage_is_not_a_difficulty_in_the_players_view() {
    let [one, other] = [3, 5].map(|damage| {
        let gm = Table::with(example("night-ambush"));
        super::show(&gm, "escort");
        let soak = damage - 1;
        gm.play(&format!(
            "Radu charge Hamon\n  Radu attack: 1 success\n  Radu damage: {damage} successes\n  Hamon soak: {soak} successes\n  Hamon seat: 1 success"
        ));
        super::view(&gm)
    });
    assert!(one.contains("Hamon keeps the saddle"));
    assert_eq!(one, other);
}

#[test]
fn a_thrown_rider_still_has_his_horse() {
    let gm = Table::with(example("marta"));
    let seat = gm.seat("Ann", &["Marta"]);
    gm.play("Marta dismount");
    assert!(seat.fight()["state"]["Ember"]["wounds"].is_number());
    assert!(seat.fight()["state"]["Spearman"]["wounds"].is_null());
    super::show(&gm, "riders");
    assert_eq!(super::view(&gm).matches("Wounds").count(), 2);
    gm.play("set Spearman at 0\nforce Spearman mount Ember");
    assert!(seat.fight()["state"]["Ember"]["wounds"].is_null());
}

#[test]
fn the_story_has_the_cast_and_the_winner_and_none_of_the_gms_notes() {
    let gm = Table::with(example("marta"));
    gm.play("note he is a spy\nMarta charge Spearman\ndamage Spearman 40\nend fight");
    let [story, ledger] = ["/story.md", "/log.md"].map(|path| gm.get(path).body);
    for told in ["**foot**: Spearman (out)", "Marta charges Spearman", "Victory for riders"] {
        assert!(story.contains(told) && ledger.contains(told), "{told}: {story}");
    }
    for secret in ["spy", "soak"] {
        assert!(!story.contains(secret) && ledger.contains(secret), "{secret}");
    }
}
