//! Playing a unit as one: its panel, its orders and its march.

use destrier_engine::text::capitalised;
use destrier_engine::view::{Arms, Body};
use destrier_engine::{InputError, Point, Stance};
use destrier_notation::order;
use destrier_session::Tap;
use maud::{Markup, html};

use super::{auto, play, tools};
use crate::app::App;
use crate::http::{PageResult, Request, link};
use crate::parts::cast::{CastMember, livery};
use crate::parts::frame::drawing;
use crate::parts::playing;
use crate::parts::unit::UnitView;
use crate::sight::Sight;

/// The orders that have a target, each with the words that go before its name.
const ATTACK_ORDERS: [(Stance, &str); 3] = [
    (Stance::Charge, "Charge"),
    (Stance::Free, "Attack"),
    (Stance::KeepAway, "Keep away and shoot at"),
];

/// Returns the unit that the GM selects by tapping `who`, unless it is being played fighter by
/// fighter.
pub fn selected_unit<'a>(
    sight: &'a Sight,
    who: &'a CastMember,
    alone: Option<&str>,
) -> Option<UnitView<'a>> {
    let unit = UnitView::of(&sight.cast, who).filter(|unit| Some(unit.name) != alone)?;
    let is_in_play =
        sight.for_the_gm().is_some() && sight.ending().is_none() && sight.bracket().is_none();
    (is_in_play && who.card.is_up() && unit.up().count() > 1).then_some(unit)
}

fn is_due(sight: &Sight, unit: &UnitView) -> bool {
    unit.up().any(|member| sight.turn.due.contains(&member.card.name))
}

/// Whom a unit is sent against: another unit, or one fighter.
pub struct UnitTarget<'a> {
    pub member: &'a CastMember,
    pub unit: Option<UnitView<'a>>,
}

impl<'a> UnitTarget<'a> {
    pub fn of(sight: &'a Sight, member: &'a CastMember) -> Self {
        Self {
            member,
            unit: UnitView::of(&sight.cast, member).filter(|unit| unit.up().count() > 1),
        }
    }

    pub fn badge(&self) -> Markup {
        self.unit.as_ref().map_or_else(|| self.member.badge(), UnitView::badge)
    }

    fn name(&self) -> &str {
        self.unit.as_ref().map_or(self.member.name(), |unit| unit.name)
    }

    fn title(&self) -> &str {
        self.unit.as_ref().map_or(self.member.name(), |unit| unit.title)
    }
}

pub fn heading(
    unit: &UnitView,
    who: &CastMember,
    foe: Option<&UnitTarget>,
    close: Option<&str>,
) -> Markup {
    let orders = &unit.front().card.orders;
    let alone = link("/panel", [("who", who.name()), ("led", ""), ("alone", unit.name)]);
    html! {
        div.asking.selected {
            h2.opponents {
                span.opponent { (unit.badge()) }
                @if let Some(foe) = foe { span.versus { "against" } span.opponent { (foe.badge()) } }
            }
            @if let Some(close) = close { button.icon type="button" data-get=(close) data-escape aria-label="Clear the selection" { (drawing("close")) } }
            p.hint {
                (unit.strength()) " still fighting." @if !orders.is_empty() { " Orders: " (orders.join(", ")) "." }
                " " button.link type="button" data-get=(alone) { "Play them one by one" }
            }
        }
    }
}

/// Draws a button for each way to attack. It gives the order, which is carried out at once if it is
/// the unit's turn.
pub fn attack_orders(sight: &Sight, unit: &UnitView, foe: &UnitTarget) -> Markup {
    let route = |stance: Stance| {
        link(
            "/unit/order",
            [("who", unit.front().name()), ("order", stance.word()), ("against", foe.name())],
        )
    };
    let shoots = unit.up().any(|member| {
        matches!(
            member.card.details.look.body,
            Body::People { holding: Some(Arms::Bow | Arms::Crossbow), .. }
        )
    });
    let mut attack_orders = ATTACK_ORDERS.to_vec();
    if shoots {
        attack_orders.reverse();
    } else {
        attack_orders.retain(|(stance, _)| *stance != Stance::KeepAway);
    }
    html! {
        ol.plans { @for (nth, (stance, words)) in attack_orders.into_iter().enumerate() {
            li { button.plan type="button" data-focus[nth == 0] data-post=(route(stance)) { span.what { (words) " " (foe.title()) } } }
        } }
        @if !is_due(sight, unit) { p.small-print { "It isn't their turn yet. They will follow the order when it is." } }
    }
}

