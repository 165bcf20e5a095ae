//! `serve`: the browser table.

use std::io;

use destrier_engine::InputError;
use destrier_referee::Saving;
use destrier_server::{Access, AppOptions, FolderClaim, Network, Server, qr_code};
use destrier_session::SessionError;
use serde_json::json;

use crate::args::{Common, Hosting, ServeArgs};
use crate::show::Page;
use crate::{CliResult, ExitStatus, files, screen};

pub fn serve(args: &ServeArgs, common: &Common) -> CliResult {
    let ServeArgs { table, hosting } = args;
    let mut lock = match FolderClaim::of(&files::home()).map_err(|cause| trouble(cause, hosting))? {
        FolderClaim::Granted(lock) => lock,
        FolderClaim::Refused(network) => return go_to_the_open_table(&network, args, common),
    };
    let opened =
        table.fight.as_ref().map(|fight| common.open(fight, table.saving())).transpose()?;
    let game = opened.map(|opened| opened.game);
    let saved = game
        .as_ref()
        .and_then(|game| game.path())
        .map(|path| format!("The fight is saved as you go in {}", path.display()));
    let opening = common.opening(Saving::Always);
    let options = AppOptions { opening, game, typed_dice: common.typed_dice() };
    let access = Access { port: hosting.port, lan: hosting.lan, hosts: hosting.host.clone() };
    let server = Server::bind(access, options).map_err(|cause| trouble(cause, hosting))?;
    lock.publish(server.network());

    let mut news =
        Page::of("destrier is running at that address. Ctrl-C stops it, and nothing is lost.");
    if let Some(saved) = saved {
        news.text(&saved);
    }
    show_links(server.network(), news, hosting, common)?;
    server.run().map_err(|cause| trouble(cause, hosting))?;
    Ok(ExitStatus::DONE)
}

/// Opens the table that is already running on the data folder, unless the arguments ask for a
/// different one.
fn go_to_the_open_table(network: &Network, args: &ServeArgs, common: &Common) -> CliResult {
    let ServeArgs { table, hosting } = args;
    let is_elsewhere = |port| port != 0 && !network.here().ends_with(&format!(":{port}"));
    if table.fight.is_some()
        || hosting.port.is_some_and(is_elsewhere)
        || hosting.lan
        || !hosting.host.is_empty()
        || common.seed.is_some()
        || common.typed_dice()
    {
        return Err(InputError::new(format!(
            "destrier is already running with this data folder. Stop it first, or use it at: {}",
            network.gm_link(network.here())
        ))
        .into());
    }
    show_links(
        network,
        Page::of("destrier was already running at that address."),
        hosting,
        common,
    )?;
    Ok(ExitStatus::DONE)
}

/// Prints a table's links, and opens the GM's in a browser.
fn show_links(
    network: &Network,
    mut news: Page,
    hosting: &Hosting,
    common: &Common,
) -> Result<(), SessionError> {
    let address = network.gm_link(network.here());
    let players = network.players_link(network.origin(None));
    // Programs read the first line, so all that is for people goes to standard error.
    if common.json {
        screen::file(&format!("{}\n", json!({ "address": address, "players": players })))?;
    } else {
        screen::file(&format!("{address}\n"))?;
    }
    screen::aside(news.text(&format!("The players' view: {players}")));
    if !network.afar().is_empty() {
        screen::aside(&format!("{}\n", qr_code(&players).trim_end_matches('\n')));
    }
    if !hosting.no_open {
        // Without a browser, the address is there to copy.
        let _ = open::that_detached(address);
    }
    Ok(())
}

fn trouble(cause: io::Error, hosting: &Hosting) -> SessionError {
    match (hosting.port, cause.kind()) {
        (Some(port), io::ErrorKind::AddrInUse) => {
            InputError::new(format!("port {port} is in use; pick another, or leave --port out"))
                .into()
        }
        _ => SessionError::Disk { doing: "serve", path: "the browser table".into(), cause },
    }
}
