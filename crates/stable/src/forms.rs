//! The keys of a `stable` encounter file.

use crate::traits::{Power, WORDS};
use destrier_engine::fleeing::SPURS;
use destrier_engine::forms::{Forms, Heading, Key, Merit, Shape, Style, Vocabulary};
use destrier_engine::traits::{COUNTERS, COUNTERS_LEFT, GIVEN, HOUSE_RULES, UNLOADED, trait_keys};

use crate::field::Range;
use crate::figures::{Cover, Platform, Saddle, character_by_name};
use crate::options::{BraceStrike, JoustSeat, Knees, OutAt, Spending};
use crate::rules::critical::DYING_ROUNDS;
use crate::rules::injury;
use crate::rules::maneuver::MOST_AIM;
use crate::skill::{Characteristic, SKILLS};
use crate::state::Gait;

/// The conditions' names, in the order of the bits of `state::Conditions`.
pub(crate) const CONDITIONS: &[&str] = &[
    "prone",
    "out",
    "dead",
    "pinned",
    "immobilized",
    "panicked",
    "collapsed",
    "broken-leg",
    "lost",
];

/// The highest total that a Critical Injury is recorded with.
pub(crate) const WORST_CRITICAL: u8 = u8::MAX;
pub(crate) const MOST_WOUNDS: u32 = destrier_engine::limits::TALLY;
pub(crate) const MOST_MINIONS: u16 = 999;
pub(crate) const MOST_STRAIN: u16 = 9_999;

const CHARACTERISTIC: Shape = Shape::Number(0, 12);
const AMOUNT: Shape = Shape::Number(0, 999);
const THRESHOLD: Shape = Shape::Number(1, 999);
const SMALL: Shape = Shape::Number(0, 20);

const CHARACTERISTICS: Heading = Heading::new(1, "Characteristics", Style::Rings);
const DERIVED: Heading = Heading::new(2, "Derived attributes", Style::Boxes);
const SKILL_RANKS: Heading = Heading::new(3, "Skills", Style::Dots(5));
const WEAPONS: Heading = Heading::new(4, "Weapons", Style::Fields);
const ATTACKS: Heading = Heading::new(4, "Attacks", Style::Fields);
const TALENTS: Heading = Heading::new(5, "Talents", Style::Fields);
const TRAINING: Heading = Heading::new(5, "Traits", Style::Fields);
const PROFILE: Heading = Heading::new(1, "In a fight", Style::Fields);

const QUALITIES: Vocabulary = Vocabulary {
    known: &[
        "Momentum N",
        "Brace N",
        "Reach",
        "Lance",
        "Saddle",
        "Prepare N",
        "Pierce N",
        "Vicious N",
        "Blast N",
        "Knockdown",
        "Ensnare N",
        "Vehicle Scale",
    ],
    others: &["Breach", "Burn", "Fierce", "React", "Grace", "Trace", "Viscous", "Beast"],
    synonyms: &[],
    most: 99,
};

const TRAITS: Vocabulary =
    Vocabulary { known: &["Battle-Trained", "Shock Mount"], others: &[], synonyms: &[], most: 99 };

const WEAPON: &[Key] = &[
    Key::required(
        "skill",
        Shape::Word(&["melee", "brawl", "ranged"]),
        "The skill that its attacks are rolled with.",
    )
    .under(PROFILE),
    Key::optional(
        "uses",
        Shape::Name,
        "A narrower skill, such as `melee light`, whose rank is used instead.",
    ),
    Key::required(
        "damage",
        Shape::Damage(999),
        "`\"+2\"` adds to Brawn, and `7` is the whole damage.",
    )
    .under(PROFILE),
    Key::required(
        "critical",
        SMALL,
        "How many Boons a Critical Injury costs, or 0 if it can't cause one.",
    )
    .under(PROFILE),
    Key::defaulting(
        "range",
        Shape::Word(Range::WORDS),
        "engaged",
        "The farthest range band that a ranged weapon reaches.",
    )
    .under(PROFILE),
    Key::defaulting("hands", Shape::Number(1, 2), "1", "How many hands it takes to use.")
        .under(PROFILE),
    Key::optional(
        "characteristic",
        Shape::Word(Characteristic::WORDS),
        "The characteristic to roll instead of the skill's own, as for a spell.",
    ),
    Key::optional("strain", SMALL, "The Strain that each attack with it costs."),
    Key::optional(
        "qualities",
        Shape::Tags(&QUALITIES),
        "Its qualities, such as Reach or Pierce 2.",
    )
    .under(PROFILE),
];

