//! Dice and their symbols, in our own drawing.

use destrier_dice::{Face, Group};
use destrier_engine::report::Check;
use maud::{Markup, html};

use super::frame::drawing;

const SYMBOLS: [&str; 6] = ["success", "boon", "triumph", "failure", "bane", "calamity"];

/// Draws a pool of dice, with the faces that they show if those are known.
pub fn tray(check: &Check) -> Markup {
    let sides = |face: &Face| {
        check.hand.iter().find(|group| group.die == face.die).map_or(0, |group| group.sides)
    };
    let told = |face: &Face| {
        if face.shows.is_empty() { "blank".to_owned() } else { face.shows.join(" and ") }
    };
    let label = match &check.faces[..] {
        [] => check.words.clone(),
        faces => {
            format!("{}: {}", check.words, faces.iter().map(told).collect::<Vec<_>>().join(", "))
        }
    };
    html! {
        @if !check.hand.is_empty() {
            span.tray role="img" aria-label=(label) {
                @if check.faces.is_empty() {
                    @for Group { die: name, sides, count } in &check.hand {
                        @for _ in 0..*count { (die(name, *sides, &[])) }
                    }
                } @else {
                    @for face in &check.faces { (die(&face.die, sides(face), &face.shows)) }
                }
            }
        }
    }
}

/// Draws a key of the keypad: a symbol with its name, or just a number.
pub fn key(word: &str) -> Markup {
    html! { @if SYMBOLS.contains(&word) { (drawing(word)) } span { (word) } }
}

fn die(name: &str, sides: u32, shows: &[String]) -> Markup {
    let shape = if [6, 8, 10, 12].contains(&sides) { sides } else { 100 };
    let size = if shows.len() > 1 { 12 } else { 17 };
    let left = 20 - size * shows.len() as i32 / 2;
    html! {
        svg.die.{ "die-" (name) } viewBox="0 0 40 40" {
            title { (name) }
            use.body href={ "#draw-d" (shape) } {}
            @for (shown, index) in shows.iter().zip(0..) {
                @if SYMBOLS.contains(&shown.as_str()) {
                    use href={ "#draw-" (shown) } x=(left + size * index) y=(20 - size / 2) width=(size) height=(size) {}
                } @else {
                    text x="20" y="26" { (shown) }
                }
            }
        }
    }
}
