//! What the map asks for: a fighter's chances, the way to a place, and the move itself.

use destrier_engine::InputError;
use destrier_engine::command::{Arg, Call, Move, Param};
use destrier_notation::set;
use destrier_referee::Weighing;
use destrier_session::Tap;

use super::units::{self, March};
use super::{play, tools};
use crate::app::App;
use crate::http::{PageResult, Request};
use crate::open_fight::OpenFight;
use crate::parts::map;
use crate::sight::Sight;

pub fn marks(app: &App, request: &Request) -> PageResult {
    let who = request.need("who")?;
    let best_attacks = app.with(|open_fight| {
        let sight = &Sight::of(open_fight, request.role.clone());
        let unit = sight
            .cast
            .get(who)
            .and_then(|who| units::selected_unit(sight, who, request.get("alone")));
        Ok(sight.best_attacks(who, unit.is_some())?)
    })?;
    let weighing = Weighing { progress: &|_| request.is_wanted(), ..Weighing::FULL };
    Ok(map::marks(&best_attacks.weighed(weighing)).into())
}

pub fn way(app: &App, request: &Request) -> PageResult {
    let (who, place) = (request.need("who")?, request.need("place")?);
    app.with(|open_fight| {
        let sight = &Sight::of(open_fight, request.role.clone());
        let mut way = sight.way(who, place)?;
        if let Some(mut march) = March::of(sight, request, who, place).filter(|_| way.is_allowed) {
            way.words = format!("{}; {}", way.words, march.within_reach(sight));
        }
        Ok(map::way(sight, who, place, &way).into())
    })
}

/// Makes the move that [`way`] has shown, with its jump if it has one.
pub fn move_to(app: &App, request: &Request) -> PageResult {
    let nobody = || {
        InputError::new(
            "to move someone, finish any roll, and then tap them and where they should go",
        )
    };
    let (who, place) = (request.get("who").ok_or_else(nobody)?, request.need("place")?);
    play::perform(app, request, |open_fight| {
        let sight = &Sight::of(open_fight, request.role.clone());
        let march = March::of(sight, request, who, place).map(|mut march| {
            march.within_reach(sight);
            march.places
        });
        let moves = match march.filter(|places| !places.is_empty()) {
            Some(places) => places
                .iter()
                .map(|(one, place)| moves(open_fight, sight, one.name(), place))
                .collect(),
            None => vec![moves(open_fight, sight, who, place)],
        };
        Ok(Tap::Form(moves.into_iter().collect::<Result<Vec<_>, _>>()?.concat()))
    })
}

fn moves(
    open_fight: &OpenFight,
    sight: &Sight,
    who: &str,
    place: &str,
) -> Result<Vec<Call>, InputError> {
    let mut call = tools::call(&open_fight.game, "move", [(Param::WHO, who), (Move::TO, place)])?;
    let is_jumping = || sight.way(who, place).is_ok_and(|way| way.is_jumping);
    let jumping = call.usage.params().find(|param| param.leads.contains(&"jumping")).copied();
    if let Some(jumping) = jumping.filter(|_| is_jumping()) {
        call.args.set(jumping, Arg::Given);
    }
    Ok(vec![call; sight.moves_to(who, place)])
}

/// Puts a creature or its unit somewhere for the GM. This doesn't count as a move.
pub fn put(app: &App, request: &Request) -> PageResult {
    let (who, place) = (request.need("who")?, request.need("place")?);
    play::perform(app, request, |open_fight| {
        let put = |who: &str, place: &str| {
            let values = [(Param::WHO, who), (set::KEY, "at"), (set::VALUE, place)];
            Ok(Call { forced: true, ..tools::call(&open_fight.game, "set", values)? })
        };
        let sight = &Sight::of(open_fight, request.role.clone());
        let calls: Result<_, InputError> = match March::of(sight, request, who, place) {
            Some(march) => march.places.iter().map(|(one, place)| put(one.name(), place)).collect(),
            None => put(who, place).map(|call| vec![call]),
        };
        Ok(Tap::Form(calls?))
    })
}
