//! The JSON that `run` prints. Fields may be added here, never removed.

use destrier_engine::forms::Values;
use destrier_engine::report::{Account, Pending};
use serde::Serialize;
use serde_json::Value;

use crate::FORMAT;

/// The JSON that `run` prints. Its default value stands for a fight that failed to open.
#[derive(Debug, Serialize)]
pub struct RunDocument<'a> {
    pub(crate) format: u64,
    pub(crate) ruleset: Option<&'a str>,
    pub(crate) title: Option<&'a str>,
    pub(crate) round: Option<u32>,
    pub(crate) steps: &'a [Account],
    pub(crate) pending: Option<&'a Pending>,
    pub(crate) so_far: Option<&'a Account>,
    pub(crate) error: Option<Value>,
    pub(crate) state: Values,
    /// The values that belong to no creature, such as `story_points`.
    #[serde(flatten)]
    pub(crate) table: Values,
}

impl Default for RunDocument<'_> {
    fn default() -> Self {
        Self {
            format: FORMAT,
            ruleset: None,
            title: None,
            round: None,
            steps: &[],
            pending: None,
            so_far: None,
            error: None,
            state: Values::new(),
            table: Values::new(),
        }
    }
}

impl RunDocument<'_> {
    /// Builds the document as a `Value`, which takes many times the memory of serialising it
    /// directly.
    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}
