//! The text that stands for one row in an answered table.

use super::{
    cells::{self, Dialect},
    fields::{ItemColumn, ListItems},
};
use crate::domain::Code;

/// What became of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowStatus {
    /// It has its answer, and agrees with it if it was checked.
    Answered,
    /// Its checked cell differs from its answer.
    Differs,
    /// It has a refusal with this code.
    Failed(Code),
}

/// How the cells of a line are written.
#[derive(Clone, Copy)]
pub enum CellStyle {
    Csv(Dialect),
    /// With a tab between the cells, and no other control character that a terminal might obey.
    Text,
}

impl CellStyle {
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Csv(dialect) => dialect,
            Self::Text => Dialect { separator: b'\t', ..Dialect::default() },
        }
    }

    pub fn write_cell(self, cell: &str, out: &mut Vec<u8>) {
        match self {
            Self::Csv(_) => cells::write_cell(cell, out),
            Self::Text => out.extend_from_slice(cell.replace(char::is_control, " ").as_bytes()),
        }
    }
}

/// A row with its answer or its refusal: one line, or one for each item of the answer's list.
///
/// The lines are made one at a time, since the row's own cells can make them far larger than the answer.
pub struct RowEntry<'a> {
    /// What became of the row.
    pub status: RowStatus,
    /// What all the lines have in common.
    pub(super) shared: Vec<u8>,
    /// Each place in `shared` where an item's cell goes, with the index of its column.
    pub(super) gaps: Vec<(usize, usize)>,
    pub(super) items: ListItems<'a>,
}

impl RowEntry<'_> {
    /// How many lines it has.
    pub fn lines(&self) -> usize {
        if self.gaps.is_empty() { 1 } else { self.items.count }
    }

    /// At most how many bytes its lines take together.
    pub fn size(&self) -> usize {
        let size = |&(_, column): &(usize, usize)| match &self.items.columns[column].1 {
            ItemColumn::Values(values) => values.iter().map(|value| value.get().len()).sum(),
            _ => self.items.count * (self.items.count.ilog10() as usize + 1),
        };
        self.lines() * self.shared.len() + self.gaps.iter().map(size).sum::<usize>()
    }

    /// Appends one of its lines. The service wrote the items itself, so none needs quotes or a guard.
    pub fn write_line(&self, line: usize, out: &mut Vec<u8>) {
        let mut written = 0;
        for &(place, column) in &self.gaps {
            out.extend_from_slice(&self.shared[written..place]);
            out.extend_from_slice(self.items.columns[column].1.cell(line).as_bytes());
            written = place;
        }
        out.extend_from_slice(&self.shared[written..]);
    }
}
