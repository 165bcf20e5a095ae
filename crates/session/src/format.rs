//! The saved-fight format: JSON Lines, a header and then updates, each line with a checksum.
//!
//! A file outside the data folder may have its map's picture on a line after the header. No
//! checksum covers that line, so the fight is the same with or without it.
//!
//! Every type that is written here is frozen by a release. It may gain fields with defaults.

use crate::auto::AutoPlay;
use crate::{AnyFight, FightChanges, Open};
use std::ops::Range;

use destrier_encounter::{Encounter, Picture};
use destrier_engine::report::Account;
use destrier_engine::text::decode;
use destrier_engine::{InputError, SourceText, Spot};
use destrier_notation::Answer;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of saved fights, and of the JSON that `run` prints.
pub const FORMAT: u64 = 1;
pub const MOST_BYTES: usize = 100 << 20;

const OPENING: &[u8] = br#"{"destrier":"#;
const BOM: &[u8] = b"\xef\xbb\xbf";
const PICTURE: [&[u8]; 2] = [br#"{"picture":""#, br#""}"#];
const SUM: &[u8] = br#","sum":""#;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SaveHeader {
    destrier: String,
    format: u64,
    pub seed: u64,
    /// The encounter file, with its catalogue entries resolved.
    pub encounter: Value,
    /// The catalogue entries that came with the encounter, which `add` may use.
    pub catalogue: Value,
    /// Everyone's state when the fight began, so that opening it runs no rule.
    pub(crate) start: FightChanges,
}

impl SaveHeader {
    pub(crate) fn new(fight: &dyn AnyFight, encounter: &Encounter, seed: u64) -> Self {
        Self {
            destrier: "saved fight".to_owned(),
            format: FORMAT,
            seed,
            encounter: encounter.draft(fight.entries()).to_json(),
            catalogue: encounter
                .catalogue
                .carried()
                .with_weapons_from(&encounter.catalogue)
                .to_json(),
            start: fight.changes(None),
        }
    }
}

/// A line after the header, which changes the fight's timeline.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Update {
    Step(Box<SavedStep>),
    /// A command has stopped at a question.
    Open(Box<SavedQuestion>),
    Undo {},
    Redo {},
    Cancel {},
}

impl Update {
    /// Fills in the heading, verb and actor of an account that was saved with only its command.
    pub fn fill_in(&mut self, describe: impl FnOnce(&str) -> Option<Account>) {
        let account = match self {
            Self::Step(step) => &mut step.account,
            Self::Open(question) => &mut question.open.so_far,
            _ => return,
        };
        if account.verb.is_empty() {
            let unread = || Account { heading: account.command.clone(), ..Account::default() };
            let Account { heading, verb, who, .. } =
                describe(&account.command).unwrap_or_else(unread);
            (account.heading, account.verb, account.who) = (heading, verb, who);
        }
    }

    /// Tells whether this continues an `auto` that has already made a step.
    pub fn follows(&self) -> bool {
        match self {
            Self::Step(step) => step.follows,
            Self::Open(question) => question.auto.as_ref().is_some_and(|auto| auto.has_begun),
            _ => false,
        }
    }

    /// Returns how much this counts towards `limits::HISTORY`.
    pub fn weight(&self) -> usize {
        let of = |account: &Account| {
            let rolls: usize =
                account.checks.iter().map(|check| 6 + check.faces.len() + check.ledger.len()).sum();
            2 + account.command.len() / 200 + account.ledger.len() + rolls
        };
        let of_step = |step: &SavedStep| of(&step.account) + step.changes.weight();
        match self {
            Self::Step(step) => of_step(step),
            Self::Open(question) => {
                let taken_back = question.reopens.iter().chain(&question.later);
                of(&question.open.so_far) + taken_back.map(of_step).sum::<usize>()
            }
            Self::Undo {} | Self::Redo {} | Self::Cancel {} => 1,
        }
    }
}

/// A finished command.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SavedStep {
    pub account: Account,
    pub answers: Vec<Answer>,
    pub new_round: bool,
    pub changes: FightChanges,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_auto: bool,
    /// Whether it is undone and redone with the previous step, because one `auto` made both.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows: bool,
}

