//! The panel where a turn is played: pick a fighter, a target and a plan, then answer what it asks.

use destrier_engine::Sorting;
use destrier_engine::command::Param;
use destrier_engine::forms::Kind;
use destrier_engine::report::Stakes;
use destrier_engine::text::capitalised;
use destrier_engine::view::Place;
use destrier_referee::Weighing;
use maud::{Markup, html};

use super::advice::PlanRanker;
use super::auto::{self, ComputerTurn};
use super::party;
use super::tournament::bracket::next_bout;
use super::units::UnitTarget;
use super::{bar, chase, fight, guide, tools, units};
use crate::app::App;
use crate::http::{Request, link};
use crate::parts::cast::{CastMember, livery};
use crate::parts::frame::drawing;
use crate::parts::question::{self, QuestionPanel};
use crate::parts::unit::UnitView;
use crate::parts::{choices, log, playing, prose};
use crate::sight::{Role, Sight};

/// The panel names only this many targets, or fighters of one side. The map and the roster have the rest.
const MOST_CHIPS: usize = 3;

/// Who is looking, and whom they have tapped. Each tab has its own, and sends it with every request.
#[derive(Clone, Copy)]
pub struct Tapped<'a> {
    pub role: &'a Role,
    pub who: Option<&'a str>,
    pub target: Option<&'a str>,
    /// The unit that this tab is playing fighter by fighter, rather than as one.
    pub alone: Option<&'a str>,
    /// Whether this tab has just played, in which case the computer may take its turn.
    pub has_played: bool,
}

impl<'a> Tapped<'a> {
    pub fn of(request: &'a Request) -> Self {
        // If the panel chose the fighter and nobody tapped him, it chooses afresh.
        let who = request
            .get("who")
            .filter(|who| request.get("led") != Some(who) || request.get("target").is_some());
        let (target, alone) = (request.get("target"), request.get("alone"));
        Self { role: &request.role, who, target, alone, has_played: false }
    }
}

#[derive(Default)]
pub struct TurnPanel {
    /// A key that changes when the panel shows something new, which then takes the focus.
    step: String,
    who: Option<String>,
    target: Option<String>,
    /// Whether the panel chose `who` because he acts next, rather than the viewer by a tap.
    is_suggested: bool,
    /// The allies who would act instead of a suggested fighter if they were tapped.
    instead: Vec<String>,
    /// The unit that is played fighter by fighter, for the page to send back.
    alone: Option<String>,
    /// The names of the selected units' members, one to a line.
    together: Option<String>,
    /// Whether the panel asks this viewer a question.
    is_question: bool,
    /// The key of a roll that stays this viewer's to make while others make theirs.
    owed: Option<String>,
    ranker: Option<PlanRanker>,
    /// What stands before the plans, and after them.
    around: [Markup; 2],
    /// The GM's buttons among the plans with no target.
    aids: Markup,
    footer: Markup,
    /// A newcomer's line of help.
    help: Option<Markup>,
}

impl TurnPanel {
    pub fn of(app: &App, sight: &Sight, selection: Tapped<'_>) -> Self {
        let panel = Self::for_now(app, sight, selection);
        let help = guide::line(app, sight, &panel);
        Self { alone: selection.alone.map(String::from), help, ..panel }
    }

