//! From entries to creatures in a fight. Files, `add` and `set` all come this way.

use std::sync::Arc;

use serde_json::Value;

use crate::forms::{Entry, ID, KeyRole, Kind, Shape, Values, id_from_figures, id_of};
use crate::text::fold;
use crate::traits::{self, Status};
use crate::units::{self, FORMATION, NERVE, Nerve};
use crate::{
    Attempt, Id, InputError, KeyError, Orders, Ruleset, Sheet, Slot, Sorting, Stop, Table,
    flag_words, fleeing, hiding, limits, ordered_target, reject,
};

/// An entry with the entries of its weapons.
#[derive(Debug, Clone)]
pub struct Recruit {
    pub kind: Kind,
    pub entry: Entry,
    pub weapons: Vec<Values>,
}

pub fn enlist<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    recruits: &[Recruit],
) -> Attempt {
    if fight.roster().ids_with_fled().count() + recruits.len() > limits::CREATURES
        || fight.roster().size() + recruits.len() > limits::CREATURES_EVER
    {
        reject!(table, "a fight holds at most {} creatures", limits::CREATURES);
    }
    // Sides that are all hidden come last, so that revealing one changes no other's colours.
    for Recruit { entry, .. } in recruits {
        if let Some(side) = entry.text("side").filter(|_| !entry.is_hidden()) {
            fight.roster_mut().side_named(side);
        }
    }
    let (mut placings, mut joined) = (Vec::new(), Vec::new());
    for recruit in recruits {
        let id = admit(fight, recruit, table.setting_up()).map_err(|error| table.fail(error))?;
        joined.push((id, &recruit.entry));
        for key in R::BOOK.forms.of(recruit.kind).keys() {
            if let (KeyRole::State(turn), Some(value)) =
                (key.role, recruit.entry.values.get(key.name))
            {
                placings.push((turn, id, key.name, value, &recruit.entry));
            }
        }
    }
    for &(id, entry) in &joined {
        ordered_target(fight, id).map_err(|error| table.fail(error.at(entry.spot_of("target"))))?;
    }
    // Everyone has a place before anyone is seated or engaged.
    placings.order_by_key(|(turn, ..)| *turn);
    for (_, id, key, value, entry) in placings {
        place(fight, table, id, key, value, entry)?;
    }
    for (id, entry) in joined.into_iter().filter(|(_, entry)| !entry.values.contains_key("at")) {
        fight
            .check_first_place(table, id)
            .inspect_err(|_| table.narrate(|ledger| ledger.point_at(entry.spot_of("at"))))?;
    }
    Ok(())
}

fn place<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    id: Id,
    key: &str,
    value: &Value,
    entry: &Entry,
) -> Attempt {
    let placed = match key == FORMATION.name {
        true => units::form_up(fight, table, (id, true), value),
        false => put(fight, table, id, key, value),
    };
    if let Err(stop) = placed {
        table.narrate(|ledger| {
            if stop == Stop::Unanswered {
                ledger.reject(InputError::new(format!(
                    "`{key}` would call for a roll before the fight begins"
                )));
            }
            ledger.point_at(entry.spot_of(key));
        });
    }
    placed.map_err(|_| Stop::Refused)
}

/// Sets one of a form's state keys.
pub(crate) fn put<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    id: Id,
    key: &str,
    value: &Value,
) -> Attempt {
    let form = R::BOOK.forms.of(fight.roster().sheet(id).kind);
    let is_a_link = || form.key(key).is_ok_and(|key| matches!(key.shape, Shape::Creature));
    if let Some(name) = value.as_str().filter(|_| !table.setting_up() && is_a_link())
        && let Ok(other) = fight.roster().find(name)
        && fight.roster().has_fled(other)
    {
        reject!(table, "{}", fight.does(other, "has fled"));
    }
    match key {
        "given" => traits::put_given(fight, table, id, value),
        "counters_left" => traits::put_counters_left(fight, table, id, value),
        fleeing::FLED => fleeing::put(fight, table, id, value),
        "formation" => units::form_up(fight, table, (id, false), value),
        "nerve" => {
            units::put_nerve(fight, id, value);
            Ok(())
        }
        "hidden" => {
            hiding::put(fight, table, id, value);
            Ok(())
        }
        _ => fight.put(table, id, key, value).map(|()| hiding::keep_together(fight, table, id)),
    }
}

/// The keys that would put a newcomer as `id` now is, over its stat block.
pub fn placing<R: Ruleset>(fight: &R, id: Id) -> Values {
    let roster = fight.roster();
    let flags = [(hiding::KEY, roster.is_hidden(id)), (fleeing::KEY, roster.has_fled(id))];
    let flags = flags.into_iter().filter(|(_, is_set)| *is_set);
    let flags = flags.map(|(key, _)| (key.name.to_owned(), true.into()));
    let nerve = Some(roster.slot(id).nerve).filter(|nerve| !nerve.is_empty());
    let nerve = nerve.map(|nerve| (NERVE.name.to_owned(), flag_words(nerve).into()));
    let of_the_engine = traits::placing(fight, id).into_iter().chain(flags).chain(nerve);
    fight.placing(id).into_iter().chain(of_the_engine).collect()
}

