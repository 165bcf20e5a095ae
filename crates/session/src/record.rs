//! Creatures as saved fights hold them. Reading them back runs no rule.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use destrier_engine::command::{options_set, put_options};
use destrier_engine::file_sheet;
use destrier_engine::forms::{ID, Kind, Values, id_from_figures, id_of, stat_block_weight};
use destrier_engine::saved::is_default;
use destrier_engine::tournament::Tournament;
use destrier_engine::traits::{self, SavedToken};
use destrier_engine::{
    Id, InputError, Mark, Ruleset, Scene, Slot, Sorting, flag_words, flags_named, limits,
};

/// What a step changed, or a whole fight as it began.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FightChanges {
    /// The number of the creature whose turn it is.
    turn: Option<usize>,
    /// The number of the creature whose turn a forced turn has interrupted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    interrupted: Option<usize>,
    over: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    points_passed: i8,
    /// The tokens that belong to no creature yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    common: Vec<SavedToken>,
    /// Every option that the GM has changed since the fight began.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    options: Values,
    /// The tournament, if this step changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tournament: Option<Tournament>,
    /// The traits that were defined in mid-fight, which no earlier step has recorded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    traits: Vec<Values>,
    creatures: Vec<CreatureRecord>,
}

impl FightChanges {
    pub(crate) fn removes_anyone(&self) -> bool {
        self.creatures.iter().any(|creature| !creature.present && !creature.fled)
    }

    /// Returns the numbers of the creatures that get a new stat block, which include all newcomers.
    pub(crate) fn with_new_sheets(&self) -> impl Iterator<Item = usize> {
        let with_sheets = self.creatures.iter().filter(|creature| creature.sheet.is_some());
        with_sheets.map(|creature| creature.number)
    }

