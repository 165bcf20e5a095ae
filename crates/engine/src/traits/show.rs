//! Traits as cards, ledgers and reports tell of them.

use serde::Serialize;

use super::give::is_given;
use super::{
    Glossary, Held, Lasts, Occasion, Quantity, Token, TokenRole, TraitRules, Traits, UNAPPLIED,
    Word, ground,
};
use crate::forms::{Kind, Values, name_of};
use crate::view::{Standing, TraitView};
use crate::{Creature, Id, Ledger, Sorting};

/// A trait that does nothing.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Unapplied {
    /// A creature, or a weapon.
    pub owner: String,
    #[serde(rename = "trait")]
    pub name: String,
}

impl Unapplied {
    /// Picks them from the traits of some creatures, each given under its name.
    pub fn among<'a>(creatures: impl Iterator<Item = (&'a str, Vec<TraitView>)>) -> Vec<Self> {
        let of = |(name, views): (&'a str, Vec<TraitView>)| {
            let idle = views.into_iter().filter(|view| view.standing == Standing::NotApplied);
            idle.map(|view| Self {
                owner: view.weapon.unwrap_or_else(|| name.into()),
                name: view.name,
            })
        };
        let mut seen = std::collections::HashSet::new();
        creatures.flat_map(of).filter(|one| seen.insert(one.clone())).collect()
    }

    /// One sentence for them all, if there are any.
    pub fn sentence(all: &[Self]) -> Option<String> {
        const MOST: usize = 12;
        let shown = all.iter().take(MOST).map(|one| format!("{} ({})", one.name, one.owner));
        let more = (all.len() > MOST).then(|| format!("{} more", all.len() - MOST));
        let names = crate::text::listed(shown.chain(more), "and");
        (!all.is_empty())
            .then(|| format!("Not applied, since no rule here says what they do: {names}."))
    }
}

/// A token's name, with its rank unless that is 1.
pub(super) fn named(glossary: &Glossary, token: &Token) -> String {
    let name = glossary.name(token.word);
    if token.count == 1 { name.to_owned() } else { format!("{name} {}", token.count) }
}

pub(super) fn quantity(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Pierce => "Pierce",
        Quantity::Critical => "to a Critical Injury",
        Quantity::Strain => "Strain",
        Quantity::Wounds => "Wounds",
        quantity => quantity.word(),
    }
}

/// Whether a trait is applied. If `owner` is known, it must have any counter that the trait costs.
fn standing(glossary: &Glossary, held: &Held, kind: Kind, owner: Option<&Traits>) -> Standing {
    let has =
        |counter| owner.is_none_or(|owner| owner.counters.iter().any(|(word, _)| *word == counter));
    if glossary.get(held.word).is_counted {
        Standing::Counted
    } else if glossary.get(held.word).has_no_part {
        Standing::NoPart
    } else if held.figures.is_some() || glossary.applies(held.word, kind, has) {
        Standing::Applied
    } else {
        Standing::NotApplied
    }
}

pub(super) fn tell_unapplied<R: TraitRules>(
    fight: &R,
    ledger: &mut Ledger,
    occasion: &Occasion<'_, R>,
) {
    let roster = fight.roster();
    let Some((owner, slot)) = occasion.weapon.filter(|_| occasion.word == "attack") else { return };
    for held in fight.wielded(owner, slot).iter().flat_map(|(traits, _)| &traits.held) {
        if standing(&roster.glossary, held, Kind::Weapon, Some(&roster.sheet(owner).traits))
            == Standing::NotApplied
        {
            ledger.because(
                UNAPPLIED.cite(),
                format!("{} isn't applied: no rule here says what it does", held.name),
            );
        }
    }
}

/// The traits that `who` has of its own, and then those of the ground that it stands on.
pub fn listed<R: TraitRules>(fight: &R, who: Id) -> Vec<TraitView> {
    let underfoot = ground::underfoot(fight, who);
    let underfoot =
        underfoot.map(|(word, rank)| on_the_ground(&fight.roster().glossary, word, rank));
    in_stat_block(fight, who).into_iter().chain(underfoot).collect()
}

fn on_the_ground(glossary: &Glossary, word: Word, rank: u16) -> TraitView {
    let name = named(glossary, &Token::on_bearer(word, rank, Lasts::UntilTaken));
    let held = Held { word, rank, name, figures: None };
    TraitView {
        text: glossary.get(word).text.clone(),
        standing: match standing(glossary, &held, Kind::Fighter, None) {
            // No stat block's totals can have counted the ground.
            Standing::Counted => Standing::NotApplied,
            standing => standing,
        },
        name: held.name,
        weapon: None,
        lasts: "on this terrain".to_owned(),
    }
}

