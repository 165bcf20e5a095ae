//! The picture under a map. The middle of its west edge is the field's origin.

use destrier_encounter::Picture;
use destrier_engine::forms::Values;
use maud::{Markup, html};

use super::geometry::{MapBounds, MapPoint};

pub struct Backdrop {
    name: String,
    pixels: [u32; 2],
    pub yards: u32,
}

impl Backdrop {
    pub fn of(picture: &Picture, field: &Values) -> Self {
        Self {
            name: picture.name().to_owned(),
            pixels: picture.pixels(),
            yards: Picture::yards(field),
        }
    }

    pub fn bounds(&self) -> MapBounds {
        let half = self.yards_to_a_pixel() * f64::from(self.pixels[1]) / 2.0;
        MapBounds { least: MapPoint::new(0.0, -half), most: MapPoint::new(self.yards.into(), half) }
    }

    /// Draws the picture. The script fills in its address, because on the site that isn't a route.
    pub fn render(&self) -> Markup {
        let [width, height] = self.pixels.map(f64::from);
        // A browser may turn a photograph on its side. In a box this tall, it still fills the width.
        let tall = height.max(width * width / height);
        html! {
            g.backdrop transform={ "scale(" (self.yards_to_a_pixel()) ")" } {
                image id={ "picture-" (self.name) } data-scripted data-picture={ "/picture/" (self.name) }
                    y=(-tall / 2.0) width=(width) height=(tall) {}
            }
        }
    }

    fn yards_to_a_pixel(&self) -> f64 {
        f64::from(self.yards) / f64::from(self.pixels[0])
    }
}
