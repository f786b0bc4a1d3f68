//! The threads that read a table, answer its rows and print them.

use std::{
    io,
    sync::{Arc, mpsc},
    thread,
};

use super::{
    ordered::{OrderedOutput, Passage},
    queue::{Chunk, RowQueue},
    solver::RowSolver,
};
use crate::{
    cli::output::PROGRESS_INTERVAL,
    domain::Refusal,
    engine::{Limits, catch_panic},
    table::{Report, RowStatus, Rows, Table},
};

/// What became of a table, or one thread's share of that.
#[derive(Default)]
pub struct Tally {
    pub rows: usize,
    pub failed: usize,
    pub differing: usize,
    /// The first cell that may have been rounded.
    pub warning: Option<String>,
    /// Why the reading stopped before the end.
    pub fault: Option<Refusal>,
}

/// What the threads share.
struct TableRun {
    report: Report,
    queue: RowQueue,
    solver: RowSolver,
    output: OrderedOutput,
}

/// Answers all the rows on `workers` threads, and prints them in order.
pub fn answer_all(
    table: Table<'static>,
    is_aligned: bool,
    workers: usize,
    limits: Limits,
) -> io::Result<Tally> {
    let Table { report, rows } = table;
    let run = Arc::new(TableRun {
        queue: RowQueue::default(),
        solver: RowSolver::start(workers, limits)?,
        output: OrderedOutput::new(report.head(), is_aligned),
        report,
    });
    let (sender, finished) = mpsc::channel();
    run.spawn(sender.clone(), |run| run.read(rows))?;
    for sender in vec![sender; workers] {
        run.spawn(sender, TableRun::work)?;
    }
    let mut tally = Tally::default();
    loop {
        match finished.recv_timeout(PROGRESS_INTERVAL) {
            Ok(share) => tally.add(share.map_err(io::Error::other)?),
            Err(mpsc::RecvTimeoutError::Timeout) => run.output.flush()?,
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return run.output.finish(run.report.tail()).map(|()| tally);
            }
        }
    }
}

impl Tally {
    fn add(&mut self, share: Self) {
        self.rows += share.rows;
        self.failed += share.failed;
        self.differing += share.differing;
        self.warning = self.warning.take().or(share.warning);
        self.fault = self.fault.take().or(share.fault);
    }
}

impl TableRun {
    fn spawn(
        self: &Arc<Self>,
        sender: mpsc::Sender<Result<Tally, Refusal>>,
        task: impl FnOnce(&Self) -> Tally + Send + 'static,
    ) -> io::Result<()> {
        let run = Arc::clone(self);
        thread::Builder::new().spawn(move || sender.send(catch_panic(|| Ok(task(&run))))).map(drop)
    }

    fn read(&self, rows: Rows<'_>) -> Tally {
        let mut tally = Tally::default();
        if let (least, Some(most)) = rows.size_hint()
            && least == most
        {
            self.output.expect_rows(most);
        }
        for row in rows {
            let Ok(row) = row.map_err(|fault| tally.fault = Some(fault)) else { break };
            tally.warning = tally.warning.or_else(|| self.report.warning(&row));
            self.queue.push(tally.rows, row);
            tally.rows += 1;
        }
        self.output.expect_rows(tally.rows);
        self.queue.close();
        tally
    }

    fn work(&self) -> Tally {
        let mut tally = Tally::default();
        while let Some(chunk) = self.queue.take() {
            self.answer_chunk(chunk, &mut tally);
        }
        tally
    }

    fn answer_chunk(&self, mut chunk: Chunk<'_>, tally: &mut Tally) {
        let mut passage = Passage::from_row(chunk.first_index());
        while let Some((index, row)) = chunk.next() {
            // A slow row holds up neither the rows before it, nor those that another worker could answer.
            let before_slow_work = || {
                chunk.give_back();
                self.output.put(&mut passage);
            };
            let outcome = self
                .report
                .question(&row)
                .and_then(|question| self.solver.answer(question, before_slow_work));
            let entry = self.report.entry(index, &row, outcome.as_deref());
            tally.failed += usize::from(matches!(entry.status, RowStatus::Failed(_)));
            tally.differing += usize::from(entry.status == RowStatus::Differs);
            for line in 0..entry.lines() {
                if passage.is_full() {
                    self.output.put(&mut passage);
                }
                entry.write_line(line, &mut passage.text);
            }
            passage.rows += 1;
            chunk.retire(row);
        }
        self.output.put(&mut passage);
    }
}
