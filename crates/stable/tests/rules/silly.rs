//! Moves that a GM would laugh at, counted over whole fights as a table plays them.

use destrier_analysis::{AutoTurn, Decider, Host};
use destrier_dice::{Pool, Stream};
use destrier_encounter::Catalogue;
use destrier_engine::command::{Command, CommandKind};
use destrier_engine::{
    Ask, Attempt, Creature, Die, Id, Offered, Picks, Read, Rules, Seen, Stance, Table, Tactics,
    TacticsKind, Verbs, Views, play_step, stance,
};
use destrier_session::TestFight;
use destrier_stable::Fight;

use crate::cast::Cast;

const MISSILES: [&str; 7] =
    ["Bow", "Longbow", "Horse Bow", "Crossbow", "Javelin", "Pistol", "Carbine"];
const MOST_ROUNDS: u32 = 60;
/// A hasty search picks more of its candidates, which tests them harder, and it is quick.
const HASTY: f64 = 0.03;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Silly {
    WalksUpToShoot,
    LeavesTheSaddle,
    MountsWithoutTheSkill,
    HaltsUnderFire,
    DancesOutOfReach,
    RiderCutsAtAHorse,
    SpearLeavesTheRank,
}

/// Rolls every die and takes every default.
struct Dice(Stream);

impl Table<Fight> for Dice {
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

    fn wishes(&mut self, _: Ask, _: Offered, default: Picks) -> Attempt<Picks> {
        Ok(default)
    }

    fn by_tactics(&self, _: Id) -> bool {
        true
    }
}

/// One fighter's turn: the fight before and after, and each verb with whom it named.
struct Turn<'a> {
    before: &'a Fight,
    after: &'a Fight,
    who: Id,
    deeds: Vec<(&'static str, Option<Id>)>,
}

fn holds(fight: &Fight, who: Id) -> String {
    fight.report(who)["holds"].as_str().unwrap_or_default().to_owned()
}

fn shoots(fight: &Fight, who: Id) -> bool {
    MISSILES.contains(&&*holds(fight, who))
}

fn is_mounted(fight: &Fight, who: Id) -> bool {
    fight.state(who).carrier().is_some()
}

fn play(fight: &mut Fight, catalogue: &Catalogue, line: &str) -> Option<Command<Fight>> {
    let (command, _) = destrier_notation::parse(fight, catalogue, line, false).unwrap();
    let dice = &mut Dice(Stream::new(0, 0, "script"));
    play_step(fight, dice, std::slice::from_ref(&command)).is_ok().then_some(command)
}

impl<'a> Turn<'a> {
    fn of(before: &'a Fight, after: &'a Fight, who: Id, commands: &[Command<Fight>]) -> Self {
        let deed = |command: &Command<Fight>| match &command.kind {
            CommandKind::Act(_, action) => {
                Some((before.spell(who, action).0, Fight::named_in(action)))
            }
            _ => None,
        };
        Self { before, after, who, deeds: commands.iter().filter_map(deed).collect() }
    }

    fn named(&self, verbs: &[&str]) -> impl Iterator<Item = Id> {
        self.deeds.iter().filter(|(verb, _)| verbs.contains(verb)).filter_map(|(_, other)| *other)
    }

    fn has(&self, verbs: &[&str]) -> bool {
        self.deeds.iter().any(|(verb, _)| verbs.contains(verb))
    }

