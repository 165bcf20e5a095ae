//! Commands: what each verb takes, and a command that is ready to play.

mod args;
mod movement;
mod option;
mod rest;
mod set;
mod usage;

pub use args::{Arg, Args, Call};
pub use movement::Move;
pub use option::{OptionSets, options_set, put_options, why_fixed};
pub use rest::RestLength;
pub(crate) use rest::rest;
pub use set::Edit;
pub use usage::{List, Need, Param, Takes, Usage};

use serde_json::Value;

use crate::events::Event;
use crate::forms::{Key, Kind, Values};
use crate::text::listed;
use crate::tournament::{Tournament, TournamentCommand};
use crate::traits::{self, Gift};
use crate::units::{self, Unit};
use crate::{
    Attempt, Creature, GM, Id, Initiative, InputError, Joust, Order, Purpose, Recruit, Rules,
    Ruleset, Side, Table, TacticsKind, announce_event, enlist, fleeing, hiding, note, reject,
    report,
};

/// One of a ruleset's own commands.
pub struct Verb<R: Rules> {
    pub usage: Usage,
    pub read: ReadAction<R>,
}

/// What a verb means for the creature that it names first, once it has all that it requires.
type ReadAction<R> = fn(&R, Id, &Args) -> Result<<R as Rules>::Action, InputError>;

impl Usage {
    pub const fn means<R: Rules>(self, read: ReadAction<R>) -> Verb<R> {
        Verb { usage: self, read }
    }
}

/// Something that a creature might do with its turn.
#[derive(Debug, Clone)]
pub struct Plan<R: Rules> {
    /// The plan's label, as "Charge with Sabre". It doesn't name the target.
    pub label: String,
    pub commands: Vec<Command<R>>,
}

impl<R: Rules> Plan<R> {
    pub fn new(
        label: impl Into<String>,
        who: Id,
        actions: impl IntoIterator<Item = R::Action>,
    ) -> Self {
        let commands =
            actions.into_iter().map(|action| Command::new(CommandKind::Act(who, action)));
        Self { label: label.into(), commands: commands.collect() }
    }

    pub fn actions(&self) -> impl DoubleEndedIterator<Item = &R::Action> + Clone {
        self.commands.iter().filter_map(|command| match &command.kind {
            CommandKind::Act(_, action) => Some(action),
            _ => None,
        })
    }
}

impl Purpose {
    pub fn of<R: Ruleset>(command: &Command<R>) -> Self {
        match &command.kind {
            CommandKind::Act(_, action) => R::purpose(action),
            _ => Self::Other,
        }
    }

    /// What a plan is for, since its earlier commands only lead up to the last.
    pub fn of_last<R: Ruleset>(commands: &[Command<R>]) -> Self {
        commands.last().map_or(Self::Other, Self::of)
    }
}

/// A command with its names looked up, which can be played any number of times.
#[derive(Debug, Clone)]
pub struct Command<R: Rules> {
    pub forced: bool,
    pub kind: CommandKind<R::Action>,
    /// The catalogue's definitions of the traits that it names, which the fight may not know yet.
    pub definitions: Vec<Values>,
}

impl<A> CommandKind<A> {
    /// The traits that the command would bring into the fight, each with any rank.
    pub fn traits_named(&self) -> Vec<&str> {
        match self {
            Self::Add(_, recruits) => {
                let entries =
                    recruits.iter().flat_map(|one| one.weapons.iter().chain([&one.entry.values]));
                entries.flat_map(traits::names_in).collect()
            }
            Self::Set(_, edit) => edit.traits_named().collect(),
            Self::Give(_, gift) => vec![&gift.name],
            _ => Vec::new(),
        }
    }
}

#[derive(Debug, Clone)]
pub enum CommandKind<A> {
    Act(Id, A),
    Joust(Joust),
    Tournament(TournamentCommand),
    Next,
    Initiative(Initiative),
    EndFight,
    /// The named creature or side rests. With no name, everyone does.
    Rest(Option<String>, RestLength),
    Note(String),
    Set(Id, Box<set::Edit>),
    SetOption(&'static Key, Box<Value>),
    Add(Args, Vec<Recruit>),
    Remove(Id),
    Give(Id, Gift),
    Take(Id, String),
    Order(Box<Order>),
    /// The unit of this fighter tests its morale.
    Morale(Id),
    Auto(Auto),
}

/// Whom `auto` is to play, and how. A session turns it into other commands.
#[derive(Debug, Clone, Copy)]
pub struct Auto {
    pub side: Side,
    /// The one fighter to play, in place of all of that side who may act next.
    pub only: Option<Id>,
    /// The one unit of that side to play.
    pub unit: Option<Unit>,
    pub tactics: TacticsKind,
}

impl<R: Rules> Command<R> {
    pub fn new(kind: CommandKind<R::Action>) -> Self {
        Self { forced: false, kind, definitions: Vec::new() }
    }
}

impl<R: Ruleset> Command<R> {
    /// Plays the command. After an error the fight is half changed, and the caller rolls it back.
    #[inline]
    pub fn play(&self, fight: &mut R, table: &mut impl Table<R>) -> Attempt {
        match &self.kind {
            CommandKind::Act(who, action) => {
                require(fight, table, *who)?;
                R::named_in(action).map_or(Ok(()), |other| require(fight, table, other))?;
                hiding::act(fight, table, *who, action)
            }
            CommandKind::Next => hiding::next_round(fight, table),
            _ => self.play_rare(fight, table),
        }
    }

