//! The keys of an encounter file.

use destrier_engine::fleeing::SPURS;
use destrier_engine::forms::{Forms, Heading, Key, KeyRole, Merit, Shape, Style, Vocabulary};
use destrier_engine::limits;
use destrier_engine::traits::{COUNTERS, COUNTERS_LEFT, GIVEN, HOUSE_RULES, UNLOADED, trait_keys};
use destrier_engine::units::FORMATION;
use destrier_engine::view::Terrain;

use crate::figures::{Nature, character_by_name};
use crate::options::{DodgeWith, MultipleActions, Potence, SeatDifficulty};
use crate::plane::Piece;
use crate::state::{Gait, Harm, Physical};
use crate::traits::{Power, WORDS};
use crate::weapon::Ability;

/// The longest list that `health` may be.
pub const MOST_LEVELS: usize = 40;

pub const FORMS: Forms = Forms {
    weapon: WEAPON,
    mount: MOUNT,
    fighter: FIGHTER,
    traits: &trait_keys(&WORDS, Power::WORDS),
    critical: &[],
    options: OPTIONS,
    field: FIELD,
    passing: &["prone", "uncontrolled", "exposed"],
    shots_used: None,
    name_injury: None,
    character_by_name: |mount| Some(character_by_name(mount)),
};

pub const ABILITIES: Vocabulary = Vocabulary {
    known: &["melee", "brawl", "archery", "dodge", "ride"],
    others: &["hide", "rite", "rites", "crawl", "lodge", "pride"],
    // These are the names in the languages that the virtual tabletops ship.
    synonyms: &[
        ("melee", "nahkampf, pelea con armas, mêlée, armi da mischia, mischia, armas brancas"),
        ("brawl", "handgemenge, pelea, bagarre, rissa, briga"),
        (
            "archery",
            "bogenschiessen, tiro con arco, archerie, tir à l arc, tiro con l arco, arqueirismo",
        ),
        ("dodge", "ausweichen, esquivar, esquive, schivata, schivare, esquiva"),
        (
            "ride",
            "riding, horsemanship, horse riding, reiten, equitación, équitation, conduite, \
            cavalcare, cavalgar",
        ),
        ("athletics", "sportlichkeit, atletismo, athlétisme, atletica, esportes"),
        ("animal ken", "animalken, tierkunde, trato con animales, animaux, affinità animale"),
        ("hearth wisdom", "hearthwisdom"),
    ],
    most: 15,
};

const RATING: Shape = Shape::Number(0, 15);
const DICE: Shape = Shape::Number(0, 40);
const LEVELS: Shape = Shape::Number(0, MOST_LEVELS as i32 + 1);
const HEALTH: Shape = Shape::Numbers(0, 20);
const BLOOD: Shape = Shape::Number(0, 100);
const POINTS: Shape = Shape::Number(0, 30);

const ATTRIBUTES: Heading = Heading::new(1, "Attributes", Style::Dots(5));
const PHYSICAL: Heading = ATTRIBUTES.column("Physical");
const SOCIAL: Heading = ATTRIBUTES.column("Social");
const MENTAL: Heading = ATTRIBUTES.column("Mental");
const ABILITY_DOTS: Heading = Heading::new(2, "Abilities", Style::Dots(5));
const DISCIPLINES: Heading = Heading::new(3, "Disciplines", Style::Dots(5));
const MERITS: Heading = Heading::new(4, "Other Disciplines and Merits", Style::Fields);
const WILLPOWER: Heading = Heading::new(5, "Willpower", Style::Dots(10));
const VIRTUES: Heading = Heading::new(6, "Virtues", Style::Dots(5));
const PROTECTION: Heading = Heading::new(7, "Armour and health", Style::Fields);
const WEAPONS: Heading = Heading::new(8, "Weapons", Style::Fields);
const HANDLING: Heading = Heading::new(1, "Riding", Style::Boxes);
const HOOVES: Heading = Heading::new(2, "Damage dice", Style::Boxes);
const TRAITS: Heading = Heading::new(8, "Traits", Style::Fields);
const PROFILE: Heading = Heading::new(1, "In a fight", Style::Fields);