    fn for_now(app: &App, sight: &Sight, selection: Tapped<'_>) -> Self {
        if let Some((pending, step)) = sight.question().zip(sight.question_key()) {
            let question =
                QuestionPanel { sight, pending: &pending, key: &step, typed_dice: app.typed_dice };
            let owed = (pending.check.stakes == Stakes::Order).then(|| step.clone());
            return Self {
                footer: question.render(),
                step,
                owed,
                is_question: true,
                ..Self::default()
            };
        }
        if let Some(so_far) = sight.so_far() {
            let before = html! { (log::latest(&so_far, false)) (question::waiting(sight)) (question::cancel(sight)) };
            return Self::plain("waiting", before, Markup::default());
        }
        if let Some(progress) = auto::progress(sight) {
            return Self::plain("thinking", progress, Markup::default());
        }
        let cast = &sight.cast;
        let tapped = selection.who.and_then(|who| cast.actor(who));
        let tapped = tapped.filter(|one| !one.card.fled);
        let own = tapped.filter(|who| who.is_own);
        let Some(who) = own.or_else(|| suggested(sight)) else {
            return Self::plain("idle", idle(sight), footer(sight, None, selection.has_played));
        };
        // When a player taps someone else's creature, it can only be a target.
        let target =
            selection.target.and_then(|name| cast.get(name)).or(tapped.filter(|one| !one.is_own));
        let target = target.filter(|target| target.name() != who.name() && !target.card.fled);
        let is_suggested = own.is_none() && target.is_none();
        let preamble = html! {
            @if is_suggested || selection.has_played { (latest(sight)) }
            @if is_suggested { (initiative(sight)) }
        };
        let friends = ready(sight).into_iter().filter(|friend| {
            is_suggested && friend.side == who.side && friend.number != who.number
        });
        let selected = Self {
            step: format!("{}\n{}", who.name(), target.map_or("", CastMember::name)),
            who: Some(who.name().to_owned()),
            target: target.map(|target| target.name().to_owned()),
            is_suggested,
            instead: friends.map(|friend| friend.name().to_owned()).collect(),
            ..Self::default()
        };
        let is_against_a_foe =
            target.is_none_or(|it| it.side.is_some_and(|side| Some(side) != who.side));
        if let Some(unit) =
            units::selected_unit(sight, who, selection.alone).filter(|_| is_against_a_foe)
        {
            return selected.of_a_unit(sight, &preamble, (&unit, who), target);
        }
        let before = html! {
            (preamble)
            (heading(sight, who, target, is_suggested))
            @if !is_suggested { (tools::calls(sight, target.unwrap_or(who))) }
            @if target.is_none() { (chase::gaps(sight)) (targets(sight, who)) }
        };
        let after = html! {
            @if is_suggested { (others(sight, Some(who))) }
            details #more .fold data-remember {
                summary { "Something else" }
                div.chips { (tools::of_a_creature(sight, target.is_some())) }
            }
        };
        let aids = sight.for_the_gm().map(|whole| {
            html! {
                button.advise type="button" data-get="/advice" { "Advise me" }
                @if who.card.kind == Kind::Fighter { (auto::for_a_fighter(whole, &who.card)) }
            }
        });
        Self {
            ranker: PlanRanker::of(sight, who.name(), target.map(CastMember::name)).ok(),
            around: [before, after],
            aids: aids.unwrap_or_default(),
            footer: if target.is_none() {
                footer(sight, Some(who), false)
            } else {
                Markup::default()
            },
            ..selected
        }
    }

    /// Turns the panel of `who` into that of his whole `unit`.
    fn of_a_unit(
        self,
        sight: &Sight,
        preamble: &Markup,
        (unit, who): (&UnitView, &CastMember),
        target: Option<&CastMember>,
    ) -> Self {
        let foe =
            target.and_then(|it| sight.cast.actor(it.name())).map(|it| UnitTarget::of(sight, it));
        let close = (!self.is_suggested).then(|| selecting(""));
        let body = html! {
            (preamble)
            (units::heading(unit, who, foe.as_ref(), close.as_deref()))
            @if let Some(foe) = &foe { (units::attack_orders(sight, unit, foe)) } @else {
                @if !self.is_suggested { (tools::calls(sight, who)) }
                (chase::gaps(sight))
                h3.eyebrow { "Tap a foe, or a place to march to" }
                (units::targets(sight, &nearest_foes(sight, who), MOST_CHIPS))
                (units::standing_orders(sight, unit))
                @if self.is_suggested { (others(sight, Some(who))) }
            }
        };
        let footer = if foe.is_none() { units::footer(sight, unit) } else { Markup::default() };
        let units = [unit].into_iter().chain(foe.iter().flat_map(|foe| &foe.unit));
        Self {
            step: format!("{}\n{}", self.step, unit.name),
            together: Some(Vec::from_iter(units.map(UnitView::member_names)).join("\n")),
            footer: html! { div.panel-body { (body) } (footer) },
            ..self
        }
    }

    pub fn who(&self) -> Option<&str> {
        self.who.as_deref()
    }

    pub fn target(&self) -> Option<&str> {
        self.target.as_deref()
    }

    pub fn has_a_tapped_fighter(&self) -> bool {
        self.who.is_some() && !self.is_suggested
    }

    fn plain(step: &str, body: Markup, footer: Markup) -> Self {
        Self {
            step: step.to_owned(),
            footer: html! { div.panel-body { (body) } (footer) },
            ..Self::default()
        }
    }

    pub fn render(self) -> Markup {
        let [before, after] = &self.around;
        html! {
            section #panel aria-label="The turn" data-step=(self.step) data-who=[&self.who] data-target=[&self.target]
                data-led=[self.who.as_ref().filter(|_| self.is_suggested)] data-owed=[&self.owed] data-alone=[&self.alone] data-together=[&self.together]
                data-instead=[(!self.instead.is_empty()).then(|| self.instead.join("\n"))] data-asks[self.is_question] {
                @if let Some(help) = &self.help { (help) }
                @if let Some(ranker) = &self.ranker { div.panel-body { (before) (self.plans(ranker)) (after) } }
                (self.footer)
            }
        }
    }

    fn plans(&self, ranker: &PlanRanker) -> Markup {
        let plans = match self.target {
            None => ranker.plans.weighed(Weighing::QUICK).map(|advice| {
                html! {
                    h3.eyebrow { "Actions with no target" }
                    div.chips { (self.aids) (choices::plain(&advice)) }
                }
            }),
            Some(_) => ranker.ranked(Weighing::QUICK),
        };
        plans.unwrap_or_else(|error| html! { p.hint { (prose::spoken(&error.message)) } })
    }
}

