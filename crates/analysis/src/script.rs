//! A script read once, to be played many times.

use destrier_encounter::Catalogue;
use destrier_engine::command::{Command, CommandKind};
use destrier_engine::{Id, InputError, Ruleset, Spot};
use destrier_notation::{Instruction, Prepared, parse};
use destrier_session::try_out;

use crate::scripted_answers::ScriptedAnswers;

pub(crate) struct ScriptLine<R: Ruleset> {
    pub command: Command<R>,
    pub answers: Vec<Prepared>,
    /// As it was written, and where, unless nobody wrote it.
    pub text: Option<String>,
    pub spot: Option<Spot>,
}

impl<R: Ruleset> ScriptLine<R> {
    pub fn new(command: Command<R>) -> Self {
        Self { command, answers: Vec::new(), text: None, spot: None }
    }

    /// Why it is refused in `fight`, which only a table with a ledger can say.
    pub fn refusal(&self, fight: &mut R) -> InputError {
        let error = try_out(fight, &self.command, &self.answers).err();
        error
            .unwrap_or_else(|| InputError::new("this is refused on every branch"))
            .at(self.spot.clone())
    }
}

pub struct Script<R: Ruleset> {
    /// As the script begins, with room made for anyone that it adds.
    pub(crate) fight: R,
    pub(crate) lines: Vec<ScriptLine<R>>,
}

impl<R: Ruleset> Script<R> {
    /// With `loose`, the start of a name will do.
    pub fn new(
        fight: &R,
        catalogue: &Catalogue,
        instructions: &[Instruction],
        loose: bool,
    ) -> Result<Self, InputError> {
        if instructions.is_empty() {
            return Err(InputError::new("the script has no command in it"));
        }
        let mut fight = fight.clone();
        let start = fight.roster_mut().mark();
        let mut read = |Instruction { command: text, answers, spot, .. }: &Instruction| {
            let (command, _) = parse(&fight, catalogue, text, loose)?;
            if matches!(command.kind, CommandKind::Tournament(_)) {
                return Err(InputError::new(
                    "a tournament has its own chances; for the odds of one bout, ask those of a joust",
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
            if matches!(
                command.kind,
                CommandKind::Add(..) | CommandKind::Set(..) | CommandKind::Give(..)
            ) {
                // Later lines may use the names that these bring in.
                let _ = try_out(&mut fight, &command, &answers);
            }
            Ok(ScriptLine { command, answers, text: Some(text.clone()), spot: spot.clone() })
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
            self.lines.push(ScriptLine::new(Command::new(CommandKind::Next)));
        }
    }

    /// The riders of its joust, if it has just one.
    pub(crate) fn sole_joust(&self) -> Option<[Id; 2]> {
        let mut jousts = self.lines.iter().filter_map(|line| match line.command.kind {
            CommandKind::Joust(joust) => Some(joust.riders),
            _ => None,
        });
        jousts.next().filter(|_| jousts.next().is_none())
    }

    /// The creature that does all that is done in it, if there is just one.
    pub(crate) fn sole_actor(&self) -> Option<Id> {
        let mut actors = self.lines.iter().filter_map(|line| match line.command.kind {
            CommandKind::Act(who, _) => Some(who),
            _ => None,
        });
        actors.next().filter(|first| actors.all(|actor| actor == *first))
    }
}
