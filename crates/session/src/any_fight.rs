//! A fight of any ruleset, for the parts that needn't know which.

use std::any::Any;

use destrier_analysis::{
    self as analysis, Advice, AutoTurn, Champions, ChaseOdds, Decider, Exactness, Host, Odds,
    Progress, Script, ScriptText, Trials, Weighing,
};
use destrier_encounter::Catalogue;
use destrier_engine::command::{Args, Auto, Call, List, Param, Usage};
use destrier_engine::forms::{Kind, Values, id_of};
use destrier_engine::report::Account;
use destrier_engine::tournament::{self, Bracket, Terms};
use destrier_engine::traits::{self, Unapplied};
use destrier_engine::view::{self, Card, Chase, Details, Fact, Field, MovePreview, Rank, Reach};
use destrier_engine::{
    Creature, Id, InputError, Mark, Point, QuestionKind, Rulebook, Ruleset, hiding,
};
use destrier_notation::{self as notation, Answer};

use crate::{Absentee, AnyCommand, FightChanges, Played, StepRequest, live, record};

/// A fight's interface for code that doesn't know its ruleset. One generic implementation serves
/// every ruleset.
pub trait AnyFight: Any + Send + Sync {
    fn book(&self) -> &'static Rulebook;

    /// Returns a copy, to study or to try things on.
    fn fork(&self) -> Box<dyn AnyFight>;

    /// Returns a copy of the fight as it was at `mark`.
    fn fork_at(&self, mark: Mark) -> Box<dyn AnyFight>;

    /// Returns the id, name and side of each hidden creature.
    fn hidden(&self) -> Vec<(Id, String, Option<String>)>;

    /// Returns a copy without these creatures. Everyone else keeps the same id.
    fn without(&self, unknown: &[Id]) -> Box<dyn AnyFight>;

    /// Plays one step. The fight changes only if the step finishes.
    fn play(&mut self, request: &StepRequest<'_>) -> Result<Played, InputError>;

    /// Returns a mark that `rewind` can go back to.
    fn bookmark(&mut self) -> Mark;
    fn rewind(&mut self, mark: Mark);

    /// Returns what changed since `mark`, or the whole fight if there is no mark.
    fn changes(&self, mark: Option<Mark>) -> FightChanges;

    /// Applies recorded changes. After an error the caller must `rewind`.
    fn apply(&mut self, changes: &FightChanges) -> Result<(), InputError>;

    /// Tells whether `line` starts with a creature's name and a verb.
    fn has_actor(&self, line: &str) -> bool;

    /// Splits `line` into its commands, which `;` separates.
    fn commands_in<'a>(&self, line: &'a str, loose: bool) -> Vec<&'a str>;

    /// Reads one command. With `loose`, names may be abbreviated.
    fn read(
        &self,
        catalogue: &Catalogue,
        line: &str,
        loose: bool,
    ) -> Result<AnyCommand, InputError>;

    /// Reads a command from the text fields of a form.
    fn read_form(&self, catalogue: &Catalogue, call: &Call) -> Result<AnyCommand, InputError>;

    /// Returns the names of the side that `auto` plays, and of the unit or fighter that it is
    /// limited to.
    fn names_in(&self, auto: Auto) -> (String, Option<String>, Option<String>);

    /// Returns a creature's side. A mount has the side of whoever is on it.
    fn side_of(&self, name: &str) -> Option<String>;

    fn unit_of(&self, name: &str) -> Option<&str>;

    /// Returns every side that the fight has had, in the order that they joined.
    fn sides(&self) -> Vec<String>;

    /// Returns the only side that is still fighting, if the fight has had several.
    fn victors(&self) -> Option<String>;

    fn is_fighter(&self, name: &str) -> bool;

    /// Returns the `id` key of the fighter with that name.
    fn fighter_id(&self, name: &str) -> Option<&str>;

