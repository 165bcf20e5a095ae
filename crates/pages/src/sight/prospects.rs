//! Where a fighter can go and whom he can attack, for whoever plays him.

use destrier_engine::InputError;
use destrier_engine::Point;
use destrier_engine::command::{Move, Need, Param, Usage};
use destrier_engine::forms::Key;
use destrier_engine::view::{MovePreview, Reach};
use destrier_referee::{Appraisal, Study, Weighing};
use destrier_session::{AnyFight, Asking, StepRequest};

use super::Sight;
use super::plans::{refusal, try_out};
use crate::parts::cast::CastMember;
use crate::screens::tools;

/// The best attack that a fighter has on one foe.
pub struct BestAttack {
    pub target: String,
    /// The plan's label, as the panel has it.
    pub label: String,
    pub is_charge: bool,
    /// The chance to hit, where the viewer may know it.
    pub hit: Option<f64>,
}

/// A copy of all that is needed to find a fighter's best attacks, so that play can go on meanwhile.
pub struct AttackFinder {
    who: String,
    foes: Vec<FoeToMark>,
    /// The verbs that are aimed at someone.
    attacks: Vec<&'static str>,
    /// The fight as the viewer knows it.
    fight: Box<dyn AnyFight>,
    study: Study,
}

struct FoeToMark {
    name: String,
    /// Whether the viewer may know the odds against it.
    has_odds: bool,
    /// The foe's unit, if the whole unit gets one mark.
    unit: Option<String>,
}

impl Sight<'_> {
    pub fn reach(&self, who: &str) -> Result<Reach, InputError> {
        self.must_play(who)?;
        self.fight().reach_of(who)
    }

    /// Says how `who` would get to a zone or a point, or why he can't.
    pub fn way(&self, who: &str, place: &str) -> Result<MovePreview, InputError> {
        self.must_play(who)?;
        if let Some(way) =
            Point::typed(place).map(|to| self.fight().way_of(who, to)).transpose()?.flatten()
        {
            return Ok(way);
        }
        let played = self.try_move(&mut *self.fight().fork(), who, place);
        let cost = match self.reach(who)? {
            Reach::Zones(zones) => zones.into_iter().find(|(zone, _)| zone == place),
            Reach::Outlines(_) => None,
        };
        let is_allowed = played.is_ok();
        let words = match (played, cost) {
            (Err(error), _) => refusal(&self.role, error).message,
            (Ok(_), Some((_, cost))) => cost,
            (Ok(_), None) => format!("toward {place}"),
        };
        Ok(MovePreview { words, is_allowed, ..MovePreview::default() })
    }

    /// How many moves take `who` all the way to a zone that is within reach. Any other place gets one.
    pub fn moves_to(&self, who: &str, place: &str) -> usize {
        let is_in_reach = |zones: &[(String, String)]| zones.iter().any(|(zone, _)| zone == place);
        let arrives_at_once = || {
            let mut fight = self.fight().fork();
            self.try_move(&mut *fight, who, place).is_ok()
                && fight.state().get(who).is_some_and(|state| Key::spelled(&state["at"]) == place)
        };
        match self.reach(who) {
            Ok(Reach::Zones(zones)) if is_in_reach(&zones) && !arrives_at_once() => 2,
            _ => 1,
        }
    }

    fn try_move(&self, fight: &mut dyn AnyFight, who: &str, place: &str) -> Result<(), InputError> {
        let call = tools::call(self.game(), "move", [(Param::WHO, who), (Move::TO, place)])?;
        let commands = &[fight.read_form(&self.game().encounter().catalogue, &call)?];
        let asking = Asking { everything: true, typed_dice: true };
        fight.play(&StepRequest { commands, answers: &[], asking, seed: 0, depth: 0 }).map(drop)
    }

    /// Prepares to find the best attack of `who` on each foe or, with `by_unit`, on each unit of
    /// foes.
    pub fn best_attacks(&self, who: &str, by_unit: bool) -> Result<AttackFinder, InputError> {
        self.must_play(who)?;
        let has_odds = |foe: &str| self.for_the_gm().is_some() || self.has_odds(who, foe);
        let foe = |foe: &CastMember| FoeToMark {
            name: foe.name().to_owned(),
            has_odds: has_odds(foe.name()),
            unit: foe.card.unit.clone().filter(|_| by_unit),
        };
        let is_aimed = |usage: &&Usage| {
            usage
                .params()
                .any(|param| param.label == Param::TARGET.label && param.need == Need::Required)
        };
        Ok(AttackFinder {
            who: who.to_owned(),
            foes: self
                .cast
                .get(who)
                .into_iter()
                .flat_map(|who| self.cast.foes_of(who))
                .map(foe)
                .collect(),
            attacks: self.usages.iter().filter(is_aimed).map(Usage::verb).collect(),
            fight: self.fight().fork(),
            study: self.open_fight.study(),
        })
    }

    pub(super) fn must_play(&self, who: &str) -> Result<(), InputError> {
        let may_play = self.for_the_gm().is_some() || self.is_own(who);
        may_play.then_some(()).ok_or_else(InputError::not_their_fighter)
    }
}

impl AttackFinder {
    /// Finds the attacks. It gives up once the `weighing` is no longer wanted.
    pub fn weighed(mut self, weighing: Weighing<'_>) -> Vec<BestAttack> {
        let (mut best_attacks, mut marked) = (Vec::new(), Vec::new());
        for FoeToMark { name, has_odds, unit } in std::mem::take(&mut self.foes) {
            if (weighing.progress)(0)
                && !unit.as_ref().is_some_and(|unit| marked.contains(unit))
                && let Some(attack) = self.against(name, has_odds.then_some(weighing))
            {
                best_attacks.push(attack);
                marked.extend(unit);
            }
        }
        best_attacks
    }

    /// Takes the attack that the panel would list first, with its odds in full.
    fn against(&mut self, target: String, weighing: Option<Weighing<'_>>) -> Option<BestAttack> {
        let plans = self.fight.unweighed_plans(&self.who, Some(&target)).into_iter();
        let mut allowed: Vec<_> = plans
            .filter_map(|(label, commands)| {
                let mut verbs = commands.iter().map(|command| command.title.verb.as_str());
                let is_charge = verbs.find(|verb| self.attacks.contains(verb))? == "charge";
                let attack = BestAttack { target: target.clone(), label, is_charge, hit: None };
                try_out(&mut *self.fight, &commands).is_none().then_some(attack)
            })
            .collect();
        let Some(full) = weighing.filter(|_| !allowed.is_empty()) else {
            return allowed.into_iter().next();
        };
        let weigh =
            |weighing| Some(self.study.choices(&self.who, Some(&target), weighing).ok()?.plans);
        let quick = weigh(Weighing { budget: Weighing::QUICK.budget, ..full })?;
        let place_of = |plan: &Appraisal| allowed.iter().position(|one| one.label == plan.label);
        let (place, best) = quick
            .iter()
            .filter(|plan| !plan.stunt)
            .find_map(|plan| Some((place_of(plan)?, plan)))?;
        let hit = match best.unfinished {
            true => weigh(full)?.iter().find(|plan| plan.commands == best.commands)?.hit,
            false => best.hit,
        };
        Some(BestAttack { hit, ..allowed.swap_remove(place) })
    }
}
