//! `tournament` and `bout`.

use destrier_engine::command::{Args, List, Need, Param, Takes, Usage};
use destrier_engine::tournament::{Terms, Tournament, TournamentCommand};
use destrier_engine::{InputError, Ruleset};

use crate::verbs::{BLUNTED, PASSES, RIDER, RIVAL, SHARP, lances};

const BY_LOT: Param = Param::switch("Seeded by lot", &["by lot"]).told("seeded by lot");
const OFF: Param = Param::switch("Off", &["off"]).need(Need::Required).told("closed");
pub const WINNER: Param =
    Param::new("Winner", "B", Takes::Name(List::Creatures)).after(&["to"]).told("awarded to");

pub(crate) const TOURNAMENT: Usage = Usage::gm(
    &["tournament"],
    &[&[PASSES, BLUNTED, SHARP, BY_LOT], &[OFF]],
    "Begin a knock-out among all the riders, or close the one under way.",
);
pub(crate) const BOUT: Usage = Usage::gm(
    &["bout"],
    &[&[], &[WINNER], &[RIDER, RIVAL]],
    "Ride the tournament's next bout, or award it without a joust.",
);

/// The line that begins a tournament on `terms`.
pub fn beginning(Terms { passes, blunted, by_lot }: Terms) -> String {
    let switches = [(BLUNTED, blunted), (BY_LOT, by_lot)].into_iter().filter(|(_, is_on)| *is_on);
    let switches: String = switches.map(|(switch, _)| format!(" {}", switch.lead())).collect();
    format!("{} {} {passes}{switches}", TOURNAMENT.verb(), PASSES.lead())
}

pub(crate) fn read_tournament(args: &Args) -> Result<TournamentCommand, InputError> {
    let ((passes, blunted), by_lot) = (lances(args)?, args.has(BY_LOT));
    Ok(if args.has(OFF) {
        TournamentCommand::CallOff
    } else {
        TournamentCommand::Begin(Terms { passes, blunted, by_lot })
    })
}

/// A bare `bout` gets its riders here, so that its heading names them.
pub(crate) fn read_bout<R: Ruleset>(fight: &R, args: &Args) -> TournamentCommand {
    let named = args.creature(RIDER).ok().zip(args.creature(RIVAL).ok()).map(<[_; 2]>::from);
    let next = fight.roster().tournament().and_then(Tournament::next_riders);
    let next = next.filter(|riders| riders.iter().all(|rider| fight.roster().is_present(*rider)));
    args.creature(WINNER).map_or(TournamentCommand::Bout(named.or(next)), TournamentCommand::Award)
}

pub(crate) fn spell(step: TournamentCommand) -> (&'static str, Args) {
    let none = Args::default();
    match step {
        TournamentCommand::Begin(Terms { passes, blunted, by_lot }) => {
            let passes = (passes != Terms::USUAL.passes).then_some(i32::from(passes));
            let args = none.maybe(PASSES, passes).switched(BLUNTED, blunted);
            (TOURNAMENT.verb(), args.switched(BY_LOT, by_lot))
        }
        TournamentCommand::CallOff => (TOURNAMENT.verb(), none.switched(OFF, true)),
        TournamentCommand::Bout(None) => (BOUT.verb(), none),
        TournamentCommand::Bout(Some([one, other])) => {
            (BOUT.verb(), none.with(RIDER, one).with(RIVAL, other))
        }
        TournamentCommand::Award(winner) => (BOUT.verb(), none.with(WINNER, winner)),
    }
}
