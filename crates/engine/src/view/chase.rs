//! Who is running from whom.

use std::collections::HashSet;

use serde::Serialize;

use crate::{Id, Ruleset, Sorting, Stance, stance};

/// The most chases that are shown, and the most pursuers in each.
const MOST_FUGITIVES: usize = 3;
const MOST_PURSUERS: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Chase {
    #[serde(skip)]
    pub id: Id,
    pub fugitive: String,
    /// The fugitive's nearest foes who are still fighting, the nearest first.
    pub pursuers: Vec<Pursuer>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Pursuer {
    #[serde(skip)]
    pub id: Id,
    pub name: String,
    /// The distance to the fugitive, as "42 yards" or "Long range".
    pub gap: String,
    pub in_reach: bool,
}

/// A chase for each fleeing fighter whose name passes `are_seen_to`, the closest chase first.
pub fn chases<R: Ruleset>(fight: &R, are_seen_to: &dyn Fn(&str) -> bool) -> Vec<Chase> {
    let roster = fight.roster();
    let fighters =
        roster.ids().filter(|id| roster.side(*id).is_some() && roster.fights_openly(*id));
    let (running, standing): (Vec<_>, Vec<_>) =
        fighters.partition(|id| stance(fight, *id) == Stance::Flee);
    let with_foes = |fugitive: Id| {
        let foes = standing.iter().filter(|foe| roster.are_foes(fugitive, **foe));
        let mut foes: Vec<_> = foes.map(|foe| (fight.distance(*foe, fugitive), *foe)).collect();
        foes.order_by_key(|foe| *foe);
        foes.truncate(MOST_PURSUERS);
        (!foes.is_empty() && !fight.is_over()).then_some((fugitive, foes))
    };
    let seen = running.into_iter().filter(|id| are_seen_to(fight.name(*id)));
    let mut chases: Vec<_> = seen.filter_map(with_foes).collect();
    chases.order_by_key(|(_, foes)| foes[0].0);
    // A unit is shown as one chase, that of its member who is nearest to a foe.
    let mut units = HashSet::new();
    chases.retain(|(fugitive, _)| roster.unit(*fugitive).is_none_or(|unit| units.insert(unit)));
    let chase = |(fugitive, foes): (Id, Vec<(u32, Id)>)| {
        let pursuer = |(distance, id): (u32, Id)| Pursuer {
            id,
            name: fight.name(id).to_owned(),
            gap: fight.gap(id, fugitive),
            in_reach: distance <= R::IN_REACH,
        };
        let pursuers = foes.into_iter().map(pursuer).collect();
        Chase { id: fugitive, fugitive: fight.name(fugitive).to_owned(), pursuers }
    };
    chases.into_iter().take(MOST_FUGITIVES).map(chase).collect()
}
