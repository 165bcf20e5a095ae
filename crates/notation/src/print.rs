//! From a command to the line that reads back as it, or to a sentence.

use destrier_engine::command::{Arg, Call, Command, CommandKind, List, Need, Param, Takes};
use destrier_engine::events::Participant;
use destrier_engine::forms::Key;
use destrier_engine::report::Account;
use destrier_engine::text::{QUOTES, capitalised, counted, fold, quoted};
use destrier_engine::{Purpose, Ruleset};
use foldhash::HashSet;

use crate::verbs::{self, usages};

/// Prints commands for one fight. Making a printer takes longer with more creatures, but using it
/// doesn't.
pub struct Printer<'a, R> {
    fight: &'a R,
    /// The language's own words, and those that begin a longer name. Bare, they could be misread.
    reserved: HashSet<&'a str>,
    /// Whether someone's name begins like one of the GM's commands, so that no name goes bare.
    quotes_every_name: bool,
}

impl<'a, R: Ruleset> Printer<'a, R> {
    pub fn new(fight: &'a R) -> Self {
        let (roster, usages) = (fight.roster(), usages::<R>());
        let leads = usages.iter().flat_map(|usage| usage.params()).flat_map(|param| param.leads);
        let own = usages.iter().flat_map(|usage| usage.words).chain(leads).copied();
        let (mut stems, mut first_words) = (HashSet::default(), HashSet::default());
        for name in roster.ids_with_fled().map(|id| roster.sheet(id).key.as_str()) {
            let end = name.bytes().position(|byte| byte == b' ' || byte == b',');
            let (first_word, rest) = name.split_at(end.unwrap_or(name.len()));
            let kind = if rest.contains(' ') { &mut stems } else { &mut first_words };
            kind.insert(first_word);
        }
        let of_the_gm = usages.iter().filter(|usage| !usage.has_actor());
        let mut openers = of_the_gm.filter_map(|usage| usage.verb().split(' ').next());
        let quotes_every_name =
            openers.any(|opener| stems.contains(opener) || first_words.contains(opener));
        let reserved = own.flat_map(|words| words.split(' ')).chain(stems).collect();
        Self { fight, reserved, quotes_every_name }
    }

    pub fn command(&self, command: &Command<R>) -> String {
        self.call(&self.call_of(command))
    }

    pub fn call_of(&self, command: &Command<R>) -> Call {
        verbs::call(self.fight, command)
    }

    /// Prints a call. Any of its values may be text, as a form gives them.
    pub fn call(&self, call: &Call) -> String {
        let actor = call.usage.has_actor().then_some(&Param::WHO);
        let given =
            |param: &'a Param| Some((param, value(self.fight, param, call.args.get(*param)?)));
        let mut words = Vec::from_iter(call.forced.then(|| "force".to_owned()));
        words.extend(
            actor.and_then(given).map(|(param, name)| self.quoted_if_needed(param, name, true)),
        );
        words.push(call.usage.verb().to_owned());
        let params: Vec<_> = call.form().iter().filter_map(given).collect();
        for (nth, (param, value)) in params.iter().enumerate() {
            let could_end_it = |other: &Param| {
                matches!(param.takes, Takes::Text(_)) && other.need != Need::Required
            };
            let is_followed = nth + 1 < params.len() || call.form().iter().any(could_end_it);
            let value = self.quoted_if_needed(param, value.clone(), is_followed);
            words.extend([param.lead().to_owned(), value]);
        }
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }

    /// Puts `value` in quotation marks if it could otherwise be read as anything else.
    fn quoted_if_needed(&self, param: &Param, value: String, is_followed: bool) -> String {
        let is_reserved = |word: &str| self.reserved.contains(fold(word).trim_end_matches(','));
        let mut exposed = value.split_whitespace().take(if is_followed { usize::MAX } else { 1 });
        let is_safe = !self.quotes_every_name && !exposed.any(is_reserved);
        let bare = match param.takes {
            Takes::Text(_) => {
                is_safe
                    && !(is_followed
                        && value.contains(|c: char| c.is_ascii_digit())
                        && matches!(param.takes, Takes::Text(Some(List::Traits))))
                    && !value.starts_with(|c| c == '\'' || QUOTES.contains(&c))
                    && (value.contains(QUOTES) || !value.contains(['#', ':']))
            }
            Takes::Place if value.parse::<i32>().is_ok() => true,
            Takes::Name(List::Keys) => true,
            Takes::Name(_) | Takes::Place => {
                is_safe && quoted(&value) == value && (!is_followed || param.names_a_creature())
            }
            _ => true,
        };
        match param.takes {
            _ if bare => value,
            Takes::Text(_) if value.contains(QUOTES) => format!("'{value}'"),
            _ => format!("\"{}\"", value.replace(QUOTES, "")),
        }
    }
}

