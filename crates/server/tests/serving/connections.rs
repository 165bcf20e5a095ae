use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use crate::client::Table;
use crate::marta;

#[test]
fn a_simulation_holds_up_no_play_and_ends_when_its_asker_leaves() {
    let table = Table::with(crate::example("pike-block"));
    let long = table.open("POST /wins?trials=2000000", &[&table.bearer()], b"");
    assert_eq!(table.play("next")["round"], 2);
    drop(long);
    assert!(table.tap("/wins", &[("trials", "20")]).body.contains("20 simulated fights"));
}

#[test]
fn slow_odds_come_after_the_tap_and_end_when_their_asker_leaves() {
    let table = Table::with(include_str!("../../benches/howdah.toml"));
    let panel = table.get("/panel?who=Champion&target=War+Elephant").body;
    assert!(panel.contains("Working out the odds") && panel.contains("data-post=\"/play?"));
    let rest = panel.split("data-rest=\"").nth(1).unwrap().split('"').next().unwrap();
    // If they ran to the end, these would keep the next request waiting for many minutes.
    for _ in 0..100 {
        drop(table.open(&format!("GET {}", rest.replace("&amp;", "&")), &[&table.bearer()], b""));
    }
    let plans = table.get("/plans?who=Crew+1&target=Grenadier").body;
    assert!(plans.contains("to hit") && !plans.contains("data-rest"), "{plans}");
}

/// The stamps that a page with this token is sent, until its stream ends.
fn stamps(table: &Table, token: &str) -> impl Iterator<Item = u32> + use<> {
    let stream = table.open(&format!("GET /players/events?token={token}"), &[], b"");
    let lines = BufReader::new(stream).lines();
    lines.filter_map(|line| Some(line.unwrap().strip_prefix("data: ")?.parse().unwrap()))
}

#[test]
fn nobody_is_crowded_out_by_the_streams_of_others() {
    let table = marta();
    let [ann, bob] = [("Ann", "Marta"), ("Bob", "Spearman")].map(|(name, of)| table.seat(name, of));
    let open = |token: &str| {
        let mut stream = stamps(&table, token);
        assert!(stream.next().is_some());
        stream
    };
    let mut early = [&table.token, &ann].map(|token| open(token));
    let mut crowd: Vec<_> =
        (0..250).flat_map(|_| [open(&table.players_token), open(&bob)]).collect();
    let mut late = [&table.token, &ann].map(|token| open(token));
    table.play("next");
    assert!(early.iter_mut().chain(&mut late).all(|stream| stream.next().is_some()));
    assert!(crowd.last_mut().unwrap().next().is_some());
    assert_eq!(crowd[0].next(), None);
}

#[test]
fn a_link_that_is_taken_back_hears_nothing_more() {
    let table = marta();
    let seat = table.seat("Ann", "Marta");
    for (token, route) in [(&table.players_token, "/share/renew"), (&seat, "/seats/remove?id=1")] {
        let mut stream = stamps(&table, token);
        assert!(stream.next().is_some());
        assert_eq!(table.post(route, "").status, 200);
        assert_eq!(stream.next(), None);
        assert_eq!(table.send(&format!("GET /players/events?token={token}"), &[], b"").status, 401);
    }
}

/// A crowded table closes connections that have been idle for five seconds, so once it has done
/// that, the one to the quiet table has been idle for longer.
#[test]
fn an_idle_connection_stays_open_unless_its_place_is_needed() {
    let (quiet, crowded) = (marta(), marta());
    let ask = |stream: &mut TcpStream| {
        write!(stream, "HEAD /assets/icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        let lines = BufReader::new(stream).lines().map(Result::unwrap);
        lines.take_while(|line| !line.is_empty()).collect::<String>()
    };
    let mut idle = TcpStream::connect(&quiet.host).unwrap();
    assert!(ask(&mut idle).contains("200 OK"));
    let mut following = stamps(&crowded, &crowded.token);
    following.next().unwrap();
    let mut crowd: Vec<_> = (0..210).map(|_| TcpStream::connect(&crowded.host).unwrap()).collect();

    crowded.play("next");
    assert_eq!(crowd[0].read(&mut [0]).unwrap(), 0);
    assert!(following.next().is_some());
    assert!(ask(&mut idle).contains("200 OK"));
}

#[test]
fn the_event_stream_tells_of_each_change_and_nothing_else() {
    let table = marta();
    let mut stamps = stamps(&table, &table.players_token);
    let first = stamps.next().unwrap();
    table.play("next");
    let second = stamps.next().unwrap();
    assert_ne!(first, second);
    assert!(table.get("/players").body.contains(&format!("data-stamp=\"{second}\"")));
}
