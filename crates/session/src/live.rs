//! The table of real play: answers come from people, scripts or seeded dice.

use destrier_dice::{Group, Keypad, Pool, Stream};
use destrier_engine::command::Command;
use destrier_engine::report::{Account, Check, Pending};
use destrier_engine::text::{listed, quoted};
use destrier_engine::{
    Answers, Ask, Attempt, Die, GM, InputError, Ledger, LeftOut, Mark, Offered, Picks, Read,
    Ruleset, Seen, Stop, Table, Warning, play_step,
};
use destrier_notation::{Answer, Prepared};

use crate::{Asking, Open, Played, StepRequest};

/// Plays one step as a transaction: the fight changes only if the step finishes.
pub(crate) fn play<R: Ruleset>(
    fight: &mut R,
    request: &StepRequest<'_>,
) -> Result<Played, InputError> {
    let (commands, account, mut table) = read(fight, request)?;
    let mark = fight.roster_mut().mark();
    let step = play_step(fight, &mut table, &commands);
    let played = table.conclude(fight, mark, account, step);
    if !matches!(played, Ok(Played::Done { .. })) {
        fight.roster_mut().rollback(mark);
    }
    played
}

/// Returns a step's commands, its account before it is played, and the table that will answer it.
pub(crate) fn read<R: Ruleset>(
    fight: &R,
    request: &StepRequest<'_>,
) -> Result<(Vec<Command<R>>, Account, LiveTable), InputError> {
    let commands = request.commands.iter().map(|command| command.typed().cloned());
    let commands = commands.collect::<Result<_, _>>()?;
    let titles = request.commands.iter().map(|command| command.title.clone());
    let account = titles.reduce(Account::and).unwrap_or_default();
    let waiting = request.answers.iter().map(|answer| Prepared::new(fight, answer));
    let waiting = waiting.collect::<Result<_, _>>()?;
    let table = LiveTable {
        waiting,
        asking: request.asking,
        dice: (request.seed, request.depth),
        ..LiveTable::default()
    };
    Ok((commands, account, table))
}

#[derive(Default)]
pub(crate) struct LiveTable {
    ledger: Ledger,
    forced: bool,
    asking: Asking,
    /// The fight's seed and the step's depth, which together fix the dice.
    dice: (u64, u64),
    waiting: Vec<Prepared>,
    /// Each question so far with its answer. `conclude` fills in the answers' keys.
    answered: Vec<(Ask, Answer)>,
    /// The question that stopped the command, with the changes to its pool.
    open: Option<(Ask, Pending, String)>,
}

impl LiveTable {
    /// Returns the reason why the rules refuse `command` before its first question.
    fn refusal<R: Ruleset>(fight: &mut R, command: &Command<R>) -> InputError {
        let asking = Asking { everything: true, typed_dice: true };
        let mut table = Self { asking, forced: command.forced, ..Self::default() };
        let before = fight.roster_mut().mark();
        let _ = command.play(fight, &mut table);
        fight.roster_mut().rollback(before);
        table.ledger.into_error()
    }

    fn conclude<R: Ruleset>(
        mut self,
        fight: &R,
        start: Mark,
        account: Account,
        step: Attempt,
    ) -> Result<Played, InputError> {
        if step == Err(Stop::Refused) {
            return Err(self.ledger.into_error());
        }
        let word = |ask: Ask| ask.word(&fight.roster().glossary);
        let key = |ask: Ask| format!("{} {}", quoted(fight.name(ask.who)), word(ask));
        if step.is_ok() {
            for unasked in &self.waiting {
                let asked = listed(self.answered.iter().map(|(ask, _)| key(*ask)), "and");
                let asked = if asked.is_empty() { "nothing".to_owned() } else { asked };
                let error =
                    unasked.error(InputError::new(format!("not asked; the command asked {asked}")));
                if !unasked.answer.has_waited {
                    return Err(error);
                }
                self.ledger.warnings.add(Warning::new(error.message, None));
            }
        }
        let answers = self
            .answered
            .into_iter()
            .map(|(ask, answer)| Answer { key: key(ask), ..answer })
            .collect();
        let account = self.ledger.into_account(fight, start, account);
        let Some((ask, pending, changes)) = self.open else {
            return Ok(Played::Done {
                new_round: account.begins_round(),
                account: account.into(),
                answers,
            });
        };
        let waiting = self.waiting.iter().map(|Prepared { answer, .. }| {
            Answer::new(&answer.key, &answer.text).credited_as(answer)
        });
        Ok(Played::Open(Box::new(Open {
            so_far: account,
            pending: Pending { check: pending.check.asked_as(fight, ask), ..pending },
            answers,
            waiting: waiting.collect(),
            changes,
            also_owed: Vec::new(),
            unasked: Vec::new(),
        })))
    }

