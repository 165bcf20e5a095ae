//! Fighters who are alike but for a number, as `Guard 1` to `Guard 3`, and making more or fewer of them.

use std::sync::Arc;

use destrier_engine::InputError;
use destrier_engine::forms::Kind;
use destrier_engine::text::{quoted, unnumbered};
use destrier_engine::view::Body;
use destrier_session::{Asking, StepRequest};
use serde_json::Value;

use crate::Study;

/// The fighters of one name who are still fighting. A lone fighter with no number is a group too.
#[derive(Debug, Clone)]
pub struct FighterGroup {
    pub name: String,
    pub side: String,
    pub members: Vec<GroupMember>,
}

#[derive(Debug, Clone)]
pub struct GroupMember {
    pub name: String,
    /// The mount that he rides.
    mount: Option<String>,
    /// The numbers still fighting and out, if the member is a group of minions.
    minions: Option<(usize, usize)>,
}

impl Study {
    pub fn groups(&self) -> Vec<FighterGroup> {
        let (mut groups, entries) = (Vec::<FighterGroup>::new(), self.fight.entries());
        let form = self.fight.book().forms.of(Kind::Fighter);
        let creatures = entries.iter().filter(|(kind, _)| kind.is_creature());
        for (card, (_, values)) in self.fight.cards().into_iter().zip(creatures) {
            let (Some(side), Kind::Fighter, true) = (&card.side, card.kind, card.is_up()) else {
                continue;
            };
            let whole = values.get("count").and_then(Value::as_u64);
            let minions = match (whole, card.details.look.body, form.copying_key(values)) {
                (Some(whole), Body::People { count, .. }, None) => {
                    Some((count.into(), (whole as usize).saturating_sub(count.into())))
                }
                _ => None,
            };
            let mount = values.get("rides").and_then(Value::as_str).map(String::from);
            let (name, member) =
                (unnumbered(&card.name), GroupMember { name: card.name.clone(), mount, minions });
            match groups.iter_mut().find(|group| group.name == name && group.side == *side) {
                Some(group) => group.members.push(member),
                None => groups.push(FighterGroup {
                    name: name.to_owned(),
                    side: side.clone(),
                    members: vec![member],
                }),
            }
        }
        groups
    }

    /// Returns a copy of this fight in which `size` of `group` are still fighting.
    pub(crate) fn resized(&self, group: &FighterGroup, size: usize) -> Result<Self, InputError> {
        let mut fight = self.fight.fork();
        for line in group.commands_for(size) {
            let commands = &[fight.read(&self.encounter.catalogue, &line, false)?];
            fight.play(&StepRequest {
                commands,
                answers: &[],
                asking: Asking::default(),
                seed: 0,
                depth: 0,
            })?;
        }
        Ok(Self::new(fight, Arc::clone(&self.encounter), self.host))
    }
}

impl GroupMember {
    fn up(&self) -> usize {
        self.minions.map_or(1, |(up, _)| up)
    }
}

impl FighterGroup {
    /// Counts those still fighting, including each minion.
    pub fn count(&self) -> usize {
        self.members.iter().map(GroupMember::up).sum()
    }

    pub fn has_minions(&self) -> bool {
        self.members.iter().any(|member| member.minions.is_some())
    }

    /// Tells whether these are minions or numbered copies, rather than a named character.
    pub fn is_rank_and_file(&self) -> bool {
        self.has_minions() || self.members.iter().any(|member| member.name != self.name)
    }

    /// Returns the commands that remove or add members at the end until `size` are still fighting.
    /// A study plays these same commands, so its answer is for the fight that the GM gets.
    pub fn commands_for(&self, size: usize) -> Vec<String> {
        let (mut commands, mut wanted) = (Vec::new(), size);
        for (nth, member) in self.members.iter().enumerate() {
            let share =
                if nth + 1 == self.members.len() { wanted } else { wanted.min(member.up()) };
            wanted -= share;
            let name = quoted(&member.name);
            match member.minions {
                _ if share == member.up() => {}
                _ if share == 0 => {
                    let leaving = [&member.name].into_iter().chain(&member.mount);
                    commands.extend(leaving.map(|name| format!("remove {}", quoted(name))));
                }
                Some((_, fallen)) => commands.push(format!("set {name} count {}", share + fallen)),
                None => commands.push(format!("reinforce {name} {}", share - 1)),
            }
        }
        commands
    }
}
