//! The API for bots and virtual tabletops. `docs/api.md` is its contract.

use axum::http::StatusCode;
use destrier_core::{Asking, Fault, SourceText};
use destrier_history::{Failure, Run};
use serde::Deserialize;

use super::{Reply, Request, Trouble, Verdict};
use crate::sitting::Sitting;
use crate::table::Table;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Order {
    revision: serde_json::Number,
    script: String,
    #[serde(default)]
    ask: bool,
}

pub fn fight(table: &Table, _: &Request) -> Verdict {
    table.with(|sitting| Ok(document(StatusCode::OK, sitting, &Run::default())))
}

pub fn command(table: &Table, request: &Request) -> Verdict {
    let order: Order = serde_json::from_slice(&request.body).map_err(|cause| {
        let message = format!("send a JSON object with `revision` and `script`: {cause}");
        Trouble::new(StatusCode::BAD_REQUEST, message)
    })?;
    let script = SourceText::decode("script", order.script.as_bytes());
    table.with(|sitting| {
        let before = sitting.revision();
        // Some languages hold every number as a float, and write it so.
        if order.revision.as_f64() != Some(before as f64) {
            let stale =
                Fault::new("the fight has moved on since that revision; nothing was changed");
            return Ok(document(StatusCode::CONFLICT, sitting, &failed(stale)));
        }
        let asking = Asking { typed_dice: table.typed_dice, everything: order.ask };
        let run = script.map_or_else(failed, |script| sitting.run(&script, asking));
        if sitting.revision() != before {
            table.announce();
        }
        let status = match run.failure {
            Some(Failure::Disk { .. }) => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::OK,
        };
        Ok(document(status, sitting, &run))
    })
}

fn failed(fault: Fault) -> Run {
    Run { failure: Some(fault.into()), ..Run::default() }
}

fn document(status: StatusCode, sitting: &Sitting, run: &Run) -> Reply {
    let mut document = sitting.game.document(run);
    document["revision"] = sitting.revision().into();
    Reply::Json(status, document)
}