    /// Returns how much this counts towards `limits::HISTORY`.
    pub fn weight(&self) -> usize {
        let sheets = self.creatures.iter().flat_map(|creature| &creature.sheet);
        let bytes: usize =
            sheets.map(|sheet| stat_block_weight(&sheet.entry, &sheet.weapons)).sum();
        let tokens: usize = self.creatures.iter().map(|creature| creature.tokens.len()).sum();
        let bracket = self.tournament.as_ref().map_or(0, |held| held.riders().len() / 4);
        self.creatures.len()
            + bracket
            + self.options.len() / 4
            + bytes / 500
            + (tokens + self.common.len()) / 4
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct CreatureRecord {
    number: usize,
    present: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    fled: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nerve: Vec<String>,
    tally: u32,
    /// The creature's state, in the ruleset's `Saved` form.
    state: Value,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tokens: Vec<SavedToken>,
    /// The creature's stat block, if it is new.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sheet: Option<SheetRecord>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct SheetRecord {
    table: Kind,
    entry: Values,
    weapons: Vec<Values>,
}

/// Records what changed since `mark`, or the whole fight if there is no mark.
pub(crate) fn changes<R: Ruleset>(fight: &R, mark: Option<Mark>) -> FightChanges {
    let roster = fight.roster();
    let mut before: Vec<_> = match mark {
        Some(mark) => roster.changed(mark).map(|(id, old)| (id, Some(old))).collect(),
        None => roster.ids_with_fled().map(|id| (id, None)).collect(),
    };
    before.order_by_key(|(id, _)| *id);

    let record = |(id, old): (Id, Option<&Slot<R::State>>)| {
        let (slot, sheet) = (roster.slot(id), roster.sheet(id));
        let same_sheet = old.is_some_and(|old| old.is_on_the_roster() && old.sheet == slot.sheet);
        CreatureRecord {
            number: id.index(),
            present: slot.present,
            hidden: roster.is_hidden(id),
            fled: slot.fled,
            nerve: flag_words(slot.nerve),
            tally: roster.tally(id),
            state: serde_json::to_value(fight.save(id)).unwrap_or_default(),
            tokens: roster.save_tokens(slot.status),
            sheet: (!same_sheet).then(|| SheetRecord {
                table: sheet.kind,
                entry: sheet.values.clone(),
                weapons: sheet.weapons.clone(),
            }),
        }
    };
    let Scene {
        turn,
        interrupted,
        over,
        points_passed,
        common,
        options: _,
        tournament,
        late_traits,
    } = roster.scene;
    let has_moved_on = tournament != mark.map_or(0, |mark| mark.scene.tournament);
    let recorded = mark.map_or(0, |mark| mark.scene.late_traits);
    let [turn, interrupted] = [turn, interrupted].map(|id| id.map(Id::index));
    FightChanges {
        turn,
        interrupted,
        over,
        points_passed,
        common: roster.save_tokens(common),
        options: options_set(fight),
        tournament: has_moved_on.then(|| roster.tournament().cloned().unwrap_or_default()),
        traits: roster.glossary.late()[recorded.into()..late_traits.into()].to_vec(),
        creatures: before.into_iter().map(record).collect(),
    }
}

/// Applies recorded changes. Stat blocks go first, since states refer to them and to one another.
pub(crate) fn apply<R: Ruleset>(fight: &mut R, changes: &FightChanges) -> Result<(), InputError> {
    if !changes.traits.is_empty() {
        traits::define(fight, &changes.traits)?;
    }
    for record in &changes.creatures {
        if let Some(sheet) = &record.sheet {
            apply_sheet(fight, record.number, sheet)?;
        }
    }
    let size = fight.roster().size();
    let id = |number| Id::within(number, size).ok_or_else(|| no_creature(number));
    for record in &changes.creatures {
        let id = id(record.number)?;
        let saved = R::Saved::deserialize(&record.state).ok();
        let state = saved.and_then(|saved| fight.restore(saved, fight.roster().figures(id), size));
        let status = fight.roster_mut().restore_tokens(&record.tokens);
        let impossible =
            || InputError::new(format!("{} is in an impossible state", fight.roster().name(id)));
        let (state, status) = state.zip(status).ok_or_else(impossible)?;
        let nerve = flags_named(&record.nerve).ok_or_else(impossible)?;
        let slot = fight.roster_mut().slot_mut(id);
        (slot.state, slot.status, slot.present) = (state, status, record.present);
        (slot.fled, slot.nerve) = (record.fled && !record.present, nerve);
        fight.roster_mut().set_tally(id, |_| record.tally);
        fight.roster_mut().set_hidden(id, record.hidden);
    }
    let [turn, interrupted] =
        [changes.turn, changes.interrupted].map(|who| who.map(id).transpose());
    let common =
        fight.roster_mut().restore_tokens(&changes.common).ok_or_else(|| no_creature(size))?;
    let FightChanges { over, points_passed, .. } = *changes;
    let scene = &mut fight.roster_mut().scene;
    *scene =
        Scene { turn: turn?, interrupted: interrupted?, over, points_passed, common, ..*scene };
    put_options(fight, &changes.options)?;
    changes.tournament.clone().map_or(Ok(()), |held| fight.roster_mut().hold_tournament(held))
}

fn apply_sheet<R: Ruleset>(
    fight: &mut R,
    number: usize,
    record: &SheetRecord,
) -> Result<(), InputError> {
    if number >= limits::CREATURES_EVER || !record.table.is_creature() {
        return Err(no_creature(number));
    }
    let forms = &R::BOOK.forms;
    let mut entry = forms.of(record.table).check_whole(&record.entry)?;
    // Fights were once saved without ids. A creature in one keeps the id of its first stat block.
    if id_of(&entry).is_none() {
        let roster = fight.roster();
        let known = Id::within(number, roster.size()).filter(|known| roster.is_present(*known));
        let id = known.and_then(|known| id_of(&roster.sheet(known).values)).map(String::from);
        let id = id.unwrap_or_else(|| id_from_figures(forms.of(record.table), &entry, |_| false));
        entry.insert(ID.name.to_owned(), id.into());
    }
    let weapons = record.weapons.iter().map(|weapon| forms.of(Kind::Weapon).check_whole(weapon));
    let weapons = weapons.collect::<Result<Vec<_>, _>>()?;
    let sheet = file_sheet(fight, record.table, &entry, &weapons)
        .map_err(|error| InputError::new(error.message))?;
    let roster = fight.roster_mut();
    let filed = roster.sheet_numbered(sheet);
    while roster.size() <= number {
        roster.grow(sheet, |id| R::fresh(id, &filed.figures));
    }
    let id = Id::within(number, roster.size()).ok_or_else(|| no_creature(number))?;
    roster.slot_mut(id).sheet = sheet;
    Ok(())
}

fn no_creature(number: usize) -> InputError {
    InputError::new(format!("there is no creature number {number}"))
}
