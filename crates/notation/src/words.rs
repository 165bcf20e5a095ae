//! A cursor over the words of a command.

use std::ops::{Range, RangeInclusive};

use destrier_engine::command::Usage;
use destrier_engine::text::{QUOTES, closest, excerpt, fold, listed, plain, quoted};
use destrier_engine::{Creature, Id, InputError, Point, Roster, limits};

/// Where `mark` stands in `line`, other than between quotation marks.
pub(crate) fn outside_quotes(line: &str, mark: char) -> impl Iterator<Item = usize> {
    let mut quoting = false;
    line.char_indices().filter_map(move |(at, c)| {
        quoting ^= QUOTES.contains(&c);
        (c == mark && !quoting).then_some(at)
    })
}

pub(crate) fn within_length(command: &str) -> Result<(), InputError> {
    if command.chars().count() > limits::TEXT_CHARS {
        let most = limits::TEXT_CHARS;
        return Err(InputError::new(format!("a command has at most {most} characters")));
    }
    Ok(())
}

struct Lexeme {
    span: Range<usize>,
    folded: String,
    /// A quoted lexeme is only ever a name.
    quoted: bool,
}

pub(crate) struct Words<'a> {
    line: &'a str,
    lexemes: Vec<Lexeme>,
    at: usize,
    /// Whether the start of a name will do.
    loose: bool,
    /// Names that were cut short, spelled out.
    completed: Vec<(Range<usize>, String)>,
    /// For completion: whatever was looked for that would go on with the line, and where it starts.
    offers: Option<Vec<(usize, String)>>,
    depth: usize,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str, loose: bool) -> Result<Self, InputError> {
        within_length(line)?;
        Ok(Self {
            line,
            lexemes: lexemes(line),
            at: 0,
            loose,
            completed: Vec::new(),
            offers: None,
            depth: 0,
        })
    }

    pub fn completing(self) -> Self {
        Self { offers: Some(Vec::new()), ..self }
    }

    pub fn is_completing(&self) -> bool {
        self.offers.is_some()
    }

    /// Notes those of `choices` that begin with the rest of the line.
    pub fn offer<'n>(&mut self, choices: impl IntoIterator<Item = &'n str>) {
        let Some(offers) = &mut self.offers else { return };
        let is_between_words = self.line.chars().next_back().is_none_or(char::is_whitespace);
        let start = match self.lexemes.get(self.at) {
            Some(lexeme) => lexeme.span.start,
            None if is_between_words => self.line.len(),
            None => return,
        };
        let mut typed = fold(&self.line[start..]);
        typed.extend((is_between_words && !typed.is_empty()).then_some(' '));
        let fitting = choices
            .into_iter()
            .filter(|choice| !choice.is_empty() && fold(choice).starts_with(&typed));
        offers.extend(fitting.map(|choice| (start, choice.to_owned())));
    }

    pub fn into_offers(self) -> Vec<(usize, String)> {
        self.offers.unwrap_or_default()
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn go_back(&mut self, position: usize) {
        let start = self.lexemes.get(position).map_or(self.line.len(), |lexeme| lexeme.span.start);
        self.completed.retain(|(span, _)| span.start < start);
        self.at = position;
    }

    /// Counts one more command within a command.
    pub fn nested(&mut self) -> Result<(), InputError> {
        self.depth += 1;
        if self.depth > 1 + usize::from(self.is_completing()) {
            Err(InputError::new("`force` can't be used here"))
        } else {
            Ok(())
        }
    }

    /// Whether there is another word, or completion is to say what it could be.
    pub fn has_more(&self) -> bool {
        !self.is_done() || self.is_completing()
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.lexemes.len()
    }

    /// The next word in lower case, unless it is quoted.
    pub fn peek(&self) -> Option<&str> {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> Option<&str> {
        let lexeme = self.lexemes.get(self.at + ahead).filter(|lexeme| !lexeme.quoted)?;
        Some(lexeme.folded.trim_end_matches(','))
    }

    /// Whether all of `words` are still to come, in this order.
    pub fn has_ahead(&self, words: &[&str]) -> bool {
        let mut ahead = (0..self.lexemes.len()).map(|ahead| self.peek_at(ahead));
        words.iter().all(|word| ahead.any(|next| next == Some(word)))
    }

    /// Whether `phrase`, of one word or several, comes next.
    pub fn comes_next(&self, phrase: &str) -> bool {
        phrase.split(' ').enumerate().all(|(ahead, word)| self.peek_at(ahead) == Some(word))
    }

    /// Takes `phrase` if it comes next.
    pub fn take(&mut self, phrase: &str) -> bool {
        self.offer([phrase]);
        self.skip(phrase)
    }

    /// Takes `phrase` if it comes next, without offering it for completion.
    pub fn skip(&mut self, phrase: &str) -> bool {
        let follows = self.comes_next(phrase);
        self.at += if follows { phrase.split(' ').count() } else { 0 };
        follows
    }

    /// Takes whichever of `phrases` comes next, and gives its place among them.
    pub fn one_of(&mut self, phrases: &[&str]) -> Option<usize> {
        phrases.iter().position(|phrase| self.take(phrase))
    }

    fn numeral(&self) -> Option<String> {
        let word = self.lexemes.get(self.at)?.folded.trim_end_matches(',').replace('\u{2212}', "-");
        let digits = word.strip_prefix(['+', '-']).unwrap_or(&word);
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(word)
    }

    pub fn is_at_a_number(&self) -> bool {
        self.numeral().is_some()
    }

    /// As in `+1 boon`, `+1boon` or `+ 1 boon`.
    pub fn is_at_a_signed_number(&self) -> bool {
        let rest = self.lexemes.get(self.at).map_or("", |lexeme| &self.line[lexeme.span.start..]);
        let unsigned = rest.strip_prefix(['+', '-', '\u{2212}', '\u{2013}']);
        unsigned.is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, InputError> {
        let word = self.numeral().ok_or_else(|| self.missing(what))?;
        self.at += 1;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            InputError::new(format!(
                "{what} must be from {least} to {most}, not {}",
                excerpt(&word)
            ))
        })
    }

    /// Takes a place on a plane, which spaces may have parted into several words.
    pub fn point(&mut self) -> Result<Point, InputError> {
        let rest = self.lexemes.get(self.at..).unwrap_or_default();
        let read = |length: usize| {
            let words: Vec<_> =
                rest.get(..length)?.iter().map(|lexeme| self.text(lexeme)).collect();
            Some((Point::typed(&words.join(" "))?, length))
        };
        let found = (1..=5).rev().find_map(read);
        let (point, length) = found.ok_or_else(|| self.missing("a place such as `30,12`"))?;
        self.at += length;
        if !point.is_within_limits() {
            let most = limits::PLACE;
            return Err(InputError::new(format!("a place is from -{most} to {most}, not {point}")));
        }
        Ok(point)
    }

    pub fn creature<F, S: Creature>(&mut self, roster: &Roster<F, S>) -> Result<Id, InputError> {
        let ids: Vec<_> = roster.ids_with_fled().collect();
        let names: Vec<_> =
            ids.iter().map(|id| (roster.name(*id), roster.sheet(*id).key.as_str())).collect();
        Ok(ids[self.match_name("a name", &names)?])
    }

    /// Takes the longest of `names` that comes next, and gives its place among them. `what` says
    /// what was wanted, as "one of Marta's weapons".
    pub fn named<'n>(
        &mut self,
        what: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<usize, InputError> {
        let folded: Vec<_> = names.into_iter().map(|name| (name, fold(name))).collect();
        self.match_name(
            what,
            &folded.iter().map(|(name, key)| (*name, key.as_str())).collect::<Vec<_>>(),
        )
    }

    fn match_name(&mut self, what: &str, names: &[(&str, &str)]) -> Result<usize, InputError> {
        self.offer(names.iter().map(|(name, _)| *name));
        let rest = &self.lexemes[self.at.min(self.lexemes.len())..];
        let Some(first) = rest.first() else { return Err(self.missing(what)) };
        // No name has more words than this, and lengths are far quicker to compare than words to count.
        let longest = names.iter().map(|(_, key)| key.len().div_ceil(2)).max().unwrap_or(1);
        let run = |length: usize| {
            rest[..length].iter().map(|lexeme| lexeme.folded.as_str()).collect::<Vec<_>>().join(" ")
        };
        // Quotation marks end a name, unless they are inside it.
        let lengths = (1..=longest.min(rest.len())).rev();
        let lengths: Vec<_> =
            if first.quoted { [1].into_iter().chain(lengths).collect() } else { lengths.collect() };
        for length in lengths {
            let typed = run(length);
            let exact = |typed: &str| names.iter().position(|(_, key)| *key == typed);
            // `Melee (Heavy)` is kept as `melee heavy`.
            let unbracketed = || exact(&plain(typed.strip_suffix(')')?));
            if let Some(index) =
                exact(&typed).or_else(|| exact(typed.strip_suffix(',')?)).or_else(unbracketed)
            {
                self.at += length;
                return Ok(index);
            }
            // An import tells namesakes apart as "Sword (Knight)", which `Sword` alone should find.
            let stem = format!("{typed} (");
            let mut namesakes = (0..names.len()).filter(|index| names[*index].1.starts_with(&stem));
            if let (Some(index), None) = (namesakes.next(), namesakes.next()) {
                self.at += length;
                return Ok(index);
            }
            let starting = |index: &usize| {
                self.loose && !typed.is_empty() && names[*index].1.starts_with(&typed)
            };
            match (0..names.len()).filter(starting).collect::<Vec<_>>()[..] {
                [] => {}
                [index] => {
                    let span = first.span.start..rest[length - 1].span.end;
                    self.completed.push((span, quoted(names[index].0).into_owned()));
                    self.at += length;
                    return Ok(index);
                }
                ref several => {
                    let names = listed(several.iter().take(8).map(|index| names[*index].0), "or");
                    return Err(InputError::new(format!("{} could be {names}", excerpt(&typed))));
                }
            }
        }
        // A mistyped name of several words is nearest to those words together.
        let known = || names.iter().map(|(name, _)| *name);
        let most_words = names.iter().map(|(_, key)| key.split(' ').count()).max().unwrap_or(1);
        let mut runs = (1..=most_words.min(rest.len())).map(run);
        let typed = runs.find(|typed| closest(typed, known()).is_some());
        let error = InputError::new(format!("{} isn't {what} here", excerpt(self.text(first))));
        Err(error.suggest(&typed.unwrap_or_default(), known()))
    }

    /// The words from `position` up to here as they were typed; one alone, without quotation marks.
    pub fn typed_since(&self, position: usize) -> String {
        match self.lexemes.get(position..self.at).unwrap_or_default() {
            [] => String::new(),
            [only] => self.text(only).to_owned(),
            [first, .., last] => self.line[first.span.start..last.span.end].to_owned(),
        }
    }

    /// Takes one word, or one quoted phrase, as it was typed.
    pub fn word(&mut self, what: &str) -> Result<String, InputError> {
        let word = self.lexemes.get(self.at).map(|lexeme| self.text(lexeme).to_owned());
        let word = word.ok_or_else(|| self.missing(what))?;
        self.at += 1;
        Ok(word)
    }

    pub fn finish(&self) -> Result<(), InputError> {
        let Some(lexeme) = self.lexemes.get(self.at) else { return Ok(()) };
        Err(InputError::new(format!(
            "{} doesn't belong here",
            excerpt(&self.line[lexeme.span.start..])
        )))
    }

    /// The error that `what` should have come next.
    pub fn missing(&self, what: &str) -> InputError {
        InputError::new(match self.lexemes.get(self.at) {
            Some(lexeme) => format!("expected {what}, not {}", excerpt(self.text(lexeme))),
            None => format!("expected {what} after {}", excerpt(self.line)),
        })
    }

    /// Whether a whole name comes next, and then something that a creature does. A quoted word
    /// after one of the GM's verbs is no part of such a name.
    pub fn opens_with_actor<F, S: Creature>(
        &mut self,
        roster: &Roster<F, S>,
        usages: &[Usage],
    ) -> bool {
        let is_verb = |word: Option<&str>, has_actor| {
            let mut usages = usages.iter().filter(|usage| usage.has_actor() == has_actor);
            usages.any(|usage| usage.verb().split(' ').next() == word)
        };
        if is_verb(self.peek(), false) && self.peek_at(1).is_none() {
            return false;
        }
        let (at, loose) = (self.at, std::mem::take(&mut self.loose));
        let found = self.creature(roster).is_ok() && is_verb(self.peek(), true);
        (self.at, self.loose) = (at, loose);
        found
    }

    /// The command with every name in full.
    pub fn spelled(&self) -> String {
        let mut line = self.line.to_owned();
        for (span, name) in self.completed.iter().rev() {
            line.replace_range(span.clone(), name);
        }
        line.trim().to_owned()
    }

    fn text(&self, lexeme: &Lexeme) -> &'a str {
        let text = &self.line[lexeme.span.clone()];
        if lexeme.quoted { unquoted(text) } else { text }
    }
}

fn unquoted(text: &str) -> &str {
    let mut inner = text.chars();
    inner.next();
    inner.next_back();
    inner.as_str()
}

fn lexemes(line: &str) -> Vec<Lexeme> {
    let mut lexemes = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = line.len() - rest.len();
        // An apostrophe closes a quotation only at the end of a word.
        let closes = |(at, c): &(usize, char)| match first {
            '\'' => *c == '\'' && rest[at + 1..].chars().next().is_none_or(char::is_whitespace),
            _ => QUOTES.contains(c),
        };
        let opens = first == '\'' || QUOTES.contains(&first);
        let close = opens.then(|| rest.char_indices().skip(1).find(closes)).flatten();
        let length = match close {
            Some((at, c)) => at + c.len_utf8(),
            None => rest.find(char::is_whitespace).unwrap_or(rest.len()),
        };
        let folded =
            fold(if close.is_some() { unquoted(&rest[..length]) } else { &rest[..length] });
        lexemes.push(Lexeme { span: start..start + length, folded, quoted: close.is_some() });
        rest = rest[length..].trim_start();
    }
    lexemes
}