const INTELLECT: Key = Key::defaulting("intellect", CHARACTERISTIC, "2", "Rolled for Medicine.")
    .under(CHARACTERISTICS);
const CUNNING: Key =
    Key::defaulting("cunning", CHARACTERISTIC, "2", "Rolled for Survival.").under(CHARACTERISTICS);
const WILLPOWER: Key = Key::defaulting("willpower", CHARACTERISTIC, "2", "Rolled for Vigilance.")
    .under(CHARACTERISTICS);
const PRESENCE: Key =
    Key::defaulting("presence", CHARACTERISTIC, "2", "Rolled for Cool and Leadership.")
        .under(CHARACTERISTICS);
const SOAK: Key =
    Key::required("soak", AMOUNT, "How much is taken off each hit's damage, including armour.")
        .under(DERIVED);
const MELEE_DEFENCE: Key =
    Key::defaulting("melee_defence", SMALL, "0", "Bane Dice on melee attacks against it.")
        .under(DERIVED);
const RANGED_DEFENCE: Key =
    Key::defaulting("ranged_defence", SMALL, "0", "Bane Dice on ranged attacks against it.")
        .under(DERIVED);
const ENCUMBRANCE: Key = Key::defaulting(
    "armour_encumbrance",
    SMALL,
    "0",
    "At 4 or more, a rider adds a Bane Die to the check for a fall.",
);
const COVER: Key =
    Key::defaulting("cover", Shape::Word(Cover::WORDS), "none", "Cover against ranged attacks.");

const AT: Key = Key::optional(
    "at",
    Shape::Place,
    "The zone that it is in. If none is given, it starts in zone 0 or the first named zone. A ridden mount is where its rider is.",
)
.spoken_of_as("place")
.placing(0);
const WOUNDS: Key = Key::defaulting(
    "wounds",
    Shape::Number(0, MOST_WOUNDS as i32),
    "0",
    "The Wounds that it has taken.",
)
.condition(1);
const STRAIN: Key = Key::defaulting(
    "strain",
    Shape::Number(0, MOST_STRAIN as i32),
    "0",
    "The Strain that a hero has taken. Anyone else takes Strain as Wounds.",
)
.condition(2)
.usual_for(&["hero"]);
const CRITICALS: Key = Key::optional(
    "criticals",
    Shape::Numbers(1, WORST_CRITICAL as i32),
    "Its Critical Injuries, each given by its d100 roll.",
)
.titled("Critical Injuries")
.condition(3);

const fn in_conditions(words: &'static [&'static str]) -> Key {
    Key::optional("conditions", Shape::Words(words), "Its conditions, such as prone.").condition(4)
}

const ENSNARED: Key = Key::defaulting(
    "ensnared",
    Shape::Number(0, 100),
    "0",
    "How many more rounds it is ensnared for, counting this one.",
)
.spoken_of_as("ensnared rounds")
.placing(5);
const DYING: Key = Key::optional(
    "dying",
    Shape::Number(1, DYING_ROUNDS as i32),
    "How many rounds are left until a Critical Injury kills it, counting this one.",
)
.spoken_of_as("remaining rounds")
.placing(5);
const FRESH_CRITICALS: Key = Key::optional(
    "fresh_criticals",
    CRITICALS.shape,
    "The Critical Injuries whose penalty to its next turn or check is still to come.",
)
.titled("Fresh Critical Injuries")
.placing(5);
const CAUSE: Key = Key::optional(
    "cause",
    Shape::Creature,
    "Whom a panicked mount runs from, or the mount that a pinned rider lies under.",
)
.placing(8);
const ENGAGED: Key = Key::optional("engaged", Shape::Creature, "Someone that it is Engaged with.")
    .spoken_of_as("opponent")
    .placing(7);

