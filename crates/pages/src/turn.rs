//! Whose turn it is. The order isn't enforced, so this only decides whom the panel suggests.

use destrier_engine::forms::Kind;
use destrier_engine::view::{Card, due};
use destrier_session::AnyFight;

use crate::open_fight::OpenFight;

#[derive(Default)]
pub struct WhoseTurn {
    /// The fighter who is in the middle of a turn, or else those who may begin the next.
    pub due: Vec<String>,
    /// The fighter who has anything left of a turn and hasn't ended it. The computer waits for him.
    pub unfinished: Option<String>,
    /// Who took each step of this round, from its first.
    pub taken: Vec<String>,
}

impl WhoseTurn {
    pub fn of(open_fight: &OpenFight, fight: &dyn AnyFight, cards: &[Card]) -> Self {
        let game = &open_fight.game;
        if fight.is_over() || fight.victors().is_some() || fight.bracket().is_some() {
            return Self::default();
        }
        let may_go_on = |card: &&Card| {
            let mut this_round = game.accounts().rev().take_while(|step| !step.begins_round());
            let last = this_round.find(|step| step.who.as_ref() == Some(&card.name));
            card.kind == Kind::Fighter
                && card.side.as_ref().and_then(|side| open_fight.tactics_of(side)).is_none()
                && !last.is_some_and(|last| ["pass", "ready"].contains(&last.verb.as_str()))
        };
        let acting = cards.iter().find(|card| card.acting && !game.was_auto()).filter(may_go_on);
        let due = match (acting, due(cards, &fight.ranks())) {
            (Some(acting), _) if acting.details.goes_on => vec![acting],
            (_, due) if !due.is_empty() => due,
            _ => cards
                .iter()
                .filter(|card| card.details.goes_on && !card.acting)
                .filter(may_go_on)
                .collect(),
        };
        let unfinished = acting.filter(|card| !card.details.left.is_empty());
        let name = |card: &Card| card.name.clone();
        let this_round = game.accounts().rev().take_while(|step| !step.begins_round());
        let mut taken: Vec<_> = this_round.filter_map(|step| step.who.clone()).collect();
        taken.reverse();
        Self { due: due.into_iter().map(name).collect(), unfinished: unfinished.map(name), taken }
    }
}
