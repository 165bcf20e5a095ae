//! Sends a battle map's picture.

use super::{PageError, PageResult, Reply, Request, StatusCode};
use crate::app::App;
use crate::sight::Role;

/// Players get only the open fight's picture. The GM also gets those of drafts.
pub fn file(app: &App, request: &Request) -> PageResult {
    let name = request.path.rsplit('/').next().unwrap_or_default();
    let on_the_table =
        app.fight_to_look_at().as_ref().and_then(|open| open.game.encounter().picture.clone());
    let kept = || (request.role == Role::Gm).then(|| app.opening.home.picture(name)).flatten();
    let picture = on_the_table.filter(|picture| picture.name() == name).or_else(kept);
    let missing = || PageError::new(StatusCode::NOT_FOUND, "there is no such picture");
    picture.map(Reply::Picture).ok_or_else(missing)
}
