//! Encounter files, catalogues and the commands that edit a fight.

use std::collections::HashSet;
use std::fs;

use destrier_engine::{InputError, SourceText};
use destrier_referee::{Game, MadeHorse, Opening, Saving, books, make_horse, pool_odds, roll_pool};
use destrier_session::{RunOptions, SessionError};
use serde_json::json;

use crate::{example, play, run, seeded, snapshot};

const CLEAN: &str = r#"ruleset = "stable"
[[weapon]]
name = "Hook"
skill = "melee"
damage = "+2"
critical = 3
qualities = ["Reach", "Brace 2"]
[[fighter]]
name = "Zoë"
side = "red"
soak = 3
melee_defence = 1
wound_points = 10
strain_points = 10
skills = { melee = 2 }
weapons = ["Hook"]
"#;

fn load(text: &str) -> Result<Game, InputError> {
    match seeded(1).text(&SourceText::new("fight.toml", text)) {
        Ok(opened) => Ok(opened.game),
        Err(SessionError::Input(error)) => Err(error),
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn a_file_as_people_write_it_reads_like_a_clean_one() {
    let clean = snapshot(&load(CLEAN).unwrap());
    let changes = [
        ("\"stable\"", "\" Stable \""),
        ("[[fighter]]", "[[Fighter]]"),
        ("\"+2\"", "+2"),
        ("critical = 3", "Critical = \"3\""),
        ("soak = 3", "soak = 3.0"),
        (" = ", "\u{a0}=\u{2009}"),
        ("\nsoak", "\n\u{200b}\u{a0} soak"),
        ("\"Brace 2\"", "\"brace  2\""),
        ("melee_defence", "\"Melee Defense\""),
        ("{ melee = 2 }", "{ Melee = \"2\" }"),
        ("[\"Reach\", \"Brace 2\"]", "\"REACH, Brace 2\""),
    ];
    for (from, to) in changes {
        assert_eq!(snapshot(&load(&CLEAN.replace(from, to)).unwrap()), clean, "{to}");
    }
    let as_json =
        load(CLEAN).map(|game| game.encounter().draft(game.fight().entries()).to_json()).unwrap();
    for opening in ["", "// exported\n", "/* exported */ "] {
        assert_eq!(snapshot(&load(&format!("{opening}{as_json}")).unwrap()), clean);
    }
}

#[test]
fn riders_who_name_one_kind_of_mount_get_one_each() {
    let mounts = |more: &str, count: u32| {
        let file = format!(
            "ruleset = 'dark-ages'\n{more}\nfighter = [\n\
             {{ name = 'A', like = 'Knight', side = 'a', rides = 'Destrier' }},\n\
             {{ name = 'B', like = 'Spearman', side = 'b', rides = 'destrier', count = {count} }}]"
        );
        let cards = load(&file)?.fight().cards();
        Ok::<_, InputError>(cards.into_iter().filter_map(|card| card.on).collect::<Vec<_>>())
    };
    let own = "mount = [{ name = 'Destrier', like = 'Courser' }]";
    assert_eq!(mounts("", 1).unwrap(), ["A's Destrier", "B's Destrier"]);
    for more in ["", own] {
        assert_eq!(mounts(more, 2).unwrap(), ["A's Destrier", "B 1's Destrier", "B 2's Destrier"]);
    }
    // Two riders can't share the file's one horse, and the error mustn't blame the catalogue.
    for more in [own, r#"mount = [{ name = "B's Destrier", like = 'Courser' }]"#] {
        assert!(mounts(more, 1).unwrap_err().to_string().starts_with("fight.toml:5"));
    }
}

#[test]
fn a_wrong_file_is_pointed_at_with_what_was_meant() {
    let mistakes = [
        ("soak = 3", "saok = 3", 11, "`soak`"),
        ("Brace 2", "Barce 2", 7, "`Brace`"),
        ("Brace 2", "Brace", 7, "needs a rating"),
        ("[\"Hook\"]", "[\"Hoook\"]", 16, "`Hook`"),
        ("soak = 3", "soak = -3", 11, "from 0 to"),
        ("soak = 3", "soak = 99999999999999999999", 11, "from 0 to"),
        ("\"+2\"", "-2", 5, "with a sign"),
        ("soak = 3\n", "", 8, "needs `soak`"),
        ("side = \"red\"", "side = \"red\"\nrides = \"Zoe\"", 11, "`Zoë`"),
        ("\"Zoë\"", "\"Zo\\u001b[31m\"", 9, "control character"),
        ("\"stable\"", "\"stabel\"", 1, "`stable`"),
        ("\"red\"", "“red”", 10, "straight quotation marks"),
    ];
    for (from, to, line, hint) in mistakes {
        let error = load(&CLEAN.replace(from, to)).err().unwrap();
        assert!(error.line() == Some(line) && error.message.contains(hint), "{to}: {error}");
    }
    let nested = format!("{{\"ruleset\": {}{}}}", "[".repeat(100), "]".repeat(100));
    assert!(load(&nested).err().unwrap().message.contains("nested"));
    assert!(load(" \n# nothing\n").err().unwrap().message.contains("empty"));
}

#[test]
fn the_nearest_catalogue_wins_and_a_saved_fight_carries_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let ogre = |soak| {
        format!(
            "ruleset = \"stable\"\nfighter = [{{ name = \"Ogre\", kind = \"elite\", soak = {soak}, wound_points = 20 }}]"
        )
    };
    fs::create_dir_all(path("data/catalogues")).unwrap();
    fs::write(path("data/catalogues/mine.toml"), ogre(1)).unwrap();
    fs::write(path("near.toml"), ogre(2)).unwrap();
    fs::write(path("far.toml"), CLEAN).unwrap();
    fs::write(path("listing.toml"), format!("catalogues = [\"near.toml\"]\n{CLEAN}")).unwrap();

    let wounds = |opening: Opening, file: &str| {
        let mut game = opening.open(&path(file)).unwrap().game;
        play(&mut game, "add Ogre as Grum side blue at 1\ndamage Grum 5");
        let wounds = game.fight().state()["Grum"]["wounds"].clone();
        play(&mut game, "remove Grum");
        wounds
    };
    let at_home = Opening { home: crate::home_at(&path("data")), ..crate::on_disk() };
    assert_eq!(wounds(at_home.clone(), "far.toml"), 4);
    assert_eq!(
        wounds(Opening { saving: Saving::As(path("saved.jsonl")), ..at_home }, "listing.toml"),
        3
    );
    fs::remove_file(path("near.toml")).unwrap();
    assert_eq!(wounds(crate::on_disk(), "saved.jsonl"), 3);
    assert!(
        load(&fs::read_to_string(path("listing.toml")).unwrap())
            .err()
            .unwrap()
            .message
            .contains("can't be read from here")
    );
}

#[test]
fn new_fights_get_names_of_their_own_inside_the_data_folder() {
    let folder = tempfile::tempdir().unwrap();
    let opening =
        Opening { home: crate::home_at(folder.path()), saving: Saving::Always, seed: None };
    let source = SourceText::new("fight.toml", format!("title = \"../../CON: a fight?\"\n{CLEAN}"));
    let paths = [(); 2].map(|()| opening.text(&source).unwrap().game).map(|mut game| {
        play(&mut game, "next");
        game.path().unwrap().to_owned()
    });
    assert_eq!(
        paths,
        ["con-a-fight-1.jsonl", "con-a-fight-2.jsonl"]
            .map(|name| folder.path().join("fights").join(name))
    );
    assert_eq!(opening.home.recent(9).len(), 2);
}

#[test]
fn the_longer_name_wins_and_a_name_may_be_a_command_word() {
    let mut game = example("marta", 1);
    play(
        &mut game,
        "add Spearman as Spearman 2 side foot at 3\nadd Spearman as Note side foot at 3",
    );
    play(&mut game, "damage spearman 2 9\nNote pass\nnote the GM yawns: loudly");
    let state = game.fight().state();
    assert!(state["Spearman 2"]["wounds"] != 0 && state["Spearman"]["wounds"] == 0);
    assert_eq!(game.accounts().last().unwrap().ledger[0].text, "the GM yawns: loudly");
}

#[test]
fn a_name_may_hold_the_words_of_other_commands() {
    let mut game = example("marta", 1);
    for name in ["Man at Arms", "The Count", "Answer Man", "Export", "Note"] {
        play(&mut game, &format!("add Spearman as {name} side foot at 2"));
        let steps =
            run(&mut game, &format!("{name} check melee easy\n  {name} check: 1 success")).steps;
        assert_eq!((steps[0].checks[0].who.as_str(), steps[0].checks[0].faces.len()), (name, 0));
    }
    play(&mut game, "add Spearman as Late at 1 side foot");
    assert_eq!(game.fight().state()["Late"]["at"], 1);
}

#[test]
fn only_a_broken_catalogue_of_its_own_ruleset_stops_a_fight() {
    let folder = tempfile::tempdir().unwrap();
    let opening = Opening { home: crate::home_at(folder.path()), ..crate::on_disk() };
    fs::write(folder.path().join("settings.json"), "{\"a\": 1}").unwrap();
    fs::write(folder.path().join("other.toml"), "ruleset = \"dark-ages\"\n[[mount").unwrap();
    fs::write(folder.path().join("fight.toml"), CLEAN.replace("soak", "saok")).unwrap();
    assert!(opening.example("marta").is_ok());
    fs::write(folder.path().join("mine.toml"), "ruleset = \"stable\"\n[[mount").unwrap();
    assert!(opening.example("marta").err().unwrap().to_string().contains("mine.toml:2"));
}

#[test]
fn an_imported_namesake_is_found_without_its_brackets() {
    let mut game = load(&CLEAN.replace("Hook", "Hook (Pirate)")).unwrap();
    play(&mut game, "Zoë drop\nZoë draw hook");
    assert_eq!(game.fight().state()["Zoë"]["holds"], "Hook (Pirate)");
}

#[test]
fn the_start_of_a_name_does_only_at_the_prompt() {
    let mut game = example("marta", 1);
    assert!(run(&mut game, "ma move toward sp").error.is_some());
    let steps = game
        .run(
            &SourceText::new("", "ma move toward sp"),
            RunOptions { loose: true, ..RunOptions::default() },
        )
        .steps;
    assert_eq!(steps[0].command, "Marta move toward Spearman");
}

#[test]
fn set_takes_a_whole_key_or_one_part_of_it() {
    let mut game = load(CLEAN).unwrap();
    play(
        &mut game,
        "set Zoë riding 3\nset Zoë skills.lore 1\nset Zoë prone yes\nset Zoë weapons Sabre, Hook\nset Zoë name Zed",
    );
    let (_, zed) = game.fight().entries().pop().unwrap();
    assert_eq!(zed["skills"], json!({ "melee": 2, "riding": 3, "lore": 1 }));
    assert_eq!(
        (&zed["weapons"], &zed["conditions"]),
        (&json!(["Sabre", "Hook"]), &json!(["prone"]))
    );
}

#[test]
fn a_fight_past_the_limit_is_refused() {
    let levy = |count| {
        format!(
            "ruleset = \"dark-ages\"\nfighter = [{{ name = \"Levy\", like = \"Levy\", side = \"a\", rides = \"Rouncey\", count = {count} }}]"
        )
    };
    assert_eq!(load(&levy(20)).unwrap().fight().state().len(), 40);
    assert!(load(&levy(501)).err().unwrap().message.contains("at most"));
}

#[test]
fn a_small_file_cannot_take_much_memory() {
    let many_values = format!("ruleset = \"stable\"\nx = [{}]", "{a=1},".repeat(300_000));
    assert!(load(&many_values).err().unwrap().message.contains("limit"));

    let heavy =
        CLEAN.replace("critical = 3", &format!("critical = 3\nnotes = \"{}\"", "x".repeat(9_999)));
    let heavy = heavy.replace("[\"Hook\"]", &format!("[{}]", "\"Hook\",".repeat(30)));
    let copies =
        (0..900).map(|n| format!("[[fighter]]\nname = \"F{n}\"\nlike = \"Zoë\"\nside = \"b\"\n"));
    assert!(
        load(&(heavy + &copies.collect::<String>()))
            .err()
            .unwrap()
            .message
            .contains("at most 96 MB")
    );
}

#[test]
fn a_made_up_horse_pastes_into_any_ruleset() {
    for (seed, book) in (0..10).flat_map(|seed| books().into_iter().map(move |book| (seed, book))) {
        for ruleset in [None, Some(book)] {
            let horse = make_horse(seed, ruleset).unwrap();
            let game = load(&format!("{}\n{}", book.examples[0].text, horse.toml)).unwrap();
            let card = game
                .fight()
                .cards()
                .into_iter()
                .find(|card| card.name == horse.json["name"])
                .unwrap();
            assert!(
                card.details
                    .notes
                    .iter()
                    .any(|note| note.contains(horse.json["character"].as_str().unwrap()))
            );
            let temper = card.details.traits.last().unwrap();
            assert_eq!(temper.name, destrier_horses::Horse::made_up(seed).temper_trait);
            assert_eq!(temper.standing, destrier_engine::view::Standing::Applied);
            assert_eq!(game.fight().not_applied(), []);
        }
    }
}

#[test]
fn horses_of_one_breed_differ_in_their_figures() {
    for book in books() {
        let horses = (0..60).map(|seed| make_horse(seed, Some(book)).unwrap());
        let coursers = horses.filter(|horse| horse.json["breed"] == "Courser");
        let figures = |horse: MadeHorse| {
            horse.toml.lines().filter(|line| !line.contains('"')).collect::<String>()
        };
        assert!(coursers.map(figures).collect::<HashSet<_>>().len() > 1, "{}", book.name);
    }
}

#[test]
fn a_pool_is_known_by_its_notation() {
    assert_eq!(pool_odds("1g", true, destrier_files::NATIVE).unwrap().json["success"], "1/2");
    assert_eq!(
        pool_odds("1d10 diff 8", true, destrier_files::NATIVE).unwrap().json["botch"],
        "1/10"
    );
    assert_eq!(roll_pool("100d10", 1).unwrap().faces.len(), 100);
    assert!(
        pool_odds("101d10", false, destrier_files::NATIVE)
            .unwrap_err()
            .message
            .contains("at most 100")
    );
}