fn admit<R: Ruleset>(fight: &mut R, recruit: &Recruit, is_in_file: bool) -> Result<Id, InputError> {
    let Recruit { kind, entry, weapons } = recruit;
    let values = identified(fight, *kind, &entry.values, is_in_file);
    let sheet = file_sheet(fight, *kind, &values, weapons).map_err(|error| entry.error(error))?;
    let roster = fight.roster_mut();
    let filed = roster.sheet_numbered(sheet);
    let mut namesakes = roster.all_ids().filter(|id| roster.sheet(*id).key == filed.key);
    if namesakes.clone().any(|id| roster.slot(id).is_on_the_roster()) {
        let message = format!("there is already someone called {}", filed.name);
        return Err(entry.error(KeyError::new("name", message)));
    }
    let id =
        namesakes.next().unwrap_or_else(|| roster.grow(sheet, |id| R::fresh(id, &filed.figures)));
    roster.set_tally(id, |_| 0);
    *roster.slot_mut(id) = Slot {
        state: R::fresh(id, &filed.figures),
        tally: 0,
        sheet,
        status: Status::default(),
        present: true,
        fled: false,
        nerve: Nerve::empty(),
        hidden: false,
    };
    Ok(id)
}

/// A newcomer's `values`, with an id that nobody else in the fight has. The ids in a file have been
/// checked against one another already.
fn identified<R: Ruleset>(fight: &R, kind: Kind, values: &Values, is_in_file: bool) -> Values {
    let roster = fight.roster();
    let is_taken = |id: &str| {
        let mut others = roster.ids_with_fled().map(|other| roster.sheet(other));
        !is_in_file && others.any(|other| other.kind == kind && id_of(&other.values) == Some(id))
    };
    let mut values = values.clone();
    if id_of(&values).is_none_or(is_taken) {
        let id = id_from_figures(R::BOOK.forms.of(kind), &values, is_taken);
        values.insert(ID.name.to_owned(), id.into());
    }
    values
}

/// Has the ruleset read a stat block, stores that in the roster, and returns its number.
pub fn file_sheet<R: Ruleset>(
    fight: &mut R,
    kind: Kind,
    values: &Values,
    weapons: &[Values],
) -> Result<u32, KeyError> {
    let sheet = read_sheet(fight, kind, values, weapons)?;
    fight.roster_mut().file_sheet(sheet)
}

/// Gives `who` a changed stat block in place of the one that it has.
pub(crate) fn replace_sheet<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    values: &Values,
    weapons: &[Values],
) -> Attempt {
    let sheet = file_sheet(fight, fight.roster().sheet(who).kind, values, weapons);
    fight.roster_mut().slot_mut(who).sheet =
        sheet.map_err(|error| table.fail(InputError::new(error.message)))?;
    Ok(())
}

/// Reads every stat block again, once the traits that it names may have gained definitions.
pub(crate) fn reread_sheets<R: Ruleset>(fight: &mut R) -> Result<(), KeyError> {
    for number in 0..fight.roster().sheet_count() {
        let old = fight.roster().sheet_numbered(number);
        let new = read_sheet(fight, old.kind, &old.values, &old.weapons)?;
        fight.roster_mut().replace_sheet(number, new);
    }
    let roster = fight.roster_mut();
    roster.all_ids().for_each(|id| roster.note_tokens(roster.slot(id).status));
    Ok(())
}

fn read_sheet<R: Ruleset>(
    fight: &mut R,
    kind: Kind,
    values: &Values,
    weapons: &[Values],
) -> Result<Sheet<R::Figures>, KeyError> {
    let forms = &R::BOOK.forms;
    let values = forms.of(kind).completed(values);
    let weapons: Vec<_> =
        weapons.iter().map(|weapon| forms.of(Kind::Weapon).completed(weapon)).collect();
    if values
        .get("counters")
        .is_some_and(|counters| counters.as_array().is_some_and(|names| !names.is_empty()))
    {
        return Err(KeyError::new("counters", "`counters` needs numbers, as `{ luck = 2 }`"));
    }
    let glossary = Arc::make_mut(&mut fight.roster_mut().glossary);
    let traits = glossary.traits_of(kind, &values);
    let qualities: Vec<_> =
        weapons.iter().map(|weapon| glossary.traits_of(Kind::Weapon, weapon)).collect();
    let arms: Vec<_> = weapons.iter().zip(&qualities).collect();
    let figures = R::read_figures(kind, &values, &traits, &arms)?;
    let text = |key| values.get(key).and_then(Value::as_str);
    let name = text("name").unwrap_or_default().to_owned();
    let roster = fight.roster_mut();
    let side = text("side").map(|side| roster.side_named(side));
    if kind == Kind::Fighter && side.is_none() {
        return Err(KeyError::new("side", format!("{name} needs a `side`, such as \"riders\"")));
    }
    Ok(Sheet {
        figures,
        side,
        unit: text(units::KEY.name)
            .zip(side)
            .map(|(unit, side)| roster.unit_named(unit, side, &name)),
        orders: Orders::of(&values),
        kind,
        key: fold(&name),
        name,
        values,
        weapons,
        traits,
        qualities,
    })
}
