use destrier_referee::{Appraisal, Assumed, PlanCost};

/// Something that a fighter may do with its turn, and its exact odds.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The plan's name, such as "Charge with Sabre".
    pub label: String,
    /// The creature that it is aimed at.
    pub target: Option<String>,
    /// Its actions, which [`Fight::play`](crate::Fight::play) plays as one step.
    pub commands: Vec<String>,
    /// Its odds, or `None` if they can't be worked out, as when the GM would have to rule on a
    /// fall.
    pub odds: Option<PlanOdds>,
    /// The defences that its odds assume, such as "Ysolde will use Parry".
    pub defences: Vec<String>,
    /// Its effect on the whole fight, which only [`Fight::advise`](crate::Fight::advise) works out.
    pub outlook: Option<Outlook>,
}

/// What a [`Plan`] does for the whole fight.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The side's chance of winning.
    pub wins: f64,
    /// The 95% interval of the chance of winning.
    pub interval: (f64, f64),
    /// Whether it is one of several best plans that can't be told apart.
    pub level: bool,
    /// A sentence that explains the plan's rank. Only the best few plans have one.
    pub why: Option<String>,
}

/// The exact odds of a [`Plan`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PlanOdds {
    /// The chance that an attack of the plan hits.
    pub hit: f64,
    /// What the other sides suffer.
    pub gain: Harm,
    /// What the fighter, the mount and friends suffer.
    pub risk: Harm,
    /// What [`Fight::plans`](crate::Fight::plans) ranks by: the mean gain less the mean risk, in whole fighters.
    pub score: f64,
}

/// The harm that a [`Plan`] does to one side. Each chance is that of it happening to at least one
/// creature.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Harm {
    /// The mean Wounds, or health levels.
    pub wounds: f64,
    /// The chance that anyone is hurt.
    pub hurt: f64,
    /// The chance that a rider is unhorsed.
    pub unseated: f64,
    /// The chance of a mount going down.
    pub mount_down: f64,
    /// The chance that a fighter is taken out.
    pub out: f64,
}

impl Plan {
    pub(crate) fn new(
        Appraisal {
            label,
            target,
            commands,
            exact,
            hit,
            gain,
            risk,
            score,
            assumed,
            wins,
            wins_interval,
            level,
            why,
            ..
        }: Appraisal,
    ) -> Self {
        let [gain, risk] =
            [gain, risk].map(|PlanCost { wounds, hurt, unseated, mount_down, out, .. }| Harm {
                wounds,
                hurt,
                unseated,
                mount_down,
                out,
            });
        let odds = exact.then(|| PlanOdds { hit: hit.unwrap_or(0.0), gain, risk, score });
        let outlook =
            wins.zip(wins_interval).map(|(wins, interval)| Outlook { wins, interval, level, why });
        let defences = assumed.iter().map(Assumed::as_a_defence).collect();
        Self { label, target, commands, odds, defences, outlook }
    }
}
