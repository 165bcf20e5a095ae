//! `serve`: the browser table.

use std::io;

use destrier_engine::InputError;
use destrier_referee::Saving;
use destrier_server::{Access, Options, Server};
use destrier_session::SessionError;
use serde_json::json;

use crate::args::{Common, Hosting, Serve};
use crate::show::Page;
use crate::{Outcome, Status, screen};

pub fn serve(Serve { table, hosting }: &Serve, common: &Common) -> Outcome {
    let opened =
        table.fight.as_ref().map(|fight| common.open(fight, table.saving())).transpose()?;
    let game = opened.map(|opened| opened.game);
    let saved = game
        .as_ref()
        .and_then(|game| game.path())
        .map(|path| format!("Every step is saved in {}", path.display()));
    let opening = common.opening(Saving::Always);
    let options = Options { opening, game, typed_dice: common.typed_dice() };
    let access = Access { port: hosting.port, lan: hosting.lan, hosts: hosting.host.clone() };
    let server = Server::bind(access, options).map_err(|cause| trouble(cause, hosting))?;

    // Programs read the first line, so all that is for people goes to standard error.
    let (address, players) = (server.address(), server.players_address());
    if common.json {
        screen::file(&format!("{}\n", json!({ "address": address, "players": players })))?;
    } else {
        screen::file(&format!("{address}\n"))?;
    }
    let mut page =
        Page::of("The table is open at that address. Ctrl-C closes it, and loses nothing.");
    if let Some(saved) = saved {
        page.text(&saved);
    }
    screen::aside(page.text(&format!("The players' view: {players}")));
    if hosting.lan || !hosting.host.is_empty() {
        screen::aside(&format!("{}\n", server.players_qr().trim_end_matches('\n')));
    }
    if !hosting.no_open {
        // Without a browser, the address is there to copy.
        let _ = open::that_detached(address);
    }
    server.run().map_err(|cause| trouble(cause, hosting))?;
    Ok(Status::DONE)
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
