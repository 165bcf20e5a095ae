//! The party from week to week: its page, its rests, and what each fight did to it.

mod aftermath;
mod page;
mod participant;
mod record;
mod recording;
mod solo;
mod steps;
mod wording;

use destrier_engine::InputError;
use destrier_engine::forms::{ID, Kind, id_of};
use destrier_engine::text::listed;
use destrier_referee::{book, books};
use maud::{Markup, html};

pub use self::participant::mounts;
pub use self::record::button;
use self::solo::SoloFight;
use self::steps::{ConditionChange, PartyChange, PartyStep};
use super::builder::characters::collection::Collection;
use super::builder::characters::keeping;
use super::builder::{self, plain};
use crate::app::App;
use crate::encounter_draft::{EncounterDraft, put};
use crate::http::{Endpoint, PageError, PageResult, Reply, Request, link};
use crate::parties::Party;
use crate::parts::notice;

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    Some(Endpoint::quick(match (method, path) {
        ("GET", "parties") => |app, request| page::list(&collection(app, request)?),
        ("POST", "parties") => new_party,
        ("GET", "party") => |app, request| Ok(PartyRequest::of(app, request)?.screen()),
        ("POST", "party") => |app, request| change(app, request).map_err(plain),
        ("GET", "party/pick") => {
            |app, request| page::picker(&PartyRequest::of(app, request)?, request)
        }
        ("POST", "party/pick") => {
            |app, request| Ok(page::found(&PartyRequest::of(app, request)?, request).into())
        }
        ("POST", "party/fight") => next_fight,
        ("GET", "record") => record::dialog,
        ("POST", "record") => |app, request| record::submit(app, request).map_err(plain),
        _ => return None,
    }))
}

/// The party that a request is about, with the sheets of its ruleset.
struct PartyRequest<'a> {
    collection: Collection<'a>,
    party: Party,
}

fn collection<'a>(app: &'a App, request: &Request) -> Result<Collection<'a>, PageError> {
    Collection::open(app, request.get("ruleset").map_or(Ok(books()[0]), book)?)
}

fn party_route(
    collection: &Collection<'_>,
    party: &Party,
    path: &str,
    fields: &[(&str, &str)],
) -> String {
    let own = [("ruleset", collection.book.name), ("party", &party.key)];
    link(path, own.iter().chain(fields).copied())
}

