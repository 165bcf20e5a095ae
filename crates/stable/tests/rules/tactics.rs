//! Tactics and plans, in fights drawn at random from the catalogue.

use destrier_core::command::{self, Command, Order};
use destrier_core::file::{Catalogue, Kind};
use destrier_core::{Ask, Creature, Die, Id, Ledger, Offered, Picks, Ruleset, Sights, Step, Table};
use destrier_dice::narrative::{Outcome, Pool, Read};
use destrier_dice::{Pool as _, Stream};
use destrier_history::Rehearsal;
use destrier_stable::Fight;

/// Rolls every die, and takes every default.
struct Dice(Stream, Ledger);

impl Table<Fight> for Dice {
    fn roll(&mut self, _: Ask, pool: Pool, read: Read) -> Step<Outcome> {
        Ok(Pool::read(pool.draw(&mut self.0), read))
    }

    fn die(&mut self, _: Ask, die: Die) -> Step<i16> {
        Ok(die.total(self.0.below(die.sides.into()) as u16 + 1))
    }

    fn choose(&mut self, _: Ask, _: Offered, default: usize) -> Step<usize> {
        Ok(default)
    }

    fn wishes(&mut self, _: Ask, _: Offered, default: Picks) -> Step<Picks> {
        Ok(default)
    }

    fn number(&mut self, _: Ask) -> Step<u32> {
        Ok(3)
    }

    fn forced(&self) -> bool {
        false
    }

    fn ledger(&mut self) -> Option<&mut Ledger> {
        Some(&mut self.1)
    }
}

/// Two sides of one or two, of whom half are mounted.
fn skirmish(catalogue: &Catalogue, dice: &mut Stream) -> String {
    let names = |kind| catalogue.entries(kind).map(|entry| entry.name()).collect::<Vec<_>>();
    let (fighters, mounts) = (names(Kind::Fighter), names(Kind::Mount));
    let mut file = "ruleset = \"stable\"\n".to_owned();
    for number in 0..2 + dice.below(3) {
        let (like, at, side) = (dice.pick(&fighters).unwrap(), dice.below(6), number % 2);
        file += &format!(
            "[[fighter]]\nname = \"F{number}\"\nlike = \"{like}\"\nat = {at}\nside = \"s{side}\"\n"
        );
        if dice.below(2) == 0 {
            let like = dice.pick(&mounts).unwrap();
            file += &format!(
                "rides = \"M{number}\"\n[[mount]]\nname = \"M{number}\"\nlike = \"{like}\"\n"
            );
        }
    }
    file
}

fn sights(fight: &Fight, who: Id) -> Option<Sights> {
    let roster = fight.roster();
    let others = || roster.ids().filter(|id| *id != who && !roster.state(*id).is_out());
    let foe = others()
        .filter(|id| roster.are_foes(who, *id))
        .min_by_key(|id| fight.distance(who, *id))?;
    let friend =
        others().find(|id| roster.side(*id) == roster.side(who) && roster.state(*id).needs_help());
    Some(Sights { foe, friend }).filter(|_| !roster.state(who).is_out())
}

/// Plays one round by tactics, and tells whether anyone had a foe.
fn round(fight: &mut Fight, table: &mut Dice, file: &str) -> bool {
    let mut goes_on = false;
    let mut order: Vec<_> = fight.roster().ids().collect();
    order.sort_by_key(|id| std::cmp::Reverse(fight.initiative(*id)));
    for who in order {
        for taken in 0.. {
            let sights = sights(fight, who);
            goes_on |= sights.is_some();
            let Some(action) = sights.and_then(|sights| fight.tactic(who, sights)) else { break };
            table.1 = Ledger::default();
            let done = fight.act(table, who, &action);
            let ledger = format!("{:?}", table.1);
            let is_sound = done.is_ok() && taken < 8 && ledger.contains("warnings: []");
            assert!(is_sound, "{who:?} {action:?}\n{ledger}\n{file}");
        }
    }
    Command::new(Order::Next).play(fight, table).unwrap();
    goes_on
}

#[test]
fn tactics_are_legal_draw_no_warning_and_end_the_fight() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    let mut table = Dice(Stream::new(1, 0, "tactics"), Ledger::default());
    for _ in 0..80 {
        let file = skirmish(&catalogue, &mut table.0);
        let start = Rehearsal::<Fight>::new(&file);
        for _ in 0..5 {
            let mut fight = start.session.fight().clone();
            let ends = (0..500).any(|_| !round(&mut fight, &mut table, &file));
            assert!(ends, "{file}");
        }
    }
}

#[test]
fn every_plan_is_made_of_commands_that_can_be_read() {
    for example in Fight::BOOK.examples {
        let start = Rehearsal::<Fight>::new(example.text);
        let (mut fight, catalogue) =
            (start.session.fight().clone(), &start.session.encounter().catalogue);
        let mut table = Dice(Stream::new(1, 0, example.name), Ledger::default());
        for _ in 0..3 {
            let ids = fight.roster().all_ids();
            let targets = ids.clone().map(Some).chain([None]);
            let plans = ids.flat_map(|who| targets.clone().map(move |target| (who, target)));
            for line in plans
                .flat_map(|(who, target)| fight.plans(who, target))
                .flat_map(|plan| plan.commands)
            {
                assert!(command::parse(&fight, catalogue, &line, false).is_ok(), "{line}");
            }
            round(&mut fight, &mut table, example.text);
        }
    }
}
