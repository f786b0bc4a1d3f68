//! Tables, in and out.
//!
//! In: [`read`] takes a file of questions, one on each row, as CSV, JSON Lines or a JSON list. Each
//! [`TableRow`] gives its question, and writes itself back with its answer beside it. The command line and
//! `POST /batch` differ only in how they get the rows answered.
//!
//! Out: a [`Sheet`] lays one answer out in rows, as CSV or as aligned text.
//!
//! Both work from an answer's JSON and its schema, so a new question needs nothing here.

mod cells;
mod csv_header;
mod csv_rows;
mod fields;
mod input;
mod json_rows;
mod rows;
mod sheet;
mod text;

use std::io::BufRead;

use self::input::{Input, unreadable};
pub use self::{
    cells::CSV_MEDIA_TYPE,
    rows::{Rows, Table, TableRow, Template, stopped_at},
    sheet::Sheet,
};
use crate::{
    api::params::{FORMAT, Format},
    domain::Refusal,
};

/// Reads the start of a table, whose rows are then read one at a time.
///
/// Refuses a file that is not UTF-8 text, a header that does not fit the route, and a `format` other
/// than the table's own.
pub fn read<'a>(source: impl BufRead + Send + 'a, template: Template) -> Result<Table<'a>, Refusal> {
    let mut input = Input::open(source)?;
    input.peek_past(|byte| byte == b'\r' || byte == b'\n' || byte == b' ')?;
    let format = format_of(input.fill_buf().map_err(unreadable)?);
    if template.params.format()?.is_some_and(|wanted| wanted != format) {
        let detail =
            "A table comes back in its own format: CSV for CSV, and JSON for JSON. Leave out `format`.";
        return Err(Refusal::unsupported(FORMAT.name, detail));
    }
    match format {
        Format::Json => json_rows::read(input, template),
        Format::Csv => csv_rows::read(input, template),
    }
}

/// The format of a file that begins with `start`. A CSV file's title may begin with a bracket too, as
/// `[Results] week 1` does, so what follows the bracket decides.
fn format_of(start: &[u8]) -> Format {
    match start {
        [b'{', ..] => Format::Json,
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [] | [b'{' | b'[' | b']', ..]) => Format::Json,
        _ => Format::Csv,
    }
}
