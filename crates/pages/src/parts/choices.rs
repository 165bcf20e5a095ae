//! The actions that a fighter might take, ranked, with the odds of each.

use destrier_engine::text::{capitalised, percent};
use destrier_engine::traits::Unapplied;
use destrier_referee::{Advice, Appraisal, Refusal};
use maud::{Markup, html};

use super::{card, notice, playing, prose};

/// Draws the ranked actions. `harm` is the ruleset's word for its unit of harm.
pub fn ranked(advice: &Advice, harm: &str) -> Markup {
    let (legal, forbidden): (Vec<_>, Vec<_>) =
        advice.plans.iter().partition(|plan| plan.refusal.is_none());
    let score_of = |index: &usize| legal[*index].wins.unwrap_or(legal[*index].score);
    let first_stunt = legal.iter().rposition(|plan| !plan.stunt).map_or(0, |last| last + 1);
    let best = (0..first_stunt)
        .min_by(|one, other| score_of(other).total_cmp(&score_of(one)))
        .unwrap_or(0);
    let has_many_targets =
        legal.windows(2).any(|pair| pair[0].target != pair[1].target || pair[0].wins.is_some());
    let has_no_odds = advice.ranked_by.is_empty();
    html! {
        @if legal.is_empty() { p.hint { "The rules allow nothing like that just now." } }
        ol.plans {
            @for (index, plan) in legal.iter().enumerate() {
                li {
                    @if plan.stunt && index == first_stunt { h3.eyebrow { "Stunts" } }
                    button.plan.best[index == best && !has_no_odds].unfinished[plan.unfinished] type="button" data-focus[index == 0] data-post=(playing(&plan.commands)) {
                        span.what {
                            (plan.label)
                            @if let Some(target) = plan.target.as_ref().filter(|_| has_many_targets) {
                                " " span.versus { @if plan.hit.is_some() { "against" } @else { "·" } } " " (target)
                            }
                        }
                        @if let Some(outlook) = plan.outlook() { span.outlook { b { (capitalised(&outlook)) "." } " " (plan.why.as_deref().unwrap_or_default()) } }
                        @if !has_no_odds { (odds(plan, harm)) }
                    }
                }
            }
            @for plan in forbidden { li { (refused(plan, harm)) } }
        }
        @if let Some(defences) = advice.defences() { p.small-print { (defences) } }
        @if let Some(caveat) = Unapplied::sentence(&advice.not_applied) { p.small-print { (caveat) } }
        @if has_no_odds { p.small-print { "There are no odds, because they depend on a stat that the GM keeps secret." } }
        @if legal.len() > 1 && !has_no_odds {
            details.fold id=(if legal[0].wins.is_some() { "looking-ahead" } else { "ranking" }) { summary { "How these are ranked" } p.small-print { (advice.ranked_by) } }
        }
    }
}

/// Draws the actions that need no target. Tapping a forbidden one shows why, and offers to do it
/// anyway.
pub fn plain(advice: &Advice) -> Markup {
    html! {
        @for plan in &advice.plans {
            button.barred[plan.refusal.is_some()] type="button" data-post=(playing(&plan.commands))
                title=[plan.refusal.as_ref().map(|refusal| prose::spoken(&refusal.message))] {
                (plan.label)
                @if plan.refusal.is_some() { span.unseen { " (not allowed now)" } }
            }
        }
    }
}

fn refused(plan: &Appraisal, harm: &str) -> Markup {
    let Some(Refusal { rule, message, forcible }) = &plan.refusal else { return Markup::default() };
    html! {
        div.plan.forbidden {
            span.what { (plan.label) }
            @if *forcible {
                button.force type="button" data-post=(notice::forcing(&plan.commands)) aria-label={ "Do it anyway: " (plan.label) } { "Do it anyway" }
            }
            p.reason { (prose::spoken(message)) @if !message.ends_with(['.', '?']) { "." } @if let Some(rule) = rule { " " (prose::why(rule)) } }
            @if let Some(hit) = plan.hit.filter(|_| *forcible && plan.exact) {
                p.reason { "If done anyway: " (percent(hit)) " to hit, " (format!("{:.1}", plan.gain.wounds)) " " (harm) @if plan.risk.grief > 0.0 { ", " (percent(plan.risk.grief)) " " (danger(plan)) } "." }
            }
        }
    }
}

/// Whether being unhorsed is all of a plan's risk, as near as is shown.
fn is_only_a_fall(plan: &Appraisal) -> bool {
    plan.risk.unseated > 0.0 && percent(plan.risk.unseated) == percent(plan.risk.grief)
}

fn danger(plan: &Appraisal) -> &'static str {
    match plan.risk.unseated > 0.0 {
        true if is_only_a_fall(plan) => "to be unhorsed",
        true => "to be unhorsed or taken out",
        false => "to be taken out",
    }
}

fn odds(plan: &Appraisal, harm: &str) -> Markup {
    let chance = |class, chance: f64, what: &str| {
        html! { span.odd { span { b { (percent(chance)) } " " (what) } (card::bar(class, chance)) } }
    };
    let outcomes = [
        (plan.gain.out, "foe taken out"),
        (plan.gain.unseated, "foe unhorsed"),
        (plan.gain.mount_down, "foe's mount taken out"),
        (plan.risk.hurt, "own side hurt"),
        (if is_only_a_fall(plan) { 0.0 } else { plan.risk.unseated }, "unhorsed"),
    ];
    let outcomes = outcomes
        .iter()
        .filter(|(chance, _)| *chance > 0.0)
        .map(|(chance, what)| format!("{} {what}", percent(*chance)));
    let mean =
        (plan.gain.wounds > 0.0).then(|| format!("{:.1} {harm} on average", plan.gain.wounds));
    let details: Vec<_> = mean.into_iter().chain(outcomes).collect();
    html! {
        @if plan.unfinished {
            span.details { "Working out the odds…" }
        } @else if !plan.exact {
            span.details { "Exact odds can't be worked out for this action." }
        } @else if plan.hit.or(plan.succeeds).or(plan.catches_up).is_some() || !details.is_empty() {
            span.odds {
                @if let Some(hit) = plan.hit { (chance("gain", hit, "to hit")) }
                @if let Some(succeeds) = plan.succeeds { (chance("gain", succeeds, "to succeed")) }
                @if let Some(closes) = plan.catches_up { (chance("gain", closes, "to catch up")) }
                @if plan.risk.grief > 0.0 { (chance("risk", plan.risk.grief, danger(plan))) }
            }
            span.details { (prose::dotted(details)) }
        }
    }
}
