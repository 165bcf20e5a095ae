//! The table of Critical Injuries, and the ones that a creature carries.

use destrier_engine::RosterOf;
use destrier_engine::forms::{Kind, Values};
use destrier_engine::traits::Word;

use crate::figures::Figures;
use crate::prelude::*;

/// States each row once: for the rules, the ledger and the manual.
macro_rules! table {
    ($($least:literal $most:literal $injury:ident $text:literal;)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Injury { $($injury),+, /** A row of the GM's own. */ Own }

        const INJURIES: &[Injury] = &[$(Injury::$injury),+];
        const TEXTS: &[&str] = &[$($text),+, ""];
        /// The lowest roll of each row.
        pub const ROWS: &[i16] = &[$($least),+];

        /// The text of `critical.table`.
        pub const RULE: &str = concat!(
            "A Critical Injury is a d100 roll (`critical`, under the attacker's name), plus 10 for \
            each that the target already has and for each rank of Vicious. Rows marked (GM) are \
            only recorded, for the GM to apply. The others are applied automatically, and stack. \
            On a mount only Strain, being immobilized, bleeding, dying and death apply, with \
            `critical.stumble` and `critical.leg`, and it bleeds on its rider's turn. Someone who \
            bleeds out as his turn begins doesn't get to act. If his mount does, he still acts, \
            unless the fall has made that action impossible. An injury that costs Strain for each \
            action costs none for the action during which it is taken.\n\n\
            | Roll | Effect |\n|---|---|",
            $("\n| ", $least, $most, " | ", $text, " |"),+
        );
    };
}

table! {
    1 "–5" Scratch "a scratch: 1 Strain";
    6 "–10" ActsLast "shaken: acts last in the next round";
    11 "–15" Drops "a numbed hand: drops what is held";
    16 "–20" Slowed "wrong-footed: no free maneuver in the next turn";
    21 "–25" BaneOnce "reeling: 1 Bane Die on the next check";
    26 "–30" StoryPoint "an ill omen: the side loses a story point (GM)";
    31 "–35" Staggered "dazed: no action in the next turn";
    36 "–40" HarderOnce "smarting: +1 difficulty on the next check";
    41 "–45" Floored "knocked flat: prone, and 1 Strain";
    46 "–50" HarderWits "a blow to the head: +1 difficulty with Intellect and Cunning, until healed";
    51 "–55" HarderNerve "a ghastly cut: +1 difficulty with Presence and Willpower, until healed";
    56 "–60" HarderBody "a torn muscle: +1 difficulty with Brawn and Agility, until healed";
    61 "–65" BaneAlways "a swimming head: 1 Bane Die on all checks, until healed";
    66 "–70" NoBoons "dulled senses: no Boon Dice on checks, until healed";
    71 "–75" NoFreeManeuver "lamed: no free maneuver, until healed";
    76 "–80" LaidOpen "laid open: the attacker may repeat the attack (GM)";
    81 "–85" CannotStrain "short of breath: can't pay Strain by choice, until healed";
    86 "–90" HarderAlways "cracked ribs: +1 difficulty on all checks, until healed";
    91 "–95" Spent "spent: 2 Strain for each action, until healed";
    96 "–100" Crippled "a limb crippled: +1 difficulty when it is used, until healed (GM)";
    101 "–105" Maimed "a limb lost: 1 Bane Die on all checks, until healed";
    106 "–110" Weakened "a deep wound: one characteristic is 1 lower, until healed (GM)";
    111 "–115" Immobilized "a shattered hip: immobilized, until healed";
    116 "–120" Blind "blind: two upgrades on all checks, until healed";
    121 "–125" NoActions "stupefied: no actions, until healed";
    126 "–130" Ruined "a lasting wound: one characteristic is 1 lower for good (GM)";
    131 "–140" Bleeding "bleeding: 1 Wound and 1 Strain as each turn begins, until healed";
    141 "–150" Dying "dying: dead at the end of the next round, unless healed";
    151 "+" Dead "killed outright: dead, and out";
}

impl Injury {
    pub fn of(roll: u8) -> Self {
        const BY_ROLL: [Injury; 256] = {
            let (mut table, mut roll, mut row) = ([Injury::Scratch; 256], 0, 0);
            while roll < table.len() {
                if row + 1 < ROWS.len() && ROWS[row + 1] as usize == roll {
                    row += 1;
                }
                table[roll] = INJURIES[row];
                roll += 1;
            }
            table
        };
        BY_ROLL[usize::from(roll)]
    }

    pub fn text(self) -> &'static str {
        TEXTS[self as usize]
    }

    /// Whether on a mount it is a broken leg.
    pub fn is_limb(self) -> bool {
        matches!(self, Self::Crippled | Self::Maimed)
    }

    /// Whether the chapter says what it is on a mount, so that no row of the GM's replaces it.
    fn is_fixed_on_mounts(self) -> bool {
        self == Self::Drops || self.is_limb()
    }

    /// Whether it does to a mount what it says.
    pub fn affects_mounts(self) -> bool {
        use Injury::{Bleeding, Dead, Dying, Immobilized, Scratch, Spent};
        matches!(self, Scratch | Spent | Immobilized | Bleeding | Dying | Dead)
    }

    pub fn text_on_mount(self) -> &'static str {
        match self {
            Self::Drops => "a stumble",
            Self::Floored => "a stumble, and 1 Strain",
            _ if self.is_limb() => "a broken leg",
            _ if self.affects_mounts() => self.text(),
            _ => "an injury that doesn't hinder a mount",
        }
    }
}

