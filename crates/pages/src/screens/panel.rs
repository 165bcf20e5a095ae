//! The panel where a turn is played: pick a fighter, a target and a plan, then answer what it asks.

use destrier_engine::Sorting;
use destrier_engine::command::Param;
use destrier_engine::forms::Kind;
use destrier_engine::report::Stakes;
use destrier_engine::text::capitalised;
use destrier_engine::view::Place;
use destrier_referee::Weighing;
use maud::{Markup, html};

use super::advice::Adviser;
use super::auto::{self, Cue};
use super::party;
use super::tournament::bracket::next_bout;
use super::units::Quarry;
use super::{bar, chase, fight, tools, units};
use crate::app::App;
use crate::http::{Request, link};
use crate::parts::cast::{Member, livery};
use crate::parts::frame::drawing;
use crate::parts::question::{self, Question};
use crate::parts::unit::Unit;
use crate::parts::{choices, log, playing, prose};
use crate::sight::{Role, Sight};

/// The panel names only this many targets, or fighters of one side. The map and the roster have the rest.
const MOST_CHIPS: usize = 3;

/// Who is looking, and whom they have tapped. Each tab has its own, and sends it with every request.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub role: &'a Role,
    pub who: Option<&'a str>,
    pub target: Option<&'a str>,
    /// The unit that this tab is playing fighter by fighter.
    pub alone: Option<&'a str>,
    /// Whether this tab has just played, so that the program may go on.
    pub has_played: bool,
}

impl<'a> Selection<'a> {
    pub fn of(request: &'a Request) -> Self {
        // One whom the panel only led with gives way to whoever is due now.
        let who = request
            .get("who")
            .filter(|who| request.get("led") != Some(who) || request.get("target").is_some());
        let (target, alone) = (request.get("target"), request.get("alone"));
        Self { role: &request.role, who, target, alone, has_played: false }
    }
}

#[derive(Default)]
pub struct Panel {
    /// Changes when the panel moves on to something new, which then takes the focus.
    step: String,
    who: Option<String>,
    target: Option<String>,
    /// Whether `who` is there for being due, rather than for a tap.
    is_led: bool,
    /// The friends whom a tap would have act in place of one who is only led with.
    instead: Vec<String>,
    /// As `Selection` has it, for the page to send back.
    alone: Option<String>,
    /// All of the units that are selected, each on a line.
    together: Option<String>,
    /// Whether it asks this viewer something.
    is_question: bool,
    /// The key of a roll that stays this viewer's to make while others make theirs.
    owed: Option<String>,
    adviser: Option<Adviser>,
    /// What stands before the plans, and after them.
    around: [Markup; 2],
    /// The GM's buttons among the plans with no target.
    aids: Markup,
    footer: Markup,
}

impl Panel {
    pub fn of(app: &App, sight: &Sight, selection: Selection<'_>) -> Self {
        Self { alone: selection.alone.map(String::from), ..Self::for_now(app, sight, selection) }
    }

