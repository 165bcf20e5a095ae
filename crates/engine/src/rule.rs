//! Named rules, and where each comes from.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// The chapter says so.
    Book,
    /// The chapter can be read two ways, and this is ours.
    Reading,
    /// The chapter relies on a rule that it doesn't print.
    Assumed,
    Gm,
}

impl Source {
    pub fn word(self) -> &'static str {
        ["book", "reading", "assumed", "gm"][self as usize]
    }
}

/// A rule in our own words. The ledger, `destrier rules` and the manual all show this one.
#[derive(Debug, Serialize)]
pub struct Rule {
    pub name: &'static str,
    pub source: Source,
    /// The rule's text, in Markdown. Its first sentence can stand alone.
    pub text: &'static str,
}

/// The rules under one heading.
#[derive(Debug, Serialize)]
pub struct Section {
    pub heading: &'static str,
    pub rules: &'static [&'static Rule],
}

/// The rule that a ledger line cites.
#[derive(Debug, Clone, Copy)]
pub struct Cite {
    pub rule: &'static str,
    pub source: Source,
}

/// The GM's own change, cited like a rule.
pub const GM: Cite = Cite { rule: "gm", source: Source::Gm };

impl Rule {
    pub const fn cite(&self) -> Cite {
        Cite { rule: self.name, source: self.source }
    }

    /// Cites a clause that is our reading, whatever the rest of the rule is.
    pub const fn reading(&self) -> Cite {
        Cite { rule: self.name, source: Source::Reading }
    }

    /// Cites a clause that is assumed, whatever the rest of the rule is.
    pub const fn assumed(&self) -> Cite {
        Cite { rule: self.name, source: Source::Assumed }
    }
}

impl Cite {
    /// Returns itself, so that the ledger's macros take a rule or a cite alike.
    pub const fn cite(self) -> Self {
        self
    }
}

/// States a module's rules: a constant for each, and `SECTION` for them all.
///
/// ```
/// destrier_engine::rules! {
///     "The lance";
///     BREAKS: Book "lance.breaks" "A hit with 2 Bane breaks the lance.";
/// }
/// assert_eq!(SECTION.rules[0].name, BREAKS.name);
/// ```
#[macro_export]
macro_rules! rules {
    ($heading:literal; $($rule:ident: $source:ident $name:literal $text:expr;)+) => {
        $(pub(crate) const $rule: $crate::Rule =
            $crate::Rule { name: $name, source: $crate::Source::$source, text: $text };)+
        pub(crate) const SECTION: $crate::Section =
            $crate::Section { heading: $heading, rules: &[$(&$rule),+] };
    };
}
