//! What a GM would laugh at, written down as checks and counted over whole fights that the program
//! plays as it does at the table, with a fresh decision for each step.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use destrier_analysis::{AutoTurn, Decider, Host};
use destrier_dice::{Pool as _, Stream};
use destrier_encounter::Catalogue;
use destrier_engine::command::{Command, CommandKind, Param, Plan};
use destrier_engine::view::{Arms, Body, Terrain};
use destrier_engine::{
    Ask, Attempt, Creature, Die, Focus, Id, Offered, Plans, Read, Rules, Seen, Stance, Tactics,
    TacticsKind, Verbs, Views, play_step, stance,
};

use crate::*;

const WALKS_UP: &str = "walks up to shoot";
const GETS_DOWN: &str = "gets down far from the foe";
const CLIMBS_ON: &str = "climbs on a horse without the skill, or in a melee";
const HOLDS_BACK: &str = "lets a turn go by with a foe in reach";
const LEAVES_RANK: &str = "leaves the rank to walk at a horse";
const HUNTS_HORSES: &str = "goes for the horse from the saddle, or with a bow";
const IS_HOUNDED: &str = "is still on the field long after the rout";
/// A hasty search picks more of its candidates, which tests them harder, and it is quick.
const HASTY: f64 = 0.03;

/// Rolls every die, and takes every default.
struct Dice(Stream);

impl destrier_engine::Table<Fight> for Dice {
    fn roll(
        &mut self,
        _: Ask,
        pool: <Fight as Rules>::Pool,
        read: Read<Fight>,
    ) -> Attempt<Seen<Fight>> {
        Ok(<Fight as Rules>::Pool::read(pool.draw(&mut self.0), read))
    }

    fn die(&mut self, _: Ask, die: Die) -> Attempt<i16> {
        Ok(die.total(self.0.face(die.sides)))
    }

    fn choose(&mut self, _: Ask, _: Offered, default: usize) -> Attempt<usize> {
        Ok(default)
    }

    fn by_tactics(&self, _: Id) -> bool {
        true
    }
}

/// Returns each deed's verb, and whom it is aimed at.
fn spelled(fight: &Fight, commands: &[Command<Fight>]) -> Vec<(&'static str, Option<Id>)> {
    let spell = |command: &Command<Fight>| match &command.kind {
        CommandKind::Act(who, deed) => {
            let (verb, args) = fight.spell(*who, deed);
            Some((verb, args.creature(Param::TARGET).ok()))
        }
        _ => None,
    };
    commands.iter().filter_map(spell).collect()
}

fn foes(fight: &Fight, who: Id) -> impl Iterator<Item = Id> + '_ {
    fight.roster().ids().filter(move |id| fight.roster().are_foes(who, *id) && !fight.is_out(*id))
}

fn holding(fight: &Fight, who: Id) -> Option<Arms> {
    match fight.details(who).look.body {
        Body::People { holding, .. } => holding,
        _ => None,
    }
}

fn number(fight: &Fight, who: Id, path: &str) -> i64 {
    let values = Value::from(fight.roster().sheet(who).values.clone());
    values.pointer(path).and_then(Value::as_i64).unwrap_or(0)
}

/// One fighter's whole turn.
struct Turn<'a> {
    who: Id,
    before: &'a Fight,
    after: &'a Fight,
    deeds: Vec<(&'static str, Option<Id>)>,
}

