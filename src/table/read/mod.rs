//! Where the rows of a table come from: a file, or ranges.

mod answered;
mod csv_header;
mod csv_rows;
mod input;
mod json_rows;
mod ranges;

use std::io::BufRead;

use self::input::{Input, unreadable};
use super::{
    report::Report,
    rows::{Header, Rows},
    template::{TableFormat, Template},
};
use crate::domain::Refusal;

/// A table that is being read.
pub struct Table<'a> {
    /// What asks its rows, and writes them back.
    pub report: Report,
    /// The rows that have not been read yet.
    pub rows: Rows<'a>,
}

/// Reads the start of a file in CSV, JSON Lines or a JSON list. Its rows are then read one at a time.
///
/// Refuses a file that is not UTF-8 text, a header that does not fit the route, and a range in the template.
pub fn read_file<'a>(source: impl BufRead + Send + 'a, template: Template) -> Result<Table<'a>, Refusal> {
    template.params.refuse_ranges(template.endpoint.route.path)?;
    let mut input = Input::open(source)?;
    let first = input.peek_past(|byte| byte == b'\r' || byte == b'\n' || byte == b' ')?;
    if !is_json(input.fill_buf().map_err(unreadable)?) {
        let (header, rows) = csv_rows::read(input, &template)?;
        return with_header(template, header, rows, TableFormat::Csv);
    }
    let is_list = first == Some(b'[');
    let (format, rows) =
        (template.format.unwrap_or(TableFormat::Json), json_rows::read(input, is_list, &template));
    let (header, rows) = match format {
        TableFormat::Json => (Header::default(), rows),
        TableFormat::Csv | TableFormat::Text => json_rows::under_header(rows, &template),
    };
    Ok(Table { report: Report::new(template, header, format, is_list), rows })
}

/// The table with a row for each combination of the ranges among the template's values.
///
/// Refuses a range that is invalid or makes more than `most_rows`, and a question that lacks a parameter.
pub fn expand_ranges(mut template: Template, most_rows: Option<usize>) -> Result<Table<'static>, Refusal> {
    let (header, rows) = ranges::expand(&template.params.take_ranges(), most_rows)?;
    match template.lacking(header.params.iter().flatten().copied()) {
        Some(refusal) => Err(refusal),
        None => with_header(template, header, rows, TableFormat::Json),
    }
}

fn with_header(
    template: Template,
    header: Header,
    rows: Rows<'_>,
    default_format: TableFormat,
) -> Result<Table<'_>, Refusal> {
    if let Some(check) = &template.check
        && !header.names.iter().any(|name| template.is_checked(name))
    {
        return Err(check.no_column());
    }
    let format = template.format.unwrap_or(default_format);
    Ok(Table { report: Report::new(template, header, format, false), rows })
}

/// Whether a file that begins with `start` is JSON. A CSV file's title may begin with a bracket too, as
/// `[Results] week 1` does, so what follows the bracket decides.
fn is_json(start: &[u8]) -> bool {
    match start {
        [b'{', ..] => true,
        [b'[', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'{' | b'[' | b']', ..]),
        _ => false,
    }
}
