//! A name that the table answers to besides the machine's own.

use std::net::IpAddr;
use std::str::FromStr;

use axum::http::Uri;

/// A name such as `table.example.org`, with any port and scheme.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HostName {
    is_secure: Option<bool>,
    pub(crate) name: String,
    port: Option<u16>,
}

impl FromStr for HostName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const WRONG: &str = "give a name such as table.example.org, or an https:// address";
        let uri: Uri = text.trim().trim_end_matches('/').to_lowercase().parse().or(Err(WRONG))?;
        let (name, port) = (uri.host().ok_or(WRONG)?, uri.port_u16());
        let is_secure = match uri.scheme_str() {
            Some(scheme @ ("http" | "https")) => Some(scheme == "https"),
            Some(_) => return Err(WRONG),
            None => None,
        };
        let spelled = port.map_or(name.to_owned(), |port| format!("{name}:{port}"));
        if name.contains('*') || uri.authority().is_none_or(|whole| *whole != *spelled) {
            return Err(WRONG);
        }
        if uri.path().len() > 1 || uri.query().is_some() {
            return Err("destrier needs a host name of its own, with no path after it");
        }
        Ok(Self { is_secure, name: name.to_owned(), port })
    }
}

impl HostName {
    /// Returns the address at which a browser finds the table by this name. On a `lan`, an IP
    /// address or a `.local` name leads straight to its port. Any other name is taken for a proxy
    /// with HTTPS.
    pub(crate) fn origin(&self, lan: Option<u16>) -> String {
        let is_near = self.name.ends_with(".local") || self.name.parse::<IpAddr>().is_ok();
        let direct = lan.filter(|_| is_near && self.is_secure.is_none());
        let is_secure = self.is_secure.unwrap_or(direct.is_none());
        let (scheme, usual) = if is_secure { ("https", 443) } else { ("http", 80) };
        let port = self.port.or(direct).filter(|port| *port != usual);
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        format!("{scheme}://{}{port}", self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_taken_as_people_paste_it() {
        let origin = |text: &str, lan| text.parse().map(|host: HostName| host.origin(lan));
        for text in ["t.example", "T.Example:443", "https://t.example/", " https://t.example "] {
            assert_eq!(origin(text, Some(7415)).as_deref(), Ok("https://t.example"), "{text}");
        }
        assert_eq!(origin("t.example:8443", None).as_deref(), Ok("https://t.example:8443"));
        assert_eq!(origin("http://t.example", None).as_deref(), Ok("http://t.example"));
        assert_eq!(origin("den.local", Some(7415)).as_deref(), Ok("http://den.local:7415"));
        for text in ["", "a b", "ftp://t", "https://t/table", "me@t", "*.example", "t:port"] {
            assert!(origin(text, None).is_err(), "{text}");
        }
    }
}
