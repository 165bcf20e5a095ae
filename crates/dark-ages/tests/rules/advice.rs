use std::cmp::Reverse;

use destrier_core::file::{Catalogue, Document, Encounter, Kind};
use destrier_core::{
    Ask, Creature, Die, Id, Ledger, Offered, Picks, Ruleset, Sights, SourceText, Step, Stop,
};
use destrier_dice::d10::{Outcome, Pool, Read};
use destrier_dice::{Pool as _, Stream};

use crate::*;

pub fn muster(text: &str) -> Fight {
    let document = Document::parse(&SourceText::new("fight.toml", text), &[Fight::BOOK]).unwrap();
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    destrier_core::muster(&Encounter::new(&document, catalogue).unwrap()).unwrap()
}

/// Rolls every die and takes every default.
struct Seeded(Stream, Option<Ledger>);

impl destrier_core::Table<Fight> for Seeded {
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
        Err(Stop::Unanswered)
    }

    fn forced(&self) -> bool {
        false
    }

    fn ledger(&mut self) -> Option<&mut Ledger> {
        self.1.as_mut()
    }
}

fn nearest_foe(fight: &Fight, who: Id) -> Option<Id> {
    let roster = fight.roster();
    let foes = roster.ids().filter(|id| roster.are_foes(who, *id) && !roster.state(*id).is_out());
    foes.min_by_key(|foe| fight.distance(who, *foe))
}

/// Plays one turn by tactics, and gives the kinds of deed in it.
fn take_turn(fight: &mut Fight, table: &mut Seeded, who: Id) -> Vec<String> {
    let mut deeds = Vec::new();
    while let Some(foe) = nearest_foe(fight, who)
        && let Some(action) = fight.tactic(who, Sights { foe, friend: None })
    {
        deeds.push(format!("{action:?}").split(['(', ')']).nth(1).unwrap().to_owned());
        assert_eq!(fight.act(table, who, &action), Ok(()), "{action:?} was refused");
        assert!(deeds.len() <= 8, "{deeds:?}");
        if let Some(ledger) = table.1.as_mut().map(std::mem::take) {
            let ledger = format!("{ledger:?}");
            assert!(ledger.contains("warnings: []"), "{action:?} drew a warning: {ledger}");
        }
    }
    deeds
}

/// The fight as it ends, if it does within 100 rounds.
fn fought_out(mut fight: Fight, mut table: Seeded) -> Option<Fight> {
    fight.roll_initiative(&mut table).unwrap();
    let mut order: Vec<_> = fight.roster().ids().collect();
    order.sort_by_key(|id| Reverse(fight.initiative(*id)));
    for _ in 0..100 {
        for who in &order {
            take_turn(&mut fight, &mut table, *who);
        }
        fight.next_round(&mut table).unwrap();
        let roster = fight.roster();
        if roster.ids().all(|id| roster.state(id).is_out() || nearest_foe(&fight, id).is_none()) {
            return Some(fight);
        }
    }
    None
}

#[test]
fn tactics_fight_every_example_out_alike_with_and_without_a_ledger() {
    for text in Fight::BOOK.examples.iter().map(|example| example.text).chain([CAST]) {
        let fight = muster(text);
        let play = |seed, ledger| {
            let end = fought_out(fight.clone(), Seeded(Stream::new(seed, 0, ""), ledger));
            end.map(|end| end.changes(None))
        };
        let unfinished = (0..100).filter(|seed| play(*seed, None).is_none()).count();
        assert!(unfinished <= 5, "{unfinished} fights never ended:\n{text}");
        assert_eq!(play(1, None), play(1, Some(Ledger::default())));
    }
}

#[test]
fn tactics_are_legal_and_draw_no_warning_in_skirmishes_from_the_catalogue() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    let names = |kind| catalogue.entries(kind).map(|entry| entry.name()).collect::<Vec<_>>();
    let (fighters, mounts) = (names(Kind::Fighter), names(Kind::Mount));
    let mut dice = Stream::new(1, 0, "tactics");
    let mut unfinished = Vec::new();
    for seed in 0..200 {
        let mut file = "ruleset = 'dark-ages'\n".to_owned();
        for number in 0..2 + dice.below(3) {
            let (like, at, side) = (dice.pick(&fighters).unwrap(), dice.below(150), number % 2);
            file += &format!(
                "[[fighter]]\nname = 'F{number}'\nlike = '{like}'\nat = {at}\nside = 's{side}'\n"
            );
            if let Some(like) = dice.pick(&mounts).filter(|_| seed % 4 != u64::from(number)) {
                file += &format!(
                    "rides = 'M{number}'\n[[mount]]\nname = 'M{number}'\nlike = '{like}'\n"
                );
            }
        }
        let table = Seeded(Stream::new(seed, 0, ""), Some(Ledger::default()));
        if fought_out(muster(&file), table).is_none() {
            unfinished.push(file);
        }
    }
    // Two who are both too hurt to have a die between them can't finish.
    assert!(unfinished.len() <= 10, "{}", unfinished.join("\n"));
}

fn first_turn(fighter: &str, foe_at: i32) -> Vec<String> {
    let mut fight = muster(&format!(
        "ruleset = 'dark-ages'
        fighter = [{{ name = 'A', side = 'a', {fighter} }},
                   {{ name = 'B', side = 'b', like = 'Levy', at = {foe_at} }}]"
    ));
    let who = fight.roster().find("A").unwrap();
    take_turn(&mut fight, &mut Seeded(Stream::new(1, 0, ""), None), who)
}

#[test]
fn a_lancer_makes_room_to_charge_but_draws_his_sword_hand_to_hand() {
    let knight = "like = 'Knight', rides = 'Destrier'";
    assert_eq!(first_turn(knight, 30), ["Charge"]);
    assert_eq!(first_turn(knight, 10), ["Move", "Charge"]);
    assert_eq!(first_turn(knight, 2), ["Draw", "Attack"]);
}

#[test]
fn a_horse_archer_keeps_his_distance_and_the_fallen_get_up() {
    assert_eq!(first_turn("like = 'Horse Archer', rides = 'Steppe Pony'", 5), ["Move", "Attack"]);
    assert_eq!(first_turn("like = 'Levy', conditions = ['prone']", 5), ["Stand"]);
}

#[test]
fn plans_fit_the_pair_and_can_be_played() {
    let fight = muster(CAST);
    let id = |name| fight.roster().find(name).unwrap();
    let plans =
        [Some(id("Bowman")), Some(id("Fury")), None].map(|to| fight.plans(id("Aldous"), to));
    let labels: Vec<_> = plans[0].iter().map(|plan| plan.label.as_str()).collect();
    let expected = [
        "Charge with Sword",
        "Draw Lance and charge",
        "Draw Short Bow and shoot",
        "Trample",
        "Have Bayard bite",
        "Close in",
        "Move away",
    ];
    assert_eq!(labels, expected);
    for plan in plans.iter().flatten() {
        let script = SourceText::new("plan", plan.commands.join("\n"));
        let run = table().session.run(&script, destrier_history::Manner::default());
        assert!(run.failure.is_none(), "{plan:?}: {:?}", run.failure);
    }
}

#[test]
fn a_plan_of_three_steps_reads_as_a_list() {
    let fight = muster(CAST);
    let id = |name| fight.roster().find(name).unwrap();
    let plans = fight.plans(id("Aldous"), Some(id("Footman")));
    assert!(plans.iter().any(|plan| plan.label == "Draw Lance, wheel and charge"), "{plans:?}");
}
