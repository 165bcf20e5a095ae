//! Advice that looks past this turn: each plan's chance of winning the fight, and why.

use destrier_engine::text::{capitalised, listed, percent};
use destrier_engine::{Id, InputError, Ruleset, Sorting, hiding};

use super::playout::{Course, Playout, Search, margin, share, value, wins};
use crate::exact::given_up;
use crate::{Advice, Appraisal, Chance, Host, MOST_ROUNDS, Progress};

const RANKED_BY: &str = "Ranked by the side's chance of winning, from simulating the rest of the \
    fight many times with everyone playing in character. The other numbers are exact odds for this \
    turn, against a sensible defence.";
/// The most plans that are played out. Beyond it, the best attacks and some plans without an attack
/// are chosen.
const MOST_PLANS: usize = 60;
const EXPLAINED: usize = 5;
const VERB_SAMPLES: usize = 40;
/// A fight that lasts longer than so many rounds is played out fewer times.
const LONG_FIGHT: u32 = 20;

/// Ranks the plans of `advice` by the chance of winning. It changes nothing if no foe is left to
/// beat.
pub fn look_ahead<R: Ruleset>(
    fight: &R,
    mut advice: Advice,
    progress: Progress<'_>,
    host: Host,
) -> Result<Advice, InputError> {
    let who = fight.roster().find_on_the_field(&advice.who)?;
    let fight = &*hiding::as_known_to(fight, who, None);
    let roster = fight.roster();
    let foes = roster.ids().filter(|id| roster.are_foes(who, *id) && !fight.is_out(*id));
    let nearest = foes.min_by_key(|foe| fight.distance(who, *foe)).filter(|_| !fight.is_over());
    // The seed is fixed, so that the same fight always gets the same advice.
    let Some((search, nearest)) = Search::new(fight, who, 0, host).zip(nearest) else {
        return Ok(advice);
    };
    let search = Search { progress, ..search };

    let quiet = advice.plans.iter().filter(|plan| plan.hit.is_none()).count().min(MOST_PLANS / 3);
    let mut room = [MOST_PLANS - quiet, MOST_PLANS / 3];
    let few = advice.plans.len() <= MOST_PLANS;
    let (plans, rest): (Vec<_>, Vec<_>) = advice.plans.into_iter().partition(|plan| {
        let room = &mut room[usize::from(plan.hit.is_none())];
        few || std::mem::replace(room, room.saturating_sub(1)) > 0
    });
    let courses: Vec<_> = plans.iter().map(|plan| courses(&search, plan, nearest)).collect();
    let count = courses.iter().map(Vec::len).sum::<usize>().max(1);
    let first = Vec::from_iter(courses.iter().flatten().take(1));
    let lengths = search.play(&first, 0..4, MOST_ROUNDS).concat();
    let longest = lengths.iter().map(|playout| playout.rounds).fold(LONG_FIGHT, u32::max);
    let playouts = search.budget(160_000, 1_200..40_000) / (longest / LONG_FIGHT) as usize;
    let samples = (playouts / count).clamp(20, 2_000);
    let mut ranked = Vec::new();
    for (plan, courses) in plans.into_iter().zip(&courses) {
        let results = search.play(&Vec::from_iter(courses), 0..samples, MOST_ROUNDS);
        let best = courses
            .iter()
            .zip(results)
            .min_by(|(_, one), (_, other)| value(other).total_cmp(&value(one)));
        ranked.extend(best.map(|(course, playouts)| (plan, course, playouts)));
    }
    if !progress(0) {
        return Err(given_up());
    }
    ranked.order_by(|(plan, _, one), (other_plan, _, other)| {
        let plainness =
            |plan: &Appraisal| (plan.hit.is_none(), plan.target.is_some(), plan.commands.len());
        let by_results =
            wins(other).total_cmp(&wins(one)).then(value(other).total_cmp(&value(one)));
        by_results.then(plainness(plan).cmp(&plainness(other_plan)))
    });

    let best = ranked.first().map(|(.., playouts)| playouts.clone()).unwrap_or_default();
    let is_level = |playouts: &[Playout]| {
        wins(&best) - wins(playouts)
            <= 2.0 * margin(&best, playouts, |playout| playout.is_won.into())
    };
    let level = ranked.iter().take_while(|(.., playouts)| is_level(playouts)).count();
    let danger = |playouts: &[Playout]| share(playouts, |playout| playout.is_hurt_before_next_turn);
    let mean_danger =
        ranked.iter().map(|(.., playouts)| danger(playouts)).sum::<f64>() / ranked.len() as f64;
    let watching = Search { records_verbs: true, ..search };
    // A plan with the same result as a better-ranked one needs no explanation of its own.
    let mut explained = Vec::new();
    let appraised = ranked.into_iter().enumerate().map(|(rank, (plan, course, playouts))| {
        let is_new = explained.len() < EXPLAINED && !explained.contains(&value(&playouts));
        explained.extend(is_new.then(|| value(&playouts)));
        let chance = Chance::of(&wins(&playouts));
        let safety = Some(danger(&playouts)).filter(|danger| danger + 0.15 < mean_danger);
        Appraisal {
            why: is_new
                .then(|| why::<R>(&plan, &watching.play(&[course], 0..VERB_SAMPLES, 2)[0], safety)),
            wins: Some(chance.value),
            wins_interval: Some(chance.interval(samples as u64)),
            level: rank < level && level > 1,
            ..plan
        }
    });
    advice.plans = appraised.chain(rest).collect();
    Ok(Advice { ranked_by: RANKED_BY, ..advice })
}