impl SavedStep {
    /// Compares two steps apart from their accounts, since an account saved without events gains
    /// them on opening.
    pub fn is_a_copy_of(&self, other: &Self) -> bool {
        (&self.account.command, &self.answers, &self.changes)
            == (&other.account.command, &other.answers, &other.changes)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SavedQuestion {
    #[serde(flatten)]
    pub open: Open,
    /// The finished step that `reopen` undid to ask this question. `cancel` restores it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reopens: Option<SavedStep>,
    /// The later steps that `reopen` undid too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub later: Vec<SavedStep>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub auto: Option<AutoPlay>,
}

/// The checksum of all lines so far, so that a lost or moved line is detected too.
#[derive(Debug, Clone, Copy, Default)]
struct Sum(u32);

impl Sum {
    fn with(self, body: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(body);
        Self(hasher.finalize())
    }

    fn ending(self) -> String {
        format!("{:08x}\"}}", self.0)
    }

    /// Returns the object on `line` and the new checksum, or `None` if the checksum is wrong.
    fn parse_checked<T: DeserializeOwned>(
        self,
        line: &[u8],
    ) -> Option<(serde_json::Result<T>, Self)> {
        let (body, tail) = line.split_at(line.len().checked_sub(SUM.len() + self.ending().len())?);
        let sum = self.with(body);
        let whole = tail.strip_prefix(SUM)? == sum.ending().as_bytes();
        whole.then(|| (serde_json::from_slice(&[body, b"}"].concat()), sum))
    }
}

/// The complete lines of a saved fight.
#[derive(Debug, Default)]
pub(crate) struct Lines {
    pub bytes: Vec<u8>,
    sum: Sum,
}

/// The end of a line: the file's length and checksum at that point.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LineEnd {
    pub length: usize,
    sum: Sum,
}

impl Lines {
    pub fn end(&self) -> LineEnd {
        LineEnd { length: self.bytes.len(), sum: self.sum }
    }

    pub fn truncate(&mut self, end: LineEnd) {
        self.bytes.truncate(end.length);
        self.sum = end.sum;
    }

    /// Returns the range of the picture's line, which is empty if there is no picture.
    fn picture_line(&self) -> Range<usize> {
        let mut lines = self.bytes.split_inclusive(|byte| *byte == b'\n');
        let start = lines.next().map_or(0, <[u8]>::len);
        start..start + lines.next().filter(|line| picture_on(line).is_some()).map_or(0, <[u8]>::len)
    }

    /// Returns the bytes with `picture` in place of any picture that they hold.
    pub fn with_picture(&self, picture: Option<&Picture>) -> Vec<u8> {
        let Range { start, end } = self.picture_line();
        let mut bytes = self.bytes[..start].to_vec();
        if let Some(picture) = picture {
            bytes.extend((!bytes.ends_with(b"\n")).then_some(b'\n'));
            bytes.extend([PICTURE[0], picture.data_url().as_bytes(), PICTURE[1], b"\n"].concat());
        }
        bytes.extend(&self.bytes[end..]);
        bytes
    }

    pub fn push(&mut self, object: &impl Serialize) -> Result<(), InputError> {
        let mut line =
            serde_json::to_vec(object).map_err(|why| InputError::new(why.to_string()))?;
        line.pop();
        let sum = self.sum.with(&line);
        line.extend([SUM, sum.ending().as_bytes(), b"\n"].concat());
        if self.bytes.last().is_some_and(|last| *last != b'\n') {
            line.insert(0, b'\n');
        }
        if self.bytes.len() + line.len() > MOST_BYTES {
            let most = MOST_BYTES >> 20;
            return Err(InputError::new(format!(
                "this saved fight is at its limit of {most} MB; `export` it and go on from that file"
            )));
        }
        self.bytes.extend(line);
        self.sum = sum;
        Ok(())
    }
}

/// Returns the `data:` URL on `line`, if that line holds a picture.
pub(crate) fn picture_on(line: &[u8]) -> Option<&[u8]> {
    line.trim_ascii().strip_prefix(PICTURE[0])?.strip_suffix(PICTURE[1])
}

/// A saved fight as read from its file, up to the first damaged line.
#[derive(Debug)]
pub struct SavedFight {
    pub name: String,
    pub header: SaveHeader,
    /// Each update, with its line number and the end of the previous line.
    pub(crate) updates: Vec<(Update, usize, LineEnd)>,
    pub(crate) lines: Lines,
    /// The first damaged line. A last line that was only cut short sets `torn` instead.
    pub(crate) damage: Option<FileDamage>,
    pub torn: bool,
    /// Whether the file had been saved again in another encoding.
    pub(crate) is_recoded: bool,
}

/// The first line of a saved fight that can't be read or applied.
#[derive(Debug, Clone)]
pub struct FileDamage {
    pub line: usize,
    pub why: String,
}

impl FileDamage {
    /// Returns the error for opening the damaged file `name`.
    pub fn in_file(&self, name: &str) -> InputError {
        let Self { line, why } = self;
        let source = SourceText::new(name, "\n".repeat(line - 1));
        let rescue =
            if *line > 1 { "; `destrier recover` copies everything before that line" } else { "" };
        let message = format!(
            "this saved fight is damaged at line {line}: {why}. The file hasn't been changed{rescue}"
        );
        InputError::new(message).at(Spot::new(&source, line - 1..line - 1))
    }
}

impl SavedFight {
    /// Tells from a file's first bytes, in any encoding, whether it is a saved fight.
    pub fn begins(bytes: &[u8]) -> bool {
        let marks = bytes.iter().take(200).filter(|byte| byte.is_ascii_graphic());
        marks.take(OPENING.len()).eq(OPENING)
    }

