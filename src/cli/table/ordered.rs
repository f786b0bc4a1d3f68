//! Standard output for rows that are answered out of order, and the count of them on a terminal.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::{Condvar, Mutex};

/// The most output that may wait for an earlier row. Past this, the workers wait for that row too.
const REORDER_BYTES: usize = 256 * 1024;
/// The output is written in blocks of this size, and whenever it is flushed.
const BLOCK_BYTES: usize = 64 * 1024;

pub struct OrderedOutput {
    pending: Mutex<PendingOutput>,
    /// Signals that [`PendingOutput::next`] has grown.
    advanced: Condvar,
    separator: &'static [u8],
    /// It draws on standard error, and only if that is a terminal.
    progress: ProgressBar,
}

#[derive(Default)]
struct PendingOutput {
    /// The index of the first row that has not reached `block`.
    next: usize,
    /// The rows that were answered before their turn.
    early: BTreeMap<usize, Vec<u8>>,
    early_bytes: usize,
    block: Vec<u8>,
    /// Why a block could not be written. The next flush reports it.
    error: Option<io::Error>,
}

impl OrderedOutput {
    /// An output that begins with `head`, and has `separator` between its rows.
    pub fn new(head: Vec<u8>, separator: &'static [u8]) -> Self {
        let style = ProgressStyle::with_template("{spinner} {human_pos} rows answered in {elapsed}");
        Self {
            pending: Mutex::new(PendingOutput { block: head, ..PendingOutput::default() }),
            advanced: Condvar::new(),
            separator,
            progress: ProgressBar::no_length().with_style(style.expect("the template is valid")),
        }
    }

    /// Adds the row with this `index`, which is written once all the earlier ones have been.
    pub fn put(&self, index: usize, row: &[u8]) {
        let mut pending = self.pending.lock();
        self.advanced.wait_while(&mut pending, |pending| {
            index != pending.next && pending.early_bytes + row.len() > REORDER_BYTES
        });
        if index != pending.next {
            pending.early_bytes += row.len();
            pending.early.insert(index, row.to_vec());
            return;
        }
        self.append(&mut pending, row);
        while let next = pending.next
            && let Some(row) = pending.early.remove(&next)
        {
            pending.early_bytes -= row.len();
            self.append(&mut pending, &row);
        }
        self.advanced.notify_all();
    }

    /// Writes the rows that are ready, and then `tail`.
    pub fn flush(&self, tail: &[u8]) -> io::Result<()> {
        let mut pending = self.pending.lock();
        pending.block.extend_from_slice(tail);
        self.write_block(&mut pending);
        pending.error.take().inspect(|_| self.hide_progress()).map_or(Ok(()), Err)
    }

    pub fn show_progress(&self) {
        self.progress.set_position(self.pending.lock().next as u64);
    }

    pub fn hide_progress(&self) {
        self.progress.finish_and_clear();
    }

    fn append(&self, pending: &mut PendingOutput, row: &[u8]) {
        if pending.next > 0 {
            pending.block.extend_from_slice(self.separator);
        }
        pending.block.extend_from_slice(row);
        pending.next += 1;
        if pending.block.len() >= BLOCK_BYTES {
            self.write_block(pending);
        }
    }

    fn write_block(&self, pending: &mut PendingOutput) {
        if pending.error.is_none() && !pending.block.is_empty() {
            // The rows may go to the same terminal, so the count is taken off it meanwhile.
            let write = || io::stdout().write_all(&pending.block).and_then(|()| io::stdout().flush());
            pending.error = self.progress.suspend(write).err();
        }
        pending.block.clear();
    }
}
