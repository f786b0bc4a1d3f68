//! A sheet as aligned text, for people to read, with a grid shaded as a heat map if they have colour.

use std::{borrow::Cow, fmt::Write, iter};

use anstyle::{Ansi256Color, Style};

use super::sheet::Sheet;

/// A longer cell, such as an exact count, does not widen its whole column.
const MAX_COLUMN_WIDTH: usize = 40;

/// The backgrounds of a heat map among a terminal's 256 colours, from violet to yellow. They grow steadily
/// lighter, so the map can be read without telling hues apart.
const SHADES: [u8; 10] = [54, 60, 25, 30, 37, 72, 78, 149, 185, 226];
/// This many of the [`SHADES`] are dark, and get white text.
const DARK_SHADES: usize = 4;
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);

/// A cell's text, and how it is coloured.
type StyledCell<'a> = (Cow<'a, str>, Style);

impl Sheet<'_> {
    /// The rows in aligned columns, and then each other field on a line of its own. `has_colour` adds only
    /// the escape sequences that shade a grid.
    pub fn to_text(&self, has_colour: bool) -> String {
        let mut text = String::new();
        if self.is_grid {
            write_aligned(&mut text, &self.labelled_grid(has_colour));
        } else if !self.header.is_empty() {
            let header = self.header.iter().map(plain).collect();
            let rows = self
                .cells
                .chunks(self.header.len())
                .map(|row| row.iter().map(|cell| plain(&**cell)).collect());
            write_aligned(&mut text, &iter::once(header).chain(rows).collect::<Vec<_>>());
        }
        let width = self.summary.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for (name, value) in &self.summary {
            // Writing to a `String` cannot fail.
            writeln!(text, "{name:width$}  {}", or_dash(value)).ok();
        }
        text
    }

    /// The grid with its rows and columns numbered.
    fn labelled_grid(&self, has_colour: bool) -> Vec<Vec<StyledCell<'_>>> {
        let styles = if has_colour { heat_map(&self.cells) } else { vec![Style::new(); self.cells.len()] };
        let mut cells = rounded(&self.cells).into_iter().zip(styles);
        let width = self.header.len();
        let header = iter::once(plain(" ")).chain((0..width).map(|column| plain(column.to_string())));
        let rows = (0..self.cells.len() / width)
            .map(|row| iter::once(plain(row.to_string())).chain(cells.by_ref().take(width)).collect());
        iter::once(header.collect()).chain(rows).collect()
    }
}

fn plain<'a>(text: impl Into<Cow<'a, str>>) -> StyledCell<'a> {
    (text.into(), Style::new())
}

/// Probabilities are rounded, so that a board fits a screen. Whole numbers are kept whole.
fn rounded<'a>(cells: &'a [Cow<'_, str>]) -> Vec<Cow<'a, str>> {
    if cells.iter().all(|cell| is_whole(cell)) {
        return cells.iter().map(|cell| Cow::from(&**cell)).collect();
    }
    let values: Vec<f64> = cells.iter().map(|cell| cell.parse().unwrap_or(0.0)).collect();
    let needs_exponent = values.iter().any(|&value| 0.0 < value && value < 1e-4);
    let round = |value: f64| match value {
        0.0 => "0".into(),
        _ if needs_exponent => format!("{value:.3e}").into(),
        _ => format!("{value:.6}").into(),
    };
    values.into_iter().map(round).collect()
}

/// A shade for each cell, on a linear scale from the least positive one to the greatest. A cell that is 0 or
/// empty gets none.
fn heat_map(cells: &[Cow<'_, str>]) -> Vec<Style> {
    // A count of walks may be too large for a double, so all counts are divided by one power of ten.
    let longest = cells.iter().filter(|cell| is_whole(cell)).map(|cell| cell.len()).max().unwrap_or(0);
    let positive = |cell: &Cow<'_, str>| {
        let scaled = if is_whole(cell) { format!("{cell}e-{longest}").parse() } else { cell.parse::<f64>() };
        scaled.ok().filter(|&value| value > 0.0)
    };
    let values: Vec<_> = cells.iter().map(positive).collect();
    let least = values.iter().flatten().copied().fold(f64::INFINITY, f64::min);
    let greatest = values.iter().flatten().copied().fold(0.0, f64::max);
    let shade = |value: f64| {
        let is_reached =
            |&level: &usize| (value - least) * SHADES.len() as f64 >= (greatest - least) * level as f64;
        let level = (0..SHADES.len()).rfind(is_reached).unwrap_or(0);
        if level < DARK_SHADES { WHITE } else { BLACK }.on(Ansi256Color(SHADES[level]))
    };
    values.into_iter().map(|value| value.map_or(Style::new(), shade)).collect()
}

/// Whether a cell is a whole number, or empty. JSON writes a double with a point or an exponent.
fn is_whole(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Writes `rows` with each column aligned to the right, and a blank line after them.
fn write_aligned(text: &mut String, rows: &[Vec<StyledCell<'_>>]) {
    let width =
        |column: usize| rows.iter().map(|row| row[column].0.len()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        let gaps = iter::once("").chain(iter::repeat("  "));
        for (((cell, style), &width), gap) in row.iter().zip(&widths).zip(gaps) {
            write!(text, "{style}{gap}{:>width$}{style:#}", or_dash(cell)).ok();
        }
        text.push('\n');
    }
    text.push('\n');
}

fn or_dash(cell: &str) -> &str {
    if cell.is_empty() { "-" } else { cell }
}

#[cfg(test)]
mod tests {
    use anstyle::Color;

    use super::*;

    fn levels(cells: &[&str]) -> Vec<Option<usize>> {
        let cells: Vec<_> = cells.iter().copied().map(Cow::from).collect();
        let level = |colour| SHADES.iter().position(|&shade| Color::from(Ansi256Color(shade)) == colour);
        heat_map(&cells).iter().map(|style| style.get_bg_color().and_then(level)).collect()
    }

    #[test]
    fn the_shades_span_the_positive_cells_at_any_scale() {
        let expected = [None, Some(0), Some(5), Some(9)];
        assert_eq!(levels(&["0.0", "0.1", "0.32", "0.5"]), expected);
        assert_eq!(levels(&["0.0", "1e-310", "3.2e-310", "5e-310"]), expected);
        assert_eq!(levels(&["", "1", "56", "100"]), expected);
        let [least, middle, greatest] = ["10", "32", "50"].map(|digits| digits.to_owned() + &"0".repeat(400));
        assert_eq!(levels(&["0", &least, &middle, &greatest]), expected);
        assert_eq!(levels(&["0.25", "0.25", "0.0"]), [Some(9), Some(9), None]);
    }
}