    /// Returns the picture that the file itself holds, unless it is damaged.
    pub fn picture(&self) -> Option<Picture> {
        let url = picture_on(&self.lines.bytes[self.lines.picture_line()])?;
        Picture::from_data_url(str::from_utf8(url).ok()?).ok()
    }

    /// Reads a saved fight up to any damage. It fails only if the header can't be read.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        if bytes.len() > MOST_BYTES {
            let most = MOST_BYTES >> 20;
            return Err(InputError::new(format!(
                "the file {name} is larger than the limit of {most} MB"
            )));
        }
        let as_it_is = Self::read_utf8(name, bytes);
        if as_it_is.as_ref().is_ok_and(|saved| saved.damage.is_none()) {
            return as_it_is;
        }
        // The checksums tell whether another encoding is the right one.
        let reach = |saved: &Self| saved.updates.len();
        match decode(bytes).map(|text| Self::read_utf8(name, text.as_bytes())) {
            Ok(Ok(recoded)) if Some(reach(&recoded)) > as_it_is.as_ref().ok().map(reach) => {
                Ok(Self { is_recoded: true, ..recoded })
            }
            Err(why) if as_it_is.is_err() => {
                Err(InputError::new(format!("can't read {name}: {why}")))
            }
            _ => as_it_is,
        }
    }

    fn read_utf8(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        const WRONG_SUM: &str = "its checksum is wrong";
        let body = bytes.strip_prefix(BOM).unwrap_or(bytes);
        let mut length = bytes.len() - body.len();
        let lines = body.split_inclusive(|byte| *byte == b'\n').zip(1..).map(|(line, number)| {
            length += line.len();
            (line.trim_ascii(), number, length)
        });
        let mut lines = lines.filter(|(line, ..)| !line.is_empty()).peekable();
        let (first, _, length) = lines.next().unwrap_or_default();

        #[derive(Deserialize)]
        struct Version {
            destrier: Value,
            format: u64,
        }
        let objection = match serde_json::from_slice(first) {
            Ok(Version { destrier, .. }) if destrier == "backup" => {
                Some("a backup, which the browser's start screen restores".to_owned())
            }
            Ok(Version { format: format @ 2.., .. }) => {
                Some(format!("in format {format}, which needs a newer destrier"))
            }
            _ => None,
        };
        if let Some(objection) = objection {
            return Err(InputError::new(format!("the file {name} is {objection}")));
        }
        let damaged_header = |why: String| FileDamage { line: 1, why }.in_file(name);
        let (header, sum) =
            Sum::default().parse_checked(first).ok_or_else(|| damaged_header(WRONG_SUM.into()))?;
        let header = header.map_err(|error| damaged_header(error.to_string()))?;

        let picture = lines.next_if(|(line, ..)| picture_on(line).is_some());
        let length = picture.map_or(length, |(.., length)| length);

        let (mut updates, mut end) = (Vec::new(), LineEnd { length, sum });
        let (mut torn, mut damage) = (false, None);
        while let Some((line, number, length)) = lines.next().filter(|_| damage.is_none()) {
            match end.sum.parse_checked(line) {
                Some((Ok(update), sum)) => {
                    updates.push((update, number, end));
                    end = LineEnd { length, sum };
                }
                // Only the line being written can be torn, and a crash leaves it without its end.
                None if lines.peek().is_none() && is_torn(line) => torn = true,
                None => damage = Some(FileDamage { line: number, why: WRONG_SUM.into() }),
                Some((Err(why), _)) => {
                    damage = Some(FileDamage { line: number, why: why.to_string() })
                }
            }
        }
        let lines = Lines { bytes: bytes[..end.length].to_owned(), sum: end.sum };
        Ok(Self { name: name.to_owned(), header, updates, lines, damage, torn, is_recoded: false })
    }
}

/// Tells whether a crash cut `line` short. A line with a complete checksum was finished once, so it
/// is damaged instead.
fn is_torn(line: &[u8]) -> bool {
    let sum = line.windows(SUM.len()).rposition(|part| part == SUM);
    let has_checksum = sum.is_some_and(|start| line[start..].contains(&b'}'));
    !has_checksum && serde_json::from_slice::<serde::de::IgnoredAny>(line).is_err()
}
