//! From an encounter to its fight.

use destrier_engine::forms::Kind;
use destrier_engine::{InputError, Ledger, Roster, Ruleset, Table, enlist};

use crate::Encounter;

/// A table that answers nothing, and keeps the reason for a refusal.
#[derive(Default)]
struct SettingUp(Ledger);

impl<R: Ruleset> Table<R> for SettingUp {
    fn setting_up(&self) -> bool {
        true
    }

    fn narrate(&mut self, write: impl Fn(&mut Ledger)) {
        write(&mut self.0);
    }
}

/// The fight that an encounter describes.
pub fn set_up<R: Ruleset>(encounter: &Encounter) -> Result<R, InputError> {
    let mut fight = open_field::<R>(encounter)?;
    let mut table = SettingUp::default();
    enlist(&mut fight, &mut table, &encounter.recruits()?).map_err(|_| table.0.into_error())?;
    fight.check_options().map_err(|error| encounter.options.error(error))?;
    fight.roster_mut().clear_journal();
    Ok(fight)
}

/// An encounter's field and options, with nobody there.
pub fn open_field<R: Ruleset>(encounter: &Encounter) -> Result<R, InputError> {
    let forms = &R::BOOK.forms;
    let options = forms.options().completed(&encounter.options.values);
    let field = forms.field().completed(&encounter.field.values);
    let roster = Roster::new(encounter.catalogue.glossary(&options)?.into());
    let criticals: Vec<_> =
        encounter.catalogue.entries(Kind::Critical).map(|row| &row.values).collect();
    R::new(roster, &options, &field, &criticals).map_err(|error| {
        match forms.options().key(error.key) {
            Ok(_) => encounter.options.error(error),
            Err(_) => encounter.field.error(error),
        }
    })
}
