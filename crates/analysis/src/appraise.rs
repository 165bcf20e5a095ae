//! Weighing plans: each is played down every branch.

use std::collections::HashSet;
use std::slice;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use destrier_engine::command::{Command, Plan};
use destrier_engine::{Creature, Id, InputError, Mark, Purpose, Ruleset, Side, Sorting, hiding};
use destrier_notation::Printer;

use crate::exact::{Budget, Enumerator, Halt, given_up, play_out};
use crate::plan_cost::RANKED_BY;
use crate::script::ScriptLine;
use crate::{Advice, Appraisal, Host, PlanCost, Refusal, Weighing};

/// With no more plans than this, starting threads isn't worth its cost.
const PLANS_FOR_ONE_THREAD: usize = 16;

/// Returns the legal plans of `who`, best first.
pub fn advise<R: Ruleset>(
    fight: &R,
    who: &str,
    weighing: Weighing,
    host: Host,
) -> Result<Advice, InputError> {
    let fight = &*hiding::as_known_to(fight, fight.roster().find_on_the_field(who)?, None);
    let appraiser = Appraiser::new(fight, who, weighing, host)?;
    let roster = fight.roster();
    let matters = |id: &Id| {
        let state = roster.state(*id);
        match appraiser.sides[id.index()] {
            _ if *id == appraiser.who || state.is_out() => false,
            None => roster.state(appraiser.who).carrier().is_none(),
            side => side != appraiser.side() || state.needs_help(),
        }
    };
    let mut targets: Vec<_> = roster.ids().filter(matters).collect();
    targets.order_by_key(|id| (roster.side(*id).is_none(), fight.distance(appraiser.who, *id)));
    let mut advice = appraiser.advice(targets.into_iter().map(Some).chain([None]), false)?;
    let refusal = advice.plans.iter().rev().find_map(|plan| plan.refusal.clone());
    // Some plans, such as closing in, score the same for every target. Only the one for the nearest
    // target is kept.
    let mut idle = HashSet::new();
    advice.plans.retain(|plan| {
        plan.refusal.is_none()
            && (plan.hit.or(plan.succeeds).is_some()
                || !plan.exact
                || idle.insert((plan.label.clone(), plan.score.to_bits())))
    });
    match refusal {
        Some(Refusal { rule, message, .. }) if advice.plans.is_empty() => {
            Err(InputError { rule, ..InputError::new(message) })
        }
        _ => Ok(advice),
    }
}

/// Returns the plans of `who` for one target or for none: the legal ones best first, then the
/// refused.
pub fn choices<R: Ruleset>(
    fight: &R,
    who: &str,
    target: Option<&str>,
    weighing: Weighing,
    host: Host,
) -> Result<Advice, InputError> {
    let target = target.map(|name| fight.roster().find_on_the_field(name)).transpose()?;
    // The GM may ask about a hidden target, and is then shown why the plans are refused.
    let fight = &*hiding::as_known_to(fight, fight.roster().find_on_the_field(who)?, target);
    Appraiser::new(fight, who, weighing, host)?.advice([target].into_iter(), true)
}

struct Candidate<R: Ruleset> {
    target: Option<Id>,
    label: String,
    step: ScriptLine<R>,
    /// The same step with `force`, if the odds of refused plans are wanted too.
    forced: Option<ScriptLine<R>>,
}

struct Appraiser<'a, R> {
    fight: &'a R,
    who: Id,
    /// The side of each creature, including mounts.
    sides: Vec<Option<Side>>,
    weighing: Weighing<'a>,
    host: Host,
}

impl<'a, R: Ruleset> Appraiser<'a, R> {
    fn new(
        fight: &'a R,
        who: &str,
        weighing: Weighing<'a>,
        host: Host,
    ) -> Result<Self, InputError> {
        let (who, sides) = (fight.roster().find_on_the_field(who)?, fight.roster().allegiances());
        Ok(Self { fight, who, sides, weighing, host })
    }

    fn side(&self) -> Option<Side> {
        self.sides[self.who.index()]
    }

