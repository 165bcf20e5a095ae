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

/// The computer's progress through one fighter's turn. Saved fights hold it.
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
    /// The foe that the quick tactics attack after the plan, or `None` if the turn ends there.
    pub foe: Option<String>,
}

/// The settings for one of the computer's decisions.
#[derive(Debug, Clone, Copy)]
pub struct Decider {
    pub tactics: TacticsKind,
    /// The seed of the fights that the search plays out, and of its choice among equal foes.
    pub seed: u64,
    pub host: Host,
    /// The share of its playouts that the search makes. Tests that play hundreds of fights lower it.
    pub thoroughness: f64,
}

impl Decider {
    pub fn new(tactics: TacticsKind, seed: u64, host: Host) -> Self {
        Self { tactics, seed, host, thoroughness: 1.0 }
    }

    fn search<R: Ruleset>(self, fight: &R, who: Id) -> Option<Search<'_, R>> {
        let search = Search::new(fight, who, self.seed, self.host)?;
        Some(Search { thoroughness: self.thoroughness, ..search })
    }

    /// Returns the commands of the next step of `turn`, or `None` once the turn is over.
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
        // Someone who knows of no foe passes, so that the hidden foes get their turns.
        if !has_foes(fight) && has_foes(whole) && !fight.is_out(who) && !fight.has_had_turn(who) {
            return Some(vec![Command::new(CommandKind::Act(who, R::pass()))]);
        }
        let must_test_morale =
            || !fight.is_out(who) && units::is_test_due(fight, &fight.roster().with_unit(who));
        if turn.asked == 1 && !turn.has_tested_morale && must_test_morale() {
            // The turn is planned after the unit's morale test.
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
        let (mut trial, mut turns) = self.start(fight, who);
        turns.foes[who.index()] = turn.foe.as_ref().and_then(|foe| fight.roster().find(foe).ok());
        let focus = turns.focus(&mut trial, who, 1)?;
        let action = match turn.foe.as_ref().and_then(|_| fight.tactic(who, focus)) {
            Some(action) if R::purpose(&action) != Purpose::Pass => action,
            Some(pass) => action_after_opening_pass(&mut trial, &mut turns, who).unwrap_or(pass),
            // Even an empty turn is taken, so that the next fighter can act.
            None => (!fight.has_had_turn(who)).then(R::pass)?,
        };
        Some(vec![Command::new(CommandKind::Act(who, action))])
    }

    /// Returns what `who` does before the quick tactics take over, and whom they then attack.
    fn plan<R: Ruleset>(self, fight: &R, who: Id) -> Option<(Vec<Command<R>>, Then)> {
        let (mut trial, mut turns) = self.start(fight, who);
        let focus = turns.focus(&mut trial, who, 0)?;
        if self.tactics == TacticsKind::Quick || focus.stance == Stance::Flee {
            return Some((Vec::new(), Then::Against(focus.foe)));
        }
        let course = self.search(fight, who)?.best_course(&turns, focus);
        Some((course.commands, course.then))
    }

    fn start<R: Ruleset>(self, fight: &R, who: Id) -> (Trial<'_, R>, Turns) {
        let (mut trial, mut turns) = (Trial::new(fight, true), Turns::of(fight, &[who]));
        trial.table.dice = Stream::new(self.seed, 0, "foe");
        turns.foes.resize(fight.roster().size(), None);
        (trial, turns)
    }

    /// Returns the answer to the choice at which `table` stops `commands`.
    pub fn next_answer<R: Ruleset>(
        self,
        fight: &R,
        commands: &[Command<R>],
        table: &mut impl Table<R>,
    ) -> Option<String> {
        let mut tape = Vec::new();
        let mut replay = Replay::new(table, &mut tape, false);
        let mut at_the_choice = fight.clone();
        play_step(&mut at_the_choice, &mut replay, commands).err()?;
        let choice = replay.choice?;
        if self.tactics == TacticsKind::Quick {
            return Some(choice.ask.topic.spelled(choice.default));
        }
        let fight =
            &hiding::without(fight, &hiding::hidden_from(&at_the_choice, choice.ask.who, None));
        let search = self.search(fight, choice.ask.who);
        let picks =
            search.map_or(choice.default, |search| search.best_answer(commands, &tape, choice));
        Some(choice.ask.topic.spelled(picks))
    }
}

/// Returns the action that the quick tactics would take after an opening pass. They pass to see
/// what the start of a turn brings, such as a trait wearing off. In a real fight that would be an
/// empty step, so this plays the pass on a copy.
fn action_after_opening_pass<R: Ruleset>(
    trial: &mut Trial<'_, R>,
    turns: &mut Turns,
    who: Id,
) -> Option<R::Action> {
    Quick.act(trial, who, &R::pass()).ok()?;
    let focus = turns.focus(trial, who, 1)?;
    let action = trial.fight.tactic(who, focus)?;
    trial.restart();
    Quick.act(trial, who, &action).is_ok().then_some(action)
}
