//! The rows that have been read, and wait for a worker.

use std::{collections::VecDeque, mem, time::Duration};

use parking_lot::{Condvar, Mutex};

use crate::{engine::MIB, table::TableRow};

/// The reader waits once the rows take this much memory, and goes on when half of it is free.
const QUEUE_BYTES: usize = 2 * MIB;

/// The most rows that a worker takes at once. A cheap row takes about as long as a contended lock does.
const CHUNK_ROWS: usize = 64;
/// A worker that has run out of rows lets the reader get this far ahead. Otherwise it would take the reader's
/// core, and the two would take turns for every row.
const HEAD_START: Duration = Duration::from_millis(1);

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
    /// Answered rows, for the reader to free. If the workers freed what it allocated, all the threads would
    /// wait for one lock of the allocator, and a second worker would gain little.
    answered: Vec<TableRow>,
}

/// Consecutive rows that one worker holds.
pub struct Chunk<'a> {
    queue: &'a RowQueue,
    rows: IndexedRows,
    answered: Vec<TableRow>,
}

impl RowQueue {
    pub fn push(&self, index: usize, row: TableRow) {
        let mut waiting = self.waiting.lock();
        self.has_room.wait_while(&mut waiting, |waiting| waiting.bytes >= QUEUE_BYTES);
        waiting.bytes += row.size();
        waiting.rows.push_back((index, row));
        if waiting.rows.len() == 1 {
            self.changed.notify_all();
        }
        let answered = mem::take(&mut waiting.answered);
        // The lock goes first, so that no worker waits while the rows are freed.
        drop((waiting, answered));
    }

    /// Says that no more rows will be pushed.
    pub fn close(&self) {
        self.waiting.lock().is_closed = true;
        self.changed.notify_all();
    }

    /// The earliest rows, or `None` once all have been answered. It does not wait for a chunk to fill,
    /// since the next row may not be sent until this one is answered.
    pub fn take(&self) -> Option<Chunk<'_>> {
        let mut waiting = self.waiting.lock();
        while waiting.rows.is_empty() && (!waiting.is_closed || waiting.chunks_held > 0) {
            self.changed.wait(&mut waiting);
            self.changed.wait_while_for(&mut waiting, |waiting| !waiting.is_closed, HEAD_START);
        }
        let first = waiting.rows.front()?.0;
        let consecutive = waiting.rows.iter().zip(first..first + CHUNK_ROWS);
        let count = consecutive.take_while(|((index, _), expected)| index == expected).count();
        let rows: IndexedRows = waiting.rows.drain(..count).collect();
        waiting.bytes -= rows.iter().map(|(_, row)| row.size()).sum::<usize>();
        waiting.chunks_held += 1;
        if waiting.bytes < QUEUE_BYTES / 2 {
            self.has_room.notify_one();
        }
        Some(Chunk { queue: self, rows, answered: Vec::with_capacity(count) })
    }
}

impl Chunk<'_> {
    /// The index of the next row. A chunk begins with at least one.
    pub fn first_index(&self) -> usize {
        self.rows.front().map_or(0, |&(index, _)| index)
    }

    /// Takes back a row that has been answered.
    pub fn retire(&mut self, row: TableRow) {
        self.answered.push(row);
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
        waiting.answered.append(&mut self.answered);
        if waiting.is_closed {
            self.queue.changed.notify_all();
        }
    }
}
