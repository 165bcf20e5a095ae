//! The names that a parameter can take in a fight.

use std::collections::HashSet;

use destrier_encounter::Catalogue;
use destrier_engine::Ruleset;
use destrier_engine::command::{Args, List, Param, Usage};
use destrier_engine::forms::{Key, Kind, Shape};
use destrier_engine::text::{fold, keyword};
use destrier_engine::traits::{self, Word};

use crate::set::{KEY, OPTION};

/// What `list` holds, for a command that has been given `args` so far.
pub fn names<R: Ruleset>(
    fight: &R,
    catalogue: &Catalogue,
    usages: &[Usage],
    list: List,
    args: &Args,
) -> Vec<String> {
    let roster = fight.roster();
    let who = args.creature(Param::WHO).ok();
    let form = who.map(|who| R::BOOK.forms.of(roster.sheet(who).kind));
    let options = R::BOOK.forms.options();
    let entries = |kinds: &[Kind]| {
        owned(kinds.iter().flat_map(|kind| catalogue.entries(*kind)).map(|entry| entry.name()))
    };
    let is_listed = |id: &_| list != List::Mounts || roster.sheet(*id).kind == Kind::Mount;
    let creatures = || owned(roster.ids_with_fled().filter(is_listed).map(|id| roster.name(id)));
    let sides = || owned(roster.sides().map(|side| roster.side_name(side)));
    let units = || owned(roster.units().into_iter().map(|unit| roster.unit_name(unit)));
    let fighters =
        || owned(roster.ids().filter(|id| !fight.is_mount(*id)).map(|id| roster.name(id)));
    match list {
        List::Creatures | List::Mounts => creatures(),
        // A skill that follows a target is the target's own, as in an opposed check.
        List::Skills => owned(fight.names(list, args.creature(Param::TARGET).ok().or(who))),
        List::Weapons | List::MountAttacks | List::Places => owned(fight.names(list, who)),
        List::Sides => sides(),
        List::SidesAndCreatures => [sides(), creatures()].concat(),
        List::SidesAndUnits => distinct([sides(), units()]),
        List::UnitsAndFighters => distinct([units(), fighters()]),
        List::Forces => distinct([units(), fighters(), sides()]),
        List::Recruits => entries(&[Kind::Fighter, Kind::Mount]),
        List::RecruitMounts => entries(&[Kind::Mount]),
        List::Entries => entries(&[Kind::Weapon, Kind::Mount, Kind::Fighter, Kind::Trait]),
        List::Traits => {
            let given = who.into_iter().flat_map(|who| roster.given(who)).map(|token| token.word);
            let is_a_marker = |word: &Word| !roster.glossary.get(*word).is_defined;
            let defined = roster.glossary.defined().map(|(word, _)| word);
            let fitting =
                defined.filter(|word| roster.glossary.applies(*word, Kind::Fighter, |_| true));
            owned(given.filter(is_a_marker).chain(fitting).map(|word| roster.glossary.name(word)))
        }
        List::GivenTraits => {
            let given = who.into_iter().flat_map(|who| traits::given(fight, who));
            given.map(|given| given.name).collect()
        }
        List::UsableTraits => {
            let usable = who.into_iter().flat_map(|who| traits::usable(fight, who));
            let mut names = owned(usable.map(|source| roster.glossary.name(source.title(fight))));
            names.dedup();
            names
        }
        List::InitiativeSkills => owned(R::BOOK.initiative_skills.iter().copied()),
        List::Keys => {
            let keys = form.into_iter().flat_map(|form| form.settable());
            let ranks =
                |key: &Key| if let Shape::Ranks(names, _) = key.shape { names.known } else { &[] };
            let counters = who
                .into_iter()
                .flat_map(|who| traits::counters(fight, who))
                .map(|(name, _)| keyword(&name));
            keys.flat_map(|key| [&[key.name], ranks(key)].concat())
                .map(keyword)
                .chain(counters)
                .collect()
        }
        List::Options => owned(options.keys().map(|key| key.name)),
        List::Values => match form
            .zip(args.text(KEY))
            .or(Some(options).zip(args.text(OPTION)))
            .and_then(|(form, key)| form.key(key).ok())
        {
            Some(Key { shape: Shape::Word(words) | Shape::Words(words), .. }) => {
                owned(words.iter().copied())
            }
            Some(Key { shape: Shape::Flag, .. }) => owned(["yes", "no"]),
            Some(Key { shape: Shape::Creature, .. }) => creatures(),
            _ => Vec::new(),
        },
        List::Rules => owned(R::BOOK.rules().map(|rule| rule.name)),
        List::Verbs => owned(usages.iter().map(Usage::verb)),
    }
}

/// Joins `lists`, keeping only the first of any namesakes.
fn distinct<const N: usize>(lists: [Vec<String>; N]) -> Vec<String> {
    let mut seen = HashSet::new();
    lists.into_iter().flatten().filter(|name| seen.insert(fold(name))).collect()
}

fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    names.into_iter().map(String::from).collect()
}