const MOUNT: &[Key] = &[
    Key::defaulting(
        "species",
        Shape::Name,
        "horse",
        "What kind of animal it is. A horse with a broken leg can't be saved.",
    )
    .under(Heading::TOP),
    Key::required("speed", SMALL, "How many steps (range bands) it moves with one maneuver.").under(DERIVED),
    Key::required("scale", SMALL, "Its size: 2 for a horse, 3 for an elephant.").under(DERIVED),
    Key::required("brawn", CHARACTERISTIC, "Rolled for its attacks, and added to their damage.")
        .under(CHARACTERISTICS)
        .varies_with(Merit::Build, 1),
    Key::required("agility", CHARACTERISTIC, "Rolled for its ranged attacks.")
        .under(CHARACTERISTICS)
        .varies_with(Merit::Wind, 1),
    INTELLECT,
    CUNNING,
    WILLPOWER,
    PRESENCE,
    Key::optional(
        "skills",
        Shape::Ranks(&SKILLS, 10),
        "Its own skill ranks. Its attacks are always rolled at rank 2.",
    ),
    SOAK,
    Key::required("wound_points", THRESHOLD, "The Wounds at which it collapses.")
        .under(DERIVED)
        .varies_with(Merit::Build, 2),
    MELEE_DEFENCE,
    RANGED_DEFENCE,
    ENCUMBRANCE,
    COVER,
    Key::optional("traits", Shape::Tags(&TRAITS), "Its traits, such as Battle-Trained. They can affect its rider's rolls too.")
        .under(TRAINING),
    COUNTERS,
    Key::defaulting("saddle", Shape::Word(Saddle::WORDS), "riding", "What its rider sits in.")
        .under(Heading::TOP),
    Key::optional(
        "stirrups",
        Shape::Flag,
        "Whether the saddle has stirrups. If this isn't set, it does.",
    ),
    Key::optional(
        "attacks",
        Shape::Weapons,
        "Its own weapons. It tramples with the first that has Trample, Hoof or Hooves in its name. A Battle-Trained horse with no attacks gets Hooves.",
    )
    .under(ATTACKS),
    Key::defaulting("platform", Shape::Word(Platform::WORDS), "none", "What its crew stand on."),
    Key::defaulting(
        "flying",
        Shape::Flag,
        "no",
        "Whether it can fly. It is in the air unless it has `landed`.",
    ),
    Key::defaulting(
        "charge_damage",
        AMOUNT,
        "0",
        "Its own damage bonus on a charge. Only the largest charge bonus counts.",
    ),
    Key::optional("character", Shape::Text, "Its temper and quirks.").under(Heading::TOP),
    AT,
    WOUNDS,
    STRAIN,
    CRITICALS,
    in_conditions(&[
        "prone",
        "out",
        "dead",
        "immobilized",
        "panicked",
        "collapsed",
        "broken-leg",
        "lost",
    ]),
    ENSNARED,
    DYING,
    FRESH_CRITICALS,
    CAUSE,
    ENGAGED,
    COUNTERS_LEFT,
    GIVEN,
    Key::defaulting(
        "gait",
        Shape::Word(Gait::WORDS),
        "standing",
        "How fast it is going, until its rider's next turn.",
    )
    .placing(8),
    Key::defaulting("landed", Shape::Flag, "no", "Whether a mount that can fly is on the ground.")
        .placing(8),
    Key::defaulting(
        "resting",
        Shape::Flag,
        "no",
        "Whether it charged in the last round, and so can't in this one.",
    )
    .placing(8),
    SPURS.condition(8),
    Key::defaulting(
        "loose",
        Shape::Number(0, MOST_MINIONS as i32),
        "0",
        "How many riderless mounts are with it, left by minions who were unhorsed.",
    )
    .spoken_of_as("loose mounts")
    .placing(8),
];

const TALENT: &[Key] = &[
    Key::required("name", Shape::Name, "The talent's name."),
    Key::defaulting("charge_damage", Shape::Number(0, 99), "0", "Damage that it adds to a charge."),
    Key::defaulting(
        "charge_boons",
        Shape::Number(0, 10),
        "0",
        "Boon Dice that it adds to a charge.",
    ),
];

