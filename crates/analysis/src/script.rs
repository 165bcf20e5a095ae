//! A script read once, to be played many times.

use std::slice;

use destrier_encounter::Catalogue;
use destrier_engine::command::{Command, CommandKind};
use destrier_engine::{Id, InputError, Ledger, Ruleset, Spot, Stop, play_step};
use destrier_notation::{Instruction, Prepared, commands_in, parse};

use crate::sampled::Sampler;
use crate::scripted_answers::ScriptedAnswers;
use crate::search::Replay;

pub(crate) struct ScriptLine<R: Ruleset> {
    /// The commands of one step.
    pub commands: Vec<Command<R>>,
    pub answers: Vec<Prepared>,
    /// The line's text and its place in the script. A generated line has neither.
    pub text: Option<String>,
    pub spot: Option<Spot>,
}

impl<R: Ruleset> ScriptLine<R> {
    pub fn new(commands: Vec<Command<R>>) -> Self {
        Self { commands, answers: Vec::new(), text: None, spot: None }
    }

    /// Plays every command with arbitrary dice, to learn whether and why one is refused. The fight
    /// changes only if they all finish.
    pub fn try_out(&self, fight: &mut R) -> Result<(), InputError> {
        let (mut sampler, mut tape) = (Sampler::new(false), Vec::new());
        sampler.scripted.begin(&self.answers);
        let mut table = Replay::new(&mut sampler, &mut tape, false);
        table.ledger = Some(Ledger::default());
        let before = fight.roster_mut().mark();
        let played = self
            .commands
            .iter()
            .try_for_each(|command| play_step(fight, &mut table, slice::from_ref(command)));
        let ledger = table.ledger.unwrap_or_default();
        match played.inspect_err(|_| fight.roster_mut().rollback(before)) {
            Err(Stop::Refused) => {
                Err(sampler.scripted.forbidden.map_or_else(|| ledger.into_error(), |error| *error))
            }
            Ok(()) | Err(Stop::Unanswered) => Ok(()),
        }
    }

    /// Returns the reason why this line is refused in `fight`.
    pub fn refusal(&self, fight: &mut R) -> InputError {
        let unexplained = || InputError::new("the rules refuse this, however the dice fall");
        self.try_out(fight).err().unwrap_or_else(unexplained).at(self.spot.clone())
    }
}

/// A script whose commands have yet to be read.
#[derive(Clone, Copy)]
pub struct ScriptText<'a> {
    pub instructions: &'a [Instruction],
    pub catalogue: &'a Catalogue,
    /// Whether names may be abbreviated.
    pub loose: bool,
}

pub struct Script<R: Ruleset> {
    /// The fight at the start of the script, with slots for any creatures that the script adds.
    pub(crate) fight: R,
    pub(crate) lines: Vec<ScriptLine<R>>,
}

impl<R: Ruleset> Script<R> {
    pub fn new(fight: &R, text: ScriptText<'_>) -> Result<Self, InputError> {
        let ScriptText { instructions, catalogue, loose } = text;
        if instructions.is_empty() {
            return Err(InputError::new("the script has no command in it"));
        }
        let mut fight = fight.clone();
        let start = fight.roster_mut().mark();
        let mut read = |Instruction { command: text, answers, spot, .. }: &Instruction| {
            let parts = commands_in(&fight, text, loose).into_iter();
            let commands = parts.map(|part| Ok(parse(&fight, catalogue, part, loose)?.0));
            let commands = commands.collect::<Result<Vec<_>, InputError>>()?;
            if commands.iter().any(|command| matches!(command.kind, CommandKind::Tournament(_))) {
                return Err(InputError::new(
                    "odds can't be worked out for a tournament this way; for one bout, ask for the odds of a joust",
                ));
            }
            let most = ScriptedAnswers::MOST;
            if answers.len() > most {
                return Err(InputError::new(format!(
                    "odds take at most {most} answers under a command"
                )));
            }
            let answers = answers.iter().map(|answer| Prepared::new(&fight, answer));
            let answers = answers.collect::<Result<Vec<_>, _>>()?;
            let line =
                ScriptLine { commands, answers, text: Some(text.clone()), spot: spot.clone() };
            if line.commands.iter().any(destrier_notation::reinforce::is_reinforcement) {
                let why = "`reinforce` copies a fighter where he stands, so it has no odds; play it first, or use `add`";
                return Err(InputError::new(why));
            }
            let brings_names = |command: &Command<R>| {
                matches!(
                    command.kind,
                    CommandKind::Add(..) | CommandKind::Set(..) | CommandKind::Give(..)
                )
            };
            if line.commands.iter().any(brings_names) {
                // Later lines may use the names that these bring in.
                let _ = line.try_out(&mut fight);
            }
            Ok(line)
        };
        let lines =
            instructions.iter().map(|line| read(line).map_err(|error| error.at(line.spot.clone())));
        let lines = lines.collect::<Result<_, _>>()?;
        fight.roster_mut().rollback(start);
        Ok(Self { fight, lines })
    }

    /// Adds the `next` that ends each round of a repeated script.
    pub(crate) fn end_round(&mut self) {
        if self.lines.last().is_some_and(|line| line.text.is_some()) {
            self.lines.push(ScriptLine::new(vec![Command::new(CommandKind::Next)]));
        }
    }

    fn commands(&self) -> impl Iterator<Item = &Command<R>> {
        self.lines.iter().flat_map(|line| &line.commands)
    }

    /// Returns the riders of the script's joust, if it has exactly one.
    pub(crate) fn sole_joust(&self) -> Option<[Id; 2]> {
        let mut jousts = self.commands().filter_map(|command| match command.kind {
            CommandKind::Joust(joust) => Some(joust.riders),
            _ => None,
        });
        jousts.next().filter(|_| jousts.next().is_none())
    }

    /// Returns the creature that takes every action in the script, if there is only one.
    pub(crate) fn sole_actor(&self) -> Option<Id> {
        let mut actors = self.commands().filter_map(|command| match command.kind {
            CommandKind::Act(who, _) => Some(who),
            _ => None,
        });
        actors.next().filter(|first| actors.all(|actor| actor == *first))
    }
}
