//! Finds the header of a CSV file below any title lines, and with it the file's separator.
//!
//! The header is the line that names the most parameters, among those above the first row of numbers. It
//! must name enough of them to ask the question.

use std::{cmp::Reverse, io::BufRead};

use super::{
    answered::AddedColumns,
    input::{Input, malformed},
};
use crate::{
    api::params::Param,
    domain::{Code, Refusal, integer},
    table::{
        cells::{Dialect, SEPARATORS, unguarded},
        rows::{Header, MAX_COLUMNS},
        template::Template,
    },
};

/// The header must begin within this many lines, and this many bytes, of the top of the file.
const SEARCH_LINES: usize = 50;
const SEARCH_BYTES: usize = 64 * 1024;
/// The most cells in a header, empty ones included. A spreadsheet may export its whole width, which is this.
const MAX_CELLS: usize = 16_384;

/// A file's header, and what it says about the lines below it.
pub struct FoundHeader {
    pub header: Header,
    pub added: AddedColumns,
    /// Whether the file has a space after each separator, as people type it.
    pub is_spaced: bool,
}

/// A line, split at the separator that makes it most like a header.
struct SplitLine {
    dialect: Dialect,
    cells: Vec<String>,
    /// How many of the cells name a parameter or nearly do, and then how many are not empty.
    rank: (usize, usize),
}

/// Reads past the header. The lines below it that had to be read as well are returned too.
pub fn find(input: &mut Input<impl BufRead>, template: &Template) -> Result<(FoundHeader, String), Refusal> {
    let (mut best, mut best_rank) = (Err(no_header("The table has no header.", template)), (0, usize::MAX));
    let (mut below, mut searched_bytes) = (String::new(), 0);
    for _ in 0..SEARCH_LINES {
        let line = next_line(input)?;
        let is_whole_file = searched_bytes == 0 && !line.contains(['\r', '\n']);
        if is_whole_file && line.contains(|c: char| c.is_ascii_digit()) {
            let fault = "The table is one line, with numbers among its names. `curl -d` drops a file's line \
                         ends, so use `--data-binary`.";
            return Err(no_header(fault, template));
        }
        let split = SplitLine::of(&line, input.has_bom, template);
        // A title such as "Digits" passes for a header, so the search goes on until the values begin.
        let is_values = best.is_ok() && split.cells.iter().any(|cell| integer::parse_u64(cell).is_some());
        if split.rank > best_rank && !is_values {
            (best_rank, best) = (split.rank, split.into_header(template));
            below.clear();
        } else {
            if best_rank.0 == 0
                && let Some(refusal) = other_format(&line, template)
            {
                best = Err(refusal);
            }
            below.push_str(&line);
        }
        searched_bytes += line.len();
        if is_values || line.is_empty() || searched_bytes > SEARCH_BYTES {
            break;
        }
    }
    Ok((best?, below))
}

/// The next line that is not blank, with its line end. It is empty at the end of the file.
fn next_line(input: &mut Input<impl BufRead>) -> Result<String, Refusal> {
    let is_line_end = |byte| byte == b'\r' || byte == b'\n';
    let mut line = String::new();
    let mut in_quotes = false;
    input.begin_row();
    while !input.has_ended
        && (in_quotes || line.trim_start_matches([' ', '\t', '\r', '\n', ',', ';']).is_empty())
    {
        if !in_quotes {
            line.clear();
        }
        let text = input.text_until(is_line_end)?;
        // A quoted cell may hold line ends. A quote elsewhere, as in `a 5" board`, opens nothing.
        let opens_cell =
            text.starts_with('"') || [",\"", ";\"", "\t\""].iter().any(|start| text.contains(start));
        in_quotes ^= (in_quotes || opens_cell) && text.matches('"').count() % 2 == 1;
        line.push_str(&text);
        line.push_str(input.line_end()?);
    }
    Ok(line)
}

