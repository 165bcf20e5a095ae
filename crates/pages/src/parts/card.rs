//! The full card of a creature.

use destrier_engine::command::Param;
use destrier_engine::forms::Kind;
use destrier_engine::traits::COUNTERS_LEFT;
use destrier_engine::view::{Fact, Meter, Standing, TraitView};
use destrier_notation::give::TRAIT;
use maud::{Markup, html};

use super::cast::{Cast, CastMember, livery};
use super::frame::drawing;
use super::prose;
use crate::http::link;

/// Draws a creature's card, with the `tools` that act on it at the bottom.
pub fn card(cast: &Cast, member: &CastMember, tools: &Markup) -> Markup {
    CardView::of(cast, member).card(tools)
}

/// Draws only the meters and the counters of a card.
pub fn reserves(cast: &Cast, member: &CastMember) -> Markup {
    let sheet = CardView::of(cast, member);
    html! { @for meter in &member.card.details.meters { (sheet.meter(meter)) } (sheet.counters()) }
}

/// Draws the thin bar under a name that shows how much more harm the creature can take.
pub fn health_bar(member: &CastMember) -> Markup {
    html! {
        @if let Some(meter) = member.card.details.meters.first() {
            (bar("vigour", 1.0 - share(meter)))
        }
    }
}

/// A bar that is filled by `share` of its length.
pub fn bar(class: &str, share: f64) -> Markup {
    html! {
        svg.gauge.(class) aria-hidden="true" { rect width={ ((share * 100.0).round() as u32) "%" } height="100%" {} }
    }
}

fn share(meter: &Meter) -> f64 {
    (f64::from(meter.value) / f64::from(meter.most.max(1))).min(1.0)
}

fn labelled(fact: &Fact) -> Markup {
    html! { span.label { (prose::label(fact.label)) } " " b { (fact.text) } }
}

/// Lists the traits' names, which unfold to show what each does.
fn traits(traits: &[TraitView]) -> Markup {
    let (idle, working): (Vec<_>, Vec<_>) =
        traits.iter().partition(|held| held.standing == Standing::NotApplied);
    let names = |traits: &[&TraitView]| prose::dotted(traits.iter().map(|held| held.label()));
    html! {
        @if !working.is_empty() {
            details.fold.traits {
                summary { (names(&working)) }
                @for held in &working { p { b { (held.label()) } " " (held.text) } }
            }
        }
        @if !idle.is_empty() { p.not-applied { b { "Not applied: " } (names(&idle)) } }
    }
}

struct CardView<'a> {
    member: &'a CastMember,
    /// The route of the creature's editor. Only the GM has one.
    editor: Option<String>,
    /// Whether the stats start unfolded.
    shows_stats: bool,
}

impl<'a> CardView<'a> {
    fn of(cast: &Cast, member: &'a CastMember) -> Self {
        Self {
            member,
            shows_stats: member.is_own && !cast.is_editable,
            editor: cast.is_editable.then(|| link("/creature", [("name", member.name())])),
        }
    }

    fn card(&self, tools: &Markup) -> Markup {
        let (card, details) = (&self.member.card, &self.member.card.details);
        let place =
            card.on.as_ref().map_or_else(|| details.place.clone(), |mount| format!("on {mount}"));
        let player = self.member.player.as_ref().filter(|_| card.kind == Kind::Fighter);
        let player = player.map(|player| format!("played by {player}")).unwrap_or_default();
        let about = [card.side.as_deref().unwrap_or_default(), &details.nature, &place, &player];

        html! {
            article.card.(livery(self.member.side)).mount[card.kind == Kind::Mount].out[card.out]
                id={ "card-" (self.member.number) } {
                (self.heading())
                p.about { (prose::dotted(about.into_iter().filter(|words| !words.is_empty()))) }
                @if !card.conditions.is_empty() || !card.given.is_empty() {
                    p.conditions {
                        @for condition in card.own_conditions() {
                            (self.tappable("condition", Some("conditions"), &html! { (condition) }))
                        }
                        @for given in &card.given { (self.given(given)) }
                    }
                }
                @for meter in &details.meters { (self.meter(meter)) }
                (self.facts(&details.facts))
                (self.counters())
                (traits(&details.traits))
                @for note in &details.notes { p.note { (note) } }
                @if !details.left.is_empty() { p.left { span { "Left this turn: " } (details.left) } }
                (self.stats())
                (tools)
            }
        }
    }

