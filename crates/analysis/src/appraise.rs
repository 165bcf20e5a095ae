//! Weighing plans: each is played down every branch, and its tolls are added up.

use std::time::Instant;

use destrier_core::command::{self, Instruction};
use destrier_core::file::{Catalogue, Kind};
use destrier_core::{Creature, Fault, Id, Mark, Plan, Ruleset, Side, Slot};

use crate::exact::{Budget, Enumerator, Halt, play_out};
use crate::script::Line;
use crate::{Advice, Appraisal, Refusal, Script, Toll};

const RANKED_BY: &str = "Ranked by what the other side is expected to lose this turn, less what your \
    own is. A fighter who is out counts 1, Wounds count up to a half as they near that, losing the \
    saddle counts a fifth, and a mount counts half of a fighter.";
const WOUNDS_WORTH: f64 = 0.5;
const SADDLE_WORTH: f64 = 0.2;
const MOUNT_WORTH: f64 = 0.5;

/// The states that one plan may take, which is far more than any real one does.
const BUDGET: usize = 300_000;

/// The legal plans of `who`, best first.
pub fn advise<R: Ruleset>(fight: &R, catalogue: &Catalogue, who: &str) -> Result<Advice, Fault> {
    let adviser = Adviser::new(fight, catalogue, who)?;
    let roster = fight.roster();
    let matters = |id: &Id| {
        let state = roster.state(*id);
        match adviser.sides[id.index()] {
            _ if *id == adviser.who || state.is_out() => false,
            None => roster.state(adviser.who).carrier().is_none(),
            side => side != adviser.side() || state.needs_help(),
        }
    };
    let targets = roster.ids().filter(matters).map(Some).chain([None]);
    let mut advice = adviser.advice(targets, false);
    let refusal = advice.plans.iter().rev().find_map(|plan| plan.refusal.clone());
    advice.plans.retain(|plan| plan.refusal.is_none());
    match refusal {
        Some(Refusal { rule, message, .. }) if advice.plans.is_empty() => {
            Err(Fault { rule, ..Fault::new(message) })
        }
        _ => Ok(advice),
    }
}

/// The plans of `who` for one target or for none: the legal ones best first, then the forbidden.
pub fn choices<R: Ruleset>(
    fight: &R,
    catalogue: &Catalogue,
    who: &str,
    target: Option<&str>,
) -> Result<Advice, Fault> {
    let target = target.map(|name| fight.roster().find(name)).transpose()?;
    Ok(Adviser::new(fight, catalogue, who)?.advice([target].into_iter(), true))
}

struct Adviser<'a, R> {
    fight: &'a R,
    catalogue: &'a Catalogue,
    who: Id,
    /// For each creature, mounts too.
    sides: Vec<Option<Side>>,
    began: Instant,
}

impl<'a, R: Ruleset> Adviser<'a, R> {
    fn new(fight: &'a R, catalogue: &'a Catalogue, who: &str) -> Result<Self, Fault> {
        let began = Instant::now();
        Ok(Self {
            fight,
            catalogue,
            who: fight.roster().find(who)?,
            sides: fight.roster().allegiances(),
            began,
        })
    }

    fn side(&self) -> Option<Side> {
        self.sides[self.who.index()]
    }

    fn advice(&self, targets: impl Iterator<Item = Option<Id>>, with_forced: bool) -> Advice {
        let plans = targets.flat_map(|target| {
            self.fight.plans(self.who, target).into_iter().map(move |plan| (target, plan))
        });
        let plans: Vec<_> = plans
            .map(|(target, plan)| {
                (target, [false, true].map(|forced| self.lines(&plan, forced, with_forced)), plan)
            })
            .collect();
        let mut fight = self.fight.clone();
        let mut table = Enumerator::new(Budget::new(BUDGET), true);
        table.attacker = Some(self.who);

        let mut appraisals = Vec::new();
        for (target, [lines, forced], plan) in &plans {
            let mut weigh = |lines| self.weigh(&mut fight, &mut table, lines, *target);
            let appraisal = weigh(lines).unwrap_or_else(|| {
                let forced = weigh(forced);
                let refusal = Some(self.refusal(plan, forced.is_some()));
                Appraisal { refusal, ..forced.unwrap_or_default() }
            });
            let target = target.map(|target| fight.roster().name(target).to_owned());
            appraisals.push(Appraisal {
                label: plan.label.clone(),
                commands: plan.commands.clone(),
                target,
                ..appraisal
            });
        }
        appraisals.sort_by(|one, other| {
            one.refusal
                .is_some()
                .cmp(&other.refusal.is_some())
                .then(other.score.total_cmp(&one.score))
        });
        let who = fight.roster().name(self.who).to_owned();
        Advice {
            who,
            ranked_by: RANKED_BY,
            plans: appraisals,
            seconds: self.began.elapsed().as_secs_f64(),
        }
    }