fn new_party(app: &App, request: &Request) -> PageResult {
    let _drafting = app.drafting();
    let collection = collection(app, request)?;
    let (home, book) = (collection.home(), collection.book);
    let party = Party::new(home, book, "The party", &Party::all(home, book)?);
    party.save(home)?;
    Ok(html! { a #go href=(party_route(&collection, &party, "/party", &[])) {} }.into())
}

fn next_fight(app: &App, request: &Request) -> PageResult {
    let PartyRequest { collection, party } = PartyRequest::of(app, request)?;
    builder::begin(app, collection.book, EncounterDraft::around(&collection.catalogue, &party)?)
}

fn change(app: &App, request: &Request) -> PageResult {
    let _drafting = app.drafting();
    let mut asked = PartyRequest::of(app, request)?;
    let news = match request.need("change")? {
        "undo" => {
            let step = steps::undo(&mut asked.collection, request.need("step")?)?;
            notice::news(&html! { p { "Undid " (step.label) "." } })
        }
        "rest" => asked.rest(request)?,
        change => asked.rearrange(change, request)?,
    };
    let asked = PartyRequest::of(app, request)?;
    let is_on_list = asked.party.is_deleted || request.get("from") == Some("list");
    Ok(match is_on_list {
        true => Reply::Screen(
            page::LIST_TITLE.to_owned(),
            html! { (page::parties(&asked.collection)?) (news) },
        ),
        false => Reply::Screen(asked.party.name.clone(), html! { (page::party(&asked)) (news) }),
    })
}

impl<'a> PartyRequest<'a> {
    fn of(app: &'a App, request: &Request) -> Result<Self, PageError> {
        let collection = collection(app, request)?;
        let party = Party::find(collection.home(), collection.book, request.need("party")?)?;
        Ok(Self { collection, party })
    }

    fn route(&self, path: &str, fields: &[(&str, &str)]) -> String {
        party_route(&self.collection, &self.party, path, fields)
    }

    fn screen(&self) -> Reply {
        Reply::Screen(self.party.name.clone(), page::party(self))
    }

    /// Applies a step, and returns a button that undoes it.
    fn take(&mut self, step: PartyStep) -> Result<Markup, PageError> {
        let number = step.take(&mut self.collection)?.to_string();
        let route = self.route("/party", &[("change", "undo"), ("step", &number)]);
        Ok(html! { button type="button" data-post=(route) { "Undo" } })
    }

    /// Plays the ruleset's own `rest` for each member who is ticked.
    fn rest(&mut self, request: &Request) -> Result<Markup, PageError> {
        let (Collection { app, book, catalogue, .. }, party) = (&self.collection, &self.party);
        let (command, label, how_long) = match request.get("length") {
            Some("night") => ("rest overnight", "the night's rest", "for a night"),
            _ => ("rest", "the long rest", "for as long as it took"),
        };
        let mut resting = party.sheets(catalogue);
        resting.retain(|(member, _)| request.all(member.kind.word()).any(|id| id == member.id));
        if resting.is_empty() {
            return Err(InputError::new("tick everyone who should rest").into());
        }
        let (mut step, mut better, mut still_out) = (PartyStep::new(label), Vec::new(), Vec::new());
        for (member, sheet) in resting {
            let mut solo = SoloFight::of(app, catalogue, party, (member.kind, &sheet.values))?;
            let tired = solo.condition();
            solo.play(command)?;
            let (kind, after) = (member.kind, solo.condition());
            if solo.cast().get(sheet.name()).is_some_and(|member| member.card.out) {
                still_out.push(sheet.name().to_owned());
            }
            if after != tired {
                let before = book.forms.condition(kind, &sheet.values);
                step.conditions.push(ConditionChange {
                    kind,
                    id: member.id.clone(),
                    before,
                    after,
                });
                better.push(sheet.name().to_owned());
            }
        }
        let still_out = html! {
            @if !still_out.is_empty() { " It wasn't enough for " (listed(still_out, "and")) ". Tap a name to change that character's condition yourself." }
        };
        if step.is_empty() {
            return Ok(notice::news(
                &html! { p { "Nobody has anything that this rest would restore." (still_out) } },
            ));
        }
        let undo = self.take(step)?;
        Ok(notice::news(
            &html! { p { (listed(better, "and")) " rested " (how_long) "." (still_out) } (undo) },
        ))
    }

    /// Changes who is in the party, who rides what, or what it is called.
    fn rearrange(&mut self, change: &str, request: &Request) -> Result<Markup, PageError> {
        let (mut party, mut step) = (self.party.clone(), PartyStep::default());
        let (home, book) = (self.collection.home(), self.collection.book);
        let mut loss = None;
        step.label = match change {
            "rename" => {
                party.rename(request.get("name").unwrap_or_default(), &Party::all(home, book)?)?;
                "the party's new name".to_owned()
            }
            "join" => {
                let (kind, rider) = (page::kind_in(request), request.get("rider"));
                let (id, name) = self.character(kind, request.need("name")?, rider, &mut step)?;
                match rider {
                    Some(rider) if kind == Kind::Mount => party.saddle(rider, Some(&id)),
                    _ => party.join(kind, &id),
                }
                format!("adding {name}")
            }
            "dismount" => {
                party.saddle(request.need("rider")?, None);
                "the change of mount".to_owned()
            }
            "leave" => {
                let (kind, id) = (page::kind_in(request), request.need("id")?);
                let name = self.collection.catalogue.character(kind, id).map_or(id, |it| it.name());
                party.leave(kind, id);
                loss = Some(format!("{name} has left the party, and is still in My characters."));
                format!("removing {name}")
            }
            "delete" | "restore" => {
                party.is_deleted = change == "delete";
                loss = party.is_deleted.then(|| {
                    format!("Deleted {}. Its members are still in My characters.", party.name)
                });
                if party.is_deleted { "deleting the party" } else { "bringing the party back" }
                    .to_owned()
            }
            _ => return Err(InputError::new("that change can't be made to a party").into()),
        };
        if party == self.party {
            return Ok(Markup::default());
        }
        step.parties.push(PartyChange { before: self.party.clone(), after: party });
        let undo = self.take(step)?;
        Ok(loss.map(|loss| notice::news(&html! { p { (loss) } (undo) })).unwrap_or_default())
    }

    /// Returns the id and the name of the character that an entry is. A built-in entry isn't a
    /// character, so `step` makes a sheet from it.
    fn character(
        &self,
        kind: Kind,
        name: &str,
        rider: Option<&str>,
        step: &mut PartyStep,
    ) -> Result<(String, String), InputError> {
        let catalogue = &self.collection.catalogue;
        let mut entry = catalogue.newcomer(kind, name)?;
        if id_of(&entry.values).is_none() {
            let rider = rider.and_then(|rider| catalogue.character(Kind::Fighter, rider));
            let name = rider.map(|rider| format!("{}'s {}", rider.name(), entry.name()));
            let name =
                keeping::name_for_sheet(catalogue, kind, name.as_deref().unwrap_or(entry.name()));
            put(&mut entry.values, ID.name, self.collection.fresh_id(kind, &name).into());
            put(&mut entry.values, "name", name.into());
            step.made.push((kind, entry.values.clone()));
        }
        Ok((id_of(&entry.values).unwrap_or_default().to_owned(), entry.name().to_owned()))
    }
}
