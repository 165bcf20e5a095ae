//! The builder: a fight from the catalogue, in a minute.

mod page;

use destrier_core::file::{Catalogue, Form, Kind, Values};
use destrier_core::{Fault, Rulebook, SourceText};
use destrier_history::Failure;
use destrier_referee::{Opened, Opening, Saving, book, books};

use crate::blueprint::{Blueprint, put};
use crate::http::{Reply, Request, Trouble, Verdict, link};
use crate::parts::control::PREFIX;
use crate::table::Table;

/// A blueprint, with what it is made from.
struct Workshop {
    book: &'static Rulebook,
    catalogue: Catalogue,
    blueprint: Blueprint,
}

pub fn screen(table: &Table, request: &Request) -> Verdict {
    Ok(Workshop::open(table, request)?.screen(table))
}

/// Every figure of one entry.
pub fn entry(table: &Table, request: &Request) -> Verdict {
    let mut workshop = Workshop::open(table, request)?;
    let id = workshop.entry(request)?;
    Ok(page::entry_sheet(&workshop, workshop.blueprint.item(id)?).into())
}

pub fn change(table: &Table, request: &Request) -> Verdict {
    let _drafting = table.drafting();
    let mut workshop = Workshop::open(table, request)?;
    workshop.change(request)?;
    table.shelf.put_up(&shelf_name(workshop.book), &workshop.blueprint)?;
    Ok(workshop.screen(table))
}

pub fn download(table: &Table, request: &Request) -> Verdict {
    let text = Workshop::open(table, request)?.toml();
    Ok(Reply::Download { name: "encounter.toml", kind: "application/toml", text })
}

pub fn start(table: &Table, request: &Request) -> Verdict {
    table.seat(Workshop::open(table, request)?.muster(&table.opening)?);
    Ok(Reply::Go("/"))
}

impl Workshop {
    fn open(table: &Table, request: &Request) -> Result<Self, Trouble> {
        let first = books().first().map(|book| book.name);
        let book = book(request.get("ruleset").or(first).unwrap_or_default())?;
        let blueprint =
            table.shelf.take_down(&shelf_name(book)).unwrap_or_else(|| Blueprint::new(book));
        Ok(Self { book, catalogue: table.opening.home.catalogue(book)?, blueprint })
    }

    /// The fight is tried after each change, so that the page can show its field or its fault.
    fn screen(&self, table: &Table) -> Reply {
        let trial = self.muster(&Opening { saving: Saving::Never, ..table.opening.clone() });
        let trial =
            trial.map(|opened| opened.game).map_err(|failure| Trouble::from(failure).message);
        Reply::Screen("Build a fight".to_owned(), page::page(self, &trial))
    }

    fn toml(&self) -> String {
        self.blueprint.draft(self.book).to_toml()
    }

    fn muster(&self, opening: &Opening) -> Result<Opened, Failure> {
        // The GM has never seen this text, so its line numbers would mean nothing.
        opening.text(&SourceText::new("the fight", self.toml())).map_err(|failure| match failure {
            Failure::Input(fault) => Fault { spot: None, ..fault }.into(),
            failure => failure,
        })
    }

    fn route(&self, path: &str, fields: &[(&str, &str)]) -> String {
        link(path, [("ruleset", self.book.name)].into_iter().chain(fields.iter().copied()))
    }

    fn change(&mut self, request: &Request) -> Result<(), Fault> {
        let forms = &self.book.forms;
        match request.need("change")? {
            "clear" => self.blueprint = Blueprint::new(self.book),
            "title" => {
                request.get("title").unwrap_or_default().clone_into(&mut self.blueprint.title)
            }
            "options" => fill(forms.options(), &mut self.blueprint.options, request)?,
            "field" => fill(forms.field(), &mut self.blueprint.field, request)?,
            "add-side" => self.blueprint.add_side(),
            "side" => self.blueprint.rename_side(
                forms.of(Kind::Fighter),
                request.need("side")?,
                request.need("name")?,
            )?,
            "enlist" => self.blueprint.enlist(
                &self.catalogue,
                request.need("fighter")?,
                request.need("side")?,
            )?,
            change => {
                let id = self.entry(request)?;
                self.change_entry(id, change, request)?;
            }
        }
        Ok(())
    }

    fn change_entry(&mut self, id: u32, change: &str, request: &Request) -> Result<(), Fault> {
        match change {
            "copy" => self.blueprint.copy(id),
            "remove" => self.blueprint.remove(self.book, id),
            "edit" => {
                if request.under("mount").next().is_some() {
                    self.blueprint.remount(&self.catalogue, id, request.get("mount"))?;
                }
                request
                    .under(PREFIX)
                    .try_for_each(|(key, text)| self.blueprint.edit(self.book, id, key, text))
            }
            _ => Err(Fault::new("the builder has no such change")),
        }
    }

    /// The entry that a request is about: a creature by its id, or a weapon by its name.
    fn entry(&mut self, request: &Request) -> Result<u32, Fault> {
        match request.get("weapon") {
            Some(name) => self.blueprint.own_weapon(&self.catalogue, name),
            None => {
                request.need("entry")?.parse().map_err(|_| Fault::new("there is no such entry"))
            }
        }
    }
}

fn fill(form: Form, values: &mut Values, request: &Request) -> Result<(), Fault> {
    for (key, text) in request.under(PREFIX) {
        let key = form.key(key)?;
        put(values, key.name, key.typed(text)?);
    }
    *values = form.trimmed(values);
    Ok(())
}

fn shelf_name(book: &Rulebook) -> String {
    format!("draft-{}", book.name)
}
