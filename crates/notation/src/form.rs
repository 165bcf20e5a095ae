//! From the fields of a form to a command.

use destrier_encounter::Catalogue;
use destrier_engine::command::{Arg, Args, Call, Command, Need, Param, Takes};
use destrier_engine::text::QUOTES;
use destrier_engine::{InputError, Ruleset};

use crate::Printer;
use crate::read::CommandReader;
use crate::verbs::{self, usages};
use crate::words::{Words, within_length};

/// Reads a `call` whose values are text, as a form has them. With the command comes the line that
/// a saved fight keeps for it.
pub fn read_form<R: Ruleset>(
    fight: &R,
    catalogue: &Catalogue,
    call: &Call,
) -> Result<(Command<R>, String), InputError> {
    let (usages, form, mut args) = (&usages::<R>(), call.form(), Args::default());
    for param in call.usage.has_actor().then_some(&Param::WHO).into_iter().chain(form) {
        let arg = match (call.args.get(*param), param.takes) {
            (_, Takes::Command) => return Err(InputError::new("a form holds only one command")),
            (None, _) if param.need == Need::Required => {
                return Err(InputError::new(format!("fill in the field {}", param.label)));
            }
            (None, _) => continue,
            (Some(arg), Takes::Nothing | Takes::Text(_) | Takes::Changes(_)) => arg.clone(),
            (Some(Arg::Text(text)), _) => {
                // In quotation marks, the whole field is one name or one number.
                let field = format!("\"{}\"", text.replace(QUOTES, ""));
                let words = Words::new(&field, false)?;
                CommandReader { fight, catalogue, usages, words }.value(form, param, &args)?
            }
            (Some(arg), _) => arg.clone(),
        };
        args.set(*param, arg);
    }
    let call = Call { args, forced: call.forced, usage: call.usage };
    let line = Printer::new(fight).call(&call);
    within_length(&line)?;
    Ok((verbs::command(fight, catalogue, &call)?, line))
}
