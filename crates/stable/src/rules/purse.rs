//! Paying for a wish list, with Boons and Triumphs or with Banes and Calamities.

use destrier_engine::Picks;
use destrier_engine::report::{Menu, Offer};
use destrier_engine::text::{counted, listed};

/// What there is to spend. A wildcard, which is a Triumph or a Calamity, buys any one thing.
pub trait Purse: Copy {
    /// The singular and plural names of a point, and then of a wildcard.
    const NAMES: [&str; 4];

    fn has_points(self, count: i16) -> bool;
    fn has_wildcards(self, count: i16) -> bool;

    #[inline]
    fn can_pay(self, price: Price) -> bool {
        price.points.is_some_and(|points| self.has_points(points)) || self.has_wildcards(1)
    }

    /// Goes down `wishes`, and shows `buy` each that is bought: its place in the list, the wish,
    /// and the points paid, or `None` for a wildcard.
    #[inline]
    fn shop(
        self,
        wishes: Picks,
        price: impl Fn(usize) -> Option<Price>,
        mut buy: impl FnMut(usize, usize, Option<i16>),
    ) {
        let (mut bought, mut points, mut wildcards) = (Picks::default(), 0, 0);
        for (nth, wish) in wishes.iter().enumerate() {
            let Some(price) = price(wish).filter(|price| bought.count(wish) < price.most.into())
            else {
                continue;
            };
            let paid = price.points.filter(|price| self.has_points(points + price));
            match paid {
                Some(price) => points += price,
                None if self.has_wildcards(wildcards + 1) => wildcards += 1,
                None => continue,
            }
            bought.push(wish);
            buy(nth, wish, paid);
        }
    }

    /// Those of `wishes` that would be bought.
    fn trimmed(self, wishes: Picks, price: impl Fn(usize) -> Option<Price>) -> Picks {
        let mut bought = Picks::default();
        self.shop(wishes, price, |_, wish, _| bought.push(wish));
        bought
    }

    /// Spells out a price, such as "2 Boons" or "a Triumph".
    fn told(points: Option<i16>) -> String {
        let [one, many, wildcard, _] = Self::NAMES;
        points.map_or(format!("a {wildcard}"), |points| counted(points, one, many))
    }

    fn offer(answer: String, does: String, price: Price) -> Offer {
        let points = price.points.map(i16::unsigned_abs);
        Offer {
            answer,
            does,
            price: Self::told(price.points),
            points,
            most: price.most.into(),
            is_risky: false,
        }
    }

    fn menu(self, offers: Vec<Offer>, usual: Vec<String>) -> Menu {
        let points = (1..i16::MAX).take_while(|count| self.has_points(*count)).count() as u16;
        let wildcards = (1..i16::MAX).take_while(|count| self.has_wildcards(*count)).count() as u16;
        let [point, several, wildcard, many] = Self::NAMES;
        let held = [(points, point, several), (wildcards, wildcard, many)]
            .into_iter()
            .filter(|(count, ..)| *count > 0);
        let budget = listed(held.map(|(count, one, many)| counted(count, one, many)), "and");
        let currencies =
            [[point, several], [wildcard, many]].map(|names| names.map(String::from)).into();
        Menu { prompt: None, budget, currencies, points, wildcards, offers, usual }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Price {
    /// The price in points, or `None` if only a wildcard will do.
    pub points: Option<i16>,
    /// How many times it can be bought.
    pub most: u8,
}

impl Price {
    pub const AT_WILL: u8 = Picks::MOST as u8;

    /// The price of something that can be bought once, if it `applies`.
    #[inline]
    pub fn once(applies: bool, points: i16) -> Option<Self> {
        Self::up_to(applies.into(), points)
    }

    #[inline]
    pub fn up_to(most: u8, points: impl Into<Option<i16>>) -> Option<Self> {
        (most > 0).then(|| Self { points: points.into(), most })
    }
}
