//! The terrain of a plane: its shapes, their names, and a key to what they do.

use destrier_engine::text::capitalised;
use destrier_engine::view::{Terrain, TerrainPiece};
use maud::{Markup, html};

use super::geometry::{MapPoint, line, outline};

pub fn shapes(ground: &[TerrainPiece]) -> Markup {
    html! {
        @for (number, piece) in ground.iter().enumerate() {
            @let spots = piece.points.iter().copied().map(MapPoint::from);
            g.ground.(piece.kind.word()) data-ground=(number) {
                title { (title(piece)) @if !piece.effects.is_empty() { ": " (piece.effects.join("; ")) } }
                (painted(piece.kind, &if piece.kind.is_line() { line(spots) } else { outline(spots) }))
            }
        }
        path.grid data-scripted {}
    }
}

/// Draws a kind of terrain as a colour with a texture over it.
fn painted(kind: Terrain, path: &str) -> Markup {
    let class = if kind.is_line() { "linear" } else { "area" };
    html! { path.base.(class) d=(path) {} path.texture.(class) d=(path) {} }
}

/// Lists the names. The script finds a clear place for each on its terrain.
pub fn names(ground: &[TerrainPiece]) -> Markup {
    html! {
        @for (number, piece) in ground.iter().enumerate() {
            span.ground-name.unnamed[piece.name.is_empty()] data-names=(number) aria-hidden="true" {
                @if piece.name.is_empty() { (piece.kind.word()) } @else { (piece.name) }
            }
        }
    }
}

/// Draws the map's key, in which terrain with the same name and effects is listed once.
pub fn key(ground: &[TerrainPiece]) -> Markup {
    let mut entries: Vec<&TerrainPiece> = Vec::new();
    for piece in ground {
        let is_alike = |other: &&TerrainPiece| {
            (other.kind, &other.name, &other.effects) == (piece.kind, &piece.name, &piece.effects)
        };
        if !entries.iter().any(is_alike) {
            entries.push(piece);
        }
    }
    html! {
        @if !entries.is_empty() {
            details.map-key {
                summary { "Terrain" }
                ul tabindex="0" aria-label="Terrain" { @for piece in entries {
                    li {
                        (swatch(piece.kind))
                        p { b { (title(piece)) } " " span.hint { (piece.effects.join("; ")) } }
                    }
                } }
            }
        }
    }
}

/// A small sample of how a kind of terrain is drawn.
pub fn swatch(kind: Terrain) -> Markup {
    html! {
        svg.swatch.ground.(kind.word()) viewBox="0 0 30 24" aria-hidden="true" {
            (painted(kind, if kind.is_line() { "M4 12H26" } else { "M1 1H29V23H1Z" }))
        }
    }
}

fn title(TerrainPiece { kind, name, .. }: &TerrainPiece) -> String {
    if name.is_empty() { capitalised(kind.word()) } else { format!("{name} ({})", kind.word()) }
}