/// Draws a button for each of the first few `foes`. A unit counts as one foe.
pub fn targets(sight: &Sight, foes: &[&CastMember], most: usize) -> Markup {
    let mut targets: Vec<UnitTarget> = Vec::new();
    for foe in foes {
        let is_listed = |known: &UnitTarget| {
            known.unit.is_some()
                && (known.member.side, &known.member.card.unit) == (foe.side, &foe.card.unit)
        };
        if targets.len() < most && !targets.iter().any(is_listed) {
            targets.push(UnitTarget::of(sight, foe));
        }
    }
    html! { div.chips { @for foe in targets {
        button.someone.(livery(foe.member.side)) type="button" data-pick=(foe.member.name()) { (foe.badge()) }
    } } }
}

pub fn standing_orders(sight: &Sight, unit: &UnitView) -> Markup {
    let orders = &unit.front().card.orders;
    let has = |stance: Stance| orders.iter().any(|order| order == stance.word());
    html! {
        h3.eyebrow { "Standing order" }
        div.chips { @for stance in Stance::ALL {
            @let is_theirs = has(stance) || (stance == Stance::Free && !Stance::ALL.into_iter().any(has));
            @if let Ok(command) = sight.spelled("order", [(order::WHOM, unit.name), (order::STANCE, stance.word())]) {
                button type="button" aria-pressed=(is_theirs) data-post=(playing([command])) { (capitalised(stance.word())) }
            }
        } }
    }
}

/// Draws the button that has the computer play the unit, if it may act next.
pub fn footer(sight: &Sight, unit: &UnitView) -> Markup {
    html! { @if let Some(whole) = sight.for_the_gm().filter(|_| is_due(sight, unit)) {
        footer.panel-actions {
            button.primary.grow type="button" data-focus data-post=(playing([auto::of_a_unit(whole, unit)])) { "Auto-play " (unit.title) }
        }
    } }
}

pub fn order(app: &App, request: &Request) -> PageResult {
    let (who, stance, against) =
        (request.need("who")?, request.need("order")?, request.need("against")?);
    play::perform(app, request, |open_fight| {
        let (order, turn) = {
            let sight = &Sight::of(open_fight, request.role.clone());
            let unit = sight.cast.get(who).and_then(|who| UnitView::of(&sight.cast, who));
            let unit = unit.ok_or_else(|| InputError::new(format!("{who} is in no unit")))?;
            let values =
                [(order::WHOM, unit.name), (order::STANCE, stance), (order::QUARRY, against)];
            let turn = is_due(sight, &unit).then(|| auto::of_a_unit(open_fight, &unit));
            (Tap::Form(vec![tools::call(&open_fight.game, "order", values)?]), turn)
        };
        // An order that is refused is given again as the tap itself, so that the GM hears why.
        Ok(match turn {
            Some(turn) if open_fight.tap(&request.role, &order, app.typed_dice).is_ok() => {
                Tap::Commands(vec![turn])
            }
            _ => order,
        })
    })
}

/// Where each member of a unit goes, if one goes to a place and the rest keep formation.
pub struct March<'a> {
    pub places: Vec<(&'a CastMember, String)>,
}

impl<'a> March<'a> {
    pub fn of(sight: &'a Sight, request: &Request, who: &str, place: &str) -> Option<Self> {
        let who = sight.cast.get(who)?;
        let (unit, places) =
            (selected_unit(sight, who, request.get("alone"))?, sight.cast.places_by_name());
        let point_of = |member: &CastMember| {
            places.get(member.name())?.point.filter(|_| sight.cast.field.is_plane)
        };
        let place_of =
            |member: &CastMember| match (point_of(who), Point::typed(place), point_of(member)) {
                (Some(from), Some(to), Some(own)) => {
                    let shifted =
                        |own: i32, from: i32, to: i32| own.saturating_add(to.saturating_sub(from));
                    Point::new(shifted(own.x, from.x, to.x), shifted(own.y, from.y, to.y))
                        .to_string()
                }
                _ => place.to_owned(),
            };
        Some(Self { places: unit.up().map(|member| (member, place_of(member))).collect() })
    }

    /// Keeps those who can get there in this turn, and says how many that is.
    pub fn within_reach(&mut self, sight: &Sight) -> String {
        let all = self.places.len();
        self.places.retain(|(member, place)| {
            sight.way(member.name(), place).is_ok_and(|way| way.is_allowed)
        });
        match all - self.places.len() {
            0 => format!("all {all} move, which ends their turn"),
            left => format!("{left} of them can't get there, and will stay"),
        }
    }
}
