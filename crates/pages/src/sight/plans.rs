//! A fighter's plans, with the odds that its viewer may know.

use destrier_engine::InputError;
use destrier_engine::traits::Unapplied;
use destrier_referee::{Advice, Appraisal, Refusal, Study, Weighing};
use destrier_session::{AnyCommand, AnyFight, Asking, SessionError, StepRequest};

use super::{Role, Sight};
use crate::parts::cast::CastMember;

/// One fighter's plans. It holds a copy of the fight, so that play goes on while they are weighed.
pub struct FighterPlans {
    who: String,
    target: Option<String>,
    source: PlanSource,
    /// The traits that have no effect, of the fighter, the target and their mounts.
    not_applied: Vec<Unapplied>,
}

enum PlanSource {
    Whole(Study),
    /// A seat's plans with their odds. None of them can be forced.
    Weighed(Study),
    /// A seat's plans without odds or ranking, since those would give stats away.
    Unweighed(Advice),
}

impl Sight<'_> {
    pub fn plans(&self, who: &str, target: Option<&str>) -> Result<FighterPlans, InputError> {
        self.must_play(who)?;
        let source = match target {
            _ if self.role == Role::Gm => PlanSource::Whole(self.open_fight.study()),
            Some(target) if self.has_odds(who, target) => {
                PlanSource::Weighed(self.open_fight.study())
            }
            _ => PlanSource::Unweighed(self.unweighed(who, target)),
        };
        let not_applied = self.not_applied([who].into_iter().chain(target));
        Ok(FighterPlans {
            who: who.to_owned(),
            target: target.map(String::from),
            source,
            not_applied,
        })
    }

    /// Returns the label of the first plan against `target` that has `verb` and isn't refused.
    pub fn allowed_plan(&self, who: &str, target: &str, verb: &str) -> Option<String> {
        self.must_play(who).ok()?;
        let mut fight = self.fight().fork();
        let mut plans = self.fight().unweighed_plans(who, Some(target)).into_iter();
        let found = plans.find(|(_, commands)| {
            commands.iter().any(|command| command.title.verb == verb)
                && try_out(&mut *fight, commands).is_none()
        });
        found.map(|(label, _)| label)
    }

    /// Whether the viewer sees the stats of everyone whom a plan could involve: the target's side,
    /// and anyone engaged with either of the two.
    pub(super) fn has_odds(&self, who: &str, target: &str) -> bool {
        let Some(side) = self.cast.get(target).map(|target| target.side) else { return false };
        let knots = self.cast.field.places.iter().flat_map(|place| &place.groups).map(|group| {
            let aboard = group.iter().flat_map(|piece| piece.rider.iter().chain(&piece.crew));
            Vec::from_iter(aboard.chain(group.iter().map(|piece| &piece.name)))
        });
        let mut near = knots.filter(|knot| knot.iter().any(|name| *name == who || *name == target));
        self.cast.members.iter().all(|member| member.side != side || !member.is_secret)
            && near.all(|knot| knot.iter().all(|name| self.sees(name)))
    }

    fn not_applied<'n>(&self, names: impl Iterator<Item = &'n str>) -> Vec<Unapplied> {
        let riders = names.filter_map(|name| self.cast.actor(name));
        let mount = |rider: &CastMember| self.cast.get(rider.card.on.as_ref()?);
        let involved = riders.flat_map(|rider| [rider].into_iter().chain(mount(rider)));
        let seen = involved.filter(|member| !member.is_secret).map(|one| &one.card);
        Unapplied::among(
            seen.map(|card| (&*card.name, [&*card.details.traits, &card.given].concat())),
        )
    }

    /// Lists the plans without odds. One is marked as refused only if that is known before its
    /// first question.
    fn unweighed(&self, who: &str, target: Option<&str>) -> Advice {
        let mut fight = self.fight().fork();
        let tried = |(label, commands): (String, Vec<AnyCommand>)| {
            let refusal = try_out(&mut *fight, &commands).map(|error| refusal(&self.role, error));
            let commands = commands.into_iter().map(|command| command.title.command).collect();
            Appraisal { label, commands, refusal, ..Appraisal::default() }
        };
        // Offering to tend a fighter whose stats are secret would give away that he is hurt.
        let is_secret =
            target.is_some_and(|target| !self.sees(target) && self.fight().is_fighter(target));
        let is_tending = |command: &AnyCommand| {
            let mut tending = self.usages.iter().filter(|usage| usage.is_for_the_hurt);
            tending.any(|usage| usage.verb() == command.title.verb)
        };
        let mut plans = self.fight().unweighed_plans(who, target);
        plans.retain(|(_, commands)| !(is_secret && commands.iter().any(is_tending)));
        let plans = plans.into_iter().map(tried).collect();
        Advice { who: who.to_owned(), ranked_by: "", plans, not_applied: Vec::new(), seconds: 0.0 }
    }
}

impl FighterPlans {
    /// Leaves out what `advice` says of the traits of others in the fight.
    pub fn narrowed(&self, advice: Advice) -> Advice {
        Advice { not_applied: self.not_applied.clone(), ..advice }
    }

    pub fn has_target(&self) -> bool {
        self.target.is_some()
    }

    /// Returns the best plans against any foe, for the GM. A seat gets only those that need no
    /// target.
    pub fn against_any(&self, weighing: Weighing<'_>) -> Result<Advice, InputError> {
        match &self.source {
            PlanSource::Whole(study) => Ok(self.narrowed(study.advise(&self.who, weighing)?)),
            _ => self.weighed(weighing),
        }
    }

    /// Returns the plans against the target or, if there is none, those that need no target.
    pub fn weighed(&self, weighing: Weighing<'_>) -> Result<Advice, InputError> {
        let weigh = |study: &Study| study.choices(&self.who, self.target.as_deref(), weighing);
        match &self.source {
            PlanSource::Whole(study) => Ok(self.narrowed(weigh(study)?)),
            PlanSource::Unweighed(advice) => Ok(advice.clone()),
            PlanSource::Weighed(study) => {
                let mut advice = self.narrowed(weigh(study)?);
                for Refusal { forcible, .. } in
                    advice.plans.iter_mut().flat_map(|plan| &mut plan.refusal)
                {
                    *forcible = false;
                }
                Ok(advice)
            }
        }
    }
}

/// Why `commands` are refused, if that is known before their first question. The fight stays as it is.
pub(super) fn try_out(fight: &mut dyn AnyFight, commands: &[AnyCommand]) -> Option<InputError> {
    let (mark, asking) = (fight.bookmark(), Asking { everything: true, typed_dice: true });
    let refusal =
        fight.play(&StepRequest { commands, answers: &[], asking, seed: 0, depth: 0 }).err();
    fight.rewind(mark);
    refusal
}

pub(super) fn refusal(role: &Role, error: InputError) -> Refusal {
    let rule = error.rule;
    let message = match role.told(error.into()) {
        SessionError::Input(error) => error.message,
        error => error.to_string(),
    };
    Refusal { rule, message, forcible: false }
}
