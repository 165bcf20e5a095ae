//! A fight of any ruleset that can be studied as well as played.

use destrier_analysis::{
    Advice, Champions, Exactness, Host, Odds, Progress, Script, Trials, Weighing,
};
use destrier_encounter::Catalogue;
use destrier_engine::forms::Values;
use destrier_engine::tournament::{self, Bracket, Terms};
use destrier_engine::{InputError, Ruleset, TacticsKind};
use destrier_notation::Instruction;
use destrier_session::{AnyFight, AutoTurn, Pilot, Request, Session};

/// A fight being played.
pub type Game = Session<dyn Engine>;

type Studied<T> = Result<T, InputError>;

/// Use it through [`Study`](crate::Study).
pub trait Engine: AnyFight {
    fn fork(&self) -> Box<dyn Engine>;

    /// Every option, as it now is.
    fn options(&self) -> Values;

    fn bracket(&self) -> Option<Bracket>;

    /// Everyone who is on a mount, with why he can't joust if he can't.
    fn hopefuls(&self) -> Vec<(String, Option<String>)>;

    fn champions(&self, terms: Terms, how: Trials, host: Host) -> Studied<Champions>;
    fn odds(&self, setting: Setting, script: &[Instruction], how: Exactness) -> Studied<Odds>;
    fn simulate(
        &self,
        setting: Setting,
        script: Option<&[Instruction]>,
        how: Trials,
    ) -> Studied<Odds>;
    fn advise(&self, who: &str, how: Weighing, host: Host) -> Studied<Advice>;
    fn look_ahead(
        &self,
        advice: Advice,
        seed: u64,
        progress: Progress,
        host: Host,
    ) -> Studied<Advice>;
    fn next_command(
        &self,
        turn: &mut AutoTurn,
        how: (TacticsKind, u64),
        host: Host,
    ) -> Option<String>;
    fn next_answer(&self, request: &Request, how: (TacticsKind, u64), host: Host)
    -> Option<String>;
    fn choices(
        &self,
        who: &str,
        target: Option<&str>,
        how: Weighing,
        host: Host,
    ) -> Studied<Advice>;
}

/// What a study of a script needs besides the fight.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub catalogue: &'a Catalogue,
    pub loose: bool,
    pub host: Host,
}

impl<R: Ruleset> Engine for R {
    fn fork(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn options(&self) -> Values {
        let set = self.option_set(self.roster().scene.options).clone();
        set.into_iter().chain(self.changed_options()).collect()
    }

    fn bracket(&self) -> Option<Bracket> {
        Some(Bracket::of(self, self.roster().tournament()?))
    }

    fn hopefuls(&self) -> Vec<(String, Option<String>)> {
        tournament::hopefuls(self)
    }

    fn champions(&self, terms: Terms, how: Trials, host: Host) -> Studied<Champions> {
        destrier_analysis::champions(self, terms, how, host)
    }

    fn odds(&self, setting: Setting, script: &[Instruction], how: Exactness) -> Studied<Odds> {
        let Setting { catalogue, loose, host } = setting;
        Script::new(self, catalogue, script, loose)?.odds(how, host)
    }

    fn simulate(
        &self,
        setting: Setting,
        script: Option<&[Instruction]>,
        how: Trials,
    ) -> Studied<Odds> {
        let Setting { catalogue, loose, host } = setting;
        let Some(script) = script else {
            return destrier_analysis::simulate_tactics(self, how, host);
        };
        Script::new(self, catalogue, script, loose)?.simulate(true, how, host)
    }

    fn advise(&self, who: &str, how: Weighing, host: Host) -> Studied<Advice> {
        destrier_analysis::advise(self, who, how, host)
    }

    fn look_ahead(
        &self,
        advice: Advice,
        seed: u64,
        progress: Progress,
        host: Host,
    ) -> Studied<Advice> {
        destrier_analysis::look_ahead(self, advice, seed, progress, host)
    }

    fn next_command(
        &self,
        turn: &mut AutoTurn,
        (tactics, seed): (TacticsKind, u64),
        host: Host,
    ) -> Option<String> {
        destrier_analysis::next_command(self, turn, tactics, seed, host)
    }

    fn next_answer(
        &self,
        request: &Request,
        (tactics, seed): (TacticsKind, u64),
        host: Host,
    ) -> Option<String> {
        destrier_analysis::next_answer(self, request, tactics, seed, host)
    }

    fn choices(
        &self,
        who: &str,
        target: Option<&str>,
        how: Weighing,
        host: Host,
    ) -> Studied<Advice> {
        destrier_analysis::choices(self, who, target, how, host)
    }
}

/// Plays by the tactics, on the threads of its host.
pub(crate) struct TacticsPilot(pub Host);

impl Pilot<dyn Engine> for TacticsPilot {
    fn command(
        &self,
        fight: &(dyn Engine + 'static),
        turn: &mut AutoTurn,
        tactics: TacticsKind,
        seed: u64,
    ) -> Option<String> {
        fight.next_command(turn, (tactics, seed), self.0)
    }

    fn answer(
        &self,
        fight: &(dyn Engine + 'static),
        request: &Request<'_>,
        tactics: TacticsKind,
        seed: u64,
    ) -> Option<String> {
        fight.next_answer(request, (tactics, seed), self.0)
    }
}
