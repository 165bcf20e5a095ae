//! Having the computer play a turn, or a side.

use std::collections::BTreeMap;

use destrier_engine::TacticsKind;
use destrier_engine::command::{Args, Call, Param};
use destrier_engine::report::Stakes;
use destrier_engine::text::fold;
use destrier_engine::view::Card;
use destrier_notation::auto;
use destrier_session::{AutoProgress, Tap, UnaskedRolls};
use maud::{Markup, html};

use super::fight::FightScreen;
use super::panel::Tapped;
use super::play;
use crate::app::App;
use crate::http::{PageResult, Reply, Request, link};
use crate::open_fight::OpenFight;
use crate::parts::cast::{Cast, CastMember};
use crate::parts::unit::UnitView;
use crate::parts::{frame, playing};
use crate::sight::{Role, Sight};

/// The choice in "Who plays each side?" where the GM plays the side and the computer rolls its
/// dice.
const ROLLED: &str = "rolled";

pub fn dialog(app: &App, _: &Request) -> PageResult {
    let body = app.with(|open_fight| {
        let rolls = open_fight.unasked_rolls();
        let has_harm_rolls = open_fight.game.fight().book().topics.iter().any(|topic| topic.stakes == Stakes::Harm);
        Ok(html! {
            p.hint { "The computer takes the turns and makes the choices for any side that you give it. Give it every side to watch the whole fight." }
            form.tool action="/auto" method="post" {
                div.controls { @for (number, side) in Cast::of(&open_fight.game).live_sides() {
                    @let now = open_fight.tactics_of(side);
                    div.control.wide {
                        label for={ "pilot-" (number) } { (side) }
                        select id={ "pilot-" (number) } name={ "side." (side) } {
                            option value="none" { "You and the players" }
                            option value=(ROLLED) selected[rolls.sides.contains(&fold(side))] { "You and the players, and the computer rolls your dice" }
                            @for kind in TacticsKind::ALL {
                                option value=(kind.word()) selected[now == Some(kind)] { "The computer, " (kind.title()) }
                            }
                        }
                    }
                } }
                @if has_harm_rolls {
                    label.switch { input type="checkbox" name="harm" checked[rolls.harm]; "Roll all damage and soak without asking" }
                }
                div.actions { button.primary { "Play on" } }
            }
        })
    })?;
    Ok(frame::dialog("Who plays each side?", &body).into())
}

pub fn submit(app: &App, request: &Request) -> PageResult {
    let sides = || request.under("side.").map(|(side, who)| (fold(side), who));
    let piloted: BTreeMap<_, _> =
        sides().filter_map(|(side, who)| Some((side, TacticsKind::named(who)?))).collect();
    let rolled = sides().filter(|(_, who)| *who == ROLLED).map(|(side, _)| side).collect();
    let rolls = UnaskedRolls { sides: rolled, harm: request.get("harm").is_some() };
    let mut saved = Ok(());
    let reply: Reply = play::perform(app, request, |open_fight| {
        saved = open_fight.leave_to_the_computer(piloted, rolls);
        app.announce();
        Ok(Tap::Commands(Vec::new()))
    })?;
    Ok(saved.map(|()| reply)?)
}

/// After a seat has played, takes any turns that are now the computer's. The GM's tab does this
/// itself, at a pace that can be paused, but a phone may be asleep by then.
pub fn go_on(app: &App, role: &Role) {
    let mut was_paused = false;
    let mut step = |open_fight: &mut OpenFight| {
        let tap = match open_fight.game.paused_auto() {
            Some(_) => Tap::ResumeAuto,
            // Someone has stopped it during the pause.
            None if was_paused || open_fight.game.open().is_some() => return None,
            None => {
                let turn = ComputerTurn::of(&Sight::of(open_fight, Role::Gm))?;
                let command =
                    Some(turn.command).filter(|command| turn.is_its_turn && command != "next");
                Tap::Commands(vec![command?])
            }
        };
        // An error is dropped here. The GM still has the button for this turn, which shows the
        // error.
        open_fight.tap(&Role::Gm, &tap, app.typed_dice).ok()?;
        app.announce();
        was_paused = open_fight.game.paused_auto().is_some();
        Some(())
    };
    while *role != Role::Gm && app.open_fight().as_mut().and_then(&mut step).is_some() {}
}

/// Plays a little more of a long `auto`. The GM's page asks for this again until it is over.
pub fn resume(app: &App, request: &Request) -> PageResult {
    play::perform(app, request, |_| Ok(Tap::ResumeAuto))
}

/// Stops a long `auto`. The page's revision isn't checked, since the `auto` keeps changing the
/// fight.
pub fn stop(app: &App, request: &Request) -> PageResult {
    let screen = app.with(|open_fight| {
        open_fight.game.stop_auto();
        app.announce();
        Ok(FightScreen::of(app, open_fight, Tapped::of(request)))
    })?;
    Ok(screen.render().into())
}

