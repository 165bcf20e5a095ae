//! Spending an attack's Boons and Triumphs (`attack.spend`).

use destrier_dice::narrative::{Read, Seen};
use destrier_engine::report::{Menu, Offer};
use destrier_engine::text::quoted;
use destrier_engine::{Answers, Ask, Offered, Picks};

use super::attack::{Attack, Jousting, SPEND};
use super::purse::{Price, Purse};
use super::{full_spending, help, joust, qualities, seat, talent_attacks};
use crate::prelude::*;

words! {
    /// What Boons buy: the chapter's items, then those of qualities, talents and full spending.
    Item {
        Critical "critical", Unseat "unseat", Knockdown "knockdown", Ensnare "ensnare", Blast "blast",
        Concussive "concussive", Burn "burn", Linked "linked", Stun "stun", Disorient "disorient",
        Second "second", Bullrush "bullrush", Slam "slam", Sunder "sunder",
        Strain "strain", Pass "pass", Boost "boost", Hinder "hinder", Maneuver "maneuver", Guard "guard",
        Disarm "disarm", Upgrade "upgrade",
    }
}

pub static SPENDING: Topic = Topic {
    naming: Offered::among(&[Item::Boost as u8, Item::Upgrade as u8]),
    ..Topic::choice("spend", "Spend the Boons on what?", Answers::Wishes(Item::WORDS))
};

/// The items that the chapter speaks of.
const CHAPTER_ITEMS: [u8; 5] = [0, 1, 2, 3, 4];
const USUAL_PRICE: i16 = 2;
const BLAST_ON_A_MISS: i16 = 3;
const BULLRUSH_PRICE: i16 = 3;
const SLAM_PRICE: i16 = 4;
/// The most allies that a menu names.
const MOST_ALLIES: usize = 12;

/// What an attack has done by the time that its Boons are spent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blow {
    Missed,
    Soaked,
    Wounded,
}

/// The purchases that take effect only after any fall or collapse of the target.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Purchases {
    /// The items in the order bought, each listed once. Only the first `count` are used.
    items: [Item; Item::Sunder as usize],
    count: u8,
    pub criticals: u8,
    pub links: u8,
}

impl Purchases {
    #[inline]
    pub fn items(&self) -> &[Item] {
        &self.items[..self.count.into()]
    }

    #[inline]
    pub fn has(&self, item: Item) -> bool {
        self.items().contains(&item)
    }

    fn add(&mut self, item: Item) {
        self.criticals += u8::from(item == Item::Critical);
        self.links += u8::from(item == Item::Linked);
        if !self.has(item) {
            self.items[usize::from(self.count)] = item;
            self.count += 1;
        }
    }
}

impl Purse for Seen {
    const NAMES: [&str; 4] = ["Boon", "Boons", "Triumph", "Triumphs"];

    #[inline]
    fn has_points(self, count: i16) -> bool {
        self.has_boons(count)
    }

    #[inline]
    fn has_wildcards(self, count: i16) -> bool {
        self.has_triumphs(count)
    }
}

impl Item {
    /// The quality that a weapon needs for it, of those that the chapter doesn't speak of.
    pub fn quality(self) -> Option<Power> {
        Some(match self {
            Self::Concussive => Power::Concussive,
            Self::Burn => Power::Burn,
            Self::Linked => Power::Linked,
            Self::Stun => Power::Stun,
            Self::Disorient => Power::Disorient,
            Self::Sunder => Power::Sunder,
            _ => return None,
        })
    }

