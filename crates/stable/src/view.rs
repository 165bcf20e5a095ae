//! A fight as JSON, cards and the picture of the field show it.

use std::collections::BTreeMap;

use destrier_engine::forms::{Key, Values, values};
use destrier_engine::view::{
    Arms, Body, Details, Fact, Field, Look, MapToken, Meter, Place, Rank, Reach,
};
use destrier_engine::{DryRun, Views};
use serde_json::{Value, json};

use crate::field::{Range, Zone};
use crate::figures::{Nature, character_by_name};
use crate::prelude::*;
use crate::rules::injury;
use crate::rules::{
    charge, harm, initiative, lance, qualities, receive, shoot, story, target, turn,
};
use crate::skill::Characteristic;
use crate::weapon::{Profile, Weapon};

/// The widest stretch of empty numbered zones that the picture fills in.
const WIDEST_GAP: Zone = 4;

impl Views for Fight {
    fn report(&self, who: Id) -> Values {
        let (state, figures) = (self.state(who), self.figures(who));
        let name = |id| self.name(id);
        let mut report = vec![("at", self.field.place(self.zone(who)))];
        if figures.is_mount() {
            report.extend([
                ("wounds", json!(self.roster.wounds(who))),
                ("gait", json!(state.gait.word())),
                ("aloft", json!(self.is_aloft(who))),
            ]);
        } else {
            let others = self.all_engaged(who).into_iter();
            let others = others.filter(|id| *id != who && !self.is_mount(*id));
            report.extend([
                ("engaged", others.map(name).collect()),
                ("rides", json!(state.rides().map(name))),
                ("aboard", json!(state.aboard().map(name))),
                ("wounds", json!(self.roster.wounds(who))),
                ("strain", json!(state.strain)),
                ("holds", json!(state.holds.map(|slot| figures.weapon_name(slot)))),
                ("broken", json!(figures.weapon_names(state.broken))),
            ]);
        }
        if figures.nature == Nature::Minion {
            report.push(("members", json!(harm::members(self, who))));
        }
        report.push(("criticals", state.criticals.rolls().collect()));
        values(report)
    }

    fn details(&self, who: Id) -> Details {
        let (state, figures) = (self.state(who), self.figures(who));
        let most = u32::from(figures.wound_points) * u32::from(figures.count);
        let mut meters = vec![Meter::new("Wounds", "wounds", self.roster.wounds(who), most)];
        if figures.nature == Nature::Hero {
            let (strain, most) = (state.strain.into(), figures.strain_points.into());
            meters.push(Meter::new("Strain", "strain", strain, most));
        }
        let facts = if figures.is_mount() { mount_facts } else { fighter_facts };
        Details {
            nature: match figures.nature {
                Nature::Hero | Nature::Elite => figures.nature.word().to_owned(),
                Nature::Minion => counted(harm::members(self, who), "minion", "minions"),
                Nature::Mount => figures.species.clone(),
            },
            place: self.field.name(self.zone(who)),
            meters,
            facts: facts(self, who),
            figures: stat_block(self, who),
            left: turn_left(self, who),
            had_turn: self.state(who).has(Marks::HAD_TURN),
            goes_on: self.roster.is_in_turn(who)
                && !self.is_out(who)
                && (turn::may_act(self, &mut DryRun, who).is_ok() || may_ride_on(self, who)),
            has_initiative: state.initiative.is_some(),
            notes: notes(self, who),
            look: look(self, who),
            ..Details::default()
        }
    }

    fn field(&self) -> Field {
        let field = &self.field;
        let mut zones: BTreeMap<Zone, Vec<Vec<MapToken>>> =
            (0..field.names.len() as Zone).map(|zone| (zone, Vec::new())).collect();
        let is_first_engaged = |id: &Id| {
            self.state(*id).seat == Seat::Ground && self.bodies(*id).all(|other| other >= *id)
        };
        for first in self.roster.ids().filter(is_first_engaged) {
            let pieces = self.bodies(first).map(|body| piece(self, body));
            zones.entry(self.zone(first)).or_default().push(pieces.collect());
        }
        for zone in field.zones_with_ground() {
            zones.entry(zone).or_default();
        }
        let known: Vec<_> = zones.keys().copied().collect();
        for gap in known.windows(2).filter(|gap| gap[1] - gap[0] <= WIDEST_GAP + 1) {
            zones.extend((gap[0] + 1..gap[1]).map(|zone| (zone, Vec::new())));
        }
        let place = |(zone, groups)| Place {
            name: Key::spelled(&field.place(zone)),
            offset: (!field.is_named()).then_some(zone),
            links: field.neighbours(zone).iter().map(|next| field.name(*next)).collect(),
            point: field.ground(zone).point,
            features: field.ground(zone).features(),
            traits: field.ground(zone).trait_names.clone(),
            groups,
        };
        Field { unit: "zone", places: zones.into_iter().map(place).collect(), ..Field::default() }
    }

    fn reach(&self, who: Id) -> Reach {
        crate::reach::reach(self, who)
    }

