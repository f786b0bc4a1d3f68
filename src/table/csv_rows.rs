//! The rows of a CSV table, which come back with the answer's fields as further columns.

use std::{
    borrow::Cow,
    collections::HashSet,
    io::{self, BufRead, Cursor, Read},
    iter,
    sync::Arc,
};

use csv::StringRecord;

use super::{
    cells::CSV_MEDIA_TYPE,
    csv_header::{self, Header},
    fields::{self, AnswerFields},
    input::{BOM, Input, check_row_size, malformed, not_utf8, unreadable},
    rows::{Table, TableRow, Template},
};
use crate::{
    api::{
        ParsedQuestion,
        params::{Param, normalize_name},
    },
    domain::{Code, Refusal, quote},
};

/// How spreadsheets label a row that sums the columns. Those sums can make a valid question that nobody asked.
const TOTAL_LABELS: [&str; 3] = ["total", "totals", "grand total"];

/// What the rows of one file share.
struct CsvLayout {
    template: Template,
    header: Header,
    /// The answer's fields, which follow the row's own cells.
    fields: Vec<String>,
    /// Whether the file has a space after each separator, as people type it.
    is_spaced: bool,
}

struct CsvRow {
    layout: Arc<CsvLayout>,
    cells: StringRecord,
}

/// The lines that were read along with the header, the rest of the file, and then [`END_MARK`].
type CsvReader<R> = csv::Reader<io::Chain<io::Chain<Cursor<String>, Input<R>>, &'static [u8]>>;

/// A line that is added after the file, where it makes a record of its own. If it is found at the end of
/// a cell instead, that cell opened a quote and never closed it, which the `csv` crate does not report.
const END_MARK: &str = "\n\u{4}";

pub fn read<'a>(
    mut input: Input<impl BufRead + Send + 'a>,
    template: Template,
) -> Result<Table<'a>, Refusal> {
    let (mut header, first_lines) = csv_header::find(&mut input, &template)?;
    let is_given = |name: &str| {
        let in_every_row = template.params.named(name).is_some_and(|param| template.params.has(param));
        in_every_row || header.params.iter().flatten().any(|param| param.name == name)
    };
    let AnswerFields { scalars: fields, lists } = AnswerFields::of(template.endpoint, is_given);
    if let Some(list) = lists.first() {
        return Err(needs_json(list));
    }
    let is_spaced = header.names.len() > 1 && header.names[1..].iter().all(|name| name.starts_with(' '));
    if is_spaced {
        header.names.iter_mut().for_each(|name| *name = name.trim().trim_matches('"').to_owned());
    }

    let mut head = if input.has_bom { BOM.to_vec() } else { Vec::new() };
    let taken = header.names.iter().map(|name| normalize_name(name)).collect();
    let added = fields.iter().map(String::as_str).chain(["error"]).map(|field| free_name(field, &taken));
    header.dialect.write_row(header.names.iter().cloned().chain(added), &mut head);

    let mut reader = csv::ReaderBuilder::new()
        .delimiter(header.dialect.separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(first_lines).chain(input).chain(END_MARK.as_bytes()));
    let layout = Arc::new(CsvLayout { template, header, fields, is_spaced });
    let mut record = StringRecord::new();
    let rows = iter::from_fn(move || {
        let found = read_record(&mut reader, &mut record);
        let row = || {
            Box::new(CsvRow { cells: layout.tidy(&record), layout: Arc::clone(&layout) }) as Box<dyn TableRow>
        };
        found.map(|found| found.then(row)).transpose()
    });
    Ok(Table { media_type: CSV_MEDIA_TYPE, head, separator: b"", tail: b"", rows: Box::new(rows) })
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
        let is_empty = record.as_slice().trim().is_empty() || record.as_slice() == END_MARK.trim_start();
        if !found || !is_empty {
            return Ok(found);
        }
    }
}

/// `field` as the name of a new column, with `answer.` before it if the table has that name already.
fn free_name(field: &str, taken: &HashSet<Cow<'_, str>>) -> String {
    let mut name = field.to_owned();
    while taken.contains(name.as_str()) {
        name.insert_str(0, "answer.");
    }
    name
}

fn needs_json(list: &str) -> Refusal {
    let detail =
        format!("The answer holds a list, `{list}`, which fits in no cell. Send the table as JSON Lines.");
    Refusal::new(Code::Unsupported, detail)
}

