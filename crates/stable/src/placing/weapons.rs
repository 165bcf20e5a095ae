//! The keys that say which weapon is in hand, and which are broken or unloaded.
//!
//! Someone may carry several of one weapon, and these keys give only names. So each takes the
//! weapons of a name in an order that lets an export be read back as the same state.

use destrier_engine::InputError;
use destrier_engine::text::excerpt;
use serde_json::{Value, json};

use super::put::items;
use crate::prelude::*;
use crate::rules::{qualities, shoot};
use crate::state::WeaponSet;
use crate::weapon::{UNARMED, WeaponKey};

/// The keys that would arm a newcomer as `who` now is.
pub fn placing(fight: &Fight, who: Id) -> Vec<(&'static str, Value)> {
    let (state, figures) = (fight.state(who), fight.figures(who));
    if figures.is_mount() {
        return Vec::new();
    }
    let holds = fight.held(who).map_or(UNARMED, |(_, weapon)| &weapon.name);
    let unloaded = state.unloaded.slots().filter(|slot| !state.broken.has(*slot)).collect();
    let empty = shoot::empty_weapon(fight, who);
    let is_ready = |slot: u8| !state.unloaded.has(slot) && !state.broken.has(slot);
    let has_a_loaded_spare = figures.slots_of(WeaponKey::of(holds)).any(is_ready);
    let (loading, done) = state.loading;
    vec![
        ("broken", json!(figures.weapon_names(state.broken))),
        ("holds", json!((state.holds != figures.in_hand(0)).then_some(holds))),
        ("loaded", json!((empty.is_some() && has_a_loaded_spare).then_some(false))),
        ("unloaded", json!(figures.weapon_names(unloaded))),
        ("reloads_done", json!((done > 0 && empty == Some(loading)).then_some(done))),
    ]
}

/// The slots of the weapon that `name` spells.
fn slots_named(fight: &Fight, table: &mut impl Table, who: Id, name: &str) -> Attempt<Vec<u8>> {
    let figures = fight.figures(who);
    let slots: Vec<_> = figures.slots_of(WeaponKey::of(name)).collect();
    if slots.is_empty() {
        let error = format!("{} isn't one of {} `weapons`", excerpt(name), fight.whose(who));
        let carried = figures.arms.iter().map(|weapon| weapon.name.as_str());
        return Err(table.fail(InputError::new(error).suggest(name, carried)));
    }
    Ok(slots)
}

pub fn put_holds(fight: &mut Fight, table: &mut impl Table, who: Id, name: &str) -> Attempt {
    let state = *fight.state(who);
    let slots = slots_named(fight, table, who, name)?.into_iter();
    let whole = slots.filter(|slot| !state.broken.has(*slot));
    let Some(slot) = whole.min_by_key(|slot| state.unloaded.has(*slot)) else {
        reject!(table, "{} {name} is broken; take it out of `broken` first", fight.whose(who));
    };
    fight.state_mut(who).holds = fight.figures(who).in_hand(slot);
    Ok(())
}

pub fn put_broken(fight: &mut Fight, table: &mut impl Table, who: Id, value: &Value) -> Attempt {
    let mut broken = WeaponSet::default();
    for name in items(value).filter_map(Value::as_str) {
        let slots = slots_named(fight, table, who, name)?;
        let mut weapons = slots.iter().filter_map(|slot| fight.figures(who).in_hand(*slot));
        let Some(slot) = weapons.find(|slot| !broken.has(*slot)) else {
            reject!(table, "{} no unbroken {name} to break", fight.does(who, "has"));
        };
        broken.set(slot, true);
    }
    let state = fight.state_mut(who);
    state.broken = broken;
    state.holds.take_if(|slot| broken.has(*slot));
    Ok(())
}

pub fn put_loaded(fight: &mut Fight, table: &mut impl Table, who: Id, loaded: bool) -> Attempt {
    let can_be_empty = |slot: &u8| {
        shoot::prepare(fight, who, *slot) > 0
            || qualities::rating(fight, who, *slot, Power::LimitedAmmo) > 0
    };
    match fight.state(who).holds.filter(can_be_empty) {
        Some(slot) => shoot::set_loaded(fight, who, slot, loaded),
        None if loaded => {}
        None => {
            reject!(table, "{} no weapon with Prepare or Limited Ammo", fight.does(who, "holds"))
        }
    }
    Ok(())
}

/// Weapons that are unloaded already are taken first, and the one in hand last.
pub fn put_unloaded(fight: &mut Fight, table: &mut impl Table, who: Id, value: &Value) -> Attempt {
    let (old, mut unloaded) = (*fight.state(who), WeaponSet::default());
    for name in items(value).filter_map(Value::as_str) {
        let slots = slots_named(fight, table, who, name)?.into_iter();
        let weapons = slots.filter_map(|slot| fight.figures(who).in_hand(slot));
        let order =
            |slot: &u8| (old.broken.has(*slot), !old.unloaded.has(*slot), old.holds == Some(*slot));
        let Some(slot) = weapons.filter(|slot| !unloaded.has(*slot)).min_by_key(order) else {
            reject!(table, "{} no loaded {name} to unload", fight.does(who, "has"));
        };
        unloaded.set(slot, true);
    }
    // In a file, `loaded = false` holds whether or not the list names that weapon too.
    let reloaded = old.unloaded.slots().filter(|slot| !unloaded.has(*slot) && !table.setting_up());
    reloaded.for_each(|slot| shoot::set_loaded(fight, who, slot, true));
    let emptied = unloaded.slots().filter(|slot| !old.unloaded.has(*slot));
    emptied.for_each(|slot| shoot::set_loaded(fight, who, slot, false));
    Ok(())
}

pub fn put_reloads_done(fight: &mut Fight, table: &mut impl Table, who: Id, done: u8) -> Attempt {
    fight.state_mut(who).loading = match shoot::empty_weapon(fight, who) {
        _ if done == 0 => (0, 0),
        Some(slot) => (slot, done),
        None => reject!(table, "{} nothing that needs loading", fight.does(who, "holds")),
    };
    Ok(())
}