    /// Returns the creatures that have been removed, or whose arrival was undone.
    fn absentees(&self) -> Vec<Absentee>;

    /// Returns the winner of the last finished tournament.
    fn last_champion(&self) -> Option<String>;

    /// Adds events to a step that was saved without any. The step must have been applied since
    /// `start`.
    fn recall(&self, start: Mark, account: &mut Account);

    /// Returns a mount's rider, or the first of its crew if it has no rider.
    fn rider_of(&self, mount: &str) -> Option<String>;

    /// Returns each mount that someone has left since `mark`, with that person's name.
    fn left_mounts(&self, mark: Mark) -> Vec<(String, String)>;

    /// Returns the creature that `answer` is for, the kind of question, and the pool changes in its
    /// brackets.
    fn read_answer(&self, answer: &Answer) -> Result<(String, QuestionKind, String), InputError>;

    /// Returns the changes that a seated player may make to a pool.
    fn rollers_changes(&self) -> &'static [&'static str];

    /// Returns the label and the commands of each plan, in the ruleset's own order and without
    /// odds.
    fn unweighed_plans(&self, who: &str, target: Option<&str>) -> Vec<(String, Vec<AnyCommand>)>;

    fn usages(&self) -> Vec<Usage>;

    /// Returns every word that can name a question, such as `attack` in `Marta attack`.
    fn question_words(&self) -> Vec<String>;

    /// Prints `call` as a line that reads back the same.
    fn print(&self, call: &Call) -> String;

    /// Returns each completion of `line`, with the byte offset where it starts.
    fn complete(&self, catalogue: &Catalogue, usages: &[Usage], line: &str)
    -> Vec<(usize, String)>;

    /// Returns the names that a parameter accepts in a command about `who`.
    fn names(&self, catalogue: &Catalogue, list: List, who: Option<&str>) -> Vec<String>;

    fn is_over(&self) -> bool;
    /// Counts the fighters and mounts, including those who have fled.
    fn creature_count(&self) -> usize;

    /// Returns the `state` field of the JSON that `run` prints.
    fn state(&self) -> Values;

    fn cards(&self) -> Vec<Card>;
    fn map(&self) -> Field;
    fn reach_of(&self, who: &str) -> Result<Reach, InputError>;
    fn way_of(&self, who: &str, to: Point) -> Result<Option<MovePreview>, InputError>;
    fn ranks(&self) -> Vec<Rank>;

    /// Returns the fighters of a side, or of one of its units, who may take the next turn.
    fn next_to_act_in(&self, side: &str, unit: Option<&str>) -> Vec<&str>;

    /// Returns a chase for each fleeing fighter whose name `are_seen_to` accepts.
    fn chases(&self, are_seen_to: &dyn Fn(&str) -> bool) -> Vec<Chase>;

    /// Describes the distance between two creatures on the map.
    fn gap_between(&self, one: &str, other: &str) -> Option<String>;

    /// Returns the facts that belong to no creature, such as story points.
    fn table_facts(&self) -> Vec<Fact>;

    /// Returns every trait in the fight that has no effect.
    fn not_applied(&self) -> Vec<Unapplied>;

    /// Returns the options that have been changed during play.
    fn options_now(&self) -> Values;

    /// Returns everyone's current state as the entries of a file, with the weapons that they name.
    fn entries(&self) -> Vec<(Kind, Values)>;

    /// Returns the current value of every option.
    fn options(&self) -> Values;

    fn bracket(&self) -> Option<Bracket>;

    /// Returns everyone who is on a mount, with any reason why he can't joust.
    fn possible_entrants(&self) -> Vec<(String, Option<String>)>;

    /// Returns the commands of the computer's next step in `turn`, or `None` once the turn is over.
    fn next_step(&self, turn: &mut AutoTurn, decider: Decider) -> Option<Vec<AnyCommand>>;

    /// Returns the computer's answer to the choice that `request` stops at.
    fn next_answer(&self, request: &StepRequest<'_>, decider: Decider) -> Option<String>;

    // `destrier_analysis` documents the methods below.

    fn odds(&self, script: ScriptText, how: Exactness, host: Host) -> Result<Odds, InputError>;
    fn simulate(
        &self,
        script: Option<ScriptText>,
        how: Trials,
        host: Host,
    ) -> Result<Odds, InputError>;
    fn champions(&self, terms: Terms, how: Trials, host: Host) -> Result<Champions, InputError>;
    fn chase_odds(
        &self,
        chases: &[Chase],
        how: Trials,
        host: Host,
    ) -> Result<Vec<ChaseOdds>, InputError>;
    fn advise(&self, who: &str, how: Weighing, host: Host) -> Result<Advice, InputError>;
    fn choices(
        &self,
        who: &str,
        target: Option<&str>,
        how: Weighing,
        host: Host,
    ) -> Result<Advice, InputError>;
    fn look_ahead(
        &self,
        advice: Advice,
        progress: Progress,
        host: Host,
    ) -> Result<Advice, InputError>;
}

