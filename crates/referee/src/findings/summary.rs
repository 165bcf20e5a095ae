//! Odds in plain sentences and charts.

use destrier_analysis::{Chance, Fate, Lengths, MOST_ROUNDS, Mean, Odds};
use destrier_engine::fleeing::FLED;
use destrier_engine::forms::Values;
use destrier_engine::text::{counted, listed, percent, whole_percent};
use serde_json::json;

use super::{Bar, Chart, Findings};

/// A chart of more values than this puts several in each bar.
const MOST_BARS: usize = 24;
/// The most fugitives that get a sentence of their own.
const MOST_FUGITIVES: usize = 3;
/// A fight that one side wins more often than this isn't even.
const EVEN: f64 = 0.65;

impl Findings {
    pub fn of(odds: &Odds) -> Self {
        OddsWriter(odds).findings()
    }

    /// Makes a table and a chart from one simulation for each value of `what`. Sentences call that
    /// `told`.
    pub(crate) fn of_sweep(what: &str, told: &str, rows: &[(String, Odds)]) -> Self {
        let Some((_, first)) = rows.first() else { return Self::default() };
        let mut sides: Vec<&str> = Vec::new();
        for (side, _) in rows.iter().flat_map(|(_, odds)| &odds.wins) {
            sides.extend((!sides.contains(&side.as_str())).then_some(side.as_str()));
        }

        let headings =
            [told].into_iter().chain(sides.iter().copied()).chain(["no winner", "rounds"]);
        let mut table = vec![headings.map(String::from).collect()];
        table.extend(rows.iter().map(|(value, odds)| {
            let mut row = vec![value.clone()];
            row.extend(sides.iter().map(|side| OddsWriter(odds).figure(&odds.wins_of(side))));
            row.extend(odds.no_winner.iter().map(|none| percent(none.value)));
            row.extend(
                odds.lengths.iter().map(|lengths| lengths.mean.map_or("no end".to_owned(), figure)),
            );
            row
        }));
        let chart = |side: &&str| Chart {
            title: format!("Wins of {side}, by {what}"),
            has_halfway_line: true,
            bars: rows
                .iter()
                .map(|(value, odds)| OddsWriter(odds).bar(value, &odds.wins_of(side)))
                .collect(),
        };

        let lead = |odds: &Odds| odds.wins.iter().map(|(_, wins)| wins.value).fold(0.0, f64::max);
        let evenest = rows.iter().min_by(|(_, one), (_, other)| lead(one).total_cmp(&lead(other)));
        let verdict = |(value, odds): &&(String, Odds)| match lead(odds) {
            ..=EVEN => format!("The fight is most even with {told} at {value}."),
            lead => format!(
                "None of these makes it even: with {told} at {value}, one side still wins {}.",
                percent(lead)
            ),
        };
        let first_chart =
            |side| Chart { title: format!("Wins of {side}, by {told}"), ..chart(side) };
        let results = rows.iter().map(|(value, odds)| {
            let value = serde_json::from_str(value)
                .ok()
                .filter(|value: &serde_json::Value| value.is_i64() || value.is_boolean())
                .unwrap_or(json!(value));
            let mut result = Values::from_iter([("value".to_owned(), value)]);
            result.extend(odds.to_json().as_object().cloned().unwrap_or_default());
            result
        });
        let seconds: f64 = rows.iter().map(|(_, odds)| odds.seconds).sum();
        Self {
            heading: format!("For each value: {}", Self::of(first).heading),
            sentences: evenest.iter().map(verdict).collect(),
            notes: OddsWriter(first).notes(),
            table,
            charts: sides.iter().take(1).map(first_chart).collect(),
            more_charts: sides.iter().skip(1).map(chart).collect(),
            json: json!({ "exact": false, "vary": what, "results": results.collect::<Vec<_>>(), "seconds": seconds }),
        }
    }
}

struct OddsWriter<'a>(&'a Odds);