/// The account of a command that is yet to be played, which was written as `text`.
pub fn account<R: Ruleset>(fight: &R, command: &Command<R>, text: String) -> Account {
    let call = verbs::call(fight, command);
    let params = [&Param::WHO].into_iter().chain(call.form());
    let named = params.filter_map(|param| call.args.creature(*param).ok());
    let forced = if call.forced { " (forced)" } else { "" };
    let heading = match &command.kind {
        // A pass that only ends a turn gets no heading, and so screens show no step for it.
        CommandKind::Act(who, action)
            if R::purpose(action) == Purpose::Pass && fight.is_acting(*who) =>
        {
            String::new()
        }
        CommandKind::Set(who, edit) => edit.heading(fight.roster().name(*who)) + forced,
        CommandKind::Morale(who) => {
            let unit = fight.roster().unit(*who).map(|unit| fight.roster().unit_title(unit));
            let title = unit.as_deref().unwrap_or(fight.name(*who));
            format!("Morale test for {title}")
        }
        CommandKind::SetOption(key, value) => {
            format!("Set the option {} to {}{forced}", key.label(), Key::worded(value))
        }
        _ => heading(fight, &call),
    };
    Account {
        participants: named.map(|id| Participant::of(fight, id)).collect(),
        command: text,
        heading,
        verb: call.usage.verb().to_owned(),
        who: call.args.creature(Param::WHO).ok().map(|who| fight.roster().name(who).to_owned()),
        ..Account::default()
    }
}

/// A command as a sentence, as "Marta charges Old Tom with Sabre".
fn heading<R: Ruleset>(fight: &R, call: &Call) -> String {
    let mut words = match (call.usage.does, call.args.creature(Param::WHO)) {
        (Some(does), Ok(who)) => vec![fight.does(who, does).to_string()],
        _ => vec![capitalised(call.usage.verb())],
    };
    let mut asides = Vec::new();
    for param in call.form() {
        let Some(arg) = call.args.get(*param) else { continue };
        let told = format!("{} {}", param.told.unwrap_or(param.lead()), value(fight, param, arg));
        let is_aside = param.need != Need::Required
            && param.told.is_none()
            && matches!(param.takes, Takes::Nothing | Takes::Changes(_) | Takes::Word(_))
            && param.lead() != "with";
        if is_aside { &mut asides } else { &mut words }.push(told.trim().to_owned());
    }
    asides.extend(call.forced.then(|| "forced".to_owned()));
    words.extend((!asides.is_empty()).then(|| format!("({})", asides.join(", "))));
    words.join(" ")
}

fn value<R: Ruleset>(fight: &R, param: &Param, arg: &Arg) -> String {
    let named =
        |names: &[&str], nth: i32| Some((*names.get(usize::try_from(nth).ok()?)?).to_owned());
    match (arg, param.takes) {
        (Arg::Given, _) => None,
        (Arg::Text(text), _) => Some(text.clone()),
        (Arg::Point(point), _) => Some(point.to_string()),
        (Arg::Creature(id), _) => Some(fight.roster().name(*id).to_owned()),
        (Arg::Number(nth), Takes::Word(words)) => {
            words.get(*nth as usize).and_then(|all| named(all, 0))
        }
        (Arg::Number(nth), Takes::Place) => {
            named(&fight.names(List::Places, None), *nth).or(Some(nth.to_string()))
        }
        (Arg::Number(number), _) => Some(match param.unit {
            Some([one, many]) => counted(number, one, many),
            None => number.to_string(),
        }),
    }
    .unwrap_or_default()
}
