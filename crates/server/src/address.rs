//! Where the table can be reached.

use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use destrier_pages::{Network, UiStore};
use destrier_referee::Home;

use crate::HostName;

/// The port is always the same, so that a bookmark finds the table again after a restart.
const DEFAULT_PORT: u16 = 7415;

/// The ways in to the table.
#[derive(Debug, Default)]
pub struct Access {
    /// The port to listen on. With `None` the table takes the default, or any free port if that is
    /// taken.
    pub port: Option<u16>,
    /// Whether other machines may connect.
    pub lan: bool,
    pub hosts: Vec<HostName>,
}

impl Access {
    pub(crate) fn listen(&self) -> io::Result<TcpListener> {
        let ip = if self.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let bind = |port| {
            // Windows and macOS would let one table have a port on loopback, and another on all.
            let here = (Ipv4Addr::LOCALHOST, port).into();
            let is_taken = || TcpStream::connect_timeout(&here, Duration::from_millis(50)).is_ok();
            if cfg!(not(target_os = "linux")) && port != 0 && is_taken() {
                return Err(io::ErrorKind::AddrInUse.into());
            }
            TcpListener::bind((ip, port))
        };
        self.port.map_or_else(|| bind(DEFAULT_PORT).or_else(|_| bind(0)), bind)
    }

    pub(crate) fn network(&self, port: u16, home: &Home) -> io::Result<Network> {
        let at = |ip| format!("http://{ip}:{port}");
        let named = self.hosts.iter().map(|host| host.origin(self.lan.then_some(port)));
        let near = self.lan.then(network_addresses).into_iter().flatten().map(at);
        network(at(Ipv4Addr::LOCALHOST), named.chain(near).collect(), home)
    }

    /// Tells whether `host`, from a `Host` header, means this table. A stranger's site could have
    /// pointed any other name here.
    pub(crate) fn answers_to(&self, host: &str) -> bool {
        let port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = port.map_or(host, |(name, _)| name);
        let is_ours = |ip: IpAddr| interfaces().iter().any(|interface| interface.ip() == ip);
        self.hosts.iter().any(|host| host.name.eq_ignore_ascii_case(name))
            || match name.trim_matches(['[', ']']).parse::<IpAddr>() {
                Ok(ip) => ip.is_loopback() || (self.lan && is_ours(ip)),
                Err(_) => name.eq_ignore_ascii_case("localhost"),
            }
    }
}

pub fn network(here: String, afar: Vec<String>, home: &Home) -> io::Result<Network> {
    Network::new(here, afar, &UiStore(home.clone()), entropy)
}

fn entropy() -> io::Result<u128> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(u128::from_le_bytes(bytes))
}

fn interfaces() -> Vec<if_addrs::Interface> {
    if_addrs::get_if_addrs().unwrap_or_default()
}

/// Returns this machine's addresses. Those likeliest on a home network come before a VPN's or a
/// container's.
fn network_addresses() -> Vec<Ipv4Addr> {
    let candidates = interfaces().into_iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => {
            let range = [192, 10, 172].iter().position(|first| ip.octets()[0] == *first);
            // On a virtual adapter, this machine is usually the network's first address.
            let is_gateway = ip.octets()[3] == 1;
            let is_down = !interface.is_oper_up();
            Some(((is_down, interface.is_p2p(), !ip.is_private(), is_gateway, range), ip))
        }
        _ => None,
    });
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort();
    candidates.into_iter().map(|(_, ip)| ip).collect()
}
