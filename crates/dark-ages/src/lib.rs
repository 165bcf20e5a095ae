//! Mounted combat by Dark Ages, with pools of d10s.
