//! What a list says of a fight: who fought, how far it got, and how it came out.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use destrier_encounter::Catalogue;
use destrier_engine::Rulebook;
use destrier_engine::forms::Kind;
use destrier_engine::text::{fold, printable, searchable};
use destrier_engine::view::Card;
use destrier_session::{AnyFight, MOST_BYTES, SavedFight};
use serde::{Deserialize, Serialize};

use crate::opening::replay;
use crate::{Game, Home};

/// The most fighters of one side that a summary names.
const MOST_NAMED: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub sides: Vec<SideSummary>,
    pub round: u32,
    pub outcome: FightResult,
}

/// Those who fought on one side, even if they have been removed since the fight began.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideSummary {
    pub named: Vec<String>,
    pub others: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum FightResult {
    Unfinished,
    WonBy(String),
    NoneStanding,
    Ended,
    Tournament { champion: Option<String> },
    Damaged,
}

impl FightResult {
    /// Returns how a game came out. An ended fight keeps its winners, whoever has recovered since.
    pub fn of(game: &Game) -> Self {
        Self::with(game.fight(), game.ending().and_then(|end| end.victors.clone()))
    }

    /// Returns how `fight` came out, given any `victors` that it had when it ended.
    pub fn with(fight: &dyn AnyFight, victors: Option<String>) -> Self {
        let is_up = |card: &Card| card.kind == Kind::Fighter && card.is_up();
        match (fight.bracket(), victors.or_else(|| fight.victors()), fight.last_champion()) {
            (Some(held), ..) => Self::Tournament { champion: held.champion().map(String::from) },
            (None, Some(side), _) => Self::WonBy(side),
            (None, None, champion @ Some(_)) => Self::Tournament { champion },
            _ if !fight.cards().iter().any(is_up) => Self::NoneStanding,
            _ if fight.is_over() => Self::Ended,
            _ => Self::Unfinished,
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Unfinished => "Unfinished".to_owned(),
            Self::WonBy(side) => format!("Won by {side}"),
            Self::NoneStanding => "No one left standing".to_owned(),
            Self::Ended => "Ended with no winner".to_owned(),
            Self::Tournament { champion: None } => "Tournament under way".to_owned(),
            Self::Tournament { champion: Some(rider) } => format!("Tournament won by {rider}"),
            Self::Damaged => "Damaged".to_owned(),
        }
    }
}

/// All that the index keeps of a fight, besides the words that find it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Digest {
    pub title: String,
    pub ruleset: String,
    pub summary: Option<Summary>,
}

pub(super) struct Summariser<'a> {
    home: &'a Home,
    /// The embedded catalogues, by ruleset. They are cached because each takes longer to read than
    /// most fights.
    catalogues: HashMap<&'static str, Catalogue>,
}

impl<'a> Summariser<'a> {
    pub fn of(home: &'a Home) -> Self {
        Self { home, catalogues: HashMap::new() }
    }

    /// Returns a saved fight's search words and its digest. An unreadable fight is still listed, so
    /// that opening it can say why.
    pub fn read(&mut self, path: &Path) -> Option<(String, Digest)> {
        let bytes =
            self.home.store.read(path, MOST_BYTES).ok().filter(|it| SavedFight::begins(it))?;
        let stem = path.file_stem()?.to_string_lossy();
        let mut digest = Digest { title: stem.to_string(), ..Digest::default() };
        let mut words = vec![stem.to_string()];
        let catalogue = |book: &'static Rulebook| {
            if !self.catalogues.contains_key(book.name) {
                self.catalogues.insert(book.name, Catalogue::embedded(book)?);
            }
            Ok(self.catalogues[book.name].clone())
        };
        if let Ok(saved) = SavedFight::read("", &bytes)
            && let Ok((game, damage)) = replay(saved, None, catalogue)
        {
            let (encounter, mut summary) = (game.encounter(), summary(&game));
            if damage.is_some() {
                summary.outcome = FightResult::Damaged;
            }
            if !encounter.title.is_empty() {
                digest.title.clone_from(&encounter.title);
            }
            words.extend([&encounter.title, encounter.book().title].map(String::from));
            words.push(summary.outcome.words());
            words.extend(everyone(&game).flat_map(|(name, side)| side.into_iter().chain([name])));
            (digest.ruleset, digest.summary) = (encounter.book().name.to_owned(), Some(summary));
        }
        let (words, mut seen) = (searchable(&printable(&words.join(" "))), HashSet::new());
        let words: Vec<_> = words.split(' ').filter(|word| seen.insert(*word)).collect();
        Some((words.join(" "), digest))
    }
}

/// Returns the creatures that began the fight and then those in it now, each fighter with a side.
fn everyone(game: &Game) -> impl Iterator<Item = (String, Option<String>)> {
    let first = game.encounter().creatures.iter();
    let first = first.map(|(_, one)| (one.name().to_owned(), one.text("side").map(String::from)));
    let now = game.fight().cards().into_iter();
    first.chain(now.map(|card| (card.name, card.side.filter(|_| card.kind == Kind::Fighter))))
}

fn summary(game: &Game) -> Summary {
    let (mut sides, mut seen) = (Vec::<(String, SideSummary)>::new(), HashSet::new());
    for (name, side) in everyone(game).filter(|(name, _)| seen.insert(fold(name))) {
        let Some(side) = side.as_deref().map(fold) else { continue };
        match sides.iter_mut().find(|(known, _)| *known == side) {
            Some((_, company)) if company.named.len() < MOST_NAMED => company.named.push(name),
            Some((_, company)) => company.others += 1,
            None => sides.push((side, SideSummary { named: vec![name], others: 0 })),
        }
    }
    let sides = sides.into_iter().map(|(_, company)| company).collect();
    Summary { sides, round: game.round(), outcome: FightResult::of(game) }
}
