//! The chase in the panel: each pursuer's gap, and then his chance of closing it.

use destrier_engine::text::whole_percent;
use destrier_engine::view::Chase;
use destrier_referee::ChaseOdds;
use maud::{Markup, html};

use crate::app::App;
use crate::http::{PageResult, Request, link};
use crate::parts::card;
use crate::sight::{Role, Sight};

/// Draws the gaps without their odds. The odds depend on everyone's stats, so only the GM's page
/// asks for them.
pub fn gaps(sight: &Sight) -> Markup {
    // The revision only tells the page that the odds it is waiting for are out of date.
    let rest =
        sight.for_the_gm().map(|_| link("/chase", [("revision", &*sight.revision().to_string())]));
    html! { @if !sight.chases().is_empty() { (table(sight.chases(), &[], rest)) } }
}

pub fn with_odds(app: &App, request: &Request) -> PageResult {
    let (chases, study) = app.with(|open_fight| {
        Ok((Sight::of(open_fight, Role::Gm).chases().to_vec(), open_fight.study()))
    })?;
    let odds = study.chase_odds(&chases, &|_| request.is_wanted())?;
    Ok(table(&chases, &odds, None).into())
}

fn table(chases: &[Chase], odds: &[ChaseOdds], rest: Option<String>) -> Markup {
    html! {
        div #chase data-rest=[rest] { @for (nth, chase) in chases.iter().enumerate() {
            @let odds = odds.get(nth);
            table {
                caption {
                    "Chasing " b { (chase.fugitive) }
                    @if let Some(odds) = odds { span.getaway { b { (whole_percent(odds.gets_away)) } " to get away" } }
                }
                @for (nth, pursuer) in chase.pursuers.iter().enumerate() {
                    tr {
                        th scope="row" { (pursuer.name) }
                        td { @if pursuer.in_reach { "within reach" } @else { (pursuer.gap) } }
                        td { @if let Some(closes) = odds.and_then(|odds| odds.closes.get(nth)).filter(|_| !pursuer.in_reach) {
                            span.odd { span { b { (whole_percent(*closes)) } " to catch up" } (card::bar("gain", *closes)) }
                        } }
                    }
                }
            }
        } }
    }
}
