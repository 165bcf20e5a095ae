//! The commands of this ruleset: what each takes, and the action that it stands for.

use destrier_dice::narrative::{Change, Changes, Die};
use destrier_engine::command::{Args, List, Move, Need, Param, Takes, Usage, Verb};
use destrier_engine::traits::Use;
use destrier_engine::{InputError, Verbs};

use crate::action::{Action, Against, Aim, Deed, Extras, FreeCheck};
use crate::prelude::*;
use crate::rules::dice::DIFFICULTY_WORDS;
use crate::rules::injury::Criticals;
use crate::skill::{Aptitude, Characteristic, usual_skills};
use crate::weapon::WeaponKey;

type Parsed<T = Action> = Result<T, InputError>;

const TARGET: Param = Param::TARGET;
const MOUNT: Param = Param::MOUNT;
const WITH: Param = Param::WEAPON.option(&["with"]);
const WITH_MOUNT: Param = Param { blank: "ATTACK", takes: Takes::Name(List::MountAttacks), ..WITH };
const ON: Param = Param::switch("On", &["on"]).need(Need::Required);
const AS_ACTION: Param =
    Param::switch("In place of the action", &["using action"]).told("in place of an action");
const MOVING: Param = Param::switch("On the move", &["moving"]);
const KNEES: Param = Param::switch("Steering with the knees", &["knees"]).told("by the knees");
const AUTO_FIRE: Param = Param::switch("Auto-fire", &["auto-fire", "autofire", "auto fire"]);
const IF_MOVING: Param = MOVING.need(Need::Unlisted);
const IF_KNEES: Param = KNEES.need(Need::Unlisted);
const IF_AUTO_FIRE: Param = AUTO_FIRE.need(Need::Unlisted);
const ROLL: Param = Param::changes(CHANGES.split_at(CHANGES.len() - 1).0);
const STRIKE: Param = Param::changes(&CHANGES);
/// The most common of the changes that `Changes` takes.
const CHANGES: [&str; 6] = ["boon", "bane", "difficulty", "upgrade", "downgrade", "damage"];
const WHAT: Param = Param::new("Maneuver", "TEXT", Takes::Text(None)).told("to");
const MEANS: Param =
    Param::new("Treatment", "", Takes::Word(&[&["survival"], &["medicine"], &["magic"]]))
        .after(&["with"]);
const TENDED_WITH: [Option<Skill>; 3] = [Some(Skill::Survival), Some(Skill::Medicine), None];
const SKILL: Param = Param::new("Skill", "SKILL", Takes::Name(List::Skills));
const DIFFICULTY: Param =
    Param::new("Difficulty", "DIFFICULTY", Takes::Word(DIFFICULTY_WORDS)).told("at");
const TESTED_AT: Param = DIFFICULTY.option(&[""]);
const OPPONENT: Param = TARGET.after(&["against"]);
const THEIR_SKILL: Param = Param { label: "Opposing skill", ..SKILL }.told("with");
const BEHIND: Param = Param::switch("Behind the saddle", &["behind"]).told("behind the saddle");
const LEAPT_TO: Param = MOUNT.after(&["to", "onto"]);
const CALMED: Param = Param { label: "Another mount", ..MOUNT }.option(&[""]);
const DAMAGE: Param = Param::amount("Damage").told("by");
const AREA: Param = Param::switch("The mount and all aboard", &["area"]);
const WOUNDS: Param = Param::amount("Wounds").told("by");
const OF_STRAIN: Param = Param::switch("Strain instead of Wounds", &["strain"]).told("Strain");
const PATIENT: Param = Param { blank: "B", takes: TARGET.takes, label: "Patient", ..MOUNT };
const BURNING: Param = Param { label: "Someone else", ..TARGET }.option(&[""]).told("on");
const STORY_POINT: Param =
    Param::switch("Story point", &["story point", "a story point"]).need(Need::Required);
const INJURY: Param =
    Param::new("Critical Injury's number", "K", Takes::Number(1, Criticals::MOST as i32))
        .after(&["critical"])
        .told("of Critical Injury");

