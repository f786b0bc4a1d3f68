//! The rows of a table of questions, whatever their source.

use std::iter;

use csv::StringRecord;

use super::cells::Dialect;
use crate::{api::params::Param, domain::Refusal};

/// The most named columns in a table.
pub const MAX_COLUMNS: usize = 1000;

/// A table's own columns. JSON has none, since each row names its members, unless it is to become CSV.
#[derive(Default)]
pub struct Header {
    pub dialect: Dialect,
    pub names: Vec<String>,
    /// The parameter that each column gives, if it gives one.
    pub params: Vec<Option<&'static Param>>,
}

/// One row of a table, without what an earlier answer added to it.
pub struct TableRow {
    /// The text of each cell, or the JSON of each member.
    pub(super) cells: StringRecord,
    /// The names of a JSON row's members. The cells of any other row are named by the [`Header`].
    pub(super) members: Option<StringRecord>,
    /// The modulus of the row's earlier answer.
    pub(super) earlier_modulus: Option<String>,
    /// Why the row cannot be read as a question.
    pub(super) fault: Option<Refusal>,
}

impl TableRow {
    /// A row of nothing but these cells, which the header names.
    pub(super) fn of_cells(cells: StringRecord) -> Self {
        Self { cells, members: None, earlier_modulus: None, fault: None }
    }

    /// Each cell with its name. A short row is filled with empty cells.
    pub(super) fn named_cells<'a>(&'a self, header: &'a Header) -> impl Iterator<Item = (&'a str, &'a str)> {
        let columns = header.names.iter().map(String::as_str).filter(|_| self.members.is_none());
        self.members.iter().flatten().chain(columns).zip(self.cells.iter().chain(iter::repeat("")))
    }

    /// About how many bytes of memory it takes.
    pub fn size(&self) -> usize {
        let size = |record: &StringRecord| record.as_slice().len() + size_of::<usize>() * record.len();
        size_of::<Self>() + size(&self.cells) + self.members.as_ref().map_or(0, size)
    }
}

/// The rows of a table. An error means that the rest of the file cannot be read, so reading must stop there.
pub type Rows<'a> = Box<dyn Iterator<Item = Result<TableRow, Refusal>> + Send + 'a>;

/// Adds to an error from [`Rows`] where it happened, which is after this many rows were `read`.
pub fn stopped_at(read: usize, mut refusal: Refusal) -> Refusal {
    refusal.detail.insert_str(0, &format!("Reading stopped at row {}. ", read + 1));
    refusal
}