impl Turn<'_> {
    fn did(&self, verbs: &[&str]) -> bool {
        self.deeds.iter().any(|(verb, _)| verbs.contains(verb))
    }

    /// Returns whether a plan with one of these `labels` could have been played on `foe` as the
    /// turn began.
    fn could(&self, labels: &[&str], foe: Id) -> bool {
        let plans = self.before.plans(self.who, Some(foe)).into_iter();
        plans.filter(|plan| labels.iter().any(|label| plan.label.starts_with(label))).any(|plan| {
            let (mut fight, dice) = (self.before.clone(), &mut Dice(Stream::new(0, 0, "could")));
            plan.commands.iter().all(|command| command.play(&mut fight, dice).is_ok())
        })
    }

    fn sillies(&self) -> Vec<&'static str> {
        let Self { who, before, after, .. } = *self;
        let Some(foe) = foes(before, who).min_by_key(|foe| before.distance(who, *foe)) else {
            return Vec::new();
        };
        let is_free = |id| stance(after, id) == Stance::Free;
        if !is_free(who) || !after.roster().is_present(who) {
            return Vec::new();
        }
        let (yards, arms) = (before.distance(who, foe), holding(before, who));
        let nearest_now = foes(after, who).map(|foe| after.distance(who, foe)).min().unwrap_or(0);
        let (horse, new_horse) =
            (before.roster().state(who).carrier(), after.roster().state(who).carrier());
        let (ride, gained) = (
            number(before, who, "/abilities/ride"),
            yards.saturating_sub(after.distance(who, foe)),
        );
        let can_manage = |horse| ride >= number(before, horse, "/control");
        let target = self.deeds.iter().find_map(|(_, target)| *target);
        let is_well = before.roster().wounds(who) == 0;
        let is_alone = |rider| foes(before, rider).all(|other| before.distance(rider, other) > 18);
        let only_moved = !self.did(&[
            "attack", "charge", "trample", "reload", "stand", "mount", "dismount", "use", "mend",
        ]);
        let walked_up = |target| {
            let yards = before.distance(who, target);
            yards <= 40 && yards > after.distance(who, target) + 6 && self.could(&["Shoot"], target)
        };
        let checks = [
            (WALKS_UP, arms == Some(Arms::Bow) && horse.is_none() && target.is_some_and(walked_up)),
            (
                GETS_DOWN,
                self.did(&["dismount"])
                    && new_horse.is_none()
                    && arms != Some(Arms::Bow)
                    && is_well
                    && ride > 0
                    && nearest_now > 20,
            ),
            (
                CLIMBS_ON,
                horse.is_none() && new_horse.is_some_and(|horse| !can_manage(horse) || yards <= 4),
            ),
            (
                HOLDS_BACK,
                only_moved
                    && is_well
                    && is_free(foe)
                    && horse == new_horse
                    && horse.is_none_or(|horse| {
                        can_manage(horse) && after.roster().state(horse).conditions() == 0
                    })
                    && before.details(who).left.contains("action")
                    && self.could(&["Attack", "Shoot", "Charge"], foe),
            ),
            (
                LEAVES_RANK,
                arms == Some(Arms::Pole)
                    && horse.is_none()
                    && before.roster().unit(who).is_some()
                    && only_moved
                    && gained > 4
                    && foes(before, who).all(|id| {
                        before.roster().state(id).carrier().is_some() && is_free(id) && is_alone(id)
                    })
                    && foes(before, who).all(|id| holding(before, id) != Some(Arms::Bow)),
            ),
            (
                HUNTS_HORSES,
                target.is_some_and(|target| before.is_mount(target))
                    && (horse.is_some() || holding(after, who) == Some(Arms::Bow)),
            ),
        ];
        checks.into_iter().filter_map(|(kind, is_so)| is_so.then_some(kind)).collect()
    }
}

