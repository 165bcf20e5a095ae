//! Splitting dice notation into counted words.

use crate::DiceError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Token {
    Number { value: i32, signed: bool },
    Word(String),
}

/// No count in any notation comes near this, and sums of them can't overflow.
const LARGEST: i32 = 999;
const MOST_TOKENS: usize = 1000;

/// Lower-case words and numbers; `2y1g` is four tokens.
pub(crate) fn tokens(text: &str) -> Result<Vec<Token>, DiceError> {
    let text = text.to_lowercase().replace(['\u{2212}', '\u{2013}'], "-");
    let mut rest = text.as_str();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let run =
            |text: &str, part: fn(char) -> bool| text.find(|c| !part(c)).unwrap_or(text.len());
        let signed = matches!(first, '+' | '-') && after.starts_with(|c: char| c.is_ascii_digit());
        let length = if signed || first.is_ascii_digit() {
            let number = &rest[..1 + run(after, |c| c.is_ascii_digit())];
            let value = number.parse().ok().filter(|n| (-LARGEST..=LARGEST).contains(n));
            let value = value.ok_or_else(|| DiceError::new(format!("{number} is too large")))?;
            tokens.push(Token::Number { value, signed });
            number.len()
        } else if first.is_alphabetic() {
            let word = &rest[..run(rest, char::is_alphabetic)];
            if word != "and" {
                tokens.push(Token::Word(word.to_owned()));
            }
            word.len()
        } else if first.is_whitespace() || ",;+@".contains(first) {
            first.len_utf8()
        } else {
            return Err(DiceError::new(format!("`{}` means nothing here", first.escape_debug())));
        };
        if tokens.len() > MOST_TOKENS {
            return Err(DiceError::new("that is far too long for one roll"));
        }
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// `1 Success`, `2 Successes`.
pub(crate) fn counted(count: impl Into<i64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}
