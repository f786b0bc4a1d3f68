//! One answer, laid out as a table. The layout follows from the shape of the answer's JSON.

use std::{borrow::Cow, iter};

use serde_json::value::RawValue;

use super::{
    cells::Dialect,
    fields::{Cell, flatten, flatten_into, items, members, text},
};
use crate::{
    engine::MIB,
    solver::{Cost, calibration::CSV_NANOS_PER_JSON_BYTE},
};

/// The memory of one cell of a sheet.
const CELL_BYTES: usize = 40;

/// A list of plain values that gets a row for each item, which has no field names to head its column.
struct PlainList {
    /// The list's name in the answer.
    field: &'static str,
    /// The name of its column.
    column: &'static str,
    /// The name of a column before it that counts the rows from 1.
    index: Option<&'static str>,
}

const PLAIN_LISTS: [PlainList; 2] = [
    PlainList { field: "numbers", column: "number", index: None },
    PlainList { field: "counts", column: "count", index: Some("n") },
];

/// An answer as rows, and the fields that belong to no row.
#[derive(Default)]
pub struct Sheet<'a> {
    /// The names of the columns. There are none if the answer has no list to make rows of.
    pub(super) header: Vec<String>,
    /// The cells, row after row.
    pub(super) cells: Vec<Cow<'a, str>>,
    /// Whether the rows are those of a board.
    pub(super) is_grid: bool,
    /// The answer's other fields.
    pub(super) summary: Vec<Cell<'a>>,
}

impl<'a> Sheet<'a> {
    /// Lays out an answer. The rows come from its first list of objects, of lists, or of [`PLAIN_LISTS`].
    pub fn of(answer: &'a [u8]) -> Self {
        let mut sheet = Self::default();
        let mut fields = members(str::from_utf8(answer).unwrap_or_default()).into_iter();
        while let Some((name, value)) = fields.next() {
            let plain = PLAIN_LISTS.iter().find(|list| list.field == name);
            match (value.get().as_bytes(), plain) {
                ([b'[', b'{', ..], _) if sheet.header.is_empty() => sheet.add_objects(value),
                ([b'[', b'[', ..], _) if sheet.header.is_empty() => sheet.add_grid(value),
                (_, Some(list)) => {
                    // Any later list has an item for each row too, as the exact counts do.
                    let (lists, others): (Vec<_>, _) =
                        fields.partition(|(_, value)| value.get().starts_with('['));
                    sheet.add_lists(list.index, iter::once((list.column.to_owned(), value)).chain(lists));
                    fields = others.into_iter();
                }
                _ => flatten_into(name, value, &mut sheet.summary),
            }
        }
        sheet
    }

    /// What it takes to write an answer of this size as CSV. A cell takes at least two bytes in the
    /// JSON, and no answer has more than 400,000 cells.
    pub fn cost(json_bytes: usize) -> Cost {
        let cells = (CELL_BYTES * json_bytes / 2).min(16 * MIB);
        Cost::new(CSV_NANOS_PER_JSON_BYTE * json_bytes as f64, (2 * (json_bytes + cells)) as f64)
    }

    /// The rows as CSV below their header, or else the answer's fields as one row.
    pub fn to_csv(&self) -> Vec<u8> {
        let (dialect, mut csv) = (Dialect::default(), Vec::new());
        if self.header.is_empty() {
            dialect.write_row(self.summary.iter().map(|(name, _)| name), &mut csv);
            dialect.write_row(self.summary.iter().map(|(_, value)| value), &mut csv);
        } else {
            dialect.write_row(&self.header, &mut csv);
            self.cells.chunks(self.header.len()).for_each(|row| dialect.write_row(row, &mut csv));
        }
        csv
    }

    fn add_objects(&mut self, list: &'a RawValue) {
        for object in items(list) {
            let (names, values): (_, Vec<_>) = flatten(object.get()).into_iter().unzip();
            self.header = names;
            self.cells.extend(values);
        }
    }

    fn add_grid(&mut self, grid: &'a RawValue) {
        let rows = items(grid);
        self.cells = rows.iter().flat_map(|row| items(row)).map(text).collect();
        self.header = (0..self.cells.len() / rows.len()).map(|column| format!("column_{column}")).collect();
        self.is_grid = true;
    }

    fn add_lists(&mut self, index: Option<&str>, lists: impl Iterator<Item = (String, &'a RawValue)>) {
        let (names, columns): (Vec<_>, Vec<_>) = lists.map(|(name, list)| (name, items(list))).unzip();
        self.header = index.map(str::to_owned).into_iter().chain(names).collect();
        for row in 0..columns[0].len() {
            self.cells.extend(index.map(|_| (row + 1).to_string().into()));
            self.cells
                .extend(columns.iter().map(|column| column.get(row).copied().map(text).unwrap_or_default()));
        }
    }
}
