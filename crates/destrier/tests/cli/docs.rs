//! Runs every command that the README and the manual show, each page in a folder of its own.
//!
//! - In a `console` block, a line that starts `$ destrier` is run. It must exit with 0, or as a
//!   closing `# exits 3` says. It may end with `> FILE`.
//! - The lines after it that start with `>` are its standard input.
//! - Its other lines must be in the real output, in order and whatever the spacing. `...` stands
//!   for anything. The prompt may report only the errors that the page shows.
//! - A block marked like `toml file=ambush.toml` is written to that file.
//! - The browser table is started on a free port of this machine, with no browser, and stopped.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::desk::{Desk, PROGRAM, first_missing};

#[test]
fn every_command_in_the_manual_does_as_it_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut faults = Vec::new();
    for page in [root.join("README.md")]
        .into_iter()
        .filter(|page| page.is_file())
        .chain(pages(&root.join("docs")))
    {
        let name = page.strip_prefix(&root).unwrap().display();
        faults.extend(
            follow(&fs::read_to_string(&page).unwrap())
                .err()
                .map(|error| format!("{name}:{error}")),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_page_that_is_wrong_is_caught() {
    let page = |lines: &str| {
        follow(&format!("```text file=a.script\nnote hello\n```\n```console\n{lines}\n```\n"))
    };
    assert_eq!(page("$ destrier run marta --script a.script\n» note hello\n...\nround 1"), Ok(()));
    assert_eq!(page("$ destrier play marta\n> nonsense\nerror: ..."), Ok(()));
    assert_eq!(page("$ destrier check nothing # exits 2"), Ok(()));
    assert!(page("$ destrier check nothing").is_err());
    assert!(page("$ destrier run marta --script a.script\nround 1\n» note hello").is_err());
    assert!(page("$ destrier play marta\n> nonsense").is_err());
}

/// Returns the Markdown files under `folder`. A packaged crate has none.
fn pages(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn follow(page: &str) -> Result<(), String> {
    let desk = Desk::empty();
    let mut lines = (1..).zip(page.lines());
    while let Some((_, line)) = lines.next() {
        let Some(info) = line.trim_start().strip_prefix("```") else { continue };
        let block: Vec<_> = lines.by_ref().take_while(|(_, line)| line.trim() != "```").collect();
        if let Some((_, file)) = info.split_once("file=") {
            desk.write(
                file.trim(),
                block.iter().flat_map(|(_, line)| [line, "\n"]).collect::<String>(),
            );
        } else if info.trim() == "console" {
            for session in block.chunk_by(|_, (_, next)| !next.trim_start().starts_with("$ ")) {
                let (number, command) = session[0];
                let shown: Vec<_> =
                    session[1..].iter().map(|(_, line)| line.trim_start()).collect();
                obey(&desk, command.trim(), &shown)
                    .map_err(|error| format!("{number}: {command}\n{error}"))?;
            }
        }
    }
    Ok(())
}

fn obey(desk: &Desk, command: &str, shown: &[&str]) -> Result<(), String> {
    let words = shlex::split(command).ok_or("its quotes don't pair")?;
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let (arguments, file) = match &words[..] {
        ["$", "destrier", arguments @ .., ">", file] => (arguments, Some(file)),
        ["$", "destrier", arguments @ ..] => (arguments, None),
        _ => return Ok(()),
    };
    if serves(arguments) {
        return serve(desk, arguments);
    }
    let (typed, printed): (Vec<&str>, Vec<&str>) =
        shown.iter().partition(|line| **line == ">" || line.starts_with("> "));
    let input: String = typed.iter().flat_map(|line| [line[1..].trim(), "\n"]).collect();

    let (mut reader, writer) = std::io::pipe().unwrap();
    let stdout = file.map_or(writer.try_clone().unwrap().into(), |file| {
        Stdio::from(fs::File::create(desk.path(file)).unwrap())
    });
    let mut child = desk
        .program(PROGRAM)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(stdout)
        .stderr(writer)
        .spawn()
        .unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();

    let status = child.wait().unwrap();
    let errors = |lines: Vec<&str>| lines.iter().filter(|line| line.starts_with("error")).count();
    let error = if status.code()
        != Some(command.split_once("# exits ").map_or(0, |(_, status)| status.parse().unwrap()))
    {
        format!("it ended with {status}")
    } else if let Some(part) =
        first_missing(&output, printed.iter().flat_map(|line| line.split("...")))
    {
        format!("it doesn't print `{part}` there")
    } else if status.success() && errors(output.lines().collect()) > errors(printed) {
        "it reports an error".to_owned()
    } else {
        return Ok(());
    };
    Err(format!("{error}:\n{output}"))
}

/// Whether the subcommand is `serve`, or there is none.
fn serves(arguments: &[&str]) -> bool {
    match arguments {
        [] | ["serve", ..] => !arguments.contains(&"--help"),
        ["--port" | "--seed" | "--dice", _, rest @ ..]
        | ["--lan" | "--no-open" | "--json", rest @ ..] => serves(rest),
        _ => false,
    }
}

fn serve(desk: &Desk, arguments: &[&str]) -> Result<(), String> {
    let mut kept = arguments.to_vec();
    if let Some(port) = kept.iter().position(|word| *word == "--port") {
        kept.drain(port..port + 2);
    }
    kept.retain(|word| !["--lan", "--no-open"].contains(word));
    let arguments = shlex::try_join(kept).map_err(|error| error.to_string())?;
    desk.start(&format!("{arguments} --port 0 --no-open")).line_with("http://");
    Ok(())
}