/// Whether the viewer is the one to take this fighter's turns, rather than a player or the computer.
fn plays(sight: &Sight, member: &CastMember) -> bool {
    sight.for_the_gm().map_or(member.is_own, |whole| {
        member.player.is_none()
            && member.card.side.as_ref().and_then(|side| whole.tactics_of(side)).is_none()
    })
}

/// Returns the first of the viewer's fighters who may act next, unless the GM has a choice of
/// sides.
fn suggested<'a>(sight: &'a Sight) -> Option<&'a CastMember> {
    let unfinished = sight.turn.unfinished.as_ref().filter(|_| sight.for_the_gm().is_none());
    let due = sight.turn.due.iter().chain(unfinished).filter_map(|name| sight.cast.get(name));
    let mut due = due.filter(|member| plays(sight, member));
    due.next()
        .filter(|first| sight.for_the_gm().is_none() || due.all(|other| other.side == first.side))
}

fn latest(sight: &Sight) -> Markup {
    match &sight.latest()[..] {
        [] => Markup::default(),
        [account] => log::latest(account, sight.for_the_gm().is_some()),
        accounts => log::in_short(accounts),
    }
}

/// Draws the initiative button for a phone, whose bar has no room for it.
fn initiative(sight: &Sight) -> Markup {
    html! { @if sight.for_the_gm().is_some() { div.chips.narrow { (bar::initiative(sight)) } } }
}

fn idle(sight: &Sight) -> Markup {
    let due = || sight.turn.due.iter().filter_map(|name| sight.cast.get(name));
    html! {
        (latest(sight))
        (initiative(sight))
        @if due().any(|member| plays(sight, member)) {
            div.asking { h2 { "Who acts?" } p.hint.roomy { "Tap a fighter on the map or in the roster." } }
        } @else {
            (fight::standing(sight))
        }
        @if !sight.cast.fighters().any(|member| member.is_own) { p.hint { "None of your fighters is in this fight." } }
        (chase::gaps(sight))
        (others(sight, None))
    }
}

/// Returns the viewer's fighters who can still do something, starting with those who may act next.
fn ready<'a>(sight: &'a Sight) -> Vec<&'a CastMember> {
    let is_ready = |member: &&CastMember| {
        let has_more = sight.ending().is_some() || !member.card.details.left.is_empty();
        member.is_own && has_more && member.card.is_up()
    };
    let mut ready: Vec<_> = sight.cast.fighters().filter(is_ready).collect();
    ready.order_by_key(|member| {
        (
            !sight.turn.due.contains(&member.card.name),
            !member.card.acting,
            member.card.details.had_turn,
        )
    });
    ready
}

/// Offers the first few of each side who may act next. A seat is also offered its other fighters.
fn others(sight: &Sight, lead: Option<&CastMember>) -> Markup {
    let is_due = |member: &CastMember| sight.turn.due.contains(&member.card.name);
    let mut offered: Vec<&CastMember> = Vec::new();
    for member in ready(sight) {
        let has_room =
            offered.iter().filter(|other| other.side == member.side).count() < MOST_CHIPS;
        let is_with = |other: &CastMember| {
            let is_in_its_unit = member.card.unit.is_some() && member.card.unit == other.card.unit;
            other.number == member.number
                || (is_in_its_unit && sight.for_the_gm().is_some() && member.player.is_none())
        };
        let is_listed = lead.into_iter().chain(offered.iter().copied()).any(is_with);
        if has_room && !is_listed && (is_due(member) || sight.for_the_gm().is_none()) {
            offered.push(member);
        }
    }
    html! {
        @if lead.is_some() && !offered.is_empty() { h3.eyebrow { "Or someone else acts" } }
        div.chips { @for (index, member) in offered.into_iter().enumerate() {
            @let is_next = is_due(member) && plays(sight, member);
            button.someone.(livery(member.side)).later[!is_due(member)] type="button" data-get=(selecting(member.name()))
                data-focus[index == 0 && is_next && lead.is_none()] {
                (units::selected_unit(sight, member, None).map_or_else(|| member.badge(), |unit| unit.badge()))
            }
        } }
        @if !sight.turn.due.is_empty() { (auto::for_sides(sight)) }
    }
}

