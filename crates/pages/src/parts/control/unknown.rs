//! The warnings under a list of traits, for names that no rule knows.

use destrier_engine::forms::{Aspect, Key, Kind, Shape, Values, name_of_item, split_rating};
use destrier_engine::text::{fold, keyword, listed};
use maud::{Markup, html};
use serde_json::Value;

use super::KeyField;

impl KeyField<'_> {
    /// Says what a misspelt trait may have been meant for, and which others do nothing in a fight.
    pub(super) fn unknown_traits(&self) -> Markup {
        let names = self.unlisted_traits();
        // A large catalogue's glossary is slow to make, and most sheets have no need of it.
        let glossary = (!names.is_empty()).then(|| self.offers.catalogue.glossary(&Values::new()));
        let Some(Ok(mut glossary)) = glossary else { return Markup::default() };
        let (mut misplaced, mut misspelt, mut idle) = (Vec::new(), Vec::new(), Vec::new());
        for name in names {
            let (word, _) = glossary.ranked(name);
            if let Some(stat) = self.stat_called(name).filter(|_| !glossary.get(word).is_defined) {
                misplaced.push((name, stat));
                continue;
            }
            match glossary.meant(word) {
                Some(meant) => misspelt.push((split_rating(name).0, meant.to_owned())),
                None if glossary.get(word).is_defined => {}
                None => idle.push(name),
            }
        }
        html! {
            @for (typed, stat) in misplaced {
                @let heading = stat.heading.map(|heading| heading.title).filter(|title| !title.is_empty());
                p.help.warning role="status" {
                    "“" (typed) "” does nothing in this list. Give " b { (stat.label()) } " its rating"
                    @if let Some(heading) = heading { " under " b { (heading) } } @else { " in its own box" } "."
                }
            }
            @for (typed, meant) in misspelt {
                p.help.warning role="status" { "There is no trait called “" (typed) "”. Did you mean " b { (meant) } "?" }
            }
            @if !idle.is_empty() { p.help { "Not applied automatically in a fight: " (listed(idle, "and")) "." } }
        }
    }

    /// Returns the stat on the same sheet that a name in the list spells, as "Celerity 2" does.
    fn stat_called(&self, name: &str) -> Option<&'static Key> {
        let forms = &self.offers.catalogue.book().forms;
        let form = forms
            .kinds()
            .map(|kind| forms.of(kind))
            .find(|form| form.key(self.key.name).is_ok())?;
        let word = keyword(name.trim_end_matches(|c: char| !c.is_alphabetic()));
        let is_a_rating =
            |key: &Key| key.aspect == Aspect::Figure && matches!(key.shape, Shape::Number(..));
        form.keys().find(|key| key.name == word && is_a_rating(key))
    }

    /// The traits in the list that neither the catalogue nor the draft has under that very name.
    fn unlisted_traits(&self) -> Vec<&str> {
        let is_of_traits = matches!(self.key.shape, Shape::Tags(_) | Shape::Tables(_));
        let items = self.value.and_then(Value::as_array).filter(|_| is_of_traits);
        let is_listed = |name: &str| {
            self.offers.catalogue.get(Kind::Trait, name).is_some()
                || self.offers.traits.iter().any(|own| fold(own) == fold(name))
        };
        // A talent that says what it adds to a charge needs no definition.
        let has_stats = |item: &Value| {
            item.as_object().is_some_and(|item| item.values().any(|stat| stat.as_i64() > Some(0)))
        };
        let items = items.into_iter().flatten().filter(|item| !has_stats(item));
        let names = items.filter_map(name_of_item);
        names.filter(|name| !is_listed(name) && !is_listed(split_rating(name).0)).collect()
    }
}