impl<R: Ruleset> AnyFight for R {
    fn book(&self) -> &'static Rulebook {
        R::BOOK
    }

    fn fork(&self) -> Box<dyn AnyFight> {
        Box::new(self.clone())
    }

    fn fork_at(&self, mark: Mark) -> Box<dyn AnyFight> {
        let mut copy = self.clone();
        let roster = copy.roster_mut();
        self.roster().touched(mark).for_each(|(id, old)| *roster.slot_mut(id) = *old);
        roster.scene = mark.scene;
        Box::new(copy)
    }

    fn hidden(&self) -> Vec<(Id, String, Option<String>)> {
        let roster = self.roster();
        let sides = if roster.has_had_hidden() { roster.allegiances() } else { Vec::new() };
        let described = |id: Id| {
            let side = sides[id.index()].map(|side| roster.side_name(side).to_owned());
            (id, self.name(id).to_owned(), side)
        };
        roster.ids().filter(|id| roster.is_hidden(*id)).map(described).collect()
    }

    fn without(&self, unknown: &[Id]) -> Box<dyn AnyFight> {
        Box::new(hiding::without(self, unknown))
    }

    fn play(&mut self, request: &StepRequest<'_>) -> Result<Played, InputError> {
        live::play(self, request)
    }

    fn bookmark(&mut self) -> Mark {
        self.roster_mut().mark()
    }

    fn rewind(&mut self, mark: Mark) {
        self.roster_mut().rollback(mark);
    }

    fn changes(&self, mark: Option<Mark>) -> FightChanges {
        record::changes(self, mark)
    }

    fn apply(&mut self, changes: &FightChanges) -> Result<(), InputError> {
        record::apply(self, changes)
    }

    fn has_actor(&self, line: &str) -> bool {
        notation::has_actor(self, line)
    }

    fn commands_in<'a>(&self, line: &'a str, loose: bool) -> Vec<&'a str> {
        notation::commands_in(self, line, loose)
    }

    fn read(
        &self,
        catalogue: &Catalogue,
        line: &str,
        loose: bool,
    ) -> Result<AnyCommand, InputError> {
        Ok(AnyCommand::new(self, notation::parse(self, catalogue, line, loose)?))
    }

    fn read_form(&self, catalogue: &Catalogue, call: &Call) -> Result<AnyCommand, InputError> {
        Ok(AnyCommand::new(self, notation::read_form(self, catalogue, call)?))
    }

    fn names_in(
        &self,
        Auto { side, only, unit, .. }: Auto,
    ) -> (String, Option<String>, Option<String>) {
        let roster = self.roster();
        let unit = unit.map(|unit| roster.unit_name(unit).to_owned());
        (roster.side_name(side).to_owned(), unit, only.map(|who| self.name(who).to_owned()))
    }

    fn side_of(&self, name: &str) -> Option<String> {
        let roster = self.roster();
        let id = roster.find(name).ok()?;
        let side = roster.side(id).or_else(|| roster.allegiances()[id.index()])?;
        Some(roster.side_name(side).to_owned())
    }

    fn unit_of(&self, name: &str) -> Option<&str> {
        let roster = self.roster();
        Some(roster.unit_name(roster.unit(roster.find(name).ok()?)?))
    }

    fn sides(&self) -> Vec<String> {
        self.roster().known_sides().map(|side| self.roster().side_name(side).to_owned()).collect()
    }

    fn victors(&self) -> Option<String> {
        let roster = self.roster();
        let mut sides =
            roster.ids().filter(|id| !self.is_out(*id)).filter_map(|id| roster.side(id));
        let first = sides.next().filter(|_| roster.known_sides().count() > 1)?;
        sides.all(|side| side == first).then(|| roster.side_name(first).to_owned())
    }

    fn absentees(&self) -> Vec<Absentee> {
        let roster = self.roster();
        let absentee = |id| {
            let side = roster.side(id).map(|side| roster.side_name(side).to_owned());
            let (kind, values) = (roster.sheet(id).kind, &roster.sheet(id).values);
            let fighter_id = id_of(values).filter(|_| kind == Kind::Fighter).map(String::from);
            let (name, was_hidden) = (self.name(id).to_owned(), roster.is_hidden(id));
            Absentee { id, name, kind, side, fighter_id, was_hidden }
        };
        roster.all_ids().filter(|id| !roster.slot(*id).is_on_the_roster()).map(absentee).collect()
    }

    fn last_champion(&self) -> Option<String> {
        Some(self.name(self.roster().last_champion()?).to_owned())
    }

    fn recall(&self, start: Mark, account: &mut Account) {
        destrier_engine::events::recall(self, start, account);
    }

    fn is_fighter(&self, name: &str) -> bool {
        self.roster().find(name).is_ok_and(|id| !self.is_mount(id))
    }

    fn fighter_id(&self, name: &str) -> Option<&str> {
        let fighter = self.roster().find(name).ok().filter(|id| !self.is_mount(*id))?;
        id_of(&self.roster().sheet(fighter).values)
    }

    fn rider_of(&self, mount: &str) -> Option<String> {
        let roster = self.roster();
        let id = roster.find(mount).ok().filter(|id| self.is_mount(*id))?;
        if roster.has_fled(id) {
            let rider = roster.ids_with_fled().find(|one| self.state(*one).carrier() == Some(id));
            return rider.map(|rider| self.name(rider).to_owned());
        }
        let mut pieces = self.field().places.into_iter().flat_map(|place| place.groups).flatten();
        let piece = pieces.find(|piece| piece.name == mount)?;
        piece.rider.or(piece.crew.into_iter().next())
    }

    fn left_mounts(&self, mark: Mark) -> Vec<(String, String)> {
        let left = self.roster().changed(mark).filter_map(|(id, old)| {
            let mount = old.state.carrier().filter(|old| self.state(id).carrier() != Some(*old))?;
            Some((self.name(mount).to_owned(), self.name(id).to_owned()))
        });
        left.collect()
    }

    fn read_answer(&self, answer: &Answer) -> Result<(String, QuestionKind, String), InputError> {
        let notation::Prepared { ask, changes, .. } = notation::Prepared::new(self, answer)?;
        Ok((self.name(ask.who).to_owned(), ask.topic.kind, changes))
    }

    fn rollers_changes(&self) -> &'static [&'static str] {
        <R::Pool as destrier_dice::Pool>::ROLLERS_CHANGES
    }

    fn unweighed_plans(&self, who: &str, target: Option<&str>) -> Vec<(String, Vec<AnyCommand>)> {
        let roster = self.roster();
        let target = target.and_then(|target| roster.find_on_the_field(target).ok());
        let plans =
            roster.find_on_the_field(who).into_iter().flat_map(|who| self.plans(who, target));
        plans.map(|plan| (plan.label, AnyCommand::of_each(self, plan.commands))).collect()
    }

    fn usages(&self) -> Vec<Usage> {
        notation::usages::<R>()
    }

    fn question_words(&self) -> Vec<String> {
        notation::question_words(self).into_iter().map(String::from).collect()
    }

    fn print(&self, call: &Call) -> String {
        notation::Printer::new(self).call(call)
    }

    fn complete(
        &self,
        catalogue: &Catalogue,
        usages: &[Usage],
        line: &str,
    ) -> Vec<(usize, String)> {
        notation::complete(self, catalogue, usages, line)
    }

    fn names(&self, catalogue: &Catalogue, list: List, who: Option<&str>) -> Vec<String> {
        let who = who.and_then(|who| self.roster().find(who).ok());
        notation::names(self, catalogue, &[], list, &Args::default().maybe(Param::WHO, who))
    }

    fn is_over(&self) -> bool {
        self.roster().scene.over
    }

    fn creature_count(&self) -> usize {
        self.roster().ids_with_fled().count()
    }

    fn state(&self) -> Values {
        let roster = self.roster();
        let creature = |id| {
            let mut report = self.report(id);
            report.insert("hidden".to_owned(), roster.is_hidden(id).into());
            report.insert("conditions".to_owned(), traits::conditions(self, id).into());
            report.insert("counters".to_owned(), traits::counters(self, id).into());
            report.extend(
                roster.side(id).map(|side| ("side".to_owned(), roster.side_name(side).into())),
            );
            let unit = roster.unit(id).map(|unit| roster.unit_name(unit));
            report.extend(roster.side(id).map(|_| ("unit".to_owned(), unit.into())));
            (roster.name(id).to_owned(), report.into())
        };
        roster.ids_with_fled().map(creature).collect()
    }

    fn cards(&self) -> Vec<Card> {
        let roster = self.roster();
        let sides = roster.allegiances();
        let card = |id| {
            let state = roster.state(id);
            Card {
                id,
                name: roster.name(id).to_owned(),
                kind: roster.sheet(id).kind,
                side: sides[id.index()].map(|side| roster.side_name(side).to_owned()),
                unit: roster.unit(id).map(|unit| roster.unit_name(unit).to_owned()),
                unit_title: roster.unit(id).map(|unit| roster.unit_title(unit)),
                on: state.carrier().map(|mount| roster.name(mount).to_owned()),
                conditions: traits::conditions(self, id),
                given: traits::given(self, id),
                out: state.is_out(),
                fled: roster.has_fled(id),
                hidden: roster.is_hidden(id),
                acting: roster.scene.turn == Some(id) && !roster.scene.over,
                orders: destrier_engine::orders_told(self, id),
                details: Details {
                    traits: traits::listed(self, id),
                    counters: traits::counters(self, id),
                    full_counters: traits::full_counters(self, id),
                    ..self.details(id)
                },
            }
        };
        roster.ids_with_fled().map(card).collect()
    }

    fn map(&self) -> Field {
        self.field()
    }

    fn reach_of(&self, who: &str) -> Result<Reach, InputError> {
        Ok(self.reach(self.roster().find_on_the_field(who)?))
    }

    fn way_of(&self, who: &str, to: Point) -> Result<Option<MovePreview>, InputError> {
        Ok(self.way(self.roster().find_on_the_field(who)?, to))
    }

    fn ranks(&self) -> Vec<Rank> {
        self.order()
    }

    fn next_to_act_in(&self, side: &str, unit: Option<&str>) -> Vec<&str> {
        let roster = self.roster();
        let is_of = |id: &Id| {
            roster.side(*id).map(|its| roster.side_name(its)) == Some(side)
                && (unit.is_none() || roster.unit(*id).map(|its| roster.unit_name(its)) == unit)
        };
        view::due_in(self).into_iter().filter(is_of).map(|id| roster.name(id)).collect()
    }

    fn chases(&self, are_seen_to: &dyn Fn(&str) -> bool) -> Vec<Chase> {
        view::chases(self, are_seen_to)
    }

    fn gap_between(&self, one: &str, other: &str) -> Option<String> {
        let [one, other] = [one, other].map(|name| self.roster().find_on_the_field(name).ok());
        Some(self.gap(one?, other?))
    }

    fn table_facts(&self) -> Vec<Fact> {
        self.facts()
    }

    fn not_applied(&self) -> Vec<Unapplied> {
        traits::not_applied(self)
    }

    fn options_now(&self) -> Values {
        self.changed_options()
    }

    fn entries(&self) -> Vec<(Kind, Values)> {
        let roster = self.roster();
        let mut named = std::collections::HashSet::new();
        let weapons = roster.ids_with_fled().flat_map(|id| &roster.sheet(id).weapons);
        let weapons = weapons.filter(|weapon| named.insert(weapon.get("name")));
        let creatures = roster.ids_with_fled().map(|id| {
            let mut values = roster.sheet(id).values.clone();
            values.extend(destrier_engine::placing(self, id));
            // A target who has left would keep the file from opening.
            if destrier_engine::ordered_target(self, id).is_err() {
                values.shift_remove("target");
            }
            (roster.sheet(id).kind, values)
        });
        let late = roster.glossary.late().iter().map(|values| (Kind::Trait, values.clone()));
        weapons.map(|weapon| (Kind::Weapon, weapon.clone())).chain(creatures).chain(late).collect()
    }

    fn options(&self) -> Values {
        let set = self.option_set(self.roster().scene.options).clone();
        set.into_iter().chain(self.changed_options()).collect()
    }

    fn bracket(&self) -> Option<Bracket> {
        Some(Bracket::of(self, self.roster().tournament()?))
    }

    fn possible_entrants(&self) -> Vec<(String, Option<String>)> {
        tournament::possible_entrants(self)
    }

    fn next_step(&self, turn: &mut AutoTurn, decider: Decider) -> Option<Vec<AnyCommand>> {
        Some(AnyCommand::of_each(self, decider.next_step(self, turn)?))
    }

    fn next_answer(&self, request: &StepRequest<'_>, decider: Decider) -> Option<String> {
        let (commands, _, mut table) = live::read(self, request).ok()?;
        decider.next_answer(self, &commands, &mut table)
    }

    fn odds(&self, script: ScriptText, how: Exactness, host: Host) -> Result<Odds, InputError> {
        Script::new(self, script)?.odds(how, host)
    }

    fn simulate(
        &self,
        script: Option<ScriptText>,
        how: Trials,
        host: Host,
    ) -> Result<Odds, InputError> {
        match script {
            Some(script) => Script::new(self, script)?.simulate(true, how, host),
            None => analysis::simulate_tactics(self, how, host),
        }
    }

    fn champions(&self, terms: Terms, how: Trials, host: Host) -> Result<Champions, InputError> {
        analysis::champions(self, terms, how, host)
    }

    fn chase_odds(
        &self,
        chases: &[Chase],
        how: Trials,
        host: Host,
    ) -> Result<Vec<ChaseOdds>, InputError> {
        analysis::chase_odds(self, chases, how, host)
    }

    fn advise(&self, who: &str, how: Weighing, host: Host) -> Result<Advice, InputError> {
        analysis::advise(self, who, how, host)
    }

    fn choices(
        &self,
        who: &str,
        target: Option<&str>,
        how: Weighing,
        host: Host,
    ) -> Result<Advice, InputError> {
        analysis::choices(self, who, target, how, host)
    }

    fn look_ahead(
        &self,
        advice: Advice,
        progress: Progress,
        host: Host,
    ) -> Result<Advice, InputError> {
        analysis::look_ahead(self, advice, progress, host)
    }
}
