//! `--format table` for a table of any length.

use std::fmt::Write;

/// A longer cell, such as an exact count, does not widen its whole column.
const MAX_COLUMN_WIDTH: usize = 80;

/// Aligns a table one block of lines at a time, in bounded memory. A column is as wide as its widest cell so
/// far, so it may step to the right in a later block.
#[derive(Default)]
pub struct Aligner {
    widths: Vec<usize>,
}

impl Aligner {
    /// Whether it has seen no line yet.
    pub fn is_new(&self) -> bool {
        self.widths.is_empty()
    }

    /// Pads `lines`, whose cells are parted by tabs. The last two, `query` and `error`, are aligned to the
    /// left, and the others to the right.
    pub fn align(&mut self, lines: &str) -> String {
        for (column, cell) in lines.lines().flat_map(|line| line.split('\t').enumerate()) {
            self.widths.resize(self.widths.len().max(column + 1), 1);
            self.widths[column] = self.widths[column].max(cell.chars().take(MAX_COLUMN_WIDTH).count());
        }
        let mut text = String::with_capacity(2 * lines.len());
        for line in lines.lines() {
            for (column, (cell, &width)) in line.split('\t').zip(&self.widths).enumerate() {
                let cell = if cell.is_empty() { "-" } else { cell };
                // Writing to a `String` cannot fail.
                match self.widths.len() - column {
                    1 => writeln!(text, "{cell}"),
                    2 => write!(text, "{cell:<width$}  "),
                    _ => write!(text, "{cell:>width$}  "),
                }
                .ok();
            }
        }
        text
    }
}
