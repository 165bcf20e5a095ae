//! A mounted-combat referee.
