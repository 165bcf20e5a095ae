//! The commands of this ruleset: what each takes, and the action that it stands for.

use destrier_dice::d10::{Changes, Pool};
use destrier_engine::command::{Args, List, Move, Need, Param, Takes, Usage, Verb};
use destrier_engine::text::{excerpt, fold};
use destrier_engine::traits::Use;
use destrier_engine::{Id, InputError, Rules, Verbs};

use crate::Fight;
use crate::action::{Action, Aim, Deed, Extras};
use crate::rules::attack::Side;
use crate::rules::calls::Test;
use crate::rules::check::{self, FreeCheck};
use crate::rules::fangs::MOST_DRUNK;
use crate::rules::trample::HorseAttack;
use crate::rules::turn::MOST_ACTIONS;
use crate::state::{Gait, Harm, Physical};

const TARGET: Param = Param::TARGET;
const WITH: Param = Param::WEAPON.option(&["with"]);
const HOOVES: Param =
    Param::new("Attack", "", Takes::Word(&[&["trample"], &["bite"], &["kick"]])).option(&["with"]);
const ROLL: Param = Param::changes(&["dice", "difficulty"]);
const STRIKE: Param = Param::changes(&["dice", "difficulty", "damage"]);
const SPECIALTY: Param = Param::switch(
    "Specialty",
    &["specialty", "speciality", "spec", "with specialty", "with speciality"],
);
const WILLPOWER: Param = Param::switch("Spend Willpower", &["willpower", "wp", "with willpower"]);
const UNAWARE: Param = Param::switch("The target is unaware", &["unaware"]).for_the_gm();
const GAIT: Param = Param::new(
    "Gait",
    "",
    Takes::Word(&[&["standing"], &["walking"], &["trotting"], &["galloping"]]),
)
.option(&[""]);
const SIDE: Param = Param::new("From", "", Takes::Word(&[&["front"], &["flank"], &["rear"]]))
    .option(&["", "from the"])
    .for_the_gm();
const JUMPING: Param = Param::switch("Jump what is in the way", &["jumping", "jump"]);
const IF_GAIT: Param = GAIT.need(Need::Unlisted);
const ACTIONS: Param = Param::new("Number of actions", "N", Takes::Number(0, MOST_ACTIONS as i32));
const RATINGS: Param =
    Param::new("Attribute and Ability", "SKILL", Takes::Text(Some(List::Skills)));
const DIFFICULTY: Param = Param::new("Difficulty", "DIFFICULTY", Takes::Number(2, 10))
    .option(&["", "at difficulty", "difficulty", "diff"])
    .told("at difficulty");
const BLOOD: Param = Param::new("Blood", "N", Takes::Number(1, 20)).told("with blood:");
const ATTRIBUTE: Param =
    Param::new("Attribute", "", Takes::Word(&[&["strength"], &["dexterity"], &["stamina"]]));
const DAMAGE: Param = Param::amount("Damage").told("by");
const LEVELS: Param = Param::amount("Health levels").told("by");
const HARM: Param =
    Param::new("Damage type", "", Takes::Word(&[&["bashing"], &["lethal"], &["aggravated"]]))
        .option(&[""]);
const BEHIND: Param =
    Param::switch("Behind the saddle", &["behind", "pillion"]).told("behind the saddle");
const LEAP_TO: Param = Param::MOUNT.after(&["to", "onto", "on", ""]);
const AGAINST: Param =
    Param::new("Opposed by", "B", Takes::Name(List::Creatures)).after(&["against", "versus", "vs"]);
const THEIR_RATINGS: Param =
    Param::new("Their Attribute and Ability", "SKILL", Takes::Text(Some(List::Skills)))
        .told("with");
const FED_ON: Param = TARGET.after(&["on", "from", ""]);
const DRUNK: Param =
    Param::new("Blood", "N", Takes::Number(1, MOST_DRUNK as i32)).option(&[""]).told("for blood:");
const TESTED: &[&[Param]] = &[&[Param::WHO.told("of"), DIFFICULTY]];
const AREA: Param = Param::switch("Both horse and rider", &["area"]);

