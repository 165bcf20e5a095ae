//! A request and its reply, as the worker's script sees them.

use destrier_pages::{Endpoint, PageError, Viewer, Work, refusal};
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use http::request::Parts;
use http::{Response, StatusCode};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
pub struct Request {
    pub(crate) head: Parts,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    pub status: u16,
    pub kind: String,
    /// The `Content-Disposition` header, which names a file to download.
    pub disposition: Option<String>,
    pub bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Request {
    /// `headers` has each name and then its value.
    #[wasm_bindgen(constructor)]
    pub fn new(method: &str, route: &str, headers: Vec<String>) -> Result<Self, JsError> {
        let mut request = http::Request::builder().method(method).uri(route);
        for [name, value] in headers.as_chunks().0 {
            request = request.header(name, value);
        }
        Ok(Self { head: request.body(())?.into_parts().0 })
    }

    /// Returns the kind of slow work that the request needs, if any. Each kind has its own worker.
    #[wasm_bindgen(getter)]
    pub fn study(&self) -> Option<String> {
        match Endpoint::find(Viewer::Gm, &self.head).ok()?.work {
            Work::Quick | Work::Upload => None,
            work @ (Work::Plans | Work::Marks | Work::Odds | Work::Simulation) => {
                Some(format!("{work:?}"))
            }
        }
    }

    /// Returns the refusal for a request whose changes couldn't be saved. `cause` names the error.
    pub fn unkept(&self, cause: &str) -> Reply {
        let why = match cause {
            "QuotaExceededError" => "its storage is full. Free some space on this device, or save a backup from the start screen and continue on another".to_owned(),
            _ => format!("it has blocked destrier's storage ({cause}). Allow this site to store data, or leave private browsing"),
        };
        let message = format!("that didn't count, because this browser couldn't save it: {why}.");
        refusal(&self.head, PageError::new(StatusCode::INTERNAL_SERVER_ERROR, message)).into()
    }
}

impl From<Response<Vec<u8>>> for Reply {
    fn from(response: Response<Vec<u8>>) -> Self {
        let (head, mut bytes) = response.into_parts();
        let header = |name| Some(head.headers.get(name)?.to_str().ok()?.to_owned());
        let kind = header(CONTENT_TYPE).unwrap_or_default();
        let disposition = header(CONTENT_DISPOSITION);
        // A route follows the `#` of the site's one address. Users' text has its quotes escaped.
        if kind.starts_with("text/html") && disposition.is_none() {
            bytes = String::from_utf8_lossy(&bytes).replace(" href=\"/", " href=\"#/").into();
        }
        Self { status: head.status.as_u16(), kind, disposition, bytes }
    }
}
