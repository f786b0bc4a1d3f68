//! The rows that have been read, and wait for a worker.

use std::collections::VecDeque;

use parking_lot::{Condvar, Mutex};

use crate::table::TableRow;

/// The reader waits once the rows take this much memory, and goes on when half of it is free.
const QUEUE_BYTES: usize = 512 * 1024;

/// The most rows that a worker takes at once. A cheap row takes about as long as a contended lock does.
const CHUNK_ROWS: usize = 64;

/// Rows in order, each with its index in the table.
type IndexedRows = VecDeque<(usize, TableRow)>;

#[derive(Default)]
pub struct RowQueue {
    waiting: Mutex<WaitingRows>,
    /// Signals that there are rows to take, or that there will be no more.
    changed: Condvar,
    has_room: Condvar,
}

#[derive(Default)]
struct WaitingRows {
    rows: IndexedRows,
    bytes: usize,
    /// How many chunks the workers hold. Their rows may yet come back.
    chunks_held: usize,
    is_closed: bool,
}

/// Consecutive rows that one worker holds.
pub struct Chunk<'a> {
    queue: &'a RowQueue,
    rows: IndexedRows,
}

impl RowQueue {
    pub fn push(&self, index: usize, row: TableRow) {
        let mut waiting = self.waiting.lock();
        self.has_room.wait_while(&mut waiting, |waiting| waiting.bytes >= QUEUE_BYTES);
        waiting.bytes += row.size();
        waiting.rows.push_back((index, row));
        self.changed.notify_one();
    }

    /// Says that no more rows will be pushed.
    pub fn close(&self) {
        self.waiting.lock().is_closed = true;
        self.changed.notify_all();
    }

    /// The earliest rows, or `None` once all have been answered. It never waits for a chunk to fill, since
    /// the next row may not be sent until this one is answered.
    pub fn take(&self) -> Option<Chunk<'_>> {
        let mut waiting = self.waiting.lock();
        self.changed.wait_while(&mut waiting, |waiting| {
            waiting.rows.is_empty() && (!waiting.is_closed || waiting.chunks_held > 0)
        });
        let first = waiting.rows.front()?.0;
        let consecutive = waiting.rows.iter().zip(first..first + CHUNK_ROWS);
        let count = consecutive.take_while(|((index, _), expected)| index == expected).count();
        let rows: IndexedRows = waiting.rows.drain(..count).collect();
        waiting.bytes -= rows.iter().map(|(_, row)| row.size()).sum::<usize>();
        waiting.chunks_held += 1;
        if waiting.bytes < QUEUE_BYTES / 2 {
            self.has_room.notify_one();
        }
        Some(Chunk { queue: self, rows })
    }
}

impl Chunk<'_> {
    /// The index of the next row. A chunk begins with at least one.
    pub fn first_index(&self) -> usize {
        self.rows.front().map_or(0, |&(index, _)| index)
    }

    /// Returns the rows that are left to the queue, for any worker to take.
    pub fn give_back(&mut self) {
        let (first, mut waiting) = (self.first_index(), self.queue.waiting.lock());
        let place = waiting.rows.partition_point(|&(index, _)| index < first);
        for (index, row) in self.rows.drain(..).rev() {
            waiting.bytes += row.size();
            waiting.rows.insert(place, (index, row));
        }
        self.queue.changed.notify_all();
    }
}

impl Iterator for Chunk<'_> {
    type Item = (usize, TableRow);

    fn next(&mut self) -> Option<Self::Item> {
        self.rows.pop_front()
    }
}

impl Drop for Chunk<'_> {
    fn drop(&mut self) {
        let mut waiting = self.queue.waiting.lock();
        waiting.chunks_held -= 1;
        if waiting.is_closed {
            self.queue.changed.notify_all();
        }
    }
}