impl Verbs for Fight {
    const VERBS: &'static [Verb<Self>] = &[
        Usage::action(
            &["move"],
            "moves",
            &[&[Move::TOWARD, Move::AT_MOST, JUMPING], &[Move::AWAY, Move::AT_MOST, JUMPING], &[Move::TO_POINT, JUMPING]],
            "Move as far as the turn allows, or N yards. A position is `30,12`, or `30` on the x axis.",
        )
        .means(|_, _, args| {
            let deed = if args.has(JUMPING) { Deed::Jump } else { Deed::Move };
            Ok(Action(deed(Move::read(args)?)))
        }),
        Usage::action(
            &["circle"],
            "circles",
            &[&[Move::DISTANCE]],
            "Cover N yards and end in the same place.",
        )
        .means(|_, _, args| Ok(Action(Deed::Move(Move::read(args)?)))),
        Usage::action(
            &["attack"],
            "attacks",
            &[&[TARGET, WITH, STRIKE, SPECIALTY, WILLPOWER, UNAWARE, SIDE, GAIT]],
            "Strike or shoot.",
        )
        .means(|fight, who, args| Ok(Action(Deed::Attack(aim(args, weapon(fight, who, args))?)))),
        Usage::action(
            &["charge"],
            "charges",
            &[&[TARGET, WITH, STRIKE, SPECIALTY, WILLPOWER, UNAWARE, SIDE, IF_GAIT]],
            "Ride at someone for half the mount's move or more, and strike.",
        )
        .means(|fight, who, args| Ok(Action(Deed::Charge(aim(args, weapon(fight, who, args))?)))),
        Usage::action(
            &["trample"],
            "tramples",
            &[&[TARGET, HOOVES, STRIKE, SPECIALTY, WILLPOWER, UNAWARE, SIDE, IF_GAIT]],
            "Ride a trained horse over someone on foot.",
        )
        .means(|_, _, args| {
            Ok(Action(Deed::Trample(aim(
                args,
                args.pick(HOOVES, &HorseAttack::ALL).unwrap_or_default(),
            )?)))
        }),
        Usage::action(
            &["drag"],
            "drags at",
            &[&[TARGET, ROLL, SPECIALTY, WILLPOWER, UNAWARE, SIDE]],
            "Haul a rider within 2 yards out of the saddle.",
        )
        .means(|_, _, args| Ok(Action(Deed::Drag(aim(without_damage(args)?, ())?)))),
        Usage::action(
            &["grapple"],
            "grapples with",
            &[&[TARGET, ROLL, SPECIALTY, WILLPOWER, UNAWARE, SIDE]],
            "Get hold of someone within 2 yards.",
        )
        .means(|_, _, args| Ok(Action(Deed::Grapple(aim(without_damage(args)?, ())?)))),
        Usage::action(&["struggle"], "struggles", &[&[]], "Try to break free of a hold.")
            .means(|_, _, _| Ok(Action(Deed::Struggle))),
        Usage::action(
            &["leap"],
            "leaps",
            &[&[LEAP_TO]],
            "Spring onto a horse within 2 yards: into its saddle, or behind its rider.",
        )
        .means(|_, _, args| Ok(Action(Deed::Leap(args.creature(LEAP_TO)?)))),
        Usage::action(
            &["calm"],
            "calms",
            &[&[Param::MOUNT]],
            "Bring a loose horse or someone else's under control, from within 2 yards.",
        )
        .means(|_, _, args| Ok(Action(Deed::Calm(args.creature(Param::MOUNT)?)))),
        Usage::action(
            &["spur"],
            "spurs the horse",
            &[&[]],
            "Roll for more yards this turn. It takes no action, but the horse tires.",
        )
        .means(|_, _, _| Ok(Action(Deed::Spur))),
        Usage::action(
            &["escape"],
            "tries to escape",
            &[&[]],
            "Get away from the fight, once no foe is near enough to follow, or from a refuge.",
        )
        .means(|_, _, _| Ok(Action(Deed::Escape))),
        Usage::action(
            &["mount"],
            "mounts",
            &[&[Param::MOUNT, BEHIND]],
            "Get on a loose horse within 2 yards, or up behind a rider.",
        )
        .means(|_, _, args| {
            let deed = if args.has(BEHIND) { Deed::MountBehind } else { Deed::Mount };
            Ok(Action(deed(args.creature(Param::MOUNT)?)))
        }),
        Usage::action(&["dismount"], "dismounts", &[&[]], "Get off the horse.")
            .means(|_, _, _| Ok(Action(Deed::Dismount))),
        Usage::action(&["stand"], "stands up", &[&[]], "Get up from the ground.")
            .means(|_, _, _| Ok(Action(Deed::Stand))),
        Usage::action(&["draw"], "draws", &[&[Param::WEAPON]], "Switch to another weapon.").means(
            |fight, who, args| Ok(Action(Deed::Draw(weapon(fight, who, args).unwrap_or_default()))),
        ),
        Usage::action(&["reload"], "reloads", &[&[]], "Reload the weapon in hand, as an action.")
            .means(|_, _, _| Ok(Action(Deed::Reload))),
        Usage::action(&["drop"], "drops the weapon", &[&[]], "Let go of the weapon in hand.")
            .means(|_, _, _| Ok(Action(Deed::Drop))),
        Usage::action(
            &["ready"],
            "readies an attack",
            &[&[]],
            "Save the remaining actions, to attack during someone else's turn.",
        )
        .means(|_, _, _| Ok(Action(Deed::Ready))),
        Usage::action(
            &["pass"],
            "holds off",
            &[&[]],
            "End the turn, or skip it.",
        )
        .means(|_, _, _| Ok(Action(Deed::Pass))),
        Usage::action(
            &["plan"],
            "declares actions:",
            &[&[ACTIONS]],
            "Declare N actions for this round.",
        )
        .means(|_, _, args| Ok(Action(Deed::Plan(args.count(ACTIONS) as u8)))),
        Usage::action(
            &["celerity"],
            "gains actions from Celerity:",
            &[&[ACTIONS]],
            "Gain N actions this round, at full dice.",
        )
        .means(|_, _, args| Ok(Action(Deed::Celerity(args.count(ACTIONS) as u8)))),
        Usage::action(
            &["mend"],
            "mends wounds",
            &[&[BLOOD]],
            "Heal N health levels with N blood, as an action.",
        )
        .means(|_, _, args| Ok(Action(Deed::Mend(args.count(BLOOD) as u8)))),
        Usage::action(
            &["raise"],
            "raises",
            &[&[ATTRIBUTE, BLOOD]],
            "Add N dots until the fight ends, for N blood.",
        )
        .means(|_, _, args| {
            Ok(Action(Deed::Raise(
                args.pick(ATTRIBUTE, &Physical::ALL).unwrap_or_default(),
                args.count(BLOOD) as u8,
            )))
        }),
        Usage::action(
            &["potence"],
            "activates Potence",
            &[&[]],
            "Spend 1 blood to turn Potence dice into automatic successes for the round.",
        )
        .means(|_, _, _| Ok(Action(Deed::Potence))),
        Usage::action(
            &["bite"],
            "bites",
            &[&[TARGET, STRIKE, SPECIALTY, WILLPOWER, UNAWARE, SIDE]],
            "As a vampire, bite someone who is held, prone or out.",
        )
        .means(|_, _, args| Ok(Action(Deed::Bite(aim(args, ())?)))),
        Usage::action(
            &["feed"],
            "feeds",
            &[&[FED_ON, DRUNK]],
            "As a vampire, drink up to 3 blood from someone who is willing, held, prone or out.",
        )
        .means(|_, _, args| {
            let most = args.number(DRUNK).map_or(MOST_DRUNK, |most| most as u8);
            Ok(Action(Deed::Feed(args.creature(FED_ON)?, most)))
        }),
        Usage::action(
            &["use"],
            "uses",
            &[Use::FORM],
            "Use a Discipline or another activated trait, K times.",
        )
        .means(|fight, _, args| Ok(Action(Deed::Use(Use::read(fight, args))))),
        Usage::action(
            &["check"],
            "rolls",
            &[
                &[RATINGS, AGAINST, THEIR_RATINGS, DIFFICULTY, ROLL, SPECIALTY, WILLPOWER],
                &[RATINGS, DIFFICULTY, ROLL, SPECIALTY, WILLPOWER, UNAWARE.need(Need::Unlisted), IF_GAIT],
            ],
            "Make any other roll, such as `dexterity+ride 7`, or an opposed one. It takes no action.",
        )
        .means(|fight, who, args| Ok(Action(Deed::Check(Box::new(read_check(fight, who, args)?))))),
        Usage::gm(&["unhorse"], &[&[Param::WHO]], "Throw a rider, with no roll to stay on.")
            .called_on_a_rider("Falls")
            .means(|_, _, _| Ok(Action(Deed::Unhorse))),
        Usage::gm(&["test seat"], TESTED, "Call for a roll to keep the saddle, by default at 6.")
            .called_on_a_rider("Roll to keep the saddle")
            .means(|_, _, args| Ok(test(Test::Seat, args))),
        Usage::gm(&["test control"], TESTED, "Call for a reflexive roll to control the horse.")
            .called_on_a_rider("Roll for control")
            .means(|_, _, args| Ok(test(Test::Control, args))),
        Usage::gm(&["test courage"], TESTED, "Call for a roll against fear, by default at 6.")
            .called_on_a_rider("Roll for courage")
            .means(|_, _, args| Ok(test(Test::Courage, args))),
        Usage::gm(&["test self-control"], TESTED, "Call for a roll against frenzy, by default at 6.")
            .means(|_, _, args| Ok(test(Test::SelfControl, args))),
        Usage::gm(
            &["damage"],
            &[&[Param::WHO, DAMAGE, HARM, AREA]],
            "Deal damage, which the target may soak. `area` hits both horse and rider.",
        )
        .means(|_, _, args| {
            let harm = args.pick(HARM, &Harm::ALL).unwrap_or(Harm::Lethal);
            Ok(Action(Deed::Damage {
                successes: args.count(DAMAGE) as u16,
                harm,
                area: args.has(AREA),
            }))
        }),
        Usage::gm(
            &["heal"],
            &[&[Param::WHO, LEVELS, HARM]],
            "Heal health levels: the least severe damage first, or only one type.",
        )
        .means(|_, _, args| {
            Ok(Action(Deed::Heal {
                levels: args.count(LEVELS) as u16,
                harm: args.pick(HARM, &Harm::ALL),
            }))
        }),
    ];

    fn spell(&self, who: Id, Action(deed): &Action) -> (&'static str, Args) {
        let weapon = |place| self.figures(who).weapon(place).name.as_str();
        let armed = |aim: Aim| {
            spell_extras(aim.extras).with(TARGET, aim.target).maybe(WITH, aim.with.map(weapon))
        };
        let bare = Args::default();
        match *deed {
            Deed::Move(way) => way.spell(),
            Deed::Jump(way) => ("move", way.spell().1.switched(JUMPING, true)),
            Deed::Attack(aim) => ("attack", armed(aim)),
            Deed::Charge(aim) => ("charge", armed(aim)),
            Deed::Trample(Aim { target, with, extras }) => {
                let with = Some(with as i32).filter(|with| *with != 0);
                ("trample", spell_extras(extras).with(TARGET, target).maybe(HOOVES, with))
            }
            Deed::Mount(mount) => ("mount", bare.with(Param::MOUNT, mount)),
            Deed::MountBehind(mount) => {
                ("mount", bare.with(Param::MOUNT, mount).switched(BEHIND, true))
            }
            Deed::Drag(aim) => ("drag", spell_extras(aim.extras).with(TARGET, aim.target)),
            Deed::Leap(horse) => ("leap", bare.with(LEAP_TO, horse)),
            Deed::Calm(horse) => ("calm", bare.with(Param::MOUNT, horse)),
            Deed::Spur => ("spur", bare),
            Deed::Escape => ("escape", bare),
            Deed::Unhorse => ("unhorse", bare),
            Deed::Test(test, difficulty) => {
                (test.word(), bare.maybe(DIFFICULTY, difficulty.map(i32::from)))
            }
            Deed::Dismount => ("dismount", bare),
            Deed::Stand => ("stand", bare),
            Deed::Draw(place) => ("draw", bare.with(WITH, weapon(place))),
            Deed::Drop => ("drop", bare),
            Deed::Ready => ("ready", bare),
            Deed::Pass => ("pass", bare),
            Deed::Plan(actions) => ("plan", bare.with(ACTIONS, i32::from(actions))),
            Deed::Celerity(actions) => ("celerity", bare.with(ACTIONS, i32::from(actions))),
            Deed::Mend(levels) => ("mend", bare.with(BLOOD, i32::from(levels))),
            Deed::Raise(attribute, dots) => {
                ("raise", bare.with(ATTRIBUTE, attribute as i32).with(BLOOD, i32::from(dots)))
            }
            Deed::Potence => ("potence", bare),
            Deed::Use(used) => ("use", used.spell(self)),
            Deed::Grapple(aim) => ("grapple", spell_extras(aim.extras).with(TARGET, aim.target)),
            Deed::Struggle => ("struggle", bare),
            Deed::Bite(aim) => ("bite", spell_extras(aim.extras).with(TARGET, aim.target)),
            Deed::Feed(victim, most) => {
                let most = (most != MOST_DRUNK).then_some(i32::from(most));
                ("feed", bare.with(FED_ON, victim).maybe(DRUNK, most))
            }
            Deed::Reload => ("reload", bare),
            Deed::Check(ref check) => {
                let mut args = spell_extras(check.extras).with(RATINGS, &*check.ratings.join("+"));
                if let Some((other, theirs)) = &check.against {
                    args = args.with(AGAINST, *other).with(THEIR_RATINGS, &*theirs.join("+"));
                }
                ("check", args.with(DIFFICULTY, i32::from(check.difficulty)))
            }
            Deed::Damage { successes, harm, area } => (
                "damage",
                bare.with(DAMAGE, i32::from(successes))
                    .with(HARM, harm as i32)
                    .switched(AREA, area),
            ),
            Deed::Heal { levels, harm } => (
                "heal",
                bare.with(LEVELS, i32::from(levels)).maybe(HARM, harm.map(|harm| harm as i32)),
            ),
        }
    }

    fn names(&self, list: List, who: Option<Id>) -> Vec<&str> {
        match (list, who.map(|who| self.figures(who))) {
            (List::Weapons, Some(figures)) => {
                figures.weapons().map(|(_, weapon)| weapon.name.as_str()).collect()
            }
            (List::Skills, Some(figures)) => check::ratings(figures).collect(),
            _ => Vec::new(),
        }
    }
}

