//! The fight as JSON and the screens show it.

mod field;

use std::cmp::Reverse;
use std::iter::repeat_n;

use destrier_engine::forms::{Key, Values, values};
use destrier_engine::text::{capitalised, listed};
use destrier_engine::view::{
    Arms, Body, Details, Fact, Field, HealthBox, Look, Meter, MovePreview, Rank, Reach,
};
use destrier_engine::{Point, Sorting, Views};
use serde_json::Value;

use crate::figures::{Figures, Nature, UNARMED};
use crate::prelude::*;
use crate::rules::{blood, control, dice, hold, initiative, movement, turn};
use crate::weapon::{Damage, Weapon};

impl Views for Fight {
    fn report(&self, id: Id) -> Values {
        let (state, figures) = (self.state(id), self.figures(id));
        let mut fields: Vec<(&str, Value)> =
            vec![("at", state.at.x.into()), ("y", state.at.y.into())];
        fields.extend(Harm::ALL.map(|harm| (harm.word(), state.track.of(harm).into())));
        fields.push(("wounds", state.track.total().into()));
        if figures.is_mount {
            fields.push(("gait", state.gait.word().into()));
            fields.push(("character", figures.character.as_str().into()));
        } else {
            fields.push(("rides", self.reins_of(id).map(|mount| self.name(mount)).into()));
            let aboard = state.mount.filter(|_| state.is_behind);
            fields.push(("aboard", aboard.map(|mount| self.name(mount)).into()));
            fields.push(("holds", self.held(id).into()));
            fields.push(("willpower", dice::willpower_left(self, id).into()));
            let holder = hold::holder(self, id).map(|holder| self.name(holder));
            fields.extend(holder.map(|holder| ("held_by", holder.into())));
            fields.push(("blood", blood::left(self, id).into()));
        }
        values(fields)
    }

    fn details(&self, id: Id) -> Details {
        let (state, figures) = (self.state(id), self.figures(id));
        let mut details = Details {
            nature: nature(figures).to_owned(),
            place: movement::spot(state.at),
            meters: vec![health(self, id)],
            figures: stat_block(figures, &self.roster.sheet(id).values),
            left: left(self, id),
            had_turn: self.state(id).round.had_turn,
            goes_on: goes_on(self, id),
            has_initiative: state.initiative.is_some(),
            look: look(self, id),
            ..Details::default()
        };
        if figures.is_mount {
            details.facts.push(Fact::keyed("Gait", "gait", state.gait.word()).overt());
            let spurs =
                (state.spurs > 0).then(|| Fact::keyed("Times spurred", "spurs", state.spurs));
            details.facts.extend(spurs.map(Fact::overt));
            details.notes.push(figures.character.clone());
        } else {
            details
                .facts
                .push(Fact::keyed("Holds", "holds", self.held(id).unwrap_or("nothing")).overt());
            let holder = hold::holder(self, id).map(|holder| self.name(holder));
            details
                .facts
                .extend(holder.map(|name| Fact::keyed("Held by", "held_by", name).overt()));
            let unloaded = listed(figures.unloaded(state.unloaded).map(|bow| &bow.name), "and");
            details.facts.extend(
                (state.unloaded != 0).then(|| Fact::keyed("Unloaded", "unloaded", unloaded)),
            );
            let (left, most) = (dice::willpower_left(self, id).into(), figures.willpower.into());
            details.meters.push(Meter::new("Willpower", "willpower_left", left, most));
            let blood = blood::left(self, id).zip(figures.blood_pool);
            details.meters.extend(
                blood.map(|(left, most)| Meter::new("Blood", "blood", left.into(), most.into())),
            );
            let raised = Physical::ALL.into_iter().zip(state.raised).filter(|(_, dots)| *dots > 0);
            let raised: Vec<_> = raised
                .map(|(attribute, dots)| format!("{} +{dots}", capitalised(attribute.word())))
                .collect();
            details.facts.extend(
                (!raised.is_empty()).then(|| Fact::keyed("Raised", "raised", raised.join(", "))),
            );
        }
        if let Some(mount) = self.reins_of(id).filter(|mount| control::is_needed(self, id, *mount))
        {
            details.notes.push(format!("Must roll to control {} each turn.", self.name(mount)));
        }
        details
    }

