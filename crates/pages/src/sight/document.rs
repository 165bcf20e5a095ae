//! The API's document, as far as a viewer may know it.

use destrier_session::ScriptRun;
use serde_json::{Value, json};

use super::Sight;

/// The keys of a creature's state that any bystander could see.
const OVERT: [&str; 11] = [
    "at",
    "y",
    "aloft",
    "hidden",
    "side",
    "conditions",
    "rides",
    "aboard",
    "engaged",
    "holds",
    "gait",
];
/// The keys of the document that hold no stats.
const COMMON: [&str; 6] = ["format", "ruleset", "title", "round", "story_points", "error"];

impl Sight<'_> {
    /// Returns the document. Any error in `run` must have been through
    /// [`Role::told`](super::Role::told).
    pub fn document(&self, run: &ScriptRun) -> Value {
        let mut document = self.game().document(run);
        let awaited = self.awaited();
        if self.for_the_gm().is_none() {
            let mut state = self.fight().state();
            for (_, creature) in state.iter_mut().filter(|(name, _)| !self.sees(name)) {
                only(creature, &OVERT);
            }
            only(&mut document, &COMMON);
            let pending = self.question().or_else(|| Some(awaited.first()?.question.clone()));
            document["steps"] = run
                .steps
                .iter()
                .map(|step| json!(self.renumbered(self.account(step).into_owned())))
                .collect();
            let so_far = self.so_far().map(|step| self.renumbered(step.into_owned()));
            (document["pending"], document["so_far"]) = (json!(pending), json!(so_far));
            document["state"] = state.into();
        }
        let awaited =
            awaited.iter().map(|one| json!({ "seat": one.player, "who": one.question.check.who }));
        document["waiting_for"] = awaited.collect();
        document["due"] = json!(self.turn.due);
        document["chases"] = json!(self.chases());
        document["revision"] = self.revision().into();
        document
    }
}

fn only(object: &mut Value, keys: &[&str]) {
    if let Some(object) = object.as_object_mut() {
        object.retain(|key, _| keys.contains(&key.as_str()));
    }
}
