//! A tap that was refused, with buttons in place of the commands that the refusal advises.

use destrier_engine::InputError;
use destrier_engine::command::{Need, Param, Usage};
use destrier_engine::text::capitalised;
use destrier_session::{SessionError, Tap, USAGES};
use maud::{Markup, html};

use crate::http::{PageError, Request, StatusCode, link};
use crate::open_fight::OpenFight;
use crate::parts::{notice, playing, prose};
use crate::sight::{Role, Sight};

pub fn told(
    open_fight: &OpenFight,
    request: &Request,
    tap: &Tap,
    error: SessionError,
) -> (StatusCode, Markup) {
    let game = &open_fight.game;
    let is_forcible = matches!(error, SessionError::Input(InputError { forcible: true, .. }));
    let (error, commands) = (PageError::from(error), game.commands_of(tap));
    let sight = &Sight::of(open_fight, request.role.clone());
    let who = commands.first().and_then(|command| sight.read(command)?.title.who);
    let remedies = Remedies { sight, who };

    let was_typed = ["line", "answer", "change"].iter().any(|field| request.get(field).is_some());
    let words = match error.rule {
        Some(_) if !was_typed || request.get("line").is_some() => {
            html! { (prose::spoken(&error.message)) }
        }
        // Someone who has mistyped needs to see how it is written.
        _ if request.get("line").is_some() => prose::coded(&capitalised(&error.message)),
        _ if was_typed => prose::error(&error.message),
        _ => html! { (prose::without_advice(&error.message, |text| remedies.is_a_command(text))) },
    };
    let after_the_cause = error.message.split_once("; ").map_or("", |(_, rest)| rest);
    let advised = if error.rule.is_some() { &error.message } else { after_the_cause };
    let mut buttons: Vec<_> =
        prose::ticked(advised).filter_map(|text| remedies.button(text)).collect();
    buttons.dedup_by(|one, other| one.0 == other.0);
    let offers = html! {
        @for button in buttons { (button) }
        @if is_forcible && !commands.is_empty() { button type="button" data-post=(notice::forcing(&commands)) { "Do it anyway" } }
    };
    (error.status, notice::refusal(&words, error.rule, &offers))
}

/// Turns the commands that a refusal has in backticks into buttons.
struct Remedies<'a> {
    sight: &'a Sight<'a>,
    /// The creature whose command was refused. A verb with no name is meant for it.
    who: Option<String>,
}

impl Remedies<'_> {
    fn is_a_command(&self, text: &str) -> bool {
        let mut verbs = self.sight.usages().iter().chain(&USAGES).map(Usage::verb);
        prose::is_for_the_terminal(text)
            || verbs.any(|verb| text.split(' ').any(|word| word == verb))
    }

    /// Returns a button that plays a whole command, or that opens the form of one which needs more.
    fn button(&self, text: &str) -> Option<Markup> {
        let is_gm = self.sight.role == Role::Gm;
        let usage = |verb: &str| {
            let mut usages = self.sight.usages().iter();
            usages.find(|usage| usage.verb() == verb && (is_gm || usage.has_actor()))
        };
        let play = |command: &str, label: &str| {
            html! { button type="button" data-post=(playing([command])) { (label) } }
        };
        let verb = text.split(' ').next()?;
        match text {
            "next" if is_gm => return Some(play(text, "Next round")),
            "undo" if is_gm => return Some(play(text, "Undo")),
            "export" if is_gm => {
                return Some(
                    html! { a.button href="/export.toml" download { "Save everyone for the next fight" } },
                );
            }
            _ => {}
        }
        if let Some(whole) =
            self.sight.read(text).filter(|whole| usage(&whole.title.verb).is_some())
        {
            return Some(play(text, &whole.title.heading));
        }
        // These three have no form: a card's editor, the notice and the panel do their work.
        let usage = usage(verb).filter(|_| !["set", "force", "auto"].contains(&verb))?;
        let who = self.who.as_deref()?;
        let needs_no_more =
            usage.has_actor() && usage.params().all(|param| param.need != Need::Required);
        Some(match self.sight.spelled(verb, [(Param::WHO, who)]) {
            Ok(command) if needs_no_more => play(&command, &usage.title()),
            _ => {
                let form = link("/tool", [("verb", verb), ("who", who)]);
                html! { button type="button" data-get=(form) { (usage.title()) "…" } }
            }
        })
    }
}
