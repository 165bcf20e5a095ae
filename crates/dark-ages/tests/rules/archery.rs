use crate::*;

#[test]
fn a_shot_is_harder_from_a_walk_and_harder_still_from_a_trot() {
    for (before, difficulty) in [("pass", 6), ("circle 5", 8), ("circle 15", 10), ("circle 40", 10)]
    {
        assert_eq!(
            owed(&format!(
                "\
        Aldous draw Short Bow
        Aldous {before}
        Aldous attack Bowman"
            )),
            format!("Aldous attack 5@{difficulty}")
        );
    }
}

#[test]
fn the_mounted_specialty_lifts_the_penalty() {
    assert_eq!(
        owed(
            "\
        set Aldous specialties.archery mounted
        Aldous draw Short Bow
        Aldous circle 40
        Aldous attack Bowman"
        ),
        "Aldous attack 5@6"
    );
}

#[test]
fn outrunning_the_gait_of_a_shot_draws_a_warning() {
    let mut table = after(
        "\
        Aldous draw Short Bow
        Aldous attack Bowman walking
          Aldous attack: fail
        Aldous circle 10",
    );
    assert_eq!(table.pools(), ["Aldous attack 5@8"]);
    assert!(table.warnings().is_empty());
    assert!(table.play("Aldous circle 1").warnings()[0].contains("archery.mounted"));
    table.play(
        "\
        next
        Aldous attack Bowman trotting
          Aldous attack: fail
        Aldous circle 40",
    );
    assert!(table.warnings().is_empty());
}