/// The traits in the stat block of `who`, and those of its weapons' that aren't simply applied.
fn in_stat_block<R: TraitRules>(fight: &R, who: Id) -> Vec<TraitView> {
    let (glossary, sheet) = (&fight.roster().glossary, fight.roster().sheet(who));
    let view = |held: &Held, weapon: Option<&Values>| TraitView {
        name: held.name.clone(),
        text: match (&glossary.get(held.word).text, &held.figures) {
            (text, Some(figures)) if text.is_empty() => figures.clone(),
            (text, _) => text.clone(),
        },
        standing: standing(
            glossary,
            held,
            weapon.map_or(sheet.kind, |_| Kind::Weapon),
            Some(&sheet.traits),
        ),
        weapon: weapon.map(|weapon| name_of(weapon).to_owned()),
        lasts: String::new(),
    };
    let mut views: Vec<_> = sheet.traits.held.iter().map(|held| view(held, None)).collect();
    for (weapon, traits) in sheet.weapons.iter().zip(&sheet.qualities) {
        for quality in traits.held.iter().map(|held| view(held, Some(weapon))) {
            if quality.standing != Standing::Applied && !views.contains(&quality) {
                views.push(quality);
            }
        }
    }
    views
}

/// What `who` and its weapons have been given, and what it has passed on to an ally.
pub fn given<R: TraitRules>(fight: &R, who: Id) -> Vec<TraitView> {
    let (roster, glossary) = (fight.roster(), &fight.roster().glossary);
    let view = |token: &Token| {
        let held = Held {
            word: token.word,
            rank: token.count,
            name: named(glossary, token),
            figures: None,
        };
        let weapon = if let TokenRole::Weapon(weapon) = token.place {
            Some(glossary.name(weapon).to_owned())
        } else {
            None
        };
        let kind = roster.sheet(who).kind;
        TraitView {
            text: glossary.get(token.word).text.clone(),
            standing: standing(glossary, &held, kind, Some(&roster.sheet(who).traits)),
            name: held.name,
            weapon,
            lasts: match token.place {
                TokenRole::AllyOf(_) => "for the next ally who rolls".to_owned(),
                _ => token.lasts.told().trim_start().to_owned(),
            },
        }
    };
    let passed = roster
        .tokens_of(roster.scene.common)
        .iter()
        .filter(|token| token.place == TokenRole::AllyOf(who));
    let mut views: Vec<_> =
        roster.tokens(who).iter().filter(|token| is_given(token)).chain(passed).map(view).collect();
    views.order_by(|one, other| one.name.cmp(&other.name));
    views
}

/// The rules' own conditions, and then the traits that `who` has been given, in lower case.
pub fn conditions<R: TraitRules>(fight: &R, who: Id) -> Vec<String> {
    let roster = fight.roster();
    let mut own = R::BOOK.condition_names(roster.state(who).conditions());
    own.extend(roster.is_in_rout(who).then_some(crate::units::ROUTED));
    own.extend(roster.has_fled(who).then_some(crate::fleeing::FLED));
    let mut given: Vec<_> =
        roster.given(who).map(|token| roster.glossary.name(token.word).to_lowercase()).collect();
    given.sort_unstable();
    given.dedup();
    own.into_iter().map(String::from).chain(given).collect()
}

/// Every trait of the fight that does nothing.
pub fn not_applied<R: TraitRules>(fight: &R) -> Vec<Unapplied> {
    let traits = |who| (fight.name(who), [in_stat_block(fight, who), given(fight, who)].concat());
    let roster = fight.roster();
    let ground = roster.on_the_ground.iter().map(|word| on_the_ground(&roster.glossary, *word, 1));
    Unapplied::among(roster.ids().map(traits).chain([("the terrain", ground.collect())]))
}

/// The traits of one catalogue entry that do nothing.
pub fn unapplied_in(glossary: &mut Glossary, kind: Kind, values: &Values) -> Vec<Unapplied> {
    let traits = glossary.traits_of(kind, values);
    let owner = (kind != Kind::Weapon).then_some(&traits);
    let idle = traits
        .held
        .iter()
        .filter(|held| standing(glossary, held, kind, owner) == Standing::NotApplied);
    idle.map(|held| Unapplied { owner: name_of(values).to_owned(), name: held.name.clone() })
        .collect()
}
