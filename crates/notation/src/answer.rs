//! Answers to questions, as typed and as checked.

use destrier_dice::{Pool, Throw};
use serde::{Deserialize, Serialize};

use destrier_engine::text::{excerpt, keyword, plain, quoted};
use destrier_engine::{Answers, Ask, Die, InputError, Offered, Picks, Ruleset, Spot, limits};

use crate::words::{Words, outside_quotes};

/// `Marta seat: 2 successes`, in its parts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The question's key, as `NAME WORD`.
    pub key: String,
    pub text: String,
    /// For a roll that was made: the seed that makes it the same when its command is played again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The seated player who gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// Whether the computer gave it in someone's place. With neither this nor `by`, the GM gave it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_program: bool,
    /// Whether it has waited since an earlier question, so that it is no error if nothing asks it.
    #[serde(skip)]
    pub has_waited: bool,
    #[serde(skip)]
    pub spot: Option<Spot>,
}

impl Answer {
    /// The answer that rolls the dice, or takes the default.
    pub const ROLL: &str = "roll";
    /// The answer that keeps the question open, with the changes to its pool.
    pub const HOLD: &str = "?";

    pub fn new(key: impl Into<String>, text: impl Into<String>) -> Self {
        Self { key: key.into(), text: text.into(), ..Self::default() }
    }

    /// Credits this answer to whoever gave `other`.
    #[must_use]
    pub fn credited_as(self, other: &Self) -> Self {
        Self { by: other.by.clone(), by_program: other.by_program, ..self }
    }

    /// Splits a script's line, if it has the form of an answer.
    pub fn parse(line: &str) -> Option<Self> {
        let colon = outside_quotes(line, ':').last()?;
        Some(Self::new(line[..colon].trim(), line[colon + 1..].trim()))
    }

    /// `text`, with earlier `changes` to the pool before its own.
    pub fn after_changes(changes: &str, text: &str) -> Result<String, InputError> {
        Ok(match split_changes(text)? {
            _ if changes.is_empty() => text.to_owned(),
            ("", result) => format!("[{changes}] {result}"),
            (more, result) => format!("[{changes}, {more}] {result}"),
        })
    }
}

/// What stands in an answer's brackets, and what follows them.
fn split_changes(text: &str) -> Result<(&str, &str), InputError> {
    let Some(rest) = text.trim().strip_prefix('[') else { return Ok(("", text.trim())) };
    let (changes, result) =
        rest.split_once(']').ok_or_else(|| InputError::new("the `[` has no `]`"))?;
    Ok((changes.trim(), result.trim()))
}

/// The second half of every key that a fight can ask under: the rules' topics, then its traits'.
pub fn question_words<R: Ruleset>(fight: &R) -> Vec<&str> {
    let traits = fight.roster().glossary.questions().map(|(_, word)| word);
    R::BOOK.topics.iter().map(|topic| topic.word).chain(traits).collect()
}

/// An answer that names a real creature and topic, and fits it as far as can be told beforehand.
#[derive(Debug, Clone)]
pub struct Prepared {
    pub ask: Ask,
    pub answer: Answer,
    /// All that stands in its brackets.
    pub changes: String,
    /// Which of the rulebook's `declarations` are among them.
    pub declared: Offered,
    /// The changes in its brackets that aren't declarations.
    pool_changes: String,
    pub result: String,
    /// The options picked, if this answers a choice and doesn't take the default.
    pub picks: Option<Picks>,
}

impl Prepared {
    pub fn new<R: Ruleset>(fight: &R, answer: &Answer) -> Result<Self, InputError> {
        Self::read(fight, answer).map_err(|error| error.at(answer.spot.clone()))
    }

    fn read<R: Ruleset>(fight: &R, answer: &Answer) -> Result<Self, InputError> {
        let mut words = Words::new(&answer.key, false)?;
        let who = words.creature(fight.roster())?;
        let known = question_words(fight);
        let nth = words.named("a question", known.iter().copied())?;
        let of_traits =
            fight.roster().glossary.questions().map(|(word, _)| Ask::of_trait(who, word));
        let mut asks = R::BOOK.topics.iter().map(|topic| topic.of(who)).chain(of_traits);
        let ask = asks.nth(nth).ok_or_else(|| words.missing("a question"))?;
        words.finish()?;

        let (changes, result) = split_changes(&answer.text)?;
        if !changes.is_empty() && !matches!(ask.topic.answers, Answers::Dice) {
            return Err(InputError::new(format!("`{}` has no pool to change", known[nth])));
        }
        let (mut declared, mut pool_changes) = (Offered::default(), Vec::new());
        for change in changes.split([',', ';']) {
            match R::BOOK.declarations.iter().position(|known| *known == plain(change)) {
                Some(nth) if declared.has(nth) => {
                    return Err(InputError::new(format!(
                        "a roll takes one {}",
                        excerpt(change.trim())
                    )));
                }
                Some(nth) => declared.add(nth),
                None => pool_changes.push(change),
            }
        }
        let mut prepared = Self {
            ask,
            answer: answer.clone(),
            changes: changes.to_owned(),
            declared,
            pool_changes: pool_changes.join(","),
            result: result.to_owned(),
            picks: None,
        };
        if !ask.topic.options().is_empty() && prepared.has_result() {
            prepared.read_picks(fight, known[nth])?;
        }
        Ok(prepared)
    }

