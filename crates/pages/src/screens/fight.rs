//! The fight, on one screen.

use destrier_engine::text::listed;
use destrier_referee::Game;
use maud::{Markup, html};

use super::panel::{Panel, Selection};
use super::tournament::bracket;
use super::{start, tools};
use crate::app::App;
use crate::http::{PageResult, Reply, Request};
use crate::log_text::result;
use crate::open_fight::OpenFight;
use crate::parts::cast::emblem;
use crate::parts::frame::{self, drawing};
use crate::parts::{card, field, log, playing};
use crate::sight::{Role, Sight};

/// More names than this aren't listed in a sentence.
const MOST_NAMED: usize = 3;

/// The fight, or the start screen until there is one.
pub fn screen(app: &App, request: &Request) -> PageResult {
    let mut open_fight = app.open_fight();
    let news = start::way_back(app, open_fight.as_ref(), request).unwrap_or_default();
    let screen = open_fight.as_mut().map(|open_fight| {
        let title = frame::title(&open_fight.game).to_owned();
        (title, FightScreen::of(app, open_fight, Selection::of(request)))
    });
    drop(open_fight);
    let (title, screen) = match screen {
        Some((title, screen)) => (title, screen.render()),
        None => (start::TITLE.to_owned(), start::page(app)),
    };
    Ok(Reply::Screen(title, html! { (screen) (news) }))
}

/// Only the panel, which is all that a tap on a creature changes.
pub fn panel(app: &App, request: &Request) -> PageResult {
    let panel = app.with(|open_fight| {
        Ok(Panel::of(app, &Sight::of(open_fight, request.role.clone()), Selection::of(request)))
    })?;
    Ok(panel.render().into())
}

/// The screen as it was while the fight was locked. Its odds are worked out afterwards.
pub struct FightScreen {
    stamp: u32,
    revision: u64,
    /// For the GM, who may drop files on it.
    ruleset: Option<&'static str>,
    bar: Markup,
    top: Markup,
    panel: Panel,
    bottom: Markup,
    /// What a screen reader is told of the last tap.
    pub spoken: String,
}

impl FightScreen {
    pub fn of(app: &App, open_fight: &mut OpenFight, selection: Selection<'_>) -> Self {
        let is_gm = *selection.role == Role::Gm;
        let notices = if is_gm { std::mem::take(&mut open_fight.notices) } else { Vec::new() };
        Self::with_notices(app, open_fight, selection, &notices)
    }

    pub fn with_notices(
        app: &App,
        open_fight: &OpenFight,
        selection: Selection<'_>,
        notices: &[String],
    ) -> Self {
        let sight = &Sight::of(open_fight, selection.role.clone());
        Self {
            stamp: app.stamp(),
            revision: sight.revision(),
            ruleset: sight.whole().map(|_| sight.book().name),
            bar: match sight.whole() {
                Some(whole) => bar(sight, &whole.game),
                None => frame::bar(
                    sight.title(),
                    sight.role.player().unwrap_or_default(),
                    false,
                    &round(sight),
                ),
            },
            top: html! { @for text in notices { p.banner role="status" { (text) } } (theatre(sight)) },
            panel: Panel::of(app, sight, selection),
            bottom: html! { (creatures(sight)) (account(sight)) },
            spoken: log::spoken(sight),
        }
    }

    pub fn render(self) -> Markup {
        html! {
            div #app .fight.seat[self.ruleset.is_none()] data-stamp=(self.stamp) data-revision=(self.revision) data-files=[self.ruleset] {
                (self.bar)
                main { (self.top) (self.panel.render()) (self.bottom) }
            }
        }
    }
}