    /// A plan's commands; none where it can't be read, or is `forced` without that being `wanted`.
    fn lines(&self, plan: &Plan, forced: bool, wanted: bool) -> Vec<Line<R>> {
        let line = |text: &String| {
            let (command, _) = command::parse(self.fight, self.catalogue, text, false).ok()?;
            Some(Line { command: command::Command { forced, ..command }, answers: Vec::new() })
        };
        let lines = (wanted || !forced).then(|| plan.commands.iter().map(line).collect());
        lines.flatten().unwrap_or_default()
    }

    /// `None` where the plan is refused.
    fn weigh<'l>(
        &self,
        fight: &mut R,
        table: &mut Enumerator<'l, R, f64>,
        lines: &'l [Line<R>],
        target: Option<Id>,
    ) -> Option<Appraisal> {
        lines.first()?;
        table.budget = Budget::new(BUDGET);
        let start = fight.roster_mut().mark();
        let (mut tolls, mut hit) = ([Toll::default(); 2], 0.0);
        let played = play_out(fight, table, lines, |fight, start, landed, chance| {
            hit += if landed { *chance } else { 0.0 };
            for (toll, branch) in tolls.iter_mut().zip(self.tolls(fight, start, target)) {
                toll.add(&branch, *chance);
            }
        });
        fight.roster_mut().rollback(start);
        let [gain, risk] = tolls;
        match played {
            Ok(()) => {
                let (hit, score) =
                    ((hit > 0.0).then_some(f64::min(hit, 1.0)), gain.worth - risk.worth);
                Some(Appraisal { exact: true, hit, gain, risk, score, ..Appraisal::default() })
            }
            Err(Halt::OverBudget | Halt::Ruling(..)) => Some(Appraisal::default()),
            Err(Halt::Refused(_)) => None,
        }
    }

    /// What one branch costs the other sides, and this one.
    fn tolls(&self, fight: &R, start: Mark, target: Option<Id>) -> [Toll; 2] {
        let mut tolls = [Toll::default(); 2];
        for (id, old) in fight.roster().changed(start) {
            let side = self.sides[id.index()];
            let is_ours = id == self.who || (side.is_some() && side == self.side());
            // A loose horse is nobody's loss.
            let counts = side.is_some() || id == self.who;
            if counts || target == Some(id) {
                tolls[usize::from(is_ours)].suffer(fight, id, old, counts);
            }
        }
        tolls
    }

    #[cold]
    fn refusal(&self, plan: &Plan, forcible: bool) -> Refusal {
        let instructions: Vec<_> = plan.commands.iter().map(Instruction::new).collect();
        let fault = Script::new(self.fight, self.catalogue, &instructions, false).map(|script| {
            let mut fight = script.fight.clone();
            let mut table = Enumerator::<R, f64>::new(Budget::new(BUDGET), true);
            let halt = play_out(&mut fight, &mut table, &script.lines, |_, _, _, _| ()).err();
            script.fault(halt.unwrap_or(Halt::Refused(0)), fight)
        });
        let (Ok(Fault { rule, message, .. }) | Err(Fault { rule, message, .. })) = fault;
        Refusal { rule, message, forcible }
    }
}

impl Toll {
    /// Adds what has befallen one creature on one branch, where each chance is 0 or 1.
    fn suffer<R: Ruleset>(&mut self, fight: &R, id: Id, old: &Slot<R::State>, counts: bool) {
        let (roster, new) = (fight.roster(), fight.roster().slot(id));
        let is_mount = roster.sheet(id).kind == Kind::Mount;
        let (before, after) = (old.wounds(), new.wounds());
        let fell_out = new.state.is_out() && !old.state.is_out();
        let thrown = old.state.carrier().is_some()
            && new.state.carrier().is_none()
            && new.state.conditions() != old.state.conditions();
        let flag = |chance: &mut f64, happened: bool| *chance = chance.max(happened.into());
        self.wounds += f64::from(after.saturating_sub(before));
        flag(&mut self.hurt, after > before);
        flag(&mut self.unseated, thrown);
        flag(if is_mount { &mut self.mount_down } else { &mut self.out }, fell_out);
        flag(&mut self.grief, thrown || fell_out);

        let endurance = f64::from(fight.endurance(id).max(1));
        let worth = |slot: &Slot<R::State>| match slot.state {
            state if state.is_out() => 0.0,
            state => {
                let saddle = if state.carrier().is_some() { SADDLE_WORTH } else { 0.0 };
                let trapped = if state.needs_help() { SADDLE_WORTH } else { 0.0 };
                1.0 - WOUNDS_WORTH * (f64::from(slot.wounds()) / endurance).min(1.0) + saddle
                    - trapped
            }
        };
        if counts {
            self.worth += (worth(old) - worth(new)) * if is_mount { MOUNT_WORTH } else { 1.0 };
        }
    }

    fn add(&mut self, branch: &Self, chance: f64) {
        self.wounds += branch.wounds * chance;
        self.hurt += branch.hurt * chance;
        self.unseated += branch.unseated * chance;
        self.mount_down += branch.mount_down * chance;
        self.out += branch.out * chance;
        self.grief += branch.grief * chance;
        self.worth += branch.worth * chance;
    }
}
