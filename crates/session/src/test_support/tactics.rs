//! A ruleset's tactics, played where every refusal and warning fails the test.

use std::cmp::Reverse;

use destrier_dice::{Pool, Stream};
use destrier_encounter::Catalogue;
use destrier_engine::forms::Kind;
use destrier_engine::{
    Ask, Attempt, Creature, Die, Focus, Id, Ledger, Offered, Picks, Read, Ruleset, Seen, Table,
    hiding,
};

use super::TestFight;

pub struct TacticsTest<R> {
    pub fight: R,
    table: RollingTable,
}

/// A table that rolls every die and takes every default.
struct RollingTable(Stream, Ledger);

impl<R: Ruleset> TacticsTest<R> {
    #[track_caller]
    pub fn new(encounter: &str, seed: u64) -> Self {
        let fight = TestFight::<R>::new(encounter).fight().clone();
        Self { fight, table: RollingTable(Stream::new(seed, 0, "skirmish"), Ledger::default()) }
    }

    /// Draws an encounter of two to four fighters from `catalogue`, about half of them mounted, at
    /// places below `span`.
    pub fn drawn(catalogue: &Catalogue, seed: u64, span: u32) -> String {
        let mut dice = Stream::new(seed, 0, "cast");
        let names = |kind| catalogue.entries(kind).map(|entry| entry.name()).collect::<Vec<_>>();
        let (fighters, mounts) = (names(Kind::Fighter), names(Kind::Mount));
        let mut file = format!("ruleset = {:?}\n", R::BOOK.name);
        for number in 0..2 + dice.below(3) {
            let (like, at, side) =
                (dice.pick(&fighters).unwrap_or(&""), dice.below(span), number % 2);
            file += &format!(
                "[[fighter]]\nname = 'F{number}'\nlike = {like:?}\nat = {at}\nside = 's{side}'\n"
            );
            if let Some(like) = dice.pick(&mounts).filter(|_| dice.below(2) == 0) {
                file += &format!(
                    "rides = 'M{number}'\n[[mount]]\nname = 'M{number}'\nlike = {like:?}\n"
                );
            }
        }
        file
    }

    /// Plays the turn of `who`, and returns its actions.
    pub fn turn(&mut self, who: Id) -> Vec<R::Action> {
        let mut actions = Vec::new();
        while let Some(action) = self.focus(who).and_then(|focus| self.fight.tactic(who, focus)) {
            let done = hiding::act(&mut self.fight, &mut self.table, who, &action);
            let ledger = std::mem::take(&mut self.table.1);
            let is_quiet = ledger.warnings.texts().is_empty();
            actions.push(action);
            assert!(done.is_ok() && actions.len() <= 8 && is_quiet, "{actions:?}\n{ledger:?}");
        }
        actions
    }

    /// Plays a round, and tells whether the fight goes on.
    pub fn round(&mut self) -> bool {
        let mut order: Vec<_> = self.fight.roster().ids().collect();
        order.sort_by_key(|id| Reverse(self.fight.initiative(*id)));
        order.iter().for_each(|who| drop(self.turn(*who)));
        assert_eq!(self.fight.next_round(&mut self.table), Ok(()));
        order.iter().any(|who| self.focus(*who).is_some())
    }

    /// Rolls initiative, and tells whether the fight then ends within so many `rounds`.
    pub fn ends_within(&mut self, rounds: u32) -> bool {
        assert_eq!(self.fight.roll_initiative(&mut self.table, Default::default()), Ok(()));
        (0..rounds).any(|_| !self.round())
    }

    fn focus(&self, who: Id) -> Option<Focus> {
        let roster = self.fight.roster();
        let up = roster.ids().filter(|id| *id != who && !roster.state(*id).is_out());
        let foe = up
            .clone()
            .filter(|id| roster.are_foes(who, *id) && !roster.is_hidden(*id))
            .min_by_key(|id| self.fight.distance(who, *id))?;
        let friend = up
            .clone()
            .find(|id| roster.side(*id) == roster.side(who) && roster.state(*id).needs_help());
        let [stance, foes] = [who, foe].map(|id| roster.sheet(id).orders.stance);
        Some(Focus { foe, friend, stance, foe_flees: foes == destrier_engine::Stance::Flee })
            .filter(|_| roster.is_present(who) && !roster.state(who).is_out())
    }
}

impl<R: Ruleset> Table<R> for RollingTable {
    fn roll(&mut self, _: Ask, pool: R::Pool, read: Read<R>) -> Attempt<Seen<R>> {
        Ok(R::Pool::read(pool.draw(&mut self.0), read))
    }

    fn die(&mut self, _: Ask, die: Die) -> Attempt<i16> {
        Ok(die.total(self.0.face(die.sides)))
    }

    fn choose(&mut self, _: Ask, _: Offered, default: usize) -> Attempt<usize> {
        Ok(default)
    }

    fn wishes(&mut self, _: Ask, _: Offered, default: Picks) -> Attempt<Picks> {
        Ok(default)
    }

    fn number(&mut self, _: Ask) -> Attempt<u32> {
        Ok(0)
    }

    fn by_tactics(&self, _: Id) -> bool {
        true
    }

    fn narrate(&mut self, write: impl Fn(&mut Ledger)) {
        write(&mut self.1);
    }
}
