//! Reads a line by the usages of its verbs.

use destrier_encounter::Catalogue;
use destrier_engine::command::{Arg, Args, Call, List, Need, Param, Takes, Usage};
use destrier_engine::text::{closest, excerpt, listed, possessive};
use destrier_engine::{InputError, Ruleset, Sorting, limits};

use crate::lists::names;
use crate::words::Words;

pub(crate) struct CommandReader<'a, R> {
    pub fight: &'a R,
    pub catalogue: &'a Catalogue,
    pub usages: &'a [Usage],
    pub words: Words<'a>,
}

impl<R: Ruleset> CommandReader<'_, R> {
    /// Reads to the end of the line. `force` is read as the command after it.
    pub fn call(&mut self) -> Result<Call, InputError> {
        let has_actor = self.words.opens_with_actor(self.fight.roster(), self.usages);
        let opening = self.words.peek().filter(|_| !has_actor).unwrap_or_default().to_owned();
        let (usage, args) = match (!has_actor).then(|| self.verb(false)).flatten() {
            Some(usage) => (usage, Args::default()),
            None => {
                let who = self.words.creature(self.fight.roster());
                let who = who.map_err(|error| self.unknown_opening(&opening, error))?;
                (self.verb(true).ok_or_else(|| self.unknown_verb())?, Args::of(Param::WHO, who))
            }
        };
        if usage.params().any(|param| matches!(param.takes, Takes::Command)) {
            return self.words.nested().and_then(|()| Ok(Call { forced: true, ..self.call()? }));
        }
        let args = self.any_form(&usage, &args).map_err(|error| with_forms(error, &usage))?;
        Ok(Call { forced: false, usage, args })
    }

    fn verb(&mut self, has_actor: bool) -> Option<Usage> {
        let mut usages = self.usages.iter().filter(|usage| usage.has_actor() == has_actor);
        usages.find(|usage| self.words.one_of(usage.words).is_some()).copied()
    }

    /// Reads the first form that fits. If none does, the error is from the one that got furthest.
    fn any_form(&mut self, usage: &Usage, args: &Args) -> Result<Args, InputError> {
        let (start, mut errors) = (self.words.position(), Vec::new());
        for form in usage.forms {
            self.words.go_back(start);
            match self.form(form, args.clone()) {
                Ok(args) => return Ok(args),
                Err(error) => errors.push((self.words.position(), error)),
            }
        }
        let leads = usage.forms.iter().filter_map(|form| Some(form.first()?.lead()));
        match errors.into_iter().rev().max_by_key(|(reached, _)| *reached) {
            Some((reached, error))
                if reached > start
                    || leads.clone().any(str::is_empty)
                    || leads.clone().count() == 0 =>
            {
                Err(error)
            }
            _ => Err(self.words.missing(&listed(leads.map(|lead| format!("`{lead}`")), "or"))),
        }
    }

    fn form(&mut self, form: &[Param], mut args: Args) -> Result<Args, InputError> {
        for param in form.iter().filter(|param| param.need == Need::Required) {
            if !self.lead(param) && !param.leads.contains(&"") {
                return Err(self.words.missing(&format!("`{}`", param.lead())));
            }
            let arg = self.value(form, param, &args)?;
            args.set(*param, arg);
        }
        while let Some(param) = self.next_option(form, &args) {
            let arg = match (self.value(form, param, &args)?, args.get(*param)) {
                (Arg::Text(more), Some(Arg::Text(old)))
                    if matches!(param.takes, Takes::Changes(_)) =>
                {
                    Arg::Text(format!("{old} {more}"))
                }
                (new, Some(old)) if new != *old => {
                    return Err(InputError::new(format!(
                        "{} is given twice; put a name that has `{}` in it in quotation marks",
                        noun(param),
                        param.lead()
                    )));
                }
                (new, _) => new,
            };
            args.set(*param, arg);
        }
        self.words.finish().map(|()| args)
    }

    fn lead(&mut self, param: &Param) -> bool {
        // Completion offers only the usual spelling.
        let mut leads = param.leads.iter().enumerate().filter(|(_, lead)| !lead.is_empty());
        leads
            .any(|(nth, lead)| if nth == 0 { self.words.take(lead) } else { self.words.skip(lead) })
    }

    /// Takes the lead of the optional parameter that comes next. `with specialty` isn't a weapon.
    fn next_option<'p>(&mut self, form: &'p [Param], args: &Args) -> Option<&'p Param> {
        let mut options: Vec<_> =
            form.iter().filter(|param| param.need != Need::Required).collect();
        options.order_by_key(|param| !matches!(param.takes, Takes::Nothing));
        if let Some(led) = options.iter().find(|param| self.lead(param)) {
            return Some(led);
        }
        options.retain(|param| param.leads.contains(&""));
        options.order_by_key(|param| !matches!(param.takes, Takes::Changes(_)));
        options.into_iter().find(|param| match param.takes {
            Takes::Word(words) => {
                self.words.offer(words.iter().filter_map(|spellings| spellings.first().copied()));
                self.begins(param)
            }
            Takes::Changes(_) => self.begins(param),
            Takes::Number(..) => self.begins(param) && !args.has(**param),
            _ => !args.has(**param) && self.words.has_more(),
        })
    }

    /// Whether `param` surely comes next.
    fn begins(&self, param: &Param) -> bool {
        let (words, next) = (&self.words, self.words.peek().unwrap_or_default());
        param.leads.iter().any(|lead| match param.takes {
            _ if !lead.is_empty() => words.comes_next(lead),
            Takes::Number(..) => words.is_at_a_number(),
            Takes::Word(all) => all.iter().any(|spellings| spellings.contains(&next)),
            Takes::Changes(kinds) => words.is_at_a_signed_number() || kinds.contains(&next),
            _ => false,
        })
    }

    pub fn value(&mut self, form: &[Param], param: &Param, args: &Args) -> Result<Arg, InputError> {
        let (fight, catalogue, usages) = (self.fight, self.catalogue, self.usages);
        let names = |list| names(fight, catalogue, usages, list, args);
        Ok(match param.takes {
            Takes::Nothing | Takes::Command => Arg::Given,
            Takes::Number(least, most) => {
                let number = self.words.number(&noun(param), least..=most)?;
                param.unit.and_then(|[one, many]| self.words.one_of(&[many, one]));
                number.into()
            }
            Takes::Word(all) => {
                let spellings = || {
                    all.iter()
                        .zip(0..)
                        .flat_map(|(all, nth)| all.iter().map(move |one| (*one, nth)))
                };
                let what = format!("a choice of {}", param.label.to_lowercase());
                let found = self.words.named(&what, spellings().map(|(spelling, _)| spelling))?;
                spellings().nth(found).map_or(0, |(_, nth)| nth).into()
            }
            Takes::Name(List::Creatures | List::Mounts) => {
                self.words.creature(fight.roster())?.into()
            }
            Takes::Name(List::Keys) => {
                self.words.offer(names(List::Keys).iter().map(String::as_str));
                Arg::Text(self.words.word("a key")?)
            }
            Takes::Name(list) => {
                let (mut names, what) = (names(list), self.description_of(list, args));
                Arg::Text(
                    names.swap_remove(self.words.named(&what, names.iter().map(String::as_str))?),
                )
            }
            Takes::Place => match names(List::Places) {
                names if names.is_empty() => {
                    self.words.skip("zone");
                    self.words.number("a place", -limits::PLACE..=limits::PLACE)?.into()
                }
                names => {
                    (self.words.named("a zone", names.iter().map(String::as_str))? as i32).into()
                }
            },
            Takes::Point => self.words.point()?.into(),
            Takes::Text(list) => {
                if let Some(list) = list.filter(|_| self.words.is_completing()) {
                    self.words.offer(names(list).iter().map(String::as_str));
                }
                Arg::Text(self.text(form, param, &[])?)
            }
            Takes::Changes(kinds) => Arg::Text(self.text(form, param, kinds)?),
        })
    }

    /// The words up to the next parameter, as they were typed.
    fn text(
        &mut self,
        form: &[Param],
        param: &Param,
        offers: &[&str],
    ) -> Result<String, InputError> {
        let is_other = |other: &&Param| other.need != Need::Required && other.label != param.label;
        let mut stops: Vec<_> = form.iter().filter(is_other).collect();
        // A required parameter that comes next ends it too, by its lead.
        let mut rest = form.iter().skip_while(|other| other.label != param.label).skip(1);
        stops.extend(rest.next().filter(|next| next.need == Need::Required));
        // Where the first two follow in their order, only the first ends a name like Man at Arms.
        if let [first, next, then, ..] =
            form.iter().filter(|p| p.need != Need::Required).collect::<Vec<_>>()[..]
            && first.label == param.label
            && matches!(param.takes, Takes::Text(_))
            && self.words.has_ahead(&[next.lead(), then.lead()])
        {
            stops = vec![next];
        }
        // A number among changes to a pool belongs to them, and starts no other parameter.
        stops.retain(|stop| offers.is_empty() || !matches!(stop.takes, Takes::Number(..)));
        let start = self.words.position();
        let mut last = self.words.word(&noun(param))?;
        loop {
            self.words.offer(offers.iter().copied());
            self.words.offer(stops.iter().map(|stop| stop.lead()));
            // A sum, as `wits + willpower`, goes on after its plus.
            if self.words.is_done()
                || (!last.ends_with('+') && stops.iter().any(|stop| self.begins(stop)))
            {
                return Ok(self.words.typed_since(start));
            }
            last = self.words.word("more")?;
        }
    }

    fn description_of(&self, list: List, args: &Args) -> String {
        match (list, args.creature(Param::WHO)) {
            (List::Weapons, Ok(who)) => {
                format!("one of {} weapons", possessive(self.fight.name(who)))
            }
            (List::UsableTraits, Ok(who)) => {
                format!("a trait that {} can use", self.fight.roster().name(who))
            }
            (List::InitiativeSkills, _) => "a skill for initiative".to_owned(),
            (List::Sides, _) => "a side".to_owned(),
            (List::SidesAndCreatures, _) => "a side or anyone here".to_owned(),
            (List::SidesAndUnits, _) => "a side or a unit".to_owned(),
            (List::UnitsAndFighters, _) => "a unit or a fighter here".to_owned(),
            (List::Forces, _) => "a unit, a fighter or a side".to_owned(),
            (List::Options, _) => "an option".to_owned(),
            (List::MountAttacks, _) => "one of the mount's attacks".to_owned(),
            (List::Skills, _) => "a skill or a characteristic".to_owned(),
            (List::RecruitMounts, _) => "a mount in the catalogue".to_owned(),
            _ => "in the catalogue".to_owned(),
        }
    }

    fn verbs(&self, has_actor: bool) -> impl Iterator<Item = &'static str> {
        self.usages.iter().filter(move |usage| usage.has_actor() == has_actor).map(Usage::verb)
    }

    fn unknown_verb(&mut self) -> InputError {
        self.words.word("something to do").map_or_else(
            |missing| missing,
            |word| {
                InputError::new(format!("{} isn't something to do", excerpt(&word)))
                    .suggest(&word, self.verbs(true))
            },
        )
    }

    /// The error for a first word that is no name. It may be a mistyped command, or one that lacks
    /// its actor.
    fn unknown_opening(&self, word: &str, as_name: InputError) -> InputError {
        if let Some(usage) = self.usages.iter().find(|usage| usage.verb() == word) {
            let form = usage.spelled(Need::Optional).into_iter().next().unwrap_or_default();
            return InputError::new(format!("say who does it first: `{form}`"));
        }
        let is_result = word.starts_with(|c: char| c.is_ascii_digit() || "+-[".contains(c))
            || ["fail", "botch", "nothing"].contains(&word);
        if is_result && as_name.meant.is_none() {
            return InputError::new(
                "that looks like an answer, but no question is open; `reopen` asks the last one again",
            );
        }
        match closest(word, self.verbs(false).chain(["undo", "redo"])) {
            Some(meant) if meant == word => InputError::new(format!("`{word}` can't be used here")),
            Some(meant) if as_name.meant.is_none() => {
                InputError::new(format!("{} isn't a name or a command", excerpt(word)))
                    .suggest(word, [meant])
            }
            _ => as_name,
        }
    }
}

fn noun(param: &Param) -> String {
    format!("the {}", param.label.to_lowercase())
}

/// Adds how the command is written, unless the error already has something better to say.
pub(crate) fn with_forms(error: InputError, usage: &Usage) -> InputError {
    if error.meant.is_some() || error.rule.is_some() {
        return error;
    }
    let forms = listed(usage.spelled(Need::Optional).iter().map(|form| format!("`{form}`")), "or");
    InputError { message: format!("{} (the form is {forms})", error.message), ..error }
}
