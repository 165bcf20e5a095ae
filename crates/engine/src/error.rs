//! Bad input, and where it is.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::forms::INLINE_PICTURE;
use crate::limits;
use crate::text::{closest, decode, printable};

#[derive(Debug, PartialEq, Eq)]
pub struct SourceText {
    pub name: String,
    pub text: String,
}

impl SourceText {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into() })
    }

    /// Takes a file in any common encoding. A picture in it has a limit of its own.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Self>, InputError> {
        let is_over = |length| length > limits::FILE_BYTES;
        if bytes.len() > limits::FILE_BYTES_WITH_PICTURE
            || is_over(bytes.len()) && is_over(bytes.len() - length_of_picture(bytes))
        {
            let most = limits::FILE_BYTES >> 20;
            return Err(InputError::new(format!(
                "can't read {name}: it is larger than the limit of {most} MB"
            )));
        }
        let text =
            decode(bytes).map_err(|why| InputError::new(format!("can't read {name}: {why}")))?;
        Ok(Self::new(name, text))
    }
}

/// The bytes of a file that are a picture in base 64.
fn length_of_picture(bytes: &[u8]) -> usize {
    let opening = INLINE_PICTURE.as_bytes();
    let mut stretches = bytes.windows(opening.len()).take(limits::FILE_BYTES);
    let picture = stretches.position(|it| it == opening).map_or(&[][..], |start| &bytes[start..]);
    picture.iter().take_while(|byte| !matches!(byte, b'"' | b'\'')).count()
}

/// A stretch of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spot {
    pub source: Arc<SourceText>,
    /// The range in bytes, on character boundaries.
    pub span: Range<usize>,
}

impl Spot {
    pub fn new(source: &Arc<SourceText>, span: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(span.start);
        let end = source.text.ceil_char_boundary(span.end).max(start);
        Self { source: Arc::clone(source), span: start..end }
    }

    /// The line that it starts on, counted from 1.
    pub fn line(&self) -> usize {
        self.source.text[..self.span.start].matches('\n').count() + 1
    }
}

/// A wrong file, a wrong command, or a command that a rule refuses.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError {
    pub message: String,
    /// The rule that refused.
    pub rule: Option<&'static str>,
    /// Whether `force` would lift that refusal.
    pub forcible: bool,
    /// Whether the command only stopped at a question that a person must answer.
    pub unanswered: bool,
    /// Whether the only fault is that a seated player may not do this.
    pub forbidden: bool,
    /// The known word that a mistyped one is nearest to. The message names it too.
    pub meant: Option<String>,
    /// The byte of the message at which `suggest` began to add to it, if that did.
    pub suggestion_at: Option<u16>,
    pub spot: Option<Spot>,
}

impl InputError {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            rule: None,
            forcible: false,
            unanswered: false,
            forbidden: false,
            meant: None,
            suggestion_at: None,
            spot: None,
        }
    }

    /// Refuses something that a seated player may not do.
    pub fn forbidden(why: impl Into<String>) -> Self {
        Self { forbidden: true, ..Self::new(why) }
    }

    pub fn only_for_the_gm() -> Self {
        Self::forbidden("only the GM can do that")
    }

    pub fn not_their_fighter() -> Self {
        Self::forbidden("you can play only your own fighters")
    }

    /// Adds "did you mean", or else lists `known` where that is short.
    #[must_use]
    pub fn suggest<'a>(mut self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        self.suggestion_at.get_or_insert(self.message.len().try_into().unwrap_or(u16::MAX));
        if let Some(meant) = closest(typed, known.iter().copied()) {
            self.message += &format!("; did you mean `{meant}`?");
            self.meant = Some(meant.to_owned());
        } else if (1..=12).contains(&known.len()) {
            self.message += &format!("; try {}", crate::text::listed(known, "or"));
        }
        self
    }

    /// What a seated player is told. A suggestion is left out, as it may list what others have.
    #[must_use]
    pub fn for_a_player(self) -> Self {
        let Self { mut message, suggestion_at, rule, forbidden, spot, .. } = self;
        message
            .truncate(message.floor_char_boundary(suggestion_at.map_or(usize::MAX, usize::from)));
        Self { rule, forbidden, spot, ..Self::new(message) }
    }

    /// Points at `spot`, unless it points somewhere already.
    #[must_use]
    pub fn at(mut self, spot: impl Into<Option<Spot>>) -> Self {
        self.spot = self.spot.or(spot.into());
        self
    }

    pub fn line(&self) -> Option<usize> {
        self.spot.as_ref().map(Spot::line)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(spot) = &self.spot {
            write!(f, "{}:{}: ", printable(&spot.source.name), spot.line())?;
        }
        f.write_str(&printable(&self.message))?;
        self.rule.map_or(Ok(()), |rule| write!(f, " [{rule}]"))
    }
}

impl std::error::Error for InputError {}

impl From<destrier_dice::DiceError> for InputError {
    fn from(error: destrier_dice::DiceError) -> Self {
        Self { rule: error.rule, ..Self::new(error.message) }
    }
}

/// What a ruleset finds wrong with one key of an entry. The file's reader knows the line.
#[derive(Debug, Clone)]
pub struct KeyError {
    pub key: &'static str,
    pub message: String,
}

impl KeyError {
    pub fn new(key: &'static str, message: impl Into<String>) -> Self {
        Self { key, message: message.into() }
    }
}