    fn budget(&self) -> Budget<'a> {
        Budget::new(self.weighing.budget, self.weighing.progress)
    }

    fn advice(
        &self,
        targets: impl Iterator<Item = Option<Id>>,
        with_forced: bool,
    ) -> Result<Advice, InputError> {
        let plans_for =
            |target| self.fight.plans(self.who, target).into_iter().map(move |plan| (target, plan));
        let candidate = |(target, Plan { label, commands }): (_, Plan<R>)| {
            let force = |command: &Command<R>| Command { forced: true, ..command.clone() };
            let forced = with_forced.then(|| ScriptLine::new(commands.iter().map(force).collect()));
            Candidate { target, label, forced, step: ScriptLine::new(commands) }
        };
        let candidates: Vec<_> = targets.flat_map(plans_for).map(candidate).collect();

        let (taken, printer) = (AtomicUsize::new(0), Printer::new(self.fight));
        let work = || {
            let (mut fight, mut table) =
                (self.fight.clone(), Enumerator::for_plans(self.budget(), self.who));
            let mut appraisals = Vec::new();
            while let job = taken.fetch_add(1, Relaxed)
                && let Some(candidate) = candidates.get(job)
                && (self.weighing.progress)(0)
            {
                let appraisal = Appraisal {
                    label: candidate.label.clone(),
                    commands: candidate
                        .step
                        .commands
                        .iter()
                        .map(|command| printer.command(command))
                        .collect(),
                    target: candidate
                        .target
                        .map(|target| self.fight.roster().name(target).to_owned()),
                    stunt: Purpose::of_last(&candidate.step.commands) == Purpose::Stunt,
                    ..self.appraise(&mut fight, &mut table, candidate)
                };
                appraisals.push((job, appraisal));
            }
            appraisals
        };
        let threads = usize::from(candidates.len() <= PLANS_FOR_ONE_THREAD);
        let mut appraisals: Vec<_> = self.host.share(threads, work).into_iter().flatten().collect();
        if !(self.weighing.progress)(0) {
            return Err(given_up());
        }
        appraisals.retain(|(_, plan)| !(plan.stunt && plan.refusal.is_some()));
        appraisals.order_by(|(job, one), (other_job, other)| {
            let group = |plan: &Appraisal| (plan.refusal.is_some(), plan.stunt);
            let legal_first = group(one).cmp(&group(other));
            legal_first.then(other.score.total_cmp(&one.score)).then(job.cmp(other_job))
        });
        Ok(Advice {
            who: self.fight.roster().name(self.who).to_owned(),
            ranked_by: RANKED_BY,
            plans: appraisals.into_iter().map(|(_, appraisal)| appraisal).collect(),
            not_applied: Vec::new(),
            seconds: 0.0,
        })
    }

    fn appraise<'l>(
        &'l self,
        fight: &mut R,
        table: &mut Enumerator<'l, R, f64>,
        Candidate { target, step, forced, .. }: &'l Candidate<R>,
    ) -> Appraisal {
        let mut weigh = |step| self.weigh(fight, table, step, *target);
        weigh(step).unwrap_or_else(|InputError { rule, message, .. }| {
            let forced = forced.as_ref().and_then(|forced| weigh(forced).ok());
            let refusal = Some(Refusal { rule, message, forcible: forced.is_some() });
            Appraisal { refusal, ..forced.unwrap_or_default() }
        })
    }

    /// Returns the odds of a plan, or the reason why it is refused.
    fn weigh<'l>(
        &'l self,
        fight: &mut R,
        table: &mut Enumerator<'l, R, f64>,
        step: &'l ScriptLine<R>,
        target: Option<Id>,
    ) -> Result<Appraisal, InputError> {
        table.budget = self.budget();
        let start = fight.roster_mut().mark();
        let (mut costs, mut lands, mut catches_up) = ([PlanCost::default(); 2], 0.0, 0.0);
        let purpose = Purpose::of_last(&step.commands);
        let spurs = step.commands.iter().any(|command| Purpose::of(command) == Purpose::Spur);
        let quarry = target.filter(|_| spurs && purpose == Purpose::Move);
        let played =
            play_out(fight, table, slice::from_ref(step), |fight, start, landed, chance| {
                lands += if landed { *chance } else { 0.0 };
                if quarry.is_some_and(|quarry| fight.distance(self.who, quarry) <= R::IN_REACH) {
                    catches_up += chance;
                }
                for (cost, branch) in costs.iter_mut().zip(self.costs(fight, start, target)) {
                    cost.add(&branch, *chance);
                }
            });
        let ([gain, risk], assumed) = (costs, table.take_assumptions().named(self.fight));
        let appraisal = match played {
            // A plan that is refused on every branch counts as refused.
            Ok(()) if !table.was_ever_allowed => Err(step.refusal(fight)),
            Ok(()) => {
                let lands = (lands > 0.0).then_some(f64::min(lands, 1.0));
                let is_an_attack = !matches!(purpose, Purpose::Stunt | Purpose::Use);
                Ok(Appraisal {
                    exact: true,
                    hit: lands.filter(|_| is_an_attack),
                    succeeds: lands.filter(|_| !is_an_attack),
                    catches_up: quarry.map(|_| f64::min(catches_up, 1.0)),
                    gain,
                    risk,
                    score: gain.worth - risk.worth,
                    assumed,
                    ..Appraisal::default()
                })
            }
            Err(Halt::OverBudget | Halt::GivenUp) => {
                Ok(Appraisal { unfinished: true, ..Appraisal::default() })
            }
            Err(Halt::Answers(..)) => Ok(Appraisal::default()),
            Err(Halt::Refused(_)) => Err(step.refusal(fight)),
        };
        fight.roster_mut().rollback(start);
        appraisal
    }

    /// Returns what one branch costs the other sides, and then what it costs this one.
    fn costs(&self, fight: &R, start: Mark, target: Option<Id>) -> [PlanCost; 2] {
        let mut costs = [PlanCost::default(); 2];
        for (id, old) in fight.roster().changed(start) {
            // A mount that a minion has left may have joined the roster since.
            let side = self.sides.get(id.index()).copied().flatten();
            let is_ours = id == self.who || (side.is_some() && side == self.side());
            // A loose horse is nobody's loss.
            let counts = side.is_some() || id == self.who;
            if counts || target == Some(id) {
                costs[usize::from(is_ours)].add_harm_to(fight, id, old, counts);
            }
        }
        costs
    }
}
