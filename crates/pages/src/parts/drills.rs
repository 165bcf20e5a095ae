//! A fighter's pools, found by asking the rules. Each drill is a few commands, played in a practice
//! fight as far as the roll that it is about. A drill that the rules refuse is left off the card.

use std::collections::HashMap;
use std::slice;

use destrier_encounter::{Catalogue, Document, Draft};
use destrier_engine::command::List;
use destrier_engine::forms::{Aspect, Key, KeyRole, Kind, Values, name_of};
use destrier_engine::report::{Account, Check, Pending};
use destrier_engine::text::quoted;
use destrier_engine::{InputError, Rulebook, SourceText, traits};
use destrier_notation::{Answer, Instruction};
use destrier_referee::{Game, Opening};
use destrier_session::{AnyFight, Asking, Open, Played, RunOptions, SessionError, StepRequest};
use serde::Deserialize;
use serde_json::Value;

/// What the drills call the fighter and the mount.
const FIGHTER: &str = "Rider";
const MOUNT: &str = "Steed";
/// The name of the damage roll, and of the field that holds an attack's damage.
const DAMAGE: &str = "damage";
const MOST_QUESTIONS: usize = 50;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Practice {
    /// A note under the cards that says what their numbers assume.
    pub note: String,
    /// The foes, as a file of entries.
    foes: String,
    /// The commands that are played before any drill.
    opening: Vec<String>,
    /// Phrases of a pool, each with a shorter one that keeps it to a line.
    shorter: Vec<(String, String)>,
    /// The words that every damage roll has, and that a card leaves out.
    #[serde(default)]
    understood: String,
    /// Commands that can be played only with a missile in hand.
    missile: Vec<String>,
    /// The answer to each question, by the question's word. Any other question takes its default.
    answers: HashMap<String, String>,
    drill: Vec<Drill>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Drill {
    label: String,
    /// Whether it is only for riders, or only for others.
    riding: Option<bool>,
    /// What `{}` stands for in its commands.
    each: Option<Arm>,
    /// The commands to play in order. The last one calls for the roll.
    commands: Vec<String>,
    /// The word of the fighter's roll.
    roll: String,
    #[serde(default)]
    answers: HashMap<String, String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Arm {
    Melee,
    Missile,
    MountAttack,
}

/// One row of a card's table of pools.
#[derive(Clone)]
pub struct PoolRow {
    /// The weapon that the roll uses, if any.
    pub weapon: Option<String>,
    pub label: String,
    pub dice: String,
    /// The roll that is called for, with its dice one by one.
    pub check: Check,
    pub chance: Option<f64>,
    pub damage: Option<String>,
}

/// A fighter and any mount as a file has them, less their names and where they stand.
pub type Pupil = Vec<(Kind, Values)>;

/// These keys belong to one fight, but they change a pool.
const BEARING_ON_POOLS: [&str; 2] = ["raised", "fresh_criticals"];

pub fn pupil(book: &Rulebook, fighter: &Values, mount: Option<&Values>) -> Pupil {
    let bears = |key: &Key| match key.aspect {
        Aspect::Figure => key.role == KeyRole::Figure,
        // The drills say for themselves who is prone or panicked.
        Aspect::Condition => key.name != "conditions",
        Aspect::Placing => BEARING_ON_POOLS.contains(&key.name),
    };
    let unplaced = |kind, values: &Values, name: &str| {
        let mut values = values.clone();
        values.retain(|key, _| book.forms.of(kind).key(key).is_ok_and(bears));
        values.insert("name".to_owned(), name.into());
        // A temporary trait must outlast the round that opens the practice fight.
        let given = values.get_mut(traits::GIVEN.name).and_then(Value::as_array_mut);
        for given in given.into_iter().flatten().filter_map(Value::as_object_mut) {
            given.shift_remove("lasts");
        }
        (kind, values)
    };
    let seat = if fighter.contains_key("aboard") { "aboard" } else { "rides" };
    let mut fighter = unplaced(Kind::Fighter, fighter, FIGHTER);
    fighter.1.insert("side".to_owned(), "pupils".into());
    fighter.1.extend(mount.map(|_| (seat.to_owned(), MOUNT.into())));
    mount.map(|mount| unplaced(Kind::Mount, mount, MOUNT)).into_iter().chain([fighter]).collect()
}

/// Returns a pupil with no harm or other effects of play.
fn unhurt(book: &Rulebook, pupil: &Pupil) -> Pupil {
    let mut pupil = pupil.clone();
    for (kind, values) in &mut pupil {
        let is_of_play = |key: &Key| key.is_condition() || BEARING_ON_POOLS.contains(&key.name);
        values.retain(|key, _| !book.forms.of(*kind).key(key).is_ok_and(is_of_play));
    }
    pupil
}

impl Practice {
    pub fn of(book: &Rulebook) -> Self {
        #[derive(Deserialize)]
        struct PaperFile {
            practice: Practice,
        }
        toml::from_str(book.paper)
            .map_or_else(|_| Self::default(), |paper: PaperFile| paper.practice)
    }

    /// Works out the pupil's present pools under a fight's `options`. There is a row for everything
    /// that the pupil could do unhurt, even if it is staggered or unloaded just now.
    pub fn pools(
        &self,
        catalogue: &Catalogue,
        options: &Values,
        pupil: &Pupil,
    ) -> Result<Vec<PoolRow>, SessionError> {
        let set_up = |pupil: &Pupil, is_forced| {
            self.set_up(catalogue, options, pupil).map(|game| PracticeFight {
                practice: self,
                game,
                is_forced,
            })
        };
        let (healthy, as_it_is) =
            (set_up(&unhurt(catalogue.book(), pupil), false)?, set_up(pupil, true)?);
        // A fighter who is out has no pools in play, so the card shows the unhurt ones.
        let is_changed = as_it_is.game.fight().entries() != healthy.game.fight().entries();
        let is_fighting = as_it_is.game.fight().cards().iter().all(|card| !card.out);
        let pool = |drill, weapon: Option<&str>| {
            let unhurt = healthy.pool(drill, weapon)?;
            if is_changed && is_fighting { as_it_is.pool(drill, weapon) } else { Some(unhurt) }
        };
        let names = |list| healthy.game.fight().names(healthy.catalogue(), list, Some(FIGHTER));
        let arm = |weapon: String| {
            let is_missile = healthy.after(&self.missile, &weapon, &HashMap::new()).is_some();
            (if is_missile { Arm::Missile } else { Arm::Melee }, weapon)
        };
        let form = catalogue.book().forms.of(Kind::Fighter);
        let carried = pupil.last().into_iter().flat_map(|(_, fighter)| form.weapon_names(fighter));
        let mut weapons: Vec<_> = carried.map(String::from).collect();
        weapons.dedup();
        // Bare hands get lines only where nothing else is carried.
        if weapons.is_empty() {
            weapons = names(List::Weapons);
        }
        let mount_attacks =
            names(List::MountAttacks).into_iter().map(|name| (Arm::MountAttack, name));
        let arms = weapons.into_iter().map(arm).chain(mount_attacks).map(Some).chain([None]);

        let is_riding = pupil.iter().any(|(_, values)| values.contains_key("rides"));
        let mut pools = Vec::new();
        for arm in arms {
            let (each, weapon) = arm.unzip();
            let fits = |drill: &&Drill| drill.each == each && drill.riding != Some(!is_riding);
            let drills = self.drill.iter().filter(fits);
            pools.extend(drills.filter_map(|drill| pool(drill, weapon.as_deref())));
        }
        Ok(pools)
    }

    /// Sets up the pupil and the foes on open terrain, under the fight's options and traits.
    fn set_up(
        &self,
        catalogue: &Catalogue,
        options: &Values,
        pupil: &Pupil,
    ) -> Result<Game, SessionError> {
        let book = catalogue.book();
        let foes = format!("ruleset = \"{}\"\n{}", book.name, self.foes);
        let foes = Document::parse(&SourceText::new("the practice ground", foes), &[book])?;
        let foes = foes.entries.into_iter().map(|(kind, entry)| (kind, entry.values));
        let mut options = options.clone();
        // An option with a value for each side is dropped, because the practice fight has other
        // sides.
        options.retain(|_, value| !value.is_object());
        let entries = pupil.iter().cloned().chain(foes).collect();
        let mut draft = Draft { options, entries, ..Draft::new(book) }.with_weapons_from(catalogue);
        draft.entries.extend(own_rules(&draft, catalogue));
        let toml = draft.to_toml();
        let mut game = Opening::default().text(&SourceText::new("the practice ground", toml))?.game;
        for command in &self.opening {
            game.obey(&Instruction::new(command), RunOptions::default())?;
        }
        Ok(game)
    }
}

/// The GM's own rules that bear on `draft`. The catalogue may have thousands of others.
fn own_rules(draft: &Draft, catalogue: &Catalogue) -> Vec<(Kind, Values)> {
    let is_injured = draft.entries.iter().any(|(_, values)| values.contains_key("criticals"));
    let injuries = is_injured.then(|| catalogue.entries(Kind::Critical)).into_iter().flatten();
    let house = draft.options.get(traits::HOUSE_RULES.name).and_then(Value::as_array);
    let names = draft.entries.iter().flat_map(|(_, values)| traits::names_in(values));
    let names = names
        .chain(house.into_iter().flatten().filter_map(Value::as_str))
        .chain(injuries.clone().filter_map(|row| row.text("gives")));
    let find = |name: &str| catalogue.get(Kind::Trait, name).map(|entry| &entry.values);
    let own = traits::definitions(names.collect(), find).into_iter();
    let own = own.filter(|values| catalogue.own(Kind::Trait, name_of(values)).is_some());
    let injuries = injuries.map(|row| (Kind::Critical, row.values.clone()));
    own.map(|values| (Kind::Trait, values.clone())).chain(injuries).collect()
}

struct PracticeFight<'a> {
    practice: &'a Practice,
    game: Game,
    /// Whether the GM forces each command.
    is_forced: bool,
}

type DrillAnswers = HashMap<String, String>;

impl PracticeFight<'_> {
    fn catalogue(&self) -> &Catalogue {
        &self.game.encounter().catalogue
    }

    fn pool(&self, drill: &Drill, weapon: Option<&str>) -> Option<PoolRow> {
        let (last, first) = drill.commands.split_last()?;
        let name = weapon.unwrap_or_default();
        let mut fight = self.after(first, name, &drill.answers)?;
        let mut roll: Option<Pending> = None;
        let mut damage: Option<String> = None;
        let done = self.play(&mut *fight, last, name, &drill.answers, |pending| {
            match (&roll, &pending.check) {
                (_, check) if check.who != FIGHTER => {}
                (None, check) if check.check == drill.roll => roll = Some(pending.clone()),
                (Some(_), check) if check.check == DAMAGE => damage = Some(check.words.clone()),
                _ => {}
            }
            damage.is_none()
        });
        let Pending { check, chance, .. } = roll?;
        let dealt = || {
            let mut checks = done?.checks.into_iter();
            let made = checks.find(|made| made.who == FIGHTER && made.check == drill.roll)?;
            made.fields.get(DAMAGE).filter(|dealt| dealt.is_number()).map(Key::spelled)
        };
        let shortened = |words: String| {
            self.practice
                .shorter
                .iter()
                .fold(words, |words, (long, short)| words.replace(long, short))
        };
        let damage = damage.map(|words| shortened(words.replace(&self.practice.understood, "")));
        let (weapon, label) = (weapon.map(String::from), drill.label.clone());
        Some(PoolRow {
            weapon,
            label,
            dice: shortened(check.words.clone()),
            check,
            chance,
            damage: damage.or_else(dealt),
        })
    }

    /// Returns a copy of the fight after `commands`, if they can all be played.
    fn after(
        &self,
        commands: &[String],
        name: &str,
        answers: &DrillAnswers,
    ) -> Option<Box<dyn AnyFight>> {
        let mut fight = self.game.fight().fork();
        for command in commands {
            self.play(&mut *fight, command, name, answers, |_| true)?;
        }
        Some(fight)
    }

    /// Plays a command to its end, or until `goes_on` has seen the question that it wanted.
    fn play(
        &self,
        fight: &mut dyn AnyFight,
        command: &str,
        name: &str,
        own_answers: &DrillAnswers,
        mut goes_on: impl FnMut(&Pending) -> bool,
    ) -> Option<Account> {
        let force = if self.is_forced { "force " } else { "" };
        let line = format!("{force}{}", command.replace("{}", &quoted(name)));
        let (command, mut answers) = (fight.read(self.catalogue(), &line, false).ok()?, Vec::new());
        for _ in 0..MOST_QUESTIONS {
            let request = StepRequest {
                commands: slice::from_ref(&command),
                answers: &answers,
                asking: Asking { typed_dice: true, everything: true },
                seed: 0,
                depth: 0,
            };
            match fight.play(&request).ok()? {
                Played::Done { account, .. } => return Some(*account),
                Played::Open(open) if goes_on(&open.pending) => {
                    answers = self.answer(&open, own_answers).ok()?;
                }
                Played::Open(_) => break,
            }
        }
        None
    }

    fn answer(&self, open: &Open, own: &DrillAnswers) -> Result<Vec<Answer>, InputError> {
        let word = &open.pending.check.check;
        let text = own.get(word).or(self.practice.answers.get(word));
        open.answered(text.map_or(Answer::ROLL, String::as_str), &[])
    }
}
