//! Commands, answers and scripts as text, which the prompt, the browser and the API share.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

pub mod add;
mod answer;
pub mod auto;
mod form;
pub mod give;
mod lists;
pub mod order;
mod parse;
mod print;
mod read;
pub mod reinforce;
mod script;
pub mod set;
pub mod tournament;
mod verbs;
mod words;

pub use answer::{Answer, Prepared, question_words};
pub use form::read_form;
pub use lists::names;
pub use parse::{commands_in, complete, has_actor, is_a_plain_action, parse};
pub use print::{Printer, account};
pub use script::{Instruction, read_script};
pub use verbs::usages;
