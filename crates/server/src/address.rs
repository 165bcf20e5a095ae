//! Where the table can be reached, and the token that makes a visitor the GM.

use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use destrier_pages::{Network, UiStore};
use destrier_referee::Home;

use crate::HostName;

/// Always the same, so that a tab left open finds the table again after a restart.
const USUAL_PORT: u16 = 7415;
const TOKEN_DIGITS: usize = 32;

/// The ways in. With `lan` or a host, the GM's routes need a token.
#[derive(Debug, Default)]
pub struct Access {
    /// Without one: the usual one, or any free one if that is taken.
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
        self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
    }
}

pub struct Addresses {
    pub port: u16,
    pub network: Network,
    /// The GM's, on this machine.
    pub gm: String,
    pub players: String,
    access: Access,
}

impl Addresses {
    pub fn new(port: u16, access: Access, home: &Home) -> io::Result<Self> {
        let is_shared = access.lan || !access.hosts.is_empty();
        let gm_token = is_shared.then(|| gm_token(home)).transpose()?;
        let at = |ip| format!("http://{ip}:{port}");
        let named = access.hosts.iter().map(|host| host.origin(access.lan.then_some(port)));
        let near = access.lan.then(network_addresses).into_iter().flatten().map(at);
        let mut origins: Vec<_> = named.chain(near).collect();
        let here = at(Ipv4Addr::LOCALHOST);
        origins.extend(origins.is_empty().then(|| here.clone()));
        let query = gm_token.as_ref().map(|token| format!("?token={token}")).unwrap_or_default();
        Ok(Self {
            port,
            gm: format!("{here}/{query}"),
            players: format!("{}/players", origins[0]),
            network: Network { origins, gm_token, fresh_token },
            access,
        })
    }

    /// Whether `host`, from a `Host` header, means this table. Any other name could have been
    /// pointed here by a stranger's site.
    pub fn answers_to(&self, host: &str) -> bool {
        let port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = port.map_or(host, |(name, _)| name);
        let is_ours = |ip: IpAddr| interfaces().iter().any(|interface| interface.ip() == ip);
        self.access.hosts.iter().any(|host| host.name.eq_ignore_ascii_case(name))
            || match name.trim_matches(['[', ']']).parse::<IpAddr>() {
                Ok(ip) => ip.is_loopback() || (self.access.lan && is_ours(ip)),
                Err(_) => name.eq_ignore_ascii_case("localhost"),
            }
    }

    /// Whether a page from `origin` is the table's own. A proxy may have rewritten `host`.
    pub fn is_own(&self, origin: &str, host: &str) -> bool {
        let bare = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
        bare == Some(host) || self.network.origins.iter().any(|own| own == origin)
    }
}

/// Kept in the data folder, so that the GM's open tabs outlast a restart.
fn gm_token(home: &Home) -> io::Result<String> {
    let ui_store = UiStore(home.clone());
    let is_sound = |token: &String| {
        token.len() == TOKEN_DIGITS && token.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    if let Some(token) = ui_store.read("token").filter(is_sound) {
        return Ok(token);
    }
    let token = fresh_token()?;
    // Without a data folder it still serves until the program ends.
    let _ = ui_store.write("token", &token);
    Ok(token)
}

fn fresh_token() -> io::Result<String> {
    let mut bytes = [0; TOKEN_DIGITS / 2];
    getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(format!("{:0TOKEN_DIGITS$x}", u128::from_le_bytes(bytes)))
}

fn interfaces() -> Vec<if_addrs::Interface> {
    if_addrs::get_if_addrs().unwrap_or_default()
}

/// The likeliest on a home network come first, before those of a VPN or of a container's bridge.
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