const WEAPON: &[Key] = &[
    Key::required(
        "ability",
        Shape::Word(Ability::WORDS),
        "The Ability that attacks with it. Archery makes it a missile weapon.",
    ).under(PROFILE),
    Key::optional(
        "uses",
        Shape::Name,
        "A different Ability to roll instead, such as `athletics` for a thrown weapon.",
    ),
    Key::required(
        "damage",
        Shape::Damage(30),
        "Its damage dice. `\"+2\"` means Strength + 2, and 4 means 4 dice.",
    ).under(PROFILE),
    Key::defaulting("harm", Shape::Word(Harm::WORDS), "lethal", "The type of damage that it deals.").titled("Damage type").under(PROFILE),
    Key::defaulting("long", Shape::Flag, "false", "It reaches 4 yards, and has no penalty against a rider.").under(PROFILE),
    Key::defaulting("lance", Shape::Flag, "false", "It is long, and deals its full damage only in a charge.").under(PROFILE),
    Key::optional(
        "range",
        Shape::Number(1, 10_000),
        "The yards within which a shot is at difficulty 6. Every Archery weapon needs one, and no other has one.",
    ).under(PROFILE),
    Key::optional("accuracy", Shape::Number(-15, 15), "Dice added to attacks with it."),
    Key::optional("difficulty", Shape::Number(2, 10), "The difficulty of attacks with it, if not 6."),
    Key::optional("piercing", RATING, "The soak dice that it takes off armour."),
    Key::optional("reload", Shape::Number(0, 10), "The actions that it takes to reload."),
    Key::optional("qualities", Shape::Tags(&Vocabulary::OPEN), "Its qualities, which are traits.").under(PROFILE),
];

const ARMOUR: Key = Key::defaulting(
    "armour",
    Shape::NumberBy(Harm::WORDS, 15),
    "0",
    "Dice that armour adds to soak.",
)
.under(PROTECTION);
const FORTITUDE: Key =
    Key::defaulting("fortitude", RATING, "0", "Dice added to every soak.").under(DISCIPLINES);
const AT: Key = Key::defaulting(
    "at",
    Shape::Point,
    "0",
    "Its position, in yards east and north. A ridden mount is where its rider is.",
)
.spoken_of_as("place")
.placing(0);
const ANYWHERE: Key = Key::optional(
    "anywhere",
    Shape::Flag,
    "Whether it may be placed on impassable terrain, such as a roof or a river.",
)
.titled("May stand on impassable terrain")
.of_one_fight();
const COVER: Key = Key::optional(
    "cover",
    Shape::Number(0, 3),
    "Its own cover against missiles, wherever it stands.",
);
const BASHING: Key =
    Key::defaulting("bashing", LEVELS, "0", "Health levels lost to bashing damage.")
        .spoken_of_as("bashing damage")
        .condition(1);
const LETHAL: Key = Key::defaulting("lethal", LEVELS, "0", "Health levels lost to lethal damage.")
    .spoken_of_as("lethal damage")
    .condition(1);
const AGGRAVATED: Key =
    Key::defaulting("aggravated", LEVELS, "0", "Health levels lost to aggravated damage.")
        .spoken_of_as("aggravated damage")
        .condition(1);
const WOUNDS: Key = Key::optional(
    "wounds",
    LEVELS,
    "Total health levels lost. Raising it adds lethal damage, and lowering it heals the least severe first.",
)
.condition(2)
.shorthand();

