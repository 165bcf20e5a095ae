//! The account of the fight.

use std::borrow::Cow;

use destrier_engine::report::{Account, Check, Event, Stakes};
use maud::{Markup, html};

use super::{dice, playing, prose};
use crate::http::link;
use crate::log_text::{result, subject};
use crate::sight::Sight;

/// The steps that a page shows. The download has them all.
const TAIL: usize = 30;

pub fn log(sight: &Sight) -> Markup {
    let earlier = sight.depth().saturating_sub(TAIL);
    let tail: Vec<_> = sight.steps(earlier).collect();
    let rounds = tail.iter().filter(|account| account.begins_round()).count();
    let mut round = (sight.round() as usize).saturating_sub(rounds);
    let game = sight.whole().map(|open_fight| &open_fight.game);
    html! {
        @if earlier > 0 && game.is_some() {
            p.earlier { a href="/log.md" download { "The whole ledger" } " has the " (earlier) " before these." }
        }
        ol.steps {
            @for (account, depth) in tail.iter().zip(earlier..) {
                @let is_the_end = sight.ending().is_some_and(|ending| ending.depth == depth);
                @if is_the_end || account.begins_round() || !account.is_blank() {
                    li.step id={ "step-" (depth) } {
                        @if account.begins_round() {
                            h3.round { "Round " ({ round += 1; round }) }
                            (events(account))
                        } @else {
                            (step(account))
                        }
                        @if is_the_end { h3.round { (result(sight)) } }
                        @if game.is_some_and(|game| !game.answers_at(depth).is_empty()) {
                            button.link.amend type="button" data-get=(link("/answers", [("step", depth)])) {
                                "Change an answer" span.unseen { " of: " (account.heading) }
                            }
                        }
                    }
                }
            }
            @if let Some(so_far) = sight.so_far().filter(|so_far| !so_far.is_blank()) {
                li.step.open id={ "step-" (sight.depth()) } { (step(&so_far)) }
            }
        }
        @if tail.iter().all(|account| account.is_blank()) && sight.so_far().is_none() { p.blank { "Nothing has happened yet." } }
    }
}

fn step(account: &Account) -> Markup {
    // A note's command and its one line say the same.
    html! {
        @if account.verb != "note" && !account.heading.is_empty() { h3 { (account.heading) } }
        (events(account))
    }
}

fn events(account: &Account) -> Markup {
    html! {
        @for event in account.events() {
            @match event {
                Event::Check(one) => (check(one)),
                Event::Note(line) => p.happening { (prose::line(line)) },
            }
        }
        (warnings(account))
    }
}

/// A warning may end with its rule's name, in brackets.
fn warnings(account: &Account) -> Markup {
    html! { @for warning in &account.warnings {
        @let (text, rule) = warning.strip_suffix(']').and_then(|rest| rest.rsplit_once(" [")).unzip();
        p.warning { (prose::spoken(text.unwrap_or(warning))) @if let Some(rule) = rule { " " (prose::rule_name(rule)) } }
    } }
}

fn check(check: &Check) -> Markup {
    html! {
        @if check.ledger.iter().all(|line| line.outcome) {
            div.check.rolled { (roll(check)) (prose::ledger(&check.ledger)) }
        } @else {
            div.check {
                details {
                    summary { (roll(check)) }
                    p.pool { (check.words) }
                    (prose::ledger(check.ledger.iter().filter(|line| !line.outcome)))
                }
                (prose::ledger(check.ledger.iter().filter(|line| line.outcome)))
            }
        }
    }
}

/// Who rolled, the dice and the result.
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

/// The last roll of an account and what followed from it, for those who can't see the log. A plan
/// of several deeds has each of its attacks too.
pub fn latest(account: &Account, may_reopen: bool) -> Markup {
    let (last, earlier) = account.checks.split_last().unzip();
    // Of initiative, a seat has only its own dice to look at.
    let last = last.and_then(|last| match last.stakes {
        Stakes::Order => account.checks.iter().rfind(|check| !check.hand.is_empty()),
        _ => Some(last),
    });
    let attacks = earlier.unwrap_or_default().iter().filter(|check| check.check == "attack");
    html! {
        @if !account.is_blank() {
            div.latest {
                p.command { (account.heading) }
                @for check in attacks.filter(|_| !account.parts.is_empty()).chain(last) { div.rolled { (roll(check)) } }
                p { (told(account)) }
                (warnings(account))
                // Undo would take back all of a finished command.
                @if may_reopen && last.is_some() {
                    button.link type="button" data-post=(playing(["reopen"])) { "Change the last answer" }
                }
            }
        }
    }
}

/// What the program has just done, in a line for each command.
pub fn in_short(accounts: &[Cow<Account>]) -> Markup {
    html! {
        ol.latest.in-short tabindex="0" aria-label="What the program did" { @for account in accounts {
            li {
                @if !account.heading.is_empty() { b { (account.heading) } ". " }
                @if !account.checks.is_empty() || account.heading.is_empty() { (told(account)) }
            }
        } }
    }
}

fn told(account: &Account) -> Markup {
    html! { @for text in aftermath(account) { (prose::spoken(text.trim_end_matches('.'))) ". " } }
}

/// What a screen reader is told after a step or an answer.
pub fn spoken(sight: &Sight) -> String {
    let account = sight.so_far().or_else(|| sight.latest().pop());
    let mut sentences = Vec::new();
    if let Some(account) = &account {
        sentences.push(match account.checks.last() {
            Some(check) => {
                format!("{}, {}", subject(check), check.result.as_deref().unwrap_or_default())
            }
            None => account.heading.clone(),
        });
        sentences.extend(aftermath(account).into_iter().map(String::from));
    }
    sentences
        .extend(sight.question().map(|open| format!("Now {}: {}", open.check.who, open.prompt)));
    sentences.join(". ")
}

/// The last few things that came of an account's last roll.
fn aftermath(account: &Account) -> Vec<&str> {
    const MOST: usize = 3;
    let outcomes = account
        .checks
        .last()
        .into_iter()
        .flat_map(|check| &check.ledger)
        .filter(|line| line.outcome);
    let notes =
        account.ledger.iter().filter(|line| line.after.unwrap_or(0) >= account.checks.len());
    let mut texts: Vec<_> = outcomes.chain(notes).map(|line| line.text.as_str()).collect();
    texts.split_off(texts.len().saturating_sub(MOST))
}
