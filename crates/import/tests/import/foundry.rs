//! Foundry actors, in their older and newer layouts.

use serde_json::json;

use super::*;

fn changed(actor: &str, change: impl FnOnce(&mut Value)) -> Import {
    let mut actor = serde_json::from_str(actor).unwrap();
    change(&mut actor);
    read(actor.to_string())
}

#[test]
fn a_character_has_the_soak_and_defence_of_play() {
    let actor = read(GENESYS_ACTOR);
    assert_has(
        &actor,
        json!({
            "name": "Hedda", "kind": "hero", "soak": 5, "melee_defence": 2, "ranged_defence": 1,
            "wound_points": 16, "strain_points": 13, "armour_encumbrance": 4, "wounds": null,
            "skills": {"melee light": 2, "melee": 2}, "weapons": ["Hanger", "Hex Rod"],
        }),
    );
    assert_has(
        &actor,
        json!({"name": "Hanger", "uses": "melee light", "damage": "+2", "qualities": ["Knockdown"]}),
    );
    assert_has(
        &actor,
        json!({"name": "Hex Rod", "skill": "ranged", "uses": "hexing", "damage": 5}),
    );
}

#[test]
fn a_minion_group_stores_its_totals() {
    let actor = changed(GENESYS_ACTOR, |actor| {
        actor["type"] = json!("minion");
        actor["system"]["soak"] = json!(2);
        actor["system"]["groupSize"] = json!(4);
        actor["system"]["wounds"] = json!({"threshold": 5});
    });
    assert_has(
        &actor,
        json!({
            "name": "Hedda", "kind": "minion", "count": 4, "soak": 2, "wound_points": 5,
            "skills": ["melee light", "charm", "melee"],
        }),
    );
}

#[test]
fn a_vampire_counts_each_bonus_once() {
    let actor = read(DARKNESS_ACTOR);
    assert_eq!(actor.book.name, "dark-ages");
    assert_has(
        &actor,
        json!({
            "name": "Brother Odo", "kind": "vampire", "strength": 3, "dexterity": 3, "willpower": 7,
            "armour": {"bashing": 4, "lethal": 4, "aggravated": 1}, "fortitude": 1, "potence": 2, "specialties": {"archery": "Mounted"},
            "abilities": {"athletics": 1, "melee": 3, "archery": 2, "ride": 2, "dodge": 1},
            "weapons": ["Dart", "Bite"],
        }),
    );
    assert_has(
        &actor,
        json!({"name": "Dart", "ability": "archery", "uses": "athletics", "damage": 3, "range": 15}),
    );
}

#[test]
fn the_newer_layouts_give_the_same_vampire() {
    let abilities = json!({
        "athletics": {"value": 1}, "melee": {"value": 3}, "archery": {"value": 2, "speciality": "Mounted"},
    });
    let flat = changed(DARKNESS_ACTOR, |actor| actor["system"]["abilities"] = abilities.clone());
    let items = changed(DARKNESS_ACTOR, |actor| {
        actor["type"] = json!("PC");
        actor["system"]["settings"] = json!({"splat": "vampire"});
        actor["system"]["abilities"] = json!([]);
        actor["system"]["advantages"] = json!([]);
        let items = actor["items"].as_array_mut().unwrap();
        for (id, mut system) in abilities.as_object().unwrap().clone() {
            system["id"] = json!(id);
            items.push(json!({"name": "In another language", "type": "Ability", "system": system}));
        }
        items.push(json!({"name": "Willpower", "type": "Advantage", "system": {"permanent": 7}}));
    });
    assert_eq!(flat.to_json(), read(DARKNESS_ACTOR).to_json());
    assert_eq!(items.to_json(), read(DARKNESS_ACTOR).to_json());
}

#[test]
fn a_creature_becomes_a_horse() {
    let horse = read_with(DARKNESS_ACTOR, &Options { all_mounts: true, ..Options::default() });
    assert_has(
        &horse,
        json!({
            "name": "Brother Odo", "stamina": 3, "bite": 4, "trample": 5,
            "assumed": ["kind", "control", "move", "trained", "trample", "health"],
        }),
    );
    assert_skipped(&horse, "Brother Odo", "Dart");
}