/// Refuses an integer whose last digits a spreadsheet has dropped, as in `1.23457E+17`. A spreadsheet keeps
/// six digits or more, so a shorter number such as `1.00E+18` is taken to be round.
fn check_not_rounded(param: &Param, cell: &str) -> Result<(), Refusal> {
    let Some((mantissa, exponent)) = cell.split_once("E+") else { return Ok(()) };
    let digits = mantissa.bytes().filter(u8::is_ascii_digit).count();
    let is_padded_with_zeros = exponent.parse().is_ok_and(|exponent: usize| exponent >= digits);
    if digits < 6 || !is_padded_with_zeros {
        return Ok(());
    }
    let detail = format!(
        "`{}` is {}, which a spreadsheet seems to have rounded. Format the column as text, and enter all the \
         digits again.",
        param.name,
        quote(cell),
    );
    Err(Refusal::invalid(param.name, detail))
}

impl CsvLayout {
    /// A copy of `record`, without the space after each separator if the file is typed that way.
    ///
    /// To the `csv` crate a quote after a space is plain text, so it splits `, "4,3"` in two. Those parts
    /// are joined again here.
    fn tidy(&self, record: &StringRecord) -> StringRecord {
        let mut tidy = StringRecord::with_capacity(record.as_slice().len(), record.len());
        let mut cells = record.iter();
        tidy.extend(cells.next());
        while let Some(cell) = cells.next() {
            match cell.strip_prefix(' ').filter(|_| self.is_spaced) {
                Some(cell) if cell.starts_with('"') => {
                    let mut quoted = cell.to_owned();
                    let mut marks = cell.matches('"').count();
                    while let Some(part) = (marks % 2 == 1).then(|| cells.next()).flatten() {
                        quoted.push(self.header.dialect.separator.into());
                        quoted.push_str(part);
                        marks += part.matches('"').count();
                    }
                    let inside = quoted[1..].strip_suffix('"').map(|text| text.replace("\"\"", "\""));
                    tidy.push_field(inside.as_ref().unwrap_or(&quoted));
                }
                unspaced => tidy.push_field(unspaced.unwrap_or(cell)),
            }
        }
        tidy
    }
}

impl TableRow for CsvRow {
    fn question(&self) -> Result<ParsedQuestion, Refusal> {
        let CsvLayout { template, header, .. } = &*self.layout;
        // The cells after an unquoted `1,000` or `4,3` are all in the wrong columns.
        if self.cells.len() > header.names.len() {
            return Err(malformed(format_args!(
                "The row has {} cells, and the header {}. Put quotes around a value that holds the separator.",
                self.cells.len(),
                header.names.len(),
            )));
        }
        let label = self.cells.iter().map(str::trim).find(|cell| !cell.is_empty()).unwrap_or_default();
        if TOTAL_LABELS.iter().any(|total| label.eq_ignore_ascii_case(total)) {
            return Err(malformed(
                "This looks like a row of totals, and not a question. Remove it, or rename it.",
            ));
        }
        let mut params = template.params.clone();
        for (param, cell) in header.params.iter().zip(&self.cells) {
            let Some(param) = param else { continue };
            check_not_rounded(param, cell.trim())?;
            params.add(param, cell)?;
        }
        // `by` is the one parameter that adds a list to an answer which otherwise has none.
        if params.named("by").is_some_and(|by| params.has(by)) {
            return Err(needs_json("keys"));
        }
        template.endpoint.ask(&params)
    }

    fn write(&self, outcome: Result<&[u8], &Refusal>, out: &mut Vec<u8>) {
        let CsvLayout { header, fields, .. } = &*self.layout;
        // A short row is filled with empty cells. The surplus of a long one goes into its last column.
        let last = header.names.len() - 1;
        let own = self.cells.iter().chain(iter::repeat("")).take(last);
        let surplus: Vec<_> = self.cells.iter().skip(last).collect();
        let last = surplus.join(char::from(header.dialect.separator).encode_utf8(&mut [0; 4]));

        let answer =
            outcome.ok().and_then(|json| str::from_utf8(json).ok()).map(fields::flatten).unwrap_or_default();
        let values = fields
            .iter()
            .map(|field| answer.iter().find(|(name, _)| name == field).map_or("", |(_, value)| value));
        let error = outcome
            .err()
            .map(|refusal| format!("{}: {refusal}", <&str>::from(refusal.code)))
            .unwrap_or_default();
        header.dialect.write_row(own.chain([&*last]).chain(values).chain([&*error]), out);
    }

    fn size(&self) -> usize {
        self.cells.as_slice().len()
            + size_of::<usize>() * self.cells.len().max(self.layout.header.names.len())
    }
}
