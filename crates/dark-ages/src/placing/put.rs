//! Setting the state keys, for a file or for `set`.

use destrier_engine::text::{excerpt, fold};
use destrier_engine::{InputError, Point, flags_named};
use serde_json::Value;

use crate::figures::UNARMED;
use crate::prelude::*;
use crate::rules::seat::{Fall, THROWN};
use crate::rules::{blood, control, harm, pillion, way};
use crate::state::Track;

/// The value of `holds` for empty hands.
pub const NOTHING: &str = "none";

pub fn put(fight: &mut Fight, table: &mut impl Table, id: Id, key: &str, value: &Value) -> Attempt {
    let number = value.as_i64().unwrap_or(0);
    let small = u8::try_from(number).unwrap_or(u8::MAX);
    if let Some(harm) = Harm::named(key) {
        return put_harm(fight, table, id, harm, small);
    }
    match key {
        "at" => {
            way::may_stand(fight, table, id, Point::of(value))?;
            fight.relocate(id, Point::of(value));
        }
        "faces" => fight.state_mut(id).faces = other_fighter(fight, table, id, value, "face")?,
        "held_by" => {
            fight.state_mut(id).held_by = other_fighter(fight, table, id, value, "be held by")?
        }
        "unloaded" => return put_unloaded(fight, table, id, value),
        "reloading" => fight.state_mut(id).reloading = small,
        "gait" => {
            fight.state_mut(id).gait = value.as_str().and_then(Gait::named).unwrap_or_default()
        }
        "willpower_spent" => {
            fight.state_mut(id).willpower_spent = small.min(fight.figures(id).willpower)
        }
        "willpower_left" => return put_willpower_left(fight, table, id, value.as_u64()),
        "blood" => return put_blood(fight, table, id, value.as_u64()),
        "raised" if number > 0 => {
            reject!(table, "say which Attribute is raised, as in `strength {number}`")
        }
        "raised" => {
            fight.state_mut(id).raised =
                Physical::ALL.map(|attribute| value[attribute.word()].as_u64().unwrap_or(0) as u8);
            blood::begin_surge(fight, id);
        }
        "spurs" => fight.state_mut(id).spurs = small,
        "wounds" => return put_wounds(fight, table, id, small, Harm::Lethal),
        "conditions" => return put_conditions(fight, table, id, value),
        "holds" => return put_holds(fight, table, id, value.as_str().unwrap_or(NOTHING)),
        "rides" => return put_seat(fight, table, id, value.as_str(), false),
        "aboard" => return put_seat(fight, table, id, value.as_str(), true),
        _ => reject!(table, "`{key}` can't be set"),
    }
    Ok(())
}

/// Sets the Willpower that is left. With no number, none is spent.
fn put_willpower_left(
    fight: &mut Fight,
    table: &mut impl Table,
    id: Id,
    left: Option<u64>,
) -> Attempt {
    let full = u64::from(fight.figures(id).willpower);
    let Some(spent) = full.checked_sub(left.unwrap_or(full)) else {
        reject!(table, "{} has at most {full} points of Willpower", fight.name(id));
    };
    fight.state_mut(id).willpower_spent = spent as u8;
    Ok(())
}

/// Sets the blood that is left. With no number, the pool is full.
fn put_blood(fight: &mut Fight, table: &mut impl Table, id: Id, left: Option<u64>) -> Attempt {
    let name = fight.name(id);
    let Some(pool) = fight.figures(id).blood_pool.map(u64::from) else {
        reject!(table, "{name} has no blood pool; give a `generation` or a `blood_pool` first");
    };
    let Some(spent) = pool.checked_sub(left.unwrap_or(pool)) else {
        reject!(table, "{name} holds at most {pool} blood");
    };
    fight.state_mut(id).blood_spent = spent as u8;
    Ok(())
}

/// Sets one kind of harm. If the track overflows, the other kinds are erased, lightest first.
fn put_harm(fight: &mut Fight, table: &mut impl Table, id: Id, harm: Harm, levels: u8) -> Attempt {
    let (boxes, mut track) = (fight.figures(id).boxes(), fight.state(id).track);
    track.erase(harm, u16::MAX);
    track.reduce_to(boxes.saturating_sub(levels));
    track.mark(harm, levels.into(), boxes);
    put_track(fight, table, id, track)
}

/// Heals down to `total`, or adds `harm` up to it.
fn put_wounds(fight: &mut Fight, table: &mut impl Table, id: Id, total: u8, harm: Harm) -> Attempt {
    let mut track = fight.state(id).track;
    track.reduce_to(total);
    track.mark(harm, (total - track.total()).into(), fight.figures(id).boxes());
    put_track(fight, table, id, track)
}

pub fn put_track(fight: &mut Fight, table: &mut impl Table, id: Id, track: Track) -> Attempt {
    fight.state_mut(id).track = track;
    harm::update_out(fight, table, id);
    let fall = fight.is_out(id).then(|| Fall::unrolled(fight, table, id)).flatten();
    fall.map_or(Ok(()), |fall| fall.resolve(fight, table))
}