/// Returns each kind of silliness in a fight, with where it was first seen.
fn watch(
    file: &str,
    tactics: TacticsKind,
    seed: u64,
    rounds: u32,
    patience: u32,
) -> BTreeMap<&'static str, String> {
    let (mut fight, mut dice) =
        (Table::new(file).fight().clone(), Dice(Stream::new(seed, 0, "silly")));
    let (mut seen, mut routed_for) = (BTreeMap::new(), BTreeMap::new());
    fight.roll_initiative(&mut dice, Default::default()).unwrap();
    let mut order: Vec<_> = fight.roster().ids().filter(|id| !fight.is_mount(*id)).collect();
    order.sort_by_key(|id| Reverse(fight.initiative(*id)));
    for round in 1..=rounds {
        for &who in &order {
            if !fight.roster().is_present(who)
                || fight.is_out(who)
                || foes(&fight, who).count() == 0
            {
                continue;
            }
            let (before, mut deeds) = (fight.clone(), Vec::new());
            let mut auto = AutoTurn { who: fight.name(who).to_owned(), ..AutoTurn::default() };
            let seed = u64::from(dice.0.below(u32::MAX));
            let decider = Decider { tactics, seed, host: Host::BARE, thoroughness: HASTY };
            while let Some(step) = decider.next_step(&fight, &mut auto) {
                deeds.extend(spelled(&fight, &step));
                assert!(
                    play_step(&mut fight, &mut dice, &step).is_ok(),
                    "{deeds:?} of {auto:?} in\n{file}"
                );
                fight.roster_mut().clear_journal();
            }
            let turn = Turn { who, before: &before, after: &fight, deeds };
            let mut sillies = turn.sillies();
            // Someone who is cornered doesn't run, and nobody is to blame for that.
            let rounds_run = routed_for.entry(who).or_insert(0);
            *rounds_run += u32::from(
                fight.roster().is_routed(who) && turn.did(&["move"]) && !turn.did(&["attack"]),
            );
            sillies.extend((*rounds_run > patience).then_some(IS_HOUNDED));
            for kind in sillies {
                let place = || format!("round {round}, {}: {:?}", auto.who, turn.deeds);
                seen.entry(kind).or_insert_with(place);
            }
        }
        fight.next_round(&mut dice).unwrap();
    }
    seen
}

/// Two sides of one or two small units each, on a few pieces of ground.
fn drawn(seed: u64) -> String {
    const TROOPS: [(&str, &str); 9] = [
        ("Knight", "rides = 'Destrier'"),
        ("Squire", "rides = 'Courser'"),
        ("Bandit", "rides = 'Rouncey'"),
        ("Horse Archer", "rides = 'Steppe Pony'"),
        ("Spearman", ""),
        ("Levy", ""),
        ("Bandit", ""),
        ("Crossbowman", ""),
        ("Archer", ""),
    ];
    let (mut dice, mut file) =
        (Stream::new(seed, 0, "troops"), "ruleset = 'dark-ages'\n".to_owned());
    for nth in 0..2 + dice.below(3) {
        let ((like, mount), side) = (dice.pick(&TROOPS).unwrap(), nth % 2);
        let (x, y, count) =
            (side * (20 + dice.below(70)) + dice.below(9), dice.below(30), 1 + dice.below(4));
        file += &format!(
            "[[fighter]]\nname = 'U{nth}'\nlike = '{like}'\nside = 's{side}'\nat = [{x}, {y}]\ncount = {count}\nformation = 'line'\n{mount}\n"
        );
    }
    let mut pieces = String::new();
    for _ in 0..4 {
        let (kind, x, y) =
            (*dice.pick(&Terrain::ALL).unwrap(), dice.below(70), dice.below(50) as i32 - 20);
        let (right, top) = (x + 4 + dice.below(16), y + 4 + dice.below(20) as i32);
        let shape = match kind.is_line() {
            true => format!("line = [[{x}, {y}], [{right}, {top}]]"),
            false => format!("area = [[{x}, {y}], [{right}, {y}], [{right}, {top}], [{x}, {top}]]"),
        };
        pieces += &ground(kind.word(), &shape);
    }
    // Someone may have been put in a pond.
    Some(file.clone() + &pieces).filter(|it| Table::load(it).is_ok()).unwrap_or(file)
}

fn count(tactics: TacticsKind, fights: u64, rounds: u32) {
    let more: u64 = std::env::var("DESTRIER_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let sillies = (0..fights * more).flat_map(|seed| {
        let seen = watch(&drawn(seed), tactics, seed, rounds, 10);
        seen.into_iter().map(move |(kind, place)| format!("seed {seed}: {kind}, in {place}"))
    });
    let sillies: Vec<_> = sillies.collect();
    assert!(sillies.is_empty(), "{}", sillies.join("\n"));
}

