//! The open question: a roll that is owed, a choice or a ruling.

use destrier_engine::QuestionKind;
use destrier_engine::report::{Menu, Offer, Pending, Stakes};
use destrier_engine::text::{capitalised, counted, listed, percent};
use maud::{Markup, html};

use super::frame::drawing;
use super::{card, dice, log, playing, prose};
use crate::log_text::subject;
use crate::sight::{Awaited, Sight};

pub struct QuestionPanel<'a> {
    pub sight: &'a Sight<'a>,
    pub pending: &'a Pending,
    /// A key that differs from one question to the next, and stays the same while a pool is
    /// changed.
    pub key: &'a str,
    pub typed_dice: bool,
}

/// Says who is being waited for, to a viewer who has nothing to answer.
pub fn waiting(sight: &Sight) -> Markup {
    let awaited = sight.awaited();
    html! {
        @if let Some(Awaited { question, .. }) = awaited.first() {
            div.waiting role="status" {
                h2 { "Waiting for " (people(&awaited)) }
                @if !question.prompt.is_empty() { p.hint { (subject(&question.check)) " · " (question.prompt) } }
                @if !question.check.hand.is_empty() { (dice::tray(&question.check)) p.pool { (question.check.words) } }
            }
        }
    }
}

fn people(awaited: &[Awaited]) -> String {
    let mut people = Vec::new();
    for name in awaited.iter().map(|one| one.player.as_deref().unwrap_or("the GM")) {
        people.extend((!people.contains(&name)).then_some(name));
    }
    listed(people, "and")
}

pub fn cancel(sight: &Sight) -> Markup {
    html! { @if sight.may_cancel() { button.quiet type="button" data-post=(playing(["cancel"])) { "Cancel" } } }
}

fn is_roll(pending: &Pending) -> bool {
    !pending.check.hand.is_empty()
        || (pending.kind == QuestionKind::Roll && pending.options.is_empty())
}

pub fn can_roll_the_rest(pending: &Pending) -> bool {
    is_roll(pending) || pending.default.is_some()
}

