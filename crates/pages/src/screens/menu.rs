//! What the bar has no room for: the other screens, the downloads and the list of commands.

use destrier_session::USAGES;
use maud::{Markup, html};

use super::tools;
use crate::app::App;
use crate::http::{PageResult, Reply, Request};
use crate::log_text;
use crate::open_fight::OpenFight;
use crate::parts::{frame, prose, site};
use crate::sight::{Role, Sight};

pub fn dialog(app: &App, _: &Request) -> PageResult {
    let (place, tools) = app.with(|open_fight| {
        let place = open_fight.game.path().map(|at| app.whereabouts(at));
        Ok((place, tools::of_the_gm(&Sight::of(open_fight, Role::Gm))))
    })?;
    let body = html! {
        div.chips role="group" aria-label="In this fight" { (tools) }
        div.menu {
            a.button href="/wins" { "Who wins?" }
            button type="button" data-get="/auto" { "Who plays each side?" }
            button type="button" data-get=(tools::route("joust")) { "Joust" }
            a.button href="/tournament" { "The tournament" }
            button type="button" data-get="/share" { "Players and seats" }
            a.button href="/rules" { "The rules" }
            button type="button" data-get="/options" { "Options" }
            a.button href="/print" { "Print" }
            button type="button" data-post="/play/line?line=help" { "Commands and keys" }
            (frame::file_button("Import stat blocks"))
            button type="button" data-get="/paste" { "Paste a stat block" }
            a.button href="/story.md" download { "Save the story, for the players" }
            a.button href="/log.md" download { "Save the full log" }
            a.button href="/export.toml" download { "Save everyone for the next fight" }
            a.button href="/fight.jsonl" download { "Save this fight, to continue on another device" }
            button type="button" data-get="/record" { "What the fight did" }
            a.button href="/start" { "Another fight" }
        }
        @if let Some(place) = place { p.small-print { "The fight is saved as you play, in " (place) "." } }
        @if app.is_site() { (site::eviction()) p.small-print { (site::licences()) } }
    };
    Ok(frame::dialog("Menu", &body).into())
}

pub fn help(app: &App) -> PageResult {
    let usages = app.with(|open_fight| Ok(open_fight.game.fight().usages()))?;
    let body = html! {
        p.hint {
            kbd { "/" } " goes to the command line, " kbd { "Esc" } " clears the selection, "
            kbd { "Ctrl Z" } " undoes and " kbd { "Ctrl Shift Z" } " redoes. A name can be shortened to its first few letters."
        }
        dl.usages tabindex="0" {
            @for usage in usages.iter().chain(&USAGES) {
                @for form in usage.spelled(destrier_engine::command::Need::Optional) { dt { code { (form) } } }
                dd { (prose::coded(usage.help)) }
            }
            dt { code { "odds COMMAND" } } dd { "Show the odds of a command without playing it." }
            dt { code { "advise [NAME]" } } dd { "Rank a fighter's possible actions against every foe." }
            dt { code { "rules [NAME]" } } dd { "Read the rules, or one of them." }
        }
    };
    Ok(frame::dialog("Commands", &body).into())
}

pub fn ledger(app: &App, _: &Request) -> PageResult {
    markdown(app, Role::Gm, "log.md", log_text::ledger)
}

pub fn story(app: &App, _: &Request) -> PageResult {
    markdown(app, Role::Onlooker, "story.md", crate::story::markdown)
}

fn markdown(app: &App, role: Role, ending: &str, write: fn(&Sight) -> String) -> PageResult {
    app.with(|open_fight| {
        let sight = Sight::of(open_fight, role);
        Ok(Reply::download(sight.title(), ending, "text/markdown", write(&sight)))
    })
}

pub fn saved_fight(app: &App, _: &Request) -> PageResult {
    app.with(|OpenFight { game, .. }| {
        let text = String::from_utf8_lossy(&game.bytes_with_picture()).into_owned();
        Ok(Reply::download(frame::title(game), "fight.jsonl", "application/jsonl", text))
    })
}

/// Answers a typed `export` with a download, since a page can't write a file by name.
pub fn export_dialog() -> Markup {
    let body = html! {
        p { "This downloads an encounter file with everyone as they are now." }
        div.actions { a.button.primary href="/export.toml" download data-focus { "Save everyone for the next fight" } }
    };
    frame::dialog("Export", &body)
}

pub fn export(app: &App, _: &Request) -> PageResult {
    let text = app.with(|open_fight| Ok(open_fight.game.export()))?;
    Ok(Reply::Download { name: "next-fight.toml".into(), kind: "application/toml", text })
}
