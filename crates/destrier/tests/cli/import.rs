use crate::desk::Desk;

const SHEET: &str = "name,brawn,agility,soak,wound_points,strain_points\nBandit,3,2,3,10,9\nOx,4,1,5,16,8\nGhost,many,2,3,10,9\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("band.csv", SHEET);
    desk
}

#[test]
fn what_was_not_used_is_quoted_with_its_line() {
    let text = "Ferryman (Rival)\nBrawn 3, Agility 2, Soak 3, Wound Threshold 12\nSkills: Melee 1.\nHe hates geese.\n";
    desk().feed("import -", text).exits(0).complains(&[":4: not used: He hates geese."]);
    let skipped = &desk().feed("import - --json", text).exits(0).json()["skipped"][0];
    assert_eq!([&skipped["name"], &skipped["text"]], ["Ferryman", "He hates geese."]);
    assert_eq!(skipped["line"], 4);
}

#[test]
fn an_import_prints_a_catalogue_and_says_what_it_skipped() {
    let desk = desk();
    let said = desk
        .run("import band.csv --mount Ox")
        .exits(0)
        .complains(&["skipped part of Ghost", "3 creatures"]);
    desk.write("band.toml", said.out);
    desk.run("check band.toml").exits(0).prints(&["2 fighters Bandit", "1 mount Ox", "Assumed"]);

    let import = desk.feed("import - --only bandit --json", SHEET).exits(0).json();
    assert_eq!(import["creatures"].as_array().unwrap().len(), 1);
}

#[test]
fn importing_again_keeps_the_gms_edits_and_a_failure_changes_nothing() {
    let desk = desk();
    desk.run("import band.csv --only Bandit --into mine.toml").exits(0).prints(&["Added 1 entry"]);
    let edited = desk.read("mine.toml").replace("soak = 3", "soak = 4 # mail");
    desk.write("mine.toml", &edited);

    desk.write("junk.json", "{\"a\": 1}");
    desk.run("import junk.json --into mine.toml").exits(2);
    desk.run("import band.csv --into bridge.toml").exits(2);
    assert_eq!(desk.read("mine.toml"), edited);

    let import = desk.run("import band.csv --into mine.toml --json").exits(0).json();
    assert_eq!([&import["added"][0], &import["kept"][0]], ["Ox", "Bandit"]);
    assert!(desk.read("mine.toml").starts_with(&edited));
}

#[test]
fn the_template_is_printed_or_written_to_a_new_file() {
    let desk = desk();
    desk.run("import --template sheet.csv --ruleset dark-ages")
        .exits(0)
        .prints(&["destrier import sheet.csv"]);
    assert_eq!(
        desk.read("sheet.csv"),
        desk.run("import --template --ruleset dark-ages").exits(0).out
    );
    desk.run("import --template band.csv").exits(2);
    assert_eq!(desk.read("band.csv"), SHEET);
}

#[test]
fn a_folder_is_read_as_one_and_an_update_replaces() {
    let desk = desk();
    let thug = "Thug (Rival)\nBrawn 3, Agility 2, Soak 4, Wounds 9\nWeapons: Cosh";
    desk.write("foes/thug.txt", thug);
    desk.write("foes/arms/all.csv", "Name,Skill,Damage,Critical\nCosh,Melee,5,4\n");
    desk.run("import foes band.csv --into mine.toml")
        .exits(0)
        .complains(&["3 files", "4 creatures and 1 weapon"]);

    let tougher = thug.replace("Soak 4", "Soak 6");
    desk.feed("import --into mine.toml", &tougher).exits(0).prints(&["--update"]);
    desk.feed("import - foes/arms --into mine.toml --update", &tougher)
        .exits(0)
        .prints(&["Replaced Thug."]);
    assert!(desk.read("mine.toml").contains("soak = 6"));
}
