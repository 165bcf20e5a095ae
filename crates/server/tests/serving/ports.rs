use std::io::{self, ErrorKind};

use destrier_referee::{Home, Opening, Saving};
use destrier_server::{Access, AppOptions, Server};

fn bind(port: u16, lan: bool) -> io::Result<Server> {
    let opening = Opening { home: Home::default(), saving: Saving::Always, seed: None };
    let options = AppOptions { opening, game: None, typed_dice: false };
    Server::bind(Access { port: Some(port), lan, hosts: Vec::new() }, options)
}

fn port(server: &Server) -> u16 {
    server.network().here().rsplit(':').next().unwrap().parse().unwrap()
}

/// Left to themselves, Windows and macOS would allow one on loopback and one on the network.
#[test]
fn two_tables_never_share_a_port() {
    for (first_lan, second_lan) in [(false, false), (false, true), (true, false), (true, true)] {
        let first = bind(0, first_lan).unwrap();
        let refusal = bind(port(&first), second_lan).err().unwrap();
        assert_eq!(refusal.kind(), ErrorKind::AddrInUse, "{first_lan}, then {second_lan}");
        // Wine refuses as Linux does, which would hide the loss of our own check.
        assert_eq!(refusal.raw_os_error().is_some(), cfg!(target_os = "linux"));
    }
}
