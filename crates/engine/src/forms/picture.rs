//! The keys of `[field]` that lay a picture under it, in every ruleset.

use super::{Key, Shape};

pub const PICTURE: Key = Key::optional(
    "picture",
    Shape::Text,
    "The file of a PNG, JPEG or WebP picture, or of a Universal VTT map, to show as the map.",
);

pub const PICTURE_YARDS: Key = Key::optional(
    "picture_yards",
    Shape::Number(1, 10_000),
    "The picture's width. Without it, a Universal VTT square is 5 feet, and any other picture is 100 yards wide.",
)
.titled("Width in yards");

/// How the value of `picture` begins where it holds the picture itself, as a `data:` URL.
pub const INLINE_PICTURE: &str = "data:image/";