    fn field(&self) -> Field {
        field::field(self)
    }

    fn reach(&self, who: Id) -> Reach {
        field::reach(self, who)
    }

    fn way(&self, who: Id, to: Point) -> Option<MovePreview> {
        Some(field::way(self, who, to))
    }

    fn gap(&self, who: Id, other: Id) -> String {
        movement::length(self.yards_between(who, other))
    }

    fn order(&self) -> Vec<Rank> {
        if self.roster.ids().all(|id| self.state(id).initiative.is_none()) {
            return Vec::new();
        }
        let can_act = |id: &Id| !self.is_mount(*id) && !self.is_out(*id);
        let mut fighters: Vec<_> = self.roster.ids().filter(can_act).collect();
        // A unit's members stay together when others have the same initiative.
        fighters.order_by_key(|id| (Reverse(initiative::score(self, *id)), self.roster.unit(*id)));
        let rank = |id| Rank {
            name: self.name(id).to_owned(),
            side: self.roster.side(id).map(|side| self.roster.side_name(side).to_owned()),
            score: self.state(id).initiative.map_or("-".to_owned(), |score| score.to_string()),
            taken: self.state(id).round.had_turn,
        };
        fighters.into_iter().map(rank).collect()
    }
}

fn look(fight: &Fight, id: Id) -> Look {
    let arms = match fight.in_hand(id) {
        weapon if weapon.is_missile() => Arms::Bow,
        Weapon { lance: true, .. } => Arms::Lance,
        Weapon { long: true, .. } => Arms::Pole,
        _ => Arms::Blade,
    };
    let body = if fight.is_mount(id) {
        Body::Horse { running: fight.state(id).gait >= Gait::Trotting }
    } else {
        Body::People { count: 1, holding: fight.held(id).map(|_| arms) }
    };
    Look { body, is_down: fight.is_out(id) || fight.is(id, Conditions::PRONE) }
}

fn nature(figures: &Figures) -> &'static str {
    match (figures.nature, figures.is_mount) {
        (Nature::Mortal, true) => "horse",
        (_, true) => "ghouled horse",
        (nature, false) => nature.word(),
    }
}

/// Returns the health track, with the worst harm first.
fn health(fight: &Fight, id: Id) -> Meter {
    let (track, figures) = (fight.state(id).track, fight.figures(id));
    let marks = Harm::ALL.into_iter().zip(['/', 'X', '*']).rev();
    let mut marks =
        marks.flat_map(|(harm, mark)| repeat_n((mark, harm.word()), track.of(harm).into()));
    let costs = figures.health.iter().map(|lost| (-i16::from(*lost)).to_string());
    let boxes = costs.chain(["out".to_owned()]).map(|label| {
        let (mark, harm) = marks.next().unwrap_or((' ', ""));
        HealthBox { mark, harm, label }
    });
    let meter = Meter::new("Health", "wounds", track.total().into(), figures.boxes().into());
    Meter { boxes: boxes.collect(), ..meter }
}