const MOUNT: &[Key] = &[
    Key::defaulting(
        "kind",
        Shape::Word(&["mortal", "ghoul"]),
        "mortal",
        "A ghouled horse soaks lethal damage with its Stamina.",
    )
    .under(Heading::TOP),
    Key::required(
        "control",
        Shape::Number(0, 10),
        "The Ride rating needed to control it without a roll.",
    )
    .under(HANDLING)
    .varies_with(Merit::Spirit, 1),
    Key::required("move", Shape::Number(1, 1_000), "The yards that it covers in a turn.")
        .under(HANDLING)
        .varies_with(Merit::Wind, 4),
    Key::required("stamina", RATING, "Its Stamina.").under(HANDLING).varies_with(Merit::Build, 1),
    Key::defaulting("trained", Shape::Flag, "false", "Whether it is trained to trample.")
        .under(Heading::TOP),
    Key::required("trample", DICE, "Damage dice for its trample.")
        .under(HOOVES)
        .varies_with(Merit::Build, 1),
    Key::optional("bite", DICE, "Damage dice for its bite.").under(HOOVES),
    Key::optional("kick", DICE, "Damage dice for its kick.").under(HOOVES),
    Key::required("health", HEALTH, "The wound penalty at each of its health levels.")
        .under(PROTECTION),
    ARMOUR,
    FORTITUDE.usual_for(&["ghoul"]),
    Key::optional(
        "traits",
        Shape::Tags(&Vocabulary::OPEN),
        "Its traits, which affect its rider's rolls too.",
    )
    .under(TRAITS),
    COUNTERS,
    Key::optional(
        "character",
        Shape::Text,
        "Its temper and quirks. If you leave it blank, they are made up from its name.",
    )
    .under(Heading::TOP),
    AT,
    ANYWHERE,
    COVER,
    BASHING,
    LETHAL,
    AGGRAVATED,
    WOUNDS,
    Key::optional(
        "conditions",
        Shape::Words(&["uncontrolled", "exposed", "out", "dead"]),
        "The conditions that it is in.",
    )
    .condition(3),
    COUNTERS_LEFT,
    GIVEN,
    SPURS.spoken_of_as("times spurred").condition(0),
    Key::defaulting("gait", Shape::Word(Gait::WORDS), "standing", "How fast it is going.")
        .placing(5),
];