impl Verbs for Fight {
    const VERBS: &'static [Verb<Self>] = &[
        Usage::action(
            &["move"],
            "moves",
            &[
                &[Move::TOWARD, Move::AT_MOST, AS_ACTION],
                &[Move::AWAY, Move::AT_MOST, AS_ACTION],
                &[Move::TO, AS_ACTION],
            ],
            "Move as far as one maneuver allows, or fewer steps.",
        )
        .means(|_, _, args| deed(Deed::Move(Move::read(args)?), args)),
        Usage::action(
            &["circle"],
            "circles",
            &[&[Move::DISTANCE, AS_ACTION]],
            "Move in a circle, ending where you began.",
        )
        .means(|_, _, args| deed(Deed::Move(Move::read(args)?), args)),
        Usage::action(
            &["attack"],
            "attacks",
            &[&[TARGET, WITH, STRIKE, MOVING, KNEES, AUTO_FIRE]],
            "Attack. After a run-up, a rider's melee attack is a charge.",
        )
        .means(|_, _, args| deed(Deed::Attack(aim(args)?), args)),
        Usage::action(
            &["charge"],
            "charges",
            &[&[TARGET, WITH, STRIKE, KNEES, IF_MOVING]],
            "Ride or run at the target, using maneuvers for the run-up, and attack.",
        )
        .means(|_, _, args| deed(Deed::Charge(aim(args)?), args)),
        Usage::action(
            &["trample"],
            "tramples",
            &[&[TARGET, WITH_MOUNT, STRIKE, IF_MOVING, IF_KNEES]],
            "Charge through someone on foot, with the mount's attack in place of yours.",
        )
        .means(|_, _, args| deed(Deed::Trample(aim(args)?), args)),
        Usage::action(
            &["direct"],
            "sets the mount on",
            &[&[TARGET, WITH_MOUNT, STRIKE, AS_ACTION, IF_MOVING, IF_KNEES, IF_AUTO_FIRE]],
            "Have the mount attack someone Engaged with it, as a maneuver.",
        )
        .means(|_, _, args| deed(Deed::Direct(aim(args)?), args)),
        Usage::action(
            &["drag"],
            "tries to drag down",
            &[&[TARGET, ROLL]],
            "Pull a rider from the saddle, with a Brawl attack that deals no damage.",
        )
        .means(|_, _, args| deed(Deed::Drag(args.creature(TARGET)?), args)),
        Usage::action(
            &["leap"],
            "leaps",
            &[&[LEAPT_TO, ROLL]],
            "Jump into an empty saddle or up behind a rider, with an action and Athletics.",
        )
        .means(|_, _, args| deed(Deed::Leap(args.creature(LEAPT_TO)?), args)),
        Usage::action(
            &["spur"],
            "spurs the mount",
            &[&[ROLL]],
            "Try for 1 more Speed in this turn, with a Riding check that costs no action.",
        )
        .means(|_, _, args| deed(Deed::Spur, args)),
        Usage::action(
            &["escape"],
            "escapes",
            &[&[]],
            "Leave the fight, from Extreme range of every foe or from a refuge.",
        )
        .means(|_, _, args| deed(Deed::Escape, args)),
        Usage::action(&["ride"], "rides", &[&[ON]], "After a lance attack or a trample, keep riding for free.")
            .means(|_, _, args| deed(Deed::RideOn, args)),
        Usage::action(
            &["mount"],
            "mounts",
            &[&[MOUNT, BEHIND, AS_ACTION]],
            "Take the saddle or the driver's seat, or ride behind as a passenger.",
        )
        .means(|_, _, args| {
            let seat = if args.has(BEHIND) { Deed::MountBehind } else { Deed::Mount };
            deed(seat(args.creature(MOUNT)?), args)
        }),
        Usage::action(&["board"], "boards", &[&[MOUNT, AS_ACTION]], "Climb onto a howdah or a deck.")
            .means(|_, _, args| deed(Deed::Board(args.creature(MOUNT)?), args)),
        Usage::action(
            &["dismount"],
            "dismounts",
            &[&[AS_ACTION]],
            "Get down from a saddle or a platform.",
        )
        .means(|_, _, args| deed(Deed::Dismount, args)),
        Usage::action(&["take off", "takeoff"], "takes off", &[&[AS_ACTION]], "Take a mount that can fly into the air.")
            .means(|_, _, args| deed(Deed::TakeOff, args)),
        Usage::action(&["land"], "lands", &[&[AS_ACTION]], "Bring a flying mount down to the ground.")
            .means(|_, _, args| deed(Deed::Land, args)),
        Usage::action(&["stand"], "stands up", &[&[AS_ACTION]], "Get up from prone.")
            .means(|_, _, args| deed(Deed::Stand, args)),
        Usage::action(&["draw"], "draws", &[&[Param::WEAPON, AS_ACTION]], "Swap the weapon in hand.")
            .means(|_, _, args| {
                deed(Deed::Draw(WeaponKey::of(args.text(WITH).unwrap_or_default())), args)
            }),
        Usage::action(
            &["drop"],
            "drops the weapon",
            &[&[]],
            "Let go of the weapon in hand, for free.",
        )
        .means(|_, _, args| deed(Deed::Drop, args)),
        Usage::action(&["aim"], "takes aim", &[&[AS_ACTION]], "Add a Boon Die to the next attack.")
            .means(|_, _, args| deed(Deed::TakeAim, args)),
        Usage::action(
            &["reload"],
            "reloads",
            &[&[KNEES, AS_ACTION, IF_MOVING]],
            "Spend a maneuver on loading the weapon in hand.",
        )
        .means(|_, _, args| deed(Deed::Reload, args)),
        Usage::action(
            &["maneuver"],
            "takes a maneuver",
            &[&[WHAT, AS_ACTION]],
            "Spend a maneuver on anything else.",
        )
        .means(|_, _, args| deed(Deed::Maneuver(args.text(WHAT).unwrap_or_default().into()), args)),
        Usage::action(
            &["calm"],
            "tries to calm the mount",
            &[&[CALMED, ROLL]],
            "Calm your own panicked mount or another, with an action and a Riding check.",
        )
        .means(|_, _, args| deed(Deed::Calm(args.creature(CALMED).ok()), args)),
        Usage::action(
            &["free"],
            "tries to free",
            &[&[TARGET, ROLL]],
            "Get someone out from under a mount, or break out of Ensnare, with an action.",
        )
        .means(|_, _, args| deed(Deed::Free(args.creature(TARGET)?), args)),
        Usage::action(
            &["tend"],
            "tends",
            &[&[PATIENT, MEANS, ROLL]],
            "Treat someone's Wounds with Medicine, or get a collapsed mount on its feet after the fight.",
        )
        .for_the_hurt()
        .means(|_, _, args| {
            deed(Deed::Tend(args.creature(PATIENT)?, args.pick(MEANS, &TENDED_WITH).flatten()), args)
        }),
        Usage::action(&["assist"], "assists", &[&[TARGET, AS_ACTION]], "Add a Boon Die to an Engaged ally's next check.")
            .means(|_, _, args| deed(Deed::Assist(args.creature(TARGET)?), args)),
        Usage::action(&["guard"], "stands on guard", &[&[AS_ACTION]], "Gain +1 melee defence, but add a Bane Die to your attacks.")
            .means(|_, _, args| deed(Deed::Guard, args)),
        Usage::action(
            &["use"],
            "uses",
            &[&[Param::USED, Param::TIMES, Param::USED_ON, AS_ACTION]],
            "Use a talent or another trait, such as Side Step.",
        )
        .means(|fight, _, args| deed(Deed::Use(Use::read(fight, args)), args)),
        Usage::action(&["douse"], "beats at the flames", &[&[BURNING, ROLL]], "Put out a fire on yourself or someone else, with an action and Reflexes.")
            .means(|_, who, args| deed(Deed::Douse(args.creature(BURNING).unwrap_or(who)), args)),
        Usage::action(&["recover"], "recovers", &[&[ROLL]], "After the fight, roll to recover Strain.")
            .means(|_, _, args| Ok(Action::Recover(extras(args, false)?))),
        Usage::action(&["spend"], "spends a", &[&[STORY_POINT]], "Pass a story point to the other side, for something other than a roll.")
            .means(|_, _, _| Ok(Action::StoryPoint)),
        Usage::action(
            &["ready"],
            "readies an attack",
            &[&[]],
            "Save your action for one attack in someone else's turn.",
        )
        .means(|_, _, args| deed(Deed::Ready, args)),
        Usage::action(&["pass"], "holds off", &[&[]], "End your turn, or skip it.")
            .means(|_, _, args| deed(Deed::Pass, args)),
        Usage::action(
            &["check"],
            "rolls",
            &[&[SKILL, DIFFICULTY, ROLL], &[SKILL, OPPONENT, THEIR_SKILL, ROLL]],
            "Roll any skill or characteristic at no cost, at a set difficulty or opposed by someone.",
        )
        .means(|_, _, args| Ok(Action::Check(free_check(args).into(), extras(args, false)?))),
        Usage::gm(&["unhorse"], &[&[Param::WHO]], "Make someone fall from a mount, with no check to keep the saddle.")
            .called_on_a_rider("Falls")
            .means(|_, _, _| Ok(Action::Unhorse)),
        Usage::gm(&["test seat"], &[&[Param::WHO, TESTED_AT]], "Call for a check to keep the saddle. It is Average unless you choose a difficulty.")
            .called_on_a_rider("Roll to keep the saddle")
            .means(|_, _, args| Ok(Action::TestSeat(tested_at(args)))),
        Usage::gm(&["test control"], &[&[Param::WHO, TESTED_AT]], "Call for a check to control the mount. It is Hard unless you choose a difficulty.")
            .called_on_a_rider("Roll for control")
            .means(|_, _, args| Ok(Action::TestControl(tested_at(args)))),
        Usage::gm(
            &["damage"],
            &[&[Param::WHO, DAMAGE, AREA]],
            "Deal damage, less soak. Area damage hits a mount and everyone on it.",
        )
        .means(|_, _, args| {
            Ok(Action::Damage { amount: args.count(DAMAGE), area: args.has(AREA) })
        }),
        Usage::gm(
            &["heal"],
            &[&[Param::WHO, WOUNDS, OF_STRAIN], &[Param::WHO, INJURY]],
            "Heal Wounds, Strain or a Critical Injury.",
        )
        .means(|_, _, args| {
            Ok(match args.number(INJURY) {
                Some(nth) => Action::HealCritical(nth as usize),
                None if args.has(OF_STRAIN) => Action::HealStrain(args.count(WOUNDS)),
                None => Action::Heal(args.count(WOUNDS)),
            })
        }),
    ];

    fn spell(&self, who: Id, action: &Action) -> (&'static str, Args) {
        let ((verb, args), extras) = match action {
            Action::Deed(deed, extras) => (self.spell_deed(who, deed), extras),
            Action::Check(free, extras) => (("check", spell_check(free)), extras),
            Action::Unhorse => return ("unhorse", Args::default()),
            Action::TestSeat(difficulty) => return ("test seat", spell_test(*difficulty)),
            Action::TestControl(difficulty) => return ("test control", spell_test(*difficulty)),
            Action::Damage { amount, area } => {
                return ("damage", Args::of(DAMAGE, *amount as i32).switched(AREA, *area));
            }
            Action::Heal(amount) => return ("heal", Args::of(WOUNDS, *amount as i32)),
            Action::Recover(extras) => (("recover", Args::default()), extras),
            Action::StoryPoint => return ("spend", Args::default().switched(STORY_POINT, true)),
            Action::HealStrain(amount) => {
                return ("heal", Args::of(WOUNDS, *amount as i32).switched(OF_STRAIN, true));
            }
            Action::HealCritical(nth) => return ("heal", Args::of(INJURY, *nth as i32)),
        };
        let changes = (!extras.changes.is_empty()).then(|| extras.changes.to_string());
        let args = args
            .switched(AS_ACTION, extras.using_action)
            .switched(MOVING, extras.moving)
            .switched(KNEES, extras.knees)
            .switched(AUTO_FIRE, extras.auto_fire);
        (verb, args.maybe(STRIKE, changes.as_deref()))
    }

    fn names(&self, list: List, who: Option<Id>) -> Vec<&str> {
        let arms = |id| self.figures(id).arms.iter().map(|weapon| weapon.name.as_str());
        let mut names: Vec<_> = match (list, who) {
            (List::Places, _) => return self.field.names.iter().map(String::as_str).collect(),
            (List::Weapons, Some(who)) => arms(who).collect(),
            // A script may be read before its rider has mounted, and then any mount's attack will
            // do.
            (List::MountAttacks, Some(who)) => match self.mount_of(who) {
                Some(mount) => arms(mount).collect(),
                None => self.roster.ids().filter(|id| self.is_mount(*id)).flat_map(arms).collect(),
            },
            (List::Skills, Some(who)) => {
                let own = self.figures(who).ranks.all.iter().map(|(name, _)| name.as_str());
                own.chain(usual_skills().map(|(name, _)| name as &str))
                    .chain(Characteristic::ALL.map(|one| one.word() as &str))
                    .collect()
            }
            _ => Vec::new(),
        };
        names.sort_unstable();
        names.dedup_by_key(|name| WeaponKey::of(name));
        names
    }
}

