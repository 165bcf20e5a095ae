//! Building a pool, and rolling it.

use destrier_dice::MOST_DICE;
use destrier_dice::narrative::{Change, Changes, DIFFICULTIES, Die, FORMIDABLE, Pool, Read, Seen};
use destrier_engine::Ask;
use destrier_engine::text::plain;
use destrier_engine::traits::{self, Amounts};

use super::{calls, critical, harm, story};
use crate::action::Extras;
use crate::prelude::*;
use crate::skill::Characteristic;

rules! {
    "Dice";
    POOL: Assumed "dice.pool"
        "The larger of characteristic and skill rank is the number of Ability dice, and the \
        smaller is how many of those become Proficiency dice. Melee, Brawl and Athletics are \
        rolled with Brawn; Ranged, Riding and Reflexes with Agility; Survival with Cunning; \
        Medicine with Intellect; Vigilance with Willpower. `check` also rolls a bare \
        characteristic, or any other skill with its normal characteristic, or with Intellect where \
        it has none.";
    DIFFICULTY: Assumed "dice.difficulty"
        "Difficulty runs from 0 to 5 dice: Simple, Easy, Average, Hard, Severe, Formidable. It is \
        limited to that range first, then upgraded, then downgraded. An upgrade turns a Difficulty \
        die into a Challenge die, or adds a Difficulty die where none is left. A downgrade turns a \
        Challenge die back, and does nothing without one. Ability dice are upgraded to Proficiency \
        dice, and downgraded, in the same way.";
    READING: Assumed "dice.read"
        "A check passes on 1 net Success or more. Failures cancel Successes, and Banes cancel \
        Boons. A Triumph also counts as a Success and a Calamity as a Failure; that half can be \
        cancelled, but never the Triumph or Calamity itself. Where a rule says 2 Bane, it means 2 \
        or more after cancelling.\n\n\
        | Die | Faces (S Success, F Failure, A Boon, T Bane, – blank) |\n|---|---|\n\
        | Boon Die | –, –, S, SA, AA, A |\n\
        | Ability | –, S, S, SS, A, A, SA, AA |\n\
        | Proficiency | –, S, S, SS, SS, A, SA, SA, SA, AA, AA, Triumph |\n\
        | Bane Die | –, –, F, F, T, T |\n\
        | Difficulty | –, F, FF, T, T, T, TT, FT |\n\
        | Challenge | –, F, F, FF, FF, T, T, FT, FT, TT, TT, Calamity |";
}

pub const SIMPLE: u8 = 0;
pub const EASY: u8 = 1;
pub const AVERAGE: u8 = 2;
pub const HARD: u8 = 3;
pub const SEVERE: u8 = 4;

/// The net Boons that are "2 Bane".
pub const TWO_BANE: i16 = -2;

/// A pool in the making. Whoever adds to it gives the ledger the reason.
#[derive(Debug, Clone, Copy, Default)]
pub struct Check {
    pub characteristic: Characteristic,
    skill: Option<Skill>,
    /// The dice for the characteristic and the skill, and any others that no later rule alters.
    dice: Pool,
    pub boons: i32,
    pub banes: i32,
    pub difficulty: i32,
    pub upgrades: i32,
    downgrades: i32,
    /// Whether the difficulty is someone's skill, which has no upper limit.
    is_opposed: bool,
}