const FIGHTER: &[Key] = &[
    Key::defaulting(
        "kind",
        Shape::Word(Nature::WORDS),
        "mortal",
        "It decides whether Stamina soaks lethal damage, and what kills it.",
    )
    .under(Heading::TOP),
    Key::defaulting(
        "count",
        Shape::Number(1, limits::CREATURES as i32),
        "1",
        "Makes this many numbered copies, each with a copy of the mount.",
    )
    .role(KeyRole::Copies)
    .of_one_fight(),
    AT,
    FORMATION,
    ANYWHERE,
    COVER,
    Key::optional("faces", Shape::Creature, "The foe that it last attacked in close combat.")
        .spoken_of_as("opponent")
        .placing(5),
    Key::optional("rides", Shape::Creature, "The mount that it rides.")
        .spoken_of_as("mount")
        .placing(4),
    Key::optional("aboard", Shape::Creature, "The mount on which it sits behind the saddle.")
        .titled("Rides behind on")
        .spoken_of_as("seat behind the saddle")
        .placing(6),
    Key::defaulting("strength", RATING, "2", "Its Strength, for damage.").under(PHYSICAL),
    Key::defaulting("dexterity", RATING, "2", "Its Dexterity, for attack, defence and speed.")
        .under(PHYSICAL),
    Key::defaulting("stamina", RATING, "2", "Its Stamina, for soak and keeping the saddle.")
        .under(PHYSICAL),
    Key::defaulting("charisma", RATING, "2", "Its Charisma.").under(SOCIAL),
    Key::defaulting("manipulation", RATING, "2", "Its Manipulation, for trampling.").under(SOCIAL),
    Key::defaulting("appearance", RATING, "2", "Its Appearance.").under(SOCIAL),
    Key::defaulting("perception", RATING, "2", "Its Perception.").under(MENTAL),
    Key::defaulting("intelligence", RATING, "2", "Its Intelligence.").under(MENTAL),
    Key::defaulting("wits", RATING, "2", "Its Wits, for control and initiative.").under(MENTAL),
    Key::optional("abilities", Shape::Ranks(&ABILITIES, 15), "Its Abilities. Any that aren't listed are 0.")
        .under(ABILITY_DOTS),
    Key::optional(
        "specialties",
        Shape::Labels(&ABILITIES),
        "A specialty for each Ability that has one. The Archery specialty Mounted removes the penalty for shooting from the saddle.",
    )
    .under(ABILITY_DOTS),
    Key::defaulting(
        "willpower",
        POINTS,
        "3",
        "Its permanent Willpower. Changing it also refills its Willpower points.",
    )
    .under(WILLPOWER),
    Key::defaulting("courage", RATING, "3", "Its Courage, against fear.").under(VIRTUES),
    Key::defaulting("self_control", RATING, "3", "Its Self-Control or Instinct, against frenzy.")
        .titled("Self-Control")
        .under(VIRTUES),
    Key::defaulting("health", HEALTH, "0, 1, 1, 2, 2, 5", "The wound penalty at each health level.")
        .under(PROTECTION),
    ARMOUR,
    Key::defaulting("shield", Shape::Number(0, 8), "0", "Added to the difficulty of hitting it.")
        .under(PROTECTION),
    FORTITUDE,
    Key::defaulting(
        "potence",
        RATING,
        "0",
        "Successes added to damage and other rolls that use Strength.",
    )
    .under(DISCIPLINES),
    Key::optional(
        "celerity",
        RATING,
        "Its Celerity. With no rating, extra actions have no limit and cost no blood.",
    )
    .under(DISCIPLINES),
    Key::optional(
        "generation",
        Shape::Number(4, 16),
        "A vampire's generation, which sets its blood pool and blood per turn.",
    )
    .under(Heading::TOP)
    .usual_for(&["vampire"]),
    Key::optional(
        "blood_pool",
        BLOOD,
        "The most blood that it can hold. Without a pool, you keep track of blood yourself.",
    )
    .under(Heading::TOP)
    .usual_for(&["ghoul"]),
    Key::optional(
        "blood_per_turn",
        Shape::Number(1, 100),
        "The blood that it can spend in a round. It is 1 unless its generation allows more.",
    ),
    Key::optional(
        "talents",
        Shape::Tables(&[Key::required("name", Shape::Name, "What it is called.")]),
        "Its traits, such as Merits and Disciplines.",
    )
    .under(MERITS),
    COUNTERS,
    Key::optional("weapons", Shape::Weapons, "What it carries. The first is in hand.")
        .under(WEAPONS),
    Key::optional("holds", Shape::Name, "The weapon in hand, if not the first, or `none`.")
        .spoken_of_as("weapon in hand")
        .placing(0),
    UNLOADED,
    Key::optional(
        "reloading",
        Shape::Number(0, 9),
        "The actions spent so far on reloading the weapon in hand.",
    )
    .spoken_of_as("actions of reloading")
    .placing(7),
    Key::optional("held_by", Shape::Creature, "The fighter who has grappled it.")
        .spoken_of_as("captor")
        .placing(7),
    Key::defaulting("willpower_spent", POINTS, "0", "Points of Willpower already spent.")
        .condition(0),
    Key::optional(
        "willpower_left",
        POINTS,
        "The Willpower points that it has left.",
    )
    .condition(1)
    .shorthand(),
    Key::optional("blood", BLOOD, "The blood that it has left. The pool is full unless you say.")
        .condition(0)
        .usual_for(&["vampire", "ghoul"]),
    Key::optional(
        "raised",
        Shape::NumberBy(Physical::WORDS, 15),
        "The dots that blood has added in this fight.",
    )
    .spoken_of_as("raised Attributes")
    .placing(0),
    COUNTERS_LEFT,
    GIVEN,
    BASHING,
    LETHAL,
    AGGRAVATED,
    WOUNDS,
    Key::optional(
        "conditions",
        Shape::Words(&["prone", "exposed", "out", "dead", "torpor"]),
        "The conditions that it is in.",
    )
    .condition(3),
];

