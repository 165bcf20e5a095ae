//! A knock-out of jousts, the same in every ruleset: who meets whom, and how a bout is settled.

mod bout;
mod bracket;
mod view;

pub use bracket::{Decided, Tournament};
pub use view::{Bracket, Pairing};

use crate::events::Event;
use crate::{
    Attempt, Creature, Die, DryRun, Id, Ledger, Ruleset, Sorting, Table, Topic, announce,
    announce_event, because, caution, refuse, reject, report,
};

crate::rules! {
    "The tournament";
    DRAW: Assumed "tournament.draw"
        "A tournament is a knock-out among all who are fit to joust, from 3 to 64 riders, whatever \
        their sides. They are seeded in the order of the fight or, `by lot`, from the highest roll \
        of a d100 (`lot`) down. The first seed meets the last, and the first two can meet only in \
        the final. Where the riders don't fill the bracket, the first seeds get byes.";
    BOUT: Assumed "tournament.bout"
        "A bout is a joust by `joust.pass`, and the rider with more points goes on. One who is no \
        longer fit to joust forfeits it, and where neither is, the higher seed goes on. The GM can \
        award a bout without a joust, with `bout to NAME`.";
    TIE: Assumed "tournament.tie"
        "A drawn bout goes to the first of up to three deciding passes that either rider wins, with \
        a rest before each. After that the first rider rolls a d6 (`lot`), and goes on with 4 or \
        more.";
    PAUSE: Assumed "tournament.rest"
        "Before each of his bouts but the first, a rider and his mount recover by `rest.recover`. A \
        rider on foot gets back on the mount that he last jousted on, if it has no rider \
        and is not out. \
        Until then both are as the last bout left them, for the GM to treat.";
}

/// The tournament's rules, which each ruleset lists among its sections.
pub const RULES: crate::Section = SECTION;

/// The roll for a lot, which each ruleset lists among its topics.
pub static LOT: Topic = Topic::roll("lot", "Draw the lot");

pub const FEWEST: usize = 3;
pub const MOST: usize = 64;

/// What a tournament begins with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Terms {
    pub passes: u8,
    pub blunted: bool,
    pub by_lot: bool,
}

impl Terms {
    pub const USUAL: Self = Self { passes: 3, blunted: false, by_lot: false };
}

/// What the GM can do about a tournament.
#[derive(Debug, Clone, Copy)]
pub enum TournamentCommand {
    Begin(Terms),
    /// The next bout, which must be between any riders that are named.
    Bout(Option<[Id; 2]>),
    Award(Id),
    CallOff,
}

impl TournamentCommand {
    pub(crate) fn play<R: Ruleset>(self, fight: &mut R, table: &mut impl Table<R>) -> Attempt {
        let after = match (self, fight.roster().tournament().cloned()) {
            (Self::Begin(terms), held) => {
                if held.is_some_and(|held| held.next_riders().is_some()) {
                    refuse!(table, DRAW, "a tournament is under way, and has no champion yet");
                }
                Tournament::begin(fight, table, terms)?
            }
            (_, None) => reject!(table, DRAW, "no tournament has begun"),
            (Self::CallOff, _) => {
                announce_event!(fight, table, DRAW, Event::proclaimed("the tournament is closed"));
                Tournament::default()
            }
            (Self::Bout(named), Some(mut held)) => {
                must_be_next(fight, table, &held, named.as_ref().map_or(&[], |both| both))?;
                held.ride(fight, table).map(|()| held)?
            }
            (Self::Award(winner), Some(mut held)) => {
                must_be_next(fight, table, &held, &[winner])?;
                held.award(fight, table, winner);
                held
            }
        };
        fight.roster_mut().hold_tournament(after).map_err(|error| table.fail(error))
    }
}

fn must_be_next<R: Ruleset>(
    fight: &R,
    table: &mut impl Table<R>,
    tournament: &Tournament,
    named: &[Id],
) -> Attempt {
    let Some(riders) = tournament.next_riders() else {
        reject!(table, BOUT, "the tournament has its champion, and no bout is left");
    };
    if named.iter().any(|rider| !riders.contains(rider)) {
        let [one, other] = riders.map(|rider| fight.name(rider));
        reject!(table, BOUT, "the next bout is between {one} and {other}");
    }
    Ok(())
}

impl Tournament {
    /// Makes the draw.
    pub fn begin<R: Ruleset>(fight: &R, table: &mut impl Table<R>, terms: Terms) -> Attempt<Self> {
        let mut entrants = Vec::new();
        for (rider, mount) in mounted(fight) {
            if fight.may_joust(&mut DryRun, rider).is_ok() {
                entrants.push((rider, mount));
            } else {
                let why = || why_unfit(fight, rider).unwrap_or_default();
                caution!(table, DRAW, [rider], "{} isn't entered: {}", fight.name(rider), why());
            }
        }
        let count = entrants.len();
        if !(FEWEST..=MOST).contains(&count) {
            let why = || {
                let first = mounted(fight).find_map(|(rider, _)| why_unfit(fight, rider));
                first.filter(|_| count < FEWEST).map(|why| format!("; {why}")).unwrap_or_default()
            };
            reject!(
                table,
                DRAW,
                "a tournament takes from {FEWEST} to {MOST} riders who are fit to joust, and this fight has {count}{}",
                why()
            );
        }
        if terms.by_lot {
            let mut lots = Vec::new();
            for entrant in entrants {
                because!(table, DRAW, "the highest roll is the first seed");
                lots.push((table.die(LOT.of(entrant.0), die(100))?, entrant));
            }
            lots.order_by_key(|(lot, _)| -lot);
            entrants = lots.into_iter().map(|(_, entrant)| entrant).collect();
        }
        let tournament = Self::new(terms, &entrants);
        let terms = || Bracket::of(fight, &tournament).told();
        announce!(table, DRAW, "{}", terms());
        report!(table, Event::proclaimed(format!("a tournament begins: {}", terms())));
        for rider in tournament.byes() {
            announce_event!(fight, table, DRAW, Event::did(rider, "has a bye"));
        }
        Ok(tournament)
    }
}

/// Everyone who is on a mount, with why he can't joust if he can't.
pub fn possible_entrants<R: Ruleset>(fight: &R) -> Vec<(String, Option<String>)> {
    mounted(fight).map(|(id, _)| (fight.name(id).to_owned(), why_unfit(fight, id))).collect()
}

fn mounted<R: Ruleset>(fight: &R) -> impl Iterator<Item = (Id, Id)> {
    fight.roster().ids().filter_map(|id| Some((id, fight.state(id).carrier()?)))
}

/// Why `rider` can't joust, in the rules' own words.
fn why_unfit<R: Ruleset>(fight: &R, rider: Id) -> Option<String> {
    struct RefusalRecorder(Ledger);

    impl<R: Ruleset> Table<R> for RefusalRecorder {
        fn narrate(&mut self, write: impl Fn(&mut Ledger)) {
            write(&mut self.0);
        }
    }

    if !fight.roster().is_present(rider) {
        return Some(fight.does(rider, "has left").to_string());
    }
    let mut table = RefusalRecorder(Ledger::default());
    fight.may_joust(&mut table, rider).err().map(|_| table.0.into_error().message)
}

fn die(sides: u8) -> Die {
    Die { sides: sides.into(), plus: 0, least: 1, rows: &[] }
}