fn put_conditions(fight: &mut Fight, table: &mut impl Table, id: Id, words: &Value) -> Attempt {
    let words = words.as_array().into_iter().flatten().filter_map(Value::as_str);
    let given: Conditions = flags_named(words).unwrap_or_default();
    if given.contains(Conditions::PRONE) {
        fight.unseat(id);
    }
    if fight.is(id, Conditions::UNCONTROLLED) != given.contains(Conditions::UNCONTROLLED) {
        control::set_uncontrolled(fight, id, given.contains(Conditions::UNCONTROLLED));
    }
    // The health track decides who is out, so it is filled to match.
    let was_out = fight.state(id).conditions & Conditions::OUT;
    fight.state_mut(id).conditions = (given - Conditions::OUT) | was_out;
    let down = given & Conditions::DOWN;
    if !down.is_empty() {
        let harm = if down == Conditions::OUT { Harm::Bashing } else { Harm::Lethal };
        return put_wounds(fight, table, id, fight.figures(id).boxes(), harm);
    }
    // A file needn't list `out` beside a full track, but the GM who takes it away means it.
    if fight.is_out(id) && !table.setting_up() {
        return put_wounds(fight, table, id, fight.figures(id).boxes() - 1, Harm::Bashing);
    }
    Ok(())
}

fn put_holds(fight: &mut Fight, table: &mut impl Table, id: Id, name: &str) -> Attempt {
    let figures = fight.figures(id);
    let place = figures.weapon_named(name).or_else(|| (fold(name) == NOTHING).then_some(UNARMED));
    let Some(place) = place else {
        let error = format!("{} isn't among {}'s `weapons`", excerpt(name), fight.name(id));
        let carried = figures.weapons().map(|(_, weapon)| weapon.name.as_str());
        return Err(table.fail(InputError::new(error).suggest(name, carried)));
    };
    fight.take_up(id, place);
    Ok(())
}

fn put_unloaded(fight: &mut Fight, table: &mut impl Table, id: Id, names: &Value) -> Attempt {
    let (figures, mut unloaded) = (fight.figures(id), 0);
    for name in names.as_array().into_iter().flatten().filter_map(Value::as_str) {
        match figures.weapon_named(name).map_or(0, |place| figures.weapon(place).load_bit) {
            0 => reject!(table, "{} has no {} that needs reloading", fight.name(id), excerpt(name)),
            bit => unloaded |= bit,
        }
    }
    fight.update(id, |state| (state.unloaded, state.reloading) = (unloaded, 0));
    Ok(())
}

/// Finds the other fighter that a key of `id` names. `relate` is the verb for the error.
fn other_fighter(
    fight: &Fight,
    table: &mut impl Table,
    id: Id,
    name: &Value,
    relate: &str,
) -> Attempt<Option<Id>> {
    let foe = name.as_str().map(|name| fight.roster.find_on_the_field(name)).transpose();
    let foe = foe.map_err(|error| table.fail(error))?;
    if foe.is_some_and(|foe| foe == id || fight.is_mount(foe)) {
        reject!(table, "{} can only {relate} another fighter", fight.name(id));
    }
    Ok(foe)
}

/// Seats `id` on a horse. A rider brings the horse to him, and a passenger goes to the horse.
fn put_seat(
    fight: &mut Fight,
    table: &mut impl Table,
    id: Id,
    name: Option<&str>,
    is_behind: bool,
) -> Attempt {
    if is_behind && name.is_some() && table.setting_up() && fight.mount_of(id).is_some() {
        reject!(table, "{} can't both ride and sit behind a saddle", fight.name(id));
    }
    let is_no_passenger = is_behind && !fight.state(id).is_behind;
    if is_no_passenger && name.is_none_or(|name| fold(name) == NOTHING) {
        return Ok(());
    }
    fight.unseat(id);
    let Some(name) = name else { return Ok(()) };
    let horse = match fight.roster.find_on_the_field(name) {
        Ok(horse) => horse,
        Err(_) if fold(name) == NOTHING => return Ok(()),
        Err(error) => return Err(table.fail(error)),
    };
    let name = fight.name(horse);
    if !fight.is_mount(horse) {
        reject!(table, "{name} is a fighter, and only a mount can be ridden");
    }
    if is_behind {
        pillion::must_have_room(fight, table, horse)?;
        fight.seat_behind(id, horse);
    } else if let Some(other) = fight.state(horse).rider {
        reject!(table, "{name} can't have two riders: {} is already on it", fight.name(other));
    } else {
        fight.relocate(horse, fight.state(id).at);
        fight.seat(id, horse);
    }
    if let Some(down) = [id, horse].into_iter().find(|id| fight.is_out(*id)) {
        fight.unseat(id);
        fight.state_mut(id).conditions.insert(Conditions::PRONE);
        let (down, rider) = (fight.name(down), fight.name(id));
        caution!(table, THROWN.assumed(), "{down} is out, so {rider} is prone beside the horse");
    }
    Ok(())
}
