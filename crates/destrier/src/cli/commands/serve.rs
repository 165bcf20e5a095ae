//! `serve`: the browser table.

use crate::Outcome;
use crate::args::{Common, Serve};

pub fn serve(args: &Serve, _: &Common) -> Outcome {
    Err(destrier_core::Fault::new(format!("the browser table isn't linked yet: {args:?}")).into())
}