fn stat_block(figures: &Figures, values: &Values) -> Vec<Fact> {
    let fact = |(label, key, rating): (_, _, i16)| Fact::keyed(label, key, rating);
    let mut facts: Vec<_> = if figures.is_mount {
        vec![
            fact(("Control", "control", figures.control)),
            fact(("Move", "move", figures.pace as i16)),
            fact(("Stamina", "stamina", figures.stamina)),
            fact(("Trample", "trample", figures.trample)),
            Fact::keyed("Trained", "trained", if figures.trained { "yes" } else { "no" }),
        ]
    } else {
        vec![
            fact(("Strength", "strength", figures.strength)),
            fact(("Dexterity", "dexterity", figures.dexterity)),
            fact(("Stamina", "stamina", figures.stamina)),
            fact(("Manipulation", "manipulation", figures.manipulation)),
            fact(("Wits", "wits", figures.wits)),
            fact(("Ride", "ride", figures.ride)),
        ]
    };
    let if_any = [
        ("Melee", "melee", figures.melee),
        ("Archery", "archery", figures.rank("archery")),
        ("Brawl", "brawl", figures.rank("brawl")),
        ("Dodge", "dodge", figures.dodge),
        ("Bite", "bite", figures.bite.unwrap_or(0)),
        ("Kick", "kick", figures.kick.unwrap_or(0)),
        ("Shield", "shield", figures.shield),
        ("Cover", "cover", figures.cover.into()),
        ("Fortitude", "fortitude", figures.fortitude),
        ("Potence", "potence", figures.potence.into()),
        ("Celerity", "celerity", figures.celerity.unwrap_or(0).into()),
        ("Generation", "generation", figures.generation.unwrap_or(0).into()),
        ("Blood per turn", "blood_per_turn", figures.blood_per_turn.unwrap_or(0).into()),
    ];
    let armour = values.get("armour").filter(|armour| **armour != 0);
    facts.extend(armour.map(|armour| Fact::keyed("Armour", "armour", Key::spelled(armour))));
    facts.extend(if_any.into_iter().filter(|(.., rating)| *rating > 0).map(fact));
    facts.extend(figures.specialties.iter().map(|(ability, specialty)| {
        Fact::new("Specialty", format!("{} ({specialty})", capitalised(ability)))
    }));
    let carried = figures.weapons().filter(|(place, _)| *place != UNARMED);
    let carried: Vec<_> = carried.map(|(_, weapon)| described(weapon)).collect();
    if !carried.is_empty() {
        facts.push(Fact::keyed("Weapons", "weapons", carried.join("; ")));
    }
    facts
}

/// Describes a weapon, as "Spear (Strength +2 lethal, long)".
fn described(weapon: &Weapon) -> String {
    let dice = match weapon.damage {
        Damage::StrengthPlus(dice) => format!("Strength {dice:+}"),
        Damage::Fixed(dice) => dice.to_string(),
    };
    let reach = match weapon {
        _ if weapon.is_missile() => format!(", range {}", weapon.range),
        Weapon { lance: true, .. } => " in a charge".to_owned(),
        Weapon { long: true, .. } => ", long".to_owned(),
        _ => String::new(),
    };
    let gear = [
        (weapon.accuracy != 0).then(|| format!("accuracy {:+}", weapon.accuracy)),
        weapon.difficulty.map(|difficulty| format!("difficulty {difficulty}")),
        (weapon.piercing > 0).then(|| format!("piercing {}", weapon.piercing)),
        (weapon.reload > 0).then(|| format!("reload {}", weapon.reload)),
    ];
    let qualities = weapon.traits.held.iter().map(|quality| quality.name.clone());
    let more: String =
        gear.into_iter().flatten().chain(qualities).map(|part| format!(", {part}")).collect();
    format!("{} ({dice} {}{reach}{more})", weapon.name, weapon.harm.word())
}

fn goes_on(fight: &Fight, id: Id) -> bool {
    let state = fight.state(id);
    let may_act = fight.roster.is_in_turn(id) && !state.turn.lost_control && !state.round.ready;
    let has_more =
        (may_act && state.round.actions_left() > 0) || turn::has_celerity_action(fight, id);
    has_more && state.round.had_turn && !fight.is_out(id) && !fight.is_mount(id)
}

/// Describes what the creature has left in this round, as "1 action, 20 yards".
fn left(fight: &Fight, id: Id) -> String {
    let state = fight.state(id);
    if fight.is_out(id) || fight.is_over() || state.rider.is_some() {
        return String::new();
    }
    let has_turn = !turn::is_done(fight, id) && !state.turn.lost_control;
    let actions = if fight.is_mount(id) { 0 } else { state.round.actions_left() };
    let purpose = match state.round.ready {
        true => " readied",
        false if has_turn => "",
        false if turn::has_celerity_action(fight, id) => " from Celerity",
        false => " to defend",
    };
    let yards = movement::yards_left(fight, id);
    let parts = [
        (actions > 0).then(|| counted(actions, "action", "actions") + purpose),
        (has_turn && yards > 0).then(|| movement::length(yards)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
