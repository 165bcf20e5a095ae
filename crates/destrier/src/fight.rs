use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use destrier_engine::text::fold;
use destrier_engine::view::due;
use destrier_engine::{Point, SourceText};
use destrier_files::NATIVE;
use destrier_notation::Instruction;
use destrier_referee::{Exactness, Game, Study, Trials, Weighing};
use destrier_session::Asking;
use destrier_session::{RunOptions, ScriptRun};

use crate::{Creature, Error, Ground, Odds, Place, Plan, Question, Reach, Rule, Step, Way};

/// A fight being refereed. [`Setup`](crate::Setup) opens one.
pub struct Fight {
    game: Game,
    options: RunOptions,
}

impl Fight {
    pub(crate) fn new(game: Game, asking: Asking) -> Self {
        Self { game, options: RunOptions { asking, ..RunOptions::default() } }
    }

    /// Plays a command, or a script of them with their answers, and returns the steps that
    /// finished.
    ///
    /// If it stops at a [`question`](Self::question), the rest of the script isn't played. A
    /// command that fails changes nothing, and [`Error::steps`] returns those before it, which are
    /// kept. The `export` command is refused, so that no script can write a file; use
    /// [`export`](Self::export).
    pub fn command(&mut self, script: &str) -> Result<Vec<Step>, Error> {
        let ScriptRun { steps, error, .. } = self.game.run(&source(script)?, self.options);
        let steps = steps.iter().map(Step::new).collect();
        match error {
            Some(error) => Err(Error::after(steps, error)),
            None => Ok(steps),
        }
    }

    /// Plays a plan as one step, as its odds assume. An action that the earlier rolls have made
    /// pointless or impossible is left out, with a warning.
    pub fn play(&mut self, plan: &Plan) -> Result<Vec<Step>, Error> {
        self.obey(plan.commands.join("; "))
    }

    /// The question that a command is waiting at. Until it has all its answers, the fight is as it
    /// was before that command.
    pub fn question(&self) -> Option<Question> {
        self.game.open().map(|open| Question::new(&open.pending))
    }

    /// Answers the open question, as with `2 successes 1 bane`, `7 1 9 10` or `mount`. Gives the
    /// step once that finishes it.
    pub fn answer(&mut self, answer: &str) -> Result<Vec<Step>, Error> {
        self.obey(format!("answer {answer}"))
    }

    /// Rolls the open question, or takes its default.
    pub fn roll(&mut self) -> Result<Vec<Step>, Error> {
        self.command("roll")
    }

    /// The round, counted from 1.
    pub fn round(&self) -> u32 {
        self.game.round()
    }

    /// Everyone in the fight, mounts first.
    pub fn creatures(&self) -> Vec<Creature> {
        let (fight, state) = (self.game.fight(), self.game.fight().state());
        fight.cards().into_iter().map(|card| Creature::new(card, &state, fight.book())).collect()
    }

    /// The creature of this name, in any letter case.
    pub fn creature(&self, name: &str) -> Option<Creature> {
        let name = fold(name);
        self.creatures().into_iter().find(|creature| fold(&creature.name) == name)
    }

    /// The named zones, the numbered ones that matter, or each point of a plane where someone stands.
    pub fn places(&self) -> Vec<Place> {
        self.game.fight().map().places.into_iter().map(Place::new).collect()
    }

    /// Returns the terrain of a plane, with later pieces on top of earlier ones. A map of zones has
    /// none.
    pub fn ground(&self) -> Vec<Ground> {
        self.game.fight().map().ground.into_iter().map(Ground::new).collect()
    }

    /// Returns where `who` can get to in the rest of its turn, or in its next if that has yet to
    /// begin.
    pub fn reach(&self, who: &str) -> Result<Reach, Error> {
        self.game.fight().reach_of(who).map(Reach::new).map_err(Error::new)
    }

    /// Returns how `who` would move to a point of a plane, or `None` on a map of zones.
    pub fn way(&self, who: &str, (x, y): (i32, i32)) -> Result<Option<Way>, Error> {
        Ok(self.game.fight().way_of(who, Point::new(x, y)).map_err(Error::new)?.map(Way::new))
    }

    /// Returns the creature whose turn began last in this round. That turn ends when another
    /// begins.
    pub fn acting(&self) -> Option<String> {
        self.game.fight().cards().into_iter().find(|card| card.acting).map(|card| card.name)
    }

    /// Returns those who may take the next turn: by initiative once that is rolled, and until then
    /// all who have yet to act. When the list is empty, it is time for the command `next`.
    pub fn due(&self) -> Vec<String> {
        let (cards, order) = (self.game.fight().cards(), self.game.fight().ranks());
        due(&cards, &order).into_iter().map(|card| card.name.clone()).collect()
    }

