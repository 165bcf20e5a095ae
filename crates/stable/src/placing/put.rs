//! Setting the state keys, for a file or for `set`.

use destrier_engine::flags_named;
use serde::Deserialize;
use serde_json::Value;

use super::injuries::{put_criticals, put_dying, put_fresh_criticals};
use super::weapons::{put_broken, put_holds, put_loaded, put_reloads_done, put_unloaded};
use crate::figures::Nature;
use crate::prelude::*;
use crate::rules::gm::reassess;
use crate::rules::injury::Injury;
use crate::rules::{collapse, control, critical, fall, flight, harm, maneuver};
use crate::state::RunUp;
use crate::weapon::UNARMED;

pub fn put(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    key: &str,
    value: &Value,
) -> Attempt {
    let number = value.as_u64().unwrap_or(0) as u32;
    match key {
        "at" => put_at(fight, table, who, value)?,
        "rides" => put_seat(fight, table, who, value, Seat::Riding)?,
        "aboard" => put_seat(fight, table, who, value, Seat::Aboard)?,
        "engaged" => put_engaged(fight, table, who, value)?,
        "conditions" => put_conditions(fight, table, who, value)?,
        "criticals" => put_criticals(fight, table, who, value)?,
        "wounds" | "strain" | "members" => put_harm(fight, table, who, key, number)?,
        "holds" => put_holds(fight, table, who, value.as_str().unwrap_or(UNARMED))?,
        "broken" => put_broken(fight, table, who, value)?,
        "loaded" => put_loaded(fight, table, who, value == true)?,
        "unloaded" => put_unloaded(fight, table, who, value)?,
        "reloads_done" => put_reloads_done(fight, table, who, number as u8)?,
        "aim" => fight.state_mut(who).aim = number as u8,
        "cause" => fight.state_mut(who).cause = creature(fight, table, value)?,
        "dying" => put_dying(fight, table, who, value)?,
        "fresh_criticals" => put_fresh_criticals(fight, table, who, value)?,
        "spurs" => fight.state_mut(who).spurs = number as u8,
        "loose" => fight.state_mut(who).loose = number as u16,
        "line" => fight.state_mut(who).line = value.as_bool(),
        "gait" => fight.state_mut(who).gait = Gait::deserialize(value).unwrap_or_default(),
        "landed" => flight::put_landed(fight, table, who, value == true)?,
        "resting" => fight.state_mut(who).marks.set(Marks::RESTING, value == true),
        "ensnared" => {
            let state = fight.state_mut(who);
            state.ensnared = number as u8;
            // An export lists the condition too, and it should end with the rounds.
            if number > 0 {
                state.conditions.remove(Conditions::IMMOBILIZED);
            }
        }
        _ => reject!(table, "`{key}` can't be changed during play"),
    }
    Ok(())
}

pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn creature(fight: &Fight, table: &mut impl Table, value: &Value) -> Attempt<Option<Id>> {
    value
        .as_str()
        .map(|name| fight.roster.find(name).map_err(|error| table.fail(error)))
        .transpose()
}

/// Returns the body that has to move for `who` to move, and clears its run-up.
fn body_to_move(fight: &mut Fight, who: Id) -> Id {
    let body = fight.body(who);
    let turn = &mut fight.state_mut(fight.rider(body).unwrap_or(body)).turn;
    (turn.run_up, turn.came_from) = (RunUp::None, 0);
    body
}

fn put_at(fight: &mut Fight, table: &mut impl Table, who: Id, place: &Value) -> Attempt {
    let zone = if place.is_null() {
        0
    } else {
        fight.field.find(place).map_err(|error| table.fail(error))?
    };
    if zone != fight.zone(who) {
        let body = body_to_move(fight, who);
        fight.place(body, zone);
    }
    Ok(())
}

fn put_engaged(fight: &mut Fight, table: &mut impl Table, who: Id, value: &Value) -> Attempt {
    let body = body_to_move(fight, who);
    match creature(fight, table, value)? {
        None => fight.disengage(body),
        Some(other) if other == who => {
            reject!(table, "{} can only be Engaged with someone else", fight.name(who))
        }
        // In a file, those who were to start beside `who` come along.
        Some(other) if table.setting_up() => {
            for body in fight.bodies(who).collect::<Vec<_>>() {
                fight.engage(body, other);
            }
        }
        Some(other) => fight.engage(body, other),
    }
    Ok(())
}

