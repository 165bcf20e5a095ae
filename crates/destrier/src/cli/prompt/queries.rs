//! The prompt's own commands, which look at the fight and change nothing.

use destrier_engine::command::{List, Param, Takes, Usage};
use destrier_engine::text::{excerpt, fold};
use destrier_engine::view::{Card, due};
use destrier_engine::{InputError, SourceText};
use destrier_files::{NATIVE, fresh_seed};
use destrier_referee::{Exactness, Findings, Game, Study, Trials, Weighing, pool_odds, roll_pool};
use destrier_session::SessionError;

use super::help;
use crate::show::catalogue::CatalogueListing;
use crate::show::rules::RuleListing;
use crate::show::{self, Page, card, picture, story};

const MOST_PLANS: usize = 6;
const LOG_STEPS: usize = 10;
const TOURNAMENTS: u64 = 2_000;

type Answerer = fn(&Game, &str) -> Result<Page, InputError>;

const WHO: Param = Param::WHO.option(&[""]);
const COUNT: Param = Param::new("Count", "N|all", Takes::Word(&[&["all"]])).option(&[""]);
const COMMAND: Param = Param::new("Command", "COMMAND", Takes::Command);

const fn one_of(blank: &'static str, list: List) -> Param {
    Param::new("Name", blank, Takes::Name(list)).option(&[""])
}

const QUERIES: [(Usage, Answerer); 8] = [
    (
        Usage::gm(
            &["show", "look"],
            &[&[WHO]],
            "Draw the map and everyone's state, or one creature's card.",
        ),
        look,
    ),
    (
        Usage::gm(
            &["log"],
            &[&[COUNT]],
            "Show the log of the last ten commands, or of as many as you say.",
        ),
        log,
    ),
    (
        Usage::gm(
            &["odds"],
            &[&[COMMAND]],
            "Give the exact odds of a command without playing it, or those of a dice pool.",
        ),
        odds,
    ),
    (
        Usage::gm(
            &["advise"],
            &[&[Param { blank: "A", ..WHO }]],
            "Rank what a fighter might do this turn.",
        ),
        advise,
    ),
    (
        Usage::gm(
            &["bracket"],
            &[&[]],
            "Show the tournament, with each rider's chance of winning it.",
        ),
        bracket,
    ),
    (
        Usage::gm(
            &["rules"],
            &[&[one_of("RULE", List::Rules)]],
            "List the rules, or explain one or a group of them.",
        ),
        |game, name| Ok(RuleListing::find(&[game.fight().book()], name)?.page()),
    ),
    (
        Usage::gm(
            &["catalogue"],
            &[&[one_of("ENTRY", List::Entries)]],
            "List what `add` and `set` can bring in, or print one entry.",
        ),
        |game, name| Ok(CatalogueListing::find([&game.encounter().catalogue], name)?.page()),
    ),
    (
        Usage::gm(
            &["help", "?"],
            &[&[one_of("VERB", List::Verbs)]],
            "List the commands, or explain one.",
        ),
        help::help,
    ),
];
const QUIT: Usage = Usage::gm(
    &["quit", "exit"],
    &[&[]],
    "Leave. The fight is saved, with any question that is open.",
);

pub fn usages() -> impl Iterator<Item = Usage> {
    QUERIES.iter().map(|(usage, _)| *usage).chain([QUIT])
}

pub fn is_quit(line: &str) -> bool {
    QUIT.words.contains(&fold(line).as_str())
}

pub enum Query<'a> {
    Quit,
    Ask(Answerer, &'a str),
}