impl QuestionPanel<'_> {
    pub fn render(&self) -> Markup {
        let pending = self.pending;
        let mut others = self.sight.awaited();
        let is_theirs = others.iter().all(|one| one.player.is_some());
        others.retain(|one| one.player.is_some() && self.sight.for_the_gm().is_some());
        let is_roll = is_roll(pending);
        html! {
            div.panel-body {
                @if let Some(so_far) = self.sight.so_far() { (log::latest(&so_far, false)) }
                @if !others.is_empty() { p.awaited role="status" { "Waiting for " b { (people(&others)) } "." @if is_theirs { " You can also answer for them." } } }
                (self.heading())
                @match &pending.menu {
                    _ if is_roll => (self.roll()),
                    Some(menu) if pending.several => (self.shop(menu)),
                    Some(menu) => (self.option(menu)),
                    None => (self.decision()),
                }
            }
            footer.panel-actions {
                @if is_roll || pending.several {
                    button.grow.primary.when-tapped form=(self.keypad_id()) { "Enter" }
                }
                @if is_roll {
                    button.grow.until-tapped.primary[!self.typed_dice] type="button" data-focus[!self.typed_dice] data-post=(playing(["roll"])) { "Roll" }
                }
                @if can_roll_the_rest(pending) {
                    button.until-tapped.grow[!is_roll] type="button" data-post=(playing(["roll all"])) { "Roll the rest" }
                }
                (cancel(self.sight))
            }
        }
    }

    /// Explains what makes up the pool, or what led to the choice.
    fn reasons(&self) -> Markup {
        let lines = &self.pending.check.ledger;
        html! {
            @if !lines.is_empty() {
                div.reasoned { (prose::reasons("why-now", &self.pending.prompt)) (prose::ledger(lines)) }
            }
        }
    }

    fn heading(&self) -> Markup {
        let Pending { check, prompt, kind, .. } = self.pending;
        let named = |name: &str| {
            self.sight
                .cast
                .get(name)
                .map_or_else(|| html! { (name) }, |one| html! { span.opponent { (one.badge()) } })
        };
        html! {
            div.asking {
                h2 { (prompt) }
                p.opponents {
                    (named(&check.who))
                    @if let Some(target) = check.target.as_ref().filter(|target| **target != check.who) {
                        span.versus { "against" } (named(target))
                    }
                    @if *kind == QuestionKind::Ruling { span.tag { "your ruling" } }
                }
            }
        }
    }

    fn roll(&self) -> Markup {
        let pending = self.pending;
        let changes = html! {
            div.changes { @for change in &pending.keypad.changes {
                button type="button" data-post=(playing([format!("change {change}")])) { (capitalised(&change.replace('-', "\u{2212}"))) }
            } }
        };
        html! {
            div.owed {
                div { (dice::tray(&pending.check)) p.pool { (pending.check.words) } }
                @if let Some(chance) = pending.chance.filter(|_| pending.check.stakes == Stakes::Test) {
                    p.chance { b { (percent(chance)) } (card::bar("gain", chance)) span { "to pass" } }
                }
            }
            @if self.sight.for_the_gm().is_none() && !pending.keypad.changes.is_empty() { (changes) }
            details #real-dice .fold data-remember open[self.typed_dice] {
                summary { "Enter real dice" }
                (self.keypad(&pending.keypad.keys, &pending.keypad.outcomes, "What the dice show"))
            }
            (self.reasons())
            @if self.sight.for_the_gm().is_some() {
                details #changes .fold {
                    summary { "Change the pool" }
                    (changes)
                    form.entry action="/play/answer" method="post" data-clear {
                        input name="change" aria-label="Another change" placeholder="Another change" autocomplete="off" required;
                        button { "Change" }
                    }
                }
            }
        }
    }

    fn decision(&self) -> Markup {
        let Pending { options, several, .. } = self.pending;
        let none = several.then(|| "none".to_owned());
        let default = self.pending.usual();
        let others = options.iter().chain(&none).filter(|option| Some(*option) != default.as_ref());
        html! {
            (self.reasons())
            div.options {
                @if let Some(default) = &default {
                    button.primary type="button" data-focus data-post=(answering(default)) { (capitalised(default)) }
                }
                @for option in others { button type="button" data-post=(answering(option)) { (capitalised(option)) } }
            }
            @if *several {
                details #wishes .fold {
                    summary { "Choose several, in order" }
                    (self.keypad(options, &[], "What to buy, in order"))
                }
            } @else if options.is_empty() {
                (self.keypad(&[], &[], "A number"))
            }
        }
    }

    /// Offers an optional trait, to be taken or declined in one tap.
    fn option(&self, menu: &Menu) -> Markup {
        html! {
            div.offers {
                @for (index, offer) in menu.offers.iter().enumerate() {
                    button type="button" data-focus[index == 0] data-post=(answering(&offer.answer)) { (priced("Yes: ", offer)) }
                }
            }
            div.options { button type="button" data-post=(answering("no")) { "No" } }
            (self.reasons())
        }
    }

    /// Draws what Boons can buy. Each tap adds an offer's number to the `basket` field, which is
    /// sent once nothing more can be paid for.
    fn shop(&self, menu: &Menu) -> Markup {
        let usual = self.pending.usual().unwrap_or_default();
        let does = |answer: &String| {
            menu.offers
                .iter()
                .find(|offer| offer.answer == *answer)
                .map(|offer| offer.does.as_str())
        };
        let runs =
            menu.usual.chunk_by(|one, other| one == other).filter_map(|run| match run.len() {
                1 => does(&run[0]).map(String::from),
                times => Some(format!("{} \u{d7}{times}", does(&run[0])?)),
            });
        html! {
            form.keypad.shop id=(self.keypad_id()) action="/play/answer" method="post" data-clear
                data-points=(menu.points) data-wildcards=(menu.wildcards) {
                (budget(menu))
                div.options.until-tapped {
                    @if !menu.usual.is_empty() {
                        button.primary type="button" data-focus data-post=(answering(&usual)) { (prose::dotted(runs)) }
                    }
                    button.primary[menu.usual.is_empty()] type="button" data-focus[menu.usual.is_empty()] data-post=(answering("none")) { "Nothing" }
                }
                div.options.when-tapped { button type="button" data-key="" { (drawing("erase")) "Remove the last choice" } }
                div.offers { @for (number, offer) in menu.offers.iter().enumerate() {
                    button type="button" data-key=(number) data-points=[offer.points] data-most=(offer.most) { (priced("", offer)) }
                } }
                input name="basket" placeholder="Nothing" hidden;
            }
            (self.reasons())
        }
    }

    fn keypad_id(&self) -> String {
        format!("keypad-{}", self.key)
    }

    /// Draws the `keys` that spell out an answer, and a button for each whole answer in `outcomes`.
    fn keypad(&self, keys: &[String], outcomes: &[String], label: &str) -> Markup {
        let is_first = self.typed_dice || self.pending.check.hand.is_empty();
        html! {
            form.keypad id=(self.keypad_id()) action="/play/answer" method="post" data-clear {
                @if !keys.is_empty() {
                    div.keys.numbered[keys.len() > 6] { @for (index, key) in keys.iter().enumerate() {
                        button type="button" data-key=(key) data-focus[is_first && index == 0] { (dice::key(key)) }
                    } }
                }
                div.entry {
                    input name="answer" aria-label=(label) placeholder=(label) autocomplete="off" autocapitalize="off"
                        inputmode=[keys.is_empty().then_some("numeric")] data-focus[is_first && keys.is_empty()] required;
                    @if !keys.is_empty() {
                        button.icon type="button" data-key="" aria-label="Delete the last entry" { (drawing("erase")) }
                    }
                    button.primary[is_first] { "Enter" }
                }
                @if !outcomes.is_empty() {
                    div.chips { @for outcome in outcomes {
                        button type="button" data-post=(answering(outcome)) { (capitalised(outcome)) }
                    } }
                }
            }
        }
    }
}

/// Says how much there is to spend. The script counts it down as offers are tapped.
fn budget(menu: &Menu) -> Markup {
    let amounts = [("points", menu.points), ("wildcards", menu.wildcards)];
    let names = amounts.iter().zip(&menu.currencies).filter(|((_, count), _)| *count > 0);
    html! {
        p.budget aria-live="polite" {
            @for (nth, ((kind, count), [one, many])) in names.enumerate() {
                @if nth > 0 { " and " }
                b data-left=(kind) data-one=(one) data-many=(many) { (counted(count, one, many)) }
            }
            @if menu.currencies.is_empty() { b { (menu.budget) } }
            " to spend"
        }
    }
}

fn priced(lead: &str, offer: &Offer) -> Markup {
    html! { span { (lead) (offer.does) } " " small { (offer.price) } }
}

fn answering(text: &str) -> String {
    playing([format!("answer {text}")])
}
