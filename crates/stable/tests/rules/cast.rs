//! Small fights from a stock cast, and what can be expected of them.

use destrier_session::TestFight;
use destrier_stable::Fight;
use serde_json::Value;
use toml::Table;

pub struct Cast(Table);

/// `keys` are as in an inline table.
fn table(keys: &str) -> Table {
    let file: Table = format!("keys = {{ {keys} }}").parse().unwrap();
    file["keys"].as_table().unwrap().clone()
}

impl Cast {
    /// These fighters of `cast.toml`, in this order.
    pub fn of(names: &[&str]) -> Self {
        let mut file: Table = include_str!("cast.toml").parse().unwrap();
        let stock = file["fighter"].as_array().unwrap();
        let find = |name: &&str| {
            stock.iter().find(|entry| entry["name"].as_str() == Some(name)).unwrap().clone()
        };
        file["fighter"] = names.iter().map(find).collect::<Vec<_>>().into();
        file.insert("ruleset".into(), "stable".into());
        Self(file)
    }

    /// Marta on Ember, Engaged with the Swordsman.
    pub fn melee() -> Self {
        Self::of(&["Marta", "Swordsman"]).together()
    }

    /// Changes an entry. `""` takes a key away.
    pub fn with(mut self, name: &str, keys: &str) -> Self {
        let entries = self.0.iter_mut().filter_map(|(_, entries)| entries.as_array_mut()).flatten();
        let mut entries = entries.filter_map(toml::Value::as_table_mut);
        let entry = entries.find(|entry| entry["name"].as_str() == Some(name)).unwrap();
        entry.extend(table(keys));
        entry.retain(|_, value| value.as_str() != Some(""));
        self
    }

    /// Starts everyone Engaged with the first fighter.
    pub fn together(mut self) -> Self {
        let (first, others) = self.0["fighter"].as_array_mut().unwrap().split_first_mut().unwrap();
        for fighter in others {
            fighter.as_table_mut().unwrap().insert("engaged".into(), first["name"].clone());
        }
        self
    }

    pub fn options(self, keys: &str) -> Self {
        self.section("options", keys)
    }

    /// Adds an entry, such as a `trait`.
    pub fn and(mut self, kind: &str, keys: &str) -> Self {
        let entries = self.0.entry(kind).or_insert(toml::Value::Array(Vec::new()));
        entries.as_array_mut().unwrap().push(table(keys).into());
        self
    }

    pub fn field(self, keys: &str) -> Self {
        self.section("field", keys)
    }

    fn section(mut self, name: &str, keys: &str) -> Self {
        self.0.insert(name.into(), table(keys).into());
        self
    }

    /// The encounter, with only the mounts that someone rides.
    pub fn file(mut self) -> String {
        let fighters = self.0["fighter"].as_array().unwrap().clone();
        let is_ridden = |mount: &toml::Value| {
            fighters.iter().any(|fighter| fighter.get("rides") == mount.get("name"))
        };
        self.0["mount"].as_array_mut().unwrap().retain(is_ridden);
        self.0.to_string()
    }

    #[track_caller]
    pub fn play(self, script: &str) -> Played {
        let mut fight = TestFight::new(&self.file());
        fight.play(&flush(script));
        Played(fight)
    }

    /// The script's last command must be refused by `rule`; by none, where that is empty.
    #[track_caller]
    pub fn refuses(self, rule: &str, script: &str) -> Played {
        let (mut fight, script) = (TestFight::new(&self.file()), flush(script));
        let error = fight.refusal(&script);
        assert_eq!(error.rule.unwrap_or_default(), rule, "{error}");
        let last = script.lines().enumerate().filter(|(_, line)| !line.starts_with(' ')).last();
        assert!(error.line() > last.map(|(index, _)| index), "refused too early: {error}");
        Played(fight)
    }

    /// The script must be refused, with these `words`.
    #[track_caller]
    pub fn advises(self, words: &str, script: &str) -> Played {
        let mut fight = TestFight::new(&self.file());
        let error = fight.refusal(&flush(script));
        assert!(error.message.contains(words), "{error}");
        Played(fight)
    }