impl Check {
    /// A characteristic of `owner`'s, with `rank` in the skill that `skill` names.
    pub fn new<'a>(
        fight: &'a Fight,
        table: &mut impl Table,
        (owner, characteristic): (Id, Characteristic),
        rank: u8,
        skill: impl Fn() -> &'a str,
    ) -> Self {
        let score = fight.figures(owner).score(characteristic);
        let (whose, title) = (fight.whose(owner), characteristic.title());
        let dice = skill_dice(score, rank);
        because!(table, POOL, "{dice}: {whose} {title} {score}, {} {rank}", skill());
        Self { characteristic, dice, ..Self::default() }
    }

    /// A check of `who`'s skill, at the difficulty that a rule sets for the reason `why`.
    pub fn of(
        fight: &Fight,
        table: &mut impl Table,
        (who, skill): (Id, Skill),
        difficulty: u8,
        (rule, why): (Cite, &str),
    ) -> Self {
        let rank = harm::rank(fight, table, who, fight.figures(who).ranks.of(skill));
        let mut check =
            Self::new(fight, table, (who, skill.characteristic()), rank, || skill.word());
        (check.skill, check.difficulty) = (Some(skill), difficulty.into());
        because!(table, rule, "{}: {why}", spelled(difficulty));
        check
    }

    /// A check of a skill that goes by its name, or of a bare characteristic, with no difficulty
    /// yet.
    pub fn of_other(
        fight: &Fight,
        table: &mut impl Table,
        (who, characteristic): (Id, Characteristic),
        skill: Option<&str>,
    ) -> Self {
        let listed = skill.map_or(0, |skill| fight.figures(who).ranks.named(skill));
        let rank = harm::rank(fight, table, who, listed);
        Self::new(fight, table, (who, characteristic), rank, || skill.unwrap_or("rank"))
    }

    /// Makes the difficulty from a skill of `other`'s, or from a bare characteristic.
    pub fn oppose(
        &mut self,
        fight: &Fight,
        table: &mut impl Table,
        (other, characteristic): (Id, Characteristic),
        skill: Option<&str>,
    ) {
        let figures = fight.figures(other);
        let listed = skill.map_or(0, |skill| figures.ranks.named(skill));
        let (score, rank) =
            (figures.score(characteristic), harm::rank(fight, table, other, listed));
        (self.difficulty, self.is_opposed) = (score.max(rank).into(), true);
        self.upgrades += i32::from(score.min(rank));
        because!(
            table,
            calls::OPPOSED,
            "{} Challenge and {} Difficulty: {} {} {score}, {} {rank}",
            score.min(rank),
            score.abs_diff(rank),
            fight.whose(other),
            characteristic.title(),
            skill.unwrap_or("rank")
        );
    }

    /// Adds what the GM typed after the command.
    pub fn modify(mut self, table: &mut impl Table, extras: Extras) -> Self {
        if !extras.changes.is_empty() {
            self.change(table, extras.changes);
        }
        self
    }

    fn change(&mut self, table: &mut impl Table, changes: Changes) {
        for (change, count) in changes.iter().filter(|(change, _)| *change != Change::Damage) {
            because!(table, GM, "{}: the GM's ruling", change.told(count));
            self.apply(change, count);
        }
    }

    fn apply(&mut self, change: Change, count: i32) {
        match change {
            Change::Dice(Die::Boon) => self.boons += count,
            Change::Dice(Die::Bane) => self.banes += count,
            Change::Dice(Die::Difficulty) => self.difficulty += count,
            Change::Upgrade(Die::Difficulty) => self.upgrades += count,
            Change::Downgrade(Die::Difficulty) => self.downgrades += count,
            Change::Dice(Die::Challenge) if count < 0 => self.downgrades -= count,
            change => self.dice.apply(change, count.min(MOST_DICE as i32 + 1)),
        }
    }

    /// Applies every trait that bears on `occasion`. Returns what they add besides dice.
    #[inline(always)]
    pub fn apply_traits<'a>(
        &mut self,
        fight: &mut Fight,
        table: &mut impl Table,
        occasion: impl Fn(&Fight) -> Occasion<'a>,
    ) -> Attempt<Amounts> {
        traits::apply_effects(fight, table, occasion, |number, count| {
            match Change::numbered(number) {
                Some(change) => self.apply(change, count),
                None => self.difficulty = count,
            }
        })
    }

    pub fn roll(
        self,
        fight: &mut Fight,
        table: &mut impl Table,
        ask: Ask,
        read: Read,
    ) -> Attempt<Seen> {
        self.roll_as(fight, table, self.skill.map_or("", Skill::word), ask, read)
    }

    /// Applies the traits for `skill`, and then rolls.
    pub fn roll_as(
        mut self,
        fight: &mut Fight,
        table: &mut impl Table,
        skill: &str,
        ask: Ask,
        read: Read,
    ) -> Attempt<Seen> {
        let (word, skills) = (ask.topic.word, [skill, self.characteristic.word()]);
        self.apply_traits(fight, table, |_| Occasion {
            word,
            skills,
            target: ask.target,
            ..Occasion::of(ask.who)
        })?;
        self.throw(fight, table, ask, read)
    }

    /// Rolls a check whose traits have already been applied.
    pub fn throw(
        mut self,
        fight: &mut Fight,
        table: &mut impl Table,
        ask: Ask,
        read: Read,
    ) -> Attempt<Seen> {
        story::upgrade(fight, table, ask, |die| self.apply(Change::Upgrade(die), 1))?;
        critical::hinder(fight, table, ask.who, &mut self);
        let most = if self.is_opposed { i32::MAX } else { FORMIDABLE.into() };
        let difficulty = self.difficulty.clamp(0, most);
        if difficulty != self.difficulty {
            because!(table, DIFFICULTY, "the difficulty is limited to {difficulty}");
        }
        let mut pool = self.dice;
        pool.add(Die::Boon, self.boons);
        pool.add(Die::Difficulty, difficulty);
        pool.add(Die::Bane, self.banes);
        if self.upgrades > 0 || self.downgrades > 0 {
            pool.upgrade(Die::Difficulty, self.upgrades);
            pool.downgrade(Die::Difficulty, self.downgrades);
        }
        if pool.size() > MOST_DICE {
            reject!(table, "a pool holds at most {MOST_DICE} dice, not {}", pool.size());
        }
        table.roll(ask, pool, read)
    }

    pub fn passes(self, fight: &mut Fight, table: &mut impl Table, ask: Ask) -> Attempt<bool> {
        Ok(self.roll(fight, table, ask, Read::PASSED)?.passed())
    }
}

fn skill_dice(score: u8, rank: u8) -> Pool {
    let mut pool = Pool::default();
    pool.add(Die::Proficiency, score.min(rank).into());
    pool.add(Die::Ability, score.abs_diff(rank).into());
    pool
}

/// The spellings of each difficulty, from Simple up.
pub const DIFFICULTY_WORDS: &[&[&str]] = &[
    &["simple", "0"],
    &["easy", "1"],
    &["average", "2"],
    &["hard", "3"],
    &["severe", "daunting", "4"],
    &["formidable", "5"],
];

pub fn difficulty_named(typed: &str) -> Option<u8> {
    let word = plain(typed);
    (0..).zip(DIFFICULTY_WORDS).find(|(_, words)| words.contains(&&*word)).map(|(dice, _)| dice)
}

/// Spells out a difficulty, such as "2 Difficulty (Average)".
pub fn spelled(difficulty: u8) -> String {
    format!("{difficulty} Difficulty ({})", DIFFICULTIES[usize::from(difficulty.min(FORMIDABLE))])
}

pub fn boon_dice(count: u8) -> String {
    counted(count, "Boon Die", "Boon Dice")
}

pub fn bane_dice(count: u8) -> String {
    counted(count, "Bane Die", "Bane Dice")
}