    fn silly(&self, catalogue: &Catalogue) -> Vec<Silly> {
        let Self { before, after, who, .. } = *self;
        let name = |id| format!("\"{}\"", before.name(id));
        let could = |fight: &Fight, verb: &str, other, rest: &str| {
            play(
                &mut fight.clone(),
                catalogue,
                &format!("{} {verb} {}{rest}", name(who), name(other)),
            )
            .is_some()
        };
        let is_foe = |id: &Id| before.roster().are_foes(who, *id);
        let is_standing =
            |id: &Id| is_foe(id) && after.roster().is_present(*id) && !after.is_out(*id);
        let fights = |id: &Id| stance(before, *id) != Stance::Flee;
        let neared = || {
            self.named(&["move"])
                .filter(is_foe)
                .filter(fights)
                .filter(|foe| after.distance(who, *foe) < before.distance(who, *foe))
        };
        let foes = || before.roster().ids().filter(is_standing);
        let (weapon, on_foot) = (holds(before, who), !is_mounted(before, who));
        let is_shooter = shoots(before, who) && shoots(after, who);
        let has_blade = !shoots(before, who) && !shoots(after, who) && weapon != "Lance";
        let rides_well = before
            .roster()
            .sheet(who)
            .values
            .get("skills")
            .is_some_and(|skills| skills["riding"].is_number());
        let is_left = |what: &str| after.details(who).left.contains(what);
        let is_horse_of_a_foe = |id: Id| foes().any(|foe| before.state(foe).carrier() == Some(id));
        let is_charger = |foe: &Id| {
            is_mounted(before, *foe) && !shoots(before, *foe) && before.distance(who, *foe) > 1
        };
        let checks = [
            (
                Silly::WalksUpToShoot,
                is_shooter && neared().any(|foe| could(before, "attack", foe, "")),
            ),
            (
                Silly::LeavesTheSaddle,
                self.has(&["dismount"])
                    && foes().all(|foe| {
                        could(before, "move toward", foe, "") || before.distance(who, foe) == 0
                    }),
            ),
            (Silly::MountsWithoutTheSkill, on_foot && self.has(&["mount", "leap"]) && !rides_well),
            (
                Silly::HaltsUnderFire,
                has_blade
                    && on_foot
                    && is_left("action")
                    && foes().all(|foe| shoots(after, foe) && after.distance(who, foe) > 0)
                    && neared().any(|foe| could(after, "move toward", foe, " using action")),
            ),
            (
                Silly::DancesOutOfReach,
                has_blade
                    && !self.has(&["charge", "trample"])
                    && self
                        .named(&["move"])
                        .filter(is_standing)
                        .any(|foe| after.distance(who, foe) > before.distance(who, foe)),
            ),
            (
                Silly::RiderCutsAtAHorse,
                !on_foot && self.named(&["attack", "charge"]).any(is_horse_of_a_foe),
            ),
            (
                Silly::SpearLeavesTheRank,
                on_foot
                    && ["Pike", "Short Spear"].contains(&&*weapon)
                    && holds(after, who) == weapon
                    && self
                        .named(&["move", "charge"])
                        .filter(is_foe)
                        .filter(fights)
                        .any(|foe| is_charger(&foe) && is_mobile(before, foe)),
            ),
        ];
        let is_free = stance(after, who) == Stance::Free;
        checks.into_iter().filter(|(_, is_so)| *is_so && is_free).map(|(silly, _)| silly).collect()
    }
}

/// Whether no injury holds `rider` or his mount where they are.
fn is_mobile(fight: &Fight, rider: Id) -> bool {
    let is_held = |id| {
        destrier_engine::traits::conditions(fight, id).iter().any(|name| name == "immobilized")
    };
    !is_held(rider) && !fight.state(rider).carrier().is_some_and(is_held)
}

/// Two sides of one to three entries, some of them units, on a row with some ground.
fn drawn(seed: u64) -> String {
    const RIDERS: [&str; 6] = ["Knight", "Lancer", "Trooper", "Dragoon", "Horse Archer", "Raiders"];
    const FOOT: [&str; 9] = [
        "Sergeant",
        "Spearman",
        "Swordsman",
        "Archer",
        "Crossbowman",
        "Pikemen",
        "Bowmen",
        "Levy",
        "Bandits",
    ];
    let mut dice = Stream::new(seed, 0, "battle");
    let mut file = "ruleset = 'stable'\n".to_owned();
    for number in 0..2 + dice.below(4) {
        let (side, is_rider) = (number % 2, dice.below(5) < 2);
        let like = if is_rider { dice.pick(&RIDERS) } else { dice.pick(&FOOT) }.unwrap();
        let (at, count) = (side * 4 + dice.below(3), 1 + dice.below(3));
        let mount = ["Destrier", "Light Warhorse", "Courser"][dice.below(3) as usize];
        file += &format!(
            "[[fighter]]\nname = 'F{number}'\nlike = '{like}'\nside = 's{side}'\nat = {at}\ncount = {count}\n"
        );
        if is_rider {
            file +=
                &format!("rides = 'M{number}'\n[[mount]]\nname = 'M{number}'\nlike = '{mount}'\n");
        }
    }
    let mut zones = |one_in| Vec::from_iter((0..7).filter(|_| dice.below(one_in) == 0));
    file += &format!("[field]\nrough = {:?}\non_foot = {:?}\n", zones(5), zones(12));
    file.extend(zones(4).iter().map(|zone| format!("cover.{zone} = 'light'\n")));
    file
}

