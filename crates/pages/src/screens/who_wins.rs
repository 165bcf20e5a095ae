//! "Who wins?" and "Make it fair". They work on a copy of the fight, while play goes on.

use std::time::Duration;

use destrier_engine::forms::Shape;
use destrier_engine::text::{counted, whole_percent};
use destrier_engine::{InputError, Rulebook, TacticsKind};
use destrier_referee::{Chance, FighterGroup, Findings, Odds, Trials};
use destrier_session::Tap;
use maud::{Markup, html};

use super::play;
use crate::app::App;
use crate::http::{PageResult, Reply, Request, StatusCode, link};
use crate::open_fight::OpenFight;
use crate::parts::{findings, frame, prose};

const TRIAL_COUNTS: [u64; 3] = [2_000, 20_000, 200_000];
/// The most fights that one request may simulate, over all the values of a sweep.
const MOST_TRIALS: u64 = 2_000_000;
/// How many fights with quick tactics take as long as one with the best tactics.
const BEST_COSTS: u64 = 20;
/// How long to simulate each side with its other tactics.
const TIME_LIMIT: Duration = Duration::from_secs(6);
/// Fewer fights than this tell nothing.
const FEWEST_FIGHTS: u64 = 10;
/// About how many numbers "Make it fair" tries.
const FAIR_RUNS: usize = 10;

pub fn screen(app: &App, _: &Request) -> PageResult {
    let (title, form) = app.with(|open_fight| {
        let form = (!open_fight.game.fight().is_over()).then(|| form(open_fight));
        Ok((frame::title(&open_fight.game).to_owned(), form))
    })?;
    let screen = html! {
        div #app .page {
            (frame::bar("Who wins?", &title, true, &frame::back_to_the_fight()))
            main.study {
                @if let Some(form) = form { (form) } @else { p.banner { "This fight is over. To see who would win, undo the end of the fight." } }
                div #findings aria-live="polite" {}
            }
        }
    };
    Ok(Reply::Screen("Who wins?".to_owned(), screen))
}