    /// The script must stop at the question `key`.
    #[track_caller]
    pub fn owes(self, key: &str, script: &str) -> Played {
        let mut fight = TestFight::new(&self.file());
        compare(&fight.owed(&flush(script)).check, key);
        Played(fight)
    }
}

/// A script without the indentation of the test that it stands in.
fn flush(script: &str) -> String {
    let lines = script.lines().filter(|line| !line.trim().is_empty());
    let margin = lines.clone().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    lines.map(|line| &line[margin..]).collect::<Vec<_>>().join("\n")
}

/// `wanted` is as `Marta attack PPAB DD wounds=8`, where the pool's letters are Proficiency,
/// Ability, Boon, Challenge, Difficulty and K for Bane. Only the first two words are needed.
#[track_caller]
fn compare(check: &destrier_engine::report::Check, wanted: &str) {
    const DICE: [(char, &str); 6] = [
        ('P', "proficiency"),
        ('A', "ability"),
        ('B', "boon"),
        ('C', "challenge"),
        ('D', "difficulty"),
        ('K', "bane"),
    ];
    let shown = serde_json::to_value(check).unwrap();
    let words: Vec<_> = wanted.split(' ').collect();
    assert_eq!([&check.who, &check.check], words[..2]);
    let letters: String = words[2..].iter().filter(|word| !word.contains('=')).copied().collect();
    for (letter, die) in DICE.into_iter().filter(|_| !letters.is_empty()) {
        assert_eq!(
            shown["pool"][die],
            letters.matches(letter).count(),
            "{wanted}: {}",
            check.words
        );
    }
    for (field, value) in words.iter().filter_map(|word| word.split_once('=')) {
        assert_eq!(shown[field].to_string().trim_matches('"'), value, "{wanted}");
    }
}

pub struct Played(pub TestFight<Fight>);

impl Played {
    /// Every roll that was made, in order. See [`compare`].
    #[track_caller]
    pub fn rolls(&self, wanted: &[&str]) -> &Self {
        assert_eq!(self.0.checks().len(), wanted.len(), "{:?}", self.0.keys());
        for (check, wanted) in self.0.checks().into_iter().zip(wanted) {
            compare(check, wanted);
        }
        self
    }

    /// Some fields of a creature's state, with `""` for null.
    #[track_caller]
    pub fn leaves(&self, name: &str, keys: &str) -> &Self {
        let state = self.0.state(name);
        for (key, wanted) in table(keys) {
            let wanted = Some(serde_json::to_value(wanted).unwrap()).filter(|value| value != "");
            assert_eq!(state.get(&key), Some(&wanted.unwrap_or(Value::Null)), "{name}'s {key}");
        }
        self
    }

    #[track_caller]
    pub fn cites(&self, rule: &str) -> &Self {
        assert!(!self.0.lines(rule).is_empty(), "no ledger line cites {rule}");
        self
    }

    /// The first roll with `key` has a line from each of `rules`, given as `fall.table book`.
    #[track_caller]
    pub fn explains(&self, key: &str, rules: &[&str]) -> &Self {
        let place = self.0.keys().iter().position(|each| each == key).unwrap();
        let lines = &self.0.checks()[place].ledger;
        let cited: Vec<_> =
            lines.iter().map(|line| format!("{} {}", line.rule, line.source.word())).collect();
        for rule in rules {
            assert!(cited.iter().any(|each| each == rule), "{key} lacks {rule}: {cited:?}");
        }
        self
    }

    /// Just one line from `rule` has these `words`.
    #[track_caller]
    pub fn says(&self, rule: &str, words: &str) -> &Self {
        let lines = self.0.lines(rule);
        assert_eq!(lines.iter().filter(|line| line.text.contains(words)).count(), 1, "{lines:#?}");
        self
    }

    #[track_caller]
    pub fn warns(&self, times: usize) -> &Self {
        assert_eq!(self.0.warnings().len(), times, "{:?}", self.0.warnings());
        self
    }
}