fn test(test: Test, args: &Args) -> Action {
    Action(Deed::Test(test, args.number(DIFFICULTY).map(|difficulty| difficulty as i16)))
}

fn weapon(fight: &Fight, who: Id, args: &Args) -> Option<u8> {
    let name = args.text(WITH)?;
    fight.figures(who).weapons().find(|(_, weapon)| weapon.name == name).map(|(place, _)| place)
}

fn aim<W>(args: &Args, with: W) -> Result<Aim<W>, InputError> {
    Ok(Aim { target: args.creature(TARGET)?, with, extras: extras(args)? })
}

fn extras(args: &Args) -> Result<Extras, InputError> {
    let changes = Changes::parse(args.text(STRIKE).unwrap_or_default())?;
    let [specialty, willpower, unaware] =
        [SPECIALTY, WILLPOWER, UNAWARE].map(|switch| args.has(switch));
    let gait = args.pick(GAIT, &Gait::ALL).unwrap_or_default();
    Ok(Extras { changes, specialty, willpower, unaware, gait, side: args.pick(SIDE, &Side::ALL) })
}

fn spell_extras(Extras { changes, specialty, willpower, unaware, gait, side }: Extras) -> Args {
    let changes = (changes != Changes::default()).then(|| changes.to_string());
    let args = Args::default()
        .switched(SPECIALTY, specialty)
        .switched(WILLPOWER, willpower)
        .switched(UNAWARE, unaware)
        .maybe(SIDE, side.map(|side| side as i32));
    args.maybe(STRIKE, changes.as_deref()).maybe(GAIT, Some(gait as i32).filter(|gait| *gait != 0))
}

