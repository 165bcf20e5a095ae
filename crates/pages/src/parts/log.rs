//! The log of the fight.

use std::borrow::Cow;

use destrier_engine::Source;
use destrier_engine::events::{Event, sum_up, tell, unit_in};
use destrier_engine::report::{Account, Check, LedgerItem, Line, Stakes};
use maud::{Markup, html};

use super::{dice, playing, prose};
use crate::http::link;
use crate::log_text::{result, subject};
use crate::sight::{Sight, turns};

/// How many of the latest steps a page shows. The download has them all.
const TAIL: usize = 30;

pub fn log(sight: &Sight) -> Markup {
    let earlier = sight.depth().saturating_sub(TAIL);
    let tail: Vec<_> = sight.steps(earlier).collect();
    let rounds = tail.iter().filter(|account| account.begins_round()).count();
    let mut round = (sight.round() as usize).saturating_sub(rounds);
    let game = sight.for_the_gm().map(|open_fight| &open_fight.game);
    html! {
        @if earlier > 0 && game.is_some() {
            p.earlier { a href="/log.md" download { "The full log" } " has what happened before this." }
        }
        ol.steps {
            @for (account, depth) in tail.iter().zip(earlier..) {
                @let is_the_end = sight.ending().is_some_and(|ending| ending.depth == depth);
                @if is_the_end || account.begins_round() || !account.is_blank() {
                    li.step.reasoned id={ "step-" (depth) } {
                        @if account.begins_round() {
                            h3.round { "Round " ({ round += 1; round }) }
                            (body(account, game.is_some()))
                        } @else {
                            (step(account, game.is_some()))
                        }
                        @if is_the_end { h3.round { (result(sight)) } }
                        @if game.is_some_and(|game| !game.answers_at(depth).is_empty()) {
                            button.link.amend type="button" data-get=(link("/answers", [("step", depth)])) {
                                "Change an answer" span.unseen { " of: " (account.heading) }
                            }
                        }
                        (why(account, depth, game.is_some()))
                    }
                }
            }
            @if let Some(so_far) = sight.so_far().filter(|so_far| !so_far.is_blank()) {
                li.step.open.reasoned id={ "step-" (sight.depth()) } { (step(&so_far, game.is_some())) (why(&so_far, sight.depth(), game.is_some())) }
            }
        }
        @if tail.iter().all(|account| account.is_blank()) && sight.so_far().is_none() { p.blank { "Nothing has happened yet." } }
    }
}

/// Draws the "why" switch, if the step has a rule to show.
fn why(account: &Account, depth: usize, is_gm: bool) -> Markup {
    let cites_a_rule = |line: &Line| line.source != Source::Gm && !line.rule.is_empty();
    let has_rules =
        account.ledger.iter().any(|line| cites_a_rule(line) && (is_gm || !line.announced));
    let has_pools = account.checks.iter().any(|check| !check.ledger.is_empty());
    html! { @if has_rules || has_pools { (prose::reasons(&format!("why-{depth}"), &account.heading)) } }
}

fn step(account: &Account, is_gm: bool) -> Markup {
    // A note has no heading, since that would repeat its one line.
    html! {
        @if account.verb != "note" && !account.heading.is_empty() { h3 { (account.heading) } }
        (body(account, is_gm))
    }
}

/// Draws the outcome, and then the rolls and lines that led to it. Where the two would say the
/// same, the GM gets the line, which has its rule, and a player gets the outcome.
fn body(account: &Account, is_gm: bool) -> Markup {
    html! {
        @if !is_gm || !account.checks.is_empty() || account.ledger.is_empty() { (outcome(&tell([account]))) }
        @for item in account.items() {
            @match item {
                // A player could be told only that another's initiative was rolled, so that is left
                // out.
                LedgerItem::Check(one) => @if one.stakes != Stakes::Order || !one.hand.is_empty() { (check(one)) },
                LedgerItem::Note(line) => @if is_gm || !line.announced { p.happening { (prose::line(line)) } },
            }
        }
        (warnings(account))
    }
}

fn outcome(text: &str) -> Markup {
    html! { @if !text.is_empty() { p.outcome { (text) } } }
}

fn warnings(account: &Account) -> Markup {
    html! { @for warning in account.warnings.iter() {
        p.warning { (prose::spoken(&warning.text)) @if let Some(rule) = &warning.rule { " " (prose::why(rule)) } }
    } }
}

fn check(check: &Check) -> Markup {
    let (outcomes, reasons): (Vec<_>, Vec<_>) = check.ledger.iter().partition(|line| line.outcome);
    html! {
        div.check.rolled {
            (roll(check))
            @if !reasons.is_empty() { div.behind-why { p.pool { (check.words) } (prose::ledger(reasons)) } }
            (prose::ledger(outcomes))
        }
    }
}