    /// Returns the plans that the rules allow `who` now, best first. If there are none, the error
    /// says why.
    pub fn plans(&self, who: &str) -> Result<Vec<Plan>, Error> {
        let advice = self.study().advise(who, Weighing::FULL).map_err(Error::new)?;
        Ok(advice.plans.into_iter().map(Plan::new).collect())
    }

    /// Returns the legal plans of `who`, ranked by the side's chance of winning the fight. It takes
    /// up to a few seconds.
    pub fn advise(&self, who: &str) -> Result<Vec<Plan>, Error> {
        let advice = self.study().advise_ahead(who, Weighing::FULL).map_err(Error::new)?;
        Ok(advice.plans.into_iter().map(Plan::new).collect())
    }

    /// Returns the owner's name and the trait's name, for each trait that has no effect on this
    /// fight or its odds. The owner is a creature or a weapon.
    pub fn not_applied(&self) -> Vec<(String, String)> {
        self.game.fight().not_applied().into_iter().map(|idle| (idle.owner, idle.name)).collect()
    }

    /// Every rule of this fight's ruleset.
    pub fn rules(&self) -> Vec<Rule> {
        let rules = self.game.fight().book().rules();
        rules
            .map(|rule| Rule { name: rule.name, source: rule.source.word(), text: rule.text })
            .collect()
    }

    /// The rule of this name, such as `charge.bonus`.
    pub fn rule(&self, name: &str) -> Option<Rule> {
        self.rules().into_iter().find(|rule| rule.name == fold(name))
    }

    /// The odds of a command or a script, without playing it.
    pub fn odds(&self, script: &str) -> Result<Odds, Error> {
        self.exact_odds(script, Exactness::DEFAULT)
    }

    /// The odds of a whole fight in which `round` is played until at most one side is left.
    pub fn odds_to_the_end(&self, round: &str) -> Result<Odds, Error> {
        self.exact_odds(round, Exactness { repeat: true, ..Exactness::DEFAULT })
    }

    /// Plays the rest of the fight `trials` times by the built-in tactics, on every core.
    pub fn simulate(&self, trials: u64) -> Result<Odds, Error> {
        self.simulate_while(trials, |_| true)
    }

    /// Does the same as [`simulate`](Self::simulate), but ends early once `go_on` returns `false`.
    /// That is called every few milliseconds, from any thread, with the number of fights so far.
    pub fn simulate_while(
        &self,
        trials: u64,
        go_on: impl Fn(u64) -> bool + Sync,
    ) -> Result<Odds, Error> {
        let played = AtomicU64::new(0);
        let progress = &|more| go_on(played.fetch_add(more, Relaxed) + more);
        let odds = self
            .study()
            .simulate(None, Trials { progress, ..Trials::new(trials, Some(self.game.seed())) });
        Ok(Odds::new(odds.map_err(Error::new)?, &self.game.encounter().catalogue))
    }

    /// The whole fight as a saved file holds it, with its history and any open question, for
    /// [`Setup::resume`](crate::Setup::resume).
    pub fn to_bytes(&self) -> Vec<u8> {
        self.game.bytes_with_picture()
    }

    /// Returns the file that the fight is saved in. If another program replaces that file, the next
    /// step saves the whole fight beside it, and this path changes.
    pub fn saved_in(&self) -> Option<&Path> {
        self.game.path()
    }

    /// Everyone as they now are, as the next fight's encounter in TOML.
    pub fn export(&self) -> String {
        self.game.export()
    }

    /// Returns the document that `destrier run --json` prints, with every step that hasn't been
    /// undone.
    pub fn to_json(&self) -> String {
        self.game
            .document(&ScriptRun {
                steps: self.game.accounts().cloned().collect(),
                ..ScriptRun::default()
            })
            .to_string()
    }

    fn obey(&mut self, command: String) -> Result<Vec<Step>, Error> {
        let finished = self.game.obey(&Instruction::new(command), self.options);
        Ok(finished.map_err(Error::new)?.iter().map(Step::new).collect())
    }

    fn study(&self) -> Study {
        Study::of(&self.game, NATIVE)
    }

    fn exact_odds(&self, script: &str, exactness: Exactness) -> Result<Odds, Error> {
        let odds = self.study().odds(&source(script)?, exactness);
        Ok(Odds::new(odds.map_err(Error::new)?, &self.game.encounter().catalogue))
    }
}

fn source(script: &str) -> Result<Arc<SourceText>, Error> {
    SourceText::decode("script", script.as_bytes()).map_err(Error::new)
}

impl fmt::Debug for Fight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = &self.game.encounter().title;
        f.debug_struct("Fight")
            .field("title", title)
            .field("round", &self.round())
            .finish_non_exhaustive()
    }
}
