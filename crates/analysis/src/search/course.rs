//! Picking what to do with a turn.

use std::collections::HashSet;

use destrier_dice::Stream;
use destrier_engine::command::Command;
use destrier_engine::{Creature, Focus, Id, OrderTarget, Purpose, Ruleset, Sorting, Stance};

use super::playout::{Course, Playout, Search, Then, value};
use crate::sampled::tactics::Turns;

/// The search lists plans against the `NEAREST` foes, and against the most hurt of the nearest
/// `WITHIN_SIGHT`.
const NEAREST: usize = 3;
const WITHIN_SIGHT: usize = 8;
/// How many times each course's own turn is played, to tell which are worth playing out.
const PREVIEWS: usize = 12;
/// The most courses that harm someone to play out. `MOST_COURSES` limits the total.
const MOST_EVENTFUL: usize = 6;
const MOST_COURSES: usize = 11;

impl<R: Ruleset> Course<R> {
    /// Returns the courses for a plan. The quick tactics finish the turn, but after a move the turn
    /// may also just end.
    pub(super) fn of_plan(commands: Vec<Command<R>>, foe: Id) -> Vec<Self> {
        let thens = match Purpose::of_last(&commands) {
            Purpose::Pass | Purpose::Ready => vec![Then::Nothing],
            Purpose::Move => vec![Then::Against(foe), Then::Nothing],
            _ => vec![Then::Against(foe)],
        };
        thens
            .into_iter()
            .map(|then| Self { commands: commands.clone(), tape: Vec::new(), then })
            .collect()
    }
}

impl<R: Ruleset> Search<'_, R> {
    /// Returns the best course for this turn. `focus` is the foe and stance that the quick tactics
    /// chose.
    pub fn best_course(&self, turns: &Turns, focus: Focus) -> Course<R> {
        let is_fixed = match turns.targets[self.who.index()] {
            Some(OrderTarget::Fighter(foe)) => foe == focus.foe,
            Some(OrderTarget::Unit(unit)) => self.fight.roster().unit(focus.foe) == Some(unit),
            None => false,
        };
        let mut courses = self.shortlist(self.courses(focus, is_fixed));
        let place = self.best(&courses, self.budget(4_800, 400..1_200));
        courses.swap_remove(place)
    }

    /// Lists the courses to try. The quick tactics' own comes first, and only they can follow a
    /// standing order.
    fn courses(&self, focus: Focus, is_fixed: bool) -> Vec<Course<R>> {
        let (fight, who, roster) = (self.fight, self.who, self.fight.roster());
        let up = || roster.ids().filter(|id| !fight.is_out(*id));
        let mut foes: Vec<_> = up().filter(|id| roster.are_foes(who, *id) && !is_fixed).collect();
        // Ties are broken at random, so that nobody is targeted for his place in the file.
        let mut lots = Stream::new(self.seed, 0, "foes");
        foes.order_by_key(|foe| {
            (*foe != focus.foe, fight.distance(who, *foe), lots.below(u32::MAX))
        });
        let left = |id: &Id| fight.endurance(*id).saturating_sub(roster.wounds(*id));
        let most_hurt = foes.iter().take(WITHIN_SIGHT).skip(NEAREST).copied().min_by_key(left);
        let others = foes.into_iter().take(NEAREST).skip(1).chain(most_hurt);
        let foes: Vec<_> = [focus.foe].into_iter().chain(others).collect();
        let quick =
            |foe: &Id| Course { commands: Vec::new(), tape: Vec::new(), then: Then::Against(*foe) };
        let mut courses: Vec<_> = foes.iter().map(quick).collect();
        if focus.stance != Stance::Free {
            return courses;
        }
        let sides = roster.allegiances();
        let loose =
            up().filter(|id| sides[id.index()].is_none()).min_by_key(|id| fight.distance(who, *id));
        let aims = foes.iter().flat_map(|foe| {
            [Some(*foe), roster.state(*foe).carrier()].map(|target| (target, *foe))
        });
        let errands = [loose.filter(|_| roster.state(who).carrier().is_none()), focus.friend]
            .map(|other| (other, focus.foe));
        let aims = aims.chain(errands).filter(|(target, _)| target.is_some());
        for (target, foe) in aims.chain([(None, focus.foe)]) {
            let is_loose = target.is_some_and(|target| sides[target.index()].is_none());
            for plan in fight.plans(who, target) {
                let has_a_point = match Purpose::of_last(&plan.commands) {
                    // A spur has a plan that moves on after it, and only orders make anyone run.
                    Purpose::Spur | Purpose::Escape => false,
                    // Stunts are for the players.
                    Purpose::Stunt => false,
                    Purpose::Mount => true,
                    // Each weapon has a plan that draws it and attacks.
                    Purpose::Ready | Purpose::Draw => false,
                    Purpose::Pass => !fight.has_had_turn(who),
                    Purpose::Move | Purpose::Use | Purpose::Other => !is_loose,
                };
                if has_a_point && fight.is_in_character(who, Focus { foe, ..focus }, &plan) {
                    courses.extend(Course::of_plan(plan.commands, foe));
                }
            }
        }
        courses
    }

    /// Keeps the first course, those that gain most this turn, and some that harm nobody.
    fn shortlist(&self, courses: Vec<Course<R>>) -> Vec<Course<R>> {
        let watching = Search { records_verbs: true, ..*self };
        let previews = watching.play(&Vec::from_iter(&courses), 0..PREVIEWS, 0);
        let strikes = |previews: &[Playout]| previews.iter().any(|it| it.verbs[0].is_some());
        let (has_a_blow, mut seen) = (strikes(&previews[0]), HashSet::new());
        let mut all: Vec<_> = courses.into_iter().zip(previews).collect();
        all.retain(|(course, previews)| {
            // Nobody gives up a blow only to walk toward another foe.
            let holds_back = has_a_blow && course.commands.is_empty() && !strikes(previews);
            !holds_back
                && previews.iter().all(|preview| preview.is_legal)
                && seen.insert(Vec::from_iter(previews.iter().map(|preview| preview.fingerprint)))
        });
        let others = all.split_off(1);
        let (mut eventful, mut quiet): (Vec<_>, Vec<_>) = others
            .into_iter()
            .partition(|(_, previews)| previews.iter().any(|preview| preview.is_eventful));
        eventful.order_by(|(_, one), (_, other)| value(other).total_cmp(&value(one)));
        eventful.truncate(MOST_EVENTFUL);
        quiet.order_by_key(|(course, _)| course.commands.len());
        all.into_iter()
            .chain(eventful)
            .chain(quiet)
            .take(MOST_COURSES)
            .map(|(course, _)| course)
            .collect()
    }
}