const OPTIONS: &[Key] = &[
    Key::defaulting(
        "edition",
        Shape::Word(&["revised", "v20"]),
        "revised",
        "The edition of the core rules. It gives the defaults for the next six options.",
    ),
    Key::optional(
        "tens",
        Shape::Word(&["again", "double", "extra-die"]),
        "What a specialty does: roll 10s again, count 10s as two successes, or add a die.",
    ),
    Key::optional(
        "multiple_actions",
        Shape::Word(MultipleActions::WORDS),
        "The penalty for taking several actions in a round.",
    ),
    Key::optional(
        "potence",
        Shape::Word(Potence::WORDS),
        "Whether Potence adds successes or dice.",
    ),
    Key::optional(
        "celerity_dice",
        Shape::Flag,
        "Whether Celerity that isn't spent on actions adds dice.",
    ),
    Key::optional(
        "dodge_with",
        Shape::Word(DodgeWith::WORDS),
        "The Ability that is rolled to dodge.",
    ),
    Key::optional(
        "wounded_initiative",
        Shape::Flag,
        "Whether wound penalties apply to initiative.",
    ),
    Key::defaulting(
        "ones_cancel_harm",
        Shape::Flag,
        "true",
        "Whether 1s cancel successes in damage, soak and fall rolls.",
    ),
    Key::defaulting(
        "at_speed_penalty",
        Shape::Number(0, 8),
        "1",
        "Added to the difficulty of a missile against a horse at a trot or more, or its rider.",
    ),
    Key::defaulting(
        "seat_difficulty",
        Shape::Word(SeatDifficulty::WORDS),
        "damage",
        "The roll whose successes are the difficulty of keeping the saddle.",
    ),
    Key::defaulting(
        "armour_against_trample",
        Shape::Flag,
        "true",
        "Whether armour soaks a trample.",
    ),
    Key::defaulting(
        "horses_fear_vampires",
        Shape::Number(0, 8),
        "0",
        "Added to the control rating of a horse that a vampire rides, unless it is a ghoul.",
    ),
    Key::defaulting(
        "wheeling",
        Shape::Flag,
        "true",
        "Whether turning around during a turn costs a horse yards.",
    ),
    Key::defaulting(
        "facing",
        Shape::Flag,
        "true",
        "Whether positions on the map decide flank and rear attacks.",
    ),
    Key::defaulting(
        "unit_initiative",
        Shape::Flag,
        "true",
        "Whether a unit's members act together, on their median initiative.",
    ),
    HOUSE_RULES,
];

const FIELD: &[Key] = &[Key::optional(
    "ground",
    Shape::Ground(GROUND, |values| Piece::read(values).map(drop)),
    "The terrain on the map.",
)];

const GROUND: &[Key] = &[
    Key::required(
        "kind",
        Shape::Word(Terrain::WORDS),
        "The type of terrain. The rule `field.ground` says what each does.",
    ),
    Key::optional("name", Shape::Name, "What the map and the story call it."),
    Key::optional("area", Shape::Points, "Its corners, in order around it."),
    Key::optional(
        "line",
        Shape::Points,
        "The points that a wall, a hedge or a ditch runs through.",
    ),
    Key::optional(
        "cover",
        Shape::Number(0, 3),
        "The cover that it gives, if not the normal cover for its type.",
    ),
    Key::optional(
        "jump",
        Shape::Number(2, 10),
        "The difficulty of jumping it, if not the normal one for its type.",
    ),
    Key::optional(
        "traits",
        Shape::Tags(&Vocabulary::OPEN),
        "Traits that it gives to anyone who stands in it.",
    ),
];