    fn for_now(app: &App, sight: &Sight, selection: Selection<'_>) -> Self {
        if let Some((pending, step)) = sight.question().zip(sight.question_key()) {
            let question =
                Question { sight, pending: &pending, key: &step, typed_dice: app.typed_dice };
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
        let Some(who) = own.or_else(|| lead(sight)) else {
            return Self::plain("idle", idle(sight), footer(sight, None, selection.has_played));
        };
        // A seat has nothing to do with another's creature but to aim at it.
        let target =
            selection.target.and_then(|name| cast.get(name)).or(tapped.filter(|one| !one.is_own));
        let target = target.filter(|target| target.name() != who.name() && !target.card.fled);
        let is_led = own.is_none() && target.is_none();
        let opening = html! {
            @if is_led || selection.has_played { (latest(sight)) }
            @if is_led { (initiative(sight)) }
        };
        let friends = ready(sight)
            .into_iter()
            .filter(|friend| is_led && friend.side == who.side && friend.number != who.number);
        let selected = Self {
            step: format!("{}\n{}", who.name(), target.map_or("", Member::name)),
            who: Some(who.name().to_owned()),
            target: target.map(|target| target.name().to_owned()),
            is_led,
            instead: friends.map(|friend| friend.name().to_owned()).collect(),
            ..Self::default()
        };
        let is_against_a_foe =
            target.is_none_or(|it| it.side.is_some_and(|side| Some(side) != who.side));
        if let Some(unit) = units::in_hand(sight, who, selection.alone).filter(|_| is_against_a_foe)
        {
            return selected.of_a_unit(sight, &opening, (&unit, who), target);
        }
        let before = html! {
            (opening)
            (parties(sight, who, target, is_led))
            @if !is_led { (tools::calls(sight, target.unwrap_or(who))) }
            @if target.is_none() { (chase::gaps(sight)) (targets(sight, who)) }
        };
        let after = html! {
            @if is_led { (others(sight, Some(who))) }
            details #more .fold data-remember {
                summary { "Something else" }
                div.chips { (tools::of_a_creature(sight, target.is_some())) }
            }
        };
        let aids = sight.whole().map(|whole| {
            html! {
                button.advise type="button" data-get="/advice" { "Advise me" }
                @if who.card.kind == Kind::Fighter { (auto::for_a_fighter(whole, &who.card)) }
            }
        });
        Self {
            adviser: Adviser::of(sight, who.name(), target.map(Member::name)).ok(),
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

    /// The same selection, as that of the whole `unit` of `who`.
    fn of_a_unit(
        self,
        sight: &Sight,
        opening: &Markup,
        (unit, who): (&Unit, &Member),
        target: Option<&Member>,
    ) -> Self {
        let quarry =
            target.and_then(|it| sight.cast.actor(it.name())).map(|it| Quarry::of(sight, it));
        let close = (!self.is_led).then(|| selecting(""));
        let body = html! {
            (opening)
            (units::heading(unit, who, quarry.as_ref(), close.as_deref()))
            @if let Some(quarry) = &quarry { (units::assaults(sight, unit, quarry)) } @else {
                @if !self.is_led { (tools::calls(sight, who)) }
                (chase::gaps(sight))
                h3.eyebrow { "Tap a foe, or a place to march to" }
                (units::quarries(sight, &nearest_foes(sight, who), MOST_CHIPS))
                (units::standing_orders(sight, unit))
                @if self.is_led { (others(sight, Some(who))) }
            }
        };
        let footer = if quarry.is_none() { units::footer(sight, unit) } else { Markup::default() };
        let units = [unit].into_iter().chain(quarry.iter().flat_map(|quarry| &quarry.unit));
        Self {
            step: format!("{}\n{}", self.step, unit.name),
            together: Some(Vec::from_iter(units.map(Unit::roll_call)).join("\n")),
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
                data-led=[self.who.as_ref().filter(|_| self.is_led)] data-owed=[&self.owed] data-alone=[&self.alone] data-together=[&self.together]
                data-instead=[(!self.instead.is_empty()).then(|| self.instead.join("\n"))] data-asks[self.is_question] {
                @if let Some(adviser) = &self.adviser { div.panel-body { (before) (self.plans(adviser)) (after) } }
                (self.footer)
            }
        }
    }

    fn plans(&self, adviser: &Adviser) -> Markup {
        let plans = match self.target {
            None => adviser.plans.weighed(Weighing::QUICK).map(|advice| {
                html! {
                    h3.eyebrow { "Or, with no target" }
                    div.chips { (self.aids) (choices::plain(&advice)) }
                }
            }),
            Some(_) => adviser.ranked(Weighing::QUICK),
        };
        plans.unwrap_or_else(|error| html! { p.hint { (prose::spoken(&error.message)) } })
    }
}

/// Whether the viewer is the one to take this fighter's turns, rather than a player or the program.
fn plays(sight: &Sight, member: &Member) -> bool {
    sight.whole().map_or(member.is_own, |whole| {
        member.player.is_none()
            && member.card.side.as_ref().and_then(|side| whole.tactics_of(side)).is_none()
    })
}

/// The first of the viewer's fighters who is due, unless there is a choice of sides.
fn lead<'a>(sight: &'a Sight) -> Option<&'a Member> {
    let lingering = sight.turn.lingering.as_ref().filter(|_| sight.whole().is_none());
    let due = sight.turn.due.iter().chain(lingering).filter_map(|name| sight.cast.get(name));
    let mut due = due.filter(|member| plays(sight, member));
    due.next().filter(|first| sight.whole().is_none() || due.all(|other| other.side == first.side))
}

fn latest(sight: &Sight) -> Markup {
    match &sight.latest()[..] {
        [] => Markup::default(),
        [account] => log::latest(account, sight.whole().is_some()),
        accounts => log::in_short(accounts),
    }
}

