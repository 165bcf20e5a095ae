//! A fighter's plans with their odds. Those that are quick to work out come with the tap, and the
//! page then asks for the rest.

use destrier_engine::{InputError, Sorting};
use destrier_referee::{Advice, Weighing};
use maud::{Markup, html};

use crate::app::App;
use crate::http::{PageResult, Request, link};
use crate::parts::{choices, frame};
use crate::sight::{FighterPlans, Sight};

const MOST_PLANS: usize = 12;

/// One fighter's plans against one target, or with none.
pub struct PlanRanker {
    pub plans: FighterPlans,
    /// The ruleset's word for harm.
    harm: &'static str,
    /// The route that gives the odds which are slow to work out.
    rest: String,
}

impl PlanRanker {
    pub fn of(sight: &Sight, who: &str, target: Option<&str>) -> Result<Self, InputError> {
        // The revision only tells the page that the odds it is waiting for are out of date.
        let revision = &sight.revision().to_string();
        let rest = link(
            "/plans",
            [("who", who), ("target", target.unwrap_or_default()), ("revision", revision)],
        );
        Ok(Self { plans: sight.plans(who, target)?, harm: sight.book().harm, rest })
    }

    /// Draws all the plans against the target or, if there is no target, the best against any foe.
    pub fn ranked(&self, weighing: Weighing<'_>) -> Result<Markup, InputError> {
        let has_target = self.plans.has_target();
        let weigh = |weighing| {
            if has_target { self.plans.weighed(weighing) } else { self.plans.against_any(weighing) }
        };
        let (id, most) = if has_target { ("plans", usize::MAX) } else { ("advice", MOST_PLANS) };
        let mut advice: Advice = weigh(Weighing::QUICK)?;
        // The quick ranking's order is kept, so that no button moves as the slow odds fill in.
        if weighing.budget > Weighing::QUICK.budget {
            let mut whole = weigh(weighing)?;
            whole.plans.order_by_key(|plan| {
                advice
                    .plans
                    .iter()
                    .position(|quick| quick.commands == plan.commands)
                    .unwrap_or(usize::MAX)
            });
            advice = whole;
        }
        let rest = advice.plans.iter().any(|plan| plan.unfinished).then_some(&self.rest);
        advice.plans.truncate(most);
        Ok(html! { div.ranked id=(id) data-rest=[rest] { (choices::ranked(&advice, self.harm)) } })
    }
}

fn ranker(
    app: &App,
    request: &Request,
    who: &str,
    target: Option<&str>,
) -> Result<PlanRanker, crate::PageError> {
    app.with(|open_fight| {
        Ok(PlanRanker::of(&Sight::of(open_fight, request.role.clone()), who, target)?)
    })
}

pub fn dialog(app: &App, request: &Request) -> PageResult {
    dialog_for(app, request, request.need("who")?)
}

pub fn dialog_for(app: &App, request: &Request, who: &str) -> PageResult {
    let ranker = ranker(app, request, who, None)?;
    let plans = ranker.ranked(Weighing::QUICK)?;
    let rest = ranker.rest.replacen("/plans", "/advice/ahead", 1);
    let body = html! {
        h3.eyebrow { "Best for the whole fight" }
        div #ahead .ahead data-rest=(rest) { p.hint { "Simulating the rest of the fight…" } }
        h3.eyebrow { "Best for this turn alone" }
        (plans)
    };
    Ok(frame::dialog(&format!("Advice for {who}"), &body).into())
}

/// Fills in the advice dialog with the plans that give the best chance of winning.
pub fn ahead(app: &App, request: &Request) -> PageResult {
    let who = request.need("who")?;
    let PlanRanker { plans, harm, .. } = ranker(app, request, who, None)?;
    let study = app.with(|open_fight| Ok(open_fight.study()))?;
    let weighing = Weighing { progress: &|_| request.is_wanted(), ..Weighing::FULL };
    let mut advice = plans.narrowed(study.advise_ahead(who, weighing)?);
    if advice.plans.iter().any(|plan| plan.why.is_some()) {
        advice.plans.retain(|plan| plan.why.is_some());
    }
    Ok(html! { div #ahead .ahead { (choices::ranked(&advice, harm)) } }.into())
}

/// Draws the plans with all their odds. It gives up if the page stops waiting.
pub fn in_full(app: &App, request: &Request) -> PageResult {
    let ranker = ranker(app, request, request.need("who")?, request.get("target"))?;
    let weighing = Weighing { progress: &|_| request.is_wanted(), ..Weighing::FULL };
    Ok(ranker.ranked(weighing)?.into())
}
