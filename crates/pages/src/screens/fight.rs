//! The fight, on one screen.

use destrier_engine::text::listed;
use maud::{Markup, html};

use super::panel::{Tapped, TurnPanel};
use super::tournament::bracket;
use super::{bar, start, tools};
use crate::app::App;
use crate::http::{PageResult, Reply, Request};
use crate::log_text::result;
use crate::open_fight::OpenFight;
use crate::parts::frame;
use crate::parts::{card, log, map, roster};
use crate::sight::{Role, Sight};

/// The most names that a sentence lists.
const MOST_NAMED: usize = 3;

/// The fight, or the start screen until there is one.
pub fn screen(app: &App, request: &Request) -> PageResult {
    let mut open_fight = app.open_fight();
    let news = start::way_back(app, open_fight.as_ref(), request).unwrap_or_default();
    let screen = open_fight.as_mut().map(|open_fight| {
        let title = frame::title(&open_fight.game).to_owned();
        (title, FightScreen::of(app, open_fight, Tapped::of(request)))
    });
    drop(open_fight);
    let (title, screen) = match screen {
        Some((title, screen)) => (title, screen.render()),
        None => (start::TITLE.to_owned(), start::page(app)),
    };
    Ok(Reply::Screen(title, html! { (screen) (news) }))
}

/// Redraws only the panel, the card and the reach, which are all that a tap on a creature changes.
pub fn panel(app: &App, request: &Request) -> PageResult {
    let (panel, rest) = app.with(|open_fight| {
        let (sight, selection) =
            (&Sight::of(open_fight, request.role.clone()), Tapped::of(request));
        let panel = TurnPanel::of(app, sight, selection);
        let rest =
            html! { (selected(sight, &panel, selection)) (map::prospects(sight, panel.who(), selection.alone)) };
        Ok((panel, rest))
    })?;
    Ok(html! { (panel.render()) (rest) }.into())
}

/// The screen as it was while the fight was locked. Its odds are worked out afterwards.
pub struct FightScreen {
    stamp: u32,
    revision: u64,
    /// The ruleset for files that are dropped on the page. Only the GM's screen has it.
    ruleset: Option<&'static str>,
    bar: Markup,
    top: Markup,
    panel: TurnPanel,
    log: Markup,
    lineup: Markup,
    /// What a screen reader is told of the last tap.
    pub spoken: String,
}

impl FightScreen {
    pub fn of(app: &App, open_fight: &mut OpenFight, selection: Tapped<'_>) -> Self {
        let is_gm = *selection.role == Role::Gm;
        let notices = if is_gm { std::mem::take(&mut open_fight.notices) } else { Vec::new() };
        Self::with_notices(app, open_fight, selection, &notices)
    }

    pub fn with_notices(
        app: &App,
        open_fight: &OpenFight,
        selection: Tapped<'_>,
        notices: &[String],
    ) -> Self {
        let sight = &Sight::of(open_fight, selection.role.clone());
        let panel = TurnPanel::of(app, sight, selection);
        Self {
            stamp: app.stamp(),
            revision: sight.revision(),
            ruleset: sight.for_the_gm().map(|_| sight.book().name),
            bar: match sight.for_the_gm() {
                Some(whole) => bar::bar(sight, &whole.game),
                None => frame::bar(
                    sight.title(),
                    sight.role.player().unwrap_or_default(),
                    false,
                    &round(sight),
                ),
            },
            top: html! {
                @if !notices.is_empty() { div.banners { @for text in notices { p.banner role="status" { (text) } } } }
                (map_box(&map::field(sight, panel.who(), selection.alone)))
                (tabs(sight, &[("panel", "Turn"), ("selected", "Card"), ("roster", "Roster"), ("log", "Log")]))
            },
            log: log_section(sight),
            lineup: html! { div.lineup { (roster(sight)) (selected(sight, &panel, selection)) } (tournament(sight)) },
            panel,
            spoken: log::spoken(sight),
        }
    }

    pub fn render(self) -> Markup {
        html! {
            div #app .fight.seat[self.ruleset.is_none()] data-stamp=(self.stamp) data-revision=(self.revision) data-files=[self.ruleset] {
                (self.bar)
                main { (self.top) div.desk { (self.panel.render()) (self.log) } (self.lineup) }
            }
        }
    }
}

pub fn round(sight: &Sight) -> Markup {
    html! {
        p.round-count { @match sight.ending() {
            Some(ending) => { "Ended in round " b { (ending.round) } },
            None => { "Round " b { (sight.round()) } },
        } }
    }
}

