//! The API's document, as far as a viewer may know it.

use destrier_session::Run;
use serde_json::{Value, json};

use super::Sight;

/// The keys of a creature's state that anyone on the field could see.
const OVERT: [&str; 8] =
    ["at", "side", "conditions", "rides", "aboard", "engaged", "holds", "gait"];
/// The keys of the document that hold no figure.
const COMMON: [&str; 6] = ["format", "ruleset", "title", "round", "story_points", "error"];

impl Sight<'_> {
    /// Any error in `run` has been through [`Role::told`](super::Role::told).
    pub fn document(&self, run: &Run) -> Value {
        let mut document = self.game().document(run);
        let awaited = self.awaited();
        if self.whole().is_none() {
            let mut state = self.game().fight().state();
            for (_, creature) in state.iter_mut().filter(|(name, _)| !self.sees(name)) {
                only(creature, &OVERT);
            }
            only(&mut document, &COMMON);
            let pending = self.question().or_else(|| Some(awaited.first()?.question.clone()));
            document["steps"] =
                json!(Vec::from_iter(run.steps.iter().map(|step| self.account(step))));
            (document["pending"], document["so_far"]) = (json!(pending), json!(self.so_far()));
            document["state"] = state.into();
        }
        let awaited =
            awaited.iter().map(|one| json!({ "seat": one.player, "who": one.question.check.who }));
        document["waiting_for"] = awaited.collect();
        document["due"] = json!(self.turn.due);
        document["revision"] = self.revision().into();
        document
    }
}

fn only(object: &mut Value, keys: &[&str]) {
    if let Some(object) = object.as_object_mut() {
        object.retain(|key, _| keys.contains(&key.as_str()));
    }
}
