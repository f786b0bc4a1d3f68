//! The rows of a CSV table.

use std::{
    io::{self, BufRead, Cursor, Read},
    iter,
};

use csv::StringRecord;

use super::{
    csv_header::{self, FoundHeader},
    input::{Input, check_row_size, malformed, not_utf8, unreadable},
};
use crate::{
    domain::Refusal,
    table::{
        cells::unguarded,
        rows::{Header, Rows, TableRow},
        template::Template,
    },
};

/// How spreadsheets label a row that sums the columns. Those sums can make a valid question that nobody asked.
const TOTAL_LABELS: [&str; 3] = ["total", "totals", "grand total"];

/// The lines that were read along with the header, the rest of the file, and then [`END_MARK`].
type CsvReader<R> = csv::Reader<io::Chain<io::Chain<Cursor<String>, Input<R>>, &'static [u8]>>;

/// A line that is added after the file, where it makes a record of its own. If it is found at the end of
/// a cell instead, that cell opened a quote and never closed it, which the `csv` crate does not report.
const END_MARK: &str = "\n\u{4}";

pub fn read<'a>(
    mut input: Input<impl BufRead + Send + 'a>,
    template: &Template,
) -> Result<(Header, Rows<'a>), Refusal> {
    let (FoundHeader { header, mut added, is_spaced }, first_lines) = csv_header::find(&mut input, template)?;
    let (separator, width) = (char::from(header.dialect.separator), header.names.len());
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(header.dialect.separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(first_lines).chain(input).chain(END_MARK.as_bytes()));
    let mut record = StringRecord::new();
    let mut next_row = move || {
        while read_record(&mut reader, &mut record)? {
            if let Some(row) = added.own_row(tidy(&record, separator, is_spaced)) {
                return Ok(Some(fitted(row, width, separator)));
            }
        }
        Ok(None)
    };
    Ok((header, Box::new(iter::from_fn(move || next_row().transpose()))))
}

/// Reads the next row that is not empty, and tells whether there was one.
fn read_record(reader: &mut CsvReader<impl BufRead>, record: &mut StringRecord) -> Result<bool, Refusal> {
    loop {
        reader.get_mut().get_mut().0.get_mut().1.begin_row();
        let found = reader.read_record(record).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => unreadable(error),
            _ => not_utf8(),
        })?;
        check_row_size(record.as_slice().len() + record.len().saturating_sub(1))?;
        if record.as_slice().ends_with(END_MARK) {
            return Err(malformed("A cell opens a quote that is never closed. Close it, or remove it."));
        }
        // A table that was copied from Markdown ends in the fence of its block.
        let is_empty =
            matches!(record.as_slice().trim(), "" | "```") || record.as_slice() == END_MARK.trim_start();
        if !found || !is_empty {
            return Ok(found);
        }
    }
}

/// A copy of `record` without formula guards, and without the space after each separator if it `is_spaced`.
///
/// To the `csv` crate a quote after a space is plain text, so it splits `, "4,3"` in two. Those parts
/// are joined again here.
fn tidy(record: &StringRecord, separator: char, is_spaced: bool) -> StringRecord {
    let mut tidy = StringRecord::with_capacity(record.as_slice().len(), record.len());
    let mut cells = record.iter();
    tidy.extend(cells.next().map(unguarded));
    while let Some(cell) = cells.next() {
        match cell.strip_prefix(' ').filter(|_| is_spaced) {
            Some(cell) if cell.starts_with('"') => {
                let mut quoted = cell.to_owned();
                let mut marks = cell.matches('"').count();
                while let Some(part) = (marks % 2 == 1).then(|| cells.next()).flatten() {
                    quoted.push(separator);
                    quoted.push_str(part);
                    marks += part.matches('"').count();
                }
                let inside = quoted[1..].strip_suffix('"').map(|text| text.replace("\"\"", "\""));
                tidy.push_field(unguarded(inside.as_ref().unwrap_or(&quoted)));
            }
            unspaced => tidy.push_field(unguarded(unspaced.unwrap_or(cell))),
        }
    }
    tidy
}

/// Fails a row of totals, and one with more than `width` cells, whose surplus goes into its last column.
fn fitted(mut row: TableRow, width: usize, separator: char) -> TableRow {
    let label = row.cells.iter().map(str::trim).find(|cell| !cell.is_empty()).unwrap_or_default();
    // The cells after an unquoted `1,000` or `4,3` are all in the wrong columns, even if the last is empty.
    if row.cells.len() > width {
        let ends_empty = row.cells.iter().skip(width).all(|cell| cell.trim().is_empty());
        let advice = if ends_empty {
            "It ends in a separator that the header does not have. Remove it, unless a value holds the \
             separator and needs quotes."
        } else {
            "Put quotes around a value that holds the separator."
        };
        let cells = row.cells.len();
        row.fault =
            Some(malformed(format_args!("The row has {cells} cells, and the header {width}. {advice}")));
        let last = row.cells.iter().skip(width - 1).collect::<Vec<_>>().join(&separator.to_string());
        row.cells.truncate(width - 1);
        row.cells.push_field(&last);
    } else if TOTAL_LABELS.iter().any(|total| label.eq_ignore_ascii_case(total)) {
        row.fault =
            Some(malformed("This looks like a row of totals, and not a question. Remove it, or rename it."));
    }
    row
}
