//! One simulation for each value of a stat or an option.

use std::sync::Arc;

use destrier_analysis::Trials;
use destrier_encounter::{Document, Draft, Encounter};
use destrier_engine::forms::{Key, KeyRole, Kind, Values, name_of};
use destrier_engine::text::{excerpt, fold};
use destrier_engine::{InputError, SourceText, limits};
use serde_json::Value;

use crate::rulesets::Registered;
use crate::{FighterGroup, Findings, Study};

const MOST_VALUES: usize = 100;

pub(crate) struct Vary {
    /// The fight as a file, before the change.
    draft: Draft,
    /// The indices of the entries that change. It is empty if an option changes.
    entries: Vec<usize>,
    /// The group whose number changes, if that is what is varied.
    group: Option<FighterGroup>,
    /// The name of the entries that change.
    owner: String,
    key: &'static Key,
    /// The rank within the key, as in `skills.melee`.
    rank: Option<String>,
    pub values: Vec<String>,
}

pub(crate) fn sweep(
    study: &Study,
    vary: &str,
    script: Option<&Arc<SourceText>>,
    trials: Trials<'_>,
) -> Result<Findings, InputError> {
    study.refuse_if_over()?;
    let plan = Vary::parse(study, vary)?;
    let trials = study.on_the_same_dice(trials);
    // A wrong value should show before the long part begins.
    for value in &plan.values {
        plan.study(study, value)?;
    }
    let row =
        |value: &String| Ok((value.clone(), plan.study(study, value)?.simulate(script, trials)?));
    let rows = plan.values.iter().map(row).collect::<Result<Vec<_>, InputError>>()?;
    Ok(Findings::of_sweep(
        vary.rsplit_once('=').map_or(vary, |(what, _)| what.trim()),
        &plan.told(),
        &rows,
    ))
}

impl Vary {
    pub fn parse(study: &Study, vary: &str) -> Result<Self, InputError> {
        let (what, values) = vary.rsplit_once('=').ok_or_else(|| {
            InputError::new("say what to vary as `NAME.KEY=3..12`, `NAME.KEY=a,b` or `OPTION=a,b`")
        })?;
        let forms = &study.fight.book().forms;
        let mut draft = study.encounter.draft(study.fight.entries());
        draft.options.extend(study.fight.options_now());
        let what = what.trim();
        let what = what.strip_prefix("options.").unwrap_or(what);
        let Some((name, _)) = what.split_once('.') else {
            return Ok(Self {
                draft,
                entries: Vec::new(),
                group: None,
                owner: String::new(),
                key: forms.options().key(what)?,
                rank: None,
                values: values_of(values)?,
            });
        };
        let groups = study.groups();
        let located = what.rmatch_indices('.').find_map(|(dot, _)| {
            let is_meant = |name: &str| fold(name) == fold(&what[..dot]);
            let group = groups.iter().find(|group| is_meant(&group.name));
            let is_member = |(kind, values): &(Kind, Values)| {
                kind.is_creature()
                    && group.is_some_and(|group| {
                        group.members.iter().any(|member| member.name == name_of(values))
                    })
            };
            let all = draft.entries.iter().enumerate();
            let mut entries: Vec<_> =
                all.clone().filter(|(_, entry)| is_member(entry)).map(|(place, _)| place).collect();
            if entries.is_empty() {
                entries.push(all.rev().find(|(_, (_, values))| is_meant(name_of(values)))?.0);
            }
            Some((entries, group, &what[dot + 1..]))
        });
        let (entries, group, path) = located.ok_or_else(|| {
            let names = draft.entries.iter().map(|(_, values)| name_of(values));
            InputError::new(format!("nothing here is called {}", excerpt(name)))
                .suggest(name, names)
        })?;
        let (key, rank) = forms.of(draft.entries[entries[0]].0).key_and_part(path)?;
        if key.role == KeyRole::Own && key.name != "side" {
            return Err(InputError::new(format!("`{}` can't be varied", key.name)));
        }
        let owner =
            group.map_or(name_of(&draft.entries[entries[0]].1), |group| &group.name).to_owned();
        // Only minions have a count of their own. Anyone else is copied.
        let group = group.filter(|group| key.name == "count" && !group.has_minions()).cloned();
        Ok(Self { draft, entries, group, owner, key, rank, values: values_of(values)? })
    }

    pub fn study(&self, original: &Study, value: &str) -> Result<Study, InputError> {
        if let Some(group) = &self.group {
            let size = value.parse().ok().filter(|size| (1..=limits::CREATURES).contains(size));
            let wrong = || {
                InputError::new(format!("{} isn't a possible number of fighters", excerpt(value)))
            };
            return original.resized(group, size.ok_or_else(wrong)?);
        }
        let mut draft = self.draft.clone();
        if self.entries.is_empty() {
            self.put(&mut draft.options, value)?;
        }
        self.entries.iter().try_for_each(|entry| self.put(&mut draft.entries[*entry].1, value))?;
        let encounter = Encounter::new(
            &Document::from_json(&draft.to_json(), &[draft.book])?,
            original.encounter.catalogue.clone(),
        )?;
        Ok(Study::new(
            (Registered::named(draft.book.name)?.set_up)(&encounter)?,
            Arc::new(encounter),
            original.host,
        ))
    }

    fn put(&self, values: &mut Values, value: &str) -> Result<(), InputError> {
        match (&self.rank, values.get_mut(self.key.name)) {
            (Some(rank), Some(Value::Object(ranks))) => ranks.insert(rank.clone(), value.into()),
            (Some(rank), _) => {
                values.insert(self.key.name.to_owned(), serde_json::json!({ rank: value }))
            }
            (None, _) => values.insert(self.key.name.to_owned(), self.key.typed(value)?),
        };
        Ok(())
    }

    /// Names what is varied, such as "the number of Guard" or "Marta's soak".
    pub fn told(&self) -> String {
        let key = self.rank.as_deref().unwrap_or(self.key.name).replace('_', " ");
        match self.owner.as_str() {
            "" => key,
            owner if self.key.name == "count" => format!("the number of {owner}"),
            owner => format!("{owner}'s {key}"),
        }
    }
}

/// Expands a list of values such as `3..12`, `0..40..10` or `a,b,c`.
fn values_of(text: &str) -> Result<Vec<String>, InputError> {
    let bounds: Result<Vec<i32>, _> = text.split("..").map(|bound| bound.trim().parse()).collect();
    let range = |first: i32, last: i32, step: i32| {
        let sign = if text.trim_start().starts_with('+') { "+" } else { "" };
        (first..=last)
            .step_by(step as usize)
            .take(MOST_VALUES + 1)
            .map(|value| format!("{sign}{value}"))
            .collect()
    };
    let values: Vec<String> = match bounds.as_deref() {
        Ok(&[first, last]) => range(first, last, 1),
        Ok(&[first, last, step @ (1..)]) => range(first, last, step),
        _ => text
            .split(',')
            .map(str::trim)
            .filter(|value| !value.is_empty())
            .map(String::from)
            .collect(),
    };
    if !(1..=MOST_VALUES).contains(&values.len()) {
        return Err(InputError::new(format!(
            "give from 1 to {MOST_VALUES} values to vary over, the lowest first"
        )));
    }
    Ok(values)
}