    /// Returns the words that follow "spends 2 Boons to" in the log.
    fn purpose(self) -> &'static str {
        match self {
            Self::Critical => "inflict a Critical Injury",
            Self::Unseat => "try to unseat the target",
            Self::Knockdown => "knock the target down",
            Self::Ensnare => "ensnare the target",
            Self::Blast => "activate Blast",
            Self::Concussive | Self::Slam => "stagger the target",
            Self::Burn => "set the target on fire",
            Self::Linked => "hit again",
            Self::Stun => "stun the target",
            Self::Disorient => "disorient the target",
            Self::Second => "hit with the second weapon",
            Self::Bullrush => "bullrush the target",
            Self::Sunder => "damage the target's weapon",
            Self::Strain => "recover 1 Strain",
            Self::Pass => "help the next ally",
            Self::Boost => "give an ally a Boon Die",
            Self::Hinder => "give the target a Bane Die",
            Self::Maneuver => "gain a free maneuver",
            Self::Guard => "gain +1 defence",
            Self::Disarm => "disarm the target",
            Self::Upgrade => "upgrade an ally's next check",
        }
    }

    /// Returns the words that offer it. Those of `Boost` and `Upgrade` lead up to an ally's name.
    fn label(self, fight: &Fight, attack: &Attack) -> String {
        let rating =
            self.quality().map_or(attack.weapon.ensnare, |power| attack.rating(fight, power));
        let rounds = counted(rating, "round", "rounds");
        match self {
            Self::Critical => "A Critical Injury".to_owned(),
            Self::Unseat => "Try to unseat".to_owned(),
            Self::Knockdown => "Knock down".to_owned(),
            Self::Ensnare => format!("Ensnare for {rounds}"),
            Self::Blast => "Blast everyone Engaged with the target".to_owned(),
            Self::Concussive => format!("Stagger for {rounds}"),
            Self::Burn => format!("Set burning for {}", counted(rating, "turn", "turns")),
            Self::Linked => "Hit again".to_owned(),
            Self::Stun => format!("Deal {rating} Strain"),
            Self::Disorient => format!("Disorient for {rounds}"),
            Self::Second => "Hit with the second weapon".to_owned(),
            Self::Bullrush => "Knock down and push away".to_owned(),
            Self::Slam => "Stagger with the shield".to_owned(),
            Self::Sunder => "Damage the weapon".to_owned(),
            Self::Strain => "Recover 1 Strain".to_owned(),
            Self::Pass => "A Boon Die for the next ally".to_owned(),
            Self::Boost => "A Boon Die for".to_owned(),
            Self::Hinder => "A Bane Die for the target".to_owned(),
            Self::Maneuver => "A free maneuver".to_owned(),
            Self::Guard => "+1 defence".to_owned(),
            Self::Disarm => "Disarm".to_owned(),
            Self::Upgrade => "An upgrade for".to_owned(),
        }
    }
}

fn ask(attack: &Attack) -> Ask {
    SPENDING.of(attack.by).against(attack.target)
}

/// Whether even a miss can buy something.
#[inline]
pub fn is_open_to_a_miss(fight: &Fight, attack: &Attack) -> bool {
    full_spending::is_on(fight) || attack.rating(fight, Power::Sunder) > 0
}

/// The default wish list before the roll is known: the chapter's items and the weapon's qualities.
#[inline(always)]
fn default_wishes(fight: &Fight, attack: &Attack) -> Picks {
    const USUAL: Picks = Picks::new(&CHAPTER_ITEMS);
    const UNSEAT: Picks = Picks::new(&[Item::Unseat as u8]);
    let mut wishes = if attack.jousting == Jousting::No { USUAL } else { return UNSEAT };
    if attack.weapon.has_more {
        let others = &Item::ALL[Item::Concussive as usize..Item::Sunder as usize];
        others
            .iter()
            .filter(|item| times(fight, attack, **item) > 0)
            .for_each(|item| wishes.push(*item as usize));
    }
    wishes
}

/// How many times the weapon's qualities, or talents, let `item` be bought.
fn times(fight: &Fight, attack: &Attack, item: Item) -> u8 {
    let rating = item.quality().map_or(0, |power| attack.rating(fight, power));
    match item {
        Item::Linked if attack.extras.auto_fire => Price::AT_WILL,
        Item::Linked => rating.max(talent_attacks::times(fight, attack, item)),
        Item::Second | Item::Bullrush | Item::Slam => talent_attacks::times(fight, attack, item),
        Item::Sunder if rating > 0 => qualities::damage_to_break(fight, attack.target),
        _ => rating.min(1),
    }
}

