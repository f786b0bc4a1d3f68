//! A sheet as aligned text, for people to read.

use std::{borrow::Cow, fmt, iter};

use super::sheet::Sheet;

/// A longer cell, such as an exact count, does not widen its whole column.
const MAX_COLUMN_WIDTH: usize = 40;

/// Writes the rows in aligned columns, and then each other field on a line of its own.
impl fmt::Display for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_grid {
            write_aligned(f, &self.labelled_grid())?;
        } else if !self.header.is_empty() {
            let header = self.header.iter().map(Cow::from).collect();
            let rows = self.cells.chunks(self.header.len()).map(<[_]>::to_vec);
            write_aligned(f, &iter::once(header).chain(rows).collect::<Vec<_>>())?;
        }
        let width = self.summary.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        self.summary.iter().try_for_each(|(name, value)| writeln!(f, "{name:width$}  {}", or_dash(value)))
    }
}

impl Sheet<'_> {
    /// The grid with its rows and columns numbered. Its cells are rounded, so that a board fits a screen.
    fn labelled_grid(&self) -> Vec<Vec<Cow<'_, str>>> {
        let values: Vec<f64> = self.cells.iter().map(|cell| cell.parse().unwrap_or(0.0)).collect();
        let needs_exponent = values.iter().any(|&value| 0.0 < value && value < 1e-4);
        let round = |&value: &f64| match value {
            0.0 => "0".to_owned(),
            _ if needs_exponent => format!("{value:.3e}"),
            _ => format!("{value:.6}"),
        };
        let width = self.header.len();
        let header = iter::once(" ".to_owned()).chain((0..width).map(|column| column.to_string()));
        let rows = values.chunks(width).enumerate().map(|(index, row)| {
            iter::once(index.to_string()).chain(row.iter().map(round)).map(Cow::from).collect()
        });
        iter::once(header.map(Cow::from).collect()).chain(rows).collect()
    }
}

/// Writes `rows` with each column aligned to the right, and a blank line after them.
fn write_aligned(f: &mut fmt::Formatter<'_>, rows: &[Vec<Cow<'_, str>>]) -> fmt::Result {
    let width =
        |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{:>width$}", or_dash(cell))).collect();
        writeln!(f, "{}", cells.join("  "))?;
    }
    writeln!(f)
}

fn or_dash(cell: &str) -> &str {
    if cell.is_empty() { "-" } else { cell }
}