/// Names those who may act next.
pub fn due(sight: &Sight) -> Option<String> {
    let named = |name: &String| match sight.cast.get(name).and_then(|one| one.player.as_ref()) {
        Some(player) => format!("{name} ({player})"),
        None => name.clone(),
    };
    let due = &sight.turn.due;
    let others = (due.len() > MOST_NAMED).then(|| "others".to_owned());
    (!due.is_empty()).then(|| listed(due.iter().take(MOST_NAMED).map(named).chain(others), "or"))
}

/// Whether at most one side is left standing.
pub fn is_decided(sight: &Sight) -> bool {
    sight.victors().is_some() || sight.cast.fighters().all(|member| !member.card.is_up())
}

/// Says whose turn it is, or how the fight has ended.
pub fn standing(sight: &Sight) -> Markup {
    html! {
        div.asking role="status" {
            @if let Some(held) = sight.bracket() {
                h2 { (bracket::standing(&held)) }
            } @else if sight.ending().is_some() {
                h2 { "The fight is over" } p.hint { (result(sight)) "." }
            } @else if is_decided(sight) {
                h2 { (result(sight)) }
            } @else if let Some(due) = due(sight) {
                h2 { "Next to act: " (due) }
            } @else {
                h2 { "Everyone has had a turn" }
            }
        }
    }
}

/// The box that a `map` fills.
pub fn map_box(map: &Markup) -> Markup {
    html! { div.theatre { (map) } }
}

/// A phone shows one section at a time under the map. Each of `panes` is a section's id and its label.
pub fn tabs(sight: &Sight, panes: &[(&str, &str)]) -> Markup {
    let bracket = sight.bracket().map(|_| ("tourney", "Bracket"));
    html! {
        nav.panes aria-label="Under the map" { @for (id, label) in panes.iter().chain(&bracket) {
            button type="button" data-pane=(id) { (label) }
        } }
    }
}

pub fn roster(sight: &Sight) -> Markup {
    html! {
        section #roster aria-labelledby="roster-title" {
            header {
                h2 #roster-title .unseen { "The roster" }
                (roster::tallies(&sight.cast))
                @if sight.for_the_gm().is_some() {
                    button type="button" data-get=(tools::route("add")) { "Add" }
                }
                @for fact in sight.table_facts() { p.table-fact { span.label { (fact.label) } " " b { (fact.text) } } }
            }
            div.scroll { (roster::lines(sight)) }
        }
    }
}

/// Draws the card of whoever was tapped last, or else of whoever is acting, and that of their rider
/// or mount.
fn selected(sight: &Sight, panel: &TurnPanel, selection: Tapped<'_>) -> Markup {
    let cast = &sight.cast;
    let acting = || match sight.for_the_gm() {
        Some(_) => {
            let actor = sight.so_far().and_then(|so_far| so_far.who.clone());
            cast.get(actor.as_ref().or(sight.turn.due.first())?)
        }
        None => cast.fighters().find(|member| member.is_own),
    };
    let names = [panel.target(), selection.who, panel.who()];
    let shown = names.into_iter().flatten().find_map(|name| cast.get(name)).or_else(acting);
    let shown = shown.or_else(|| cast.fighters().min_by_key(|member| !member.card.is_up()));
    let partner = shown.and_then(|shown| match &shown.card.on {
        Some(mount) => cast.get(mount),
        None => cast.actor(shown.name()).filter(|rider| rider.number != shown.number),
    });
    html! {
        section #selected aria-label="The card" {
            div.scroll tabindex="0" role="group" aria-label="Cards" {
                @for member in shown.into_iter().chain(partner) { (card::card(cast, member, &tools::on_a_card(sight, member))) }
            }
        }
    }
}

pub fn tournament(sight: &Sight) -> Markup {
    html! {
        @if let held @ Some(_) = sight.bracket() { div #tourney { div.scroll { (bracket::bracket(held)) } } }
    }
}

pub fn log_section(sight: &Sight) -> Markup {
    let is_gm = sight.for_the_gm().is_some();
    html! {
        section #log aria-labelledby="log-title" {
            header {
                h2 #log-title {
                    @if sight.role == Role::Onlooker { "Log" } @else { button.tuck type="button" data-tuck { "Log" } }
                }
                @if is_gm {
                    button.quiet type="button" data-get=(tools::route("note")) { "Note" }
                    a.quiet.button href="/story.md" download { "Save the story" }
                }
            }
            div.scroll.from-the-end tabindex="0" role="group" aria-label="What has happened" { div { (log::log(sight)) } }
            @if is_gm {
                form #command-line .entry action="/play/line" method="post" data-clear {
                    input #command name="line" aria-label="Command" placeholder="Command line (optional)"
                        autocomplete="off" autocapitalize="off" spellcheck="false" required;
                    button { "Run" }
                }
            }
        }
    }
}