fn form(open_fight: &OpenFight) -> Markup {
    let (game, groups) = (&open_fight.game, &open_fight.study().groups());
    let mut sides: Vec<&str> = Vec::new();
    for group in groups {
        sides.extend((!sides.contains(&&*group.side)).then_some(&*group.side));
    }
    let is_seated =
        |group: &&FighterGroup| group.members.iter().any(|one| game.player_of(&one.name).is_some());
    let foes: Vec<_> =
        groups.iter().filter(|group| group.is_rank_and_file() && !is_seated(group)).collect();
    // The party is the players' side, or else the first side that faces a group of ordinary foes.
    let has_foes = |side: &&str| foes.iter().any(|foe| foe.side != *side);
    let party = groups.iter().find(is_seated).map(|group| &*group.side);
    let party = party.or_else(|| sides.iter().copied().find(has_foes));
    let first_foe = foes.iter().position(|foe| Some(&*foe.side) != party);
    let menu = |name: &str, label: &str, options: Markup| {
        let id = &name.replace(' ', "-");
        html! { div.control { label for=(id) { (label) } select id=(id) name=(name) { (options) } } }
    };
    html! {
        form action="/wins" method="post" data-at-once data-slow {
            p.hint { "The computer plays out the rest of the fight many times, starting from round " (game.round()) ". Ruthless play is slower, so with a ruthless side it plays a twentieth as many fights." }
            div.controls {
                (menu("trials", "Fights", html! { @for count in TRIAL_COUNTS { option { (count) } } }))
                @for side in &sides {
                    @let now = open_fight.tactics_of(side).unwrap_or_default();
                    (menu(&format!("tactics.{side}"), &format!("Style for {side}"), html! {
                        @for kind in TacticsKind::ALL { option value=(kind.word()) selected[kind == now] { (prose::label(kind.title())) } }
                    }))
                }
                (menu("vary", "Compare", html! {
                    option value="" { "Nothing" }
                    @for (sweep, label) in sweeps(game.fight().book(), groups) { option value=(sweep) { (label) } }
                }))
                div.actions { button.primary { "Simulate" } button.stop type="button" data-stop { "Stop" } }
            }
            @if first_foe.is_some() {
                div.controls {
                    (menu("party", "Side to balance for", html! { @for side in &sides { option value=(side) selected[Some(*side) == party] { (side) } } }))
                    div.control { label for="chance" { "Chance of winning (%)" } input #chance name="chance" type="number" min="1" max="99" value="75"; }
                    (menu("foe", "Change the number of", html! {
                        @for (place, foe) in foes.iter().enumerate() { option value=(foe.name) selected[Some(place) == first_foe] { (foe.name) } }
                    }))
                    div.actions { button formaction="/wins/fair" { "Make it fair" } }
                }
            }
        }
    }
}

/// Lists what can be compared: the size of each group, and each option with few enough values to
/// try them all.
fn sweeps(book: &Rulebook, groups: &[FighterGroup]) -> Vec<(String, String)> {
    let numbers = groups.iter().map(|group| {
        let (name, count) = (&group.name, group.count());
        let (least, most) = (count.saturating_sub(4).max(1), count + 4);
        (format!("{name}.count={least}..{most}"), format!("{least} to {most} of {name}"))
    });
    let options = book.forms.options().keys().filter_map(|key| {
        let values = match key.shape {
            Shape::Flag => "no,yes".to_owned(),
            Shape::Word(words) => words.join(","),
            _ => return None,
        };
        Some((format!("{}={values}", key.name), format!("Option: {}", prose::label(key.name))))
    });
    numbers.chain(options).collect()
}

pub fn simulate(app: &App, request: &Request) -> PageResult {
    let (study, tactics) = (app.with(|open_fight| Ok(open_fight.study()))?, &tactics(request));
    let progress = &|_| request.is_wanted();
    if let Some(vary) = request.get("vary") {
        let trials = trials(app, request, study.sweep_length(vary)?, tactics)?;
        return Ok(findings::reply(
            &study.sweep(vary, None, Trials { progress, ..trials })?,
            &html! {},
        ));
    }
    let odds = study.simulate(None, Trials { progress, ..trials(app, request, 1, tactics)? })?;
    let is_a_chase = odds.is_a_chase();
    let mut asked = Vec::from_iter(is_a_chase.then(|| ("chase".to_owned(), "yes".to_owned())));
    for (side, kind) in &odds.tactics {
        asked.push((format!("tactics.{side}"), kind.word().to_owned()));
        if !is_a_chase || !odds.running_sides.contains(side) {
            asked.push((
                format!("chance.{side}"),
                chance_in_question(&odds, side, is_a_chase).1.value.to_string(),
            ));
        }
    }
    let rest = link("/wins/otherwise", asked.iter().map(|(name, value)| (name.as_str(), value)));
    let otherwise = html! { div #otherwise data-rest=(rest) { p.hint { "Trying each side in the other style…" } } };
    Ok(findings::reply(&Findings::of(&odds), &otherwise))
}

/// Says how far each side's chance moves if it alone changes its tactics.
pub fn otherwise(app: &App, request: &Request) -> PageResult {
    let (study, as_asked) = (app.with(|open_fight| Ok(open_fight.study()))?, tactics(request));
    let mut sentences = Vec::new();
    for (side, before) in request.under("chance.") {
        let is_its = |(its, _): &(Option<String>, _)| its.as_deref() == Some(side);
        let kind = if as_asked.iter().any(is_its) { TacticsKind::Quick } else { TacticsKind::Best };
        let tactics = [&as_asked[..], &[(Some(side.to_owned()), kind)]].concat();
        let (start, threads) = (app.edge.now(), app.edge.spare_threads());
        let is_in_time =
            || app.edge.now().duration_since(start).is_ok_and(|taken| taken < TIME_LIMIT);
        let progress = &|_| request.is_wanted() && is_in_time();
        let trials = Trials::new(TRIAL_COUNTS[0] / BEST_COSTS * 2, app.opening.seed);
        let odds =
            study.simulate(None, Trials { threads, tactics: &tactics, progress, ..trials })?;
        sentences.push(describe_change(
            side,
            kind,
            (before.parse().unwrap_or_default(), request.get("chase").is_some()),
            &odds,
        ));
    }
    Ok(html! { div #otherwise { @for sentence in sentences { p { (sentence) } } } }.into())
}

/// Returns the name and the value of the chance that the tactics of `side` affect.
fn chance_in_question(odds: &Odds, side: &str, is_a_chase: bool) -> (String, Chance) {
    match odds.creatures.iter().find(|fate| is_a_chase && fate.is_running) {
        Some(fugitive) => {
            (format!("the chance of catching {}", fugitive.name), fugitive.chance_of("out"))
        }
        None => ("that side's chance".to_owned(), odds.wins_of(side)),
    }
}

fn describe_change(
    side: &str,
    kind: TacticsKind,
    (before, is_a_chase): (f64, bool),
    odds: &Odds,
) -> String {
    let fights = odds.trials.map_or(0, |(fights, _)| fights);
    let manner = if kind == TacticsKind::Best { "ruthlessly" } else { kind.title() };
    if fights < FEWEST_FIGHTS {
        return format!(
            "Trying {side} playing {manner} takes more than a few seconds. To see it, choose that style above and tap Simulate."
        );
    }
    let (what, chance) = chance_in_question(odds, side, is_a_chase);
    let (low, high) = chance.interval(fights);
    let [before, after, low, high] = [before, chance.value, low, high].map(whole_percent);
    let fights = counted(fights, "fight", "fights");
    format!(
        "With {side} playing {manner}, {what} goes from {before} to about {after} ({low} to {high}, from {fights})."
    )
}

pub fn make_fair(app: &App, request: &Request) -> PageResult {
    let (study, revision) =
        app.with(|open_fight| Ok((open_fight.study(), open_fight.revision())))?;
    let chance = request.need("chance")?.trim_end_matches('%').parse().ok();
    let chance = chance.filter(|chance: &f64| (1.0..=99.0).contains(chance));
    let chance = chance.ok_or_else(|| InputError::new("a chance is from 1% to 99%"))?;
    let (party, foe, tactics) = (request.need("party")?, request.need("foe")?, &tactics(request));
    let trials =
        Trials { progress: &|_| request.is_wanted(), ..trials(app, request, FAIR_RUNS, tactics)? };
    let fair = study.make_fair(party, foe, chance / 100.0, trials)?;
    let revision = revision.to_string();
    let commands = fair.commands.iter().map(|command| ("command", command));
    let route = link("/wins/apply", commands.chain([("revision", &revision)]));
    let apply = html! { @if !fair.commands.is_empty() {
        div.actions { button.primary type="button" data-post=(route) { "Make it " (fair.count) " of " (foe) } }
    } };
    Ok(findings::reply(&fair.findings, &apply))
}

/// Makes the change that `make_fair` has offered, as one step, and goes back to the fight.
pub fn apply(app: &App, request: &Request) -> PageResult {
    let tap = Tap::Commands(request.all("command").map(String::from).collect());
    match play::perform(app, request, |_| Ok(tap))? {
        Reply::Parts(StatusCode::OK, _) => Ok(Reply::Go("/")),
        _ => Err(InputError::new(
            "the fight has moved on since this was worked out; tap Make it fair again",
        )
        .into()),
    }
}

/// Returns the sides that the form sets to play ruthlessly.
fn tactics(request: &Request) -> Vec<(Option<String>, TacticsKind)> {
    let ruthless = request.under("tactics.").filter(|(_, kind)| *kind == TacticsKind::Best.word());
    ruthless.map(|(side, _)| (Some(side.to_owned()), TacticsKind::Best)).collect()
}

/// The fights that the form asks for, in each of so many `runs`.
fn trials<'a>(
    app: &App,
    request: &Request,
    runs: usize,
    tactics: &'a [(Option<String>, TacticsKind)],
) -> Result<Trials<'a>, InputError> {
    let most = MOST_TRIALS / runs.max(1) as u64;
    let count: Option<u64> =
        request.need("trials")?.parse().ok().filter(|count| (1..=most).contains(count));
    let count = count.ok_or_else(|| {
        InputError::new(format!(
            "destrier simulates from 1 to {MOST_TRIALS} fights in all at a time"
        ))
    })?;
    let count = if tactics.is_empty() { count } else { count.div_ceil(BEST_COSTS) };
    Ok(Trials {
        threads: app.edge.spare_threads(),
        tactics,
        ..Trials::new(count, app.opening.seed)
    })
}
