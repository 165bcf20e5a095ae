//! The part of a large fight that one decision is weighed in.

use destrier_dice::Stream;
use destrier_engine::command::CommandKind;
use destrier_engine::{Creature, Id, Ruleset, Sorting, hiding};

use super::playout::{Course, Search, Then};

/// This many fighters of each side are enough to show the effect of one turn or one answer.
const NEIGHBOURS: usize = 10;

impl<R: Ruleset> Search<'_, R> {
    /// Returns a copy of the fight with only the fighters nearest to those in `courses`, or `None`
    /// if that is everyone. The rest would take time to play, and their dice would only add noise.
    pub(super) fn neighbourhood(&self, courses: &[Course<R>]) -> Option<R> {
        let (fight, roster) = (self.fight, self.fight.roster());
        let sides = roster.allegiances();
        let is_a_fighter = |id: &Id| roster.side(*id).is_some();
        let mut fighters = Vec::from_iter(roster.ids().filter(is_a_fighter));
        if fighters.len() <= 2 * NEIGHBOURS {
            return None;
        }
        let mut is_kept = vec![false; roster.size()];
        let named = courses.iter().flat_map(Course::named).chain(roster.scene.turn);
        named.chain([self.who]).for_each(|id| is_kept[id.index()] = true);
        let centres = Vec::from_iter(roster.ids().filter(|id| is_kept[id.index()]));
        // Ties are broken at random, so that no part of the file is always left out.
        let mut lots = Stream::new(self.seed, 0, "neighbours");
        fighters.order_by_key(|id| {
            let distances = centres.iter().map(|centre| fight.distance(*centre, *id));
            (!is_kept[id.index()], distances.min(), lots.below(u32::MAX))
        });
        // Fighters who are out are kept in proportion, since a unit's morale counts them.
        let mut counts = vec![0; roster.side_count()];
        for (id, side) in fighters.into_iter().filter_map(|id| Some((id, roster.side(id)?))) {
            if counts[side.index()] < NEIGHBOURS {
                counts[side.index()] += usize::from(!fight.is_out(id));
                is_kept[id.index()] = true;
            }
        }
        // A mount stays or goes with all who are on it, and a loose one stays.
        let aboard = || roster.ids().filter_map(|id| Some((id, roster.state(id).carrier()?)));
        aboard().for_each(|(id, mount)| is_kept[mount.index()] |= is_kept[id.index()]);
        aboard().for_each(|(id, mount)| is_kept[id.index()] |= is_kept[mount.index()]);
        let is_far = |id: &Id| !is_kept[id.index()] && sides[id.index()].is_some();
        let far = Vec::from_iter(roster.ids().filter(is_far));
        (!far.is_empty()).then(|| hiding::without(fight, &far))
    }
}

impl<R: Ruleset> Course<R> {
    /// Returns the creatures that act in this course, and their targets.
    fn named(&self) -> impl Iterator<Item = Id> {
        let actions = self.commands.iter().filter_map(|command| match &command.kind {
            CommandKind::Act(who, action) => Some([Some(*who), R::named_in(action)]),
            _ => None,
        });
        let foe = if let Then::Against(foe) = self.then { Some(foe) } else { None };
        actions.flatten().chain([foe]).flatten()
    }
}
