//! `reinforce`: unhurt copies of a fighter who is in the fight.

use std::collections::HashSet;

use destrier_engine::command::{Args, Command, CommandKind, Param, Takes, Usage};
use destrier_engine::forms::{Entry, ID, KeyRole, Shape};
use destrier_engine::text::{fold, numbered_names, unnumbered};
use destrier_engine::units::LEADER;
use destrier_engine::{Creature, Id, InputError, Recruit, Ruleset, hiding, limits, placing};

pub const COPIES: Param = Param::new("Copies", "N", Takes::Number(1, limits::CREATURES as i32))
    .told("with")
    .counted_in("more", "more");

pub const USAGE: Usage = Usage::gm(
    &["reinforce"],
    &[&[Param::WHO, COPIES]],
    "Bring in N unhurt copies of a fighter, in the same place and unit, each with a copy of any mount.",
);

pub fn is_reinforcement<R: Ruleset>(command: &Command<R>) -> bool {
    matches!(&command.kind, CommandKind::Add(args, _) if args.has(COPIES))
}

pub(crate) fn read<R: Ruleset>(fight: &R, args: &Args) -> Result<Vec<Recruit>, InputError> {
    let (roster, model) = (fight.roster(), args.creature(Param::WHO)?);
    if fight.is_mount(model) || !roster.is_present(model) {
        return Err(InputError::new(format!("{} isn't a fighter on the map", fight.name(model))));
    }
    let mount =
        fight.state(model).carrier().filter(|_| placing(fight, model).contains_key("rides"));
    let mut taken: HashSet<_> = roster.all_ids().map(|id| roster.sheet(id).key.clone()).collect();
    let stem = unnumbered(fight.name(model));
    let names = numbered_names(stem).filter(|name| taken.insert(fold(name)));
    let mut recruits = Vec::new();
    for name in names.take(args.count(COPIES) as usize) {
        let mut fighter = copy(fight, model, &name)?;
        if let Some(mount) = mount {
            let breed = unnumbered(fight.name(mount)).rsplit("'s ").next().unwrap_or_default();
            let mount = copy(fight, mount, &format!("{name}'s {breed}"))?;
            fighter.entry.values.insert("rides".to_owned(), mount.entry.name().into());
            recruits.push(mount);
        }
        recruits.push(fighter);
    }
    Ok(recruits)
}

/// Makes an unhurt recruit with the stat block and the position of `model`.
fn copy<R: Ruleset>(fight: &R, model: Id, name: &str) -> Result<Recruit, InputError> {
    let sheet = fight.roster().sheet(model);
    let (form, mut values) = (R::BOOK.forms.of(sheet.kind), sheet.values.clone());
    let is_of_its_place = |name: &str| {
        form.key(name).is_ok_and(|key| {
            matches!(key.role, KeyRole::State(_))
                && matches!(key.shape, Shape::Place | Shape::Point | Shape::Creature)
        })
    };
    let place = placing(fight, model).into_iter();
    values.extend(place.filter(|(key, _)| {
        is_of_its_place(key) || [hiding::KEY.name, "anywhere"].contains(&key.as_str())
    }));
    values.retain(|key, _| ![ID.name, LEADER.name].contains(&key.as_str()));
    values.insert("name".to_owned(), form.key("name")?.typed(name)?);
    Ok(Recruit {
        kind: sheet.kind,
        entry: Entry::new(values, None),
        weapons: sheet.weapons.clone(),
    })
}