    fn take(&mut self, ask: Ask) -> Option<Prepared> {
        let first = self.waiting.iter().position(|given| given.ask.same_key(ask))?;
        Some(self.waiting.remove(first))
    }

    fn wrong(&mut self, error: InputError) -> Stop {
        self.ledger.reject(error);
        Stop::Refused
    }

    fn stop_at(&mut self, ask: Ask, check: Check, detail: impl FnOnce(&mut Pending)) -> Stop {
        let mut menu = self.ledger.menu.take();
        let prompt = menu.as_mut().and_then(|menu| menu.prompt.take());
        let mut pending = Pending {
            kind: ask.topic.kind,
            prompt: prompt.unwrap_or_else(|| ask.topic.prompt.to_owned()),
            menu,
            options: Vec::new(),
            default: None,
            several: matches!(ask.topic.answers, Answers::Wishes(_)),
            chance: None,
            keypad: Keypad::default(),
            check: Check { ledger: self.ledger.take_reasons(), ..check },
        };
        detail(&mut pending);
        self.open = Some((ask, pending, String::new()));
        Stop::Unanswered
    }

    /// Returns the dice for a roll with no typed result, or `None` if the roll must wait for a
    /// person.
    fn dice_for(&self, ask: Ask, given: Option<&Prepared>) -> Option<Stream> {
        let rolls = match given.map(|given| given.result.as_str()) {
            None => !self.asking.typed_dice && !self.asking.everything,
            Some("") => !self.asking.typed_dice,
            Some(result) => result != Answer::HOLD,
        };
        let earlier = self.answered.iter().filter(|(asked, _)| asked.same_key(ask)).count();
        let topic = format!("{} {} {earlier}", ask.who.index(), ask.topic.word);
        rolls.then(|| Stream::new(self.seed_for(given), self.dice.1, &topic))
    }

    fn seed_for(&self, given: Option<&Prepared>) -> u64 {
        given.and_then(|given| given.answer.seed).unwrap_or(self.dice.0)
    }

    fn note_changes(&mut self, given: Option<&Prepared>) {
        if let Some(given) = given.filter(|given| !given.changes.is_empty()) {
            self.ledger.because(GM, format!("changed at the table: {}", given.changes));
        }
    }

    fn hold(
        &mut self,
        ask: Ask,
        check: Check,
        given: Option<Prepared>,
        offer: (Keypad, Option<f64>),
    ) -> Stop {
        let (mut keypad, chance) = offer;
        keypad.changes.extend(self.ledger.declarable.drain(..).map(String::from));
        let stop =
            self.stop_at(ask, check, |pending| (pending.keypad, pending.chance) = (keypad, chance));
        if let (Some((.., changes)), Some(given)) = (&mut self.open, given) {
            *changes = given.changes;
        }
        stop
    }

    fn made(&mut self, ask: Ask, check: Check, given: Option<Prepared>) {
        let source = given.as_ref().map(|given| given.answer.clone()).unwrap_or_default();
        let check = Check { ledger: self.ledger.take_reasons(), by: source.by.clone(), ..check };
        self.ledger.checks.push((ask, check));
        self.ledger.declarable.clear();
        let is_typed = given.as_ref().is_some_and(Prepared::has_result);
        let seed = (!is_typed).then(|| self.seed_for(given.as_ref()));
        let text = match given {
            Some(given) if is_typed => given.answer.text,
            Some(given) if !given.changes.is_empty() => {
                format!("[{}] {}", given.changes, Answer::ROLL)
            }
            _ => Answer::ROLL.to_owned(),
        };
        self.answered.push((ask, Answer { seed, ..Answer::new("", text).credited_as(&source) }));
    }

    fn pick(&mut self, ask: Ask, offered: Offered, default: Picks) -> Attempt<Picks> {
        let all = ask.topic.options();
        let options =
            || (0..all.len()).filter(|option| offered.has(*option)).map(|option| all[option]);
        let spelled = |picks| ask.topic.spelled(picks);
        let given = self.take(ask);
        if given.as_ref().map_or(self.asking.everything, |given| given.result == Answer::HOLD) {
            return Err(self.stop_at(ask, Check::default(), |pending| {
                pending.options = options().map(String::from).collect();
                pending.default = Some(spelled(default));
            }));
        }
        let picks = given.as_ref().and_then(|given| given.picks).unwrap_or(default);
        if let (Some(given), Answers::OneOf(_)) = (&given, ask.topic.answers)
            && picks.iter().any(|pick| !offered.has(pick))
        {
            let message = format!(
                "`{}` isn't an option here; choose {}",
                spelled(picks),
                listed(options(), "or")
            );
            return Err(self.wrong(given.error(InputError::new(message))));
        }
        self.ledger.menu = None;
        // A trait's question comes while a pool is being built, so the reasons so far are kept for
        // that roll.
        if !ask.is_of_a_trait() {
            self.ledger.settle();
        }
        let source = given.as_ref().map(|given| given.answer.clone()).unwrap_or_default();
        let typed = given.filter(|given| given.picks.is_some()).map(|given| given.result);
        let text = typed.unwrap_or_else(|| spelled(picks));
        self.answered.push((ask, Answer::new("", text).credited_as(&source)));
        Ok(picks)
    }
}