fn put_seat(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    value: &Value,
    seat_on: fn(Id) -> Seat,
) -> Attempt {
    let state = *fight.state(who);
    let Some(mount) = creature(fight, table, value)? else {
        if state.carrier().map(seat_on) == Some(state.seat) {
            maneuver::change_seat(fight, who, Seat::Ground);
        }
        return Ok(());
    };
    let seat = seat_on(mount);
    let rides = seat == Seat::Riding(mount);
    maneuver::must_fit(fight, table, who, seat)?;
    if table.setting_up() && state.seat != Seat::Ground {
        reject!(table, "{} can't both ride and be `aboard`", fight.name(who));
    }
    if rides {
        fight.engage(mount, who);
    }
    let hangs = rides && fight.figures(mount).has_harness();
    let down = [(mount, fight.is_out(mount)), (who, state.is_out() && !hangs)];
    let down = down.into_iter().find_map(|(id, is_down)| is_down.then_some(id));
    let lies = state.is(Conditions::PINNED)
        || ((rides || !fight.has_platform(mount)) && state.is(Conditions::PRONE));
    match down {
        // A file may begin just after a fall.
        _ if table.setting_up() && (down.is_some() || lies) => fight.engage(who, mount),
        Some(down) => {
            reject!(table, "{} out; `heal` or `set` it back first", fight.does(down, "is"))
        }
        None => {
            maneuver::change_seat(fight, who, seat);
            if lies {
                maneuver::get_up(fight, who);
            }
        }
    }
    Ok(())
}

fn put_harm(fight: &mut Fight, table: &mut impl Table, who: Id, key: &str, number: u32) -> Attempt {
    let figures = fight.figures(who);
    match (key, figures.nature) {
        ("wounds", _) => fight.roster.set_tally(who, |_| number),
        ("strain", Nature::Hero) => fight.state_mut(who).strain = number as u16,
        ("strain", _) => harm::strain(fight, table, who, number, Cause::Other),
        (_, Nature::Minion) => {
            let Some(lost) = u32::from(figures.count).checked_sub(number) else {
                let (name, count) = (fight.name(who), figures.count);
                reject!(table, "the `count` of {name} is only {count}; raise that first");
            };
            let wounds = lost * u32::from(figures.wound_points)
                + lost.min(harm::points_past_threshold(fight, who));
            fight.roster.set_tally(who, |_| wounds);
        }
        _ => reject!(table, "only minions have `members`"),
    }
    reassess(fight, table, who)
}

fn put_conditions(fight: &mut Fight, table: &mut impl Table, who: Id, value: &Value) -> Attempt {
    let listed = flags_named(items(value).filter_map(Value::as_str)).unwrap_or(Conditions::empty());
    let (old, mut new) = (*fight.state(who), listed);
    if table.setting_up() {
        new |= old.conditions & Conditions::BROKEN_LEG;
    }
    let (added, dropped) = (new - old.conditions, old.conditions - new);
    if old.ensnared > 0 {
        new.set(
            Conditions::IMMOBILIZED,
            old.is(Conditions::IMMOBILIZED) && !dropped.contains(Conditions::IMMOBILIZED),
        );
        if !listed.contains(Conditions::IMMOBILIZED) {
            fight.state_mut(who).ensnared = 0;
        }
    }
    if dropped.contains(Conditions::PANICKED) {
        control::end_panic(fight, who);
    }
    if dropped.contains(Conditions::BROKEN_LEG) && old.criticals.injuries().any(Injury::is_limb) {
        note!(
            table,
            critical::LEG,
            "{} no longer has the Critical Injury that broke its leg",
            fight.name(who)
        );
        fight.state_mut(who).criticals = old.criticals.keeping(|_, injury| !injury.is_limb());
    }
    if dropped.contains(Conditions::PINNED) {
        collapse::unpin(fight, who);
    }
    // Being taken out or brought back has consequences, so those conditions are handled below.
    fight.state_mut(who).conditions = (new - collapse::DOWN) | (old.conditions & collapse::DOWN);
    if new.contains(Conditions::PINNED)
        || (new.contains(Conditions::PRONE) && fight.astride(who).is_some())
    {
        fall::lay_down(fight, who);
    }
    if added.contains(Conditions::BROKEN_LEG) && !old.is_out() {
        critical::break_leg(fight, table, who);
    }
    if added.intersects(collapse::DOWN | Conditions::DEAD | Conditions::LOST) {
        harm::put_out(fight, table, who);
    } else if dropped.intersects(collapse::DOWN) {
        reassess(fight, table, who)?;
        if fight.is_out(who) && !table.setting_up() {
            caution!(
                table,
                harm::OUT,
                "{} still out; lower the `wounds` or `strain`, and clear `dead` or `lost`",
                fight.does(who, "is")
            );
        }
    }
    harm::aftermath(fight, table, who)
}
