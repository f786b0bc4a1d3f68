//! One answer, laid out as a table by its route's [`AnswerLayout`].

use std::borrow::Cow;

use super::{
    cells::Dialect,
    fields::{self, Cell, ItemColumn, ListStyle, cell_named},
};
use crate::{
    api::AnswerLayout,
    engine::MIB,
    solver::{Cost, calibration::CSV_NANOS_PER_JSON_BYTE},
};

/// The memory of one cell of a sheet.
const CELL_BYTES: usize = 40;

/// An answer as rows, and the fields that belong to no row.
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
    /// Lays out an answer, which is given as JSON.
    pub fn of(answer: &'a [u8], layout: AnswerLayout) -> Self {
        let (items, others) = fields::split(answer, layout);
        let lists = if items.columns.is_empty() { ListStyle::Numbered } else { ListStyle::Joined };
        // A grid shows its last column, which is `walks` if that was asked for.
        let (is_grid, header, shown) = match &items.columns[..] {
            [(_, ItemColumn::GridRow(width)), .., last] => (
                true,
                (0..*width).map(|column| format!("column_{column}")).collect(),
                std::slice::from_ref(last),
            ),
            all => (false, all.iter().map(|(name, _)| name.clone()).collect(), all),
        };
        let cells = (0..items.count).flat_map(|item| shown.iter().map(move |(_, column)| column.cell(item)));
        Self { header, cells: cells.collect(), is_grid, summary: fields::flatten(others, lists) }
    }

    /// What it takes to write an answer of this size as CSV. A cell takes at least two bytes in the
    /// JSON, and no answer has more than 500,000 cells.
    pub fn cost(json_bytes: usize) -> Cost {
        let cells = (CELL_BYTES * json_bytes / 2).min(20 * MIB);
        Cost::new(CSV_NANOS_PER_JSON_BYTE * json_bytes as f64, (2 * (json_bytes + cells)) as f64)
    }

    /// The rows as CSV below their header, or else the answer's fields as one row.
    pub fn to_csv(&self) -> Vec<u8> {
        let (dialect, mut csv) = (Dialect::default(), Vec::new());
        if self.header.is_empty() {
            dialect.write_row(self.summary.iter().map(|(name, _)| name), &mut csv);
            dialect.write_row(self.summary.iter().map(|(_, value)| value), &mut csv);
            return csv;
        }
        // Without their modulus, remainders would pass for counts.
        let modulus = cell_named(&self.summary, "modulus");
        dialect.write_row(self.header.iter().map(String::as_str).chain(modulus.map(|_| "modulus")), &mut csv);
        for row in self.cells.chunks(self.header.len()) {
            dialect.write_row(row.iter().map(|cell| &**cell).chain(modulus), &mut csv);
        }
        csv
    }
}

/// The page that follows an answer. CSV has no place for it, so it is told in another way.
pub struct NextPage {
    /// Its `offset`.
    pub offset: String,
    /// Its whole query.
    pub query: String,
}

impl NextPage {
    /// The page after this `answer`, if there is one.
    pub fn after(answer: &[u8], layout: AnswerLayout) -> Option<Self> {
        let AnswerLayout::Page { .. } = layout else { return None };
        // The page may take megabytes, so only the fields after it are read.
        let after_list = answer.rsplit(|&byte| byte == b']').next()?.strip_prefix(b",")?;
        let object = format!("{{{}", str::from_utf8(after_list).ok()?);
        let cells = fields::flatten(fields::members(&object), ListStyle::Joined);
        let offset = cell_named(&cells, "next_offset").filter(|offset| !offset.is_empty())?.to_owned();
        let others = cell_named(&cells, "query")?.split('&').filter(|pair| !pair.starts_with("offset="));
        Some(Self { query: format!("{}&offset={offset}", others.collect::<Vec<_>>().join("&")), offset })
    }
}
