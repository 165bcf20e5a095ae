//! A unit as a page shows it.

use destrier_engine::text::capitalised;
use destrier_engine::units;
use maud::{Markup, html};

use super::cast::{Cast, Member, emblem};

/// Two or more fighters of one unit. Those who have a player stand apart from it.
pub struct Unit<'a> {
    pub name: &'a str,
    pub members: Vec<&'a Member>,
}

impl<'a> Unit<'a> {
    pub fn of(cast: &'a Cast, member: &'a Member) -> Option<Self> {
        let name = member.card.unit.as_deref().filter(|_| member.player.is_none())?;
        let is_in_it = |other: &&Member| {
            other.card.unit == member.card.unit
                && other.side == member.side
                && other.player.is_none()
        };
        let members: Vec<_> = cast.fighters().filter(is_in_it).collect();
        (members.len() > 1).then_some(Self { name, members })
    }

    pub fn up(&self) -> impl Iterator<Item = &'a Member> + Clone {
        self.members.iter().copied().filter(|member| member.card.is_up())
    }

    /// The first who is up, or else the first.
    pub fn front(&self) -> &'a Member {
        self.up().next().unwrap_or(self.members[0])
    }

    /// As "the Knights".
    pub fn title(&self) -> String {
        let has_copies = self.members.iter().any(|one| units::is_a_copy(one.name(), self.name));
        units::title(self.name, has_copies)
    }

    pub fn badge(&self) -> Markup {
        let title = self.title();
        html! { (emblem(self.front().side)) span.name { (capitalised(title.strip_prefix("the ").unwrap_or(&title))) } }
    }

    /// As "9 of 12 up".
    pub fn strength(&self) -> String {
        format!("{} of {} up", self.up().count(), self.members.len())
    }

    /// The names of those who are up, for a script to mark.
    pub fn roll_call(&self) -> String {
        Vec::from_iter(self.up().map(Member::name)).join("\n")
    }
}
