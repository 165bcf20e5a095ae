//! Horse archery.

use crate::prelude::*;

rules! {
    "Horse archery";
    MOUNTED: Book "archery.mounted"
        "Archery from the saddle is at +2 difficulty from a walking horse, and +4 from a trotting \
        or galloping one. The Archery specialty \"Mounted\" removes the penalty. An archer who \
        means to move after the shot adds `walking` or `trotting` to the command; he is warned if \
        he then rides at a gait that would have made the shot harder.";
}

fn penalty(gait: Gait) -> i16 {
    match gait {
        Gait::Standing => 0,
        Gait::Walking => 2,
        Gait::Trotting | Gait::Galloping => 4,
    }
}

/// Adds the penalty for shooting from the saddle. `intended` is the gait that the command declared.
pub fn from_the_saddle(
    fight: &Fight,
    table: &mut impl Table,
    pool: &mut Pool,
    who: Id,
    intended: Gait,
) {
    if fight.mount_of(who).is_none() {
        return;
    }
    let gait = fight.gait_of(who).max(intended);
    if gait == Gait::Standing {
        because!(table, MOUNTED, "no penalty from a standing horse");
    } else if fight.figures(who).mounted_archer {
        because!(table, MOUNTED, "no penalty from a {} horse: the Mounted specialty", gait.word());
    } else {
        add_difficulty!(table, pool, MOUNTED, penalty(gait), "from a {} horse", gait.word());
    }
}

/// Records the gait of a shot, if a faster gait would have made the shot harder.
pub fn record_shot_gait(fight: &mut Fight, who: Id, intended: Gait) {
    let gait = fight.gait_of(who).max(intended);
    let matters = gait < Gait::Trotting && !fight.figures(who).mounted_archer;
    if matters && fight.is_acting(who) && fight.mount_of(who).is_some() {
        let shot_at = &mut fight.state_mut(who).turn.shot_at;
        *shot_at = Some(shot_at.map_or(gait, |earlier| earlier.min(gait)));
    }
}

/// Warns if the horse's new `gait` would have made an earlier shot harder.
pub fn warn_if_faster(fight: &Fight, table: &mut impl Table, who: Id, gait: Gait) {
    if let Some(shot_at) = fight.state(who).turn.shot_at.filter(|shot_at| gait > *shot_at) {
        let [then, now, needed] = [shot_at, gait, gait.min(Gait::Trotting)].map(Gait::word);
        let name = fight.name(who);
        caution!(
            table,
            MOUNTED,
            [who],
            "{name} shot from a {then} horse that is now {now}, so the shot was too easy; it needed `{needed}`"
        );
    }
}
