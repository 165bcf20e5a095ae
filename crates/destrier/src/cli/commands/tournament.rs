//! `tournament`: a knock-out that the computer plays, or each rider's chance in it.

use destrier_engine::InputError;
use destrier_engine::tournament::Terms;
use destrier_files::NATIVE;
use destrier_notation::Instruction;
use destrier_notation::tournament::beginning;
use destrier_referee::{Game, Saving, Study, Trials, bracket_json};
use destrier_session::{Asking, RunOptions, SessionError};
use serde_json::json;

use super::study::progress_bar;
use crate::args::{Common, TournamentArgs};
use crate::show::{self, Page, story};
use crate::{CliResult, ExitStatus, screen};

pub fn tournament(args: &TournamentArgs, common: &Common) -> CliResult {
    let saving = args.save.clone().map_or(Saving::InPlace, Saving::As);
    let mut game = common.open(&args.fight, if args.odds { Saving::Never } else { saving })?.game;
    let terms = args.terms(&game)?;
    if args.odds {
        return chances(&game, terms, args.trials.unwrap_or(10_000), common);
    }
    let ridden = ride(&mut game, terms, common);
    screen::warn(&game.take_notices());
    ridden?;

    let bracket = game.fight().bracket();
    let document = || {
        let mut document =
            bracket.as_ref().map_or(json!({ "bouts": [], "champion": null }), bracket_json);
        document["pending"] = json!(game.open().map(|open| &open.pending));
        document
    };
    common.reply(document, || bracket.as_ref().map(show::bracket::of).unwrap_or_default())?;
    let Some(open) = game.open() else { return Ok(ExitStatus::DONE) };
    let how = match game.path() {
        Some(path) => format!("Go on at the prompt: {}", show::invocation("play", path)),
        None => "Keep the question open with --save FILE.".to_owned(),
    };
    let key = story::key(&open.pending.check);
    screen::aside(&Page::of(&format!("Stopped: `{key}` has no answer. {how}")));
    Ok(ExitStatus::QUESTION_OPEN)
}

/// Goes on until there is a champion, or a question that only a person can answer.
fn ride(game: &mut Game, terms: Terms, common: &Common) -> Result<(), SessionError> {
    let asking = Asking { typed_dice: common.typed_dice(), everything: false };
    while game.open().is_none() {
        let command = match game.fight().bracket() {
            None => beginning(terms),
            Some(bracket) if bracket.champion().is_none() => "bout".to_owned(),
            Some(_) => break,
        };
        let options = RunOptions { asking, ..RunOptions::default() };
        let steps = game.obey(&Instruction::new(command), options)?;
        steps.iter().for_each(|step| screen::warn(&step.warnings.texts()));
    }
    Ok(())
}

fn chances(game: &Game, terms: Terms, count: u64, common: &Common) -> CliResult {
    let bar = progress_bar(count, "tournaments");
    let progress = |ridden| {
        bar.inc(ridden);
        true
    };
    let trials = Trials { progress: &progress, ..Trials::new(count, common.seed) };
    let findings = Study::of(game, NATIVE).champions(terms, trials);
    bar.finish_and_clear();
    let findings = findings?;
    common.reply(|| &findings.json, || show::findings::of(&findings))
}

impl TournamentArgs {
    /// Returns the terms that the flags ask for. No flag can change those of a tournament that has
    /// begun.
    fn terms(&self, game: &Game) -> Result<Terms, InputError> {
        let bracket = game.fight().bracket();
        let held = bracket.as_ref().map_or(Terms::USUAL, |bracket| bracket.terms);
        let terms = Terms {
            passes: self.passes.unwrap_or(held.passes),
            blunted: self.blunted || held.blunted,
            by_lot: self.by_lot || held.by_lot,
        };
        match bracket {
            Some(bracket) if terms != held => Err(InputError::new(format!(
                "this fight has a tournament with other settings ({}); `tournament off` ends it",
                bracket.told()
            ))),
            _ => Ok(terms),
        }
    }
}
