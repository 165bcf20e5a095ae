//! A tournament, round by round.

use destrier_engine::tournament::{Bracket, Decided, Pairing};

use super::Page;
use super::style::plain;

pub fn of(bracket: &Bracket) -> Page {
    let mut page = Page::default();
    page.text(&format!("A tournament of {}.", bracket.told()));
    for (round, pairings) in (1..).zip(&bracket.rounds) {
        let lines: Vec<_> = pairings.iter().filter_map(sentence).collect();
        if !lines.is_empty() {
            page.gap().heading(&bracket.round_name(round));
        }
        for line in lines {
            page.line(2, &plain(&line));
        }
    }
    if let Some(champion) = bracket.champion() {
        page.gap().heading(&format!("{champion} is champion."));
    }
    page
}

/// Sums up a tournament in one line, to show under the map.
pub fn in_short(bracket: &Bracket) -> String {
    match (bracket.champion(), bracket.to_come().next().and_then(sentence)) {
        (Some(champion), _) => format!("{champion} is champion."),
        (_, next) => format!("In the next bout, {}.", next.unwrap_or_default()),
    }
}

/// Describes a pairing, once both of its riders are known.
fn sentence(pairing: &Pairing) -> Option<String> {
    let Pairing { riders: [first, second], winner, score, decided, .. } = pairing;
    let first = first.as_ref()?;
    if pairing.is_a_bye {
        return Some(format!("{first} has a bye"));
    }
    let second = second.as_ref()?;
    let Some(winner) = winner else { return Some(format!("{first} meets {second}")) };
    let (loser, won) = if winner == first { (second, 0) } else { (first, 1) };
    let score = score.map(|score| format!(", {} to {}", score[won], score[1 - won]));
    let how = decided.filter(|how| *how != Decided::Points).map(|how| format!(" {}", how.told()));
    Some(format!("{winner} beats {loser}{}{}", how.unwrap_or_default(), score.unwrap_or_default()))
}
