//! Workbooks. Each is measured before it is read, since a small one can unpack to any size.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, Sheet, SheetType, SheetVisible, Xls, Xlsx};
use destrier_engine::InputError;
use destrier_statblock::words::clipped;
use zip::ZipArchive;

use super::grid::{CellCount, Grid, MOST_CELLS, too_many_cells};
use super::ods;
use crate::MOST_BYTES;
use crate::read::foreign;

const MOST_TABS: usize = 100;
const MOST_PARTS: usize = 10_000;
/// A few bytes of styles take far more in memory.
const MOST_STYLE_BYTES: u64 = 4 << 20;

/// The sheets and the name of their format, if the file is a workbook.
pub fn workbook(bytes: &[u8]) -> Result<Option<(Vec<Grid>, &'static str)>, InputError> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Ok(Some((xls(bytes)?, "xls sheet")));
    }
    if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(None);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    check_unpacked_size(&mut archive)?;
    let has = |part| archive.index_for_name(part).is_some();
    if has("word/document.xml") {
        Err(foreign::document())
    } else if has("content.xml") {
        let content = io::read_to_string(archive.by_name("content.xml").map_err(unreadable)?);
        Ok(Some((ods::sheets(&content.map_err(unreadable)?)?, "ods sheet")))
    } else if has("_rels/.rels") || has("xl/workbook.xml") {
        Ok(Some((xlsx(bytes)?, "xlsx sheet")))
    } else {
        Err(foreign::refusal("a zip archive", "unpack it, and import the folder"))
    }
}

/// An empty grid for the sheet that is so many from the first. A hidden one only says so.
pub fn grid(name: &str, number: usize, is_hidden: bool) -> Result<Grid, InputError> {
    if number >= MOST_TABS {
        return Err(InputError::new(format!("it has more than the limit of {MOST_TABS} sheets")));
    }
    let mut grid = Grid::default();
    grid.tab = clipped(name);
    if is_hidden {
        grid.skip(clipped(name), "this sheet is hidden");
    }
    Ok(grid)
}

fn grids(
    tabs: &[Sheet],
    mut fill: impl FnMut(&str, &mut Grid) -> Result<Vec<Dimensions>, InputError>,
) -> Result<Vec<Grid>, InputError> {
    let read = |(number, tab): (usize, &Sheet)| {
        let is_shown = tab.visible == SheetVisible::Visible;
        let mut grid =
            grid(if tabs.len() > 1 || !is_shown { &tab.name } else { "" }, number, !is_shown)?;
        if is_shown {
            let merged = fill(&tab.name, &mut grid)?;
            grid.merged = merged.iter().map(|cells| [cells.start, cells.end]).collect();
        }
        Ok(grid)
    };
    tabs.iter().filter(|tab| tab.typ == SheetType::WorkSheet).enumerate().map(read).collect()
}

fn shown(value: &Data) -> String {
    if let Data::DateTime(_) = value { "a date".to_owned() } else { value.to_string() }
}

/// Cell by cell, so that a far-off cell costs no more than a near one.
fn xlsx(bytes: &[u8]) -> Result<Vec<Grid>, InputError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (tabs, mut count) = (book.sheets_metadata().to_vec(), CellCount::default());
    grids(&tabs, |tab, grid| {
        let mut cells = book.worksheet_cells_reader(tab).map_err(unreadable)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let mut text = shown(&cell.get_value().clone().into());
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            if format.is_some_and(|format| shows_plus(&format.format_code))
                && text.parse::<u32>().is_ok()
            {
                text.insert(0, '+');
            }
            grid.put(cell.get_position(), &text, &mut count)?;
        }
        drop(cells);
        let mut cells = book.worksheet_cells_reader(tab).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                grid.skip_formula(cell.pos);
            }
        }
        drop(cells);
        book.merge_cells_by_sheet_name(tab).map_err(unreadable)
    })
}

/// Whether a number format such as `+0;-0` puts a plus before a positive number.
fn shows_plus(format: &str) -> bool {
    format.split(['0', '#', ';']).next().is_some_and(|before| before.contains('+'))
}

