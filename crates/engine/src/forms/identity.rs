//! The identity of a fighter or a mount, which outlasts a change of its name or stats.
//!
//! Sheets, drafts, parties and seats all go by a creature's `id`. An id is the folded name that the
//! creature had when it got the id, followed by `#` and a number if the name alone is taken.

use std::hash::Hasher;

use fnv::FnvHasher;
use serde_json::Value;

use super::{Form, Key, KeyRole, Shape, Values, name_of};
use crate::text::fold;

pub const ID: Key = Key::optional(
    "id",
    Shape::Text,
    "Identifies it even after a rename. destrier writes this, and uses it to match seats and sheets.",
)
.role(KeyRole::Own);

pub fn id_of(values: &Values) -> Option<&str> {
    values.get(ID.name).and_then(Value::as_str).filter(|id| !id.is_empty())
}

/// The first id for `name`, counting on from `number`, that isn't taken.
pub fn unused_id(name: &str, number: u64, is_taken: impl Fn(&str) -> bool) -> String {
    let mut ids = (0..).map(|step| format!("{}#{:x}", fold(name), number.wrapping_add(step)));
    ids.find(|id| !is_taken(id)).unwrap_or_default()
}

/// The folded name that an id was made from.
pub fn name_in_id(id: &str) -> &str {
    id.rsplit_once('#').map_or(id, |(name, _)| name)
}

/// The id of a creature that was given none. It comes from its name, side and stats together,
/// so the same entry is the same creature in any fight, and a namesake is another. Seats hold
/// these ids, so how they are made must not change.
pub fn id_from_figures(form: Form, values: &Values, is_taken: impl Fn(&str) -> bool) -> String {
    let mut figures = form.trimmed(&form.completed(values));
    figures.shift_remove(ID.name);
    let mut figures = Value::from(figures);
    figures.sort_all_objects();
    let mut hasher = FnvHasher::default();
    hasher.write(figures.to_string().as_bytes());
    unused_id(name_of(values), hasher.finish(), is_taken)
}
