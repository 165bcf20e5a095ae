//! The rules. Each module states its own at the top.

#[macro_use]
pub mod dice;

// These are the core rules, which the chapter relies on.
pub mod attack;
pub mod blood;
pub mod check;
pub mod defence;
pub mod gm;
pub mod hands;
pub mod harm;
pub mod hit;
pub mod hold;
pub mod initiative;
pub mod movement;
pub mod reload;
pub mod rest;
pub mod round;
pub mod talents;
pub mod turn;

// These are the rules of the map, which the chapter leaves to the GM.
pub mod cover;
pub mod facing;
pub mod jump;
pub mod way;

// These follow the chapter's headings, with the joust added.
pub mod archery;
pub mod charge;
pub mod control;
pub mod effects;
pub mod joust;
pub mod seat;
pub mod trample;

// These add stunts, chases and the GM's calls. Each ends in one of the chapter's rules.
pub mod calls;
pub mod chase;
pub mod pillion;
pub mod stunts;
pub mod temper;

// These are for vampires, and for any trait that is used on someone.
pub mod fangs;
pub mod nerve;
pub mod outcomes;
pub mod powers;

use destrier_engine::{Section, Topic};

pub const SECTIONS: &[Section] = &[
    dice::SECTION,
    turn::SECTION,
    initiative::SECTION,
    movement::SECTION,
    way::SECTION,
    jump::SECTION,
    attack::SECTION,
    reload::SECTION,
    hold::SECTION,
    cover::SECTION,
    facing::SECTION,
    defence::SECTION,
    destrier_engine::hiding::RULES,
    hit::SECTION,
    harm::SECTION,
    control::SECTION,
    effects::SECTION,
    seat::SECTION,
    archery::SECTION,
    charge::SECTION,
    trample::SECTION,
    joust::SECTION,
    destrier_engine::tournament::RULES,
    destrier_engine::units::RULES,
    calls::SECTION,
    check::SECTION,
    stunts::SECTION,
    pillion::SECTION,
    chase::SECTION,
    temper::SECTION,
    blood::SECTION,
    fangs::SECTION,
    nerve::SECTION,
    rest::SECTION,
    destrier_engine::traits::RULES,
    powers::SECTION,
    outcomes::SECTION,
];

pub const TOPICS: &[&Topic] = &[
    &control::CONTROL,
    &defence::DEFEND,
    &hit::ATTACK,
    &defence::DODGE,
    &defence::PARRY,
    &hit::DAMAGE,
    &harm::SOAK,
    &seat::SEAT,
    &seat::FALL,
    &seat::TRAMPLED,
    &control::SPOOKED,
    &check::CHECK,
    &initiative::ROLL,
    &destrier_engine::tournament::LOT,
    &jump::JUMP,
    &stunts::LEAPING,
    &stunts::TRAMPLES,
    &chase::SPURRING,
    &destrier_engine::units::MORALE_TEST,
];
