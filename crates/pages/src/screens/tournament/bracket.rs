//! The bracket and the button of the next bout, for any screen.

use destrier_engine::text::capitalised;
use destrier_engine::tournament::{Bracket, Decided, Pairing};
use destrier_referee::Game;
use maud::{Markup, html};

use crate::parts::playing;

/// Draws the bracket, if there is one. It has only names and results, so anyone may see it.
pub fn bracket(bracket: Option<Bracket>) -> Markup {
    let Some(bracket) = bracket else { return Markup::default() };
    let present = bracket.to_come().next().map_or(bracket.rounds.len() as u32, |bout| bout.round);
    html! {
        section #bracket .bracket aria-label="The tournament" {
            p.standing { (standing(&bracket)) }
            div.tree tabindex="0" role="group" aria-label="The bracket" {
                @for (round, pairings) in (1..).zip(&bracket.rounds) {
                    div.stage.past[round < present].distant[round > present + 1] {
                        h2 { (bracket.round_name(round)) }
                        ol { @for pairing in pairings { li.bye[pairing.is_a_bye] { (self::pairing(pairing)) } } }
                    }
                }
            }
        }
    }
}

/// Draws the GM's button for the next bout, if one can begin.
pub fn next_bout(game: &Game) -> Markup {
    let bracket = game.fight().bracket().filter(|_| game.open().is_none());
    let next = bracket.as_ref().and_then(|bracket| bracket.to_come().next());
    html! {
        @if let Some(Pairing { riders: [Some(one), Some(other)], .. }) = next {
            button.primary.grow type="button" data-focus data-post=(playing(["bout"])) { "Next bout: " (one) " against " (other) }
            a.button href="/tournament" { "The tournament" }
        }
    }
}

pub fn standing(bracket: &Bracket) -> Markup {
    html! {
        @if let Some(champion) = bracket.champion() { b { (champion) } " is champion" }
        @if let Some(Pairing { riders: [Some(one), Some(other)], .. }) = bracket.to_come().next() {
            b { (one) } " meets " b { (other) }
        }
        " " small { (bracket.told()) }
    }
}

fn pairing(pairing: &Pairing) -> Markup {
    let how = pairing.decided.filter(|how| *how != Decided::Points).map(Decided::told);
    let riders = &pairing.riders[..if pairing.is_a_bye { 1 } else { 2 }];
    html! {
        div.pairing aria-current=[pairing.is_next.then_some("step")] {
            @for (nth, rider) in riders.iter().enumerate() {
                @let has_won = !pairing.is_a_bye && rider.is_some() && *rider == pairing.winner;
                p.won[has_won].lost[pairing.decided.is_some() && !has_won] {
                    @match rider {
                        Some(name) => span.rider { (name) @if has_won { span.unseen { ", the winner" } } },
                        None => span.rider { span.unseen { "Not yet known" } },
                    }
                    @if let Some(score) = pairing.score { " " span.points { (score[nth]) } }
                    @if pairing.is_a_bye { " " small { "a bye" } }
                }
            }
            @if let Some(how) = how { small { (capitalised(how)) } }
        }
    }
}