/// A row that the GM has put in place of the built-in ones that it covers.
#[derive(Debug)]
pub struct OwnRow {
    rolls: std::ops::RangeInclusive<u64>,
    text: String,
    /// The trait that the injury gives, with its rank.
    pub gives: Option<(Word, u16)>,
}

impl OwnRow {
    pub fn read(roster: &mut RosterOf<Fight>, row: &Values) -> Self {
        let [from, to] =
            ["from", "to"].map(|key| row.get(key).and_then(|roll| roll.as_u64()).unwrap_or(0));
        let text = |key| row.get(key).and_then(|text| text.as_str());
        let gives = text("gives").map(|name| roster.ranked(name));
        Self { rolls: from..=to, text: text("text").unwrap_or_default().to_owned(), gives }
    }

    /// Finds the GM's row for `roll`, if any. It never replaces the chapter's rows for mounts.
    pub fn of<'a>(fight: &'a Fight, figures: &Figures, roll: u8) -> Option<&'a Self> {
        fight
            .own_injuries
            .iter()
            .find(|row| row.rolls.contains(&roll.into()))
            .filter(|_| !(figures.is_mount() && Injury::of(roll).is_fixed_on_mounts()))
    }
}

/// Returns the text of the injury that `roll` gives `who`.
pub fn describe(fight: &Fight, who: Id, roll: u8) -> &str {
    let own = OwnRow::of(fight, fight.figures(who), roll);
    text_of(fight.is_mount(who), roll, own.map(|row| row.text.as_str()))
}

/// What `roll` is called on a sheet, given the text of the GM's `own` row for it.
pub fn name(kind: Kind, roll: u8, own: Option<&str>) -> &str {
    name_in(text_of(kind == Kind::Mount, roll, own))
}

fn text_of(is_mount: bool, roll: u8, own: Option<&str>) -> &str {
    let injury = Injury::of(roll);
    if is_mount {
        own.filter(|_| !injury.is_fixed_on_mounts()).unwrap_or(injury.text_on_mount())
    } else {
        own.unwrap_or(injury.text())
    }
}

/// Returns the name that opens a row's text, without what the row does.
pub fn name_in(text: &str) -> &str {
    text.split_once(": ").map_or(text, |(name, _)| name)
}

/// A creature's Critical Injuries, oldest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Criticals {
    /// The injuries' rolls, with 0 for an empty place.
    rolls: [u8; Self::MOST],
    /// A bit for each that is from a row of the GM's own.
    own: u16,
}

impl Criticals {
    /// With this many, the next is certain death.
    pub const MOST: usize = 15;

    /// Builds the list from `rolls`, or returns `None` if there are too many, or one is 0.
    pub fn of(fight: &Fight, figures: &Figures, rolls: &[u8]) -> Option<Self> {
        let mut criticals = Self::default();
        rolls
            .iter()
            .for_each(|roll| criticals.push(*roll, OwnRow::of(fight, figures, *roll).is_some()));
        (rolls.len() <= Self::MOST && !rolls.contains(&0)).then_some(criticals)
    }

    /// Returns the injuries that pass `keep`, which is also given each one's index.
    pub fn keeping(self, keep: impl Fn(usize, Injury) -> bool) -> Self {
        let mut kept = Self::default();
        let all = self.rolls().zip(self.injuries()).enumerate();
        all.filter(|(nth, (_, injury))| keep(*nth, *injury))
            .for_each(|(_, (roll, injury))| kept.push(roll, injury == Injury::Own));
        kept
    }

    pub fn is_empty(&self) -> bool {
        self.rolls[0] == 0
    }

    pub fn rolls(self) -> impl Iterator<Item = u8> {
        self.rolls.into_iter().take_while(|roll| *roll > 0)
    }

    pub fn injuries(self) -> impl Iterator<Item = Injury> {
        self.rolls().zip(0..).map(move |(roll, nth)| {
            if self.own >> nth & 1 == 1 { Injury::Own } else { Injury::of(roll) }
        })
    }

    #[inline]
    pub fn count(&self, injury: Injury) -> u32 {
        if self.is_empty() { 0 } else { self.count_among_some(injury) }
    }

    /// This is kept out of `count`, so that a creature with no injuries costs one comparison.
    #[inline(never)]
    fn count_among_some(&self, injury: Injury) -> u32 {
        self.injuries().filter(|each| *each == injury).count() as u32
    }

    #[inline]
    pub fn has(&self, injury: Injury) -> bool {
        self.count(injury) > 0
    }

    /// Adds an injury. If the list is full, it replaces the last one.
    pub fn push(&mut self, roll: u8, is_own: bool) {
        let place = self.rolls().count().min(Self::MOST - 1);
        self.rolls[place] = roll;
        self.own = self.own & !(1 << place) | u16::from(is_own) << place;
    }
}