/// Shows how far a long `auto` has got, with a button that stops it.
pub fn progress(sight: &Sight) -> Option<Markup> {
    let AutoProgress { name, played, total } = sight.for_the_gm()?.game.paused_auto()?;
    Some(html! {
        div.asking role="status" { h2 { "Playing " (name) } p.hint { (played) " of " (total) " have acted." } }
        progress value=(played) max=(total) aria-label="Turns played" {}
        div.chips {
            button.primary type="button" data-post="/auto/stop" { "Stop" }
            button.quiet type="button" data-resumes data-post="/auto/resume" { "Continue" }
        }
    })
}

/// What the computer would do next for the sides that it plays.
pub struct ComputerTurn {
    label: String,
    command: String,
    /// Whether nobody else has anything to do first.
    is_its_turn: bool,
}

impl ComputerTurn {
    pub fn of(sight: &Sight) -> Option<Self> {
        let open_fight = sight.for_the_gm().filter(|_| {
            sight.ending().is_none() && sight.victors().is_none() && sight.bracket().is_none()
        })?;
        let tactics = |member: &CastMember| open_fight.tactics_of(member.card.side.as_ref()?);
        let up = || sight.cast.fighters().filter(|member| member.card.is_up());
        up().find_map(tactics)?;
        if sight.turn.due.is_empty() {
            let label = format!("Begin round {}", sight.round() + 1);
            let is_its_turn = up().all(|member| tactics(member).is_some());
            return Some(Self { label, command: "next".to_owned(), is_its_turn });
        }
        let (first, kind) = due(sight).find_map(|member| Some((member, tactics(member)?)))?;
        let is_its_turn =
            due(sight).all(|member| tactics(member).is_some()) && sight.turn.unfinished.is_none();
        let side = first.card.side.as_deref()?;
        Some(Self {
            label: format!("Auto-play {side}"),
            command: command(open_fight, (auto::SIDE, side), kind),
            is_its_turn,
        })
    }

    /// Draws the button for this turn. With `goes_on` the script presses it after a pause, unless
    /// something has just been undone.
    pub fn buttons(&self, open_fight: &OpenFight, goes_on: bool) -> Markup {
        let goes_on = goes_on && self.is_its_turn && open_fight.game.to_redo().is_none();
        html! {
            button.primary.grow type="button" data-focus data-goes-on[goes_on] data-post=(playing([&self.command])) { (self.label) }
            @if goes_on { button.quiet type="button" data-get=(link("/panel", [("who", "")])) { "Pause" } }
        }
    }
}

fn due<'a>(sight: &'a Sight) -> impl Iterator<Item = &'a CastMember> {
    sight.turn.due.iter().filter_map(|name| sight.cast.get(name))
}

fn command(open_fight: &OpenFight, whom: (Param, &str), tactics: TacticsKind) -> String {
    let usage = if whom.0.names_a_creature() { auto::OF_A_FIGHTER } else { auto::OF_A_SIDE };
    let args = Args::of(whom.0, whom.1).with(auto::TACTICS, tactics.word());
    open_fight.game.fight().print(&Call { forced: false, usage, args })
}

/// Returns the command that plays the members of `unit` who act next.
pub fn of_a_unit(open_fight: &OpenFight, unit: &UnitView) -> String {
    let tactics = unit.front().card.side.as_ref().and_then(|side| open_fight.tactics_of(side));
    command(open_fight, (auto::SIDE, unit.name), tactics.unwrap_or_default())
}

/// Draws an auto-play button for each side that has someone who may act next.
pub fn for_sides(sight: &Sight) -> Markup {
    let Some(open_fight) = sight.for_the_gm() else { return Markup::default() };
    let is_due = |(number, _): &(usize, _)| due(sight).any(|member| member.side == Some(*number));
    html! {
        div.chips {
            @for (_, side) in sight.cast.live_sides().filter(is_due) {
                @let tactics = open_fight.tactics_of(side).unwrap_or_default();
                button type="button" data-post=(playing([command(open_fight, (auto::SIDE, side), tactics)])) { "Auto-play " (side) }
            }
            button.quiet type="button" data-get="/auto" { "Who plays each side?" }
        }
    }
}

pub fn for_a_fighter(open_fight: &OpenFight, card: &Card) -> Markup {
    let tactics = card.side.as_ref().and_then(|side| open_fight.tactics_of(side));
    html! {
        button type="button" data-post=(playing([command(open_fight, (Param::WHO, &card.name), tactics.unwrap_or_default())])) { "Auto-play" }
        button type="button" data-get=(link("/creature", [("name", &*card.name), ("key", "order")])) {
            "Orders" @if !card.orders.is_empty() { ": " (card.orders.join(", ")) }
        }
    }
}