impl<'a> Query<'a> {
    pub fn parse(line: &'a str, game: &Game) -> Option<Self> {
        if is_quit(line) {
            return Some(Self::Quit);
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (fold(word), rest.trim());
        let answerer: Answerer =
            match QUERIES.iter().find(|(usage, _)| usage.words.contains(&word.as_str())) {
                Some((_, answerer)) => *answerer,
                None if word == "roll" && !["", "all"].contains(&fold(rest).as_str()) => lone_roll,
                None => return None,
            };
        // Someone may be called Log or Look Out.
        (!game.fight().has_actor(line)).then_some(Self::Ask(answerer, rest))
    }

    pub fn answer(&self, game: &Game) -> Result<Page, SessionError> {
        match self {
            Self::Quit => Ok(Page::default()),
            Self::Ask(answerer, rest) => Ok(answerer(game, rest)?),
        }
    }
}

fn look(game: &Game, name: &str) -> Result<Page, InputError> {
    let mut page = if name.is_empty() {
        picture::of(game)
    } else {
        card::whole(card::find(&game.fight().cards(), name)?)
    };
    if let Some(open) = game.open() {
        page.gap().hint(0, &format!("This is as it was before `{}`.", open.so_far.command));
    }
    Ok(page)
}

fn log(game: &Game, count: &str) -> Result<Page, InputError> {
    let count = match fold(count).as_str() {
        "" => LOG_STEPS,
        "all" => usize::MAX,
        number => number.parse().map_err(|_| {
            InputError::new(format!("`log` takes a number or `all`, not {}", excerpt(count)))
        })?,
    };
    let mut page = Page::default();
    let earlier = game.accounts().len().saturating_sub(count);
    if earlier > 0 {
        page.hint(0, &format!("`log all` also shows the {earlier} before these."));
    }
    for account in game.accounts().skip(earlier).chain(game.open().map(|open| &open.so_far)) {
        page.gap().append(&story::step(account));
    }
    Ok(if page.is_empty() { Page::of("Nothing has happened yet.") } else { page })
}

fn odds(game: &Game, command: &str) -> Result<Page, InputError> {
    let open = game.open().map(|open| open.so_far.command.as_str());
    let command = Some(command).filter(|command| !command.is_empty()).or(open);
    let command = command
        .ok_or_else(|| InputError::new("the odds of what? Put `odds` before any command"))?;
    let (study, script) = (Study::of(game, NATIVE).loosely(), SourceText::new("prompt", command));
    let findings = study.odds(&script, Exactness::DEFAULT).map(|odds| Findings::of(&odds));
    // If it is neither a command nor a pool, the error is for whichever it looks more like.
    let is_like_a_pool =
        command.starts_with(|c: char| c.is_ascii_digit()) && !game.fight().has_actor(command);
    let as_pool = |error| {
        pool_odds(command, false, NATIVE)
            .map_err(|wrong| if is_like_a_pool { wrong } else { error })
    };
    Ok(show::findings::of(&findings.or_else(as_pool)?))
}

fn bracket(game: &Game, rest: &str) -> Result<Page, InputError> {
    if !rest.is_empty() {
        return Err(InputError::new("`bracket` takes nothing after it"));
    }
    let none = || InputError::new("no tournament has begun; `tournament` begins one");
    let bracket = game.fight().bracket().ok_or_else(none)?;
    let mut page = show::bracket::of(&bracket);
    if bracket.champion().is_none() {
        let trials = Trials::new(TOURNAMENTS, Some(0));
        let chances = Study::of(game, NATIVE).champions(bracket.terms, trials)?;
        page.gap().append(&show::findings::of(&chances));
    }
    Ok(page)
}

fn advise(game: &Game, name: &str) -> Result<Page, InputError> {
    let cards = game.fight().cards();
    let card = if name.is_empty() { next_to_act(game, &cards)? } else { card::find(&cards, name)? };
    Ok(show::advice::of(
        &Study::of(game, NATIVE).advise_ahead(&card.name, Weighing::FULL)?,
        MOST_PLANS,
    ))
}

/// Returns the fighter whose turn is in progress, or else the one who acts next.
fn next_to_act<'a>(game: &Game, cards: &'a [Card]) -> Result<&'a Card, InputError> {
    let acting =
        cards.iter().find(|card| card.acting && !card.out && !card.details.left.is_empty());
    let card = acting.or_else(|| due(cards, &game.fight().ranks()).first().copied());
    card.ok_or_else(|| InputError::new("everyone has acted; `next` begins the next round"))
}

fn lone_roll(_: &Game, pool: &str) -> Result<Page, InputError> {
    Ok(story::lone_roll(&roll_pool(pool, fresh_seed())?))
}
