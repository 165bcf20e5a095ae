use crate::*;

const SHOT: &str = "Bowman attack Aldous\n  Bowman attack: fail\nnext\n";

fn with_reload(actions: u8) -> Table {
    let bow = format!("[[weapon]]\nname = 'Short Bow'\nlike = 'Short Bow'\nreload = {actions}");
    Table::new(&format!("{CAST}\n{bow}"))
}

#[test]
fn a_shot_must_be_followed_by_so_many_actions_of_reloading() {
    let mut table = with_reload(2);
    assert_eq!(table.refused("Bowman reload"), "attack.reload");
    table.play(&format!("{SHOT}Bowman reload"));
    assert_eq!(table.refused("Bowman reload"), "turn.actions");
    assert_eq!(table.refused("next\nBowman attack Aldous"), "attack.reload");
    assert_eq!(table.next_roll("Bowman reload\nnext\nBowman attack Aldous"), "Bowman attack 6@6");
}

#[test]
fn it_stays_unloaded_when_it_is_put_away_or_exported_but_not_after_a_rest() {
    let mut table = with_reload(1);
    table.play(&format!("{SHOT}Bowman drop\nBowman draw Short Bow\nset Bowman wits 3"));
    assert_eq!(
        Table::new(&table.session.export()).refused("Bowman attack Aldous"),
        "attack.reload"
    );
    assert_eq!(table.next_roll("end fight\nrest\nBowman attack Aldous"), "Bowman attack 6@6");
}

#[test]
fn the_catalogues_crossbow_takes_one_action() {
    let mut table = after(&format!("set Bowman weapons Crossbow\n{SHOT}"));
    assert_eq!(table.refused("Bowman attack Aldous"), "attack.reload");
    table.play(&format!("Bowman reload\nnext\n{SHOT}"));
}
