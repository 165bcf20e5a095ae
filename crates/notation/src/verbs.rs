//! The GM's verbs that every ruleset has, and the way between any command and its call.

use destrier_encounter::Catalogue;
use destrier_engine::command::{
    Args, Auto, Call, Command, CommandKind, List, Need, Param, RestLength, Takes, Usage,
};

use destrier_engine::forms::Kind;
use destrier_engine::tournament::Terms;
use destrier_engine::traits;
use destrier_engine::{Initiative, InputError, Joust, Ruleset, limits};

use crate::{add, auto, give, order, reinforce, set, tournament};

const FIGHT: Param = Param::switch("Fight", &["fight"]).need(Need::Required).told("the fight");
pub(crate) const RIDER: Param = Param { blank: "A", ..Param::WHO }.told("between");
pub(crate) const RIVAL: Param = Param::TARGET.told("and");
pub(crate) const PASSES: Param =
    Param::new("Number of passes", "N", Takes::Number(1, limits::PASSES))
        .option(&["passes"])
        .told("with passes:");
pub(crate) const BLUNTED: Param =
    Param::switch("Blunted lances", &["blunted"]).told("with blunted lances");
pub(crate) const SHARP: Param = Param::switch("Sharp lances", &["sharp"]).need(Need::Unlisted);
const LATECOMER: Param = Param::WHO.option(&[""]).told("for");
const SKILL: Param =
    Param::new("Skill", "SKILL", Takes::Name(List::InitiativeSkills)).option(&["with"]);
const SIDE: Param =
    Param::new("Side with that skill", "SIDE", Takes::Name(List::Sides)).option(&["for"]);
const RESTING: Param =
    Param::new("Who rests", "NAME|SIDE", Takes::Name(List::SidesAndCreatures)).option(&[""]);
const OVERNIGHT: Param = Param::switch("Only for a night", &["overnight"]).told("for a night");
const NOTE: Param = Param::new("Note", "TEXT", Takes::Text(None));
const DEFAULT_PASSES: i32 = Terms::USUAL.passes as i32;

const INITIATIVE: Usage = Usage::gm(
    &["initiative"],
    &[&[LATECOMER]],
    "Roll initiative for everyone, or only for a latecomer.",
);

const SHARED: [Usage; 19] = [
    Usage::gm(&["next"], &[&[]], "Begin the next round."),
    INITIATIVE,
    Usage::gm(&["end"], &[&[FIGHT]], "End the fight. After that, anyone may act freely."),
    Usage::gm(
        &["rest"],
        &[&[RESTING, OVERNIGHT]],
        "Let everyone rest and recover, or one side, or one creature: for as long as it takes, or for a night.",
    ),
    Usage::gm(
        &["joust"],
        &[&[RIDER, RIVAL, PASSES, BLUNTED, SHARP]],
        "Run a joust between two riders.",
    ),
    tournament::TOURNAMENT,
    tournament::BOUT,
    set::USAGE,
    add::USAGE,
    reinforce::USAGE,
    give::GIVE,
    give::TAKE,
    order::ORDER,
    order::MORALE,
    auto::OF_A_FIGHTER,
    auto::OF_A_SIDE,
    Usage::gm(&["remove"], &[&[Param::WHO]], "Remove someone from the fight."),
    Usage::gm(&["note"], &[&[NOTE]], "Write a line in the log."),
    Usage::gm(
        &["force"],
        &[&[Param::new("Command", "COMMAND", Takes::Command)]],
        "Do it anyway, although a rule refuses.",
    ),
];

/// Every command that plays on a fight of this ruleset.
pub fn usages<R: Ruleset>() -> Vec<Usage> {
    each_usage::<R>().collect()
}

fn each_usage<R: Ruleset>() -> impl Iterator<Item = Usage> {
    let has_skills = !R::BOOK.initiative_skills.is_empty();
    let shared = SHARED.map(|usage| match usage.words == INITIATIVE.words && has_skills {
        true => Usage { forms: &[&[LATECOMER, SKILL, SIDE]], ..usage },
        false => usage,
    });
    R::VERBS.iter().map(|verb| verb.usage).chain(shared)
}

pub(crate) fn command<R: Ruleset>(
    fight: &R,
    catalogue: &Catalogue,
    Call { forced, usage, args }: &Call,
) -> Result<Command<R>, InputError> {
    let who = || args.creature(Param::WHO);
    let kind = match usage.verb() {
        word if let Some(verb) = R::VERBS.iter().find(|verb| verb.usage.verb() == word) => {
            CommandKind::Act(who()?, (verb.read)(fight, who()?, args)?)
        }
        "next" => CommandKind::Next,
        "initiative" => CommandKind::Initiative(initiative(fight, args)?),
        "auto" if *forced => {
            return Err(InputError::new("`auto` keeps to the rules, and can't be forced"));
        }
        "auto" => CommandKind::Auto(auto::read(fight, args)?),
        "order" => CommandKind::Order(order::read_order(args).into()),
        "morale" => CommandKind::Morale(order::read_morale(fight, args)?),
        "end" => CommandKind::EndFight,
        "rest" => {
            let length = if args.has(OVERNIGHT) { RestLength::Night } else { RestLength::Full };
            CommandKind::Rest(args.text(RESTING).map(String::from), length)
        }
        "joust" => CommandKind::Joust(joust(args)?),
        "tournament" => CommandKind::Tournament(tournament::read_tournament(args)?),
        "bout" => CommandKind::Tournament(tournament::read_bout(fight, args)),
        "set" if let Some(key) = set::option_in(fight, args) => CommandKind::SetOption(
            key,
            key.typed(args.text(set::VALUE).unwrap_or_default())?.into(),
        ),
        "set" => CommandKind::Set(who()?, Box::new(set::read(fight, catalogue, who()?, args)?)),
        "add" => CommandKind::Add(args.clone(), add::read(catalogue, args)?),
        "reinforce" => CommandKind::Add(args.clone(), reinforce::read(fight, args)?),
        "give" => CommandKind::Give(who()?, give::read(args)?),
        "take" => CommandKind::Take(who()?, give::name(args)?),
        "remove" => CommandKind::Remove(who()?),
        _ => CommandKind::Note(args.text(NOTE).unwrap_or_default().to_owned()),
    };
    let find = |name: &str| catalogue.get(Kind::Trait, name).map(|entry| &entry.values);
    let definitions = traits::definitions(kind.traits_named(), find).into_iter().cloned().collect();
    Ok(Command { forced: *forced, kind, definitions })
}