/// The price of a wish against the target as that now is, if it applies.
#[inline(always)]
fn price(fight: &Fight, attack: &Attack, blow: Blow, wish: usize) -> Option<Price> {
    let (weapon, target) = (&attack.weapon, attack.target);
    let state = fight.state(target);
    let (is_up, is_strapped) = (!state.is_out(), |who| seat::is_strapped_in(fight, who));
    match *Item::ALL.get(wish)? {
        item if item > Item::Sunder => full_spending::price(fight, attack, item),
        Item::Sunder => Price::up_to(times(fight, attack, Item::Sunder), 1),
        Item::Blast if blow == Blow::Missed => {
            Price::once(weapon.blast > 0 && full_spending::is_on(fight), BLAST_ON_A_MISS)
        }
        _ if blow == Blow::Missed => None,
        Item::Critical => {
            let can_injure = blow == Blow::Wounded
                && weapon.critical > 0
                && attack.jousting != Jousting::Blunted
                && !state.is(Conditions::DEAD);
            Price::up_to(Price::AT_WILL, i16::from(weapon.critical))
                .filter(|_| can_injure && (is_up || fight.is_mount(target)))
        }
        Item::Blast => Price::once(weapon.blast > 0, USUAL_PRICE),
        _ if !is_up => None,
        Item::Unseat => {
            let is_rider = fight.astride(target).is_some() && !is_strapped(target);
            Price::once(
                weapon.is_melee() && is_rider && !joust::unseats_freely(fight, attack),
                USUAL_PRICE,
            )
        }
        Item::Knockdown => Price::once(
            weapon.knockdown
                && !state.is(Conditions::PRONE)
                && !is_strapped(fight.rider(target).unwrap_or(target)),
            USUAL_PRICE + i16::from(fight.figures(target).scale.saturating_sub(1)),
        ),
        Item::Ensnare => Price::once(weapon.ensnare > 0 && !is_strapped(target), USUAL_PRICE),
        item @ Item::Bullrush => Price::up_to(times(fight, attack, item), BULLRUSH_PRICE),
        item @ Item::Slam => Price::up_to(times(fight, attack, item), SLAM_PRICE),
        item => Price::up_to(times(fight, attack, item), USUAL_PRICE),
    }
}

/// The wishes that are sure to come, where the default doesn't wait on the roll.
#[inline]
fn foresee(fight: &Fight, table: &impl Table, attack: &Attack) -> Option<Picks> {
    table
        .foresee(ask(attack), default_wishes(fight, attack))
        .filter(|_| !is_open_to_a_miss(fight, attack))
}

/// Widens `read` to as many Boons and Triumphs as can make a difference to what is bought.
pub fn read(fight: &Fight, table: &impl Table, attack: &Attack, read: Read) -> Read {
    let Some(wishes) = foresee(fight, table, attack) else {
        let on_failure = is_open_to_a_miss(fight, attack);
        return Read { boons: (0, i16::MAX), triumphs: i16::MAX, on_failure, ..read };
    };
    let (mut cheapest, mut total, mut count) = (i16::MAX, 0, 0);
    for price in wishes.iter().filter_map(|wish| price(fight, attack, Blow::Wounded, wish)?.points)
    {
        (cheapest, total, count) = (cheapest.min(price), total + price, count + 1);
    }
    if count == 0 { read } else { Read { boons: (cheapest - 1, total), triumphs: count, ..read } }
}

#[inline(always)]
pub fn spend(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    outcome: Seen,
    blow: Blow,
) -> Attempt<Purchases> {
    let foreseen = foresee(fight, table, attack);
    let wishes = match foreseen {
        Some(wishes) => wishes,
        None if !outcome.has_boons(1) && !outcome.has_triumphs(1) => Picks::default(),
        None => offer(fight, table, attack, outcome, blow)?,
    };
    let mut bought = if wishes.is_empty() {
        Purchases::default()
    } else {
        buy(fight, table, attack, (outcome, blow), wishes)?
    };
    if foreseen.is_some() && bought != Purchases::default() {
        table.bought_as_foreseen(ask(attack), wishes);
    }
    if blow > Blow::Missed && joust::unseats_freely(fight, attack) {
        bought.add(Item::Unseat);
    }
    Ok(bought)
}

