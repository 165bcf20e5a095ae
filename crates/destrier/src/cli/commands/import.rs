//! `import`: other tools' stat blocks, printed as a catalogue or merged into one.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use destrier_engine::forms::label_of;
use destrier_engine::text::{counted, listed, printable};
use destrier_engine::{InputError, SourceText};
use destrier_import::{Import, MOST_BYTES, MOST_FILES, Options, Skipped, Unused, import_all};
use destrier_referee::{import_mappings, read_source};
use destrier_session::SessionError;
use serde_json::json;

use crate::args::{self, Common};
use crate::show::{self, Page};
use crate::{CliResult, files, screen};

/// The most lines of unused text that are quoted. `LONGEST_QUOTE` limits the characters of each.
const MOST_QUOTES: usize = 200;
const LONGEST_QUOTE: usize = 200;

pub fn import(args: &args::ImportArgs, common: &Common) -> CliResult {
    if args.template {
        return template(args, common);
    }
    let options = Options {
        only: args.only.clone(),
        mounts: args.mount.clone(),
        all_mounts: args.mounts,
        ruleset: args.ruleset.chosen()?.map(|book| book.name),
    };
    let files = read_all(&args.files)?;
    let files: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
    let import = import_all(&files, &import_mappings(), &options)?;
    let name = if let [(only, _)] = files[..] {
        only.to_owned()
    } else {
        format!("{} files", files.len())
    };
    screen::aside(&summary(&name, &import));
    match &args.into {
        Some(catalogue) => merge(&import, catalogue, args.update, common),
        None => common.reply_with_file(|| import.to_json(), &import.to_toml()),
    }
}

fn template(args: &args::ImportArgs, common: &Common) -> CliResult {
    if args.files.len() > 1 {
        return Err(InputError::new("`--template` writes only one spreadsheet").into());
    }
    let ruleset = args.ruleset.or_first()?.name;
    let mapping = import_mappings().into_iter().find(|mapping| mapping.book.name == ruleset);
    let sheet = mapping.map_or("", |mapping| mapping.template);
    common.print_or_write(sheet, args.files.first().map(PathBuf::as_path), "import")
}

/// Reads the name and the bytes of each file, including those in folders, until the limits are
/// passed.
fn read_all(paths: &[PathBuf]) -> Result<Vec<(String, Vec<u8>)>, SessionError> {
    let mut waiting: Vec<_> = paths.iter().rev().cloned().collect();
    if waiting.is_empty() {
        waiting.push("-".into());
    }
    let (mut read, mut size) = (Vec::new(), 0);
    while let Some(path) = waiting.pop().filter(|_| read.len() <= MOST_FILES && size <= MOST_BYTES)
    {
        if path.is_dir() {
            let inside = contents(&path).map_err(|cause| SessionError::io("read", &path, cause))?;
            waiting.extend(inside.into_iter().rev());
            continue;
        }
        let is_standard = files::is_standard(&path);
        if is_standard && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            screen::aside(&Page::of(&format!(
                "Paste the stat blocks, and then press {end} on a new line."
            )));
        }
        let bytes = files::read_start(&path, MOST_BYTES - size)?;
        size += bytes.len();
        read.push((
            if is_standard { files::STANDARD_INPUT.into() } else { path.display().to_string() },
            bytes,
        ));
    }
    Ok(read)
}

/// Lists a folder by name. It skips hidden files, and links to folders, which may form a loop.
fn contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && (entry.file_type()?.is_dir() || entry.path().is_file()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn merge(import: &Import, path: &Path, updates: bool, common: &Common) -> CliResult {
    let name = path.to_string_lossy();
    let empty = || SourceText::new(name.clone(), "");
    let catalogue = if path.exists() { read_source(&destrier_files::Disk, path)? } else { empty() };
    let merged = if updates { import.update(&catalogue) } else { import.merge_into(&catalogue) }?;
    if merged.text != catalogue.text {
        files::replace(path, &merged.text)?;
    }
    let document = || {
        let mut document = import.to_json();
        (document["added"], document["kept"]) = (json!(merged.added), json!(merged.kept));
        document["updated"] = json!(merged.updated);
        document
    };
    common.reply(document, || {
        let mut page = Page::of(&format!(
            "Added {} to {name}.",
            counted(merged.added.len(), "entry", "entries")
        ));
        if !merged.updated.is_empty() {
            page.text(&format!("Replaced {}.", listed(&merged.updated, "and")));
        }
        if !merged.kept.is_empty() {
            let hint = if updates { "" } else { " --update replaces them." };
            page.text(&format!("It already had {}, left unchanged.{hint}", merged.kept.len()));
        }
        page
    })
}

/// Returns a warning for each line that has text which the import didn't use.
fn unused(pieces: &[Unused]) -> Vec<String> {
    let lines = pieces.chunk_by(|one, next| one.line == next.line && one.file == next.file);
    let warn = |pieces: &[Unused]| {
        let (Unused { file, line, .. }, texts) = (&pieces[0], pieces.iter().map(|one| &*one.text));
        let texts = texts.collect::<Vec<_>>().join(" … ");
        let shown: String = texts.chars().take(LONGEST_QUOTE).collect();
        let cut = if shown.len() < texts.len() { "…" } else { "" };
        show::error::warning(&format!("{file}:{line}: not used: {}{cut}", printable(&shown)))
    };
    let mut warnings: Vec<_> = lines.clone().take(MOST_QUOTES).map(warn).collect();
    if let Some(more @ 1..) = lines.count().checked_sub(MOST_QUOTES) {
        let more = counted(more, "more line has", "more lines have");
        warnings.push(show::error::warning(&format!("{more} unused text, which --json lists")));
    }
    warnings
}

fn summary(name: &str, import: &Import) -> String {
    let mut entries = import.creatures.iter().map(|(_, values)| values).chain(&import.weapons);
    let taken: HashSet<String> = entries.clone().map(label_of).collect();
    let warn = |Skipped { name, reason }: &Skipped| {
        let part = if taken.contains(name) { "part of " } else { "" };
        show::error::warning(&format!("skipped {part}{name}: {reason}"))
    };
    let warnings: String = import.skipped.iter().map(warn).chain(unused(&import.unused)).collect();
    let mut page = Page::of(&format!(
        "{name} ({}): {} and {} for {}.",
        import.format,
        counted(import.creatures.len(), "creature", "creatures"),
        counted(import.weapons.len(), "weapon", "weapons"),
        import.book.title
    ));
    for notice in &import.notices {
        page.text(notice);
    }
    if entries.any(|values| !super::check::assumed(values).is_empty()) {
        page.text(
            "Stats that the file lacks are filled in, and listed under `assumed` for you to check.",
        );
    }
    warnings + &page
}
