//! Creatures as pictures.

use destrier_engine::view::{Arms, Body, Look};
use maud::{Markup, html};

/// The most people that are drawn for a group, or in a howdah.
const MOST_FIGURES: u16 = 3;

/// A creature facing right, with whoever is on it.
pub fn picture(look: Look, rider: Option<Look>, crew: &[Look]) -> Markup {
    let (width, drawing) = match look.body {
        Body::People { .. } if look.is_down => (76, html! { use href="#draw-fallen" {} }),
        Body::People { count, .. } => {
            let count = count.clamp(1, MOST_FIGURES).into();
            let footman = |rank| armed(look, "footman", 20 + 14 * rank, 26);
            (42 + 14 * count, html! { @for rank in 0..count { (footman(rank)) } })
        }
        Body::Horse { .. } | Body::Flyer { .. } if look.is_down => {
            (104, html! { use href="#draw-horse-down" {} })
        }
        Body::Horse { running } => (104, horse(running, rider, crew)),
        Body::Flyer { aloft } => (104, flyer(aloft, rider, crew)),
        Body::Elephant => (124, elephant(look, rider, crew)),
    };
    let (top, height) = if look.body == Body::Elephant { (-40, 120) } else { (-14, 94) };
    html! {
        svg.figure.tall[look.body == Body::Elephant] aria-hidden="true"
            viewBox={ "0 " (top) " " (width) " " (height) } width=(width) height=(height) { (drawing) }
    }
}

/// Draws a charging lancer, as decoration.
pub fn lancer() -> Markup {
    let look = |body| Look { body, is_down: false };
    let rider = look(Body::People { count: 1, holding: Some(Arms::Lance) });
    picture(look(Body::Horse { running: true }), Some(rider), &[])
}

fn armed(look: Look, pose: &str, x: i32, y: i32) -> Markup {
    let weapon = |arms| match arms {
        Arms::Blade => "#draw-blade",
        Arms::Pole => "#draw-pole",
        Arms::Lance => "#draw-lance",
        Arms::Bow => "#draw-bow",
        Arms::Crossbow => "#draw-stock",
    };
    html! {
        g transform={ "translate(" (x) " " (y) ")" } {
            use href={ "#draw-" (pose) } {}
            @if let Body::People { holding: Some(arms), .. } = look.body { use href=(weapon(arms)) {} }
        }
    }
}

fn horse(running: bool, rider: Option<Look>, crew: &[Look]) -> Markup {
    ridden(if running { "#draw-horse-running" } else { "#draw-horse" }, rider, crew)
}

/// Draws a flying mount. In the air it has a shadow on the ground below it.
fn flyer(aloft: bool, rider: Option<Look>, crew: &[Look]) -> Markup {
    html! {
        @if aloft {
            ellipse.shadow cx="52" cy="75" rx="30" ry="4" {}
            g transform="translate(0 -7)" { (ridden("#draw-flyer-aloft", rider, crew)) }
        } @else {
            (ridden("#draw-flyer", rider, crew))
        }
    }
}

fn ridden(mount: &str, rider: Option<Look>, crew: &[Look]) -> Markup {
    html! {
        use href=(mount) {}
        @if let Some(first) = crew.first() { (armed(*first, "crew", 33, 6)) }
        @if let Some(rider) = rider { (armed(rider, "rider", 49, 3)) }
    }
}

fn elephant(look: Look, rider: Option<Look>, crew: &[Look]) -> Markup {
    html! {
        @if look.is_down {
            use href="#draw-elephant" transform="translate(0 32) scale(1 .6)" {}
        } @else {
            @for (member, seat) in crew.iter().take(MOST_FIGURES.into()).zip(0..) {
                (armed(*member, "crew", 32 + 14 * seat, -22))
            }
            use href="#draw-elephant" {}
            @if !crew.is_empty() { use href="#draw-howdah" {} }
            @if let Some(rider) = rider { (armed(rider, "rider", 80, -14)) }
        }
    }
}