impl OddsWriter<'_> {
    fn findings(&self) -> Findings {
        let heading = match self.0.trials {
            Some((trials, seed)) => format!(
                "{}, seed {seed}, with 95% intervals",
                counted(trials, "simulated fight", "simulated fights")
            ),
            None => "Exact odds".to_owned(),
        };
        let mut sentences = self.whole_fight_sentences();
        let hits = |(who, chance): &(String, Chance)| {
            format!("The chance of {who} hitting is {}.", self.figure(chance))
        };
        sentences.extend(self.0.hit.iter().map(hits));
        if let [(one, first), (other, second)] = &self.0.joust[..] {
            let drawn = percent((1.0 - first.value - second.value).max(0.0));
            sentences.push(format!(
                "Who wins the joust: {one} {}, {other} {}, a draw {drawn}.",
                self.figure(first),
                self.figure(second)
            ));
        }
        sentences.extend(self.0.creatures.iter().filter_map(|fate| self.fate_sentence(fate)));
        if sentences.is_empty() {
            sentences.push("Nobody comes to any harm.".to_owned());
        }
        let (notes, charts, json) = (self.notes(), self.charts(), self.0.to_json());
        Findings { heading, sentences, notes, charts, json, ..Findings::default() }
    }

    fn notes(&self) -> Vec<String> {
        let sides = self.0.tactics.iter().map(|(side, kind)| format!("{side} {}", kind.title()));
        let tactics = (!self.0.tactics.is_empty())
            .then(|| format!("How each side plays: {}.", listed(sides, "and")));
        tactics.into_iter().chain(self.0.notes.clone()).collect()
    }

    fn bar(&self, label: impl ToString, chance: &Chance) -> Bar {
        Bar::new(label, chance, self.0.trials.map(|(count, _)| count))
    }

    fn figure(&self, chance: &Chance) -> String {
        Bar { fraction: None, ..self.bar("", chance) }.figure()
    }

    fn winners(&self) -> Vec<Bar> {
        let none = self
            .0
            .no_winner
            .iter()
            .filter(|none| none.value > 0.0)
            .map(|none| self.bar("no winner", none));
        self.0.wins.iter().map(|(side, chance)| self.bar(side, chance)).chain(none).collect()
    }

    fn whole_fight_sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if self.0.no_winner.is_some() {
            let fugitives = self.0.creatures.iter().filter(|fate| fate.is_running);
            sentences.extend(fugitives.take(MOST_FUGITIVES).map(|fate| self.chase_sentence(fate)));
            let wins = self.winners().into_iter().map(|bar| {
                format!("{} {}", bar.label, Bar { fraction: None, ..bar.clone() }.figure())
            });
            let place = if self.0.is_a_chase() { sentences.len() } else { 0 };
            sentences.insert(place, format!("Who wins: {}.", wins.collect::<Vec<_>>().join(", ")));
        }
        if let Some(Lengths { mean, stalemate, .. }) = &self.0.lengths {
            let has_stalemates = stalemate.value > 0.0;
            let fight = if has_stalemates { "A fight that ends" } else { "A fight" };
            sentences.extend(mean.map(|mean| format!("{fight} lasts {} rounds.", figure(mean))));
            sentences.extend(has_stalemates.then(|| {
                let share = percent(stalemate.value);
                format!("{share} of fights are stalemates, with no end in {MOST_ROUNDS} rounds.")
            }));
        }
        for losses in &self.0.losses {
            let mounts = losses.mounts.filter(|mounts| mounts.mean > 0.0);
            let mounts =
                mounts.map(|mounts| format!(" and {} mounts", figure(mounts))).unwrap_or_default();
            let fled =
                (losses.fled.mean > 0.0).then(|| format!("; {} get away", figure(losses.fled)));
            let fled = fled.unwrap_or_default();
            sentences.push(format!(
                "Average losses for {}: {} fighters{mounts}{fled}.",
                losses.side,
                figure(losses.fighters)
            ));
        }
        sentences
    }

    fn chase_sentence(&self, fate: &Fate) -> String {
        let [caught, away] = ["out", FLED].map(|end| whole_percent(fate.chance_of(end).value));
        format!("The chase: {} is caught {caught} of the time, and gets away {away}.", fate.name)
    }

    fn fate_sentence(&self, fate: &Fate) -> Option<String> {
        let fresh =
            fate.conditions.iter().filter(|(name, _)| !fate.conditions_before.contains(name));

        let mut told: Vec<(&str, &Chance)> = vec![("hurt", &fate.hurt)];
        told.extend(fate.unseated.iter().map(|chance| ("unhorsed", chance)));
        for (name, chance) in fresh {
            // A condition that always comes with another, as prone does with unhorsed, adds
            // nothing.
            let repeats =
                told[1..].iter().any(|(_, earlier)| (earlier.value - chance.value).abs() < 1e-12);
            if !repeats || matches!(name.as_str(), "out" | "dead" | FLED) {
                told.push((name, chance));
            }
        }
        told.retain(|(_, chance)| chance.value > 0.0);
        let phrases: Vec<_> =
            told.iter().map(|(what, chance)| format!("{what} {}", self.figure(chance))).collect();
        (!phrases.is_empty()).then(|| format!("Chances for {}: {}.", fate.name, phrases.join(", ")))
    }

    fn charts(&self) -> Vec<Chart> {
        let mut charts = Vec::new();
        if self.0.no_winner.is_some() {
            charts.push(Chart {
                has_halfway_line: false,
                title: "Who wins".to_owned(),
                bars: self.winners(),
            });
        }
        if let Some(Lengths { rounds, .. }) = &self.0.lengths {
            charts.push(Chart {
                has_halfway_line: false,
                title: "Rounds".to_owned(),
                bars: self.bars(rounds),
            });
            // Everyone's Wounds after a whole fight would be pages of charts.
            let out =
                |fate: &Fate| {
                    Some(self.bar(
                        &fate.name,
                        &fate.conditions.iter().find(|(name, _)| *name == "out")?.1,
                    ))
                };
            charts.push(Chart {
                has_halfway_line: false,
                title: "Out at the end".to_owned(),
                bars: self.0.creatures.iter().filter_map(out).collect(),
            });
            charts.retain(|chart| !chart.bars.is_empty());
            return charts;
        }
        let changed =
            |fate: &&Fate| fate.wounds.iter().any(|(wounds, _)| *wounds != fate.wounds_before);
        let chart = |fate: &Fate| Chart {
            has_halfway_line: false,
            title: format!("{}: {}", fate.name, self.0.harm),
            bars: self.bars(&fate.wounds),
        };
        charts.extend(self.0.creatures.iter().filter(changed).map(chart));
        charts
    }

    fn bars(&self, chances: &[(u32, Chance)]) -> Vec<Bar> {
        let exact_fractions = chances.iter().any(|(_, chance)| chance.fraction.is_some());
        let together = if exact_fractions { 1 } else { chances.len().div_ceil(MOST_BARS).max(1) };
        let bar = |run: &[(u32, Chance)]| match run {
            [(first, _), .., (last, _)] => {
                let value = run.iter().map(|(_, chance)| chance.value).sum::<f64>().min(1.0);
                Some(self.bar(format!("{first}–{last}"), &Chance { value, fraction: None }))
            }
            run => run.first().map(|(value, chance)| self.bar(value, chance)),
        };
        chances.chunks(together).filter_map(bar).collect()
    }
}

fn figure(Mean { mean, margin }: Mean) -> String {
    format!("{mean:.2} ± {margin:.2}")
}