pub(crate) fn call<R: Ruleset>(fight: &R, command: &Command<R>) -> Call {
    let (verb, args) = match &command.kind {
        CommandKind::Act(who, action) => {
            let (verb, args) = fight.spell(*who, action);
            (verb, args.with(Param::WHO, *who))
        }
        CommandKind::Next => ("next", Args::default()),
        CommandKind::Initiative(Initiative { only, skill, side }) => {
            let skill = R::BOOK
                .initiative_skills
                .get(usize::from(*skill))
                .filter(|_| *skill > 0 || side.is_some());
            let args = Args::default().maybe(LATECOMER, *only).maybe(SKILL, skill.copied());
            ("initiative", args.maybe(SIDE, side.map(|side| fight.roster().side_name(side))))
        }
        CommandKind::Give(who, gift) => ("give", give::spell(gift).with(Param::WHO, *who)),
        CommandKind::Take(who, name) => {
            ("take", Args::of(give::TAKEN, &**name).with(Param::WHO, *who))
        }
        CommandKind::Auto(play) => ("auto", auto::spell(fight, *play)),
        CommandKind::Order(given) => ("order", order::spell_order(given)),
        CommandKind::Morale(who) => ("morale", order::spell_morale(fight, *who)),
        CommandKind::EndFight => ("end", Args::default().switched(FIGHT, true)),
        CommandKind::Rest(name, length) => {
            let args = Args::default().maybe(RESTING, name.as_deref());
            ("rest", args.switched(OVERNIGHT, *length == RestLength::Night))
        }
        CommandKind::Joust(Joust { riders: [one, other], passes, blunted }) => {
            let passes = Some(i32::from(*passes)).filter(|passes| *passes != DEFAULT_PASSES);
            let riders = Args::of(RIDER, *one).with(RIVAL, *other);
            ("joust", riders.maybe(PASSES, passes).switched(BLUNTED, *blunted))
        }
        CommandKind::Tournament(step) => tournament::spell(*step),
        CommandKind::SetOption(key, value) => ("set", set::spell_option(key, value)),
        CommandKind::Set(_, edit) => ("set", edit.args.clone()),
        CommandKind::Add(args, _) if reinforce::is_reinforcement(command) => {
            ("reinforce", args.clone())
        }
        CommandKind::Add(args, _) => ("add", args.clone()),
        CommandKind::Remove(who) => ("remove", Args::of(Param::WHO, *who)),
        CommandKind::Note(text) => ("note", Args::of(NOTE, text.as_str())),
    };
    let has_actor = matches!(
        command.kind,
        CommandKind::Act(..) | CommandKind::Auto(Auto { only: Some(_), .. })
    );
    let usages = each_usage::<R>().filter(|usage| usage.verb() == verb);
    let usage = usages.min_by_key(|usage| usage.has_actor() != has_actor).unwrap_or(SHARED[0]);
    Call { forced: command.forced, usage, args }
}

fn initiative<R: Ruleset>(fight: &R, args: &Args) -> Result<Initiative, InputError> {
    let (roster, only) = (fight.roster(), args.creature(LATECOMER).ok());
    let skill = R::BOOK.initiative_skills.iter().position(|skill| Some(*skill) == args.text(SKILL));
    let side = args.text(SIDE).map(|name| roster.find_side(name)).transpose()?;
    match (side, skill, only) {
        (Some(_), None, _) => Err(InputError::new("say which skill that side rolls")),
        (Some(_), _, Some(_)) => Err(InputError::new("name a latecomer or a side, not both")),
        _ => Ok(Initiative { only, skill: skill.unwrap_or(0) as u8, side }),
    }
}

fn joust(args: &Args) -> Result<Joust, InputError> {
    let riders = [args.creature(RIDER)?, args.creature(RIVAL)?];
    if riders[0] == riders[1] {
        return Err(InputError::new("a joust takes two riders"));
    }
    let (passes, blunted) = lances(args)?;
    Ok(Joust { riders, passes, blunted })
}

/// How many passes, and whether the lances are blunted.
pub(crate) fn lances(args: &Args) -> Result<(u8, bool), InputError> {
    if args.has(BLUNTED) && args.has(SHARP) {
        return Err(InputError::new("the lances are either blunted or sharp"));
    }
    Ok((args.number(PASSES).unwrap_or(DEFAULT_PASSES) as u8, args.has(BLUNTED)))
}
