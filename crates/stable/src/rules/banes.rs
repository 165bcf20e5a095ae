//! What an attack's Banes cost, where every one of them is spent.

use destrier_dice::narrative::{Read, Seen};
use destrier_engine::traits::Lasts;
use destrier_engine::{Answers, Offered, Picks};

use super::attack::Attack;
use super::dice::{AVERAGE, TWO_BANE};
use super::purse::{Price, Purse};
use super::talent_attacks::RIPOSTE_BANES;
use super::{full_spending, harm, help, qualities, seat};
use crate::prelude::*;

rules! {
    "Spending every Bane";
    RULE: Assumed "spend.banes"
        "With the option `spending = \"full\"`, the GM spends an attack's Banes and Calamities \
        once it is over (ruling `banes`, under the attacker's name). The answer is a list, as for \
        `spend`, and a Calamity buys any one item. Banes that broke a lance are already spent. \
        Unless the GM says otherwise, a hero takes his Banes as Strain, and others suffer \
        nothing.\n\n\
        | Item | Banes | Effect |\n|---|---|---|\n\
        | `strain` | 1 | 1 Strain |\n\
        | `opening` | 2 | a Boon Die on the target's next check |\n\
        | `falter` | 2 | a Bane Die on his own next check |\n\
        | `prone` | 3 | he falls prone, or in the saddle makes an Average `seat` check |\n\
        | `damaged` | a Calamity | his weapon is damaged, as by one `sunder` |";
}

words! {
    Mishap { Strain "strain", Opening "opening", Falter "falter", Prone "prone", Damaged "damaged" }
}

pub static BANES: Topic =
    Topic::ruling("banes", "What do the Banes cost?", Answers::Wishes(Mishap::WORDS));

const DOES: [&str; Mishap::ALL.len()] = [
    "1 Strain",
    "A Boon Die for the target",
    "A Bane Die on the next check",
    "Fall prone, or roll to keep the saddle",
    "Damage the weapon",
];

/// What the log says of the attacker, for each mishap.
const SUFFERS: [&str; Mishap::ALL.len()] = [
    "takes 1 Strain",
    "gives the target a Boon Die",
    "gets a Bane Die on the next check",
    "loses balance",
    "damages the weapon",
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Banes {
    banes: u8,
    calamities: u8,
}

impl Purse for Banes {
    const NAMES: [&str; 4] = ["Bane", "Banes", "Calamity", "Calamities"];

    fn has_points(self, count: i16) -> bool {
        i16::from(self.banes) >= count
    }

    fn has_wildcards(self, count: i16) -> bool {
        i16::from(self.calamities) >= count
    }
}

/// Widens `read` to everything that [`Banes::of`] needs.
#[inline]
pub fn read(fight: &Fight, read: Read) -> Read {
    if full_spending::is_on(fight) {
        Read { successes: read.successes, ..Read::WHOLE }
    } else {
        read
    }
}

impl Banes {
    /// Counts the Banes and Calamities that are left to spend.
    #[inline]
    pub fn of(fight: &Fight, outcome: Seen, broke_lance: bool) -> Self {
        if !full_spending::is_on(fight) {
            return Self::default();
        }
        let narrow = |count: i16| count.clamp(0, u8::MAX.into()) as u8;
        let spent = if broke_lance { TWO_BANE } else { 0 };
        Self { banes: narrow(spent - outcome.boons()), calamities: narrow(outcome.calamities()) }
    }

    /// Takes off the price of a riposte.
    pub fn after_a_riposte(self) -> Self {
        match self.banes.checked_sub(RIPOSTE_BANES as u8) {
            Some(banes) => Self { banes, ..self },
            None => Self { calamities: self.calamities.saturating_sub(1), ..self },
        }
    }

    #[inline(always)]
    pub fn spend(self, fight: &mut Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
        if self == Self::default() || fight.is_out(attack.by) {
            Ok(())
        } else {
            self.rule_on(fight, table, attack)
        }
    }

    fn rule_on(self, fight: &mut Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
        let (by, ask) = (attack.by, BANES.of(attack.by).against(attack.target));
        let prices = Mishap::ALL.map(|mishap| price(fight, attack, mishap));
        let open = prices.map(|price| price.filter(|price| self.can_pay(*price)));
        let mut usual = Picks::default();
        (0..self.banes)
            .filter(|_| harm::has_strain(fight, by))
            .for_each(|_| usual.push(Mishap::Strain as usize));
        table.narrate(|ledger| {
            let offers = (0..open.len()).filter_map(|nth| {
                Some(Self::offer(Mishap::WORDS[nth].into(), DOES[nth].into(), open[nth]?))
            });
            ledger.menu = Some(self.menu(
                offers.collect(),
                usual.iter().map(|wish| Mishap::WORDS[wish].into()).collect(),
            ));
        });
        let wishes = table.wishes(ask, Offered::of(open.map(|price| price.is_some())), usual)?;
        let mut bought = Picks::default();
        self.shop(
            wishes,
            |wish| *prices.get(wish)?,
            |_, wish, paid| {
                explain!(
                    table,
                    attack.ask(),
                    RULE,
                    "{}, for {}",
                    fight.does(by, SUFFERS[wish]),
                    Self::told(paid)
                );
                bought.push(wish);
            },
        );
        bought.iter().try_for_each(|wish| suffer(fight, table, attack, Mishap::ALL[wish]))
    }
}

fn price(fight: &Fight, attack: &Attack, mishap: Mishap) -> Option<Price> {
    let state = fight.state(attack.by);
    let holds_it = attack.owner == attack.by && state.holds == Some(attack.slot);
    match mishap {
        Mishap::Strain => Price::up_to(Price::AT_WILL, 1),
        Mishap::Opening => Price::up_to(Price::AT_WILL, 2).filter(|_| !fight.is_out(attack.target)),
        Mishap::Falter => Price::up_to(Price::AT_WILL, 2),
        Mishap::Prone => {
            Price::once(!state.is(Conditions::PRONE) && !seat::is_strapped_in(fight, attack.by), 3)
        }
        Mishap::Damaged => {
            Price::up_to(qualities::damage_to_break(fight, attack.by), None).filter(|_| holds_it)
        }
    }
}

fn suffer(fight: &mut Fight, table: &mut impl Table, attack: &Attack, mishap: Mishap) -> Attempt {
    let by = attack.by;
    match mishap {
        Mishap::Strain => harm::strain(fight, table, by, 1, Cause::Effort),
        Mishap::Opening => help::give(
            fight,
            full_spending::checker(fight, attack.target),
            Given::Boosted,
            1,
            Lasts::NextCheck,
        ),
        Mishap::Falter => help::give(fight, by, Given::Hindered, 1, Lasts::NextCheck),
        Mishap::Prone if fight.astride(by).is_some() => {
            seat::keep(fight, table, by, AVERAGE, (RULE.cite(), "thrown off balance by Banes"))?
        }
        Mishap::Prone => {
            announce_event!(fight, table, RULE, Event::became(by, "prone", "falls prone"));
            fight.state_mut(by).conditions.insert(Conditions::PRONE);
        }
        Mishap::Damaged => qualities::sunder(fight, table, by),
    }
    harm::aftermath(fight, table, by)
}
