//! A table for asking the rules whether something is allowed.

use crate::{Rules, Table};

/// A table that keeps no ledger, forces nothing and answers nothing.
pub struct DryRun;

impl<R: Rules> Table<R> for DryRun {}
