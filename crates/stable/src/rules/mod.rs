//! The rules: a module for each heading of the chapter, and for the core rules under them.
//!
//! A function named `may_…` or `must_…` only refuses and changes nothing, so tactics ask it too.

pub mod attack;
pub mod attack_notes;
pub mod attack_roll;
pub mod banes;
pub mod calls;
pub mod care;
pub mod charge;
pub mod chase;
pub mod check;
pub mod collapse;
pub mod control;
pub mod critical;
pub mod dice;
pub mod fall;
pub mod flight;
pub mod full_spending;
pub mod gm;
pub mod ground;
pub mod harm;
pub mod height;
pub mod help;
pub mod hit;
pub mod initiative;
pub mod injury;
pub mod joust;
pub mod lance;
pub mod loose;
pub mod maneuver;
pub mod mount_attack;
pub mod movement;
pub mod outcomes;
pub mod pillion;
pub mod platform;
pub mod purse;
pub mod qualities;
pub mod receive;
pub mod rest;
pub mod round;
pub mod run_up;
pub mod seat;
pub mod shoot;
pub mod spend;
pub mod story;
pub mod stunts;
pub mod talent_attacks;
pub mod talents;
pub mod target;
pub mod turn;
pub mod using;

/// In the order of the manual.
pub const SECTIONS: &[destrier_engine::Section] = &[
    dice::SECTION,
    harm::SECTION,
    movement::SECTION,
    ground::SECTION,
    flight::SECTION,
    destrier_engine::hiding::RULES,
    turn::SECTION,
    attack::SECTION,
    height::SECTION,
    charge::SECTION,
    lance::SECTION,
    receive::SECTION,
    shoot::SECTION,
    mount_attack::SECTION,
    target::SECTION,
    control::SECTION,
    seat::SECTION,
    fall::SECTION,
    collapse::SECTION,
    critical::SECTION,
    platform::SECTION,
    calls::SECTION,
    stunts::SECTION,
    chase::SECTION,
    joust::SECTION,
    destrier_engine::tournament::RULES,
    destrier_engine::units::RULES,
    destrier_engine::traits::RULES,
    outcomes::SECTION,
    qualities::SECTION,
    talents::SECTION,
    full_spending::SECTION,
    banes::SECTION,
    story::SECTION,
    help::SECTION,
    care::SECTION,
    rest::SECTION,
];

pub const TOPICS: &[&destrier_engine::Topic] = &[
    &attack::ATTACK,
    &spend::SPENDING,
    &critical::CRITICAL,
    &receive::FACING_LINE,
    &receive::RECEIVING,
    &shoot::STEERING,
    &control::CONTROL,
    &control::CALM,
    &seat::SEAT,
    &fall::REFLEXES,
    &fall::FALL,
    &collapse::FREEING,
    &collapse::TENDING,
    &platform::HOLD,
    &stunts::LEAPING,
    &chase::SPURRING,
    &initiative::ROLL,
    &check::CHECK,
    &using::USING,
    &banes::BANES,
    &qualities::DOUSING,
    &care::RECOVERING,
    &destrier_engine::units::MORALE_TEST,
    &destrier_engine::tournament::LOT,
];
