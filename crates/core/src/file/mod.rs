//! Encounter and catalogue files.
//!
//! Each ruleset lists its keys once, as [`Forms`]. Checking a file, `set`, the JSON schema, the
//! manual's tables and the browser's editors all go by that list.

mod catalogue;
mod encounter;
mod entry;
mod form;
mod node;
mod recruit;
mod schema;
mod shape;
mod write;

pub use catalogue::Catalogue;
pub use encounter::{Document, Encounter};
use entry::weight;
pub use entry::{Entry, Values, name_of, typed};
pub use form::{Fallback, Form, Forms, Key, Kind, Merit, Role};
pub use recruit::Recruit;
pub(crate) use recruit::{stat_block_weight, within_weight};
pub use schema::schema;
pub use shape::{Shape, Vocabulary, split_rating};
pub use write::{Draft, entry_table};
