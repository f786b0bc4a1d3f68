//! `--from FILE`: answers a table of any length, on every worker and in bounded memory.
//!
//! Each worker takes the next row from the file, answers it, and hands it to [`OrderedOutput`]. The main
//! thread only flushes that output and shows the progress. So it can end the program as soon as the
//! output is closed, even if a worker is in a long solve or is waiting for input.

mod ordered;
mod solver;

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
    process::ExitCode,
    sync::{Arc, mpsc},
    thread,
};

use parking_lot::Mutex;

use self::{ordered::OrderedOutput, solver::RowSolver};
use super::output::{OutputFormat, PROGRESS_INTERVAL, REFUSED, print_error};
use crate::{
    domain::Refusal,
    engine::{Limits, catch_panic},
    table::{self, Rows, Table, TableRow, Template},
};

/// The size of each read from the file.
const BLOCK_BYTES: usize = 64 * 1024;

/// What the workers share.
struct TableRun {
    source: Mutex<RowSource>,
    solver: RowSolver,
    output: OrderedOutput,
}

struct RowSource {
    /// This is `None` once the file has ended, or has turned out to be unreadable.
    rows: Option<Rows<'static>>,
    taken: usize,
    fault: Option<Refusal>,
}

/// Prints the table at `path` with its answers, and says on standard error how many rows failed.
pub fn answer(path: &Path, template: Template, workers: usize, limits: Limits) -> io::Result<ExitCode> {
    let Table { head, separator, tail, rows, .. } = match open(path, template) {
        Ok(table) => table,
        Err(refusal) => return OutputFormat::Json.refuse(refusal),
    };
    let run = Arc::new(TableRun {
        source: Mutex::new(RowSource { rows: Some(rows), taken: 0, fault: None }),
        solver: RowSolver::start(workers, limits)?,
        output: OrderedOutput::new(head, separator),
    });
    let failed = match run.finish(workers).and_then(|failed| run.output.flush(tail).map(|()| failed)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(ExitCode::SUCCESS),
        outcome => outcome?,
    };
    run.output.hide_progress();

    let RowSource { taken, fault, .. } = &mut *run.source.lock();
    if failed > 0 {
        print_error(&format!("{failed} of {taken} rows failed. Each has its reason under `error`."));
    }
    match fault.take() {
        Some(fault) => OutputFormat::Json.refuse(table::stopped_at(*taken, fault)),
        None if failed > 0 => Ok(REFUSED.into()),
        None => Ok(ExitCode::SUCCESS),
    }
}

fn open(path: &Path, template: Template) -> Result<Table<'static>, Refusal> {
    let source: Box<dyn Read + Send> = if path == "-" {
        Box::new(io::stdin())
    } else {
        let refuse =
            |error| Refusal::invalid("from", format!("`{}` cannot be opened: {error}.", path.display()));
        Box::new(File::open(path).map_err(refuse)?)
    };
    table::read(BufReader::with_capacity(BLOCK_BYTES, source), template)
}

impl TableRun {
    /// Answers all the rows on `workers` threads, and returns how many failed.
    fn finish(self: &Arc<Self>, workers: usize) -> io::Result<usize> {
        let (sender, finished) = mpsc::channel();
        for sender in vec![sender; workers] {
            let run = Arc::clone(self);
            thread::Builder::new()
                .spawn(move || sender.send(catch_panic(|| Ok::<_, Refusal>(run.work()))))?;
        }
        let mut failed = 0;
        loop {
            match finished.recv_timeout(PROGRESS_INTERVAL) {
                Ok(count) => failed += count.map_err(io::Error::other)?,
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    self.output.flush(b"").map(|()| self.output.show_progress())?;
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(failed),
            }
        }
    }

    /// The loop of one worker, which returns how many of its rows failed.
    fn work(&self) -> usize {
        let (mut failed, mut written) = (0, Vec::new());
        while let Some((index, row)) = self.next_row() {
            let outcome = row.question().and_then(|question| self.solver.answer(&question));
            failed += usize::from(outcome.is_err());
            written.clear();
            row.write(outcome.as_deref(), &mut written);
            self.output.put(index, &written);
        }
        failed
    }

    fn next_row(&self) -> Option<(usize, Box<dyn TableRow>)> {
        let mut source = self.source.lock();
        match source.rows.as_mut()?.next().transpose() {
            Ok(Some(row)) => {
                source.taken += 1;
                return Some((source.taken - 1, row));
            }
            end => (source.rows, source.fault) = (None, end.err()),
        }
        None
    }
}