const FIGHTER: &[Key] = &[
    Key::defaulting(
        "kind",
        Shape::Word(&["hero", "elite", "minion"]),
        "hero",
        "Only a hero has Strain, and minions fight as a group.",
    ).under(Heading::TOP),
    Key::defaulting("count", Shape::Number(1, MOST_MINIONS as i32), "1", "How many minions are in the group. For a hero or an elite, this makes that many numbered copies, who form a unit.").under(Heading::TOP).usual_for(&["minion"]),
    Key::defaulting("brawn", CHARACTERISTIC, "2", "Rolled for Melee, Brawl and Athletics.").under(CHARACTERISTICS),
    Key::defaulting("agility", CHARACTERISTIC, "2", "Rolled for Ranged, Riding and Reflexes.").under(CHARACTERISTICS),
    INTELLECT,
    CUNNING,
    WILLPOWER,
    PRESENCE,
    Key::optional(
        "skills",
        Shape::Ranks(&SKILLS, 10),
        "Its rank in each skill. Minions need only the skills' names: their rank is one less than the size of the group.",
    ).under(SKILL_RANKS),
    SOAK,
    Key::required(
        "wound_points",
        THRESHOLD,
        "How many Wounds take it out. For minions, this is for each member.",
    ).under(DERIVED),
    Key::optional(
        "strain_points",
        THRESHOLD,
        "How much Strain takes a hero out. Every hero needs this.",
    ).under(DERIVED).usual_for(&["hero"]),
    Key::defaulting("scale", SMALL, "1", "Its size: 1 for a person."),
    MELEE_DEFENCE,
    RANGED_DEFENCE,
    ENCUMBRANCE,
    COVER,
    Key::optional(
        "weapons",
        Shape::Weapons,
        "The weapons that it carries. It starts with the first in hand. Everyone also has Unarmed.",
    ).under(WEAPONS),
    Key::optional(
        "talents",
        Shape::Tables(TALENT),
        "Its talents, such as Parry 1. A talent may also add damage or Boon Dice to a charge.",
    ).under(TALENTS),
    COUNTERS,
    AT,
    WOUNDS,
    Key::optional(
        "members",
        Shape::Number(0, MOST_MINIONS as i32),
        "How many minions are left. Changing this sets the group's Wounds to match.",
    ).condition(2).shorthand(),
    STRAIN,
    CRITICALS,
    in_conditions(&["prone", "out", "dead", "pinned", "immobilized"]),
    ENSNARED,
    DYING,
    FRESH_CRITICALS,
    CAUSE,
    Key::optional("broken", Shape::Names, "Which of its weapons are broken.").spoken_of_as("broken weapons").condition(3),
    Key::optional(
        "holds",
        Shape::Name,
        "The weapon in hand, if that isn't the first. `Unarmed` means none.",
    ).spoken_of_as("weapon in hand").placing(4),
    Key::defaulting(
        "loaded",
        Shape::Flag,
        "yes",
        "Whether the weapon in hand, if it has Prepare or Limited Ammo, is ready to shoot.",
    ).placing(5),
    UNLOADED,
    Key::defaulting(
        "reloads_done",
        Shape::Number(0, 100),
        "0",
        "The maneuvers that it has spent so far on loading the weapon in hand.",
    )
    .placing(7),
    Key::defaulting("aim", Shape::Number(0, MOST_AIM as i32), "0", "The maneuvers that it has spent on aiming.").placing(8),
    Key::optional("rides", Shape::Creature, "The mount that it rides.").spoken_of_as("mount").placing(5),
    Key::optional("aboard", Shape::Creature, "The mount on whose platform it is crew, or behind whose saddle it sits.").spoken_of_as("platform").placing(6),
    ENGAGED,
    COUNTERS_LEFT,
    GIVEN,
    Key::optional(
        "line",
        Shape::Flag,
        "The GM's ruling on whether it stands in a braced line. If this isn't set, the rule decides.",
    ).placing(8),
];

