//! A fight with no foes, set up from a sheet, so that the rules can describe a creature and rest
//! it.

use destrier_encounter::{Catalogue, Draft};
use destrier_engine::forms::{Kind, Values, name_of};
use destrier_engine::text::fold;
use destrier_notation::Instruction;
use destrier_referee::Game;
use destrier_session::RunOptions;

use crate::app::App;
use crate::http::PageError;
use crate::mentions;
use crate::parties::Party;
use crate::parts::cast::Cast;
use crate::screens::builder::trial::{self, Fault};

/// A fight with one creature in it, so that an error on one sheet holds up nobody else.
pub struct SoloFight {
    game: Game,
    kind: Kind,
    name: String,
}

impl SoloFight {
    /// Sets up the fight with the options and the rules of the creature's party.
    pub fn of(
        app: &App,
        catalogue: &Catalogue,
        party: &Party,
        (kind, sheet): (Kind, &Values),
    ) -> Result<Self, Fault> {
        let book = catalogue.book();
        let (form, mut options) = (book.forms.options(), party.options.clone());
        options.retain(|name, _| form.key(name).is_ok_and(|key| !mentions::is_by_side(key)));
        let mut entries = trial::alone(app, catalogue, kind, sheet).unwrap_or_default();
        entries.extend(party.rules_beside(catalogue).cloned());
        let fight = Draft { entries, options, ..Draft::new(book) };
        let game = trial::try_out(app, with_own_rules(fight, catalogue), catalogue)?;
        Ok(Self { game, kind, name: name_of(sheet).to_owned() })
    }

    pub fn cast(&self) -> Cast {
        Cast::of(&self.game).displayed()
    }

    pub fn condition(&self) -> Values {
        let fight = self.game.fight();
        let is_it =
            |(kind, values): &(Kind, Values)| *kind == self.kind && name_of(values) == self.name;
        let (_, entry) =
            fight.entries().into_iter().find(is_it).unwrap_or((self.kind, Values::new()));
        fight.book().forms.condition(self.kind, &entry)
    }

    pub fn play(&mut self, command: &str) -> Result<(), PageError> {
        self.game.obey(&Instruction::new(command), RunOptions::default())?;
        Ok(())
    }
}

/// Adds the GM's Critical Injuries to `fight`. Of the GM's traits it adds only those that the fight
/// names, since there may be thousands of others.
fn with_own_rules(mut fight: Draft, catalogue: &Catalogue) -> Draft {
    let forms = &fight.book.forms;
    if fight.entries.iter().all(|(kind, _)| *kind != Kind::Critical) {
        fight.entries.extend(catalogue.criticals().map(|row| (Kind::Critical, row.values.clone())));
    }
    let has = |kind, name: &str| {
        fight.entries.iter().any(|(of, values)| *of == kind && fold(name_of(values)) == fold(name))
    };
    let naming = fight.entries.iter().map(|(kind, values)| (forms.of(*kind), values));
    let needed = mentions::needed_by(
        forms,
        naming.chain([(forms.options(), &fight.options)]),
        |kind, name| Some(catalogue.own(kind, name).filter(|_| !has(kind, name))?.values.clone()),
    );
    fight.entries.extend(needed);
    fight
}
