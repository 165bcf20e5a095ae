//! Fighters who are alike but for a number, as `Guard 1` to `Guard 3`, and making more or fewer of them.

use std::collections::HashSet;

use destrier_encounter::Draft;
use destrier_engine::forms::{KeyRole, Kind, Shape, Values, name_of};
use destrier_engine::text::fold;
use serde_json::Value;

use crate::Study;

/// Those of one name who are still up. One who has no number is a group too.
#[derive(Debug, Clone)]
pub struct Group {
    pub name: String,
    pub side: String,
    pub members: Vec<String>,
    /// Counting each minion.
    pub count: u64,
}

impl Study {
    pub fn groups(&self) -> Vec<Group> {
        let (mut groups, entries) = (Vec::<Group>::new(), self.fight.entries());
        let creatures = entries.iter().filter(|(kind, _)| kind.is_creature());
        for (card, (_, values)) in self.fight.cards().into_iter().zip(creatures) {
            let Some(side) =
                card.side.clone().filter(|_| card.kind == Kind::Fighter && card.is_up())
            else {
                continue;
            };
            let numbered =
                card.name.rsplit_once(' ').filter(|(_, number)| number.parse::<u16>().is_ok());
            let name = numbered.map_or(&*card.name, |(name, _)| name).to_owned();
            let count = values
                .get("count")
                .and_then(Value::as_u64)
                .filter(|_| self.has_minions())
                .unwrap_or(1);
            match groups.iter_mut().find(|group| group.name == name && group.side == side) {
                Some(group) => {
                    group.members.push(card.name);
                    group.count += count;
                }
                None => groups.push(Group { name, side, members: vec![card.name], count }),
            }
        }
        groups
    }

    /// Whether `count` is a figure of one fighter's, rather than a number of copies.
    pub(crate) fn has_minions(&self) -> bool {
        self.fight
            .book()
            .forms
            .of(Kind::Fighter)
            .key("count")
            .is_ok_and(|key| key.role == KeyRole::Figure)
    }
}

impl Group {
    /// Drops the last members, or adds unhurt copies of the last, until `draft` has so many.
    pub(crate) fn resize(&self, draft: &mut Draft, size: usize) {
        let find = |draft: &Draft, name: &str| {
            draft
                .entries
                .iter()
                .find(|(kind, values)| kind.is_creature() && name_of(values) == name)
                .cloned()
        };
        let mount_of = |draft: &Draft, rider: &Values| find(draft, rider.get("rides")?.as_str()?);
        let mut names: HashSet<_> =
            draft.entries.iter().map(|(_, values)| fold(name_of(values))).collect();
        let model = self.members.last().and_then(|name| find(draft, name));
        for rider in std::iter::repeat_n(&model, size.saturating_sub(self.members.len())).flatten()
        {
            let mut rider = copy(draft, rider.clone(), &self.name, &mut names);
            if let Some(mount) = mount_of(draft, &rider.1) {
                let mount = copy(draft, mount, &format!("Mount of {}", self.name), &mut names);
                rider.1.insert("rides".to_owned(), name_of(&mount.1).into());
                draft.entries.push(mount);
            }
            draft.entries.push(rider);
        }

        let dropped = self.members.iter().skip(size).filter_map(|name| find(draft, name));
        let dropped = dropped.flat_map(|rider| [mount_of(draft, &rider.1), Some(rider)]).flatten();
        let dropped: HashSet<_> = dropped.map(|(_, values)| name_of(&values).to_owned()).collect();
        draft
            .entries
            .retain(|(kind, values)| !kind.is_creature() || !dropped.contains(name_of(values)));
        for (kind, values) in &mut draft.entries {
            let links = draft
                .book
                .forms
                .of(*kind)
                .keys()
                .filter(|key| matches!(key.shape, Shape::Creature));
            for key in links {
                if values
                    .get(key.name)
                    .and_then(Value::as_str)
                    .is_some_and(|name| dropped.contains(name))
                {
                    values.shift_remove(key.name);
                }
            }
        }
    }
}

/// It keeps its place, and nothing else that play has changed.
fn copy(
    draft: &Draft,
    (kind, mut values): (Kind, Values),
    stem: &str,
    names: &mut HashSet<String>,
) -> (Kind, Values) {
    for key in draft.book.forms.of(kind).keys() {
        if matches!(key.role, KeyRole::State(_))
            && !matches!(key.shape, Shape::Place | Shape::Point | Shape::Creature)
        {
            values.shift_remove(key.name);
        }
    }
    let name = (2..).map(|number| format!("{stem} {number}")).find(|name| names.insert(fold(name)));
    values.insert("name".to_owned(), name.into());
    (kind, values)
}
