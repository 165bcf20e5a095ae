//! What one viewer may know of the fight. This is decided here and nowhere else.
//!
//! A page or a document for anyone but the GM is drawn from a [`Sight`] alone. What a player gets
//! is built from a list of what may be shown, so a new field starts out secret.

mod accounts;
mod chases;
mod document;
mod hidden;
mod plans;
mod prospects;

use std::cell::OnceCell;

use destrier_engine::command::{List, Param, Usage};
use destrier_engine::forms::{Kind, split_rating};
use destrier_engine::tournament::Bracket;
use destrier_engine::view::{Card, Chase, Details, Fact, Rank, TraitView};
use destrier_engine::{InputError, Rulebook};
use destrier_referee::{FightResult, Game};
use destrier_session::{Absentee, AnyCommand, AnyFight, Ending, KnownFight, SessionError};

pub use self::accounts::{Awaited, turns};
pub use self::plans::FighterPlans;
pub use self::prospects::BestAttack;
use crate::open_fight::OpenFight;
use crate::parts::cast::{Cast, CastMember};
use crate::parts::frame;
use crate::parts::map::Backdrop;
use crate::turn::WhoseTurn;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    Gm,
    /// A seat, known by its player's name.
    Seat(String),
    Onlooker,
}

impl Role {
    pub fn player(&self) -> Option<&str> {
        if let Self::Seat(player) = self { Some(player) } else { None }
    }

    /// Returns `error` as this role may read it. A player gets no file's path, and no list of what
    /// others have.
    pub fn told(&self, error: SessionError) -> SessionError {
        match error {
            _ if *self == Self::Gm => error,
            SessionError::Input(error) => error.for_a_player().into(),
            _ => {
                let cause = std::io::Error::other("tell the GM");
                SessionError::Disk { doing: "save", path: "the fight".into(), cause }
            }
        }
    }
}

pub struct Sight<'a> {
    pub role: Role,
    pub cast: Cast,
    pub turn: WhoseTurn,
    open_fight: &'a OpenFight,
    /// The fight without the creatures that are hidden from this viewer.
    known: KnownFight<'a>,
    usages: Vec<Usage>,
    /// Finding these takes a look at every step, and most pages have no need of them.
    departed: OnceCell<Vec<Absentee>>,
    chases: OnceCell<Vec<Chase>>,
}

impl<'a> Sight<'a> {
    pub fn of(open_fight: &'a OpenFight, role: Role) -> Self {
        let game = &open_fight.game;
        let known =
            if role == Role::Gm { game.known_to_the_gm() } else { game.known_to(role.player()) };
        let cards = known.cards();
        let turn = WhoseTurn::of(open_fight, &*known, &cards);
        let mut cast = Cast::from_cards(&*known, cards);
        let keepers: Vec<_> = cast.members.iter().map(|one| keeper(game, &cast, one)).collect();
        let is_all_shown = cast.live_sides().all(|(_, side)| open_fight.is_shown(side));
        for (member, (name, side)) in cast.members.iter_mut().zip(keepers) {
            member.player = name.and_then(|name| game.player_of(&name)).map(String::from);
            if role != Role::Gm {
                member.is_own =
                    member.player.is_some() && member.player.as_deref() == role.player();
                member.is_secret =
                    !member.is_own && !side.map_or(is_all_shown, |side| open_fight.is_shown(&side));
                member.card.orders.clear();
            }
            if member.is_secret {
                member.card = as_anyone_sees(&member.card);
            }
        }
        (cast.is_playable, cast.is_editable) = (role != Role::Onlooker, role == Role::Gm);
        Self {
            role,
            cast,
            turn,
            open_fight,
            known,
            usages: game.fight().usages(),
            departed: OnceCell::new(),
            chases: OnceCell::new(),
        }
    }

