//! This test is apart from the others, since on Unix a program that is starting holds their locks
//! too.

#![cfg(test)]

use std::io::{self, BufRead, BufReader, ErrorKind};
use std::process::{Command, Stdio};
use std::{env, fs};

use destrier_files::Disk;
use destrier_session::Store;

/// Names a file to the copy of this test that is to hold it.
const HELD: &str = "DESTRIER_TEST_HELD";

#[test]
fn a_killed_program_frees_its_file_and_what_it_wrote_is_there() {
    if let Some(path) = env::var_os(HELD) {
        let mut writer = Disk.create(path.as_ref(), b"one\n").unwrap();
        writer.write_after(4, b"two\n").unwrap();
        println!("holding");
        io::stdin().read_line(&mut String::new()).unwrap();
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f.jsonl");
    let mut copy = Command::new(env::current_exe().unwrap());
    copy.arg("--no-capture").env(HELD, &path).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut holder = copy.spawn().unwrap();
    let mut lines = BufReader::new(holder.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("holding")));
    assert_eq!(Disk.lock(&path).unwrap_err().kind(), ErrorKind::ResourceBusy);

    holder.kill().unwrap();
    holder.wait().unwrap();
    Disk.lock(&path).unwrap().write_after(8, b"three\n").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "one\ntwo\nthree\n");
}
