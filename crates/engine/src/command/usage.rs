//! What a command takes, declared once for the parser, the printer, completion, help and forms.

use std::fmt;

use crate::limits;
use crate::text::capitalised;

#[derive(Debug, Clone, Copy)]
pub struct Usage {
    /// The word that picks it, and any other that will do.
    pub words: &'static [&'static str],
    /// The verb as it follows its actor in a sentence, as "charges". The GM's verbs have no actor.
    pub does: Option<&'static str>,
    /// Each way to go on after the verb. Whoever does it is `WHO` in all of them.
    pub forms: &'static [&'static [Param]],
    pub help: &'static str,
    /// Whether it is offered only for someone who is hurt, so that offering it gives that away.
    pub is_for_the_hurt: bool,
    /// Its label as one of the GM's calls, which a screen offers beside a rider.
    pub call: Option<&'static str>,
}

/// One thing that a command takes.
#[derive(Debug, Clone, Copy)]
pub struct Param {
    /// What a form or a message calls it, as "Weapon". No two in a verb's form are alike.
    pub label: &'static str,
    /// What stands for its value in help, as `WEAPON`.
    pub blank: &'static str,
    /// The words that can come before its value, the standard spelling first.
    pub leads: &'static [&'static str],
    /// The words before its value in a sentence, if they differ from its first lead.
    pub told: Option<&'static str>,
    /// What follows its number, for one and for several.
    pub unit: Option<[&'static str; 2]>,
    pub takes: Takes,
    pub need: Need,
    /// Whether only the GM may give it, and no seated player.
    pub is_the_gms: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Takes {
    /// The parameter is a switch, with no value after its lead.
    Nothing,
    /// A number between these bounds, inclusive.
    Number(i32, i32),
    /// One of these words, each with its spellings. The argument is the word's index.
    Word(&'static [&'static [&'static str]]),
    /// One of the names in a list.
    Name(List),
    /// A place's number, which for a named one is its place in `List::Places`.
    Place,
    /// A place on a plane, as `30,12`.
    Point,
    /// Whatever is typed, for the verb to make sense of. A list only suggests.
    Text(Option<List>),
    /// Changes to a pool, as `+1 boon`, with the commonest things to change.
    Changes(&'static [&'static str]),
    Command,
}

/// Names that depend on the fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum List {
    Creatures,
    /// The mounts are suggested, but any creature is accepted, so that a rule can refuse it.
    Mounts,
    Weapons,
    MountAttacks,
    Skills,
    /// The named places. There are none where places are numbers.
    Places,
    Sides,
    SidesAndCreatures,
    SidesAndUnits,
    UnitsAndFighters,
    /// Whoever can be given an order: units, fighters and sides.
    Forces,
    /// The catalogue's fighters and mounts.
    Recruits,
    RecruitMounts,
    /// All of the catalogue.
    Entries,
    /// The traits that a creature can be given.
    Traits,
    GivenTraits,
    /// The creature's traits that wait for `use`.
    UsableTraits,
    InitiativeSkills,
    Keys,
    Options,
    /// What the key that was named can be set to.
    Values,
    Rules,
    Verbs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Required parameters come first, in their order.
    Required,
    /// Optional parameters follow the required ones, in any order.
    Optional,
    /// The parameter is optional, and too seldom used for help or a form to show it.
    Unlisted,
}

impl Usage {
    /// Declares a verb that a creature does, as opposed to one of the GM's.
    pub const fn action(
        words: &'static [&'static str],
        does: &'static str,
        forms: &'static [&'static [Param]],
        help: &'static str,
    ) -> Self {
        Self { words, does: Some(does), forms, help, is_for_the_hurt: false, call: None }
    }

    pub const fn gm(
        words: &'static [&'static str],
        forms: &'static [&'static [Param]],
        help: &'static str,
    ) -> Self {
        Self { words, does: None, forms, help, is_for_the_hurt: false, call: None }
    }

    #[must_use]
    pub const fn for_the_hurt(self) -> Self {
        Self { is_for_the_hurt: true, ..self }
    }

    #[must_use]
    pub const fn called_on_a_rider(self, label: &'static str) -> Self {
        Self { call: Some(label), ..self }
    }

    pub fn has_actor(&self) -> bool {
        self.does.is_some()
    }

    pub fn verb(&self) -> &'static str {
        self.words.first().unwrap_or(&"")
    }

    pub fn params(&self) -> impl Iterator<Item = &'static Param> + use<> {
        self.forms.iter().copied().flatten()
    }

    /// The verb with any words that always follow it, as "Ride on".
    pub fn title(&self) -> String {
        match self.forms {
            [
                [
                    Param {
                        takes: Takes::Nothing, need: Need::Required, leads: [rest, ..], ..
                    },
                ],
            ] => capitalised(&format!("{} {rest}", self.verb())),
            _ => capitalised(self.verb()),
        }
    }

    /// Each form as help has it, with the parameters that are `shown`: `A attack B [with WEAPON]`.
    pub fn spelled(&self, shown: Need) -> Vec<String> {
        let actor = if self.has_actor() { "A " } else { "" };
        let spell = |verb: &str, form: &[Param]| {
            let params = form.iter().filter(|param| [Need::Required, shown].contains(&param.need));
            params.fold(format!("{actor}{verb}"), |form, param| format!("{form} {param}"))
        };
        self.words.iter().flat_map(|verb| self.forms.iter().map(|form| spell(verb, form))).collect()
    }
}

