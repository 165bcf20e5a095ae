//! Odds, simulation and advice, from a copy of a fight.

use std::sync::Arc;

use destrier_analysis::{
    Advice, ChaseOdds, Exactness, Host, Odds, Progress, ScriptText, Trials, Weighing,
};
use destrier_encounter::Encounter;
use destrier_engine::traits::Unapplied;
use destrier_engine::view::Chase;
use destrier_engine::{InputError, SourceText};
use destrier_notation::{Instruction, read_script};
use destrier_session::AnyFight;

use crate::{Findings, Game, sweep};

/// A chase is played out this many times, divided by the number of creatures.
const CHASE_WORK: u64 = 12_000;

/// A copy of a fight to study. Studying it writes nothing, and doesn't hold up the game.
pub struct Study {
    pub(crate) fight: Box<dyn AnyFight>,
    pub(crate) encounter: Arc<Encounter>,
    pub(crate) host: Host,
    loose: bool,
}

impl Study {
    /// Copies a game's fight. If a question is open, the copy is from before that command.
    pub fn of(game: &Game, host: Host) -> Self {
        Self::new(game.fight().fork(), Arc::clone(game.encounter()), host)
    }

    pub(crate) fn new(fight: Box<dyn AnyFight>, encounter: Arc<Encounter>, host: Host) -> Self {
        Self { fight, encounter, host, loose: false }
    }

    /// Lets scripts abbreviate names, as the prompt does.
    #[must_use]
    pub fn loosely(self) -> Self {
        Self { loose: true, ..self }
    }

    /// Plays `script` down every branch.
    pub fn odds(
        &self,
        script: &Arc<SourceText>,
        exactness: Exactness<'_>,
    ) -> Result<Odds, InputError> {
        let script = self.read(script)?;
        let (odds, seconds) =
            self.host.timed(|| self.fight.odds(self.text(&script), exactness, self.host));
        Ok(self.with_caveats(Odds { seconds, ..odds? }))
    }

    /// Plays whole fights, by repeating `script` or else by the built-in tactics.
    pub fn simulate(
        &self,
        script: Option<&Arc<SourceText>>,
        trials: Trials<'_>,
    ) -> Result<Odds, InputError> {
        self.refuse_if_over()?;
        let script = script.map(|script| self.read(script)).transpose()?;
        let script = script.as_deref().map(|script| self.text(script));
        let (odds, seconds) = self.host.timed(|| self.fight.simulate(script, trials, self.host));
        Ok(self.with_caveats(Odds { seconds, ..odds? }))
    }

    /// Simulates once for each value in `vary`, as `Pikes.count=3..12` or `out_at=reach,exceed`.
    pub fn sweep(
        &self,
        vary: &str,
        script: Option<&Arc<SourceText>>,
        trials: Trials<'_>,
    ) -> Result<Findings, InputError> {
        sweep::sweep(self, vary, script, trials)
    }

    /// Counts the values in `vary`, so that a progress bar can know its length.
    pub fn sweep_length(&self, vary: &str) -> Result<usize, InputError> {
        Ok(sweep::Vary::parse(self, vary)?.values.len())
    }

    /// Estimates the chances in each of `chases`. The seed is fixed, so they change only when the
    /// fight does.
    pub fn chase_odds(
        &self,
        chases: &[Chase],
        progress: Progress<'_>,
    ) -> Result<Vec<ChaseOdds>, InputError> {
        let creatures = self.fight.creature_count().max(1) as u64;
        let count = (CHASE_WORK / creatures).clamp(100, 1_000);
        self.fight.chase_odds(chases, Trials { progress, ..Trials::new(count, Some(0)) }, self.host)
    }

    /// Returns the legal plans of `who` against every foe, best first.
    pub fn advise(&self, who: &str, weighing: Weighing<'_>) -> Result<Advice, InputError> {
        let (advice, seconds) = self.host.timed(|| self.fight.advise(who, weighing, self.host));
        Ok(Advice { seconds, not_applied: self.fight.not_applied(), ..advice? })
    }

    /// Returns the legal plans of `who`, ranked by the side's chance of winning. It is slower than
    /// `advise`.
    pub fn advise_ahead(&self, who: &str, weighing: Weighing<'_>) -> Result<Advice, InputError> {
        let advice = self.advise(who, weighing)?;
        let exact = advice.seconds;
        let (advice, seconds) =
            self.host.timed(|| self.fight.look_ahead(advice, weighing.progress, self.host));
        Ok(Advice { seconds: exact + seconds, ..advice? })
    }

    /// Returns the plans of `who` for one target, or those that need none: the legal ones best
    /// first, then the refused ones with their reasons. [`Weighing`] tells how a page gets them in
    /// two steps.
    pub fn choices(
        &self,
        who: &str,
        target: Option<&str>,
        weighing: Weighing<'_>,
    ) -> Result<Advice, InputError> {
        let (advice, seconds) =
            self.host.timed(|| self.fight.choices(who, target, weighing, self.host));
        Ok(Advice { seconds, not_applied: self.fight.not_applied(), ..advice? })
    }

    /// Fixes the seed, so that several simulations differ only in what is varied.
    pub(crate) fn on_the_same_dice<'a>(&self, trials: Trials<'a>) -> Trials<'a> {
        Trials { seed: Some(trials.seed.unwrap_or_else(self.host.fresh_seed)), ..trials }
    }

    pub(crate) fn refuse_if_over(&self) -> Result<(), InputError> {
        let over = || {
            InputError::new(
                "this fight is over, so there is nothing left to win; undo the end of the fight first",
            )
        };
        (!self.fight.is_over()).then_some(()).ok_or_else(over)
    }

    fn with_caveats(&self, mut odds: Odds) -> Odds {
        odds.not_applied = self.fight.not_applied();
        odds.notes.extend(Unapplied::sentence(&odds.not_applied));
        odds
    }

    fn read(&self, script: &Arc<SourceText>) -> Result<Vec<Instruction>, InputError> {
        read_script(script, &self.fight.question_words()).collect()
    }

    fn text<'a>(&'a self, instructions: &'a [Instruction]) -> ScriptText<'a> {
        ScriptText { instructions, catalogue: &self.encounter.catalogue, loose: self.loose }
    }
}
