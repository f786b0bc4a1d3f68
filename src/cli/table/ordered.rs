//! Standard output for rows that are answered out of order, and the count of them on a terminal.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    mem,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::{Condvar, Mutex};

use super::aligned::Aligner;
use crate::{cli::terminal, engine::MIB};

/// The most output that may wait for an earlier row. Past this, the workers wait for that row too.
const REORDER_BYTES: usize = 256 * 1024;
/// The output is written in blocks of this size, and whenever it is flushed.
const BLOCK_BYTES: usize = 64 * 1024;
/// Aligned text is held back for this long, or up to this size, so that the header fits the rows below it.
const ALIGNED_DELAY: Duration = Duration::from_secs(2);
const ALIGNED_BYTES: usize = MIB;

pub struct OrderedOutput {
    pending: Mutex<PendingOutput>,
    /// Signals that [`PendingOutput::next`] has grown.
    advanced: Condvar,
    /// It draws on standard error, and only if that is a terminal.
    progress: ProgressBar,
}

#[derive(Default)]
struct PendingOutput {
    /// The index of the first row that has not reached `block` whole.
    next: usize,
    /// The passages that were written before their turn, by their first row.
    early: BTreeMap<usize, Passage>,
    early_bytes: usize,
    block: Vec<u8>,
    aligner: Option<Aligner>,
    /// How many rows there are, from when that is known until the progress shows it.
    expected: Option<usize>,
    /// Why a block could not be written. The next flush reports it.
    error: Option<io::Error>,
}

/// Whole lines of consecutive rows. It may begin or end within a row that has many lines.
pub struct Passage {
    first_row: usize,
    /// How many rows end in it.
    pub rows: usize,
    pub text: Vec<u8>,
}

impl Passage {
    pub fn from_row(first_row: usize) -> Self {
        Self { first_row, rows: 0, text: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.text.len() >= BLOCK_BYTES
    }
}

impl OrderedOutput {
    /// An output that begins with `head`. If it `is_aligned`, the tabs in its lines part columns.
    pub fn new(head: Vec<u8>, is_aligned: bool) -> Self {
        let style = ProgressStyle::with_template("{spinner} {human_pos} rows answered in {elapsed}");
        let aligner = is_aligned.then(Aligner::default);
        Self {
            pending: Mutex::new(PendingOutput { block: head, aligner, ..PendingOutput::default() }),
            advanced: Condvar::new(),
            progress: ProgressBar::no_length().with_style(style.expect("the template is valid")),
        }
    }

    /// Takes the text of `passage`, which is written once all that comes before it has been. What is added
    /// to `passage` afterwards follows that text.
    pub fn put(&self, passage: &mut Passage) {
        if passage.text.is_empty() {
            return;
        }
        let passage = mem::replace(passage, Passage::from_row(passage.first_row + passage.rows));
        let mut pending = self.pending.lock();
        // A passage in which no row ends waits for its turn, since the next would have the same first row.
        self.advanced.wait_while(&mut pending, |pending| {
            passage.first_row != pending.next
                && (passage.rows == 0 || pending.early_bytes + passage.text.len() > REORDER_BYTES)
        });
        pending.early_bytes += passage.text.len();
        pending.early.insert(passage.first_row, passage);
        while let next = pending.next
            && let Some(Passage { rows, text, .. }) = pending.early.remove(&next)
        {
            pending.early_bytes -= text.len();
            pending.next += rows;
            pending.block.extend_from_slice(&text);
            if pending.block.len() >= if pending.is_measuring() { ALIGNED_BYTES } else { BLOCK_BYTES } {
                self.write_block(&mut pending);
            }
        }
        self.advanced.notify_all();
    }

    /// Turns the count of the rows into a bar with the time that is left, at the next flush.
    pub fn expect_rows(&self, rows: usize) {
        self.pending.lock().expected = Some(rows);
    }

    /// Writes the rows that are ready, and shows the progress.
    pub fn flush(&self) -> io::Result<()> {
        let mut pending = self.pending.lock();
        if !pending.is_measuring() || pending.next > 0 && self.progress.elapsed() >= ALIGNED_DELAY {
            self.write_block(&mut pending);
        }
        if let Some(rows) = pending.expected.take() {
            self.progress.set_style(terminal::progress_style());
            self.progress.set_length(rows as u64);
        }
        self.progress.set_position(pending.next as u64);
        pending.error.take().inspect(|_| self.progress.finish_and_clear()).map_or(Ok(()), Err)
    }

    /// Writes what is left, and then `tail`.
    pub fn finish(&self, tail: &[u8]) -> io::Result<()> {
        self.progress.finish_and_clear();
        let mut pending = self.pending.lock();
        pending.block.extend_from_slice(tail);
        self.write_block(&mut pending);
        pending.error.take().map_or(Ok(()), Err)
    }

    fn write_block(&self, PendingOutput { block, aligner, error, .. }: &mut PendingOutput) {
        if error.is_none() && !block.is_empty() {
            let aligned = aligner.as_mut().map(|aligner| aligner.align(&String::from_utf8_lossy(block)));
            let text = aligned.as_ref().map_or(&**block, String::as_bytes);
            // The rows may go to the same terminal, so the count is taken off it meanwhile.
            *error = self
                .progress
                .suspend(|| io::stdout().write_all(text).and_then(|()| io::stdout().flush()))
                .err();
        }
        block.clear();
    }
}

impl PendingOutput {
    /// Whether the first block of aligned text, which sets the header's widths, is still being gathered.
    fn is_measuring(&self) -> bool {
        self.aligner.as_ref().is_some_and(Aligner::is_new)
    }
}