/// Draws the button that moves the fight on, once `who` has no more to do.
fn footer(sight: &Sight, who: Option<&CastMember>, has_played: bool) -> Markup {
    let button = |command: &str, label: &str| {
        html! { button.grow.primary[who.is_none_or(|who| !who.card.details.goes_on)] type="button" data-focus[who.is_none()] data-post=(playing([command])) { (label) } }
    };
    let is_mid_turn = |who: &&CastMember| {
        who.card.details.goes_on || sight.turn.unfinished.as_ref() == Some(&who.card.name)
    };
    let passing = who
        .filter(is_mid_turn)
        .and_then(|who| sight.spelled("pass", [(Param::WHO, who.name())]).ok());
    let buttons = match (passing, sight.for_the_gm()) {
        (Some(passing), _) => button(&passing, "End the turn"),
        (None, None) => return Markup::default(),
        (None, Some(whole)) if sight.has_a_bout_to_come() => next_bout(&whole.game),
        _ if sight.ending().is_some() => party::button(),
        _ if fight::is_decided(sight) && sight.bracket().is_none() => {
            button("end fight", "End the fight")
        }
        (None, Some(_)) if who.is_some() => return Markup::default(),
        _ if sight.bracket().is_some() => {
            html! { a.button.grow href="/tournament" { "The tournament" } }
        }
        (None, Some(whole)) => match ComputerTurn::of(sight) {
            Some(turn) => turn.buttons(whole, has_played),
            None if sight.turn.due.is_empty() => {
                button("next", &format!("Begin round {}", sight.round() + 1))
            }
            None => return Markup::default(),
        },
    };
    html! { footer.panel-actions { (buttons) } }
}

fn selecting(who: &str) -> String {
    link("/panel", [("who", who), ("target", ""), ("led", "")])
}

fn heading(
    sight: &Sight,
    who: &CastMember,
    target: Option<&CastMember>,
    is_suggested: bool,
) -> Markup {
    let left = &who.card.details.left;
    let is_due = sight.turn.due.iter().chain(&sight.turn.unfinished).any(|name| name == who.name());
    html! {
        div.asking.selected {
            h2.opponents {
                span.opponent { (who.badge()) }
                @if let Some(target) = target { span.versus { "against" } span.opponent { (target.badge()) } }
                @else if is_due && sight.for_the_gm().is_none() { span.tag.yours { "your turn" } }
            }
            @if !is_suggested { button.icon type="button" data-get=(selecting("")) data-escape aria-label="Clear the selection" { (drawing("close")) } }
            p.hint {
                @if let Some(gap) = target.and_then(|target| sight.gap(who.name(), target.name())) { (capitalised(&gap)) ". " }
                @if sight.ending().is_some() { "The fight is over, so anyone can act at any time." }
                @else if left.is_empty() { "Nothing is left of this turn." }
                @else { "Left this turn: " (left) "." @if !is_due && !sight.turn.due.is_empty() { " Someone else acts next." } }
                @if let Some(target) = target.filter(|target| target.card.kind == Kind::Fighter && target.is_own) {
                    " " button.link type="button" data-get=(selecting(target.name())) { "Play " (target.name()) " instead" }
                } @else if let Some(unit) = units::selected_unit(sight, who, None) {
                    " " button.link type="button" data-get=(link("/panel", [("alone", "")])) { "Play " (unit.title) " as a unit" }
                }
            }
        }
    }
}

/// Returns the foes whom `who` could attack, the nearest first.
pub fn nearest_foes<'a>(sight: &'a Sight, who: &CastMember) -> Vec<&'a CastMember> {
    let places = sight.cast.places_by_name();
    let mut foes: Vec<_> = sight.cast.foes_of(who).collect();
    foes.order_by_key(|foe| Some(rough_distance(places.get(who.name())?, places.get(foe.name())?)));
    foes
}

/// Offers the nearest few foes, so that the likeliest targets are easy to reach by keyboard.
fn targets(sight: &Sight, who: &CastMember) -> Markup {
    html! {
        h3.eyebrow { "Tap a target, or a place to move to" }
        div.chips { @for (index, foe) in nearest_foes(sight, who).iter().take(MOST_CHIPS).enumerate() {
            button.someone.(livery(foe.side)) type="button" data-pick=(foe.name()) data-focus[index == 0] { (foe.badge()) }
        } }
    }
}

/// A number that is larger for places that are farther apart. It only puts targets in order.
fn rough_distance(from: &Place, to: &Place) -> u64 {
    let squared = |one: i32, other: i32| u64::from(one.abs_diff(other)).pow(2);
    match (from.point.zip(to.point), from.offset.zip(to.offset)) {
        (Some((from, to)), Some(_)) => squared(from.x, to.x) + squared(from.y, to.y),
        (None, Some((from, to))) => squared(from, to),
        _ if from.name == to.name => 0,
        _ if from.links.contains(&to.name) => 1,
        _ => 2,
    }
}