#[test]
fn a_pack_has_an_actor_on_each_line() {
    let pack = read(format!(
        "{GENESYS_ACTOR}\n{}",
        r#"{"name": "Cart", "type": "vehicle", "system": {}}"#
    ));
    assert_eq!(pack.creatures.len(), 1);
    assert_skipped(&pack, "Cart", "isn't a character");
}

#[test]
fn a_talent_counts_once_for_each_rank() {
    let actor =
        changed(GENESYS_ACTOR, |actor| actor["items"][0]["system"]["scalesWithRank"] = json!("no"));
    assert_has(&actor, json!({"name": "Hedda", "wound_points": 16}));
}

#[test]
fn translated_and_suffixed_names_count() {
    let vampire = read(DARKNESS_ACTOR).to_json();
    for names in [
        ["Reiten", "Stärke", "Seelenstärke"],
        ["Equitación", "Potence (clan)", "Force d'âme"],
        ["wod.abilities.ride", "Potência", "FORTITUDE 1"],
    ] {
        let pairs = ["Ride", "Potence", "Fortitude"].into_iter().zip(names);
        let actor = pairs
            .fold(DARKNESS_ACTOR.to_owned(), |actor, (ours, theirs)| actor.replace(ours, theirs));
        for key in ["abilities", "potence", "fortitude", "strength", "armour"] {
            assert_eq!(
                read(&actor).to_json()["creatures"][0][key],
                vampire["creatures"][0][key],
                "{names:?}"
            );
        }
    }
    let actor = read(GENESYS_ACTOR.replace("Melee (Light)", "Cuerpo a cuerpo (Ligeras)"));
    assert_has(&actor, json!({"name": "Hedda", "skills": {"melee ligeras": 2, "melee": 2}}));
    assert_has(&actor, json!({"name": "Hanger", "skill": "melee", "uses": "melee ligeras"}));
}

#[test]
fn every_bonus_counts_or_is_reported() {
    let actor = changed(DARKNESS_ACTOR, |actor| {
        let bonus = |kind, to, value| json!({"type": kind, "settingtype": to, "value": value, "isactive": true});
        actor["items"][6]["system"]["bonuslist"] = json!([
            bonus("ability_buff", "wod.abilities.melee", 2),
            bonus("attribute_fixed_value", "strength", 7),
            bonus("attribute_dice_buff", "wits", 1),
        ]);
        actor["system"]["settings"] = json!({"soak": {"lethal": {"bonus": 3}}});
        actor["system"]["abilities"]["skill"]["animalken"] = json!({"value": 1});
        actor["items"][9]["system"]["attack"]["accuracy"] = json!(2);
    });
    assert_has(
        &actor,
        json!({
            "name": "Brother Odo", "strength": 7, "armour": {"bashing": 4, "lethal": 7, "aggravated": 1},
            "abilities": {"athletics": 1, "melee": 5, "archery": 2, "animal ken": 1, "ride": 2, "dodge": 1},
        }),
    );
    assert_has(&actor, json!({"name": "Dart", "accuracy": 2}));
    assert_skipped(&actor, "Brother Odo", "attribute dice buff wits +1");
}

#[test]
fn a_star_wars_actor_has_the_effects_of_its_items() {
    let actor = read(STAR_WARS_ACTOR);
    assert_has(
        &actor,
        json!({
            "name": "Ketta", "kind": "hero", "brawn": 3, "soak": 5, "wound_points": 13, "strain_points": 12,
            "melee_defence": 1, "armour_encumbrance": 4, "weapons": ["Knife", "Long Gun"],
            "skills": {"melee light": 2, "ranged heavy": 2, "melee": 2, "ranged": 2},
        }),
    );
    assert_has(
        &actor,
        json!({"name": "Knife", "damage": "+2", "qualities": ["Pierce 2", "Superior"]}),
    );
    assert_has(
        &actor,
        json!({"name": "Long Gun", "damage": 7, "range": "long", "qualities": ["Prepare 1"]}),
    );
    assert_eq!(read(STAR_WARS_ACTOR.replace("\"system\"", "\"data\"")).to_json(), actor.to_json());

    let minions = changed(STAR_WARS_ACTOR, |actor| {
        actor["type"] = json!("minion");
        actor["system"]["unit_wounds"] = json!({"value": 5});
        actor["system"]["quantity"] = json!({"value": 2, "max": 3});
    });
    assert_has(
        &minions,
        json!({"name": "Ketta", "count": 3, "wound_points": 5, "skills": ["melee light", "melee"]}),
    );
}

