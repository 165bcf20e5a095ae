//! Makes up commands for any ruleset, from the forms in its help and the keys of its files.

use destrier_dice::Stream;
use destrier_engine::command::{Need, Usage};
use destrier_engine::forms::{Key, Kind, Shape, split_rating};
use destrier_engine::report::Pending;
use destrier_engine::text::quoted;
use destrier_engine::{Point, Stance};
use destrier_referee::{Game, Weighing};

use crate::study;

/// These wipe out what play has built up, or need many riders, so `around_a_fight` draws them apart.
const AROUND_A_FIGHT: [&str; 3] = ["rest", "tournament", "bout"];

pub struct RandomPlayer(pub Stream);

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        Self(Stream::new(seed, 0, "gambler"))
    }

    pub fn one_in(&mut self, ways: u32) -> bool {
        self.0.below(ways) == 0
    }

    pub fn pick<T: Clone + Default>(&mut self, items: &[T]) -> T {
        self.0.pick(items).cloned().unwrap_or_default()
    }

    /// Any command of a fight, sensible or not.
    pub fn command(&mut self, game: &Game) -> String {
        let mut usages = game.fight().usages();
        usages.retain(|usage| !AROUND_A_FIGHT.contains(&usage.verb()));
        let usage = *self.0.pick(&usages).unwrap();
        let command = match usage.verb() {
            // `auto` makes many steps, and has tests of its own.
            "set" | "force" | "auto" => self.set(game),
            // Its words have spaces, so its form can't be filled in word by word.
            "order" => {
                let order = self.pick(Stance::WORDS);
                self.fill(game, &format!("order UNIT {order} [UNIT]"))
            }
            "end" if !self.one_in(10) => "next".to_owned(),
            _ if self.one_in(6) => "next".to_owned(),
            _ => self.spell(game, usage),
        };
        if self.one_in(3) { format!("force {command}") } else { command }
    }

    /// A rest, a step of a tournament, or a change of an option.
    pub fn around_a_fight(&mut self, game: &Game) -> String {
        let options: Vec<_> = game.fight().book().forms.options().keys().collect();
        let key = *self.0.pick(&options).unwrap();
        match self.0.below(12) {
            0 | 1 => self.fill(game, "rest [B|SIDE]"),
            2 | 3 => self.fill(game, "tournament [passes N] [blunted] [by lot]"),
            4 => self.pick(&["tournament off", "force tournament", "rest"]).to_owned(),
            5 => self.fill(game, "bout to B"),
            6..9 => "bout".to_owned(),
            _ => format!("set option {} {}", key.name, self.value(game, key)),
        }
    }

    fn spell(&mut self, game: &Game, usage: Usage) -> String {
        let form = self.pick(&usage.spelled(Need::Optional));
        self.fill(game, &form)
    }

    /// The commands of some legal plan that hangs on a roll.
    pub fn attack(&mut self, game: &Game) -> Option<Vec<String>> {
        (0..20).find_map(|_| {
            let [who, target] = [(); 2].map(|()| self.name(game));
            let plans = study(game)
                .choices(&who, Some(&target), Weighing { budget: 20, ..Weighing::FULL })
                .ok()?
                .plans;
            let attacks: Vec<_> = plans
                .into_iter()
                .filter(|plan| {
                    plan.refusal.is_none()
                        && (plan.hit.or(plan.succeeds).or(plan.catches_up).is_some()
                            || plan.unfinished)
                })
                .collect();
            Some(self.0.pick(&attacks)?.commands.clone())
        })
    }

    /// An answer to the open question, mostly one that fits.
    pub fn answer(&mut self, game: &Game) -> String {
        let pending = &game.open().unwrap().pending;
        match self.0.below(10) {
            0 => format!("change {}", self.pick(&pending.keypad.changes)),
            1 => self.pick(&["roll all", "cancel", "answer 3"]).to_owned(),
            2..6 => format!("answer {}", self.typed_answer(pending)),
            _ => "roll".to_owned(),
        }
    }

    /// An answer that leaves nothing to the dice or to a default. It may not fit.
    pub fn typed_answer(&mut self, pending: &Pending) -> String {
        if let Some(menu) = pending.menu.as_ref().filter(|_| pending.several && self.one_in(2)) {
            let offers: Vec<_> = menu.offers.iter().map(|offer| offer.answer.as_str()).collect();
            return [(); 3].map(|()| self.pick(&offers)).join(", ");
        }
        let dice: u32 = pending.check.hand.iter().map(|group| group.count).sum();
        let (words, count) = match (&pending.options[..], &pending.keypad.keys[..]) {
            ([], []) => return (self.0.below(100) + 1).to_string(),
            // Twice as many symbols as dice bring the rare results often.
            ([], keys) => (keys, dice + self.pick(&[0, 0, 1, dice])),
            (options, _) => (options, if pending.several { self.0.below(3) } else { 1 }),
        };
        let liked = [self.pick(words), self.pick(words), self.pick(words)];
        let picked: Vec<_> = (0..count).map(|_| self.pick(&liked)).collect();
        if picked.is_empty() { "none".to_owned() } else { picked.join(" ") }
    }

    fn name(&mut self, game: &Game) -> String {
        self.pick(&game.fight().state().keys().cloned().collect::<Vec<_>>())
    }

    fn stock(&mut self, game: &Game, kind: Kind) -> String {
        self.pick(
            &game.encounter().catalogue.entries(kind).map(|entry| entry.name()).collect::<Vec<_>>(),
        )
        .to_owned()
    }

    fn place(&mut self, game: &Game) -> String {
        let field = game.fight().map();
        let place = self.pick(&field.places);
        let Some(Point { x, y }) = place.point.filter(|_| field.is_plane) else {
            return place.name;
        };
        let mut aside = || self.pick(&[0, 0, 0, 1, -2, 9, -14]);
        Point::new(x + aside(), y + aside()).to_string()
    }

    fn fill(&mut self, game: &Game, form: &str) -> String {
        let mut kept = String::new();
        for (index, part) in form.split(['[', ']']).enumerate() {
            if index % 2 == 0 || self.one_in(4) {
                kept += part;
            }
        }
        let words: Vec<_> = kept.split_whitespace().map(|word| self.word(game, word)).collect();
        words.join(" ")
    }

    fn word(&mut self, game: &Game, word: &str) -> String {
        let held = game.fight().entries().into_iter().filter(|(kind, _)| *kind == Kind::Weapon);
        let name = match self.pick(&word.split('|').collect::<Vec<_>>()) {
            "A" | "B" | "M" => self.name(game),
            "WEAPON" | "ATTACK" => self.pick(
                &held
                    .map(|(_, weapon)| weapon["name"].as_str().unwrap().to_owned())
                    .collect::<Vec<_>>(),
            ),
            "TRAIT" => {
                let held = game
                    .fight()
                    .cards()
                    .into_iter()
                    .flat_map(|card| card.details.traits.into_iter().chain(card.given));
                let held: Vec<_> = held
                    .map(|held| split_rating(&held.name).0.to_owned())
                    .chain([self.stock(game, Kind::Trait)])
                    .collect();
                self.pick(&held)
            }
            "ENTRY" => self.stock(game, Kind::Fighter),
            "MOUNT" => self.stock(game, Kind::Mount),
            "NAME" => format!("Extra {}", self.0.below(4)),
            "UNIT" => {
                let cards = game.fight().cards().into_iter();
                self.pick(&cards.map(|card| card.unit.unwrap_or(card.name)).collect::<Vec<_>>())
            }
            "SIDE" => self.pick(
                &game.fight().cards().into_iter().filter_map(|card| card.side).collect::<Vec<_>>(),
            ),
            "PLACE" => return self.place(game),
            "N" | "K" | "DIFFICULTY" => return self.pick(&[1, 1, 2, 2, 3, 5, 9]).to_string(),
            "+N" => return self.pick(&["+1", "-1", "+3", "-20", "+20"]).to_owned(),
            "SKILL" => return self.pick(&["melee", "riding", "dexterity+ride", "wits"]).to_owned(),
            word => return word.to_owned(),
        };
        quoted(&name).into_owned()
    }

    fn set(&mut self, game: &Game) -> String {
        let Some(card) = self.0.pick(&game.fight().cards()).cloned() else {
            return "next".to_owned();
        };
        let keys: Vec<_> = game.fight().book().forms.of(card.kind).keys().collect();
        let key = self.0.pick(&keys).unwrap();
        format!("set {} {} {}", quoted(&card.name), key.name, self.value(game, key))
    }

    fn value(&mut self, game: &Game, key: &Key) -> String {
        let number = |player: &mut Self, least: i32, most: i32| {
            player.pick(&[least, most, 1, 2, 3, 5, 14]).to_string()
        };
        match key.shape {
            _ if self.one_in(10) => "none".to_owned(),
            Shape::Number(least, most) | Shape::Numbers(least, most) => number(self, least, most),
            Shape::Flag => self.pick(&["yes", "no"]).to_owned(),
            Shape::Word(words) | Shape::Words(words) => self.pick(words).to_owned(),
            Shape::Place | Shape::Point => self.place(game),
            Shape::Creature => self.name(game),
            Shape::Tags(tags) if tags.known.is_empty() => self.stock(game, Kind::Trait),
            Shape::Tables(_) => self.stock(game, Kind::Trait),
            Shape::NumberBy(words, most) => {
                format!("{} {}", self.pick(words), number(self, 0, most))
            }
            Shape::Ranks(names, most) if names.known.is_empty() => {
                format!("luck {}", number(self, 0, most))
            }
            Shape::Tags(tags) => self.pick(tags.known).replace(" N", " 2"),
            Shape::Ranks(names, most) => {
                format!("{} {}", self.pick(names.known), number(self, 0, most))
            }
            Shape::Labels(names) => format!("{} Mounted", self.pick(names.known)),
            _ => self.stock(game, Kind::Weapon),
        }
    }
}
