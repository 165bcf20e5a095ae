//! A form for any command, drawn from its usage, so that nothing has to be typed.

mod filler;
mod shortcuts;

use destrier_engine::InputError;
use destrier_engine::command::{Arg, Args, Call, Move, Need, Param, Takes, Usage};
use destrier_engine::fleeing::FLED;
use destrier_engine::text::excerpt;
use destrier_notation::set;
use destrier_referee::Game;
use destrier_session::Tap;
use maud::{Markup, html};

use self::filler::FormFields;
use super::play;
use crate::app::App;
use crate::http::{PageResult, Request, link};
use crate::parts::cast::CastMember;
use crate::parts::figure;
use crate::parts::{frame, playing, prose};
use crate::sight::Sight;

/// The verbs that have a place of their own on the screen.
const ELSEWHERE: [&str; 7] = ["next", "set", "force", "joust", "auto", "tournament", "bout"];

pub fn route(verb: &str) -> String {
    link("/tool", [("verb", verb)])
}

/// All of the GM's commands, for the menu.
pub fn of_the_gm(sight: &Sight) -> Markup {
    let is_listed = |usage: &&Usage| !usage.has_actor() && !ELSEWHERE.contains(&usage.verb());
    html! {
        @for usage in sight.usages().iter().filter(is_listed) {
            @if usage.params().all(|param| param.need == Need::Required && matches!(param.takes, Takes::Nothing)) {
                button type="button" title=(prose::about(usage.help)) data-post=(playing(usage.spelled(Need::Required))) { (usage.title()) }
            } @else {
                (opener(usage))
            }
        }
    }
}

/// What the GM most often does to one creature.
pub fn on_a_card(sight: &Sight, member: &CastMember) -> Markup {
    let name = member.name();
    let (value, label, title) = match member.card.hidden {
        true => ("no", "Reveal", "Show this creature to all the players"),
        false => {
            ("yes", "Hide", "Hide this creature from its foes until it attacks, moves or is harmed")
        }
    };
    let hiding =
        sight.spelled("set", [(Param::WHO, name), (set::KEY, "hidden"), (set::VALUE, value)]);
    let is_listed = |usage: &&Usage| ["damage", "heal", "give"].contains(&usage.verb());
    let bring_back =
        sight.spelled("set", [(Param::WHO, name), (set::KEY, FLED), (set::VALUE, "no")]);
    html! {
        @if sight.for_the_gm().is_some() && member.card.fled {
            div.chips.tools { @if let Ok(command) = bring_back {
                button type="button" data-post=(playing([command])) { "Bring back" span.unseen { " " (name) } }
            } }
        } @else if sight.for_the_gm().is_some() {
            div.chips.tools {
                @for usage in sight.usages().iter().filter(is_listed) {
                    @let form = link("/tool", [("verb", usage.verb()), (Param::WHO.label, name)]);
                    button type="button" data-get=(form) { (usage.title()) span.unseen { " " (name) } }
                }
                @if let Ok(command) = hiding {
                    button type="button" title=(title) data-post=(playing([command])) { (label) span.unseen { " " (name) } }
                }
            }
        }
    }
}

/// Draws a button for each ruling that the GM can make on `member` or on its rider.
pub fn calls(sight: &Sight, member: &CastMember) -> Markup {
    let rider = sight.cast.actor(member.name()).filter(|rider| rider.card.on.is_some());
    let Some(rider) = rider.filter(|_| sight.for_the_gm().is_some()) else {
        return Markup::default();
    };
    let calls = sight.usages().iter().filter_map(|usage| Some((usage, usage.call?)));
    html! {
        div.calls role="group" aria-label={ "Your rulings on " (rider.name()) } {
            span.label aria-hidden="true" { (rider.name()) ":" }
            @for (usage, label) in calls {
                @if let Ok(command) = sight.spelled(usage.verb(), [(Param::WHO, rider.name())]) {
                    button type="button" data-post=(playing([command])) { (label) }
                }
            }
        }
    }
}

/// Draws a button for each of a creature's verbs or, with `has_target`, for those that take a
/// target.
pub fn of_a_creature(sight: &Sight, has_target: bool) -> Markup {
    let takes_target = |usage: &Usage| usage.params().any(Param::names_a_creature);
    let usages = sight.usages();
    html! {
        @for usage in usages.iter().filter(|usage| usage.has_actor() && !ELSEWHERE.contains(&usage.verb()) && (!has_target || takes_target(usage))) { (opener(usage)) }
    }
}

