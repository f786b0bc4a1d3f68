//! A log that never blocks: lines gather in a bounded buffer, which one thread writes out.
//!
//! When standard output is full or closed, lines are dropped and counted. `tracing-appender` is not
//! used, because it wakes its thread for each line, and at exit it prints to the same full pipe.

use std::{
    io::{self, Write},
    mem,
    sync::Arc,
    thread,
    time::Duration,
};

use parking_lot::{Condvar, Mutex};
use prometheus_client::{metrics::counter::Counter, registry::Registry};

const BUFFER_BYTES: usize = 2 << 20;
/// Under load, lines gather for this long, so that many share one system call.
const WRITE_INTERVAL: Duration = Duration::from_millis(5);

/// A handle on the log. Each write is one whole line.
#[derive(Clone, Default)]
pub struct Log(Arc<LogWriter>);

#[derive(Default)]
struct LogWriter {
    buffer: Mutex<LogBuffer>,
    changed: Condvar,
    dropped: Counter,
}

#[derive(Default)]
struct LogBuffer {
    lines: Vec<u8>,
    /// Whether the thread has lines to write, or is writing them.
    busy: bool,
}

impl Log {
    pub fn start(registry: &mut Registry) -> io::Result<Self> {
        let log = Self::default();
        let help = "Log lines that standard output did not take";
        registry.register("knightwalk_log_lines_dropped", help, log.0.dropped.clone());
        let writer = Arc::clone(&log.0);
        thread::Builder::new().name("log".to_owned()).spawn(move || writer.write_out())?;
        Ok(log)
    }

    /// Adds one whole line, unless the buffer is full.
    pub fn push(&self, line: &[u8]) {
        let mut buffer = self.0.buffer.lock();
        if buffer.lines.len() + line.len() > BUFFER_BYTES {
            self.0.dropped.inc();
        } else {
            buffer.lines.extend_from_slice(line);
            if !mem::replace(&mut buffer.busy, true) {
                self.0.changed.notify_all();
            }
        }
    }

    /// Waits until every line is written, but no longer than `timeout`.
    pub fn flush(&self, timeout: Duration) {
        self.0.changed.wait_while_for(&mut self.0.buffer.lock(), |buffer| buffer.busy, timeout);
    }
}

impl LogWriter {
    /// Runs on the log's thread, and writes the buffer to standard output whenever it has lines.
    fn write_out(&self) {
        let mut lines = Vec::new();
        loop {
            let mut buffer = self.buffer.lock();
            if buffer.lines.is_empty() {
                buffer.busy = false;
                self.changed.notify_all();
                self.changed.wait_while(&mut buffer, |buffer| !buffer.busy);
            }
            mem::swap(&mut buffer.lines, &mut lines);
            drop(buffer);
            if io::stdout().write_all(&lines).is_err() {
                self.dropped.inc_by(lines.split_inclusive(|&byte| byte == b'\n').count() as u64);
            }
            lines.clear();
            thread::sleep(WRITE_INTERVAL);
        }
    }
}

impl Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.push(line);
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