impl<R: Ruleset> Table<R> for LiveTable {
    fn roll(&mut self, ask: Ask, mut pool: R::Pool, read: Read<R>) -> Attempt<Seen<R>> {
        let given = self.take(ask);
        let typed = given.as_ref().map_or(Ok(None), |given| given.throw(&mut pool));
        let typed = typed.map_err(|error| self.wrong(error))?;
        self.note_changes(given.as_ref());
        let check = Check::of(&pool);
        // An answer may have changed the pool down to nothing, which leaves nothing to wait for.
        let is_empty = check.hand.iter().all(|group| group.count == 0) && given.is_some();
        let dice =
            self.dice_for(ask, given.as_ref()).or_else(|| is_empty.then(|| Stream::new(0, 0, "")));
        let rolled = || dice.map(|mut dice| pool.throw(&mut dice));
        let Some(throw) = typed.or_else(rolled) else {
            return Err(self.hold(ask, check, given, (pool.keypad(), Some(pool.chance()))));
        };
        if let Some(doubt) = throw.doubt.clone() {
            self.ledger.warnings.add(Warning::new(doubt, [ask.who]));
        }
        let outcome = R::Pool::read(throw.outcome, read);
        self.made(ask, check.thrown(&pool, throw), given);
        Ok(outcome)
    }

    fn die(&mut self, ask: Ask, mut die: Die) -> Attempt<i16> {
        let given = self.take(ask);
        let typed = given.as_ref().map_or(Ok(None), |given| given.face(&mut die));
        let typed = typed.map_err(|error| self.wrong(error))?;
        self.note_changes(given.as_ref());
        let name = format!("d{}", die.sides);
        let mut check = Check {
            words: if die.plus == 0 { name.clone() } else { format!("{name} {:+}", die.plus) },
            hand: vec![Group { die: name.clone(), sides: die.sides.into(), count: 1 }],
            ..Check::default()
        };
        let dice = self.dice_for(ask, given.as_ref());
        let Some(face) = typed.or_else(|| Some(dice?.face(die.sides))) else {
            return Err(self.hold(ask, check, given, (Keypad::default(), None)));
        };
        let total = die.total(face);
        check.fields.insert("roll".to_owned(), total.into());
        check.faces = vec![destrier_dice::Face { die: name, shows: vec![face.to_string()] }];
        check.result = Some(total.to_string());
        self.made(ask, check, given);
        Ok(total)
    }

    fn choose(&mut self, ask: Ask, offered: Offered, default: usize) -> Attempt<usize> {
        let picks = self.pick(ask, offered, Picks::new(&[default as u8]))?;
        Ok(picks.iter().next().unwrap_or(default))
    }

    fn wishes(&mut self, ask: Ask, offered: Offered, default: Picks) -> Attempt<Picks> {
        self.pick(ask, offered, default)
    }

    fn number(&mut self, ask: Ask) -> Attempt<u32> {
        let Some(given) = self.take(ask).filter(Prepared::has_result) else {
            return Err(self.stop_at(ask, Check::default(), |_| ()));
        };
        let number = given.number().map_err(|error| self.wrong(error))?;
        self.ledger.settle();
        self.answered.push((ask, Answer::new("", number.to_string())));
        Ok(number)
    }

    fn declared(&self, ask: Ask) -> Offered {
        let given = self.waiting.iter().find(|given| given.ask.same_key(ask));
        given.map(|given| given.declared).unwrap_or_default()
    }

    fn forced(&self) -> bool {
        self.forced
    }

    fn set_forced(&mut self, forced: bool) {
        self.forced = forced;
    }

    fn leave_out(&mut self, fight: &mut R, command: &Command<R>, why: LeftOut) {
        let why = match why {
            LeftOut::TargetIsOut(target) => format!("{} is out", fight.name(target)),
            LeftOut::Refused => Self::refusal(fight, command).message,
        };
        let heading = destrier_notation::account(fight, command, String::new()).heading;
        self.ledger.warnings.add(Warning::new(format!("“{heading}” was skipped: {why}"), None));
    }

    fn narrate(&mut self, write: impl Fn(&mut Ledger)) {
        write(&mut self.ledger);
    }
}