    /// Plays the less common commands. They are kept out of `play`, which simulation inlines.
    #[cold]
    fn play_rare(&self, fight: &mut R, table: &mut impl Table<R>) -> Attempt {
        traits::define(fight, &self.definitions).map_err(|error| table.fail(error))?;
        match &self.kind {
            CommandKind::Act(..) | CommandKind::Next => self.play(fight, table),
            CommandKind::Joust(joust) => {
                joust.riders.iter().try_for_each(|rider| require(fight, table, *rider))?;
                joust.riders.iter().for_each(|rider| hiding::reveal(fight, table, *rider));
                fight.joust(table, *joust).map(drop)
            }
            CommandKind::Tournament(step) => {
                step.play(fight, table)?;
                // The bracket shows everyone who is entered.
                let riders = fight.roster().tournament().into_iter().flat_map(Tournament::riders);
                let hidden: Vec<_> = riders.filter(|id| fight.roster().is_hidden(*id)).collect();
                hidden.into_iter().for_each(|rider| hiding::reveal(fight, table, rider));
                Ok(())
            }
            CommandKind::SetOption(key, value) => option::set(fight, table, key, value),
            CommandKind::Initiative(how) => {
                how.only.map_or(Ok(()), |only| require_turns(fight, table, only))?;
                fight.roll_initiative(table, *how)
            }
            CommandKind::EndFight => {
                if std::mem::replace(&mut fight.roster_mut().scene.over, true) {
                    reject!(table, "the fight has already ended; `undo` takes that back");
                }
                note!(table, GM, "the fight is over, so anyone may act freely");
                fight.end_fight(table)?;
                fight.roster_mut().age_by_the_fight();
                Ok(())
            }
            CommandKind::Rest(name, length) => rest::named(fight, table, name.as_deref(), *length),
            CommandKind::Auto(_) => {
                reject!(
                    table,
                    "the computer's turns can't be combined with other commands or given exact odds; `simulate` estimates their odds"
                )
            }
            CommandKind::Order(order) => order.give(fight, table),
            CommandKind::Morale(who) => {
                require(fight, table, *who)?;
                units::test_morale(fight, table, *who)
            }
            CommandKind::Note(text) => {
                note!(table, GM, "{text}");
                Ok(())
            }
            CommandKind::Set(who, edit) => {
                if !(edit.key.name == fleeing::FLED && fight.roster().has_fled(*who)) {
                    require(fight, table, *who)?;
                }
                edit.apply(fight, table, *who)
            }
            CommandKind::Add(_, recruits) => {
                let names = || recruits.iter().map(|recruit| recruit.entry.name());
                note!(table, GM, "joining the fight: {}", listed(names(), "and"));
                enlist(fight, table, recruits)?;
                let is_hidden =
                    |name| fight.roster().find(name).is_ok_and(|id| fight.roster().is_hidden(id));
                if !names().any(is_hidden) {
                    report!(table, arrival(recruits));
                }
                Ok(())
            }
            CommandKind::Give(who, gift) => {
                require(fight, table, *who)?;
                traits::give(fight, table, *who, gift)
            }
            CommandKind::Take(who, name) => {
                require(fight, table, *who)?;
                traits::take(fight, table, *who, name)
            }
            CommandKind::Remove(who) => {
                // Whoever fled with him goes on fleeing without him.
                let fled = fight.roster().has_fled(*who).then(|| fleeing::recall(fight, *who));
                require(fight, table, *who)?;
                announce_event!(fight, table, GM, Event::did(*who, "leaves the fight"));
                fight.roster_mut().end_turn_of(*who);
                fight.withdraw(table, *who)?;
                fight.roster_mut().slot_mut(*who).present = false;
                fled.into_iter()
                    .flatten()
                    .try_for_each(|id| fleeing::leave(fight, table, id).map(drop))
            }
        }
    }
}

/// Names the fighters among `recruits`, or the mounts where there is nobody else.
fn arrival(recruits: &[Recruit]) -> Event {
    let has_fighters = recruits.iter().any(|recruit| recruit.kind == Kind::Fighter);
    let named = recruits.iter().filter(|recruit| !has_fighters || recruit.kind == Kind::Fighter);
    let names = listed(named.map(|recruit| recruit.entry.name()), "and");
    Event::proclaimed(format!("the fight is joined by {names}"))
}

#[inline]
fn require<R: Ruleset>(fight: &R, table: &mut impl Table<R>, id: Id) -> Attempt {
    if !fight.roster().is_present(id) {
        let has_gone = if fight.roster().has_fled(id) { "has fled" } else { "has left the fight" };
        reject!(table, "{}", fight.does(id, has_gone));
    }
    Ok(())
}

/// Refuses a mount or a fighter who is out, since neither has a place in the order.
fn require_turns<R: Ruleset>(fight: &R, table: &mut impl Table<R>, id: Id) -> Attempt {
    require(fight, table, id)?;
    let roster = fight.roster();
    if roster.side(id).is_none() {
        reject!(table, "{} is a mount, and rolls no initiative", fight.name(id));
    }
    if roster.state(id).is_out() {
        reject!(table, "{}, and can't roll initiative", fight.does(id, "is out"));
    }
    Ok(())
}