impl Fight {
    fn spell_deed(&self, who: Id, deed: &Deed) -> (&'static str, Args) {
        let weapon = |list, key| {
            self.names(list, Some(who)).into_iter().find(|name| Some(WeaponKey::of(name)) == key)
        };
        let aimed = |aim: Aim, list| {
            Args::of(TARGET, aim.target)
                .maybe(WITH, aim.with.and_then(|key| weapon(list, Some(key))))
        };
        let bare = Args::default();
        match *deed {
            Deed::Move(way) => way.spell(),
            Deed::Attack(aim) => ("attack", aimed(aim, List::Weapons)),
            Deed::Charge(aim) => ("charge", aimed(aim, List::Weapons)),
            Deed::Trample(aim) => ("trample", aimed(aim, List::MountAttacks)),
            Deed::Direct(aim) => ("direct", aimed(aim, List::MountAttacks)),
            Deed::RideOn => ("ride", bare.switched(ON, true)),
            Deed::Mount(mount) => ("mount", bare.with(MOUNT, mount)),
            Deed::MountBehind(mount) => ("mount", bare.with(MOUNT, mount).switched(BEHIND, true)),
            Deed::Drag(rider) => ("drag", bare.with(TARGET, rider)),
            Deed::Leap(mount) => ("leap", bare.with(LEAPT_TO, mount)),
            Deed::Escape => ("escape", bare),
            Deed::Spur => ("spur", bare),
            Deed::Board(mount) => ("board", bare.with(MOUNT, mount)),
            Deed::Dismount => ("dismount", bare),
            Deed::TakeOff => ("take off", bare),
            Deed::Land => ("land", bare),
            Deed::Stand => ("stand", bare),
            Deed::Draw(key) => ("draw", bare.maybe(WITH, weapon(List::Weapons, Some(key)))),
            Deed::Drop => ("drop", bare),
            Deed::TakeAim => ("aim", bare),
            Deed::Reload => ("reload", bare),
            Deed::Maneuver(ref text) => ("maneuver", bare.with(WHAT, &**text)),
            Deed::Calm(mount) => ("calm", bare.maybe(CALMED, mount)),
            Deed::Free(pinned) => ("free", bare.with(TARGET, pinned)),
            Deed::Tend(mount, skill) => {
                let means = (0..).zip(TENDED_WITH).find(|(_, means)| *means == skill);
                ("tend", bare.with(PATIENT, mount).maybe(MEANS, means.map(|(nth, _)| nth)))
            }
            Deed::Assist(ally) => ("assist", bare.with(TARGET, ally)),
            Deed::Guard => ("guard", bare),
            Deed::Douse(burning) => {
                ("douse", bare.maybe(BURNING, Some(burning).filter(|id| *id != who)))
            }
            Deed::Use(used) => ("use", used.spell(self)),
            Deed::Ready => ("ready", bare),
            Deed::Pass => ("pass", bare),
        }
    }
}

