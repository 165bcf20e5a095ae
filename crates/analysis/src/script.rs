//! A script read once, to be played many times.

use std::time::Instant;

use destrier_core::command::{self, Command, Instruction, Order};
use destrier_core::file::Catalogue;
use destrier_core::{AnyFight, Asking, Fault, Id, Played, Prepared, Request, Ruleset};

use crate::standing::Standing;

pub(crate) struct Line<R: Ruleset> {
    pub command: Command<R>,
    pub answers: Vec<Prepared>,
}

pub struct Script<'a, R: Ruleset> {
    /// As the script begins, with room made for anyone that it adds.
    pub(crate) fight: R,
    pub(crate) lines: Vec<Line<R>>,
    /// Each line as it was written.
    written: Vec<&'a Instruction>,
    catalogue: &'a Catalogue,
    loose: bool,
    pub(crate) began: Instant,
}

impl<'a, R: Ruleset> Script<'a, R> {
    pub fn new(
        fight: &R,
        catalogue: &'a Catalogue,
        instructions: &'a [Instruction],
        loose: bool,
    ) -> Result<Self, Fault> {
        let began = Instant::now();
        let mut script = Self {
            fight: fight.clone(),
            lines: Vec::new(),
            written: Vec::new(),
            catalogue,
            loose,
            began,
        };
        let start = script.fight.roster_mut().mark();
        for instruction in instructions {
            script.read(instruction).map_err(|fault| fault.at(instruction.spot.clone()))?;
        }
        script.fight.roster_mut().rollback(start);
        if instructions.is_empty() {
            return Err(Fault::new("the script has no command in it"));
        }
        Ok(script)
    }

    fn read(&mut self, instruction: &'a Instruction) -> Result<(), Fault> {
        let (command, _) =
            command::parse(&self.fight, self.catalogue, &instruction.command, self.loose)?;
        if instruction.answers.len() > Standing::MOST {
            return Err(Fault::new(format!(
                "odds take at most {} answers under a command",
                Standing::MOST
            )));
        }
        let answers = instruction.answers.iter().map(|answer| Prepared::new(&self.fight, answer));
        let answers = answers.collect::<Result<_, _>>()?;
        match command.order {
            // The order of play binds no one, so its many rolls would only multiply the branches.
            Order::Initiative => return Ok(()),
            // Later lines may use the names that these bring in.
            Order::Add(_) | Order::Set(..) => {
                drop(self.fight.play(&request(instruction, self.catalogue, self.loose)))
            }
            _ => {}
        }
        self.lines.push(Line { command, answers });
        self.written.push(instruction);
        Ok(())
    }

    /// Adds the `next` that ends each round of a repeated script.
    pub(crate) fn end_round(&mut self) {
        if self.lines.len() == self.written.len() {
            self.lines.push(Line { command: Command::new(Order::Next), answers: Vec::new() });
        }
    }

    /// The creature that does all that is done in it, if there is just one.
    pub(crate) fn sole_actor(&self) -> Option<Id> {
        let mut actors = self.lines.iter().filter_map(|line| match line.command.order {
            Order::Act(who, _) => Some(who),
            _ => None,
        });
        actors.next().filter(|first| actors.all(|actor| actor == *first))
    }

    pub(crate) fn written(&self) -> &[&'a Instruction] {
        &self.written
    }

    /// Why line `index` is refused in `fight`, which only a table with a ledger can say.
    pub(crate) fn refusal(&self, index: usize, mut fight: R) -> Fault {
        let Some(instruction) = self.written.get(index) else {
            return Fault::new("`next` is refused");
        };
        let fault = match fight.play(&request(instruction, self.catalogue, self.loose)) {
            Err(fault) => fault,
            Ok(Played::Done { .. } | Played::Open(_)) => {
                Fault::new("this is refused on every branch")
            }
        };
        fault.at(instruction.spot.clone())
    }

    /// That line `index` needs a ruling which has no default.
    pub(crate) fn needs_ruling(&self, index: usize, key: &str) -> Fault {
        let fault = Fault::new(format!(
            "this can call for a ruling that has no default; answer it under the command, as `{key}: 5`"
        ));
        Fault { unanswered: true, ..fault }
            .at(self.written.get(index).and_then(|instruction| instruction.spot.clone()))
    }
}

fn request<'a>(instruction: &'a Instruction, catalogue: &'a Catalogue, loose: bool) -> Request<'a> {
    let Instruction { command, answers, .. } = instruction;
    Request { command, answers, catalogue, asking: Asking::default(), loose, seed: 0, depth: 0 }
}
