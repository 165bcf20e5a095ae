//! From a line to a command, or to the ways that it could go on.

use destrier_encounter::Catalogue;
use destrier_engine::command::{Call, Command, CommandKind, Param, Takes, Usage};
use destrier_engine::{InputError, Ruleset};

use crate::read::{CommandReader, with_forms};
use crate::verbs::{self, usages};
use crate::words::{Words, outside_quotes};

/// The most actions that one line joins.
const MOST_JOINED: usize = 20;

/// Reads `line`, and gives it back with every name in full. With `loose`, the start of one will do.
pub fn parse<R: Ruleset>(
    fight: &R,
    catalogue: &Catalogue,
    line: &str,
    loose: bool,
) -> Result<(Command<R>, String), InputError> {
    let usages = &usages::<R>();
    let mut reader = CommandReader { fight, catalogue, usages, words: Words::new(line, loose)? };
    let call = reader.call()?;
    let command = verbs::command(fight, catalogue, &call);
    Ok((command.map_err(|error| with_forms(error, &call.usage))?, reader.words.spelled()))
}

/// The commands on `line`. Actions that a `;` joins are one step, as those of a plan are.
///
/// It goes by names and verbs alone, so how a line is split gives no stat block away.
pub fn commands_in<'a, R: Ruleset>(fight: &R, line: &'a str, loose: bool) -> Vec<&'a str> {
    let after_a_name = |text: &'a str| {
        let mut words = Words::new(text, loose).ok()?;
        words.skip("force");
        words.creature(fight.roster()).ok().map(|_| words)
    };
    let is_an_action = |text: &'a str| {
        // In an action that takes free text, a `;` is part of that text.
        let is_free_text = |param: &Param| matches!(param.takes, Takes::Text(None));
        let can_be_joined = |usage: &Usage| usage.has_actor() && !usage.params().any(is_free_text);
        let mut actions = usages::<R>().into_iter().filter(can_be_joined);
        after_a_name(text)
            .is_some_and(|mut words| actions.any(|action| words.one_of(action.words).is_some()))
    };
    let (mut commands, mut start) = (Vec::new(), 0);
    for at in outside_quotes(line, ';').take(MOST_JOINED - 1) {
        if is_an_action(&line[start..at]) && after_a_name(&line[at + 1..]).is_some() {
            commands.push(line[start..at].trim());
            start = at + 1;
        }
    }
    commands.push(line[start..].trim());
    commands
}

/// Whether `line` opens with a name and a verb. Someone may be called Note or Force.
pub fn has_actor<R: Ruleset>(fight: &R, line: &str) -> bool {
    Words::new(line, false)
        .is_ok_and(|mut words| words.opens_with_actor(fight.roster(), &usages::<R>()))
}

/// Whether `command` is something that a creature does, with nothing that only the GM may add.
pub fn is_a_plain_action<R: Ruleset>(fight: &R, command: &Command<R>) -> bool {
    let Call { forced, usage, args } = verbs::call(fight, command);
    let is_modified = usage.params().any(|param| param.is_the_gms && args.has(*param));
    matches!(command.kind, CommandKind::Act(..)) && usage.has_actor() && !forced && !is_modified
}

/// Each word or name that would go on with `line` as one of `usages`, and the byte where it starts.
pub fn complete<R: Ruleset>(
    fight: &R,
    catalogue: &Catalogue,
    usages: &[Usage],
    line: &str,
) -> Vec<(usize, String)> {
    let Ok(words) = Words::new(line, true) else { return Vec::new() };
    let mut reader = CommandReader { fight, catalogue, usages, words: words.completing() };
    // Whether it is a whole command yet doesn't matter, only what was looked for at its end.
    let _ = reader.call();
    reader.words.into_offers()
}