    fn gap(&self, who: Id, other: Id) -> String {
        match self.range(who, other) {
            range @ Range::Engaged => range.name().to_owned(),
            range => format!("{} range", range.name()),
        }
    }

    fn facts(&self) -> Vec<Fact> {
        let points = story::points(self)
            .into_iter()
            .flatten()
            .map(|(side, points)| format!("{side} {points}"));
        let points = points.collect::<Vec<_>>().join(", ");
        Vec::from_iter(self.story().is_some().then(|| Fact::new("Story points", points)))
    }

    fn order(&self) -> Vec<Rank> {
        initiative::order(self)
    }
}

fn look(fight: &Fight, who: Id) -> Look {
    let (state, figures) = (fight.state(who), fight.figures(who));
    let arms = |weapon: &Weapon| match weapon.profile {
        Profile { lance: true, .. } => Arms::Lance,
        Profile { reach: true, .. } | Profile { brace: 1.., .. } => Arms::Pole,
        profile if profile.is_melee() => Arms::Blade,
        Profile { prepare: 1.., .. } => Arms::Crossbow,
        // A ranged weapon that adds Brawn is thrown, like a javelin.
        Profile { adds_brawn: true, .. } => Arms::Pole,
        _ => Arms::Bow,
    };
    let body = if !figures.is_mount() {
        let holding = fight.held(who).map(|(_, weapon)| arms(weapon));
        Body::People { count: harm::members(fight, who), holding }
    } else if figures.flying {
        Body::Flyer { aloft: fight.is_aloft(who) }
    } else if figures.scale >= target::LARGE {
        Body::Elephant
    } else {
        Body::Horse { running: state.gait >= Gait::Moving }
    };
    Look { body, is_down: state.is(Conditions::OUT | Conditions::PRONE) }
}

fn mount_facts(fight: &Fight, mount: Id) -> Vec<Fact> {
    let state = fight.state(mount);
    let mut facts = vec![Fact::keyed("Gait", "gait", state.gait.word()).overt()];
    if fight.figures(mount).flying {
        let place = if fight.is_aloft(mount) { "in the air" } else { "landed" };
        facts.push(Fact::keyed("Flight", "landed", place).overt());
    }
    if state.spurs > 0 {
        facts.push(Fact::keyed("Spurred", "spurs", counted(state.spurs, "time", "times")).overt());
    }
    if state.loose > 0 {
        facts.push(Fact::keyed("Loose", "loose", counted(state.loose, "mount", "mounts")).overt());
    }
    if charge::is_resting(fight, mount) {
        facts.push(Fact::keyed("Rest", "resting", "can't charge in this round"));
    } else if state.has(Marks::CHARGED) && !fight.is_over() {
        facts.push(Fact::new("Rest", "can't charge in the next round"));
    }
    facts
}

fn fighter_facts(fight: &Fight, who: Id) -> Vec<Fact> {
    let (state, figures) = (fight.state(who), fight.figures(who));
    let holds = state.holds.map_or("nothing", |slot| figures.weapon_name(slot));
    let mut facts = vec![Fact::keyed("Holds", "holds", holds).overt()];
    let loading =
        shoot::empty_weapon(fight, who).filter(|slot| !qualities::is_spent(fight, who, *slot));
    if let Some(slot) = loading {
        let left = counted(shoot::reloads_left(fight, who, slot), "maneuver", "maneuvers");
        facts.push(Fact::keyed("Reload", "loaded", left));
    }
    let spent = state.unloaded.slots().filter(|slot| loading != Some(*slot));
    let spent = figures.weapon_names(spent.filter(|slot| !state.broken.has(*slot)).collect());
    if !spent.is_empty() {
        facts.push(Fact::keyed("Spent", "unloaded", spent.join(", ")));
    }
    let broken = figures.weapon_names(state.broken);
    if !broken.is_empty() {
        facts.push(Fact::keyed("Broken", "broken", broken.join(", ")));
    }
    if state.aim > 0 {
        facts.push(Fact::keyed("Aim", "aim", format!("+{}", state.aim)));
    }
    if state.seat == Seat::Ground && !state.is_out() && receive::is_in_line(fight, who) {
        facts.push(Fact::keyed("Line", "line", "braced"));
    }
    facts
}

