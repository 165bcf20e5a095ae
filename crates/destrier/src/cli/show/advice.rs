//! A fighter's plans, best first.

use destrier_engine::text::{counted, listed, percent};
use destrier_engine::traits::Unapplied;
use destrier_referee::{Advice, Appraisal, Assumed};

use super::Page;
use super::page::right;
use super::style::{BAD, FAINT, GOOD, STRONG, TYPED, dotted, paint, plain};

/// Draws the best plans, up to `most` of them.
pub fn of(advice: &Advice, most: usize) -> Page {
    if advice.plans.is_empty() {
        return Page::of(&format!("{} can do nothing more this turn.", advice.who));
    }
    let mut page = Page::default();
    page.heading(&format!("What {} might do", advice.who)).hint(0, advice.ranked_by).gap();
    for (plan, rank) in advice.plans.iter().take(most).zip(1..) {
        let target = plan.target.as_ref().map(|target| format!(" → {target}")).unwrap_or_default();
        let title = format!(
            "{}. {}",
            right(&rank.to_string(), 2),
            paint(STRONG, &format!("{}{target}", plan.label))
        );
        page.marked(0, &title, &plan.outlook().unwrap_or_default());
        if let Some(why) = &plan.why {
            page.line(4, &plain(why));
        }
        page.table(
            4,
            rows(plan)
                .into_iter()
                .filter(|(_, text)| !text.is_empty())
                .map(|(label, text)| vec![label, text]),
        );
    }
    if let Some(more @ 1..) = advice.plans.len().checked_sub(most) {
        page.gap().hint(
            0,
            &format!(
                "{} below these; `destrier advise` lists all.",
                counted(more, "plan ranks", "plans rank")
            ),
        );
    }
    if let Some(caveat) = Unapplied::sentence(&advice.not_applied) {
        page.gap().hint(0, &caveat);
    }
    page
}

fn rows(plan: &Appraisal) -> [(String, String); 4] {
    let chances =
        [("hits", plan.hit), ("succeeds", plan.succeeds), ("catches up", plan.catches_up)];
    let chances = chances
        .into_iter()
        .filter_map(|(what, chance)| Some(format!("{what} {}", percent(chance?))));
    let [gain, risk] = [&plan.gain, &plan.risk].map(|toll| {
        let wounds = (toll.wounds > 0.0).then(|| format!("average harm {:.1}", toll.wounds));
        let chances =
            [("unhorsed", toll.unseated), ("mount out", toll.mount_down), ("out", toll.out)];
        let chances = chances.into_iter().filter(|(_, chance)| *chance > 0.0);
        dotted(
            wounds
                .into_iter()
                .chain(chances.map(|(what, chance)| format!("{what} {}", percent(chance)))),
        )
    });
    [
        (paint(GOOD, "gain"), dotted(chances.chain([gain]))),
        (paint(BAD, "risk"), risk),
        (paint(FAINT, "if"), plain(&listed(plan.assumed.iter().map(Assumed::as_a_defence), "and"))),
        (paint(FAINT, "play"), paint(TYPED, &plan.commands.join("; "))),
    ]
}
