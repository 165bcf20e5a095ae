//! Starting the browser table. Its own crate tests what it serves.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::Value;

use crate::desk::{Desk, HIT};

/// The host and the token of the GM's address.
fn parts_of(address: &str) -> (&str, &str) {
    address.strip_prefix("http://").unwrap().split_once("/?token=").unwrap()
}

#[test]
fn a_second_table_on_one_data_folder_leads_to_the_first() {
    let desk = Desk::new();
    let mut first = desk.start("--port 0 --no-open --json");
    let links: Value = serde_json::from_str(&first.line_with("")).unwrap();
    let address = links["address"].as_str().unwrap();
    assert_eq!(desk.run("--no-open --json").exits(0).json(), links);
    desk.run("serve --port 0 --no-open")
        .exits(0)
        .prints(&[address])
        .complains(&["already running"]);

    for unlike in
        ["ford.toml --save f.jsonl", "--lan", "--host t.example", "--dice typed", "--port 1"]
    {
        desk.run(&format!("serve {unlike} --no-open"))
            .exits(2)
            .complains(&["already running", address]);
    }
    assert!(!desk.path("f.jsonl").exists());

    drop(first);
    let next = desk.start("serve ford.toml --port 0 --no-open").line_with("");
    assert_eq!(parts_of(&next).1, parts_of(address).1);
}

#[test]
fn the_first_line_is_the_address_where_the_fight_is_served() {
    let desk = Desk::new();
    desk.feed("run ford.toml --script - --save f.jsonl", HIT).exits(0);
    let mut server = desk.start("serve f.jsonl --port 0 --no-open");
    let address = server.line_with("");
    let (host, token) = parts_of(&address);

    let (mut stream, mut reply) = (TcpStream::connect(host).unwrap(), String::new());
    write!(stream, "GET /api/fight?token={token} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    let report: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    assert_eq!(report["state"]["Osric"]["wounds"], 4);
    desk.run("play f.jsonl").exits(2).complains(&["another program"]);
}

#[cfg(target_os = "linux")]
#[test]
fn it_outlasts_clients_that_dawdle_or_crowd_it_on_a_small_machine() {
    let desk = Desk::new();
    let mut shell = desk.program("sh");
    let limited =
        r#"ulimit -n 256 && ulimit -v 1000000 && exec "$0" serve marta --port 0 --no-open"#;
    shell.args(["-c", limited, crate::desk::PROGRAM]);
    let mut server = Desk::watch(shell);
    let address = server.line_with("");
    let (host, token) = parts_of(&address);
    let send = |request: &str| {
        let mut stream = TcpStream::connect(host).unwrap();
        stream.set_read_timeout(Some(crate::desk::PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).map(|()| stream).unwrap()
    };

    let _dawdlers: Vec<_> = (0..300).map(|_| send("GET / HTTP/1.1\r\nHo")).collect();
    let request = format!("GET /panel?who=Marta&token={token} HTTP/1.0\r\nHost: {host}\r\n\r\n");
    let crowd: Vec<_> = (0..50).map(|_| send(&request)).collect();
    for mut stream in crowd {
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.contains(" 200 OK"), "{reply}");
    }
}

#[test]
fn it_is_what_runs_without_a_subcommand() {
    let line = Desk::new().start("--port 0 --no-open --json").line_with("");
    let addresses: Value = serde_json::from_str(&line).unwrap();
    assert!(addresses["address"].as_str().unwrap().starts_with("http://"));
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let said = Desk::new().run(&format!("serve --port {port} --no-open")).exits(2);
    said.complains(&[&format!("port {port} is in use")]);
}