fn courses<R: Ruleset>(search: &Search<'_, R>, plan: &Appraisal, nearest: Id) -> Vec<Course<R>> {
    let (fight, who) = (search.fight, search.who);
    let target = plan.target.as_ref().and_then(|name| fight.roster().find(name).ok());
    let foe = target.filter(|target| fight.roster().are_foes(who, *target)).unwrap_or(nearest);
    let same = fight.plans(who, target).into_iter().find(|listed| listed.label == plan.label);
    let mut courses = Course::of_plan(same.map(|plan| plan.commands).unwrap_or_default(), foe);
    // "Shoot and ride away" needs playing out only once.
    courses.truncate(if plan.hit.is_some() { 1 } else { 2 });
    courses
}

/// Explains a plan in a sentence. `danger` is the chance of being hurt before the next turn, if
/// that is unusually low.
fn why<R: Ruleset>(plan: &Appraisal, playouts: &[Playout], danger: Option<f64>) -> String {
    let commonest_verb = |turn: usize| {
        let verbs = playouts.iter().filter_map(|playout| playout.verbs[turn]);
        verbs
            .clone()
            .find(|verb| verbs.clone().filter(|other| other == verb).count() * 2 > playouts.len())
    };
    let gains = [
        (plan.gain.out, "takes a foe out"),
        (plan.gain.mount_down, "takes a mount out"),
        (plan.gain.unseated, "unhorses a foe"),
    ];
    let now = match gains.into_iter().find(|(chance, _)| *chance >= 0.2) {
        Some((chance, what)) => Some(format!("{what} {} of the time", percent(chance))),
        None if plan.gain.wounds > 0.0 => {
            Some(format!("deals {:.1} {} on average", plan.gain.wounds, R::BOOK.harm))
        }
        None => commonest_verb(0).map(|verb| format!("goes on to {verb} this turn")),
    };
    let next = commonest_verb(1)
        .filter(|verb| now.is_none() || *verb != "attack")
        .map(|verb| format!("leaves room to {verb} next round"));
    let safety = danger
        .map(|danger| format!("cuts the chance of being hurt before then to {}", percent(danger)));
    let safety = safety
        .map(|text| if next.is_some() { text } else { text.replace("then", "the next turn") });
    match listed([now, next, safety].into_iter().flatten(), "and") {
        reasons if reasons.is_empty() => "Gains nothing yet, but risks little.".to_owned(),
        reasons => capitalised(&reasons) + ".",
    }
}