    /// Returns the whole fight, but only to the GM.
    pub fn for_the_gm(&self) -> Option<&'a OpenFight> {
        (self.role == Role::Gm).then_some(self.open_fight)
    }

    pub fn title(&self) -> &str {
        frame::title(self.game())
    }

    pub fn book(&self) -> &'static Rulebook {
        self.fight().book()
    }

    pub fn picture(&self) -> Option<Backdrop> {
        let encounter = self.game().encounter();
        encounter.picture.as_ref().map(|picture| Backdrop::of(picture, &encounter.field.values))
    }

    pub fn usages(&self) -> &[Usage] {
        &self.usages
    }

    pub fn round(&self) -> u32 {
        self.game().round()
    }

    pub fn revision(&self) -> u64 {
        self.open_fight.revision()
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.game().ending()
    }

    /// Returns the side that had won when the fight ended, or that has won by now.
    pub fn victors(&self) -> Option<String> {
        let ending = self.ending().filter(|_| self.known.unknown.is_empty());
        ending.map_or_else(|| self.fight().victors(), |end| end.victors.clone())
    }

    pub fn outcome(&self) -> FightResult {
        FightResult::with(self.fight(), self.victors())
    }

    /// Returns the creatures that have been removed from the fight.
    pub fn departed(&self) -> &[Absentee] {
        self.departed.get_or_init(|| {
            let mut departed = self.game().departed();
            departed.retain(|one| self.role == Role::Gm || !one.was_hidden || self.was_ally(one));
            departed
        })
    }

    /// Returns the bracket. It has only names and results, so anyone may see it.
    pub fn bracket(&self) -> Option<Bracket> {
        self.fight().bracket()
    }

    pub fn has_a_bout_to_come(&self) -> bool {
        self.bracket().is_some_and(|bracket| bracket.to_come().next().is_some())
    }

    pub fn table_facts(&self) -> Vec<Fact> {
        self.fight().table_facts()
    }

    /// Returns the order of play. A score may be a stat plus a die, so a seat gets only its own.
    pub fn ranks(&self) -> Vec<Rank> {
        let redacted = |Rank { name, side, score, taken }| {
            let is_known = self.role == Role::Gm || self.is_own(&name);
            Rank { score: if is_known { score } else { String::new() }, name, side, taken }
        };
        self.fight().ranks().into_iter().map(redacted).collect()
    }

    /// What a field of a command about `who` can take.
    pub fn names(&self, list: List, who: Option<&str>) -> Vec<String> {
        let own = who.and_then(|who| self.cast.get(who)).filter(|member| member.is_own);
        let is_known = match list {
            _ if self.role == Role::Gm => true,
            List::Creatures | List::Mounts | List::Places => true,
            List::Weapons | List::Skills | List::UsableTraits => own.is_some(),
            List::MountAttacks => {
                own.and_then(|own| own.card.on.as_ref()).is_some_and(|on| self.sees(on))
            }
            _ => false,
        };
        let names = || self.fight().names(&self.game().encounter().catalogue, list, who);
        if is_known { names() } else { Vec::new() }
    }

    /// The command of `verb` with these values, as a button plays it.
    pub fn spelled<'v>(
        &self,
        verb: &str,
        values: impl IntoIterator<Item = (Param, &'v str)>,
    ) -> Result<String, InputError> {
        crate::screens::tools::spelled(self.game(), verb, values)
    }

    /// Reads a command as the page might play it.
    pub fn read(&self, line: &str) -> Option<AnyCommand> {
        self.fight().read(&self.game().encounter().catalogue, line, self.role == Role::Gm).ok()
    }

    /// The fight with only the creatures that this viewer knows of. Their stats are all in it.
    fn fight(&self) -> &dyn AnyFight {
        &*self.known
    }

    fn game(&self) -> &'a Game {
        &self.open_fight.game
    }

    fn sees(&self, name: &str) -> bool {
        self.cast.get(name).is_some_and(|member| !member.is_secret)
    }

    fn is_own(&self, name: &str) -> bool {
        self.cast.get(name).is_some_and(|member| member.is_own)
    }
}

/// Returns the fighter and the side that decide who sees a creature's stats. A horse that has
/// thrown its rider is still his.
fn keeper(game: &Game, cast: &Cast, member: &CastMember) -> (Option<String>, Option<String>) {
    let keeper = match member.card.kind {
        Kind::Mount if member.card.side.is_none() => {
            game.keeper_of(member.name()).and_then(|name| cast.get(&name))
        }
        Kind::Mount => cast.actor(member.name()),
        _ => Some(member),
    };
    (
        keeper.map(|keeper| keeper.card.name.clone()),
        keeper.and_then(|keeper| keeper.card.side.clone()),
    )
}

fn as_anyone_sees(card: &Card) -> Card {
    let Card {
        id,
        name,
        kind,
        side,
        unit,
        unit_title,
        on,
        conditions,
        given,
        out,
        fled,
        hidden,
        acting,
        details,
        ..
    } = card.clone();
    let Details { place, mut facts, look, had_turn, .. } = details;
    facts.retain(|fact| fact.is_overt);
    let unranked = |name: &str| split_rating(name).0.to_owned();
    let conditions = conditions.iter().map(|condition| unranked(condition)).collect();
    // A trait on a weapon would name the weapon, which may never have been drawn.
    let given = given.into_iter().filter(|given| given.weapon.is_none());
    let given = given.map(|TraitView { name, standing, .. }| TraitView {
        name: unranked(&name),
        text: String::new(),
        standing,
        weapon: None,
        lasts: String::new(),
    });
    let given = given.collect();
    let details = Details { place, facts, look, had_turn, ..Details::default() };
    Card {
        id,
        name,
        kind,
        side,
        unit,
        unit_title,
        on,
        conditions,
        given,
        out,
        fled,
        hidden,
        acting,
        orders: Vec::new(),
        details,
    }
}