    fn heading(&self) -> Markup {
        let member = self.member;
        html! {
            header {
                h3 { (member.badge()) }
                @if member.card.hidden { span.tag.in-hiding { "hidden" } }
                @if let Some(editor) = &self.editor {
                    button.icon type="button" data-get=(editor) aria-label={ "Edit " (member.name()) } { (drawing("edit")) }
                }
            }
        }
    }

    fn meter(&self, meter: &Meter) -> Markup {
        let body = html! {
            span.label.unseen[!meter.boxes.is_empty()] { (meter.label) } " "
            @if meter.boxes.is_empty() {
                (bar(meter.key, share(meter)))
            } @else {
                span.boxes aria-hidden="true" { @for one in &meter.boxes {
                    span.box title=[(!one.harm.is_empty()).then_some(one.harm)] {
                        b.marked[!one.harm.is_empty()] { (one.mark) } small { (one.label) }
                    }
                } }
            }
            span.count.unseen[!meter.boxes.is_empty()] { b { (meter.value) } " / " (meter.most) }
        };
        self.tappable("meter", Some(meter.key), &body)
    }

    fn facts(&self, facts: &[Fact]) -> Markup {
        html! {
            @if !facts.is_empty() {
                p.facts { @for fact in facts {
                    (self.tappable("fact", fact.key, &labelled(fact)))
                } }
            }
        }
    }

    fn counters(&self) -> Markup {
        let details = &self.member.card.details;
        html! {
            @if !details.counters.is_empty() {
                p.facts { @for (name, left) in &details.counters {
                    (self.tappable("fact", Some(COUNTERS_LEFT.name), &html! {
                        span.label { (prose::label(name)) } " " b { (left) }
                        @if let Some(full) = details.full_counters.get(name) { span.label { " / " (full) } }
                    }))
                } }
            }
        }
    }

    /// Draws the stats. They are changed only by their own button, so that a stray tap can't do it.
    fn stats(&self) -> Markup {
        let figures = &self.member.card.details.figures;
        html! {
            @if !figures.is_empty() {
                details.fold.figures open[self.shows_stats] {
                    summary { "Stats" }
                    p.facts { @for fact in figures { span.fact { (labelled(fact)) } } }
                    @if let Some(editor) = &self.editor {
                        button.link type="button" data-get={ (editor) "&figures=yes" } aria-label={ "Change stats of " (self.member.name()) } { "Change stats" }
                    }
                }
            }
        }
    }

    /// Draws a trait that the creature was given. The GM can tap it to take it away.
    fn given(&self, given: &TraitView) -> Markup {
        let fields =
            [("verb", "take"), (Param::WHO.label, self.member.name()), (TRAIT.label, &given.name)];
        let body = html! { (given.label()) @if given.standing == Standing::NotApplied { " (no effect on rolls)" } };
        html! {
            @if self.editor.is_some() {
                button.condition.given type="button" title=(given.text) data-get=(link("/tool", fields)) { (body) }
            } @else {
                span.condition.given title=(given.text) { (body) }
            }
        }
    }

    /// Wraps `body` in a button that opens the editor at `key`, if the viewer may edit and there is
    /// a key.
    fn tappable(&self, class: &str, key: Option<&str>, body: &Markup) -> Markup {
        html! {
            @if let Some((editor, key)) = self.editor.as_ref().zip(key) {
                button class=(class) type="button" data-get={ (editor) "&key=" (key) } { (body) }
            } @else {
                span class=(class) { (body) }
            }
        }
    }
}
