//! A unit as a page shows it.

use destrier_engine::text::capitalised;
use maud::{Markup, html};

use super::cast::{Cast, CastMember, emblem};

/// Two or more fighters of one unit. A fighter who has a player isn't counted in it.
pub struct UnitView<'a> {
    pub name: &'a str,
    /// What a sentence calls it, such as "the Knights".
    pub title: &'a str,
    pub members: Vec<&'a CastMember>,
}

impl<'a> UnitView<'a> {
    pub fn of(cast: &'a Cast, member: &'a CastMember) -> Option<Self> {
        let name = member.card.unit.as_deref().filter(|_| member.player.is_none())?;
        let title = member.card.unit_title.as_deref()?;
        let is_in_it = |other: &&CastMember| other.side == member.side && other.player.is_none();
        let members: Vec<_> = cast.in_unit(name).filter(is_in_it).collect();
        (members.len() > 1).then_some(Self { name, title, members })
    }

    pub fn up(&self) -> impl Iterator<Item = &'a CastMember> + Clone {
        self.members.iter().copied().filter(|member| member.card.is_up())
    }

    /// Returns the first member who is still fighting, or else the first of all.
    pub fn front(&self) -> &'a CastMember {
        self.up().next().unwrap_or(self.members[0])
    }

    pub fn badge(&self) -> Markup {
        let name = self.title.strip_prefix("the ").unwrap_or(self.title);
        html! { (emblem(self.front().side)) span.name { (capitalised(name)) } }
    }

    /// Counts the members who are still fighting, such as "9 of 12".
    pub fn strength(&self) -> String {
        format!("{} of {}", self.up().count(), self.members.len())
    }

    /// Lists the members who are still fighting, one name to a line, for the script to mark.
    pub fn member_names(&self) -> String {
        Vec::from_iter(self.up().map(CastMember::name)).join("\n")
    }
}
