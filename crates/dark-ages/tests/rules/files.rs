use crate::*;
use destrier_encounter::{Catalogue, Draft};
use destrier_engine::Rules;
use destrier_engine::forms::Kind;

fn error(from: &str, to: &str) -> String {
    Table::load(&CAST.replace(from, to)).err().unwrap().to_string()
}

#[test]
fn the_starter_and_every_example_load_and_take_their_opening() {
    assert_eq!(Table::new(Fight::BOOK.starter).state("Footman 2")["holds"], "Boar Spear");
    for example in Fight::BOOK.examples {
        let owed = Table::new(example.text).owed(example.opening).check.check;
        assert!(["attack", "control", "spur"].contains(&owed.as_str()), "{owed}");
    }
}

#[test]
fn every_catalogue_entry_can_join_a_fight() {
    let (catalogue, mut table) = (Catalogue::embedded(Fight::BOOK).unwrap(), table());
    for weapon in catalogue.entries(Kind::Weapon).map(|entry| entry.name()) {
        assert_eq!(
            table.play(&format!("set Footman weapons {weapon}")).state("Footman")["holds"],
            weapon
        );
    }
    for mount in catalogue.entries(Kind::Mount).map(|entry| entry.name()) {
        assert_eq!(table.play(&format!("add {mount} at 9")).state(mount)["at"], 9);
    }
    for fighter in catalogue.entries(Kind::Fighter).map(|entry| entry.name()) {
        table.play(&format!("add {fighter} side levy at 9 riding Courser count 2"));
        assert!(table.state(&format!("{fighter} 2"))["rides"].is_string());
    }
}

#[test]
fn nonsense_in_a_file_is_named() {
    assert!(error("rides = \"Fury\"", "rides = \"Bayard\"").contains("two riders"));
    assert!(error("rides = \"Fury\"", "rides = \"Footman\"").contains("only a mount"));
    assert!(error("rides = \"Fury\"", "holds = \"Axe\"").contains("isn't among"));
    assert!(error("{ archery = 3 }", "[\"archery\"]").contains("needs a rating for each"));
    let rangeless = "weapon = [{ name = 'Spear', ability = 'archery', damage = 2 }]\nmount = [";
    assert!(error("mount = [", rangeless).contains("needs a `range`"));
}

#[test]
fn a_weapon_may_use_another_ability() {
    let mut table = Table::new(&format!(
        "{CAST}\nweapon = [{{ name = 'Spear', ability = 'melee', uses = 'Polearms', damage = 2 }}]"
    ));
    assert_eq!(
        table.next_roll(
            "\
        set Footman abilities.polearms 5
        Footman draw Spear
        Footman attack Bayard"
        ),
        "Footman attack 7@6"
    );
}

#[test]
fn an_export_loads_with_everyone_as_they_were() {
    let table = after(
        "\
        Aldous draw Lance
        Aldous check wits 6
          Aldous check: [willpower] fail
        Bowman drop
        Yusuf pass
          Yusuf control: fail
        set Footman bashing 2
        damage Footman 9
        damage Bayard 8
          Aldous fall: fail",
    );
    let file = Draft { entries: table.session.fight().entries(), ..Draft::new(Fight::BOOK) };
    assert_eq!(Table::new(&file.to_toml()).session.fight().state(), table.session.fight().state());
}

#[test]
fn a_saved_state_is_restored_whole() {
    let table = after(
        "\
        Bowman ready
        Footman move to 5
        Aldous plan 2
        Aldous draw Short Bow
        Aldous circle 3
        Aldous attack Bowman willpower
          Aldous attack: fail
          Aldous damage: fail",
    );
    let (saved, mut copy) = (table.session.fight().changes(None), crate::advice::set_up(CAST));
    copy.apply(&saved).unwrap();
    assert_eq!(copy.cards(), table.session.fight().cards());
    assert_eq!(copy.changes(None), saved);
}

#[test]
fn set_puts_someone_out_and_brings_him_back() {
    let mut table = after("set Footman dead yes");
    assert_eq!(table.conditions("Footman"), ["out", "dead"]);
    assert_eq!(table.play("set Footman dead no").conditions("Footman"), ["out"]);
    assert_eq!(table.play("set Footman out no").state("Footman")["wounds"], 6);
    assert!(table.play("set Footman wounds 3").conditions("Footman").is_empty());
    assert_eq!(table.play("set Footman aggravated 6").harm("Footman"), [0, 1, 6]);
}

#[test]
fn setting_willpower_refills_it() {
    let table = after(
        "\
        Aldous check wits 6
          Aldous check: [willpower] fail
        set Aldous willpower 5",
    );
    assert_eq!(table.state("Aldous")["willpower"], 5);
}

#[test]
fn a_new_list_of_weapons_leaves_the_same_one_in_hand() {
    assert_eq!(
        after("Aldous draw Lance\nset Aldous weapons Axe, Mace, Lance").state("Aldous")["holds"],
        "Lance"
    );
}

#[test]
fn removing_a_horse_or_a_rider_frees_the_other() {
    let table = after("remove Bayard\nremove Yusuf\nAldous mount Fury");
    assert_eq!(table.state("Aldous")["rides"], "Fury");
}

#[test]
fn a_passenger_a_hold_a_tired_horse_and_a_fugitive_are_exported_as_they_are() {
    let behind = "Footman mount Fury behind\n";
    for script in [
        behind.to_owned(),
        format!("{behind}unhorse Yusuf\n  Yusuf fall: fail"),
        format!("{behind}set Yusuf at 200\nYusuf escape\n  Yusuf control: success"),
        "Aldous grapple Footman\n  Aldous attack: 1 success".to_owned(),
        "Aldous spur\n  Aldous spur: fail".to_owned(),
    ] {
        let file = after(&script).session.export();
        assert_eq!(Table::new(&file).session.export(), file, "{script}");
        assert_eq!(Table::new(&file).state("Footman"), after(&script).state("Footman"), "{script}");
    }
}