/// Plays a fight for up to so many rounds. Gives each silly move in it, and whether it ended.
fn watch(
    catalogue: &Catalogue,
    seed: u64,
    tactics: TacticsKind,
    rounds: u32,
) -> (Vec<String>, bool) {
    let mut fight = TestFight::<Fight>::new(&drawn(seed)).fight().clone();
    let (mut dice, mut found) = (Dice(Stream::new(seed, 0, "play")), Vec::new());
    let is_up = |fight: &Fight, id| {
        fight.roster().is_present(id) && !fight.is_mount(id) && !fight.is_out(id)
    };
    for round in 1..=rounds {
        for who in fight.roster().all_ids() {
            if !is_up(&fight, who) {
                continue;
            }
            if !fight.roster().ids().any(|id| is_up(&fight, id) && fight.roster().are_foes(who, id))
            {
                return (found, true);
            }
            let (before, mut commands) = (fight.clone(), Vec::new());
            let mut turn = AutoTurn { who: fight.name(who).to_owned(), ..AutoTurn::default() };
            let turns_seed = seed + u64::from(round);
            let decider =
                Decider { tactics, seed: turns_seed, host: Host::BARE, thoroughness: HASTY };
            while let Some(step) = decider.next_step(&fight, &mut turn) {
                assert_eq!(play_step(&mut fight, &mut dice, &step), Ok(()), "{seed}: {step:?}");
                commands.extend(step);
            }
            if is_up(&fight, who) {
                let turn = Turn::of(&before, &fight, who, &commands);
                let told = |silly| {
                    format!(
                        "seed {seed}, round {round}, {}: {silly:?} {:?}",
                        fight.name(who),
                        turn.deeds
                    )
                };
                found.extend(turn.silly(catalogue).into_iter().map(told));
            }
        }
        assert_eq!(fight.next_round(&mut dice), Ok(()));
    }
    (found, false)
}

#[test]
fn the_quick_tactics_make_no_silly_move_and_end_every_fight() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    let mut found = Vec::new();
    for seed in 0..250 {
        let (silly, has_ended) = watch(&catalogue, seed, TacticsKind::Quick, MOST_ROUNDS);
        found.extend(
            silly.into_iter().chain((!has_ended).then(|| format!("seed {seed} has no end"))),
        );
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn nor_do_the_best() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    let found: Vec<_> = (0..100)
        .flat_map(|seed| watch(&catalogue, seed, TacticsKind::Best, MOST_ROUNDS).0)
        .collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_check_sees_its_own_silly_move() {
    let catalogue = Catalogue::embedded(Fight::BOOK).unwrap();
    let loose_horse = Cast::of(&["Swordsman", "Marta", "Osric"])
        .together()
        .with("Osric", r#"conditions = ["out"]"#);
    for (silly, cast, script) in [
        (Silly::WalksUpToShoot, Cast::of(&["Archer", "Marta"]), "Archer move toward Marta"),
        (Silly::LeavesTheSaddle, Cast::of(&["Marta", "Archer"]), "Marta dismount"),
        (Silly::MountsWithoutTheSkill, loose_horse, "Swordsman mount Dobbin"),
        (Silly::HaltsUnderFire, Cast::of(&["Healer", "Archer"]), "Healer move toward Archer"),
        (Silly::DancesOutOfReach, Cast::melee(), "Marta move away from Swordsman"),
        (Silly::RiderCutsAtAHorse, Cast::of(&["Marta", "Osric"]).together(), "Marta attack Dobbin"),
        (Silly::SpearLeavesTheRank, Cast::of(&["Spearman", "Marta"]), "Spearman move toward Marta"),
    ] {
        let before = TestFight::<Fight>::new(&cast.file()).fight().clone();
        let who = before.roster().find(script.split(' ').next().unwrap()).unwrap();
        let mut after = before.clone();
        let commands = [play(&mut after, &catalogue, script).unwrap()];
        assert_eq!(
            Turn::of(&before, &after, who, &commands).silly(&catalogue),
            [silly],
            "{script}"
        );
    }
}