fn without_damage(args: &Args) -> Result<&Args, InputError> {
    match extras(args)?.changes.damage {
        0 => Ok(args),
        _ => Err(InputError::new("only an attack takes `damage`")),
    }
}

fn read_ratings(fight: &Fight, who: Id, text: Option<&str>) -> Result<Vec<String>, InputError> {
    let ratings: Vec<_> = text.unwrap_or_default().split('+').map(fold).collect();
    if ratings.len() > 2 {
        return Err(InputError::new("a roll adds one Attribute and one Ability at most"));
    }
    let known = check::ratings(fight.figures(who));
    if let Some(unknown) = ratings.iter().find(|name| known.clone().all(|known| known != *name)) {
        let message = format!("{} isn't an Attribute or an Ability", excerpt(unknown));
        return Err(InputError::new(message).suggest(unknown, known));
    }
    Ok(ratings)
}

fn read_check(fight: &Fight, who: Id, args: &Args) -> Result<FreeCheck, InputError> {
    let ratings = read_ratings(fight, who, args.text(RATINGS))?;
    let against = match args.creature(AGAINST) {
        Ok(other) => Some((other, read_ratings(fight, other, args.text(THEIR_RATINGS))?)),
        Err(_) => None,
    };
    let difficulty = args.number(DIFFICULTY).map_or(Pool::STANDARD, |difficulty| difficulty as i16);
    Ok(FreeCheck { ratings, difficulty, extras: extras(without_damage(args)?)?, against })
}
