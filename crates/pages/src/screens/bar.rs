//! The GM's bar. It offers what the fight needs now, and the menu has all the rest.

use destrier_engine::command::Param;
use destrier_engine::text::counted;
use destrier_engine::view::{Arms, Body};
use destrier_referee::Game;
use maud::{Markup, html};

use super::{fight, tools};
use crate::parts::cast::CastMember;
use crate::parts::frame::{self, drawing};
use crate::parts::playing;
use crate::sight::Sight;

pub fn bar(sight: &Sight, game: &Game) -> Markup {
    let history = |word: &str, label: &str, what: Option<String>| {
        let title = what.as_ref().map(|what| format!("{label} {what}"));
        html! {
            button.icon id=(word) type="button" data-post=(playing([word])) aria-label=(label) title=[title]
                aria-disabled=(what.is_none()) { (drawing(word)) }
        }
    };
    let confirmation =
        fight::due(sight).map(|due| format!("{due} can still act. Begin the next round?"));
    let is_under_way = sight.ending().is_none() && !fight::is_decided(sight);
    let rest = html! {
        div.rounds {
            (fight::round(sight))
            span.roomy { (initiative(sight)) }
            @if sight.ending().is_none() {
                button #next type="button" data-post=(playing(["next"])) data-confirm=[confirmation] { "Next" span.roomy { " round" } }
            }
        }
        div.history { (history("undo", "Undo", game.to_undo())) (history("redo", "Redo", game.to_redo())) }
        nav aria-label="Main" {
            @if sight.bracket().is_some() {
                a.button.quiet.roomy href="/tournament" { "The tournament" }
            } @else if is_under_way {
                @if are_ready_to_joust(sight) { button.quiet.roomy type="button" data-get=(tools::route("joust")) { "Joust" } }
                a.button.quiet.roomy href="/wins" { "Who wins?" }
            } @else if sight.ending().is_some() {
                button.quiet.roomy type="button" data-get=(tools::route("rest")) { "Rest" }
                a.button.quiet.roomy href="/start" { "Another fight" }
            }
            button.quiet.roomy type="button" data-get="/share" { "Players" }
            button.icon type="button" data-get="/menu" aria-label="Menu" { (drawing("menu")) }
        }
    };
    frame::bar(sight.title(), sight.book().title, true, &rest)
}

/// A button that rolls for those who have no place in the order yet, and for nobody else.
pub fn initiative(sight: &Sight) -> Markup {
    let is_wanted = sight.ending().is_none()
        && !fight::is_decided(sight)
        && sight.bracket().is_none()
        && sight.so_far().is_none();
    let waiting = |member: &&CastMember| member.card.is_up() && !member.card.details.has_initiative;
    let newcomers: Vec<_> = sight.cast.fighters().filter(waiting).map(CastMember::name).collect();
    let for_one = |name: &&str| sight.spelled("initiative", [(Param::WHO, *name)]).ok();
    let (label, route) = match newcomers[..] {
        _ if !is_wanted => return Markup::default(),
        [] => return Markup::default(),
        _ if sight.ranks().is_empty() => ("Roll initiative".to_owned(), playing(["initiative"])),
        _ => (
            format!("Initiative for {}", counted(newcomers.len(), "newcomer", "newcomers")),
            playing(newcomers.iter().filter_map(for_one)),
        ),
    };
    html! { button.wanted type="button" data-post=(route) { (label) } }
}

/// Whether everyone is in the saddle with a lance.
fn are_ready_to_joust(sight: &Sight) -> bool {
    sight.cast.fighters().all(|member| {
        member.card.on.is_some()
            && matches!(
                member.card.details.look.body,
                Body::People { holding: Some(Arms::Lance), .. }
            )
    })
}