#[test]
fn a_talents_ranks_are_summed_over_its_items_and_trees() {
    let actor = changed(STAR_WARS_ACTOR, |actor| {
        let parry = |learned| json!({"name": "Parry", "isRanked": true, "islearned": learned});
        let tree = json!({"talents": {"a": parry(true), "b": parry(true), "c": parry(false)}});
        actor["items"].as_array_mut().unwrap().extend([
            json!({"name": "Parry", "type": "talent", "system": {"ranks": {"ranked": true, "current": 1}}}),
            json!({"name": "Duellist", "type": "specialization", "system": tree}),
        ]);
    });
    assert_has(&actor, json!({"name": "Ketta", "talents": [{"name": "Parry 3"}]}));
}

#[test]
fn a_vampire_brings_his_generation_and_celerity() {
    let actor = changed(DARKNESS_ACTOR, |actor| {
        actor["system"]["generation"] = json!(10);
        actor["system"]["generationmod"] = json!(2);
        let power = json!({"type": "wod.types.discipline", "value": 2});
        actor["items"]
            .as_array_mut()
            .unwrap()
            .push(json!({"name": "Celerity", "type": "Power", "system": power}));
    });
    assert_has(&actor, json!({"name": "Brother Odo", "generation": 8, "celerity": 2}));
}

#[test]
fn a_quality_that_comes_again_adds_to_its_rating() {
    let actor = changed(STAR_WARS_ACTOR, |actor| {
        let pierce = json!({"name": "Pierce", "system": {"rank": 1, "active": true}});
        let tip = json!({"system": {"itemmodifier": [pierce, pierce]}});
        actor["items"][4]["system"]["itemattachment"] = json!([tip]);
    });
    assert_has(&actor, json!({"name": "Knife", "qualities": ["Pierce 4", "Superior"]}));
}

#[test]
fn the_qualities_of_a_shield_and_of_armour_count() {
    let with_shield = |kind: &str, state: &str| {
        changed(GENESYS_ACTOR, |actor| {
            let rated = |name| json!({"name": name, "rating": 1, "isRated": true});
            actor["type"] = json!(kind);
            // An effect already counts this one.
            actor["items"][6]["system"]["qualities"] = json!([rated("Defensive")]);
            actor["items"][3]["system"]["qualities"] = json!([{"name": "Reinforced"}]);
            actor["items"].as_array_mut().unwrap().push(json!({
                "name": "Targe", "type": "weapon",
                "system": {"state": state, "baseDamage": 0, "qualities": [rated("Defensive"), rated("Deflection")]},
            }));
        })
    };
    let defences =
        |melee, ranged| json!({"name": "Hedda", "melee_defence": melee, "ranged_defence": ranged});
    assert_has(&with_shield("character", "equipped"), defences(3, 2));
    assert_has(&with_shield("character", "carried"), defences(2, 1));
    assert_has(&with_shield("nemesis", "equipped"), defences(1, 1));
    assert_has(
        &with_shield("character", "carried"),
        json!({"name": "Hedda", "talents": [{"name": "Reinforced"}, {"name": "Hardy 2"}]}),
    );
}

#[test]
fn a_minions_fixed_rank_is_reported() {
    let minions = changed(STAR_WARS_ACTOR, |actor| actor["type"] = json!("minion"));
    assert_skipped(&minions, "Ketta", "`Ranged: Heavy` is left out");
}