fn opener(usage: &Usage) -> Markup {
    html! { button type="button" title=(prose::about(usage.help)) data-get=(route(usage.verb())) { (usage.title()) } }
}

fn usage(game: &Game, verb: &str) -> Result<Usage, InputError> {
    let usage = game.fight().usages().into_iter().find(|usage| usage.verb() == verb);
    usage.ok_or_else(|| InputError::new(format!("there is no command {}", excerpt(verb))))
}

/// Returns a form's parameters, starting with who acts.
fn params(usage: &Usage, form: &'static [Param]) -> impl Iterator<Item = &'static Param> + use<> {
    usage.has_actor().then_some(&Param::WHO).into_iter().chain(form)
}

fn aims_at_someone(form: &[Param]) -> bool {
    form.iter().any(|param| param.label == Param::TARGET.label)
}

/// Names the field that holds the kind of a change, such as dice or difficulty.
fn kind_field(param: &Param) -> String {
    format!("{} in", param.label)
}

pub fn sheet(app: &App, request: &Request) -> PageResult {
    app.with(|open_fight| {
        let (game, verb) = (&open_fight.game, request.need("verb")?);
        let usage = &usage(game, verb)?;
        let sight = &Sight::of(open_fight, request.role.clone());
        if sight.for_the_gm().is_none() && (!usage.has_actor() || ELSEWHERE.contains(&verb)) {
            return Err(InputError::only_for_the_gm().into());
        }
        let fields = FormFields { sight, cast: &sight.cast, request, usage };
        // A tap on the map has already said which form is meant.
        let fits = |(_, form): &(usize, &&[Param])| {
            form.iter().any(|param| param.label == Move::TO.label) || request.get(Move::TO.label).is_none()
        };
        let body = html! {
            @if verb == "joust" { (jousters()) }
            p.hint { (prose::about(usage.help)) }
            @for (number, form) in usage.forms.iter().enumerate().filter(fits) { (fields.form(form, number)) }
            div #findings aria-live="polite" {}
        };
        Ok(frame::dialog(&usage.title(), &body).into())
    })
}

pub fn submit(app: &App, request: &Request) -> PageResult {
    play::perform(app, request, |open_fight| {
        let game = &open_fight.game;
        Ok(Tap::Form(shortcuts::expanded(game, submitted(game, request)?)?))
    })
}

/// The command that a submitted form stands for.
pub fn submitted(game: &Game, request: &Request) -> Result<Call, InputError> {
    let usage = usage(game, request.need("verb")?)?;
    let form = request.need("form")?.parse().ok().and_then(|form: usize| usage.forms.get(form));
    let mut args = Args::default();
    for param in params(&usage, form.copied().unwrap_or_default()) {
        let arg = match (param.takes, request.get(param.label)) {
            (Takes::Nothing, given) if given.is_some() || param.need == Need::Required => {
                Arg::Given
            }
            (_, None) if param.need == Need::Required => {
                return Err(InputError::new(format!("fill in the field \"{}\"", param.label)));
            }
            (_, None) | (Takes::Changes(_), Some("0")) => continue,
            (Takes::Changes(_), Some(amount)) => {
                let sign = if amount.starts_with(['+', '-']) { "" } else { "+" };
                Arg::Text(format!("{sign}{amount} {}", request.need(&kind_field(param))?))
            }
            (_, Some(text)) => text.into(),
        };
        args.set(*param, arg);
    }
    Ok(Call { forced: false, usage, args })
}

/// The command of `verb` with these values.
pub fn call<'a>(
    game: &Game,
    verb: &str,
    values: impl IntoIterator<Item = (Param, &'a str)>,
) -> Result<Call, InputError> {
    let args =
        values.into_iter().fold(Args::default(), |args, (param, text)| args.with(param, text));
    Ok(Call { forced: false, usage: usage(game, verb)?, args })
}

/// Returns the text of the command that [`call`] gives, for a button to carry.
pub fn spelled<'a>(
    game: &Game,
    verb: &str,
    values: impl IntoIterator<Item = (Param, &'a str)>,
) -> Result<String, InputError> {
    Ok(game.fight().print(&call(game, verb, values)?))
}

/// Draws two riders about to meet, for the joust's form.
fn jousters() -> Markup {
    let lancer = figure::lancer();
    html! { div.lists { div.piece.side-0 { (lancer) } div.piece.side-1.left { (lancer) } } }
}
