//! The prompt on a pseudo-terminal, with its line editor.

use rexpect::process::WaitStatus;
use rexpect::session::PtySession;

use crate::desk::{Desk, PATIENCE};

/// The line editor turns on bracketed paste when it is ready for keys.
const READY: &str = "\x1b[?2004h";

struct Terminal(PtySession);

impl Terminal {
    fn open(desk: &Desk, arguments: &str, no_color: &str) -> Self {
        let mut command = desk.command(arguments);
        command.env("TERM", "xterm").env("NO_COLOR", no_color);
        Self(rexpect::session::spawn_command(command, Some(PATIENCE.as_millis() as u64)).unwrap())
    }

    /// Presses `keys` at the next prompt, and gives what was printed before it.
    fn press(&mut self, keys: &str) -> String {
        let before = self.0.exp_string(READY).unwrap();
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        before
    }

    /// Ends the input with Ctrl-D.
    fn leave(mut self) -> String {
        let last = self.press("\x04");
        self.0.exp_eof().unwrap();
        assert!(matches!(self.0.process().wait().unwrap(), WaitStatus::Exited(_, 0)));
        last
    }
}

#[test]
fn tab_completes_commands_names_weapons_keys_and_options() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, "play ford.toml --save f.jsonl", "1");
    let lines =
        ["se\tem\twound_p\t15\r", "for\tos\tatt\tz\twi\th\t\r", "1 su\t3 boons\r", "unse\t\r"];
    for line in lines {
        assert!(!terminal.press(line).contains("error"));
    }
    terminal.leave();
    let report = desk.look("f.jsonl");
    assert_eq!(report["so_far"]["command"], "force Osric attack Zoë with Hanger");
    assert_eq!(report["pending"]["check"], "seat");
    desk.feed("play f.jsonl", "").prints(&["0/15"]);
}

#[test]
fn ctrl_c_clears_the_line_and_the_history_outlasts_the_program() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, "play ford.toml --save f.jsonl", "1");
    terminal.press("remove Osric\x03");
    terminal.press("damage Osric 4\r");
    terminal.leave();

    let mut terminal = Terminal::open(&desk, "play f.jsonl", "1");
    terminal.press("\x1b[A\r");
    terminal.leave();
    assert_eq!(desk.look("f.jsonl")["state"]["Osric"]["wounds"], 2);
}

#[test]
fn pasted_lines_are_taken_one_at_a_time() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, "play ford.toml --save f.jsonl", "1");
    terminal.press("\x1b[200~z attack o\n2 successes\nheal o 1\x1b[201~\r");
    terminal.leave();
    assert_eq!(desk.look("f.jsonl")["state"]["Osric"]["wounds"], 3);
}

#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let desk = Desk::new();
    let is_coloured =
        |no_color| Terminal::open(&desk, "play ford.toml", no_color).leave().contains("\x1b[1m");
    assert!(is_coloured(""));
    assert!(!is_coloured("1"));
}
