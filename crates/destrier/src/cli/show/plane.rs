//! A plane drawn to scale in characters, with its terrain and a key.

use anstyle::{AnsiColor, Style};
use destrier_engine::Point;
use destrier_engine::text::counted;
use destrier_engine::view::{Field, Terrain, TerrainPiece};

use super::Page;
use super::style::{FAINT, GLUE, STRONG, paint, plain};

const MOST_COLUMNS: usize = 72;
const MOST_ROWS: f64 = 15.0;
/// A character is about twice as tall as it is wide.
const TALLNESS: f64 = 2.0;
/// Ground is shown at least this many yards beyond the outermost creatures.
const LEAST_MARGIN: f64 = 40.0;

/// Whoever stands at one place.
pub struct Marker<'a> {
    pub point: Point,
    /// The name that its letter is taken from.
    pub name: &'a str,
    pub colour: Style,
}

/// Gives the map, and the letter that each of `markers` has on it. Those in one cell share a letter.
pub fn draw(field: &Field, markers: &[Marker<'_>]) -> (Page, Vec<String>) {
    let mut page = Page::default();
    let mut grid = MapGrid::around(field, markers, MOST_COLUMNS.min(page.width() - 4));
    let in_view: Vec<_> = field.ground.iter().filter(|ground| grid.lay(ground)).collect();
    let mut letters = String::new();
    let letters =
        markers.iter().map(|marker| grid.stand(marker, &mut letters).to_string()).collect();

    let edge = "─".repeat(grid.columns);
    page.line(2, &paint(FAINT, &format!("┌{edge}┐")));
    for row in grid.cells.chunks(grid.columns) {
        let runs = row.chunk_by(|one, next| one.style == next.style).map(|run| {
            let text: String = run.iter().map(|cell| cell.shows).collect();
            paint(run[0].style, &text).replace(' ', GLUE)
        });
        page.line(2, &format!("{0}{1}{0}", paint(FAINT, "│"), runs.collect::<String>()));
    }
    page.line(2, &paint(FAINT, &format!("└{edge}┘"))).hint(2, &grid.scale());
    page.table(2, key(&in_view));
    (page, letters)
}

#[derive(Clone, Copy)]
struct MapCell {
    shows: char,
    style: Style,
    is_taken: bool,
}

struct MapGrid {
    /// The middle of the top left cell.
    corner: [f64; 2],
    /// The yards in one column.
    yards: f64,
    columns: usize,
    cells: Vec<MapCell>,
}

impl MapGrid {
    /// Fits everyone, and as much of the ground as lies near them.
    fn around(field: &Field, markers: &[Marker<'_>], most_columns: usize) -> Self {
        let [[west, east], [south, north]] = [0, 1].map(|axis| {
            let along = |point: &Point| spot(*point)[axis];
            let standing = markers.iter().map(|marker| along(&marker.point));
            let least = standing.clone().reduce(f64::min).unwrap_or(0.0);
            let most = standing.reduce(f64::max).unwrap_or(0.0);
            let margin = LEAST_MARGIN.max((most - least) / 2.0);
            let corners = field.ground.iter().flat_map(|ground| &ground.points).map(along);
            let corners = corners.map(|corner| corner.clamp(least - margin, most + margin));
            corners.fold([least, most], |[least, most], next| [least.min(next), most.max(next)])
        });
        let (across, down) = (east - west, (north - south) / TALLNESS);
        let yards =
            (across / (most_columns - 3) as f64).max(down / (MOST_ROWS - 1.0)).ceil().max(1.0);
        let [columns, rows] =
            [across / yards + 3.0, down / yards + 1.0].map(|count| count.round() as usize);
        let open = MapCell { shows: ' ', style: Style::new(), is_taken: false };
        Self { corner: [west - yards, north], yards, columns, cells: vec![open; columns * rows] }
    }

    fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// Returns a point's position in columns from the left and rows from the top.
    fn position(&self, point: Point) -> [f64; 2] {
        let ([x, y], [west, north]) = (spot(point), self.corner);
        [(x - west) / self.yards, (north - y) / (self.yards * TALLNESS)]
    }

    /// Draws a piece of terrain over the earlier ones, and tells whether any of it is in view.
    fn lay(&mut self, ground: &TerrainPiece) -> bool {
        let corners: Vec<_> = ground.points.iter().map(|point| self.position(*point)).collect();
        let closing = corners.first().filter(|_| !ground.kind.is_line());
        let ends = corners.iter().skip(1).chain(closing);
        let edges: Vec<_> = corners.iter().copied().zip(ends.copied()).collect();
        let cells_where = |is_covered: &dyn Fn([f64; 2]) -> bool| {
            let middle =
                |index: usize| [(index % self.columns) as f64, (index / self.columns) as f64];
            Vec::from_iter((0..self.cells.len()).filter(|index| is_covered(middle(*index))))
        };
        let outline =
            cells_where(&|middle| edges.iter().any(|edge| distance(middle, *edge) < 0.51));
        let inside = cells_where(&|middle| !ground.kind.is_line() && is_inside(middle, &edges));
        // An area that is too narrow to fill its cells is drawn by its outline, as a line is.
        let covered = if inside.len() * 3 < outline.len() { outline } else { inside };
        let (shows, style) = look(ground.kind);
        covered
            .iter()
            .for_each(|index| self.cells[*index] = MapCell { shows, style, is_taken: false });
        !covered.is_empty()
    }

    /// Places a marker and returns its letter, which is the first in its name that isn't `taken`
    /// yet.
    fn stand(&mut self, marker: &Marker<'_>, taken: &mut String) -> char {
        let [column, row] = self.position(marker.point).map(|count| count.round() as usize);
        let index = row.min(self.rows() - 1) * self.columns + column.min(self.columns - 1);
        let (cell, style) = (&mut self.cells[index], marker.colour.bold());
        if !cell.is_taken {
            let own = marker.name.chars().filter(char::is_ascii_alphanumeric);
            let mut letters = own.map(|c| c.to_ascii_uppercase()).chain('A'..='Z').chain('a'..='z');
            let shows = letters.find(|letter| !taken.contains(*letter)).unwrap_or('*');
            taken.push(shows);
            *cell = MapCell { shows, style, is_taken: true };
        } else if cell.style != style {
            cell.style = STRONG;
        }
        cell.shows
    }

    fn scale(&self) -> String {
        let yards = |count: f64| counted(count as u64, "yard", "yards");
        let [x, y] = self.corner;
        format!(
            "A column is {} and a row {}. North is up, and the top left is {x},{y}.",
            yards(self.yards),
            self.yards * TALLNESS
        )
    }
}

fn spot(point: Point) -> [f64; 2] {
    [point.x.into(), point.y.into()]
}

type Segment = ([f64; 2], [f64; 2]);

fn distance([x, y]: [f64; 2], ([x0, y0], [x1, y1]): Segment) -> f64 {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
    let along = along.clamp(0.0, 1.0);
    (x0 + along * dx - x).hypot(y0 + along * dy - y)
}

/// A ray from inside an outline crosses it an odd number of times.
fn is_inside([x, y]: [f64; 2], edges: &[Segment]) -> bool {
    let crosses = |([x0, y0], [x1, y1]): &&Segment| {
        (*y0 > y) != (*y1 > y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
    };
    edges.iter().filter(crosses).count() % 2 == 1
}

fn look(kind: Terrain) -> (char, Style) {
    use AnsiColor::{Blue, Green, White, Yellow};
    let (shows, colour) = match kind {
        Terrain::Road => ('.', Yellow),
        Terrain::Bridge => ('=', Yellow),
        Terrain::Rough => (',', Green),
        Terrain::Ford => (':', Blue),
        Terrain::Wood => ('^', Green),
        Terrain::Water => ('~', Blue),
        Terrain::Building => ('#', White),
        Terrain::Wall => ('█', White),
        Terrain::Hedge => ('%', Green),
        Terrain::Ditch => ('_', Yellow),
        Terrain::Refuge => ('+', White),
    };
    (shows, colour.on_default().dimmed())
}

/// Returns the map's key, with a row for each different piece of terrain.
fn key(ground: &[&TerrainPiece]) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for TerrainPiece { kind, name, effects, .. } in ground {
        let ((shows, style), word) = (look(*kind), kind.word());
        let title = if name.is_empty() { word.to_owned() } else { format!("{name} ({word})") };
        let row = vec![
            paint(style, &shows.to_string().repeat(2)),
            plain(&title),
            paint(FAINT, &effects.join("; ")),
        ];
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    rows
}