fn deed(deed: Deed, args: &Args) -> Parsed {
    let strikes =
        matches!(deed, Deed::Attack(_) | Deed::Charge(_) | Deed::Trample(_) | Deed::Direct(_));
    Ok(Action::Deed(deed, extras(args, strikes)?))
}

fn extras(args: &Args, strikes: bool) -> Parsed<Extras> {
    let changes = Changes::parse(args.text(STRIKE).unwrap_or_default())?;
    if changes.damage() != 0 && !strikes {
        return Err(InputError::new("only an attack takes `damage`"));
    }
    if changes.iter().any(|change| matches!(change, (Change::Dice(Die::Challenge), ..0))) {
        return Err(InputError::new("Challenge dice can't be removed directly; use `downgrade`"));
    }
    let [using_action, moving, knees, auto_fire] =
        [AS_ACTION, MOVING, KNEES, AUTO_FIRE].map(|switch| args.has(switch));
    Ok(Extras { using_action, moving, knees, auto_fire, changes })
}

fn aim(args: &Args) -> Parsed<Aim> {
    Ok(Aim { target: args.creature(TARGET)?, with: args.text(WITH).map(WeaponKey::of) })
}

fn free_check(args: &Args) -> FreeCheck {
    let aptitude = |param| Aptitude::named(args.text(param).unwrap_or_default());
    let against = match args.creature(OPPONENT) {
        Ok(other) => Against::Other(other, aptitude(THEIR_SKILL)),
        Err(_) => Against::Difficulty(args.count(DIFFICULTY) as u8),
    };
    FreeCheck { with: aptitude(SKILL), against }
}

fn spell_check(free: &FreeCheck) -> Args {
    let args = Args::of(SKILL, free.with.name());
    match &free.against {
        Against::Difficulty(difficulty) => args.with(DIFFICULTY, i32::from(*difficulty)),
        Against::Other(other, theirs) => {
            args.with(OPPONENT, *other).with(THEIR_SKILL, theirs.name())
        }
    }
}

fn tested_at(args: &Args) -> Option<u8> {
    args.number(TESTED_AT).map(|difficulty| difficulty as u8)
}

fn spell_test(difficulty: Option<u8>) -> Args {
    Args::default().maybe(TESTED_AT, difficulty.map(i32::from))
}
