//! The terrain on a draft's plane. Each piece is known by its number, counted from the bottom
//! layer.

use destrier_encounter::GROUND;
use destrier_engine::forms::{Key, Shape, Values, values};
use destrier_engine::view::Terrain;
use destrier_engine::{InputError, Point, Rulebook};
use serde_json::{Value, json};

use super::{EncounterDraft, gone, put};

/// Returns the keys of a piece of terrain. A ruleset that uses zones has none.
pub fn keys_of_ground(book: &Rulebook) -> &'static [Key] {
    match book.forms.field().key(GROUND).map(|key| key.shape) {
        Ok(Shape::Ground(keys, _)) => keys,
        _ => &[],
    }
}

impl EncounterDraft {
    pub fn ground(&self, number: usize) -> Option<&Values> {
        self.field.get(GROUND)?.get(number)?.as_object()
    }

    pub fn ground_mut(&mut self, number: usize) -> Result<&mut Values, InputError> {
        let piece = self.field.get_mut(GROUND).and_then(|all| all.get_mut(number));
        piece.and_then(Value::as_object_mut).ok_or_else(gone)
    }

    /// Adds a new piece on top, and returns its number.
    pub fn draw(&mut self, kind: Terrain, points: &[Point]) -> usize {
        let shape = if kind.is_line() { "line" } else { "area" };
        self.with_ground(|all| {
            all.push(values([("kind", kind.word().into()), (shape, json!(points))]).into());
            all.len() - 1
        })
    }

    pub fn reshape(&mut self, number: usize, points: &[Point]) -> Result<(), InputError> {
        let piece = self.ground_mut(number)?;
        put(piece, if piece.contains_key("line") { "line" } else { "area" }, json!(points));
        Ok(())
    }

    /// Moves a piece up or down among the others, and returns its new number.
    pub fn restack(&mut self, number: usize, to: usize) -> Result<usize, InputError> {
        self.ground_mut(number)?;
        Ok(self.with_ground(|all| {
            let (piece, to) = (all.remove(number), to.min(all.len()));
            all.insert(to, piece);
            to
        }))
    }

    pub fn erase_ground(&mut self, number: usize) -> Result<(), InputError> {
        self.ground_mut(number)?;
        self.with_ground(|all| all.remove(number));
        Ok(())
    }

    fn with_ground<T>(&mut self, change: impl FnOnce(&mut Vec<Value>) -> T) -> T {
        let mut all = self.field.get(GROUND).and_then(Value::as_array).cloned().unwrap_or_default();
        let outcome = change(&mut all);
        put(&mut self.field, GROUND, (!all.is_empty()).then_some(all).into());
        outcome
    }
}
