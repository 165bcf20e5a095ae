//! One row or column of a sheet, as a stat block.

use std::collections::BTreeMap;

use destrier_engine::forms::Kind;
use destrier_statblock::Block;
use destrier_statblock::words::{is_blank, plain};

use super::grid::{Cell, Grid};
use super::header::Header;
use crate::labels::{Label, Labels};

pub fn block(line: &[Cell], header: &Header, labels: &Labels) -> Block {
    let mut block = Block::default();
    let mut weapons = BTreeMap::<u32, Block>::new();
    for cell in line.iter().filter(|cell| !is_blank(&cell.text)) {
        let text = &*cell.text;
        match header.labels.get(&cell.place) {
            Some(Label::Name) => block.name = text.to_owned(),
            Some(Label::Figure(key)) => block.set(key, text),
            Some(Label::List("notes")) => {
                block.set("notes", format!("{} {text}", block.text("notes")).trim());
            }
            Some(Label::List(key)) => block.push_all(key, text),
            Some(Label::Skill(skill)) => block.train(skill, Some(text.into())),
            Some(Label::Skills) => block.train_all(text),
            Some(Label::Weapon(number, key)) => {
                let weapon = weapons.entry(*number).or_default();
                match *key {
                    "name" => weapon.name = text.to_owned(),
                    key => weapon.set(key, text),
                }
            }
            Some(Label::Heading) | None => {}
        }
    }
    block.kind = labels.kind(&mut block);
    let has_figures = block.values.keys().any(|key| !["type", "notes", "source"].contains(&&**key));
    if !has_figures
        && block.skills.is_empty()
        && weapons.len() == 1
        && is_a_weapon(&block, &weapons)
    {
        return weapons.into_values().fold(block, lone_weapon);
    }
    if !has_figures && block.skills.is_empty() {
        block.refuse("it has no stats");
    } else if ["total", "totals", "sum", "average"].contains(&plain(&block.name).as_str()) {
        block.refuse("it is only a total of the other rows");
    }
    for weapon in weapons.into_values() {
        if weapon.values.is_empty() && weapon.lists.is_empty() {
            block.arm_with_all(&weapon.name);
        } else {
            block.arm(weapon);
        }
    }
    block
}

/// Claims a line's cells that have labels, and those labels, where the table stands in a text.
pub fn claim(block: &mut Block, [top, line]: [&[Cell]; 2], grid: &Grid, header: &Header) {
    for cell in top.iter().filter(|cell| header.is_known(cell.place)) {
        block.understand(&cell.text);
        block.claim("", grid.trace(cell));
    }
    for cell in line {
        match header.labels.get(&cell.place) {
            Some(Label::Figure(key)) => block.claim(key, grid.trace(cell)),
            Some(_) => block.claim(&cell.text, grid.trace(cell)),
            None => {}
        }
    }
}

/// A line with a weapon's figures and only one name is that weapon.
fn is_a_weapon(block: &Block, weapons: &BTreeMap<u32, Block>) -> bool {
    let mut weapons = weapons.values();
    weapons.all(|weapon| weapon.has("damage") && (weapon.name.is_empty() || block.name.is_empty()))
}

fn lone_weapon(mut line: Block, mut weapon: Block) -> Block {
    weapon.name += &line.name;
    for key in ["notes", "source"] {
        weapon.set(key, line.take(key));
    }
    Block { kind: Some(Kind::Weapon), ..weapon }
}