impl Param {
    /// The creature that does it, or that the GM does it to.
    pub const WHO: Self = Self::new("Who", "B", Takes::Name(List::Creatures));
    pub const TARGET: Self = Self::new("Target", "B", Takes::Name(List::Creatures));
    pub const MOUNT: Self = Self::new("Mount", "M", Takes::Name(List::Mounts));
    pub const USED: Self = Self::new("Trait", "TRAIT", Takes::Name(List::UsableTraits));
    pub const USED_ON: Self = Self::TARGET.option(&["on"]);
    pub const TIMES: Self = Self::new("How many times", "K", Takes::Number(1, limits::TIMES))
        .option(&[""])
        .told("\u{d7}");
    pub const WEAPON: Self = Self::new("Weapon", "WEAPON", Takes::Name(List::Weapons));

    pub const fn new(label: &'static str, blank: &'static str, takes: Takes) -> Self {
        let (need, is_the_gms) = (Need::Required, matches!(takes, Takes::Changes(_)));
        Self { label, blank, leads: &[""], told: None, unit: None, takes, need, is_the_gms }
    }

    /// Damage or healing that the GM types.
    pub const fn amount(label: &'static str) -> Self {
        Self::new(label, "N", Takes::Number(0, limits::AMOUNT))
    }

    pub const fn changes(kinds: &'static [&'static str]) -> Self {
        Self::new("Change", "+N", Takes::Changes(kinds)).need(Need::Optional)
    }

    /// Declares a switch: words that are either there or not.
    pub const fn switch(label: &'static str, leads: &'static [&'static str]) -> Self {
        Self::new(label, "", Takes::Nothing).option(leads)
    }

    /// Makes it optional, after one of `leads`. An empty one means that it needs none.
    #[must_use]
    pub const fn option(self, leads: &'static [&'static str]) -> Self {
        self.after(leads).need(Need::Optional)
    }

    #[must_use]
    pub const fn after(self, leads: &'static [&'static str]) -> Self {
        Self { leads, ..self }
    }

    #[must_use]
    pub const fn need(self, need: Need) -> Self {
        Self { need, ..self }
    }

    #[must_use]
    pub const fn told(self, told: &'static str) -> Self {
        Self { told: Some(told), ..self }
    }

    #[must_use]
    pub const fn for_the_gm(self) -> Self {
        Self { is_the_gms: true, ..self }
    }

    #[must_use]
    pub const fn counted_in(self, one: &'static str, many: &'static str) -> Self {
        Self { unit: Some([one, many]), ..self }
    }

    pub fn lead(&self) -> &'static str {
        self.leads.first().unwrap_or(&"")
    }

    pub fn names_a_creature(&self) -> bool {
        matches!(self.takes, Takes::Name(List::Creatures | List::Mounts))
    }
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choices = match self.takes {
            Takes::Word(words) if self.blank.is_empty() => {
                words.iter().filter_map(|spellings| spellings.first().copied()).collect()
            }
            Takes::Changes(kinds) => kinds.to_vec(),
            _ => Vec::new(),
        };
        let words =
            [self.lead(), self.blank, &choices.join("|"), self.unit.map_or("", |[_, many]| many)]
                .join(" ");
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        if self.need == Need::Required { f.write_str(&words) } else { write!(f, "[{words}]") }
    }
}
