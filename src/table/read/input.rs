//! The bytes of a table, with a limit on the size of each row so that any file is read in bounded memory.

use std::{
    fmt::Display,
    io::{self, BufRead, Read},
};

use crate::{
    domain::{Code, Refusal},
    engine::MIB,
    table::cells::BOM,
};

/// The greatest size of one row.
const MAX_ROW_BYTES: usize = MIB;
/// How much more than a row may be read with it, such as blank lines, or a parser's buffer.
const SLACK_BYTES: usize = 64 * 1024;

/// How the files of Excel (a zip archive, or its older format), Calc and Numbers begin.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

pub struct Input<R> {
    source: R,
    /// Whether the file began with a [`BOM`].
    pub has_bom: bool,
    /// Whether a read has found the end of the file.
    pub has_ended: bool,
    /// How many more bytes the current row may take.
    allowance: usize,
}

impl<R: BufRead> Input<R> {
    /// Refuses a file whose first block shows that it is not UTF-8 text.
    pub fn open(mut source: R) -> Result<Self, Refusal> {
        let start = source.fill_buf().map_err(unreadable)?;
        if WORKBOOK_SIGNATURES.iter().any(|signature| start.starts_with(signature)) {
            let detail = "The file is a workbook. Save the sheet as CSV in UTF-8 (File, Save As, \"CSV UTF-8\" \
                          in Excel, or \"Text CSV\" in LibreOffice), and send that.";
            return Err(Refusal::new(Code::InvalidBody, detail));
        }
        // The block may end inside a character. UTF-16 with no mark passes for UTF-8 with many zero bytes.
        let is_invalid = str::from_utf8(start).is_err_and(|error| error.error_len().is_some());
        if is_invalid || start.iter().take(2).any(|&byte| byte == 0) {
            return Err(not_utf8());
        }
        let has_bom = start.starts_with(BOM);
        source.consume(if has_bom { BOM.len() } else { 0 });
        Ok(Self { source, has_bom, has_ended: false, allowance: MAX_ROW_BYTES + SLACK_BYTES })
    }

    /// Begins a new row. Reading fails once the row is clearly too long, so that an endless one ends.
    pub fn begin_row(&mut self) {
        self.allowance = MAX_ROW_BYTES + SLACK_BYTES;
    }

    /// Reads one line end of any kind, or nothing at the end of the file.
    pub fn line_end(&mut self) -> Result<&'static str, Refusal> {
        let mut take = |wanted| {
            let found = self.peek_past(|_| false)? == Some(wanted);
            self.consume(found.into());
            Ok::<_, Refusal>(found)
        };
        Ok(match (take(b'\r')?, take(b'\n')?) {
            (true, true) => "\r\n",
            (true, false) => "\r",
            (false, true) => "\n",
            (false, false) => "",
        })
    }

    /// Skips the bytes that satisfy `skip`, and returns the next one without consuming it.
    pub fn peek_past(&mut self, skip: impl Fn(u8) -> bool) -> Result<Option<u8>, Refusal> {
        self.consume_while(skip, |_| {})
    }

    /// Reads the text up to the first byte that satisfies `stop`, which is left unread.
    pub fn text_until(&mut self, stop: impl Fn(u8) -> bool) -> Result<String, Refusal> {
        let mut bytes = Vec::new();
        self.consume_while(|byte| !stop(byte), |part| bytes.extend_from_slice(part))?;
        check_row_size(bytes.len())?;
        String::from_utf8(bytes).map_err(|_| not_utf8())
    }

    fn consume_while(
        &mut self,
        take: impl Fn(u8) -> bool,
        mut keep: impl FnMut(&[u8]),
    ) -> Result<Option<u8>, Refusal> {
        loop {
            let block = self.fill_buf().map_err(unreadable)?;
            let taken = block.iter().take_while(|&&byte| take(byte)).count();
            let next = block.get(taken).copied();
            keep(&block[..taken]);
            self.consume(taken);
            if next.is_some() || taken == 0 {
                return Ok(next);
            }
        }
    }
}

impl<R: BufRead> BufRead for Input<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let block = self.source.fill_buf()?;
        self.has_ended = block.is_empty();
        if self.allowance == 0 && !self.has_ended {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(&block[..block.len().min(self.allowance)])
    }

    fn consume(&mut self, count: usize) {
        self.allowance -= count;
        self.source.consume(count);
    }
}

impl<R: BufRead> Read for Input<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

/// The refusal for an error in reading an [`Input`].
pub fn unreadable(error: impl Into<io::Error>) -> Refusal {
    match error.into() {
        error if error.kind() == io::ErrorKind::FileTooLarge => row_too_large(),
        error => malformed(format_args!("The table cannot be read: {error}.")),
    }
}

/// Refuses a row that has been read whole, and is over the limit.
pub fn check_row_size(bytes: usize) -> Result<(), Refusal> {
    if bytes <= MAX_ROW_BYTES { Ok(()) } else { Err(row_too_large()) }
}

fn row_too_large() -> Refusal {
    let detail = format!(
        "A row is over {} MiB. Send shorter rows, and check for a quote that is never closed.",
        MAX_ROW_BYTES / MIB,
    );
    Refusal::new(Code::TooLarge, detail)
}

pub fn not_utf8() -> Refusal {
    malformed(
        "The file is not UTF-8 text. Save it again as UTF-8: choose \"CSV UTF-8\" in Excel, or the character \
         set \"Unicode (UTF-8)\" in LibreOffice.",
    )
}

pub fn malformed(detail: impl Display) -> Refusal {
    Refusal::new(Code::InvalidBody, detail.to_string())
}