const OPTIONS: &[Key] = &[
    Key::defaulting(
        "unit_initiative",
        Shape::Flag,
        "yes",
        "Whether the members of a unit share one initiative, the median of their rolls.",
    ),
    Key::defaulting(
        "out_at",
        Shape::Word(OutAt::WORDS),
        "reach",
        "Whether fighters are out when Wounds or Strain reach their limit, or only when they exceed it.",
    ),
    Key::defaulting(
        "height_with_charge",
        Shape::Flag,
        "no",
        "Whether a charging rider gets the Boon Die for height as well as the one for charging.",
    ),
    Key::defaulting(
        "universe_charge_damage",
        AMOUNT,
        "0",
        "Your setting's damage bonus on a charge. Only the largest charge bonus counts.",
    ),
    Key::defaulting(
        "brace_strike",
        Shape::Word(BraceStrike::WORDS),
        "action",
        "Whether a braced fighter's strike at a charge uses up the next action, or is free.",
    ),
    Key::defaulting(
        "knees",
        Shape::Word(Knees::WORDS),
        "moved",
        "Whether a rider has to steer with the knees whenever the mount has moved, or only when the player declares it.",
    ),
    Key::defaulting(
        "joust_seat",
        Shape::Word(JoustSeat::WORDS),
        "boons",
        "Whether it takes 2 Boons to try to unseat a jouster, or every hit does so.",
    ),
    Key::defaulting(
        "spending",
        Shape::Word(Spending::WORDS),
        "chapter",
        "Whether Boons buy only what the chapter and the weapon offer, or every Boon and Bane is spent.",
    ),
    Key::optional(
        "story_points",
        Shape::Ranks(&Vocabulary::OPEN, 50),
        "The story points of each of two sides.",
    ),
    Key::defaulting(
        "critical_when_out",
        Shape::Flag,
        "no",
        "Whether a hero who is taken out by Wounds also suffers a Critical Injury.",
    ),
    HOUSE_RULES,
];

const FIELD: &[Key] = &[
    Key::optional(
        "zones",
        Shape::Places,
        "The names of the zones. Without them, the map is a row of numbered zones.",
    ),
    Key::optional("links", Shape::Links, "The pairs of named zones that adjoin."),
    Key::optional(
        "cramped",
        Shape::Places,
        "The zones where a rider has no room to gain the Boon Die for height.",
    ),
    Key::optional(
        "rough",
        Shape::Places,
        "The zones that take 2 steps to enter, and spoil a run-up.",
    ),
    Key::optional("on_foot", Shape::Places, "The zones that mounts can't enter."),
    Key::optional(
        "refuge",
        Shape::Places,
        "The zones from which anyone who isn't Engaged with a foe can escape.",
    ),
    Key::optional(
        "cover",
        Shape::ByPlace(&Shape::Word(Cover::WORDS)),
        "The cover that everyone in a zone has, as `{ woods = \"light\" }`.",
    ),
    Key::optional(
        "traits",
        Shape::ByPlace(&Shape::Tags(&Vocabulary::OPEN)),
        "The traits that everyone in a zone has, as `{ ford = [\"Mud\"] }`.",
    ),
    Key::optional(
        "layout",
        Shape::ByPlace(&Shape::Point),
        "Where the map draws a zone, east and then north, as `{ road = [10, 0] }`.",
    ),
];

const CRITICAL: &[Key] = &[
    Key::required("from", Shape::Number(1, 999), "The lowest roll that gives this injury."),
    Key::required("to", Shape::Number(1, 999), "The highest roll that gives this injury."),
    Key::required("text", Shape::Text, "What the injury is."),
    Key::optional("gives", Shape::Name, "A trait that it gives until it is healed."),
];

pub const FORMS: Forms = Forms {
    weapon: WEAPON,
    mount: MOUNT,
    fighter: FIGHTER,
    traits: &trait_keys(&WORDS, Power::WORDS),
    critical: CRITICAL,
    options: OPTIONS,
    field: FIELD,
    passing: &["prone", "pinned", "immobilized", "panicked"],
    shots_used: Some("Fired"),
    name_injury: Some(injury::name),
    character_by_name,
};
