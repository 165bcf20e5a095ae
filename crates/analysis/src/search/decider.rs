//! The tactics in a real fight, which is played a step and an answer at a time.

use destrier_dice::Stream;
use destrier_engine::command::{Command, CommandKind};
use destrier_engine::{Id, Purpose, Ruleset, Stance, Table, TacticsKind, hiding, play_step, units};
use serde::{Deserialize, Serialize};

use super::playout::{Search, Then};
use super::replay::Replay;
use crate::Host;
use crate::sampled::tactics::{MOST_COMMANDS, Player, Quick, Turns};
use crate::sampled::trial::Trial;

/// How far the program has got with one fighter's turn. Saved fights hold it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct AutoTurn {
    pub who: String,
    /// How many steps the tactics have been asked for.
    pub asked: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_tested_morale: bool,
    /// The rest of a plan, in a fight saved by version 0.1, which played it a command at a time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub planned: Vec<String>,
    /// Whom the quick tactics go on against after the plan, unless the turn is to end there.
    pub foe: Option<String>,
}

/// Makes one decision for the program.
#[derive(Debug, Clone, Copy)]
pub struct Decider {
    pub tactics: TacticsKind,
    /// The seed of the fights that the search plays out, and of its choice among equal foes.
    pub seed: u64,
    pub host: Host,
}

impl Decider {
    /// The commands of the next step of `turn`, until that is over.
    pub fn next_step<R: Ruleset>(self, fight: &R, turn: &mut AutoTurn) -> Option<Vec<Command<R>>> {
        turn.asked += 1;
        let who = fight
            .roster()
            .find_on_the_field(&turn.who)
            .ok()
            .filter(|_| turn.asked <= 2 * MOST_COMMANDS)?;
        let has_foes = |fight: &R| {
            fight.roster().ids().any(|id| fight.roster().are_foes(who, id) && !fight.is_out(id))
        };
        let (whole, fight) = (fight, &*hiding::as_known_to(fight, who, None));
        // Someone who knows of no foe lets the turn go by, so that the hidden ones are due.
        if !has_foes(fight) && has_foes(whole) && !fight.is_out(who) && !fight.has_had_turn(who) {
            return Some(vec![Command::new(CommandKind::Act(who, R::pass()))]);
        }
        let is_wavering =
            || !fight.is_out(who) && units::is_test_due(fight, &fight.roster().with_unit(who));
        if turn.asked == 1 && !turn.has_tested_morale && is_wavering() {
            // The turn is planned once the unit knows whether it stands.
            (turn.asked, turn.has_tested_morale) = (0, true);
            return Some(vec![Command::new(CommandKind::Morale(who))]);
        }
        if turn.asked == 1 {
            let (plan, then) = self.plan(fight, who)?;
            if let Then::Against(foe) = then {
                turn.foe = Some(fight.name(foe).to_owned());
            }
            if !plan.is_empty() {
                return Some(plan);
            }
        }
        let (mut trial, mut turns) = self.start(fight);
        turns.foes[who.index()] = turn.foe.as_ref().and_then(|foe| fight.roster().find(foe).ok());
        let focus = turns.focus(&mut trial, who, 1)?;
        let deed = match turn.foe.as_ref().and_then(|_| fight.tactic(who, focus)) {
            Some(deed) if R::purpose(&deed) != Purpose::Pass => deed,
            Some(pass) => deed_after_opening(&mut trial, &mut turns, who).unwrap_or(pass),
            // Even an empty turn is taken, so that the next fighter is due.
            None => (!fight.has_had_turn(who)).then(R::pass)?,
        };
        Some(vec![Command::new(CommandKind::Act(who, deed))])
    }

    /// What `who` does before the quick tactics take over, and against whom they go on.
    fn plan<R: Ruleset>(self, fight: &R, who: Id) -> Option<(Vec<Command<R>>, Then)> {
        let (mut trial, mut turns) = self.start(fight);
        let focus = turns.focus(&mut trial, who, 0)?;
        if self.tactics == TacticsKind::Quick || focus.stance == Stance::Flee {
            return Some((Vec::new(), Then::Against(focus.foe)));
        }
        let course = Search::new(fight, who, self.seed, self.host)?.best_course(&turns, focus);
        Some((course.commands, course.then))
    }

    fn start<R: Ruleset>(self, fight: &R) -> (Trial<'_, R>, Turns) {
        let (mut trial, mut turns) = (Trial::new(fight, true), Turns::new(fight));
        trial.table.dice = Stream::new(self.seed, 0, "foe");
        turns.foes.resize(fight.roster().size(), None);
        (trial, turns)
    }

    /// The answer to the choice at which `table` stops `commands`.
    pub fn next_answer<R: Ruleset>(
        self,
        fight: &R,
        commands: &[Command<R>],
        table: &mut impl Table<R>,
    ) -> Option<String> {
        let mut tape = Vec::new();
        let mut replay = Replay::new(table, &mut tape, false);
        let mut at_the_fork = fight.clone();
        play_step(&mut at_the_fork, &mut replay, commands).err()?;
        let fork = replay.fork?;
        if self.tactics == TacticsKind::Quick {
            return Some(fork.ask.topic.spelled(fork.usual));
        }
        let fight = &hiding::without(fight, &hiding::hidden_from(&at_the_fork, fork.ask.who, None));
        let search = Search::new(fight, fork.ask.who, self.seed, self.host);
        let picks = search.map_or(fork.usual, |search| search.best_answer(commands, &tape, fork));
        Some(fork.ask.topic.spelled(picks))
    }
}

/// The quick tactics begin a turn with a pass where they need to see what its start brings, such as
/// a trait wearing off. In a real fight that would be an empty step, so this looks on a copy, and
/// gives the deed that can begin the turn in its place.
fn deed_after_opening<R: Ruleset>(
    trial: &mut Trial<'_, R>,
    turns: &mut Turns,
    who: Id,
) -> Option<R::Action> {
    Quick.act(trial, who, &R::pass()).ok()?;
    let focus = turns.focus(trial, who, 1)?;
    let deed = trial.fight.tactic(who, focus)?;
    trial.restart();
    Quick.act(trial, who, &deed).is_ok().then_some(deed)
}
