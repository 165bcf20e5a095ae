//! The odds of one pool by itself.

use destrier_analysis::{Chance, Host};
use destrier_dice::{Fraction, HAS_FRACTIONS, Pool, Weight, d10, narrative};
use destrier_engine::text::percent;
use serde_json::{Value, json};

use super::{Bar, Chart, Findings};

/// A chart leaves out the values at either end that are rarer than this.
const FAINT: f64 = 0.0005;

/// A kind of dice whose pools can be studied alone.
pub trait PoolOdds: Pool {
    fn measure<W: Weight>(&self) -> Measures;

    fn findings(&self, fractions: bool, host: Host) -> Findings {
        let fractions = HAS_FRACTIONS && fractions;
        let (measures, seconds) = host
            .timed(|| if fractions { self.measure::<Fraction>() } else { self.measure::<f64>() });

        let mut json = json!({ "exact": true, "pool": self.to_string() });
        let mut findings =
            Findings { heading: format!("Exact odds of {self}"), ..Findings::default() };
        for (key, what, chance) in &measures.events {
            json[*key] = chance.to_json();
            let fraction = chance
                .fraction
                .as_ref()
                .map(|fraction| format!(" = {fraction}"))
                .unwrap_or_default();
            findings.sentences.extend(
                (chance.value > 0.0)
                    .then(|| format!("{what}: {}{fraction}.", percent(chance.value))),
            );
        }
        for (key, title, chances) in &measures.spreads {
            json[*key] =
                chances.iter().map(|(net, chance)| (net.to_string(), chance.to_json())).collect();
            let shown = chances.iter().filter(|(_, chance)| fractions || chance.value >= FAINT);
            findings.charts.push(Chart {
                has_halfway_line: false,
                title: (*title).to_owned(),
                bars: shown.map(|(net, chance)| Bar::new(net, chance, None)).collect(),
            });
        }
        let cut = "10s explode. Runs of 10s with a chance below 1e-15 are left out.";
        findings.notes.extend(self.explodes().then(|| cut.to_owned()));
        json["notes"] = findings.notes.clone().into();
        json["seconds"] = Value::from(seconds);
        Findings { json, ..findings }
    }
}

/// A field of the JSON, what it is in words, and its value.
type PoolMeasure<T> = (&'static str, &'static str, T);

pub struct Measures {
    events: Vec<PoolMeasure<Chance>>,
    spreads: Vec<PoolMeasure<Vec<(i32, Chance)>>>,
}

fn chances<'a, W: Weight>(spread: impl Iterator<Item = (i32, &'a W)>) -> Vec<(i32, Chance)> {
    spread.map(|(net, weight)| (net, Chance::of(weight))).collect()
}

impl PoolOdds for narrative::Pool {
    fn measure<W: Weight>(&self) -> Measures {
        let odds = self.odds::<W>();
        Measures {
            events: vec![
                ("success", "It passes", Chance::of(&odds.successes.at_least(1))),
                ("triumph", "At least one Triumph", Chance::of(&odds.triumph)),
                ("calamity", "At least one Calamity", Chance::of(&odds.calamity)),
            ],
            spreads: vec![
                ("successes", "Net Successes", chances(odds.successes.iter())),
                ("boons", "Net Boons", chances(odds.boons.iter())),
            ],
        }
    }
}

impl PoolOdds for d10::Pool {
    fn measure<W: Weight>(&self) -> Measures {
        let odds = self.odds::<W>();
        Measures {
            events: vec![
                ("success", "It succeeds", Chance::of(&odds.success)),
                ("botch", "It botches", Chance::of(&odds.botch)),
            ],
            spreads: vec![(
                "successes",
                "Successes",
                chances(odds.successes.iter().map(|(net, weight)| (*net, weight))),
            )],
        }
    }
}