#[test]
fn nobody_in_character_does_anything_silly() {
    count(TacticsKind::Quick, 200, 25);
}

#[test]
fn nor_does_anyone_ruthless() {
    count(TacticsKind::Best, 100, 25);
}

#[test]
fn a_poor_rider_leaves_a_routed_foe_alone() {
    let rout = "ruleset = 'dark-ages'
        fighter = [{ name = 'A', side = 'a', like = 'Bandit', at = 30, nerve = ['routed'] },
                   { name = 'B', side = 'b', like = 'Bandit', rides = 'Rouncey' }]";
    assert_eq!(Table::new(rout).play("B auto").place("B"), [0, 0]);
}

#[test]
fn a_beset_archer_never_thinks_of_walking_off_to_stab_another_foe() {
    let table = Table::new(
        "ruleset = 'dark-ages'
        fighter = [{ name = 'A', side = 'a', like = 'Archer' },
                   { name = 'Near', side = 'b', like = 'Levy', at = -2 },
                   { name = 'Far', side = 'b', like = 'Levy', at = 10 }]",
    );
    let fight = table.fight();
    let [who, foe] = ["A", "Far"].map(|name| fight.roster().find(name).unwrap());
    let focus = Focus { foe, friend: None, stance: Stance::Free, foe_flees: false };
    let stabs = |plan: &Plan<Fight>| {
        let verbs = Vec::from_iter(spelled(fight, &plan.commands).into_iter().map(|it| it.0));
        verbs == ["draw", "move", "attack"] || verbs == ["move", "draw", "attack"]
    };
    let plans = Vec::from_iter(fight.plans(who, Some(foe)).into_iter().filter(stabs));
    assert!(!plans.is_empty());
    assert!(!plans.iter().any(|plan| fight.is_in_character(who, focus, plan)));
}

#[test]
fn each_check_fires_on_the_move_that_it_is_for() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    for (kind, keys, yards, script) in [
        (WALKS_UP, "like = 'Crossbowman'", 12, "A move toward B; A attack B"),
        (GETS_DOWN, "like = 'Squire', rides = 'Courser'", 25, "A dismount"),
        (CLIMBS_ON, "like = 'Spearman'", 30, "A mount Loose"),
        (HOLDS_BACK, "like = 'Knight', rides = 'Destrier'", 30, "A move toward B 24"),
        (LEAVES_RANK, "like = 'Spearman', unit = 'Spears'", 60, "A move toward B"),
        (HUNTS_HORSES, "like = 'Crossbowman'", 30, "A attack Steed"),
    ] {
        let file = format!(
            "ruleset = 'dark-ages'
            mount = [{{ name = 'Loose', like = 'Destrier' }}, {{ name = 'Steed', like = 'Destrier' }}]
            fighter = [{{ name = 'A', side = 'a', {keys} }},
                       {{ name = 'B', side = 'b', like = 'Knight', rides = 'Steed', at = {yards} }}]"
        );
        let before = Table::new(&file).fight().clone();
        let parse = |line| destrier_notation::parse(&before, &catalogue, line, false).unwrap().0;
        let (step, mut after) = (Vec::from_iter(script.split("; ").map(parse)), before.clone());
        play_step(&mut after, &mut Dice(Stream::new(1, 0, "silly")), &step).unwrap();
        let (who, deeds) = (before.roster().find("A").unwrap(), spelled(&before, &step));
        assert_eq!(Turn { who, before: &before, after: &after, deeds }.sillies(), [kind]);
    }
    let rout = "ruleset = 'dark-ages'
        fighter = [{ name = 'A', side = 'a', like = 'Levy', nerve = ['routed'] },
                   { name = 'B', side = 'b', like = 'Levy', at = 3, order = 'hold' }]";
    assert!(watch(rout, TacticsKind::Quick, 1, 3, 0).contains_key(IS_HOUNDED));
}