impl SplitLine {
    fn of(line: &str, has_bom: bool, template: &Template) -> Self {
        let line_end = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
        let splits = SEPARATORS.map(|separator| {
            let mut reader = csv::ReaderBuilder::new().delimiter(separator).from_reader(line.as_bytes());
            let cells: Vec<_> =
                reader.headers().into_iter().flatten().take(MAX_CELLS + 1).map(str::to_owned).collect();
            let named = || cells.iter().filter(|cell| !cell.is_empty());
            let is_known = |name| template.is_checked(name) || !matches!(template.column(name), Ok(None));
            let matches = named().take(MAX_COLUMNS).filter(|cell| is_known(unquote(cell)));
            Self {
                dialect: Dialect { separator, line_end, has_bom },
                rank: (matches.count(), named().count()),
                cells,
            }
        });
        let best = splits.into_iter().min_by_key(|split| Reverse((split.rank, split.cells.len())));
        best.expect("there are three separators")
    }

    fn into_header(self, template: &Template) -> Result<FoundHeader, Refusal> {
        let Self { dialect, cells: mut names, rank } = self;
        if rank.1 > MAX_COLUMNS || names.len() > MAX_CELLS {
            return Err(malformed(format_args!("The header has over {MAX_COLUMNS} columns. Send fewer.")));
        }
        let is_spaced = names.len() > 1 && names[1..].iter().all(|name| name.starts_with(' '));
        for name in &mut names {
            *name = unguarded(if is_spaced { unquote(name) } else { name }).to_owned();
        }
        let added = AddedColumns::find(&names, template.endpoint);
        names.drain(added.run.clone());
        if names.is_empty() {
            return Err(no_header("The table has answers, and no columns of its own.", template));
        }
        let params =
            names.iter().map(|name| template.column(unquote(name))).collect::<Result<Vec<_>, _>>()?;
        match missing_parameter(params.iter().flatten().copied(), template) {
            None => Ok(FoundHeader { header: Header { dialect, names, params }, added, is_spaced }),
            Some(name) => {
                let detail = format!(
                    "The header has no column `{name}`. Add one, as in `{}`, or give `{name}` once for every row.",
                    example_header(template),
                );
                Err(Refusal::new(Code::MissingParameter, detail).on(name))
            }
        }
    }
}

/// Refuses a line of JSON, and one that would be a header but for what is between its names.
fn other_format(line: &str, template: &Template) -> Option<Refusal> {
    if line.trim_start_matches([' ', '[']).starts_with('{') {
        return Some(malformed(
            "The JSON has other text above it. Remove that, so that it begins with `{` or `[`.",
        ));
    }
    let separators = [('|', "`|`"), (' ', "spaces")];
    let (_, name) = separators.into_iter().find(|&(separator, _)| {
        let words: Vec<_> = line.split(separator).map(unquote).filter(|word| !word.is_empty()).collect();
        let params = || words.iter().filter_map(|word| template.params.named(word));
        words.len() > 1 && params().next().is_some() && missing_parameter(params(), template).is_none()
    })?;
    Some(malformed(format_args!(
        "The columns are parted by {name}, which is no separator here. Save the table with commas, semicolons \
         or tabs between them."
    )))
}

/// A name without the quotes that are left on it when a space comes between them and the separator.
fn unquote(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

fn missing_parameter(
    columns: impl Iterator<Item = &'static Param>,
    template: &Template,
) -> Option<&'static str> {
    template.lacking(columns)?.field
}

fn no_header(fault: &str, template: &Template) -> Refusal {
    malformed(format_args!(
        "{fault} Begin CSV with a line that names its columns, such as `{}`. Begin JSON with an object, or \
         a list of objects.",
        example_header(template),
    ))
}

/// The columns that the question needs, or else those of the route's example.
fn example_header(template: &Template) -> String {
    let mut needed = Vec::new();
    while let Some(param) =
        missing_parameter(needed.iter().copied(), template).and_then(|name| template.params.named(name))
        && needed.iter().all(|known: &&Param| known.name != param.name)
    {
        needed.push(param);
    }
    if needed.is_empty() {
        let example = form_urlencoded::parse(template.endpoint.route.example.as_bytes());
        needed.extend(example.filter_map(|(name, _)| template.params.named(&name)));
    }
    let declared = template.params.declared().iter().map(|param| param.name);
    declared.filter(|&name| needed.iter().any(|param| param.name == name)).collect::<Vec<_>>().join(",")
}