/// A phone's bar has no room for this.
fn initiative(sight: &Sight) -> Markup {
    html! { @if sight.whole().is_some() { div.chips.narrow { (bar::initiative(sight)) } } }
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

/// The viewer's fighters who can still do something: those who are due, and then the rest.
fn ready<'a>(sight: &'a Sight) -> Vec<&'a Member> {
    let is_ready = |member: &&Member| {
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

/// The first few of each side who are due. A seat is also offered those of its own who aren't.
fn others(sight: &Sight, lead: Option<&Member>) -> Markup {
    let is_due = |member: &Member| sight.turn.due.contains(&member.card.name);
    let mut offered: Vec<&Member> = Vec::new();
    for member in ready(sight) {
        let has_room =
            offered.iter().filter(|other| other.side == member.side).count() < MOST_CHIPS;
        let is_with = |other: &Member| {
            let is_in_its_unit = member.card.unit.is_some() && member.card.unit == other.card.unit;
            other.number == member.number
                || (is_in_its_unit && sight.whole().is_some() && member.player.is_none())
        };
        let is_listed = lead.into_iter().chain(offered.iter().copied()).any(is_with);
        if has_room && !is_listed && (is_due(member) || sight.whole().is_none()) {
            offered.push(member);
        }
    }
    html! {
        @if lead.is_some() && !offered.is_empty() { h3.eyebrow { "Or someone else acts" } }
        div.chips { @for (index, member) in offered.into_iter().enumerate() {
            @let is_next = is_due(member) && plays(sight, member);
            button.someone.(livery(member.side)).later[!is_due(member)] type="button" data-get=(selecting(member.name()))
                data-focus[index == 0 && is_next && lead.is_none()] {
                (units::in_hand(sight, member, None).map_or_else(|| member.badge(), |unit| unit.badge()))
            }
        } }
        @if !sight.turn.due.is_empty() { (auto::for_sides(sight)) }
    }
}

/// What moves the fight on, once `who` has no more to do.
fn footer(sight: &Sight, who: Option<&Member>, has_played: bool) -> Markup {
    let button = |command: &str, label: &str| {
        html! { button.grow.primary[who.is_none_or(|who| !who.card.details.goes_on)] type="button" data-focus[who.is_none()] data-post=(playing([command])) { (label) } }
    };
    let is_mid_turn = |who: &&Member| {
        who.card.details.goes_on || sight.turn.lingering.as_ref() == Some(&who.card.name)
    };
    let passing = who
        .filter(is_mid_turn)
        .and_then(|who| sight.spelled("pass", [(Param::WHO, who.name())]).ok());
    let buttons = match (passing, sight.whole()) {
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
        (None, Some(whole)) => match Cue::of(sight) {
            Some(cue) => cue.buttons(whole, has_played),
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

fn parties(sight: &Sight, who: &Member, target: Option<&Member>, is_led: bool) -> Markup {
    let left = &who.card.details.left;
    let is_due = sight.turn.due.iter().chain(&sight.turn.lingering).any(|name| name == who.name());
    html! {
        div.asking.selected {
            h2.opponents {
                span.opponent { (who.badge()) }
                @if let Some(target) = target { span.versus { "against" } span.opponent { (target.badge()) } }
                @else if is_due && sight.whole().is_none() { span.tag.yours { "your turn" } }
            }
            @if !is_led { button.icon type="button" data-get=(selecting("")) data-escape aria-label="Select nobody" { (drawing("close")) } }
            p.hint {
                @if let Some(gap) = target.and_then(|target| sight.gap(who.name(), target.name())) { (capitalised(&gap)) ". " }
                @if sight.ending().is_some() { "The fight is over, so there are no turns to keep to." }
                @else if left.is_empty() { "Nothing is left of this turn." }
                @else { "Left: " (left) "." @if !is_due && !sight.turn.due.is_empty() { " Someone else is due." } }
                @if let Some(target) = target.filter(|target| target.card.kind == Kind::Fighter && target.is_own) {
                    " " button.link type="button" data-get=(selecting(target.name())) { "Play " (target.name()) " instead" }
                } @else if let Some(unit) = units::in_hand(sight, who, None) {
                    " " button.link type="button" data-get=(link("/panel", [("alone", "")])) { "Play " (unit.title()) " as one" }
                }
            }
        }
    }
}

/// Those who are standing, the nearest first.
fn nearest_foes<'a>(sight: &'a Sight, who: &Member) -> Vec<&'a Member> {
    let is_foe =
        |member: &&Member| member.side != who.side && member.card.is_up() && !member.card.hidden;
    let places = sight.cast.places_by_name();
    let mut foes: Vec<_> = sight.cast.fighters().filter(is_foe).collect();
    foes.order_by_key(|foe| Some(remoteness(places.get(who.name())?, places.get(foe.name())?)));
    foes
}

/// The nearest few, so that the keyboard has the likeliest targets at hand.
fn targets(sight: &Sight, who: &Member) -> Markup {
    html! {
        h3.eyebrow { "Tap a target, or a place to move to" }
        div.chips { @for (index, foe) in nearest_foes(sight, who).iter().take(MOST_CHIPS).enumerate() {
            button.someone.(livery(foe.side)) type="button" data-pick=(foe.name()) data-focus[index == 0] { (foe.badge()) }
        } }
    }
}

/// A number that is larger for places that are farther apart. It only puts targets in order.
fn remoteness(from: &Place, to: &Place) -> u64 {
    let squared = |one: i32, other: i32| u64::from(one.abs_diff(other)).pow(2);
    match (from.point.zip(to.point), from.offset.zip(to.offset)) {
        (Some((from, to)), Some(_)) => squared(from.x, to.x) + squared(from.y, to.y),
        (None, Some((from, to))) => squared(from, to),
        _ if from.name == to.name => 0,
        _ if from.links.contains(&to.name) => 1,
        _ => 2,
    }
}