fn buy(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    (outcome, blow): (Seen, Blow),
    wishes: Picks,
) -> Attempt<Purchases> {
    let (mut bought, mut at_once) = (Purchases::default(), Picks::default());
    outcome.shop(
        wishes,
        |wish| price(fight, attack, blow, wish),
        |nth, wish, paid| {
            let (item, spends) = (Item::ALL[wish], fight.does(attack.by, "spends"));
            let rule = if item > Item::Sunder { full_spending::BOONS.cite() } else { SPEND.cite() };
            explain!(
                table,
                attack.ask(),
                rule,
                "{spends} {} to {}",
                Seen::told(paid),
                item.purpose()
            );
            if item < Item::Sunder { bought.add(item) } else { at_once.push(nth) }
        },
    );
    for nth in at_once.iter() {
        let named =
            wishes.named(wishes.iter().take(nth).filter(|wish| SPENDING.naming.has(*wish)).count());
        match wishes.iter().nth(nth).map(|wish| Item::ALL[wish]).unwrap_or_default() {
            Item::Sunder => qualities::sunder(fight, table, attack.target),
            item => full_spending::gain(fight, table, attack, item, named)?,
        }
    }
    Ok(bought)
}

/// Asks for a wish list, if anything can be paid for.
fn offer(
    fight: &Fight,
    table: &mut impl Table,
    attack: &Attack,
    outcome: Seen,
    blow: Blow,
) -> Attempt<Picks> {
    let price = |wish| price(fight, attack, blow, wish);
    let is_wide = attack.weapon.has_more || full_spending::is_on(fight);
    let mut offered = Offered::of(CHAPTER_ITEMS.map(
        #[inline(always)]
        |wish| {
            self::price(fight, attack, blow, wish.into())
                .is_some_and(|price| outcome.can_pay(price))
        },
    ));
    let others = Item::Concussive as usize..if is_wide { Item::ALL.len() } else { 0 };
    others
        .filter(|wish| price(*wish).is_some_and(|price| outcome.can_pay(price)))
        .for_each(|wish| offered.add(wish));
    if offered.is_empty() {
        return Ok(Picks::default());
    }
    let mut usual = default_wishes(fight, attack);
    if is_wide && (table.by_tactics(attack.by) || full_spending::is_on(fight)) {
        // The list is short, so each step keeps only what is bought.
        for (item, times) in
            full_spending::wishes_for_spare_boons(fight, attack, table.by_tactics(attack.by))
        {
            usual = outcome.trimmed(usual, price);
            (0..times).for_each(|_| usual.push(item as usize));
        }
        usual = outcome.trimmed(usual, price);
    }
    table.narrate(|ledger| ledger.menu = Some(menu(fight, attack, outcome, blow, usual)));
    table.wishes(ask(attack), offered, usual)
}

fn menu(fight: &Fight, attack: &Attack, outcome: Seen, blow: Blow, usual: Picks) -> Menu {
    let price = |wish| price(fight, attack, blow, wish);
    let mut offers = Vec::new();
    for (wish, item) in Item::ALL.into_iter().enumerate() {
        let Some(price) = price(wish).filter(|price| outcome.can_pay(*price)) else { continue };
        let (word, label) = (item.word(), item.label(fight, attack));
        if !SPENDING.naming.has(wish) {
            let is_risky = item == Item::Blast;
            offers.push(Offer { is_risky, ..Seen::offer(word.to_owned(), label, price) });
            continue;
        }
        let allies = fight.roster.ids().filter(|ally| help::are_allies(fight, attack.by, *ally));
        offers.extend(allies.take(MOST_ALLIES).map(|ally| fight.name(ally)).map(|name| {
            Seen::offer(format!("{word} {}", quoted(name)), format!("{label} {name}"), price)
        }));
    }
    let usual = outcome.trimmed(usual, price);
    outcome.menu(offers, usual.iter().map(|wish| Item::WORDS[wish].to_owned()).collect())
}
