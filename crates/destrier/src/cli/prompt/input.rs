//! Lines from a terminal, with editing and history, or from a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;

use destrier_engine::limits;
use destrier_engine::text::decode;
use destrier_referee::Home;
use destrier_session::SessionError;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::complete::Lexicon;
use crate::show::style::plain;
use crate::{files, screen};

const PROMPT: &str = "> ";
const HISTORY_LINES: usize = 1_000;

pub struct LineReader {
    /// The line editor, or `None` if the lines come from a pipe.
    editor: Option<Editor<Lexicon, FileHistory>>,
    history: Option<PathBuf>,
    /// The rest of several lines that were pasted at once.
    pasted: VecDeque<String>,
}

impl LineReader {
    pub fn new(home: &Home) -> Self {
        let history = home.folder().map(|folder| folder.join("history.txt"));
        let editor = || {
            let config = Config::builder()
                .completion_type(CompletionType::List)
                .max_history_size(HISTORY_LINES);
            let mut editor = Editor::with_config(config.ok()?.build()).ok()?;
            // Play goes on without a history, whatever is wrong with it.
            let _ = history.as_ref().map(|file| editor.load_history(file));
            Some(editor)
        };
        Self {
            editor: io::stdin().is_terminal().then(editor).flatten(),
            history,
            pasted: VecDeque::new(),
        }
    }

    /// Reads the next line, or `None` at the end of the input.
    pub fn read(
        &mut self,
        lexicon: impl FnOnce() -> Lexicon,
    ) -> Result<Option<String>, SessionError> {
        let unreadable =
            |cause| SessionError::Disk { doing: "read", path: files::STANDARD_INPUT.into(), cause };
        if self.editor.is_none() && self.pasted.is_empty() && is_utf16().map_err(unreadable)? {
            let script = files::read_script("-".as_ref())?;
            self.pasted = script.text.lines().map(|line| line.trim().to_owned()).collect();
        }
        if let Some(line) = self.pasted.pop_front() {
            return echoed(line).map(Some);
        }
        let Some(editor) = &mut self.editor else {
            return piped_line().map_err(unreadable)?.map(echoed).transpose();
        };
        editor.set_helper(Some(lexicon()));
        loop {
            match editor.readline(PROMPT) {
                Ok(text) => {
                    self.pasted = text.lines().map(|line| line.trim().to_owned()).collect();
                    return Ok(Some(self.pasted.pop_front().unwrap_or_default()));
                }
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {}
                Err(error) => return Err(unreadable(io::Error::other(error))),
            }
        }
    }

    pub fn remember(&mut self, line: &str) {
        if let Some(editor) = &mut self.editor
            && editor.add_history_entry(line).unwrap_or(false)
            && let Some(file) = &self.history
        {
            let _ = file.parent().map(std::fs::create_dir_all);
            let _ = editor.append_history(file);
        }
    }
}

/// Shows a line that wasn't typed at this prompt.
fn echoed(line: String) -> Result<String, SessionError> {
    screen::say(&format!("{PROMPT}{}\n", plain(&line)))?;
    Ok(line)
}

/// Tells whether the piped input is UTF-16, which can't be split into lines byte by byte.
fn is_utf16() -> io::Result<bool> {
    Ok(matches!(
        io::stdin().lock().fill_buf()?,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, _, 0, ..]
    ))
}

/// Reads a line from a pipe. One that is cut short here is still too long for a command, and is
/// refused.
fn piped_line() -> io::Result<Option<String>> {
    let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
    if stdin.by_ref().take(limits::TEXT_CHARS as u64 * 8).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if !bytes.ends_with(b"\n") {
        stdin.skip_until(b'\n')?;
    }
    let line = decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Some(line.trim().to_owned()))
}