fn xls(bytes: &[u8]) -> Result<Vec<Grid>, InputError> {
    let has_pluses = survey_xls(bytes)?;
    let mut book = Xls::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (tabs, mut count) = (book.sheets_metadata().to_vec(), CellCount::default());
    grids(&tabs, |tab, grid| {
        let cells = book.worksheet_range(tab).map_err(unreadable)?;
        let (top, left) = cells.start().unwrap_or_default();
        for (row, column, value) in cells.used_cells() {
            grid.put((top + row as u32, left + column as u32), &shown(value), &mut count)?;
        }
        if has_pluses {
            let why = "it can't be read from an xls file when it comes only from the cell's format; save the file as xlsx";
            grid.skip("A plus before a number".to_owned(), why);
        }
        book.merge_cells_by_sheet_name(tab).map_err(unreadable)
    })
}

/// Refuses sheets that span too many cells, all of which calamine would lay out at once. Says
/// whether a number format shows a plus.
fn survey_xls(bytes: &[u8]) -> Result<bool, InputError> {
    const SHEET: u16 = 0x85;
    const END: u16 = 0x0a;
    const FORMAT: u16 = 0x41e;
    const ROW_OF_CELLS: u16 = 0xbd;
    const CELLS: [u16; 8] = [0x06, 0xd6, 0xfd, 0x203, 0x204, 0x205, 0x27e, ROW_OF_CELLS];

    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(unreadable)?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name)) else {
        return Err(foreign::refusal(
            "a password-protected or old Office file",
            "save it as xlsx or as text",
        ));
    };
    let mut stream = Vec::new();
    let records = file.open_stream(name).map_err(unreadable)?;
    records.take(MOST_BYTES as u64).read_to_end(&mut stream).map_err(unreadable)?;

    let word = |at: usize| {
        stream.get(at..at + 2).map(|two| usize::from(two[0]) + 256 * usize::from(two[1]))
    };
    // From `at` to the end of its part: each record's type, and where its body starts and ends.
    let part = |mut at: usize| {
        std::iter::from_fn(move || {
            let (kind, start) = (word(at)? as u16, at + 4);
            at = start + word(at + 2)?;
            (kind != END).then_some((kind, start, at))
        })
    };
    let (mut has_pluses, mut area, mut sheets) = (false, 0, 0);
    for (kind, start, end) in part(0) {
        let code = stream.get(start + 5..end).filter(|_| kind == FORMAT);
        has_pluses |= code.is_some_and(|code| shows_plus(&String::from_utf8_lossy(code)));
        let (SHEET, Some(low), Some(high)) = (kind, word(start), word(start + 2)) else { continue };
        let (mut rows, mut columns, mut cells) = (0, 0, 0);
        for (kind, start, end) in part(low + (high << 16)).filter(|(kind, ..)| CELLS.contains(kind))
        {
            let more = if kind == ROW_OF_CELLS { (end - start) / 6 } else { 0 };
            rows = rows.max(word(start).unwrap_or(0) + 1);
            columns = columns.max(word(start + 2).unwrap_or(0) + 1 + more);
            cells += 1 + more;
        }
        area += rows.saturating_mul(columns).max(cells).min(MOST_CELLS + 1);
        sheets += 1;
        if area > MOST_CELLS || sheets > MOST_TABS {
            return Err(too_many_cells());
        }
    }
    Ok(has_pluses)
}

/// Refuses a zip bomb by unpacking into nowhere, since the sizes that an archive states may lie.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), InputError> {
    if archive.len() > MOST_PARTS {
        return Err(InputError::new(format!("it has more than the limit of {MOST_PARTS} parts")));
    }
    let mut left = MOST_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let is_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");
        let most = if is_styles { left.min(MOST_STYLE_BYTES) } else { left };
        let size = io::copy(&mut part.take(most + 1), &mut io::sink()).map_err(unreadable)?;
        if size > most {
            let (all, styles) = (MOST_BYTES >> 20, MOST_STYLE_BYTES >> 20);
            return Err(InputError::new(format!(
                "it unpacks to more than the limit of {all} MB, or {styles} MB of styles; \
                 save the sheet as CSV"
            )));
        }
        left -= size;
    }
    Ok(())
}

pub fn unreadable(error: impl Display) -> InputError {
    let why = clipped(&error.to_string());
    InputError::new(format!(
        "this isn't a readable workbook ({why}); save the sheet as xlsx or CSV"
    ))
}
