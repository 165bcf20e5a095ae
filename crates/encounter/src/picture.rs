//! A map's picture. It is checked and measured, but never decoded.

mod formats;
mod universal_vtt;

use std::fmt;
use std::sync::Arc;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::BASE64_STANDARD;
use destrier_engine::forms::{INLINE_PICTURE, PICTURE_YARDS, Values};
use destrier_engine::{InputError, limits};
use serde_json::Value;
use sha2::{Digest, Sha256};

use self::formats::Format;

/// The width of a picture whose file and encounter give none.
const DEFAULT_YARDS: u32 = 100;
const DIGEST_DIGITS: usize = 32;

/// A whole PNG, JPEG or WebP picture that is within the limits.
#[derive(Clone)]
pub struct Picture {
    name: String,
    format: Format,
    pixels: [u32; 2],
    bytes: Arc<[u8]>,
}

/// What a GM's file gives: a picture, or a Universal VTT map with one inside.
#[derive(Debug, Clone)]
pub struct BattleMap {
    pub picture: Picture,
    /// Only a Universal VTT map says how wide it is.
    pub yards: Option<u32>,
}

impl BattleMap {
    /// The largest file. A Universal VTT map holds its picture in base 64.
    pub const MOST_BYTES: usize = limits::PICTURE_BYTES / 2 * 3;

    /// Reads a picture or a Universal VTT map, by its contents and not by its `name`.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        let map = if universal_vtt::begins(bytes) {
            universal_vtt::read(bytes)
        } else {
            Picture::check(bytes).map(|picture| Self { picture, yards: None })
        };
        map.map_err(|why| InputError::new(format!("can't use {name} as the map: {why}")))
    }

    /// Whether a file was meant as a map's picture, even if its format isn't supported.
    pub fn is_meant(name: &str, bytes: &[u8]) -> bool {
        const ENDINGS: [&str; 11] =
            ["png", "jpg", "jpeg", "webp", "gif", "svg", "bmp", "avif", "heic", "tif", "tiff"];
        Self::is_universal_vtt(name) || ends_in(name, &ENDINGS) || Format::of(bytes).is_some()
    }

    pub fn is_universal_vtt(name: &str) -> bool {
        ends_in(name, &["dd2vtt", "uvtt", "df2vtt"])
    }

    /// What the GM must be told of it.
    pub fn notice(&self) -> Option<&'static str> {
        self.yards.map(|_| {
            "Only the map's picture is used. Its walls, doors and lights are ignored, so they block nobody."
        })
    }
}

impl Picture {
    /// Takes back a picture that was kept under its `name`, which saves working that out again.
    pub fn kept(name: &str, bytes: &[u8]) -> Option<Self> {
        let (format, pixels) = formats::measure(bytes).ok()?;
        Some(Self { name: name.to_owned(), format, pixels, bytes: bytes.into() })
    }

    /// Reads what [`data_url`](Self::data_url) gives.
    pub fn from_data_url(url: &str) -> Result<Self, InputError> {
        let picture = from_base64(url).and_then(|bytes| Self::check(&bytes));
        picture.map_err(|why| InputError::new(format!("can't use the picture in this file: {why}")))
    }

    fn check(bytes: &[u8]) -> Result<Self, String> {
        let (format, pixels) = formats::measure(bytes)?;
        let digest = Sha256::digest(bytes);
        let digits = digest.iter().take(DIGEST_DIGITS / 2).map(|byte| format!("{byte:02x}"));
        let name = format!("{}.{}", digits.collect::<String>(), format.extension());
        Ok(Self { name, format, pixels, bytes: bytes.into() })
    }

    /// A file name that is made from its bytes, so that one name is always one picture.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether [`name`](Self::name) could have given this, which then leads to no other folder.
    pub fn is_name(name: &str) -> bool {
        name.split_once('.').is_some_and(|(digest, extension)| {
            digest.len() == DIGEST_DIGITS
                && digest.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
                && Format::ALL.iter().any(|format| format.extension() == extension)
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn media_type(&self) -> &'static str {
        self.format.media_type()
    }

    /// Its width and its height.
    pub fn pixels(&self) -> [u32; 2] {
        self.pixels
    }

    /// How wide it lies under a `field`.
    pub fn yards(field: &Values) -> u32 {
        let given = field.get(PICTURE_YARDS.name).and_then(Value::as_u64);
        given.and_then(|yards| yards.try_into().ok()).unwrap_or(DEFAULT_YARDS)
    }

    /// The picture as text, for a file that must need no other.
    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type(), BASE64_STANDARD.encode(&self.bytes))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)
    }
}

/// Takes base 64 bare or as a `data:` URL, in lines or not, and with or without its padding.
fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let url = text.strip_prefix(INLINE_PICTURE).and_then(|url| url.split_once(','));
    let digits = url.map_or(text, |(_, digits)| digits);
    let in_one_line = |_| LENIENT.decode(digits.split_ascii_whitespace().collect::<String>());
    LENIENT.decode(digits).or_else(in_one_line).map_err(|_| formats::DAMAGED.to_owned())
}

fn ends_in(name: &str, endings: &[&str]) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    endings.iter().any(|known| known.eq_ignore_ascii_case(ending))
}