fn bar(sight: &Sight, game: &Game) -> Markup {
    let history = |word: &str, label: &str, what: Option<String>| {
        let title = what.as_ref().map(|what| format!("{label} {what}"));
        html! {
            button.icon id=(word) type="button" data-post=(playing([word])) aria-label=(label) title=[title]
                aria-disabled=(what.is_none()) { (drawing(word)) }
        }
    };
    let doubt =
        due(sight).map(|due| format!("It is still the turn of {due}. Begin the next round?"));
    let rest = html! {
        div.rounds {
            (round(sight))
            @if sight.ending().is_none() {
                button #next type="button" data-post=(playing(["next"])) data-confirm=[doubt] { "Next" span.roomy { " round" } }
            }
        }
        div.history { (history("undo", "Undo", game.to_undo())) (history("redo", "Redo", game.to_redo())) }
        nav aria-label="The table" {
            a.button.quiet.roomy href="/wins" { "Who wins?" }
            button.quiet.roomy type="button" data-get=(tools::route("joust")) { "Joust" }
            button.quiet.roomy type="button" data-get="/share" { "Players" }
            button.icon type="button" data-get="/menu" aria-label="Menu" { (drawing("menu")) }
        }
    };
    frame::bar(sight.title(), sight.book().title, true, &rest)
}

pub fn round(sight: &Sight) -> Markup {
    html! {
        p.round-count { @match sight.ending() {
            Some(ending) => { "Ended in round " b { (ending.round) } },
            None => { "Round " b { (sight.round()) } },
        } }
    }
}

/// Those who are due, in words.
fn due(sight: &Sight) -> Option<String> {
    let named = |name: &String| match sight.cast.get(name).and_then(|one| one.player.as_ref()) {
        Some(player) => format!("{name} ({player})"),
        None => name.clone(),
    };
    let due = &sight.turn.due;
    let others = (due.len() > MOST_NAMED).then(|| "others".to_owned());
    (!due.is_empty()).then(|| listed(due.iter().take(MOST_NAMED).map(named).chain(others), "or"))
}

/// Whose turn it is, or how the fight has come out.
pub fn standing(sight: &Sight) -> Markup {
    let is_decided =
        sight.victors().is_some() || sight.cast.fighters().all(|member| member.card.out);
    html! {
        div.asking role="status" {
            @if let Some(held) = sight.bracket() {
                h2 { (bracket::standing(&held)) }
            } @else if sight.ending().is_some() {
                h2 { "The fight is over" } p.hint { (result(sight)) "." }
            } @else if is_decided {
                h2 { (result(sight)) }
            } @else if let Some(due) = due(sight) {
                h2 { "Next to act: " (due) }
            } @else {
                h2 { "Everyone has had a turn" }
            }
        }
    }
}

/// The order of initiative, the field, and what belongs to no creature.
pub fn theatre(sight: &Sight) -> Markup {
    let ranks = sight.ranks();
    html! {
        div.theatre {
            @if !ranks.is_empty() {
                ol.order tabindex="0" aria-label="Initiative" { @for rank in ranks {
                    li.taken[rank.taken] {
                        (emblem(rank.side.as_deref().and_then(|side| sight.cast.side_named(side))))
                        span.name { (rank.name) } " " small { (rank.score) }
                        @if rank.taken { span.unseen { " (taken)" } }
                    }
                } }
            }
            (field::field(&sight.cast))
            @for fact in sight.table_facts() { p.table-fact { span.label { (fact.label) } " " b { (fact.text) } } }
        }
    }
}

pub fn creatures(sight: &Sight) -> Markup {
    html! {
        section #creatures aria-labelledby="creatures-title" {
            header {
                h2 #creatures-title .unseen { "Creatures" }
                @if sight.whole().is_some() { div.chips.toolbar { (tools::of_the_gm(sight)) } }
            }
            div.scroll tabindex=[(!sight.cast.is_playable).then_some(0)] { (bracket::bracket(sight.bracket())) (card::cards(&sight.cast)) }
        }
    }
}

pub fn account(sight: &Sight) -> Markup {
    let is_gm = sight.whole().is_some();
    html! {
        section #log aria-labelledby="log-title" {
            header { h2 #log-title { "The account" } @if is_gm { a.quiet.button href="/story.md" download { "Save the story" } } }
            div.scroll.from-the-end tabindex="0" role="group" aria-label="Steps" { div { (log::log(sight)) } }
            @if is_gm {
                form #command-line .entry action="/play/line" method="post" data-clear {
                    input #command name="line" aria-label="Command" placeholder="Type a command, or help"
                        autocomplete="off" autocapitalize="off" spellcheck="false" required;
                    button { "Do" }
                }
            }
        }
    }
}