/// Draws who rolled, the dice and the result.
fn roll(check: &Check) -> Markup {
    let passed = check.verdict();
    html! {
        span.subject { (subject(check)) @if let Some(player) = &check.by { " · by " (player) } }
        span.throw {
            (dice::tray(check))
            span.result.passed[passed == Some(true)].failed[passed == Some(false)] { (check.result.as_deref().unwrap_or_default()) }
        }
    }
}

/// Draws a step's outcome with its last roll. A step of several commands shows each of its attacks
/// too.
pub fn latest(account: &Account, may_reopen: bool) -> Markup {
    let (last, earlier) = account.checks.split_last().unzip();
    // In initiative, a seat can see only its own dice.
    let last = last.and_then(|last| match last.stakes {
        Stakes::Order => account.checks.iter().rfind(|check| !check.hand.is_empty()),
        _ => Some(last),
    });
    let is_attack = |check: &&Check| {
        account.who.as_ref() == Some(&check.who)
            && check.target.is_some()
            && check.verdict().is_some()
    };
    let attacks = earlier.unwrap_or_default().iter().filter(is_attack);
    // The outcome of an attack names who made it and at whom, as the heading would.
    let names_its_action = account
        .events
        .iter()
        .any(|event| matches!(event, Event::Charged { .. } | Event::Attacked { .. }));
    html! {
        @if !account.is_blank() {
            div.latest {
                @if !names_its_action { p.command { (headline(account)) } }
                (outcome(&told(account)))
                @for check in attacks.filter(|_| !account.parts.is_empty()).chain(last) { div.rolled { (roll(check)) } }
                (warnings(account))
                // Undo would take back the whole command, so this button takes back just one
                // answer.
                @if may_reopen && last.is_some() {
                    button.link type="button" data-post=(playing(["reopen"])) { "Change the last answer" }
                }
            }
        }
    }
}

/// What a step is called apart from the log, where a round has a heading of its own.
fn headline(account: &Account) -> &str {
    if account.begins_round() { "A new round" } else { &account.heading }
}

/// Draws what the computer has just done, in a line for each turn. A unit has one line, which
/// unfolds.
pub fn in_short(accounts: &[Cow<Account>]) -> Markup {
    let each_turn = |steps| {
        html! { @for (turn, text) in turns(steps) {
            li.outcome { @if text.is_empty() { @for account in turn { (told(account)) " " } } @else { (text) } }
        } }
    };
    html! {
        ol.latest.in-short tabindex="0" aria-label="What the computer did" { @for (steps, summary) in by_unit(accounts) {
            @match summary {
                Some(summary) => li { details { summary.outcome { (summary) } ol { (each_turn(steps)) } } },
                None => (each_turn(steps)),
            }
        } }
    }
}

/// Divides steps by unit, and sums up each run of them in which several fighters act.
fn by_unit<'s, 'a>(
    steps: &'s [Cow<'a, Account>],
) -> impl Iterator<Item = (&'s [Cow<'a, Account>], Option<String>)> {
    steps.chunk_by(|one, next| unit_in(one) == unit_in(next)).map(|steps| {
        let is_of_a_unit =
            unit_in(&steps[0]).is_some() && steps.iter().any(|step| step.who != steps[0].who);
        (steps, is_of_a_unit.then(|| sum_up(&Vec::from_iter(steps.iter().map(AsRef::as_ref)))))
    })
}

/// Tells a step's outcome. One with no events, such as taking aim, is told by its last few lines.
fn told(account: &Account) -> String {
    const MOST_LINES: usize = 3;
    let movers = account.events.iter().filter(|event| matches!(event, Event::Moved { .. }));
    let is_a_march =
        movers.clone().any(|one| movers.clone().any(|other| one.subject() != other.subject()));
    if is_a_march && unit_in(account).is_some() {
        return sum_up(&[account]);
    }
    if !account.events.is_empty() {
        return tell([account]);
    }
    let lines = account.ledger.iter().skip(account.ledger.len().saturating_sub(MOST_LINES));
    let sentences = lines.map(|line| prose::spoken(line.text.trim_end_matches('.')) + ".");
    sentences.collect::<Vec<_>>().join(" ")
}

/// What a screen reader is told after a step or an answer.
pub fn spoken(sight: &Sight) -> String {
    let steps = sight.so_far().map_or_else(|| sight.latest(), |so_far| vec![so_far]);
    let mut sentences = Vec::new();
    if let [step] = &steps[..] {
        let result = |check: &Check| check.result.clone().unwrap_or_default();
        let roll =
            step.checks.last().map(|check| format!("{}, {}.", subject(check), result(check)));
        sentences.extend(
            roll.or_else(|| {
                Some(format!("{}.", headline(step))).filter(|_| !step.heading.is_empty())
            }),
        );
        sentences.push(told(step));
    } else {
        for (steps, summary) in by_unit(&steps) {
            match summary {
                Some(summary) => sentences.push(summary),
                None => sentences.extend(turns(steps).map(|(_, text)| text)),
            }
        }
    }
    sentences
        .extend(sight.question().map(|open| format!("Now {}: {}", open.check.who, open.prompt)));
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(" ")
}