fn stat_block(fight: &Fight, who: Id) -> Vec<Fact> {
    const KEYS: [(&str, &str); 13] = [
        ("Speed", "speed"),
        ("Scale", "scale"),
        ("Soak", "soak"),
        ("Melee defence", "melee_defence"),
        ("Ranged defence", "ranged_defence"),
        ("Cover", "cover"),
        ("Encumbrance", "armour_encumbrance"),
        ("Skills", "skills"),
        ("Traits", "traits"),
        ("Saddle", "saddle"),
        ("Platform", "platform"),
        ("Flying", "flying"),
        ("Charge damage", "charge_damage"),
    ];
    let (figures, values) = (fight.figures(who), &fight.roster.sheet(who).values);
    let shown = if figures.is_mount() { 2 } else { Characteristic::ALL.len() };
    let characteristics =
        Characteristic::ALL[..shown].iter().map(|each| (each.title(), each.word()));
    let worth_showing = |(label, key)| {
        let text = match values.get(key)? {
            // Minions' ranks come from the size of the group, so only the names are shown.
            Value::Object(ranks) if key == "skills" && figures.nature == Nature::Minion => {
                Key::spelled(&ranks.keys().map(String::as_str).collect())
            }
            value => Key::spelled(value),
        };
        (key == "soak" || !["0", "no", "none"].contains(&text.as_str()))
            .then(|| Fact::keyed(label, key, text))
    };
    let mut facts: Vec<_> = characteristics.chain(KEYS).filter_map(worth_showing).collect();
    let talents: Vec<_> = figures.talents.iter().map(|talent| talent.name.as_str()).collect();
    let arms = figures.slots().filter(|(slot, _)| Some(*slot) != figures.unarmed);
    let arms: Vec<_> = arms.map(|(_, weapon)| weapon_line(weapon)).collect();
    let (label, key) =
        if figures.is_mount() { ("Attacks", "attacks") } else { ("Weapons", "weapons") };
    facts.extend((!arms.is_empty()).then(|| Fact::keyed(label, key, arms.join("; "))));
    facts.extend(
        (!talents.is_empty()).then(|| Fact::keyed("Talents", "talents", talents.join(", "))),
    );
    facts
}

/// Describes a weapon, such as "Sabre (+2, critical 3, Momentum 2)".
fn weapon_line(weapon: &Weapon) -> String {
    let profile = &weapon.profile;
    let sign = if profile.adds_brawn && profile.damage >= 0 { "+" } else { "" };
    let mut parts = vec![format!("{sign}{}", profile.damage)];
    parts.extend((profile.critical > 0).then(|| format!("critical {}", profile.critical)));
    parts.extend((!profile.is_melee()).then(|| profile.range.name().to_owned()));
    let is_usual = profile.characteristic == profile.skill.characteristic();
    parts.extend((!is_usual).then(|| profile.characteristic.title().to_owned()));
    parts.extend((profile.strain > 0).then(|| format!("costs {} Strain", profile.strain)));
    parts.extend(weapon.traits.held.iter().map(|quality| quality.name.clone()));
    format!("{} ({})", weapon.name, parts.join(", "))
}

fn turn_left(fight: &Fight, who: Id) -> String {
    let state = fight.state(who);
    if state.is_out()
        || fight.roster.has_fled(who)
        || fight.is_over()
        || fight.driver(who).is_some()
    {
        return String::new();
    }
    let mut left = Vec::from_iter(state.has(Marks::READY).then(|| "readied attack".to_owned()));
    if !turn::is_done(fight, who) {
        left.extend(turn::may_act(fight, &mut DryRun, who).is_ok().then(|| "action".to_owned()));
        left.extend(may_ride_on(fight, who).then(|| "ride on".to_owned()));
        let maneuvers = (1..=turn::MOST_MANEUVERS)
            .rev()
            .find(|count| turn::may_maneuver(fight, &mut DryRun, who, (*count).into()).is_ok());
        left.extend(maneuvers.map(|count| counted(count, "maneuver", "maneuvers")));
    }
    left.join(", ")
}

fn may_ride_on(fight: &Fight, who: Id) -> bool {
    lance::may_ride_on(fight, &mut DryRun, who).is_ok()
}

fn notes(fight: &Fight, who: Id) -> Vec<String> {
    const REMINDERS: [(Marks, &str); 5] = [
        (receive::OWED, "The next turn's action was spent on a strike at a charge."),
        (Marks::STAGGERED, "No action in the next turn."),
        (Marks::SLOWED, "No free maneuver in the next turn."),
        (Marks::ACTS_LAST, "Acts last in this round."),
        (Marks::ACTS_LAST_NEXT, "Acts last in the next round."),
    ];
    let (state, values) = (fight.state(who), &fight.roster.sheet(who).values);
    let text = |key| values.get(key).and_then(Value::as_str).map(str::to_owned);
    let by_name = || character_by_name(values).filter(|_| fight.is_mount(who));
    let mut notes = Vec::from_iter(text("character").or_else(by_name));
    for (roll, number) in state.criticals.rolls().zip(1..) {
        notes.push(format!("Critical {number} ({roll}): {}", injury::describe(fight, who, roll)));
    }
    let reminders = REMINDERS.into_iter().filter(|(marks, _)| state.has(*marks));
    notes.extend(reminders.map(|(_, text)| text.to_owned()));
    if state.ensnared > 0 {
        notes.push(format!("Ensnared for {}.", counted(state.ensnared, "round", "rounds")));
    }
    notes.extend(text("notes"));
    notes.retain(|note| !note.is_empty());
    notes
}

fn piece(fight: &Fight, body: Id) -> MapToken {
    let name = |id| fight.name(id).to_owned();
    MapToken {
        name: name(body),
        rider: fight.rider(body).map(name),
        crew: fight.aboard(body).map(name).collect(),
        faces: None,
    }
}