    /// Reads `picks` from `result`, and rewrites `result` as a saved fight should have it.
    fn read_picks<R: Ruleset>(&mut self, fight: &R, question: &str) -> Result<(), InputError> {
        let (topic, options) = (self.ask.topic, self.ask.topic.options());
        let several = matches!(topic.answers, Answers::Wishes(_));
        let mut list = self.result.clone();
        outside_quotes(&self.result, ',').for_each(|at| list.replace_range(at..=at, " "));
        let mut words = Words::new(&list, false)?;
        let (mut picks, mut spelled, mut named) = (Picks::default(), Vec::new(), 0);
        while !words.is_done() {
            let word = words.word("an answer")?;
            let key = keyword(&word);
            let count =
                ["0", "1"].iter().position(|count| self.ask.is_of_a_trait() && *count == key);
            let option = match count.or(options.iter().position(|option| keyword(option) == key)) {
                Some(option) => option,
                None if several && (key == "none" || key == "and") => continue,
                None => {
                    let error =
                        InputError::new(format!("{} doesn't answer `{question}`", excerpt(&word)));
                    return Err(error.suggest(&word, options.iter().copied()));
                }
            };
            picks.push(option);
            spelled.push(options[option].to_owned());
            if topic.naming.has(option) {
                let who = words.creature(fight.roster())?;
                picks.name(named, who);
                named += 1;
                spelled
                    .last_mut()
                    .into_iter()
                    .for_each(|wish| *wish += &format!(" {}", quoted(fight.name(who))));
            }
        }
        let error = match spelled.len() {
            _ if named > Picks::MOST_NAMED => {
                format!("a list holds at most {} names", Picks::MOST_NAMED)
            }
            count if several && count > Picks::MOST => {
                format!("a list holds at most {} choices", Picks::MOST)
            }
            count if !several && count != 1 => format!("`{question}` takes one answer"),
            count => {
                self.picks = Some(picks);
                self.result = if count == 0 { "none".to_owned() } else { spelled.join(", ") };
                return Ok(());
            }
        };
        Err(InputError::new(error))
    }

    /// Whether it gives a result, rather than leaving that to the dice or the default.
    pub fn has_result(&self) -> bool {
        !["", Answer::ROLL, Answer::HOLD].iter().any(|word| self.result.eq_ignore_ascii_case(word))
    }

    /// Changes `pool` as the answer says, and gives its typed result if it has one.
    pub fn throw<P: Pool>(&self, pool: &mut P) -> Result<Option<Throw<P::Outcome>>, InputError> {
        if !self.pool_changes.is_empty() {
            pool.change(&self.pool_changes).map_err(|error| self.error(error))?;
        }
        let typed = self.has_result().then(|| pool.typed(&self.result));
        typed.transpose().map_err(|error| self.error(error))
    }

    /// Changes `die` as the answer says, and gives its typed face if it has one.
    pub fn face(&self, die: &mut Die) -> Result<Option<u16>, InputError> {
        for change in self.changes.split(',').map(str::trim).filter(|change| !change.is_empty()) {
            let more = change.parse::<i16>().ok().filter(|more| (-999..=999).contains(more));
            let wrong =
                || self.error(InputError::new("this roll is changed by a number, as `[+10]`"));
            die.plus = die.plus.saturating_add(more.ok_or_else(wrong)?);
        }
        if !self.has_result() {
            return Ok(None);
        }
        match self.result.parse() {
            Ok(0) => Ok(Some(die.sides)),
            Ok(face) if face <= die.sides => Ok(Some(face)),
            _ => Err(self
                .error(InputError::new(format!("give the die's face, from 1 to {}", die.sides)))),
        }
    }

    pub fn number(&self) -> Result<u32, InputError> {
        let digits = self.result.split_whitespace().next().unwrap_or_default();
        let number = digits.parse().ok().filter(|number| *number <= limits::AMOUNT as u32);
        let wrong =
            || InputError::new(format!("the GM gives a number here, from 0 to {}", limits::AMOUNT));
        number.ok_or_else(|| self.error(wrong()))
    }

    /// `error`, as found in this answer.
    pub fn error(&self, error: impl Into<InputError>) -> InputError {
        let error = error.into();
        let message = format!("{}: {}", self.answer.key, error.message);
        InputError { message, ..error }.at(self.answer.spot.clone())
    }
}
