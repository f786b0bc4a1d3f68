//! Writes CSV that is safe to open in a spreadsheet.
//!
//! The `csv` crate's writer would quote only the file's own separator. A spreadsheet may be set to split
//! at any of the three, and the text after one of them could then begin a formula.

/// The media type of the CSV that is written here.
pub const CSV_MEDIA_TYPE: &str = "text/csv; charset=utf-8";

/// The media type of JSON Lines.
pub const LINES_MEDIA_TYPE: &str = "application/x-ndjson";

/// The separators that spreadsheets use, the commonest first.
pub const SEPARATORS: [u8; 3] = *b",;\t";

/// The mark with which some programs begin a UTF-8 file, and by which Excel recognises one.
pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// How a file separates its cells and its rows.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
    pub line_end: &'static str,
    pub has_bom: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { separator: b',', line_end: "\n", has_bom: false }
    }
}

impl Dialect {
    /// Whether a comma in a number may be a decimal mark. That is why spreadsheets use the other separators.
    pub fn has_decimal_comma(self) -> bool {
        self.separator != b','
    }

    /// Appends one row.
    pub fn write_row(self, cells: impl IntoIterator<Item = impl AsRef<str>>, out: &mut Vec<u8>) {
        let start = out.len();
        for (index, cell) in cells.into_iter().enumerate() {
            out.extend((index > 0).then_some(self.separator));
            write_cell(cell.as_ref(), out);
        }
        // A row of one empty cell would be a blank line, which readers skip.
        if out.len() == start {
            out.extend_from_slice(b"\"\"");
        }
        out.extend_from_slice(self.line_end.as_bytes());
    }
}

pub fn write_cell(text: &str, out: &mut Vec<u8>) {
    let guard = if is_formula(text) { "'" } else { "" };
    if text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n')) {
        out.extend_from_slice(format!("\"{guard}{}\"", text.replace('"', "\"\"")).as_bytes());
    } else {
        out.extend_from_slice(guard.as_bytes());
        out.extend_from_slice(text.as_bytes());
    }
}

/// A cell without the apostrophe that [`write_cell`] puts before a formula, such as the square `-8:3`.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// Whether a spreadsheet might run `text`. An apostrophe before it keeps it text (OWASP, "CSV Injection").
/// A number with a sign is left as it is, whether it has a decimal point or a decimal comma.
fn is_formula(text: &str) -> bool {
    let visible = text.trim_matches(|c: char| c.is_whitespace() || c.is_control());
    match visible.strip_prefix(['+', '-']) {
        Some(unsigned) => !is_number(unsigned),
        // In East Asian locales the full-width signs begin a formula too.
        None => visible.starts_with(['=', '@', '＝', '＋', '－', '＠']),
    }
}

fn is_number(text: &str) -> bool {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    mantissa.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b',')
        && exponent.parse::<i64>().is_ok()
        && (!mantissa.is_empty() || text.is_empty())
}
